"""Tick boxes that are drawn without a form: by an icon font, by borders or by a small picture."""

import re
from functools import lru_cache

from lxml import etree

from paraph.reviews.documents.answers import FILLED_MARK
from paraph.reviews.documents.extraction import TICKED, UNTICKED
from paraph.reviews.documents.html import css
from paraph.reviews.documents.symbols import CROSS, TICK

UNSURE = "?"
"""This stands for a drawing that may be a box, or a box whose state cannot be told."""
UNSURE_BOX = (
    "A small drawing here may be a tick box, and whether it is ticked could not be read. "
    "Check it in the original."
)

_BOX = re.compile(r"\b(?:(?:check|tick) ?box|radio|chk|toggle|switch)\b")
_SHAPE = re.compile(r"\b(?:box|square|circle)\b")
_OFF = re.compile(
    r"\b(?:(?:un|not |de) ?(?:checked|check|ticked|selected|marked)|off|empty|blank|false)\b"
)
_ON = re.compile(r"\b(?:checked|ticked|selected|crossed|marked)\b")
_MAYBE_ON = re.compile(r"\b(?:on|true|yes|active|filled|done|x|dot)\b")
_TICK = re.compile(r"\b(?:check2?|tick|checkmark)\b(?! ?box)")
_CROSS = re.compile(r"\b(?:times|xmark|cross|x|close|remove)\b")
_ICON = re.compile(r"\b(?:fa[srlb]?|bi|glyphicon|icon|mdi|octicon|lucide|feather|ti|ri|material)\b")
_LIGATURE_FONT = re.compile(r"material[- ](?:icons|symbols)")
_ORNAMENT = re.compile(
    r"\b(?:bullet|arrow|chevron|caret|spacer|pixel|logo|link|anchor|info|warning|phone|mail|email"
    r"|envelope|lock|download|print|search|star|flag|avatar|home|user|file|pdf|note|shield)\b"
)
# Font Awesome's characters, which a style sheet may use without the font's classes.
_GLYPHS = {
    **dict.fromkeys("\uf046\uf14a\uf058\uf05d\uf192\uf205", TICKED),
    **dict.fromkeys("\uf096\uf0c8\uf10c\uf1db\uf204", UNTICKED),
    "\uf00c": TICK,
    "\uf00d": CROSS,
}
_NO_BORDER = re.compile(r"none|hidden|transparent|^0[a-z]*(?: |$)|^$")
_INLINE = ("span", "font", "b", "strong", "i")
_SMALLEST, LARGEST = 8, 40
"""A box measures between these, in pixels."""


