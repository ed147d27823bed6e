"""The input of a review's what-if: the same documents, with another playbook, side or reviewer."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from paraph.errors import InvalidInput
from paraph.hooks.forks import ForkInput, ForkRequest
from paraph.models.messages import Identity
from paraph.models.model import Model, ModelLike
from paraph.reviews.deals.combining import Combined, facts_in_deal, id_in_deal, replacing_one
from paraph.reviews.deals.intake import DealCase
from paraph.reviews.deals.parts import parts_of
from paraph.reviews.deals.versions import Member
from paraph.reviews.documents.parcels.parcel import File
from paraph.reviews.intake import Case, party_name, pin
from paraph.reviews.library.finding import playbook_for
from paraph.reviews.playbooks.schema import Playbook
from paraph.reviews.reviewer_selection import (
    ChosenReviewer,
    ModelPair,
    choose_for_parts,
    models_for,
)
from paraph.reviews.reviewers import Weights
from paraph.reviews.state import Review
from paraph.reviews.workflow.pinned import Reader, document_of, playbook_of

if TYPE_CHECKING:
    from paraph.app import Paraph


@dataclass(frozen=True)
class Variation:
    """None keeps what the review is pinned to."""

    playbook: Playbook | str | None = None
    facts: Mapping[str, str] | None = None
    model: "ModelLike | None" = None
    critic_model: "ModelLike | None" = None
    weights: Weights | None = None
    party: str | None = None

    def of(self, app: "Paraph", source_id: str, thread_id: str, *, detach: bool) -> ForkInput:
        old, read = app.reviews.state(source_id), partial(app.attachment, source_id)
        playbook = self.playbook or playbook_of(old.playbook, read)
        playbook = playbook_for(app._engine, app.tenant, playbook)
        files = [(read(each.sha256), document_of(each, read)) for each in old.documents]
        vary = self._deal if old.is_deal else self._review
        new, contents, chosen = vary(app, old, playbook, files, read)
        parcels = {each.parcel.sha256 for _, each in files if each.parcel}
        chosen.lend(app._engine, app.tenant, thread_id, detach=detach)
        # What was carried over rests on the playbook and the side.
        revises = old.revises if new.playbook == old.playbook else None
        new = new.model_copy(update={"revises": revises, "signing": old.signing})
        return ForkInput(
            new,
            attachments=[*contents, *chosen.contents, *map(read, parcels)],
            changed={
                name: getattr(new, name)
                for name in ("playbook", "facts", "reviewer")
                if getattr(new, name) != getattr(old, name)
            },
        )

    def _review(
        self, app: "Paraph", old: Review, playbook: Playbook, files: list[File], read: Reader
    ) -> tuple[Review, list[bytes], ChosenReviewer]:
        if isinstance(playbook, Combined):
            raise InvalidInput("That is a deal's own playbook. Give one of its `originals`.")
        # A playbook of another kind may be the very question, so it is a warning and no refusal.
        facts = _known_facts(old, playbook) | dict(self.facts or {})
        party = old.party if self.party is None else self.party
        case = Case.of(app._engine, app.tenant, playbook, facts, None, force=True, party=party)
        documents, dossier = [document for _, document in files], old.dossier is not None
        side = case.side_in(documents)
        chosen = self._reviewer(app, old, read, old, playbook)
        new, contents = pin(files, old.dossier, playbook, chosen.pointer, app.settings, side)
        return new.model_copy(update=case.fields(documents, dossier=dossier)), contents, chosen

    def _deal(
        self, app: "Paraph", old: Review, playbook: Playbook, files: list[File], read: Reader
    ) -> tuple[Review, list[bytes], ChosenReviewer]:
        """Another playbook takes the place of the deal's one that it is a version of."""
        before = playbook_of(old.playbook, read)
        assert isinstance(before, Combined)
        deal = replacing_one(before, playbook)
        if len(deal.originals) != len(before.originals):
            raise InvalidInput("That is another deal's playbook. Give one of its `originals`.")
        now = {was.name: each for was, each in zip(before.originals, deal.originals, strict=True)}
        members = [
            Member(
                file,
                [now[name] for name in pointer.playbooks],
                pointer.party if self.party is None else None,
                carried_from=pointer.carried_from,
            )
            for file, pointer in zip(files, old.documents, strict=True)
        ]
        facts = {
            id_in_deal(now[part.playbook.name].name, name): value
            for part in parts_of(old, before)
            for name, value in _known_facts(part.review, now[part.playbook.name]).items()
        } | facts_in_deal(deal, self.facts or {})
        party = old.party if self.party is None else party_name(self.party)
        case = DealCase(dict, facts=facts, party=party, force=True)
        return case.pinned(members, old.name, app.settings, partial(self._reviewer, app, old, read))

    def _reviewer(
        self, app: "Paraph", old: Review, read: Reader, new: Review, playbook: Playbook
    ) -> ChosenReviewer:
        models, weights = self._models_and_weights(app, old, read)
        return choose_for_parts(app._engine, app.tenant, models, weights, new, playbook)

    def _models_and_weights(
        self, app: "Paraph", old: Review, read: Reader
    ) -> tuple[ModelPair | None, Weights | Mapping[str, Weights] | None]:
        """The pinned weights are by playbook, as they serve no playbook of another name."""
        settings, pinned = app.settings.models, old.reviewer
        if self.model is not None or self.weights is not None:
            return models_for(settings, self.model, self.critic_model, self.weights), self.weights
        if pinned.generator and pinned.critic:
            generator, critic = (
                Model.of(Identity.model_validate_json(read(each.sha256)), settings)
                for each in (pinned.generator, pinned.critic)
            )
            return models_for(settings, generator, self.critic_model or critic), None
        parts = (each.review for each in parts_of(old, playbook_of(old.playbook, read)))
        weights = {
            each.playbook.name: Weights(read(sha256))
            for each in parts
            if (sha256 := each.reviewer.weights_sha256)
        }
        return models_for(settings, "builtin", self.critic_model), weights


def _known_facts(old: Review, playbook: Playbook) -> dict[str, str]:
    return {f.id: old.facts[f.id] for f in playbook.facts if old.facts.get(f.id) in f.values}


def varied(request: ForkRequest) -> ForkInput:
    known = Variation.__dataclass_fields__
    if unknown := sorted(map(str, request.changes.keys() - known.keys())):
        raise InvalidInput(
            f"A review has no {unknown[0]!r} to change. Choose from {', '.join(known)}."
        )
    variation = Variation(**request.changes)
    return variation.of(request.app, request.source, request.thread_id, detach=request.detach)
