"""Read a form's fields from their dictionaries, and put their values in their lines.

PDFium draws the fields, but does not give a radio group's value, so pypdf reads the dictionaries.
"""

import io
import logging
import re
from dataclasses import dataclass
from typing import Any, Literal

from pypdf import PdfReader
from pypdf.generic import DictionaryObject, NullObject, StreamObject, create_string_object

from paraph.reviews.documents.characters import clean
from paraph.reviews.documents.locating import letters_of
from paraph.reviews.documents.pdf.forms.lines import BLANK, Area, Lines
from paraph.reviews.documents.pdf.fragments import Fragment

# The flags of annotations and of fields, from ISO 32000, sections 12.5.3 and 12.7.
_HIDDEN, _NO_VIEW = 1 << 1, 1 << 5
_PASSWORD, _RADIO, _PUSH_BUTTON, _DROP_DOWN = 1 << 13, 1 << 15, 1 << 16, 1 << 17
_OFF = ("", "Off")
_DEEPEST = 20

# pypdf logs each flaw that it works round, and PDFium has already accepted the file.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


@dataclass(frozen=True)
class Field:
    """One place on a page where a field shows."""

    kind: Literal["box", "text", "unseen"]
    bounds: tuple[float, ...] = ()
    ticked: bool = False
    unsure: bool = False
    """The box's stored value and its appearance disagree."""
    value: str = ""
    export: str = ""
    """What a drop-down stores for the entry that is its `value`."""
    drawn: bool = False
    """The file has an appearance for the value, which is to be read from the page."""
    redrawn: bool = False
    """The file asks viewers to draw the value afresh."""
    formatted: bool = False
    is_list: bool = False
    """A list box draws all of its entries, and not only the chosen one."""

    def take(self, area: Area, lines: Lines) -> tuple[str, str]:
        """Take a text field's words out of the lines, unless they are a paragraph as they stand.

        Return the text to put in their place, and the reason if it is in doubt.
        """
        if not (value := clean(self.value)):
            return "", ""
        lines.split_words(area, BLANK)
        words = _drawn_words(area, lines) if self.drawn else []
        shown = " ".join(word.text for word in words)
        as_drawn, differs = shown == value, self.drawn and not words and not self.redrawn
        if words and letters_of(shown) not in (letters_of(value), letters_of(self.export)):
            differs = not _holds(shown, value, self.formatted)
            as_drawn = not (differs and self.redrawn)
        text = ""
        if not as_drawn or len({word.y for word in words}) < 2:
            lines.remove(words)
            text = shown if as_drawn else self.value
        if not differs:
            return text, ""
        seen = f"“{shown[:80]}”" if shown else "nothing"
        return text, (
            f"A form field holds “{value[:80]}” but was saved showing {seen}, so viewers may "
            "differ. Check it on the page."
        )


class FieldReader:
    def __init__(self, data: bytes) -> None:
        self._file = PdfReader(io.BytesIO(data[max(data.find(b"%PDF-"), 0) :]))
        redraw = _get(_get(self._file.root_object, "/AcroForm"), "/NeedAppearances")
        self._redrawn = bool(getattr(redraw, "value", False))

    def on_page(self, index: int) -> dict[int, Field]:
        """Return a page's fields by their positions among its annotations."""
        annotations = (each.get_object() for each in _get(self._file.pages[index], "/Annots") or [])
        return {
            position: self._field(annotation)
            for position, annotation in enumerate(annotations)
            if _get(annotation, "/Subtype") == "/Widget"
        }

    def _field(self, widget: DictionaryObject) -> Field:
        kind, flags = _inherited(widget, "/FT"), int(_inherited(widget, "/Ff") or 0)
        bounds = tuple(float(each.get_object()) for each in _get(widget, "/Rect") or [])
        sized = len(bounds) == 4 and min(abs(bounds[i] - bounds[i + 2]) for i in (0, 1)) > 1
        if int(_get(widget, "/F") or 0) & (_HIDDEN | _NO_VIEW) or not sized:
            return Field("unseen", value=_text(_inherited(widget, "/V")) if kind != "/Btn" else "")
        if (kind == "/Btn" and flags & _PUSH_BUTTON) or (kind == "/Tx" and flags & _PASSWORD):
            return Field("unseen")
        if kind == "/Btn":
            return Field("box", bounds, *_state(widget, bool(flags & _RADIO)))
        drawn = _get(_get(widget, "/AP"), "/N") is not None
        value = export = _text(_inherited(widget, "/V"))
        if kind == "/Ch":
            value = "; ".join(_choices(widget))
        is_list = kind == "/Ch" and not flags & _DROP_DOWN
        return Field(
            "text",
            bounds,
            value=value,
            export=export,
            drawn=drawn and not is_list,
            is_list=is_list,
            redrawn=self._redrawn,
            formatted=_get(_inherited(widget, "/AA"), "/F") is not None,
        )


