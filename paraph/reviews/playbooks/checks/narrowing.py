"""Phrases that narrow a figure although each of their words is harmless, as "for 30 days" does.

They put a pass in doubt. They never excuse a breach, which a narrower promise only makes worse.
"""

import re
from collections.abc import Iterator, Sequence

from paraph.reviews.findings import Doubt
from paraph.reviews.playbooks.checks.hedges import NEGATION, blanked, words
from paraph.reviews.playbooks.checks.placement import Figure
from paraph.reviews.playbooks.checks.subject import Subject

_UNIT = r"(?:hour|day|week|month|quarter|year)"
# A duty that runs "during the term and for a year after it" is wider, not narrower.
_AND_LONGER = words(r"and for [^,;]{1,60}")
_UNPAID = words(r"(?:paid|unpaid|pay|outstanding|overdue|received) (?:\w+ ){0,3}?(?:within|for)")
_AT_TIMES = words(
    r"(?:during|in|on|within) (?:normal |regular |its )?(?:business|working) (?:hours|days)"
    r"|currently|(?:has|have) been available"
)
_AT_FIRST = words(rf"(?:in|during) the (?:first|initial) (?:[\w()-]+ ){{0,2}}(?:{_UNIT}s?|term)")
_FOR_A_WHILE = words(
    rf"(?:for|within) (?:a period of )?(?!each|every|any|the|that)(?:[\w()-]+ ){{1,2}}{_UNIT}s?"
)
_AFTER_THE_END = words(
    r"(?:after|following|from|of|(?:up)?on) (?:the )?"
    r"(?:termination|expir(?:y|ation)|end of (?:the|this) (?:term|agreement|contract))"
)
_SOME_INCIDENTS = words(r"(?:breach|incident)(?:e?s)? (?:caused )?by (?:the )?\w+")
_PAID_AGAIN = words(
    rf"(?:per|each|every) \w+|an? {_UNIT}|hourly|daily|weekly|monthly|quarterly|annual(?:ly)?"
    r"|(?:is|are|starts?|starting) from|and (?:\w+ )?(?:expenses|costs)"
)
_ADDS_UP = words(
    r"an? (?:further|additional)|(?:twice|times) (?:a|per|each) \w+|at any time|from time to time"
)
_THRESHOLD = re.compile(
    r"(?i)\b(?:claims?|loss(?:es)?|damages) "
    r"(?:(?:that|which) exceeds?|exceeding|in excess of|over|above)(?= $)"
)
_OTHER_CAP = words(
    r"(?<=liability )(?:for|in respect of|under) (?:\w+ ){0,3}"
    r"(?:death|injury|fraud|confidentiality|indemni\w+|misconduct)"
    r"|to all (?:\w+ )?(?:customer|client|subscriber)s"
    r"|(?:before|preceding|prior to) the (?:effective|commencement) date"
)
_THE_TERM = (
    r"(?:the|this|that|such) (?:\w+ )?"
    r"(?:rate|period|amount|figure|limit|cap|deadline|clock|policy|cover|coverage|insurance)"
)
_CHANGES_IT = words(
    rf"{_THE_TERM} (?:(?:is|shall|will|may|be|then|only) ){{0,3}}"
    r"(?:doubl|halv|reduc|increas|rise|fall|shorten|extend|start|begin|paus|suspend|laps)\w*"
    rf"|may (?:cancel|shorten|extend|reduce|increase|raise|lower|change|vary) {_THE_TERM}"
    r"|not (?:be )?count(?:ed)?|(?:is|are) excluded|self-insur\w+"
)
_PAID_SOONER = words(
    r"(?:payable|due|collected|debited|charged) (?:\w+ ){0,3}"
    r"(?:in advance|up ?front|(?:up)?on (?:order|sign\w+|the invoice date))"
)


def doubt_about_scope(figure: Figure, subject: Subject, later: Sequence[str]) -> Doubt | None:
    """Return a doubt if its statement, or one of the `later` sentences, narrows the figure."""
    asked = subject.statement.lower()
    for found in _narrowings(figure, subject, later):
        if found and found[0].lower() not in asked:
            return narrowed_by(found[0])
    return None


def narrowed_by(wording: str) -> Doubt:
    reason = f"The check cannot tell whether “{wording}” narrows the term or changes it."
    return Doubt(check="wording", reason=reason)


def _narrowings(
    figure: Figure, subject: Subject, later: Sequence[str]
) -> Iterator[re.Match[str] | None]:
    quantity = figure.quantity
    around = blanked(_AND_LONGER, f"{figure.before}… {figure.after.lstrip()}")
    yield _AT_TIMES.search(around)
    if quantity.recurring or quantity.kind != "period":
        yield _AT_FIRST.search(around)
        # Interest on what is "not paid within 30 days" is no narrower for that.
        yield _FOR_A_WHILE.search(blanked(_UNPAID, around))
    is_about_the_end = subject.acts & {"end", "renew", "delete", "return"}
    if (quantity.kind != "period" or subject.is_deadline) and not is_about_the_end:
        yield _AFTER_THE_END.search(around)
        yield _SOME_INCIDENTS.search(around) if subject.is_deadline else None
    if quantity.kind == "money" and not NEGATION.search(figure.before):
        yield _THRESHOLD.search(figure.before)
    if subject.is_cap:
        yield _other_cap(figure, subject)
    elif subject.check.at_most and quantity.kind == "money":
        again = _PAID_AGAIN.finditer(around)
        yield from (each for each in again if not subject.mentions(each[0].split()[-1]))
    elif subject.check.at_most and quantity.kind == "percentage":
        yield _ADDS_UP.search(figure.sentence)
    for text in later:
        # What is excluded from a cap has no cap, and so not a lower one.
        yield None if subject.is_cap and "excluded" in text else _CHANGES_IT.search(text)
        yield _PAID_SOONER.search(text) if "pay" in subject.named_acts else None


def _other_cap(figure: Figure, subject: Subject) -> re.Match[str] | None:
    """Find a cap on only some claims, or one that counts other fees than the customer's."""
    for party in subject.parties:
        if own := re.search(rf"\bpaid by (?:the )?{re.escape(party)}\b", figure.quantity.text):
            return own
    found = _OTHER_CAP.search(figure.statement)
    return None if found and subject.mentions(found[0].split()[-1]) else found
