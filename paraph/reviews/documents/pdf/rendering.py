"""Render a page with only some of its text, to learn what really shows."""

import math
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property, reduce
from typing import TYPE_CHECKING, Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from paraph.reviews.documents.pdf.drawing import Box, Drawing, Run, Shape, around
from paraph.reviews.documents.pdf.words import Word, turn_box

if TYPE_CHECKING:
    from PIL.Image import Image

_LONG_SIDE = 1600
"""In pixels. It is about two to a point on a common page, which shows a full stop."""
_FEW_QUESTIONS = 3
"""After these, one rendering of the whole page is cheaper than one for each box."""
_FEW_PIXELS = 8
_FAINT = 16
"""A person does not see a difference of colour below this, out of 255."""


def only(drawing: Drawing, runs: Collection[Run]) -> AbstractContextManager[None]:
    """Switch off all other text for a while."""
    return _switched_off([run.handle for run in drawing.runs.values() if run not in runs])


@contextmanager
def _switched_off(others: list[Any]) -> Iterator[None]:
    for handle in others:
        pdfium.FPDFPageObj_SetIsActive(handle, False)
    try:
        yield
    finally:
        for handle in others:
            pdfium.FPDFPageObj_SetIsActive(handle, True)


class Patch(NamedTuple):
    """A part of a rendered page."""

    image: "Image"
    left: int
    top: int


class Rendering:
    """Only what a question needs is rendered, and Pillow is not imported until then.

    Boxes are in the page's own coordinates.
    """

    def __init__(self, page: pypdfium2.PdfPage, drawing: Drawing) -> None:
        self._page, self._drawing = page, drawing
        self._bounds: Box = page.get_bbox()
        self._scale = _LONG_SIDE / max(*page.get_size(), 1)
        self._questions = 0

    def ink_of(self, runs: set[Run]) -> Patch:
        """A mask of the pixels that these runs change, through whatever lies over them."""
        from PIL import ImageChops

        box = around([corner for run in runs for corner in (run.box[:2], run.box[2:])])
        full, bare = self._render(runs, box), self._render(set(), box)
        greatest = reduce(ImageChops.lighter, ImageChops.difference(full.image, bare.image).split())
        return full._replace(image=greatest.point([0] * _FAINT + [255] * (256 - _FAINT)))

    def crop(self, patch: Patch, box: Box, margin: int = 0) -> "Image":
        left, top, right, bottom = self._pixels(box, margin)
        x, y = patch.left, patch.top
        return patch.image.crop((left - x, top - y, right - x, bottom - y))

    def greys(self, box: Box) -> tuple[int, int]:
        """The darkest and lightest grey in a box, on the page without its text."""
        self._questions += 1
        patch = self._render(set(), box) if self._questions <= _FEW_QUESTIONS else self._bare
        pixels = self.crop(patch, box).convert("L").tobytes()
        return min(pixels), max(pixels)

    def is_flat(self, box: Box) -> bool:
        darkest, lightest = self.greys(box)
        return lightest - darkest < 1.5 * _FAINT

    @cached_property
    def _bare(self) -> Patch:
        return self._render(set(), self._bounds)

    @cached_property
    def _size(self) -> tuple[int, int]:
        """The page's width and height in pixels, without the turn that it is shown with."""
        width, height = (math.ceil(side * self._scale) for side in self._page.get_size())
        return (height, width) if self._page.get_rotation() % 180 else (width, height)

    def _pixels(self, box: Box, margin: int = 0) -> tuple[int, int, int, int]:
        """A box's left, top, right and bottom in pixels. It is on the page, and never empty."""
        (width, height), (x, _, right, y) = self._size, self._bounds
        scale = width / max(right - x, 0.01)
        left = min(max(round((box[0] - x) * scale) - margin, 0), width - 1)
        top = min(max(round((y - box[3]) * scale) - margin, 0), height - 1)
        right = min(max(round((box[2] - x) * scale) + margin, left + 1), width)
        return left, top, right, min(max(round((y - box[1]) * scale) + margin, top + 1), height)

    def _render(self, runs: set[Run], box: Box) -> Patch:
        (left, top, right, bottom), (width, height) = self._pixels(box, 2), self._size
        # PDFium's wrapper rounds each cut upward.
        cuts = [(cut - 0.5) / self._scale for cut in (left, height - bottom, width - right, top)]
        with only(self._drawing, runs):
            bitmap = self._page.render(
                self._scale,
                -self._page.get_rotation() % 360,
                cuts,
                may_draw_forms=False,
                draw_annots=False,
                rev_byteorder=True,
            )
        return Patch(bitmap.to_pil().convert("RGB"), left, top)


class Ink:
    """Tells whether the letters of some runs show."""

    def __init__(self, rendering: Rendering, runs: set[Run], covers: set[Shape]) -> None:
        self._rendering, self._runs, self._covers = rendering, runs, covers

    def shows(self, letter: Word) -> bool:
        """A clip often leaves the tips of a line's letters, so only their middle counts."""
        if letter.text.isalnum() and letter.right - letter.left > 1:
            left, top, right, bottom = letter.core
            middle = turn_box((left, top + 0.1 * letter.size, right, bottom), letter.angle)
            return bool(self._rendering.crop(self._seen, middle).getbbox())
        return bool(self._rendering.crop(self._seen, letter.layer.ink_box(letter), 1).getbbox())

    def shows_through(self, letter: Word) -> bool:
        """Whether the shapes over a letter leave most of its ink."""
        box = letter.layer.ink_box(letter)
        seen, whole = (
            self._rendering.crop(patch, box).tobytes().count(255)
            for patch in (self._seen, self._uncovered)
        )
        # A full stop has too few pixels for their number to mean much.
        return 2 * seen > whole if whole > _FEW_PIXELS else self.shows(letter)

    @cached_property
    def _seen(self) -> Patch:
        return self._rendering.ink_of(self._runs)

    @cached_property
    def _uncovered(self) -> Patch:
        with _switched_off([shape.handle for shape in self._covers]):
            return self._rendering.ink_of(self._runs)
