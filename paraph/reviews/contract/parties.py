"""The parties to a document, and the names that it gives them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from paraph.reviews.contract.outline import flat, per_document
from paraph.reviews.documents.types import Document

QUOTED = r"(?:[“\"‘]|(?<!\w)'{1,2}) ?(\w[^“”\"‘()]{0,60}?) ?(?:[”\"]|[’']{1,2}(?!\w))"
_OPENING = 30_000
"""The characters in which the parties are looked for. A table of contents may come first."""

_TRADES = (
    "vendor|customer|supplier|client|provider|service provider|licensor|licensee|buyer|seller"
    "|purchaser|contractor|subcontractor|consultant|company|distributor|reseller|manufacturer"
    "|employer|employee|executive|landlord|tenant|lessor|lessee|lender|borrower|franchisor"
    "|franchisee|controller|processor|covered entity|business associate|subscriber|sponsor"
    "|investor|bidder|developer|publisher|agent|partner|owner|university|data exporter"
    "|data importer"
)
_SIDES = r"recipient|discloser|disclosor|disclosee|receiver|indemnitor|indemnitee"
TRADE = re.compile(rf"(?i:{_TRADES})")
ROLE = re.compile(rf"(?i:{_SIDES}|(?:non-?)?[a-z]{{3,15}}(?:ing|ed) part(?:y|ies))")
"""A part that either party may play, unless the document gives it to one of them."""
_THING = re.compile(
    r"(?i)(?:.* )?(?:agreements?|contract|amendment|addendum|date|part(?:y|ies)|information|purpose"
    r"|terms?|transactions?|representatives?|affiliates?|services?|products?|materials?|m?nda|dpa"
    r"|baa|msa|cda|act|territory|project|business|schedule|exhibit|software|data|period|no\. \d+)"
)
_BRACKETS = re.compile(r"\(([^()]{1,250})\)")
_QUOTED = re.compile(QUOTED)
_UNQUOTED = re.compile(
    r"(?P<lead>(?i:here\w+,? (?:(?:referred to|known) as |called )?)?(?:the )?)"
    r"(?P<term>[A-Z][A-Za-z&-]+(?: [A-Z][A-Za-z&-]*){0,2})"
)
_CALLED = re.compile(rf"(?i:here\w+,? (?:\w+ ){{0,4}}?(?:as |called )?(?:the )?){QUOTED}")
_FORM = (
    r"(?:inc|incorporated|corp|corporation|llc|l\.l\.c|llp|l\.?p|ltd|limited|plc|gmbh|ag|s\.?a|sas"
    r"|b\.?v|n\.?v|a/s|ab|oy|pty|pte|pvt|co|company|s\.?p\.?a|s\.?r\.?l)"
)
_NAME_WORD = r"[A-Z0-9À-Þ][\w&’'./-]{0,30}"
_NAME = rf"{_NAME_WORD}(?: (?:(?:of|for|de|&) (?:the )?)?{_NAME_WORD}){{0,7}}"
_FIRST_NAME = re.compile(rf"(?:the )?({_NAME}(?:,? (?i:{_FORM})\b\.?){{0,2}})")
_COMPANY = re.compile(rf"(?<![\w.])(?!The Company|THE COMPANY)({_NAME},? (?i:{_FORM})\b\.?)")
_BETWEEN = re.compile(r"(?i:\b(?:between|among(?:st)?)\b|\bparties ?:|\b(?:made|into) by (?!and))")
_RECITALS = re.compile(
    r"(?i:\bwhereas\b|\brecitals\b|\bwitnesseth\b|\bnow,? therefore|\bas follows\b)|BACKGROUND"
    r"|(?:(?<=\))|(?<=[a-z]{5})|(?<=\d{4}))\. (?!(?i:and\b)|\(?2[.)])(?=[A-Z\d])| 1\. [A-Z]\w+\."
)
_JOINT = re.compile(r"(?:^|[ ,;.:])(?:(?i:and)\b:?|&|\(\d\)|\d[.)]) ")
_FILLER = re.compile(r"(?:[ ,;.:(-]|(?i:and)\b|\d[.)]|\(?[a-z]\)){0,12}")
_ACTS = re.compile(
    r" (?i:shall|will|may|must|agrees?|hereby|acknowledges?|undertakes?|represents?|grants?)\b"
)
_MUTUAL = re.compile(r"(?i)\b(?:each|either|both|(?:a|the|one|other|such) party|as applicable)\b")
_PRONOUNS = {"you": "you", "your": "you", "we": "we", "us": "we", "our": "we"}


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


@dataclass(frozen=True)
class Label:
    """The names that one pair of brackets gives, as in `(the "Vendor" or "we")`."""

    start: int
    end: int
    terms: tuple[str, ...]
    quoted: bool
    introduced: bool = False
    """Whether an unquoted name follows "the" or "hereinafter"."""


def labels_in(text: str) -> Iterator[Label]:
    for found in _BRACKETS.finditer(text):
        if terms := tuple(term.strip(" ,.") for term in _QUOTED.findall(found[1])):
            yield Label(*found.span(), terms, quoted=True)
        elif bare := _UNQUOTED.fullmatch(found[1]):
            yield Label(*found.span(), (bare["term"],), False, introduced=bool(bare["lead"]))


def is_role(term: str) -> bool:
    return bool(ROLE.fullmatch(term))


@per_document
def parties_of(document: Document) -> tuple[Party, ...]:
    """Return the parties in the document's order: none, or two or more."""
    text = flat(document.text)
    opening = text[:_OPENING]
    actors = _actors(text)
    preambles = [_preamble(opening, found.end(), actors) for found in _BETWEEN.finditer(opening)]
    # A cover page names the companies, and the preamble after it gives their defined names.
    parties = max(preambles[:12], key=_completeness, default=[])
    if len(parties) < 2:
        parties = _distinct([*parties, *_introduced(opening[:5000], actors)])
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
    parties, since = [], 0
    for label in _all_labels(text):
        before = text[since : label.start]
        company = _company_in(before, first=since == 0)
        names = _party_names(label, text, company, actors)
        if names:
            if since == 0 and (unlabelled := _two_companies(before)):
                parties.append(Party(unlabelled[0], unlabelled[0]))
                company = unlabelled[1]
            parties.append(Party(names[0], company, names[1:]))
            since = label.end
    rest = text[since:]
    if not parties and (both := _two_companies(rest)):
        return [Party(each, each) for each in both]
    if len(parties) < 2 and (company := _company_in(rest, first=since == 0)):
        parties += [Party(company, company)] if _COMPANY.fullmatch(company) else []
    return _distinct(parties)


