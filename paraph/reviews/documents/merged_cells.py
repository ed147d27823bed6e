"""What a table's cell that is merged downward means for its lower rows."""

from paraph.reviews.documents.answers import is_mark, written_answer
from paraph.reviews.documents.tables import Cell

_LONGEST_ANSWER = 200
_LONGEST_FIGURE = 40


def continued(cell: Cell, column: int) -> Cell:
    """Return what each lower row gets. A mark, an answer or a figure such as "30 days" is for all.

    Other text is written once. So is a word or a number in the first column, where it labels a row.
    """
    text = " ".join(cell[:3])
    is_answer = len(text) <= _LONGEST_ANSWER and written_answer(text) is not None
    is_figure = len(text) <= _LONGEST_FIGURE and any(map(str.isdigit, text))
    return list(cell) if is_mark(text) or (column and (is_answer or is_figure)) else []
