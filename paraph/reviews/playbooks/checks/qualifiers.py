"""Whether the words around a figure let it be held against a bound."""

import re

from paraph.reviews.playbooks.checks.direction import side_of, wrong_way
from paraph.reviews.playbooks.checks.hedges import (
    CONDITION,
    EXCEPTION,
    NEGATION,
    SCOPE,
    blanked,
    hedge_in,
    no_promise_in,
    without_idioms,
    words,
)
from paraph.reviews.playbooks.checks.placement import AUXILIARY, Figure
from paraph.reviews.playbooks.checks.subject import Subject

_LESS = "less|lesser|lower|lowest|smaller|shorter|earlier|sooner"
_MORE = "more|greater|greatest|higher|highest|larger|longer|later"
_LESSER = words(rf"(?:{_LESS}) of|which ?ever (?:\w+ ){{1,3}}(?:{_LESS}|first)")
_GREATER = words(rf"(?:{_MORE}) of|which ?ever (?:\w+ ){{1,3}}(?:{_MORE}|last)")
_ALTERED = words(
    r"plus(?! (?:\w+ ){0,2}(?:tax|vat))|minus|less(?! than| often| frequently)(?<!or less)|net of"
    r"|reduced by|divided|multiplied|portion|fraction|share of|part of the|pro[ -]rat\w+"
    r"|(?:base|reference|bank|statutory) (?:\w+ )?rate|prime|libor|sofr|euribor|sonia|cpi|inflation"
    r"|extendable|extendible|extended by|(?:thereafter|then|rising|increasing|falling) (?:at|to|by)"
    r"|for the first|initially|until(?! (?:\w+ ){0,4}(?:paid|payment|terminated|cancel\w+|gives))"
)
_OR_ELSE = words(
    r"or,? (?:(?:at|on|within) )?(?:(?:such|any) (?!(?:\w+ )?(?:renewal|successive|subsequent|ext))"
    rf"\w+|as|another|whatever|whenever|(?:an?|the) (?:{_LESS}|{_MORE}|different))"
)
_ALTERNATIVE = re.compile(
    rf"(?i)\)?,? (or (?!(?:{_LESS}|{_MORE}|fewer)\b|if (?:less|lower))\w+(?: \w+)?)"
)
_RESTRAINT = words(
    r"non-?(?:compet|solicit|disclos)\w*|restrict\w*|not (?!more|less|later|exceed)\w+"
)
_MARGIN = words(r"above|over|more than|higher than|in addition to the \w+ rate")
_LAWFUL_RATE = words(
    r"or,? if (?:less|lower)|(?:but )?not? (?:more than|to exceed) the (?:maximum|highest)"
)
_RESERVATION = words(r"(?:but|although|though|yet)(?![ ,]*(?:in |no |not |within|at l|always))")
_CUSTOMARY_CARVE_OUT = words(
    r"(?:except|save|other than|excluding)(?: for| (?:in|with) respect \w+| as to)?"
    r"(?=[^;]{0,160}?(?:fraud|death|negligen|wil+ful|indemn|confidential))"
    r"(?![^;]{0,200}\b(?:for which|which (?:is|are|shall)|where)\b)"
)
_OCCASION = words(
    r"the|an?|any|of|to|that|it|its|they|their|there|such|or|and|in|on|by|with|is|are|be|been|has"
    r"|have|becomes?|aware|learns?|discovers?|detects?|suffers?|experiences?|identifies|knows?"
    r"|finds?|occurs?|occurred|happens?|arises?|actual|suspected|suspects|reasonably|believes"
    r"|confirmed|affect\w*|involv\w+|security|personal|data|information|systems?|fails?|not|does"
    r"|pays?|paid|due|date|time|amounts?|sums?|payments?|invoices?|undisputed|remains?|made"
    r"|received|under|this|agreement|when|either|party|vendor|customer|supplier|provider|processor"
    r"|client|company|you|your|we|our|wish(?:es)?|wants?|expir\w+|terminat\w+|ends"
)
_PAYS_LATE = words(r"not (?:\w+ )?(?:paid|pay|received|made)|fails? to (?:pay|make)")
_NOT_DISPUTED = words(r"not (?:\w+ )?(?:disputed|subject to (?:a )?(?:\w+ ){0,2}dispute)(?! with)")
_CONDITION_ENDS = re.compile(r"(?i),| then\b|$")
_BANNED = words(r"(?:is|are|be) (?:prohibited|forbidden|rejected)")
_NEXT_ITEM = re.compile(r",? and \(\w{1,4}\) ")
_EFFORT = words(r"efforts|endeavou?rs|to the extent within")
_OBLIGES = words(r"shall|will|must")


