"""Changes and footnote marks that are typed as characters: CriticMarkup, strokes and "[1]"."""

import re
from dataclasses import replace

from paraph.reviews.documents.extraction import STRUCK, Extraction, Misgiving, Omissions
from paraph.reviews.documents.superscripts import raised

_CHANGE = re.compile(
    r"\{(?:--(?P<deleted>[^{}]*)--|\+\+(?P<added>[^{}]*)\+\+|~~(?P<replaced>[^{}]*)~~"
    r"|>>(?P<comment>[^{}]*)<<|==(?P<marked>[^{}]*)==)\}"
)
_LEFT_OVER = re.compile(r"\{(?:--|~~)(?!-)")
_TILDES = re.compile(r"(?<!~)~~(?![\s~])((?:[^~\n]|\n(?!\s{0,200}\n)){1,5000})(?<!\s)~~(?!~)")
_STROKES = "\u0335\u0336\u0337\u0338"
_STROKE = re.compile(f"[{_STROKES}]")
# A stroke follows its character. Some tools also put one before the first, and none on spaces.
_STROKED = re.compile(f"(?:(?<!\\S)[{_STROKES}])?(?:[^{_STROKES}\f]?[{_STROKES}])+")
_NOTE_MARK = re.compile(r"(?: ?(?:\[\d{1,3}\]|\[\^\w{1,20}\])){1,8}|\^\d{1,3}\^")
# A mark between a figure and its unit would hide the period, or be taken for it.
_MARK_IN_PERIOD = re.compile(
    r"(?:(?<=\d)[*†‡]{1,3}|\b((?:within|than|least|most|every|after|of|for) \d{1,4})\(\d\))"
    r"(?= (?:business |working |calendar )?(?:hour|day|week|month|year)s\b)"
)
_NOTE = re.compile(r"\[\^?(\w{1,20})\]")
_BEFORE_FIGURE = re.compile(r"\b(?:within|than|least|most|every|after|exceed|of|for|USD|EUR|GBP)$")
_FIGURE = re.compile(
    r"(?:(?<![\w.])\d[\d,.]*[%)]?|(?i:teen|\b(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred)))$"
)
_ACCEPTED = "The text has changes in CriticMarkup, and was read with all of them accepted."
_UNCLEAR = "A typed deletion here could not be read. Check what is struck out in the original."


def without_typed_changes(text: str, account: Extraction, tildes: bool = False) -> str:
    """Accept the changes in CriticMarkup. With `tildes`, also leave out ~~text like this~~."""
    omissions = Omissions()

    def accepted(change: re.Match[str]) -> str:
        old, _, new = (change["replaced"] or "").partition("~>")
        omissions.add(STRUCK, change["deleted"] or old)
        omissions.add("A comment", change["comment"] or "")
        return change["added"] or change["marked"] or new

    def struck(found: re.Match[str]) -> str:
        omissions.add(STRUCK, found[1])
        return ""

    for _ in range(3):  # A deletion may hold a comment.
        text, count = _CHANGE.subn(accepted, text)
        if not count:
            break
        account.warnings += [_ACCEPTED] * (_ACCEPTED not in account.warnings)
    if _LEFT_OVER.search(text):
        account.misgivings.append(Misgiving(_UNCLEAR))
    if tildes:
        text = _TILDES.sub(struck, text)
    account.warnings += omissions.warnings()
    return text


def settle_typed_marks(extraction: Extraction) -> None:
    """In the text of any format, leave out stroked characters and the marks of footnotes."""
    texts, omissions = extraction.paragraphs, Omissions()
    notes = {note[1] for text in texts if (note := _NOTE.match(text.lstrip("\f")))}
    for index, text in enumerate(texts):
        if (settled := _settled(text, notes, omissions)) != text:
            texts[index] = type(text)(settled)
    # A misgiving is found again by its words, so they must change as the text did.
    extraction.misgivings = [
        replace(each, text=_settled(each.text, notes, Omissions()))
        for each in extraction.misgivings
    ]
    extraction.warnings += omissions.warnings()


def _settled(text: str, notes: set[str], omissions: Omissions) -> str:
    def unstroked(found: re.Match[str]) -> str:
        plain = _STROKE.sub("", found[0])
        if found[0][1:] == "\u0338" and not plain.isalnum():
            return found[0]  # A sign of mathematics, negated.
        omissions.add(STRUCK, plain)
        return ""

    def unmarked(found: re.Match[str]) -> str:
        before, mark = found.string[max(found.start() - 30, 0) : found.start()], found[0]
        after = found.string[found.end() : found.end() + 30]
        if mark[0] == "^":
            return raised(before, mark.strip("^"), after)
        if not _is_note_mark(before, mark, notes):
            return mark
        return " " * (before[-1:].isalnum() and after[:1].isalnum())

    settled = _STROKED.sub(unstroked, text) if not text.isascii() and _STROKE.search(text) else text
    if "[" in settled or "^" in settled:
        settled = _NOTE_MARK.sub(unmarked, settled)
    if any(each in settled for each in ("* ", "† ", "‡ ", ") ")):
        settled = _MARK_IN_PERIOD.sub(r"\1", settled)
    return text if settled == text else re.sub(" +", " ", settled).strip(" ")


def _is_note_mark(before: str, mark: str, notes: set[str]) -> bool:
    """Templates also put a figure in brackets, as in "within [30] days" and "$[100]"."""
    if not before.strip("\f "):
        return False
    if "^" in mark:
        return True
    if before[-1] in "$€£([/-–" or _BEFORE_FIGURE.search(before):
        return False
    has_note = set(_NOTE.findall(mark)) <= notes
    after_figure = _FIGURE.search(before) is not None
    return (has_note and after_figure) if mark[0] == " " else (has_note or after_figure)
