"""Walk a Word document's body, notes, headers and footers."""

from collections.abc import Callable, Iterator

from paraph.reviews.documents.cells import continued
from paraph.reviews.documents.docx.controls import Controls
from paraph.reviews.documents.docx.drawings import Drawing
from paraph.reviews.documents.docx.imports import imported_section, unread
from paraph.reviews.documents.docx.numbering import Numbering
from paraph.reviews.documents.docx.objects import Objects, are_line_numbers
from paraph.reviews.documents.docx.overlays import overlay_misgivings
from paraph.reviews.documents.docx.package import (
    REMOVED,
    Package,
    R,
    W,
    children,
    is_on,
    shared_spending,
    value,
)
from paraph.reviews.documents.docx.paragraph import Paragraph
from paraph.reviews.documents.docx.runs import Runs
from paraph.reviews.documents.docx.styles import UNKNOWN, WHITE, WordStyles, shading
from paraph.reviews.documents.elements import Element
from paraph.reviews.documents.extraction import (
    HIDDEN,
    Aside,
    Extraction,
    Misgiving,
    Omissions,
    integer,
)
from paraph.reviews.documents.flow import PAGE_NUMBER
from paraph.reviews.documents.reasons import (
    DRAWN_OVER,
    comments_warning,
    tracked_changes_warning,
)
from paraph.reviews.documents.tables import Cell, table_paragraphs
from paraph.state.text import counted

_CHANGES = {"ins": "insertion", "del": "deletion", "moveTo": "move"}
_DIAGONALS, _NO_LINE = ("tl2br", "tr2bl"), (None, "nil", "none")
_MOST_COLUMNS = 64
_LINKED = "is a separate file that this one only links to; review that file too."

Watcher = Callable[[Paragraph, str, list[str]], None]
"""It is called with a paragraph, its automatic number, and the texts that were written for it."""


def read_docx(data: bytes) -> Extraction:
    with shared_spending() as spending:
        return _DocxReader(Package(data, spending)).read()


def trace_docx(package: Package, watch: Watcher) -> Extraction:
    """Read a package, and tell `watch` of each paragraph, for a caller that needs its elements."""
    return _DocxReader(package, watch).read()


