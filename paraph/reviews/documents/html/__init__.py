"""HTML as a browser shows it, and the web archives that hold it."""

from paraph.reviews.documents.html.reader import read_html

__all__ = ["read_html"]
