"""Runs one node in LangGraph's place, and lets only valid output and known routes through."""

import asyncio
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from langchain_core.runnables import Runnable, RunnableConfig
from langchain_core.runnables.config import var_child_runnable_config
from langgraph._internal._config import recast_checkpoint_ns
from langgraph._internal._constants import (
    CONFIG_KEY_NODE_ERROR,
    CONFIG_KEY_READ,
    CONFIG_KEY_READ_STATE,
    CONFIG_KEY_SEND,
    CONFIG_KEY_TASK_ID,
    PUSH,
)
from langgraph.errors import GraphBubbleUp, GraphInterrupt, ParentCommand, is_invalid_resume
from langgraph.types import Command

from paraph.checkpoints.queries import Write
from paraph.engine import replies, telemetry
from paraph.engine.context import NodeContext, running, setting
from paraph.engine.langgraph import breakpoints
from paraph.engine.langgraph.agents import has_only_sync_form, is_sync_function
from paraph.engine.langgraph.answers import Answers, answering
from paraph.engine.langgraph.caching import NodeCache
from paraph.engine.langgraph.channels import Channels, unpacked
from paraph.engine.langgraph.observing import is_observed, observed
from paraph.engine.langgraph.sharing import Fields
from paraph.engine.langgraph.subgraphs import enter
from paraph.engine.loop import finishing_branches
from paraph.engine.node import Diverted
from paraph.engine.node_threads import on_thread
from paraph.engine.pacing import AT_ONCE, Pacer, fewer_collections
from paraph.engine.user_code import in_own_task
from paraph.engine.waiting import AtGate, Halt, Withdrawn
from paraph.runs import failpoints
from paraph.runs.position import Hop, Position
from paraph.state.checking import InvalidState, copied
from paraph.state.codec import same
from paraph.state.edits import drop_stale_verdicts

if TYPE_CHECKING:
    from paraph.engine.program import Graph


class _Attempt:
    """One attempt at a node, whose config has our own ways to read, write and ask."""

    def __init__(self, context: NodeContext, config: RunnableConfig) -> None:
        internals = config["configurable"]
        self.context = context
        self.task_id = context.trail.task_id = internals[CONFIG_KEY_TASK_ID]
        self.read = internals[CONFIG_KEY_READ]
        self.returned: Sequence[Write] | None = None
        """What LangGraph would report as the node's output."""
        self.answers = Answers(context, self.task_id)
        self.channels = Channels(context, internals)
        internals = internals | {
            CONFIG_KEY_READ: self.channels.read,
            CONFIG_KEY_SEND: self.channels.send,
        }
        if read_state := internals.get(CONFIG_KEY_READ_STATE):  # A tool asks for injected state.
            internals[CONFIG_KEY_READ_STATE] = lambda: read_state().state(context.memo)
        self.config: RunnableConfig = {**config, "configurable": internals}
        internals = internals | {CONFIG_KEY_SEND: self.channels.send_checked}
        self.trusting: RunnableConfig = {**config, "configurable": internals}
        """The config for applying output that has been checked. Users' code never gets it."""

    def handled_node(self) -> Position:
        """Return the position of the failed node, whose step and Send this handler shares."""
        *scope, own = self.context.position
        failed = self.config["configurable"][CONFIG_KEY_NODE_ERROR].node
        return Position((*scope, own._replace(node=failed)))


