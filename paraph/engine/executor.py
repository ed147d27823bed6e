"""Runs a graph from its last checkpoint to its next stop, under one lease."""

import asyncio
import traceback
from collections.abc import Coroutine, Hashable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from langchain_core.runnables import RunnableConfig
from langgraph._internal._constants import CONFIG_KEY_CHECKPOINTER, CONFIG_KEY_SCRATCHPAD
from langgraph.errors import GraphDrained, GraphRecursionError, NodeTimeoutError
from langgraph.runtime import RunControl
from pydantic import ValidationError

from paraph.checkpoints.saver import FencedSaver
from paraph.engine import telemetry
from paraph.engine.context import NodeContext, reading_attachments, running
from paraph.engine.doubts import Doubts
from paraph.engine.engine import Engine
from paraph.engine.langchain_tracing import destinations, untraced
from paraph.engine.langgraph.answers import outermost_scratchpad
from paraph.engine.lease import Lease
from paraph.engine.ledger import Ledger
from paraph.engine.program import Program
from paraph.engine.schema import Schema
from paraph.engine.stops import ResumePoint, Stop
from paraph.engine.user_code import explain, in_own_task
from paraph.engine.waiting import AtGate, RunGates
from paraph.runs.events.threads import RunTraced
from paraph.runs.position import Position
from paraph.state.checking import InvalidState
from paraph.state.text import one_line

T = TypeVar("T")


@dataclass(frozen=True)
class _BadMerge:
    namespace: str
    checkpoint_id: str
    message: str


