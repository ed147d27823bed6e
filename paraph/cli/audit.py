"""`paraph audit`: sealing the record, and verifying it or a pack."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paraph.cli.common import FAILED, As, AsJson, actor, open_app, print_json
from paraph.errors import InvalidInput

if TYPE_CHECKING:
    from paraph.audit import Verdict

app = typer.Typer(help="Seal the record, and verify it or a pack.", no_args_is_help=True)


@app.command()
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
    if as_json:
        print_json(verdict.model_dump(mode="json"))
    else:
        typer.echo(verdict.described())
        if verdict.sealed_at:
            typer.echo(f"The newest seal is of {verdict.sealed_at:%Y-%m-%d at %H:%M} UTC.")
        print_details(verdict)
    raise typer.Exit(0 if verdict.ok else FAILED)


def print_details(verdict: "Verdict") -> None:
    from paraph.state.text import one_line

    for line in (*(problem.described() for problem in verdict.problems), *verdict.caveats()):
        typer.echo(one_line(line))


@app.command()
def seal(name: As = None, as_json: AsJson = False) -> None:
    """Sign what has happened since the last seal. Workers do this by themselves."""
    with open_app(with_code=False) as paraph:
        made = paraph.audit.seal(actor=actor(name))
    if as_json:
        print_json([each.model_dump(mode="json") for each in made])
        return
    from paraph.state.text import counted

    for each in made:
        chains = counted(len(each.heads), "chain")
        typer.echo(f"Seal {each.number} covers {chains}, signed with the key {each.key}.")
    if not made:
        typer.echo("Everything is sealed already.")


@app.command()
def keys(as_json: AsJson = False) -> None:
    """Print the public keys, for an auditor to keep."""
    with open_app(with_code=False) as paraph:
        found = paraph.audit.public_keys()
    if as_json:
        print_json(found)
    else:
        typer.echo("".join(f"Key {name}\n{pem}" for name, pem in found.items()), nl=False)


@app.command()
def rotate(name: As = None, as_json: AsJson = False) -> None:
    """Sign with a new key from now on. Earlier seals still verify."""
    with open_app(with_code=False) as paraph:
        key = paraph.audit.rotate_key(actor=actor(name))
    if as_json:
        print_json({"key": key})
    else:
        typer.echo(f"The key is now {key}. Give auditors what `paraph audit keys` prints.")


@app.command()
def log(name: As = None, as_json: AsJson = False) -> None:
    """List the tenant's own log: accounts, weights, policies, keys, exports and restores."""
    from paraph.cli.printing import print_table

    with open_app(with_code=False) as paraph:
        events = paraph.audit.log(actor=actor(name))
    if as_json:
        print_json([event.model_dump(mode="json") for event in events])
    else:
        rows = [(e.seq, f"{e.at:%F %T}", e.kind, json.dumps(e.content)) for e in events]
        print_table(["#", "Time", "Event", "Content"], rows)
