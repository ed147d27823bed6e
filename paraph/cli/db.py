"""`paraph db`: control the embedded Postgres."""

import json
import re
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paraph.cli.common import FAILED, As, AsJson, Yes, actor, confirm, open_app, print_json, warn
from paraph.errors import InvalidInput
from paraph.storage.embedded import EmbeddedPostgres

if TYPE_CHECKING:
    from paraph.retention.types import Restoration
    from paraph.settings import Settings

app = typer.Typer(help="Control and back up the embedded Postgres.", no_args_is_help=True)

EXTERNAL = "Paraph uses the Postgres that PARAPH_DATABASE_URL or the database_url setting names"


@app.command()
def start(as_json: AsJson = False) -> None:
    """Start the database. Other commands do this by themselves when they need it."""
    settings = _settings()
    if settings.database_url:
        _report_external("there is nothing to start", as_json)
        return
    server = EmbeddedPostgres(settings.home)
    server.start()
    _report(server, as_json)


@app.command()
def stop(as_json: AsJson = False) -> None:
    """Stop the database. Its data stays."""
    settings = _settings()
    if settings.database_url:
        _report_external("nothing was stopped. Unset it to stop the embedded one", as_json)
        return
    server = EmbeddedPostgres(settings.home)
    server.stop()
    _report(server, as_json)


@app.command()
def status(as_json: AsJson = False) -> None:
    """Show whether the database runs, its version and where its data is."""
    settings = _settings()
    if settings.database_url:
        _report_external("the embedded one is not in use", as_json)
    else:
        _report(EmbeddedPostgres(settings.home), as_json)


@app.command()
def url(as_json: AsJson = False) -> None:
    """Print the administrator's URL, for psql and backups. Starts the database if need be."""
    settings = _settings()
    external = settings.database_url
    # Broad on purpose: a password with an unescaped character defeats a URL parser.
    if external and re.search(r"://.*:.*@|password|secret", external, re.DOTALL | re.IGNORECASE):
        raise InvalidInput(
            f"{EXTERNAL}, and does not print a URL that holds a password. Give that setting's "
            "value to psql yourself, or move the password to ~/.pgpass."
        )
    address = external or EmbeddedPostgres(settings.home).start()
    typer.echo(json.dumps({"embedded": not external, "url": address}) if as_json else address)


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="A new file, such as paraph.dump.")],
    as_json: AsJson = False,
) -> None:
    """Write the whole database to a file. Runs go on meanwhile."""
    from paraph.storage.embedded import backups

    backups.back_up(_embedded("Back it up with pg_dump"), file)
    if as_json:
        print_json({"file": str(file), "bytes": file.stat().st_size})
    else:
        typer.echo(f"Wrote {file}. No erasure reaches it, and it has no keys or released reports.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="What `paraph db backup` wrote.")],
    yes: Yes = False,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Replace the database with a backup."""
    from paraph.app import BUILT_IN
    from paraph.audit.restores import restore_embedded
    from paraph.engine.catalog import Catalog
    from paraph.state.sign_offs import Actor
    from paraph.storage.embedded import backups

    by = Actor.of(actor(name))
    server = _embedded("Restore it with pg_restore, and then run `paraph db restored`")
    backups.check(server, file)
    if not yes and backups.holds_records(server):
        confirm("This replaces the database, and all that has happened since the backup is lost.")
    _report_restoration(restore_embedded(_settings(), Catalog([], BUILT_IN), file, by), as_json)


@app.command()
def restored(name: As = None, as_json: AsJson = False) -> None:
    """Declare a restore that you made yourself. Run it before anything else uses the database."""
    with open_app(with_code=False) as paraph:
        done = paraph.audit.declare_restore(actor=actor(name))
    _report_restoration(done, as_json)


def _report_restoration(done: "Restoration", as_json: bool) -> None:
    if as_json:
        print_json(done.model_dump(mode="json"))
    else:
        typer.echo("The restore is on the record.")
        typer.echo(f"  Unfinished runs, which will ask before they send: {done.unfinished}")
        typer.echo(f"  Threads erased since the backup, and now again: {done.erased_again}")
    for refusal in done.refusals:
        warn(f"An erased thread has come back. {refusal}")
    if done.refusals:
        raise typer.Exit(FAILED)


def _embedded(instead: str) -> EmbeddedPostgres:
    settings = _settings()
    if settings.database_url:
        raise InvalidInput(f"{EXTERNAL}. {instead}.")
    return EmbeddedPostgres(settings.home)


def _settings() -> "Settings":
    from paraph.settings import load_settings

    return load_settings()


def _report_external(consequence: str, as_json: bool) -> None:
    typer.echo(json.dumps({"embedded": False}) if as_json else f"{EXTERNAL}, so {consequence}.")


def _report(server: EmbeddedPostgres, as_json: bool) -> None:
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
