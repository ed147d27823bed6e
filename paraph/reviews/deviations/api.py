"""A review's deviations over HTTP. An approver decides at their gate, as at any other."""

from typing import Annotated

from fastapi import Query, Response
from pydantic import Field, StrictInt

from paraph.gates.types import Gate
from paraph.reviews.corrections import Correction
from paraph.reviews.deviations.types import Deviation
from paraph.reviews.documents.types import Document
from paraph.toolkit.pages import api
from paraph.toolkit.pages.api import Body, ThreadId, reply
from paraph.toolkit.pages.callers import SignedIn
from paraph.toolkit.pages.rendering import download

router = api.router_for("deviations")

Name = Annotated[str | None, Query(description="In a dossier, which document.")]


class NewCondition(Body):
    text: str
    owner: str
    """An active user, or a role that one holds."""
    due: str
    """As YYYY-MM-DD."""


class Asking(Body):
    revision: StrictInt | None = Field(None, ge=1)
    """The sign-off's, as you saw it. If it has been edited since, nobody is asked."""
    corrections: dict[str, Correction] = {}
    """Your own readings, by requirement. They are recorded at the sign-off, which stays open."""
    comment: str = ""
    again: list[str] = []
    """Requirements whose deviation was refused, to ask about once more."""


class Revocation(Body):
    comment: str
    """Why. It goes on the record."""


@router.get("/runs/{thread_id}/deviations", response_model=list[Deviation])
def list_deviations(caller: SignedIn, thread_id: ThreadId) -> Response:
    """A review's deviations, worst first, with how each stands."""
    caller.view.summary(thread_id)
    return reply(caller.app.deviations.of(thread_id))


@router.post("/runs/{thread_id}/deviations", response_model=list[Deviation])
def ask_approvers(caller: SignedIn, thread_id: ThreadId, asking: Asking) -> Response:
    """Put a review's deviations in their approvers' queues. Asking twice changes nothing."""
    caller.view.summary(thread_id)
    return reply(caller.app.deviations.ask(thread_id, actor=caller.actor, **dict(asking)))


@router.post("/runs/{thread_id}/revocation", response_model=Gate)
def revoke_acceptance(caller: SignedIn, thread_id: ThreadId, revocation: Revocation) -> Response:
    """By a deviation's own thread, take back its acceptance. The reply is the gate that says so."""
    caller.view.summary(thread_id)
    revoke = caller.app.deviations.revoke
    return reply(revoke(thread_id, actor=caller.actor, reason=revocation.comment))


@router.get("/runs/{thread_id}/contract/text", response_model=Document)
def get_text_for_approver(caller: SignedIn, thread_id: ThreadId, name: Name = None) -> Response:
    """By a deviation's own thread, the text of the contract that it is about."""
    caller.view.summary(thread_id)
    return reply(caller.app.deviations.document(thread_id, name))


@router.get("/runs/{thread_id}/contract/original", **api.A_FILE)
def get_original_for_approver(caller: SignedIn, thread_id: ThreadId, name: Name = None) -> Response:
    """The same, as the file that was submitted."""
    caller.view.summary(thread_id)
    deviations = caller.app.deviations
    content = deviations.original(thread_id, name)
    return download(content, name or deviations.referral(thread_id).documents[0].name)
