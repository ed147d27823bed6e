"""Turn a picture upright and level at the size that Tesseract reads best, and map places back."""

import math
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from paraph.reviews.documents.extraction import Point
from paraph.reviews.documents.ocr import ink
from paraph.reviews.documents.ocr.words import Box

_GLYPH_HEIGHT = 20
"""The usual height of a letter, in pixels, after scaling. It is that of 11 points at 280 dpi."""
_MOST_PIXELS = 24_000_000
_BORDER = 24


@dataclass(frozen=True)
class Upright:
    image: Image.Image
    """Grey, dark on white."""
    degrees: float
    """How far the original was turned, anticlockwise."""
    scale: float
    original_size: tuple[int, int]

    def to_original(self, x: float, y: float) -> Point:
        """A pixel's place in the original picture, in shares of its width and height."""
        cos, sin = math.cos(math.radians(self.degrees)), math.sin(math.radians(self.degrees))
        x, y = (x - self.image.width / 2) / self.scale, (y - self.image.height / 2) / self.scale
        width, height = self.original_size
        return 0.5 + (x * cos - y * sin) / width, 0.5 + (x * sin + y * cos) / height

    def without(self, mask: Image.Image, kept: Box) -> "Upright":
        """Whiten what a mask of the original picture marks, except in a box of this one."""
        size = [max(round(side * self.scale), 1) for side in self.original_size]
        turned = mask.resize((size[0], size[1])).rotate(self.degrees, expand=True)
        image = self.image.copy()
        image.paste(255, (_BORDER, _BORDER), turned)
        image.paste(self.image.crop(kept), kept)
        return replace(self, image=image)

    def flipped(self) -> "Upright":
        image = self.image.transpose(Image.Transpose.ROTATE_180)
        return Upright(image, (self.degrees + 180) % 360, self.scale, self.original_size)


def straighten(image: Image.Image, glyphs: ink.Boxes) -> Upright:
    """Level a picture on white that has these glyphs. It may still be upside down."""
    degrees = ink.direction(glyphs) if len(glyphs) >= 6 else 0.0
    sides = glyphs[:, 2:] - glyphs[:, :2]
    heights = sides[:, 1 if abs(degrees) < 45 else 0]
    # Weighing by size keeps specks and the dots of shading from passing for the usual letter.
    usual = np.median(np.repeat(heights, sides.min(axis=1).clip(max=15))) if len(sides) else 20
    scale = min(_GLYPH_HEIGHT / usual, 4, math.sqrt(_MOST_PIXELS / image.width / image.height))
    size = image.size
    if 0.9 < scale < 1.1:
        scale = 1
    else:
        scaled = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
        image = image.resize(scaled, Image.Resampling.BICUBIC)
    image = image.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    bordered = Image.new("L", (image.width + 2 * _BORDER, image.height + 2 * _BORDER), 255)
    bordered.paste(image, (_BORDER, _BORDER))
    return Upright(bordered, degrees, float(scale), size)
