"""Make a document's characters safe to store, print and search."""

import re
import unicodedata

_ESCAPE_SEQUENCE = re.compile(r"\x1b(?:\[[0-9;?]*[A-Za-z]|\][^\x07\x1b\n]{0,200}(?:\x07|\x1b\\))")
# Controls, soft hyphens, zero-width and direction marks, lone surrogates and tag characters.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff\ufffc\ufffe\uffff\U000e0000-\U000e007f]"
)
_C1_CONTROL = re.compile("[\x80-\x84\x86-\x9f]")
_ODD_SPACE = re.compile("[\x85\xa0\u2000-\u200a\u202f\u3000\uf020]")
# A symbol font's private-use codes, where the font is not known. Some are bullets in every such
# font. At the start of a line so are the rest, unless they may be a choice or a figure follows.
# The others stay, and `signs.settle_signs` puts their words in doubt.
_SYMBOL_BULLET = re.compile(
    "[\uf0b7\uf0a7\uf0d8\uf076\uf09f]|^[ \t]*(?![\uf02a\uf051-\uf054\uf06f-\uf072\uf078"
    "\uf0a1-\uf0a5\uf0a8\uf0fb\uf0fd\uf0fe])[\uf021-\uf0ff](?=[ \t]*[^\\s\\d$€£\uf021-\uf0ff])",
    re.MULTILINE,
)
_LIGATURE = re.compile("[\ufb00-\ufb06]")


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
    text = _SYMBOL_BULLET.sub(lambda found: found[0][:-1] + "•", text)
    text = text.replace("\u2010", "-").replace("\u2011", "-")
    text = _LIGATURE.sub(lambda c: unicodedata.normalize("NFKC", c[0]), text)
    return unicodedata.normalize("NFC", text)


def paired_surrogates(text: str) -> str:
    """Join the two halves in which RTF writes a rare character."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def safe_name(name: str) -> str:
    """A file's name as it can be stored and shown."""
    shown = (c if c.isprintable() or unicodedata.category(c) == "Zs" else "\ufffd" for c in name)
    return "".join(shown) or "document"
