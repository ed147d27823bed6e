"""Put each answer in its question's row, before `tables` writes the rows as paragraphs."""

from itertools import zip_longest

from paraph.reviews.documents.answers import is_mark, written_answer
from paraph.reviews.documents.tables import Cell

_LONGEST_ANSWER = 200
_LONGEST_FIGURE = 40
_FEWEST_IN_QUESTION = 3
"""Of words in lower case. A name, a date and a column's heading have fewer."""


def continued(cell: Cell, column: int) -> Cell:
    """Return what a cell that is merged downward gives each of its lower rows.

    A mark, an answer or a figure such as "30 days" holds for them all. Other text is written once,
    and so is a word or a number in the first column, where it labels a row.
    """
    text = " ".join(cell[:3])
    is_answer = len(text) <= _LONGEST_ANSWER and written_answer(text) is not None
    is_figure = len(text) <= _LONGEST_FIGURE and any(map(str.isdigit, text))
    return list(cell) if is_mark(text) or (column and (is_answer or is_figure)) else []


def upright(rows: list[list[Cell]]) -> list[list[Cell]]:
    """Turn a sheet that has its questions across one row and their answers in the next.

    Microsoft Forms and Google Forms export a response in this way. Any other sheet stays as it is.
    """
    wide = [at for at, row in enumerate(rows) if sum(map(bool, row)) > 1]
    if len(wide) != 2 or wide[1] != wide[0] + 1:
        return rows
    columns = [list(each) for each in zip_longest(*rows[wide[0] : wide[1] + 1], fillvalue=[])]
    answered = [
        at
        for at, (heading, value) in enumerate(columns)
        if _is_question(heading) and written_answer(" ".join(value))
    ]
    # An ordinary questionnaire of one row has its question before the answers.
    if len(answered) < 2 or any(_is_question(value) for _, value in columns[: answered[0]]):
        return rows
    return [*rows[: wide[0]], *columns, *rows[wide[1] + 1 :]]


def _is_question(cell: Cell) -> bool:
    text = " ".join(cell)
    return text.endswith("?") or sum(map(str.islower, text.split())) >= _FEWEST_IN_QUESTION
