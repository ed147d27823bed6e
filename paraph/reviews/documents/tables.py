"""Write a table of any format as paragraphs, so that a mark keeps its column's heading."""

from collections.abc import Sequence

from paraph.reviews.documents.flow import join_cells

Cell = list[str]
"""A cell's paragraphs. An empty cell has none."""


def table_paragraphs(rows: Sequence[Sequence[Cell]]) -> list[str]:
    """Each cell must stand at its column's index, so a merged cell is followed by empty ones."""
    return [text for row in rows for text in join_cells(row)]
