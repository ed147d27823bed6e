"""Write a cell's value as its number format shows it. openpyxl leaves that to its caller."""

import operator
import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

_TOKEN = re.compile(
    r'"[^"]*"?|\[[^\]]*\]?|[\\_*].|general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|.',
    re.IGNORECASE | re.DOTALL,
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) ?(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_DIGITS = ("0", "#", "?")
_ELAPSED = re.compile(r"\[(h+|m+|s+)\]")
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_LOCAL_DATES = {"mm-dd-yy": "d mmmm yyyy", "m/d/yy h:mm": "d mmmm yyyy h:mm"}
"""These built-in formats show the day and the month in the order of the reader's own country."""
_EXACT = Context(prec=700, rounding=ROUND_HALF_UP)
_LONGEST_FORMAT = 255
_DAY_ZERO = datetime.fromisoformat("1899-12-31")

Section = list[str]


def displayed(value: object, number_format: str) -> str:
    sections = _sections(_LOCAL_DATES.get(number_format, number_format))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, date | time | timedelta):
        return _moment(value, sections[0])
    if isinstance(value, int | float):
        # Excel keeps 15 digits, which hides the errors of binary fractions.
        number = Decimal(f"{value:.15g}")
        return _number(*_section_for(number, sections)) if number.is_finite() else str(value)
    if len(sections) > 3 or "@" in sections[-1]:
        return "".join(str(value) if each == "@" else _literal(each) for each in sections[-1])
    return str(value)


@lru_cache(maxsize=256)
def _sections(number_format: str) -> list[Section]:
    sections: list[Section] = [[]]
    for token in _TOKEN.findall(number_format[:_LONGEST_FORMAT] or "General"):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _literal(token: str) -> str:
    if token.startswith("[$"):  # A currency, and then a locale.
        return token[2:-1].partition("-")[0]
    if token[0] in "[_*":  # A colour, a condition or padding.
        return " " * (token[0] == "_")
    return token.strip('"') if token[0] == '"' else token.removeprefix("\\")


def _section_for(number: Decimal, sections: list[Section]) -> tuple[Decimal, Section]:
    """A section for negative numbers writes the sign itself, so the number then loses its own."""
    sections = [each for each in sections[:3] if "@" not in each] or [["General"]]
    conditions = [next(filter(None, map(_CONDITION.fullmatch, each)), None) for each in sections]
    if any(conditions):
        for section, condition in zip(sections, conditions, strict=True):
            if not condition or _COMPARISONS[condition[1]](number, Decimal(condition[2])):
                return number, section
        return number, ["General"]
    if number < 0 and len(sections) > 1:
        return -number, sections[1]
    return number, sections[2 if number == 0 and len(sections) > 2 else 0]


def _number(number: Decimal, section: Section) -> str:
    places = [i for i, each in enumerate(section) if each in _DIGITS or each.lower() == "general"]
    if not places:
        return "".join(map(_literal, section))
    first, last = places[0], places[-1] + 1
    first -= section[first - 1 : first] == ["."]
    size = abs(number).scaleb(2 * section.count("%"))
    while section[last : last + 1] == [","]:  # Each comma after the digits divides by 1,000.
        size, section = size.scaleb(-3), section[:last] + section[last + 1 :]
    before, after = ("".join(map(_literal, part)) for part in (section[:first], section[last:]))
    return "-" * (number < 0) + before + _digits(size, section[first:last]) + after


def _digits(size: Decimal, pattern: Section) -> str:
    # A fraction or a power of ten is written in full, which is the same number.
    if any(each.lower() in ("general", "/", "e+", "e-") for each in pattern):
        return f"{size.normalize():f}"
    point = pattern.index(".") if "." in pattern else len(pattern)
    whole_pattern, decimals = pattern[:point], [e for e in pattern[point:] if e in _DIGITS]
    rounded = size.quantize(Decimal(1).scaleb(-len(decimals)), context=_EXACT)
    whole, _, fraction = f"{rounded:f}".partition(".")
    whole = whole.lstrip("0").rjust(whole_pattern.count("0"), "0")
    fraction = fraction.rstrip("0").ljust(decimals.count("0"), "0")
    if "," in whole_pattern:
        whole = f"{int(whole):,}" if whole else ""
    else:
        whole = _among_literals(whole, whole_pattern)
    return f"{whole}.{fraction}" if fraction else whole


def _among_literals(digits: str, pattern: Section) -> str:
    """Fill a pattern such as 000-0000 from the right."""
    left, written = list(digits), []
    for token in reversed(pattern):
        if token not in _DIGITS:
            written.append(_literal(token))
        elif left:
            written.append(left.pop())
    return "".join(left) + "".join(reversed(written))


def _moment(value: date | time | timedelta, section: Section) -> str:
    if isinstance(value, timedelta):
        moment = _DAY_ZERO + value
    elif isinstance(value, time):
        moment = datetime.combine(_DAY_ZERO, value)
    else:
        moment = value if isinstance(value, datetime) else datetime.combine(value, time())
    codes = [each.lower() for each in section]
    units = [index for index, code in enumerate(codes) if re.match(r"\[?[ymdhs]+\]?$", code)]
    if not units:
        return str(value)
    hour = (moment.hour % 12 or 12) if {"am/pm", "a/p"} & {*codes} else moment.hour
    written = [
        f"{moment:%p}" if c in ("am/pm", "a/p") else _literal(t)
        for c, t in zip(codes, section, strict=True)
    ]
    kinds = ["", *(codes[index].lstrip("[")[0] for index in units), ""]
    for place, index in enumerate(units, 1):
        code = codes[index]
        # An m is for minutes after hours or before seconds, and otherwise for months.
        is_minute = kinds[place - 1] == "h" or kinds[place + 1] == "s"
        numbers = {"d": moment.day, "h": hour, "s": moment.second}
        numbers["m"] = moment.minute if is_minute else moment.month
        if elapsed := _ELAPSED.fullmatch(code):
            seconds = round((moment - _DAY_ZERO).total_seconds())
            written[index] = str(seconds // _SECONDS[code[1]]).zfill(len(elapsed[1]))
        else:
            written[index] = _date_part(moment, code, numbers)
    return "".join(written)


def _date_part(moment: datetime, code: str, numbers: dict[str, int]) -> str:
    if code[0] == "y":
        return f"{moment:%Y}" if len(code) > 2 else f"{moment:%y}"
    if code[0] in "md" and len(code) > 2:
        name = f"{moment:%B}" if code[0] == "m" else f"{moment:%A}"
        return name[:3] if len(code) == 3 else name
    return str(numbers.get(code[0], "")).zfill(len(code))
