"""Gather a page's text into lines, with its boxes, raised text, page turns and doubts."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from paraph.reviews.documents.answers import CROSSES, EMPTY_BOXES, EMPTY_MARK, TICKS
from paraph.reviews.documents.characters import clean
from paraph.reviews.documents.extraction import TICKED, UNTICKED, Extraction, Misgiving
from paraph.reviews.documents.flow import (
    PAGE_NUMBER,
    TURN,
    Joint,
    TextLine,
    page_header_length,
    paged_lines,
    paragraphs,
)
from paraph.reviews.documents.html.boxes import UNSURE, UNSURE_BOX
from paraph.reviews.documents.plain.gutters import gutters_in
from paraph.reviews.documents.plain.page_turns import across_pages
from paraph.reviews.documents.superscripts import raised

_GAP = "\ufdd1"
"""A space, if the characters on each side of it would otherwise make one word or figure."""
_NEEDED_GAP = re.compile(rf"(?<=[\w.,:;?)%]){_GAP}+(?=[\w($€£])")
_DRAWN_MARK = re.compile(f"[{EMPTY_BOXES}{TICKS}{CROSSES}○●◉]\ufe0f?")
_BOXES = (TICKED, UNTICKED)
_BULLET_AND_BOX = re.compile(rf"• (?:{EMPTY_MARK.pattern}|[☑☒✅]|\[[xX]\])")


class _Raised(str):
    pass


class Writer:
    def __init__(self, account: Extraction) -> None:
        self.lines: list[TextLine] = []
        self.label = ""
        self.separate = False
        self.typed = False
        """Whether the open block has text whose spaces and line breaks show."""
        self.in_control = False
        """Whether this is inside a control or its label, where a drawing is no box of its own."""
        self.has_struck = False
        self._account = account
        self._pieces: list[str] = []
        self._doubts: list[tuple[int, str]] = []
        self._carried: set[str] = set()
        self._after_box = False
        self._nested = 0
        self._page_top: int | None = None
        self._last = ""
        self._has_sentence = False

    def write(self, text: str, is_raised: bool = False) -> None:
        if text.strip():
            if (self._after_box or self.in_control) and _DRAWN_MARK.fullmatch(text.strip()):
                return  # A restyled box keeps its tick in the page, and shows it only when ticked.
            self._after_box = False
            self._last = text
            self._has_sentence |= len(text) > 80 or text.rstrip().endswith(".")
        if is_raised and self._pieces and isinstance(self._pieces[-1], _Raised):
            text = self._pieces.pop() + text
        self._pieces.append(_Raised(text) if is_raised else text)

    def write_apart(self, text: str) -> None:
        self.write(f"{_GAP}{text}{_GAP}")

    def box(self, sign: str, is_control: bool = False) -> None:
        """Write a box. What is drawn beside a control only restyles it, and is not a second one."""
        if not sign or ((self._after_box or self.in_control) and not is_control):
            return
        if sign == UNSURE:
            self.doubt(UNSURE_BOX)
        else:
            self._pieces.append(f" {sign} ")
        self._after_box = is_control and sign in _BOXES

    def doubt(self, reason: str) -> None:
        """Put the line in doubt that is being written, or else the next one."""
        if not self._doubts or self._doubts[-1] != (len(self._pieces), reason):
            self._doubts.append((len(self._pieces), reason))

    @property
    def last_character(self) -> str:
        return self._pieces[-1][-1:] if self._pieces else ""

    @property
    def in_line(self) -> bool:
        return any(piece.strip() for piece in self._pieces[-4:])

    @property
    def text_above(self) -> str | None:
        """The last words that were written, or None before the page's first sentence."""
        return self._last if self._has_sentence else None

    def end_block(self) -> None:
        has_struck, self.has_struck = self.has_struck, False
        if not (self._pieces or self._doubts):
            return
        pieces = self._settled()
        text = _with_gaps("".join(pieces))
        self._place_doubts(pieces)
        self._pieces.clear()
        if self.typed:
            from paraph.reviews.documents.plain.reader import lines_of  # Few pages need it.

            lines = lines_of(text, self._account)
        else:
            lines = paged_lines(text)
        self.typed = False
        if has_struck:  # The box of an option that is struck out must not pass to the next one.
            lines = [line for line in lines if line.text not in _BOXES]
        if lines:
            first = f"{self.label} {lines[0].text}".lstrip()
            first = first[2:] if _BULLET_AND_BOX.match(first) else first
            joint = Joint.SEPARATE if self.separate else Joint.APART
            self.lines += [TextLine(first, joint), *lines[1:]]
            self.label, self.separate = "", False
            self._account.misgivings += [Misgiving(why, first) for why in self._take_carried(first)]

    def attach_boxes(self, start: int) -> None:
        """Where an element opens with words and ends with a box, each box follows its words."""
        lines = self.lines
        if len(lines) - start < 2 or lines[-1].text not in _BOXES or lines[start].text[0] in _BOXES:
            return
        attached: list[TextLine] = []
        for line in lines[start:]:
            if line.text in _BOXES and attached[-1] is not TURN:
                words = attached.pop()
                line = TextLine(f"{words.text} {line.text}", words.joint)
            attached.append(line)
        lines[start:] = attached

    def add(self, texts: list[str]) -> None:
        """Add finished paragraphs, such as a table's or a picture's."""
        if texts:
            self.end_block()
            self._account.misgivings += [
                Misgiving(why, texts[0]) for why in self._take_carried(texts[0])
            ]
            self.lines += [TextLine(text, Joint.SEPARATE) for text in texts]

    @contextmanager
    def apart(self) -> Iterator[tuple[list[str], set[str]]]:
        """Collect a cell's or a note's paragraphs, and the doubts that found no words in it."""
        self.end_block()
        outer, carried = self.lines, self._carried
        self.lines, self._carried, self._after_box = [], set(), False
        self._nested += 1
        collected: tuple[list[str], set[str]] = ([], set())
        yield collected
        collected[0].extend(self.finish())
        collected[1].update(self._carried)
        self._nested -= 1
        self.lines, self._carried, self._after_box = outer, carried, False

    def turn_page(self) -> None:
        """Drop the page number and header that filings keep at a page break, even mid-sentence."""
        if not self._nested:
            self._drop_page_header()
            if self.lines and PAGE_NUMBER.fullmatch(self.lines[-1].text):
                self.lines.pop()
            self._page_top = len(self.lines) + 1
        self.lines.append(TURN)

    def finish(self) -> list[str]:
        self.end_block()
        if not self._nested:
            self._drop_page_header()
            last = self.lines[-1].text if self.lines else ""
            self._account.misgivings += [Misgiving(why, last) for why in self._carried]
        lines = self.lines
        if len(lines) < 2:
            return [line.text for line in lines if line is not TURN]
        rows = [line.text for line in lines]
        if gutters := gutters_in(rows):
            # Each line may be a block of its own, so only its length says where a paragraph ends.
            start, end = max(gutters[0].start - 4, 0), gutters[-1].end + 4 - len(rows)
            for gutter in reversed(gutters):
                rows[gutter.start : gutter.end] = [row.strip(" ") for row in gutter.rows]
            stop = end if end < 0 else None
            lines[start:stop] = paged_lines("\n".join(rows[start:stop]))
        return paragraphs(across_pages(lines, self._account))

    def _drop_page_header(self) -> None:
        if (top := self._page_top) is not None:
            length = page_header_length(
                [line.text for line in self.lines[top : top + 4] if line is not TURN]
            )
            del self.lines[top : top + length]

    def _settled(self) -> list[str]:
        pieces = self._pieces
        for at, piece in enumerate(pieces):
            if isinstance(piece, _Raised):
                before = "".join(pieces[max(at - 8, 0) : at]).rpartition("\n")[2]
                after = "".join(pieces[at + 1 : at + 9]).partition("\n")[0]
                pieces[at] = raised(before, piece, after)
        return pieces

    def _place_doubts(self, pieces: list[str]) -> None:
        if not self._doubts:
            return
        lines = _with_gaps("".join(pieces)).split("\n")
        line_of = [0]
        for piece in pieces:
            line_of.append(line_of[-1] + piece.count("\n"))
        doubted = {
            (line, reason)
            for at, reason in self._doubts
            for line in range(line_of[min(at, len(pieces))], line_of[min(at + 1, len(pieces))] + 1)
        }
        worded = {reason for line, reason in doubted if any(map(str.isalnum, lines[line]))}
        for line, reason in sorted(doubted):
            if any(map(str.isalnum, lines[line])):
                self._account.misgivings.append(Misgiving(reason, clean(lines[line])))
            elif reason not in worded:
                self._carried.add(reason)
        self._doubts.clear()

    def _take_carried(self, text: str) -> set[str]:
        if not (self._carried and any(map(str.isalnum, text))):
            return set()
        carried, self._carried = self._carried, set()
        return carried


def _with_gaps(text: str) -> str:
    return _NEEDED_GAP.sub(" ", text).replace(_GAP, "") if _GAP in text else text
