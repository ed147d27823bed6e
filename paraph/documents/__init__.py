"""Read contracts as they arrive: PDF, DOCX, HTML, Markdown and text."""

from paraph.documents.files import find_documents, load_file
from paraph.documents.reading import from_text, read_bytes, read_file

__all__ = ["find_documents", "from_text", "load_file", "read_bytes", "read_file"]
