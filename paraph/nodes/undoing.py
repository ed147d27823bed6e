"""Undoing effects, newest first: for a node on a failure's route, or for a cancelled run.

An undo is an effect of its own, with its own key and ledger entry at the position of the effect
that it reverses. It is never tried again unless a person says so.
"""

import asyncio
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from langgraph.errors import GraphDrained
from langgraph.types import Command, Overwrite

from paraph.checkpoints.queries import Write
from paraph.engine.context import NodeContext, running, setting
from paraph.engine.doubts import ReachedEffect, cause_of, confirmed, found_unsent, question_key
from paraph.engine.langgraph.graphs import time_limit
from paraph.engine.node import Node
from paraph.engine.program import Graph
from paraph.engine.queries import ledger
from paraph.engine.queries.ledger import SNAPSHOT, UNDO, LedgerEntry
from paraph.engine.user_code import explain
from paraph.errors import InvalidWorkflow
from paraph.nodes.arguments import Names, names
from paraph.nodes.effects import RESTORED, Effect, NeverBegun, NotSent, call_within_limit
from paraph.nodes.snapshots import Snapshot
from paraph.runs import failpoints
from paraph.runs.position import Position
from paraph.state.checking import copied
from paraph.state.codec import to_json
from paraph.state.text import one_line
from paraph.state.views import HiddenField


def undo(*, then: Names = (), only: Names | None = None) -> Node:
    """Undo the effects that this graph has had so far, newest first, and go on to `then`.

    Route to it from an error handler or a rejection. In a subgraph it covers only that subgraph's
    effects. `only` names the effects to undo. Without `then`, the node follows its edges.
    """
    return Undo(
        names(then, "then", may_be_empty=True), None if only is None else names(only, "only")
    )


@dataclass(eq=False)
class Undo(Node):
    then: tuple[str, ...]
    only: tuple[str, ...] | None

    may_wait = False
    handles_timeout = True

    def __post_init__(self) -> None:
        self.routes = self.then

    def shape(self) -> Any:
        return ["undo", self.only and sorted(self.only)]

    def faults(self, graph: Graph) -> Iterator[str]:
        undoable = {
            "/".join((*each.path[len(graph.path) :], name))
            for each in graph.walk()
            for name, node in each.nodes.items()
            if isinstance(node, Effect) and node.undo
        }
        for name in sorted(set(self.only or ()) - undoable):
            yield f"undoes '{name}', which is no effect with `undo=` in its graph"
        if any(
            graph.builder.nodes[n].is_error_handler for n, it in graph.nodes.items() if it is self
        ):
            yield "is an undo() in a handler's place. Have the handler go to it with a Command"

    async def run(self, context: NodeContext, state: Any) -> Command[str]:
        here = context.position

        def is_ours(effect: Position) -> bool:
            name = "/".join(effect.path[len(here.scope) :])
            is_earlier = effect.within(here.scope) and effect.precedes(here)
            # After a move, an effect that this version lacks may be one of those named.
            is_known = context.graph.node_at(effect.path) is not None
            return is_earlier and (self.only is None or name in self.only or not is_known)

        updates: list[Write] = []
        for entry in await context.protect(_undo_each(context, is_ours)):
            result = json.loads(entry.result or "{}")
            in_this_graph = Position.parse(entry.position).scope == here.scope
            if in_this_graph and result.get("by") == str(here):
                updates += context.codec.decode(result["updates"]).items()
        return Command(update=_as_one_step(context, updates), goto=self.then)


def _as_one_step(context: NodeContext, updates: list[Write]) -> list[Write]:
    """Several undos may replace one field, and a step can do so only once."""
    schema, values = context.schema, copied(context.values)
    for write in updates:
        values = schema.merge(values, [write])
    replaced = {n for n, it in updates if n not in schema.reducers or isinstance(it, Overwrite)}
    replaced -= schema.unusual
    last = schema.replacing({name: values[name] for name in sorted(replaced)})
    return [*last, *(write for write in updates if write[0] not in replaced)]


async def undo_everything(context: NodeContext) -> None:
    """Undo a cancelled run's effects. Its executor calls this in place of the graph."""
    await context.protect(_undo_each(context, lambda _: True))


async def _undo_each(
    context: NodeContext, is_wanted: Callable[[Position], bool]
) -> list[LedgerEntry]:
    """Return the entries of the undos, all done. Stop at the first that needs a person."""
    async with context.cached(Undo, asyncio.Lock):  # Two branches may both ask for an undo.
        kept = await context.lease.read(lambda tx: ledger.of_kinds(tx, context.run.id, SNAPSHOT))
        snapshots, done = {entry.position: entry for entry in kept}, list[LedgerEntry]()
        for effect in reversed([*context.ledger.effects.values()]):
            position = Position.parse(effect.position)
            is_due = effect.kind == Effect.kind and effect.status in ("started", "done")
            is_due = is_due and position[0].step >= context.gates.turn_began
            if is_due and effect.position in snapshots and is_wanted(position):
                reversal = _Reversal(context, effect, Snapshot.of(snapshots[effect.position]))
                done += filter(None, [await reversal.complete()])
        return done


