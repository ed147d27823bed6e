"""Changes to the same Postgres, committed together with their ledger entry: exactly once."""

import inspect
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

import psycopg
from psycopg.pq import TransactionStatus

from paraph.engine.context import NodeContext
from paraph.engine.lease import LeaseLost
from paraph.engine.node import Node
from paraph.engine.queries import commits, ledger
from paraph.engine.queries.ledger import LedgerEntry
from paraph.engine.user_code import call
from paraph.errors import InvalidWorkflow
from paraph.nodes.arguments import Names, require_function
from paraph.nodes.effects import TimedOut
from paraph.nodes.guards import Guarded
from paraph.runs import failpoints
from paraph.storage.database import Connection, Transaction

Change = Callable[[Any, Connection], Any]


def transaction(
    change: Change, *, after: Names | None, on: Names = "approve", unsigned: Names = ()
) -> Node:
    """Run `change(state, connection)` in a transaction that also records it as done.

    It returns fields to update, or None. It may be called again after a rollback, so it must do
    nothing but use the connection. The other arguments are those of `effect`.
    """
    require_function(change, "transaction")
    if inspect.iscoroutinefunction(change):
        raise InvalidWorkflow("transaction() takes a plain function, as its connection is sync.")
    return TransactionNode(change, after, on, unsigned)


class TransactionNode(Guarded):
    kind = "transaction"

    def __init__(self, change: Change, after: Names | None, on: Names, unsigned: Names) -> None:
        super().__init__(after, on, unsigned)
        self.change = change

    async def perform(
        self, context: NodeContext, state: Any, entry: LedgerEntry, fresh: bool
    ) -> LedgerEntry:
        database, name = context.engine.database, context.position[-1].node
        failpoints.reach("effect.before_intent", name)
        with context.lease.noting_outage():
            done: LedgerEntry = await call(
                database.persist, lambda: self._attempt(context, state, entry)
            )
        context.ledger.remember(done)
        failpoints.reach("effect.after_record", name)
        return done

    def _attempt(self, context: NodeContext, state: Any, entry: LedgerEntry) -> LedgerEntry:
        database, held, name = context.engine.database, context.run, context.position[-1].node

        def earlier_result(tx: Transaction) -> LedgerEntry | None:
            # The lock waits out a commit of ours whose reply was lost.
            context.lease.lock_run(tx)
            return ledger.find(tx, held.id, entry.key)

        if (found := database.run(held.tenant, earlier_result)) and found.status == "done":
            return found
        with database.for_node(held.tenant, context.timeout) as connection:
            failpoints.reach("effect.before_call", name)
            # It may have waited long for the connection.
            context.lease.confirm_in(Transaction(connection, held.tenant))
            with _watched(connection, context.settings.lease_seconds / 4, context.timeout):
                output = self._change_within_transaction(state, connection)
            failpoints.reach("effect.after_call", name)
            done = replace(entry, status="done", result=self.stored_result(context, output))
            # This comes last, so that the run's row is locked only for the commit.
            if commits.send(connection, [context.ledger.fenced(done)]) != [True]:
                raise LeaseLost
        return done

    def _change_within_transaction(self, state: Any, connection: Connection) -> Any:
        """Refuse a function that ends the transaction, or a rollback would be recorded as done."""
        with suppress(psycopg.Rollback):
            output = self.change(state, connection)
            with connection.lock:  # Without it, the status may be that of a keep-alive.
                if connection.info.transaction_status != TransactionStatus.IDLE:
                    return output
        raise InvalidWorkflow(
            "it ended the transaction itself. Return to commit, or raise an error to roll back"
        )


@contextmanager
def _watched(connection: Connection, beat: float, timeout: float | None) -> Iterator[None]:
    """Keep a slow function's transaction alive, within its time-out.

    The server ends an idle transaction along with the lease, or a frozen process would hold its
    locks for ever. The function is never abandoned, since its thread could still commit.
    """
    ended, began = threading.Event(), time.monotonic()

    def keep_alive() -> None:
        while not ended.wait(beat):
            with suppress(psycopg.Error):
                connection.execute("select")

    if timeout:
        connection.execute(f"set local statement_timeout = {max(round(timeout * 1000), 1)}")
    pinger = threading.Thread(target=keep_alive, name="paraph-transaction", daemon=True)
    pinger.start()
    try:
        yield
    finally:
        ended.set()
        pinger.join()
    if timeout and time.monotonic() - began > timeout:
        raise TimedOut(f"it took more than {timeout:g} s, and was rolled back")
