"""A workflow to schedule, and the moves that tests make."""

from datetime import UTC, datetime

from pydantic import BaseModel

from paraph import Workflow
from tests.support import outside
from tests.support.graphs import graph


class Sweep(BaseModel):
    desk: str
    as_of: datetime | None = None


def note(state):
    outside.record("swept", state.as_of and state.as_of.astimezone(UTC).strftime("%d %H:%M"))


SWEEP = Workflow("sweep", graph("START note", state=Sweep, note=note))


def create(app, name="nightly", workflow="sweep", input=None, **terms):
    terms = {"cron": "30 2 * * *", "timezone": "UTC", "actor": "sam"} | terms
    return app.schedules.create(name, workflow, {"desk": "FX"} if input is None else input, **terms)


def utc(text):
    """The tests' year is far ahead, since the database's clock only goes forward."""
    return datetime.fromisoformat(f"2060-{text}").replace(tzinfo=UTC)


def threads(app):
    return sorted(run.thread_id for run in app.runs())


def logged(app, kind):
    """What the events of this kind say, without the actor and the schedule."""
    return [
        {key: value for key, value in event.content.items() if key not in ("actor", "schedule")}
        for event in app.schedules.log()
        if event.kind == f"schedule.{kind}"
    ]


def kinds(app):
    return [event.kind.removeprefix("schedule.") for event in app.schedules.log()]
