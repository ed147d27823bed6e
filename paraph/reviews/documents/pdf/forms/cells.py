"""Split a page's lines where a table's cells may meet, and tell which pieces are answers."""

import re
from collections.abc import Iterable
from itertools import islice, pairwise, takewhile

from paraph.reviews.documents.answers import EMPTY_BOXES, is_mark, word_answer
from paraph.reviews.documents.pdf.forms.lines import Area, cut, distance, phrase, words_of
from paraph.reviews.documents.pdf.fragments import Fragment, PageText
from paraph.reviews.documents.pdf.layout import Row, is_drawn_twice, level_rows

_MOST_RULES = 2000
_RULE_MARKS = "[]|_ "
"""OCR may read the edge of a cell as one of these."""
BOX = re.compile(f"[{EMPTY_BOXES}☑☒◉◯]")
_SHORT_ANSWER = r"(?:Yes|YES|No|NO|N/A|n/a|NA|Y|N|Not [Aa]pplicable|Partial(?:ly)?)"
_ANSWER = re.compile(rf"{_SHORT_ANSWER}|Yes\.|yes|(?:Yes|No)(?:[,;] |\. (?!\d)| [-–—] ).+")
_NUMBER = re.compile(r"#|\(?(?:[A-Z]{0,4}[-.]?\d[\d.]*[a-z]?[.)]?|[A-Za-z][.)])")
_HEADING = re.compile(_SHORT_ANSWER)
_RUN_ON = re.compile(r"(?:Yes|YES|No|NO|N/A|Partial){2,4}")
_ANSWER_HEADING = re.compile(r"(?i)(?:\w+(?:['’]s)? )?(?:answers?|responses?|reply)(?: ?\(.*)?")


class Rules:
    """A page's ruled lines. A scan has none that are known."""

    def __init__(self, lines: Iterable[tuple[float, float, float, float]]) -> None:
        areas = [Area(*line) for line in islice(lines, _MOST_RULES)]
        self._level = [area for area in areas if area.width > 30]
        self._upright = [area for area in areas if area.height > area.width]

    def walls(self, fragment: Fragment) -> list[float]:
        """The places of the upright lines that pass a fragment's height."""
        top, bottom = fragment.y - 0.8 * fragment.size, fragment.y + 0.1 * fragment.size
        tall = (line for line in self._upright if line.height > 1.1 * fragment.size)
        return [line.left for line in tall if line.top < top + 1 and bottom - 1 < line.bottom]

    def divide(self, before: Fragment, after: Fragment) -> bool:
        return any(before.right - 1 < x < after.left + 1 for x in self.walls(before))

    def cell(self, fragment: Fragment) -> Area | None:
        """The width of the ruled cell that a fragment stands in."""
        middle, walls = (fragment.left + fragment.right) / 2, self.walls(fragment)
        left = max((x for x in walls if x < middle), default=None)
        right = min((x for x in walls if x > middle), default=None)
        if left is None or right is None or len(walls) < 3:
            return None  # Two lines are only a frame round the page or round a paragraph.
        return Area.of(fragment)._replace(left=left + 1.5, right=right - 1.5)

    def between(self, above: Fragment, below: Fragment) -> float | None:
        """The height of a line that parts two lines of a column. An underline is not one."""
        for line in self._level:
            wide = line.left < above.left + 1 and line.right > above.right + 0.3 * above.size
            if wide and above.y < line.top < below.y - 0.4 * below.size:
                return line.top
        return None

    def link(self, one: Fragment, other: Fragment) -> bool:
        """Whether one ruled table holds two lines that are next to each other."""
        walls, others = self.walls(one), self.walls(other)
        return sum(any(abs(x - each) < 1 for each in others) for x in walls) > 2


def is_answer(piece: Fragment) -> bool:
    """Whether a piece reads "No", "No, because", or "☐ Yes ☒ No"."""
    if len(labels := BOX.split(piece.text)) > 1:
        labels = [label for label in labels if label.strip(" /")]
        return bool(labels) and all(map(word_answer, labels))
    return bool(_ANSWER.fullmatch(piece.text.strip(_RULE_MARKS)))


def is_number(piece: Fragment) -> bool:
    return len(piece.text) < 12 and bool(_NUMBER.fullmatch(piece.text))


def heads_answers(piece: Fragment) -> bool:
    return len(piece.text) < 40 and bool(_ANSWER_HEADING.fullmatch(piece.text.strip(_RULE_MARKS)))


