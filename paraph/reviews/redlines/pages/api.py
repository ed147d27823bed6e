"""Redlines in the HTTP API. One is signed at its gate, as any approval is."""

from typing import Annotated, Any

from fastapi import Query, Response
from pydantic import BaseModel

from paraph.engine.types import Run
from paraph.reviews.redlines.drafters import drafters_of
from paraph.reviews.redlines.offers import Offer
from paraph.reviews.redlines.pages.showing import file_of
from paraph.reviews.redlines.sent import RedlineRecord, Stage
from paraph.reviews.redlines.types import Choice, Redline
from paraph.toolkit.pages import api
from paraph.toolkit.pages.api import ThreadId, reply
from paraph.toolkit.pages.callers import Caller, SignedIn

router = api.router_for("redlines")


class NewRedline(api.Body):
    choices: list[Choice] = []
    """For each finding that is not to get its default."""
    defaults: bool = True
    """If false, a finding without a choice gets no change."""
    to: list[str] | None = None
    subject: str | None = None
    message: str | None = None
    author: str | None = None
    as_list: list[str] | None = None
    """The DOCX documents that get a list of changes, and not tracked ones."""
    replaces: str | None = None
    """An earlier redline's thread. Its choices are the defaults, and it is withdrawn."""


class ShownRedline(BaseModel, use_attribute_docstrings=True):
    thread_id: str
    stage: Stage
    by: str | None
    gate_id: str | None
    """The gate that is open, if one is."""
    notices: list[str]
    """Such as that a newer version of the document has come."""
    redline: Redline


@router.get("/runs/{thread_id}/redlines/options", response_model=list[Offer])
def get_redline_options(caller: SignedIn, thread_id: ThreadId) -> Response:
    """For each finding of a review, its wordings, what they would replace, and the default."""
    _require_drafter(caller, thread_id)
    return reply(caller.app.redlines.offers(thread_id))


@router.post("/runs/{thread_id}/redlines", status_code=202, response_model=Run)
def draft_redline(caller: SignedIn, thread_id: ThreadId, body: NewRedline) -> Response:
    """Write a redline of a review, and open its gate. The same request again gives the same run."""
    _require_drafter(caller, thread_id)
    run = caller.app.redlines.draft(thread_id, actor=caller.actor, **dict(body))
    return api.accepted(caller, run)


@router.post("/runs/{thread_id}/redlines/preview", response_model=Redline)
def preview_redline(caller: SignedIn, thread_id: ThreadId, body: NewRedline) -> Response:
    """What the gate would show. Nothing is stored."""
    _require_drafter(caller, thread_id)
    return reply(caller.app.redlines.preview(thread_id, actor=caller.actor, **dict(body)))


@router.get("/runs/{thread_id}/redlines", response_model=list[ShownRedline])
def list_redlines(caller: SignedIn, thread_id: ThreadId) -> Response:
    """Those of a review's redlines that you may see, oldest first."""
    caller.view.summary(thread_id)
    found = caller.app.redlines.of_review(thread_id)
    return reply([_shown(caller, each) for each in found if caller.may_see(each.thread_id)])


@router.get("/redlines/{thread_id}", response_model=ShownRedline)
def get_redline(caller: SignedIn, thread_id: ThreadId) -> Response:
    """A redline, by its own thread."""
    caller.view.summary(thread_id)
    return reply(_shown(caller, caller.app.redlines.get(thread_id)))


@router.get("/redlines/{thread_id}/files/{sha256}", **api.A_FILE)
def get_redline_file(
    caller: SignedIn,
    thread_id: ThreadId,
    sha256: str,
    draft: Annotated[bool, Query(description="Even if unreleased. Its name says so.")] = False,
) -> Response:
    """A file of a released redline, by the digest that its gate showed."""
    return file_of(caller, thread_id, sha256, draft)


def _require_drafter(caller: Caller, thread_id: str) -> None:
    caller.view.summary(thread_id)
    caller.require(*drafters_of(caller.app.reviews.state(thread_id)))


def _shown(caller: Caller, record: RedlineRecord) -> dict[str, Any]:
    fields = {name: getattr(record, name, None) for name in ShownRedline.model_fields}
    return fields | {"notices": caller.app.redlines.notices_on(record)}
