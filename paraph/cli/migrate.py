"""`paraph migrate`: bring the schema up to date, for an application that may not."""

from typing import Annotated

import typer

from paraph.cli.common import AsJson, print_json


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
    from paraph.settings import load_settings
    from paraph.storage.database import Database
    from paraph.storage.migrate import script

    if sql:
        if as_json:
            print_json({"sql": script(role)})
        else:
            typer.echo(script(role), nl=False)
        return
    database = Database(load_settings(), grant_to=role)
    database.close()
    applied = [migration.name for migration in database.applied]
    if as_json:
        print_json({"applied": applied, "role": role})
        return
    typer.echo(f"Applied {', '.join(applied)}." if applied else "The schema is up to date.")
    if role is not None:
        typer.echo(f"The role '{role}' may use it.")