def _get(entries: Any, key: str) -> Any:
    found = entries[key] if isinstance(entries, dict) and key in entries else None
    return None if isinstance(found, NullObject) else found


def _inherited(field: Any, key: str) -> Any:
    for _ in range(_DEEPEST):
        if field is None or (found := _get(field, key)) is not None:
            return None if field is None else found
        field = _get(field, "/Parent")
    return None


def _text(value: Any) -> str:
    value = value.get_object() if hasattr(value, "get_object") else value
    if isinstance(value, StreamObject):
        value = create_string_object(value.get_data())
    return str(value) if isinstance(value, str | int | float) else ""


def _name(value: Any) -> str:
    """Programs that fill in forms write a state as a name, as a string, or as "/Yes"."""
    return _text(value).removeprefix("/")


def _choices(widget: DictionaryObject) -> list[str]:
    """The chosen entries as they are displayed."""
    entries = [each.get_object() for each in _inherited(widget, "/Opt") or []]
    pairs = [each if isinstance(each, list) else [each] for each in entries]
    labels = [(_text(pair[0]), _text(pair[-1])) for pair in pairs if pair]
    value = _inherited(widget, "/V")
    if value is None:
        return [labels[at][1] for at in _inherited(widget, "/I") or [] if 0 <= at < len(labels)]
    chosen = map(_text, value if isinstance(value, list) else [value])
    return [dict(labels).get(each, each) for each in chosen]


def _looks(widget: Any) -> dict[str, Any]:
    """A box's appearances, by the names of its states."""
    normal = _get(_get(widget, "/AP"), "/N")
    if not isinstance(normal, dict) or isinstance(normal, StreamObject):
        return {}
    return {_name(state): normal[state] for state in normal}


def _state(widget: DictionaryObject, is_radio: bool) -> tuple[bool, bool]:
    """Return whether a box is ticked, and whether viewers could differ on that."""
    looks, state = _looks(widget), _get(widget, "/AS")
    stored = _is_stored_as_ticked(widget, is_radio)
    if state is None:
        return bool(stored), stored is None and _inherited(widget, "/V") is not None
    shown = _name(state) not in _OFF
    if shown and looks:
        look = looks.get(_name(state))
        if not isinstance(look, StreamObject) or not look.get_data().strip():
            return stored is not False, True
    if stored is None:
        return shown, not shown and _is_lost(widget)
    return shown, shown != stored


def _group(widget: DictionaryObject) -> list[Any]:
    """The boxes that share this one's value."""
    kids = _get(_get(widget, "/Parent"), "/Kids") if _get(widget, "/T") is None else None
    return [each.get_object() for each in kids or [widget]]


def _is_stored_as_ticked(widget: DictionaryObject, is_radio: bool) -> bool | None:
    """Whether the field's value chooses this box. Return None if it does not tell."""
    if _inherited(widget, "/V") is None:
        return None
    value, group = _name(_inherited(widget, "/V")), _group(widget)
    if value in _OFF:
        return False
    if any(value in _looks(each) for each in group):
        return value in _looks(widget)
    exports = [_text(each) for each in _inherited(widget, "/Opt") or []]
    if value in exports and len(exports) == len(group):
        return group[exports.index(value)] is widget
    if is_radio or len(group) > 1:
        return None
    return value.lower() not in ("off", "no", "false", "0")


def _is_lost(widget: DictionaryObject) -> bool:
    """Whether a group has a value although none of its boxes shows as ticked."""
    chosen = _name(_inherited(widget, "/V")) not in _OFF
    return chosen and all(_name(_get(each, "/AS")) in _OFF for each in _group(widget))


def _drawn_words(area: Area, lines: Lines) -> list[Fragment]:
    words = [word for word in lines.words_in(area.grown(1)) if not BLANK.fullmatch(word.text)]
    # A value that is too long for its field runs on past the edge.
    if words:
        beyond = area._replace(left=area.right + 1, right=area.right + 2000)
        words += [w for w in lines.words_in(beyond) if w.order == words[-1].order]
    return sorted(words, key=lambda word: (round(word.y / 3), word.left))


def _holds(shown: str, value: str, formatted: bool) -> bool:
    """Whether the appearance is the value in some format, such as $5,000.00 for 5000."""
    if f" {value} " in f" {shown} ":
        return True
    figures = [re.sub(r"\D", "", each).strip("0") for each in (shown, value)]
    if formatted:
        return figures[0] == figures[1] or not re.fullmatch(r"[\d.]+", value)
    return False