def _all_labels(text: str) -> list[Label]:
    bracketed = list(labels_in(text))
    called = [
        Label(*found.span(), (found[1].strip(" ,."),), quoted=True)
        for found in _CALLED.finditer(text)
        if not any(label.start <= found.start() < label.end for label in bracketed)
    ]
    return sorted([*bracketed, *called], key=lambda label: label.start)


def _party_names(
    label: Label, text: str, company: str | None, actors: Counter[str]
) -> tuple[str, ...]:
    """Return the label's names if they are a party's, and not a date's or a role's."""
    mutual = _MUTUAL.search(text[max(label.start - 45, 0) : label.end])
    names = [
        re.sub(r"(?i)^the ", "", term)
        for term in label.terms
        if (not mutual if is_role(term) else _could_name(term, company))
    ]
    if sum(map(is_role, label.terms)) > 1:
        names = [name for name in names if not is_role(name)]
    names.sort(key=lambda name: name.casefold() in _PRONOUNS)
    if not names:
        return ()
    known = TRADE.fullmatch(names[0]) or is_role(names[0]) or any(_acts(n, actors) for n in names)
    return tuple(names) if known or (company and (label.quoted or label.introduced)) else ()


def _could_name(term: str, company: str | None) -> bool:
    if re.fullmatch(r"(?i)(?:first|second) party", term):
        return True
    shortened = company and words_of(term)[:1] == words_of(company)[:1]
    named = not term[0].islower() or term in _PRONOUNS
    return named and bool(shortened or not _THING.fullmatch(term))


