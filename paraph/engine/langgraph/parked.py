"""Keeps LangGraph from preparing a task for each branch of a step that has nothing to do.

While one branch is parked its step cannot end, so the finished branches are not needed either.
LangGraph is given a checkpoint that lacks both kinds, and has one more task, which stops at once.
That task keeps the step from ending, so the altered checkpoint is never stored.
"""

import asyncio
from typing import Any

from langchain_core.runnables import Runnable, RunnableConfig
from langgraph._internal._constants import PUSH, TASKS
from langgraph.checkpoint.base import Checkpoint, CheckpointTuple
from langgraph.checkpoint.serde.types import _DeltaSnapshot
from langgraph.errors import GraphDrained, GraphInterrupt
from langgraph.pregel._read import PregelNode
from langgraph.types import Send

from paraph.checkpoints.saver import FencedSaver
from paraph.engine.context import running
from paraph.engine.langgraph.step import NodeRunner
from paraph.runs.position import Hop, Position

# No user's node can have a colon in its name.
_NOTHING, _HOLD = Send(":nothing", None), Send(":hold", None)


class _Hold(Runnable[Any, Any]):
    def invoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        raise running.get().gates.at_gate()

    async def ainvoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        self.invoke(input)


def stand_ins() -> dict[str, PregelNode]:
    """Return the nodes that every compiled graph needs beside its own."""
    return {
        _NOTHING.node: PregelNode(channels=[], triggers=[]),  # LangGraph makes no task of this one.
        _HOLD.node: PregelNode(channels=[], triggers=[], bound=_Hold()),
    }


class ParkingSaver(FencedSaver):
    """Loads each checkpoint without its parked and finished branches, if it has a parked one."""

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        if (found := await super().aget_tuple(config)) is None:
            return None
        context, step = running.get(), found.metadata["step"] + 1
        if not (idle := context.executor.parking.pass_over(context.position, step)):
            return found
        tasks = self.steps[found.config["configurable"]["checkpoint_ns"]].tasks.values()
        idle.update(Position.parse(task.position)[-1] for task in tasks if task.position)
        return found._replace(checkpoint=_without(found.checkpoint, step, idle))

    async def aput(self, config: RunnableConfig, checkpoint: Checkpoint, *rest: Any) -> Any:
        """Store a `DeltaChannel`'s snapshot as its plain value, which the channel also reads."""
        for name, value in checkpoint["channel_values"].items():
            if isinstance(value, _DeltaSnapshot):
                checkpoint["channel_values"][name] = value.value
        return await super().aput(config, checkpoint, *rest)


def _without(checkpoint: Checkpoint, step: int, idle: set[Hop]) -> Checkpoint:
    values, versions = checkpoint["channel_values"], checkpoint["channel_versions"]
    # A Send that is left out keeps its place, as the index is part of every later one's position.
    sends = [
        _NOTHING if (send.node, step, index) in idle else send
        for index, send in enumerate(values.get(TASKS, ()))
    ]
    while sends and sends[-1] is _NOTHING:
        sends.pop()
    # A node that has seen the latest version of every channel is triggered by none.
    seen = {hop.node: versions for hop in idle if hop.send is None}
    return {
        **checkpoint,
        "channel_values": values | {TASKS: [*sends, _HOLD]},
        "versions_seen": checkpoint["versions_seen"] | seen,
    }


class ParkingRunner(NodeRunner):
    """Notes why its node stopped, if it did not finish."""

    async def ainvoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        try:
            return await super().ainvoke(input, config)
        except (Exception, asyncio.CancelledError) as error:
            assert config is not None
            self._note(error, config["metadata"])
            raise

    def _note(self, error: BaseException, metadata: dict[str, Any]) -> None:
        outer, (kind, index, *_) = running.get(), metadata["langgraph_path"]
        hop = Hop(self._name, metadata["langgraph_step"], index if kind == PUSH else None)
        position, parking = Position((*outer.position, hop)), outer.executor.parking
        parking.drained |= isinstance(error, GraphDrained)
        nodes = self._graph.compiled.builder.nodes
        # A handler is reached only through the node that fails before it.
        if not isinstance(error, GraphInterrupt) or nodes[self._name].is_error_handler:
            parking.must_enter(position)
        elif self._name not in self._graph.subgraphs:  # A subgraph's nodes speak for it.
            parking.stopped_at_gate(position)
