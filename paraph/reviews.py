"""`app.reviews`: starting the built-in review, and correcting its findings."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from paraph.documents import load_file, read_bytes
from paraph.errors import Conflict, InvalidInput, NotFound
from paraph.playbooks import Playbook, load_playbook
from paraph.reviewers import Weights, shipped_weights
from paraph.state.documents import Document
from paraph.state.findings import Assessment, Evidence, Reading
from paraph.state.reviews import Review
from paraph.state.runs import Actor, Run
from paraph.workflows.review.judging import finding_for
from paraph.workflows.review.pinned import document_of, pin, playbook_of

if TYPE_CHECKING:
    from paraph.app import Paraph


@dataclass(frozen=True)
class Correction:
    """A person's own reading of a requirement."""

    reading: Reading
    reason: str = ""
    clause: str | None = None
    """Quote this clause as the evidence."""
    span: tuple[int, int] | None = None
    """Or quote these characters of the document's text."""


class Reviews:
    def __init__(self, app: "Paraph") -> None:
        self._app = app

    def start(
        self,
        file: Path | str | bytes,
        *,
        name: str | None = None,
        playbook: Playbook | str = "nda",
        weights: Weights | None = None,
        thread_id: str | None = None,
        actor: str | Actor | None = None,
        detach: bool = False,
    ) -> Run:
        """Review a file, or its bytes, up to the sign-off. Nothing is stored if it is unreadable.

        The same document, playbook and reviewer give the same thread, unless `thread_id` names
        another. `weights` replaces the shipped precedent. With `detach`, a worker reviews it.
        """
        policy = playbook if isinstance(playbook, Playbook) else load_playbook(playbook)
        original = file if isinstance(file, bytes) else load_file(Path(file))
        name = name or ("document" if isinstance(file, bytes) else Path(file).name)
        document = read_bytes(original, name)
        precedent, release = weights or shipped_weights(policy), self._app.settings.release
        review, contents = pin(original, document, policy, precedent, release)
        if thread_id is None:
            thread_id = f"{policy.name}-{_identity(review)[:12]}"
        begin = self._app.submit if detach else self._app.start
        try:
            return begin("review", review, thread_id=thread_id, actor=actor, attachments=contents)
        except Conflict:  # it may be the same document under another name, or other settings
            first = self._app.get(thread_id).state
            if not isinstance(first, Review) or _identity(first) != _identity(review):
                raise
            return self._app.get(thread_id) if detach else self._app.resume(thread_id, actor=actor)

    def document(self, thread_id: str) -> Document:
        """The text that the review's quotes are slices of."""
        read = partial(self._app.attachment, thread_id)
        return document_of(self.state(thread_id).document, read)

    def playbook(self, thread_id: str) -> Playbook:
        """The playbook as it stood when the review began."""
        read = partial(self._app.attachment, thread_id)
        return playbook_of(self.state(thread_id).playbook, read)

    def state(self, thread_id: str) -> Review:
        state = self._app.get(thread_id).state
        if not isinstance(state, Review):
            raise InvalidInput(f"Thread '{thread_id}' does not hold the review of a document.")
        return state

    def edits(self, gate_id: str, corrections: Mapping[str, Correction]) -> dict[str, Any]:
        """The `edits` for `decide` that give these requirements, by id, a person's readings."""
        gate = self._app.gates.get(gate_id)
        document, playbook = self.document(gate.thread_id), self.playbook(gate.thread_id)
        requirements = {requirement.id: requirement for requirement in playbook.requirements}
        findings = {
            f.requirement: f for f in Review.model_validate(gate.shows).findings.value or ()
        }
        for name, correction in corrections.items():
            if name not in requirements:
                raise NotFound(
                    f"The playbook has no requirement {name!r}. "
                    f"`paraph show {gate.thread_id}` lists their ids."
                )
            if correction.reading not in get_args(Reading):
                raise InvalidInput(
                    f"{correction.reading!r} is not a reading. Use stated, contradicted or absent."
                )
            last = findings[name]
            # The reviewer's quotes bear on the question only where it had found an answer.
            stands = {last.reading, correction.reading} <= {"stated", "contradicted"}
            assessment = Assessment(
                reading=correction.reading,
                confidence=1,
                rationale=correction.reason or "No reason was given.",
                evidence=_cited(document, correction) or (last.evidence if stands else ()),
            )
            findings[name] = finding_for(requirements[name], assessment).model_copy(
                update={"corrected_from": last.corrected_from or last.reading}
            )
        return {"findings": list(findings.values())}


def _identity(review: Review) -> str:
    parts = (review.document.sha256, review.playbook.sha256, review.reviewer.identity)
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()


def _cited(document: Document, correction: Correction) -> tuple[Evidence, ...]:
    if correction.span:
        return (document.excerpt(*correction.span),)
    if correction.clause is None:
        return ()
    if passages := [each for each in document.passages if each.clause == correction.clause]:
        return tuple(map(document.quote, passages))
    raise NotFound(
        f"{document.name} has no clause {correction.clause!r}. `paraph read --json` lists them."
    )
