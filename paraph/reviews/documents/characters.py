"""Turn bytes into characters that are safe to store, print and search."""

import codecs
import re
import unicodedata

from paraph.reviews.documents.extraction import Unreadable

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f\x7f]")
_ESCAPE_SEQUENCE = re.compile(r"\x1b(?:\[[0-9;?]*[A-Za-z]|\][^\x07\x1b\n]{0,200}(?:\x07|\x1b\\))")
# Controls, soft hyphens, zero-width and direction marks, lone surrogates and tag characters.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff\ufffc\ufffe\uffff\U000e0000-\U000e007f]"
)
_C1_CONTROL = re.compile("[\x80-\x84\x86-\x9f]")
_ODD_SPACE = re.compile("[\x85\xa0\u2000-\u200a\u202f\u3000]")
_SYMBOL_FONT = re.compile("[\uf020-\uf0ff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_MISREAD_UTF8 = re.compile("â€[™œ\x9d˜“”¢¦]|Â[\xa0§®©£]|Ã[\xa0-\xbf]")


def clean(text: str) -> str:
    """One line of visible characters, with single spaces and ligatures spelled out."""
    return " ".join(visible(text).split())


def visible(text: str) -> str:
    """The characters that show, each in its plain form, with lines and indents as they are."""
    if text.isascii() and text.isprintable():
        return text
    text = _ESCAPE_SEQUENCE.sub("", text)
    # Windows' curly quotes and dashes, in a file that was once taken for Latin-1.
    text = _C1_CONTROL.sub(lambda c: c[0].encode("latin-1").decode("cp1252", "ignore"), text)
    text = _INVISIBLE.sub("", _ODD_SPACE.sub(" ", text))
    text = _SYMBOL_FONT.sub("•", text).replace("\u2010", "-").replace("\u2011", "-")
    text = _LIGATURE.sub(lambda c: unicodedata.normalize("NFKC", c[0]), text)
    return unicodedata.normalize("NFC", text)


def safe_name(name: str) -> str:
    """A file's name as it can be stored and shown."""
    return (
        "".join(c if c.isprintable() or unicodedata.category(c) == "Zs" else "\ufffd" for c in name)
        or "document"
    )


def decode(data: bytes, declared: str | None = None) -> tuple[str, list[str]]:
    """The text with Unix line ends, and warnings. Guessing among code pages garbles English."""
    text, warnings = _decode(data, declared)
    text = text.rstrip("\x00\x1a")
    if len(_CONTROLS.findall(text)) + text.count("\ufffd") > max(4, len(text) // 20):
        raise Unreadable(
            "holds binary data, not text; give a PDF, DOCX, HTML, Markdown or text file."
        )
    if "\ufffd" in text:
        warnings.append(
            "Some characters are damaged and show as \ufffd; check them in the original."
        )
    if _MISREAD_UTF8.search(text):
        text = _MISREAD_UTF8.sub(_reread_as_utf8, text)
        warnings.append("Quotes or accents were garbled by an earlier conversion, and were mended.")
    return re.sub("\r*\n|[\r\x85\u2028]", "\n", text).replace("\u2029", "\n\n"), warnings


def _reread_as_utf8(garbled: re.Match[str]) -> str:
    return b"".join(c.encode("cp1252", "ignore") or bytes([ord(c)]) for c in garbled[0]).decode()


def _decode(data: bytes, declared: str | None) -> tuple[str, list[str]]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace"), []
    for zeros, letters, encoding in ((1, 0, "utf-16-le"), (0, 1, "utf-16-be")):
        high, low = data[zeros:4096:2], data[letters:4096:2]
        if high.count(0) > 0.6 * len(high) and low.count(0) < 0.05 * len(low):
            return data.decode(encoding, "replace"), []
    text = data.decode("utf-8", "replace")
    damaged = text.count("\ufffd") - data.count("\ufffd".encode())
    if not damaged:
        return text, []
    if declared:
        try:
            if not codecs.lookup(declared).name.startswith(("utf", "iso8859-1", "ascii")):
                return data.decode(declared), []
        except (LookupError, ValueError):
            pass  # A wrong label is as good as none.
    # Byte by byte, so that one pasted Windows quote does not garble a file that is otherwise UTF-8.
    sound = len(text) - len(text.encode("ascii", "ignore")) - damaged
    if sound > damaged:
        escaped = data.decode("utf-8", "surrogateescape")
        text = re.sub("[\udc80-\udcff]", _as_windows_1252, escaped)
    else:
        text = data.decode("cp1252", "replace")
    return text, ["The file is not UTF-8 and was read as Windows-1252; check its accented letters."]


def _as_windows_1252(byte: re.Match[str]) -> str:
    return byte[0].encode("utf-8", "surrogateescape").decode("cp1252", "replace")
