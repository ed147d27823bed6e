"""Where the text in one thread's record came from: its own sources, or a search of memory."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from paraph.memory.words import is_common
from paraph.retention.queries import contents
from paraph.retention.queries.contents import Piece
from paraph.retention.texts import (
    PHRASE_LENGTH,
    Phrase,
    Phrases,
    strings,
    texts_in,
    windows,
    wording,
)
from paraph.runs.queries import events
from paraph.runs.queries.runs import RunRow
from paraph.runs.types import Event
from paraph.state.codec import digest, to_json, untagged
from paraph.storage.database import Transaction

_NAMES_AND_REASONS = ("nodes", "position", "writes", "actor", "reason")
"""The fields of events that the workflow or a person filled in, and a search never did."""
_DIGEST = re.compile(r"\b[0-9a-f]{64}\b")


@dataclass(frozen=True)
class Shown:
    """A text that a search of memory returned."""

    text: str
    lenders: frozenset[str | None]
    """The threads that had stored it. None stands for someone outside any thread."""
    part: Literal["text", "value", "who", "label"]
    """A `value` is from an entry's data or details. A `label` is such as its topic or key."""
    ledger_key: str


class ThreadTexts:
    """One thread's record. It caches what it reads, so keep it only for as long as it is used."""

    def __init__(self, tx: Transaction, run: RunRow) -> None:
        self._tx, self.run = tx, run

    @cached_property
    def shown(self) -> list[Shown]:
        return [
            shown
            for piece in self._pieces(contents.RESULTS)
            for shown in _shown_in(untagged(json.loads(piece.content)), piece.at[0])
        ]

    @cached_property
    def input(self) -> set[str]:
        return {text for piece in self._pieces(contents.INPUT) for text in texts_in(piece.content)}

    @cached_property
    def given(self) -> set[str]:
        """The texts that the thread was given by its submitter and by other people."""
        texts = {self.run.thread_id, *self.input}
        for event in self._log:
            texts.update(strings([(event.content or {}).get(name) for name in _NAMES_AND_REASONS]))
        for piece in self._pieces(contents.MESSAGES):
            texts.update(texts_in(piece.content))
        for piece in self._pieces(contents.DECISIONS):
            decision = json.loads(piece.content)
            texts.update(strings([decision["comment"], decision.get("answer")]))
        for content in contents.attached_texts(self._tx, self.run.id):
            texts.update(texts_in(content))
        return texts

    @cached_property
    def vocabulary(self) -> set[str]:
        """The words that tell its case from another: those that it was given, or has read."""
        texts = (*self.given, *(text for _, result in self._reads for text in result))
        return {word for word in set().union(*map(wording, texts)) if not is_common(word)}

    @cached_property
    def stored(self) -> list[Piece]:
        return self._pieces(*contents.QUOTING)

    @cached_property
    def remembered(self) -> set[str]:
        """The texts of the thread's notes, and of what it has shared through memory."""
        found = contents.memories(self._tx, self.run.id)
        return {text for content in found for text in texts_in(content)}

    def own(self, lent: Phrases) -> set[Phrase]:
        """Return the lent phrases that the thread also has from a source of its own."""
        found = lent.among(self.given) | lent.among(self._stored_before(lent))
        for request, result in self._reads:
            found |= lent.among(result) - lent.among(request)
        return found

    def filled_in(self, source: "ThreadTexts", passages: set[str], lent: Phrases) -> set[Phrase]:
        """The fixed wording of a form that both threads filled in, each with its own case.

        A workflow that writes "Checked {name} against every list" does so in every thread. That is
        told from a copy by this thread's own word, in the very place of the source's.
        """
        theirs, ours = source.vocabulary - self.vocabulary, self.vocabulary - source.vocabulary
        texts = {text for piece in self.stored for text in texts_in(piece.content)}
        candidates = [wording(text) for text in texts | self.remembered if lent.within(text)]
        forms = [wording(passage) for passage in passages]
        found: set[Phrase] = set()
        for step in (1, -1):  # the wording after such a place, and then before it
            slots: dict[str, list[Sequence[str]]] = {}
            for form in forms:
                for rest in _after(form[::step], theirs):
                    slots.setdefault(rest[0], []).append(rest)
            for words in candidates:
                for rest in _after(words[::step], ours):
                    for other in slots.get(rest[0], ()):
                        found.update(windows(_alike(other, rest, theirs)[::step], PHRASE_LENGTH))
        return found

    def _stored_before(self, lent: Phrases) -> Iterator[str]:
        """Yield what the thread had stored before a search first showed it any of this wording."""
        if any(event.kind == "step.copied" for event in self._log):
            return  # A fork begins with whatever its origin had been shown by then.
        removals = [r for each in events.redactions_of(self._tx, self.run.id) for r in each.removed]
        # An earlier erasure may have removed the very result that first showed the wording.
        searches = {each.at[0] for each in removals if each.store == contents.RESULTS.name}
        searches |= {each.ledger_key for each in self.shown if lent.within(each.text)}
        digests: set[str | None] = set()
        for event in self._log:
            if (said := event.content) is None:
                continue
            if said.get("key") in searches:
                digests.add(said.get("request"))
                break
            digests.update(_DIGEST.findall(to_json(said).decode()))
        for piece in self.stored:
            if digest(piece.stored) in digests:
                yield from texts_in(piece.content)

    @cached_property
    def _reads(self) -> list[tuple[list[str], list[str]]]:
        """The texts of each recorded read's arguments and result.

        One with no arguments is left out, since it may have been handed anything by a closure.
        """
        results = {piece.at: piece.content for piece in self._pieces(contents.RESULTS)}
        keys = {e.content["key"] for e in self._log if e.kind == "read.done" and e.content}
        found = []
        for piece in self._pieces(contents.REQUESTS) if keys else ():
            is_read = piece.at[0] in keys and piece.at in results
            if is_read and (arguments := _arguments_in(json.loads(piece.content))):
                found.append((list(strings(arguments)), list(texts_in(results[piece.at]))))
        return found

    @cached_property
    def _log(self) -> list[Event]:
        return events.of_run(self._tx, self.run.id)

    def _pieces(self, *stores: contents.Store) -> list[Piece]:
        return list(contents.of_run(self._tx, self.run.id, *stores))


