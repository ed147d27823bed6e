"""Describe a drawing in the same terms, whether it is written in DrawingML or in the older VML."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from paraph.reviews.documents.docx.package import ALTERNATIVES, EMU, W, is_on, points
from paraph.reviews.documents.docx.styles import UNKNOWN, WHITE
from paraph.reviews.documents.elements import Element, local_name

Form = Literal["line", "rectangle", "other"]
Origin = Literal["text", "margin", "page", "edge"]
"""What an offset is measured from. "edge" is a place in the page's margins."""

_SMALL = 26
"""A tick box is at most this many points wide and high."""
_MARGIN = 72
_VML = "{urn:schemas-microsoft-com:vml}"
_VML_SHAPES = ("shape", "rect", "roundrect", "oval", "line", "polyline", "curve", "arc", "image")
_ORIGINS: dict[str, Origin] = {
    "page": "page",
    "margin": "margin",
    "topMargin": "page",
    "leftMargin": "page",
    **dict.fromkeys(("paragraph", "line", "column", "character", "text", "char"), "text"),
}
_COLOURS = {"white": WHITE, "bg1": WHITE, "lt1": WHITE, "window": WHITE, "black": "000000"}


@dataclass
class Shape:
    form: Form
    fill: str | None
    """A colour or UNKNOWN. It is None if what lies under the shape shows through."""
    outlined: bool


@dataclass
class Drawing:
    """A picture, a shape or a group of them. Its lengths are in points."""

    width: float = 0
    height: float = 0
    floats: bool = False
    overlaps: bool = False
    """Whether it floats where text may be, and does not push the text aside."""
    behind: bool = False
    x: float | None = 0
    y: float | None = 0
    """An offset is None if the drawing is aligned instead."""
    x_origin: Origin = "text"
    y_origin: Origin = "text"
    shapes: list[Shape] = field(default_factory=list)
    parts: dict[str, list[Element]] = field(default_factory=dict)
    """Its elements by their local names, without those inside its text boxes."""

    @property
    def is_small(self) -> bool:
        return 3 < max(self.width, self.height) <= _SMALL

    def all(self, *names: str) -> list[Element]:
        return [element for name in names for element in self.parts.get(name, ())]

    @property
    def pictures(self) -> list[Element]:
        return self.all("blip") + [each for each in self.all("imagedata") if _names_picture(each)]


def drawings_in(holder: Element) -> list[Drawing]:
    """Describe a w:drawing, a w:pict or a w:object."""
    if holder.tag == f"{W}drawing":
        return [_drawing_ml(holder)]
    tops = [child for child in holder if local_name(child) in (*_VML_SHAPES, "group")]
    return [_vml(top) for top in tops] or [Drawing(parts=_parts(holder))]


def _descendants(element: Element) -> Iterator[Element]:
    yield element
    if element.tag != f"{W}txbxContent":
        for child in element[:1] if element.tag == ALTERNATIVES else element:
            yield from _descendants(child)


def _parts(element: Element) -> dict[str, list[Element]]:
    parts: dict[str, list[Element]] = {}
    for each in _descendants(element):
        parts.setdefault(local_name(each), []).append(each)
    return parts


def _drawing_ml(holder: Element) -> Drawing:
    drawing = Drawing(parts=_parts(holder))
    if any(is_on(each.get("hidden")) for each in drawing.all("docPr")):
        return Drawing()
    for extent in drawing.all("extent")[:1]:
        drawing.width, drawing.height = points(extent.get("cx"), EMU), points(extent.get("cy"), EMU)
    for anchor in drawing.all("anchor")[:1]:
        drawing.floats, drawing.behind = True, is_on(anchor.get("behindDoc"))
        drawing.overlaps = not drawing.all(
            "wrapSquare", "wrapTight", "wrapThrough", "wrapTopAndBottom"
        )
        drawing.x, drawing.x_origin = _position(anchor.find("{*}positionH"), drawing.width)
        drawing.y, drawing.y_origin = _position(anchor.find("{*}positionV"), drawing.height)
    drawing.shapes = [_shape(shape) for shape in drawing.all("wsp", "sp", "cxnSp")]
    drawing.shapes += [Shape("line", None, True) for _ in drawing.all("contentPart")]  # Ink.
    return drawing


def _position(position: Element | None, size: float) -> tuple[float | None, Origin]:
    if position is None:
        return None, "text"
    offset = position.findtext(".//{*}posOffset")
    origin = _ORIGINS.get(position.get("relativeFrom", "text"), "edge")
    if offset is None:
        return None, _aligned(origin, position.findtext("{*}align", "center"), size)
    return points(offset, EMU), origin


def _aligned(origin: Origin, side: str, size: float) -> Origin:
    in_margin = origin == "page" and side not in ("center", "absolute") and size <= _MARGIN
    return "edge" if in_margin else origin


