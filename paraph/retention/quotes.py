"""Takes an erased thread's passages out of the threads that memory showed them to.

Citations are removed whole. Copies elsewhere, as in a prompt, are found by their wording. Like
clauses share much of that, so what the quoting thread has from its own documents and people stays.
"""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from paraph.retention import redacting
from paraph.retention.texts import strings, texts_in, unescaped_words, wording
from paraph.state.codec import TAG, to_json, untagged
from paraph.storage import contents, erasure, events, memory
from paraph.storage.contents import Piece
from paraph.storage.database import Transaction
from paraph.storage.runs import RunRow

ERASED = "[erased]"
_PHRASE = 5
"""So many words in a row are taken for a copy. A shorter passage must be there whole."""
_DATE = re.compile(r"\d{4}-\d\d-\d\d[-+:.\dTZ ]*")
_NAMING_NODES = ("nodes", "position", "writes")

Phrase = tuple[str, ...]


def borrowed(tx: Transaction, source: RunRow, run: RunRow) -> set[Phrase]:
    """The wording that the run's searches of memory found in the source."""
    return {
        phrase
        for piece in contents.of_run(tx, run.id, contents.RESULTS)
        for passage in _passages(untagged(json.loads(piece.content)), source.thread_id)
        for phrase in _phrases(passage)
    }


def remove(tx: Transaction, source: RunRow, run: RunRow, phrases: set[Phrase]) -> bool:
    """False if the run had kept nothing. The caller holds memory's lock, and the run's row."""
    pieces = list(contents.of_run(tx, run.id, *contents.DERIVED))
    own = map(_Lent(source.thread_id, phrases).phrases_in, set(_own_texts(tx, run)))
    lent = _Lent(source.thread_id, phrases.difference(*own))
    notes = {
        entry
        for entry, content in contents.memories(tx, run.id)
        if any(map(lent.phrases_in, texts_in(content)))
    }
    memory.forget_entries(tx, list(notes))
    # Even with nothing stored yet, its driver may have the passages in hand.
    erasure.revoke(tx, run.id)
    erasure.drop_quotes(tx, source.id, run.id)
    changes = ((piece, left) for piece in pieces if (left := lent.taken_from(piece)) is not None)
    why = {"cause": "quoted_thread_erased", "source": source.thread_id}
    return redacting.apply(tx, run.id, changes, **why)


def _passages(value: Any, thread_id: str) -> Iterator[str]:
    """What only this thread had put in the entries that a search found."""
    if isinstance(value, list):
        for item in value:
            yield from _passages(item, thread_id)
    elif _is_match(value):
        entry = value["entry"]
        its = [source for source in entry["sources"] if source["thread_id"] == thread_id]
        yield from strings([list(source["details"].values()) for source in its])
        if len(its) == len(entry["sources"]):
            yield from strings([entry["text"], list(entry["data"].values())])


def _phrases(passage: str) -> Iterator[Phrase]:
    """A date or a single word is too likely to be the quoting thread's own, such as a status."""
    found = wording(passage)
    if len(found) > 1 and not _DATE.fullmatch(passage):
        yield from _windows(found, min(len(found), _PHRASE))


def _own_texts(tx: Transaction, run: RunRow) -> Iterator[str]:
    yield run.thread_id
    for event in events.of_run(tx, run.id):
        yield from strings([(event.content or {}).get(name) for name in _NAMING_NODES])
    for piece in contents.of_run(tx, run.id, contents.INPUT, contents.MESSAGES):
        yield from texts_in(piece.content)
    for piece in contents.of_run(tx, run.id, contents.DECISIONS):
        yield json.loads(piece.content)["comment"]
    for content in contents.attached_texts(tx, run.id):
        yield from texts_in(content)


def _is_match(value: Any) -> bool:
    entry = value.get("entry") if isinstance(value, dict) else None
    return isinstance(entry, dict) and {"text", "data", "sources"} <= entry.keys()


class _Lent:
    """What one thread lent to another."""

    def __init__(self, thread_id: str, phrases: set[Phrase]) -> None:
        self._thread_id, self._phrases = thread_id, phrases
        self._lengths = {len(phrase) for phrase in phrases}
        self._blanks: dict[str, str] = {}  # most texts recur at every step

    def phrases_in(self, text: str) -> set[Phrase]:
        found = wording(text)
        return self._phrases.intersection(
            chain.from_iterable(_windows(found, length) for length in self._lengths)
        )

    def taken_from(self, piece: Piece) -> bytes | None:
        """None if it holds nothing of the kind."""
        if not piece.store.is_json:
            left = self._blanked(piece.content.decode()).encode()
            return None if left == piece.content else left
        value = json.loads(piece.content)
        left = to_json(self._without(value))
        return None if left == to_json(value) else left

    def _without(self, value: Any) -> Any:
        if isinstance(value, str):
            return self._blanked(value)
        if isinstance(value, list):
            return [self._without(item) for item in value if not self._cites(item)]
        # Text with a tag is an enum, a date or the like, and could not be read back in part.
        if isinstance(value, dict) and not (TAG in value and isinstance(value["value"], str)):
            return {k: item if k == TAG else self._without(item) for k, item in value.items()}
        return value

    def _cites(self, item: Any) -> bool:
        """Whether it is a precedent or a source from the thread, or an entry with no other."""
        fields = _fields(item)
        fields = _fields(fields.get("entry", fields))
        if "text" in fields and isinstance(sources := fields.get("sources"), list):
            return bool(sources) and all(map(self._cites, sources))
        cites = "quote" in fields or "details" in fields
        return cites and fields.get("thread_id") == self._thread_id

    def _blanked(self, text: str) -> str:
        if text not in self._blanks:
            phrases = self.phrases_in(text)
            self._blanks[text] = _blank(text, phrases) if phrases else text
        return self._blanks[text]


def _blank(text: str, phrases: set[Phrase]) -> str:
    found = unescaped_words(text)
    covered = {
        index
        for length in {len(phrase) for phrase in phrases}
        for start, window in enumerate(_windows([word.folded for word in found], length))
        if window in phrases
        for index in range(start, start + length)
    }
    parts, kept_from = [], 0
    for index in sorted(covered):
        if index - 1 not in covered:
            parts += [text[kept_from : found[index].start], ERASED]
        kept_from = found[index].end
    return "".join([*parts, text[kept_from:]])


def _windows(found: list[str], length: int) -> Iterator[Phrase]:
    return zip(*(found[start:] for start in range(length)), strict=False)


def _fields(value: Any) -> dict[str, Any]:
    """Of a record, tagged with its type or not."""
    if isinstance(value, dict) and TAG in value:
        value = value["value"]
    return value if isinstance(value, dict) else {}
