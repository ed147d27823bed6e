"""Calls that change the outside world. The ledger has the intent before, and the result after."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import Any

from paraph.engine.context import NodeContext
from paraph.engine.doubts import (
    ReachedEffect,
    cause_of,
    confirmed,
    found_done,
    found_unsent,
    question_key,
)
from paraph.engine.lease import LeaseLost
from paraph.engine.node import Node
from paraph.engine.queries.commits import Commit
from paraph.engine.queries.ledger import LedgerEntry
from paraph.engine.retries import Transient, wait_for_next_attempt, with_next_attempt
from paraph.engine.time_limits import fair_timeout
from paraph.engine.user_code import call, explain
from paraph.errors import InvalidWorkflow
from paraph.nodes import snapshots
from paraph.nodes.arguments import Names, require_function
from paraph.nodes.guards import Guarded
from paraph.nodes.written_fields import fields_returnable
from paraph.runs import failpoints
from paraph.state.checking import InvalidState
from paraph.state.codec import plain
from paraph.state.text import checked_name, one_line
from paraph.state.views import HiddenField

Send = Callable[[Any, str], Any]

RESTORED = "the database was restored from a backup, and it may have been sent since"


class NotSent(Exception):
    """Raise this from an effect that is sure it did nothing, as when a connection is refused.

    The node fails, and may be retried or resumed without asking a person.
    """


class TimedOut(Transient):
    """A call took too long. LangGraph's default retry policy would not retry a TimeoutError."""


class NeverBegun(LeaseLost):
    """The intent is on the record, but the function was not called."""


def effect(
    send: Send,
    *,
    after: Names | None,
    on: Names = "approve",
    idempotent: bool = False,
    check: Send | None = None,
    unsigned: Names = (),
    role: str | None = None,
    undo: Send | None = None,
) -> Node:
    """Call `send(state, key)` once. It returns fields to update, or None.

    Args:
        after: The gate or gates that must all have approved. None says that it needs no approval.
        on: The decision, or decisions, that it acts on.
        idempotent: The receiver ignores a second call with the same key, so one in doubt is
            simply made again. Otherwise it never is, unless a person says so. Either way, no
            error handler runs while a call is in doubt: a person is asked first.
        check: `check(state, key)` looks up a call in doubt. It returns what `send` would have, or
            True, if the call took effect. Otherwise a person is asked.
        unsigned: Fields that it may read although no gate showed them.
        role: Who is asked about a call in doubt, and about an undo that fails.
        undo: `undo(state, key)` reverses the call, for `cancel(undo=True)` or an `undo()` node.
            It gets the whole state as this call left it, and a key of its own.
    """
    require_function(send, "effect")
    for name, given in {"check": check, "undo": undo}.items():
        if given is not None and not callable(given):
            raise InvalidWorkflow(
                f"`{name}=` takes a function of the state and the key, not {given!r}."
            )
    role = None if role is None else checked_name(role, "role")
    return Effect(send, after, on, unsigned, idempotent, check, role, undo)


