"""Word's fields: which of their text shows, and what a form field holds."""

import re
from dataclasses import dataclass, field

from paraph.reviews.documents.docx.package import REMOVED, W, is_on, value
from paraph.reviews.documents.docx.paragraph import Paragraph
from paraph.reviews.documents.docx.styles import sign
from paraph.reviews.documents.elements import Element
from paraph.reviews.documents.extraction import TICKED, UNTICKED, integer
from paraph.reviews.documents.reasons import (
    UNREAD_CONTROL,
)
from paraph.reviews.documents.symbols import symbol_field

BLANK = "_____"
NOT_FILLED_IN = "A field here is not filled in, or still shows its prompt. Check the original."
PROMPT = re.compile(
    r"\W*(?:click|tap|choose|select|please (?:choose|select|enter)|pick|enter|insert|type)\b",
    re.IGNORECASE,
)

# Forms draw a ticked box by printing a box and a mark in the same place.
_OVERPRINTED_BOX = re.compile(r"\\o[^(]{0,20}\( ?[□☐] ?[,;] ?[xX×✓✔✗√] ?\)")
_MOST_NESTED = 50


@dataclass
class _Field:
    form: Element | None
    pieces: list[str] = field(default_factory=list)
    in_result: bool = False
    hides_result: bool = False
    has_result: bool = False


class Fields:
    """The fields that are open at a point of the text. A field may span paragraphs."""

    def __init__(self, part: Element) -> None:
        self._open: list[_Field] = []
        self._unmatched = _unmatched(part)
        self._skipped = 0

    def takes(self, text: str, is_code: bool = False) -> bool:
        """Return True if the text is in a field's code, or in a result that does not show."""
        for each in reversed(self._open):
            if not each.in_result:
                each.pieces.append(text)
                return True
            if each.hides_result:
                return True
            each.has_result |= bool(text) and not is_code
        return is_code

    def character(self, character: Element, paragraph: Paragraph | None) -> None:
        """Follow a w:fldChar. There is no paragraph to write to if its run is hidden."""
        kind = character.get(f"{W}fldCharType", "begin")
        if kind == "begin":
            self.begin(character.find(f"{W}ffData"), paragraph)
            if character in self._unmatched:  # It must not swallow the rest of the document.
                self.end(paragraph)
        elif character not in self._unmatched:
            (self.separate if kind == "separate" else self.end)(paragraph)

    def begin(self, form: Element | None, paragraph: Paragraph | None) -> None:
        if len(self._open) >= _MOST_NESTED:
            self._skipped += 1
            return
        chosen = _choice(form)
        if chosen is not None:
            self._write(chosen, paragraph)
            if paragraph and (not chosen.strip() or PROMPT.match(chosen)):
                paragraph.doubts.append(NOT_FILLED_IN)
        self._open.append(_Field(form, hides_result=chosen is not None))

    def separate(self, paragraph: Paragraph | None) -> None:
        if self._skipped or not self._open or self._open[-1].in_result:
            return
        current = self._open.pop()
        current.in_result = True
        name, rest = _instruction(current)
        if name == "PAGE" and paragraph:
            paragraph.has_page_number = True
        if (shown := _shown_by_code(name, rest)) is not None:
            self._write(shown, paragraph)
            current.hides_result = True
        self._open.append(current)

    def end(self, paragraph: Paragraph | None) -> None:
        if self._skipped:
            self._skipped -= 1
            return
        if not self._open:
            return
        self.separate(paragraph)
        current = self._open.pop()
        if current.has_result or current.hides_result or not paragraph:
            return
        name, rest = _instruction(current)
        if name == "FORMTEXT" and current.form is not None:
            self._write(value(current.form.find(f"{W}textInput"), "default") or "", paragraph)
        elif name in ("FORMCHECKBOX", "FORMDROPDOWN") or (name == "EQ" and rest):
            paragraph.doubts.append(UNREAD_CONTROL)

    def _write(self, text: str, paragraph: Paragraph | None) -> None:
        if paragraph and not self.takes(text):
            paragraph.add(text)


def _instruction(current: _Field) -> tuple[str, str]:
    name, _, rest = " ".join("".join(current.pieces).split()).partition(" ")
    return name.upper(), rest


def _shown_by_code(name: str, rest: str) -> str | None:
    """What a field shows whatever result it has stored, or None if it shows that result."""
    if name in ("MACROBUTTON", "GOTOBUTTON"):
        return rest.partition(" ")[2] or None
    if name == "SYMBOL" and (named := symbol_field(rest)):
        return sign(*named)
    if name == "EQ" and _OVERPRINTED_BOX.match(rest):
        return TICKED
    if name == "NOTEREF" and "\\f" in rest.lower():  # This switch shows it as a footnote's mark.
        return ""
    return None


def _choice(form: Element | None) -> str | None:
    """What a check box or a drop-down shows."""
    if form is None:
        return None
    if (box := form.find(f"{W}checkBox")) is not None:
        return TICKED if is_on(value(box, "checked") or value(box, "default")) else UNTICKED
    if (drop_down := form.find(f"{W}ddList")) is not None:
        entries = [entry.get(f"{W}val", "") for entry in drop_down.findall(f"{W}listEntry")]
        index = integer(value(drop_down, "result") or value(drop_down, "default"), 0)
        return entries[index] if 0 <= index < len(entries) else ""
    return None


def _unmatched(part: Element) -> set[Element]:
    """The field characters that have no partner, as careless edits leave them."""
    opened: list[list[Element]] = []
    stray = []
    for character in part.iter(f"{W}fldChar"):
        if next(character.iterancestors(*REMOVED), None) is not None:
            continue
        kind = character.get(f"{W}fldCharType", "begin")
        if kind == "begin":
            opened.append([character])
        elif not opened:
            stray.append(character)
        elif kind == "separate":
            opened[-1].append(character)
        else:
            opened.pop()
    return {*stray, *(character for each in opened for character in each)}
