"""Whether a contract renews by itself, and the notice that stops that."""

import re
from collections.abc import Iterator, Sequence

from paraph.reviews.playbooks.checks.sentences import Sentence
from paraph.reviews.playbooks.quantities.reading import quantities_in
from paraph.reviews.register.proposals.found import TermsFound, pattern
from paraph.reviews.register.terms import ContractPeriod

_RENEWS = pattern(
    r"\bauto(?:matically|matic)?,?[ -](?:be |and )?(?:renew|exten|continu|roll)\w*"
    r"|\b(?:renew|extend|continu|prolong)\w*(?: \w+){0,2} automatically"
    r"|\b(?:shall|will)(?: thereafter| then)? (?:be (?:deemed )?)?(?:renew(?:ed)?|extended)\b"
    r"|\brenews\b|\brolls? over\b|^renewal (?:term|period) ?[:|]"
    r"|\bcontinue\w*(?: \w+){0,5} (?:from (?:year|month)[ -]to|for (?:successive"
    r"|consecutive))"
)
_RENEWS_THE_CONTRACT = pattern(r"\b(?:agreement|contract|terms?|it|subscriptions?|order)\b|^$")
_NOT_A_RENEWAL = pattern(
    r"\b(?:default|cure[ds]?|delay|breach|force majeure|option|election|unused)\b"
)
_NOT_BY_ITSELF = pattern(
    r"^nothing\b|^(?:if|(?:up)?on|by|with)\b(?![^,]{0,60}\b(?:no|not|neither)\b)[^,]{0,60}"
    r"\b(?:agrees?|mutual\w*|consent)\b"
)
_CONDITIONAL = pattern(r"\b(?:provided|only if|so long as)\b(?!,? however)")
_LIMITED = pattern(
    r"\bfor (?:up to|an? (?:additional|further|second)|another|one(?: \(1\))? (?:additional"
    r"|further))\b"
)
_SAME_LENGTH = pattern(
    r"\b(?:equal|same|like|equivalent) (?:in )?(?:to|length|duration|periods?)\b"
)
_DENIED = pattern(r"\b(?:not|no|nor|never|may)(?: \w+){0,2} $")
_DENIED_AFTER = pattern(
    r"\w* ?[:|] ?(?:no|none)\b| (?:only )?(?:upon|on|by|with) (?:the )?(?:mutual|written) "
    r"(?:\w+ )?(?:agreement|consent)"
)
_YEARLY = pattern(r"\b(?:(?P<unit>year|month)[ -]to[ -](?:year|month)|each anniversary)")
_IS_NOTICE = pattern(
    r"^\)?['’]?s?['’]?(?: (?:prior|advance|written|of|in advance))* (?:notice|notif)"
)
_BEFORE_THE_END = pattern(
    r"^\)?['’]?,?(?: \w+){0,4}? (?:prior to|before|preceding|in advance of) (?:\w+[ -]){0,5}?"
    r"(?:end|expir|anniversary|renewal|term\b|termination|commencement|beginning|start"
    r"|conclusion|last day)"
)
_WINDOW_OPENS = pattern(r"\b(?:no|not|nor) (?:more|earlier|sooner) than $|\bwithin (?:the )?$")
_STOPS = pattern(r"\b(?:unless|until|non-?renewal|not to (?:renew|extend)|prevent|not wish)")
_STOPS_RENEWAL = pattern(r"\b(?:non-?renewal|not to renew|(?:prevent|stop) (?:\w+ ){0,2}renewal)")
_OTHER_NOTICE = pattern(
    r"\b(?:increas|rais|chang|adjust|revis)\w+ (?:\w+ ){0,3}(?:fee|pric|charge|rate)"
    r"|\b(?:fee|price) (?:increase|change)|\bremind|\bbreach|\ba renewal notice"
)
_NOTICE = pattern(r"\bnoti[cf]|\binform|\bin writing")
_NOTICE_LABEL = pattern(r"^(?:non-?renewal |renewal )?notice (?:period|date) ?[:|]")
_COUNTED_FROM = pattern(r"^[^.;]{0,80}?\b(?:prior to|before|preceding|in advance of)\b([^.;,]*)")
_TERMS_END = pattern(
    r"(?: (?:the|then|current|applicable|relevant|initial|original|any|each|such|said|that|this|its"
    r"|an?|of|or|in|effect|existing|date|next|first|renew\w+|extension|successive|subsequent"
    r"|end|expir\w+|termination|conclusion|last day|(?P<yearly>anniversary|effective)"
    r"|(?:beginning|start|commencement)(?= of \w+ (?:renew|next|extension))"
    r"|(?:\w+ )?(?:\d+ )?(?:year|month)(?= (?:term|period|renewal)))\b)*?"
    r" (?:term|period|agreement|contract|subscription|(?:said|such|that) year"
    r"|(?:renewal|expir\w+|end|(?P<dated>anniversary|effective)) date"
    r"|(?:renewal|expir\w+|end|(?P<bare>anniversary))(?! (?:of|date)\b))\b"
)
"""The ways to name a term's end. Notice before any other day is left to a person."""
_LEAVES_OUT_A_DAY = pattern(r"\b(?:clear|full|whole)\b|(?<!not )(?<!no )(?<!nor )\bmore than")
_NAMES_A_TERM = pattern(r"^\)?[ -](?:\w+ )?(?:term|period|renewal|extension)s?\b")
_DEEMED = pattern(r"\bnotices?\b.*\b(?:deemed|treated as|considered|effective|takes? effect)\b")
_DELIVERY = pattern(r"\b(?:post|mail|dispatch|despatch|deposit|sen[td]|courier)")
_YEAR = ContractPeriod(count=12, unit="month")
_DAYS_IN = {"day": 1, "business day": 7 / 5, "month": 30}


