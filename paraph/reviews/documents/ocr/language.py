"""Tell English from another language, and either from letters that make no words."""

import re
from collections.abc import Iterable

_ENGLISH = re.compile(
    "the|and|of|to|that|shall|will|with|any|this|by|be|or|not|from|are|which|must|may|its|such|for"
    "|you|your|our|has|have|been|each|other|all|was|it|if|within|under|upon|than|their"
)
_OTHER = re.compile(
    # French, German, Spanish, Portuguese, Italian, Dutch, and some Nordic and Slavic languages.
    "les|des|une|est|pour|dans|par|que|qui|sur|aux|der|die|das|und|den|von|mit|nicht|oder|los|las"
    "|del|por|con|para|una|dos|com|não|della|che|het|een|van|och|att|og|til|jest|nie|się|lub|nebo"
)
_COMMON = frozenset(f"{_ENGLISH.pattern}|{_OTHER.pattern}".split("|"))
_WORD = re.compile(r"[^\W\d_]+")
_MALFORMED = re.compile(
    r"^[^aeiouyAEIOUYà-ÿ]*[b-df-hj-np-tv-xz][^aeiouyAEIOUYà-ÿ]*$|[a-z][A-Z].*[a-z][A-Z]|[b-df-hj-np-tv-xz]{5}"
    r"|[A-Za-z][\d$%#*+<=>^\\\[\]{|}~`][A-Za-z]|^[\d$%&#*+][A-Z]{2}|[^\x00-\x7fĀ-\U0010ffff]{3}"
)


def is_foreign(words: Iterable[str]) -> bool:
    """Whether there is prose without English's commonest words, which are half of English prose."""
    lower = [word for text in words for word in _WORD.findall(text) if word.islower()]
    english, other = (sum(bool(known.fullmatch(w)) for w in lower) for known in (_ENGLISH, _OTHER))
    return other > english + 2 or (len(lower) >= 40 and english < len(lower) / 20)


def has_sentence(lines: Iterable[str]) -> bool:
    """Whether there is more than the names, slogans and addresses of a letterhead."""
    return sum(bool(_ENGLISH.fullmatch(word)) for line in lines for word in line.split()) >= 2


def is_name(words: Iterable[str]) -> bool:
    """Whether a few words are a name, as in a logo: all in capitals or titles, with no figure."""
    return not any(
        word[0].islower() or word.lower() in ("no", "not") or any(map(str.isdigit, word))
        for word in words
    )


def has_gibberish(lines: Iterable[str]) -> bool:
    """Whether some lines in a row look like prose whose font gives the wrong letters."""
    run: list[str] = []
    for line in lines:
        if not _COMMON.isdisjoint(line.lower().split()):
            run = []
        elif len(line) >= 40:
            run = run[-60:] + line.split()
            if _is_gibberish([word[:40] for word in run if _WORD.search(word)]):
                return True
    return False


def _is_gibberish(words: list[str]) -> bool:
    long = [word for word in words if len(word) > 2]
    malformed = sum(bool(_MALFORMED.search(word)) for word in long)
    if malformed >= max(4, 0.4 * len(long)) or (len(words) < 3 and malformed and _unbroken(long)):
        return True
    plain = sum(word.isascii() and word.isalpha() and word.islower() for word in words)
    return plain >= max(18, 0.6 * len(words))


def _unbroken(words: list[str]) -> bool:
    """A wrong code for the space leaves a line as one long word. An address is one too."""
    return any(len(word) == 40 and not re.search(r"[/@_]|\.\w|\.\.|--", word) for word in words)
