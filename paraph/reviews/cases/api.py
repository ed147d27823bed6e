"""The API's routes for cases."""

from datetime import date
from typing import Annotated, Literal

from fastapi import Response
from pydantic import BeforeValidator

from paraph.errors import InvalidInput
from paraph.reviews.cases.types import Case, Kind, Outcome, Status, day_in
from paraph.toolkit.pages import api
from paraph.toolkit.pages.api import Attachments, Body, Cursor, Limit, Page, ThreadId, reply
from paraph.toolkit.pages.callers import SignedIn

router = api.router_for("cases")


def _iso_date(given: object) -> date:
    """Pydantic alone would take a number for seconds since 1970."""
    try:
        return day_in(given, "The date")
    except InvalidInput:
        raise ValueError("give a date as YYYY-MM-DD") from None


Day = Annotated[date, BeforeValidator(_iso_date)]


class _CaseChange(Body):
    comment: str
    """What was done, or why."""
    due: Day | None = None
    """The case's, as you saw it. If it has been postponed since, the request is refused."""
    attachments: Attachments = []
    """Files, each in base64."""


class CaseClosing(_CaseChange):
    outcome: Outcome | None = None
    """By default a condition is `met` and a waiver has `ended`. The other kinds need one."""


class CasePostponement(_CaseChange):
    until: Day
    """The condition's new date, or the waiver's new last day."""


@router.get("/cases", response_model=Page[Case])
def list_cases(
    caller: SignedIn,
    status: Status | Literal["overdue"] | None = None,
    kind: Kind | None = None,
    thread_id: str | None = None,
    cursor: Cursor = None,
    limit: Limit = 50,
) -> Response:
    """The cases that you may see, by due date. `thread_id` picks those that follow from a run."""
    found = caller.app.cases.find(
        status=status,
        kind=kind,
        thread_id=thread_id,
        actor=caller.actor,
        after=api.key_in(cursor),
        limit=limit + 1,
    )
    return api.page(found, limit, lambda case: case.thread_id)


@router.get("/cases/{thread_id}", response_model=Case)
def get_case(caller: SignedIn, thread_id: ThreadId) -> Response:
    """A case, with its postponements and how it was closed."""
    return reply(caller.app.cases.get(thread_id, actor=caller.actor))


@router.post("/cases/{thread_id}/close", response_model=Case)
def close_case(caller: SignedIn, thread_id: ThreadId, closing: CaseClosing) -> Response:
    """Close a case, even before its date."""
    return reply(caller.app.cases.close(thread_id, actor=caller.actor, **dict(closing)))


@router.post("/cases/{thread_id}/postpone", response_model=Case)
def postpone_case(caller: SignedIn, thread_id: ThreadId, change: CasePostponement) -> Response:
    """Give a condition a new date, or extend a waiver."""
    return reply(caller.app.cases.postpone(thread_id, actor=caller.actor, **dict(change)))
