"""Split text into passages: sentences, headings and list items.

A single line break counts for little, so that text gives much the same passages whether it is
hard-wrapped, has a paragraph to a line, or has lost its breaks. A blank line always ends a passage.
The built-in reviewer is fitted on these passages: fit it again after changing the rules.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

Span = tuple[int, int]

MAX_PASSAGE = 1200
"""The longest passage, in characters. All but one in a hundred labelled clauses are shorter."""

_ROMAN = r"(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})"
_LOWER = rf"(?:{_ROMAN}|[a-z]|aa|bb|cc|dd|ee|ff|gg|hh)"
_UPPER = _LOWER.upper()
BULLETS = "•◦▪▫■□●○‣⁃·➢►\uf0b7\uf0a7"
MARKER = re.compile(
    rf"(?P<bracketed>\((?:{_LOWER}|{_UPPER}|\d\d?)\))(?=\s|[A-Za-z“\"(]|$)"
    rf"|(?P<decimal>\d\d?(?:\.\d\d?){{1,5}}\.?)(?=\s|[A-Z“(]|$)"
    rf"|(?P<dotted>(?:{_LOWER}|{_UPPER}|\d{{1,3}})\.?[.)])(?=\s|[A-Z][a-z]|$)"
    rf"|(?P<bullet>[{BULLETS}]|[-*–o](?=\s))"
)
ONLY_MARKERS = re.compile(
    rf"(?:(?:(?i:section|article|clause)\s+)?(?:\(\w{{1,4}}\)|[\d.]{{1,12}}\)?|(?:{_LOWER}|{_UPPER})[.)]"
    rf"|[{BULLETS}*–-])(?:\s+|$)){{1,3}}"
)
_CITING = (
    r"(?:(?:sub-?)?(?:sections?|clauses?|paragraphs?|paras?\.?|parts?)|articles?|art\.|items?"
    r"|exhibits?|schedules?|annex|appendix|attachment|rules?|regulations?|chapters?|points?"
    r"|no\.|version|§)"
)
_LABEL = r"(?:\d[\d.]*|\(\w{1,4}\))(?: ?\(\w{1,4}\))*"
_REFERENCE_BEFORE = re.compile(
    rf"(?<![a-z]){_CITING}(?:\s*{_LABEL}(?:,|,?\s+(?:and|or|and/or|to|through))?)*$(?<![\d)]\.)",
    re.IGNORECASE,
)
_REFERENCE_AFTER = re.compile(
    r"\s*(?:(?:above|below|hereof|herein|of\s+this\s+(?i:section|clause|paragraph|agreement))\b"
    r"|(?:and|or|to|through|-|–)\s+\(\w{1,4}\)|(?:19|20)\d\d\b)"
)
_NUMBER_WORD = re.compile(
    r"(?:\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|thirty|forty"
    r"|fifty|sixty|seventy|eighty|ninety|hundred)|teen|_)$",
    re.IGNORECASE,
)
_UNIT = re.compile(r"\s+(?:(?:business|calendar|working)\s+)?(?:hour|day|week|month|year)s?\b")
SENTENCE_END = re.compile(r"[.!?][\"'”’)\]]{0,3}$")
ITEM_END = re.compile(r"(?:[.:;][\"”’)]?|[;,]\s*(?:and|or|and/or),?)$", re.IGNORECASE)
_ABBREVIATION = re.compile(
    r"(?:(?<![\w’'])(?:mr|mrs|ms|messrs|dr|prof|hon|st|no|nos|art|arts|sec|secs|para|cl|ch|vs|cf|viz"
    r"|approx|incl|fig|ref|reg|stat|ann|gen|govt|dept|pvt|pty|pte|ste|tel|attn|ext|rev|cal|civ|fed"
    r"|jan|feb|mar|apr|jun|jul|aug|sep|sept|oct|nov|dec|rs|e\.g|i\.e))\.$",
    re.IGNORECASE,
)
# These abbreviations can also end a sentence, so the next word decides.
_MAYBE_ABBREVIATION = re.compile(
    r"(?<![\w’'])(?:(?i:inc|ltd|corp|co|llc|llp|plc|jr|sr|esq|etc|seq|al|ave|blvd|rd|ph\.d)"
    r"|(?:[A-Za-z]\.)*[A-Za-z])\.$"
)
_OPENING_WORD = re.compile(
    r"(?:The|This|These|That|Each|Either|Neither|Any|All|No|Nothing|In|If|It|Such|Upon|You|We|For"
    r"|As|Except|Notwithstanding|Without|However|Both|Unless|WHEREAS|NOW)\b"
)
OPEN_ENDED = re.compile(
    r"(?:,|\b(?:the|a|an|of|to|and|or|in|by|for|with|any|such|that|this|its|from|on|as|not|shall"
    r"|is|be|all|other|under))$"
)
_RECITAL = re.compile(r"WHEREAS|NOW,? THEREFORE|IN WITNESS")
_GAP = re.compile(r"\s+")
_MINOR = "a an and as at by for from in of on or the to with upon"
_MINOR_WORDS = frozenset(_MINOR.split())


def split(text: str) -> list[Span]:
    """Ordered spans that do not overlap and hold every letter and digit of the text."""
    cuts = [0]
    line_start = 0
    for gap in _GAP.finditer(text):
        start, end = gap.span()
        if start == 0 or end == len(text):
            continue
        breaks = gap[0].count("\n") or gap[0].count("\r")
        # Most gaps lie between two plain words.
        if not breaks and text[start - 1].isalpha() and text[end : end + 2].isalpha():
            continue
        before = text[max(cuts[-1], start - 60) : start]
        line = text[max(line_start, start - 200) : start] if breaks else ""
        if breaks:
            line_start = end
        if breaks < 2 and start - cuts[-1] < 30 and ONLY_MARKERS.fullmatch(before.lstrip()):
            continue
        if breaks > 1 or _starts_passage(before, text[end : end + 60], line):
            cuts.append(end)
    cuts.append(len(text))
    return [span for start, end in pairwise(cuts) for span in _bounded(text, start, end)]


def is_heading(line: str) -> bool:
    """Whether a line is short and is capitalised like a title."""
    if marker := MARKER.match(line):
        line = line[marker.end() :]
    words = [word for word in line.split() if word[0].isalpha() and word not in _MINOR_WORDS]
    return 0 < len(words) <= 10 and all(word[0].isupper() for word in words)


def starts_item(before: str, after: str, new_line: bool) -> bool:
    """Whether `after` opens with a clause number or bullet, and not with a reference to one."""
    marker = MARKER.match(after)
    if not marker:
        return False
    label, rest = marker[0], after[marker.end() :]
    closed = bool(ITEM_END.search(before)) and not _ABBREVIATION.search(before)
    if marker["bullet"]:
        return label in BULLETS or (new_line and (closed or label != "–"))
    reference = _REFERENCE_BEFORE.search(before)
    # "Section 3(a) or (b)" goes on citing, where "Section 3, or (b)" opens an item.
    if reference and marker["bracketed"] and re.search(r"\d(?:,|,? [a-z/]+)$", reference[0]):
        reference = None
    if reference and not (new_line and is_heading(before)):
        return False
    if _REFERENCE_AFTER.match(rest):
        return False
    if marker["bracketed"]:
        return not (label[1].isdigit() and (_NUMBER_WORD.search(before) or _UNIT.match(rest)))
    if label.endswith(")"):
        return closed or before.endswith((",", " and", " or")) or (new_line and "(" not in before)
    capital = rest.lstrip()[:1].isupper() or rest.lstrip().startswith(("“", '"', "("))
    if label[0].isupper() and not new_line:  # An initial, unless a sentence has just ended.
        return closed and not _MAYBE_ABBREVIATION.search(before)
    if closed:
        return capital or new_line or label[0].islower() or before[-1] != "."
    if OPEN_ENDED.search(before):
        return new_line and label[0].islower()
    return (new_line and (capital or label[0].islower())) or (capital and bool(marker["decimal"]))


def _starts_passage(before: str, after: str, line: str) -> bool:
    """Whether a passage starts at this gap. `line` is the line that ends at it, or is empty."""
    if starts_item(before, after, bool(line)):
        return True
    first = after.lstrip("\"'“‘([")[:1]
    if first.islower():
        return False
    if SENTENCE_END.search(before):
        if _ABBREVIATION.search(before):
            return False
        without_letter = before[:-2].rstrip()  # "Exhibit A." ends in a reference, not an initial.
        if _MAYBE_ABBREVIATION.search(before) and not _REFERENCE_BEFORE.search(without_letter):
            return bool(_OPENING_WORD.match(after))
        return first.isalnum() or bool(line)
    if _RECITAL.match(after):
        return True
    return bool(line) and _ends_on_purpose(line, after)


def _ends_on_purpose(line: str, after: str) -> bool:
    """Whether a line with no full stop was ended by its writer and not by the margin."""
    if line.endswith(":"):
        return True
    if OPEN_ENDED.search(line):
        return False
    return len(line) < 45 or len(line) > 160 or (is_heading(line) and not after[:20].isupper())


def _bounded(text: str, start: int, end: int) -> Iterator[Span]:
    """Trim a span, and cut a long one at the strongest pause that there is."""
    while start < end:
        stop = end
        if end - start > MAX_PASSAGE:
            window = text[start : start + MAX_PASSAGE].replace("\n", " ")
            pauses = (window.rfind(pause, MAX_PASSAGE // 4) for pause in ("; ", ": ", ", ", " "))
            stop = start + next((at + 1 for at in pauses if at > 0), MAX_PASSAGE)
        piece = text[start:stop]
        if any(map(str.isalnum, piece)):
            yield stop - len(piece.lstrip()), start + len(piece.rstrip())
        start = stop
