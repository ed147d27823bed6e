"""Suggest the playbooks that suit a document, by its title and by their keywords.

Playbooks with the same keywords are of one kind, such as the two sides of an NDA. Only one of a
kind is suggested, since which side we are is not in the document.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from paraph.reviews.contract.amendments import amending_from
from paraph.reviews.contract.outline import stems, texts_of, title_of
from paraph.reviews.documents.types import Document
from paraph.reviews.playbooks.kinds import GENERAL, in_its_language
from paraph.reviews.playbooks.loading import load_playbook
from paraph.reviews.playbooks.patterns import pattern_of
from paraph.reviews.playbooks.schema import Playbook

_WORD = re.compile(r"[^\W\d_]+")
_LEAST_WORDS = 40
_FULL_OF, _SOME = 0.02, 0.005
"""Keywords as a share of all words: enough by themselves, and enough where the title agrees."""
_CONTRACT = 0.008
"""The same for the words that are in every contract."""
_LEAST_IN_CONTRACT = 150
"""A shorter text with no title is more likely a note about a contract."""
_OPENING = 6
"""A title is among this many passages, after any legend or letterhead."""
_ANNEX = 400
"""So many words after a heading tell whether it opens an agreement of another kind."""
_KIND_OF_PAPER = r"agreement|addendum|contract|terms|notice|policy|statement|undertaking|deed"
_RUN_IN_TITLE = re.compile(rf"\b(?:[A-Z][A-Z-]{{1,30}} ){{1,5}}(?:{_KIND_OF_PAPER.upper()})\b")
"""A title in capitals, where a file's line breaks were lost."""
_IDLE = stems(f"{_KIND_OF_PAPER.replace('|', ' ')} playbook review standard general our")


@dataclass(frozen=True)
class Suggestion:
    """The playbooks that seem to suit one document. A person confirms or changes them."""

    document: str
    playbooks: tuple[str, ...]
    """With none, the document would be kept for context."""
    reason: str
    revises: str | None = None
    """The document of the earlier version that it continues."""
    carried_over: bool = False
    """Whether it is that very document, as no version of it came back."""

    def described(self) -> str:
        return f"{self.document} (suggested: {', '.join(self.playbooks) or 'none'})"


@dataclass(frozen=True)
class _Fit:
    kind: Sequence[Playbook]
    """The playbooks of one kind, the one to suggest first."""
    words: Counter[str]
    share: float
    title: str | None
    """The title or heading that names the kind."""

    @property
    def suits(self) -> bool:
        if not self.kind[0].keywords:
            return self.title is not None
        return self.share >= (_SOME if self.title else _FULL_OF)

    @property
    def strength(self) -> float:
        return self.share + 2 * _FULL_OF * bool(self.title)


def suggestion_for(document: Document, offered: Sequence[Playbook]) -> Suggestion:
    """`offered` has the preferred first: the tenant's own, and then the built-in ones."""
    found = _fits(document, offered)
    if isinstance(found, str):
        return Suggestion(document.name, (), found)
    return Suggestion(
        document.name, tuple(each.kind[0].name for each in found), " ".join(map(_reason, found))
    )


def _fits(document: Document, offered: Sequence[Playbook]) -> list[_Fit] | str:
    """Return the kinds that suit a document, or the reason why none does."""
    text, texts = document.text, texts_of(document)
    length = len(_WORD.findall(text))
    if length < _LEAST_WORDS or not texts:
        return "It is too short to tell its kind."
    kinds = _kinds(in_its_language(document, offered))
    if not kinds:
        return "No playbook is in its language."
    titles = _titles(texts[:_OPENING]) or _RUN_IN_TITLE.findall(text[:600])[:1]
    fits = [_fit(kind, text, titles or _abbreviated(texts[0], kind)) for kind in kinds]
    narrow = [each for each in fits if each.suits and not _is_general(each.kind[0])]
    general = [each for each in fits if _is_general(each.kind[0]) and each.share >= _CONTRACT]
    if narrow:
        main = max(narrow, key=lambda each: each.strength)
    elif amending_from(document) == 0:
        return "It reads as an amendment. Give it the playbook of the document that it amends."
    elif general and (titles or length >= _LEAST_IN_CONTRACT) and document.format != "email":
        main = general[0]
    else:
        return "It has few of any playbook's usual words."
    others = [each.kind for each in fits if each is not main and not _is_general(each.kind[0])]
    return [main, *_annexes(texts, others)]