class Effect(Guarded):
    kind = "effect"
    retries: Sequence[timedelta] = ()
    """The waits between an idempotent effect's attempts, while it raises `Transient`."""

    def __init__(
        self,
        send: Send,
        after: Names | None,
        on: Names,
        unsigned: Names,
        idempotent: bool,
        check: Send | None,
        role: str | None,
        undo: Send | None = None,
    ) -> None:
        super().__init__(after, on, unsigned)
        self.send, self.idempotent, self.check, self.role = send, idempotent, check, role
        self.undo = undo

    def shape(self) -> Any:
        return [*super().shape(), self.idempotent]

    def may_write(self) -> set[str] | None:
        return super().may_write() if self.writes_nothing_else else fields_returnable(self.send)

    async def prepare(self, context: NodeContext, state: Any, values: dict[str, Any]) -> None:
        if self.undo:
            signed = self.handed_fields(context.graph) if self.after else None
            await snapshots.keep(context, state, values, signed)

    async def perform(
        self, context: NodeContext, state: Any, entry: LedgerEntry, fresh: bool
    ) -> LedgerEntry:
        # With no gate, it may have been handed anything by a Send.
        content = context.schema.values_of(state) if self.after else plain(state)
        context.doubts.reached[entry.position] = ReachedEffect(
            context.namespace, content, asyncio.current_task()
        )
        while entry.status != "done":
            in_doubt, key = not fresh and entry.status == "started", question_key(entry)
            must_ask = in_doubt and (not self.idempotent or _has_asked(context, key))
            if self.retries and not must_ask:
                await wait_for_next_attempt(context, entry)
            # Another attempt may be the first to act, so it too needs an approval that is valid.
            is_stale = in_doubt and await self.has_gone_stale(context, entry)
            if must_ask or is_stale:
                entry = await self.settle_doubt(context, state, entry, key, cause_of(entry))
                in_doubt = False
            if is_stale and entry.status != "done":
                await context.ledger.write(entry := found_unsent(entry))
                return entry
            restored = context.doubts.restore_key(context.position)
            if entry.status != "done" and not self.idempotent and restored:
                entry = await self.settle_doubt(context, state, entry, restored, RESTORED)
            if entry.status != "done":
                attempt = entry.attempt if fresh else entry.attempt + 1
                entry = replace(entry, status="started", attempt=attempt, error=None)
                entry, fresh = await self._attempt(context, state, entry, in_doubt), False
        return entry

    async def _attempt(
        self, context: NodeContext, state: Any, entry: LedgerEntry, in_doubt: bool
    ) -> LedgerEntry:
        """Make the call. Return the entry as `done`, or in doubt for a person or a later attempt.

        `in_doubt` says that an earlier attempt may have acted, which no failure of this one undoes.
        """
        returned: list[Any] = []

        def ending() -> Commit | None:
            with suppress(Exception):  # It has not returned, or its output is invalid.
                return context.ledger.fenced(self._done(context, entry, returned[0]))
            return None

        with context.lease.calling(ending):
            return await self._call_on_the_record(context, state, entry, in_doubt, returned)

    def _done(self, context: NodeContext, entry: LedgerEntry, output: Any) -> LedgerEntry:
        return replace(entry, status="done", result=self.stored_result(context, output))

    async def _call_on_the_record(
        self,
        context: NodeContext,
        state: Any,
        entry: LedgerEntry,
        in_doubt: bool,
        returned: list[Any],
    ) -> LedgerEntry:
        ledger, name = context.ledger, context.position[-1].node
        failpoints.reach("effect.before_intent", name)
        await ledger.write(entry)
        failpoints.reach("effect.before_call", name)
        try:
            output = await call_within_limit(context, self.send, state, entry.key, returned)
            failpoints.reach("effect.after_call", name)
            entry = self._done(context, entry, output)
        except (NotSent, NeverBegun) as error:
            if in_doubt:
                reason = f"an earlier attempt may have acted, and the last was not sent: {error}"
                await ledger.write(replace(entry, error=one_line(reason)))
            else:
                await ledger.write(replace(entry, status="not_sent", error=one_line(str(error))))
            raise
        except Exception as error:
            if self.retries and isinstance(error, Transient):
                return await self._put_off(context, entry, error)
            entry = replace(entry, error=one_line(explain(error)))
            await ledger.write(entry)
            # A fault in the code is for an engineer first. The doubt is still there on resume.
            if self.idempotent or isinstance(error, InvalidState | HiddenField):
                raise
            return entry
        await ledger.write(entry)
        failpoints.reach("effect.after_record", name)
        return entry

    async def _put_off(
        self, context: NodeContext, entry: LedgerEntry, error: Transient
    ) -> LedgerEntry:
        """Record the failure with the time of the next attempt. Raise if there is to be none."""
        entry = replace(entry, error=one_line(str(error)))
        later = await with_next_attempt(context, entry, self.retries, error.retry_after)
        await context.ledger.write(later or entry)
        if later is None:
            spent = f"That was attempt {entry.attempt}, and no retry is left"
            raise type(error)(f"{error}. {spent}. Resume when it has recovered") from error
        return later

    async def settle_doubt(
        self, context: NodeContext, state: Any, entry: LedgerEntry, key: str, reason: str
    ) -> LedgerEntry:
        """Return the entry as `done`, or as it was if a person has allowed one more attempt."""
        done = None
        # Once a person has been asked, the outcome is theirs to give.
        if self.check and not _has_asked(context, key):
            try:
                # An empty result is how most look-ups say "nothing found".
                if found := await call_within_limit(context, self.check, state, entry.key, []):
                    result = self.stored_result(context, None if found is True else found)
                    done = found_done(entry, result)
            except Exception as error:
                reason += f"; looking it up failed too: {one_line(explain(error))}"
        if done is None:
            row = context.doubts.ask(entry, key, reason)
            if row.gate.outcome == "retry":
                return entry
            done = confirmed(entry, row)
        await context.ledger.write(done)
        return done


def _has_asked(context: NodeContext, key: str) -> bool:
    return context.gates.find(context.position, key) is not None


async def call_within_limit(
    context: NodeContext, function: Send, state: Any, key: str, returned: list[Any]
) -> Any:
    """Call the function within the node's time limit, unless the run ends before it can begin.

    Its output is added to `returned` at once, on its own thread, however busy the loop is.
    """
    begun = False

    def begin() -> None:
        nonlocal begun
        begun = True

    try:
        await context.lease.confirm()
        async with fair_timeout(context.timeout) as limit:
            return await call(function, state, key, on_start=begin, on_return=returned.append)
    except LeaseLost:
        if begun:
            raise
        raise NeverBegun("the run had ended before the call could begin") from None
    except TimeoutError:
        if not limit.expired():
            raise
        if returned:
            return returned[0]
        raise TimedOut(f"no answer within {context.timeout:g} s") from None
