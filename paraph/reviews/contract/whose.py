"""Whether the quotes of an assessment are about the party that the requirement means."""

import heapq
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paraph.reviews.contract.carve_outs import carve_out
from paraph.reviews.contract.mentions import mentions_in, strangers_in
from paraph.reviews.contract.names import ROLE, is_role
from paraph.reviews.contract.outline import (
    passages_in,
    per_document,
    stems,
    texts_of,
    with_lead_ins,
)
from paraph.reviews.contract.parties import UNNAMED, parties_of
from paraph.reviews.contract.sides import SIDES, party_meant, takes_a_side
from paraph.reviews.contract.stances import Kind, Stance, names_in, stances_in
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import Assessment, Doubt, Evidence, Reference, outcome_of
from paraph.reviews.playbooks.schema import Requirement

_KINDS: tuple[tuple[Kind, str], ...] = (
    (
        "protection",
        r"liab\w+.{0,80}\b(?:limit|cap|exceed)|\b(?:limit|cap)\w*.{0,40}liab|not liable",
    ),
    ("ban", r"\b(?:must|may|shall|will|can|does) ?not\b|\bmay\b.{0,80}\bonly\b|restricted|needs"),
    ("right", r"\b(?:may|can|free to|entitled|allowed|(?:a|the) right)\b"),
)
_NOUNS = {"right": "right", "protection": "protection", "duty": "duty", "ban": "restriction"}
_ALL_PARTIES = re.compile(r"(?i)\b(?:either|each|neither|both|no|any) (?:of the )?part(?:y|ies)\b")
_NAMED_ACTOR = re.compile(
    r"\b[A-Z]\w+(?: (?:may|shall|will|must) (?!(?:not )?be |not )|[’']s "
    r"| \w+ (?:not )?(?:be )?(?:liable|entitled|free to)\b)"
)
_LIKEWISE = re.compile(
    r"(?i)\b(?:the same|likewise|equally|reciprocal\w*|mutatis|vice versa|so (?:may|shall|is))\b"
)
_RESTRICTS = re.compile(r"(?i)\b(?:only|unless|if|except|consent|approval|subject to|provided)\b")
_MOST_SIBLINGS = 40


class Holders(NamedTuple):
    names: tuple[str, ...]
    sure: bool
    """False where it only follows from the other party's stance, as a right does from a duty."""


def kind_of(requirement: Requirement) -> Kind:
    statement = requirement.statement.casefold()
    return next((kind for kind, words in _KINDS if re.search(words, statement)), "duty")


def _fitting(found: Sequence[Stance], kind: Kind) -> list[Stance]:
    """Keep the stances that could be what a requirement of this kind asks about."""
    alike = {
        "right": [s for s in found if s.kind == "protection" or s.qualified],
        "protection": [],
        "ban": [s for s in found if s.kind == "duty" or (s.kind == "right" and s.qualified)],
        "duty": [s for s in found if s.kind == "ban"],
    }
    return [each for each in found if each.kind == kind] or alike[kind]


def _stances_of(document: Document, quote: Evidence) -> list[Stance]:
    return [each for index in passages_in(document, quote) for each in stances_in(document, index)]


def parties_in(document: Document, quotes: Sequence[Evidence], kind: Kind) -> tuple[str, ...]:
    """Return whose right or duty the quotes make it, for the person who reads the finding."""
    found = [_stances_of(document, quote) for quote in quotes]
    if fitting := [each for stances in found for each in _fitting(stances, kind)]:
        return names_in(document, [each for each in fitting if each.kind == kind] or fitting)
    first = next(filter(None, found), [])
    return names_in(document, (each for each in first if each.kind == first[0].kind))


def _holders(document: Document, quote: Evidence, requirement: Requirement) -> Holders | None:
    found, kind = _stances_of(document, quote), kind_of(requirement)
    if fitting := _fitting(found, kind):
        # One sentence may give each party a right, and only one of them be the right in question.
        asked = stems(requirement.statement) - _name_stems(document)
        names = names_in(document, [each for each in fitting if each.words & asked] or fitting)
        return Holders(names, sure=names == names_in(document, fitting))
    everyone = tuple(party.name for party in parties_of(document))
    named = names_in(document, found)
    if found and named == everyone:
        return Holders(everyone, sure=False)
    if found and (kind, found[0].kind) in (("right", "duty"), ("duty", "right")):
        return Holders(tuple(name for name in everyone if name not in named), sure=False)
    return None


