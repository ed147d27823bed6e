"""Runs one node in LangGraph's place, and lets only valid output and known routes through."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from langchain_core.runnables import Runnable, RunnableConfig
from langchain_core.runnables.config import var_child_runnable_config
from langgraph._internal._config import recast_checkpoint_ns
from langgraph._internal._constants import (
    CONFIG_KEY_READ,
    CONFIG_KEY_SCRATCHPAD,
    CONFIG_KEY_SEND,
    CONFIG_KEY_TASK_ID,
    PUSH,
    TASKS,
)
from langgraph.errors import GraphBubbleUp, GraphInterrupt, ParentCommand, is_invalid_resume
from langgraph.types import Command, Overwrite, Send

from paraph.runtime import faults, telemetry
from paraph.runtime.answers import Answers
from paraph.runtime.context import Context, running, setting
from paraph.runtime.loop import finishing_branches
from paraph.runtime.node import Diverted, no_exit
from paraph.runtime.position import Hop, Position
from paraph.runtime.schema import Write
from paraph.runtime.waiting import AtGate, Withdrawn
from paraph.state.checking import InvalidState, copied
from paraph.state.codec import Unstorable, fields_of, same
from paraph.state.edits import without_stale_verdict

if TYPE_CHECKING:
    from paraph.runtime.program import Graph

ROUTE = "branch:to:"


class Step(Runnable[Any, Any]):
    def __init__(
        self,
        graph: "Graph",
        name: str,
        action: Runnable[Any, Any] | None,
        writers: Sequence[Runnable[Any, Any]],
        timeout: float | None = None,
    ) -> None:
        """The first writer applies a node's output. The rest follow its edges."""
        self.name = self._name = name
        self._graph, self._action, self._writers, self._timeout = graph, action, writers, timeout
        self._fields = list(graph.schema.hints)
        self._is_plain = name not in graph.nodes and name not in graph.subgraphs

    def invoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        raise NotImplementedError("Paraph drives graphs with ainvoke")

    async def ainvoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        assert config is not None
        context = self._context(config)
        drive, position = context.drive, context.position
        await drive.admit_node()
        if self._action is not None:
            drive.saver.positions[config["configurable"][CONFIG_KEY_TASK_ID]] = str(position)
        answers = Answers(context, config["configurable"][CONFIG_KEY_TASK_ID])
        config = self._guarded(context, answers, config)
        with setting(running, context), setting(var_child_runnable_config, config):
            try:
                with no_exit():
                    if self._action is None:  # START
                        config["configurable"][CONFIG_KEY_SEND](self._graph.schema.seeds(input))
                        await self._follow(self._writers[1:], input, config)
                    else:
                        with telemetry.node(drive.lease.run, position):
                            await self._run(context, answers, input, config)
            except GraphBubbleUp:
                raise
            except Exception as error:
                if is_invalid_resume(error) and answers.last_taken:
                    drive.gates.voided.append(answers.last_taken)
                elif self._name in self._graph.gates and isinstance(error, InvalidState):
                    drive.gates.void_input_at(position)
                drive.blame(error, position)
                raise

    def _context(self, config: RunnableConfig) -> Context:
        outer, metadata, internals = running.get(), config["metadata"], config["configurable"]
        kind, index, *_ = metadata["langgraph_path"]
        hop = Hop(self._name, metadata["langgraph_step"], index if kind == PUSH else None)
        return Context(
            drive=outer.drive,
            graph=self._graph,
            position=Position((*outer.position, hop)),
            namespace=internals["checkpoint_ns"].rpartition("|")[0],
            values=internals[CONFIG_KEY_READ](self._fields, False),
            timeout=self._timeout,
            defaulted=outer.defaulted,
        )

    async def _run(
        self, context: Context, answers: Answers, state: Any, config: RunnableConfig
    ) -> None:
        faults.reach("node.before", self._name)
        try:
            # On a copy: a change made in place would be seen until the next crash, and never after.
            output = await self._act(context, answers, copied(state), config)
        except Withdrawn:
            output = Diverted()
        writers = self._writers
        if isinstance(output, Diverted):
            output, writers = Command(update=output.update, goto=output.goto), writers[:1]
        writes, commands = unpacked(output)
        if self._graph.parent is None and any(command.graph for command in commands):
            raise InvalidState((), "it routes to Command.PARENT, but is not in a subgraph")
        schema, before = self._graph.schema, context.values
        # A write that changes nothing is not stored again, unless a parent has to hear of it.
        needed = context.defaulted | schema.reducers.keys()
        changes = [
            (name, value)
            for name, value in checked(context, writes)
            if name in needed or name not in before or not same(before[name], value)
        ]
        if self._is_plain:
            changes = [(n, without_stale_verdict(before.get(n), value)) for n, value in changes]
        await self._follow(writers, [Command(update=changes), *commands], config)
        faults.reach("node.after", self._name)

    async def _act(
        self, context: Context, answers: Answers, state: Any, config: RunnableConfig
    ) -> Any:
        if subgraph := self._graph.subgraphs.get(self._name):
            return await self._enter(context, subgraph, state, config)
        gates = context.drive.gates
        gates.hold_for_open_questions(context.position)
        try:
            if node := self._graph.nodes.get(self._name):
                return await node.run(context, state)
            assert self._action is not None
            # One branch's question must not cut short another that has its answer.
            async with finishing_branches() if answers.given else nullcontext():
                output = await self._action.ainvoke(state, config)
        except AtGate:
            raise
        except GraphInterrupt as interrupted:
            gates.ask(context.position, [*map(answers.gate_for, interrupted.args[0])])
            raise
        except AttributeError as error:
            if error.name != "_put_checkpoint_fut":  # LangGraph awaits a commit that it never made
                raise
            raise RuntimeError(
                "it invoked a graph compiled with checkpointer=False. "
                "Leave that argument out, or add the graph with add_node."
            ) from error
        if answers.left_unanswered:
            raise RuntimeError(
                "it caught its own interrupt(), so nobody was asked. "
                "Move the call out of the try block."
            )
        return output

    async def _enter(
        self, context: Context, subgraph: "Graph", state: Any, config: RunnableConfig
    ) -> Any:
        sent = context.position[-1].send is not None
        given = subgraph.input_from(state, sent=sent)
        schema, namespace = self._graph.schema, config["configurable"]["checkpoint_ns"]
        defaulted = frozenset(given.keys() & schema.hints.keys() - schema.values_of(state).keys())
        try:
            with setting(running, replace(context, defaulted=defaulted)):
                result = await subgraph.compiled.ainvoke(given, config)
        except ParentCommand as bubbling:
            if bubbling.args[0].graph not in (namespace, recast_checkpoint_ns(namespace)):
                raise
            return Command(update=bubbling.args[0].update, goto=bubbling.args[0].goto)
        changes: list[Write] = []
        for name, value in schema.values_of(result or {}).items():
            reduced = name in schema.reducers
            if name in defaulted and not context.drive.saver.steps[namespace].written(name):
                continue
            if name in given and (reduced or name not in defaulted) and same(given[name], value):
                continue
            if name in given and reduced and name in subgraph.schema.reducers:
                # Failing that it removed items, which a Send's own copy of the field cannot do.
                whole = value if sent else Overwrite(value)
                parts = schema.increments(name, given[name], value) or [whole]
                changes += [(name, part) for part in parts]
            else:
                changes.append((name, value))
        return Command(update=changes)

    @staticmethod
    async def _follow(
        writers: Sequence[Runnable[Any, Any]], output: Any, config: RunnableConfig
    ) -> None:
        try:
            for writer in writers:
                output = await writer.ainvoke(output, config)
        except GraphInterrupt:
            raise RuntimeError("its conditional edge called interrupt(). Ask in a node.") from None

    def _guarded(
        self, context: Context, answers: Answers, config: RunnableConfig
    ) -> RunnableConfig:
        """The task's config, with our own in place of its ways to read, write and ask."""
        internals = config["configurable"]
        send, read = internals[CONFIG_KEY_SEND], internals[CONFIG_KEY_READ]

        def read_copy(*args: Any, **kwargs: Any) -> Any:
            return copied(read(*args, **kwargs))  # conditional edges get a copy, as nodes do

        def checked_send(writes: Sequence[Write]) -> None:
            for channel, value in writes:
                if channel == TASKS:
                    self._check_send(context, value)
                elif channel.startswith(ROUTE):
                    self._check_target(channel.removeprefix(ROUTE))
            send(writes)

        guarded = {
            CONFIG_KEY_SEND: checked_send,
            CONFIG_KEY_READ: read_copy,
            CONFIG_KEY_SCRATCHPAD: answers.within(internals[CONFIG_KEY_SCRATCHPAD]),
        }
        return {**config, "configurable": internals | guarded}

    def _check_target(self, name: str) -> None:
        """LangGraph only logs a route to nowhere, and then finishes the run."""
        if name not in self._graph.builder.nodes:
            raise InvalidState((), f"it routes to '{name}', which is not a node")

    def _check_send(self, context: Context, send: Send) -> None:
        self._check_target(send.node)
        if send.node in self._graph.gates:
            raise InvalidState(
                (),
                f"it sends to the gate '{send.node}', whose content would not reach the next "
                "node. Send to a subgraph that holds the gate and its effect",
            )
        if subgraph := self._graph.subgraphs.get(send.node):
            subgraph.input_from(send.arg, sent=True)
        _refuse_unstorable(context, f"Send({send.node})", copied(send.arg, validate_at=()))


