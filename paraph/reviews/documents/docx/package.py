"""The zip archive around a Word document, and the XML parts inside it."""

import io
import posixpath
import zipfile
import zlib

from lxml import etree

from paraph.reviews.documents import limits
from paraph.reviews.documents.extraction import ARCHIVE, CONVERT, LOCKED, Unreadable

Element = etree._Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"

_DAMAGED = "is a damaged DOCX or zip file; download it again, or open it in Word and save a copy."
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OSError, NotImplementedError)
# Word's "Strict Open XML" differs, for what is read here, only in its namespaces.
_STRICT = {
    b"http://purl.oclc.org/ooxml/wordprocessingml/main": W[1:-1].encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": R[1:-1].encode(),
}
_OTHER_PACKAGES = {
    "content.xml": f"is an OpenDocument file (ODT); {CONVERT}",
    "xl/workbook.xml": "is an Excel workbook; save it as PDF first.",
    "ppt/presentation.xml": "is a PowerPoint file; save it as PDF first.",
    "index/document.iwa": "is an Apple Pages file; export it as DOCX or PDF first.",
    "meta-inf/container.xml": "is an e-book; convert it to DOCX or PDF first.",
}


class Package:
    def __init__(self, data: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_ERRORS:
            raise Unreadable(_DAMAGED) from None
        self._entries = {e.filename.replace("\\", "/").lower(): e for e in self._zip.infolist()}
        self._unpacked = 0
        for entry, refusal in _OTHER_PACKAGES.items():
            if entry in self._entries:
                raise Unreadable(refusal)
        main = next(iter(self._links("", "officeDocument").values()), "word/document.xml")
        if main not in self._entries:
            raise Unreadable(ARCHIVE)
        self._main = main

    def body(self) -> Element:
        body = self._xml(self._main).find(f"{W}body")
        if body is None:
            raise Unreadable(f"is not a Word document; {CONVERT}")
        return body

    def parts(self, kind: str) -> dict[str, Element]:
        """The document's parts of one kind, such as 'footer', by relationship id."""
        return {id_: self._xml(name) for id_, name in self._links(self._main, kind).items()}

    def part(self, kind: str) -> Element:
        """The document's only part of this kind, such as 'styles', or else an empty element."""
        for part in self.parts(kind).values():
            return part
        usual = f"word/{kind}.xml"
        return self._xml(usual) if usual in self._entries else etree.Element("missing")

    def _links(self, source: str, kind: str) -> dict[str, str]:
        folder, name = posixpath.split(source)
        links = posixpath.join(folder, "_rels", f"{name}.rels")
        if links not in self._entries:
            return {}
        targets = {
            link.get("Id", ""): posixpath.join("/", folder, link.get("Target", "").lower())
            for link in self._xml(links)
            if link.get("Type", "").endswith(f"/{kind}") and link.get("TargetMode") != "External"
        }
        return {id_: posixpath.normpath(path).lstrip("/") for id_, path in targets.items()}

    def _xml(self, name: str) -> Element:
        entry = self._entries.get(name)
        if entry is None:
            raise Unreadable(_DAMAGED)
        if entry.flag_bits & 1:
            raise Unreadable(LOCKED)
        self._unpacked += entry.file_size
        if self._unpacked > limits.UNPACKED_BYTES:
            megabytes = limits.UNPACKED_BYTES // limits.MEGABYTE
            raise Unreadable(f"is too large, over the limit of {megabytes} MB unpacked; split it.")
        try:
            # Bound the read, because the archive may lie about the part's size.
            with self._zip.open(entry) as part:
                xml = part.read(entry.file_size + 1)
            for strict, transitional in _STRICT.items():
                xml = xml.replace(strict, transitional)
            parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
            root = etree.fromstring(xml, parser)
        except (*_ZIP_ERRORS, etree.XMLSyntaxError):
            raise Unreadable(_DAMAGED) from None
        # Word never writes a DTD, and its entities would be text that we do not show.
        if root.getroottree().docinfo.internalDTD is not None:
            raise Unreadable(_DAMAGED)
        return root


def value(parent: Element | None, name: str) -> str | None:
    """The w:val of a child. A switch such as <w:vanish/> has none, and is then on."""
    child = None if parent is None else parent.find(W + name)
    return None if child is None else child.get(f"{W}val", "1")


def is_on(setting: str | None) -> bool:
    return setting not in (None, "0", "false", "off")
