"""The words in stored content, whatever their case, accents and punctuation."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from paraph.state.codec import TAG, untagged
from paraph.storage import contents, runs
from paraph.storage.database import Transaction

# Chinese and Japanese put no space between words, so each of their characters counts as one.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_ACCENTS = "\u0300-\u036f"
WORD = re.compile(f"[{_UNSPACED}]|(?:[^\\W_{_UNSPACED}][{_ACCENTS}]*)+")


def folded(word: str) -> str:
    if word.isascii():
        return word.lower()
    return re.sub(f"[{_ACCENTS}]", "", unicodedata.normalize("NFKD", word).casefold())


def words(text: str) -> list[str]:
    return [folded(word) for word in WORD.findall(text)]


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