class RunExecutor:
    saver: FencedSaver

    def __init__(
        self,
        engine: Engine,
        program: Program,
        lease: Lease,
        progress: ResumePoint,
        control: RunControl,
    ) -> None:
        self.engine, self.program, self.lease = engine, program, lease
        self.gates = RunGates(progress.gates, progress.passed)
        self.ledger = Ledger(lease, progress.effects)
        self.doubts = Doubts(self, progress.decided_since_restore)
        self._progress, self._control = progress, control
        self._caller = telemetry.caller()
        self._blamed: list[tuple[Exception, Position]] = []
        self.cache: dict[Hashable, Any] = {}
        """See `NodeContext.cached`."""
        self._protected: set[asyncio.Task[Any]] = set()

    def blame(self, error: Exception, position: Position) -> None:
        """Note the innermost node that an error passed through. Retry policies need its type."""
        self._blamed.append((error, position))

    def _blamed_for(self, error: Exception | None) -> Position | None:
        # By identity, as an exception that is a dataclass cannot be hashed.
        return next((position for each, position in self._blamed if each is error), None)

    async def admit_node(self) -> None:
        """Wait for the last step's commit, and raise if no node may start after it."""
        waited = self.saver.committing
        await self.saver.committed()
        self.lease.check()
        if waited and self._control.drain_requested:  # LangGraph looked before the wait
            raise GraphDrained

    async def protect(self, work: Coroutine[Any, Any, T]) -> T:
        """Let `work` finish even if a sibling fails: a call cut short would be left in doubt."""
        task = asyncio.create_task(work)
        self._protected.add(task)
        return await asyncio.shield(task)

    async def to_next_stop(self) -> Stop:
        with telemetry.drive(self.lease.run, self._caller) as report:
            stop = await self._drive()
            report("lost" if self.lease.lost else stop.status)
        return stop

    async def _drive(self) -> Stop:
        try:
            attached = reading_attachments(self.engine.database, self.lease.run)
            with attached, untraced(when=not self._may_be_traced()):
                if to := destinations():  # On the record before anything leaves.
                    await self.lease.commit(RunTraced(to))
                await in_own_task(self._invoke)
            if not self.gates.reached:
                # A run that began in format 1 may have passed an effect in doubt.
                with suppress(AtGate):
                    await self.doubts.settle_within(Position())
        except GraphDrained:
            if self._control.drain_requested:
                return Stop("queued")
            return Stop("failed", "A node raised GraphDrained, although no worker was stopping.")
        except Exception as error:
            return self._failure(error)
        finally:
            await asyncio.gather(*self._protected, return_exceptions=True)
        if self.gates.reached:
            return Stop("waiting", requests=self.gates.requests)
        if stranded := self._stranded_effect():
            return Stop("failed", stranded)
        return Stop("done")

    def _may_be_traced(self) -> bool:
        return self.program.may_be_traced(self.engine.settings)

    async def _invoke(self) -> None:
        run, graph, codec = self.lease.run, self.program.graph, self.program.codec
        latest, given = self._progress.checkpoint, self._progress.input
        self.saver = FencedSaver(
            self.lease,
            codec,
            latest=latest,
            check_merge=self._check_merge,
            for_node=self.engine.threads.loop.for_node,
            # Otherwise a slow database would use up a node's time or its attempts.
            plan_ahead=not any(n.timeout or n.retry_policy for n in graph.compiled.nodes.values()),
        )
        running.set(NodeContext(self, graph, Position()))
        config: RunnableConfig = {
            "configurable": {
                "thread_id": str(run.id),
                CONFIG_KEY_CHECKPOINTER: self.saver,
                CONFIG_KEY_SCRATCHPAD: outermost_scratchpad(),
            },
            "recursion_limit": self.program.max_steps,
        }
        no_output: Any = []
        try:
            await graph.compiled.ainvoke(
                codec.loads(given) if given else None,
                config,
                stream_mode=no_output,
                durability="sync",
                control=self._control,
            )
        finally:
            await self.saver.committed()

    def _schema(self, namespace: str) -> Schema | None:
        """None for a graph that a node invokes by itself."""
        path = tuple(part.partition(":")[0] for part in namespace.split("|") if part)
        graph = self.program.graph.at(path)
        return graph.schema if graph else None

    def _check_merge(self, namespace: str, values: dict[str, Any]) -> None:
        if schema := self._schema(namespace):
            schema.validate(values, values)

    def _bad_merges(self) -> list[_BadMerge]:
        """Steps whose outputs are each valid, but not together. They are run again on resume."""
        found = []
        for namespace, step in self.saver.steps.items():
            schema = self._schema(namespace)
            if schema is None or len(step.tasks) < 2:
                continue
            writes = [
                w for task in step.tasks.values() for w in task.writes if w[0] in schema.hints
            ]
            try:
                schema.validate(schema.merge(schema.values_of(step.values), writes), dict(writes))
            except InvalidState as error:
                positions = [Position.parse(task.position) for task in step.tasks.values()]
                names = ", ".join(sorted({f"'{position.name}'" for position in positions}))
                message = f"The outputs of the nodes {names} cannot be merged: {error}"
                found.append(_BadMerge(namespace, step.checkpoint_id, message))
                for position in positions:
                    if self.program.graph.gate_at(position.path):
                        self.gates.void_input_at(position)
        return found

    def _failure(self, error: Exception) -> Stop:
        bad_merges = self._bad_merges() if hasattr(self, "saver") else []
        position = self._blamed_for(error)
        if bad_merges and not (position and self._is_leaf(position)):
            message = bad_merges[-1].message
        elif isinstance(error, GraphRecursionError):
            message = (
                f"The run took {self.program.max_steps} steps without stopping. "
                "Bound its loop, or raise Workflow(max_steps=...)"
            )
        elif isinstance(error, NodeTimeoutError):
            message = str(error)
        elif position:
            message = f"Node '{position.name}' failed: {explain(error)}"
        else:
            message = explain(error)
        return Stop(
            "failed",
            one_line(message),
            details="".join(traceback.format_exception(error)),
            discarded=[(merge.namespace, merge.checkpoint_id) for merge in bad_merges],
            voided=self.gates.voided,
            failed_at=position,
            invalid_at=position if isinstance(error, InvalidState | ValidationError) else None,
        )

    def _is_leaf(self, position: Position) -> bool:
        return self.program.graph.at(position.path) is None

    def _stranded_effect(self) -> str | None:
        """An effect that waited for an approval which the run then never asked for."""
        if any(row.gate.outcome == "reject" for row in self.gates.rows):
            return None
        latest = {}
        for entry in self.ledger.effects.values():
            position = Position.parse(entry.position)
            latest[position.scope, position.path] = position, entry
        for position, entry in latest.values():
            if entry.status == "held":
                return f"Node '{position.name}' never ran: {entry.error}"
        return None
