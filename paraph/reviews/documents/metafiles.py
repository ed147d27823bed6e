"""Look for print in a vector picture, which cannot be read."""

import struct
from collections.abc import Iterator

# For each kind of record in a Windows metafile that draws text, where its length is written.
_EMF_TEXT = {83: 44, 84: 44, 96: 48, 97: 48, 108: 16}
_WMF_TEXT = {0x0521: 6, 0x0A32: 10}
_EMF_BITMAPS = (76, 77, 78, 79, 80, 81, 114, 116)
_WMF_BITMAPS = (0x0940, 0x0B41, 0x0D33, 0x0F43)
_WMF_PREAMBLE = b"\xd7\xcd\xc6\x9a"


def is_metafile(data: bytes) -> bool:
    """EMF, WMF, either of them compressed, or SVG: drawings that OCR cannot be given."""
    starts = (_WMF_PREAMBLE, b"\1\0\x09\0", b"\2\0\x09\0", b"\x1f\x8b", b"<")
    return data[40:44] == b" EMF" or data.startswith(starts)


def print_in(data: bytes) -> tuple[int, bool]:
    """Return how many characters a metafile draws, and whether it may show others unseen."""
    characters, opaque = 0, data.startswith((b"\x1f\x8b", b"<"))
    for count in () if opaque else _drawn(data):
        characters += count or 0
        opaque |= count is None
    return characters, opaque


def _drawn(data: bytes) -> Iterator[int | None]:
    """Yield the length of each text in a metafile, and None for whatever else may show text."""
    is_emf = data[40:44] == b" EMF"
    texts, bitmaps = (_EMF_TEXT, _EMF_BITMAPS) if is_emf else (_WMF_TEXT, _WMF_BITMAPS)
    at = 0 if is_emf else 18 + 22 * data.startswith(_WMF_PREAMBLE)
    try:
        while at + 8 <= len(data):
            if is_emf:
                kind, size = struct.unpack_from("<II", data, at)
            else:
                words, kind = struct.unpack_from("<IH", data, at)
                size = 2 * words
            if kind in texts:
                yield struct.unpack_from("<H", data, at + texts[kind])[0]
            elif kind in bitmaps or size < 6 or data[at + 12 : at + 16] == b"EMF+":
                yield None
            at += size if size >= 6 else len(data)
    except struct.error:
        yield None
