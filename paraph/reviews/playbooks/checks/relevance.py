"""Whether a figure is the one that a check asks about, or belongs to something else nearby."""

import re
from typing import NamedTuple

from paraph.reviews.playbooks.checks.hedges import blanked, words
from paraph.reviews.playbooks.checks.placement import AUXILIARY, Figure
from paraph.reviews.playbooks.checks.subject import ACTS, STOPS_RENEWAL, Subject


class Misfit(NamedTuple):
    reason: str
    certain: bool = False


_ELSE = Misfit("it is about something else", certain=True)
_PERHAPS = Misfit("it may be about something else")

_SENDS = words(
    r"sen[dt]s?|giv(?:e|es|en)|provide[sd]?|deliver\w*|serve[sd]?|submit\w*|receive[sd]?"
)
_LIGHT_VERB = words(
    r"be|ma[dk]es?|ha(?:ve|s)|becomes?|falls?|occurs?|happens?|takes?|do(?:ne)?|carr(?:y|ied)"
    r"|conduct\w*|perform\w*|complete[sd]?|undergo|run|ensure|continue|remains?|engage"
)
_FILLER = words(
    r"the|an?|it|them|such|this|same|each|all|other|party|of|to|in|within|by|no|not|later|than|at"
    r"|least|most|writing|written|full|so|do|be|any|event|and|without|undue|delay|thereof|for|\w+ly"
    rf"|(?-i:[A-Z]\w+)|{AUXILIARY}|vendor|customer|you|we|us"
)
_OTHER_TOPIC = words(
    r"deductibles?|(?<!in )excess|retentions?(?! period)|premiums?|sub-?limits?|revenues?|turnover"
    r"|net worth|capital|surplus|assets|discounts?|rebates?|tax(?:es)?|vat|credits?|refunds?"
    r"|deposits?|costs?|bonus|commission|usernames?|pins?"
)
_AT_OWN_COST = words(r"at (?:[\w’']+ ){1,3}cost")
_COVER = words(
    r"cyber|professional|errors and omissions|products?|public|general|employer['’]?s|motor"
    r"|auto(?:mobile)?|vehicle|workers|property|umbrella|travel|health|life|crime"
)
_OUTSIDER = words(
    r"regulators?|authorit(?:y|ies)|insurers?|police|law enforcement|data subjects?|individuals"
    r"|sub-?(?:processor|contractor)s?|its (?:own )?(?:board|management|staff|\w+ team)|internally"
)
_OVERDUE = re.compile(
    r"(?i)\)? (?:overdue|late|past[ -]due|in arrears|(?:after|from|of|past|beyond) "
    r"(?:\w+ ){1,3}(?:(?:is|was|falls?|fell|becomes?|became) due|due date))\b"
)
_LOOKS_BACK_OR_LASTS = re.compile(
    r"(?i)\b(?:preceding|previous|(?<!will )(?<!shall )last|past|first|initial|lasting|older than"
    r"|aged?|unpaid(?: for)?|outstanding(?: for)?)(?: more than| over| at least)? $"
)
_SPAN = re.compile(
    r"(?i)\b(?:for|during|throughout|(?<!notice )(?<!payment )(?<!within a )(?:terms?|periods?) of)"
    r"(?: (?:an?|one|the|successive|further|additional|another|consecutive|renewal|up to))* $"
)
_QUALIFIES_A_NOUN = re.compile(
    r"(?i)\)? (?!period|notice|window|deadline|from|after|of|pay|term)\w"
)
_LATE_START = re.compile(
    r"(?i)\)? (?:after|of|from|following) (?:[\w’']+ ){0,6}?"
    r"(investigat|conclu|complet|resol|decid|remediat|clos|request|ask|notice|end of)\w*"
)
_OTHER_GROUND = words(r"breach\w*|for cause|convenience|default|prices?")
_BREACH_OF_CONTRACT = words(r"breach(?:es)? (?:of )?(?:this|the) (?:agreement|contract)")
_LIMITS = re.compile(r"(?i)exceed|excess|limit|\bcap|maxim|\b(?:than|up to|equal|is|be)\b|[:|]")
_INTERVAL = words(r"intervals?|frequency|cycle")


def misfit_of(figure: Figure, subject: Subject) -> Misfit | None:
    """Return why the figure may not be the subject's, or None if it plainly is."""
    if figure.quantity.kind == "period":
        misfits = [test(figure, subject) for test in (_other_act, _other_shape, _other_object)]
    else:
        misfits = [test(figure, subject) for test in (_other_noun, _other_cover, _other_statement)]
    return max(filter(None, misfits), key=lambda each: each.certain, default=None)


def _other_noun(figure: Figure, subject: Subject) -> Misfit | None:
    """Look at what the figure is of, as in "a deductible of $5,000"."""
    before = re.split(r"[,:] | and (?!surplus)", " ".join(figure.before.split()[-7:]))[-1]
    after = " ".join(figure.after.split()[:1])
    topics = _OTHER_TOPIC.findall(blanked(_AT_OWN_COST, f"{before} {after}"))
    if figure.quantity.kind != "fees" and not all(map(subject.mentions, topics)):
        return _ELSE
    return _PERHAPS if _LOOKS_BACK_OR_LASTS.search(figure.before[-40:]) else None


def _other_cover(figure: Figure, subject: Subject) -> Misfit | None:
    """Tell one kind of insurance from another, where the statement names a kind."""
    wanted = _COVER.search(subject.statement) if "insur" in subject.statement.lower() else None
    before = re.split(r"\d{3}\b|illion", figure.before)[-1]
    given = _COVER.findall(before) or _COVER.findall(re.split(r",| and ", figure.after)[0])
    if wanted and given and _kind_of_cover(wanted[0]) not in map(_kind_of_cover, given):
        return Misfit(f"it is for {given[-1]} cover, not {wanted[0]} cover", certain=True)
    return None


