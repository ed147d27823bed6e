"""PDFs, read in the order that a person reads them."""

from paraph.reviews.documents.pdf.reader import read_pdf

__all__ = ["read_pdf"]
