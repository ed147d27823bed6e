"""A review's sign-off and run as pages, their downloads, and the sign-off's form as corrections.

The form has `reading:ID`, `reason:ID` and `span:ID` for each requirement. A span is the
document's number, the start and the end.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, get_args

from fastapi import APIRouter, Response
from markupsafe import Markup

from paraph.engine.types import Run
from paraph.errors import InvalidInput
from paraph.gates.history import DecisionHistory, Edit, edits_at
from paraph.gates.types import Gate
from paraph.hooks.display import QueueLine, Template, Viewer
from paraph.reviews import phrases, positions
from paraph.reviews.attribution import Attributions
from paraph.reviews.corrections import Correction
from paraph.reviews.deviations.pages import at_sign_off
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Evidence, Finding, Reading, outcome_of
from paraph.reviews.group import is_sign_off
from paraph.reviews.outcomes import NEED_ATTENTION, badge, badges, states_in
from paraph.reviews.pages import TEMPLATES
from paraph.reviews.pages.accepting import still_accepted
from paraph.reviews.pages.api import picture_of_page
from paraph.reviews.pages.marking import Mark, marked
from paraph.reviews.playbooks.schema import Requirement
from paraph.reviews.redlines.drafters import drafters_now
from paraph.reviews.redlines.sent import RedlineRecord
from paraph.reviews.register.pages.forms import link_for
from paraph.reviews.revisions import Comparison
from paraph.reviews.state import SIGN_OFF, Review
from paraph.reviews.uploads import states_shown
from paraph.toolkit.pages.callers import SignedIn
from paraph.toolkit.pages.rendering import download

router = APIRouter()

READINGS: tuple[Reading, ...] = tuple(each for each in get_args(Reading) if each != "unknown")
_SPAN = re.compile(r"([0-9]{1,4}) ([0-9]{1,9}) ([0-9]{1,9})")


@dataclass(frozen=True)
class Card:
    finding: Finding
    requirement: Requirement
    outcomes: dict[Reading, str]
    """What the playbook would make of each reading."""
    selected: Evidence | None
    """The passage in the viewer's draft."""


@dataclass(frozen=True)
class MarkedDocument:
    document: Document
    html: Markup
    passages: str
    """The passages' starts and ends, for choosing one from the keyboard."""


@dataclass(frozen=True)
class Reread:
    """Someone's change to one finding."""

    edit: Edit
    before: Finding
    after: Finding


@router.get("/run/original")
def original(caller: SignedIn, thread_id: str, name: str) -> Response:
    caller.view.summary(thread_id)
    return download(caller.app.reviews.original(thread_id, name), name)


@router.get("/run/page")
def original_page(
    caller: SignedIn,
    thread_id: str,
    name: str,
    page: int,
    start: int | None = None,
    end: int | None = None,
) -> Response:
    return picture_of_page(caller, thread_id, page, name, start, end)


@router.get("/run/report")
def report(caller: SignedIn, thread_id: str) -> Response:
    caller.view.summary(thread_id)
    page = caller.app.reviews.report(thread_id)
    return download(page.encode(errors="replace"), f"report-{thread_id}.html")


def queue_line(gate: Gate) -> QueueLine | None:
    if not is_sign_off(gate):
        return None
    shows = gate.shows
    outcomes = states_shown(shows).values()
    marks = badges(each for each in outcomes if each in NEED_ATTENTION)
    if outcomes and not marks:
        marks = [badge("met", "Nothing failed")]
    name = shows["dossier"] or shows["documents"][0]["name"]
    next_step = "Get the report, or add it to the register"
    return QueueLine(name, shows["playbook"]["title"], marks, next_step=next_step)


