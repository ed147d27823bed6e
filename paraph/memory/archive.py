"""`app.memory`: a tenant's archival memory, from outside any run."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar
from uuid import UUID, uuid4

from paraph.engine.engine import Engine
from paraph.errors import Conflict, InvalidInput, NotFound, Unavailable
from paraph.memory import searching
from paraph.memory.embedding import NO_PGVECTOR, Embeddings, embedder_of
from paraph.memory.queries import memory, memory_search
from paraph.memory.storing import MemoBatch
from paraph.memory.types import Entry, Match, Memo, Query
from paraph.runs.queries import runs
from paraph.state.text import check_names
from paraph.storage.database import Transaction

T = TypeVar("T")

_EMBEDDED_AT_A_TIME = 64


class Archive:
    """Nothing here is recorded in a run. In a node, use the functions of `paraph.memory`."""

    def __init__(self, engine: Engine, tenant: str) -> None:
        self._engine, self._tenant = engine, tenant

    def use(self, embeddings: Embeddings, *, name: str | None = None) -> None:
        """Embed with a LangChain object, in all of this `Paraph`'s runs.

        `name` tells its vectors from another model's. The default is its class and its `model`.
        """
        embedder_of(self._engine).use(embeddings, name)

    def add(
        self, memos: Iterable[Memo], *, thread_id: str | None = None, embed: bool = True
    ) -> list[int]:
        """Store shared entries, and return their ids. `thread_id` names their source."""
        batch, write_id = MemoBatch(memos), str(uuid4())
        if embed:
            batch.embed(self._engine, self._tenant)

        def write(tx: Transaction) -> list[int]:
            memory.lock(tx, memory.SHARED)  # Always lock the shelf before the run's row.
            run = None if thread_id is None else runs.require(tx, thread_id, lock=True)
            if run and run.status == "erased":
                raise Conflict(f"The thread '{run.thread_id}' was erased. Name another source.")
            return batch.store(tx, memory.SHARED, run.id if run else None, write_id)

        return self._run(write)

    def search(
        self,
        query: str,
        *,
        kind: str | None = None,
        topic: str | None = None,
        thread_id: str | None = None,
        limit: int = 5,
        embed: bool = True,
    ) -> list[Match]:
        """Return the relevant matches, best first. `thread_id` adds that run's notes."""
        asked = [Query(text=query, kind=kind, topic=topic)]
        return self.search_many(asked, thread_id=thread_id, limit=limit, embed=embed)[0]

    def search_many(
        self,
        queries: Sequence[str | Query],
        *,
        thread_id: str | None = None,
        limit: int = 5,
        embed: bool = True,
    ) -> list[list[Match]]:
        asked, shelves = searching.checked_queries(queries, limit), [memory.SHARED]
        if run_id := self._run_id(thread_id):
            shelves.append(str(run_id))
        return searching.search(self._engine, self._tenant, shelves, asked, limit, embed)

    def entries(
        self,
        *,
        kind: str | None = None,
        topic: str | None = None,
        thread_id: str | None = None,
        live_only: bool = True,
        before: int | None = None,
        limit: int = 100,
    ) -> list[Entry]:
        """List shared entries, newest first, or all that one thread stored, notes included.

        For the next page, pass the last one's id as `before`.
        """
        check_names(kind=kind, topic=topic)
        _check_numbers(limit, *([] if before is None else [before]))
        run_id = self._run_id(thread_id)
        return self._run(
            lambda tx: memory.newest(tx, run_id, kind, topic, live_only, before, limit)
        )

    def forget(self, *ids: int) -> int:
        """Delete entries, with all their sources. What they had superseded stands again."""
        _check_numbers(*ids)
        if unknown := set(ids) - self._run(lambda tx: memory.entries(tx, ids, 1)).keys():
            raise NotFound(f"There is no entry {min(unknown)}. `paraph memory list` shows them.")
        return self._run(lambda tx: memory.forget_entries(tx, ids))

    def forget_thread(self, thread_id: str) -> int:
        """Delete a thread's notes and its part in shared entries. Count the entries touched."""
        return self._run(lambda tx: memory.forget_run(tx, runs.require(tx, thread_id).id))

    def forget_expired(self) -> int:
        return self._run(memory.forget_expired)

    def embed(self) -> int:
        """Give a vector to each entry that has none of the present model, and count them."""
        embedder = embedder_of(self._engine)
        if not embedder.wanted:
            raise InvalidInput("The setting memory.embeddings is 'none'. Name a model there.")
        if not self._run(memory_search.pgvector_schema):
            raise Unavailable(NO_PGVECTOR)
        (sample,) = embedder.vectors(["sample"], patient=True)
        waiting = partial(memory.unembedded, model=sample.model, limit=_EMBEDDED_AT_A_TIME)
        count = last = 0
        while texts := self._run(partial(waiting, after=last)):
            vectors = embedder.vectors(list(texts.values()))
            self._run(partial(_set_vectors, ids=list(texts), vectors=vectors))
            count, last = count + len(texts), max(texts)
        return count

    def _run_id(self, thread_id: str | None) -> UUID | None:
        if thread_id is None:
            return None
        return self._run(lambda tx: runs.require(tx, thread_id).id)

    def _run(self, work: Callable[[Transaction], T]) -> T:
        return self._engine.database.run(self._tenant, work)


def _set_vectors(tx: Transaction, ids: list[int], vectors: list[memory.Vector]) -> None:
    memory.lock(tx, memory.SHARED)
    memory.set_vectors(tx, ids, vectors)


def _check_numbers(*numbers: object) -> None:
    for number in numbers:
        if type(number) is not int or not 0 <= number < 2**63:
            raise InvalidInput(f"{number!r} is not an entry's id or a count. Give a whole number.")
