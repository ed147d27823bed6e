"""A workbook's parts and the links between them, for what openpyxl does not give."""

import posixpath

from paraph.reviews.documents.containers import open_package
from paraph.reviews.documents.elements import Element, parse_xml


class Package:
    def __init__(self, data: bytes) -> None:
        self._zip = open_package(data)
        self._names = {name.replace("\\", "/").lower(): name for name in self._zip.namelist()}

    def names(self, start: str) -> list[str]:
        return [name for name in self._names if name.startswith(start)]

    def data(self, name: str) -> bytes:
        """A part's bytes, or none if there is no such part."""
        return self._zip.read(self._names[name]) if name in self._names else b""

    def xml(self, name: str) -> Element:
        """A part's root, or an empty element if there is no such part."""
        # Excel writes HTML's unclosed <br> into VML.
        return parse_xml(self.data(name) or b"<none/>", recover=name.endswith(".vml"))

    def links(self, source: str, kind: str = "") -> dict[str, str]:
        """The names of the parts that a part refers to, by relationship id."""
        folder, name = posixpath.split(source)
        targets = {
            link.get("Id", ""): posixpath.join("/", folder, link.get("Target", "").lower())
            for link in self.xml(posixpath.join(folder, "_rels", f"{name}.rels"))
            if link.get("Type", "").endswith(kind) and link.get("TargetMode") != "External"
        }
        return {id_: posixpath.normpath(path).lstrip("/") for id_, path in targets.items()}


def is_on(setting: str | None) -> bool:
    return setting in ("1", "true")
