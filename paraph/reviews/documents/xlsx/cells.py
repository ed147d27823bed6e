"""A sheet's cells, as runs of text with their looks."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from openpyxl.cell.rich_text import CellRichText
from openpyxl.cell.text import InlineFont
from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.escape import unescape

from paraph.reviews.documents.colours import BLACK, WHITE, Colour, hex_colour
from paraph.reviews.documents.elements import Element, local_name
from paraph.reviews.documents.extraction import TICKED, UNTICKED, integer
from paraph.reviews.documents.richtext.runs import Look
from paraph.reviews.documents.xlsx.layout import LAST_ROW, Place
from paraph.reviews.documents.xlsx.numbers import displayed
from paraph.reviews.documents.xlsx.package import Package, is_on

NO_VALUE = (
    "A formula has no saved value, so what its cell shows is not known. "
    "Open the workbook in Excel and save it again."
)
_ERROR = "A formula here shows an error in the place of its value. Check it in the original."
_THEME_ORDER = ("lt1", "dk1", "lt2", "dk2", *(f"accent{number}" for number in range(1, 7)))
_BOXES = {True: TICKED, False: UNTICKED}


@dataclass
class SheetCell:
    value: object = None
    runs: list[tuple[str, Look]] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(look.shown(text) for text, look in self.runs)


class Cells:
    """openpyxl gives the values and styles. The sheet's own XML gives what it passes over."""

    def __init__(self, package: Package, workbook: Element) -> None:
        settings = workbook.iterfind("{*}calcPr")
        self._never_calculated = any(is_on(each.get("fullCalcOnLoad")) for each in settings)
        self.styles = package.xml("xl/styles.xml")
        formats = enumerate(self.styles.iterfind("{*}cellXfs/{*}xf"))
        # Excel marks a cell's check box in this way, and nothing else so far.
        self._box_styles = {i for i, xf in formats if xf.find(".//{*}xfComplement") is not None}
        theme = package.xml(next(iter(package.names("xl/theme/theme")), ""))
        given = {
            local_name(each): hex_colour(each[0].get("lastClr") or each[0].get("val"))
            for each in theme.iterfind(".//{*}clrScheme/*")
            if len(each)
        }
        self._theme = [({"lt1": WHITE, "dk1": BLACK} | given).get(name) for name in _THEME_ORDER]
        own = [each.get("rgb") for each in self.styles.iterfind(".//{*}indexedColors/*")]
        self._palette = list(map(hex_colour, (own or COLOR_INDEX)[:64]))
        self._looks: dict[int, Look] = {}

    def read(self, sheet: Any, xml: Element) -> dict[Place, SheetCell]:
        elements = dict(_filled(xml))
        if not elements:
            return {}
        if not 0 < max(elements)[0] <= LAST_ROW:
            raise ValueError("A row lies outside the sheet.")
        sheet.reset_dimensions()  # The size that a sheet claims is often wrong.
        rows = sheet.iter_rows(max_row=max(elements)[0])
        columns: dict[int, list[int]] = {}
        for row, column in elements:
            columns.setdefault(row, []).append(column)
        return {
            (row, column): self._cell(found[column - 1], elements[row, column])
            for row, found in enumerate(rows, 1)
            for column in columns.get(row, ())
        }

    def _cell(self, cell: Any, element: Element) -> SheetCell:
        value, style = cell.value, integer(element.get("s"), 0)
        if style not in self._looks:
            self._looks[style] = self._with_font(Look(background=self._fill(cell.fill)), cell.font)
        look = self._looks[style]
        if (inline := element.find("{*}is")) is not None and inline.find("{*}r") is not None:
            value = CellRichText.from_tree(inline)
        if self._lacks_value(element):
            return SheetCell(doubts=[NO_VALUE])
        if value is None:
            return SheetCell()
        if isinstance(value, bool) and style in self._box_styles:
            return SheetCell(value, [(_BOXES[value], replace(look, font=""))])
        shown = displayed(value, cell.number_format or "")
        if not shown.strip():
            return SheetCell(value, [(str(value), replace(look, hidden=True))] if value else [])
        if isinstance(value, CellRichText):
            return SheetCell(str(value), [self._run(each, look) for each in value])
        return SheetCell(value, [(unescape(shown), look)], [_ERROR] * (cell.data_type == "e"))

    def _lacks_value(self, cell: Element) -> bool:
        """A program that cannot calculate saves nothing or 0, and leaves the rest to Excel."""
        if cell.find("{*}f") is None:
            return False
        saved, kind = cell.findtext("{*}v"), cell.get("t", "n")
        if self._never_calculated and kind == "n" and saved == "0":
            return True
        return saved is None or (not saved and kind != "str")

    def _run(self, run: Any, look: Look) -> tuple[str, Look]:
        if isinstance(run, str):
            return unescape(run), look
        # A run's font replaces the cell's, so one that is not struck says nothing of it.
        return unescape(run.text or ""), self._with_font(look, run.font)

    def _with_font(self, look: Look, font: Any) -> Look:
        return replace(
            look,
            font=(font.rFont if isinstance(font, InlineFont) else font.name) or look.font,
            points=font.sz or look.points,
            # Excel's automatic colour is black, whatever the fill.
            colour=self._colour(font.color) or BLACK,
            struck=bool(font.strike),
            raised=font.vertAlign == "superscript",
        )

    def _fill(self, fill: Any) -> Colour | None:
        pattern = getattr(fill, "patternType", "gradient")
        if pattern is None:
            return WHITE
        return self._colour(fill.fgColor) if pattern == "solid" else None

    def _colour(self, colour: Any) -> Colour | None:
        if colour is None or colour.type == "auto":
            return None
        if colour.type == "rgb":
            base = hex_colour(colour.rgb)
        else:
            known = self._theme if colour.type == "theme" else self._palette
            base = known[colour.value] if 0 <= colour.value < len(known) else None
        if base is None:
            return None
        toward, share = 255 * (colour.tint > 0), abs(colour.tint)
        red, green, blue = (round(each + (toward - each) * share) for each in base)
        return red, green, blue


def _filled(sheet: Element) -> Iterator[tuple[Place, Element]]:
    """The cells that hold a value or a formula. A file need not number its rows and cells."""
    number = 0
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        number, column = integer(row.get("r"), number + 1), 0
        for cell in row.iterchildren("{*}c"):
            reference = cell.get("r")
            column = coordinate_to_tuple(reference)[1] if reference else column + 1
            if len(cell):
                yield (number, column), cell
