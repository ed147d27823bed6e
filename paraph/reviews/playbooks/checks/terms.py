"""The figures or laws that a check has found, and the reading that they add up to."""

from collections.abc import Sequence
from dataclasses import dataclass

from paraph.reviews.findings import Assessment, Doubt, Evidence, Reading, Reference

_MAX_QUOTES = 3
UNTICKED = "it is in an option that is not ticked"
MAYBE_UNTICKED = "it may belong to an option that is not ticked"


@dataclass(frozen=True)
class Term:
    """A figure or a law that the document names."""

    text: str
    allowed: bool | None
    """Whether policy allows it, taken at face value."""
    quote: Evidence
    caveat: str = ""
    """Why it cannot decide the reading. It still overturns a reading that it disagrees with."""
    aside: bool = False
    """It is plainly about something else, as `caveat` says, and so overturns nothing."""
    stray: bool = False
    """It may be about something else, as `caveat` says."""
    doubts: tuple[Doubt, ...] = ()
    references: tuple[Reference, ...] = ()


def assess_terms(terms: Sequence[Term], noun: str, wanted: str) -> Assessment:
    """Decide where one term needs no caveat and no other term disagrees with it."""
    counted = [term for term in terms if not term.aside] or terms
    # Put the terms that fail first, so that the few quotes shown include them.
    counted = sorted(counted, key=lambda term: (bool(term.allowed), bool(term.caveat)))
    deciding = [term for term in counted if not term.caveat]
    verdicts = {term.allowed for term in counted}
    asks = f"the playbook asks for {wanted}"
    if deciding and verdicts in ({True}, {False}):
        reading: Reading = "stated" if verdicts == {True} else "contradicted"
        cause = f"{_given(noun, deciding)}, {'and' if reading == 'stated' else 'but'} {asks}"
        found = _quoting(reading, cause, deciding)
        clear = any(not term.doubts for term in deciding)
        return found if clear else found.doubted(*deciding[0].doubts)
    first = counted[0]
    if first.caveat:
        cause = f"the text has “{first.text}”, but {first.caveat}. As {asks}, it is yours to say"
        return _quoting("unknown", cause, counted)
    question = "Which one counts" if len(verdicts) > 1 else "Whether that is met"
    cause = f"{_given(noun, counted)}, and {asks}. {question} is yours to say"
    return _quoting("unknown", cause, counted)


def assessed(reading: Reading, cause: str, quotes: Sequence[Evidence] = ()) -> Assessment:
    return Assessment(
        reading=reading,
        confidence=0 if reading == "unknown" else 1,
        rationale=f"Exact check: {cause}.",
        evidence=tuple(dict.fromkeys(quotes))[:_MAX_QUOTES],
        exact=True,
    )


def either(phrases: Sequence[str]) -> str:
    return " or ".join(f"“{each.strip()}”" for phrase in phrases for each in phrase.split("|"))


def _given(noun: str, terms: Sequence[Term]) -> str:
    names = list(dict.fromkeys(f"“{term.text}”" for term in terms))
    return f"the {noun} is given as {' and '.join(names[:5])}"


def _quoting(reading: Reading, cause: str, terms: Sequence[Term]) -> Assessment:
    found = assessed(reading, cause, [term.quote for term in terms])
    references = (each for t in terms if t.quote in found.evidence for each in t.references)
    return found.model_copy(update={"references": tuple(dict.fromkeys(references))})
