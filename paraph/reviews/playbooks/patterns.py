"""What code looks for in a text: a playbook's phrases, and periods such as "thirty (30) days"."""

import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: value for value, word in enumerate(_SMALL.split())}
_NUMBERS |= {word: 10 * value for value, word in enumerate(_TENS.split(), start=2)}
_NUMBER = rf"(?:{'|'.join(_NUMBERS)}|hundred|thousand)\b"
_WORDS = rf"\b{_NUMBER}(?:(?:(?<=hundred)\s+and)?[\s\-‐‑–]{{1,9}}{_NUMBER}){{0,5}}"
_FIGURES = r"(?<![\w.,/])(?:\d{1,3},\d{3}|\d{1,6}(?:\.\d{1,3})?)"
_AMOUNT = rf"{_WORDS}|{_FIGURES}"
_GAP = r"[\s\-‐‑–\])_]{0,9}"
_QUALIFIER = "calendar|consecutive|successive|additional|further|contract|full|clear"
_PERIOD = re.compile(
    rf"(?P<amount>{_AMOUNT}){_GAP}(?:[(\[][\s\"“]?(?P<again>{_AMOUNT})[\"”]?{_GAP})?"
    rf"(?P<half>and\s(?:a|one)[\s-]half{_GAP})?"
    rf"(?:(?:(?P<business>business|working|banking|trading)|{_QUALIFIER}){_GAP}){{0,2}}"
    r"(?P<unit>(?a:minute|hour|hr|day|week|month|year))s?\b",
    re.IGNORECASE,
)
_SCALES = {
    "minute": ("hour", 1 / 60),
    "hour": ("hour", 1),
    "hr": ("hour", 1),
    "day": ("hour", 24),
    "week": ("hour", 168),
    "month": ("month", 1),
    "year": ("month", 12),
}

_PHRASE_WORD = re.compile(r"(?:[^\W_]+|[%$€£§])\*?")
_BETWEEN = r"[^\w.;%$€£§]{0,40}"


@dataclass(frozen=True)
class Duration:
    text: str
    unit: str
    """The unit is "hour", "business day" or "month". These do not convert exactly."""
    amounts: tuple[float, ...]
    """There are two if words and figures both give one. They may differ: "thirty (60) days"."""

    def exceeds(self, other: "Duration") -> bool | None:
        """Whether this is longer; None if the calendar, or words against figures, decides."""
        if self.unit == other.unit:
            ours, theirs = self.amounts, other.amounts
        else:
            ours, theirs = self._hours(), other._hours()
        if min(ours) > max(theirs):
            return True
        return False if max(ours) <= min(theirs) else None

    def _hours(self) -> tuple[float, ...]:
        least, most = min(self.amounts), max(self.amounts)
        if self.unit == "month":
            days = least // 12 * 365 + least % 12 * 28, most // 12 * 366 + most % 12 * 31
        elif self.unit == "business day":  # With the weekends that it may span, but no holidays.
            days = least + max(least - 1, 0) // 5 * 2, most + math.ceil(most / 5) * 2
        else:
            return self.amounts
        return days[0] * 24, days[1] * 24


def periods_in(text: str) -> Iterator[Duration]:
    return map(_period, _PERIOD.finditer(" ".join(text.split())))


def period_of(text: str) -> Duration:
    """Read a playbook's `at_least` or `at_most`. Raise ValueError if it is not a period."""
    if not (match := _PERIOD.fullmatch(text)):
        raise ValueError("must be a period, such as '72 hours', '5 business days' or '2 years'")
    return _period(match)


def _period(match: re.Match[str]) -> Duration:
    unit, scale = _SCALES[match["unit"].lower()]
    if match["business"] and unit == "hour":
        # Eight hours make a working day, and five days a working week.
        unit, scale = "business day", {24: 1.0, 168: 5.0}.get(int(scale), scale / 8)
    amounts = [_value(given) for given in match.group("amount", "again") if given]
    half = 0.5 if match["half"] else 0
    return Duration(match[0], unit, tuple((n + half) * scale for n in amounts))


def _value(amount: str) -> float:
    if amount[0].isdigit():
        return float(amount.replace(",", ""))
    thousands = rest = 0
    for word in re.findall(r"\w+", amount.lower()):
        if word == "thousand":
            thousands, rest = (rest or 1) * 1000, 0
        elif word == "hundred":
            rest = (rest or 1) * 100
        else:
            rest += _NUMBERS.get(word, 0)
    return thousands + rest


@lru_cache(maxsize=1024)
def pattern_of(*phrases: str) -> re.Pattern[str]:
    """Match any of the phrases as whole words, whatever the case, spacing, hyphens and quotes.

    `|` separates alternatives, and `*` at the end of a word stands for any ending.
    """
    choices = [choice for phrase in phrases for choice in phrase.split("|")]
    if not all(map(_PHRASE_WORD.search, choices)):
        raise ValueError("must hold a word, and one on each side of any '|'")
    longest_first = sorted(choices, key=len, reverse=True)
    return re.compile("|".join(map(_expression, longest_first)), re.IGNORECASE)


def _expression(choice: str) -> str:
    choice = unicodedata.normalize("NFC", choice)
    words = list(_PHRASE_WORD.finditer(choice))
    parts = [r"(?<!\w)" if words[0][0][0].isalnum() else ""]
    for word, following in zip(words, [*words[1:], None], strict=True):
        parts.append(re.escape(word[0]).replace(r"\*", r"\w*"))
        if following:
            # A phrase runs over a full stop only where it has one itself, as in "U.S.".
            stops = set(choice[word.end() : following.start()]) & set(".;")
            parts.append(r"\W{0,40}" if stops else _BETWEEN)
    return "".join(parts) + (r"(?!\w)" if words[-1][0][-1].isalnum() else "")
