"""Read contracts as they arrive: PDF, DOCX, HTML, Markdown and text."""

from paraph.reviews.documents.files import find_documents
from paraph.reviews.documents.reading import from_text, read_bytes, read_file
from paraph.reviews.documents.types import Document, Passage

__all__ = ["Document", "Passage", "find_documents", "from_text", "read_bytes", "read_file"]
