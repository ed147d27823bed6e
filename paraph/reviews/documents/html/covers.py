"""Find elements that may lie over text. Without laying the page out, one cannot be sure."""

import re
from collections import Counter

from lxml import etree

from paraph.reviews.documents.html import boxes, css
from paraph.reviews.documents.html.appearance import omitted_as

COVER = (
    "A shape or a patch is placed over this part of the page, and may cover or strike out some of "
    "its words. Check them in a browser."
)
_PLACED = ("absolute", "relative", "fixed", "sticky")
_PICTURES = ("img", "svg", "canvas")
_MOST_SEARCHES = 50
"""An area with more shapes than this is doubted without looking for text under each."""
_THIN = 6
_MIDDLE = re.compile(r"[4-6]\d(?:\.\d+)?%|0?\.[4-7]\d*em|calc\(50%.*")


def covered_areas(root: etree._Element, sheets: css.Cascade) -> set[etree._Element]:
    """Return the elements in which text may lie under something else."""
    areas: set[etree._Element] = set()
    searches: Counter[etree._Element] = Counter()
    walk = etree.iterwalk(root, events=("start",))
    for _, element in walk:
        style = sheets.of(element)
        # What is fixed to the window lets the text scroll out from under it.
        if (
            element.tag in ("nav", "button")
            or omitted_as(element, style)
            or style.get("position") == "fixed"
        ):
            walk.skip_subtree()
        elif (area := _covered_area(element, style, sheets)) is not None and area not in areas:
            searches[area] += 1
            if searches[area] > _MOST_SEARCHES or _has_text_under(area, element, style, sheets):
                areas.add(area)
    return areas


def _covered_area(
    element: etree._Element, style: css.Properties, sheets: css.Cascade
) -> etree._Element | None:
    """Return the element in which text may lie under this one, or None."""
    if any(_crosses(sheets.drawn(element, at)) for at in ("before", "after")):
        return element
    parent, position = element.getparent(), style.get("position")
    if not position and "background" not in style:
        return None
    shifts = [css.pixels(style.get(name)) or 0 for name in ("margin-top", "margin-left")]
    if position == "relative":
        shifts += [-abs(css.pixels(style.get(name)) or 0) for name in ("top", "left")]
    if parent is None or (position != "absolute" and min(shifts) > -12):
        return None
    is_picture = position == "absolute" and _picture_in(element) is not None
    if not (is_picture or css.is_opaque(style) or _crosses(style)) or _is_harmless(element, style):
        return None
    area = parent
    if position == "absolute" and any(name in style for name in ("top", "bottom", "inset")):
        placed = (up for up in element.iterancestors() if sheets.of(up).get("position") in _PLACED)
        area = next(placed, element.getroottree().getroot())
    elif (
        position != "absolute"
        and (above := element.getprevious()) is not None
        and not (above.tail or "").strip()
    ):
        area = above if isinstance(above.tag, str) else parent
    return area


def _picture_in(element: etree._Element) -> etree._Element | None:
    """Return the picture that an element is, or wraps. Word saves a shape as a wrapped picture."""
    if element.tag in _PICTURES:
        return element
    is_wrapper = element.tag == "span" and not any(text.strip() for text in element.itertext())
    return element.find(".//img") if is_wrapper else None


def _crosses(style: css.Properties) -> bool:
    """Whether a drawing is a line through the middle of its element, or a patch on all of it."""
    if style.get("position") != "absolute" or style.get("z-index", "").startswith("-"):
        return False
    is_drawn = css.is_opaque(style) or "border-top" in style or "border-bottom" in style
    is_wide = style.get("width") == "100%" or "inset" in style or {"left", "right"} <= style.keys()
    place = style.get("top") or style.get("bottom", "")
    in_middle = _MIDDLE.fullmatch(place) is not None
    is_tall = style.get("height") == "100%" or "inset" in style or {"top", "bottom"} <= style.keys()
    return is_drawn and is_wide and (in_middle or (is_tall and css.is_opaque(style)))


def _is_harmless(element: etree._Element, style: css.Properties) -> bool:
    """What lies behind the text, a hairline, a logo and a restyled tick box cover no words."""
    if style.get("z-index", "").startswith("-") or style.get("visibility") == "hidden":
        return True
    sides = [side for side in css.size(element, style) if side is not None]
    if sides and min(sides) < _THIN and (max(sides) < 20 or sides[0] < _THIN or not min(sides)):
        return True
    in_label = next(element.iterancestors("label"), None) is not None
    picture = _picture_in(element)
    is_logo = picture is not None and boxes.named(*map(picture.get, ("alt", "src", "class"))) == ""
    return in_label or boxes.is_frame(style) or is_logo


def _has_text_under(
    area: etree._Element, cover: etree._Element, style: css.Properties, sheets: css.Cascade
) -> bool:
    """Text that is itself placed, and comes later, is painted on top of the cover."""
    if area is cover:
        return any(text.strip() for text in area.itertext())
    is_lifted = style.get("z-index", "0") not in ("0", "auto")
    passed = False
    walk = etree.iterwalk(area, events=("start", "end", "comment"))
    for event, each in walk:
        if event != "start":
            if each is not area and (each.tail or "").strip():
                return True
            continue
        is_on_top = passed and not is_lifted and sheets.of(each).get("position") in _PLACED
        if each is cover or is_on_top or each.tag in ("head", "style", "script", "title"):
            passed |= each is cover
            walk.skip_subtree()
        elif (each.text or "").strip():
            return True
    return False
