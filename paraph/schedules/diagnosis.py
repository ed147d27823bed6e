"""Which schedules are not starting their runs, and why."""

from paraph.engine.engine import Engine
from paraph.errors import Unavailable
from paraph.schedules import queries, starting
from paraph.schedules.queries import ScheduleRow
from paraph.schedules.types import GRACE, ScheduleProblem, ScheduleStatus
from paraph.wording import duration


def standing(row: ScheduleRow) -> tuple[ScheduleStatus, str | None]:
    """Return a schedule's status and any problem, as far as its row alone tells."""
    if row.paused:
        return "paused", None
    if row.problem is not None:
        return "blocked", row.problem
    if (late := row.now - row.next_at) > GRACE:
        return "overdue", (
            f"An occurrence has been due for {duration(late)}. Check that a worker is running, "
            f"and that it has the workflow '{row.workflow}'."
        )
    return "active", None


def problems(engine: Engine, tenant: str) -> list[ScheduleProblem]:
    """List the schedules that are overdue or blocked, or that the code at hand could not start."""
    found = []
    for row in engine.database.run(tenant, queries.every, snapshot=True):
        status, message = standing(row)
        about = {"tenant": tenant, "schedule": row.name, "workflow": row.workflow}
        if status in ("active", "overdue") and (obstacle := _obstacle(engine, row)):
            found.append(ScheduleProblem(**about, kind="cannot_start", message=obstacle))
        elif message and (status == "blocked" or status == "overdue"):
            found.append(ScheduleProblem(**about, kind=status, message=message))
    return found


def _obstacle(engine: Engine, row: ScheduleRow) -> str | None:
    try:
        engine.database.run(row.tenant, lambda tx: starting.submitter_of(tx, row), snapshot=True)
        starting.input_of(engine, row, row.next_at)
    except Unavailable:
        raise
    except Exception as error:  # A workflow's own validators can raise anything.
        return starting.described(error)
    return None
