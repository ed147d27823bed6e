"""Join the lines of any format into paragraphs.

This undoes hard wraps and the hyphens that they leave.
"""

import re
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from paraph.reviews.documents.characters import clean
from paraph.reviews.documents.extraction import PAGE_BREAK
from paraph.reviews.documents.passages import (
    ITEM_END,
    ONLY_MARKERS,
    OPEN_ENDED,
    SENTENCE_END,
    is_heading,
    starts_item,
)

PAGE_NUMBER = re.compile(
    r"[-–—\[( ]*(?:(?:page|p\.) ?)?(?:\d{1,4}|[ivx]{1,4})(?: ?(?:of|/) ?\d{1,4})?[-–—\]) ]*(?<!\))"
    r"|\d{1,4} ?\| ?p ?a ?g ?e|p ?a ?g ?e ?\| ?\d{1,4}",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN_WORD = re.compile(r"(?<![^\W\d_])([^\W\d_]+)-$")
_KEEPS_HYPHEN = {"non", "self", "third", "cross", "know", "well", "e"}
_FIRST_SYLLABLE = re.compile(r"any|for|here|not|other|out|over|per|there|under|where|with")
_SUFFIX = re.compile(r"(?:[ai]ble|[ae]nce|[ai]?ti(?:on|ve)|ment|ing|ness|ship|i?al)(?:s|ly|ity)?")
_PAGE_LABEL = re.compile(r"page \d+(?: of \d+)?", re.IGNORECASE)

# Form feeds, and the page and table tags of filings with the SEC.
_PAGE_TURN = re.compile(r"\f|^[ \t]*<PAGE>[ \t]*\d*[ \t]*$", re.MULTILINE)
_FILING_TAG = re.compile(
    r"</?(?:DOCUMENT|TEXT|TABLE|CAPTION|S|C|FN)>|^<(?:TYPE|SEQUENCE|FILENAME|DESCRIPTION)>.*"
)
_DRAWN_BOX = "[☐☑☒◻◼▢❏❐❑❒⬜✅❎⊠⌧🗹🗷🗵🗸◯◉⦿🔘]\ufe0f?"
# "(x)" is left out, since it is more often the tenth item of a list.
_TYPED_BOX = (
    r"\[ ?[xX✓✔✗✘√*_]? ?\]|\[__\]|\[_[xX]_\]|\( ?[✓✔✗✘•●*_]? ?\)|\( [xX] \)"
    r"|_{1,8} ?[xX] ?_{1,8}|_{2,8}(?= [A-Z])"
)
_BOX = re.compile(f"{_DRAWN_BOX}|{_TYPED_BOX}")
_OPENING_BOX = re.compile(
    rf"(?:(?:\(?\w{{1,4}}[.)]|[\d.]{{3,12}}|[•*–-]) )?(?:({_DRAWN_BOX})|{_TYPED_BOX})"
)
_CLOSING_BOX = re.compile(rf"(?:{_BOX.pattern})$")
_RULE = re.compile(r"[-=* ]{3,}")
_NARROWEST, _WIDEST = 30, 140
"""People wrap text at a column between these two."""


class Joint(Enum):
    """How a line sits after the one before it."""

    WRAPPED = auto()
    """The line before ran to the margin."""
    NEXT_LINE = auto()
    APART = auto()
    """A gap lies between the lines. They are still joined if a sentence plainly runs on."""
    SEPARATE = auto()


class TextLine(NamedTuple):
    text: str
    joint: Joint
    page: int = 1


TURN = TextLine(PAGE_BREAK, Joint.APART)
"""This stands among lines where a page ends, until `across_pages` takes it out."""


def clean_line(text: str) -> str:
    """Clean a line, but keep a soft hyphen at its end, the only place where one shows."""
    return clean(re.sub("\xad$", "-", text.rstrip()))


def page_header_length(top: Sequence[str]) -> int:
    """How many of a page's first lines are a letter's header: addressee, date, 'Page 2'."""
    for index, text in enumerate(top[:4]):
        if (_PAGE_LABEL if index else PAGE_NUMBER).fullmatch(text):
            return index + 1
        if len(text) > 60 or not is_heading(text):
            break
    return 0


def paragraphs(lines: Sequence[TextLine]) -> list[str]:
    vocabulary = words_in(line.text for line in lines)
    return [join(group, vocabulary) for group in group_lines(lines)]


def words_in(texts: Iterable[str]) -> set[str]:
    """The document's whole words: the best evidence of how a broken one is spelled."""
    words: set[str] = set()
    broken = False
    for text in texts:
        found = _WORD.findall(text.lower())
        words.update(found[broken : len(found) - text.endswith("-")])
        broken = text.endswith("-")
    return words


def group_lines(lines: Iterable[TextLine]) -> list[list[TextLine]]:
    groups: list[list[TextLine]] = []
    for line in lines:
        if groups and _runs_on(groups[-1], line):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def _runs_on(group: list[TextLine], line: TextLine) -> bool:
    if line.joint is Joint.SEPARATE:
        return False
    before, after = group[-1].text[-80:], line.text[:80]
    if len(group) == 1 and ONLY_MARKERS.fullmatch(before) and not before[-1].isalnum():
        return True
    closed = bool(ITEM_END.search(before) or SENTENCE_END.search(before))
    if box := _OPENING_BOX.match(after):
        return line.joint is Joint.WRAPPED and not closed and _is_mid_sentence(group, box)
    if _CLOSING_BOX.search(before[-6:]):
        if len(group) == 1 and _OPENING_BOX.fullmatch(before):
            return True
        if _CLOSING_BOX.search(line.text[-6:]):  # Each option has its box after its words.
            return False
    # A number after a gap opens a clause, even if the paragraph before it ends in a comma.
    if starts_item(before.rstrip(",") if line.joint is Joint.APART else before, after, True):
        mid_sentence = line.joint is Joint.WRAPPED and not closed
        return mid_sentence and after[0] == "(" and not is_heading(before)
    if line.joint is Joint.WRAPPED:
        return True
    if closed:
        return False
    if after[0].islower():
        return line.joint is Joint.NEXT_LINE or not is_heading(before)
    return len(before) > 40 and bool(OPEN_ENDED.search(before) or _BROKEN_WORD.search(before))


def _is_mid_sentence(group: list[TextLine], box: re.Match[str]) -> bool:
    """Whether a box opens a line only because the sentence that holds it was wrapped there."""
    last, rest = group[-1].text, box.string[box.end() :].lstrip()
    if _OPENING_BOX.match(group[0].text) or not _BOX.match(box.string):
        return False
    is_blank = not box[1] and not box[0].strip("[]()_ ")
    if is_blank and (box[0][0] == "_" or OPEN_ENDED.search(last[-20:])):
        return True
    if _BOX.search(last):  # "The Vendor ☐ may", then "☒ may not".
        return not rest[:1].isupper()
    # Empty brackets are also a blank to fill in: "within", then "[ ] days".
    return not box[1] and not rest[:1].isupper() and "x" not in box[0].lower()


def join(group: list[TextLine], vocabulary: set[str]) -> str:
    """One paragraph, with a PAGE_BREAK for each page that turns inside it."""
    pieces = [group[0].text]
    for before, line in pairwise(group):
        head = _BROKEN_WORD.search(before.text[-40:])
        tail = _WORD.match(line.text)
        if not (head and tail) or tail[0] in ("and", "or"):  # "pre- and post-closing"
            pieces.append(" ")
        elif _is_one_word(head[1], tail[0], vocabulary):
            pieces[-1] = pieces[-1][:-1]
        pieces += [PAGE_BREAK * (line.page - before.page), line.text]
    return "".join(pieces)


def _is_one_word(head: str, tail: str, vocabulary: set[str]) -> bool:
    """Whether to drop a line-end hyphen: yes in 'confi-dential', no in 'non-disclosure'."""
    if tail[0].isupper() and not (head.isupper() and tail.isupper()):
        return False
    head, tail = head.lower(), tail.lower()
    if head + tail in vocabulary:
        return True
    if f"{head}-{tail}" in vocabulary or head in _KEEPS_HYPHEN:
        return False
    if _FIRST_SYLLABLE.fullmatch(head) or _SUFFIX.fullmatch(tail):
        return True
    return not (len(head) > 2 and head in vocabulary and (tail in vocabulary or len(tail) > 4))


def join_cells(cells: Iterable[list[str]]) -> list[str]:
    """A table row's paragraphs. A label stays with its value, and a number with its clause."""
    row: list[str] = []
    attach = False
    for cell in filter(None, cells):
        if attach:
            between = " " if len(row[-1]) < 30 and ONLY_MARKERS.fullmatch(row[-1]) else " | "
            row += [row.pop() + between + cell[0], *cell[1:]]
        else:
            row += cell
        attach = len(cell) == 1 and len(row[-1]) < 200
    return row


def typed_lines(text: str) -> list[TextLine]:
    """Lines whose only layout is their length and the blank lines between them."""
    return [line for line in paged_lines(text) if line is not TURN]


def paged_lines(text: str) -> list[TextLine]:
    """The same, with TURN between one page and the next."""
    pages = [_page_rows(page) for page in _PAGE_TURN.split(text)]
    lengths = sorted(width for rows in pages for row, width in rows if row)
    if not lengths:
        return []
    margin = lengths[len(lengths) * 9 // 10]
    lines: list[TextLine] = []
    before, before_width = "", 0
    for rows in pages:
        if len(pages) > 1:
            rows = _without_page_numbers(rows)
            lines += [TURN] * bool(lines)
        gap = False
        for index, (row, width) in enumerate(rows):
            if not row:
                gap = True
                continue
            reach = before_width + 1 + len(row.partition(" ")[0])
            full = _NARROWEST <= margin <= _WIDEST and reach > 0.85 * margin
            if gap or (index == 0 and (not full or SENTENCE_END.search(before[-5:]))):
                joint = Joint.APART
            elif full and not (is_heading(before) and not is_heading(row) and reach <= margin):
                joint = Joint.WRAPPED
            else:
                joint = Joint.NEXT_LINE
            lines.append(TextLine(row, joint))
            before, before_width, gap = row, width, False
    return lines


def _page_rows(page: str) -> list[tuple[str, int]]:
    """Each row's text and the column at which it ends. Underlining is dropped."""
    rows = []
    for raw in page.split("\n"):
        row = clean_line(_FILING_TAG.sub("", raw))
        if not _RULE.fullmatch(row):
            rows.append((row, len(raw.rstrip().expandtabs())))
    return rows


def _without_page_numbers(rows: list[tuple[str, int]]) -> list[tuple[str, int]]:
    filled = [index for index, (row, _) in enumerate(rows) if row]
    if filled and PAGE_NUMBER.fullmatch(rows[filled[-1]][0]):
        filled.pop()
    del filled[: page_header_length([rows[index][0] for index in filled[:4]])]
    return rows[filled[0] : filled[-1] + 1] if filled else []
