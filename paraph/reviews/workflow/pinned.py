"""What a review is pinned to. It is attached at the start, so later changes cannot reach it."""

from collections.abc import Callable, Sequence

from paraph.effects.webhooks import origin_of
from paraph.errors import InvalidInput
from paraph.nodes import attachment
from paraph.reviews.documents.types import Document
from paraph.reviews.playbooks import Playbook
from paraph.reviews.playbooks.kinds import why_doubtful
from paraph.reviews.state import (
    Destinations,
    DocumentRef,
    EmailRef,
    PlaybookRef,
    Review,
    ReviewerRef,
    Signing,
    WebhookRef,
)
from paraph.settings import Settings
from paraph.settings.release import Release
from paraph.state.codec import digest

Reader = Callable[[str], bytes]


def pin(
    files: Sequence[tuple[bytes, Document]],
    dossier: str | None,
    playbook: Playbook,
    reviewer: ReviewerRef,
    settings: Settings,
) -> tuple[Review, list[bytes]]:
    """A new review's state, and the attachments of its documents and playbook."""
    policy = playbook.model_dump_json().encode()
    contents, pointers = [policy], []
    # An annex may be a mere list of prices, so one document that suits will do for all.
    doubts = [why_doubtful(document, playbook) for _, document in files]
    for (original, document), doubt in zip(files, doubts, strict=True):
        # Without its name, so that a renamed copy is stored once.
        text = document.model_copy(update={"name": ""}).model_dump_json().encode()
        contents += [original, text]
        pointers.append(
            DocumentRef(
                name=document.name,
                sha256=document.sha256,
                text_sha256=digest(text),
                format=document.format,
                warnings=(*([doubt] if doubt and all(doubts) else []), *document.warnings),
            )
        )
    review = Review(
        documents=tuple(pointers),
        dossier=dossier,
        playbook=PlaybookRef(
            name=playbook.name,
            version=playbook.version,
            title=playbook.title,
            sha256=digest(policy),
        ),
        reviewer=reviewer,
        destinations=_destinations(settings.release),
        signing=Signing(**settings.review.model_dump(exclude={"tracing"})),
    )
    return review, contents


def webhook_ref(url: str) -> WebhookRef:
    return WebhookRef(origin=origin_of(url), url_sha256=digest(url.encode()))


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
