"""A review's sign-off as a page, and that page's form as corrections.

The form has `reading:ID`, `reason:ID` and `span:ID` for each requirement. A span is the
document's number, the start and the end.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, get_args

from markupsafe import Markup

from paraph.errors import InvalidInput, NotFound
from paraph.gates.history import DecisionHistory
from paraph.gates.types import Gate
from paraph.office import Edit
from paraph.reviews import Correction
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Evidence, Finding, Reading, outcome_of
from paraph.reviews.playbooks import Requirement
from paraph.reviews.revisions import Comparison
from paraph.reviews.state import SIGN_OFF, Review
from paraph.web.callers import Caller
from paraph.web.pages.marking import Mark, marked

READINGS: tuple[Reading, ...] = tuple(each for each in get_args(Reading) if each != "unknown")
_SPAN = re.compile(r"([0-9]{1,4}) ([0-9]{1,9}) ([0-9]{1,9})")


@dataclass(frozen=True)
class Card:
    finding: Finding
    requirement: Requirement
    outcomes: dict[Reading, str]
    """What the playbook would make of each reading."""
    selected: Evidence | None
    """The passage in the caller's draft."""


@dataclass(frozen=True)
class Sheet:
    document: Document
    html: Markup
    passages: str
    """Their starts and ends, for choosing one from the keyboard."""


@dataclass(frozen=True)
class Reread:
    """Someone's change to one finding."""

    edit: Edit
    before: Finding
    after: Finding


def context(
    caller: Caller, gate: Gate, history: DecisionHistory, typed: Mapping[str, str]
) -> dict[str, Any]:
    reviews, thread_id = caller.app.reviews, gate.thread_id
    review = reviews.shown(gate)
    documents = [reviews.document(thread_id, each.name) for each in review.documents]
    requirements = {each.id: each for each in reviews.playbook(thread_id).requirements}
    cards = [
        Card(
            finding,
            requirement,
            {reading: outcome_of(reading, requirement.position) for reading in READINGS},
            _selected(documents, typed.get(f"span:{finding.id}", "")),
        )
        for finding in review.ranked
        if (requirement := requirements.get(finding.id))
    ]
    return {
        "review": review,
        "cards": cards,
        "titles": {name: requirement.title for name, requirement in requirements.items()},
        "sheets": [_sheet(review, document) for document in documents],
        "comparison": _comparison(caller, thread_id, review),
        "newer": newer_versions(caller, thread_id),
        "decided": history.summary(SIGN_OFF),
        "released": _has_report(caller, gate, history),
        "key_of": key_of,
    }


def _has_report(caller: Caller, gate: Gate, history: DecisionHistory) -> bool:
    """Whether the report of this gate's decision is released, or a worker is about to do that."""
    signature = history.signature(SIGN_OFF)
    if signature is None or signature.gate_id != gate.id:
        return False
    under_way = history.run.status in ("queued", "running")
    return under_way or caller.app.reviews.state(gate.thread_id).report is not None


def newer_versions(caller: Caller, thread_id: str) -> list[str | None]:
    """Their threads, with None for one that the caller may not see."""
    newer = caller.app.reviews.newer_versions(thread_id)
    return [each if _may_see(caller, each) else None for each in newer]


def edits(caller: Caller, gate: Gate, typed: Mapping[str, str]) -> dict[str, Any]:
    review, corrections = caller.app.reviews.shown(gate), {}
    for finding in review.ranked:
        reading, reason, span = (
            typed.get(f"{part}:{finding.id}", "").strip() for part in ("reading", "reason", "span")
        )
        if reading in ("", "accept"):
            continue
        if reading not in READINGS:
            raise InvalidInput(f"The reading of {finding.id} is none of ours. Choose it again.")
        if not reason and (finding.reading != "unknown" or finding.conflict):
            raise InvalidInput(f"You changed the finding {finding.id}. Give your reason there.")
        place: dict[str, Any] = {}
        if span and reading != "absent":
            number, start, end = _parsed(span, len(review.documents))
            place = {"document": review.documents[number].name, "span": (start, end)}
        corrections[finding.id] = Correction(reading, reason, **place)
    return caller.app.reviews.edits(gate.id, corrections) if corrections else {}


def rereads(changes: Sequence[Edit]) -> Iterator[Reread]:
    for edit in changes:
        before = {each["requirement"]: each for each in edit.before["findings"]["value"] or ()}
        for after in edit.after["findings"]["value"] or ():
            if (was := before.get(after["requirement"], after)) != after:
                yield Reread(edit, Finding(**was), Finding(**after))


def key_of(finding: Finding, evidence: Evidence) -> str:
    """Names a quote's mark, by its finding, its document's number and its start."""
    document = next(
        (n for n, each in enumerate(finding.accounts) if each.document == evidence.document), 0
    )
    return f"{finding.id}:{document}:{evidence.start}"


def _sheet(review: Review, document: Document) -> Sheet:
    marks = [
        Mark(quote.start, quote.end, key_of(finding, quote), finding.outcome)
        for finding in review.ranked
        for quote in dict.fromkeys(_quotes(finding))
        if quote.document in (None, document.name)
    ]
    passages = " ".join(f"{each.start} {each.end}" for each in document.passages)
    return Sheet(document, marked(document, marks), passages)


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


def _comparison(caller: Caller, thread_id: str, review: Review) -> Comparison | None:
    """It quotes the earlier version, so it is for those who may see that."""
    if review.revises and _may_see(caller, review.revises.thread_id):
        return caller.app.reviews.comparison(thread_id)
    return None


def _may_see(caller: Caller, thread_id: str) -> bool:
    try:
        caller.view.summary(thread_id)
    except NotFound:
        return False
    return True
