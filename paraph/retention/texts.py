"""The words in stored content, whatever their case, accents and punctuation."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Any, NamedTuple
from uuid import UUID

from paraph.state.codec import TAG, untagged
from paraph.storage import contents, runs
from paraph.storage.database import Transaction

# Chinese and Japanese put no space between words, so each of their characters counts as one.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_ACCENTS = "\u0300-\u036f"
_WORD = re.compile(f"[{_UNSPACED}]|(?:[^\\W_{_UNSPACED}][{_ACCENTS}]*)+")
_ESCAPE_OR_CHARACTER = re.compile(r"\\{1,8}(?:u([0-9a-fA-F]{4})|([nrt]))|.", re.DOTALL)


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
    """For text that may have JSON inside it, as prompts and replies do."""
    if "\\" not in text:
        return words(text)
    units = list(_ESCAPE_OR_CHARACTER.finditer(text))
    plain = "".join(
        chr(int(each[1], 16)) if each[1] else " " if each[2] else each[0] for each in units
    )
    return [
        Word(word, units[start].start(), units[end - 1].end()) for word, start, end in words(plain)
    ]


def texts_in(content: bytes) -> Iterator[str]:
    """Each text of JSON, keys included. Anything else is one text."""
    try:
        return strings(json.loads(content))
    except (ValueError, RecursionError):
        return iter([content.decode(errors="replace")])


def strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from strings(value.get("value") if TAG in value else [*value, *value.values()])
    elif isinstance(value, list):
        for item in value:
            yield from strings(item)


def documents_of(tx: Transaction, run: runs.RunRow) -> list[str]:
    """The run's attachments, less a review's playbook and weights, which all reviews share."""
    if run.workflow != "review":
        return contents.attached(tx, run.id)
    return [
        document[name]
        for document in _input(tx, run.id).get("documents", ())
        for name in ("sha256", "text_sha256")
    ]


def _input(tx: Transaction, run_id: UUID) -> dict[str, Any]:
    given: dict[str, Any] = untagged(json.loads(runs.input_of(tx, run_id) or "{}"))
    return given
