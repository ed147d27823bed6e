"""Walk an OpenDocument text's body, notes, headers and footers."""

from dataclasses import replace

from paraph.reviews.documents import limits
from paraph.reviews.documents.cells import continued
from paraph.reviews.documents.elements import Element, attributes, local_name
from paraph.reviews.documents.extraction import CONVERT, HIDDEN, Extraction, Unreadable, integer
from paraph.reviews.documents.odt import forms
from paraph.reviews.documents.odt.drawings import drawn_shape, has_backdrop, is_cropped, is_drawing
from paraph.reviews.documents.odt.numbering import ListLevel, Numbering
from paraph.reviews.documents.odt.package import Package
from paraph.reviews.documents.odt.styles import Styles
from paraph.reviews.documents.richtext.runs import Look, Paragraph
from paraph.reviews.documents.richtext.shapes import Shape
from paraph.reviews.documents.richtext.transcript import Transcript
from paraph.reviews.documents.tables import Cell, table_paragraphs

_CONDITIONAL = "A condition decides whether these words show. Check them in the original."
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_UNSHOWN = {
    "tracked-changes",
    "forms",
    "script",
    "number",
    "ruby-text",
    "event-listeners",
    "binary-data",
}
_EMBEDDED = ("object", "object-ole", "plugin", "applet", "floating-frame")
_MARGINS = ("header", "footer")
_WIDEST_TABLE = 256


def read_odt(data: bytes) -> Extraction:
    try:
        return _OdtReader(Package(data)).read()
    except RecursionError:
        raise Unreadable(f"is an ODT file that is nested too deeply; {CONVERT}") from None


