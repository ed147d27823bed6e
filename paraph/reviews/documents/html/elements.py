"""Parse a page into elements, and say what kind of thing each tag makes."""

import re

from lxml import etree

from paraph.reviews.documents.extraction import Unreadable

_NOT_TEXT_TAGS = "script style title template noscript button nav datalist desc defs metadata xml"
NOT_TEXT = frozenset(_NOT_TEXT_TAGS.split())
STAND_ALONE = frozenset(["h1", "h2", "h3", "h4", "h5", "h6", "li"])
_BLOCK_TAGS = (
    "address article aside blockquote body caption center dd details div dl dt fieldset "
    "figcaption figure footer form header hr legend main ol p pre section summary table td th "
    "tr ul"
)
BLOCKS = STAND_ALONE.union(_BLOCK_TAGS.split())
# The parser would drop any text after these closing tags, though a browser shows it.
_EARLY_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
_FILING_HEADER = re.compile(r"\A\s*<DOCUMENT>.{0,1000}?<TEXT>", re.DOTALL)


def parsed(text: str) -> etree._Element:
    text = _EARLY_END.sub("", _FILING_HEADER.sub("", text)).replace("\x00", "")
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, no_network=True)
    root = etree.fromstring(f"<html>{text}".encode("utf-8", "replace"), parser)
    if any(error.level == etree.ErrorLevels.FATAL for error in parser.error_log):
        raise Unreadable("is HTML too tangled to read in full; print it to PDF from a browser.")
    return root


def shows_anyway(element: etree._Element) -> bool:
    """A saved shadow tree is part of the page, and a drop-down may be built as a button."""
    if element.tag == "template":
        return "shadowrootmode" in element.attrib or "shadowmode" in element.attrib
    return element.get("role") == "combobox" or element.get("aria-haspopup") == "listbox"


def is_empty(element: etree._Element) -> bool:
    return not len(element) and not (element.text or "").strip()