def for_the_party(
    document: Document, requirement: Requirement, assessment: Assessment, party: str | None
) -> Assessment:
    """Hold an assessment to the party that is meant. It may fail a pass, never pass a failure."""
    passes = outcome_of(assessment.reading, requirement.position) == "met"
    if not (assessment.evidence and (passes or assessment.reading == "stated")):
        return assessment
    sided, meant = takes_a_side(requirement, party), party_meant(document, requirement, party)
    if sided and not meant:
        doubted = _without_a_side(document, requirement, assessment, party)
        return doubted if passes else assessment
    told = sided and bool(party or requirement.whose.casefold() not in SIDES)
    # In a one-way NDA, a statement about "the recipient" says nothing new about whose it is.
    if not meant or (not sided and is_role(meant[0])):
        return assessment
    kind, wanted = kind_of(requirement), _listed(meant)
    if assessment.reading == "contradicted":
        about = parties_in(document, assessment.evidence, "right" if kind == "ban" else "ban")
        reason = f"The quote is about {_listed(about)}, and the requirement means {wanted}."
        return _doubted(assessment, reason) if about and not {*about} & {*meant} else assessment
    quote, holders = _leading(document, assessment.evidence, requirement)
    if holders is None:
        # "The most that we can recover" names only us, and protects only the other side.
        named = _named_in(document, quote)
        if kind in ("duty", "ban"):
            unclear = bool(named - {*meant})
        else:
            unclear = bool(named) or _has_unknown_actor(document, quote)
        reason = f"It could not be read whether this applies to {wanted}. Check whose it is."
        return _doubted(assessment, reason) if unclear and passes and told else assessment
    if passes and told and (carved := carve_out(document, quote, kind, holders.names, meant)):
        return assessment.doubted(carved)
    if {*holders.names} & {*meant} or not (holders.sure or told):
        return assessment
    theirs = f"The quoted {_NOUNS[kind]} is that of {_listed(holders.names)}"
    if sibling := _sibling(document, requirement, quote, meant):
        return _with_sibling(assessment, sibling, f"{theirs}, not of {wanted}.")
    reason = f"{theirs}, and no clause was found that makes it that of {wanted}."
    sure = holders.sure and (told or kind in ("right", "protection"))
    unread = document.partly_unread or (UNNAMED.name in meant and kind in ("duty", "ban"))
    if requirement.position not in ("required", "optional") or not sure or unread:
        return _doubted(assessment, reason)
    return _not_theirs(assessment, reason)


def _without_a_side(
    document: Document, requirement: Requirement, assessment: Assessment, party: str | None
) -> Assessment:
    """Doubt a pass that depends on a party who cannot be told from the others."""
    parties, kind = parties_of(document), kind_of(requirement)
    everyone = {each.name for each in parties}
    quote, holders = _leading(document, assessment.evidence, requirement)
    text = _text_of(document, quote)
    unfound = party if requirement.whose.casefold() in SIDES else requirement.whose
    if unfound:
        mutual = _ALL_PARTIES.search(text) or _is_a_role_in_a_mutual_form(document, text)
        if mutual and (holders is None or {*holders.names} == everyone):
            return assessment
        reason = f"“{unfound}” was not found among the parties. Check whose {_NOUNS[kind]} this is."
        if unfound == requirement.whose:
            reason += " The playbook's `whose` must be ours, theirs or a party's name."
        return _doubted(assessment, reason)
    if (not parties or kind in ("right", "protection")) and _has_unknown_actor(document, quote):
        reason = f"The quote names no party that was read, so check whose {_NOUNS[kind]} this is."
        return _doubted(assessment, reason)
    if not parties:
        return assessment
    if holders and (carved := carve_out(document, quote, kind, holders.names, [*everyone])):
        return assessment.doubted(carved)
    named = {*holders.names} if holders else _named_in(document, quote)
    if not named or (holders and named == everyone):
        return assessment
    others = tuple(each.name for each in parties if each.name not in named)
    sibling = _sibling(document, requirement, quote, others) if len(others) == 1 else None
    if sibling and sibling.mirrors:
        return _with_sibling(assessment, sibling, "")
    only = _listed([each.name for each in parties if each.name in named] or sorted(named))
    whose = f"The {_NOUNS[kind]} is that of {only} alone" if holders else f"The quote names {only}"
    return _doubted(assessment, f"{whose}. Say which party we are, with --party or on upload.")


def _is_a_role_in_a_mutual_form(document: Document, text: str) -> bool:
    """Whether only roles act in it, under a title such as "Mutual NDA" that names no party."""
    if parties_of(document) or "mutual" not in texts_of(document)[0].casefold():
        return False
    return not _NAMED_ACTOR.search(ROLE.sub("it", text))


