"""`paraph doctor` and `paraph move`: runs across a deploy."""

from typing import Annotated

import typer

from paraph.cli.opening import load_attribute, open_app
from paraph.errors import InvalidInput
from paraph.toolkit.commands.options import (
    FAILED,
    As,
    AsJson,
    Thread,
    actor,
)
from paraph.toolkit.commands.printing import print_list, print_table
from paraph.toolkit.commands.runs import report


def doctor(
    all_tenants: Annotated[
        bool, typer.Option("--all-tenants", help="Look in every tenant, as workers do.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """List stuck runs and schedules, and paused runs that the code at hand could not resume."""
    with open_app() as app:
        problems = app.deploys.doctor(all_tenants=all_tenants)
        schedules = app.schedules.problems(all_tenants=all_tenants)
    first = 0 if all_tenants else 1
    rows = [(p.tenant, p.thread_id, p.kind, p.message)[first:] for p in problems]
    scope = "any tenant" if all_tenants else f"the tenant '{app.tenant}'"
    none = f"No run of {scope} is stuck, and this code can resume every paused one."
    # Every item has a `thread_id`, so a script that reads it from each goes on working.
    data = [*problems, *({"thread_id": None} | each.model_dump() for each in schedules)]
    print_list(as_json, data, ["Tenant", "Thread", "Problem", "Advice"][first:], rows, none)
    if schedules and not as_json:
        rows = [(p.tenant, p.schedule, p.kind, p.message)[first:] for p in schedules]
        typer.echo()
        print_table(["Tenant", "Schedule", "Problem", "Advice"][first:], rows)
    raise typer.Exit(FAILED if data else 0)


def move(
    thread: Thread,
    to: Annotated[int | None, typer.Option(min=1, help="The version. Default: the newest.")] = None,
    node: Annotated[
        list[str] | None,
        typer.Option(metavar="OLD=NEW", help="The new name of a node that the run waits at."),
    ] = None,
    state: Annotated[
        str | None,
        typer.Option(metavar="MODULE:FUNCTION", help="Turns the old state's JSON into the new."),
    ] = None,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Migrate a paused run to another version of its workflow, and carry it on."""

    pairs = [given.partition("=") for given in node or ()]
    if not all(old and new for old, _, new in pairs):
        raise InvalidInput("--node takes a node's old and new names. Write it as OLD=NEW.")
    rewrite = load_attribute(state) if state else None
    with open_app() as app:
        nodes = {old: new for old, _, new in pairs}
        app.deploys.move(thread, actor=actor(name), version=to, state=rewrite, nodes=nodes)
        report(app, app.resume(thread, actor=actor(name)), as_json)
