"""Multiples of fees, as a liability cap gives them, counted in months' worth."""

import re
from collections.abc import Iterator, Sequence

from paraph.reviews.playbooks.quantities.numbers import numbers_in
from paraph.reviews.playbooks.quantities.types import Quantity

_FLAGS = re.IGNORECASE | re.ASCII
_FEES = re.compile(
    r"\b(?:fees?|charges|payments|compensation|remuneration|royalties|contract (?:value|price)"
    r"|paid|payable)\b",
    _FLAGS,
)
_WORTH = re.compile(
    r"(?:['’]s?)?(?: worth)?(?: of)?(?: the)?(?: (?!and |or )[\w'’]+){0,2} ", _FLAGS
)
_BASE = re.compile(
    r"\b(annual(?:i[sz]ed)?|yearly|year['’]s|quarterly|monthly)(?: \w+){0,2} $", _FLAGS
)
_MONTHS = {"annu": 12, "year": 12, "quar": 3, "mont": 1}
_OVER = (
    r"\b(?:in|during|over|for|within|in respect of) (?:(?:the|a|any|that|such|then|immediately"
    r"|preceding|previous|prior|last|past|trailing|most|recent|first|initial|current|period|of"
    r"|rolling|relevant|applicable|contract|calendar)[ -]){0,5}"
)
_LEADS_TO_PERIOD = re.compile(rf"{_OVER}$", _FLAGS)
_ONE_PERIOD = re.compile(rf"{_OVER}(year|quarter|month)\b", _FLAGS)
_ANOTHER_MATTER = re.compile(
    r";|\b(?:shall|will|must|exceeds?|limited|claims? \w+)\b(?! have)", _FLAGS
)
_TIMES = re.compile(r" ?(?:times?\b|x\b|×)(?: \([\w. ]{1,6}\))?", _FLAGS)
_MULTIPLE = re.compile(r"\b(twice|double|triple|treble)\b", _FLAGS)
_OF_THE = re.compile(r"\)?(?:,? (?!and |or |plus |shall |will )[\w'’()-]+){0,20},? ", _FLAGS)

_Factor = tuple[int, int, tuple[float, ...]]


def fees_in(text: str, quantities: Sequence[Quantity]) -> Iterator[Quantity]:
    """Find "twice the annual fees" and the like. `quantities` are the text's plain ones."""
    periods = [each for each in quantities if each.kind == "period" and not each.recurring]
    factors, done = _factors(text, quantities), 0
    for fees in _FEES.finditer(text):
        if fees.start() < done:
            continue
        base = _base(text, fees, periods)
        start, end, months = base or (*fees.span(), (1.0,))
        applied = False
        for begin, stop, values in reversed(factors):
            if done <= begin and stop <= start and _OF_THE.fullmatch(text, stop, start):
                months = tuple(value * month for value in values for month in months)
                start, applied = begin, True
        if base or applied:
            done = end
            yield Quantity("fees", text[start:end], months, "month" if base else "", start, end)


def in_months(period: Quantity) -> tuple[float, ...]:
    if period.unit == "month":
        return period.amounts
    days = [amount / 24 if period.unit == "hour" else amount * 7 / 5 for amount in period.amounts]
    return tuple(each / 365 * 12 if each % 30 else each / 30 for each in days)


def _base(text: str, fees: re.Match[str], periods: Sequence[Quantity]) -> _Factor | None:
    """Find how many months' fees are meant, and the span of the words that say so."""
    for period in periods:
        if period.end <= fees.start() and _WORTH.fullmatch(text, period.end, fees.start()):
            return period.start, fees.end(), in_months(period)
    named = _BASE.search(text, max(0, fees.start() - 60), fees.start())
    over = _period_after(text, fees, periods)
    if not named:
        return over
    months: tuple[float, ...] = (float(_MONTHS[named[1][:4].lower()]),)
    if over and not re.search(r"average", text[max(0, named.start() - 12) : named.start()], _FLAGS):
        # "The monthly fees paid in twelve months" are twelve of them, and "the monthly fee" is one.
        months = over[2] if fees[0].lower().endswith("s") else months + over[2]
    return named.start(), over[1] if over else fees.end(), months


def _period_after(text: str, fees: re.Match[str], periods: Sequence[Quantity]) -> _Factor | None:
    other = _ANOTHER_MATTER.search(text, fees.end())
    limit = min(other.start() if other else len(text), fees.end() + 220)
    one = _ONE_PERIOD.search(text, fees.end(), limit)
    for period in periods:
        near = fees.end() <= period.start < (one.start() if one else limit)
        if near and _LEADS_TO_PERIOD.search(text, fees.end(), period.start):
            return fees.start(), period.end, in_months(period)
    return (fees.start(), one.end(), (_MONTHS[one[1][:4].lower()],)) if one else None


def _factors(text: str, quantities: Sequence[Quantity]) -> list[_Factor]:
    factors = [
        (each.start, each.end, tuple(amount / 100 for amount in each.amounts))
        for each in quantities
        if each.kind == "percentage" and not each.unit
    ]
    times: re.Match[str] | None = None
    for number in numbers_in(text):
        if factors and factors[-1][0] < number.start < factors[-1][1] and times:
            start, end, values = factors.pop()  # The "(3x)" of "three times (3x)" restates it.
            factors.append((start, end, values + number.values))
        elif times := _TIMES.match(text, number.end):
            factors.append((number.start, times.end(), number.values))
        elif max(number.values) < 1 and not any(
            q.start <= number.start < q.end for q in quantities
        ):
            factors.append((number.start, number.end, number.values))
    for word in _MULTIPLE.finditer(text):
        factors.append((*word.span(), (2 if word[1].lower() in ("twice", "double") else 3,)))
    return sorted(factors)
