"""`paraph audit` and `paraph export`: sealing the record, packing it, and verifying either."""

import json
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paraph.cli.opening import open_app, workflows_for_hooks
from paraph.errors import InvalidInput
from paraph.state.text import counted, one_line
from paraph.toolkit.commands.options import FAILED, As, AsJson, actor
from paraph.toolkit.commands.printing import print_json, print_result, print_table
from paraph.wording import day_at_time, second

if TYPE_CHECKING:
    from paraph.audit import Verdict

_DAY = ["%Y-%m-%d"]

audit = typer.Typer(help="Seal the record, and verify it or a pack.", no_args_is_help=True)


def export(
    thread: Annotated[str | None, typer.Argument(metavar="[THREAD]", help="Or a period.")] = None,
    since: Annotated[
        datetime | None, typer.Option(formats=_DAY, help="The first day of starts, in UTC.")
    ] = None,
    until: Annotated[datetime | None, typer.Option(formats=_DAY, help="The last day.")] = None,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="FILE", help="Default: a ZIP file here.")
    ] = None,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Pack a thread or a period for an auditor, who can verify it with no database."""
    from paraph.audit.packs import pack_name

    first, last = since and since.date(), until and until.date()
    path = out or Path()
    if path.is_dir():
        path /= pack_name(thread, first, last)
    with open_app(with_code=False, more=workflows_for_hooks()) as app:
        verdict = app.audit.export(path, thread, since=first, until=last, actor=actor(name))
    data = {"path": str(path.absolute()), **verdict.model_dump(mode="json")}
    _report(verdict, as_json, data, f"Wrote {path}. {verdict.described()}")


@audit.command()
def verify(
    thread: Annotated[str | None, typer.Argument(metavar="[THREAD]", help="Default: all.")] = None,
    pack: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Check this pack, with no database.")
    ] = None,
    key: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Public keys to trust. Default: this machine's."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check the log against its seals, and decisions, documents and state against the log."""
    from paraph.audit import verify_pack

    if pack is None:
        with open_app(with_code=False) as paraph:
            verdict = paraph.audit.verify(thread, public_keys=key or ())
    elif thread is None:
        verdict = verify_pack(pack, key or ())
    else:
        raise InvalidInput("A pack is checked whole. Leave out the thread.")
    lines = [verdict.described()]
    if verdict.sealed_at:
        lines.append(f"The newest seal is of {day_at_time(verdict.sealed_at)} UTC.")
    _report(verdict, as_json, verdict, *lines)


def _report(verdict: "Verdict", as_json: bool, data: object, *lines: str) -> None:
    """Add the verdict's problems and caveats to the lines, and exit with 1 if it is bad."""
    details = (*(problem.described() for problem in verdict.problems), *verdict.caveats())
    print_result(as_json, data, *lines, *map(one_line, details))
    raise typer.Exit(0 if verdict.ok else FAILED)


@audit.command()
def seal(name: As = None, as_json: AsJson = False) -> None:
    """Sign what has happened since the last seal. Workers do this by themselves."""
    with open_app(with_code=False) as paraph:
        made = paraph.audit.seal(actor=actor(name))
    lines = [
        f"Seal {s.number} covers {counted(len(s.heads), 'chain')}, signed with the key {s.key}."
        for s in made
    ]
    print_result(as_json, made, *lines or ["Everything is sealed already."])


@audit.command()
def keys(as_json: AsJson = False) -> None:
    """Print the public keys, for an auditor to keep."""
    with open_app(with_code=False) as paraph:
        found = paraph.audit.public_keys()
    if as_json:
        print_json(found)
    else:
        typer.echo("".join(f"Key {name}\n{pem}" for name, pem in found.items()), nl=False)


@audit.command()
def rotate(name: As = None, as_json: AsJson = False) -> None:
    """Sign with a new key from now on. Earlier seals still verify."""
    with open_app(with_code=False) as paraph:
        key = paraph.audit.rotate_key(actor=actor(name))
    advice = "Give auditors what `paraph audit keys` prints."
    print_result(as_json, {"key": key}, f"The key is now {key}. {advice}")


@audit.command()
def log(name: As = None, as_json: AsJson = False) -> None:
    """List the tenant's own log: accounts, weights, policies, keys, exports and restores."""
    with open_app(with_code=False) as paraph:
        events = paraph.audit.log(actor=actor(name))
    if as_json:
        print_json(events)
    else:
        rows = [(e.seq, second(e.at, zone=False), e.kind, json.dumps(e.content)) for e in events]
        print_table(["#", "Time", "Event", "Content"], rows)
