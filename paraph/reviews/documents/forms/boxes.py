"""Tell a form's tick boxes from the blanks, labels and bullets that look like them."""

import re
from typing import NamedTuple

from paraph.reviews.documents.answers import CROSSES, EMPTY_BOXES, TICKS

NUMBERING = re.compile(r"\W*(?:\(?\w{1,4}[.)]|[\d.]+)?\W*")
"""What may stand before a box that opens its line."""
LONGEST_NUMBERING = 30

_MARK = rf"[{TICKS}{CROSSES}xX*]"
_SURE_TICK = rf"[☑☒✅⊠⌧🗹🗷◉⦿🔘]|\[(?! ?\*) ?{_MARK} ?\]|\( {_MARK} \)"
_MARKED_BLANK = rf"(?<!\w)_{{1,8}} ?{_MARK} ?_{{1,8}}"
CHOOSE = r"(?i:\b(?:select|choose|check|tick|mark|initial|circle) (?:only )?(?:one|all|the app))"
_ROUND_BRACKETS = re.compile(r"^\( ?\) [A-Z\d]|\( ?\) ?(?:Yes|No)\b", re.MULTILINE)
_RADIO_BUTTONS = re.compile(
    rf"[◉⦿🔘]|[○◯●] ?Yes\W{{1,5}}No\b|\bYes ?[○◯●]\W{{1,3}}No\b"
    r"|[:?](?=[^\n]{0,80}○)(?=[^\n]{0,80}●)(?: [○●] [^\n○●:]{1,25}){2,4}(?:\n|$)"
    rf"|{CHOOSE}[^○]{{0,300}}○"
)
_WORDS_FOLLOW = re.compile(r" [\w“{]")


class Box(NamedTuple):
    start: int
    end: int
    ticked: bool


class BoxStyle:
    """The signs that one document uses as boxes.

    Contracts also use "[ ]" as a blank to fill in, "(x)" as an item's label, and squares and
    circles as bullets. Such a sign is a box only where the document shows that it is.
    """

    def __init__(self, text: str) -> None:
        ticked, empty = [_SURE_TICK], ["☐", r"^\[[ _]{1,3}\](?= [A-Z\d“])"]
        if re.search(_SURE_TICK, text) or re.search(CHOOSE, text):
            empty += [rf"[{EMPTY_BOXES}]", r"\[[ _]{0,3}\]"]
        if re.search(r"(?m)^\[ \] [A-Z]", text):  # Elsewhere "[*]" stands for redacted words.
            ticked.append(r"^\[\*\](?= )")
        if _ROUND_BRACKETS.search(text):
            ticked.append(rf"\((?:{_MARK}|[•●o])\)")
            empty.append(r"\( ?\)")
        if "_" in text and re.search(f"{_MARKED_BLANK} ", text):
            ticked.append(_MARKED_BLANK)
            empty.append(r"(?<!\w)_{2,12}(?= \w)")
        if "☐" in text:
            ticked.append("[✓✔]")
        # The signs below could be bullets, so they are no proof that the form was filled in.
        self.has_a_tick = bool(re.search("|".join(ticked), text))
        if re.search("[○◯●◉⦿🔘]", text) and _RADIO_BUTTONS.search(text):
            ticked.append("[●⚫]")
            empty.append("[○◯⚪]")
        if re.search("[☐□]", text) and "■" in text:
            ticked.append("■")
            empty.append("□")
        self._box = re.compile(f"(?P<ticked>{'|'.join(ticked)})|{'|'.join(empty)}")

    def boxes_in(self, line: str) -> list[Box]:
        boxes = [Box(*each.span(), bool(each["ticked"])) for each in self._box.finditer(line)]
        if not boxes or any(box.ticked for box in boxes) or re.search(r"\bYes\b", line):
            return boxes
        return [box for box in boxes if not _is_a_blank(line, box)]


def _is_a_blank(line: str, box: Box) -> bool:
    """Brackets inside a sentence, with no tick beside them, wait for a date or a name."""
    if line[box.start] not in "[(_" or box.end == len(line):
        return False
    opens_cell = line.endswith("| ", 0, box.start)
    opens_line = box.start < LONGEST_NUMBERING and NUMBERING.fullmatch(line, 0, box.start)
    return not ((opens_cell or opens_line) and _WORDS_FOLLOW.match(line, box.end))