def _arguments_in(request: Any) -> list[Any]:
    """Return a `read()` call's arguments. `NodeContext.record` takes a request of any shape."""
    match request:
        case {"args": list(positional), "kwargs": dict(named)}:
            return [*positional, *named.values()]
    return []


def _shown_in(value: Any, key: str) -> Iterator[Shown]:
    if isinstance(value, list):
        for item in value:
            yield from _shown_in(item, key)
        return
    entry = value.get("entry") if isinstance(value, dict) else None
    if not (isinstance(entry, dict) and {"text", "data", "sources"} <= entry.keys()):
        return
    lenders = frozenset(source["thread_id"] for source in entry["sources"])
    yield Shown(entry["text"], lenders, "text", key)
    yield from (Shown(text, lenders, "value", key) for text in strings([*entry["data"].values()]))
    for source in entry["sources"]:
        lender = frozenset([source["thread_id"]])
        for text in strings([*source["details"].values()]):
            yield Shown(text, lender, "value", key)
        yield from (Shown(text, lender, "who", key) for text in strings(source["who"]))
        for text in strings([source["thread_id"], source["key"], entry["topic"]]):
            yield Shown(text, lender, "label", key)


def _after(words: Sequence[str], marks: set[str]) -> Iterator[Sequence[str]]:
    """What follows each run of marked words."""
    for index in range(1, len(words)):
        if words[index - 1] in marks and words[index] not in marks:
            yield words[index:]


def _alike(form: Sequence[str], words: Sequence[str], stop: set[str]) -> Sequence[str]:
    """The start of `words`, for as long as it follows the form. Figures may differ."""
    for index, (expected, word) in enumerate(zip(form, words, strict=False)):
        if word in stop or not (word == expected or (word.isdigit() and expected.isdigit())):
            return words[:index]
    return words[: len(form)]
