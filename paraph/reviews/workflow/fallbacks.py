"""Find the best of a requirement's fallbacks that a failing contract meets.

A fallback can send a deviation to a less senior approver. So only an exact check or the fallback's
very wording finds one, and only without any doubt. For the rest, a person says.
"""

import re
from collections.abc import Sequence

from paraph.reviews.contract.in_force import in_force
from paraph.reviews.documents.types import Document
from paraph.reviews.findings import FAILURES, Assessment, Evidence, Finding, Reference
from paraph.reviews.playbooks.checks import check_requirement
from paraph.reviews.playbooks.schema import Fallback, Requirement
from paraph.reviews.positions import fallbacks_for
from paraph.reviews.state import Review
from paraph.reviews.workflow.findings import named
from paraph.reviews.workflow.seen import as_seen

_ABSENT = Assessment(reading="absent", confidence=1, rationale="")
_WORD = re.compile(r"[\w%$€£]+")
_NUMBERING = re.compile(r"\(?\w{1,4}(?:\.\w{1,3}){0,4}[.)]?")


def with_fallback(
    review: Review, requirement: Requirement, finding: Finding, documents: Sequence[Document]
) -> Finding:
    if finding.outcome not in FAILURES or not requirement.fallbacks:
        return finding
    references = [each for each in finding.references if each.kind != "fallback"]
    met = None
    for number, fallback in fallbacks_for(requirement, review.facts):
        quotes = _quotes_that_meet(review, requirement, fallback, documents)
        # A clause that fails the requirement and is no part of the fallback may fail that too.
        if quotes and all(any(_overlap(own, each) for each in quotes) for own in finding.evidence):
            fresh = (each for each in quotes if each not in finding.evidence)
            name, met = f"fallback {number}", number
            references += [Reference(kind="fallback", name=name, evidence=each) for each in fresh]
            break
    return finding.model_copy(update={"fallback": met, "references": tuple(references)})


def _quotes_that_meet(
    review: Review, requirement: Requirement, fallback: Fallback, documents: Sequence[Document]
) -> list[Evidence]:
    """Return the passages that meet the fallback, or none if any document leaves that open."""
    # A fallback says what is acceptable, even where the requirement names what is forbidden.
    wanted = requirement.model_copy(update={"position": "required", "check": fallback.check})
    terms = [in_force(each) for each in documents]
    quotes: list[Evidence] = []
    for index, document in enumerate(terms):
        found, party = _with_its_wording(document, fallback.wording), review.party_in(document.name)
        if fallback.check:
            others = [each for each in terms if each is not document]
            checked = check_requirement(document, wanted, party=party, others=others)
            if found.reading == "absent" or checked.reading in ("stated", "contradicted"):
                found = checked
        seen = as_seen(documents, index, wanted, found, party)
        if seen.doubts or seen.reading not in ("stated", "absent"):
            return []
        quotes += named(document.name if review.dossier else None, seen.evidence)
    return quotes


def _with_its_wording(document: Document, wording: str) -> Assessment:
    """Find the wording as whole sentences. Part of one could be undone by the rest of it."""
    wanted = _WORD.findall(wording.casefold())
    if not wanted:
        return _ABSENT
    words = list(_WORD.finditer(document.text))
    folded = [each[0].casefold() for each in words]
    for at in (at for at, word in enumerate(folded) if word == wanted[0]):
        if folded[at : at + len(wanted)] == wanted:
            start, end = words[at].start(), words[at + len(wanted) - 1].end()
            if _stands_alone(document.text, start, end):
                quote = document.excerpt(start, end)
                return Assessment(reading="stated", confidence=1, rationale="", evidence=(quote,))
    return _ABSENT


def _stands_alone(text: str, start: int, end: int) -> bool:
    """Whether the words open a sentence, and nothing follows them in their paragraph."""
    before = text[text.rfind("\n", 0, start) + 1 : start].strip(' "“')
    after = text[end:].partition("\n")[0]
    opens = not before or before.endswith(".") or bool(_NUMBERING.fullmatch(before))
    return opens and not _WORD.search(after)


def _overlap(one: Evidence, other: Evidence) -> bool:
    return one.document == other.document and one.start < other.end and other.start < one.end
