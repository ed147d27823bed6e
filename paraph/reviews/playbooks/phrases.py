"""Words and phrases that a playbook tells code to look for."""

import re
import unicodedata
from functools import lru_cache

_WORD = re.compile(r"(?:[^\W_]+|[%$€£§])\*?")
_BETWEEN = r"[^\w.;%$€£§]{0,40}"


@lru_cache(maxsize=1024)
def pattern_of(*phrases: str) -> re.Pattern[str]:
    """Match any of the phrases as whole words, whatever the case, spacing, hyphens and quotes.

    `|` separates alternatives, and `*` at the end of a word stands for any ending.
    """
    choices = [choice for phrase in phrases for choice in phrase.split("|")]
    if not all(map(_WORD.search, choices)):
        raise ValueError("must hold a word, and one on each side of any '|'")
    longest_first = sorted(choices, key=len, reverse=True)
    return re.compile("|".join(map(_expression, longest_first)), re.IGNORECASE)


def _expression(choice: str) -> str:
    choice = unicodedata.normalize("NFC", choice)
    words = list(_WORD.finditer(choice))
    parts = [r"(?<!\w)" if words[0][0][0].isalnum() else ""]
    for word, following in zip(words, [*words[1:], None], strict=True):
        parts.append(re.escape(word[0]).replace(r"\*", r"\w*"))
        if following:
            # A phrase runs over a full stop only where it has one itself, as in "U.S.".
            stops = set(choice[word.end() : following.start()]) & set(".;")
            parts.append(r"\W{0,40}" if stops else _BETWEEN)
    return "".join(parts) + (r"(?!\w)" if words[-1][0][-1].isalnum() else "")
