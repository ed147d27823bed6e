"""The words in stored content, whatever their case, accents and punctuation."""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from paraph.hooks.erasure import ErasureHooks
from paraph.runs.queries import attachments, runs
from paraph.state.codec import TAG, displayed
from paraph.storage.database import Transaction

# Chinese and Japanese put no space between words, so each of their characters counts as one.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_ACCENTS = "\u0300-\u036f"
_WORD = re.compile(f"[{_UNSPACED}]|(?:[^\\W_{_UNSPACED}][{_ACCENTS}]*)+")
_ASCII_WORD = re.compile("[a-z0-9]+")
_ESCAPE = re.compile(r"\\{1,8}(?:u([0-9a-fA-F]{4})|[nrt])")


class Word(NamedTuple):
    folded: str
    start: int
    end: int


def folded(word: str) -> str:
    if word.isascii():
        return word.lower()
    return re.sub(f"[{_ACCENTS}]", "", unicodedata.normalize("NFKD", word).casefold())


def words(text: str) -> list[Word]:
    return [Word(folded(match[0]), *match.span()) for match in _WORD.finditer(text)]


def unescaped_words(text: str) -> list[Word]:
    """Return the words of text that may have JSON's escapes in it, as prompts and replies do."""
    starts: list[int] = []  # where each character of the unescaped text began
    after = 0
    for escape in _ESCAPE.finditer(text):
        starts += range(after, escape.start() + 1)
        after = escape.end()
    starts += range(after, len(text) + 1)
    return [Word(word, starts[start], starts[end]) for word, start, end in words(_unescaped(text))]


def wording(text: str) -> list[str]:
    """What `unescaped_words` finds, without their places, which take most of its time."""
    text = _unescaped(text)
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    return [folded(word) for word in _WORD.findall(text)]


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)) if escape[1] else " ", text)


def texts_in(content: bytes) -> Iterator[str]:
    """Each text of JSON, keys included. Anything else is one text, unless it is binary."""
    try:
        return strings(json.loads(content))
    except (ValueError, RecursionError):
        return iter([] if b"\0" in content else [content.decode(errors="replace")])


def strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from strings(value.get("value") if TAG in value else [*value, *value.values()])
    elif isinstance(value, list):
        for item in value:
            yield from strings(item)


def documents_of(tx: Transaction, hooks: ErasureHooks, run: runs.RunRow) -> Sequence[str]:
    """Return the digests of the attachments that the run's workflow counts as its documents."""
    if not (attached := sorted(attachments.of_run(tx, run.id))):
        return []
    return hooks.documents(displayed(json.loads(runs.input_of(tx, run.id) or "{}")), attached)
