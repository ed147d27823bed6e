"""HTML as a browser shows it: with its list numbers, and without what is hidden or struck out."""

import re
from collections.abc import Iterable, Mapping
from itertools import count, pairwise
from typing import NamedTuple

from lxml import etree

from paraph.reviews.documents import limits
from paraph.reviews.documents.answers import is_mark
from paraph.reviews.documents.extraction import (
    HIDDEN,
    STRUCK,
    Aside,
    Extraction,
    Misgiving,
    Omissions,
    integer,
)
from paraph.reviews.documents.html import (
    boxes,
    covers,
    css,
    elements,
    embedded,
    forms,
    grids,
    notes,
)
from paraph.reviews.documents.html.appearance import doubt_about, in_symbols, inherit, omitted_as
from paraph.reviews.documents.html.lists import Lists
from paraph.reviews.documents.html.parts import Parts, address
from paraph.reviews.documents.html.pictures import source
from paraph.reviews.documents.html.writer import Writer
from paraph.reviews.documents.symbols import is_symbol_font
from paraph.reviews.documents.tables import table_paragraphs

_REPLACED = embedded.TAGS | {"input", "select", "textarea", "br", "hr"}
_PAGE_BREAKS = ("always", "page")
_DEEPEST_FRAME = 5
_SPACES = re.compile(r"[ \t\n\f]+")


def read_html(text: str, pictures: Mapping[str, bytes] | None = None) -> Extraction:
    """Read a page. `pictures` holds the files that came with it, by URL or as "cid:name"."""
    return read_page(text, Parts({address(url): data for url, data in (pictures or {}).items()}))


def read_page(text: str, parts: Parts) -> Extraction:
    return _HtmlReader(text, parts, _Framing((text,), count(1))).read()


class _Framing(NamedTuple):
    pages: tuple[str, ...]
    """The page that is being read, and those that it is a frame of."""
    frames: "count[int]"


