"""How a run of text looks, and a paragraph that is built from such runs."""

import re
from dataclasses import dataclass
from itertools import groupby

from paraph.reviews.documents.characters import clean
from paraph.reviews.documents.extraction import TICKED, UNTICKED
from paraph.reviews.documents.flow import paragraphs, typed_lines
from paraph.reviews.documents.superscripts import raised
from paraph.reviews.documents.symbols import BULLET, CROSS, is_symbol_font, symbol

Colour = tuple[int, int, int]
WHITE, BLACK = (255, 255, 255), (0, 0, 0)

_LEAST_CONTRAST = 16
"""Out of 255, in the channel that differs most."""
_TINY_POINTS = 2
_BOX = re.compile(f"[{TICKED}{UNTICKED}]")
_CONTEXT = 40
# Ticks and rings are common as plain bullets, so they are not among these.
_BULLET_MARKS = {
    **dict.fromkeys("☐□◻▢❏❐❑❒", UNTICKED),
    **dict.fromkeys("☒☑⊠", TICKED),
    **dict.fromkeys("✗✘", CROSS),
}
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
        return self.hidden or self.points <= _TINY_POINTS or alike(self.colour, self.background)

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


def alike(one: Colour | None, other: Colour | None) -> bool:
    if one is None or other is None:
        return False
    return all(abs(a - b) < _LEAST_CONTRAST for a, b in zip(one, other, strict=True))


def hex_colour(text: str | None) -> Colour | None:
    """Read '#rrggbb', 'rrggbb' or Excel's 'aarrggbb'."""
    if not re.fullmatch("#?(?:[0-9a-fA-F]{2}){3,4}", text or ""):
        return None
    red, green, blue = bytes.fromhex((text or "")[-6:])
    return red, green, blue


def bullet(sign: str) -> str:
    """A list's bullet as it is written. Only a box or a cross says more than a dot does."""
    return _BULLET_MARKS.get(sign.strip(), BULLET)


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
        groups = [
            ("".join(text for text, _ in runs), is_raised)
            for is_raised, runs in groupby(self._runs, key=lambda run: run[1])
        ]
        pieces, before = [], ""
        for index, (text, is_raised) in enumerate(groups):
            if is_raised:
                after = groups[index + 1][0][:_CONTEXT] if index + 1 < len(groups) else ""
                text = raised(before.rpartition("\n")[2], text, after.partition("\n")[0])
            pieces.append(text)
            before = (before + text)[-_CONTEXT:]
        # RTF writes a rare character as two surrogates.
        return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _spaced(box: re.Match[str]) -> str:
    after_word = box.string[box.start() - 1 : box.start()].isalnum()
    return f"{' ' * after_word}{box[0]} "