def caveat_to(figure: Figure, subject: Subject, allowed: bool | None) -> str:
    """Return why the figure cannot be taken at face value, or "" if it can."""
    text = blanked(_LAWFUL_RATE, blanked(_NOT_DISPUTED, without_idioms(figure.sentence)))
    if subject.is_cap and not subject.check.at_most:
        # What is carved out of a cap has no cap, and so not a lower one.
        text = blanked(_CUSTOMARY_CARVE_OUT, text)
    if figure.quantity.kind != "period":
        text = blanked(_PAYS_LATE, text)
    if _NEXT_ITEM.match(figure.sentence, end := figure.span[1]):
        # How hard a party must try at the next duty in a list does not weaken this one.
        text = text[:end] + blanked(_EFFORT, text[end:])
    side, text = side_of(figure, subject, _without_restraint(figure, subject, text))
    reach, after = text[slice(*figure.reach)], text[figure.quantity.end : figure.reach[1]]
    # A statement with no verb of its own, as in "shall not do this and do that", shares a negation.
    shares = not re.search(rf"(?i)\b{AUXILIARY}\b", figure.before)
    own = text[figure.reach[0] if shares else figure.span[0] : figure.span[1]]
    return (
        hedge_in(_without_opening_condition(own), NEGATION, _BANNED)
        or no_promise_in(reach)
        or hedge_in(reach, EXCEPTION)
        or _scope(reach, subject)
        or hedge_in(after, _RESERVATION, _OR_ELSE)
        or (hedge_in(after[:30], _MARGIN) if figure.quantity.kind == "percentage" else "")
        or _condition(figure, subject, text)
        or _choice(figure, subject, reach, allowed)
        or wrong_way(figure, subject, side, allowed)
    )


def settles_a_choice(figure: Figure, subject: Subject, allowed: bool | None) -> bool:
    """Whether the figure is one of two amounts, of which the other cannot change the result."""
    harmless = _harmless_choice(subject, allowed)
    return bool(harmless and harmless.search(figure.statement))


def _harmless_choice(subject: Subject, allowed: bool | None) -> re.Pattern[str] | None:
    """The lesser of an amount that is too low and any other is too low, and so on."""
    check = subject.check
    if allowed is None or (check.at_least and check.at_most):
        return None
    return _LESSER if allowed == bool(check.at_most) else _GREATER


def _without_opening_condition(text: str) -> str:
    """Drop a condition that opens the statement. Its own negations are judged with it."""
    return text.partition(",")[2] if CONDITION.match(text.lstrip()) and "," in text else text


def _scope(text: str, subject: Subject) -> str:
    """Tell "For Gold customers,", which narrows the subject, from "For each incident,"."""
    found = SCOPE.search(text)
    return hedge_in(text, SCOPE) if found and not _is_the_occasion(found["scope"], subject) else ""


def _condition(figure: Figure, subject: Subject, text: str) -> str:
    """Accept only a condition that is the subject's own occasion, as "If a breach occurs" is."""
    start = figure.quantity.start
    for found in CONDITION.finditer(text, *figure.reach):
        is_unless = found[0].lower() == "unless"
        stop = _CONDITION_ENDS.search(text, found.end(), figure.reach[1])
        end = stop.start() if stop else figure.reach[1]
        leads_to_figure = found.end() <= start and not _OBLIGES.search(text, found.end(), start)
        if figure.is_notice and leads_to_figure and (start < end or found.start() > 0):
            continue  # "Unless either party gives 30 days' notice" is the term itself.
        clause = text[found.end() : end]
        if found.end() <= start < end:  # With no comma, it ends where the main statement begins.
            clause = _OBLIGES.split(clause)[0]
        late = _PAYS_LATE.search(figure.sentence, found.end(), end)
        if is_unless or not _is_the_occasion(clause, subject, named=bool(late)):
            opening = " ".join(figure.sentence[found.start() : end].split()[:8])
            return f"it depends on a condition (“{opening}”)"
    return ""


def _is_the_occasion(clause: str, subject: Subject, *, named: bool = False) -> bool:
    rest = clause
    for pattern in (*subject.loose_items, _OCCASION):
        rest = blanked(pattern, rest)
    for party in subject.parties:
        rest = rest.replace(party, "")
    named = named or subject.is_touched_by(clause)
    return named and not re.search(r"\w", rest) and not NEGATION.search(clause)


def _choice(figure: Figure, subject: Subject, reach: str, allowed: bool | None) -> str:
    """Return a caveat where the figure is only one of the things that the amount depends on."""
    harmless = _harmless_choice(subject, allowed)
    if harmless and harmless.search(reach):
        return hedge_in(blanked(harmless, reach), _LESSER, _GREATER, _ALTERED)
    alternative = _ALTERNATIVE.match(figure.after)
    return hedge_in(reach, _LESSER, _GREATER, _ALTERED) or (
        f"it has an alternative (“{alternative[1]}”)" if alternative else ""
    )


def _without_restraint(figure: Figure, subject: Subject, text: str) -> str:
    """Blank the "not" of "shall not compete for two years", where that ban is the subject."""
    lasts = re.search(r"(?i)\bfor (?:a period of )?$", figure.before[-20:])
    if lasts and _RESTRAINT.search(subject.statement):
        for found in re.finditer(r"(?i)(?<=shall |.will |.must )not (?=(\w+))", figure.before):
            if subject.is_touched_by(found[1]):
                at = figure.span[0] + found.start()
                return f"{text[:at]}   {text[at + 3 :]}"
    return text
