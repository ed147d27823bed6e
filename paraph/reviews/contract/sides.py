"""Which party we are, and which party a requirement means."""

import re

from paraph.reviews.contract.parties import parties_of, party_named
from paraph.reviews.documents.types import Document
from paraph.reviews.playbooks.schema import Requirement

SIDES = ("ours", "theirs")


def party_meant(document: Document, requirement: Requirement, party: str | None) -> tuple[str, ...]:
    """Return the names of the parties that a requirement is about, or () if that is unknown.

    `party` is the side that we are. It gives several names only for `theirs`, among three or more.
    """
    parties, whose = parties_of(document), requirement.whose.casefold()
    if whose and whose not in SIDES:
        named = party_named(parties, whose)
        return (named.name,) if named else ()
    if whose and party:
        if (we := party_named(parties, party)) is None:
            return ()
        return tuple(each.name for each in parties if (each == we) == (whose == "ours"))
    return _subject(document, requirement.statement)


def _subject(document: Document, statement: str) -> tuple[str, ...]:
    """Return the party that a statement opens with, as "The vendor reports" opens with Vendor."""
    words = re.sub(r"(?i)^the ", "", statement).split()
    for length in (3, 2, 1):
        name = re.sub(r"[’']s$", "", " ".join(words[:length]))
        # "Customer data is encrypted" is about the data.
        noun = length < len(words) and name == " ".join(words[:length])
        if noun and not re.fullmatch(r"may|must|can|cannot|shall|will|should|\w+s", words[length]):
            continue
        for party in parties_of(document):
            if name.casefold() in {each.casefold() for each in party.names} - {"we", "you"}:
                return (party.name,)
    return ()
