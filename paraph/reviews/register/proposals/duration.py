"""When a contract begins and ends, and so when notice is due."""

import re
from collections.abc import Iterator
from datetime import date

from paraph.reviews.playbooks.checks.sentences import Sentence
from paraph.reviews.playbooks.quantities.reading import quantities_in
from paraph.reviews.register.calendar import last_day, notice_day, notice_working
from paraph.reviews.register.proposals.dates import Written, dates_in
from paraph.reviews.register.proposals.found import TermsFound, pattern
from paraph.reviews.register.proposals.renewal import before_renewal, is_notice, read_renewal
from paraph.reviews.register.terms import ContractPeriod

_OPENING = 3000
"""The characters in which a contract gives its own date. Later dates are mostly of other things."""
_QUOTE = "[\"“”'‘’]{0,2}"
_START_NAME = r"(?:effective|commencement|start) date"
_CALLED_START = pattern(
    rf"^,? ?\((?:[\w,]+ ){{0,6}}{_QUOTE}{_START_NAME}|^ \(?{_QUOTE}{_START_NAME}"
)
_OF_THE_CONTRACT = r"(?:(?:subscription|contract|services?|order|licen[cs]e|term) )?"
"""What an order form may put before a label such as "end date"."""
_START_IS = pattern(
    rf"(?:^{_OF_THE_CONTRACT}|the |[\"“]|\b(?=[\w ]+:)){_START_NAME}{_QUOTE}(?: of this \w+)?"
    r"(?: ?[:|-]| (?:shall )?(?:means?|is|be))(?: on| as of)? ?$"
)
_BEGINS = pattern(
    r"\b(?:effective|commenc\w+|begin\w*|start\w*|takes? effect|into (?:force|effect)|from)"
    r"(?: (?:as )?(?:on|of|from|at|upon))? $"
)
_DATED = pattern(
    r"(?:^date|\bdated|\bmade|\b(?:entered(?: into)?|executed|signed))(?: on| as of| ?[:|])? $"
)
_ANOTHER_CONTRACT = pattern(
    r"\b(?:that certain|whereas|ha(?:s|ve) entered|previous\w*|prior|original|existing)\b"
)
_THE_CONTRACT = pattern(
    r"(?:^|\b(?:the|its) |[\"“])(?:initial |original |contract |subscription )?(?:term|duration)\b"
    r"(?! of (?!th(?:is|e) (?:\w+ ){0,2}(?:agreement|contract)))"
    r"|(?<!\bin )(?<!under )\b(?:this|the) (?:\w+ )?(?:agreement|contract|order form"
    r"|subscription)\b"
    r"|^subscription period"
)
_LASTS = pattern(
    r"\b(?:continu\w+|remains?|be in (?:full )?(?:effect|force)|be (?:effective|valid)|runs?|lasts?"
    r"|commenc\w+|begins?|starts?|expires?|ends?|(?:term|duration)\b.{0,40}\b(?:is|be|means?|of)"
    r"|(?:is|be) for|terminates? on)\b|^[\w ]{0,20}(?:term|period|duration) ?[:|]"
)
_NOT_THE_TERM = pattern(
    r"\b(?:during|throughout) the\b.{0,20}\bterm|\bsurviv|\b(?:after|following|upon) (?:the |any )?"
    r"(?:date of )?(?:termination|expir\w+|end)\b|\bmay (?:be )?(?:terminat|extend|renew)"
    r"|\b(?:obligations?|warrant\w+|dut(?:y|ies)|force majeure|exclusivity|option|agrees? (?:to"
    r"|that))\b"
    r"|\b(?:fails?|failure|breach|default|free trial|trial period)\b"
    r"|^(?:if|in the event)\b|\b(?:year|quarter|period)[\"”] (?:shall )?means?\b"
)
_ENDS = pattern(
    r"\b(?:until|through(?: and including)?|to|(?:expir\w+|end\w*|terminat\w+)(?: automatically)?"
    r"(?: at [^,]{1,30},?)?(?: on)?)(?: (?:midnight|the close of business) on)? $"
)
_END_LABEL = pattern(
    rf"(?:^{_OF_THE_CONTRACT}|[\"“])(?:expir\w+|end) date{_QUOTE}"
    r"(?: ?[:|-]| (?:shall )?(?:means?|is|be)) ?$"
)
_LENGTH = pattern(
    r"(?:\b(?:for|be|is|(?:term|period) of|(?:expir|end|terminat)\w+)(?: an?| an initial)?"
    r"|(?:term|period|duration) ?[:|]) $"
)
_FROM = pattern(
    r"\b(?:from|after|following|(?:commenc|begin|start)\w*|effective|into (?:force|effect)"
    r"|takes? effect)"
    r" (?:(?:up)?on |as of |from |with )?(?:the )?(?!unless|for\b)(?P<what>[^,;.()]{3,60})"
)
_ITS_OWN_START = pattern(
    r"(?:agreement )?(?:effective|commencement|start) date|date (?:hereof|above|of this|first|set"
    r" forth above|written above)|(?:such|that) date|date and"
)
_ANNIVERSARY = pattern(r"\b(?:on|until) the (\w+)(?: \(\w+\))? anniversary of the " + _START_NAME)
_AND_MORE = pattern(r",? (?:and|plus) \w+(?: \(\d+\))? (?:month|day)s?\b(?!['’])")
_ORDINALS = [
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
]
_OPEN_END = pattern(
    r"\b(?:earlier|earliest|later|latest|longer|shorter|sooner|last|first) (?:to occur )?of\b"
    r"|whichever"
)
_UNTIL_NOTICE = pattern(
    r"\b(?:thereafter|then)\b[^.;]{0,60}\buntil (?:terminated|(?:either|a|one) party)"
)