def yes_no_headings(row: Row) -> Row:
    """The row's answers, if it has both a yes and a no, as the header of a table of marks does."""
    answers = [(piece, word_answer(piece.text)) for piece in row if piece.text != "No."]
    named = [(p, answer) for p, answer in answers if answer and not BOX.search(p.text)]
    both = {"yes", "no"} <= {answer for _, answer in named}
    return [piece for piece, _ in named] if both and not any(is_mark(p.text) for p in row) else []


def pieces_of(page: PageText, rules: Rules) -> list[Row]:
    """Return the page's rows. A mark is a piece of its own unless a label stands close to it."""
    rows: list[Row] = []
    headings: Row = []
    for drawn, below in pairwise([*level_rows(page.fragments), []]):
        row = drawn[:1] + [f for last, f in pairwise(drawn) if not is_drawn_twice(last, f)]
        words = [p for f in row for word in words_of(f) for p in _parts(word)]
        starts = {fragment.left for fragment in row}
        starts |= (over_marks := _heading_starts(words, below))
        runs = [words[:1]]
        for before, word in pairwise(words):
            if _are_apart(before, word, word.left in starts, rules, headings):
                runs.append([])
            runs[-1].append(word)
        if len(runs) > 1 and _starts_sentence(runs[-2][-1], runs[-1], below, rules):
            runs[-2:] = [runs[-2] + runs[-1]]
        rows.append([piece for run in runs for piece in _without_run_on_headings(run)])
        headed = [piece for piece in rows[-1] if piece.left in over_marks]
        headings = yes_no_headings(rows[-1]) or headed or headings
    return rows


def _starts_sentence(before: Fragment, run: list[Fragment], below: Row, rules: Rules) -> bool:
    """In justified text, a sentence's first word "No" can stand apart at the end of a line."""
    word, goes_on = run[0], bool(below) and below[0].text[:1].islower()
    is_close = word.left - before.right < 2 * word.size and not rules.divide(before, word)
    return len(run) == 1 and word.text == "No" and before.text[-1] == "." and is_close and goes_on


def _heading_starts(words: list[Fragment], below: Row) -> set[float]:
    """Headings that stand close together, with no rule between, are parted by the marks below."""
    if len(words) > 8 or any(is_mark(word.text) for word in words):
        return set()
    last = [word for piece in below for word in words_of(piece)][::-1]
    if len(marks := list(takewhile(lambda word: is_mark(word.text), last))) < 2:
        return set()
    return {
        word.left
        for before, word in pairwise(words)
        if word.left - before.right > 0.45 * word.size
        and any(before.right < mark.left and distance(word, mark) < word.size for mark in marks)
    }


def _parts(word: Fragment) -> list[Fragment]:
    """PDFium gives no space between cells that all but touch, as in "YesNoN/A"."""
    return cut(word, _HEADING if _RUN_ON.fullmatch(word.text) else BOX)


def _are_apart(before: Fragment, word: Fragment, starts: bool, rules: Rules, headings: Row) -> bool:
    marks = [each for each in (before, word) if is_mark(each.text)]
    if rules.divide(before, word) or len(marks) == 2:
        return True
    if not marks:
        answers = before.text[-1] == "?" and _HEADING.fullmatch(word.text.rstrip(",.;"))
        ends_cell = is_number(before) or answers or (before.text[-1] == "." and is_answer(word))
        return starts or (ends_cell and word.left - before.right > 0.6 * word.size)
    if headings and marks[0] is word and before.text[-1] in ".?" and not BOX.match(word.text):
        return True  # A question that fills its cell all but touches the mark in the next.
    labelled = word_answer(before.text) or word_answer(word.text)
    if not labelled and any(distance(marks[0], heading) < 0 for heading in headings):
        return starts or word.left - before.right > 0.45 * word.size
    return word.left - before.right > (1.3 if marks[0] is before or labelled else 0.9) * word.size


def _without_run_on_headings(run: list[Fragment]) -> Row:
    """The headings of narrow columns stand so close that they read "Yes No N/A"."""
    start = len(run)
    while start and re.fullmatch(_SHORT_ANSWER, run[start - 1].text):
        start -= 1
    if len(run) - start < 2 or start > 3 or any(is_mark(word.text) for word in run):
        return [phrase(run)]
    return [phrase(part) for part in (run[:start], *([word] for word in run[start:])) if part]
