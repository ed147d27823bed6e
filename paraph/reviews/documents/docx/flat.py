"""Read a Word document that was saved as one XML file, by packing it as the DOCX that it equals."""

import base64
import io
import re
import zipfile

from lxml import etree

from paraph.reviews.documents.docx.reader import read_docx
from paraph.reviews.documents.docx.word2003 import parts_of_2003
from paraph.reviews.documents.elements import Element, local_name, parse_xml
from paraph.reviews.documents.extraction import Extraction, Unreadable

_PKG = "{http://schemas.microsoft.com/office/2006/xmlPackage}"
_DECLARATION = re.compile(r"\s*<\?xml\s[^>]*>")
_DAMAGED = "is a damaged Word XML file; open it in Word and save it as DOCX."


def read_flat_word(text: str) -> Extraction:
    """Read Word 2003 XML, Flat OPC, or a DOCX's main part on its own."""
    # The text is already decoded, so the encoding that it declares no longer holds.
    declared = _DECLARATION.match(text)
    xml = text[declared.end() if declared else 0 :].encode(errors="replace")
    packed = io.BytesIO()
    try:
        root = parse_xml(xml)
        with zipfile.ZipFile(packed, "w") as archive:
            for name, part in _parts(root).items():
                archive.writestr(name, part if isinstance(part, bytes) else etree.tostring(part))
    except (etree.XMLSyntaxError, ValueError):
        raise Unreadable(_DAMAGED) from None
    return read_docx(packed.getvalue())


def _parts(root: Element) -> dict[str, Element | bytes]:
    if local_name(root) == "wordDocument":
        return parts_of_2003(root)
    if local_name(root) == "document":
        return {"word/document.xml": root}
    parts: dict[str, Element | bytes] = {}
    for part in root.iterfind(f"{_PKG}part"):
        name, xml = part.get(f"{_PKG}name", "").lstrip("/")[:500], part.find(f"{_PKG}xmlData/*")
        binary = part.findtext(f"{_PKG}binaryData", "")
        parts[name or "unnamed"] = base64.b64decode(binary) if xml is None else xml
    if not any(local_name(each) == "body" for each in root.iterfind(f"*/{_PKG}xmlData/*/*")):
        raise Unreadable("is an XML file that holds no Word document; save it as PDF first.")
    return parts
