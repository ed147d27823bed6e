"""Read the state of an ActiveX form control, which [MS-OFORMS] specifies. Nothing is run."""

import struct

from paraph.reviews.documents.containers import OLE_START
from paraph.reviews.documents.docx.imports import ole_stream
from paraph.reviews.documents.docx.package import Element, Package, local_name
from paraph.reviews.documents.extraction import TICKED, UNTICKED

# Each kind of control has a class id, of which this is the start.
_BOXES = ("8BD21D40", "8BD21D50", "8BD21D60")  # Check box, option button, toggle button.
_TEXT_BOX = "8BD21D10"
_TEXTS = (_TEXT_BOX, "8BD21D20", "8BD21D30")  # The others are a list box and a combo box.
_NO_TERMS = ("D7053240", "5512D110", "5512D114", "5512D11C")  # Buttons and hidden fields.

# The size in bytes of each property of a MorphDataControl, in the order of the bits of its mask.
_SIZES = tuple(map(int, "444411110242222211101144444222004"))
_EXTENT, _VALUE, _CAPTION = 8, 22, 23
_ONE_BYTE_CHARACTERS = 1 << 31
_CLASS_ID_BYTES = 16


def control_text(control: Element, package: Package) -> str | None:
    """What a w:control shows, or None if that cannot be read."""
    if (name := package.target(control)) is None:
        return None
    part = package.xml(name)
    kind = _attributes(part).get("classid", "").upper().lstrip("{")[:8]
    if kind in _NO_TERMS:
        return ""
    if kind not in _BOXES + _TEXTS or (state := _state(part, package)) is None:
        return None
    value, caption = state
    if kind in _TEXTS:
        return value if value or kind == _TEXT_BOX else None  # A list may store no choice.
    mark = {"1": TICKED, "-1": TICKED, "true": TICKED, "0": UNTICKED, "false": UNTICKED}
    return f" {mark[value.lower()]} {caption} " if value.lower() in mark else None


def _attributes(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: text for name, text in element.items()}


def _state(part: Element, package: Package) -> tuple[str, str] | None:
    """A control's value and caption."""
    if listed := [_attributes(child) for child in part if local_name(child) == "ocxPr"]:
        properties = {each.get("name"): each.get("value", "") for each in listed}
        return properties.get("Value", ""), properties.get("Caption", "")
    if (name := package.target(part)) is None:
        return None
    data = package.data(name)
    stream = ole_stream(data, "contents") if data.startswith(OLE_START) else data[_CLASS_ID_BYTES:]
    try:
        return _morph_data(stream or b"")
    except (struct.error, UnicodeError):
        return None


def _morph_data(stream: bytes) -> tuple[str, str] | None:
    version, length, mask = struct.unpack_from("<HHQ", stream)
    if version != 0x0200:
        return None
    at, counts = 12, {}
    for bit, size in enumerate(_SIZES):
        if size and mask >> bit & 1:
            at += -at % size
            if bit in (_VALUE, _CAPTION):
                [counts[bit]] = struct.unpack_from("<I", stream, at)
            at += size
    at += -at % 4 + 8 * (mask >> _EXTENT & 1)
    texts = []
    for count in (counts.get(_VALUE, 0), counts.get(_CAPTION, 0)):
        size = count & ~_ONE_BYTE_CHARACTERS
        if at + size > min(length + 4, len(stream)):
            return None
        encoding = "latin-1" if count & _ONE_BYTE_CHARACTERS else "utf-16-le"
        texts.append(stream[at : at + size].decode(encoding))
        at += size + -size % 4
    return texts[0], texts[1]