def unpacked(output: Any) -> tuple[list[Write], list[Command[Any]]]:
    """A node's output as its writes, and commands that hold whatever else it asks for."""
    writes: list[Write] = []
    commands: list[Command[Any]] = []
    is_list = type(output) in (list, tuple) and any(isinstance(o, Command) for o in output)
    for part in output if is_list else [output]:
        if isinstance(part, Command) and part.graph == Command.PARENT:
            commands.append(part)
        elif isinstance(part, Command):
            writes += _writes_in(part.update)
            commands.append(Command(goto=part.goto))
        elif isinstance(part, Mapping) or fields_of(part) is not None:
            writes += _writes_in(part)
        elif part is not None:
            kind = type(part).__name__
            raise InvalidState((), f"it returned a {kind}, not a dict of the state's fields")
    return writes, commands


def _writes_in(update: Any) -> list[Write]:
    if isinstance(update, Mapping):
        return list(update.items())
    writes, fields = Command(update=update)._update_as_tuples(), fields_of(update)
    # LangGraph takes a model's class variables and private attributes for fields.
    return [(name, value) for name, value in writes if fields is None or name in fields]


def checked(context: Context, writes: Sequence[Write]) -> list[Write]:
    """The writes as they may be stored, or InvalidState."""
    valid = context.graph.schema.check(context.values, writes) if writes else []
    for name, value in valid:
        _refuse_unstorable(context, name, value)
    return valid


def _refuse_unstorable(context: Context, name: str, value: Any) -> None:
    try:
        context.drive.program.codec.encode(value)
    except Unstorable as error:
        raise InvalidState((name,), str(error)) from None
