"""Place the text that was typed onto a page: in a sentence, or as a paragraph of its own."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import pypdfium2.raw as pdfium

from paraph.reviews.documents.extraction import COVERED, HIDDEN, STRUCK, Misgiving
from paraph.reviews.documents.locating import letters_of
from paraph.reviews.documents.pdf.annotations import Note
from paraph.reviews.documents.pdf.drawing import Box, area, centre, common, holds
from paraph.reviews.documents.pdf.fragments import PageText
from paraph.reviews.documents.pdf.words import Word, insert, on_one_line, spelled, turn_box

_FEW_WORDS = 8
"""A value for a blank, or a correction, is no longer than this."""
_OVERRIDING = re.compile(
    r"\b(?:notwithstanding|despite|instead|void|cancell?ed|superseded?s?|overrid|prevail|delete"
    r"|str(?:ike|uck|icken)|replace|amended|waive[sd]?\b|disregard|omit|withdrawn|rejected"
    r"|not (?:apply|applicable|agreed|accepted)|(?:clause|section|paragraph|article) \d)",
    re.IGNORECASE,
)

_FIGURE = re.compile(r"\b(?:hour|day|week|month|year)s?\b|[$€£] ?\d|\d ?%", re.IGNORECASE)

_TYPED = (
    "These words were typed or stamped onto the page, and may be a rider or only a comment. "
    "Check that both parties agreed to them."
)
_BESIDE = "A note is typed beside these words, and may change them. Check the page."
_INSERTED = (
    "Words were added to the page here, and may be only a proposal. "
    "Check the page, and that both parties agreed."
)
_OVERRIDES = "Words typed or stamped onto a page may override the printed terms: “{}”. Check them."


class Rider(NamedTuple):
    """Text that is a paragraph of its own, and where it starts on the page turned upright."""

    text: str
    left: float
    y: float

    def moved(self, own: PageText, read: PageText) -> "Rider":
        """The rider in the coordinates of what OCR read, which has its own origin and scale."""
        scale = read.height / own.height
        left, y = (self.left - own.left) * scale, (self.y - own.top) * scale
        return Rider(self.text, read.left + left, read.top + y)


class Riders:
    """Moves typed words to their place among the page's `words`, or out of them into `apart`."""

    def __init__(self, words: list[Word], angle: int, on_scan: bool) -> None:
        self.words, self._angle, self._on_scan = words, angle, on_scan
        self.apart: list[Rider] = []
        self.misgivings: list[Misgiving] = []

    def place_typed(self, notes: list[Note]) -> None:
        owned: dict[Note, list[Word]] = {note: [] for note in notes}
        for word in self.words:
            if drawn := word.run.annotation:
                holders = [n for n in owned if area(common(n.box, drawn)) > 0.6 * area(drawn)]
                if holders:
                    owned[min(holders, key=lambda note: area(note.box))].append(word)
        typed = {word for words in owned.values() for word in words if word.omitted != STRUCK}
        self.words = [word for word in self.words if word not in typed]
        for note, words in owned.items():
            shown = [word for word in words if not word.omitted]
            text = spelled(shown)
            # Without an appearance, each viewer draws the text in its own way.
            if not note.is_stamp and not (note.has_appearance and words):
                shown = shown if letters_of(text) == letters_of(note.text) else []
                text = note.text
            else:
                self.words += [word for word in words if word.omitted in (HIDDEN, COVERED)]
            if text:
                self._place(note, shown, text)

    def place_corrections(self) -> None:
        """Move a few words that were printed later, just above struck words, into their line."""
        printed = [word for word in self._printed() if not word.run.annotation]
        heights = sorted(word.y for word in printed)
        lines = [list(line) for _, line in groupby(printed, lambda word: round(word.y))]
        for line in lines:
            first, box = line[0], (line[0].left, line[0].core[1], line[-1].right, line[0].y)
            reach = 0.2 * first.size
            level = bisect_right(heights, first.y + reach) - bisect_left(heights, first.y - reach)
            if level > len(line) or len(line) > _FEW_WORDS or any(word.omitted for word in line):
                continue
            struck = self._struck_near(box)
            is_above = struck and 0.5 < (struck.y - first.y) / struck.size < 1.7
            if struck and is_above and first.run.order > struck.run.order:
                self.words = [word for word in self.words if word not in line]
                self._insert(spelled(line), struck, True)

    def place_carets(self, carets: list[Note]) -> None:
        for caret in carets:
            box = turn_box(caret.box, self._angle)
            x, y = centre(box)
            line = [w for w in self._printed() if -0.8 < (y - w.y) / w.size < 0.45]
            before = [word for word in line if (word.left + word.right) / 2 < x]
            if self._on_scan or not line:
                line = []
                self.misgivings.append(Misgiving(_INSERTED))
            if line and caret.text:
                self._insert(
                    caret.text, max(before or line[:1], key=lambda w: w.left), bool(before)
                )
            elif line:
                min(line, key=lambda word: abs(word.right - x)).doubt = _INSERTED
            elif caret.text:
                self._set_apart(caret.text, box)

    def _place(self, note: Note, words: list[Word], text: str) -> None:
        box = turn_box(note.box, self._angle)
        words = words or self._as_one_line(text, box)
        level = bool(words) and all(word.angle == self._angle for word in words)
        one_line = level and all(on_one_line(words[0], word) for word in words)
        if one_line:
            box = words[0].left, words[0].core[1], words[-1].right, words[0].y
        if self._on_scan:
            self._place_on_scan(note, words if one_line else [], text, box)
            for word in words if not one_line or len(words) > _FEW_WORDS else ():
                pdfium.FPDFPageObj_SetIsActive(word.run.handle, False)  # OCR must not read it too.
            return
        if one_line and self._fill_gap(words, box):
            return
        if len(text.split()) <= _FEW_WORDS and (struck := self._struck_near(box)):
            self._insert(text, struck, True)
        elif level and len(text) == 1 and not text.isdigit():
            self.words += words  # A tick stays where it is, for its box.
        else:
            self._set_apart(text, box)
            for word in self._printed():
                covered = word.omitted == COVERED and area(common(word.core, box))
                if covered or (not note.is_stamp and _is_beside(word, box)):
                    word.doubt = _BESIDE

    def _as_one_line(self, text: str, box: Box) -> list[Word]:
        """Words with no appearance stand on the printed line at the top of their box, if any."""
        left, top, right, _ = box
        line = (word for word in self._printed() if 0.5 < (word.y - top) / word.size < 1.5)
        beside = min(line, key=lambda word: abs(word.left - left), default=None)
        if beside is None or self._on_scan or len(text.split()) > _FEW_WORDS:
            return []
        right = min(right - 2, left + 0.5 * beside.size * len(text))
        return [replace(beside, text=text, left=left + 1, right=right, omitted="", doubt="")]

    def _place_on_scan(self, note: Note, line: list[Word], text: str, box: Box) -> None:
        """The printed words are not known yet, so OCR reads a short text where it stands."""
        if 0 < len(line) <= _FEW_WORDS:
            self.words += line
            self._doubt(text)
        else:
            self._set_apart(text, box)
            self.misgivings += [Misgiving(_BESIDE)] * (not note.is_stamp)

    def _fill_gap(self, typed: list[Word], box: Box) -> bool:
        """Put words in a printed line if they fill a blank in it or stand on covered words."""
        printed, first = self._printed(), typed[0]
        line = sorted((w for w in printed if on_one_line(w, first)), key=lambda word: word.left)
        under = [w for w in line if min(w.right, box[2]) - max(w.left, box[0]) > 0.4 * w.size]
        if not line or any(not w.omitted and "__" not in w.text for w in under):
            return False
        before = [word for word in line if word.left < box[0] - 1 or word in under]
        is_short = len(typed) <= _FEW_WORDS
        is_blank = any("__" in word.text for word in under) or 0 < len(before) < len(line)
        is_answer = bool(before) and before[-1].text.endswith((":", "?"))
        if not (under or is_blank or is_answer):
            in_margin = box[0] > max(word.right for word in printed) or not before
            if in_margin or not is_short or before[-1].text.endswith((".", ";")):
                return False
        if not (is_blank and is_short) and not is_answer:
            first.doubt = _INSERTED
        for blank in under:
            if not blank.omitted:
                at = self.words.index(blank)
                letters = blank.letters()
                kept = [each for each in letters if each.text != "_"]
                for each in kept:
                    each.touching &= blank.text[max(each.index - blank.index - 1, 0)] != "_"
                # An empty word keeps the blank's width, so that the line stays whole.
                opening = [each for each in kept if each.left < box[0]]
                self.words[at : at + 1] = [
                    *opening,
                    gap := replace(blank, text=""),
                    *kept[len(opening) :],
                ]
                before[before.index(blank)] = gap
        for word in typed:
            word.y = line[0].y
        insert(self.words, self.words.index(before[-1]) + 1, typed)
        return True

    def _struck_near(self, box: Box) -> Word | None:
        """The last of the struck words that a correction is typed above or below."""
        y = centre(box)[1]
        near = [
            word
            for word in self._printed()
            if word.omitted == STRUCK and abs(word.y - 0.3 * word.size - y) < 2.2 * word.size
            if word.left - word.size < box[2] and box[0] < word.right + word.size
        ]
        if not near:
            return None
        at = self.words.index(min(near, key=lambda word: abs(word.y - 0.3 * word.size - y)))
        while at + 1 < len(self.words) and self.words[at + 1].omitted == STRUCK:
            at += 1
        return self.words[at]

    def _insert(self, text: str, beside: Word, after: bool) -> None:
        at, x = self.words.index(beside) + after, beside.right if after else beside.left
        closes = not beside.omitted and beside.text[1:].endswith((".", ";")) and not beside.doubt
        # The caret's place is not exact, and words seldom go after a sentence's full stop.
        if after and closes and (text[0].islower() or text[0].isdigit()):
            self.words[at - 1 : at] = letters = beside.letters()
            at, x = at + len(letters) - 2, letters[-1].left
        word = replace(beside, text=text, left=x, right=x, omitted="", doubt=_INSERTED)
        insert(self.words, at, [word])
        word.touching = text[0] in ".,;:)"
        later = self.words[self.words.index(word) + 1 :]
        following = next((each for each in later if not each.omitted), None)
        if following and following.text[:1].isalnum():
            following.touching = False

    def _set_apart(self, text: str, box: Box) -> None:
        self.apart.append(Rider(text, box[0], centre(box)[1]))
        self._doubt(text)

    def _doubt(self, text: str) -> None:
        if len(letters_of(text)) > 1:
            self.misgivings.append(Misgiving(_TYPED, text))
        sample = text if len(text) <= 80 else text[:80] + "…"
        if _OVERRIDING.search(text):
            # It may speak of any page, and page 0 stands for the whole document.
            self.misgivings.append(Misgiving(_OVERRIDES.format(sample), page=0))
        elif _FIGURE.search(text):
            self.misgivings.append(Misgiving(_OVERRIDES.format(sample)))

    def _printed(self) -> list[Word]:
        return [w for w in self.words if w.angle == self._angle and w.omitted != HIDDEN and w.text]


def _is_beside(word: Word, box: Box) -> bool:
    """Whether a note is level with a word, or is squeezed in just above or below it."""
    x, y = centre(word.core)
    return box[1] - 0.3 * word.size < y < box[3] + 0.3 * word.size or holds(
        box, x, y, 0.7 * word.size
    )
