"""Read a Word document's pictures as its pages show them."""

import io

from paraph.reviews.documents.docx.drawings import Drawing, drawings_in, share
from paraph.reviews.documents.docx.imports import unread
from paraph.reviews.documents.docx.package import Package, W
from paraph.reviews.documents.elements import Element, local_name
from paraph.reviews.documents.extraction import TICKED, UNTICKED, Extraction, Unreadable
from paraph.reviews.documents.metafiles import is_metafile, print_in

Crop = tuple[float, ...]
"""The shares of a picture that are cut from its left, top, right and bottom."""

_LOGO_WIDTH = 144
"""A picture that cannot be looked at is taken for a logo if it is no wider, in points."""
_LARGE_AREA = 20 * 72**2
_PLAIN_BYTES = 4_000
"""A picture in so few bytes may be a mere bar of colour."""
_LETTERHEAD_CHARACTERS = 60
_NEXT_STEP = "save the document as PDF, where OCR can read it."


class Pictures:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._read: dict[tuple[str, Crop], Extraction] = {}
        self._marks: dict[tuple[str, Crop], str | None] = {}

    def read(self, picture: Element, drawing: Drawing, in_margin: bool) -> Extraction:
        """Read an a:blip or a v:imagedata. A logo, a photo or a signature gives nothing."""
        sized = drawing.width > 0 and drawing.height > 0
        if sized and min(drawing.width, drawing.height) < 5:
            return Extraction([])  # A rule or a spacer.
        wide = drawing.width > _LOGO_WIDTH or not sized
        if (name := self._name(picture)) is None:
            cause = f"is only linked to, or is missing; {_NEXT_STEP}"
            return unread("A picture", cause) if wide else Extraction([])
        key = name, _crop(picture)
        if key not in self._read:
            data = self._package.picture(name)
            if is_metafile(data):
                return _metafile(data, drawing, in_margin, wide)
            self._read[key] = _recognised(data, key[1])
        return self._read[key]

    def mark(self, picture: Element) -> str | None:
        """The tick box or bullet that a small picture shows: '' if blank, None if unclear."""
        if (name := self._name(picture)) is None:
            return None
        key = name, _crop(picture)
        if key not in self._marks:
            self._marks[key] = _mark(self._package.picture(name), key[1])
        return self._marks[key]

    def bullet_box(self, bullet: Element) -> str | None:
        holders = bullet.iter(f"{W}pict", f"{W}drawing")
        pictures = (
            p for each in holders for drawing in drawings_in(each) for p in drawing.pictures
        )
        mark = next(map(self.mark, pictures), None)
        return mark if mark in (TICKED, UNTICKED) else None

    def _name(self, picture: Element) -> str | None:
        return self._package.target(picture, "embed") or self._package.target(picture)


def _crop(picture: Element) -> Crop:
    if local_name(picture) == "imagedata":
        sides = [
            share(picture.get(f"crop{side}"), 1) for side in ("left", "top", "right", "bottom")
        ]
    elif (cut := next(picture.itersiblings("{*}srcRect"), None)) is not None:
        sides = [share(cut.get(side), 100_000) for side in "ltrb"]
    else:
        sides = [0] * 4
    return tuple(min(max(side, 0), 1) for side in sides)


def _box(size: tuple[int, int], crop: Crop) -> tuple[int, int, int, int]:
    left, top = round(size[0] * crop[0]), round(size[1] * crop[1])
    right, bottom = round(size[0] * (1 - crop[2])), round(size[1] * (1 - crop[3]))
    return left, top, max(right, left + 1), max(bottom, top + 1)


def _recognised(data: bytes, crop: Crop) -> Extraction:
    # This loads Pillow and NumPy, which a document without pictures does not need.
    from paraph.reviews.documents.ocr.frames import Frames

    # Word shows only the first page of a TIFF.
    if any(crop) or data.startswith((b"II", b"MM")) or len(data) < _PLAIN_BYTES:
        try:
            image = Frames(data).page(0, "RGB")
        except Unreadable as refusal:
            return unread("A picture", str(refusal))
        image = image.crop(_box(image.size, crop))
        greys = [grey for grey, count in enumerate(image.convert("L").histogram()) if count]
        if greys[-1] - greys[0] < 8:
            return Extraction([])
        shown = io.BytesIO()
        image.save(shown, "BMP")
        data = shown.getvalue()
    from paraph.reviews.documents.ocr.pictures import read_picture  # It is slower still to load.

    return read_picture(data)


def _mark(data: bytes, crop: Crop) -> str | None:
    import numpy as np

    from paraph.reviews.documents.ocr.frames import Frames

    try:
        image = Frames(data).page(0)
    except Unreadable:
        return None
    image = image.crop(_box(image.size, crop))
    image.thumbnail((128, 128))
    ink = np.asarray(image) < 200
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    if not rows.size:
        return ""
    ink = ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    side = min(ink.shape)
    if side < 6 or max(ink.shape) > 1.25 * side:
        return "•" if ink.mean() > 0.7 else None
    rim, inset = max(side // 8, 1), max(side // 5, 2)
    inside = ink[inset:-inset, inset:-inset].mean()
    if inside > 0.98:
        # A filled square may be a chosen box, but a filled circle is a bullet.
        return "•" if ink.mean() < 0.9 else None
    edges = (ink[:rim], ink[-rim:], ink.T[:rim], ink.T[-rim:])
    if not all(edge.any(axis=0).mean() > 0.85 for edge in edges):
        return None
    if inside == 0:
        return UNTICKED
    return TICKED if 0.08 < inside < 0.7 else None


def _metafile(data: bytes, drawing: Drawing, in_margin: bool, wide: bool) -> Extraction:
    """Count a vector picture as unread if it draws text, or is large enough to hide some."""
    characters, opaque = print_in(data)
    if in_margin:
        has_print = characters > _LETTERHEAD_CHARACTERS
    else:
        large = drawing.width * drawing.height > _LARGE_AREA
        has_print = characters > 0 or large or (opaque and wide)
    if not has_print or drawing.all("signatureline"):
        return Extraction([])
    return unread("A picture", f"is a vector drawing, such as EMF or WMF; {_NEXT_STEP}")
