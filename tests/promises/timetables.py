"""A daily schedule in each example's tenant: its model, its operations and its check.

Its workflow does nothing, and its runs stay queued. What matters is which occurrences get one.
"""

from datetime import UTC, timedelta

from langgraph.graph import START, StateGraph
from pydantic import BaseModel

from paraph import Workflow
from tests.promises.model import SUBMITTER

NAME, DAY = "daily", timedelta(days=1)
FIRST = timedelta(hours=1, minutes=20)
"""It lies between two of the clock's ticks, so that it is never in doubt whether it has come."""


class Nothing(BaseModel):
    note: str = ""


WORKFLOW = Workflow(
    NAME, StateGraph(Nothing).add_node("rest", lambda state: None).add_edge(START, "rest")
)


class Timetable:
    def __init__(self, app, origin, dice):
        self.missed, self.paused = dice.choice(["all", "latest"]), False
        self.next, self.started = FIRST, []
        """The first occurrence that has not been dealt with, and the threads of earlier ones."""
        self.reported = []
        """The threads that callers of `start_due` were told they had started."""
        self._origin = origin.astimezone(UTC)
        cron = f"{self._origin + FIRST:%M %H} * * *"
        terms = {"cron": cron, "timezone": "UTC", "missed": self.missed}
        app.schedules.create(NAME, NAME, {}, actor=SUBMITTER, **terms)

    def due(self, now):
        """Return the occurrences that should get a run now."""
        passed = [self.next + days * DAY for days in range((now - self.next) // DAY + 1)]
        if self.paused:
            return []
        return passed if self.missed == "all" else passed[-1:]

    def start_due(self, app):
        self.reported.extend(app.schedules.start_due())

    def toggle(self, app, now):
        (app.schedules.resume if self.paused else app.schedules.pause)(NAME, actor=SUBMITTER)
        self.paused = not self.paused
        while not self.paused and self.next < now:  # It catches up on nothing.
            self.next += DAY

    def check(self, app, now, *, tried, crashed):
        """Each occurrence that was due has one run. A crash may leave the later ones for later."""
        due = self.due(now) if tried else []
        found = sorted(run.thread_id for run in app.runs(workflow=NAME))
        if crashed:
            due = due[: len(found) - len(self.started)]
        self.started += [f"{NAME}-{self._origin + each:%Y%m%dT%H%MZ}" for each in due]
        self.next = due[-1] + DAY if due else self.next
        assert found == self.started, f"the schedule started {found}, not {self.started}"
        assert len(set(self.reported)) == len(self.reported), "two callers started one occurrence"
        if not self.paused:
            stated = app.schedules.get(NAME).next_at
            wanted = (self._origin + self.next).replace(second=0, microsecond=0)
            assert stated == wanted, f"the next occurrence is at {stated}, not {wanted}"
