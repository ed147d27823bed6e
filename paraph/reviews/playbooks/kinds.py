"""Notice a document that is plainly not of a playbook's kind or language."""

import re
from collections import Counter
from collections.abc import Iterable

from paraph.reviews.documents.types import Document
from paraph.reviews.playbooks.loading import builtin_names, load_playbook
from paraph.reviews.playbooks.patterns import pattern_of
from paraph.reviews.playbooks.schema import Language, Playbook

_MIN_WORDS = 40
"""A document with fewer words than this is too short to tell its kind or language."""
_HARDLY_ANY, _FEW = 0.002, 0.02
"""Keywords as a share of all words. A typical document of the kind has about 0.04."""
_VERY_FEW = 0.005
_OPENING = 600
"""A document nearly always names its kind within this many characters of its start."""
_FAR_MORE = 4
GENERAL = "commercial"
"""This playbook's keywords are in every contract, so they say nothing against a narrower one."""
_PROMOTIONS = "marketing"
"""Nor do this one's, since a contract about an investment is full of them too."""
_MIN_OWN_WORDS = 0.03
"""A language's common words are about 0.2 of its text. A document in two languages still passes."""
_OWN_WORDS: dict[Language, str] = {
    "english": "the of and to that shall with any this or by is not you we",
    "dutch": "het een van niet zijn voor deze wordt dat op aan te",
    "french": "le les des et du une est dans pour qui par au aux ou",
    "german": "der die das und nicht von zu mit oder ist dem den für",
    "italian": "il di che della per non sono delle dei alla gli è",
    "portuguese": "os não uma com da do dos das ao em pelo pela",
    "spanish": "el los las y del por con una para su sus al",
}
# Chinese and Japanese put no spaces between words, so each character counts as one.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\d_\u3040-\u9fff]+")


def why_unsuited(document: Document, playbook: Playbook) -> str | None:
    """Why the playbook plainly does not fit the document, and what may; None if it may fit.

    The caller adds how to review it regardless. In doubt the answer is None.
    """
    words = Counter(_WORD.findall(document.text.lower()))
    if words.total() < _MIN_WORDS or document.partly_unread:
        return None
    if reason := _why_another_language(document, playbook, words):
        return reason
    return _why_another_kind(document, playbook, words.total()) if playbook.keywords else None


def in_its_language(document: Document, playbooks: Iterable[Playbook]) -> list[Playbook]:
    """Leave out the playbooks that would refuse the document for its language."""
    words = Counter(_WORD.findall(document.text.lower()))
    return [
        each for each in playbooks if not (words and _why_another_language(document, each, words))
    ]


def _why_another_language(
    document: Document, playbook: Playbook, words: Counter[str]
) -> str | None:
    if playbook.language and _share(words, playbook.language) < _MIN_OWN_WORDS:
        likeliest = max(_OWN_WORDS, key=lambda language: _share(words, language))
        guess = f" (it looks {likeliest.title()})" if _share(words, likeliest) > 0.1 else ""
        return (
            f"{document.name} is not in {playbook.language.title()}{guess}, as the playbook "
            f"{playbook.name!r} expects. Review a translation, or use a playbook in its language."
        )
    return None


def why_doubtful(document: Document, playbook: Playbook) -> str | None:
    """Warn of a document with few keywords. It is not refused, as real NDAs can have as few."""
    length = len(_WORD.findall(document.text))
    if not playbook.keywords or length < _MIN_WORDS or why_unsuited(document, playbook):
        return None
    places = [found.start() for found in pattern_of(*playbook.keywords).finditer(document.text)]
    announced = bool(places) and places[0] < _OPENING
    if len(places) / length >= (_VERY_FEW if announced else _FEW):
        return None
    return (
        f"It may be the wrong kind of document for the playbook {playbook.name!r} "
        f"({playbook.title}), as it uses few of the usual words. If so, review it with another."
    )


def _why_another_kind(document: Document, playbook: Playbook, length: int) -> str | None:
    def density(of: Playbook) -> float:
        return len(pattern_of(*of.keywords).findall(document.text)) / length

    if (own := density(playbook)) >= _FEW:
        return None
    others = {name: load_playbook(name) for name in builtin_names()}
    general = others.pop(GENERAL)
    if own >= _HARDLY_ANY:
        del others[_PROMOTIONS]
    better: Playbook | None = max(others.values(), key=density)
    if better and density(better) < max(_FAR_MORE * own, _FEW):
        if own >= _HARDLY_ANY:
            return None
        better = general if density(general) >= _FEW / 2 else None
    advice = (
        f"Try the playbook {better.name!r} ({better.title})"
        if better
        else "No built-in playbook fits it: check that it is the right file"
    )
    return f"{document.name} does not look like a document for {playbook.name!r}. {advice}."


def _share(words: Counter[str], language: Language) -> float:
    return sum(words[word] for word in _OWN_WORDS[language].split()) / words.total()
