"""`paraph migrate`, and `paraph db`, which controls the embedded Postgres."""

import json
import re
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paraph.cli.opening import open_app, workflows_for_hooks
from paraph.errors import InvalidInput
from paraph.state.sign_offs import Actor
from paraph.storage.embedded import EmbeddedPostgres
from paraph.toolkit.commands.options import FAILED, As, AsJson, Yes, actor, confirm, settings
from paraph.toolkit.commands.printing import print_json, print_result, warn

if TYPE_CHECKING:
    from paraph.retention.types import Restoration

db = typer.Typer(help="Control and back up the embedded Postgres.", no_args_is_help=True)

EXTERNAL = "Paraph uses the Postgres that PARAPH_DATABASE_URL or the database_url setting names"


def migrate(
    role: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Let this role use Paraph, with no right to alter it."),
    ] = None,
    sql: Annotated[
        bool, typer.Option("--sql", help="Print the SQL, and connect to nothing.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Bring the database's schema up to date. Run it as the administrator."""
    from paraph.storage.database import Database
    from paraph.storage.migrate import script

    if sql:
        if as_json:
            print_json({"sql": script(role)})
        else:
            typer.echo(script(role), nl=False)
        return
    database = Database(settings(), grant_to=role)
    database.close()
    applied = [migration.name for migration in database.applied]
    lines = [f"Applied {', '.join(applied)}." if applied else "The schema is up to date."]
    if role is not None:
        lines.append(f"The role '{role}' may use it.")
    print_result(as_json, {"applied": applied, "role": role}, *lines)


@db.command()
def start(as_json: AsJson = False) -> None:
    """Start the database. Other commands do this by themselves when they need it."""
    _control(EmbeddedPostgres.start, "there is nothing to start", as_json)


@db.command()
def stop(as_json: AsJson = False) -> None:
    """Stop the database. Its data stays."""
    instead = "nothing was stopped. Unset it to stop the embedded one"
    _control(EmbeddedPostgres.stop, instead, as_json)


@db.command()
def status(as_json: AsJson = False) -> None:
    """Show whether the database runs, its version and where its data is."""
    _control(lambda _: None, "the embedded one is not in use", as_json)


@db.command()
def url(as_json: AsJson = False) -> None:
    """Print the administrator's URL, for psql and backups. Starts the database if need be."""
    chosen = settings()
    external = chosen.database_url
    # The pattern is broad on purpose: an unescaped character in a password defeats a URL parser.
    if external and re.search(r"://.*:.*@|password|secret", external, re.DOTALL | re.IGNORECASE):
        raise InvalidInput(
            f"{EXTERNAL}, and does not print a URL that holds a password. Give that setting's "
            "value to psql yourself, or move the password to ~/.pgpass."
        )
    address = external or EmbeddedPostgres(chosen.home).start()
    print_result(as_json, {"embedded": not external, "url": address}, address)


@db.command()
def backup(
    file: Annotated[Path, typer.Argument(help="A new file, such as paraph.dump.")],
    as_json: AsJson = False,
) -> None:
    """Write the whole database to a file. Runs go on meanwhile."""
    from paraph.storage.embedded import backups

    backups.back_up(_embedded("Back it up with pg_dump"), file)
    said = f"Wrote {file}. No erasure reaches it, and it has no keys or released reports."
    print_result(as_json, {"file": str(file), "bytes": file.stat().st_size}, said)


@db.command()
def restore(
    file: Annotated[Path, typer.Argument(help="What `paraph db backup` wrote.")],
    yes: Yes = False,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Replace the database with a backup."""
    from paraph.audit.restores import restore_embedded
    from paraph.built_in import BUILT_IN
    from paraph.engine.catalog import Catalog
    from paraph.storage.embedded import backups

    by = Actor.of(actor(name))
    server = _embedded("Restore it with pg_restore, and then run `paraph db restored`")
    backups.check(server, file)
    if not yes and backups.holds_records(server):
        confirm("This replaces the database, and all that has happened since the backup is lost.")
    catalog = Catalog(workflows_for_hooks(), BUILT_IN)
    _report_restoration(restore_embedded(settings(), catalog, file, by), as_json)


@db.command()
def restored(name: As = None, as_json: AsJson = False) -> None:
    """Declare a restore that you made yourself. Run it before anything else uses the database."""
    with open_app(with_code=False, more=workflows_for_hooks()) as paraph:
        done = paraph.audit.declare_restore(actor=actor(name))
    _report_restoration(done, as_json)


def _report_restoration(done: "Restoration", as_json: bool) -> None:
    if as_json:
        print_json(done)
    else:
        typer.echo("The restore is on the record.")
        typer.echo(f"  Unfinished runs, which will ask before they send: {done.unfinished}")
        typer.echo(f"  Threads erased since the backup, and now again: {done.erased_again}")
    for refusal in done.refusals:
        warn(f"An erased thread has come back. {refusal}")
    if done.refusals:
        raise typer.Exit(FAILED)


def _embedded(instead: str) -> EmbeddedPostgres:
    chosen = settings()
    if chosen.database_url:
        raise InvalidInput(f"{EXTERNAL}. {instead}.")
    return EmbeddedPostgres(chosen.home)


def _control(act: Callable[[EmbeddedPostgres], object], instead: str, as_json: bool) -> None:
    """Act on the embedded server and print its status, unless another database is in use."""
    chosen = settings()
    if chosen.database_url:
        print_result(as_json, {"embedded": False}, f"{EXTERNAL}, so {instead}.")
        return
    act(server := EmbeddedPostgres(chosen.home))
    found = server.status()
    if as_json:
        typer.echo(json.dumps({"embedded": True, **asdict(found), "url": server.url}, default=str))
        return
    if found.running:
        typer.echo(f"The embedded Postgres is running (process {found.pid}).")
    else:
        typer.echo("The embedded Postgres is not running. It starts when a command needs it.")
    rows: dict[str, object] = {"Data": found.data_directory}
    if found.version:
        rows["Version"] = f"{found.version}, {'with' if found.pgvector else 'without'} pgvector"
        rows["Binaries"] = found.binaries
        rows["Log"] = found.log_file
    for name, value in rows.items():
        typer.echo(f"  {name:<9} {value if str(value).isprintable() else ascii(str(value))}")
