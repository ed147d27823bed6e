"""Documents on their way into a review, and their text and findings on the way out."""

from typing import Annotated, Any

from fastapi import File, Form, Query, Response, UploadFile
from pydantic import BaseModel, ConfigDict

from paraph.accounts.types import ADMIN, SUBMITTER
from paraph.engine.types import Run
from paraph.errors import InvalidInput
from paraph.gates.types import Gate
from paraph.reviews.attribution import Attributions
from paraph.reviews.corrections import Correction
from paraph.reviews.deviations.api import NewCondition
from paraph.reviews.documents.characters import safe_name
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Doubt, Finding
from paraph.reviews.library.group import MAY_READ, without_fallbacks
from paraph.reviews.playbooks.schema import Playbook
from paraph.reviews.positions import with_standings
from paraph.reviews.revisions import Comparison
from paraph.reviews.workflow.pinned import pointer_to
from paraph.state.text import one_line
from paraph.toolkit.pages import api
from paraph.toolkit.pages.api import IdempotencyKey, ThreadId, reply
from paraph.toolkit.pages.callers import Caller, SignedIn
from paraph.toolkit.pages.rendering import download

router = api.router_for("documents")

Name = Annotated[str | None, Query(description="In a dossier, which document.")]
Facts = Annotated[list[str] | None, Form(description="NAME=VALUE, for the playbook.")]
Party = Annotated[
    str | None, Form(description="The side that we are: a defined name or a company's.")
]
Force = Annotated[bool, Form(description="Even if it does not suit the playbook.")]

_FORMATS = (
    "PDF, Word, RTF, ODT, XLSX, HTML, a web archive, Markdown, text, a picture, an e-mail or a zip."
)


class NewDecision(api.DecisionBody):
    corrections: dict[str, Correction] = {}
    """At a review's sign-off, your own readings, by requirement."""
    conditions: list[NewCondition] = []
    """With the approval of a sign-off or a deviation, what must be done, by whom and when."""
    until: str | None = None
    """With the approval of a deviation, the waiver's last day as YYYY-MM-DD, or `life`."""

    def edits_at(self, caller: Caller, gate: Gate) -> dict[str, Any]:
        if not self.conditions and self.until is None:
            return self._findings_at(caller, gate)
        if self.action != "approve":
            raise InvalidInput("Only an approval takes `conditions` or `until`. Leave them out.")
        conditions = map(dict, self.conditions)
        terms = caller.app.deviations.edits(gate.id, conditions=conditions, until=self.until)
        return self._findings_at(caller, gate) | terms

    def _findings_at(self, caller: Caller, gate: Gate) -> dict[str, Any]:
        if not self.corrections:
            return self.edits
        if self.edits:
            raise InvalidInput("`corrections` and `edits` both replace findings. Use one of them.")
        return caller.app.reviews.edits(gate.id, self.corrections)


class ReviewedFinding(Finding):
    model_config = ConfigDict(extra="allow")

    in_doubt: bool
    doubts: list[str]  # type: ignore[assignment]
    doubt_details: list[Doubt]
    corrected_by: list[str] = []
    accepted_by: list[str]
    approved_over_doubt_by: list[str]
    objections: list[str]
    precedent: list[dict[str, Any]]


class Findings(BaseModel):
    findings: list[ReviewedFinding]
    warnings: list[str]


class Started(BaseModel, use_attribute_docstrings=True):
    name: str
    run: Run | None
    refusal: str | None
    """Why it has no run."""


@router.post("/documents", status_code=202, response_model=Run)
def upload_document(
    caller: SignedIn,
    file: Annotated[list[UploadFile], File(description=_FORMATS)],
    playbook: Annotated[
        str | None, Form(description="By default that of the review it revises, or else `nda`.")
    ] = None,
    fact: Facts = None,
    party: Party = None,
    revises: Annotated[str | None, Form(description="The thread of an earlier version.")] = None,
    force: Force = False,
    dossier: Annotated[
        str | None, Form(description="A name, to review several files as one.")
    ] = None,
    thread_id: Annotated[str | None, Form()] = None,
    idempotency_key: IdempotencyKey = None,
) -> Response:
    """Queue a review. Without an id or a key, the same file and playbook give the same run.

    An e-mail or a zip file with several documents is reviewed as a dossier.
    """
    options = _options(caller, playbook, fact, party, force)
    if len(file) > 1 and dossier is None:
        raise InvalidInput("There are several files. Post each alone, or name their `dossier`.")
    if revises is not None:
        caller.view.summary(revises)
    uploads = [(each.filename or "document", each.file.read()) for each in file]
    options |= {"revises": revises, "thread_id": api.thread_for(caller, thread_id, idempotency_key)}
    if dossier is None:
        ((name, content),) = uploads
        run = caller.app.reviews.start(content, name=name, **options)
    else:
        run = caller.app.reviews.start_dossier(uploads, name=dossier, **options)
    return api.accepted(caller, run)


