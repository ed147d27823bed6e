"""Clause numbers: how they are spelled, and which one a reader would cite for each passage."""

import re
from dataclasses import dataclass, field
from typing import Literal

from paraph.reviews.documents.passages import MARKER, SENTENCE_END, Span, is_heading

NumberStyle = Literal["1", "01", "a", "A", "i", "I"]

_ROMAN_DIGITS = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")),
    *((40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)

_NAMED = re.compile(
    r"(?:(?i:section|article|clause)\s+|§\s*)(\d{1,3}(?:\.\d\d?)*|[IVX]{1,6})"
    r"(?:\s*[.:–—-](?:\s+|$)|\s+(?=[A-Z(])|$)"
)
_TITLE_THEN_VERB = re.compile(r"\([A-Z][^()]{3,80}\),? [a-z]")
_BARE_NUMBER = re.compile(r"(\d\d?)\s+(?=[A-Z“\"])")
_SCHEDULE = re.compile(
    r"((?i:schedule|annex|annexure|appendix|exhibit|attachment))\s+(\d\d?|[IVX]{1,4}|[A-Z])"
    r"(?:\s*[.:–—-](?:\s|$)|\s+[A-Z(]|$)"
)
_CLOSING = re.compile(
    r"in witness|signed (?:by|for)|(?:by|signature):|sincerely|(?:very truly )?yours", re.I
)


def spell(number: int, style: NumberStyle) -> str:
    """Write a list number. After z come aa, bb, cc, as in Word and in legal drafting."""
    if style in ("1", "01") or not 0 < number < 4000:
        return str(number).zfill(len(style))
    if style in ("a", "A"):
        rounds, letter = divmod(number - 1, 26)
        return chr(ord(style) + letter) * (rounds + 1)
    roman = ""
    for value, digits in _ROMAN_DIGITS:
        times, number = divmod(number, value)
        roman += digits * times
    return roman.upper() if style == "I" else roman


_ROMAN = {spell(number, "i"): number for number in range(1, 40)}


@dataclass
class _Item:
    kind: str
    """How the list's first label is written, such as '(a)', 'i.' or '1)'."""
    label: str
    number: int
    inline: bool
    """The item opened in the middle of a sentence, and so ends with that sentence."""


@dataclass
class _Outline:
    """The numbers that are open at one point of the document."""

    clause: str = ""
    items: list[_Item] = field(default_factory=list)
    schedule: str = ""
    last_top: int = 0
    named: bool = False
    """The clause was headed 'Article 3', so a plain '1.' is a paragraph of it."""
    shown: int = 0
    """How many of `items` are cited. The rest are kept to tell where a later item belongs."""

    def citation(self) -> str | None:
        labels = [item.label for item in self.items[: self.shown]]
        if self.clause:
            cited = self.clause + "".join(f"({label})" for label in labels)
        elif labels and not self.items[0].inline:
            first = labels[0] if self.items[0].kind.endswith(".") else f"({labels[0]})"
            cited = first + "".join(f"({label})" for label in labels[1:])
        else:
            return None
        return f"{cited} of {self.schedule}" if self.schedule else cited

    def close(self) -> None:
        self.clause, self.items, self.shown = "", [], 0

    def open_clause(self, number: str, named: bool = False) -> None:
        top = number.partition(".")[0]
        value = int(top) if top.isdigit() else _ROMAN.get(top.lower(), 0)
        runs_on = value == self.last_top + 1 or (value == self.last_top and "." in number)
        if not self.clause and runs_on and not re.fullmatch(r"1(?:\.[01])?", number):
            self.schedule = ""  # The schedule was only mentioned.
        self.close()
        self.clause, self.last_top, self.named = number, value, named

    def open_item(self, kind: str, label: str, number: int, inline: bool) -> None:
        same = [depth for depth, item in enumerate(self.items) if item.kind == kind]
        follows = [depth for depth in same if self.items[depth].number == number - 1]
        starts = not follows and (number == 1 or label in ("x", "X"))
        if starts:
            del self.items[self.shown :]
        if follows:
            inline = inline and self.items[follows[-1]].inline
            del self.items[follows[-1] :]
        elif same and not (inline and starts and len(self.items) < 4):
            del self.items[same[-1] :]
        self.items.append(_Item(kind, label, number, inline))
        self.shown = len(self.items)

    def expects(self, kind: str, number: int) -> bool:
        return any(item.kind == kind and item.number == number - 1 for item in self.items)


def cite(text: str, spans: list[Span]) -> list[str | None]:
    """Cite each span, as 7.1 or 12.3(b). It is None before the first clause and after the last."""
    outline = _Outline()
    citations: list[str | None] = []
    previous, previous_end = "", 0
    seen_terms = False  # Before any terms, a schedule's name is a title or in the contents.
    for index, (start, end) in enumerate(spans):
        passage = text[start:end]
        new_paragraph = index == 0 or "\n" in text[previous_end:start]
        new_sentence = new_paragraph or bool(SENTENCE_END.search(previous[-5:]))
        upcoming = " ".join(text[at : at + 5] for at, _ in spans[index + 1 : index + 4])
        schedule = _SCHEDULE.match(passage) if new_paragraph and seen_terms else None
        if schedule and len(passage) < 120:
            outline.close()
            outline.schedule = f"{schedule[1].title()} {schedule[2]}"
        elif _CLOSING.match(passage) and new_paragraph:
            outline.close()
        elif not _follow_numbers(outline, passage, previous, upcoming, new_paragraph, new_sentence):
            if new_sentence and outline.items and outline.items[-1].inline:
                outline.items = [item for item in outline.items if not item.inline]
                outline.shown = min(outline.shown, len(outline.items))
            # Text below a list belongs to the clause, unless the item led up to it.
            leads_up = previous.endswith(":") or is_heading(previous) or MARKER.match(passage)
            if new_paragraph and not leads_up:
                outline.shown = 0
        citations.append(outline.citation())
        seen_terms = seen_terms or bool(
            outline.clause and passage.endswith(".") and not is_heading(passage)
        )
        previous, previous_end = passage, end
    return citations


def _follow_numbers(
    outline: _Outline,
    passage: str,
    previous: str,
    upcoming: str,
    new_paragraph: bool,
    new_sentence: bool,
) -> bool:
    """Open the numbers that start the passage, as in '7. (a) The'. Return whether it had any."""
    rest = passage
    named = _NAMED.match(rest) if new_sentence else None
    bare = _BARE_NUMBER.match(rest) if new_paragraph else None
    # "Section 8.1 (Fees) does not apply" cites a clause and opens none.
    if named and not _TITLE_THEN_VERB.match(rest, named.end()):
        outline.open_clause(named[1], named=True)
        rest = rest[named.end() :]
    elif bare and int(bare[1]) == outline.last_top + 1:
        outline.open_clause(bare[1])
        rest = rest[bare.end() :]
    while (marker := MARKER.match(rest)) and not marker["bullet"]:
        first = rest is passage
        label = marker[0].strip("().")
        rest = rest[marker.end() :].lstrip()
        inline = not new_sentence if first else False
        if marker["decimal"]:
            outline.open_clause(label)
            continue
        kind, number = _kind(outline, marker[0], upcoming)
        if kind in ("1.", "1)", "I.") and _is_clause(outline, kind, number, passage, previous):
            outline.open_clause(label)
        else:
            outline.open_item(kind, label, number, inline)
    return rest is not passage


def _kind(outline: _Outline, marker: str, upcoming: str) -> tuple[str, int]:
    """A label's list and its place there. '(i)' is a letter after '(h)', unless '(ii)' follows."""
    label = marker.strip("().")
    if label.isdigit():
        return marker.replace(label, "1"), int(label)
    letters, romans = (marker.replace(label, s if label.islower() else s.upper()) for s in "ai")
    as_letter = ord(label[0].lower()) - ord("a") + 1 + 26 * (len(label) - 1)
    as_roman = _ROMAN.get(label.lower())
    if as_roman is None:
        return letters, as_letter
    next_roman = marker.replace(label, spell(as_roman + 1, "i" if label.islower() else "I"))
    # Drafters open a list with (x), (y), (z) when the letters and numerals are taken.
    could_be_letter = outline.expects(letters, as_letter) or label in ("x", "X")
    is_letter = could_be_letter and not outline.expects(romans, as_roman)
    if is_letter and next_roman not in upcoming.split():
        return letters, as_letter
    return romans, as_roman


def _is_clause(outline: _Outline, kind: str, number: int, passage: str, previous: str) -> bool:
    """Whether '3.' is clause 3, and not the third item of a list inside the open clause."""
    if not outline.clause:
        return kind != "1)" or not outline.items
    next_clause = number == outline.last_top + 1
    if outline.expects(kind, number):
        return next_clause and not outline.named and (is_heading(passage) or previous.endswith("."))
    if number != 1:
        return kind == "1." or next_clause
    under_heading = outline.named or outline.clause.isalpha()
    return not (under_heading or kind != "1." or previous.endswith(":") or outline.shown)
