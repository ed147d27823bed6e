"""Which way a figure binds: "no later than" makes it a ceiling, and "at least" a floor."""

import re
from typing import Literal

from paraph.reviews.playbooks.checks.hedges import NEGATION, words
from paraph.reviews.playbooks.checks.placement import Figure
from paraph.reviews.playbooks.checks.subject import Subject

Side = Literal["ceiling", "floor"]
_OPPOSITE: dict[Side, Side] = {"ceiling": "floor", "floor": "ceiling"}

_THAN = r"(?: often| frequently)? than"
_COMPARISON = (
    r"(?P<ceiling>within|up to|at most|maximum|max\.?|limited to|capped at)"
    r"|(?P<floor>at least|minimum|min\.?)"
    rf"|(?P<over>(?:more|greater|longer|later|higher){_THAN}|exceed(?:s|ing)?|in excess of|beyond"
    r"|above|over|after)"
    rf"|(?P<under>(?:less|fewer|shorter|sooner|earlier|lower){_THAN}|below|under|until|before)"
)
_BEFORE_FIGURE = re.compile(
    rf"(?i)\b(?:{_COMPARISON})(?:[ ,:]+(?:the|an?|of|to|is|be|shall|amount|sum|total|aggregate"
    r"|equal|period|rate|limits?|length|coverage|cover|lesser|greater|higher|lower|\(\w\)))*[ ,:]*$"
)
_EXCEEDS = re.compile(rf"(?i)\b(?=exceed|in excess|(?:more|greater) than)(?:{_COMPARISON})")
_AFTER_FIGURE = re.compile(
    r"(?i)\)?,? (?:or (?:(?P<floor>more|longer|later|greater|higher)|less|fewer|sooner|earlier)\b"
    r"(?! than| often| frequently)|at (?:the )?(?:(?P<least>least|earliest)|most|latest))"
)
_IS_BANNED = re.compile(
    r"(?i) (?:is|are|shall be|will be) (?:not (?:allowed|permitted|accepted)|rejected|prohibited)"
)
_IS_LESS = re.compile(r"(?i)\b(?:is|(?:shall|will|may) be) less than (?:the )?$")
_OR_LESS = re.compile(r"(?i)\)?,? or (?:less|fewer|sooner|earlier)\b")
_ONLY_A_MINIMUM = "that is a minimum, and sets no upper limit"
_ONLY_A_MAXIMUM = "that is a maximum, and sets no lower limit"
_PERMISSION = words(
    r"may|can|(?<!^)should|entitled to|the right to|(?:is|are) (?:permitted|allowed|accepted)"
)
_RIGHT = words(r"may|can|right|entitled|allowed|ha(?:s|ve)")


def side_of(figure: Figure, subject: Subject, text: str) -> tuple[Side | None, str]:
    """Return the figure's side, and `text`, its sentence, without the words that give that side.

    "Shall not exceed" makes a ceiling, and that uses up its negation.
    """
    start, end = figure.span[0], figure.quantity.start
    found = _BEFORE_FIGURE.search(text, max(start, end - 90), end)
    if subject.is_cap and not (found and found["over"]):
        found = next(reversed(list(_EXCEEDS.finditer(text, start, end))), found)
    after = _AFTER_FIGURE.match(figure.after)
    if after and (after["floor"] or after["least"]):
        return "floor", text
    # "Locks after five attempts" gives the number itself, and not a minimum.
    if not found or (figure.quantity.kind == "count" and found[0].lower().startswith("after")):
        return "ceiling" if after else None, text
    side: Side = "floor" if found["floor"] or found["over"] else "ceiling"
    used = [found.span(found.lastgroup or 0)]
    negations = list(NEGATION.finditer(text, start, found.start()))
    banned = _IS_BANNED.match(text, figure.quantity.end)
    # "Shall not keep it after a year" is a limit, but "shall not report after a day" is no duty.
    if (found["over"] or "").lower() == "after" and "keep" not in subject.acts:
        negations = []
    if (found["over"] or found["under"]) and (last := banned or next(reversed(negations), None)):
        side = _OPPOSITE[side]
        used.append(last.span())
        if last[0].lower() == "nor":
            used += [each.span() for each in negations if each[0].lower() == "neither"]
    # More often is a shorter interval, and later before an event is a shorter notice.
    often = figure.quantity.recurring and not re.match(r"(?i)longer|shorter", found[0])
    if often or (figure.is_notice and re.match(r"(?i)later|earlier|sooner", found[0])):
        side = _OPPOSITE[side]
    for begin, stop in used:
        text = text[:begin] + " " * (stop - begin) + text[stop:]
    return side, text


def wrong_way(figure: Figure, subject: Subject, side: Side | None, allowed: bool | None) -> str:
    """Return a caveat for a figure that would pass, yet promises nothing on that side."""
    check = subject.check
    if not allowed:
        may_be_more = side == "floor" and check.at_least and not figure.is_notice
        return _ONLY_A_MINIMUM if subject.forbidden and may_be_more else ""
    is_range = len(set(figure.quantity.amounts)) > 1
    if side == "floor" and check.at_most and not (figure.is_notice or is_range):
        return _ONLY_A_MINIMUM
    if side == "ceiling" and check.at_most and figure.is_notice:
        return "that says how early notice may be given, and not how late"
    if check.at_least and (_IS_LESS.search(figure.before[-40:]) or _OR_LESS.match(figure.after)):
        return _ONLY_A_MAXIMUM
    if subject.is_cap or (check.at_least and _is_time_allowed(figure, subject)):
        return ""  # These are always worded as ceilings, and the ceiling is what is measured.
    if side == "ceiling" and check.at_least:
        return _ONLY_A_MAXIMUM
    may = _PERMISSION.search(figure.statement)
    if may and not _limits_a_right(figure, subject):
        return f"“{may[0]}” promises nothing"
    return ""


def _is_time_allowed(figure: Figure, subject: Subject) -> bool:
    if figure.quantity.kind != "period" or figure.quantity.recurring or figure.is_notice:
        return False
    if subject.check.at_most:
        return figure.before.lower().endswith("within ") and not _PERMISSION.search(figure.before)
    granted = _RIGHT.search(figure.before) and _RIGHT.search(subject.statement)
    return bool({"pay", "mend", "dispute"} & subject.acts or granted)


def _limits_a_right(figure: Figure, subject: Subject) -> bool:
    """Whether a "may" does no harm, as in "may charge 1%" or "may cancel on 30 days' notice"."""
    if figure.quantity.kind != "period":
        return bool(subject.check.at_most)
    capped = subject.check.at_most and re.search(r"(?i)(?:up to|than) $", figure.before[-12:])
    is_right = _PERMISSION.search(subject.statement) or "right" in subject.statement
    return bool(figure.is_notice or capped or is_right)