def _leading(
    document: Document, quotes: Sequence[Evidence], requirement: Requirement
) -> tuple[Evidence, Holders | None]:
    """Return the best quote whose holders can be read. The others count only as its siblings."""
    read = [(quote, _holders(document, quote, requirement)) for quote in quotes]
    direct = (
        each for each in read if _fitting(_stances_of(document, each[0]), kind_of(requirement))
    )
    return next(direct, next((each for each in read if each[1]), read[0]))


def _text_of(document: Document, quote: Evidence) -> str:
    return " ".join(with_lead_ins(document, index) for index in passages_in(document, quote))


def _named_in(document: Document, quote: Evidence) -> set[str]:
    """Return the parties that a quote singles out, and any name in it that is tied to none."""
    text = _text_of(document, quote)
    named = {each.parties[0] for each in mentions_in(document, text) if len(each.parties) == 1}
    return {*named, *strangers_in(document, text)}


def _has_unknown_actor(document: Document, quote: Evidence) -> bool:
    text = _text_of(document, quote)
    return not mentions_in(document, text) and bool(_NAMED_ACTOR.search(text))


class Sibling(NamedTuple):
    """A passage that may give the party what the quote gives to another."""

    evidence: Evidence
    mirrors: bool
    """It says the same, so that the reading holds for it too."""


def _name_stems(document: Document) -> frozenset[str]:
    return stems(" ".join(name for party in parties_of(document) for name in party.names))


@per_document
def _stems(document: Document) -> tuple[frozenset[str], ...]:
    names = _name_stems(document)
    return tuple(stems(text) - names for text in texts_of(document))


def _sibling(
    document: Document, requirement: Requirement, quote: Evidence, meant: Sequence[str]
) -> Sibling | None:
    found = sorted(_siblings(document, requirement, quote, meant), key=lambda each: each[:2])
    return Sibling(document.quote(document.passages[found[-1][2]]), found[-1][0]) if found else None


def _siblings(
    document: Document, requirement: Requirement, quote: Evidence, meant: Sequence[str]
) -> Iterator[tuple[bool, float, int]]:
    """Yield whether each candidate mirrors the quote, how like it is, and its index."""
    own, texts, words = passages_in(document, quote), texts_of(document), _stems(document)
    quoted = frozenset().union(*(words[index] for index in own))
    essential, kind = quoted & stems(requirement.statement), kind_of(requirement)
    names = " ".join(name for party in parties_of(document) for name in party.names)
    for index in range(own.start, min(own.stop + 3, len(texts))):
        if _LIKEWISE.search(texts[index]) and not re.search(r"(?i)\b(?:no|not)\b", texts[index]):
            yield False, 0, index
    related = []
    for index, other in enumerate(words):
        likeness = len(quoted & other) / max(len(quoted | other), 1)
        covers = len(essential) > 1 and essential <= other
        if likeness >= 0.3 or covers or (kind == "protection" and "liabi" in quoted & other):
            related.append((likeness, index))
    known = _terms(f"{_text_of(document, quote)} {names}", requirement)
    for likeness, index in heapq.nlargest(_MOST_SIBLINGS, related):
        holders = names_in(document, _fitting(stances_in(document, index), kind))
        if index not in own and {*holders} & {*meant}:
            same = likeness >= 0.5 and essential <= words[index]
            narrower = _terms(with_lead_ins(document, index), requirement) - known
            yield same and not narrower, likeness, index


def _terms(text: str, requirement: Requirement) -> set[str]:
    """Return what could make one clause worth less than its like: a condition, or other figures."""
    if requirement.check or re.search(r"\d|at least|at most|within", requirement.statement):
        return {*re.findall(r"\d+|\b[a-z]+", text.casefold())} - {"the"}
    return {*_RESTRICTS.findall(text.casefold())}


def _with_sibling(assessment: Assessment, sibling: Sibling, reason: str) -> Assessment:
    if sibling.mirrors:
        quotes = tuple(dict.fromkeys((sibling.evidence, *assessment.evidence)))
        return assessment.model_copy(update={"evidence": quotes})
    reason += f" Check whether the like passage at {sibling.evidence.place} says as much."
    return assessment.doubted(Doubt(check="party", reason=reason, evidence=(sibling.evidence,)))


def _not_theirs(assessment: Assessment, reason: str) -> Assessment:
    """Make it absent for the party that is meant. The other side's clauses stay on view."""
    shown = (
        Reference(kind="clause", name=each.place, evidence=each) for each in assessment.evidence
    )
    changes = {"reading": "absent", "rationale": reason, "evidence": (), "doubts": ()}
    return assessment.model_copy(update=changes | {"references": tuple(shown)})


def _doubted(assessment: Assessment, reason: str) -> Assessment:
    return assessment.doubted(Doubt(check="party", reason=reason))


def _listed(names: Sequence[str]) -> str:
    return " and ".join(names)