class _DocxReader:
    def __init__(self, package: Package, watch: Watcher | None = None) -> None:
        self._watch = watch
        self._package, self._body = package, package.body()
        self._account = Extraction([])
        self._omissions = Omissions()
        self._styles = WordStyles(package.part("styles"))
        self._controls = Controls(package, self._omissions)
        self._objects = Objects(package, self._account, self._text_box)
        self._numbering = Numbering(
            package.part("numbering"), self._styles, self._objects.pictures.bullet_box
        )
        self._read: list[Element] = []
        self._cited_notes: list[tuple[str, str | None]] = []
        self._in_margin = False
        self._line_numbers: set[Element] = set()
        # What each paragraph gave, from which `overlays` estimates the layout.
        self._texts: dict[Element, list[str]] = {}
        self._drawings: dict[Element, list[Drawing]] = {}
        self._doubts: list[str] = []
        """Reasons for doubt that had no words to rest on. They pass to the words around them."""

    def read(self) -> Extraction:
        account = self._account
        account.paragraphs = self._part(self._body)
        account.misgivings += overlay_misgivings(
            self._body, self._styles, self._texts, self._drawings
        )
        account.paragraphs += map(Aside, dict.fromkeys(self._notes() + self._margins()))
        account.warnings = self._warnings() + account.warnings + self._omissions.warnings()
        return account

    def _part(self, part: Element) -> list[str]:
        self._read.append(part)
        self._controls.settle(part)
        self._line_numbers = _framed_line_numbers(part)
        for _ in part.iter(f"{W}subDoc"):
            self._account.absorb(unread("A subdocument", _LINKED))
        texts = self._blocks(part, self._runs(part), _page_colour(self._body))
        self._pass_doubts_to(texts[-1:])
        return texts

    def _text_box(self, box: Element, background: str) -> list[str]:
        return self._blocks(box, self._runs(box), background, in_box=True)

    def _runs(self, part: Element) -> Runs:
        return Runs(part, self._styles, self._omissions, self._cited_notes, self._object)

    def _object(self, holder: Element, paragraph: Paragraph) -> None:
        drawings = self._objects.read(holder, paragraph, self._in_margin)
        self._drawings.setdefault(next(holder.iterancestors(f"{W}p")), []).extend(drawings)

    def _notes(self) -> list[str]:
        """Read the footnotes and endnotes that the amended text still refers to."""
        notes = {
            (kind, note.get(f"{W}id")): note
            for kind in ("footnote", "endnote")
            for note in self._package.part(f"{kind}s")
        }
        cited = [notes[key] for key in dict.fromkeys(self._cited_notes) if key in notes]
        return [text for note in cited for text in self._part(note)]

    def _margins(self) -> list[str]:
        """Headers and footers that some section uses, without bare page numbers."""
        self._in_margin = True
        parts = self._package.parts("header") | self._package.parts("footer")
        references = self._body.iter(f"{W}headerReference", f"{W}footerReference")
        used = {reference.get(f"{R}id") for reference in references}
        read = dict.fromkeys(part for id_, part in parts.items() if id_ in used)
        texts = [text for part in read for text in self._part(part)]
        return [text for text in texts if not PAGE_NUMBER.fullmatch(text)]

    def _warnings(self) -> list[str]:
        warnings = []
        changes = [
            counted(number, noun)
            for tag, noun in _CHANGES.items()
            if (number := sum(map(_changes_words, self._all(W + tag))))
        ]
        if changes or any(True for tag in ("ins", "del") for _ in self._all(W + tag)):
            warnings.append(tracked_changes_warning(changes))
        if comments := len(self._package.part("comments").findall(f"{W}comment")):
            warnings.append(comments_warning(comments))
        return warnings

    def _all(self, tag: str) -> Iterator[Element]:
        return (element for part in self._read for element in part.iter(tag))

    def _blocks(
        self, parent: Element, runs: Runs, background: str, in_box: bool = False
    ) -> list[str]:
        texts: list[str] = []
        paragraph = Paragraph()
        for block in children(parent, (f"{W}p", f"{W}tbl", f"{W}altChunk")):
            if block.tag != f"{W}p":
                texts += self._finish(paragraph, "", texts) + paragraph.after
                if block.tag == f"{W}tbl":
                    texts += self._table(block, runs, background)
                else:
                    texts += self._account.absorb(imported_section(block, self._package))
                paragraph = Paragraph()
                continue
            if block in self._line_numbers:
                continue
            properties = block.find(f"{W}pPr")
            paragraph.style = value(properties, "pStyle") or self._styles.default
            paragraph.background = self._background(properties, paragraph.style) or background
            paragraph.blocks.append(block)
            runs.read(block, paragraph)
            mark = None if properties is None else properties.find(f"{W}rPr")
            if properties is not None and _runs_on(properties, mark, paragraph):
                continue
            label = self._numbering.next_label(properties, paragraph.style)
            if self._watch and label:
                _, paragraph.depth = self._numbering.place(properties, paragraph.style)
            hidden = is_on(self._styles.run_settings(mark, paragraph.style).get("vanish"))
            own = self._finish(paragraph, "" if hidden and not paragraph.pieces else label, texts)
            if paragraph.has_page_number and (in_box or self._is_framed(block)):
                own = [text for text in own if not PAGE_NUMBER.fullmatch(text)]
            self._texts[block] = own
            texts += own + paragraph.after
            # Programs also put an imported section inside a paragraph.
            for chunk in block.iterfind(f"{W}altChunk"):
                texts += self._account.absorb(imported_section(chunk, self._package))
            paragraph = Paragraph()
        return texts + self._finish(paragraph, "", texts) + paragraph.after

    def _background(self, properties: Element | None, style: str | None) -> str | None:
        own = None if properties is None else properties.find(f"{W}shd")
        return self._styles.paragraph_background(style) if own is None else shading(own)

    def _is_framed(self, paragraph: Element) -> bool:
        anchors = (self._styles.paragraph_setting(paragraph, "framePr", a) for a in ("wrap", "y"))
        return paragraph.find(f"{W}pPr/{W}framePr") is not None or any(anchors)

    def _finish(self, paragraph: Paragraph, label: str, earlier: list[str]) -> list[str]:
        texts = paragraph.texts(label) if paragraph.pieces or label else []
        if self._watch and texts:
            self._watch(paragraph, label, texts)
        if paragraph.doubts or self._doubts:
            self._doubts += paragraph.doubts
            if sum(map(str.isalpha, "".join(texts))) > len("YesNo"):
                self._pass_doubts_to(texts)
            elif paragraph.doubts:
                self._doubt(paragraph.doubts, earlier[-1:] + texts)
        return texts

    def _pass_doubts_to(self, texts: list[str]) -> None:
        self._doubt(self._doubts, texts)
        self._doubts = []

    def _doubt(self, reasons: list[str], texts: list[str]) -> None:
        self._account.misgivings += [
            Misgiving(reason, text)
            for reason in dict.fromkeys(reasons)
            for text in texts
            if any(map(str.isalnum, text))
        ]

    def _table(self, table: Element, runs: Runs, background: str) -> list[str]:
        style = value(table.find(f"{W}tblPr"), "tblStyle")
        if style and self._styles.is_shaded(style):
            background = UNKNOWN
        background = shading(table.find(f"{W}tblPr/{W}shd")) or background
        rows: list[list[Cell]] = []
        merged: dict[int, Cell] = {}
        for row in children(table, (f"{W}tr",)):
            if row.find(f"{W}trPr/{W}del") is None:
                rows.append(self._row(row, runs, background, merged))
        return table_paragraphs(rows)

    def _row(
        self, row: Element, runs: Runs, background: str, merged: dict[int, Cell]
    ) -> list[Cell]:
        """`merged` holds, by column, each cell above that this row's cells may continue."""
        background = shading(row.find(f"{W}tblPrEx/{W}shd")) or background
        cells: list[Cell] = [[] for _ in range(_columns(row.find(f"{W}trPr"), "gridBefore", 0))]
        doubts: list[str] = []
        for cell in children(row, (f"{W}tc",)):
            properties = cell.find(f"{W}tcPr")
            if value(properties, "cellDel") is not None:
                continue
            shade = shading(cell.find(f"{W}tcPr/{W}shd")) or background
            texts = self._blocks(cell, runs, shade)
            doubts, self._doubts = doubts + self._doubts, []
            if any(
                value(cell.find(f"{W}tcPr/{W}tcBorders"), d) not in _NO_LINE for d in _DIAGONALS
            ):
                doubts.append(DRAWN_OVER)
            merge, above = value(properties, "vMerge"), merged.pop(len(cells), None)
            if merge not in (None, "restart") and above is not None:
                if texts != above:
                    self._omissions.add(HIDDEN, " ".join(texts))
                merged[len(cells)] = above
                texts = continued(above, len(cells))
            elif merge:
                merged[len(cells)] = texts
            cells += [texts, *([] for _ in range(_columns(properties, "gridSpan", 1) - 1))]
        self._doubt(doubts, [text for cell in cells for text in cell])
        return cells


