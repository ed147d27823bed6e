"""When a contract begins and ends, whether it renews by itself, and the notice that stops that."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from paraph.reviews.playbooks.checks.sentences import Sentence
from paraph.reviews.playbooks.quantities.reading import quantities_in
from paraph.reviews.register.calendar import last_day, notice_day, notice_working
from paraph.reviews.register.proposals.dates import Written, dates_in
from paraph.reviews.register.proposals.found import Found
from paraph.reviews.register.terms import Period


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_OPENING = 3000
"""The characters in which a contract gives its own date. Later dates are mostly of other things."""
_QUOTE = "[\"“”'‘’]{0,2}"
_START_NAME = r"(?:effective|commencement|start) date"
_CALLED_START = _pattern(
    rf"^,? ?\((?:[\w,]+ ){{0,6}}{_QUOTE}{_START_NAME}|^ \(?{_QUOTE}{_START_NAME}"
)
_OF_THE_CONTRACT = r"(?:(?:subscription|contract|services?|order|licen[cs]e|term) )?"
"""What an order form may put before a label such as "end date"."""
_START_IS = _pattern(
    rf"(?:^{_OF_THE_CONTRACT}|the |[\"“]|\b(?=[\w ]+:)){_START_NAME}{_QUOTE}(?: of this \w+)?"
    r"(?: ?[:|-]| (?:shall )?(?:means?|is|be))(?: on| as of)? ?$"
)
_BEGINS = _pattern(
    r"\b(?:effective|commenc\w+|begin\w*|start\w*|takes? effect|into (?:force|effect)|from)"
    r"(?: (?:as )?(?:on|of|from|at|upon))? $"
)
_DATED = _pattern(
    r"(?:^date|\bdated|\bmade|\b(?:entered(?: into)?|executed|signed))(?: on| as of| ?[:|])? $"
)
_ANOTHER_CONTRACT = _pattern(
    r"\b(?:that certain|whereas|ha(?:s|ve) entered|previous\w*|prior|original|existing)\b"
)
_THE_CONTRACT = _pattern(
    r"(?:^|\b(?:the|its) |[\"“])(?:initial |original |contract |subscription )?(?:term|duration)\b"
    r"(?! of (?!th(?:is|e) (?:\w+ ){0,2}(?:agreement|contract)))"
    r"|(?<!\bin )(?<!under )\b(?:this|the) (?:\w+ )?(?:agreement|contract|order form"
    r"|subscription)\b"
    r"|^subscription period"
)
_LASTS = _pattern(
    r"\b(?:continu\w+|remains?|be in (?:full )?(?:effect|force)|be (?:effective|valid)|runs?|lasts?"
    r"|commenc\w+|begins?|starts?|expires?|ends?|(?:term|duration)\b.{0,40}\b(?:is|be|means?|of)"
    r"|(?:is|be) for|terminates? on)\b|^[\w ]{0,20}(?:term|period|duration) ?[:|]"
)
_NOT_THE_TERM = _pattern(
    r"\b(?:during|throughout) the\b.{0,20}\bterm|\bsurviv|\b(?:after|following|upon) (?:the |any )?"
    r"(?:date of )?(?:termination|expir\w+|end)\b|\bmay (?:be )?(?:terminat|extend|renew)"
    r"|\b(?:obligations?|warrant\w+|dut(?:y|ies)|force majeure|exclusivity|option|agrees? (?:to"
    r"|that))\b"
    r"|\b(?:fails?|failure|breach|default|free trial|trial period)\b"
    r"|^(?:if|in the event)\b|\b(?:year|quarter|period)[\"”] (?:shall )?means?\b"
)
_ENDS = _pattern(
    r"\b(?:until|through(?: and including)?|to|(?:expir\w+|end\w*|terminat\w+)(?: automatically)?"
    r"(?: at [^,]{1,30},?)?(?: on)?)(?: (?:midnight|the close of business) on)? $"
)
_END_LABEL = _pattern(
    rf"(?:^{_OF_THE_CONTRACT}|[\"“])(?:expir\w+|end) date{_QUOTE}"
    r"(?: ?[:|-]| (?:shall )?(?:means?|is|be)) ?$"
)
_LENGTH = _pattern(
    r"(?:\b(?:for|be|is|(?:term|period) of|(?:expir|end|terminat)\w+)(?: an?| an initial)?"
    r"|(?:term|period|duration) ?[:|]) $"
)
_FROM = _pattern(
    r"\b(?:from|after|following|(?:commenc|begin|start)\w*|effective|into (?:force|effect)"
    r"|takes? effect)"
    r" (?:(?:up)?on |as of |from |with )?(?:the )?(?!unless|for\b)(?P<what>[^,;.()]{3,60})"
)
_ITS_OWN_START = _pattern(
    r"(?:agreement )?(?:effective|commencement|start) date|date (?:hereof|above|of this|first|set"
    r" forth above|written above)|(?:such|that) date|date and"
)
_ANNIVERSARY = _pattern(r"\b(?:on|until) the (\w+)(?: \(\w+\))? anniversary of the " + _START_NAME)
_AND_MORE = _pattern(r",? (?:and|plus) \w+(?: \(\d+\))? (?:month|day)s?\b(?!['’])")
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
_OPEN_END = _pattern(
    r"\b(?:earlier|earliest|later|latest|longer|shorter|sooner|last|first) (?:to occur )?of\b"
    r"|whichever"
)
_RENEWS = _pattern(
    r"\bauto(?:matically|matic)?,?[ -](?:be |and )?(?:renew|exten|continu|roll)\w*"
    r"|\b(?:renew|extend|continu|prolong)\w*(?: \w+){0,2} automatically"
    r"|\b(?:shall|will)(?: thereafter| then)? (?:be (?:deemed )?)?(?:renew(?:ed)?|extended)\b"
    r"|\brenews\b|\brolls? over\b|^renewal (?:term|period) ?[:|]"
    r"|\bcontinue\w*(?: \w+){0,5} (?:from (?:year|month)[ -]to|for (?:successive"
    r"|consecutive))"
)
_RENEWS_THE_CONTRACT = _pattern(r"\b(?:agreement|contract|terms?|it|subscriptions?|order)\b|^$")
_NOT_A_RENEWAL = _pattern(
    r"\b(?:default|cure[ds]?|delay|breach|force majeure|option|election|unused)\b"
)
_NOT_BY_ITSELF = _pattern(
    r"^nothing\b|^(?:if|(?:up)?on|by|with)\b(?![^,]{0,60}\b(?:no|not|neither)\b)[^,]{0,60}"
    r"\b(?:agrees?|mutual\w*|consent)\b"
)
_UNTIL_NOTICE = _pattern(
    r"\b(?:thereafter|then)\b[^.;]{0,60}\buntil (?:terminated|(?:either|a|one) party)"
)
_CONDITIONAL = _pattern(r"\b(?:provided|only if|so long as)\b(?!,? however)")
_LIMITED = _pattern(
    r"\bfor (?:up to|an? (?:additional|further|second)|another|one(?: \(1\))? (?:additional"
    r"|further))\b"
)
_SAME_LENGTH = _pattern(
    r"\b(?:equal|same|like|equivalent) (?:in )?(?:to|length|duration|periods?)\b"
)
_DENIED = _pattern(r"\b(?:not|no|nor|never|may)(?: \w+){0,2} $")
_DENIED_AFTER = _pattern(
    r"\w* ?[:|] ?(?:no|none)\b| (?:only )?(?:upon|on|by|with) (?:the )?(?:mutual|written) "
    r"(?:\w+ )?(?:agreement|consent)"
)
_YEARLY = _pattern(r"\b(?:(?P<unit>year|month)[ -]to[ -](?:year|month)|each anniversary)")
_IS_NOTICE = _pattern(
    r"^\)?['’]?s?['’]?(?: (?:prior|advance|written|of|in advance))* (?:notice|notif)"
)
_BEFORE_THE_END = _pattern(
    r"^\)?['’]?,?(?: \w+){0,4}? (?:prior to|before|preceding|in advance of) (?:\w+[ -]){0,5}?"
    r"(?:end|expir|anniversary|renewal|term\b|termination|commencement|beginning|start"
    r"|conclusion|last day)"
)
_WINDOW_OPENS = _pattern(r"\b(?:no|not|nor) (?:more|earlier|sooner) than $|\bwithin (?:the )?$")
_STOPS = _pattern(r"\b(?:unless|until|non-?renewal|not to (?:renew|extend)|prevent|not wish)")
_STOPS_RENEWAL = _pattern(r"\b(?:non-?renewal|not to renew|(?:prevent|stop) (?:\w+ ){0,2}renewal)")
_OTHER_NOTICE = _pattern(
    r"\b(?:increas|rais|chang|adjust|revis)\w+ (?:\w+ ){0,3}(?:fee|pric|charge|rate)"
    r"|\b(?:fee|price) (?:increase|change)|\bremind|\bbreach|\ba renewal notice"
)
_NOTICE = _pattern(r"\bnoti[cf]|\binform|\bin writing")
_NOTICE_LABEL = _pattern(r"^(?:non-?renewal |renewal )?notice (?:period|date) ?[:|]")


def read(found: Found) -> None:
    _read_start(found)
    lasting = [each for each in found.sentences if _gives_the_term(each.text)]
    for sentence in lasting:
        _read_end(found, sentence)
        if _UNTIL_NOTICE.search(sentence.text) and not _RENEWS.search(sentence.text):
            found.remark("renewal", "It goes on after its first term, until notice", sentence)
    for sentence in found.sentences:
        for written in dates_in(sentence.own):
            if _END_LABEL.search(sentence.own[: written.start]):
                _give_date(found, "expires", written, sentence)
    lengths = ((it, each) for each in lasting for it in _lengths(_before_renewal(each.text)))
    _read_renewal(found, next(lengths, None))
    if (ends := found.terms.get("expires")) and (notice := found.terms.get("notice_period")):
        day, working = (
            notice_day(ends.value, notice.value),
            notice_working(ends.value, notice.value),
        )
        found.give("notice_by", day, *notice.evidence, *ends.evidence, working=working)


def _give_date(found: Found, name: str, written: Written, sentence: Sentence) -> None:
    if written.day:
        found.give(name, written.day, sentence)
    else:
        found.remark(name, "The day and the month of this date could be either way round", sentence)


def _read_start(found: Found) -> None:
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
    head = _before_renewal(text)
    subject, lasts = _THE_CONTRACT.search(head), _LASTS.search(head)
    if not (subject and lasts) or subject.start() > lasts.start():
        return False
    return not _NOT_THE_TERM.search(head[: lasts.end() + 7])


def _before_renewal(text: str) -> str:
    renews = _RENEWS.search(text)
    return text[: renews.start()] if renews else text


def _read_end(found: Found, sentence: Sentence) -> None:
    text = _before_renewal(sentence.text)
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


def _lengths(text: str) -> Iterator[Period]:
    if (nth := _ANNIVERSARY.search(text)) and nth[1].lower() in _ORDINALS:
        yield Period(count=12 * (_ORDINALS.index(nth[1].lower()) + 1), unit="month")
    for each in quantities_in(text):
        before, after = text[: each.start], text[each.end :]
        if each.recurring or _is_notice(after) or _NOT_THE_TERM.search(before + after[:40]):
            continue
        if _LENGTH.search(before[-40:]) and (period := Period.of(each)):
            yield period


def _end_after(found: Found, sentence: Sentence, text: str, length: Period) -> None:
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


def _is_notice(after: str) -> bool:
    return bool(_IS_NOTICE.match(after) or _BEFORE_THE_END.match(after))


def _read_renewal(found: Found, first_term: tuple[Period, Sentence] | None) -> None:
    for position, sentence in enumerate(found.sentences):
        text = sentence.text
        if not (renews := _RENEWS.search(text)):
            continue
        before, after = text[: renews.start()], text[renews.start() :]
        if _NOT_A_RENEWAL.search(before) or not _RENEWS_THE_CONTRACT.search(before):
            continue
        denied = _DENIED.search(before[-30:]) or _DENIED_AFTER.match(text, renews.end())
        if denied or _NOT_BY_ITSELF.search(before):
            found.remark("renewal", "This says that it does not renew by itself", sentence)
            continue
        if period := _renewal_length(after):
            found.give("renewal", period, sentence)
        elif first_term and _SAME_LENGTH.search(after):
            length, source = first_term
            found.give("renewal", length, sentence, source, working="As long as the first term.")
        else:
            if len(text.split()) > 5:
                found.remark("renewal", "It may go on by itself, but for no set length", sentence)
            if "renew" not in renews[0].lower():
                continue
        if "whichever" in after:
            found.remark("renewal", "Its length depends on something else too", sentence)
        if _CONDITIONAL.search(text):
            found.remark("renewal", "The renewal may depend on a condition", sentence)
        if _LIMITED.search(after):
            found.remark("renewal", "The number of renewals may be limited", sentence)
        _read_notice(found, found.sentences[position : position + 3])
    for sentence in found.sentences:
        if _NOTICE_LABEL.match(sentence.own) and "renewal" in found.terms | found.remarks:
            for period in filter(None, map(Period.of, quantities_in(sentence.own)[:1])):
                found.give("notice_period", period, sentence)


def _renewal_length(text: str) -> Period | None:
    stops = _STOPS.search(text)
    text = text[: stops.start()] if stops else text
    lengths = [each for each in quantities_in(text) if not _is_notice(text[each.end :])]
    lengths = [
        each for each in lengths if not re.search(r"(?i)\b(?:fees?|pay)\b", text[: each.start])
    ]
    yearly = _YEARLY.search(text)
    if yearly and not (lengths and (not yearly["unit"] or lengths[0].start < yearly.start())):
        return Period(count=1 if (yearly["unit"] or "").lower() == "month" else 12, unit="month")
    return Period.of(lengths[0]) if lengths else None


def _read_notice(found: Found, sentences: Sequence[Sentence]) -> None:
    """Read the notice from the sentence that renews, or from the next if that speaks of the end."""
    for number, sentence in enumerate(sentences):
        text = sentence.text
        if not _NOTICE.search(text) or (
            number and not re.search(r"(?i)renew|terminat|cancel", text)
        ):
            continue
        periods = []
        for each in quantities_in(text):
            before, after = text[: each.start], text[each.end :]
            at_the_end = _BEFORE_THE_END.match(after)
            stops = _IS_NOTICE.match(after) and (_STOPS_RENEWAL if number else _STOPS).search(
                before
            )
            # The renewal clause often also gives notice of new prices, or of a breach.
            if _OTHER_NOTICE.search(re.split(r"(?i)\bunless\b", before)[-1]):
                continue
            if (at_the_end or stops) and (period := Period.of(each)):
                periods.append((period, bool(_WINDOW_OPENS.search(before[-30:]))))
        deadlines = {period for period, opens_window in periods if not opens_window}
        if len(deadlines) == 1:
            found.give("notice_period", deadlines.pop(), sentence)
        if len(periods) > 1 or (periods and "notice_period" not in found.terms):
            doubt = "Notice may differ by party or term, or be allowed only within a window"
            found.remark("notice_period", doubt, sentence)
        if periods:
            return
    if _NOTICE.search(sentences[0].text):
        found.remark("notice_period", "No period of notice could be read from this", sentences[0])
