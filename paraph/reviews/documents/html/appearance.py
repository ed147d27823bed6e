"""How an element's text looks: whether it is hidden or struck out, and which font draws it."""

import re

from lxml import etree

from paraph.reviews.documents.extraction import HIDDEN, STRUCK
from paraph.reviews.documents.html import css
from paraph.reviews.documents.symbols import is_symbol_font, symbol

_INHERITED = ("visibility", "font-size", "color", "background", "white-space", "list-style")
_UNSEEN_CLASS = re.compile(
    r"(?i)(?:^|[ _-])(?:strike(?:through|out)?|struck|del|delet(?:ed|ion)|removed|line-through)"
    r"(?: |$)|(?:^| )(?:hidden|hide|d-none)(?: |$)"
)
_UNSTYLED = (
    "These words may be struck out or hidden by a style sheet that is not in the file. "
    "Check them in a browser, or save the page as MHTML."
)
_PAINTED = "A line may be painted through these words. Check them in a browser."


def doubt_about(element: etree._Element, style: css.Properties, sheets: css.Cascade) -> str | None:
    """Return the reason why an element's words may be out of force, though they are read."""
    if sheets.is_partial and _UNSEEN_CLASS.search(element.get("class", "")):
        return _UNSTYLED
    paint = style.get("background", "")
    return _PAINTED if "linear-gradient" in paint and element.tag == "span" else None


def in_symbols(font: str, text: str) -> str:
    """Word writes a symbol font's codes as the Windows-1252 characters of those codes."""

    def sign(character: str) -> str:
        if character.isspace():
            return character
        code = character.encode("cp1252", "ignore")
        return symbol(font, code[0] if code else ord(character)) or character

    return "".join(map(sign, text))


def omitted_as(element: etree._Element, style: css.Properties) -> str | None:
    if element.get("hidden") is not None or css.is_removed(style):
        return HIDDEN
    decoration = style.get("text-decoration") or element.get("text-decoration", "")
    if "line-through" in decoration or style.get("text-line-through", "none") != "none":
        return STRUCK
    return STRUCK if element.tag in ("del", "s", "strike") else None


def inherit(
    outer: css.Properties, element: etree._Element, style: css.Properties
) -> css.Properties:
    own = {"white-space": "pre"} if element.tag == "pre" else {}
    for attribute, name in (("color", "color"), ("text", "color"), ("bgcolor", "background")):
        if value := element.get(attribute):
            own[name] = value.lower()
    own |= {name: style[name] for name in _INHERITED if name in style}
    if own.get("background") in ("none", "transparent"):
        del own["background"]
    inherited = outer | {name: value for name, value in own.items() if value != "inherit"}
    font = css.family(style) if "font-family" in style or "font" in style else ""
    if font := font or element.get("face", "").partition(",")[0]:
        if is_symbol_font(font):
            inherited["symbols"] = font
        elif font != "inherit":
            inherited.pop("symbols", None)
    return inherited
