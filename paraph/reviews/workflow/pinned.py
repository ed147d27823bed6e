"""What a review is pinned to. It is attached at the start, so later changes cannot reach it."""

from collections.abc import Callable
from functools import lru_cache

from paraph.models import Model
from paraph.nodes import attachment, node_context
from paraph.reviews import reviewers
from paraph.reviews.documents.types import Document
from paraph.reviews.playbooks import Playbook
from paraph.reviews.state import (
    DocumentRef,
    PlaybookRef,
    Review,
)

Reader = Callable[[str], bytes]

LENT_MODELS = "review: lent models"
"""The key under which a `Paraph` keeps the model objects that its reviews were given.

They are kept by tenant, thread and reviewer, because two objects can share an identity.
"""


def document_of(pointer: DocumentRef, read: Reader = attachment) -> Document:
    document = Document.model_validate_json(read(pointer.text_sha256))
    return document.model_copy(update={"name": pointer.name})


def playbook_of(pointer: PlaybookRef, read: Reader = attachment) -> Playbook:
    return Playbook.model_validate_json(read(pointer.sha256))


def reviewer_of(review: Review) -> reviewers.Reviewer:
    """Make the reviewer for one execution of a node, as a chat reviewer holds working memory."""
    context, pointer = node_context(), review.reviewer
    if pointer.weights_sha256:
        return _builtin_reviewer(attachment(pointer.weights_sha256))
    assert pointer.generator and pointer.critic
    lent: dict[object, tuple[Model, Model]] = context.engine.cached(LENT_MODELS, dict)
    models = lent.get((context.run.tenant, context.run.thread_id, pointer))
    if models is None:
        # A client is made at the first call that the ledger cannot answer: in a replay, never.
        pinned = pointer.generator, pointer.critic
        generator, critic = (Model.from_json(attachment(each.sha256)) for each in pinned)
        models = generator, critic
    return reviewers.ChatReviewer(*models, dossier=review.dossier is not None)


@lru_cache(maxsize=4)
def _builtin_reviewer(weights: bytes) -> reviewers.Reviewer:
    return reviewers.BuiltinReviewer(reviewers.Weights(weights))
