"""Find the paragraphs that a floating line, shape or picture may strike out, cover or mark.

A Word file does not say where its text falls on the page. The places here are estimates, so they
lead to misgivings, and never to leaving text out.
"""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace

from paraph.reviews.documents.docx.drawings import Drawing
from paraph.reviews.documents.docx.package import (
    HALF_POINT,
    TWIP,
    W,
    children,
    is_on,
    points,
    value,
)
from paraph.reviews.documents.docx.styles import WordStyles
from paraph.reviews.documents.elements import Element
from paraph.reviews.documents.extraction import Misgiving
from paraph.reviews.documents.reasons import (
    DRAWN_OVER,
    OVER_TEXT,
    UNREAD_MARK,
)

# Lines, signatures and stamps belong on such words.
_LABEL = re.compile(
    r"(?:(?:by|name|title|date|signature|signed|witness|for and on behalf of)\b[^.]{0,60}"
    r"|[\w ]{1,30}:)[\s_.]*",
    re.IGNORECASE,
)
_TITLE_SIZE = 18
_THIN = 4
_WIDE_FONT = 1.2
_DRIFT = 0.2
"""How far an estimate may be off, as a share of the distance that it spans."""


@dataclass
class _Band:
    """The estimated place of a paragraph, in points from the top of the document."""

    top: float
    text_top: float
    text_bottom: float
    lowest_bottom: float
    """Where its text would end in a wide font."""
    line: float
    right: float | None
    """Where its text ends, from the left margin, if it is one line that starts there."""
    texts: list[str]
    page_top: float
    """Where the last known page break before it is."""
    row: Element | None


def overlay_misgivings(
    body: Element,
    styles: WordStyles,
    texts: dict[Element, list[str]],
    drawings: dict[Element, list[Drawing]],
) -> list[Misgiving]:
    """`texts` and `drawings` give what was read from each paragraph."""
    suspects = [
        (paragraph, drawing, reason)
        for paragraph, anchored in drawings.items()
        for drawing in anchored
        if (reason := _reason(drawing))
    ]
    if not suspects:
        return []
    layout = _Layout(body, styles, texts, drawings)
    found = {
        Misgiving(reason, text): None
        for paragraph, drawing, reason in suspects
        if paragraph in layout.bands
        for band in layout.touched(layout.bands[paragraph], drawing)
        for text in band.texts
        if any(map(str.isalnum, text)) and (drawing.is_small or not _LABEL.fullmatch(text[:200]))
    }
    return list(found)


def _reason(drawing: Drawing) -> str | None:
    if not drawing.floats or "edge" in (drawing.x_origin, drawing.y_origin):
        return None
    if drawing.is_small:
        return UNREAD_MARK
    if not drawing.overlaps or (0 < drawing.height > drawing.width < _THIN):
        return None  # Text flows around it, or it is an upright rule.
    is_frame = drawing.width > 150 or drawing.height > 40
    strokes = any(
        (shape.outlined and not (shape.form == "rectangle" and is_frame) and not shape.fill)
        or (shape.fill and drawing.height < _THIN)
        for shape in drawing.shapes
    )
    if drawing.behind:
        # Files converted from PDF draw all their rules and underlines behind the text.
        alone = len(drawing.shapes) == 1
        return DRAWN_OVER if strokes and alone and drawing.y_origin == "text" else None
    if strokes:
        return DRAWN_OVER
    covers = drawing.pictures or any(shape.fill for shape in drawing.shapes)
    has_text = any(box.find(f".//{W}t") is not None for box in drawing.all("txbxContent"))
    return OVER_TEXT if covers or has_text else None


