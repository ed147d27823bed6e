"""Tell raised text, footnotes and line numbers from the words of a sentence."""

import re

from lxml import etree

from paraph.reviews.documents.html import css

_NOTE_LINK = re.compile(
    r"(?i)#_?(?:user-content-)?(?:ftn|edn|fn|(?:sd)?(?:foot|end)_?note|(?:cite_)?note)"
)
_NOTE_MARK = re.compile(r"(?i)(?:foot|end)-?note-?(?:ref|anc)|noteref")
_NOTES = re.compile(r"(?:^| )(?:footnotes|endnotes|doc-footnote|doc-endnotes)(?: |$)")
_NOTE_ID = re.compile(r"(?:ftn|edn|sdfootnote|sdendnote)\d+")
_LINE_NUMBER = re.compile(
    r"(?i)(?:^|[ _-])(?:line-?_?(?:nos?|nr|num(?:ber)?s?)|ln|lnum|gutter)(?: |$)"
)
_MARK = re.compile(r"[\[(]?(?:\d{1,3}|[*†‡]+|[ivx]{1,4}|[a-z])[\])]?")
_SMALL = re.compile(
    r"[1-8]\d(?:\.\d+)?%|0?\.[1-8]\d*r?em|(?:xx?-)?small(?:er)?|[4-8](?:\.\d+)?p[tx]"
)


def is_raised(element: etree._Element, style: css.Properties, touches: str) -> bool:
    """`touches` is the character just before the element."""
    align = style.get("vertical-align", "")
    if align == "super" or (element.tag == "sup" and (align != "baseline" or "top" in style)):
        return True
    if _NOTE_MARK.search(element.get("class", "") + element.get("role", "")):
        return _is_mark(element)
    if element.tag == "a" and "#" in (link := element.get("href", "")) and _is_mark(element):
        # "Section <a>5</a>" and "clause 4<a>(b)</a>" are cross-references, and "Note 5" may be one.
        text = "".join(element.itertext()).strip()
        glued = bool(touches.strip()) and touches not in "([§"
        return text[0] == "[" or (
            glued and (bool(_NOTE_LINK.search(link)) or (text.isdigit() and touches != "."))
        )
    if not (align or "position" in style):
        return False
    lift = css.pixels(align) or (
        5 if align in ("top", "text-top") or re.fullmatch(r"[2-9]\d%", align) else 0
    )
    if style.get("position") == "relative":
        lift += (css.pixels(style.get("bottom")) or 0) - (css.pixels(style.get("top")) or 0)
    # Editors also nudge ordinary words, so a figure that stands apart must be small as well.
    is_small = bool(_SMALL.fullmatch(style.get("font-size", "")))
    return lift >= 2.5 and (is_small or (touches.isalnum() and align not in ("top", "text-top")))


def holds_notes(element: etree._Element, style: css.Properties) -> bool:
    return bool(
        style.get("mso-element") in ("footnote", "endnote", "footnote-list", "endnote-list")
        or _NOTES.search(f"{element.get('class', '')} {element.get('role', '')}")
        or _NOTE_ID.fullmatch(element.get("id", ""))
    )


def is_line_number(element: etree._Element, style: css.Properties, mid_sentence: bool) -> bool:
    """A number that is set in the margin at the start of a paragraph may be the clause's."""
    text = (element.text or "").strip()
    if not text[:1].isdecimal() or not all(map(str.isdecimal, "".join(element.itertext()).split())):
        return False
    return bool(_LINE_NUMBER.search(element.get("class", ""))) or (
        mid_sentence and is_in_margin(style)
    )


def is_generated_number(text: str, style: css.Properties) -> bool:
    """Style sheets draw line numbers and footnote marks from attributes, and tooltips too."""
    is_raised = style.get("vertical-align") == "super" and _MARK.fullmatch(text.strip())
    from_attribute = "attr(" in style["content"] and (
        text.strip().isdecimal() or is_in_margin(style)
    )
    return bool(is_raised or from_attribute)


def is_in_margin(style: css.Properties) -> bool:
    is_outdented = style.get("margin-left", "").startswith("-")
    return (
        style.get("float") in ("left", "right")
        or style.get("position") == "absolute"
        or is_outdented
    )


def _is_mark(element: etree._Element) -> bool:
    return len(element) < 3 and bool(_MARK.fullmatch("".join(element.itertext()).strip()))
