"""Render a page with only some of its text, to learn what really shows."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cached_property, reduce
from typing import TYPE_CHECKING

import pypdfium2
import pypdfium2.raw as pdfium

from paraph.reviews.documents.pdf.drawing import Box, Drawing, Run, common

if TYPE_CHECKING:
    from PIL.Image import Image

_LONG_SIDE = 1600
"""In pixels. It is about two to a point on a common page, which shows a full stop."""
_FAINT = 16
"""A person does not see a difference of colour below this, out of 255."""


@contextmanager
def only(drawing: Drawing, runs: Collection[Run]) -> Iterator[None]:
    """Switch off all other text for a while."""
    others = [run.handle for run in drawing.runs.values() if run not in runs]
    for handle in others:
        pdfium.FPDFPageObj_SetIsActive(handle, False)
    try:
        yield
    finally:
        for handle in others:
            pdfium.FPDFPageObj_SetIsActive(handle, True)


class Rendering:
    """Nothing is rendered, and Pillow is not imported, until a question needs it.

    Boxes are in the page's own coordinates.
    """

    def __init__(self, page: pypdfium2.PdfPage, drawing: Drawing) -> None:
        self._page, self._drawing = page, drawing
        self._bounds: Box = page.get_bbox()
        self._scale = _LONG_SIDE / max(*page.get_size(), 1)

    def ink_of(self, runs: set[Run]) -> "Image":
        """A mask of the pixels that these runs change, through whatever lies over them."""
        from PIL import ImageChops

        difference = ImageChops.difference(self._render(runs), self._bare)
        greatest = reduce(ImageChops.lighter, difference.split())
        return greatest.point([0] * _FAINT + [255] * (256 - _FAINT))

    def crop(self, image: "Image", box: Box) -> "Image":
        left, bottom, right, top = common(box, self._bounds)
        x, y, scale = self._bounds[0], self._bounds[3], self._scale
        x0, y0 = round((left - x) * scale), round((y - top) * scale)
        x1, y1 = round((right - x) * scale), round((y - bottom) * scale)
        return image.crop((x0, y0, max(x1, x0 + 1), max(y1, y0 + 1)))

    def greys(self, box: Box) -> tuple[int, int]:
        """The darkest and lightest grey in a box, on the page without its text."""
        pixels = self.crop(self._bare, box).convert("L").tobytes()
        return min(pixels), max(pixels)

    def is_flat(self, box: Box) -> bool:
        darkest, lightest = self.greys(box)
        return lightest - darkest < 1.5 * _FAINT

    @cached_property
    def _bare(self) -> "Image":
        return self._render(set())

    def _render(self, runs: set[Run]) -> "Image":
        unturned = -self._page.get_rotation() % 360
        with only(self._drawing, runs):
            bitmap = self._page.render(
                self._scale, unturned, may_draw_forms=False, draw_annots=False, rev_byteorder=True
            )
        image: Image = bitmap.to_pil().convert("RGB")
        return image
