"""Runs a graph from its last checkpoint to its next stop, under one lease."""

import asyncio
import inspect
import traceback
from collections.abc import Coroutine, Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from langchain_core.runnables.config import var_child_runnable_config
from langgraph.errors import GraphDrained, GraphRecursionError, NodeTimeoutError
from langgraph.runtime import RunControl
from pydantic import ValidationError

from paraph.engine.context import NodeContext, NodeInternals, current, reading_attachments, running
from paraph.engine.doubts import Doubts
from paraph.engine.engine import Engine
from paraph.engine.langchain_tracing import destinations, untraced
from paraph.engine.langgraph import graphs
from paraph.engine.langgraph.parked import ParkingSaver
from paraph.engine.langgraph.sites import Site
from paraph.engine.langgraph.streaming import Tap
from paraph.engine.lease import Lease
from paraph.engine.ledger import Ledger
from paraph.engine.loop import for_node, is_on
from paraph.engine.parking import Parking
from paraph.engine.program import Program
from paraph.engine.queries.ledger import TOOL_CALL
from paraph.engine.schema import Schema
from paraph.engine.stops import ResumePoint, Stop
from paraph.engine.user_code import call, explain, in_own_task
from paraph.engine.waiting import AtGate, RunGates
from paraph.runs.events.threads import RunTraced
from paraph.runs.position import Position
from paraph.state.checking import InvalidState
from paraph.state.text import one_line

T = TypeVar("T")


