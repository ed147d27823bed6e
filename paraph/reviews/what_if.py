"""The input of a review's what-if: the same documents, with another playbook, side or reviewer."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from paraph.errors import InvalidInput
from paraph.hooks.forks import ForkInput, ForkRequest
from paraph.models.messages import Identity
from paraph.models.model import Model, ModelLike
from paraph.reviews.intake import Case, pin
from paraph.reviews.library.finding import playbook_for
from paraph.reviews.playbooks.schema import Playbook
from paraph.reviews.reviewer_selection import ModelPair, choose_reviewer, models_for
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
        known = {f.id: old.facts[f.id] for f in playbook.facts if old.facts.get(f.id) in f.values}
        # A playbook of another kind may be the very question, so it is a warning and no refusal.
        facts = known | dict(self.facts or {})
        party = old.party if self.party is None else self.party
        case = Case.of(app._engine, app.tenant, playbook, facts, None, force=True, party=party)
        files = [(read(each.sha256), document_of(each, read)) for each in old.documents]
        documents, dossier = [document for _, document in files], old.dossier is not None
        side = case.side_in(documents)
        models, weights = self._reviewer(app, old, playbook, read)
        chosen = choose_reviewer(
            app._engine, app.tenant, models, weights, playbook, dossier=dossier
        )
        parcels = {each.parcel.sha256 for each in documents if each.parcel}
        chosen.lend(app._engine, app.tenant, thread_id, detach=detach)
        new, contents = pin(files, old.dossier, playbook, chosen.pointer, app.settings, side)
        fields = case.fields(documents, dossier=dossier)
        if new.playbook == old.playbook:  # what was carried over rests on the playbook and the side
            fields["revises"] = old.revises
        new = new.model_copy(update=fields | {"signing": old.signing})
        return ForkInput(
            new,
            attachments=[*contents, *chosen.contents, *map(read, parcels)],
            changed={
                name: getattr(new, name)
                for name in ("playbook", "facts", "reviewer")
                if getattr(new, name) != getattr(old, name)
            },
        )

    def _reviewer(
        self, app: "Paraph", old: Review, playbook: Playbook, read: Reader
    ) -> tuple[ModelPair | None, Weights | None]:
        settings, pinned = app.settings.models, old.reviewer
        if self.model is not None or self.weights is not None:
            return models_for(settings, self.model, self.critic_model, self.weights), self.weights
        if pinned.generator and pinned.critic:
            generator, critic = (
                Model.of(Identity.model_validate_json(read(each.sha256)), settings)
                for each in (pinned.generator, pinned.critic)
            )
            return models_for(settings, generator, self.critic_model or critic), None
        assert pinned.weights_sha256
        same = playbook.name == old.playbook.name
        weights = Weights(read(pinned.weights_sha256)) if same else None
        return models_for(settings, "builtin", self.critic_model), weights


def varied(request: ForkRequest) -> ForkInput:
    known = Variation.__dataclass_fields__
    if unknown := sorted(map(str, request.changes.keys() - known.keys())):
        raise InvalidInput(
            f"A review has no {unknown[0]!r} to change. Choose from {', '.join(known)}."
        )
    variation = Variation(**request.changes)
    return variation.of(request.app, request.source, request.thread_id, detach=request.detach)
