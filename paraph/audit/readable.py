"""The parts of a pack that people read. All are made from rows that have just been verified."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from paraph import wording
from paraph.audit.courses import Course
from paraph.audit.packs import ATTACHMENTS
from paraph.gates.history import votes_at
from paraph.gates.remarks import (
    EDITED,
    LATE,
    edited_drafts,
    particulars,
    points_in_words,
    with_edits_marked,
)
from paraph.hooks.export import Cell, ExportedThread, PackPart
from paraph.models.transcripts import ModelCall
from paraph.state.codec import plain
from paraph.state.direction import with_controls_shown
from paraph.state.text import one_line

SHEETS = {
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
        "In doubt": 9,
        "Doubts": 45,
        "Corrected by": 18,
        "Accepted by": 18,
        "Approved over the doubt by": 26,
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
        "Attachments": 66,
        "Accepted": 30,
        "Over doubts": 30,
    },
    "labels": {"Thread": 20, "Name": 20, "Value": 40},
    "signals": {
        "Thread": 20,
        "Signal": 16,
        "Key": 20,
        "By": 18,
        "Identified by": 14,
        "At (UTC)": 20,
        "Status": 10,
        "Late": 6,
        "Value": 60,
        "Attachments": 66,
        "Note": 40,
    },
    "expiries": {"Thread": 20, "Node": 14, "Gate": 20, "Due (UTC)": 20, "What happened": 60},
    "undos": {"Thread": 20, "Node": 14, "Key": 38, "Standing": 16, "Note": 60},
}
"""The columns of each sheet, with their widths. Workflows' export hooks give the findings."""


def as_json(value: Any) -> str:
    return json.dumps(plain(value), indent=2, ensure_ascii=False) + "\n"


def templates(package: str, folder: str = "templates") -> Environment:
    """Return an environment for pages of a pack, or parts of them, from a package's folder."""
    environment = Environment(
        loader=PackageLoader(package, folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"when": wording.in_utc, "json": as_json, "line": one_line}
    return environment


_TEMPLATES = templates(__package__)
_TEMPLATES.globals.update(votes_at=votes_at, particulars=particulars, EDITED=EDITED)
_TEMPLATES.globals.update(points_in_words=points_in_words)
_TEMPLATES.globals.update(LATE=LATE, ATTACHMENTS=ATTACHMENTS)


def page(template: str, **values: Any) -> str:
    return with_controls_shown(_TEMPLATES.get_template(template).render(values))


@dataclass(frozen=True)
class ReadableThread:
    thread: ExportedThread
    calls: Sequence[ModelCall]
    part: PackPart
    """What its workflow adds."""
    course: Course

    def files(self) -> Iterator[tuple[str, str | bytes]]:
        """Yield each file with its path in the thread's folder."""
        history = self.thread.history
        yield "record.html", self._record()
        if history.run.status == "erased":
            return
        yield "state.json", as_json(self.thread.state)
        yield "decisions.json", as_json(history.gates)
        if self.calls:
            yield "transcripts.json", as_json([c.model_dump(mode="json") for c in self.calls])
        yield from self.part.files.items()

    def _record(self) -> str:
        history, state, edited = self.thread.history, self.thread.state, []
        if isinstance(state, dict):
            edited = edited_drafts(state, (vote.decision for vote in history.votes))
            state = with_edits_marked(state, edited)
        shown = {"state": state, "edited": edited, "calls": self.calls, "part": self.part}
        return page("record.html", **vars(history), **shown, course=self.course)

    def rows(self) -> Iterator[tuple[str, list[Cell]]]:
        """Yield each row with the name of its sheet."""
        history, run = self.thread.history, self.thread.history.run
        for finding in self.part.findings:
            cells = {"Thread": run.thread_id, **finding}
            yield "findings", [cells.get(title) for title in SHEETS["findings"]]
        for gate in history.gates:
            for vote in votes_at(gate):
                decision, counts = vote.decision, history.counts(vote)
                note = "A what-if" if run.forked_from else vote.note
                answer = None if decision.answer is None else as_json(decision.answer).strip()
                row: list[Cell] = [run.thread_id, gate.id, gate.node, gate.title, decision.action]
                row += [decision.actor, decision.identified_by, wording.in_utc(decision.at)]
                row += [decision.revision, "yes" if counts else "no", ", ".join(decision.edits)]
                row += [answer, decision.comment, note, "\n".join(decision.attachments)]
                row += [", ".join(decision.accepted), ", ".join(decision.over_doubts)]
                yield "decisions", row
        for sheet, cells_of_course in self._course_rows():
            yield sheet, [run.thread_id, *cells_of_course]

    def _course_rows(self) -> Iterator[tuple[str, list[Cell]]]:
        for name, text in self.thread.history.run.labels.items():
            yield "labels", [name, text]
        for signal, standing in self.course.signals:
            value = None if signal.value is None else as_json(signal.value).strip()
            row: list[Cell] = [signal.name, signal.key, signal.actor, signal.identified_by]
            row += [wording.in_utc(signal.at), signal.status, "yes" if signal.late else "no"]
            yield "signals", [*row, value, "\n".join(signal.attachments), standing.reason]
        for node, gate_id, due_at, words in self.course.expiries:
            yield "expiries", [node, gate_id, wording.in_utc(due_at) if due_at else None, words]
        for step, standing in self.course.actions:
            yield "undos", [step.node, step.key, standing.words, standing.reason]
