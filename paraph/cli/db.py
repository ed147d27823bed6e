"""`paraph db`: control the embedded Postgres."""

import json
import re
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from paraph.errors import InvalidInput
from paraph.storage.embedded import EmbeddedPostgres

if TYPE_CHECKING:
    from paraph.settings import Settings

app = typer.Typer(help="Start, stop and inspect the embedded Postgres.", no_args_is_help=True)

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]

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