def _kind_of_cover(name: str) -> str:
    return name.lower().replace("errors and omissions", "professional")


def _other_statement(figure: Figure, subject: Subject) -> Misfit | None:
    if subject.is_cap and not _LIMITS.search(figure.sentence):
        return _PERHAPS
    continues = re.match(rf"(?i){AUXILIARY}\b", figure.statement)
    return (
        None
        if figure.is_alone or continues or subject.is_touched_by(figure.statement)
        else _PERHAPS
    )


def _other_act(figure: Figure, subject: Subject) -> Misfit | None:
    """Look at what is to be done in the period, as in "may terminate after 60 days"."""
    verbs = figure.verbs
    acts = {name for name, act in ACTS.items() if any(map(act.fullmatch, verbs))}
    if not verbs or acts & subject.acts or any(map(_LIGHT_VERB.fullmatch, verbs)):
        return None
    if any(map(_SENDS.fullmatch, verbs)):
        sends_invoices = "pay" in subject.named_acts and not re.match(r" to pay", figure.after)
        return _PERHAPS if sends_invoices and "notify" not in subject.acts else None
    if acts and subject.acts:
        # Data that is deleted after a time is kept for that time, so neither rules the other out.
        return _PERHAPS if {"keep", "delete"} <= acts | subject.acts else _ELSE
    expects_another = subject.named_acts or (acts - {"keep"} and subject.statement)
    return _PERHAPS if expects_another and not any(map(subject.mentions, verbs)) else None


def _other_object(figure: Figure, subject: Subject) -> Misfit | None:
    """Look at whom or what the act is done to."""
    outsider = _OUTSIDER.search(figure.statement) if "notify" in subject.acts else None
    if outsider and not subject.mentions(outsider[0]):
        return Misfit(f"it may be the time for telling “{outsider[0]}”")
    if _BREACH_OF_CONTRACT.search(figure.statement) and subject.names(words("incidents?")):
        return _PERHAPS
    if figure.is_alone or subject.is_loosely_in(figure.statement):
        return None
    # "Investigate any incident and notify the Customer within 24 hours" has no other object.
    rest = figure.before
    for pattern in (*subject.loose_items, _SENDS, _LIGHT_VERB, _FILLER):
        rest = blanked(pattern, rest)
    return (
        None if subject.is_touched_by(figure.statement) and not re.search(r"\w", rest) else _PERHAPS
    )


def _other_shape(figure: Figure, subject: Subject) -> Misfit | None:
    """Tell a deadline from an interval, from the length of a term, and from time overdue."""
    if _OVERDUE.match(figure.after) and not re.search(r"overdue|late|unpaid", subject.statement):
        return _ELSE
    if figure.quantity.recurring:
        return _other_interval(figure, subject)
    if subject.recurs and not _INTERVAL.search(figure.statement):
        return _PERHAPS
    if _LOOKS_BACK_OR_LASTS.search(figure.before[-40:]):
        return _PERHAPS
    if subject.is_renewal_notice:
        return _other_than_renewal_notice(figure)
    if subject.strict and figure.is_notice and not subject.acts & {"notify", "end"}:
        return _PERHAPS  # The notice that stops a renewal is not the renewal's length.
    return _other_deadline(figure, subject) if subject.is_deadline else None


def _other_interval(figure: Figure, subject: Subject) -> Misfit | None:
    if subject.is_deadline:
        # A quarterly report of incidents may stand in for notice, but a yearly audit does not.
        told = ACTS["notify"].search(f"{figure.before[-150:]} {figure.after[:150]}")
        return _PERHAPS if told and subject.named_acts == {"notify"} else _ELSE
    noun = " ".join(figure.after.split()[:3])
    is_adjective = figure.quantity.text.lower().endswith("al") and noun[:1].isalpha()
    if is_adjective and not (subject.is_touched_by(noun) or "basis" in noun):
        return _ELSE
    return _PERHAPS if subject.statement and subject.check.at_least and not subject.recurs else None


def _other_than_renewal_notice(figure: Figure) -> Misfit | None:
    if not figure.is_notice:
        is_term = _SPAN.search(figure.before[-80:]) or re.match(
            r" (?:\w+ )?(?:term|period)", figure.after
        )
        return _ELSE if is_term else _PERHAPS
    if not STOPS_RENEWAL.search(figure.statement):
        is_reminder = re.search(
            r"(?i)remind|\b(?:will|shall) (?:send|e-?mail|notify)", figure.before
        )
        return _ELSE if is_reminder else _PERHAPS
    return _PERHAPS if _OTHER_GROUND.search(figure.statement) else None


def _other_deadline(figure: Figure, subject: Subject) -> Misfit | None:
    if figure.is_notice:
        return None if "notify" in subject.acts else _PERHAPS
    text = figure.quantity.text
    is_adjective = "-" in text[-9:] and not text.lower().endswith("s")
    if _SPAN.search(figure.before[-80:]) or (
        is_adjective and _QUALIFIES_A_NOUN.match(figure.after)
    ):
        return _PERHAPS
    start = _LATE_START.match(figure.after) if "notify" in subject.named_acts else None
    expected = start and start[1].lower() != "notice" and subject.mentions(start[1])
    if start and subject.check.at_most and not expected:
        return Misfit(f"it runs only “{start[0].strip(' )')}”")
    return None