@router.post("/documents/each", status_code=202, response_model=list[Started])
def upload_each_document(
    caller: SignedIn,
    file: Annotated[list[UploadFile], File(description=_FORMATS)],
    playbook: Annotated[str | None, Form(description="By default `nda`.")] = None,
    fact: Facts = None,
    party: Party = None,
    force: Force = False,
) -> Response:
    """Queue a review of each file, and of each document in an e-mail or a zip file."""
    options, results = _options(caller, playbook, fact, party, force), []
    for upload in file:
        content, name = upload.file.read(), upload.filename
        for each in caller.app.reviews.start_each(content, name=name, **options):
            run, refusal = each.run, each.refusal
            if run and not caller.may_see(run.thread_id):
                run, refusal = None, "Someone else has already submitted this document."
            shown = run and caller.shown_run(run)
            results.append({"name": safe_name(each.name), "run": shown, "refusal": refusal})
    return reply(results, 202)


@router.get("/runs/{thread_id}/findings", response_model=Findings)
def get_findings(caller: SignedIn, thread_id: ThreadId) -> Response:
    """A review's findings, worst first, and what could not be read."""
    caller.view.summary(thread_id)
    review = caller.app.reviews.state(thread_id)
    history = caller.history(thread_id)
    review = review.as_decided(history)
    people = Attributions.as_decided(review, history)
    findings = people.findings_json(borrowed_text=caller.sees_everything)
    with_standings(findings, review, caller.app.reviews.playbook(thread_id))
    return reply({"findings": findings, "warnings": review.warnings})


@router.get("/runs/{thread_id}/document/changes", response_model=Comparison | None)
def get_changes(caller: SignedIn, thread_id: ThreadId) -> Response:
    """What changed since the version that it revises. Null if there is none, or it is erased."""
    caller.view.summary(thread_id)
    if earlier := caller.app.reviews.state(thread_id).revises:
        caller.view.summary(earlier.thread_id)  # The changes quote the earlier version.
    return reply(caller.app.reviews.comparison(thread_id))


@router.get("/runs/{thread_id}/document/text", response_model=Document)
def get_text(caller: SignedIn, thread_id: ThreadId, name: Name = None) -> Response:
    """The text that quotes are slices of. Offsets count Unicode code points."""
    caller.view.summary(thread_id)
    return reply(caller.app.reviews.document(thread_id, name))


@router.get("/runs/{thread_id}/document/original", **api.A_FILE)
def get_original(caller: SignedIn, thread_id: ThreadId, name: Name = None) -> Response:
    """The file as it was submitted. `name` may also be that of its e-mail or zip file."""
    caller.view.summary(thread_id)
    if name is None:
        name = pointer_to(caller.app.reviews.state(thread_id), None).name
    return download(caller.app.reviews.original(thread_id, name), name)


@router.get(
    "/runs/{thread_id}/document/page",
    response_class=Response,
    responses={200: {"content": {"image/jpeg": {}}}},
)
def get_page(
    caller: SignedIn,
    thread_id: ThreadId,
    page: Annotated[int, Query(description="Counted from 1.")] = 1,
    name: Name = None,
    start: Annotated[int | None, Query(description="Of the text to highlight.")] = None,
    end: int | None = None,
) -> Response:
    """A page of a PDF or a scan as a picture, with a quote highlighted."""
    return picture_of_page(caller, thread_id, page, name, start, end)


def picture_of_page(
    caller: Caller, thread_id: str, page: int, name: str | None, start: int | None, end: int | None
) -> Response:
    caller.view.summary(thread_id)
    if (start is None) != (end is None):
        raise InvalidInput("A highlight needs both `start` and `end`. Give the two, or neither.")
    span = None if start is None or end is None else (start, end)
    return Response(
        caller.app.reviews.page(thread_id, page, name, span=span), media_type="image/jpeg"
    )


@router.get("/playbooks", response_model=list[Playbook])
def list_playbooks(caller: SignedIn) -> Response:
    """Those that an upload can name. Someone who only submits is not shown their `fallbacks`."""
    offered = caller.app.playbooks.on_offer().values()
    return reply(list(offered if caller.user.has(*MAY_READ) else map(without_fallbacks, offered)))


def _options(
    caller: Caller, playbook: str | None, facts: list[str] | None, party: str | None, force: bool
) -> dict[str, Any]:
    caller.require(SUBMITTER, ADMIN)  # Refuse before the work of reading.
    offered = caller.app.playbooks.on_offer()
    if playbook is not None and playbook not in offered:  # It would be taken for a path.
        raise InvalidInput(
            f"There is no playbook '{one_line(playbook, 60)}'. Choose from {', '.join(offered)}."
        )
    return {
        "playbook": None if playbook is None else offered[playbook],
        "facts": dict(map(_fact, facts or ())),
        "party": party,
        "force": force,
        "actor": caller.actor,
        "detach": True,
    }


def _fact(given: str) -> tuple[str, str]:
    name, equals, value = given.partition("=")
    if not equals:
        raise InvalidInput(f"The fact '{one_line(given, 60)}' has no value. Write NAME=VALUE.")
    return name, value
