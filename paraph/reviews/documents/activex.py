"""The saved state of an ActiveX check box, option button, text box or list, by [MS-OFORMS]."""

import io
import struct
from collections.abc import Callable
from typing import NamedTuple

import olefile

from paraph.reviews.documents.containers import OLE_ERRORS, OLE_START
from paraph.reviews.documents.elements import Element, attributes

# The size of each property that may come before the strings, by its bit in the mask.
_SIZES = {
    **dict.fromkeys((0, 1, 2, 3, 10, 22, 23, 24, 25, 26, 32), 4),
    **dict.fromkeys((9, 11, 12, 13, 14, 15, 27, 28, 29), 2),
    **dict.fromkeys((4, 5, 6, 7, 16, 17, 18, 20, 21), 1),
}
_DISPLAY_STYLE, _EXTENT, _VALUE, _CAPTION = 6, 8, 22, 23
_BOX_STYLES = (4, 5, 6)
_ONE_BYTE_EACH = 0x80000000
_CLASS_ID_BYTES = 16
# Each kind of control has a class id, of which this is the start.
_BOXES = ("8BD21D40", "8BD21D50", "8BD21D60")  # Check box, option button, toggle button.
_TEXT_BOX = "8BD21D10"
_LISTS = ("8BD21D20", "8BD21D30")
_NO_TERMS = ("D7053240", "5512D110", "5512D114", "5512D11C")  # Buttons and hidden fields.
_STATES = {"1": "1", "-1": "1", "true": "1", "0": "0", "false": "0"}


class Control(NamedTuple):
    is_box: bool
    value: str
    """A box has '1' or '0', and neither when it is greyed."""
    caption: str


def control_in_part(part: Element, binary: Callable[[], bytes]) -> Control | None:
    """Read the ax:ocx of a DOCX or an XLSX file. Return None if what it shows is not known.

    It lists its properties, or else points to a part that has them, which `binary` loads.
    """
    kind = attributes(part).get("classid", "").upper().lstrip("{")[:8]
    if kind in _NO_TERMS:
        return Control(False, "", "")
    if kind and kind not in (*_BOXES, _TEXT_BOX, *_LISTS):
        return None
    if listed := {e.get("name"): e.get("value", "") for e in map(attributes, part)}:
        is_box, value, caption = False, listed.get("Value", ""), listed.get("Caption", "")
    elif stored := read_control(binary()):
        is_box, value, caption = stored
    else:
        return None
    if kind in _BOXES or (is_box and not kind):
        return Control(True, _STATES.get(value.lower(), ""), caption)
    # A list may store no choice.
    return Control(False, value, "") if value or kind == _TEXT_BOX else None


def read_control(data: bytes) -> Control | None:
    """Read a compound file, or a stream that starts with a class id. Return None if damaged."""
    try:
        if not data.startswith(OLE_START):
            return _morph_data(data[_CLASS_ID_BYTES:])
        with olefile.OleFileIO(io.BytesIO(data)) as file:
            return _morph_data(file.openstream("contents").read())
    except OLE_ERRORS:
        return None


def _morph_data(data: bytes) -> Control | None:
    version, length, mask = struct.unpack_from("<HHQ", data)
    if version != 0x0200:
        return None
    data = data[: 4 + length]
    at, properties = 12, {}
    for bit, size in sorted(_SIZES.items()):
        if mask >> bit & 1:
            at += -at % size
            properties[bit] = int.from_bytes(data[at : at + size], "little")
            at += size
    at += 8 * (mask >> _EXTENT & 1)
    strings = []
    for bit in (_VALUE, _CAPTION):
        at += -at % 4
        count = properties.get(bit, 0)
        [string] = struct.unpack_from(f"{count & ~_ONE_BYTE_EACH}s", data, at)
        strings.append(string.decode("latin-1" if count & _ONE_BYTE_EACH else "utf-16-le"))
        at += len(string)
    return Control(properties.get(_DISPLAY_STYLE) in _BOX_STYLES, *strings)
