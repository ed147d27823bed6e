"""Look for signs that a page's font gives other letters than those which it draws."""

import re
from collections import defaultdict
from collections.abc import Iterator
from unicodedata import east_asian_width

from paraph.reviews.documents.ocr.language import has_gibberish
from paraph.reviews.documents.pdf.fragments import Fragment, PageText

_MOST_UNMAPPED = 20
"""Bullets and other signs account for up to this many characters that stand for no letter."""
_LEADER = re.compile(r"(?:[.·…_-] ?){4,}")
_STAND_IN = re.compile(r"(?<=[a-z])[!#$%*<=>?@^~\ufffdƟƩƫ\dA-Z](?=[a-z])")
_PLAIN_WORD = re.compile(r"[A-Za-z][^\s/.:_@=]{3,30}")
_PUNCTUATION = ".,;:!?()“”\"'"


def may_be_garbled(text: PageText) -> bool:
    # The dots of a contents page would make each of its headings as long as a line of prose.
    lines = (_LEADER.sub(" ", fragment.text) for fragment in text.fragments)
    if text.unmapped > _MOST_UNMAPPED or has_gibberish(lines):
        return True
    return any(map(_is_too_narrow, text.fragments))


def broken_words(text: PageText) -> set[str]:
    """Words in which a sign stands for a letter or a ligature, as in "no>fy" and "no5ce"."""
    by_sign: dict[str, set[str]] = defaultdict(set)
    for sign, word in _words_with_stand_ins(text):
        by_sign[sign].add(word)
    # Names such as "log4j" and "macOS" have a digit or a capital inside too, but seldom the same.
    return {
        word
        for sign, words in by_sign.items()
        if len(words) >= 3 or not (sign.isascii() and sign.isalnum())
        for word in words
    }


def _words_with_stand_ins(text: PageText) -> Iterator[tuple[str, str]]:
    for fragment in text.fragments:
        for token in fragment.text.split() if _STAND_IN.search(fragment.text) else ():
            word = token.strip(_PUNCTUATION)
            found = _STAND_IN.search(word)
            is_name = found and found[0].isupper() and found[0].isascii() and word[0].isupper()
            if found and not is_name and _PLAIN_WORD.fullmatch(word):
                yield found[0], word


def _is_too_narrow(fragment: Fragment) -> bool:
    """Chinese, Japanese and Korean letters are as wide as they are high, and Latin ones are not."""
    if fragment.text.isascii():
        return False
    wide = sum(east_asian_width(letter) == "W" for letter in fragment.text)
    return wide > 15 and fragment.right - fragment.left < 0.75 * wide * fragment.size
