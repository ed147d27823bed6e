"""The lines of print on a page: which are prose, and which belong to a signature block."""

import re
from collections import defaultdict
from dataclasses import dataclass

from paraph.reviews.documents.extraction import Misgiving
from paraph.reviews.documents.ocr.marks.sheet import body, grown, hull, touches
from paraph.reviews.documents.ocr.words import SURE, Box, Word

LOST = "A mark on this page hides or adds words that could not be read. Look at the page."

_SIGNING = re.compile(
    r"\W*(by|name|title|its|date|sign(ed|ature|atory)|witness|initials?|sincerely|faithfully|behalf"
    r"|director|president)\b",
    re.IGNORECASE,
)
_TESTIMONY = re.compile(
    r"(?i)^\W*(signed|executed|for and on behalf|in witness)|have (signed|executed)"
)


@dataclass(frozen=True)
class Line:
    words: list[Word]
    box: Box
    """Around the words that were surely read."""
    is_prose: bool
    is_for_signing: bool

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


def lines_of(words: list[Word], unit: float) -> list[Line]:
    """Split Tesseract's lines at wide gaps, so that two signature blocks do not make a sentence."""
    numbered: dict[int, list[list[Word]]] = defaultdict(list)
    for word in sorted(words, key=lambda word: word.box.left):
        runs = numbered[word.line]
        if not runs or word.box.left - runs[-1][-1].box.right > 3 * unit:
            runs.append([])
        runs[-1].append(word)
    lines = []
    for run in (run for runs in numbered.values() for run in runs):
        sure = [w for w in run if w.confidence >= SURE and any(map(str.isalnum, w.text))]
        if sure:
            lower = sum(word.text[0].islower() for word in sure)
            labelled = any(_SIGNING.match(word.text) for word in run)
            is_prose = len(sure) >= 9 or (len(sure) >= 4 and lower >= 2 and not labelled)
            testifies = bool(_TESTIMONY.search(" ".join(word.text for word in run)))
            signing = testifies or (labelled and not is_prose)
            lines.append(Line(run, hull(map(body, sure)), is_prose and not testifies, signing))
    return lines


def about(reason: str, lines: list[Line]) -> list[Misgiving]:
    return [Misgiving(reason, line.text) for line in lines]


def is_at_signing(box: Box, lines: list[Line], unit: float) -> bool:
    around = grown(box, 10 * unit, 2.5 * unit)
    return any(line.is_for_signing and touches(around, line.box) for line in lines)
