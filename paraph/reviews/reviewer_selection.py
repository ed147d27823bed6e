"""Which reviewer a review has: it is chosen at the start, and pinned in the state."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from paraph.engine.engine import Engine
from paraph.errors import InvalidInput
from paraph.models.model import Model, ModelLike
from paraph.reviews import reviewers
from paraph.reviews.deals.parts import parts_of
from paraph.reviews.learning import queries as learned
from paraph.reviews.playbooks.schema import Playbook
from paraph.reviews.reviewers import BuiltinReviewer, Weights, shipped_weights
from paraph.reviews.state import Review
from paraph.reviews.state_parts import METHOD, ModelRef, ReviewerRef
from paraph.reviews.workflow.pinned import LENT_MODELS
from paraph.settings import Models
from paraph.state.codec import digest

logger = logging.getLogger("paraph")

BUILTIN = "builtin"

ModelPair = tuple[Model, Model]
"""A generator and its critic."""


@dataclass(frozen=True)
class ChosenReviewer:
    pointer: ReviewerRef
    contents: list[bytes]
    """The attachments that `pointer` names."""
    models: ModelPair | None = None

    def lend(self, engine: Engine, tenant: str, thread_id: str, *, detach: bool) -> None:
        """Let this process use the model objects for the thread. Raise if one is unusable."""
        if self.models is None:
            return
        for model in self.models:
            if not detach:
                model.client()  # a missing key or extra shows before anything is stored
            elif not model.identity.rebuildable:
                raise InvalidInput(
                    f"A worker could not rebuild the model {model.identity.name}"
                    f"{model.identity.why_not_rebuildable}. "
                    "Name it as provider:model, or review without detaching."
                )
        if any(model.given is not None for model in self.models):
            lent: dict[object, ModelPair] = engine.cached(LENT_MODELS, dict)
            parts = map(self.pointer.for_part, range(len(self.pointer.part_weights)))
            for pointer in (self.pointer, *parts):
                lent[tenant, thread_id, pointer] = self.models


def models_for(
    settings: Models,
    model: "ModelLike | None",
    critic_model: "ModelLike | None",
    weights: Weights | None = None,
) -> ModelPair | None:
    """Return the generator and its critic, or None for the built-in reviewer."""
    if model is None and weights is None:
        model = settings.generator
    if model is None or model == BUILTIN:
        if critic_model not in (None, BUILTIN):
            raise InvalidInput("The built-in reviewer has its own critic. Name a model too.")
        return None
    if weights is not None:
        raise InvalidInput("Weights are for the built-in reviewer. Give them or a model, not both.")
    if critic_model == BUILTIN:
        raise InvalidInput("The built-in critic checks only the built-in reviewer. Name a model.")
    critic = critic_model or settings.critic or model
    return Model.of(model, settings), Model.of(critic, settings)


def weights_in_use(engine: Engine, tenant: str, playbook: Playbook) -> Weights:
    """Return the weights that the tenant has learned, laid over the shipped ones."""
    own = engine.database.run(tenant, lambda tx: learned.content(tx, playbook.name))
    try:
        return _over_shipped(own, playbook.model_dump_json()) if own else shipped_weights(playbook)
    except InvalidInput as error:  # an upgrade must not stop every review
        logger.warning("%s Until then, reviews use the shipped weights.", error)
        return shipped_weights(playbook)


@lru_cache(maxsize=4)
def _over_shipped(own: bytes, playbook: str) -> Weights:
    weights = Weights(own, "The tenant's weights file")
    return weights.over_shipped(Playbook.model_validate_json(playbook))


def choose_reviewer(
    engine: Engine,
    tenant: str,
    models: ModelPair | None,
    weights: Weights | None,
    playbook: Playbook,
    *,
    dossier: bool,
) -> ChosenReviewer:
    weights = weights or weights_in_use(engine, tenant, playbook)
    checking = engine.settings.review.entailment != "none"
    chat = reviewers.ChatReviewer(*models, dossier=dossier) if models else None
    settings = engine.settings.review if checking else None
    reviewer = reviewers.CheckedReviewer(BuiltinReviewer(weights), settings, chat)
    pointer = ReviewerRef(
        identity=reviewer.identity,
        weights_sha256=weights.digest,
        method=METHOD,
        entailment=checking,
    )
    if models is None:
        judged = ((r.id, weights.precedent_for(r)) for r in playbook.requirements if not r.check)
        unlearned = tuple(name for name, precedent in judged if precedent is None)
        pointer = pointer.model_copy(update={"unlearned": unlearned})
        return ChosenReviewer(pointer, [weights.to_bytes()])
    contents = [model.identity.model_dump_json().encode() for model in models]
    generator, critic = (
        ModelRef(name=m.identity.name, destination=m.identity.destination, sha256=digest(content))
        for m, content in zip(models, contents, strict=True)
    )
    pointer = pointer.model_copy(update={"generator": generator, "critic": critic})
    return ChosenReviewer(pointer, [*contents, weights.to_bytes()], models)


def choose_for_parts(
    engine: Engine,
    tenant: str,
    models: ModelPair | None,
    weights: Weights | Mapping[str, Weights] | None,
    review: Review,
    playbook: Playbook,
) -> ChosenReviewer:
    """Give each of a review's playbooks the reviewer that it would have alone.

    `weights` may be by playbook.
    """
    parts, chosen = parts_of(review, playbook), []
    for part in parts:
        own = weights.get(part.playbook.name) if isinstance(weights, Mapping) else weights
        dossier = len(part.documents) > 1 if review.is_deal else review.dossier is not None
        chosen.append(choose_reviewer(engine, tenant, models, own, part.playbook, dossier=dossier))
    if not review.is_deal:
        return chosen[0]
    pointers = [each.pointer for each in chosen]
    kind, identities = pointers[0].identity.rpartition(":")[0], [p.identity for p in pointers]
    unlearned = (map(part.id_of, p.unlearned) for part, p in zip(parts, pointers, strict=True))
    update = {
        "identity": f"{kind}:{digest(' '.join(identities).encode())[:16]}",
        "weights_sha256": None,
        "part_weights": tuple(each.weights_sha256 for each in pointers),
        "unlearned": tuple(name for names in unlearned for name in names),
    }
    contents = [content for each in chosen for content in each.contents]
    return ChosenReviewer(pointers[0].model_copy(update=update), contents, models)
