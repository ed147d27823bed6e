"""Word documents, read as amended and numbered as Word shows them."""

from paraph.reviews.documents.docx.reader import read_docx

__all__ = ["read_docx"]
