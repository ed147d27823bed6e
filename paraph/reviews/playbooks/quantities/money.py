"""Sums of money, and which currency a sign or a word stands for."""

import re

from price_parser import Price

from paraph.reviews.playbooks.quantities.numbers import Number
from paraph.reviews.playbooks.quantities.types import Quantity

DOLLAR = "$"
"""The unit of a sum in dollars that does not say whose. `dollar_of` settles it."""

_DOLLARS = {
    "USD": r"U\.?S\.? ?\$|(?:U\.?S\.?|United States|American) dollars?",
    "CAD": r"(?:C|CA|CAN|CDN) ?\$|CDN|Canadian(?: dollars?)?",
    "AUD": r"A\$|AUS? ?\$|Australian dollars?",
    "NZD": r"NZ ?\$|New Zealand dollars?",
    "SGD": r"S\$|SG ?\$|Singapore dollars?",
    "HKD": r"HK ?\$|Hong Kong dollars?",
    "TWD": r"NT ?\$|(?:New )?Taiwan dollars?",
}
_NAMES = _DOLLARS | {
    "EUR": r"€|euros?",
    "GBP": r"£|(?:British )?pounds?(?: sterling)?|sterling",
    "CHF": r"Swiss francs?",
    "JPY": r"(?:Japanese )?yen",
    "CNY": r"RMB|yuan|renminbi",
    "INR": r"₹|(?:Indian )?rupees?",
    "BRL": r"R\$",
    "MXN": r"MX ?\$|Mexican pesos?",
}
_CODES = (*_NAMES, "SEK", "NOK", "DKK", "PLN", "CZK", "HUF", "ZAR", "ILS", "AED", "SAR", "KRW")
_CURRENCIES = {
    code: rf"{code}(?: ?\$)?" + (f"|{_NAMES[code]}" if code in _NAMES else "") for code in _CODES
} | {DOLLAR: r"\$|dollars?", "¥": "¥"}
_CURRENCY = "|".join(_CURRENCIES.values())
_BEFORE = re.compile(rf"(?:(?<![a-z])|(?=[$€£¥₹]))({_CURRENCY}) ?$", re.IGNORECASE)
_AFTER = re.compile(
    rf"(?: and (?:00|no)/100)? ?(?:in )?(\()?(?P<name>{_CURRENCY}|U\.?S\b\.?)(?![a-z]"
    r"| ?\d)(?(1)\))",
    re.IGNORECASE,
)
_OTHER_DOLLAR_LANDS = re.compile(
    r"\b(?:Canad(?:a|ian)|Ontario|Qu[eé]bec|British Columbia|Alberta|Toronto|Vancouver|Australian?"
    r"|New South Wales|Queensland|Sydney|Melbourne|Pty|New Zealand|Singapore|Hong Kong)\b",
    re.IGNORECASE,
)


def money_at(text: str, number: Number) -> Quantity | None:
    """Read a number as a sum of money, if a currency stands before or after it."""
    start, end, names = number.start, number.end, []
    if before := _BEFORE.search(text, max(0, start - 24), start):
        start = before.start()
        names.append(before[1])
    while after := _AFTER.match(text, end):
        end = after.end()
        names.append(after["name"])
    if not names:
        return None
    amounts, figures = number.values, text[number.start : number.end]
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", figures):
        amounts = (Price.fromstring(figures).amount_float or 0,)
    unit = one_currency({_code(name) for name in names})
    return Quantity("money", text[start:end], amounts, unit, start, end)


def one_currency(units: set[str]) -> str:
    """Return the currency that all the names of one sum mean, or "" if they differ."""
    if units & _DOLLARS.keys():
        units = units - {DOLLAR}
    return next(iter(units)) if len(units) == 1 else ""


def dollar_of(*texts: str) -> str:
    """Return the currency of a bare "$" in these documents, or `DOLLAR` if that is not clear.

    It is the one dollar that they name. If they name none it is the US dollar, unless they
    mention another country that has a dollar.
    """
    text = " ".join(" ".join(texts).split())
    named = [
        code
        for code, names in _DOLLARS.items()
        if re.search(
            rf"\b(?:{code}(?![a-z])|(?=[^,;]{{0,16}}(?:\$|dollar))(?:{names}))", text, re.I
        )
    ]
    if named:
        return named[0] if len(named) == 1 else DOLLAR
    return DOLLAR if _OTHER_DOLLAR_LANDS.search(text) else "USD"


def _code(name: str) -> str:
    matching = (code for code, names in _CURRENCIES.items() if re.fullmatch(names, name, re.I))
    return next(matching, "USD")  # Only the "US" of "$500 US" is in no list.
