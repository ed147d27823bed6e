"""Read parts of a page a second time: the print that Tesseract skipped, and the figures."""

import re
from bisect import bisect_right
from dataclasses import replace
from itertools import accumulate, groupby

from PIL import Image

from paraph.reviews.documents.ocr import ink
from paraph.reviews.documents.ocr.checking import unread_glyphs
from paraph.reviews.documents.ocr.tesseract import BLOCK, read_words
from paraph.reviews.documents.ocr.words import DOUBTED, SURE, Box, Word

_GAP = 24
_NARROWED = 0.8
_TALLEST = 30_000
"""Tesseract refuses a picture of over 32,767 pixels a side."""


def _read_apart(image: Image.Image, boxes: list[Box], stretch: float = 1) -> list[list[Word]]:
    """Read each box as a line of its own, in one run. The words keep their places in `image`."""
    tops = list(accumulate((box.height + _GAP for box in boxes), initial=_GAP))
    column = Image.new("L", (max(b.width for b in boxes) + 2 * _GAP, min(tops[-1], _TALLEST)), 255)
    for box, top in zip(boxes, tops, strict=False):
        column.paste(image.crop(box), (_GAP, top))
    column = column.resize((round(column.width * stretch), column.height), Image.Resampling.BICUBIC)
    found: list[list[Word]] = [[] for _ in boxes]
    for word in read_words(column, BLOCK):
        at = bisect_right(tops, (word.box.top + word.box.bottom) / 2, 1, len(boxes)) - 1
        across, down = boxes[at].left - _GAP, boxes[at].top - tops[at]
        box, *glyphs = (
            Box(round(a / stretch) + across, b + down, round(c / stretch) + across, d + down)
            for a, b, c, d in (word.box, *word.glyphs)
        )
        found[at].append(
            replace(word, box=box, glyphs=tuple(glyphs), baseline=word.baseline + down)
        )
    return found


def with_skipped(image: Image.Image, glyphs: ink.Boxes, words: list[Word]) -> list[Word]:
    """Add what Tesseract's search for columns passed over: often a clause's number, or a cell."""
    skipped = ink.lines_of(unread_glyphs(glyphs, words), least=1)
    boxes = [line.box for line in skipped if line.box.height >= 16 or line.glyphs > 3]
    if not boxes:
        return words
    rest = image.copy()
    for word in words:
        if word.confidence >= SURE:
            rest.paste(255, word.box)
    padded = [Box(left - 3, top - 4, right + 14, bottom + 4) for left, top, right, bottom in boxes]
    kept = []
    first = max((word.line for word in words), default=0) + 1
    for number, line in enumerate(_read_apart(rest, padded), first):
        is_text = sum(len(word.text) for word in line if word.confidence >= SURE) >= 8
        kept += [replace(word, line=number) for word in line if is_text or _stands_alone(word)]
    return words + [_in_line(word, words) for word in kept]


def _stands_alone(word: Word) -> bool:
    """A speck, a box or a scrawl is often read as one letter, with confidence."""
    plain = re.fullmatch(r"\(?[1-9]\W?|\W?\w[\w.,/-]*\w\W{0,2}|\(\w\)|[A-Z]\.|[Xx]", word.text)
    if re.fullmatch(r"\([a-z]{1,4}\)|\d{1,2}(?:\.\d{1,2})+\.?", word.text):
        return True  # Tesseract is seldom sure of a clause's number, and no speck looks like one.
    least = 50 if re.search(r"\d\d|^[Xx]+$", word.text) else SURE
    return bool(plain) and word.confidence >= least


def _in_line(word: Word, others: list[Word]) -> Word:
    for other in others:
        level = abs(other.baseline - word.baseline) < 0.3 * other.size
        if level and _gap(word, other) < 8 * other.size:
            return replace(word, line=other.line, size=other.size)
    return word


def with_figures_checked(image: Image.Image, words: list[Word]) -> list[Word]:
    """Doubt each figure that reads otherwise when it is narrowed.

    Tesseract's confidence alone misses most of its mistakes in figures, since any digit fits.
    It is often unsure of a clear "not" after a clause's number, so that gets a second reading too.
    """
    figures, boxes = [], []
    for _, group in groupby(sorted(words, key=lambda w: (w.line, w.box.left)), lambda w: w.line):
        line = list(group)
        for at, word in enumerate(line):
            is_negation = word.confidence < SURE and word.text.lower() in ("no", "not", "nor")
            if word.confidence >= 50 and (is_negation or _digits(word.text)):
                near = [w for w in line[max(at - 1, 0) : at + 2] if _gap(w, word) < 2 * word.size]
                top = round(min(each.baseline for each in near) - 0.9 * word.size)
                bottom = round(max(each.baseline for each in near) + 0.3 * word.size)
                figures.append(word)
                boxes.append(Box(near[0].box.left - 4, top, near[-1].box.right + 4, bottom))
    if not figures:
        return words
    confidence = {}
    for word, again in zip(figures, _read_apart(image, boxes, _NARROWED), strict=True):
        same = [each for each in again if _gist(each) == _gist(word)]
        agreed = max(each.confidence for each in (word, *same))
        confidence[word] = agreed if same else min(word.confidence, DOUBTED)
    return [replace(word, confidence=confidence.get(word, word.confidence)) for word in words]


def _gist(word: Word) -> str:
    return _digits(word.text) or word.text


def _digits(text: str) -> str:
    return re.sub(r"[^\d.]", "", text).strip(".")


def _gap(one: Word, other: Word) -> int:
    return max(one.box.left - other.box.right, other.box.left - one.box.right)
