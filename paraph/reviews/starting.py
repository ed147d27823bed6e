"""Start a review's thread, or take up the one that the same submission already has."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from paraph.engine import launching
from paraph.engine.engine import Engine
from paraph.engine.types import Run
from paraph.errors import Conflict
from paraph.reviews.deals.combining import Combined
from paraph.reviews.deals.intake import DealCase
from paraph.reviews.earlier import EarlierVersionChanged, note_newer
from paraph.reviews.first_release import resuming
from paraph.reviews.intake import Case, earlier_version, pin
from paraph.reviews.reviewer_selection import (
    ChosenReviewer,
    ModelPair,
    choose_for_parts,
    choose_reviewer,
)
from paraph.reviews.reviewers import Weights
from paraph.reviews.state import WORKFLOW, Review
from paraph.reviews.submissions import Submission
from paraph.reviews.workflow.pinned import playbook_of
from paraph.runs.queries import attachments, runs
from paraph.state.codec import digest, untagged
from paraph.state.sign_offs import Actor
from paraph.storage.database import Transaction

if TYPE_CHECKING:
    from paraph.app import Paraph


@dataclass(frozen=True)
class ReviewStarter:
    """Everything that a caller asked for, apart from the documents."""

    app: "Paraph"
    engine: Engine
    case: Case | DealCase
    models: ModelPair | None
    weights: Weights | None
    thread_id: str | None
    actor: str | Actor | None
    detach: bool
    labels: Mapping[str, str] | None

    def start(self, given: Submission) -> Run:
        app, engine, tenant, case = self.app, self.engine, self.app.tenant, self.case
        weights, named = self.weights, self.thread_id
        actor, detach, labels = self.actor, self.detach, self.labels
        review, contents, chosen = self._pinned(given)
        # The same document in another parcel has another account, and so another thread.
        parcels = [digest(each) for each in given.parcels]
        identity = digest(" ".join([_subject(review), review.reviewer.identity, *parcels]).encode())
        thread_id = f"{review.playbook.name}-{identity[:12]}" if named is None else named
        chosen.lend(engine, tenant, thread_id, detach=detach)
        contents += [*chosen.contents, *given.parcels]

        def link(tx: Transaction) -> None:
            if case.earlier:
                note_newer(tx, case.earlier, thread_id, None if actor is None else Actor.of(actor))

        try:
            made = launching.create(
                engine,
                tenant,
                WORKFLOW,
                review,
                thread_id=thread_id,
                actor=actor,
                attachments=contents,
                detach=detach,
                labels=labels,
                alongside=link,
            )
        except EarlierVersionChanged:
            assert case.earlier is not None
            case = replace(case, earlier=earlier_version(engine, tenant, case.earlier.thread_id))
            return replace(self, case=case).start(given)
        except Conflict:  # It may be the same document under another name, or other settings.
            found = app.get(thread_id)
            if labels and labels != found.labels:
                raise
            first, read = found.state, partial(app.attachment, thread_id)
            if not isinstance(first, Review):
                raise
            upgraded = self._began_in_first_release(thread_id)
            if (
                upgraded
                and isinstance(case, Case)
                and resuming.is_same_playbook(playbook_of(first.playbook, read), case.playbook)
            ):
                pinned = review.playbook.model_copy(update={"sha256": first.playbook.sha256})
                review = review.model_copy(update={"playbook": pinned})
            if _subject(first) != _subject(review) or not self._holds(thread_id, parcels):
                raise
            if upgraded and (same := resuming.as_pinned(chosen, weights, first.reviewer, read)):
                same.lend(engine, tenant, thread_id, detach=detach)
            # A generated thread id already covers the first reviewer, even after a reassessment.
            elif named and first.reviewer.identity != review.reviewer.identity:
                raise Conflict(
                    f"Thread '{thread_id}' already exists, with another reviewer. "
                    "Reassess it, or choose another thread id."
                ) from None
            return app.get(thread_id) if detach else app.resume(thread_id, actor=actor)
        return app.get(thread_id) if detach else launching.carry(engine, made, actor)

    def _pinned(self, given: Submission) -> tuple[Review, list[bytes], ChosenReviewer]:
        """Return the review's first state, its attachments and its reviewer."""
        case, settings = self.case, self.app.settings
        reviewer = self.engine, self.app.tenant, self.models, self.weights
        if isinstance(case, Case) and isinstance(case.playbook, Combined):
            case = DealCase.following(case, self.app.playbooks.on_offer)
            given = replace(given, dossier=None)  # A deal keeps its name, whatever comes back.
        if isinstance(case, DealCase):
            name = given.dossier or (case.earlier.review.name if case.earlier else "deal")
            choose = partial(choose_for_parts, *reviewer)
            return case.pinned(case.members(given), name, settings, choose)
        is_dossier, documents = given.dossier is not None, given.documents
        intake, side = case.fields(documents, dossier=is_dossier), case.side_in(documents)
        chosen = choose_reviewer(*reviewer, case.playbook, dossier=is_dossier)
        review, contents = pin(
            given.files, given.dossier, case.playbook, chosen.pointer, settings, side
        )
        return review.model_copy(update=intake), contents, chosen

    def _holds(self, thread_id: str, digests: list[str]) -> bool:
        def held(tx: Transaction) -> set[str]:
            return attachments.of_run(tx, runs.require(tx, thread_id).id)

        return not digests or self.engine.database.run(self.app.tenant, held).issuperset(digests)

    def _began_in_first_release(self, thread_id: str) -> bool:
        """Go by the thread's input, as a reassessment replaces the reviewer in its state."""
        stored = self.engine.database.run(
            self.app.tenant, lambda tx: runs.input_of(tx, runs.require(tx, thread_id).id)
        )
        return "method" not in untagged(json.loads(stored or "{}")).get("reviewer", {})


def _subject(review: Review) -> str:
    """Identify what is reviewed, whatever the files are called and whoever reads them."""
    kind = ["dossier"] if review.dossier else []
    parts = [*kind, *(each.sha256 for each in review.documents), review.playbook.sha256]
    if review.facts or review.revises:
        earlier = review.revises and review.revises.thread_id
        parts.append(json.dumps([review.facts, earlier], sort_keys=True))
    if review.party:
        parts.append(json.dumps({"party": review.party.casefold()}))
    if review.is_deal:
        parts.append(json.dumps([[each.playbooks, each.party] for each in review.documents]))
    return " ".join(parts)
