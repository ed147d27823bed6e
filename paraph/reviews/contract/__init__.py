"""A document read as a contract: its parties, defined terms, references and amendments.

All of it is read by rule, once for each document, in time that grows with the text's length.
"""

from paraph.reviews.contract.citations import clauses_cited
from paraph.reviews.contract.definitions import definitions_in, terms_used
from paraph.reviews.contract.outline import passage_at
from paraph.reviews.contract.parties import Party, parties_of
from paraph.reviews.contract.sides import party_meant
from paraph.reviews.contract.stances import bearers

__all__ = [
    "Party",
    "bearers",
    "clauses_cited",
    "definitions_in",
    "parties_of",
    "party_meant",
    "passage_at",
    "terms_used",
]
