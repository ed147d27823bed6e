"""`paraph export`: a pack for an auditor."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from paraph.cli.audit import print_details
from paraph.cli.common import FAILED, As, AsJson, actor, open_app, print_json

_DAY = ["%Y-%m-%d"]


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
    with open_app(with_code=False) as app:
        verdict = app.audit.export(path, thread, since=first, until=last, actor=actor(name))
    if as_json:
        print_json({"path": str(path.absolute()), **verdict.model_dump(mode="json")})
    else:
        typer.echo(f"Wrote {path}. {verdict.described()}")
        print_details(verdict)
    raise typer.Exit(0 if verdict.ok else FAILED)
