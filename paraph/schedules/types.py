"""What callers are told about schedules."""

from datetime import datetime, timedelta
from typing import Any, Literal

from pydantic import BaseModel

Overlap = Literal["allow", "skip"]
Missed = Literal["latest", "all", "skip"]
ScheduleStatus = Literal["active", "paused", "overdue", "blocked"]

GRACE = timedelta(minutes=5)
"""An occurrence that has gone without a run for longer than this is late."""


class Schedule(BaseModel, frozen=True, use_attribute_docstrings=True):
    """A workflow that is started at the times of a cron expression."""

    name: str
    workflow: str
    input: Any
    cron: str
    timezone: str
    labels: dict[str, str]
    priority: int
    overlap: Overlap
    missed: Missed
    time_field: str | None
    """The field of the input that is set to the time of each occurrence."""
    created_by: str
    """The submitter of its runs."""
    created_at: datetime
    status: ScheduleStatus
    next_at: datetime | None
    """The next occurrence, in the schedule's zone. It is None while the schedule is paused."""
    last_at: datetime | None
    """The latest occurrence that got a run."""
    last_thread_id: str | None
    passed_over: str | None
    """A sentence on the latest occurrences that got no run."""
    problem: str | None
    """Why it is overdue or blocked, and the next step."""


class ScheduleProblem(BaseModel, frozen=True):
    """A schedule that is not starting its runs, or that will not when its time comes."""

    tenant: str
    schedule: str
    workflow: str
    kind: Literal["overdue", "blocked", "cannot_start"]
    message: str
    """The cause, and the next step."""
