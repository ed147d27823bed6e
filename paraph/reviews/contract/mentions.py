"""Where a sentence names the parties."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from paraph.reviews.contract.names import ROLE, TRADE, TRADES, words_of
from paraph.reviews.contract.outline import per_document
from paraph.reviews.contract.parties import UNNAMED, parties_of
from paraph.reviews.documents.types import Document

_ANY_PARTY = (
    r"(?:either|each|neither|both|any|no|a|one|such|that|the)(?: of the| such| other)?"
    r" part(?:y|ies)(?! (?-i:[A-C1-3])\b)(?: hereto| to this agreement)?"
    r"|(?:either|each|neither|both) of (?:us|them)|parties|neither(?= (?:shall|will|may|is)\b)"
)
_EXCEPT = re.compile(r"(?i),? \(?(?:other than|except|save|(?:but|and) not) (?:the )?")
_ACTOR = re.compile(
    rf"\b(?=[A-Z])((?i:{TRADES}|party [a-c1-3]))(?: (?i:may|shall|will|must|is|agrees)\b|[’']s )"
)
_FORMS = {"you": ("you", "your"), "we": ("we", "us", "our")}


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    parties: tuple[str, ...]
    possessive: bool


@per_document
def _names(document: Document) -> tuple[re.Pattern[str], Mapping[str, str]]:
    """Return a pattern for every way to name a party, and the party that each name means."""
    parties = [party for party in parties_of(document) if party != UNNAMED]
    meant = {name.casefold().rstrip("."): party.name for party in parties for name in party.names}
    firsts = [words_of(party.company or "")[:1] for party in parties]
    for party, first in zip(parties, firsts, strict=True):
        if first and party.company:
            meant.setdefault(" ".join(words_of(party.company)), party.name)
        if first and len(first[0]) > 2 and firsts.count(first) == 1:
            meant.setdefault(first[0], party.name)
    for pronoun, other in (("you", "we"), ("we", "you")):
        rest = [party.name for party in parties if party.name != meant.get(other)]
        if other in meant and len(rest) == 1:
            meant.setdefault(pronoun, rest[0])
        if pronoun in meant:
            meant |= dict.fromkeys(_FORMS[pronoun], meant[pronoun])
    names = "|".join(map(re.escape, sorted(meant, key=len, reverse=True))) or "(?!)"
    pattern = rf"(?i)(?<![\w-])(?:(?P<name>{names})|{ROLE.pattern}|{_ANY_PARTY})(?![\w-])"
    return re.compile(rf"{pattern}(?P<owns>[’']s?(?!\w))?"), meant


def mentions_in(document: Document, text: str) -> list[Mention]:
    """Find the parties in a flat text. "The Vendor and the Customer" is one mention of both."""
    pattern, meant = _names(document)
    everyone = tuple(party.name for party in parties_of(document))
    defined = {name for party in parties_of(document) for name in party.names}
    mentions: list[Mention] = []
    for found in pattern.finditer(text):
        name = (found["name"] or "").casefold()
        after = text[found.end() : found.end() + 12]
        if name and not (found["name"] in defined or _is_a_name(found["name"], after)):
            continue
        parties = (meant[name],) if name in meant else everyone
        start, owns = found.start(), bool(found["owns"]) or name in ("your", "our")
        if mentions and _EXCEPT.fullmatch(text, mentions[-1].end, start):
            earlier = mentions.pop()
            end = found.end() + (text[found.end() :][:1] in (",", ")"))
            left = tuple(each for each in earlier.parties if each not in parties)
            mentions.append(
                Mention(earlier.start, end, left or earlier.parties, earlier.possessive)
            )
            continue
        if mentions and _joins(text, mentions[-1], start):
            earlier = mentions.pop()
            start, parties = earlier.start, tuple(dict.fromkeys((*earlier.parties, *parties)))
        mentions.append(Mention(start, found.end(), parties, owns))
    return mentions


def strangers_in(document: Document, text: str) -> list[str]:
    """Return the names, such as "Vendor", that act in a flat text and are tied to no party."""
    known = {word for name in _names(document)[1] for word in name.split()}
    names = (found[1] for found in _ACTOR.finditer(text))
    return [name for name in dict.fromkeys(names) if name.casefold().split()[-1] not in known]


def _is_a_name(written: str, after: str) -> bool:
    """Tell "Target" from "target" and "us" from "US", which a pattern in any case does not."""
    if written.casefold() in (*_FORMS["you"], *_FORMS["we"]):
        return written != "US" or after.isupper()
    if re.match(r" [A-Z][a-z]", after):  # "United" is a party in "United may", not "United States".
        return False
    return not written.islower() or bool(TRADE.fullmatch(written) or ROLE.fullmatch(written))


def _joins(text: str, earlier: Mention, start: int) -> bool:
    """In "notify the Customer and the Vendor shall", the two names belong to two clauses."""
    if not re.fullmatch(r"(?i) (?:and|or|nor|and/or) (?:the )?", text[earlier.end : start][:20]):
        return False
    before = re.sub(r"(?i)\bthe $", "", text[max(earlier.start - 30, 0) : earlier.start]).strip()
    opens = r"(?i)(?:^|[,;:.)]|\b(?:neither|either|both|of|by|that|shall|will|nor))$"
    return bool(re.search(opens, before))
