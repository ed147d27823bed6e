"""What a review is pinned to, and whether another playbook still asks the same question.

It is all attached at the start, so later changes cannot reach it.
"""

import re
from collections.abc import Callable
from functools import lru_cache

from paraph.errors import InvalidInput, NotFound
from paraph.models import Model
from paraph.nodes import attachment, node_context
from paraph.reviews import reviewers
from paraph.reviews.deals.combining import Combined
from paraph.reviews.documents.types import Document
from paraph.reviews.playbooks.schema import Playbook, Requirement
from paraph.reviews.state import Review
from paraph.reviews.state_parts import DocumentRef, PlaybookRef, ReviewerRef
from paraph.state.codec import canonical, digest

Reader = Callable[[str], bytes]

LENT_MODELS = "review: lent models"
"""The key under which a `Paraph` keeps the model objects that its reviews were given.

They are kept by tenant, thread and reviewer, because two objects can share an identity.
"""


def pointer_to(review: Review, name: str | None) -> DocumentRef:
    if name is None and len(review.documents) == 1:
        return review.documents[0]
    for pointer in review.documents:
        if pointer.name == name:
            return pointer
    names = ", ".join(pointer.name for pointer in review.documents)
    if name is None:
        raise InvalidInput(f"{review.name} has several documents. Name one of {names}.")
    raise NotFound(f"The review has no document {name!r}. Name one of {names}.")


def document_of(pointer: DocumentRef, read: Reader = attachment) -> Document:
    document = Document.model_validate_json(read(pointer.text_sha256))
    return document.model_copy(update={"name": pointer.name})


def playbook_of(pointer: PlaybookRef, read: Reader = attachment) -> Playbook:
    return (Combined if pointer.parts else Playbook).model_validate_json(read(pointer.sha256))


def reviewer_of(review: Review) -> reviewers.Reviewer:
    """Make the reviewer for one execution of a node, as a chat reviewer holds working memory."""
    pointer, dossier = review.reviewer, review.combines_documents
    models = _models_of(pointer)
    if review.of_first_release and models:
        from paraph.reviews.first_release.chat import FirstChatReviewer  # LangChain loads slowly.

        return FirstChatReviewer(*models, pointer.identity, dossier=dossier)
    assert pointer.weights_sha256
    weights = _weights(attachment(pointer.weights_sha256))
    if review.of_first_release:
        from paraph.reviews.first_release.critic import FirstBuiltinReviewer  # So does numpy.

        return FirstBuiltinReviewer(weights)
    chat = reviewers.ChatReviewer(*models, dossier=dossier, party=review.party) if models else None
    settings = node_context().settings.review if pointer.entailment else None
    return reviewers.CheckedReviewer(reviewers.BuiltinReviewer(weights), settings, chat)


def _models_of(pointer: ReviewerRef) -> tuple[Model, Model] | None:
    if not (pointer.generator and pointer.critic):
        return None
    context = node_context()
    lent: dict[object, tuple[Model, Model]] = context.kept(LENT_MODELS, dict)
    if models := lent.get((context.run.tenant, context.run.thread_id, pointer)):
        return models
    # A client is made at the first call that the ledger cannot answer: in a replay, never.
    pinned = pointer.generator, pointer.critic
    generator, critic = (Model.from_json(attachment(each.sha256)) for each in pinned)
    return generator, critic


@lru_cache(maxsize=4)
def _weights(content: bytes) -> "reviewers.Weights":
    return reviewers.Weights(content)


def same_meaning(earlier: Requirement, later: Requirement) -> bool:
    """Whether all that tells a person what to look for is as it was, so that a reading holds.

    Position, severity and conditions are left out. They say what follows from a reading, and not
    what the reading is.
    """
    return meaning_of(earlier) == meaning_of(later)


def check_digest(requirement: Requirement) -> str:
    """Return a digest of the requirement's exact check, or "" if it has none."""
    if requirement.check is None:
        return ""
    terms = requirement.check.model_dump(exclude_defaults=True)
    # The order in which phrases or places are listed does not change what the check accepts.
    unordered = {name: sorted(v) if isinstance(v, tuple) else v for name, v in terms.items()}
    return digest(canonical(unordered))[:12]


def meaning_of(requirement: Requirement) -> tuple[object, ...]:
    # A title is only a label, except where it gives a limit, as in "Notice within 48 hours".
    figures = re.findall(r"\d+", requirement.title)
    explained = requirement.guidance, sorted(set(requirement.examples)), figures
    return requirement.statement, check_digest(requirement), *explained
