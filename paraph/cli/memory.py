"""`paraph memory`: what the tenant's runs have stored."""

from typing import TYPE_CHECKING, Annotated

import typer

from paraph.cli.opening import open_app
from paraph.errors import InvalidInput
from paraph.state.codec import plain
from paraph.state.text import counted, one_line
from paraph.toolkit.commands.options import AsJson, MostListed
from paraph.toolkit.commands.printing import print_list, print_result, warn

if TYPE_CHECKING:
    from paraph.memory.types import Entry

memory = typer.Typer(help="Search, list and forget archival memory.", no_args_is_help=True)

Kind = Annotated[str | None, typer.Option(help="Only entries of this kind.")]
Topic = Annotated[str | None, typer.Option(help="Only entries on this topic.")]

_COLUMNS = ("id", "kind", "topic", "source", "text")


@memory.command()
def search(
    query: Annotated[str, typer.Argument(help="Words, a question or a passage.")],
    kind: Kind = None,
    topic: Topic = None,
    thread: Annotated[str | None, typer.Option(metavar="ID", help="Its notes too.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=1000, help="The most to show.")] = 5,
    as_json: AsJson = False,
) -> None:
    """Search shared entries, as a run would."""
    with open_app(with_code=False) as paraph:
        found = paraph.memory.search(query, kind=kind, topic=topic, thread_id=thread, limit=limit)
    data = [match.model_dump() | {"entry": plain(match.entry)} for match in found]
    rows = ((f"{match.score:.2f}", *_row(match.entry)) for match in found)
    print_list(as_json, data, ("score", *_COLUMNS), rows, "Nothing relevant.")


@memory.command("list")
def entries(
    kind: Kind = None,
    topic: Topic = None,
    thread: Annotated[
        str | None, typer.Option(metavar="ID", help="What this thread stored, notes included.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="The superseded and expired too.")] = False,
    limit: MostListed = 100,
    as_json: AsJson = False,
) -> None:
    """List shared entries, newest first."""
    with open_app(with_code=False) as paraph:
        found = paraph.memory.entries(
            kind=kind, topic=topic, thread_id=thread, live_only=not every, limit=limit + 1
        )
    if len(found) > limit:
        warn(f"Only the newest {limit} are listed. Raise --limit for more.")
    listed = found[:limit]
    print_list(as_json, plain(listed), _COLUMNS, map(_row, listed), "There are no entries.")


@memory.command()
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


@memory.command()
def embed(as_json: AsJson = False) -> None:
    """Download the embedding model if need be, and embed the entries that lack its vectors."""
    with open_app(with_code=False) as paraph:
        _report("embedded", paraph.memory.embed(), as_json)


def _report(done: str, count: int, as_json: bool) -> None:
    print_result(as_json, {done: count}, f"{counted(count, 'entry', 'entries')} {done}.")


def _row(entry: "Entry") -> tuple[object, ...]:
    newest, more = entry.sources[0], entry.source_count - 1
    source = one_line(", ".join(filter(None, (newest.thread_id, newest.who))), 60) or "-"
    text = ("" if entry.live else "(superseded or expired) ") + one_line(entry.text, 300)
    return entry.id, entry.kind, entry.topic or "-", f"{source} +{more}" if more else source, text