def _annexes(texts: Sequence[str], kinds: Sequence[Sequence[Playbook]]) -> Iterator[_Fit]:
    """Yield the agreements that are bound into a document, such as a DPA after the terms."""
    found: set[str] = set()
    for index in range(_OPENING, len(texts) if kinds else 0):
        if not (titles := _titles(texts[index : index + 1])) or texts[index][:1].isdigit():
            continue
        words = " ".join(texts[index : index + _ANNEX]).split()[:_ANNEX]
        fits = (_fit(kind, " ".join(words), titles) for kind in kinds)
        best = max(fits, key=lambda each: each.strength)
        name = best.kind[0].name
        if best.title and best.share >= _FULL_OF and len(words) > _ANNEX / 2 and name not in found:
            found.add(name)
            yield best


def _titles(texts: Sequence[str]) -> list[str]:
    """Return the headings that name a kind of paper, as "Data Processing Addendum" does."""
    headings = filter(None, (title_of(each) for each in texts if len(each) < 200))
    return [
        each
        for each in headings
        if re.search(rf"(?i)\b(?:{_KIND_OF_PAPER})\b(?! of (?!service|use|business|privacy))", each)
    ]


def _abbreviated(opening: str, kind: Sequence[Playbook]) -> list[str]:
    """Return the first line if it has the playbook's name in capitals, as in "Mutual NDA"."""
    named = _abbreviation(kind[0]) in _WORD.findall(opening)
    return [opening] if named and title_of(opening) else []


def _abbreviation(playbook: Playbook) -> str:
    return playbook.name.rpartition("-")[2].upper()


def _fit(kind: Sequence[Playbook], text: str, titles: Sequence[str]) -> _Fit:
    playbook, words = kind[0], Counter[str]()
    if playbook.keywords:
        words.update(each.lower() for each in pattern_of(*playbook.keywords).findall(text))
    if not _is_general(playbook):
        words = Counter({word: n for word, n in words.items() if not _is_in_any_contract(word)})
    title = next((each for each in titles if _names_kind(each, playbook)), None)
    return _Fit(kind, words, words.total() / max(len(_WORD.findall(text)), 1), title)


def _names_kind(title: str, playbook: Playbook) -> bool:
    own = stems(playbook.title.partition("(")[0]) - _IDLE
    used = pattern_of(*playbook.keywords).findall(title) if playbook.keywords else []
    in_full = bool(own and own <= stems(title)) or _abbreviation(playbook) in _WORD.findall(title)
    return in_full or not all(map(_is_in_any_contract, used))


def _is_in_any_contract(word: str) -> bool:
    return bool(pattern_of(*load_playbook(GENERAL).keywords).fullmatch(word))


def _is_general(playbook: Playbook) -> bool:
    words = [each.rstrip("*") for each in playbook.keywords]
    return bool(words) and all(map(_is_in_any_contract, words))


def _kinds(playbooks: Sequence[Playbook]) -> list[list[Playbook]]:
    kinds: list[list[Playbook]] = []
    for playbook in playbooks:
        kind = next((each for each in kinds if _alike(each[0], playbook)), None)
        if kind is None:
            kinds.append([playbook])
        else:
            kind.append(playbook)
    return kinds


def _alike(one: Playbook, other: Playbook) -> bool:
    """Whether they share most of their keywords, or most of their questions."""
    keywords = set(one.keywords), set(other.keywords)
    statements = {r.statement for r in one.requirements}, {r.statement for r in other.requirements}
    return any(2 * len(a & b) > len(a | b) for a, b in (keywords, statements))


def _reason(fit: _Fit) -> str:
    first, *others = fit.kind
    often = " and ".join(f"“{word}”" for word, _ in fit.words.most_common(2))
    if _is_general(first):
        grounds = "it reads as a contract, and as none of the narrower kinds"
    else:
        said = [
            fit.title and f"it has the heading “{fit.title}”",
            often and f"it often says {often}",
        ]
        grounds = ", and ".join(filter(None, said))
    rivals = (
        f" Choose {' or '.join(p.name for p in others)} instead if that is your side or policy."
        if others
        else ""
    )
    return f"{first.title}: {grounds}.{rivals}"
