"""Walk a Word document's body, notes, headers and footers."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from paraph.reviews.documents.characters import clean
from paraph.reviews.documents.docx.package import Element, Package, R, W, is_on, value
from paraph.reviews.documents.docx.styles import Numbering, WordStyles, is_shading
from paraph.reviews.documents.extraction import (
    HIDDEN,
    STRUCK,
    Aside,
    Extraction,
    Omissions,
    integer,
)
from paraph.reviews.documents.flow import PAGE_NUMBER, join_cells, paragraphs, typed_lines
from paraph.state.text import counted

_ALTERNATIVES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"
_MATH_TEXT = "{http://schemas.openxmlformats.org/officeDocument/2006/math}t"
_REMOVED = (f"{W}del", f"{W}moveFrom")
_CHANGES = {"ins": "insertion", "del": "deletion", "moveTo": "move"}
_CHARACTERS = {
    f"{W}tab": " ",
    f"{W}ptab": " ",
    f"{W}br": "\n",
    f"{W}cr": "\n",
    f"{W}noBreakHyphen": "-",
}
_BOXES = {"F0A8": "☐", "F06F": "☐", "F0FE": "☒", "F0FD": "☒", "F078": "☒"}
"""Check boxes in the Wingdings font."""
_LARGE_PICTURE = 20 * 914_400**2
"""Twenty square inches, in Word's units: larger than a logo or a signature."""


def read_docx(data: bytes) -> Extraction:
    package = Package(data)
    body = package.body()
    reader = _DocxReader(
        package, on_white=next(body.itersiblings(f"{W}background", preceding=True), None) is None
    )
    text = reader.blocks(body)
    asides = reader.notes(package) + reader.margins(package, body)
    text += map(Aside, dict.fromkeys(asides))
    return Extraction(text, reader.warnings(package), unread_objects=reader.unread_objects)


@dataclass
class _Paragraph:
    pieces: list[str] = field(default_factory=list)
    text_boxes: list[str] = field(default_factory=list)
    style: str | None = None
    on_white: bool = True


