"""Periods: with a number, as "thirty (30) days" and "Net 15", or without, as "annually"."""

import re
from collections.abc import Iterator

from paraph.reviews.playbooks.quantities.numbers import Number
from paraph.reviews.playbooks.quantities.types import Quantity

_FLAGS = re.IGNORECASE | re.ASCII
UNITS = {
    "second": ("hour", 1 / 3600),
    "minute": ("hour", 1 / 60),
    "hour": ("hour", 1),
    "hr": ("hour", 1),
    "h": ("hour", 1),
    "day": ("hour", 24),
    "week": ("hour", 168),
    "fortnight": ("hour", 336),
    "month": ("month", 1),
    "quarter": ("month", 3),
    "year": ("month", 12),
    "annum": ("month", 12),
}
_UNIT = (
    r"(?:(?:(?P<business>business|working|banking|trading)|calendar|consecutive|successive|whole"
    r"|additional|further|contract|fiscal|financial|full|clear)[ -]){0,2}"
    rf"(?P<unit>{'|'.join(UNITS)})s?\b"
)
_AFTER_NUMBER = re.compile(rf"[ \-\])_]{{0,9}}{_UNIT}(?P<half> and a half)?", _FLAGS)
_TIMES = re.compile(rf" times? (?:a|per|each|every|in (?:a|any|each|every)) {_UNIT}", _FLAGS)
_EVERY = re.compile(
    r"\b(?:(?P<twice>twice )|once )?(?:every|(?<=ce )(?:in|per)(?: \w+)?) $", _FLAGS
)
_NET = re.compile(r"\bnet[ -]?$", _FLAGS)
_ADVERBS: dict[str, tuple[str, tuple[float, ...]]] = {
    "(?:semi-? ?annual(?:ly)?|half-yearly|six-monthly|twice[ -](?:yearly|annually))": (
        "month",
        (6,),
    ),
    "bi-?annual(?:ly)?": ("month", (6, 24)),  # It is used in both senses, as "bimonthly" is.
    "bi-?monthly": ("month", (0.5, 2)),
    "biennial(?:ly)?": ("month", (24,)),
    "triennial(?:ly)?": ("month", (36,)),
    "(?:annual(?:ly)?|yearly)": ("month", (12,)),
    "quarterly": ("month", (3,)),
    "monthly": ("month", (1,)),
    "(?:fortnightly|bi-?weekly)": ("hour", (336,)),
    "weekly": ("hour", (168,)),
    "(?:daily|nightly)": ("hour", (24,)),
    "hourly": ("hour", (1,)),
}
_ADVERB = re.compile("|".join(rf"\b({words})\b" for words in _ADVERBS), _FLAGS)
_RECURRING = re.compile(
    r"\b(?:(?P<times>once|twice) (?:a|per|each|every|in (?:a|any|each|every))"
    rf"|every(?P<other> other| second)?|each) {_UNIT}",
    _FLAGS,
)
_SINGLE = re.compile(rf"(?:^|\b(?:for|within|least|most|than|of|after|to) )(an? {_UNIT})", _FLAGS)
_AT_ONCE = re.compile(
    r"\b(?:due|payable|paid|pay(?: \w+){1,3}) (?:in full )?"
    r"(?:(?:immediately )?(?:up)?on (?:\w+ )?(?:receipt|demand|presentation|issue)|immediately)\b",
    _FLAGS,
)


def period_at(text: str, number: Number) -> Quantity | None:
    """Read a number as a period, if a unit follows it or "Net" comes before it."""
    start, window = number.start, max(0, number.start - 24)
    if times := _TIMES.match(text, number.end):
        shares = tuple(1 / value for value in number.values if value)
        return _period(times, shares, start, recurring=True) if shares else None
    net = _NET.search(text, window, start)
    if unit := _AFTER_NUMBER.match(text, number.end):
        amounts = tuple(value + 0.5 * bool(unit["half"]) for value in number.values)
        if every := _EVERY.search(text, window, start):
            amounts = tuple(amount / (2 if every["twice"] else 1) for amount in amounts)
        opening = net or every
        return _period(unit, amounts, opening.start() if opening else start, recurring=bool(every))
    if net:
        hours = tuple(24 * value for value in number.values)
        return Quantity(
            "period", text[net.start() : number.end], hours, "hour", net.start(), number.end
        )
    return None


def periods_without_numbers(text: str) -> Iterator[Quantity]:
    for match in _RECURRING.finditer(text):
        twice = (match["times"] or "").lower() == "twice"
        amount = (2 if match["other"] else 1) / (2 if twice else 1)
        yield _period(match, (amount,), match.start(), recurring=True)
    for match in _ADVERB.finditer(text):
        unit, amounts = list(_ADVERBS.values())[(match.lastindex or 1) - 1]
        yield Quantity("period", match[0], amounts, unit, *match.span(), recurring=True)
    for match in _SINGLE.finditer(text):
        half = 0.5 * text.startswith(" and a half", match.end())
        yield _period(match, (1 + half,), match.start(1))
    for match in _AT_ONCE.finditer(text):
        yield Quantity("period", match[0], (0,), "hour", *match.span())


def _period(
    match: re.Match[str], amounts: tuple[float, ...], start: int, *, recurring: bool = False
) -> Quantity:
    unit, scale = UNITS[match["unit"].lower()]
    if match["business"] and unit == "hour":
        # Eight hours make a working day, and five days a working week.
        unit, scale = "business day", {24: 1.0, 168: 5.0}.get(int(scale), scale / 8)
    text, amounts = match.string[start : match.end()], tuple(n * scale for n in amounts)
    return Quantity("period", text, amounts, unit, start, match.end(), recurring)
