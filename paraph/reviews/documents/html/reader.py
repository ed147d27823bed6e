"""HTML as a browser shows it: with its list numbers, and without what is hidden or struck out."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from lxml import etree

from paraph.reviews.documents.clauses import NumberStyle, spell
from paraph.reviews.documents.extraction import (
    HIDDEN,
    STRUCK,
    Extraction,
    Omissions,
    Unreadable,
    integer,
)
from paraph.reviews.documents.flow import (
    PAGE_NUMBER,
    Joint,
    TextLine,
    join_cells,
    page_header_length,
    paragraphs,
    typed_lines,
)
from paraph.reviews.documents.html import css
from paraph.reviews.documents.html.parts import Parts, address

_NOT_TEXT = frozenset(
    ["script", "style", "title", "template", "noscript", "iframe", "svg", "select", "button", "nav"]
)
_HEADINGS = frozenset(["h1", "h2", "h3", "h4", "h5", "h6"])
_BLOCK_TAGS = (
    "address article aside blockquote body caption center dd details div dl dt fieldset "
    "figcaption figure footer form header hr legend li main ol p pre section summary table td th "
    "tr ul"
)
_BLOCKS = _HEADINGS.union(_BLOCK_TAGS.split())
_INHERITED = ("visibility", "font-size", "color", "background", "white-space")
_LIST_STYLES: dict[str, NumberStyle] = {
    "1": "1",
    "decimal": "1",
    "decimal-leading-zero": "01",
    "a": "a",
    "lower-alpha": "a",
    "lower-latin": "a",
    "i": "i",
    "lower-roman": "i",
    "A": "A",
    "upper-alpha": "A",
    "upper-latin": "A",
    "I": "I",
    "upper-roman": "I",
}
# The parser would drop any text after these closing tags, though a browser shows it.
_EARLY_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
_FILING_HEADER = re.compile(r"\A\s*<DOCUMENT>.{0,1000}?<TEXT>", re.DOTALL)


def read_html(text: str, pictures: Mapping[str, bytes] | None = None) -> Extraction:
    """Read a page. `pictures` holds the files that came with it, by URL or as "cid:name"."""
    return read_page(text, Parts({address(url): data for url, data in (pictures or {}).items()}))


def read_page(text: str, parts: Parts) -> Extraction:
    text = _EARLY_END.sub("", _FILING_HEADER.sub("", text)).replace("\x00", "")
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, no_network=True)
    root = etree.fromstring(f"<html>{text}".encode("utf-8", "replace"), parser)
    if any(error.level == etree.ErrorLevels.FATAL for error in parser.error_log):
        raise Unreadable("is HTML too tangled to read in full; print it to PDF from a browser.")
    page = _HtmlReader(css.Cascade(root))
    page.visit(root, {})
    page.end_block()
    page.drop_page_header()
    return Extraction(paragraphs(page.lines), page.omissions.warnings())


@dataclass
class _OpenList:
    style: NumberStyle | None
    """This is None in a list with bullets."""
    marked: bool
    next: int
    step: int
    label: str = ""


class _HtmlReader:
    def __init__(self, styles: css.Cascade) -> None:
        self.lines: list[TextLine] = []
        self.omissions = Omissions()
        self._styles = styles
        self._pieces: list[str] = []
        self._lists: list[_OpenList] = []
        self._label = ""
        self._separate = False
        self._in_rows = 0
        self._page_top: int | None = None

    def visit(self, element: etree._Element, inherited: css.Properties) -> None:
        tag = element.tag
        if not isinstance(tag, str) or tag in _NOT_TEXT:
            return
        style = self._styles.of(element)
        if omitted := _omitted_as(element, style):
            self.omissions.add(omitted, "".join(element.itertext()))
            return
        inherited = _inherit(inherited, element, style)
        display = style.get("display", "block" if tag in _BLOCKS else "inline")
        block = not display.startswith("inline")
        if block:
            self.end_block()
        page_breaks = style.get("page-break-before"), style.get("page-break-after")
        if tag == "hr" or "always" in page_breaks:
            self._turn_page()
        if tag == "tr":
            self._row(element, inherited)
            return
        if tag == "br":
            self._pieces.append("\n")
        elif tag in ("ol", "ul"):
            self._lists.append(_open_list(element, style))
        elif tag == "li" and self._lists:
            self._label = self._next_label(element, style)
        elif tag == "input" and element.get("type", "text") == "text":
            self._write(f" {element.get('value', '')} ", inherited)
        self._separate |= tag in _HEADINGS or tag == "li"

        self._write(element.text, inherited)
        for child in element:
            self.visit(child, inherited)
            self._write(child.tail, inherited)

        if block:
            self.end_block()
        elif display == "inline-block":
            self._pieces.append(" ")
        if tag in ("ol", "ul"):
            self._lists.pop()
            self._label = ""
        self._separate |= tag in _HEADINGS or tag == "li"

    def end_block(self) -> None:
        lines = typed_lines("".join(self._pieces)) if self._pieces else []
        self._pieces.clear()
        if lines:
            first = f"{self._label} {lines[0].text}".lstrip()
            joint = Joint.SEPARATE if self._separate else Joint.APART
            self.lines += [TextLine(first, joint), *lines[1:]]
            self._label, self._separate = "", False

    def _write(self, text: str | None, inherited: css.Properties) -> None:
        if not text:
            return
        if css.is_invisible(inherited):
            self.omissions.add(HIDDEN, text)
            text = " " if text.isspace() else ""
        keeps_breaks = inherited.get("white-space", "").startswith("pre")
        self._pieces.append(text if keeps_breaks else re.sub(r"[ \t\n\f]+", " ", text))

    def _turn_page(self) -> None:
        """Drop the page number and header that filings keep at a page break, even mid-sentence."""
        if self._in_rows:
            return
        self.drop_page_header()
        if self.lines and PAGE_NUMBER.fullmatch(self.lines[-1].text):
            self.lines.pop()
        self._page_top = len(self.lines)

    def drop_page_header(self) -> None:
        if (top := self._page_top) is not None:
            length = page_header_length([line.text for line in self.lines[top : top + 4]])
            del self.lines[top : top + length]

    def _row(self, row: etree._Element, inherited: css.Properties) -> None:
        outer, cells = self.lines, []
        self._in_rows += 1
        self._write(row.text, inherited)
        for cell in row:
            self.lines = []
            self.visit(cell, inherited)
            self._write(cell.tail, inherited)
            self.end_block()
            cells.append(paragraphs(self.lines))
        self._in_rows -= 1
        self.lines = outer
        self.lines += [TextLine(text, Joint.SEPARATE) for text in join_cells(cells)]

    def _next_label(self, item: etree._Element, style: css.Properties) -> str:
        current = self._lists[-1]
        number = integer(item.get("value"), current.next)
        current.next = number + current.step
        if not current.marked or "none" in style.get("list-style", ""):
            return self._label
        numbering = _list_style(item, style) or current.style
        if numbering is None:
            return f"{self._label} •"
        current.label = spell(number, numbering)
        # A list of 1, 2, 3 inside item 4 is cited as 4.1, 4.2, 4.3.
        if numbering == "1" and len(self._lists) > 1 and self._lists[-2].label[:1].isdigit():
            current.label = f"{self._lists[-2].label}.{number}"
            return f"{self._label} {current.label}"
        return f"{self._label} {current.label}."


def _omitted_as(element: etree._Element, style: css.Properties) -> str | None:
    if element.get("hidden") is not None or css.is_removed(style):
        return HIDDEN
    if element.tag in ("del", "s", "strike") or "line-through" in style.get("text-decoration", ""):
        return STRUCK
    return None


def _inherit(
    outer: css.Properties, element: etree._Element, style: css.Properties
) -> css.Properties:
    own = {"white-space": "pre"} if element.tag == "pre" else {}
    for attribute, name in (("color", "color"), ("bgcolor", "background")):
        if value := element.get(attribute):
            own[name] = value.lower()
    own |= {name: style[name] for name in _INHERITED if name in style}
    if own.get("background") in ("none", "transparent"):
        del own["background"]
    return outer | {name: value for name, value in own.items() if value != "inherit"}


def _list_style(element: etree._Element, style: css.Properties) -> NumberStyle | None:
    names = (*style.get("list-style", "").split(), element.get("type", ""))
    return next((_LIST_STYLES[name] for name in names if name in _LIST_STYLES), None)


def _open_list(element: etree._Element, style: css.Properties) -> _OpenList:
    backwards = element.get("reversed") is not None
    return _OpenList(
        style=_list_style(element, style) or ("1" if element.tag == "ol" else None),
        marked="none" not in style.get("list-style", ""),
        next=integer(element.get("start"), len(element.findall("li")) if backwards else 1),
        step=-1 if backwards else 1,
    )