@dataclass(eq=False)
class RunExecutor:
    """Executes a run once, from `start` to its next stop.

    All that it reads or stores goes through the lease, ledger, gates and doubts that it is handed.
    A replay hands it stand-ins for those four, and the rest runs as it did.
    """

    engine: Engine
    program: Program
    start: ResumePoint
    lease: Lease
    ledger: Ledger
    gates: RunGates
    doubts: Doubts
    control: RunControl = field(default_factory=RunControl)
    traced: bool = True
    """False turns LangChain's tracing off, whatever the workflow allows."""
    extra_steps: int = 0
    """Steps that it may take beyond the workflow's `max_steps`."""
    tap: Tap | None = None

    def __post_init__(self) -> None:
        self.cache: dict[Hashable, Any] = {}
        """See `NodeContext.cached`."""
        self._max_steps = self.program.max_steps + self.extra_steps
        self._blamed: list[tuple[Exception, Position]] = []
        self._unmerged: set[Position] = set()
        self._protected: set[asyncio.Task[Any]] = set()
        self.threads = self.engine.threads.loop.node_threads
        self.loop: asyncio.AbstractEventLoop = self.engine.threads.loop.asyncio
        """The loop that it executes on, which is the caller's for `astart` and its siblings."""
        self.is_on_callers_loop = False
        self.parking = Parking(self.start.gates, self.start.marks)
        self.saver = ParkingSaver(
            self.lease,
            self.program.codec,
            latest=self.start.checkpoint,
            check_merge=self._check_merge,
            blocking=self.for_node,
            handler_path=graphs.ERROR_HANDLER,
            # Planning ahead starts a node's clock, so a slow commit would use up its limits.
            plan_ahead=not graphs.has_limits(self.program.graph),
        )
        if self.tap:
            self.saver.on_send = self.tap.on_send
            self.tap.entrypoint = (
                next(iter(self.program.graph.builder.nodes)) if self.program.is_entrypoint else None
            )

    def for_node(self, work: Coroutine[Any, Any, T], advice: str) -> T:
        if self.lease.disowned:  # Nothing runs the loop in that process.
            work.close()
            raise self.lease.disowned
        return for_node(self.loop, work, advice)

    def site_of(self, context: NodeInternals) -> tuple[str, Hashable]:
        """Return the running task's place in its node, and what tells this attempt at it apart."""
        site = Site.here(context)
        return site.place, (site.scope, site.attempt)

    def blame(self, error: Exception, position: Position) -> None:
        """Note a node that an error passed through. A wrapper would hide it from retry policies."""
        self._blamed.append((error, position))

    async def admit_node(self) -> None:
        """Wait for the last step's commit, and raise if no node may start after it."""
        waited = self.saver.committing
        await self.saver.committed()
        self.lease.check()
        if waited and self.control.drain_requested:  # LangGraph checked this before the wait.
            raise GraphDrained

    async def protect(self, work: Coroutine[Any, Any, T]) -> T:
        """Let `work` finish even if a sibling fails: a call cut short would be left in doubt."""
        task = asyncio.create_task(work)
        self._protected.add(task)
        return await asyncio.shield(task)

    async def to_next_stop(self) -> Stop:
        """Run the graph until it finishes, fails, waits at a gate, or is asked to stop."""
        self.is_on_callers_loop = not is_on(self.loop)
        self.loop = asyncio.get_running_loop()
        stop = await self._to_next_stop()
        if self.tap:
            self.tap.stopped(failed=stop.status == "failed")
        return stop

    async def _to_next_stop(self) -> Stop:
        try:
            attached = reading_attachments(self.engine.database, self.lease.run)
            traced = self.traced and self.program.may_be_traced(self.engine.settings)
            with attached, untraced(when=not traced):
                if to := destinations():  # Record the destination before anything is sent.
                    await self.lease.commit(RunTraced(to))
                await in_own_task(self._undo if self.start.undoing else self._invoke)
            if self.gates.reached:
                self._require_merge_so_far()
            elif not self.start.undoing:
                # A run that began in format 1 may have passed an effect in doubt.
                with suppress(AtGate):
                    await self.doubts.settle_within(Position())
        except GraphDrained:
            if self.control.drain_requested:
                return Stop("queued")
            return Stop("failed", "A node raised GraphDrained, although no worker was stopping.")
        except Exception as error:
            return self._failure(error)
        finally:
            await asyncio.gather(*self._protected, return_exceptions=True)
            await self.doubts.calls.close()
        if self.gates.reached:
            return self._waiting()
        if stranded := self._stranded_effect():
            return Stop("failed", stranded)
        return Stop("done")

    async def _invoke(self) -> None:
        graph, given = self.program.graph, self.start.input
        running.set(NodeContext(self, graph, Position(), "", {}))
        state = self.program.codec.loads(given) if given else None
        try:
            await graphs.invoke(self, state, self._max_steps, await self._context())
        finally:
            await self.saver.committed()

    async def _undo(self) -> None:
        running.set(context := NodeContext(self, self.program.graph, Position(), "", {}))
        var_child_runnable_config.set(graphs.config_outside_graph(self, await self._context()))
        with suppress(AtGate):
            await self.program.undo_everything(context)

    async def _context(self) -> Any:
        if not callable(make := self.program.context):
            return make
        try:
            inspect.signature(make).bind()
        except TypeError:
            return await call(make, current())
        except ValueError:  # Some built-in classes, such as dict, have no signature.
            pass
        return await call(make)

    def _waiting(self) -> Stop:
        gates, draining = self.gates, self.control.drain_requested
        if draining and self.parking.drained:  # LangGraph reports only the gate beside it.
            return Stop("queued", requests=gates.requests)
        # A drain may also have cut short a graph that a node invoked, which nothing has noted.
        marks = None if draining else self.parking.marks(gates.awaited)
        return Stop("waiting", requests=gates.requests, waits=gates.waits, marks=marks)

    def _require_merge_so_far(self) -> None:
        """Raise now if the finished branches conflict, and not after everyone else has decided.

        LangGraph checks this too, but it is not shown the branches that finished earlier.
        """
        schema, step = self.program.graph.schema, self.saver.steps.get("")
        tasks = [task for task in step.tasks.values() if task.position] if step else []
        if step and len(tasks) > 1:
            tasks.sort(key=lambda task: Position.parse(task.position)[-1].merge_order)
            writes = (w for task in tasks for w in task.writes if w[0] in schema.hints)
            schema.merge(schema.stored_values(step.values), writes)

    def _schema(self, namespace: str) -> Schema | None:
        """Return None for a graph that a node invokes by itself."""
        path = tuple(part.partition(":")[0] for part in namespace.split("|") if part)
        graph = self.program.graph.at(path)
        return graph.schema if graph else None

    def _check_merge(self, namespace: str, values: dict[str, Any]) -> None:
        if schema := self._schema(namespace):
            values = schema.stored_values(values)
            schema.validate(values, values)

    def _bad_merges(self) -> dict[tuple[str, str], str]:
        """Find steps whose outputs are each valid, but not together. They run again on resume.

        Return a message for each, by its checkpoint's namespace and id.
        """
        found = {}
        for namespace, step in self.saver.steps.items():
            schema = self._schema(namespace)
            if schema is None or len(step.tasks) < 2:
                continue
            try:
                _require_valid_merge(schema, step.values, step.tasks.values())
            except InvalidState as error:
                positions = [Position.parse(task.position) for task in step.tasks.values()]
                names = ", ".join(sorted({f"'{position.name}'" for position in positions}))
                message = f"The outputs of the nodes {names} cannot be merged: {error}"
                found[namespace, step.checkpoint_id] = message
                for position in positions:
                    if self.program.graph.gate_at(position.path):
                        self.gates.void_input_at(position)
                self._unmerged.update(self._spoiling_waits(schema, step))
        return found

    def _spoiling_waits(self, schema: Schema, step: Any) -> set[Position]:
        """Return a faulty step's waits, if it could be merged without their signals."""
        tasks = {Position.parse(task.position): task for task in step.tasks.values()}
        nodes = {at: self.program.graph.node_at(at.path) for at in tasks}
        waits = {at for at, node in nodes.items() if node and node.is_a_wait}
        try:
            _require_valid_merge(
                schema, step.values, (tasks[at] for at in tasks if at not in waits)
            )
        except InvalidState:
            return set()
        return waits

    def _failure(self, error: Exception) -> Stop:
        bad_merges = self._bad_merges()
        # The comparison is by identity, as an exception that is a dataclass cannot be hashed.
        position = next((position for each, position in self._blamed if each is error), None)
        in_leaf = position and self.program.graph.at(position.path) is None
        if bad_merges and not in_leaf:
            *_, message = bad_merges.values()
        elif isinstance(error, GraphRecursionError) and not in_leaf:
            message = (
                f"The run took {self._max_steps} steps without stopping. "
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
            discarded=list(bad_merges),
            voided=self.gates.voided,
            unmerged=self._unmerged,
            failed_at=position,
            invalid_at=position if isinstance(error, InvalidState | ValidationError) else None,
            cause=error,
        )

    def _stranded_effect(self) -> str | None:
        """Describe an effect that waited for an approval which the run never asked for."""
        refused = (row.outcome == "reject" or row.status == "expired" for row in self.gates.rows)
        if self.start.undoing or any(refused):
            return None
        latest = {}
        for entry in self.ledger.effects.values():
            position = Position.parse(entry.position)
            latest[position.scope, position.path] = position, entry
        for position, entry in latest.values():
            if entry.status == "held" and entry.kind != TOOL_CALL:
                return f"Node '{position.name}' never ran: {entry.error}"
        return None


def _require_valid_merge(schema: Schema, values: dict[str, Any], tasks: Iterable[Any]) -> None:
    writes = [write for task in tasks for write in task.writes if write[0] in schema.hints]
    merged = schema.merge(schema.stored_values(values), writes)
    schema.validate(merged, merged.keys() & dict(writes))
