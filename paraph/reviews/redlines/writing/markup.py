"""Build the elements and the archive of a Word document."""

import io
import re
import zipfile
from collections.abc import Iterable
from copy import deepcopy
from datetime import datetime

from lxml import etree

from paraph.reviews.documents.docx.package import W
from paraph.reviews.documents.elements import Element

NAMESPACES = {"w": W[1:-1]}
RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
CONTENT_TYPES = "http://schemas.openxmlformats.org/package/2006/content-types"
WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.{}+xml"
REVISIONS = tuple(W + name for name in ("ins", "del", "moveFrom", "moveTo", "rPrChange"))

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_BREAKS = {"\n": "br", "\t": "tab"}


def element(tag: str, /, *children: Element, **attributes: object) -> Element:
    made = etree.Element(W + tag, {W + k: str(v) for k, v in attributes.items()}, NAMESPACES)
    made.extend(children)
    return made


def parent_of(child: Element) -> Element:
    return next(child.iterancestors())


def set_text(holder: Element, text: str) -> Element:
    holder.text = text
    holder.set(_SPACE, "preserve")
    return holder


def text_run(text: str, properties: Element | None = None) -> Element:
    run = element("r") if properties is None else element("r", without_revisions(properties))
    for piece in filter(None, re.split("([\n\t])", text)):
        run.append(element(_BREAKS[piece]) if piece in _BREAKS else set_text(element("t"), piece))
    return run


def without_revisions(properties: Element) -> Element:
    """Copy formatting without the record of who changed it, which is not true of new text."""
    copy = deepcopy(properties)
    etree.strip_elements(copy, *REVISIONS, f"{W}pPrChange", f"{W}numberingChange")
    return copy


def serialised(root: Element) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)


def zipped(parts: Iterable[tuple[str, bytes]]) -> bytes:
    """An archive that says nothing of when or where it was made."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in parts:
            entry = zipfile.ZipInfo(name)
            entry.create_system = 0
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


class Revisions:
    """Makes our tracked changes, with ids that the document does not use."""

    def __init__(self, author: str, at: datetime, taken: set[int]) -> None:
        self._signature = {"author": author, "date": at.strftime("%Y-%m-%dT%H:%M:%SZ")}
        self._taken, self._last = taken, 0
        self.ours: set[Element] = set()

    def next_id(self) -> str:
        self._last += 1
        while self._last in self._taken:
            self._last += 1
        return str(self._last)

    def signed(self, tag: str, *children: Element) -> Element:
        return element(tag, *children, id=self.next_id(), **self._signature)

    def make(self, tag: str, *children: Element) -> Element:
        made = self.signed(tag, *children)
        self.ours.add(made)
        return made

    def copy(self, original: Element) -> Element:
        """Copy formatting for the other half of a run. Anyone's change to it needs a new id."""
        copy = deepcopy(original)
        for revision in copy.iter(*REVISIONS):
            revision.set(f"{W}id", self.next_id())
        return copy