class _Reversal:
    """The undoing of one execution of an effect."""

    def __init__(self, asker: NodeContext, effect: LedgerEntry, snapshot: Snapshot) -> None:
        self._asker, self._effect, self._snapshot = asker, effect, snapshot
        self._position = Position.parse(effect.position)
        self._key = asker.ledger.key(self._position, UNDO)
        self._graph = asker.graph.at(self._position.path[:-1])
        node = asker.graph.node_at(self._position.path)
        self._node = node if isinstance(node, Effect) else None

    async def complete(self) -> LedgerEntry | None:
        """Return the undo's entry once it is done, or None if the effect never happened."""
        context = self._asker
        if self._effect.status != "done" and not await self._took_effect():
            return None
        first = LedgerEntry(self._key, self._effect.position, UNDO, "started", attempt=0)
        entry = context.ledger.effects.get(self._key, first)
        while entry.status != "done":
            self._show(self._effect.result)
            if entry.attempt:
                entry = await self._asked(entry, question_key(entry), cause_of(entry))
            restored = context.doubts.restore_key(self._position, self._key)
            if restored and entry.status != "done":
                entry = await self._asked(entry, restored, RESTORED)
            if entry.status != "done":
                entry = await self._attempt(entry)
        return entry

    def _unknown_fields(self, node: Effect) -> set[str]:
        """Return the fields that the effect would have set, if it was confirmed without a result.

        The state still has what they held before, which may be another payment's receipt.
        """
        if self._effect.error is None or self._effect.result != "{}":
            return set()
        if (returnable := node.may_write()) is not None:
            return returnable
        entries = self._asker.ledger.effects.values()
        done = (it for it in entries if (it.kind, it.status) == (Effect.kind, "done"))
        return {name for it in done for name in json.loads(it.result or "{}")}

    async def _took_effect(self) -> bool:
        """Settle the effect's own doubt, by its `check` or by a person."""
        effect, key = self._effect, question_key(self._effect)
        self._show(None)
        if self._node:
            context = self._own_context()
            state = self._snapshot.state(context, None)
            with setting(running, context):
                settled = await self._node.settle_doubt(
                    context, state, effect, key, cause_of(effect)
                )
        else:
            settled = await self._asked(effect, key, cause_of(effect))
        if settled.status != "done":
            await self._asker.ledger.write(found_unsent(effect))
        self._effect = settled
        return settled.status == "done"

    def _show(self, result: str | None) -> None:
        """Note what a person who is asked about the effect, or about its undo, is shown."""
        reached = ReachedEffect(self._snapshot.namespace, self._snapshot.shown(result))
        self._asker.doubts.reached[self._effect.position] = reached

    async def _asked(self, entry: LedgerEntry, key: str, reason: str) -> LedgerEntry:
        """Return the entry as `done`, or as it was if a person has allowed one more attempt."""
        row = self._asker.doubts.ask(entry, key, reason)
        if row.outcome != "retry":
            await self._asker.ledger.write(entry := confirmed(entry, row))
        return entry

    async def _attempt(self, last: LedgerEntry) -> LedgerEntry:
        asker, name = self._asker, self._position[-1].node
        asker.ledger.admit(asker.position, UNDO)
        if asker.executor.control.drain_requested and not asker.position:
            raise GraphDrained  # The worker is stopping, and another can do the rest.
        entry = replace(last, status="started", attempt=last.attempt + 1, error=None)
        with asker.lease.calling(lambda: None):
            failpoints.reach("undo.before_intent", name)
            await asker.ledger.write(entry)
            failpoints.reach("undo.before_call", name)
            try:
                entry = replace(entry, status="done", result=await self._call())
            except (NotSent, NeverBegun) as error:
                entry = replace(
                    entry, status="not_sent", error=one_line(f"it was not sent: {error}")
                )
            except Exception as error:
                entry = replace(entry, error=one_line(explain(error)))
            await asker.ledger.write(entry)
        failpoints.reach("undo.after_record", name)
        return entry

    async def _call(self) -> str:
        if not (self._node and self._node.undo):
            raise NotSent(f"version {self._asker.run.version} of the workflow has no such undo")
        context = self._own_context()
        context.inside = context.undo_key = self._key
        unknown = self._unknown_fields(self._node)
        try:
            state = self._snapshot.state(context, self._effect.result, unknown)
        except (InvalidWorkflow, ValueError) as error:
            raise NotSent(f"the state that it needs cannot be read: {error}") from None
        try:
            with setting(running, context):
                output = await call_within_limit(context, self._node.undo, state, self._key, [])
        except HiddenField:
            raise InvalidWorkflow(
                f"it needs {' or '.join(sorted(unknown))}, and the effect was confirmed without a "
                "result. Undo it by hand"
            ) from None
        failpoints.reach("undo.after_call", self._position[-1].node)
        updates = json.loads(self._node.stored_result(context, output))
        return to_json({"by": str(self._asker.position), "updates": updates}).decode()

    def _own_context(self) -> NodeContext:
        """Return the context that the effect had, with its time limit unless the asker has one."""
        assert self._graph is not None
        limit = self._asker.timeout or time_limit(self._graph, self._position[-1].node)
        namespace = self._snapshot.namespace
        return NodeContext(self._asker.executor, self._graph, self._position, namespace, {}, limit)