def page(
    viewer: Viewer, gate: Gate, history: DecisionHistory, typed: Mapping[str, str], seen: int
) -> Template | None:
    if not is_sign_off(gate):
        return None
    rereads = [each for each in _rereads(edits_at(history, gate.id)) if each.edit.revision > seen]
    # Whoever accepted a finding has not accepted what someone has made of it since.
    moved = {f"reading:{each.after.id}" for each in rereads}
    typed = {name: text for name, text in typed.items() if not (name in moved and text == "accept")}
    spans = typed if gate.status == "open" else {}
    reviews, thread_id = viewer.app.reviews, gate.thread_id
    review = reviews.shown(gate)
    documents = [reviews.document(thread_id, each.name) for each in review.documents]
    requirements = {each.id: each for each in reviews.playbook(thread_id).requirements}
    cards = [
        Card(
            finding,
            requirement,
            {reading: outcome_of(reading, requirement.position) for reading in READINGS},
            _selected(documents, spans.get(f"span:{finding.id}", "")),
        )
        for finding in review.ranked
        if (requirement := requirements.get(finding.id))
    ]
    states = states_in(review.findings)
    values = {
        "review": review,
        "typed": typed,
        "rereads": rereads,
        "badge": badge,
        "phrases": phrases,
        "positions": positions,
        "states": states,
        "tally": badges(states.values()),
        "people": Attributions.at_gate(review, gate, history),
        "still_accepted": still_accepted(review, history) if gate.status == "open" else {},
        "cards": cards,
        "titles": {name: requirement.title for name, requirement in requirements.items()},
        "sheets": [_sheet(review, states, document) for document in documents],
        "comparison": _comparison(viewer, thread_id, review),
        "newer": _newer_versions(viewer, thread_id),
        "decided": history.summary(SIGN_OFF),
        "released": _has_report(viewer, gate, history),
        "registration": link_for(viewer, history),
        "key_of": partial(key_of, review),
        "drafters": drafters_now(review, history),
        "redlines": _redlines(viewer, thread_id),
        "approvers": at_sign_off(viewer, gate, requirements),
    }
    return Template(TEMPLATES / "review.html", values)


def run_page(viewer: Viewer, run: Run, history: DecisionHistory) -> Template:
    review = run.state if isinstance(run.state, Review) else None
    values = {
        "signed": review and history.signature(SIGN_OFF),
        "released": review and review.report,
        "registration": review and link_for(viewer, history),
        "newer": _newer_versions(viewer, run.thread_id),
        "drafters": review and drafters_now(review, history),
        "redlines": _redlines(viewer, run.thread_id),
        "attributed": list(_attributed(viewer, review, history)) if review else [],
    }
    return Template(TEMPLATES / "review_run.html", values)


def _attributed(
    viewer: Viewer, review: Review, history: DecisionHistory
) -> Iterator[tuple[str, bool, str]]:
    """Yield the title of each doubtful pass and correction, which it is, and who dealt with it."""
    review = review.as_decided(history)
    if listed := [f for f in review.ranked if review.in_doubt(f) or f.corrected_from]:
        people = Attributions.as_decided(review, history)
        requirements = viewer.app.reviews.playbook(history.run.thread_id).requirements
        titles = {each.id: each.title for each in requirements}
        for finding in listed:
            yield titles[finding.id], review.in_doubt(finding), people.described(finding)


def _has_report(viewer: Viewer, gate: Gate, history: DecisionHistory) -> bool:
    """Whether the report of this gate's decision is released, or a worker is about to do that."""
    signature = history.signature(SIGN_OFF)
    if signature is None or signature.gate_id != gate.id:
        return False
    under_way = history.run.status in ("queued", "running")
    return under_way or viewer.app.reviews.state(gate.thread_id).report is not None


def _newer_versions(viewer: Viewer, thread_id: str) -> list[str | None]:
    """Return their threads, with None for one that the viewer may not see."""
    newer = viewer.app.reviews.newer_versions(thread_id)
    return [each if viewer.may_see(each) else None for each in newer]


def _redlines(viewer: Viewer, thread_id: str) -> list[RedlineRecord]:
    """Return those that went out or still may, as far as the viewer may see them."""
    found = viewer.app.redlines.of_review(thread_id)
    live = (each for each in found if each.stage == "released" or not each.finished)
    return [each for each in live if viewer.may_see(each.thread_id)]


