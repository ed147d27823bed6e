"""What a review is pinned to. It is attached at the start, so later changes cannot reach it."""

import hashlib
from collections.abc import Callable
from functools import lru_cache

from paraph.effects.webhooks import origin_of
from paraph.errors import InvalidInput
from paraph.nodes import attachment
from paraph.playbooks import Playbook
from paraph.reviewers import BuiltinReviewer, Reviewer, Weights
from paraph.settings.release import Release
from paraph.state.documents import Document
from paraph.state.reviews import (
    Destinations,
    DocumentRef,
    EmailRef,
    PlaybookRef,
    Review,
    ReviewerRef,
    WebhookRef,
)

Reader = Callable[[str], bytes]


def pin(
    original: bytes, document: Document, playbook: Playbook, weights: Weights, release: Release
) -> tuple[Review, list[bytes]]:
    """A new review's state, and the attachments that it points to."""
    # Without its name, so that a renamed copy is stored once.
    text = document.model_copy(update={"name": ""}).model_dump_json().encode()
    policy, precedent = playbook.model_dump_json().encode(), weights.to_bytes()
    review = Review(
        document=DocumentRef(
            name=document.name,
            sha256=document.sha256,
            text_sha256=_digest(text),
            format=document.format,
            warnings=document.warnings,
        ),
        playbook=PlaybookRef(
            name=playbook.name,
            version=playbook.version,
            title=playbook.title,
            sha256=_digest(policy),
        ),
        reviewer=ReviewerRef(
            identity=BuiltinReviewer(weights).identity, weights_sha256=_digest(precedent)
        ),
        destinations=_destinations(release),
    )
    return review, [original, text, policy, precedent]


def webhook_ref(url: str) -> WebhookRef:
    return WebhookRef(origin=origin_of(url), url_sha256=_digest(url.encode()))


def _destinations(release: Release) -> Destinations:
    email = None
    if release.email_to:
        if not release.email_from:
            raise InvalidInput("release.email_to needs a sender. Set release.email_from too.")
        email = EmailRef(sender=release.email_from, to=tuple(dict.fromkeys(release.email_to)))
    webhook = webhook_ref(release.webhook_url) if release.webhook_url else None
    return Destinations(webhook=webhook, email=email)


def document_of(pointer: DocumentRef, read: Reader = attachment) -> Document:
    document = Document.model_validate_json(read(pointer.text_sha256))
    return document.model_copy(update={"name": pointer.name})


def playbook_of(pointer: PlaybookRef, read: Reader = attachment) -> Playbook:
    return Playbook.model_validate_json(read(pointer.sha256))


def reviewer_of(pointer: ReviewerRef) -> Reviewer:
    return _builtin_reviewer(attachment(pointer.weights_sha256))


@lru_cache(maxsize=4)
def _builtin_reviewer(weights: bytes) -> Reviewer:
    return BuiltinReviewer(Weights.from_bytes(weights))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
