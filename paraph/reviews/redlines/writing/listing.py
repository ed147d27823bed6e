"""The list of changes: a new DOCX for a document that cannot take tracked changes."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from lxml import etree

from paraph.reviews.documents.characters import clean
from paraph.reviews.documents.docx.package import R
from paraph.reviews.documents.elements import Element
from paraph.reviews.documents.types import Document
from paraph.reviews.redlines.writing.differences import differences
from paraph.reviews.redlines.writing.markup import (
    CONTENT_TYPES,
    RELATIONSHIPS,
    WORD_TYPE,
    element,
    serialised,
    text_run,
    zipped,
)
from paraph.reviews.redlines.writing.types import (
    TextChange,
    checked_author,
    checked_changes,
    in_utc,
    paragraph_around,
    reach,
)

_COLUMNS = {
    "No.": 600,
    "Where": 1500,
    "Present wording": 4500,
    "Proposed wording": 4500,
    "Comment": 3300,
}
"""The widths are in twentieths of a point, and fill an A4 sheet on its side."""
_SIDES = ("top", "left", "bottom", "right")
_CONTEXT = 160
_KEY = "Words to be removed are struck through, and new words are underlined."
_SCANNED = "The present wording was read from a scan, and the document itself prevails."


def list_of_changes(
    document: Document, changes: Sequence[TextChange], *, author: str, at: datetime
) -> bytes:
    """Return a DOCX with a row for each change, in the document's order. Raises CannotPlace."""
    ordered = sorted(checked_changes(document.text, changes), key=lambda c: reach(document.text, c))
    day = in_utc(at)
    header = _row([_paragraph(_styled(name, "Strong"))] for name in _COLUMNS)
    header.insert(0, element("trPr", element("tblHeader")))
    rows = (_row(_cells(document, each, number)) for number, each in enumerate(ordered, 1))
    body = element(
        "body",
        _paragraph(text_run(f"Proposed changes to {clean(document.name)}"), style="Title"),
        _paragraph(text_run(f"From {checked_author(author)}, {day:%Y-%m-%d}")),
        _paragraph(text_run(f"{_KEY} {_SCANNED}" if document.recognised else _KEY)),
        _table(header, *rows),
        _paragraph(),
        element(
            "sectPr",
            element("pgSz", w=16838, h=11906, orient="landscape"),
            element("pgMar", **dict.fromkeys(_SIDES, 1200), header=600, footer=600, gutter=0),
        ),
    )
    return _package(element("document", body))


def _cells(document: Document, change: TextChange, number: int) -> list[list[Element]]:
    start, end = change.start, change.end
    if start == end:
        start, end = _paragraph_at(document, start)
    old, new = document.text[start:end], change.text
    if new is None:
        present, proposed = [text_run(old)], [_styled("No change to the wording.", "Emphasis")]
    elif change.start == change.end:
        ending = old if len(old) <= _CONTEXT else "… " + old[-_CONTEXT:].split(" ", 1)[-1]
        present = [_styled("Add a new paragraph after:\n", "Emphasis"), text_run(ending)]
        proposed, start = [_styled(new, "Added")], max(end - 1, 0)
        if change.start == len(document.text):
            present = [_styled("Add a new paragraph at the end.", "Emphasis")]
    else:
        found = differences(old, new)
        present = _marked(old, [(each.start, each.end) for each in found], "Removed")
        proposed = _marked(new, [(each.new_start, each.new_end) for each in found], "Added")
        if not new.strip():
            proposed = [_styled("Delete.", "Emphasis")]
    where = text_run(_place(document, start))
    runs = ([text_run(str(number))], [where], present, proposed, [text_run(change.comment)])
    return [[_paragraph(*each)] for each in runs]


def _paragraph_at(document: Document, offset: int) -> tuple[int, int]:
    """Text that was given as it is may part its paragraphs with one line break."""
    start, end = paragraph_around(document.text, offset)
    last = next((each.end for each in document.passages if each.end >= offset), end)
    line_end = document.text.find("\n", last, end)
    return start, end if line_end < 0 else line_end


