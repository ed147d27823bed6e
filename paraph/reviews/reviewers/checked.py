"""The reviewer of a review: the built-in one or a chat model, with a check of what it reads."""

import asyncio
from collections.abc import Sequence
from typing import Any

from paraph.errors import Unavailable
from paraph.nodes import in_node, node_context
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import UNCHECKED, Assessment, Doubt, outcome_of
from paraph.reviews.playbooks.schema import Requirement
from paraph.reviews.reviewers.base import Reviewer
from paraph.reviews.reviewers.builtin import BuiltinReviewer, with_note_on_comments
from paraph.reviews.reviewers.entailment.doubts import doubts_about
from paraph.reviews.reviewers.entailment.fetching import entailment_model
from paraph.reviews.reviewers.entailment.looks import Looker
from paraph.reviews.reviewers.entailment.model import Judge, shipped_digest
from paraph.reviews.reviewers.entailment.reading import reread
from paraph.reviews.reviewers.surroundings import doubts_around
from paraph.settings import ReviewSettings
from paraph.state.codec import digest, to_json
from paraph.state.drafts import Objection


class CheckedReviewer:
    """With no `settings` there is no entailment check. To `chat`, `builtin` is a second opinion."""

    def __init__(
        self,
        builtin: BuiltinReviewer,
        settings: ReviewSettings | None,
        chat: Reviewer | None = None,
    ) -> None:
        self._builtin, self._settings, self._chat = builtin, settings, chat
        self._first: Reviewer = chat or builtin

    @property
    def identity(self) -> str:
        deciding = [
            self._first.identity,
            self._builtin.identity,
            self._settings and shipped_digest(),
        ]
        return f"{self._first.identity.rpartition(':')[0]}:{digest(to_json(deciding))[:16]}"

    @property
    def redrafts(self) -> bool:
        return self._first.redrafts

    async def read(
        self,
        document: Document,
        requirements: Sequence[Requirement],
        objections: Sequence[Objection] = (),
    ) -> list[Assessment]:
        drafts = await self._first.read(document, requirements, objections if self._chat else ())
        pairs = list(zip(requirements, drafts, strict=True))
        recording = self._settings is not None and in_node()

        async def check() -> list[dict[str, Any]]:
            checked = await asyncio.to_thread(self._checked, document, pairs)
            return [each.model_dump(mode="json") for each in checked]

        # The result is recorded, since the machine that resumes or replays the run may lack the
        # entailment model, or round its sums differently.
        asked = digest(to_json([[r.id, draft.model_dump(mode="json")] for r, draft in pairs]))
        request = {"function": "check readings", "document": document.sha256, "drafts": asked}
        stored = await (node_context().record(request, check) if recording else check())
        assessments = map(Assessment.model_validate, stored)
        return [
            assessment if self._chat else with_note_on_comments(requirement, assessment, objections)
            for requirement, assessment in zip(requirements, assessments, strict=True)
        ]

    async def criticise(
        self, document: Document, assessed: Sequence[tuple[Requirement, Assessment]]
    ) -> list[Objection]:
        return await self._first.criticise(document, assessed)

    def _checked(
        self, document: Document, drafts: Sequence[tuple[Requirement, Assessment]]
    ) -> list[Assessment]:
        weights, judge, unchecked = self._builtin.weights, None, []
        wanted = {
            r.id for r, draft in drafts if draft.reading != "unknown" or weights.precedent_for(r)
        }
        if self._settings and wanted and document.passages:
            try:
                judge = entailment_model(self._settings)
            except Unavailable as error:
                reason = (
                    f"The entailment check, of what each quote really says, was not made: {error}. "
                    "Until the review is signed, `paraph review --reassess THREAD` tries again."
                )
                unchecked = [Doubt(check=UNCHECKED, reason=reason)]
        return [
            self._one(judge, document, each, draft).doubted(*unchecked)
            if each.id in wanted
            else draft
            for each, draft in drafts
        ]

    def _one(
        self, judge: Judge | None, document: Document, requirement: Requirement, draft: Assessment
    ) -> Assessment:
        looker = Looker(judge, document, requirement) if judge else None
        if self._chat and draft.reading == "unknown":
            return draft
        own = self._builtin.assess(document, requirement) if self._chat else draft
        if looker:
            own = reread(looker, self._builtin.weights, own)
        if not self._chat:
            return own.doubted(*doubts_around(document, own))
        raised = doubts_about(looker, draft) if looker else []
        return draft.doubted(
            *raised, *doubts_around(document, draft), *_disagreement(requirement, draft, own)
        )


def _disagreement(requirement: Requirement, chat: Assessment, builtin: Assessment) -> list[Doubt]:
    """Two readings that both pass, as silence and a denial of a forbidden term do, agree enough."""
    outcomes = {outcome_of(each.reading, requirement.position) for each in (chat, builtin)}
    if builtin.reading in ("unknown", chat.reading) or outcomes == {"met"}:
        return []
    reason = (
        f"The chat model reads it as {chat.reading}, but the built-in reviewer as "
        f"{builtin.reading}. {builtin.rationale}"
    )
    return [Doubt(check="disagreement", reason=reason, evidence=builtin.evidence)]
