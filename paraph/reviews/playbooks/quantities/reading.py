"""Find the quantities in a passage, and read the one that a playbook gives as a bound."""

import re
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache

from paraph.reviews.playbooks.patterns import period_of
from paraph.reviews.playbooks.quantities.fees import fees_in
from paraph.reviews.playbooks.quantities.money import DOLLAR, money_at, one_currency
from paraph.reviews.playbooks.quantities.numbers import Number, numbers_in
from paraph.reviews.playbooks.quantities.periods import UNITS, period_at, periods_without_numbers
from paraph.reviews.playbooks.quantities.types import Quantity

_FLAGS = re.IGNORECASE | re.ASCII
_HYPHENS = str.maketrans("‐‑–", "---")
_PERCENT = re.compile(r" ?(?:%|per ?cent(?:um)?\b|(?P<points>basis points?\b|bps\b))\)?", _FLAGS)
_RATE = (
    r"(?:(?:\b(?:per|an?|each|every) |/ ?)(?:calendar |contract )?(?P<per>day|week|month|quarter"
    r"|year|annum)|(?<!compounded )(?<!calculated )(?<!accruing )(?<!payable )"
    r"\b(?P<adverb>daily|weekly|monthly|quarterly|yearly|annual(?:ly)?|p\.a|APR))\b"
)
_ANY_RATE = re.compile(_RATE, _FLAGS)
_RATE_AFTER = re.compile(rf"(?:,? (?!and |or |plus )[a-z'’]+){{0,8}}?,? ?{_RATE}", _FLAGS)
_RATE_BEFORE = re.compile(rf"{_RATE}(?: \w+){{1,5}} $", _FLAGS)
_RATE_UNITS = {"da": "day", "we": "week", "mo": "month", "qu": "quarter"}
_NOT_A_THING = r"(?:and|or|of|to|the|in|per|for|are|is|with|times?|x)\b"
_THING = re.compile(
    rf"(?: or (?:more|fewer|less))?(?:[ -](?!{_NOT_A_THING})[a-z]+(?:-(?:in|on)\b)?){{1,4}}", _FLAGS
)
_NOT_A_BOUND = (
    "must be a period, a sum of money, a percentage, a count or a multiple of fees, such as "
    "'72 hours', 'USD 2,000,000', '1% a month', '12 characters' or '2 times the annual fees'"
)
_TWO_AMOUNTS = "can mean two amounts. Give one, or give a range as 'at_least' and 'at_most'"
_SHORT_GROUP = re.compile(r"(?<![\d.])\d{1,3},\d\d?(?!\d| ?[kmbt]|,\d)", _FLAGS)
_UNCLEAR_COMMA = "has a comma that may mark thousands or cents. Write it as 2,000 or as 2.00"


def plain(text: str) -> str:
    """Return the text with single spaces and plain hyphens, as the readers here expect it."""
    return " ".join(text.translate(_HYPHENS).split())


def quantities_in(text: str, counting: str = "") -> list[Quantity]:
    """Return a plain text's quantities in order. A count is read only of the thing `counting`."""
    found = list(periods_without_numbers(text))
    for number in numbers_in(text):
        quantity = (
            _percentage_at(text, number)
            or money_at(text, number)
            or period_at(text, number)
            or _count_at(text, number, counting)
        )
        found += [quantity] if quantity else []
    quantities: list[Quantity] = []
    for each in sorted(found, key=lambda each: (each.start, -each.end)):
        if quantities and each.start < quantities[-1].end:
            continue
        if quantities and (joined := _restated(text, quantities[-1], each)):
            quantities[-1] = joined
        else:
            quantities.append(each)
    return [_with_rate(text, each) if each.kind == "percentage" else each for each in quantities]


def rate_in(text: str) -> str:
    """Return the period of the first rate in a text, as the "month" of "1% a month", or ""."""
    return _rate_unit(_ANY_RATE.search(text))


@lru_cache(maxsize=1024)
def bound_of(text: str) -> Quantity:
    """Read a playbook's `at_least` or `at_most`. Raise ValueError if it is not one quantity."""
    # Stored playbooks hold periods in the first release's grammar, and they keep their meaning.
    with suppress(ValueError):
        period = period_of(text)
        return Quantity("period", text, period.amounts, period.unit)
    words = plain(text)
    thing = re.split("[ -]", words)[-1].lower().removesuffix("s")
    misspelt = get_close_matches(thing, [*UNITS, "percent", "million"], cutoff=0.75)
    # "2 millon USD" is a mistyped sum of money, and not a count of things called USD.
    is_a_unit = misspelt or quantities_in(f"1 {thing}")
    quantities = quantities_in(words, "" if is_a_unit else thing)
    for each in [*fees_in(words, quantities), *quantities]:
        if each.text == words.removesuffix(".") and (each.kind != "money" or each.unit):
            if len(set(each.amounts)) > 1 and "(" not in words:
                raise ValueError(_TWO_AMOUNTS)
            if each.kind == "money" and _SHORT_GROUP.search(words):
                raise ValueError(_UNCLEAR_COMMA)
            return replace(each, text=text, unit="USD" if each.unit == DOLLAR else each.unit)
    raise ValueError(_NOT_A_BOUND)


def _percentage_at(text: str, number: Number) -> Quantity | None:
    if not (sign := _PERCENT.match(text, number.end)):
        return None
    amounts = tuple(value / 100 if sign["points"] else value for value in number.values)
    return Quantity(
        "percentage", text[number.start : sign.end()], amounts, "", number.start, sign.end()
    )


def _count_at(text: str, number: Number, thing: str) -> Quantity | None:
    following = _THING.match(text, number.end) if thing else None
    for word in re.finditer(r"\w+", following[0]) if following else ():
        if word[0].lower().removesuffix("s") == thing:
            start, end = number.start, number.end + word.end()
            return Quantity("count", text[start:end], number.values, thing, start, end)
    return None


def _restated(text: str, first: Quantity, second: Quantity) -> Quantity | None:
    """Join "ten per cent (10%)" into one quantity, which has both amounts."""
    if first.kind != second.kind or text[first.end : second.start].strip() != "(":
        return None
    end = second.end + text.startswith(")", second.end)
    unit = one_currency({first.unit, second.unit}) if first.kind == "money" else first.unit
    if text[end - 1] != ")" or (first.unit != second.unit and not (first.kind == "money" and unit)):
        return None
    amounts = first.amounts + second.amounts
    return replace(first, text=text[first.start : end], amounts=amounts, unit=unit, end=end)


def _with_rate(text: str, share: Quantity) -> Quantity:
    after = _RATE_AFTER.match(text, share.end)
    # In "10% of the annual fees", the year belongs to the fees.
    if after and not (after["adverb"] and re.search(r"\bof\b", after[0], _FLAGS)):
        end = after.end()
        return replace(share, text=text[share.start : end], unit=_rate_unit(after), end=end)
    before = _RATE_BEFORE.search(text, max(0, share.start - 70), share.start)
    if before and re.search(r"rate|interest|charge|increase", before[0], _FLAGS):
        return replace(share, unit=_rate_unit(before))
    return share


def _rate_unit(rate: re.Match[str] | None) -> str:
    return _RATE_UNITS.get((rate["per"] or rate["adverb"])[:2].lower(), "year") if rate else ""
