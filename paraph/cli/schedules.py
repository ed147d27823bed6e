"""`paraph schedules`: workflows that are started by the clock."""

import shlex
from typing import TYPE_CHECKING, Annotated, Any

import typer

from paraph.cli.opening import load_workflows, open_app
from paraph.errors import InvalidInput
from paraph.state.text import one_line
from paraph.toolkit.commands.options import As, AsJson, Yes, actor, confirm, json_argument, settings
from paraph.toolkit.commands.printing import print_list, print_result, warn
from paraph.wording import minute, second

if TYPE_CHECKING:
    from paraph.runs.types import Event
    from paraph.schedules import Schedule

schedules = typer.Typer(
    help="Start a workflow at the times of a cron expression.", no_args_is_help=True
)

Name = Annotated[str, typer.Argument(metavar="NAME", help="The schedule's name.")]


@schedules.command("list")
def list_schedules(as_json: AsJson = False) -> None:
    """List the schedules, with their next times and any problems."""
    with open_app(with_code=False) as app:
        found = app.schedules.list()
    rows = [
        (
            *(each.name, each.workflow, f"{each.cron} {each.timezone}", each.status),
            minute(each.next_at) if each.next_at else "",
            each.problem or each.passed_over or "",
        )
        for each in found
    ]
    columns = ["Schedule", "Workflow", "When", "Status", "Next", "Note"]
    none = "There is no schedule. `paraph schedules create` makes one."
    print_list(as_json, found, columns, rows, none)


@schedules.command()
def create(
    schedule: Name,
    workflow: Annotated[
        str,
        typer.Argument(help="A name from PARAPH_WORKFLOWS, module:attribute or file.py:attribute."),
    ],
    cron: Annotated[str, typer.Option(help="Five fields, such as '30 2 * * mon-fri'.")],
    timezone: Annotated[str, typer.Option(metavar="ZONE", help="Such as Europe/Berlin, or UTC.")],
    given: Annotated[
        str, typer.Option("--input", metavar="JSON", help="The input: JSON, @FILE, or - for stdin.")
    ] = "{}",
    label: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A label for each run.")
    ] = None,
    priority: Annotated[int, typer.Option(help="Workers take a higher one first.")] = 0,
    overlap: Annotated[
        str, typer.Option(metavar="allow|skip", help="While the run before is still going.")
    ] = "allow",
    missed: Annotated[
        str, typer.Option(metavar="latest|all|skip", help="Which get a run after an outage.")
    ] = "latest",
    time_field: Annotated[
        str | None, typer.Option(metavar="FIELD", help="Set this input to each occurrence's time.")
    ] = None,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Create a schedule. Workers start its runs. The same command again changes nothing."""
    values, pairs = json_argument(given, "--input"), [each.partition("=") for each in label or ()]
    labels = {key: value for key, equals, value in pairs if equals}
    if len(labels) < len(pairs):
        raise InvalidInput("--label takes each name once, with a value. Write it as NAME=VALUE.")
    policies: dict[str, Any] = {"overlap": overlap, "missed": missed}
    named = load_workflows(workflow) if ":" in workflow else []
    with open_app(more=named) as app:
        made = app.schedules.create(
            schedule,
            named[-1].name if named else workflow,
            values,
            cron=cron,
            timezone=timezone,
            actor=actor(name),
            labels=labels,
            priority=priority,
            time_field=time_field,
            **policies,
        )
    if named and workflow not in settings().workflows:
        warn(f"A worker needs its code: export PARAPH_WORKFLOWS={shlex.quote(workflow)}")
    _report(made, as_json)


@schedules.command()
def pause(schedule: Name, name: As = None, as_json: AsJson = False) -> None:
    """Start no more runs until the schedule is resumed."""
    with open_app(with_code=False) as app:
        _report(app.schedules.pause(schedule, actor=actor(name)), as_json)


@schedules.command()
def resume(schedule: Name, name: As = None, as_json: AsJson = False) -> None:
    """Go on from the next occurrence. Those of the pause get no run."""
    with open_app(with_code=False) as app:
        _report(app.schedules.resume(schedule, actor=actor(name)), as_json)


@schedules.command()
def delete(schedule: Name, yes: Yes = False, name: As = None, as_json: AsJson = False) -> None:
    """Delete a schedule and its input. Its runs stay."""
    with open_app(with_code=False) as app:
        if not yes:
            confirm(f"This deletes the schedule '{app.schedules.get(schedule).name}' for good.")
        app.schedules.delete(schedule, actor=actor(name))
    said = f"Schedule {one_line(schedule)} is deleted. Its runs stay."
    print_result(as_json, {"name": schedule, "status": "deleted"}, said)


@schedules.command()
def log(
    schedule: Annotated[str | None, typer.Argument(metavar="[NAME]", help="Default: all.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the changes to schedules, and the occurrences that got no run."""
    with open_app(with_code=False) as app:
        events = app.schedules.log(schedule)
    columns = ["When", "Schedule", "Event", "Details"]
    print_list(as_json, events, columns, map(_row_of, events), "Nothing is on the log.")


def _row_of(event: "Event") -> tuple[str, ...]:
    said = dict(event.content or {})
    name, by = said.pop("schedule", ""), said.pop("actor", {})
    if by.get("identified_by") != "schedule":
        said = {"by": by.get("name")} | said
    shown = (key for key in said if said[key] is not None and key not in ("id", "digest"))
    details = ", ".join(f"{key} {said[key]}" for key in shown)
    return second(event.at), name, event.kind.removeprefix("schedule."), details


def _report(schedule: "Schedule", as_json: bool) -> None:
    said = f"Schedule {schedule.name} is {schedule.status}."
    if schedule.problem:
        said += f" {schedule.problem}"
    elif schedule.next_at:
        said += f" Its next run is at {minute(schedule.next_at)}."
    print_result(as_json, schedule, one_line(said))
