"""Turn one sheet's cells, controls and drawings into a table's paragraphs."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from paraph.reviews.documents import limits
from paraph.reviews.documents.answers import word_answer
from paraph.reviews.documents.cells import continued, upright
from paraph.reviews.documents.characters import clean
from paraph.reviews.documents.elements import Element, attributes, local_name
from paraph.reviews.documents.extraction import (
    HIDDEN,
    TICKED,
    UNTICKED,
    Misgiving,
    Unreadable,
    integer,
)
from paraph.reviews.documents.reasons import (
    OVER_TEXT,
    UNREAD_CONTROL,
    UNREAD_MARK,
)
from paraph.reviews.documents.richtext.runs import Look, Paragraph
from paraph.reviews.documents.richtext.shapes import about
from paraph.reviews.documents.richtext.transcript import Transcript
from paraph.reviews.documents.tables import Cell, table_paragraphs
from paraph.reviews.documents.xlsx.anchors import Anchor, drawing_anchor
from paraph.reviews.documents.xlsx.cells import NO_VALUE, SheetCell
from paraph.reviews.documents.xlsx.controls import Lookup, SheetControl, sheet_controls
from paraph.reviews.documents.xlsx.layout import Layout, Place, area
from paraph.reviews.documents.xlsx.package import Package, is_on

_CONDITIONAL = (
    "Conditional formatting may hide, strike out or reword a cell in this row. "
    "Check it in the original."
)
_WIDEST_LETTER = 6
"""In points."""
_MARGIN_CODE = re.compile(r'&(?:"[^"]{0,100}"|K[0-9A-Fa-f+-]{6}|\d{1,3}|[^LCR&])')


class Sheet:
    def __init__(self, package: Package, part: str, xml: Element, transcript: Transcript) -> None:
        self._package, self._part, self._xml, self._transcript = package, part, xml, transcript
        self._layout = Layout(xml)
        self._cells: dict[Place, SheetCell] = {}
        self._rows: list[int] = []
        self._columns: dict[int, list[int]] = {}
        self._grid: dict[int, dict[int, Cell]] = defaultdict(dict)
        self._doubts: dict[int, list[str]] = defaultdict(list)
        self._attached: list[tuple[int, list[str]]] = []

    def paragraphs(
        self, cells: dict[Place, SheetCell], styles: Element, lookup: Lookup
    ) -> list[str]:
        self._index(cells)
        merges = self._merge()
        self._index(self._cells)
        self._apply_rules(styles)
        self._tick_booleans()
        for place, cell in self._cells.items():
            self._write(place, cell)
        controls = sheet_controls(self._package, self._part, self._xml, self._layout)
        self._drawings({each.shape_id: each for each in controls})
        # Several controls in one cell are read from top to bottom, and then from the left.
        for control in sorted(controls, key=_reading_order):
            self._control(control, lookup)
        self._continue_merged(merges)
        self._margins()
        return self._table() + [text for _, texts in sorted(self._attached) for text in texts]

    def _index(self, cells: dict[Place, SheetCell]) -> None:
        self._cells, self._columns = dict(sorted(cells.items())), {}
        for row, column in self._cells:
            self._columns.setdefault(row, []).append(column)
        self._rows = list(self._columns)

    def _within(self, rows: range, columns: range) -> list[Place]:
        """The filled cells of an area, which may itself be as large as a sheet."""
        return [
            (row, column)
            for row in _among(self._rows, rows)
            for column in _among(self._columns[row], columns)
            if (row, column) in self._cells
        ]

    def _merge(self) -> list[tuple[Place, range]]:
        """Only the first cell of a merged area shows, and it does while any of the area does."""
        merges = []
        for each in self._xml.iterfind("{*}mergeCells/{*}mergeCell"):
            rows, columns = area(each.get("ref", ""))
            first = self._cells.pop((rows[0], columns[0]), None)
            for place in self._within(rows, columns):
                if (text := self._cells.pop(place).text) != (first.text if first else ""):
                    self._transcript.omissions.add(HIDDEN, text)
            if first is not None:
                row = next(filter(self._layout.rows.shows, rows), rows[0])
                column = next(filter(self._layout.columns.shows, columns), columns[0])
                self._cells[row, column] = first
                merges.append(((row, column), range(row + 1, rows.stop)))
        return merges

    def _continue_merged(self, merges: list[tuple[Place, range]]) -> None:
        filled = sorted(row for row, cells in self._grid.items() if cells)
        left = min((min(self._grid[row]) for row in filled), default=0)
        for (top, column), rows in merges:
            if cell := continued(self._grid[top].get(column, []), column - left):
                for row in _among(filled, rows):
                    self._grid[row].setdefault(column, list(cell))

    def _apply_rules(self, styles: Element) -> None:
        """Conditions are not worked out, so a cell that one may change is put in doubt."""
        formats = styles.findall("{*}dxfs/{*}dxf")
        for rules in self._xml.iter("{*}conditionalFormatting"):
            ids = [integer(rule.get("dxfId"), -1) for rule in rules]
            used = [formats[id_] for id_ in ids if 0 <= id_ < len(formats)]
            used += rules.iter("{*}dxf")
            hides_value = any(each.get("showValue") == "0" for each in rules.iter())
            for reference in (rules.get("sqref") or rules.findtext("{*}sqref", "")).split():
                for place in self._within(*area(reference)):
                    if hides_value or any(map(_changes_text, used)):
                        self._cells[place].doubts.append(_CONDITIONAL)
                    if any(each.find("{*}fill") is not None for each in used):
                        self._restyle(place, background=None)
        # A table's style fills its header row, so the white words that are usual there show.
        for part in self._package.links(self._part, "/table").values():
            table = self._package.xml(part)
            if table.get("headerRowCount") != "0" and table.find("{*}tableStyleInfo") is not None:
                rows, columns = area(table.get("ref", ""))
                for place in self._within(rows[:1], columns):
                    self._restyle(place, colour=None)

    def _tick_booleans(self) -> None:
        """Google Sheets and LibreOffice save a cell's check box as a bare TRUE or FALSE."""
        headed = set()
        for (row, column), cell in self._cells.items():
            if isinstance(cell.value, str) and word_answer(cell.value):
                headed.add(column)
            elif isinstance(cell.value, bool) and (
                column in headed or self._opens_row(row, column)
            ):
                cell.runs = [(TICKED if cell.value else UNTICKED, look) for _, look in cell.runs]

    def _opens_row(self, row: int, column: int) -> bool:
        """Whether a cell comes before all the words of its row, as an option's box does."""
        columns = self._columns[row]
        worded = (each for each in columns if isinstance(self._cells[row, each].value, str))
        return column < next(worded, 0)

    def _restyle(self, place: Place, **changes: None) -> None:
        cell = self._cells[place]
        cell.runs = [(text, replace(look, **changes)) for text, look in cell.runs]  # type: ignore[arg-type]

    def _write(self, place: Place, cell: SheetCell) -> None:
        if not self._layout.shows(place):
            self._transcript.omissions.add(HIDDEN, cell.text)
            return
        paragraph = Paragraph()
        paragraph.doubts += cell.doubts
        for text, look in cell.runs:
            self._transcript.write(paragraph, text, look)
        self._put(place, paragraph)
        # Its value might have been any term, so a finding that something is absent is unsure too.
        if NO_VALUE in cell.doubts and NO_VALUE not in self._transcript.result.warnings:
            self._transcript.result.warnings.append(NO_VALUE)
            self._transcript.result.misgivings.append(Misgiving(NO_VALUE))

    def _put(self, place: Place, paragraph: Paragraph, before: bool = False) -> None:
        row, column = place
        self._doubts[row] += paragraph.doubts
        if texts := paragraph.texts():
            cell = self._grid[row].setdefault(column, [])
            if before and cell and cell[0][:1].isalnum():
                cell[0] = f"{texts[0]} {cell[0]}"
            else:
                cell += texts

    def _control(self, control: SheetControl, lookup: Lookup) -> None:
        state = control.state(lookup)
        if control.anchor is None:
            self._transcript.result.misgivings.append(Misgiving(UNREAD_CONTROL))
        elif control.hidden or not self._layout.shows(control.anchor.place):
            self._transcript.omissions.add(HIDDEN, control.caption)
        else:
            self._transcript.control(paragraph := Paragraph(), state)
            # A box with no label of its own has the words of its cell.
            is_bare_box = bool(state and state.is_box and not state.caption.strip())
            place = control.anchor.place
            if is_bare_box and isinstance(self._cells.get(place, SheetCell()).value, bool):
                self._grid[place[0]].pop(place[1], None)  # It lies on its own linked cell.
            self._put(place, paragraph, before=is_bare_box)

    def _drawings(self, controls: dict[str, SheetControl]) -> None:
        for _ in {each.get("shapeId") for each in self._xml.iter("{*}oleObject")}:
            self._transcript.unread()
        # A picture that is placed in a cell is kept apart, and the cell holds only an error.
        for _ in self._xml.iterfind("{*}sheetData/*/{*}c[@vm]"):
            self._transcript.unread()
        for part in self._package.links(self._part, "/drawing").values():
            links = self._package.links(part)
            anchors = ("{*}twoCellAnchor", "{*}oneCellAnchor", "{*}absoluteAnchor")
            for element in self._package.xml(part).iter(*anchors):
                named = attributes(element.find(".//{*}cNvPr"))
                if control := controls.get(named.get("id", "")):
                    words = " ".join("".join(p.itertext()) for p in element.iter("{*}p"))
                    control.caption = control.caption or clean(words)
                elif not is_on(named.get("hidden")) and _is_first_choice(element):
                    self._drawing(element, drawing_anchor(element, self._layout), links)

    def _drawing(self, element: Element, anchor: Anchor, links: dict[str, str]) -> None:
        rows, columns = anchor.area
        if anchor.shape.is_mark:
            self._doubts[anchor.place[0]].append(UNREAD_MARK)
        # Words may run on under the drawing from a cell on its left.
        for row, column in dict(self._within(rows, range(1, columns.stop))).items():
            reach = len(self._cells[row, column].text) * _WIDEST_LETTER
            if column in columns or reach > self._layout.columns.distance((column, 0), anchor.left):
                self._doubts[row].append(OVER_TEXT)
        texts = [text for each in element.iter("{*}p") for text in self._drawn_text(each)]
        for picture in element.iter("{*}blip"):
            data = self._package.data(links.get(attributes(picture).get("embed", ""), ""))
            cuts = attributes(next(picture.itersiblings("{*}srcRect"), None)).values()
            is_cropped = any(integer(cut, 0) > 0 for cut in cuts)
            texts += self._transcript.picture(data, anchor.shape, is_cropped)
        if next(element.iter("{*}graphicFrame", "{*}contentPart"), None) is not None:
            self._transcript.unread()
        # A shape's few words, or its tick, may answer the row that it lies on.
        if len(texts) == 1 and len(rows) <= 2 and self._columns.get(anchor.place[0]):
            self._grid[anchor.place[0]].setdefault(anchor.place[1], []).extend(texts)
        else:
            self._attached.append((rows[0], texts))
            if not texts and len(rows) <= 2:
                self._doubts[anchor.place[0]].append(OVER_TEXT)

    def _drawn_text(self, element: Element) -> list[str]:
        paragraph = Paragraph()
        for run in element:
            given = attributes(run.find("{*}rPr"))
            look = Look(
                font=attributes(run.find("{*}rPr/{*}latin")).get("typeface", ""),
                struck=given.get("strike", "noStrike") != "noStrike",
                raised=integer(given.get("baseline"), 0) > 0,
            )
            text = "\n" if local_name(run) == "br" else run.findtext("{*}t", "")
            self._transcript.write(paragraph, text, look)
        return paragraph.texts()

    def _margins(self) -> None:
        for margins in self._xml.iterfind("{*}headerFooter"):
            shown = {"odd": "1", "even": margins.get("differentOddEven")}
            shown["first"] = margins.get("differentFirst")
            for each in margins:
                if is_on(shown.get(local_name(each)[:-6])):
                    with self._transcript.margin() as texts:
                        texts += filter(None, _margin_texts(each.text or ""))

    def _table(self) -> list[str]:
        """Rows and columns that are wholly empty are left out, however many they are."""
        rows = sorted(row for row, cells in self._grid.items() if cells)
        columns = sorted({column for row in rows for column in self._grid[row]})
        if len(rows) * len(columns) > 10 * limits.CELLS:
            raise Unreadable(limits.TOO_MANY_CELLS)
        for row, reasons in self._doubts.items():
            texts = [text for cell in self._grid[row].values() for text in cell]
            for reason in dict.fromkeys(reasons):
                self._transcript.result.misgivings += about(texts, reason)
        return table_paragraphs(
            upright([[self._grid[r].get(c, []) for c in columns] for r in rows])
        )


