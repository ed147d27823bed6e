"""Gather a paragraph's runs, and write them as text."""

from dataclasses import dataclass, field
from typing import NamedTuple

from paraph.reviews.documents.characters import clean
from paraph.reviews.documents.docx.package import HALF_POINT, points
from paraph.reviews.documents.docx.styles import WHITE, Settings
from paraph.reviews.documents.elements import Element
from paraph.reviews.documents.extraction import TICKED, UNTICKED
from paraph.reviews.documents.flow import paragraphs, typed_lines
from paraph.reviews.documents.superscripts import joined_runs

BREAK = "\u2029"
"""This parts the paragraphs of a picture or a file that stands inside a Word paragraph."""


class _Piece(NamedTuple):
    text: str
    is_raised: bool


@dataclass
class Paragraph:
    style: str | None = None
    background: str = WHITE
    pieces: list[_Piece] = field(default_factory=list)
    origins: list[Element | None] = field(default_factory=list)
    """For each piece, the child of a run that holds it. It is None if the reader wrote it."""
    blocks: list[Element] = field(default_factory=list)
    """Its w:p elements. There are several if one runs on into the next."""
    depth: int = 0
    """Its level in its numbered list."""
    after: list[str] = field(default_factory=list)
    """The paragraphs of its text boxes, and of other things that float beside it."""
    doubts: list[str] = field(default_factory=list)
    """The reasons why it may not be what a person sees."""
    has_page_number: bool = False
    mark_follows: bool = False
    """Whether the next text is a footnote's own mark."""
    _baseline: Settings | None = None

    def add(self, text: str, is_raised: bool = False, origin: Element | None = None) -> None:
        if text:
            self.pieces.append(_Piece(text, is_raised))
            self.origins.append(origin)

    def add_run_text(
        self, text: str, origin: Element, settings: Settings, usual_size: float
    ) -> None:
        if not text:
            return
        is_raised = settings.get("vertAlign") == "superscript" or (
            "position" in settings and self._is_lifted(text, settings, usual_size)
        )
        if not is_raised:
            self._baseline = settings
        self.add(text, is_raised or self.mark_follows, origin)
        self.mark_follows = False

    def ending(self) -> str:
        return "".join(piece.text for piece in self.pieces[-20:])[-80:]

    def texts(self, label: str) -> list[str]:
        """Its own text. Line breaks and pictures can make several paragraphs of it."""
        text = joined_runs(self.pieces)
        for box in (TICKED, UNTICKED):
            text = text.replace(box, f"{box} ")
        texts = [
            each
            for part in text.split(BREAK)
            for each in (paragraphs(typed_lines(part)) if "\n" in part else [clean(part)])
            if each
        ]
        texts[:1] = [clean(" ".join([label, *texts[:1]]))]
        return [text for text in texts if text and text != "•"]

    def _is_lifted(self, text: str, settings: Settings, usual_size: float) -> bool:
        """Files converted from PDF shift whole words, so a lift alone does not make a mark."""
        if self._baseline is None:
            return False
        runs = (settings, self._baseline)
        height, height_before = (points(run.get("position"), HALF_POINT) for run in runs)
        size, size_before = (points(run.get("sz"), HALF_POINT, usual_size) for run in runs)
        attached = not (self.pieces[-1].text[-1].isspace() or text[0].isspace())
        lift = height - height_before
        return (lift >= 1 and size < 0.9 * size_before) or (lift >= 2 and attached)
