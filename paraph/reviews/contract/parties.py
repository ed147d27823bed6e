"""The parties to a document, and the names that it gives them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from paraph.reviews.contract.names import (
    COMPANY,
    PROPER_NAME,
    QUOTED,
    ROLES,
    TRADE,
    TRADES,
    Label,
    all_labels,
    is_role,
    labels_in,
    words_of,
)
from paraph.reviews.contract.outline import flat, per_document
from paraph.reviews.documents.types import Document

_OPENING = 30_000
"""The characters in which the parties are looked for. A table of contents may come first."""

_THING = re.compile(
    r"(?i)(?:.* )?(?:agreements?|contract|amendment|addendum|date|part(?:y|ies)|information|purpose"
    r"|terms?|transactions?|representatives?|affiliates?|services?|products?|materials?|m?nda|dpa"
    r"|mou|memorandum|marks|system"
    r"|baa|msa|cda|act|territory|project|business|schedule|exhibit|software|data|period|no\. \d+)"
)
_BETWEEN = re.compile(r"(?i:\b(?:between|among(?:st)?)\b|\bparties ?:|\b(?:made|into) by (?!and))")
_RECITALS = re.compile(
    r"(?i:\bwhereas\b|\brecitals\b|\bwitnesseth\b|\bnow,? therefore|\bas follows\b)|BACKGROUND"
    r"|(?:(?<=\))|(?<=[a-z]{5})|(?<=\d{4}))\. (?!(?i:and\b)|\(?2[.)])(?=[A-Z\d])| 1\. [A-Z]\w+\."
)
_JOINT = re.compile(r"(?:^|[ ,;.:])(?:(?i:and)\b:?|&|\(\d\)|\d[.)]) ")
_FILLER = re.compile(r"(?:[ ,;.:(-]|(?i:and)\b|\d[.)]|\(?[a-z]\)|the ){0,12}")
_SOMEBODY = re.compile(r"the (?:\w+ )?(?:individual|entity|person|undersigned|customer)\b|_{3}|\[")
_ACTS = re.compile(
    r" (?i:shall|will|may|must|agrees?|hereby|acknowledges?|undertakes?|represents?|grants?)\b"
)
_MUTUAL = re.compile(r"(?i)\b(?:each|either|both|(?:a|the|one|other|such) party|as applicable)\b")
_ENTRY = re.compile(rf"\b((?i:{TRADES}|{ROLES}|party [a-c]))[”\"]?(?: ?[:|] | means )")
_MEANS = re.compile(
    rf"{QUOTED}(?:,? (?:and |or )?[“\"]\w+,?[”\"]){{0,2}} (?:means?|shall mean|is|refers? to) "
    r"([^.,;()]{1,60}?)(?: (?:and|or) (?:any of )?its [^.,;()]{1,60}| only| alone)?[.,;]"
)
_AGREE = re.compile(rf"{COMPANY.pattern},? and {COMPANY.pattern} (?:hereby )?(?:agree|enter)\b")
_TITLE = re.compile(r"(?i)\A[\w #-]{0,60}\b(?:agreement|contract|terms|nda)\n")
_PRONOUNS = ("you", "your", "we", "us", "our")


@dataclass(frozen=True)
class Party:
    name: str
    """What the clauses call it, such as "Customer"."""
    company: str | None = None
    aliases: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (self.name, self.company, *self.aliases))))

    def described(self) -> str:
        named = self.company and self.company.casefold() != self.name.casefold()
        return f"{self.name} ({self.company})" if named else self.name


UNNAMED = Party("the other party")
"""It stands for the second party where only one could be read."""


@per_document
def parties_of(document: Document) -> tuple[Party, ...]:
    """Return the parties in the document's order: none, or two or more."""
    text = flat(document.text)
    # On one line, the title would run into the name of a company that follows it.
    opening = flat(_TITLE.sub("", document.text, count=1))[:_OPENING]
    actors = _actors(text)
    parties: list[Party] = []
    for between in islice(_BETWEEN.finditer(opening), 12):
        found = _preamble(opening, between.end(), actors)
        # A cover page names the companies, and the preamble after it gives their defined names.
        again = len(parties) < 2 or any(_same(one, other) for one in parties for other in found)
        if again and _completeness(found) > _completeness(parties):
            parties = found
    if len(parties) < 2:
        parties = _distinct([*parties, *_introduced(opening[:5000], actors)])
    if not parties and (both := _AGREE.search(opening[:5000])):
        parties = [Party(company, company) for company in both.groups()]
    parties = _with_aliases(parties, opening)
    parties = _with_undefined(parties, text, actors)
    return (*parties, UNNAMED) if len(parties) == 1 else tuple(parties)


