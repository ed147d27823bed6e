"""Read each visible sheet of a workbook as a table."""

import io
import warnings
from contextlib import closing, suppress
from functools import partial
from itertools import islice, product
from typing import Any

from lxml import etree
from openpyxl import load_workbook

from paraph.reviews.documents import limits
from paraph.reviews.documents.characters import clean
from paraph.reviews.documents.containers import ZIP_ERRORS
from paraph.reviews.documents.elements import Element, attributes
from paraph.reviews.documents.extraction import Aside, Extraction, Unreadable
from paraph.reviews.documents.richtext.transcript import Transcript
from paraph.reviews.documents.xlsx.cells import Cells, SheetCell
from paraph.reviews.documents.xlsx.layout import Place, area
from paraph.reviews.documents.xlsx.package import Package
from paraph.reviews.documents.xlsx.sheet import Sheet

_WORKBOOK = "xl/workbook.xml"
_DAMAGED = "is a damaged XLSX file; download it again, or open it in Excel and save a fresh copy."
_STRICT = 'is a Strict Open XML workbook; save it as "Excel Workbook (.xlsx)" first.'
# openpyxl reports a value that it does not expect with whatever error that value causes.
_ERRORS = (*ZIP_ERRORS, LookupError, TypeError, OverflowError, SyntaxError, etree.XMLSyntaxError)
_LONGEST_LIST = 10_000


def read_xlsx(data: bytes) -> Extraction:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about what openpyxl would lose in saving.
            return _Workbook(data).read()
    except _ERRORS:
        raise Unreadable(_DAMAGED) from None


class _Workbook:
    def __init__(self, data: bytes) -> None:
        self._data, self._package = data, Package(data)
        self._root = self._package.xml(_WORKBOOK)
        if "purl.oclc.org" in str(self._root.tag):
            raise Unreadable(_STRICT)
        self._transcript = Transcript()
        self._cells: dict[str, dict[Place, SheetCell]] = {}

    def read(self) -> Extraction:
        links = self._package.links(_WORKBOOK)
        entries = [attributes(each) for each in self._root.iterfind("{*}sheets/{*}sheet")]
        entries = [each for each in entries if each.get("id")]  # The others are old macro modules.
        parts = {entry["name"]: links[entry["id"]] for entry in entries}
        if sum(_cell_count(self._package.data(part)) for part in parts.values()) > limits.CELLS:
            raise Unreadable(limits.TOO_MANY_CELLS)
        sheets = {name: self._package.xml(part) for name, part in parts.items()}
        cells = Cells(self._package, self._root)
        with closing(self._load()) as book:
            self._cells = {name: cells.read(book[name], xml) for name, xml in sheets.items()}
        texts, hidden = [], []
        for entry in entries:
            name = entry["name"]
            if entry.get("state", "visible") == "visible":
                texts += self._sheet(name, parts[name], sheets[name], cells.styles)
            elif self._cells[name]:
                hidden.append(f"“{clean(name)}”")
        if hidden:
            self._transcript.result.warnings.append(
                f"Hidden sheets were left out and do not count as terms: {', '.join(hidden[:10])}"
            )
        return self._transcript.extraction(texts)

    def _load(self) -> Any:
        # In its other mode openpyxl makes every cell of a merged or linked area, however large.
        return load_workbook(
            io.BytesIO(self._data), read_only=True, data_only=True, rich_text=True, keep_links=False
        )

    def _sheet(self, name: str, part: str, xml: Element, styles: Element) -> list[str]:
        for comments in self._package.links(part, "/comments").values():
            self._transcript.comments += len(self._package.xml(comments).findall("*/{*}comment"))
        sheet = Sheet(self._package, part, xml, self._transcript)
        texts = sheet.paragraphs(self._cells[name], styles, partial(self._lookup, name))
        return [Aside(clean(f"Sheet: {name}")), *texts] if texts else []

    def _lookup(self, own_sheet: str, reference: str) -> list[SheetCell]:
        for defined in self._root.iterfind("{*}definedNames/*"):
            if defined.get("name", "").lower() == reference.lower():
                reference = defined.text or ""
                break
        sheet, _, within = reference.rpartition("!")
        cells = self._cells.get(sheet.strip("='").replace("''", "'") or own_sheet)
        with suppress(ValueError):  # It is a formula, or refers to cells that were deleted.
            if cells is not None and within:
                rows, columns = area(within.removeprefix("="))
                places = islice(product(rows[:_LONGEST_LIST], columns), _LONGEST_LIST)
                return [cells.get(place, SheetCell()) for place in places]
        return []


def _cell_count(xml: bytes) -> int:
    """Count the cells that hold something, without the cost of parsing."""
    return xml.count(b"</c>") + xml.count(b":c>")
