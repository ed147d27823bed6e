"""How a contract writes names: those of companies and roles, and the ones that it gives."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

QUOTED = r"(?:[“\"‘«]|(?<!\w)'{1,2}) ?(\w[^“”\"‘«()]{0,60}?) ?(?:[”\"»]|[’']{1,2}(?!\w))"
TRADES = (
    "vendor|customer|supplier|client|provider|service provider|licensor|licensee|buyer|seller"
    "|purchaser|contractor|subcontractor|consultant|company|distributor|reseller|manufacturer"
    "|employer|employee|executive|landlord|tenant|lessor|lessee|lender|borrower|franchisor"
    "|franchisee|controller|processor|covered entity|business associate|subscriber|sponsor"
    "|investor|bidder|developer|publisher|agent|partner|owner|university|data exporter"
    "|data importer"
)
ROLES = r"recipient|discloser|disclosor|disclosee|receiver|indemnitor|indemnitee"
TRADE = re.compile(rf"(?i:{TRADES})")
ROLE = re.compile(rf"(?i:{ROLES}|(?:non-?)?[a-z]{{3,15}}(?:ing|ed) part(?:y|ies))")
"""A part that either party may play, unless the document gives it to one of them."""

_FORM = (
    r"(?:inc|incorporated|corp|corporation|llc|l\.l\.c|llp|l\.?p|ltd|limited|plc|gmbh|ag|s\.?a|sas"
    r"|b\.?v|n\.?v|a/s|ab|oy|pty|pte|pvt|co|company|s\.?p\.?a|s\.?r\.?l)"
)
_SUFFIX = rf",? (?=[A-Z]|plc|l[lt]|inc\b)(?i:{_FORM})(?![\w-])\.?"
_WORD = r"(?:[A-ZÀ-Þ]|\d{1,4}[A-Za-z]|[a-z]{1,3}[A-Z]|[a-z]{1,20}\.com)[\w&’'./-]{0,30}"
_NAME = rf"{_WORD}(?: (?:(?:of|for|de|&) (?:the )?)?(?:{_WORD}|\d\d?(?= [A-Z])|\({_WORD}\))){{0,7}}"
COMPANY = re.compile(
    rf"(?<![\w.])(?!(?i:the|each|such) (?i:company)\b)({_NAME}?(?:{_SUFFIX}){{1,3}})"
)
PROPER_NAME = re.compile(rf"({_NAME})")
_BRACKETS = re.compile(r"\(([^()]{1,250})\)|\[((?:the )?[“\"][^()\[\]]{1,60})\]")
_QUOTED = re.compile(QUOTED)
_UNQUOTED = re.compile(
    r"(?P<lead>(?i:here\w+,? (?:(?:referred to|known) as |called )?)?(?:the )?)"
    r"(?P<term>[A-Z][A-Za-z&-]+(?: [A-Z][A-Za-z&-]*){0,2}|Party \d)"
)
_CALLED = re.compile(rf"(?i:here\w+,? (?:\w+ ){{0,4}}?(?:as |called )?(?:the )?){QUOTED}")
_CALLED_UNQUOTED = re.compile(
    r"(?i:\b(?:herein\w*,? (?:known as |called )?|referred to (?:\w+ ){0,3}?as )(?:the )?)"
    r"([A-Z][A-Za-z]+(?: [A-Z][A-Za-z]*){0,2})(?=[,.;]| and | of the )"
)
_IN_APPOSITION = re.compile(rf"(?:, the|,? as(?: the)?) (?!agent)((?i:{TRADES}))(?=[,.;]| and )")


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
        inside = found[1] or found[2]
        if terms := tuple(term.strip(" ,.") for term in _QUOTED.findall(inside)):
            yield Label(*found.span(), terms, quoted=True)
        elif (bare := _UNQUOTED.fullmatch(inside)) and not re.match(
            _SUFFIX, text[found.end() :][:20]
        ):
            yield Label(*found.span(), (bare["term"],), False, introduced=bool(bare["lead"]))


def is_role(term: str) -> bool:
    return bool(ROLE.fullmatch(term))


def all_labels(text: str) -> list[Label]:
    """Return the labels in order, with those outside brackets, as in "hereinafter the Bank"."""
    bracketed = list(labels_in(text))
    called = [
        Label(*found.span(), (found[1].strip(" ,."),), quoted=True)
        for found in (*_CALLED.finditer(text), *_CALLED_UNQUOTED.finditer(text))
    ]
    # In "Oak Ltd, as seller", only the company before it shows that the word is a name.
    company_ends = {found.end() for found in COMPANY.finditer(text)}
    called += [
        Label(*found.span(), (found[1].title(),), quoted=False)
        for found in _IN_APPOSITION.finditer(text)
        if found.start() in company_ends
    ]
    outside = [c for c in called if not any(b.start <= c.start < b.end for b in bracketed)]
    return sorted([*bracketed, *outside], key=lambda label: label.start)


def words_of(name: str) -> tuple[str, ...]:
    """Return a name's words, without case, accents, punctuation, "the" or a form such as "Ltd"."""
    letters = re.sub(r"[./\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    words = re.findall(r"[^\W_]+", letters)
    words = [word for word in words if word != "and"]
    words = words[1:] if words[:1] == ["the"] else words
    while len(words) > 1 and re.fullmatch(_FORM, words[-1]):
        words.pop()
    return tuple(words)
