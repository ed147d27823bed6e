"""Works out what each thread has from an erased one, and from nowhere else.

Like contracts share most of their wording, so wording alone does not show where a text came from.
A thread keeps a phrase that it has from its own sources, or from a thread that has it from theirs.
It loses one that reached it only from the erased thread, even by way of others.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from uuid import UUID

from paraph.memory.queries import memory
from paraph.retention.origins import Shown, ThreadTexts
from paraph.retention.queries import erasure
from paraph.retention.texts import PHRASE_LENGTH, Borrowing, Phrase, Phrases, phrases_of, wording
from paraph.runs.queries import runs
from paraph.runs.queries.runs import RunRow
from paraph.storage.database import Transaction

_DATE = re.compile(r"\d{4}-\d\d-\d\d[-+:.\dTZ ]*")
_SHORTEST_NAME = 5


def borrowings(
    tx: Transaction, source: RunRow, readers: Iterable[UUID]
) -> list[tuple[RunRow, Borrowing]]:
    """Return what the source's readers, their forks and their own readers have borrowed of it.

    The caller holds memory's lock. This takes the row of each run that it returns.
    """
    return _Trace(tx, source, sorted(readers)).borrowings()


def forks_of(tx: Transaction, run: RunRow) -> Iterator[RunRow]:
    """Lock and yield a run's forks that are not erased, each after its own forks."""
    for fork_id in erasure.forks_of(tx, run.thread_id):
        fork = runs.get(tx, fork_id, lock=True)
        yield from forks_of(tx, fork)
        if fork.status != "erased":
            yield fork


class _Trace:
    def __init__(self, tx: Transaction, source: RunRow, readers: list[UUID]) -> None:
        self._tx, self._source = tx, ThreadTexts(tx, source)
        self._runs: dict[str, RunRow] = {}
        self._shown: dict[str, list[Shown]] = {}
        self._taken: dict[str, set[Phrase]] = {}
        """By thread id, for every thread that has been reached."""
        self._own: dict[str, set[Phrase]] = {}
        self._noted = {
            thread_id: Borrowing.loads(stored)
            for thread_id, stored in erasure.kept_quotes(tx, source.id).items()
        }
        """What was worked out for held threads, while the source still had its data."""
        self._reach(readers)
        shown = {each for thread in self._taken for each in self._shown_to(thread)}
        self._passages = self._content_of(
            [each for each in shown if source.thread_id in each.lenders]
        )
        lent = {phrase for text in self._passages for phrase in phrases_of(wording(text))}
        self._lent = Phrases(lent.union(*(each.lent.all for each in self._noted.values())))

    def borrowings(self) -> list[tuple[RunRow, Borrowing]]:
        direct = set(self._taken)
        while self._spread():
            pass
        while self._clear():
            pass
        return [
            (self._runs[thread], Borrowing(self._lent, taken))
            for thread, taken in self._taken.items()
            if taken or thread in direct
        ]

    def _spread(self) -> bool:
        """Add what each thread was shown of the source's wording. False once nothing changes."""
        changed = False
        for thread, taken in list(self._taken.items()):
            if not (more := self._exposed(thread) - taken):
                continue
            if more := more - self._own_phrases(thread):
                changed = True
                taken |= more
                run = self._runs[thread]
                if more & self._lent.among(ThreadTexts(self._tx, run).remembered):
                    self._reach(sorted({id for id, _ in memory.quotes_of(self._tx, run.id)}))
        return changed

    def _clear(self) -> bool:
        """Drop what a thread also has from a lender that stays. False once nothing changes."""
        changed = False
        for thread, taken in self._taken.items():
            for shown in self._shown_to(thread) if taken else ():
                for lender in shown.lenders - self._erased:
                    theirs = self._lent.within(shown.text) - self._taken.get(lender or "", set())
                    changed |= not taken.isdisjoint(theirs)
                    taken -= theirs
        return changed

    def _exposed(self, thread: str) -> set[Phrase]:
        lineage = (each.thread_id for each in self._lineage(thread))
        noted = next((self._noted[each] for each in lineage if each in self._noted), None)
        found = set(noted.taken) if noted else set()
        for shown in self._shown_to(thread):
            if self._source.run.thread_id in shown.lenders and not noted:
                found |= self._lent.within(shown.text)
            for lender in shown.lenders:
                if lender and (passed_on := self._taken.get(lender)):
                    found |= self._lent.within(shown.text) & passed_on
        return found

    def _own_phrases(self, thread: str) -> set[Phrase]:
        if thread not in self._own:
            self._own[thread] = set()
            for run in self._lineage(thread):
                texts = ThreadTexts(self._tx, run)
                self._own[thread] |= texts.own(self._lent)
                self._own[thread] |= texts.filled_in(self._source, self._passages, self._lent)
        return self._own[thread]

    def _content_of(self, shown: list[Shown]) -> set[str]:
        """The texts that say something about the source's case, unlike a date or a status."""
        vocabulary = self._source.vocabulary
        # An entry that was added from outside the run need not use any word that the run was given.
        texts = {each.text for each in shown if each.part == "text"}
        from_its_case = any(vocabulary.intersection(wording(text)) for text in texts)

        def counts(each: Shown) -> bool:
            words, text = wording(each.text), each.text
            if each.part == "label" or not words or _DATE.fullmatch(text):
                return False
            if len(words) == 1 or each.part == "who":
                is_name = len(text) >= _SHORTEST_NAME and not (text.isalpha() and text.islower())
                return is_name and text in self._source.input
            is_label = len(words) < PHRASE_LENGTH and not re.search(r"\d|.[A-Z]", text)
            by_the_workflow = from_its_case and vocabulary.isdisjoint(words)
            return not (each.part == "value" and is_label and by_the_workflow)

        return {each.text for each in shown if counts(each)}

    def _reach(self, run_ids: list[UUID]) -> None:
        for run_id in run_ids:
            run = runs.get(self._tx, run_id, lock=True)
            if run.id != self._source.run.id and run.thread_id not in self._taken:
                for each in (run, *forks_of(self._tx, run)):
                    self._runs[each.thread_id] = each
                    self._taken.setdefault(each.thread_id, set())

    def _lineage(self, thread: str | None) -> Iterator[RunRow]:
        """The thread and those that it was forked from, since a fork has what its origin had."""
        while thread is not None and thread != self._source.run.thread_id:
            run = self._runs.get(thread) or runs.get(self._tx, thread)
            yield run
            thread = run.forked_from

    def _shown_to(self, thread: str) -> Iterator[Shown]:
        for run in self._lineage(thread):
            if run.thread_id not in self._shown:
                self._shown[run.thread_id] = ThreadTexts(self._tx, run).shown
            yield from self._shown[run.thread_id]

    @cached_property
    def _erased(self) -> set[str]:
        """The lenders that vouch for nothing. A held thread can still name some."""
        shown = (each for thread in self._taken for each in self._shown_to(thread))
        lenders = {lender for each in shown for lender in each.lenders if lender}
        return {self._source.run.thread_id, *erasure.erased_among(self._tx, lenders)}
