"""Read contracts as they arrive: PDF, DOCX, HTML, Markdown and text."""

from paraph.documents.files import find_documents
from paraph.documents.reading import from_text, read_bytes, read_file
from paraph.state.documents import Document, Passage

__all__ = ["Document", "Passage", "find_documents", "from_text", "read_bytes", "read_file"]
