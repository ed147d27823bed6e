"""Whether a figure binds the party that a requirement means."""

import re

from paraph.reviews.contract import bearers, party_meant
from paraph.reviews.contract.mentions import mentions_in
from paraph.reviews.documents.types import Document
from paraph.reviews.playbooks.checks.placement import AUXILIARY, Figure
from paraph.reviews.playbooks.checks.relevance import Misfit
from paraph.reviews.playbooks.checks.subject import Subject
from paraph.reviews.playbooks.schema import Requirement

_LIKE_ROLES = (
    ("vendor", "supplier", "service provider", "provider", "contractor", "seller", "processor"),
    ("customer", "client", "buyer", "purchaser", "subscriber", "controller"),
)
_ACTS = re.compile(rf"(?i),? {AUXILIARY}\b| (?:\w+ ){{0,2}}liabilit")
_IS_TOLD = re.compile(r"(?i)\b(?:notif|inform|report)\w*(?: to)?(?: the)? $")
# In "The Vendor issues invoices, which are due in 30 days", the Vendor is not who pays.
_UNSAID_PAYER = re.compile(r"(?i)\b(?:payable|due)\b(?!.* by )|\b(?:allow|give|grant)s? ")


def parties_meant(
    document: Document, requirement: Requirement, party: str | None
) -> tuple[str, ...]:
    """Return `party_meant`, where a statement's "vendor" may also be the document's Supplier."""
    statements = [requirement.statement]
    for roles in _LIKE_ROLES:
        if role := re.match(rf"(?i)(?:the )?(?:{'|'.join(roles)})\b", requirement.statement):
            statements += [each + requirement.statement[role.end() :] for each in roles]
    reworded = (requirement.model_copy(update={"statement": each}) for each in statements)
    return next(filter(None, (party_meant(document, each, party) for each in reworded)), ())


def other_party(document: Document, index: int, figure: Figure, subject: Subject) -> Misfit | None:
    """Return a misfit if the figure binds only a party that the requirement does not mean."""
    if not subject.parties:
        return None
    text, meant = figure.sentence, " or ".join(subject.parties)
    named = [each for each in mentions_in(document, text) if each.start < figure.span[1]]
    acting = [each.parties for each in named if _ACTS.match(text, each.end)]
    bound = acting[-1] if acting and not figure.is_alone else bearers(document, index)
    if not bound:
        told = (each for each in named if _IS_TOLD.search(text[: each.start][-30:]))
        if any(each.parties == subject.parties for each in told):
            return Misfit(f"it is for a notice to {meant}")
        return None
    if set(bound) & set(subject.parties):
        return None
    if "pay" in subject.acts and _UNSAID_PAYER.search(figure.before):
        payer = re.search(r"(?i)\b(?:shall|will|must|to) pay\b", figure.before)
        if not payer:
            return None
    return Misfit(f"it is for {' and '.join(bound)}, not {meant}", certain=True)