class _Layout:
    def __init__(
        self,
        body: Element,
        styles: WordStyles,
        texts: dict[Element, list[str]],
        drawings: dict[Element, list[Drawing]],
    ) -> None:
        self._styles, self._texts, self._drawings = styles, texts, drawings

        def measure(tag: str, name: str, default: float) -> float:
            found = body.findall(f".//{W}sectPr/{W}{tag}")
            return points(found[-1].get(W + name), TWIP, default) if found else default

        self._left, self._top = measure("pgMar", "left", 72), measure("pgMar", "top", 72)
        self._width = max(
            measure("pgSz", "w", 612) - self._left - measure("pgMar", "right", 72), 72
        )
        self._height = max(
            measure("pgSz", "h", 792) - self._top - measure("pgMar", "bottom", 72), 72
        )
        self._page_top = 0.0
        self.bands: dict[Element, _Band] = {}
        self._place(body, 0, self._width, None)
        self._ordered = sorted(self.bands.values(), key=lambda band: band.top)
        self._tops = [band.top for band in self._ordered]

    def touched(self, anchor: _Band, drawing: Drawing) -> Iterator[_Band]:
        left = drawing.x
        if left is not None and drawing.x_origin == "page":
            left -= self._left
        in_margin = left is not None and (left + drawing.width < 0 or left > self._width)
        if in_margin and not drawing.is_small:
            return
        if (reach := self._reach(anchor, drawing)) is None:
            return
        low, high = reach
        first = max(bisect_left(self._tops, low - self._height) - 1, 0)
        for band in self._ordered[first : bisect_left(self._tops, high)]:
            if drawing.y_origin == "text" and band.page_top != anchor.page_top:
                continue
            if drawing.is_small:
                same_row = band.row is not None and band.row is anchor.row
                if same_row or band.text_bottom > low:
                    yield band
                continue
            # A line near the foot of the letters underlines them, and one above them is a rule.
            inside = band.text_top + 0.15 * band.line < high
            bottom = band.lowest_bottom if band is anchor else band.text_bottom
            inside &= bottom - 0.2 * band.line > low
            beside = left is not None and band.right is not None and left > band.right
            if inside and not (beside and anchor.row is None):
                yield band

    def _reach(self, anchor: _Band, drawing: Drawing) -> tuple[float, float] | None:
        """The highest and lowest places that a drawing may lie on."""
        if drawing.y_origin == "text":
            top = anchor.top + (drawing.y or 0)
            bottom = top + drawing.height
            return (
                top - _DRIFT * max(abs(top - anchor.top) - anchor.line, 0),
                bottom + _DRIFT * max(abs(bottom - anchor.top) - anchor.line, 0),
            )
        if drawing.y is not None:
            y = drawing.y - self._top * (drawing.y_origin == "page")
            if y + drawing.height < 0 or y > self._height:
                return None
            if anchor.top - anchor.page_top < 0.8 * self._height:
                slack = _DRIFT * y + anchor.line
                top = anchor.page_top + y
                return top - slack, top + drawing.height + slack
        # Where its page starts is not known, so it may lie anywhere within a page of its anchor.
        return max(anchor.top - self._height, anchor.page_top), anchor.top + self._height

    def _place(self, parent: Element, y: float, width: float, row: Element | None) -> float:
        for block in children(parent, (f"{W}p", f"{W}tbl")):
            if block.tag == f"{W}p":
                y = self._place_paragraph(block, y, width, row)
                continue
            for inner in children(block, (f"{W}tr",)):
                cells = list(children(inner, (f"{W}tc",)))
                bottoms = [y + points(value(inner.find(f"{W}trPr"), "trHeight"), TWIP)]
                for cell in cells:
                    bottoms.append(
                        self._place(cell, y, _cell_width(cell, width / len(cells)), inner)
                    )
                y = max(bottoms)
        return y

    def _place_paragraph(
        self, paragraph: Element, y: float, width: float, row: Element | None
    ) -> float:
        def setting(tag: str, name: str) -> str | None:
            return self._styles.paragraph_setting(paragraph, tag, name)

        breaks = [each.get(f"{W}type") for each in paragraph.iterfind(f"{W}r/{W}br")]
        if is_on(value(paragraph.find(f"{W}pPr"), "pageBreakBefore")):
            y = self._page_top = y + self._height
        size, texts = self._size(paragraph), self._texts.get(paragraph, [])
        line = 1.2 * size
        if (spacing := points(setting("spacing", "line"), TWIP)) > 0:
            multiple = setting("spacing", "lineRule") in (None, "auto")
            line = line * spacing / 12 if multiple else max(spacing, size)
        indent = points(setting("ind", "left"), TWIP)
        length = 0.48 * size * sum(map(len, texts))
        lines, most_lines = (
            max(math.ceil(stretch * length / max(width - indent, 30)), 1) + breaks.count(None)
            for stretch in (1, _WIDE_FONT)
        )
        inline = [each.height for each in self._drawings.get(paragraph, ()) if not each.floats]
        text_top = y + points(setting("spacing", "before"), TWIP)
        text_bottom = text_top + max(lines * line, *inline, 0)
        plain = most_lines == 1 and row is None and paragraph.find(f"{W}r/{W}tab") is None
        plain &= setting("jc", "val") not in ("center", "right", "end")
        right = indent + 36 + _WIDE_FONT * length if plain else None
        lowest = text_bottom + (most_lines - lines) * line
        band = _Band(y, text_top, text_bottom, lowest, line, right, texts, self._page_top, row)
        self.bands[paragraph] = replace(band, texts=[]) if size >= _TITLE_SIZE else band
        y = text_bottom + points(setting("spacing", "after"), TWIP)
        section = paragraph.find(f"{W}pPr/{W}sectPr")
        if "page" in breaks or (section is not None and value(section, "type") != "continuous"):
            y = self._page_top = y + self._height
        return y

    def _size(self, paragraph: Element) -> float:
        style = value(paragraph.find(f"{W}pPr"), "pStyle") or self._styles.default
        run = next((r for r in children(paragraph, (f"{W}r",)) if r.findtext(f"{W}t")), None)
        settings = self._styles.run_settings(None if run is None else run.find(f"{W}rPr"), style)
        return max(points(settings.get("sz"), HALF_POINT, self._styles.size), 1)


def _cell_width(cell: Element, even_share: float) -> float:
    width = cell.find(f"{W}tcPr/{W}tcW")
    if width is None or width.get(f"{W}type", "dxa") != "dxa":
        return even_share
    return points(width.get(f"{W}w"), TWIP) or even_share