def _place(document: Document, offset: int) -> str:
    passage = next((each for each in document.passages if each.end > offset), None)
    if passage is None:
        return ""
    return clean(document.quote(passage).place) if passage.clause or passage.page else ""


def _marked(text: str, spans: list[tuple[int, int]], style: str) -> list[Element]:
    runs, at = [], 0
    for start, end in spans:
        runs += [text_run(text[at:start]), _styled(text[start:end], style)]
        at = end
    return [run for run in (*runs, text_run(text[at:])) if run.find("{*}t") is not None]


def _styled(text: str, style: str) -> Element:
    return text_run(text, element("rPr", element("rStyle", val=style)))


def _paragraph(*runs: Element, style: str = "Normal") -> Element:
    return element("p", element("pPr", element("pStyle", val=style)), *runs)


def _row(cells: Iterable[list[Element]]) -> Element:
    widths = (element("tcPr", element("tcW", w=w, type="dxa")) for w in _COLUMNS.values())
    return element("tr", *(element("tc", w, *c) for w, c in zip(widths, cells, strict=True)))


def _table(*rows: Element) -> Element:
    lines = (
        element(s, val="single", sz=4, color="999999") for s in (*_SIDES, "insideH", "insideV")
    )
    properties = element(
        "tblPr",
        element("tblW", w=sum(_COLUMNS.values()), type="dxa"),
        element("tblBorders", *lines),
        element("tblLayout", type="fixed"),
        element("tblCellMar", *(element(side, w=80, type="dxa") for side in _SIDES)),
    )
    grid = element("tblGrid", *(element("gridCol", w=width) for width in _COLUMNS.values()))
    return element("tbl", properties, grid, *rows)


def _styles() -> Element:
    def style(name: str, kind: str, *settings: Element) -> Element:
        named = element("name", val=name)
        return element("style", named, element("rPr", *settings), type=kind, styleId=name)

    font = element("rPr", element("rFonts", ascii="Arial", hAnsi="Arial"), element("sz", val=20))
    spacing = element("pPr", element("spacing", after=120))
    return element(
        "styles",
        element("docDefaults", element("rPrDefault", font), element("pPrDefault", spacing)),
        style("Normal", "paragraph"),
        style("Title", "paragraph", element("b"), element("sz", val=30)),
        style("Strong", "character", element("b")),
        style("Emphasis", "character", element("i")),
        style("Removed", "character", element("strike"), element("color", val="B00020")),
        style("Added", "character", element("color", val="0B4FA8"), element("u", val="single")),
    )


def _package(document: Element) -> bytes:
    def link(kind: str, target: str) -> Element:
        root = etree.Element(f"{{{RELATIONSHIPS}}}Relationships", nsmap={None: RELATIONSHIPS})
        attributes = {"Id": "rId1", "Type": f"{R[1:-1]}/{kind}", "Target": target}
        etree.SubElement(root, f"{{{RELATIONSHIPS}}}Relationship", attributes)
        return root

    types = etree.Element(f"{{{CONTENT_TYPES}}}Types", nsmap={None: CONTENT_TYPES})
    links = "application/vnd.openxmlformats-package.relationships+xml"
    etree.SubElement(types, f"{{{CONTENT_TYPES}}}Default", Extension="rels", ContentType=links)
    for name, kind in (("document", "document.main"), ("styles", "styles")):
        attributes = {"PartName": f"/word/{name}.xml", "ContentType": WORD_TYPE.format(kind)}
        etree.SubElement(types, f"{{{CONTENT_TYPES}}}Override", attributes)
    parts = {
        "[Content_Types].xml": types,
        "_rels/.rels": link("officeDocument", "word/document.xml"),
        "word/document.xml": document,
        "word/_rels/document.xml.rels": link("styles", "styles.xml"),
        "word/styles.xml": _styles(),
    }
    return zipped((name, serialised(root)) for name, root in parts.items())