def read(found: TermsFound) -> None:
    _read_start(found)
    lasting = [each for each in found.sentences if _gives_the_term(each.text)]
    for sentence in lasting:
        _read_end(found, sentence)
        if _UNTIL_NOTICE.search(sentence.text) and before_renewal(sentence.text) == sentence.text:
            found.remark("renewal", "It goes on after its first term, until notice", sentence)
    for sentence in found.sentences:
        for written in dates_in(sentence.own):
            if _END_LABEL.search(sentence.own[: written.start]):
                _give_date(found, "expires", written, sentence)
    lengths = ((it, each) for each in lasting for it in _lengths(before_renewal(each.text)))
    read_renewal(found, next(lengths, None))
    if (ends := found.terms.get("expires")) and (notice := found.terms.get("notice_period")):
        day, working = (
            notice_day(ends.value, notice.value),
            notice_working(ends.value, notice.value),
        )
        found.give("notice_by", day, *notice.evidence, *ends.evidence, working=working)


def _give_date(found: TermsFound, name: str, written: Written, sentence: Sentence) -> None:
    if written.day:
        found.give(name, written.day, sentence)
    else:
        found.remark(name, "The day and the month of this date could be either way round", sentence)


def _read_start(found: TermsFound) -> None:
    for sentence in found.sentences:
        text, opens = sentence.text, sentence.quote.start < _OPENING
        for written in dates_in(text):
            before, after = text[: written.start], text[written.end :]
            if _ANOTHER_CONTRACT.search(before):
                continue
            begins = _BEGINS.search(before[-40:]) and _THE_CONTRACT.search(before)
            is_start = _CALLED_START.match(after) or _START_IS.search(before[-70:])
            if is_start or (begins and (opens or _gives_the_term(text))):
                _give_date(found, "effective", written, sentence)
            is_dated = opens and _DATED.search(before) and not _START_IS.search(before[-70:])
            if is_dated and "signed_on" not in found.terms:
                _give_date(found, "signed_on", written, sentence)


def _gives_the_term(text: str) -> bool:
    head = before_renewal(text)
    subject, lasts = _THE_CONTRACT.search(head), _LASTS.search(head)
    if not (subject and lasts) or subject.start() > lasts.start():
        return False
    return not _NOT_THE_TERM.search(head[: lasts.end() + 7])


def _read_end(found: TermsFound, sentence: Sentence) -> None:
    text = before_renewal(sentence.text)
    ends = [each for each in dates_in(text) if _ENDS.search(text[: each.start][-70:])]
    length = next(_lengths(text), None)
    if not (ends or length):
        return
    if _OPEN_END.search(text):
        found.remark("expires", "The end depends on which of several things happens", sentence)
    elif ends:
        _give_date(found, "expires", ends[0], sentence)
    elif any(_AND_MORE.match(text, each.end) for each in quantities_in(text)):
        found.remark("expires", "The term's length is given in two parts", sentence)
    elif length:
        _end_after(found, sentence, text, length)


def _lengths(text: str) -> Iterator[ContractPeriod]:
    if (nth := _ANNIVERSARY.search(text)) and nth[1].lower() in _ORDINALS:
        yield ContractPeriod(count=12 * (_ORDINALS.index(nth[1].lower()) + 1), unit="month")
    for each in quantities_in(text):
        before, after = text[: each.start], text[each.end :]
        if each.recurring or is_notice(after) or _NOT_THE_TERM.search(before + after[:40]):
            continue
        if _LENGTH.search(before[-40:]) and (period := ContractPeriod.of(each)):
            yield period


def _end_after(found: TermsFound, sentence: Sentence, text: str, length: ContractPeriod) -> None:
    """Count the term from the contract's start, unless it runs from some other event."""
    start = found.terms.get("effective")
    origins = [each["what"] for each in _FROM.finditer(text)]
    if not start and not re.search(_START_NAME, text, re.IGNORECASE):
        start = found.terms.get("signed_on")
    own = [each.day for each in dates_in(text)]
    if own and (start is None or own[0] != start.value):
        start = None
    if start is None or not (own or all(_ITS_OWN_START.match(each) for each in origins)):
        found.remark("expires", f"It lasts {length}, from a day that could not be read", sentence)
        return
    begins: date = start.value
    working = f"{length} from {begins}, counting that day."
    found.give("expires", last_day(begins, length), sentence, *start.evidence, working=working)