def _runs_on(properties: Element, mark: Element | None, paragraph: Paragraph) -> bool:
    """Whether a paragraph joins the next one, and so takes no number."""
    if mark is not None and any(child.tag in REMOVED for child in mark):
        return True
    frame = properties.find(f"{W}framePr")
    if frame is not None and frame.get(f"{W}dropCap", "none") != "none":
        return True
    # Word shows an empty paragraph that ends a section as the break alone.
    return properties.find(f"{W}sectPr") is not None and not (paragraph.pieces or paragraph.after)


def _columns(properties: Element | None, name: str, least: int) -> int:
    return min(max(integer(value(properties, name), least), least), _MOST_COLUMNS)


def _page_colour(body: Element) -> str:
    for background in body.itersiblings(f"{W}background", preceding=True):
        return UNKNOWN if len(background) else background.get(f"{W}color", WHITE).lower()
    return WHITE


def _framed_line_numbers(part: Element) -> set[Element]:
    """The paragraphs that only number lines or pages, from frames beside the text."""
    framed = {
        paragraph: words
        for frame in part.iter(f"{W}framePr")
        for paragraph in frame.iterancestors(f"{W}p")
        if (words := " ".join("".join(each.itertext()) for each in paragraph.iter(f"{W}t")).split())
        and all(map(str.isdecimal, words))
    }
    numbers = [word for words in framed.values() for word in words]
    return set(framed) if are_line_numbers(numbers) else set()


def _changes_words(change: Element) -> bool:
    """Return False for a change to a paragraph's mark, which would count an edit twice."""
    return len(change) > 0