class _OdtReader:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._styles = Styles(package.styles, package.content)
        self._transcript = Transcript()
        self._controls = forms.controls(package.body)
        self._numbering = Numbering(self._styles)
        self._deletions = {
            attributes(region).get("id")
            for region in package.body.iter("{*}changed-region")
            if region.find("{*}deletion") is not None
        }
        self._open_deletions: set[str | None] = set()
        self._cells = 0
        self._masters = list(package.styles.iterfind("{*}master-styles/{*}master-page"))
        paper = self._styles.paper(next(iter(self._masters), None))
        self._page = Look(background=None if has_backdrop(package, self._styles) else paper)

    def read(self) -> Extraction:
        body = self._package.body
        texts = self._blocks(body, self._page)
        changes = body.iterfind("{*}tracked-changes/*/*")
        if any(local_name(each) in ("insertion", "deletion") for each in changes):
            self._transcript.has_tracked_changes = True
        masters = self._used_masters()
        self._styles = Styles(self._package.styles)
        self._numbering = Numbering(self._styles)
        for part in (part for master in masters for part in master):
            if local_name(part).startswith(_MARGINS) and attributes(part).get("display") != "false":
                with self._transcript.margin() as margin:
                    margin += self._blocks(part, self._page)
        return self._transcript.extraction(texts)

    def _used_masters(self) -> list[Element]:
        """A file keeps page styles that no page has, with their old headers."""
        names = [
            self._styles.properties(
                "table" if local_name(each) == "table" else "paragraph",
                attributes(each).get("style-name"),
            ).get("master-page-name")
            for each in self._package.body.iter("{*}p", "{*}h", "{*}table")
        ]
        masters = {attributes(each).get("name"): each for each in self._masters}
        if names and not names[0]:
            names[0] = "Standard" if "Standard" in masters else next(iter(masters), None)
        used = set(names)
        used |= {attributes(masters.get(name)).get("next-style-name") for name in used}
        return [master for name, master in masters.items() if name in used]

    def _blocks(self, parent: Element, look: Look) -> list[str]:
        return [text for child in parent for text in self._block(child, look)]

    def _block(self, block: Element, look: Look) -> list[str]:
        kind, given = local_name(block), attributes(block)
        if kind in ("p", "h"):
            return self._paragraph(
                block, look, self._numbering.heading_label(block) if kind == "h" else ""
            )
        if kind == "list":
            return self._list(block, look, None)
        if kind == "numbered-paragraph":
            label = block.findtext("{*}number", "")
            own = block.iterchildren("{*}p", "{*}h")
            return [text for each in own for text in self._paragraph(each, look, label)]
        if kind == "table":
            return self._table(block, self._shaded("table", block, look))
        if kind == "section":
            return self._section(block, given, look)
        if is_drawing(block) or kind in ("change-start", "change-end"):
            holder = Paragraph()
            self._inline_element(block, holder, look)
            return self._transcript.finish(holder)
        return [] if kind in _UNSHOWN else self._blocks(block, look)

    def _shaded(self, family: str, element: Element, look: Look) -> Look:
        style = attributes(element).get("style-name")
        return replace(look, background=self._styles.background(family, style, look.background))

    def _section(self, section: Element, given: dict[str, str], look: Look) -> list[str]:
        if given.get("display") == "none" or given.get("is-hidden") == "true":
            return self._leave_out(section)
        if section.find("{*}section-source") is not None:
            self._transcript.unread()  # The text here is only what the link last gave.
        texts = self._blocks(section, self._shaded("section", section, look))
        if given.get("display") == "condition":
            self._transcript.doubt(texts, _CONDITIONAL)
        return texts

    def _leave_out(self, element: Element) -> list[str]:
        for each in element.iter("{*}p", "{*}h"):
            self._transcript.omissions.add(HIDDEN, "".join(each.itertext()))
        return []

    def _list(self, element: Element, look: Look, outer: ListLevel | None) -> list[str]:
        level = self._numbering.level(element, outer)
        texts = []
        for item in element:
            given, counts = attributes(item), local_name(item) == "list-item"
            for child in item:
                kind = local_name(child)
                if kind == "list":
                    texts += self._list(child, look, level)
                elif kind in ("p", "h"):
                    label = self._numbering.item_label(child, given, level) if counts else ""
                    texts += self._paragraph(child, look, label)
                else:
                    texts += self._block(child, look)
                counts = counts and kind not in ("list", "p", "h")
        return texts

    def _table(self, table: Element, look: Look) -> list[str]:
        grid: list[list[Cell]] = []
        merged_down: dict[int, tuple[int, Cell]] = {}
        for row in _rows(table):
            if attributes(row).get("visibility", "visible") != "visible":
                self._leave_out(row)
                continue
            start, row_look = len(self._transcript.column), self._shaded("table-row", row, look)
            cells: list[Cell] = []
            for cell in row.iterchildren("{*}table-cell", "{*}covered-table-cell"):
                given = attributes(cell)
                repeats = min(integer(given.get("number-columns-repeated"), 1), _WIDEST_TABLE)
                if local_name(cell) == "covered-table-cell":
                    self._leave_out(cell)
                    for _ in range(repeats):
                        end, above = merged_down.get(len(cells), (0, []))
                        cells.append(continued(above, len(cells)) if len(grid) < end else [])
                else:
                    texts = self._blocks(cell, self._shaded("table-cell", cell, row_look))
                    rows = integer(given.get("number-rows-spanned"), 1)
                    merged_down[len(cells)] = len(grid) + rows, texts
                    cells += [list(texts) for _ in range(repeats)]
                self._cells += max(repeats, 0)
                if self._cells > limits.CELLS:
                    raise Unreadable(limits.TOO_MANY_CELLS)
            self._transcript.column.join_row(start)
            grid.append(cells)
        return table_paragraphs(grid)

    def _paragraph(self, element: Element, look: Look, label: str) -> list[str]:
        switches = map(attributes, element.iterfind(".//{*}hidden-paragraph"))
        if any(each.get("is-hidden") == "true" for each in switches):
            return self._leave_out(element)
        paragraph = Paragraph()
        paragraph.label = label
        style = attributes(element).get("style-name")
        self._inline(element, paragraph, self._styles.look("paragraph", style, look))
        return self._transcript.finish(paragraph)

    def _inline(self, parent: Element, paragraph: Paragraph, look: Look) -> None:
        self._write(paragraph, (parent.text or "").replace("\n", " "), look)
        for child in parent:
            self._inline_element(child, paragraph, look)
            self._write(paragraph, (child.tail or "").replace("\n", " "), look)

    def _write(self, paragraph: Paragraph, text: str, look: Look) -> None:
        if text:
            self._transcript.write(paragraph, text, self._amended(look))

    def _amended(self, look: Look) -> Look:
        """Deleted text usually lies apart from the body, but some writers leave it in place."""
        return replace(look, deleted=True) if self._open_deletions else look

    def _inline_element(self, element: Element, paragraph: Paragraph, look: Look) -> None:
        kind, given = local_name(element), attributes(element)
        if is_drawing(element):
            if not self._amended(look).gone:
                self._drawing(element, paragraph, None)
        elif kind in _CHARACTERS:
            self._write(paragraph, _CHARACTERS[kind], look)
        elif kind == "note":
            if not (self._amended(look).gone or look.struck):
                with self._transcript.apart():
                    for body in element.iterfind("{*}note-body"):
                        self._transcript.notes += self._blocks(body, self._page)
        elif kind == "annotation":
            self._transcript.comments += 1
        elif kind == "change-start":
            self._open_deletions |= {given.get("change-id")} & self._deletions
        elif kind == "change-end":
            self._open_deletions.discard(given.get("change-id"))
        elif kind.startswith("fieldmark") and (field := forms.field_state(element)):
            if field.is_box:
                self._transcript.box(paragraph, field.value == "1", self._amended(look))
            else:
                self._write(paragraph, field.value, look)
        elif kind == "hidden-text" and given.get("is-hidden") == "true":
            self._transcript.omissions.add(HIDDEN, given.get("string-value", ""))
        elif kind not in _UNSHOWN:
            self._inline(
                element, paragraph, self._styles.look("text", given.get("style-name"), look)
            )

    def _drawing(self, drawing: Element, paragraph: Paragraph, group: Shape | None) -> None:
        kind, given = local_name(drawing), attributes(drawing)
        shape = drawn_shape(drawing, self._styles)
        if kind == "control":
            return self._control(given, shape, paragraph)
        if kind != "a" and group is None:
            self._transcript.column.anchor(shape)
        if any(local_name(child) in _EMBEDDED for child in drawing):
            return self._transcript.unread()
        if kind in ("a", "g"):
            for child in filter(is_drawing, drawing):
                self._drawing(child, paragraph, shape if kind == "g" else group)
            return None
        # A vector picture is followed by a copy in pixels.
        for image in drawing.findall("{*}image")[-1:]:
            data, cropped = self._package.picture(image), is_cropped(drawing, self._styles)
            paragraph.attached += self._transcript.picture(data, shape, cropped)
        behind = self._styles.background("graphic", given.get("style-name"), None)
        with self._transcript.apart():
            for child in drawing.iterchildren("{*}text-box", "{*}p", "{*}list", "{*}table"):
                paragraph.attached += self._block(child, Look(background=behind))
        return None

    def _control(self, given: dict[str, str], shape: Shape, paragraph: Paragraph) -> None:
        control = forms.control_state(self._controls.get(given.get("control", "")))
        if given.get("anchor-type") == "as-char" or control is None:
            self._transcript.control(paragraph, control)
        elif control.caption:
            own = Paragraph()
            self._transcript.control(own, control)
            with self._transcript.apart():
                paragraph.attached += self._transcript.finish(own)
        elif control.is_box or control.value:
            self._transcript.control(paragraph, control)
            # With no label of its own, it may belong to any of the words around it.
            self._transcript.column.anchor(replace(shape, over_text=True))


def _rows(parent: Element) -> list[Element]:
    """A table's rows, through its groups of rows."""
    rows = []
    for child in parent:
        kind = local_name(child)
        if kind == "table-row":
            rows.append(child)
        elif kind in ("table-header-rows", "table-rows", "table-row-group"):
            rows += _rows(child)
    return rows
