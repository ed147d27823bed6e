"""The parts of a pack that people read. All are made from rows that have just been verified."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined

from paraph.audit.files import safe_name
from paraph.audit.sheets import Cell
from paraph.gates.history import DecisionHistory, deciders, votes_at
from paraph.gates.remarks import EDITED, edited_drafts, particulars, with_edits_marked
from paraph.models.transcripts import ModelCall
from paraph.reviews.state import SIGN_OFF, Review
from paraph.reviews.workflow.pinned import document_of, playbook_of
from paraph.reviews.workflow.report import report_html
from paraph.runs.types import RunSummary
from paraph.state.codec import plain
from paraph.state.sign_offs import SignOff
from paraph.state.text import one_line

TABLES = {
    "findings": {
        "Thread": 20,
        "Document": 22,
        "Playbook": 14,
        "Requirement": 24,
        "Statement": 45,
        "Policy": 11,
        "Severity": 10,
        "Reading": 13,
        "Outcome": 14,
        "Confidence": 12,
        "Corrected from": 15,
        "Rationale": 45,
        "Evidence": 80,
        "Where": 22,
        "Sign-off": 11,
        "Signed by": 18,
        "Decisions": 40,
    },
    "decisions": {
        "Thread": 20,
        "Gate": 20,
        "Node": 14,
        "Asked": 40,
        "Decision": 10,
        "By": 18,
        "Identified by": 14,
        "At (UTC)": 20,
        "Revision": 9,
        "Counts": 8,
        "Edited": 16,
        "Answer": 30,
        "Comment": 60,
        "Note": 40,
    },
}
"""Their columns, with the widths."""


def _when(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M:%S}"


def _json(value: Any) -> str:
    return json.dumps(plain(value), indent=2, ensure_ascii=False) + "\n"


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "backslashreplace")


def _packed_name(number: int, name: str) -> str:
    return f"{number}-{safe_name(name)}"


_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"when": _when, "json": _json, "line": one_line}
_TEMPLATES.globals.update(
    packed_name=_packed_name, votes_at=votes_at, particulars=particulars, EDITED=EDITED
)


def page(template: str, **values: Any) -> bytes:
    return _encoded(_TEMPLATES.get_template(template).render(values))


@dataclass(frozen=True)
class Readable:
    """One thread."""

    history: DecisionHistory
    state: Any
    calls: Sequence[ModelCall]
    attachments: Mapping[str, bytes]
    review: Review | None
    """As `Review.as_decided` gives it."""

    @property
    def run(self) -> RunSummary:
        return self.history.run

    @property
    def signed(self) -> SignOff | None:
        return self.review.sign_off if self.review else None

    @property
    def decided(self) -> str:
        """What became of a review, in a sentence. Other workflows have no one gate that tells."""
        return self.history.summary(SIGN_OFF) if self.review else ""

    def files(self) -> Iterator[tuple[str, bytes]]:
        yield "record.html", self._record()
        if self.run.status == "erased":
            return
        yield "state.json", _encoded(_json(self.state))
        yield "decisions.json", _encoded(_json(self.history.gates))
        if self.calls:
            yield (
                "transcripts.json",
                _encoded(_json([c.model_dump(mode="json") for c in self.calls])),
            )
        if self.review:
            yield from self._of_review(self.review)

    def _record(self) -> bytes:
        history, state, edited = self.history, self.state, []
        if isinstance(state, dict):
            edited = edited_drafts(state, (vote.decision for vote in history.votes))
            state = with_edits_marked(state, edited)
        return page(
            "record.html",
            **vars(history),
            state=state,
            edited=edited,
            calls=self.calls,
            review=self.review,
            signed=self.signed,
            decided=self.decided,
        )

    def _report_notice(self, review: Review) -> str:
        """A signed report, read alone, must not pass for that of a run which went to its end."""
        if review.report is None:
            return f"{self.decided}. The record shows no release of this report."
        return "" if self.run.status == "done" else f"{self.decided}."

    def _of_review(self, review: Review) -> Iterator[tuple[str, bytes]]:
        read = self.attachments.__getitem__
        playbook = playbook_of(review.playbook, read)
        policy = playbook.model_dump(mode="json", exclude_defaults=True)
        yield "playbook.yaml", _encoded(yaml.safe_dump(policy, allow_unicode=True, sort_keys=False))
        yield "reviewer.json", _encoded(_json(review.reviewer))
        if self.signed:
            report = report_html(self.run.thread_id, review, playbook, self._report_notice(review))
            yield "report.html", _encoded(report)
        for number, pointer in enumerate(review.documents, 1):
            name = _packed_name(number, pointer.name)
            yield f"documents/{name}", read(pointer.sha256)
            yield f"text/{name}.txt", _encoded(document_of(pointer, read).text)

    def rows(self) -> Iterator[tuple[str, list[Cell]]]:
        """Each with the name of its table."""
        if self.review:
            yield from (("findings", row) for row in self._findings(self.review))
        for gate in self.history.gates:
            for vote in votes_at(gate):
                decision, counts = vote.decision, self.history.counts(vote)
                note = "A what-if" if self.run.forked_from else vote.note
                answer = None if decision.answer is None else _json(decision.answer).strip()
                row: list[Cell] = [self.run.thread_id, gate.id, gate.node, gate.title]
                row += [decision.action, decision.actor, decision.identified_by, _when(decision.at)]
                row += [decision.revision, "yes" if counts else "no", ", ".join(decision.edits)]
                yield "decisions", [*row, answer, decision.comment, note]

    def _findings(self, review: Review) -> Iterator[list[Cell]]:
        playbook = playbook_of(review.playbook, self.attachments.__getitem__)
        requirements = {requirement.id: requirement for requirement in playbook.requirements}
        signed, unsigned = self.signed, "what-if" if self.run.forked_from else "unsigned"
        decided = self.decided
        for finding in review.ranked:
            requirement = requirements[finding.requirement]
            yield [
                *(self.run.thread_id, review.name, f"{playbook.name} {playbook.version}"),
                *(requirement.id, requirement.statement, requirement.position, finding.severity),
                *(finding.reading, finding.outcome, round(finding.confidence, 3)),
                *(finding.corrected_from, finding.rationale),
                "\n\n".join(evidence.quote for evidence in finding.evidence),
                "\n".join(evidence.citation for evidence in finding.evidence),
                signed.action if signed else unsigned,
                ", ".join(decision.actor for decision in deciders(signed)) if signed else None,
                decided,
            ]
