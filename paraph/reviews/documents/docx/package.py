"""The zip archive around a Word document, and the parts inside it."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import unquote

from lxml import etree

from paraph.reviews.documents import limits
from paraph.reviews.documents.containers import ZIP_ERRORS
from paraph.reviews.documents.elements import POINTS, Element, parse_xml
from paraph.reviews.documents.extraction import ARCHIVE, CONVERT, LOCKED, OverLimit, Unreadable

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
ALTERNATIVES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"
REMOVED = (f"{W}del", f"{W}moveFrom")

_DAMAGED = "is a damaged DOCX or zip file; download it again, or open it in Word and save a copy."
# Word's "Strict Open XML" differs, for what is read here, only in its namespaces and its units.
STRICT = {
    b"http://purl.oclc.org/ooxml/wordprocessingml/main": W[1:-1].encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": R[1:-1].encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/math": M[1:-1].encode(),
}
_MEASURE = re.compile(r"\s*(-?\d{0,12}\.?\d{1,20})\s*(pt|in|cm|mm|pc|px)?\s*")
HALF_POINT, TWIP, EMU = 1 / 2, 1 / 20, 1 / 12_700
"""Word's units of length, in points."""


@dataclass
class Spending:
    """What a document and all the files inside it have used of the limits."""

    depth: int = 0
    files: int = 0
    unpacked: int = 0
    pictures: int = 0


# A file inside a document is read through `formats.extract`, which passes no state along.
_spending: ContextVar[Spending | None] = ContextVar("spending", default=None)


@contextmanager
def shared_spending() -> Iterator[Spending]:
    """Give the account of the document that holds this one, or else a new one."""
    spending = _spending.get() or Spending()
    token = _spending.set(spending)
    try:
        yield spending
    finally:
        _spending.reset(token)


class _Link(NamedTuple):
    kind: str
    target: str


class Package:
    def __init__(self, data: bytes, spending: Spending) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except ZIP_ERRORS:
            raise Unreadable(_DAMAGED) from None
        self.spending = spending
        self._entries = {unquote(_plain_name(e.filename)): e for e in self._zip.infolist()}
        self._roots: dict[str, Element] = {}
        self._names: dict[Element, str] = {}
        self._link_tables: dict[str, dict[str, _Link]] = {}
        main = next(iter(self._targets("", "officeDocument").values()), "word/document.xml")
        if main not in self._entries:
            raise Unreadable(ARCHIVE)
        self._main = main

    def body(self) -> Element:
        body = self.xml(self._main).find(f"{W}body")
        if body is None:
            raise Unreadable(f"is not a Word document; {CONVERT}")
        return body

    def parts(self, kind: str) -> dict[str, Element]:
        """The document's parts of one kind, such as 'footer', by relationship id."""
        return {id_: self.xml(name) for id_, name in self._targets(self._main, kind).items()}

    def part(self, kind: str) -> Element:
        """The document's only part of this kind, such as 'styles', or else an empty element."""
        for part in self.parts(kind).values():
            return part
        usual = f"word/{kind}.xml"
        return self.xml(usual) if usual in self._entries else etree.Element("missing")

    def data_stores(self) -> Iterator[tuple[str, Element]]:
        """Yield each part that a content control can be bound to, with its id if it has one."""
        for name in self._targets(self._main, "customXml").values():
            described = self._targets(name, "customXmlProps").values()
            ids = [id_ for each in described for id_ in self.xml(each).attrib.values()]
            yield "".join(ids).upper(), self.xml(name)
        for name in ("docprops/core.xml", "docprops/app.xml"):
            if name in self._entries:
                yield "", self.xml(name)

    def target(self, element: Element, attribute: str = "id") -> str | None:
        """Name the part that an element points to. Return None if it is not in the package."""
        source = self._names.get(element.getroottree().getroot(), self._main)
        link = self._links(source).get(element.get(R + attribute, ""))
        return link.target if link and link.target in self._entries else None

    def picture(self, name: str) -> bytes:
        self.spending.pictures += self._entries[name].file_size
        if self.spending.pictures > limits.PICTURE_BYTES:
            raise OverLimit(limits.too_large(limits.PICTURE_BYTES, "of pictures"))
        return self._unpack(name)

    def data(self, name: str) -> bytes:
        if name not in self._entries:
            raise Unreadable(_DAMAGED)
        self.spending.unpacked += self._entries[name].file_size
        if self.spending.unpacked > limits.UNPACKED_BYTES:
            raise OverLimit(limits.too_large(limits.UNPACKED_BYTES))
        return self._unpack(name)

    def xml(self, name: str) -> Element:
        if name not in self._roots:
            xml = self.data(name)
            for strict, transitional in STRICT.items():
                xml = xml.replace(strict, transitional)
            try:
                root = parse_xml(xml, long_texts=False)
            except (etree.XMLSyntaxError, ValueError):
                raise Unreadable(_DAMAGED) from None
            self._roots[name], self._names[root] = root, name
        return self._roots[name]

    def _targets(self, source: str, kind: str) -> dict[str, str]:
        return {id_: link.target for id_, link in self._links(source).items() if link.kind == kind}

    def _links(self, source: str) -> dict[str, _Link]:
        if source not in self._link_tables:
            folder, name = posixpath.split(source)
            table = posixpath.join(folder, "_rels", f"{name}.rels")
            self._link_tables[source] = {
                link.get("Id", ""): _Link(
                    link.get("Type", "").rpartition("/")[2], _resolve(folder, link)
                )
                for link in (self.xml(table) if table in self._entries else ())
                if link.get("TargetMode") != "External"
            }
        return self._link_tables[source]

    def _unpack(self, name: str) -> bytes:
        entry = self._entries[name]
        if entry.flag_bits & 1:
            raise Unreadable(LOCKED)
        try:
            # Bound the read, because the archive may lie about the part's size.
            with self._zip.open(entry) as part:
                return part.read(entry.file_size + 1)
        except ZIP_ERRORS:
            raise Unreadable(_DAMAGED) from None


def _plain_name(name: str) -> str:
    return name.replace("\\", "/").lower()


def _resolve(folder: str, link: Element) -> str:
    path = posixpath.join("/", folder, unquote(_plain_name(link.get("Target", ""))))
    return posixpath.normpath(path).lstrip("/")


def children(parent: Element, tags: tuple[str, ...]) -> Iterator[Element]:
    """The nearest descendants with these tags: through content controls, links and insertions."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag == ALTERNATIVES:
            # Read the first alternative. The others repeat it for older versions of Word.
            for first in child[:1]:
                yield from children(first, tags)
        elif child.tag not in REMOVED and child.tag != f"{W}pPr":
            yield from children(child, tags)


def value(parent: Element | None, name: str) -> str | None:
    """The w:val of a child. A switch such as <w:vanish/> has none, and is then on."""
    child = None if parent is None else parent.find(W + name)
    return None if child is None else child.get(f"{W}val", "1")


def is_on(setting: str | None) -> bool:
    return setting not in (None, "0", "false", "off")


def points(measure: str | None, unit: float, default: float = 0) -> float:
    """Read a length, which is in `unit` unless it names its own."""
    found = _MEASURE.fullmatch((measure or "")[:60])
    return float(found[1]) * POINTS.get(found[2], unit) if found else default
