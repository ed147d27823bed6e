"""Go through a document's lines, and collect what its boxes and answers say."""

import re
from collections.abc import Iterator, Sequence

from paraph.reviews.documents.forms.boxes import BoxStyle
from paraph.reviews.documents.forms.columns import unread_cells
from paraph.reviews.documents.forms.lines import Found, Line
from paraph.reviews.documents.forms.options import alternatives_at, options_at
from paraph.reviews.documents.forms.questions import (
    answer_marks,
    answered,
    is_header,
    other_answers,
    questions_in,
)
from paraph.reviews.documents.forms.remarks import remarks_at
from paraph.reviews.documents.forms.replies import answer_in, answer_under
from paraph.reviews.documents.forms.schedules import switched_off


def unchosen_in(text: str) -> list[Found]:
    """Return the stretches of the text that a form does not, or may not, make terms."""
    style = BoxStyle(text)
    lines = [
        Line(each.start(), each[0], style.boxes_in(each[0])) for each in re.finditer(r".+", text)
    ]
    found = {each for index in range(len(lines)) for each in _unchosen_at(lines, index)}
    found.update(unread_cells(lines))
    found.update(switched_off(text, lines, list(found)))
    if not style.has_a_tick:
        # The form may not be filled in yet, or its boxes may be mere bullets.
        found = {f._replace(state="unanswered") if f.state == "unticked" else f for f in found}
    return sorted(each for each in found if text[each.start : each.end].strip())


def _unchosen_at(lines: Sequence[Line], index: int) -> Iterator[Found]:
    if is_header(lines, index):
        return
    line = lines[index]
    own = answer_in(line)
    if answer := own or answer_under(lines, index):
        yield from answered(lines, index, answer)
    else:
        yield from questions_in(lines, index)
        yield from remarks_at(lines, index)
    if own in ("yes", "no"):
        yield from answer_marks(line)
    if own and line.boxes:
        yield from other_answers(line)
    else:
        yield from options_at(lines, index)
    yield from alternatives_at(lines, index)
