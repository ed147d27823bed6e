"""Decode a picture file into grey pages, each as a viewer shows it."""

import io
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import Image, ImageOps

from paraph.reviews.documents import limits
from paraph.reviews.documents.extraction import Unreadable

FORMATS = ("JPEG", "PNG", "TIFF", "GIF", "BMP", "WEBP")
"""Pillow opens others too, and starts Ghostscript for one of them."""
DAMAGED = "is a damaged picture; save or download it again."
_WORKING_PIXELS = 16_000_000
_NEW_SUBFILE_TYPE = 254


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow warns of odd metadata, and of large sizes.
            yield
    except Image.DecompressionBombError:
        raise Unreadable(_too_large()) from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, KeyError, IndexError):
        raise Unreadable(DAMAGED) from None


def _too_large() -> str:
    return (
        f"is a picture of over {limits.PIXELS // 10**6} million pixels, the limit; "
        "save it at a lower resolution, such as 300 dpi."
    )


class Frames:
    """A picture file's pages. Only a TIFF has several. Everything here raises Unreadable."""

    def __init__(self, data: bytes) -> None:
        with _decoding():
            self._file = Image.open(io.BytesIO(data), formats=FORMATS)
            self._indices = self._tiff_pages() if self._file.format == "TIFF" else [0]

    def __len__(self) -> int:
        return len(self._indices)

    def _tiff_pages(self) -> list[int]:
        """Leave out thumbnails, and stop counting once past the limit."""
        pages: list[int] = []
        for index in range(2 * limits.SCANNED_PAGES + 2):
            try:
                self._file.seek(index)
            except EOFError:
                break
            if not (pages and self._file.getexif().get(_NEW_SUBFILE_TYPE, 0) & 1):
                pages.append(index)
        return pages

    def page(self, index: int, mode: str = "L") -> Image.Image:
        """A page, counted from 0, after its EXIF orientation and with square pixels."""
        with _decoding():
            self._file.seek(self._indices[index])
            if self._file.width * self._file.height > limits.PIXELS:
                raise Unreadable(_too_large())
            across, down = (float(each) for each in self._file.info.get("dpi", (1, 1)))
            if self._file.getexif().get(0x0112, 1) in (5, 6, 7, 8):
                across, down = down, across
            image = _opaque(ImageOps.exif_transpose(self._file), mode)
        # A fax has half as many rows to the inch as columns.
        stretch = across / down if down > 0 and 0.2 < across / down < 5 else 1
        width, height = image.width * max(1 / stretch, 1), image.height * max(stretch, 1)
        shrink = min(math.sqrt(_WORKING_PIXELS / (width * height)), 1)
        size = max(round(width * shrink), 1), max(round(height * shrink), 1)
        return image if size == image.size else image.resize(size, Image.Resampling.BICUBIC)


def _opaque(image: Image.Image, mode: str) -> Image.Image:
    if image.mode.startswith(("I", "F")):  # Pillow would clip these to 8 bits, not scale them.
        levels = np.nan_to_num(np.asarray(image, np.float32))
        levels *= 255 / max(float(levels.max()), 1e-6)
        image = Image.fromarray(levels.clip(0, 255).astype(np.uint8))
    elif image.has_transparency_data:
        image = image.convert("RGBA")
        paper = Image.new(mode, image.size, "white")
        paper.paste(image.convert(mode), mask=image.getchannel("A"))
        return paper
    return (image.getchannel("L") if image.mode == "LAB" else image).convert(mode)
