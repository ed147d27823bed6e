"""Tell which document of a new version is which of the earlier one, by what they say."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import PurePosixPath

from paraph.reviews.documents.types import Document

_LEAST_ALIKE = 0.4
"""The share of their pairs of words that two versions have in common."""
_LEAST_WITHIN = 0.7
"""The same for the shorter one alone, since a document may have been split or much extended."""
_COPY = 0.8
"""The same for a document that is taken for another copy."""
_FEWEST_PAIRS = 30
"""A note shorter than this is found within almost any contract."""


class _Content:
    """A document's words, without the case, punctuation and layout that another format changes."""

    def __init__(self, document: Document, position: int) -> None:
        self.name, self.position, self.text = document.name, position, document.text

    @cached_property
    def pairs(self) -> frozenset[tuple[str, str]]:
        words = re.findall(r"\w+", unicodedata.normalize("NFKC", self.text).casefold())
        return frozenset(pairwise(["", *words, ""]))

    def likeness(self, other: "_Content") -> float:
        """Return a share of up to 1, or 0 if they are not versions of one document."""
        shared, sizes = len(self.pairs & other.pairs), (len(self.pairs), len(other.pairs))
        alike = 2 * shared / sum(sizes)
        within = min(sizes) >= _FEWEST_PAIRS and shared / min(sizes) >= _LEAST_WITHIN
        return alike if alike >= _LEAST_ALIKE or within else 0


def matched(
    earlier_documents: Sequence[Document], later_documents: Sequence[Document]
) -> dict[str, str]:
    """Return, by each later document's name, the name of its earlier version.

    A later document that is not listed was added, and an earlier one was removed. Names decide
    only between documents that are equally alike, or among those that are like no other.
    """
    if len(earlier_documents) == len(later_documents) == 1:
        return {later_documents[0].name: earlier_documents[0].name}
    earlier = [_Content(each, index) for index, each in enumerate(earlier_documents)]
    later = [_Content(each, index) for index, each in enumerate(later_documents)]
    found: dict[str, str] = {}

    def left() -> list[tuple[_Content, _Content]]:
        free = [old for old in earlier if old.name not in found.values()]
        return [(old, new) for new in later if new.name not in found for old in free]

    def take(candidates: list[tuple[float, _Content, _Content]]) -> None:
        # The best pair goes first. The best sum of pairs would part a document from its own copy.
        taken = set(found.values())
        for _, old, new in sorted(candidates, key=_rank, reverse=True):
            if new.name not in found and old.name not in taken:
                found[new.name] = old.name
                taken.add(old.name)

    take([(1, old, new) for old, new in left() if old.text == new.text])
    take([(alike, old, new) for old, new in left() if (alike := old.likeness(new))])
    take([(0, old, new) for old, new in left() if old.name == new.name])
    return {each.name: found[each.name] for each in later if each.name in found}


def near_copies(added: Sequence[Document], known: Sequence[Document]) -> Iterator[tuple[str, str]]:
    """Yield the name of each added document that is nearly a known one, with that one's name."""
    others = [_Content(each, index) for index, each in enumerate(known)]
    for new in (_Content(each, 0) for each in added):
        best = max(others, key=new.likeness, default=None)
        if best and best.text != new.text and new.likeness(best) >= _COPY:
            yield new.name, best.name


def _rank(candidate: tuple[float, _Content, _Content]) -> tuple[float, bool, bool, int]:
    likeness, old, new = candidate
    same_stem = PurePosixPath(old.name).stem == PurePosixPath(new.name).stem
    return likeness, old.name == new.name, same_stem, -abs(old.position - new.position)