def _actors(text: str) -> Counter[str]:
    """Count the last one, two and three words before each "shall", "may" and the like."""
    actors: Counter[str] = Counter()
    for verb in _ACTS.finditer(text):
        words = text[max(verb.start() - 60, 0) : verb.start()].casefold().split()
        actors.update(" ".join(words[-n:]) for n in range(1, min(len(words), 3) + 1))
    return actors


def _acts(name: str, actors: Counter[str]) -> int:
    return actors[" ".join(name.casefold().split()[-3:])]


def _completeness(parties: Sequence[Party]) -> tuple[int, int]:
    return min(len(parties), 2), min(sum(each.name != each.company for each in parties), 2)


def _preamble(opening: str, start: int, actors: Counter[str]) -> list[Party]:
    """Read the parties from what follows "between"."""
    text = opening[start : start + 1800]
    if end := _RECITALS.search(text, 10):
        text = text[: end.start() + 1]
    parties: list[Party] = []
    since = 0
    for label in all_labels(text):
        before = text[since : label.start]
        company = _company_in(before, first=since == 0)
        names = _party_names(label, text, company, actors)
        if not names:
            continue
        if parties and not before.strip(" ,"):
            parties[-1] = replace(parties[-1], aliases=(*parties[-1].aliases, *names))
        elif since == 0 and (pair := _two_companies(before)):
            parties += [Party(pair[0], pair[0]), Party(names[0], pair[1], names[1:])]
        else:
            parties.append(Party(names[0], company, names[1:]))
        since = label.end
    rest = text[since:]
    if not parties and (both := _two_companies(rest)):
        return [Party(each, each) for each in both if each]
    if len(parties) < 2 and (company := _company_in(rest, first=since == 0)):
        parties += [Party(company, company)] if COMPANY.fullmatch(company) else []
    return _distinct(parties)


def _party_names(
    label: Label, text: str, company: str | None, actors: Counter[str]
) -> tuple[str, ...]:
    """Return the label's names if they are a party's, and not a date's or a role's."""
    mutual = _MUTUAL.search(text[max(label.start - 45, 0) : label.end])
    names = [
        re.sub(r"(?i)^the ", "", term)
        for term in label.terms
        if (not mutual if is_role(term) else _could_name(term, company, actors))
    ]
    if sum(map(is_role, label.terms)) > 1:
        names = [name for name in names if not is_role(name)]
    names.sort(key=lambda name: name.casefold() in _PRONOUNS)
    if not names:
        return ()
    usual = TRADE.fullmatch(names[0]) or is_role(names[0]) or names[0].casefold() in _PRONOUNS
    known = usual or any(_acts(name, actors) for name in names)
    return tuple(names) if known or (company and (label.quoted or label.introduced)) else ()


def _could_name(term: str, company: str | None, actors: Counter[str]) -> bool:
    if re.fullmatch(r"(?i)(?:first|second) party|party \d", term):
        return True
    if term.casefold() in ("affiliate", "representative") and _acts(term, actors) > 3:
        return True
    shortened = company and words_of(term)[:1] == words_of(company)[:1]
    named = not term.islower() or term in _PRONOUNS
    return bool(shortened or (named and not _THING.fullmatch(term)))


def _company_in(text: str, *, first: bool) -> str | None:
    """Return the name that opens a party's description."""
    joints = [found.end() for found in _JOINT.finditer(text)]
    for start in [0] if first else [*joints, 0]:
        filler = _FILLER.match(text, start)
        at = filler.end() if filler else start
        name = COMPANY.match(text, at) or PROPER_NAME.match(text, at)
        # "Elm Software" is a company, where "Software" and "Start Date" are not.
        if name and not re.search(r"(?i)\b(?:agreement|date|parties)$", name[1]):
            joined = text.startswith(" and ", name.end()) and not COMPANY.fullmatch(name[1])
            if joined and (rest := COMPANY.match(text, name.end() + len(" and "))):
                return text[at : rest.end()]
            return re.split(r" (?:AND|Registration|Reg\.)\b", name[1])[0].rstrip(",")
        if text[start : start + 4].strip().startswith(("_", "[", "..", "…")):
            break
    return None


