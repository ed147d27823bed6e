"""`paraph memory`: what the tenant's runs have stored."""

from typing import TYPE_CHECKING, Annotated

import typer

from paraph.cli.common import AsJson, open_app, print_json, warn
from paraph.errors import InvalidInput

if TYPE_CHECKING:
    from paraph.memory.types import Entry

app = typer.Typer(help="Search, list and forget archival memory.", no_args_is_help=True)

Kind = Annotated[str | None, typer.Option(help="Only entries of this kind.")]
Topic = Annotated[str | None, typer.Option(help="Only entries on this topic.")]

_COLUMNS = ("id", "kind", "topic", "source", "text")


@app.command()
def search(
    query: Annotated[str, typer.Argument(help="Words, a question or a passage.")],
    kind: Kind = None,
    topic: Topic = None,
    thread: Annotated[str | None, typer.Option(metavar="ID", help="Its notes too.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=1000, help="The most to show.")] = 5,
    as_json: AsJson = False,
) -> None:
    """Search shared entries, as a run would."""
    from paraph.cli.printing import print_table

    with open_app(with_code=False) as paraph:
        found = paraph.memory.search(query, kind=kind, topic=topic, thread_id=thread, limit=limit)
    if as_json:
        print_json([match.model_dump() | {"entry": _json(match.entry)} for match in found])
    elif found:
        print_table(("score", *_COLUMNS), [(f"{m.score:.2f}", *_row(m.entry)) for m in found])
    else:
        typer.echo("Nothing relevant.")


@app.command("list")
def entries(
    kind: Kind = None,
    topic: Topic = None,
    thread: Annotated[
        str | None, typer.Option(metavar="ID", help="What this thread stored, notes included.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="The superseded and expired too.")] = False,
    limit: Annotated[int, typer.Option(min=1, help="The most to list.")] = 100,
    as_json: AsJson = False,
) -> None:
    """List shared entries, newest first."""
    from paraph.cli.printing import print_table

    with open_app(with_code=False) as paraph:
        found = paraph.memory.entries(
            kind=kind, topic=topic, thread_id=thread, live_only=not every, limit=limit + 1
        )
    if len(found) > limit:
        warn(f"Only the newest {limit} are listed. Raise --limit for more.")
    if as_json:
        print_json([_json(entry) for entry in found[:limit]])
    elif found:
        print_table(_COLUMNS, map(_row, found[:limit]))
    else:
        typer.echo("There are no entries.")


@app.command()
def forget(
    ids: Annotated[list[int] | None, typer.Argument(metavar="[ID]...", help="Entries.")] = None,
    thread: Annotated[
        str | None, typer.Option(metavar="ID", help="Its notes, and its part in shared entries.")
    ] = None,
    expired: Annotated[bool, typer.Option("--expired", help="All that has expired.")] = False,
    as_json: AsJson = False,
) -> None:
    """Delete entries. Runs that were shown them keep their record of that."""
    if [bool(ids), thread is not None, expired].count(True) != 1:
        raise InvalidInput("Say what to forget: entries' ids, or --thread, or --expired.")
    with open_app(with_code=False) as paraph:
        if thread is not None:
            count = paraph.memory.forget_thread(thread)
        else:
            count = paraph.memory.forget(*ids) if ids else paraph.memory.forget_expired()
    _report("forgotten", count, as_json)


@app.command()
def embed(as_json: AsJson = False) -> None:
    """Download the embedding model if need be, and embed the entries that lack its vectors."""
    with open_app(with_code=False) as paraph:
        _report("embedded", paraph.memory.embed(), as_json)


def _report(done: str, count: int, as_json: bool) -> None:
    from paraph.state.text import counted

    if as_json:
        print_json({done: count})
    else:
        typer.echo(f"{counted(count, 'entry', 'entries')} {done}.")


def _json(entry: "Entry") -> object:
    from paraph.state.codec import plain

    return plain(entry)


def _row(entry: "Entry") -> tuple[object, ...]:
    from paraph.state.text import one_line

    newest, more = entry.sources[0], entry.source_count - 1
    source = one_line(", ".join(filter(None, (newest.thread_id, newest.who))), 60) or "-"
    text = ("" if entry.live else "(superseded or expired) ") + one_line(entry.text, 300)
    return entry.id, entry.kind, entry.topic or "-", f"{source} +{more}" if more else source, text
