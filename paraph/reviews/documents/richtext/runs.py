"""How a run of text looks, and a paragraph that is built from such runs."""

import re
from dataclasses import dataclass

from paraph.reviews.documents.characters import clean, paired_surrogates
from paraph.reviews.documents.colours import TINY_POINTS, WHITE, Colour, alike
from paraph.reviews.documents.extraction import TICKED, UNTICKED
from paraph.reviews.documents.flow import paragraphs, typed_lines
from paraph.reviews.documents.superscripts import joined_runs
from paraph.reviews.documents.symbols import BULLET, CROSS, bullet_mark, is_symbol_font, symbol

_BOX = re.compile(f"[{TICKED}{UNTICKED}]")
GAP = "\uffff"
"""Keeps two words apart, but puts no space before punctuation. No text may hold this code."""
_GAP_BY_PUNCTUATION = re.compile(rf"{GAP}(?={GAP}|[.,;:)](?!\d))")


@dataclass(frozen=True)
class Look:
    font: str = ""
    points: float = 11
    colour: Colour | None = None
    """None is the automatic colour, which shows on any background."""
    background: Colour | None = WHITE
    """None if it is not known, as over a picture."""
    hidden: bool = False
    struck: bool = False
    deleted: bool = False
    raised: bool = False

    @property
    def unseen(self) -> bool:
        return self.hidden or self.points <= TINY_POINTS or alike(self.colour, self.background)

    @property
    def perhaps_unseen(self) -> bool:
        return self.background is None and alike(self.colour, WHITE)

    @property
    def gone(self) -> bool:
        """Whether what is anchored in the run, such as a note or a box, is out of force too."""
        return self.hidden or self.deleted

    def shown(self, text: str) -> str:
        if not is_symbol_font(self.font):
            return text
        return "".join(symbol(self.font, ord(each)) or each for each in text)


def bullet(sign: str) -> str:
    """A list's bullet as it is written. Ticks and empty rings are common as plain bullets."""
    mark = bullet_mark(sign)
    return mark if mark in (TICKED, UNTICKED, CROSS, "◉") else BULLET


class Paragraph:
    def __init__(self) -> None:
        self._runs: list[tuple[str, bool]] = []
        self.label = ""
        """Its number or bullet."""
        self.lost_text = False
        self.doubts: list[str] = []
        self.attached: list[str] = []
        """The paragraphs of the text boxes and pictures that are anchored in it."""

    def write(self, text: str, is_raised: bool = False) -> None:
        if text:
            self._runs.append((text, is_raised))

    def texts(self) -> list[str]:
        """Its own text, which line breaks may make several paragraphs."""
        text = _GAP_BY_PUNCTUATION.sub("", self._joined()).replace(GAP, " ")
        text = _BOX.sub(_spaced, text)
        texts = paragraphs(typed_lines(text)) if "\n" in text else [clean(text)]
        if any(texts) or not self.lost_text:
            texts[:1] = [clean(" ".join([self.label, *texts[:1]]))]
        return [each for each in texts if each and each != BULLET]

    def as_label(self) -> str:
        text = clean(self._joined())
        return bullet(text) if len(text) == 1 and not text.isalnum() else text

    def _joined(self) -> str:
        return paired_surrogates(joined_runs(self._runs))


def _spaced(box: re.Match[str]) -> str:
    after_word = box.string[box.start() - 1 : box.start()].isalnum()
    return f"{' ' * after_word}{box[0]} "
