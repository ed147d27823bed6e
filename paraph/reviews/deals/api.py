"""A deal in the API: suggestions for its files, and its start."""

from typing import Annotated

from fastapi import File, Form, Response, UploadFile

from paraph.accounts.types import ADMIN, SUBMITTER
from paraph.engine.types import Run
from paraph.errors import InvalidInput
from paraph.reviews.deals.requests import by_document, parse_playbooks
from paraph.reviews.deals.suggesting import Suggestion
from paraph.reviews.pages.api import Facts, Force, Party
from paraph.reviews.playbooks.schema import Playbook, parse_facts
from paraph.reviews.submissions import Upload
from paraph.state.text import one_line
from paraph.toolkit.pages import api
from paraph.toolkit.pages.api import IdempotencyKey, reply
from paraph.toolkit.pages.callers import Caller, SignedIn

router = api.router_for("deals")

Files = Annotated[list[UploadFile], File(description="Documents, e-mails or zip files.")]
Revises = Annotated[str | None, Form(description="The thread of an earlier version.")]


@router.post("/deals/suggestions", response_model=list[Suggestion])
def suggest_playbooks(caller: SignedIn, file: Files, revises: Revises = None) -> Response:
    """Suggest playbooks for each document, with the reason. Nothing is stored."""
    return reply(caller.app.reviews.suggest(_uploads(caller, file, revises), revises=revises))


@router.post("/deals", status_code=202, response_model=Run)
def start_deal(
    caller: SignedIn,
    file: Files,
    assign: Annotated[
        list[str] | None,
        Form(description="DOCUMENT=PLAYBOOK, with commas between several, or DOCUMENT=none."),
    ] = None,
    accept_suggestions: Annotated[
        bool, Form(description="For the documents that `assign` does not name.")
    ] = False,
    name: Annotated[str | None, Form(description="The deal's name.")] = None,
    fact: Facts = None,
    party: Party = None,
    party_in: Annotated[
        list[str] | None, Form(description="DOCUMENT=NAME: what one document calls our side.")
    ] = None,
    revises: Revises = None,
    leave_out: Annotated[
        list[str] | None, Form(description="An earlier document that is not to be carried over.")
    ] = None,
    force: Force = False,
    thread_id: Annotated[str | None, Form()] = None,
    idempotency_key: IdempotencyKey = None,
) -> Response:
    """Queue one review of documents that each have their own playbooks."""
    uploads, offered = _uploads(caller, file, revises), caller.app.playbooks.on_offer()

    def on_offer(playbook: str) -> Playbook:
        if playbook not in offered:  # It would be taken for a path.
            raise InvalidInput(
                f"There is no playbook '{one_line(playbook, 60)}'. "
                f"Choose from {', '.join(offered)}, or write none."
            )
        return offered[playbook]

    assigned = parse_playbooks(assign or ())
    run = caller.app.reviews.start_deal(
        uploads,
        playbooks={document: list(map(on_offer, names)) for document, names in assigned.items()},
        accept_suggestions=accept_suggestions,
        name=name,
        facts=parse_facts(fact or ()),
        party=party,
        parties=by_document(party_in or (), "NAME"),
        revises=revises,
        leave_out=leave_out or (),
        force=force,
        thread_id=api.thread_for(caller, thread_id, idempotency_key),
        actor=caller.actor,
        detach=True,
    )
    return api.accepted(caller, run)


def _uploads(caller: Caller, files: list[UploadFile], revises: str | None) -> list[Upload]:
    caller.require(SUBMITTER, ADMIN)  # Refuse before the work of reading.
    if revises is not None:
        caller.view.summary(revises)
    return [(each.filename or "document", each.file.read()) for each in files]
