"""The size, place and fill of an RTF file's shapes and pictures."""

import struct

from paraph.reviews.documents.colours import WHITE, Colour
from paraph.reviews.documents.extraction import integer
from paraph.reviews.documents.richtext.shapes import Shape
from paraph.reviews.documents.rtf.syntax import Group

_TWIPS = 20
_NO_WRAPPING = (3, 5)
_TALLEST_PATCH = 40
_LINES = (20, 32)
_TO_PARAGRAPH = (2, 3)
_SHAPES = ("shp", "shpgrp")


def properties(shape: Group) -> dict[str, Group]:
    holder = shape.first("shpinst") or shape
    own = (each for each in holder if isinstance(each, Group) and each.name == "sp")
    return {each.first("sn").text().strip(): each.first("sv") for each in own}


def _number(values: dict[str, Group], name: str, default: int) -> int:
    return integer(values[name].text().strip(), default) if name in values else default


def fill_colour(shape: Group) -> Colour | None:
    """None if what is behind the shape's text is not one known colour."""
    values = properties(shape)
    if not _number(values, "fFilled", 1) or _number(values, "fillType", 0):
        return None
    if (packed := _number(values, "fillColor", -1)) < 0:
        return WHITE
    return packed & 255, packed >> 8 & 255, packed >> 16 & 255


def has_backdrop(root: Group) -> bool:
    """Whether a shape lies behind the text, where white words may show against it."""
    return any(map(_is_behind, root.groups(*_SHAPES)))


def _is_behind(shape: Group) -> bool:
    placed = shape.first("shpinst").words()
    return bool(placed.get("shpfblwtxt") or _number(properties(shape), "fBehindDocument", 0))


def floating_shape(shape: Group) -> Shape:
    words, values = shape.words() | shape.first("shpinst").words(), properties(shape)
    width = abs(words.get("shpright", 0) - words.get("shpleft", 0)) / _TWIPS
    height = abs(words.get("shpbottom", 0) - words.get("shptop", 0)) / _TWIPS
    if _number(values, "fPseudoInline", 0):
        return Shape(width, height)
    on_page = "shpbypage" in words or "shpbymargin" in words
    on_page = on_page or _number(values, "posrelv", 2) not in _TO_PARAGRAPH
    # A line strikes text from behind as well as from in front.
    is_line = _number(values, "shapeType", 0) in _LINES
    # LibreOffice writes that text flows around any shape with words in it, even a patch on a line.
    is_patch = height <= _TALLEST_PATCH and not on_page and bool(shape.first("shptxt"))
    in_the_way = words.get("shpwr", 3) in _NO_WRAPPING or (
        is_patch and fill_colour(shape) is not None
    )
    over_text = in_the_way and (is_line or not _is_behind(shape))
    top = None if on_page else words.get("shptop", 0) / _TWIPS
    return Shape(width, height, top, over_text and not (is_line and width < 1))


def old_drawing(drawing: Group) -> Shape:
    """A drawing object of Word 95."""
    words = drawing.words()
    top = words.get("dpy", 0) / _TWIPS if "dobypara" in words else None
    return Shape(words.get("dpxsize", 0) / _TWIPS, words.get("dpysize", 0) / _TWIPS, top, True)


def picture_shape(picture: Group) -> Shape:
    words = picture.words()
    return Shape(
        words.get("picwgoal", 0) * words.get("picscalex", 100) / 100 / _TWIPS,
        words.get("pichgoal", 0) * words.get("picscaley", 100) / 100 / _TWIPS,
    )


def is_cropped(picture: Group) -> bool:
    words = picture.words()
    return any(words.get(f"piccrop{side}", 0) > 0 for side in "ltrb")


def picture_file(picture: Group) -> bytes:
    data = picture.data()
    if "dibitmap" in picture.words():  # It is a BMP file without its first header.
        return b"BM" + struct.pack("<I8x", len(data) + 14) + data
    return data
