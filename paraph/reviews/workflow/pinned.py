"""What a review is pinned to. It is attached at the start, so later changes cannot reach it."""

from collections.abc import Callable

from paraph.nodes import attachment
from paraph.reviews.documents.types import Document
from paraph.reviews.playbooks import Playbook
from paraph.reviews.state import (
    DocumentRef,
    PlaybookRef,
)

Reader = Callable[[str], bytes]


def document_of(pointer: DocumentRef, read: Reader = attachment) -> Document:
    document = Document.model_validate_json(read(pointer.text_sha256))
    return document.model_copy(update={"name": pointer.name})


def playbook_of(pointer: PlaybookRef, read: Reader = attachment) -> Playbook:
    return Playbook.model_validate_json(read(pointer.sha256))
