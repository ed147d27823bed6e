"""The size and place of an OpenDocument text's shapes and frames."""

from paraph.reviews.documents.elements import Element, attributes, local_name
from paraph.reviews.documents.extraction import integer
from paraph.reviews.documents.odt.package import Package
from paraph.reviews.documents.odt.styles import Styles, points
from paraph.reviews.documents.richtext.shapes import Shape

_DRAW = "{urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}"
_TO_PARAGRAPH = ("paragraph", "paragraph-content", "char", "line", "text", "baseline")


def is_drawing(element: Element) -> bool:
    return str(element.tag).startswith(_DRAW) and local_name(element) != "text-box"


def has_backdrop(package: Package, styles: Styles) -> bool:
    """Whether a shape lies behind the text, where white words may show against it."""
    drawings = package.body.iter(f"{_DRAW}*")
    return any(_is_behind(_style(each, styles)) for each in drawings)


def _style(drawing: Element, styles: Styles) -> dict[str, str]:
    name = attributes(drawing).get("style-name")
    return styles.properties("graphic", name) if name else {}


def _is_behind(style: dict[str, str]) -> bool:
    return style.get("run-through") == "background" and style.get("wrap") == "run-through"


def is_cropped(drawing: Element, styles: Styles) -> bool:
    sides = _style(drawing, styles).get("clip", "").removeprefix("rect(").replace(",", " ").split()
    return any(points(side) > 0 for side in sides)


def drawn_shape(drawing: Element, styles: Styles) -> Shape:
    given, style = attributes(drawing), _style(drawing, styles)
    width, height, top = _extent(drawing)
    if given.get("anchor-type") == "as-char":
        return Shape(width, height)
    # A line strikes text from behind as well as from in front.
    is_line = "y1" in given or (height < 3 < width and local_name(drawing) != "frame")
    # Unless its style says otherwise, text flows around a frame and runs through a shape.
    wrap = style.get("wrap", "parallel" if local_name(drawing) == "frame" else "run-through")
    over_text = wrap == "run-through" and (is_line or not _is_behind(style))
    on_page = given.get("anchor-type") == "page"
    on_page = on_page or style.get("vertical-rel", "paragraph") not in _TO_PARAGRAPH
    over_text = over_text and not (is_line and width < 1)
    page = max(integer(given.get("anchor-page-number"), 1), 1)
    return Shape(width, height, None if on_page else top, over_text, page)


def _extent(drawing: Element) -> tuple[float, float, float]:
    """Return a drawing's width, height and top."""
    given = attributes(drawing)
    if "y1" in given:
        x1, y1, x2, y2 = (points(given.get(name)) for name in ("x1", "y1", "x2", "y2"))
        return abs(x2 - x1), abs(y2 - y1), min(y1, y2)
    if local_name(drawing) == "g" and (parts := list(map(_extent, filter(is_drawing, drawing)))):
        top = min(top for _, _, top in parts)
        return max(w for w, _, _ in parts), max(y + h for _, h, y in parts) - top, top
    least = attributes(drawing.find("{*}text-box")).get("min-height")
    # A turned shape has its place in a transform, as "rotate (1.2) translate (3cm 4cm)".
    moved = given.get("transform", "").rpartition(" ")[2]
    height = points(given.get("height", least))
    return points(given.get("width")), height, points(given.get("y", moved))
