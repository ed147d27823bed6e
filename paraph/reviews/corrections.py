"""A person's own readings, in place of the reviewer's."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import get_args

from paraph.errors import InvalidInput, NotFound
from paraph.reviews.findings import ANSWERS, Assessment, Evidence, Finding, Reading
from paraph.reviews.positions import why_no_such_fallback
from paraph.reviews.state import Review
from paraph.reviews.workflow.findings import finding_for, leading_quotes, named, withheld_reading
from paraph.reviews.workflow.pinned import Reader, document_of, playbook_of, pointer_to


@dataclass(frozen=True)
class Correction:
    """A person's own reading of a requirement."""

    reading: Reading
    reason: str = ""
    _: KW_ONLY
    clause: str | None = None
    """Quote this clause as the evidence."""
    span: tuple[int, int] | None = None
    """Or quote these characters of the document's text."""
    document: str | None = None
    """In a dossier, the name of the document that `clause` or `span` is in."""
    fallback: int | None = None
    """The number of the playbook's fallback that the contract meets, where the reading fails."""


def corrected(review: Review, corrections: Mapping[str, Correction], read: Reader) -> list[Finding]:
    requirements = {each.id: each for each in playbook_of(review.playbook, read).requirements}
    findings = {finding.requirement: finding for finding in review.findings.value or ()}
    for name, correction in corrections.items():
        if name not in requirements:
            in_deal = " or ".join(repr(it) for it in requirements if it.endswith(f".{name}"))
            listed = "`paraph show THREAD` lists their ids."
            advice = f"In this deal it is {in_deal}." if in_deal else listed
            raise NotFound(f"The playbook has no requirement {name!r}. {advice}")
        if correction.reading not in get_args(Reading):
            raise InvalidInput(
                f"{correction.reading!r} is not a reading. Use stated, contradicted or absent."
            )
        last, reading = findings[name], correction.reading
        if last.outcome == "not_applicable":
            raise InvalidInput(
                f"{name} takes no reading. {last.rationale} If that is wrong, review it again "
                "with the right facts."
            )
        last_read = withheld_reading(last) or last.reading
        # The reviewer's quotes bear on the question only where the reviewer had found an answer.
        quoted = last.evidence if last_read in ANSWERS else last.set_aside
        if last.conflict and reading in ANSWERS:
            quoted = leading_quotes(last.accounts_that_read(reading))
        evidence = _cited(review, correction, read) or (quoted if reading in ANSWERS else ())
        same_quotes = bool(evidence) and evidence == last.evidence
        assessment = Assessment(
            reading=reading,
            confidence=1,
            rationale=correction.reason or "No reason was given.",
            evidence=evidence,
            references=last.references if same_quotes else (),
        )
        findings[name] = finding_for(
            requirements[name],
            assessment,
            corrected_from=last.corrected_from or last_read,
            set_aside=() if reading in ANSWERS else quoted,
            accounts=last.accounts,
            fallback=correction.fallback,
        )
        if fault := why_no_such_fallback(requirements[name], findings[name], review.facts):
            raise InvalidInput(f"The reading of {name} cannot stand: {fault}. Correct it.")
    return list(findings.values())


def _cited(review: Review, correction: Correction, read: Reader) -> tuple[Evidence, ...]:
    if correction.span is None and correction.clause is None:
        if correction.document is not None:
            raise InvalidInput(f"Give the clause of {correction.document} that is the evidence.")
        return ()
    document = document_of(pointer_to(review, correction.document), read)
    if correction.span:
        quotes = [document.excerpt(*correction.span)]
    else:
        quotes = [document.quote(p) for p in document.passages if p.clause == correction.clause]
    if not quotes:
        raise NotFound(
            f"{document.name} has no clause {correction.clause!r}. `paraph read --json` lists them."
        )
    return named(document.name if review.dossier else None, quotes)
