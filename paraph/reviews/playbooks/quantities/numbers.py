"""Numbers in figures, in words or in both: "1.000.000,50", "2 million", "thirty (30)"."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from price_parser import Price
from text_to_num import Token, find_numbers

_FIGURES = re.compile(
    r"(?<![\d.,/])(?:(?<![^\W\d])|(?<=\b[A-Z]{3}))"
    r"(?:(?:(?P<whole>[0-9]{1,3})[ -]?)?(?:(?P<glyph>[¼½¾])"
    r"|(?<!\d)(?P<over>[1-3])/(?P<under>[2-4]))"
    r"|[0-9]{1,3}(?:[ '’][0-9]{3}){1,4}(?:[.,][0-9]{1,2})?|[0-9]{1,12}(?:[.,][0-9]{1,4}){0,5}"
    r"|\.[0-9]{1,3})(?!\d)"
)
_WORD = re.compile(r"[^\W\d]+|[^\s-]")
_SCALES = {"k": 1e3, "thousand": 1e3, "b": 1e9, "bn": 1e9, "billion": 1e9}
_SCALES |= dict.fromkeys(("m", "mm", "mn", "mio", "mil", "million"), 1e6)
_SCALE = re.compile(rf"[ -]?({'|'.join(_SCALES)})\b", re.IGNORECASE | re.ASCII)
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "tenth": 10, "twelfth": 12}
_PART = rf"(?P<count>a|one|two|three)[ -](?P<part>{'|'.join(_PARTS)})s?\b"
_AND_A_PART = re.compile(rf"[ -]and[ -]{_PART}", re.IGNORECASE | re.ASCII)
_FRACTION = re.compile(
    rf"\b(?:{_PART}(?= (?:of|per ?cent|\())|(?:(?:one|a)[ -])?half\b(?!-))"
    r"(?: (?:of )?(?:an?|one)\b(?= (?:million|billion|per ?cent|year|month|day|hour)))?",
    re.IGNORECASE | re.ASCII,
)
_RESTATED = re.compile(r" ?[(\[][ \"“]?")
_CLOSED = re.compile(r"(?i)[ \"”]?[)\]]|%\)(?= per ?cent)")
_RANGE = re.compile(
    r" ?(?:-|to|or|(?:and|but|nor) (?:(?:no|not) )?(?:more than|less than|at most|up to)) ?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Number:
    start: int
    end: int
    values: tuple[float, ...]


@dataclass(frozen=True)
class _Word(Token):  # type: ignore[misc]
    match: re.Match[str]

    def text(self) -> str:
        return self.match[0].lower()


def numbers_in(text: str) -> list[Number]:
    """Return the numbers in order. The text has single spaces and plain hyphens."""
    found = sorted([*_fractions(text), *_in_figures(text), *_in_words(text)], key=lambda n: n.start)
    numbers: list[Number] = []
    for number in found:
        if numbers and number.start < numbers[-1].end:
            continue
        number = _completed(text, number)
        if numbers and (joined := _joined(text, numbers[-1], number)):
            numbers.pop()
            number = joined
        numbers.append(number)
    return numbers


def _in_figures(text: str) -> Iterator[Number]:
    for match in _FIGURES.finditer(text):
        if match["glyph"]:
            value = int(match["whole"] or 0) + unicodedata.numeric(match["glyph"])
        elif match["over"]:
            value = int(match["whole"] or 0) + int(match["over"]) / int(match["under"])
        elif re.fullmatch(r"\d*\.\d+", match[0]):  # Only in a price is "1.500" a thousand and more.
            value = float(match[0])
        elif (amount := Price.fromstring(match[0].replace("’", "'")).amount) is not None:
            value = float(amount)
        else:
            continue
        yield Number(*match.span(), (value,))


def _in_words(text: str) -> Iterator[Number]:
    words = [_Word(match) for match in _WORD.finditer(text)]
    for found in find_numbers(words, "en", 0):
        if not found.is_ordinal:
            first, last = words[found.start].match, words[found.end - 1].match
            yield Number(first.start(), last.end(), (found.value,))


def _fractions(text: str) -> Iterator[Number]:
    for match in _FRACTION.finditer(text):
        yield Number(*match.span(), (_part(match) if match["part"] else 0.5,))


def _part(match: re.Match[str]) -> float:
    return {"two": 2, "three": 3}.get(match["count"].lower(), 1) / _PARTS[match["part"].lower()]


def _completed(text: str, number: Number) -> Number:
    """Take in the "and a half" and the "million" that follow a number."""
    (value,), end = number.values, number.end
    if part := _AND_A_PART.match(text, end):
        value, end = value + _part(part), part.end()
    if scale := _SCALE.match(text, end):
        value, end = value * _SCALES[scale[1].lower()], scale.end()
    return Number(number.start, end, (value,))


def _joined(text: str, first: Number, second: Number) -> Number | None:
    """Join a number to its restatement in brackets, or to the other end of its range."""
    between, values = text[first.end : second.start], first.values + second.values
    if _RESTATED.fullmatch(between) and (closed := _CLOSED.match(text, second.end)):
        return Number(first.start, closed.end(), values)
    opened = text[max(0, first.start - 8) : first.start].lower() == "between "
    if _RANGE.fullmatch(between) or (opened and between.lower() == " and "):
        return Number(first.start, second.end, values)
    return None