class _DocxReader:
    def __init__(self, package: Package, on_white: bool) -> None:
        self._styles = WordStyles(package.part("styles"))
        self._numbering = Numbering(package.part("numbering"), self._styles)
        self._omissions = Omissions()
        self._read: list[Element] = []
        self._cited_notes: list[tuple[str, str | None]] = []
        self.unread_objects = 0
        self._on_white = on_white

    def blocks(self, part: Element) -> list[str]:
        self._read.append(part)
        return self._blocks(part, self._on_white)

    def notes(self, package: Package) -> list[str]:
        """Read the footnotes and endnotes that the amended text still refers to."""
        notes = {
            (kind, note.get(f"{W}id")): note
            for kind in ("footnote", "endnote")
            for note in package.part(f"{kind}s")
        }
        cited = [notes[key] for key in dict.fromkeys(self._cited_notes) if key in notes]
        return [text for note in cited for text in self.blocks(note)]

    def margins(self, package: Package, body: Element) -> list[str]:
        """Headers and footers that some section uses, without bare page numbers."""
        parts = package.parts("header") | package.parts("footer")
        used = {r.get(f"{R}id") for r in body.iter(f"{W}headerReference", f"{W}footerReference")}
        texts = [text for id_, part in parts.items() if id_ in used for text in self.blocks(part)]
        return [text for text in texts if not PAGE_NUMBER.fullmatch(text)]

    def warnings(self, package: Package) -> list[str]:
        warnings = []
        changes = [
            counted(number, noun)
            for tag, noun in _CHANGES.items()
            if (number := sum(map(_changes_words, self._all(W + tag))))
        ]
        if changes or any(True for tag in ("ins", "del") for _ in self._all(W + tag)):
            listed = f" ({', '.join(changes)})" if changes else ""
            warnings.append(
                f"The document has tracked changes{listed}; "
                "it was read as amended, with all of them accepted."
            )
        if comments := len(package.part("comments").findall(f"{W}comment")):
            warnings.append(
                f"The document has {counted(comments, 'comment')}; comments do not count as terms."
            )
        if self.unread_objects:
            warnings.append(
                f"Large pictures or embedded files ({self.unread_objects}) were not read; "
                "if they hold terms, save the document as PDF and run OCR first."
            )
        return warnings + self._omissions.warnings()

    def _all(self, tag: str) -> Iterator[Element]:
        return (element for part in self._read for element in part.iter(tag))

    def _blocks(self, parent: Element, on_white: bool) -> list[str]:
        texts: list[str] = []
        paragraph = _Paragraph()
        for block in _children(parent, (f"{W}p", f"{W}tbl", f"{W}altChunk")):
            if block.tag == f"{W}altChunk":
                self.unread_objects += 1
                continue
            if block.tag == f"{W}tbl":
                texts += _finish(paragraph, "") + self._table(block, on_white)
                paragraph = _Paragraph()
                continue
            properties = block.find(f"{W}pPr")
            paragraph.style = value(properties, "pStyle") or self._styles.default
            paragraph.on_white = on_white and (
                properties is None or not any(map(is_shading, properties))
            )
            self._inline(block, paragraph)
            # Without its mark, a paragraph runs on into the next one and takes no number.
            mark = None if properties is None else properties.find(f"{W}rPr")
            if mark is not None and any(child.tag in _REMOVED for child in mark):
                continue
            # Word shows an empty paragraph that ends a section as the break alone, unnumbered.
            if block.find(f"{W}pPr/{W}sectPr") is not None and not "".join(paragraph.pieces):
                continue
            label = self._numbering.next_label(properties, paragraph.style)
            hidden = is_on(self._styles.run_settings(mark, paragraph.style).get("vanish"))
            texts += _finish(paragraph, "" if hidden and not paragraph.pieces else label)
            paragraph = _Paragraph()
        return texts + _finish(paragraph, "")

    def _table(self, table: Element, on_white: bool) -> list[str]:
        # A table's style may shade any of its cells.
        on_white = on_white and value(table.find(f"{W}tblPr"), "tblStyle") in (None, "TableGrid")
        texts = []
        for row in _children(table, (f"{W}tr",)):
            if row.find(f"{W}trPr/{W}del") is None:
                texts += join_cells(
                    self._blocks(
                        cell, on_white and not any(map(is_shading, cell.iterfind(f"{W}tcPr/*")))
                    )
                    for cell in _children(row, (f"{W}tc",))
                    if cell.find(f"{W}tcPr/{W}cellDel") is None
                )
        return texts

    def _inline(self, parent: Element, paragraph: _Paragraph) -> None:
        for run in _children(parent, (f"{W}r", _MATH_TEXT)):
            if run.tag == _MATH_TEXT:
                paragraph.pieces.append(run.text or "")
            elif omitted := self._omitted_as(run, paragraph):
                self._omissions.add(omitted, "".join(t.text or "" for t in run.iter(f"{W}t")))
            else:
                for child in run:
                    paragraph.pieces += self._run_content(child, paragraph)

    def _omitted_as(self, run: Element, paragraph: _Paragraph) -> str | None:
        settings = self._styles.run_settings(run.find(f"{W}rPr"), paragraph.style)
        white = settings.get("color", "").lower() == "ffffff" and "shaded" not in settings
        unseen = (white and paragraph.on_white) or integer(settings.get("sz"), 20) <= 4
        if is_on(settings.get("vanish")) or (unseen and run.find(f"{W}t") is not None):
            return HIDDEN
        if is_on(settings.get("strike")) or is_on(settings.get("dstrike")):
            return STRUCK
        return None

    def _run_content(self, child: Element, paragraph: _Paragraph) -> list[str]:
        if child.tag == f"{W}fldChar":
            if (box := child.find(f"{W}ffData/{W}checkBox")) is not None:
                return ["☒" if is_on(value(box, "checked") or value(box, "default")) else "☐"]
        elif child.tag == f"{W}t":
            return [(child.text or "").replace("\n", " ")]
        elif child.tag in _CHARACTERS:
            return [_CHARACTERS[child.tag]]
        elif child.tag == f"{W}sym":
            return [_BOXES.get(child.get(f"{W}char", "").upper(), "•")]
        elif child.tag in (f"{W}footnoteReference", f"{W}endnoteReference"):
            kind = "footnote" if child.tag == f"{W}footnoteReference" else "endnote"
            self._cited_notes.append((kind, child.get(f"{W}id")))
        elif child.tag in (f"{W}drawing", f"{W}pict", f"{W}object", _ALTERNATIVES):
            self._drawing(child, paragraph)
        return []

    def _drawing(self, drawing: Element, paragraph: _Paragraph) -> None:
        if drawing.tag == _ALTERNATIVES and len(drawing):
            drawing = drawing[0]
        boxes = list(_children(drawing, (f"{W}txbxContent",)))
        for box in boxes:
            paragraph.text_boxes += self._blocks(box, on_white=False)
        size = drawing.find(".//{*}extent")
        area = 0 if size is None else integer(size.get("cx"), 0) * integer(size.get("cy"), 0)
        is_picture = drawing.find(".//{*}blip") is not None and not boxes
        self.unread_objects += drawing.tag == f"{W}object" or (is_picture and area > _LARGE_PICTURE)


def _children(parent: Element, tags: tuple[str, ...]) -> Iterator[Element]:
    """The nearest descendants with these tags: through content controls, links and insertions."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag == _ALTERNATIVES:
            # Read the first alternative. The others repeat it for older versions of Word.
            for first in child[:1]:
                yield from _children(first, tags)
        elif child.tag not in _REMOVED and child.tag != f"{W}pPr":
            yield from _children(child, tags)


def _finish(paragraph: _Paragraph, label: str) -> list[str]:
    text = "".join(paragraph.pieces)
    texts = paragraphs(typed_lines(text)) if "\n" in text else [clean(text)]
    texts[:1] = [clean(" ".join([label, *texts[:1]]))]
    return [text for text in texts if text and text != "•"] + paragraph.text_boxes


def _changes_words(change: Element) -> bool:
    """Return False for a change to a paragraph's mark, which would count an edit twice."""
    return len(change) > 0