def edits(viewer: Viewer, gate: Gate, typed: Mapping[str, str]) -> dict[str, Any] | None:
    if not is_sign_off(gate):
        return None
    corrections = corrections_in(viewer, gate, typed)
    return viewer.app.reviews.edits(gate.id, corrections) if corrections else {}


def corrections_in(viewer: Viewer, gate: Gate, typed: Mapping[str, str]) -> dict[str, Correction]:
    review, corrections = viewer.app.reviews.shown(gate), {}
    requirements = {r.id: r for r in viewer.app.reviews.playbook(gate.thread_id).requirements}
    for finding in review.ranked:
        reading, reason, span = (
            typed.get(f"{part}:{finding.id}", "").strip() for part in ("reading", "reason", "span")
        )
        if reading in ("", "accept"):
            continue
        reading, fallback = positions.reading_chosen(requirements[finding.id], reading)
        if reading not in READINGS:
            raise InvalidInput(f"The reading of {finding.id} is none of ours. Choose it again.")
        if not reason and (finding.reading != "unknown" or finding.conflict):
            raise InvalidInput(f"You changed the finding {finding.id}. Give your reason there.")
        place: dict[str, Any] = {}
        if span and reading != "absent":
            number, start, end = _parsed(span, len(review.documents))
            place = {"document": review.documents[number].name, "span": (start, end)}
        corrections[finding.id] = Correction(reading, reason, fallback=fallback, **place)
    return corrections


def _rereads(changes: Sequence[Edit]) -> Iterator[Reread]:
    for edit in (each for each in changes if "findings" in each.after):
        before = {each["requirement"]: each for each in edit.before["findings"]["value"] or ()}
        for after in edit.after["findings"]["value"] or ():
            if (was := before.get(after["requirement"], after)) != after:
                yield Reread(edit, Finding(**was), Finding(**after))


def key_of(review: Review, finding: Finding, evidence: Evidence) -> str:
    """Name a quote's mark by its finding, its document's number and its start."""
    document = next(
        (n for n, each in enumerate(review.documents) if each.name == evidence.document), 0
    )
    return f"{finding.id}:{document}:{evidence.start}"


def _sheet(review: Review, states: Mapping[str, str], document: Document) -> MarkedDocument:
    ranked = review.ranked
    quoted = [(f, quote, states[f.id]) for f in ranked for quote in dict.fromkeys(_quotes(f))]
    quoted += [(f, quote, "related") for f in ranked for quote in dict.fromkeys(f.related_quotes)]
    marks = [
        Mark(quote.start, quote.end, key_of(review, finding, quote), look)
        for finding, quote, look in quoted
        if quote.document in (None, document.name)
    ]
    passages = " ".join(f"{each.start} {each.end}" for each in document.passages)
    return MarkedDocument(document, marked(document, marks), passages)


def _quotes(finding: Finding) -> Iterator[Evidence]:
    yield from finding.evidence
    for account in finding.accounts if finding.conflict else ():
        if account.reading != "unknown":
            yield from account.evidence


def _selected(documents: Sequence[Document], span: str) -> Evidence | None:
    try:
        number, start, end = _parsed(span, len(documents))
        return documents[number].excerpt(start, end)
    except InvalidInput:
        return None


def _parsed(span: str, documents: int) -> tuple[int, int, int]:
    if (found := _SPAN.fullmatch(span)) is None or int(found[1]) >= documents:
        raise InvalidInput("A selected passage is not in the document. Select it again.")
    return int(found[1]), int(found[2]), int(found[3])


def _comparison(viewer: Viewer, thread_id: str, review: Review) -> Comparison | None:
    """A comparison quotes the earlier version, so it is only for those who may see that."""
    if review.revises and viewer.may_see(review.revises.thread_id):
        return viewer.app.reviews.comparison(thread_id)
    return None