class _HtmlReader:
    def __init__(self, text: str, parts: Parts, framing: _Framing) -> None:
        self._root = root = elements.parsed(text)
        if (base := root.find("head/base[@href]")) is not None:
            parts = parts.seen_from(base.get("href", ""))
        self._framing = framing
        self._account = Extraction([])
        self._omissions = Omissions()
        self._out = Writer(self._account)
        self._styles = css.Cascade(root, parts)
        self._controls = forms.Controls(root, self._styles)
        self._embedded = embedded.Embedded(root, parts, self._out, self._account, self._frame)
        self._improvised = grids.improvised_tables(root, self._styles)
        self._lists = Lists()
        self._covered = covers.covered_areas(root, self._styles)
        self._rows: list[list[grids.SpanningCell]] = []

    def read(self) -> Extraction:
        if any(area.tag in ("html", "body") for area in self._covered):
            self._account.misgivings.append(Misgiving(covers.COVER))
            self._covered.clear()
        self._visit(self._root, {})
        self._end_table()
        texts, account = self._out.finish(), self._account
        # A mark that is a paragraph of its own was laid out as a table in a way that is not read.
        account.misgivings += [
            Misgiving(grids.STRAY_MARK, above)
            for above, text in pairwise(texts)
            if text in ("X", "x", "✓", "✔") and len(above) > 20 and not is_mark(above)
        ]
        account.paragraphs[:0] = texts
        self._embedded.pictures.close(sum(map(len, texts)))
        account.warnings[:0] = self._omissions.warnings()
        return account

    def _visit(self, element: etree._Element, inherited: css.Properties) -> None:
        tag, out = element.tag, self._out
        if not isinstance(tag, str):
            if forms.is_lost_field(element):
                out.doubt(forms.LOST_FIELD)
            return
        box = self._controls.box(element)
        if tag in elements.NOT_TEXT and box is None and not elements.shows_anyway(element):
            return
        style = self._styles.of(element)
        if (omitted := omitted_as(element, style)) and not self._controls.is_restyled(element):
            self._omissions.add(omitted, "".join(element.itertext()))
            out.has_struck |= omitted == STRUCK
            return
        inherited = inherit(inherited, element, style)
        if element in self._covered:
            inherited["doubt"] = covers.COVER
        elif reason := doubt_about(element, style, self._styles):
            inherited["doubt"] = reason
        display = style.get("display", "block" if tag in elements.BLOCKS else "inline")
        is_cell = tag in ("td", "th")
        if not is_cell and notes.is_line_number(element, style, out.in_line):
            out.write(" ")
            return
        may_be_box = box is None and not is_cell and tag not in _REPLACED
        if may_be_box and (drawn := boxes.drawn_box(element, style, self._styles)) is not None:
            out.box(drawn)
            return
        if may_be_box and not out.in_line and (blank := boxes.underlined_blank(element, style)):
            out.write(f"{blank} ")
            return
        block = not display.startswith("inline") and tag not in ("input", "select", "img", "svg")
        if block:
            out.end_block()
        elif notes.is_raised(element, style, out.last_character):
            inherited["raised"] = "yes"
        if tag == "hr" or style.get("break-before") in _PAGE_BREAKS:
            self._turn_page()
        if box is not None:
            out.box(box, is_control=True)
        start, in_control = len(out.lines), out.in_control
        out.in_control |= self._controls.owns(element)

        if tag == "tr" or display == "table-row" or element.get("role") == "row":
            self._row(grids.cells_of(element), inherited)
        elif element in self._improvised:
            for cells in self._improvised[element]:
                self._row(cells, inherited)
            self._end_table()
        elif block and notes.holds_notes(element, style):
            with out.apart() as (texts, _):
                self._content(element, style, inherited)
            self._account.paragraphs += map(Aside, texts)
        elif not self._replaced(element, style, inherited):
            self._content(element, style, inherited)

        out.in_control = in_control
        if tag == "table" or display == "table":
            self._end_table()
        if block:
            out.end_block()
            out.attach_boxes(start)
        elif display == "inline-block" or notes.is_in_margin(style):
            out.write(" ")
        if style.get("break-after") in _PAGE_BREAKS:
            self._turn_page()

    def _content(
        self, element: etree._Element, style: css.Properties, inherited: css.Properties
    ) -> None:
        tag, out = element.tag, self._out
        if tag in ("ol", "ul"):
            self._lists.open(element, style)
        elif tag == "li":
            self._item(element, style, inherited)
        out.separate |= tag in elements.STAND_ALONE
        if (box := boxes.generated_box(element, self._styles)) is not None:
            out.box(box)
        else:
            self._generated(element, "before", inherited)
        self._write(element.text, inherited)
        for child in element:
            self._visit(child, inherited)
            self._write(child.tail, inherited)
        if box is None:
            self._generated(element, "after", inherited)
        if tag in elements.STAND_ALONE or tag in ("ol", "ul"):
            out.end_block()
            out.separate |= tag in elements.STAND_ALONE
        if tag in ("ol", "ul"):
            self._lists.close()
            out.label = ""

    def _replaced(
        self, element: etree._Element, style: css.Properties, inherited: css.Properties
    ) -> bool:
        """Write an element that shows something other than its text. Return False for any other."""
        tag, out = element.tag, self._out
        if tag == "br":
            out.write("\n")
        elif tag == "button":
            self._write("".join(element.itertext()), inherited, apart=True)
        elif tag == "input" and self._controls.box(element) is None:
            self._write(forms.typed_value(element), inherited, apart=True)
        elif tag == "textarea":
            self._write(element.text, inherited | {"white-space": "pre"}, apart=True)
        elif tag == "select":
            if (entry := forms.chosen(element)) is None:
                out.doubt(forms.NOT_CHOSEN)
            self._write(entry or "____", inherited, apart=True)
        elif tag in ("img", "image"):
            if inherited.get("visibility") != "hidden":
                self._embedded.picture(element, style, source(element))
        elif tag == "svg":
            return self._embedded.icon_drawing(element, style)
        elif tag in embedded.TAGS:
            return self._embedded.frame(element, style)
        else:
            if tag == "text" or (
                tag == "tspan" and ("y" in element.attrib or "dy" in element.attrib)
            ):
                out.write("\n")
            elif (
                (url := css.url_in(style.get("background", "")))
                and elements.is_empty(element)
                and (css.pixels(style.get("height")) or 0) > boxes.LARGEST
            ):
                self._embedded.picture(element, style, url)
            return False
        return True

    def _item(self, item: etree._Element, style: css.Properties, inherited: css.Properties) -> None:
        label = self._lists.next_label(item, style)
        if marker := self._styles.drawn(item, "marker"):
            box = boxes.glyphs(css.generated(marker["content"], item)).strip() or None
        else:
            box = boxes.item_box(item, inherited.get("list-style", ""))
        if box is None or box == boxes.UNSURE:
            self._out.label = f"{self._out.label} {label}".strip()
        if box is not None and next(item.iter("input"), None) is None:
            self._out.box(box, is_control=True)

    def _generated(self, element: etree._Element, side: str, inherited: css.Properties) -> None:
        if not (style := self._styles.drawn(element, side)):
            return
        text = css.generated(style["content"], element)
        if is_symbol_font(font := css.family(style)):
            text = in_symbols(font, text)
        sign = boxes.glyphs(text).strip()
        is_sign = text.strip() != sign or is_mark(sign)
        if is_sign and (sign != boxes.UNSURE or element.tag in ("li", "label", "td")):
            self._out.box(sign)
        elif not is_sign and not notes.is_generated_number(text, style):
            self._write(text, inherit(inherited, element, style), apart=True)

    def _write(self, text: str | None, inherited: css.Properties, apart: bool = False) -> None:
        if not text:
            return
        if css.is_invisible(inherited):
            self._omissions.add(HIDDEN, text)
            text = " " if text.isspace() else ""
        if "symbols" in inherited:
            text = in_symbols(inherited["symbols"], text)
        if text.strip():
            self._end_table()
            if "doubt" in inherited:
                self._out.doubt(inherited["doubt"])
        if inherited.get("white-space", "").startswith("pre"):
            self._out.typed |= "\n" in text
        else:
            text = _SPACES.sub(" ", text)
        if apart:
            self._out.write_apart(text)
        else:
            self._out.write(text, "raised" in inherited)

    def _turn_page(self) -> None:
        self._end_table()
        self._out.end_block()
        self._out.turn_page()

    def _row(self, cells: Iterable[etree._Element | str], inherited: css.Properties) -> None:
        rows, self._rows = self._rows, []
        row: list[grids.SpanningCell] = []
        doubts: set[str] = set()
        for cell in cells:
            with self._out.apart() as (texts, unplaced):
                if isinstance(cell, str):
                    self._write(cell, inherited)
                else:
                    self._visit(cell, inherited)
                self._end_table()
            doubts |= unplaced
            if isinstance(cell, str):
                row.append(grids.SpanningCell(texts))
            elif notes.is_line_number(cell, {}, mid_sentence=False):
                row.append(
                    grids.SpanningCell(texts if len(texts) == 1 and texts[0].isdecimal() else [])
                )
            elif texts or (cell.tag != "script" and self._styles.of(cell).get("display") != "none"):
                spans = (integer(cell.get(name), 1) for name in ("colspan", "rowspan"))
                row.append(grids.SpanningCell(texts, *spans))
        longest = max((text for cell in row for text in cell.paragraphs), key=len, default="")
        self._account.misgivings += [Misgiving(reason, longest) for reason in doubts if longest]
        self._rows = rows
        rows.append(row)

    def _end_table(self) -> None:
        if self._rows:
            rows, self._rows = self._rows, []
            self._out.add(table_paragraphs(grids.grid(rows)))

    def _frame(self, text: str, parts: Parts) -> Extraction | None:
        pages, frames = self._framing
        if text in pages:
            return Extraction([])
        if len(pages) > _DEEPEST_FRAME or next(frames) > limits.WEB_FRAMES:
            return None
        return _HtmlReader(text, parts, _Framing((*pages, text), frames)).read()
