"""What a form's controls show: their boxes, their chosen entries and what was typed in them."""

import re

from lxml import etree

from paraph.reviews.documents.extraction import TICKED, UNTICKED
from paraph.reviews.documents.html import css
from paraph.reviews.documents.html.appearance import omitted_as
from paraph.reviews.documents.html.boxes import UNSURE

_BOX_TYPES = ("checkbox", "radio")
_SHOWS_NO_TEXT = (
    "hidden",
    "password",
    "submit",
    "reset",
    "button",
    "image",
    "file",
    "color",
    "range",
)
_BOX_ROLES = ("checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio")
_PROMPT = re.compile(r"\W*(?:(?:please )?(?:select|choose|pick)\b.{0,30})?", re.IGNORECASE)
NOT_CHOSEN = "Nothing is chosen in a drop-down list here. Check the form in the original."
_WORD_FIELD = re.compile(r"FORM(?:CHECKBOX|DROPDOWN)")
LOST_FIELD = "A Word form field here shows nothing in this file. Review the DOCX instead."


class Controls:
    """The state of each tick box and radio button, and the label that it belongs to."""

    def __init__(self, root: etree._Element, sheets: css.Cascade) -> None:
        boxes = [each for each in root.iter("input") if _type(each) in _BOX_TYPES]
        # Of the radio buttons in one group, a browser ticks only the last that claims it.
        self._ticked = set({_group(b): b for b in boxes if b.get("checked") is not None}.values())
        self._labels: dict[etree._Element, etree._Element] = {}
        by_id = {box.get("id"): box for box in reversed(boxes) if box.get("id")}
        for label in root.iter("label") if boxes else ():
            inside = [each for each in label.iter("input") if _type(each) in _BOX_TYPES]
            box = by_id.get(label.get("for", ""), inside[0] if len(inside) == 1 else None)
            if box is not None and not omitted_as(label, sheets.of(label)):
                self._labels[label] = box
        self._labelled = set(self._labels.values())
        self._moved = {box: label for label, box in self._labels.items() if _is_before(label, box)}

    def owns(self, element: etree._Element) -> bool:
        """Whether what is drawn inside an element only restyles a box that is written anyway."""
        return element in self._labels or self.box(element) is not None

    def box(self, element: etree._Element) -> str | None:
        """Return the box to write where an element starts. A label before its box takes it over."""
        if element in self._moved:
            return ""
        if element in self._labels and self._moved.get(self._labels[element]) is element:
            element = self._labels[element]
        if (
            element.tag == "input"
            and "1" in (element.get("size"), element.get("maxlength"))
            and _type(element) == "text"
        ):
            return {"": UNTICKED, "x": TICKED}.get(element.get("value", "").strip().lower())
        if element.tag == "input" and _type(element) in _BOX_TYPES:
            return TICKED if element in self._ticked else UNTICKED
        role = element.get("role", "").lower()
        if role and any(_type(each) in _BOX_TYPES for each in element.iter("input")):
            return None
        if role in _BOX_ROLES:
            state = element.get("aria-checked", "false")
        elif role == "option" or element.get("aria-pressed") is not None:
            state = element.get("aria-pressed") or element.get("aria-selected") or "false"
        else:
            return None
        return {"true": TICKED, "false": UNTICKED}.get(state.lower(), UNSURE)

    def is_restyled(self, element: etree._Element) -> bool:
        """Whether a hidden input still shows its state, through what is drawn beside it."""
        if element.tag != "input" or _type(element) not in _BOX_TYPES:
            return False
        if element.get("aria-hidden") == "true":  # It only submits the state of a box beside it.
            return False
        drawing = element.getnext()
        is_empty = drawing is not None and drawing.tag in ("span", "i", "div") and not drawing.text
        return element in self._labelled or is_empty


def typed_value(field: etree._Element) -> str:
    """A placeholder is a grey hint, and not an answer."""
    return "" if _type(field) in (*_SHOWS_NO_TEXT, *_BOX_TYPES) else field.get("value", "")


def chosen(select: etree._Element) -> str | None:
    """Return the chosen entries of a list, or None if it only shows its prompt."""
    options = list(select.iter("option"))
    picked = [each for each in options if each.get("selected") is not None]
    if select.get("multiple") is None:
        is_open = select.get("size", "1") not in ("", "0", "1")
        enabled = [each for each in options if each.get("disabled") is None and not is_open]
        picked = picked[-1:] or enabled[:1]
    texts = [each.get("label") or " ".join("".join(each.itertext()).split()) for each in picked]
    if len(texts) == 1 and picked[0] is options[0]:
        is_disabled = picked[0].get("disabled") is not None and len(options) > 1
        if _PROMPT.fullmatch(texts[0]) or (is_disabled and not picked[0].get("value")):
            return None
    return ", ".join(texts) or None


def is_lost_field(comment: etree._Element) -> bool:
    """Word exports some fields only as a comment, which Word shows and a browser does not."""
    parent = comment.getparent()
    if parent is None or not _WORD_FIELD.search(comment.text or ""):
        return False
    return next(parent.iter("input", "select"), None) is None


def _type(field: etree._Element) -> str:
    return field.get("type", "text").strip().lower()


def _group(box: etree._Element) -> object:
    if _type(box) == "radio" and box.get("name"):
        return next(box.iterancestors("form"), None), box.get("name")
    return box


def _is_before(label: etree._Element, box: etree._Element) -> bool:
    """Whether all of a label's words stand just before its box."""
    if label.getnext() is box:
        return not (label.tail or "").strip(" \n\t\xa0:") and bool(
            "".join(label.itertext()).strip()
        )
    before = ""
    for event, element in etree.iterwalk(label, events=("start", "end")):
        if element is box:
            return bool(before.strip()) and before.strip() == "".join(label.itertext()).strip()
        before += (element.text if event == "start" else element.tail) or ""
    return False
