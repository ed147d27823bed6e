"""Which party we are, and which party a requirement means."""

import re
from collections.abc import Sequence

from paraph.reviews.contract.mentions import strangers_in
from paraph.reviews.contract.names import words_of
from paraph.reviews.contract.outline import flat
from paraph.reviews.contract.parties import UNNAMED, Party, parties_of
from paraph.reviews.documents.types import Document
from paraph.reviews.playbooks.loading import builtin_names, load_playbook
from paraph.reviews.playbooks.schema import Requirement

SIDES = ("ours", "theirs")


def party_named(parties: Sequence[Party], name: str) -> Party | None:
    """Find the one party with this defined name, or whose company's name has these words."""
    words = words_of(name)
    named = [party for party in parties if words and party != UNNAMED]
    found = (
        [party for party in named if name.casefold() in map(str.casefold, party.names)]
        or [party for party in named if words in map(words_of, party.names)]
        or [party for party in named if words_of(party.company or "")[: len(words)] == words]
        or [party for party in named if {*words} <= {*words_of(party.company or "")} - {"of"}]
    )
    return found[0] if len(found) == 1 else None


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


def takes_a_side(requirement: Requirement, party: str | None) -> bool:
    """Whether `whose` is in force. A built-in requirement takes no side until one is named."""
    if party or not requirement.whose:
        return bool(requirement.whose)
    return not any(requirement in load_playbook(name).requirements for name in builtin_names())


def party_among(documents: Sequence[Document], given: str) -> str | None:
    """Return the name to keep for the side that we are, or None if it is plainly no party.

    All ways to name a party give one name, so that they give one thread. A name that cannot be
    checked, because the parties could not all be read or the clauses use a name that none of them
    was given, is kept as it was given.
    """
    everyone = [parties_of(document) for document in documents]
    found = next(filter(None, (party_named(parties, given) for parties in everyone)), None)
    if found is None:
        all_read = any(parties and UNNAMED not in parties for parties in everyone)
        untied = (name for each in documents for name in strangers_in(each, flat(each.text)))
        return None if all_read and words_of(given) not in map(words_of, untied) else given
    # "Company" may be one party in an agreement, and the other in its annex.
    meant = [party_in(documents, index, given) for index in range(len(documents))]
    same = meant == [party_in(documents, index, found.name) for index in range(len(documents))]
    return found.name if same else found.company or given


def party_in(documents: Sequence[Document], index: int, party: str | None) -> str | None:
    """Return what one document calls a party. An annex may know it by another name."""
    if party is None:
        return None
    known = (party_named(parties_of(document), party) for document in documents)
    first, here = next(filter(None, known), Party(party)), parties_of(documents[index])
    for name in filter(None, (first.company, party, *first.names)):
        found = party_named(here, name)
        if found and not (found.company and first.company and name != first.company):
            return found.name
    return first.company or party


def parties_described(documents: Sequence[Document]) -> str:
    found: dict[str, str] = {}
    for party in (party for document in documents for party in parties_of(document)):
        if party != UNNAMED:
            found.setdefault(party.name, party.described())
    return ", ".join(found.values())
