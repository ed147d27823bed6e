"""Matching by words, in the archive and in any list of passages."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

_WORD = re.compile(r"[^\W_]{1,60}")
_CONTRACTED_NOT = re.compile(r"(?<=\bcan)not\b|(?<=\bcan)['’]t\b|n['’]t\b")
_ENDING = re.compile(
    r"(?<=...)(?:ations?|at(?:e[ds]?|ing)|ments?|ing|als?|ie[ds]|e[ds]|[ey]|(?<!s)s)$"
)
# No negation is listed as common: "not" is often all that tells two passages apart.
_COMMON = re.compile(
    r"an?|and|are|as|at|be|by|did|do|does|for|from|how|in|is|it|of|on|or|s|that|the|this|to|was"
    r"|were|what|when|which|who|why|with"
)


def words(text: str) -> list[str]:
    folded = unicodedata.normalize("NFKC", text).casefold()
    return _WORD.findall(_CONTRACTED_NOT.sub(" not", folded))


def is_common(word: str) -> bool:
    """Whether it is too frequent to say anything about a text."""
    return bool(_COMMON.fullmatch(word))


def rarity(among: int, found_in: int) -> float:
    """Weigh a term. One found nowhere counts as found once, or it would drown the others."""
    return 1 + math.log((among + 1) / (max(found_in, 1) + 1))


def rank(query: str, passages: Sequence[str], *, limit: int = 5) -> list[tuple[int, float]]:
    """Return the indexes and BM25 scores of the best passages that have a word of the query.

    It runs in this process, with no database or model.
    """
    counted = [_stems(passage) for passage in passages]
    lengths = [stems.total() for stems in counted]
    usual = sum(lengths) / len(lengths) if lengths else 0
    scores: dict[int, float] = {}
    for stem in _stems(query):
        having = [index for index, stems in enumerate(counted) if stem in stems]
        weight = math.log(1 + (len(counted) - len(having) + 0.5) / (len(having) + 0.5))
        for index in having:
            times, dilution = counted[index][stem], 0.25 + 0.75 * lengths[index] / usual
            scores[index] = scores.get(index, 0) + weight * 2.2 * times / (times + 1.2 * dilution)
    return sorted(scores.items(), key=lambda scored: (-scored[1], scored[0]))[:limit]


@lru_cache(maxsize=8192)  # a document's passages are ranked for one query after another
def _stems(text: str) -> Counter[str]:
    return Counter(_ENDING.sub("", word) for word in words(text) if not is_common(word))