class NodeRunner(Runnable[Any, Any]):
    """What LangGraph calls in place of a node, its writers and its edges."""

    def __init__(
        self,
        graph: "Graph",
        name: str,
        action: Runnable[Any, Any] | None,
        writers: Sequence[Runnable[Any, Any]],
        timeout: float | None = None,
        cache: NodeCache | None = None,
    ) -> None:
        """The first writer applies a node's output. The rest follow its edges."""
        self.name = self._name = name
        self._graph, self._action, self._writers, self._timeout = graph, action, writers, timeout
        self._fields = list(graph.schema.hints)
        self._is_plain = name not in graph.nodes and name not in graph.subgraphs
        self._cache = cache
        self._is_sync = is_sync_function(action)
        self._only_sync = has_only_sync_form(action)

    def invoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        raise NotImplementedError("Paraph runs graphs with ainvoke")

    async def ainvoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        assert config is not None
        kind, index, *_ = config["metadata"]["langgraph_path"]
        if kind != PUSH or index < AT_ONCE:
            return await self._attempt(input, config, index if kind == PUSH else None)
        outer = running.get()

        async def ready() -> None:
            await outer.executor.admit_node()
            await outer.lease.confirm()

        with fewer_collections:
            await outer.cached(Pacer, lambda: Pacer(ready)).turn()
            return await self._attempt(input, config, index)

    async def _attempt(self, input: Any, config: RunnableConfig, sent: int | None) -> None:
        attempt = _Attempt(self._context(config, sent), config)
        context, answers = attempt.context, attempt.answers
        executor, position = context.executor, context.position
        await executor.admit_node()
        if self._action is not None:
            executor.saver.positions[attempt.task_id] = str(position)
        with (
            setting(running, context),
            setting(answering, answers),
            setting(var_child_runnable_config, attempt.config),
        ):
            try:
                if self._action is None:  # This is START.
                    attempt.channels.send_checked(self._graph.schema.seeds(input))
                    await in_own_task(lambda: self._follow(self._writers[1:], input, attempt))
                else:
                    with telemetry.node(context.run, position):
                        await in_own_task(lambda: self._run(attempt, input))
            except asyncio.CancelledError:
                context.trail.cancelled_at = time.monotonic()
                raise
            except GraphBubbleUp:
                raise
            except Exception as error:
                await replies.after_failure(context, error)
                if is_invalid_resume(error) and answers.last_taken:
                    context.gates.voided.append(answers.last_taken)
                elif self._name in self._graph.gates and isinstance(error, InvalidState):
                    context.gates.void_input_at(position)
                executor.blame(error, position)
                raise

    def _context(self, config: RunnableConfig, sent: int | None) -> NodeContext:
        outer, internals = running.get(), config["configurable"]
        hop = Hop(self._name, config["metadata"]["langgraph_step"], sent)
        return NodeContext(
            executor=outer.executor,
            graph=self._graph,
            position=Position((*outer.position, hop)),
            namespace=internals["checkpoint_ns"].rpartition("|")[0],
            values=internals[CONFIG_KEY_READ](self._fields, False),
            timeout=self._timeout,
            defaulted=outer.defaulted,
            memo=outer.inner_memo,
        )

    async def _run(self, attempt: _Attempt, state: Any) -> None:
        failpoints.reach("node.before", self._name)
        # The node gets a copy, or a change made in place would be seen only until the next crash.
        context = attempt.context
        state = state.state(context.memo) if isinstance(state, Fields) else copied(state)
        if self._graph.compiled.builder.nodes[self._name].is_error_handler:
            await context.doubts.settle_within(attempt.handled_node())
            context.gates.leave(attempt.handled_node())
        await context.lease.confirm()
        if is_observed(attempt.config):
            reported: dict[str, Any] = {}
            async with observed(attempt.config, self._name, state, reported) as callbacks:
                attempt.config["callbacks"] = callbacks
                await self._run_and_write(attempt, state)
                for name, value in attempt.returned or ():
                    both = name in reported and all(
                        type(it) is list for it in (value, reported[name])
                    )
                    reported[name] = reported[name] + copied(value) if both else copied(value)
        else:
            await self._run_and_write(attempt, state)
        if (tap := context.executor.tap) and attempt.returned is not None:
            tap.outputs[attempt.task_id] = attempt.returned
        failpoints.reach("node.after", self._name)

    async def _run_and_write(self, attempt: _Attempt, state: Any) -> None:
        context = attempt.context
        try:
            self._wait_at_breakpoints(attempt, state)
            if self._cache:
                output = await self._cache.output(context, state, lambda: self._act(attempt, state))
            else:
                output = await self._act(attempt, state)
        except Withdrawn:
            output = Diverted()
        except ParentCommand as bubbling:
            await context.doubts.settle_within(context.position)
            context.gates.leave(context.position)
            # A graph inside the node has handed off to this one. LangGraph would apply it unseen.
            if not self._is_addressee(bubbling, attempt):
                raise
            output = Command(update=bubbling.args[0].update, goto=bubbling.args[0].goto)
        apply, *edges = self._writers
        if self._name in self._graph.breaks_after and not isinstance(output, Diverted):
            attempt.channels.send_checked([(breakpoints.AFTER, self._name)])
        if isinstance(output, Diverted):
            output, edges = Command(update=output.update, goto=output.goto), []
        writes, commands = unpacked(output)
        # A node may return all that a graph gave it. Those further fields are no typing slips.
        if (
            foreign := context.trail.outputs
            and context.trail.outputs - self._graph.schema.hints.keys()
        ):
            writes = [write for write in writes if write[0] not in foreign]
        if self._graph.parent is None and any(command.graph for command in commands):
            raise InvalidState((), "it routes to Command.PARENT, but is not in a subgraph")
        schema, before = self._graph.schema, context.values
        # A write that changes nothing is not stored again, unless a parent has to hear of it.
        needed = context.defaulted | schema.reducers.keys() | schema.unusual
        valid = attempt.channels.check(writes)
        attempt.returned = valid if attempt.returned is None else attempt.returned
        changes = [
            (name, value)
            for name, value in valid
            if name in needed or name not in before or not same(before[name], value)
        ]
        for name, value in changes:
            if self._is_plain and name in schema.draft_fields:
                drop_stale_verdicts(before.get(name), value, before)
        output = await apply.ainvoke([Command(update=changes), *commands], attempt.trusting)
        await self._follow(edges, output, attempt)

    def _wait_at_breakpoints(self, attempt: _Attempt, state: Any) -> None:
        context, (*scope, own) = attempt.context, attempt.context.position
        if self._graph.breaks_after:
            before = attempt.read([breakpoints.AFTER], False).get(breakpoints.AFTER, ())
            breakpoints.wait_after(context, before, tuple(scope), own.step - 1, context.values)
        if self._name in self._graph.breaks_before:
            breakpoints.wait_before(context, state)

    def _is_addressee(self, bubbling: ParentCommand, attempt: _Attempt) -> bool:
        namespace = attempt.config["configurable"]["checkpoint_ns"]
        return bubbling.args[0].graph in (namespace, recast_checkpoint_ns(namespace), self._name)

    async def _act(self, attempt: _Attempt, state: Any) -> Any:
        context, answers = attempt.context, attempt.answers
        if subgraph := self._graph.subgraphs.get(self._name):
            attempt.returned, output = await enter(context, subgraph, state, attempt.config)
            return output
        gates = context.gates
        gates.hold_for_open_questions(context.position)
        try:
            if node := self._graph.nodes.get(self._name):
                output = await node.run(context, state)
            else:
                output = await self._call_to_a_stop(attempt, state)
            for halt in (it.error for it in context.trail.stops if isinstance(it.error, Halt)):
                raise halt
        except AtGate:
            raise
        except Halt as halt:
            raise halt.error from halt.error.__cause__
        except GraphInterrupt as interrupted:
            questions = [each for each in interrupted.args[0] if each.id != AtGate.ID]
            if questions or not interrupted.args[0]:
                gates.ask(context.position, [*map(answers.gate_for, questions)])
            raise
        caught = {
            "wait()": context.unfinished_waits,
            "interrupt()": answers.left_unanswered and not node,
            "stop at a gate": context.trail.stops and not node,
        }
        for call in filter(caught.get, caught):
            raise RuntimeError(
                f"it caught its own {call}, so nobody was asked. "
                "Move the call out of the try block."
            )
        if context.trail.graphs:  # An invoked graph may have stored a step that went past a doubt.
            await context.doubts.settle_within(context.position)
        return output

    async def _call_to_a_stop(self, attempt: _Attempt, state: Any) -> Any:
        """The node waits at a tool's gate even if it catches it. What it did next is dropped."""
        trail, own_code = attempt.context.trail, ("", "")
        try:
            output = await self._call(attempt, state)
        except GraphInterrupt:
            raise
        except Exception:
            trail.heed(own_code)
            raise
        trail.heed(own_code)
        return output

    async def _call(self, attempt: _Attempt, state: Any) -> Any:
        action, config, context = self._action, attempt.config, attempt.context
        assert action is not None
        if self._only_sync or (self._is_sync and context.executor.is_on_callers_loop):
            return await on_thread(lambda: action.invoke(state, config))
        if self._is_sync:
            return await action.ainvoke(state, config)

        def must_finish(error: Exception) -> bool:
            """One branch's question must not cut short another that has its answer, or a tool."""
            is_pause = isinstance(error, GraphInterrupt)
            return bool(attempt.answers.given or (is_pause and context.trail.slots))

        async with finishing_branches(must_finish):
            return await action.ainvoke(state, config)

    async def _follow(
        self, edges: Sequence[Runnable[Any, Any]], output: Any, attempt: _Attempt
    ) -> None:
        try:
            for edge in edges:
                output = await edge.ainvoke(output, attempt.config)
        except AtGate:  # A router's model has met the budget. The node runs again afterwards.
            raise
        except GraphInterrupt:
            raise RuntimeError("its conditional edge called interrupt(). Ask in a node.") from None
        except Halt as halt:
            raise halt.error from halt.error.__cause__
        except ParentCommand as bubbling:
            if not self._is_addressee(bubbling, attempt):
                raise
            raise RuntimeError(
                "its conditional edge invoked a graph that handed off. Invoke that in a node."
            ) from None
