"""The parts of an OpenDocument text, whether it is a zip or one flat XML file."""

import binascii
import io
from base64 import b64decode
from contextlib import suppress
from urllib.parse import unquote

from lxml import etree
from odfdo import Container
from odfdo.security import SecurityError, security

from paraph.reviews.documents.containers import ZIP_ERRORS, ZIP_STARTS, open_package
from paraph.reviews.documents.elements import Element, attributes, parse_xml
from paraph.reviews.documents.extraction import CONVERT, LOCKED, Unreadable

_DAMAGED = "is a damaged ODT file; download it again, or open it and save a fresh copy."

# A scan of a nearly blank page packs very tightly. The limit on the unpacked size is enough.
security.max_compression_ratio = 10_000


class Package:
    def __init__(self, data: bytes) -> None:
        self._container: Container | None = None
        self._names: set[str] = set()
        try:
            if data.startswith(ZIP_STARTS):
                self._unpack(data)
                self.content = parse_xml(self._part("content.xml"))
                self.styles = parse_xml(self._part("styles.xml") or b"<none/>")
            else:
                self.content = self.styles = parse_xml(data)
        except SecurityError:
            raise Unreadable(f"is an ODT file with too many parts; {CONVERT}") from None
        except (*ZIP_ERRORS, KeyError, etree.XMLSyntaxError):
            raise Unreadable(_DAMAGED) from None
        body = self.content.find("{*}body/{*}text")
        if body is None:
            raise Unreadable(
                "is an OpenDocument file but not a text; save it as XLSX or PDF first."
            )
        self.body = body

    def _unpack(self, data: bytes) -> None:
        self._names = set(open_package(data).namelist())
        self._container = Container(io.BytesIO(data))
        if b"encryption-data" in self._part("META-INF/manifest.xml"):
            raise Unreadable(LOCKED)

    def _part(self, name: str) -> bytes:
        if self._container is None or name not in self._names:
            return b""
        part = self._container.get_part(name)
        return part if isinstance(part, bytes) else b""

    def picture(self, image: Element) -> bytes:
        """A picture's bytes. There are none if it is only linked, for links are not followed."""
        if encoded := image.findtext("{*}binary-data"):
            with suppress(binascii.Error, ValueError):
                return b64decode(encoded)
        return self._part(unquote(attributes(image).get("href", "")).removeprefix("./"))