def _among(numbers: list[int], span: range) -> list[int]:
    return numbers[bisect_left(numbers, span.start) : bisect_left(numbers, span.stop)]


def _reading_order(control: SheetControl) -> tuple[float, ...]:
    if (anchor := control.anchor) is None:
        return ()
    return (*anchor.place, anchor.top[0], anchor.top[1] // 8, *anchor.left)


def _is_first_choice(anchor: Element) -> bool:
    return next(anchor.iterancestors("{*}Fallback"), None) is None


def _changes_text(differences: Element) -> bool:
    """Whether a conditional format strikes text, reformats it, or paints it like its fill."""
    strike = differences.find("{*}font/{*}strike")
    if strike is not None and is_on(strike.get("val", "1")):
        return True
    ink = attributes(differences.find("{*}font/{*}color"))
    fill = attributes(differences.find("{*}fill/*/{*}bgColor"))
    is_white = ink == {"theme": "0"} or ink.get("rgb", "").upper().endswith("FFFFFF")
    unseen = ink == fill if fill else is_white
    return unseen or differences.find("{*}numFmt") is not None


def _margin_texts(codes: str) -> Iterator[str]:
    """A header has a left, a centre and a right part, with codes for fonts and page numbers."""
    plain = _MARGIN_CODE.sub(
        lambda code: "1" * (code[0] in ("&P", "&N")), codes.replace("&&", "\0")
    )
    return (clean(part.replace("\0", "&")) for part in re.split("&[LCR]", plain))