@lru_cache(maxsize=1024)
def words(name: str) -> str:
    """Spell out a class or a file's name: "img/CheckBox_on.png" gives "check box on png"."""
    name = "" if name[:5].lower() == "data:" else name.partition("?")[0].rpartition("/")[2][:300]
    return " ".join(re.findall(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*2?", name)).lower()


def named(*names: str | None) -> str | None:
    """Return the sign that the first telling name stands for, "" for an ornament, or None."""
    unsure = None
    for name in filter(None, names):
        if name.strip() in ("☐", "☑", "☒", "[ ]", "[x]", "[X]", "✓", "✔", "✅", "❌", "X", "x"):
            return name.strip()
        text = words(name)
        is_box, is_shape = _BOX.search(text), _SHAPE.search(text)
        if _OFF.search(text) and (is_box or is_shape or re.search("check|tick|select", text)):
            return UNTICKED
        if _ON.search(text) or (is_box and _MAYBE_ON.search(text)):
            return TICKED
        if _TICK.search(text):
            return TICKED if is_shape else TICK
        if is_shape and _ICON.search(text):
            if re.search(r"\bdot\b|\bx square|square x", text):
                return TICKED
            if re.search(r"\b(?:fa|bi|lucide|feather|icon) square(?: o)?(?: fa \w+)*$", text):
                return UNTICKED
            if re.search(r"\bfa circle (?:o|thin)\b|\b(?:far|regular) fa circle$|bi circle$", text):
                return UNTICKED
        if _CROSS.search(text) and (_ICON.search(text) or len(text.split()) < 3):
            return CROSS
        if is_box:
            unsure = UNSURE
        elif not unsure and _ORNAMENT.search(text):
            return ""
    return unsure


def glyphs(content: str) -> str:
    """Translate the characters of an icon font. One that is not known is an ornament or a box."""
    known = "".join(_GLYPHS.get(c, c) for c in content)
    return UNSURE if re.fullmatch(r"\s*[\ue000-\uf8ff]\s*", known) else known


def drawn_box(element: etree._Element, style: css.Properties, sheets: css.Cascade) -> str | None:
    """Return the sign for an element that is nothing but an icon or a small frame."""
    classes = element.get("class", "")
    if (len(element) and not _is_wrapper(element)) or not (
        classes or "border" in style or "background" in style
    ):
        return None
    text = "".join(element.itertext()) if len(element) else element.text or ""
    mark = text.strip()
    if _LIGATURE_FONT.search(classes + style.get("font-family", "")):
        plain = {"check_box": TICKED, "done": TICK}.get(mark) or named(f"icon {mark}")
        return plain or ""
    if mark and not FILLED_MARK.fullmatch(mark):
        return None
    inside = [each for at in ("before", "after") if (each := sheets.drawn(element, at))]
    name = words(classes)
    is_blank = 0 < text.count("\xa0") < 5
    is_snug = element.tag in _INLINE and "width" not in style and bool(mark or is_blank)
    if is_frame(style) or (is_snug and _has_border(style)):
        return TICKED if mark else _state(element, style, inside)
    draws = any(is_frame(each) or _has_text(each, element) for each in inside)
    if mark or (draws and not _ICON.search(name)):
        return None
    if url := css.url_in(style.get("background", "")):
        width, height = css.size(element, style)
        if max(width or 99, height or 99) <= LARGEST:
            sign = named(url, classes)
            return UNSURE if sign is None else sign
    if _ICON.search(name) or _BOX.search(name) or (_SHAPE.search(name) and named(classes)):
        sign = named(classes)
        return sign if sign or not inside else _icon_text(element, inside[0], sign)
    return None


def underlined_blank(element: etree._Element, style: css.Properties) -> str | None:
    """Return a short underlined gap, or a cross on one, as it would be typed."""
    is_underlined = "underline" in style.get("text-decoration", "") or "border-bottom" in style
    if len(element) or not (element.tag == "u" or (is_underlined and element.tag in _INLINE)):
        return None
    text = element.text or ""
    if text.strip() in ("X", "x", TICK, "✔") and text.strip() != text:
        return "_X_"
    return "___" if not text.strip() and 1 < text.count("\xa0") < 12 else None


def generated_box(element: etree._Element, sheets: css.Cascade) -> str | None:
    """Return the box that an element's ::before draws beside its words."""
    before, after = sheets.drawn(element, "before"), sheets.drawn(element, "after")
    if is_frame(before):
        return _state(
            element, before, [before] * _has_text(before, element) + [after] * bool(after)
        )
    if url := css.url_in(before.get("content", "") + before.get("background", "")):
        sign = named(url, element.get("class"))
        return UNSURE if sign is None and element.tag in ("li", "label") else sign
    return None


def item_box(item: etree._Element, list_style: str) -> str | None:
    """Return the box of a list's item, from its marker or from what editors note on a task."""
    parent = item.getparent()
    assert parent is not None
    state = item.get("data-checked") or item.get("data-list") or parent.get("data-checked")
    if state in ("true", "checked", "false", "unchecked"):
        return TICKED if state in ("true", "checked") else UNTICKED
    if url := css.url_in(list_style):
        sign = named(url, item.get("class"))
        # A picture that all items share is a bullet. One that an item sets may be its state.
        is_own = "style" in item.attrib or "class" in item.attrib
        return UNSURE if sign is None and is_own else sign or None
    if '"' in list_style:
        return css.generated(list_style, item).strip()
    if "inline-task-list" in parent.get("class", ""):  # Confluence.
        return TICKED if "checked" in item.get("class", "").split() else UNTICKED
    return None


def is_frame(style: css.Properties) -> bool:
    if not _has_border(style):
        return False
    width, height = css.pixels(style.get("width")), css.pixels(style.get("height"))
    if not width or not _SMALLEST <= width <= LARGEST:
        return False
    return height is None or 0.6 < height / width < 1.6


def _has_border(style: css.Properties) -> bool:
    return not _NO_BORDER.search(style.get("border", ""))


def _is_wrapper(element: etree._Element) -> bool:
    return len(element) == 1 and element[0].tag in ("b", "strong", "font") and not len(element[0])


def _has_text(style: css.Properties, element: etree._Element) -> bool:
    return bool(css.generated(style["content"], element).strip())


def _icon_text(element: etree._Element, drawn: css.Properties, sign: str | None) -> str:
    text = glyphs(css.generated(drawn["content"], element)).strip()
    return "" if text == UNSURE and sign == "" else text


def _state(element: etree._Element, frame: css.Properties, inside: list[css.Properties]) -> str:
    """A frame is ticked by a sign or a fill in it. Its class must not say otherwise."""
    name = words(element.get("class", ""))
    claimed = None
    if _OFF.search(name):
        claimed = UNTICKED
    elif _ON.search(name) or _MAYBE_ON.search(name):
        claimed = TICKED
    fill = frame.get("background", "")
    is_filled = css.is_opaque(frame) and not css.is_white(fill)
    if any(_has_text(each, element) for each in inside) or css.is_black(fill):
        return UNSURE if claimed == UNTICKED else TICKED
    if inside or is_filled or "inset" in frame.get("box-shadow", ""):
        return claimed or UNSURE
    return UNSURE if claimed == TICKED else UNTICKED
