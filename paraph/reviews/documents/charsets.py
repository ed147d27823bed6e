"""Turn a text file's bytes into text, with warnings about characters that may be wrong."""

import codecs
import re
from contextlib import suppress

from paraph.decoding import WESTERN, decode
from paraph.reviews.documents.extraction import Unreadable

_BINARY = "holds binary data, not text; give a PDF, DOCX, HTML, Markdown or text file."
_CHARSET = re.compile(
    rb"<(?:meta[^<>]{0,200}charset|\?xml[^<>]{0,40}encoding)=[\"']?([\w-]+)", re.IGNORECASE
)
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f\x7f]")


# UTF-8's quotes, dashes, signs and accents, as Windows-1252 shows them.
_MISREAD_UTF8 = re.compile("â€[™œ\x9d˜“”¢¦]|Â[\xa0§®©£]|Ã[\xa0-\xbf]")


def decoded(data: bytes, label: str | None = None) -> tuple[str, list[str]]:
    """Return the text of a text, Markdown or HTML file, and warnings about its characters.

    `label` is the charset that an archive or an e-mail declares for the file.
    """
    declared = _code_page(label) or _declared_code_page(data)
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
        from ftfy import fix_encoding

        text = _MISREAD_UTF8.sub(lambda garbled: fix_encoding(garbled[0]), text)
        warnings.append("Quotes or accents were garbled by an earlier conversion, and were mended.")
    return re.sub("[\x85\u2028]", "\n", text).replace("\u2029", "\n\n"), warnings


def _declared_code_page(data: bytes) -> tuple[str, ...]:
    """The code page in a page's <meta> tag, or in an XML declaration."""
    label = _CHARSET.search(data[:4096])
    return _code_page(label[1].decode()) if label else ()


def _code_page(label: str | None) -> tuple[str, ...]:
    """Files labelled Latin-1 or ASCII are seldom either."""
    with suppress(LookupError, ValueError):  # An unknown label is as good as none.
        name = codecs.lookup(label or "ascii").name.replace("-", "_")
        return () if name.startswith("utf") or name in ("iso8859_1", "ascii") else (name,)
    return ()
