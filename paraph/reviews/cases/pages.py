"""The list of cases, and the page of one. The form on a case's gate is sent here too."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, cast

from fastapi import APIRouter, Request, Response

from paraph.errors import Conflict, Forbidden, InvalidInput
from paraph.gates.drafts import GateDrafts
from paraph.hooks.display import Viewer
from paraph.reviews.cases.types import (
    CLOSINGS,
    DATE_WORDS,
    OUTCOME_WORDS,
    Case,
    Kind,
    Outcome,
    Status,
    day_in,
)
from paraph.toolkit.pages.callers import Caller, SignedIn, database_of
from paraph.toolkit.pages.rendering import Attached, Typed, render, see

TEMPLATES = Path(__file__).with_name("templates")
_PAGE = 50
_CODES: dict[type, int] = {Forbidden: 403, Conflict: 409}

router = APIRouter()


def shown(viewer: Viewer, case: Case) -> dict[str, Any]:
    """Return what the templates need of one case."""
    return {
        "matter": case,
        "sees_review": case.review and viewer.may_see(case.review),
        "closings": CLOSINGS[case.kind],
        "DATE_WORDS": DATE_WORDS,
        "OUTCOME_WORDS": OUTCOME_WORDS,
    }


@router.get("/cases")
def cases_page(
    request: Request,
    caller: SignedIn,
    status: Status | Literal["overdue"] | None = None,
    kind: Kind | None = None,
    after: str | None = None,
) -> Response:
    find = caller.app.cases.find
    found = find(status=status, kind=kind, actor=caller.actor, after=after, limit=_PAGE + 1)
    listed = {"matters": found[:_PAGE], "more": len(found) > _PAGE, "after": after}
    words = {"DATE_WORDS": DATE_WORDS, "OUTCOME_WORDS": OUTCOME_WORDS}
    return render(request, TEMPLATES / "matters.html", status=status, kind=kind, **listed, **words)


@router.get("/case")
def case_page(request: Request, caller: SignedIn, thread_id: str) -> Response:
    return _page(request, caller, thread_id, {})


@router.post("/case")
def decide_case(
    request: Request, caller: SignedIn, thread_id: str, typed: Typed, attached: Attached
) -> Response:
    case = caller.app.cases.get(thread_id, actor=caller.actor)
    files = attached.get("files:answer", [])
    try:
        _decide(caller, thread_id, typed, files)
    except (Conflict, Forbidden, InvalidInput) as error:
        return _page(request, caller, thread_id, typed, error, len(files))
    if case.gate_id:
        drafts = GateDrafts(database_of(caller.app), caller.app.tenant)
        drafts.save(case.gate_id, {}, revision=1, actor=caller.actor)
    return see("/case", thread_id=thread_id)


def _decide(
    caller: Caller, thread_id: str, typed: Mapping[str, str], files: Sequence[bytes]
) -> None:
    outcome, until = typed.get("field:outcome"), typed.get("field:until", "")
    common: dict[str, Any] = {
        "comment": typed.get("field:comment", ""),
        "actor": caller.actor,
        "attachments": files,
        "due": day_in(typed["due"], "The date that you saw") if "due" in typed else None,
    }
    if not outcome:
        raise InvalidInput("The form does not say what was decided. Choose one of the outcomes.")
    if outcome == "postponed":
        caller.app.cases.postpone(thread_id, until, **common)
    elif until:
        raise InvalidInput("A case that is closed takes no new date. Clear it, or choose that.")
    else:
        caller.app.cases.close(thread_id, cast(Outcome, outcome), **common)


def _page(
    request: Request,
    caller: Caller,
    thread_id: str,
    typed: Mapping[str, str],
    error: Exception | None = None,
    files_lost: int = 0,
) -> Response:
    cases = caller.app.cases
    return render(
        request,
        TEMPLATES / "matter.html",
        _CODES.get(type(error), 422) if error else 200,
        **shown(caller, cases.get(thread_id, actor=caller.actor)),
        may_decide=cases.may_decide(thread_id, actor=caller.actor),
        sees_run=caller.may_see(thread_id),
        typed=typed,
        problem=error,
        files_lost=files_lost,
    )
