"""Make a document's characters safe to store, print and search."""

import codecs
import re
import unicodedata
from contextlib import suppress

from paraph.decoding import WESTERN, decode
from paraph.reviews.documents.extraction import Unreadable

_BINARY = "holds binary data, not text; give a PDF, DOCX, HTML, Markdown or text file."
_CHARSET = re.compile(rb"<meta[^<>]{0,200}charset=[\"']?([\w-]+)", re.IGNORECASE)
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
# UTF-8's quotes, dashes, signs and accents, as Windows-1252 shows them.
_MISREAD_UTF8 = re.compile("â€[™œ\x9d˜“”¢¦]|Â[\xa0§®©£]|Ã[\xa0-\xbf]")


def clean(text: str) -> str:
    """One line of visible characters, with single spaces and ligatures spelled out."""
    return " ".join(visible(text).split())


def visible(text: str) -> str:
    """Drop invisible characters and put the rest in their plain forms. Keep lines and indents."""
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


def document_text(data: bytes) -> tuple[str, list[str]]:
    """Return the text of a text, Markdown or HTML file, and warnings about its characters."""
    declared = _declared_code_page(data)
    try:
        text, code_page = decode(data, (*declared, *WESTERN))
    except UnicodeError:
        raise Unreadable(_BINARY) from None
    text = text.rstrip("\x00\x1a")
    if len(_CONTROLS.findall(text)) + text.count("\ufffd") > max(4, len(text) // 20):
        raise Unreadable(_BINARY)
    warnings = []
    if code_page and code_page not in declared:
        import ftfy  # It is slow to import, and few files need it.

        text = ftfy.fix_encoding(text)  # One pasted Windows quote must not garble a UTF-8 file.
        warnings.append(
            "The file is not UTF-8 and was read as Windows-1252; check its accented letters."
        )
    if "\ufffd" in text:
        warnings.append(
            "Some characters are damaged and show as \ufffd; check them in the original."
        )
    if _MISREAD_UTF8.search(text):
        text = _MISREAD_UTF8.sub(_reread_as_utf8, text)
        warnings.append("Quotes or accents were garbled by an earlier conversion, and were mended.")
    return re.sub("[\x85\u2028]", "\n", text).replace("\u2029", "\n\n"), warnings


def _reread_as_utf8(garbled: re.Match[str]) -> str:
    return b"".join(c.encode("cp1252", "ignore") or bytes([ord(c)]) for c in garbled[0]).decode()


def _declared_code_page(data: bytes) -> tuple[str, ...]:
    """The code page in a page's <meta> tag. Files labelled Latin-1 or ASCII are seldom either."""
    with suppress(LookupError):  # An unknown label is as good as none.
        if label := _CHARSET.search(data[:4096]):
            name = codecs.lookup(label[1].decode()).name.replace("-", "_")
            return () if name.startswith(("utf", "iso8859_1", "ascii")) else (name,)
    return ()