def _shape(shape: Element) -> Shape:
    preset = shape.find("{*}spPr/{*}prstGeom")
    name = "freeform" if preset is None else preset.get("prst", "")
    form: Form = "rectangle" if name in ("rect", "roundRect", "flowChartProcess") else "other"
    if name in ("line", "lineInv") or "Connector" in name:
        form = "line"
    fill = _paint(shape.find("{*}spPr"), shape.find("{*}style/{*}fillRef"))
    outline = _paint(shape.find("{*}spPr/{*}ln"), shape.find("{*}style/{*}lnRef"))
    return Shape(form, None if form == "line" else fill, outline is not None or form == "line")


def _paint(properties: Element | None, themed: Element | None) -> str | None:
    for child in () if properties is None else properties:
        name = local_name(child)
        if name == "noFill":
            return None
        if name.endswith("Fill"):
            alpha = child.find("*/{*}alpha")
            if alpha is not None and share(alpha.get("val"), 100_000) < 0.7:
                return None
            plain = name == "solidFill" and len(child) == 1 and len(child[0]) == 0
            return _colour(child[0].get("val", "")) if plain else UNKNOWN
    return None if themed is None or themed.get("idx") == "0" else UNKNOWN


def _colour(written: str) -> str:
    name = written.lower().lstrip("#").partition(" ")[0]
    return name if re.fullmatch("[0-9a-f]{6}", name) else _COLOURS.get(name, UNKNOWN)


def share(written: str | None, whole: int) -> float:
    """Read a fraction that is in parts of `whole`, in percent, or in VML's 65,536ths."""
    written = written or ""
    whole = {"%": 100, "f": 65_536}.get(written[-1:], whole)
    return points(written.rstrip("%f"), 1 / whole)


def _vml(top: Element) -> Drawing:
    pairs = (each.partition(":") for each in top.get("style", "").lower().split(";"))
    style = {name.strip(): setting.strip() for name, _, setting in pairs}

    def length(*names: str) -> float:
        return sum(points(style.get(name), 0.75) for name in names)

    def origin(axis: str, size: float) -> Origin:
        name = style.get(f"mso-position-{axis}-relative", "text")
        base = "page" if name.startswith(("top", "left")) else _ORIGINS.get(name, "edge")
        return _aligned(base, style.get(f"mso-position-{axis}", "absolute"), size)

    drawing = Drawing(length("width"), length("height"), parts=_parts(top))
    x, y = length("margin-left", "left"), length("margin-top", "top")
    if ends := ",".join(filter(None, map(top.get, ("from", "to", "points")))):
        numbers = [points(each, 0.75) for each in re.split("[, ]+", ends.strip())]
        xs, ys = numbers[::2], numbers[1::2] or [0]
        x, y = x + min(xs), y + min(ys)
        drawing.width, drawing.height = max(xs) - min(xs), max(ys) - min(ys)
    drawing.floats = style.get("position") == "absolute"
    drawing.behind = style.get("z-index", "").startswith("-")
    wraps = any(wrap.get("type", "none") != "none" for wrap in drawing.all("wrap"))
    drawing.overlaps = drawing.floats and not wraps
    drawing.x = x if style.get("mso-position-horizontal", "absolute") == "absolute" else None
    drawing.y = y if style.get("mso-position-vertical", "absolute") == "absolute" else None
    drawing.x_origin = origin("horizontal", drawing.width)
    drawing.y_origin = origin("vertical", drawing.height)
    drawing.shapes = [
        _vml_shape(shape)
        for shape in drawing.all(*_VML_SHAPES)
        if not any(map(_names_picture, shape.iterfind(f"{_VML}imagedata")))
    ]
    if style.get("visibility") == "hidden":
        return Drawing()
    return drawing


def _names_picture(element: Element) -> bool:
    """Word also writes an empty v:imagedata into shapes that have no picture."""
    return any(name.endswith(("}id", "}href", "}relid", "src")) for name in element.attrib)


def _vml_shape(shape: Element) -> Shape:
    name, kind = local_name(shape), shape.get("type", "")
    form: Form = "rectangle" if name.endswith("rect") or kind.endswith("t202") else "other"
    if name in ("line", "polyline", "curve", "arc") or kind.endswith(("t20", "t32")):
        form = "line"

    def painted(attribute: str, tag: str) -> bool:
        child = shape.find(_VML + tag)
        settings = (shape.get(attribute), None if child is None else child.get("on"))
        return not any(setting in ("f", "false") for setting in settings)

    fill = shape.find(f"{_VML}fill")
    opaque = fill is None or share(fill.get("opacity", "1"), 1) >= 0.7
    plain = fill is None or fill.get("type", "solid") == "solid"
    colour = _colour(shape.get("fillcolor", "white")) if plain else UNKNOWN
    filled = form != "line" and opaque and painted("filled", "fill")
    return Shape(form, colour if filled else None, painted("stroked", "stroke"))
