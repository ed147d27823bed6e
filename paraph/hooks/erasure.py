"""How a workflow takes part in the erasure of its threads, and in searches for a person."""

from collections.abc import Iterable, Sequence
from typing import Any

from paraph.runs.queries.runs import RunRow
from paraph.storage.database import Transaction


class ErasureHooks:
    """A thread that began with these hooks is erased only by a process that has its workflow."""

    def documents(self, input: Any, attachments: Sequence[str]) -> Sequence[str]:
        """Return the digests of the attachments that are about this thread's case.

        A search reads these, and an erasure names the other threads that still have them. Leave
        out what every thread attaches, such as a policy. `input` is the thread's, as JSON.
        """
        return attachments

    def folders(self, thread_id: str, effect_keys: Sequence[str]) -> Iterable[str]:
        """Return the names of the thread's folders in `reports` under PARAPH_HOME.

        Every worker deletes them from its own machine. The names stay in the database, so they
        must hold no personal data. `effect_keys` are the keys that the thread's effects were given.
        """
        return ()

    def forget(self, tx: Transaction, run: RunRow) -> Iterable[str]:
        """Remove what the workflow keeps of `run.thread_id` in tables of its own.

        `tx.connection` is in the erasure's transaction, so an exception undoes the whole erasure,
        and a lost connection repeats the call. Return the names of any models that were fitted on
        the thread, which the erasure lists as `refit`.
        """
        return ()
