"""The values that a cover page or an order form gives to terms that the clauses only name.

Standard terms say "no more than the Cap Amount" and never change. The bargain is in the table.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from paraph.reviews.contract.definitions import matters
from paraph.reviews.contract.outline import per_document, texts_of, unnumbered
from paraph.reviews.documents.types import Document

_TITLED = r"[A-Z][^\W\d_]*(?:(?:[ -]| of | and )[A-Z][^\W\d_]*|-[a-z]+){0,6}"
_LABEL = re.compile(rf"({_TITLED})(?:(:?$)|:|( [^|]{{0,120}}\|))")
_WORD = re.compile(r"[^\W_]+|[^\w\s-]")
_OPENERS = frozenset({"The", "A", "An", "Any", "All", "Each", "No", "If"})
_BELOW_A_LABEL = 2
"""A label that stands alone may have a line of explanation, and its value may look like a label."""
_LONGEST_ENTRY = 12


class KeyTerm(NamedTuple):
    label: str
    passages: range
    """Those of its label and its value."""


def key_terms_in(document: Document, text: str) -> list[KeyTerm]:
    """Return the document's entries whose labels a text uses. The text may be another's."""
    words = _WORD.findall(text)
    stems, entries, found = [_stem(word) for word in words], _entries(document), []
    for at, word in enumerate(words):
        for label, entry in entries.get(stems[at], ()) if word[0].isupper() else ():
            end = at + len(label)
            if stems[at:end] == label and (len(label) > 1 or _stands_alone(words, at)):
                found.append(entry)
    return list(dict.fromkeys(found))


def _stands_alone(words: list[str], at: int) -> bool:
    """The "Date" of a signature is not the one in "Effective Date"."""
    beside = (*words[max(at - 1, 0) : at], *words[at + 1 : at + 2])
    return not any(word[0].isupper() and word not in _OPENERS for word in beside)


def _stem(word: str) -> str:
    return word.casefold().removesuffix("s")


@per_document
def _entries(document: Document) -> dict[str, list[tuple[list[str], KeyTerm]]]:
    """By its label's first word, return each entry with all of those words."""
    found: dict[str, list[tuple[list[str], KeyTerm]]] = {}
    for entry in _labelled(texts_of(document)):
        if matters(document, entry.label):
            stems = [_stem(word) for word in _WORD.findall(entry.label)]
            found.setdefault(stems[0], []).append((stems, entry))
    return found


def _labelled(texts: tuple[str, ...]) -> Iterator[KeyTerm]:
    labels = [_LABEL.match(unnumbered(text)) for text in texts]
    numbered = [text[:1].isdigit() and unnumbered(text) != text for text in texts]
    for index, label in enumerate(labels):
        is_alone = label is not None and label[2] is not None
        if not label or (is_alone and numbered[index]):
            continue  # That is a clause's heading.
        end = index + 1
        while end < min(len(texts), index + _LONGEST_ENTRY):
            is_value = is_alone and end <= index + _BELOW_A_LABEL
            if (numbered[end] or labels[end]) and not is_value:
                break
            end += 1
        words = label[1].split()
        # In a row, the label's cell may run on into a line that explains it.
        for length in range(1 if label[3] else len(words), len(words) + 1):
            yield KeyTerm(" ".join(words[:length]), range(index, end))