def before_renewal(text: str) -> str:
    renews = _RENEWS.search(text)
    return text[: renews.start()] if renews else text


def is_notice(after: str) -> bool:
    return bool(_IS_NOTICE.match(after) or _BEFORE_THE_END.match(after))


def read_renewal(found: TermsFound, first_term: tuple[ContractPeriod, Sentence] | None) -> None:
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
        _read_notice(found, found.sentences[position : position + 3], first_term and first_term[0])
    for sentence in found.sentences:
        if _NOTICE_LABEL.match(sentence.own) and "renewal" in found.terms | found.remarks:
            for period in filter(None, map(ContractPeriod.of, quantities_in(sentence.own)[:1])):
                found.give("notice_period", period, sentence)
    for sentence in found.sentences if "notice_period" in found.terms else ():
        text = sentence.text
        if _DEEMED.search(text) and _DELIVERY.search(text) and any(_periods_in(text)):
            found.remark("notice_by", "Notice may take days to count, so send it earlier", sentence)


def _renewal_length(text: str) -> ContractPeriod | None:
    stops = _STOPS.search(text)
    text = text[: stops.start()] if stops else text
    lengths = [each for each in quantities_in(text) if not is_notice(text[each.end :])]
    lengths = [
        each for each in lengths if not re.search(r"(?i)\b(?:fees?|pay)\b", text[: each.start])
    ]
    yearly = _YEARLY.search(text)
    if yearly and not (lengths and (not yearly["unit"] or lengths[0].start < yearly.start())):
        return ContractPeriod(
            count=1 if (yearly["unit"] or "").lower() == "month" else 12, unit="month"
        )
    return ContractPeriod.of(lengths[0]) if lengths else None


def _read_notice(
    found: TermsFound, sentences: Sequence[Sentence], first_term: ContractPeriod | None
) -> None:
    """Read the notice from the sentence that renews, or from the next if that speaks of the end."""
    for number, sentence in enumerate(sentences):
        text = sentence.text
        if not _NOTICE.search(text) or (
            number and not re.search(r"(?i)renew|terminat|cancel", text)
        ):
            continue
        periods, unsure = [], False
        for each in quantities_in(text):
            before, after = text[: each.start], text[each.end :]
            at_the_end = _BEFORE_THE_END.match(after)
            stops = _IS_NOTICE.match(after) and (_STOPS_RENEWAL if number else _STOPS).search(
                before
            )
            if _is_other_notice(before):
                continue
            if (at_the_end or stops) and (period := ContractPeriod.of(each)):
                periods.append((period, bool(_WINDOW_OPENS.search(before[-30:]))))
                unsure |= not _runs_to_the_end(after, first_term)
                unsure |= bool(_LEAVES_OUT_A_DAY.search(before[-14:] + each.text))
        deadlines = {period for period, opens_window in periods if not opens_window}
        if unsure:
            found.remark("notice_period", "Work out from this when notice is due", sentence)
        elif len(deadlines) == 1:
            period = deadlines.pop()
            if rival := _asks_for_longer(found, sentences, period, first_term):
                found.remark("notice_period", f"This may ask for more than {period}", rival)
            else:
                found.give("notice_period", period, sentence)
        if len(periods) > 1 or (periods and "notice_period" not in found.terms):
            doubt = "Notice may differ by party or term, or be allowed only within a window"
            found.remark("notice_period", doubt, sentence)
        if periods:
            return
    if _NOTICE.search(sentences[0].text):
        found.remark("notice_period", "No period of notice could be read from this", sentences[0])


def _runs_to_the_end(after: str, first_term: ContractPeriod | None) -> bool:
    """Whether a period of notice is counted back from the term's end, and from no other day."""
    if not (counted := _COUNTED_FROM.match(after)):
        return True
    end = _TERMS_END.match(" " + " ".join(re.findall(r"\w+", counted[1])[:30]))
    if end is None:
        return False
    return first_term == _YEAR or not (end["yearly"] or end["dated"] or end["bare"])


def _asks_for_longer(
    found: TermsFound,
    beside: Sequence[Sentence],
    notice: ContractPeriod,
    first_term: ContractPeriod | None,
) -> Sentence | None:
    """Return a sentence with a longer period, which may be the one that binds us."""
    renewal = found.terms.get("renewal")
    lengths = (first_term, renewal and renewal.value)
    clause = beside[0].quote.clause
    near = [each for each in beside if each.quote.clause == clause]
    for sentence in (*near, *(it for it in found.sentences if _STOPS_RENEWAL.search(it.text))):
        for period, before, after in _periods_in(sentence.text):
            is_a_term = (period in lengths or _NAMES_A_TERM.match(after)) and not is_notice(after)
            is_other = _WINDOW_OPENS.search(before[-30:]) or _is_other_notice(before)
            if _days(period) > _days(notice) and not (is_a_term or is_other):
                return sentence
    return None


def _is_other_notice(before: str) -> bool:
    """The renewal clause often also gives notice of new prices, or of a breach."""
    return bool(_OTHER_NOTICE.search(re.split(r"(?i)\bunless\b", before)[-1]))


def _periods_in(text: str) -> Iterator[tuple[ContractPeriod, str, str]]:
    """Yield each with the words before it and after it."""
    for each in quantities_in(text):
        if not each.recurring and (period := ContractPeriod.of(each)):
            yield period, text[: each.start], text[each.end :]


def _days(period: ContractPeriod) -> float:
    return period.count * _DAYS_IN[period.unit]