def _two_companies(text: str) -> tuple[str, str | None] | None:
    """Read "A Ltd, of London, and B Inc", where at least the first has no defined name."""
    first = _company_in(text, first=True)
    if not (first and COMPANY.fullmatch(first)):
        return None
    after = text.index(first) + len(first)
    for joint in _JOINT.finditer(text, after):
        if second := COMPANY.match(text, joint.end()):
            return first, second[1]
        if _SOMEBODY.match(text, joint.end()):
            return first, None
    return None


def _introduced(text: str, actors: Counter[str]) -> Iterator[Party]:
    """Read the parties of a letter or a form, which has no "between"."""
    since = 0
    for label in all_labels(text):
        before = text[max(since, label.start - 250) : label.start]
        company = next(reversed(COMPANY.findall(before)), None)
        names = _party_names(label, text, company, actors)
        trade = names and (TRADE.fullmatch(names[0]) or is_role(names[0]))
        if names and (trade or (company and any(_acts(name, actors) for name in names))):
            yield Party(names[0], company, names[1:])
        since = label.end
    for found in re.finditer(_ENTRY, text):
        if company := COMPANY.match(text, found.end()):
            yield Party(found[1], company[1])


def _distinct(parties: Sequence[Party]) -> list[Party]:
    kept: list[Party] = []
    for party in parties:
        same = next((each for each in kept if _same(each, party)), None)
        if same is None:
            kept.append(party)
        elif same.name == same.company:
            kept[kept.index(same)] = party
    return kept[:8]


def _same(one: Party, other: Party) -> bool:
    return bool({*map(words_of, one.names)} & {*map(words_of, other.names)})


def _with_aliases(parties: Sequence[Party], text: str) -> list[Party]:
    """Add the roles that are given to one party alone, as in `"Recipient" means the Vendor.`"""
    given = [(found[2], found[1].strip(",")) for found in _MEANS.finditer(text)]
    given += [
        (" ".join(text[max(label.start - 60, 0) : label.start].split()[-n:]), label.terms[0])
        for label in labels_in(text)
        for n in (1, 2, 3)
        if is_role(label.terms[0])
        and not re.search(
            r"(?i)\b(?:or|each|either|and)\b", text[max(label.start - 45, 0) : label.end]
        )
    ]
    roles = [(words_of(n), role) for n, role in given if is_role(role) or role.lower() in _PRONOUNS]
    found = []
    for party in parties:
        own = {*map(words_of, party.names)}
        taken = {name for other in parties for name in other.names}
        more = [role for name, role in roles if name in own and role not in taken]
        found.append(replace(party, aliases=(*party.aliases, *more)))
    return found


def _with_undefined(parties: list[Party], text: str, actors: Counter[str]) -> list[Party]:
    """Complete the pair from names that the clauses use and never define, such as "you"."""
    if len(parties) >= 2:
        return parties
    taken = {name.casefold() for party in parties for name in party.names}
    if re.search(r"(?i)\beach (?:such )?(?:company|provider)\b", text):
        taken |= {"company", "provider"}
    names = [name for name in TRADES.split("|") if actors[name] and name.title() in text]
    # "Service Provider shall" also counts for "Provider".
    names = [n for n in names if not any(m.endswith(f" {n}") for m in (*names, *taken))]
    names += ["you", "we"] if actors["you"] else []
    ranked = sorted((n for n in names if actors[n] and n not in taken), key=lambda n: -actors[n])
    if parties and "we" in ranked:
        ranked.remove("we")
    found = [*parties, *(Party(n if n in _PRONOUNS else n.title()) for n in ranked)][:2]
    if len(found) == 1 and not parties:
        mentions = Counter(re.findall(rf"\b[Tt]he (?=[A-Z])((?i:{TRADES}))\b(?! [A-Z])", text))
        others = (n for n, _ in mentions.most_common() if n.casefold() not in found[0].name.lower())
        found += [Party(name) for name in others][:1]
    return found