def _company_in(text: str, *, first: bool) -> str | None:
    """Return the name that opens a party's description."""
    joints = [found.end() for found in _JOINT.finditer(text)]
    for start in [0] if first else [*joints, 0]:
        filler = _FILLER.match(text, start)
        name = _FIRST_NAME.match(text, filler.end() if filler else start)
        if name and not _THING.fullmatch(name[1]):
            return re.split(r" (?:AND|Registration|Reg\.)\b", name[1])[0].rstrip(",")
        if text[start : start + 4].strip().startswith(("_", "[", "..", "…")):
            break
    return None


def _two_companies(text: str) -> tuple[str, str] | None:
    """Read "A Ltd, of London, and B Inc", where at least the first has no defined name."""
    first = _company_in(text, first=True)
    if not (first and _COMPANY.fullmatch(first)):
        return None
    after = text.index(first) + len(first)
    for joint in _JOINT.finditer(text, after):
        if second := _COMPANY.match(text, joint.end()):
            return first, second[1]
    return None


def _introduced(text: str, actors: Counter[str]) -> Iterator[Party]:
    """Read the parties of a letter or a form, which has no "between"."""
    since = 0
    for label in _all_labels(text):
        before = text[max(since, label.start - 250) : label.start]
        company = next(reversed(_COMPANY.findall(before)), None)
        names = _party_names(label, text, company, actors)
        trade = names and (TRADE.fullmatch(names[0]) or is_role(names[0]))
        if names and (trade or (company and any(_acts(name, actors) for name in names))):
            yield Party(names[0], company, names[1:])
        since = label.end
    for found in re.finditer(rf"\b((?i:{_TRADES}|{_SIDES}))[”\"]?(?: ?[:|] | means )", text):
        if company := _COMPANY.match(text, found.end()):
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
    given = [
        (found[2], found[1])
        for found in re.finditer(rf"{QUOTED} (?:means|shall mean|is) ([^.;()]{{1,60}})[.;]", text)
    ]
    given += [
        (" ".join(text[max(label.start - 60, 0) : label.start].split()[-n:]), label.terms[0])
        for label in labels_in(text)
        for n in (1, 2, 3)
        if is_role(label.terms[0])
        and not re.search(r"(?i)\b(?:or|each|either|and)\b", text[label.start - 45 : label.end])
    ]
    roles = [(words_of(name), role) for name, role in given if is_role(role)]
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
    names = [name for name in _TRADES.split("|") if actors[name] and name.title() in text]
    # "Service Provider shall" also counts for "Provider".
    names = [n for n in names if not any(m.endswith(f" {n}") for m in (*names, *taken))]
    names += ["you", "we"] if actors["you"] else []
    ranked = sorted((n for n in names if actors[n] and n not in taken), key=lambda n: -actors[n])
    if parties and "we" in ranked:
        ranked.remove("we")
    found = [*parties, *(Party(n if n in _PRONOUNS else n.title()) for n in ranked)][:2]
    if len(found) == 1:
        mentions = Counter(n for n in TRADE.findall(text) if n.istitle())
        others = (n for n, _ in mentions.most_common() if n.casefold() not in found[0].name.lower())
        found += [] if parties else [Party(name) for name in others][:1]
    return found


def words_of(name: str) -> tuple[str, ...]:
    """Return a name's words, without case, punctuation, "the" or a legal form such as "Ltd"."""
    words = re.findall(r"[^\W_]+", re.sub(r"[./]", "", name.casefold()))
    words = words[1:] if words[:1] == ["the"] else words
    while len(words) > 1 and re.fullmatch(_FORM, words[-1]):
        words.pop()
    return tuple(words)


def party_named(parties: Sequence[Party], name: str) -> Party | None:
    """Find the one party with this defined name, or whose company's name begins so."""
    words = words_of(name)
    named = [party for party in parties if words and party != UNNAMED]
    found = (
        [party for party in named if name.casefold() in map(str.casefold, party.names)]
        or [party for party in named if words in map(words_of, party.names)]
        or [party for party in named if words_of(party.company or "")[: len(words)] == words]
    )
    return found[0] if len(found) == 1 else None
