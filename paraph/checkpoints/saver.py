"""The fenced saver: one run's checkpoints, each committed with its event under the lease.

It differs from the stock saver in three ways:

- Only a finished task's output is stored. Interrupts and their answers live in gates, and a
  failed task leaves nothing, where LangGraph would take its partial writes for a result.
- The task that ends a step shares a commit with the step's checkpoint.
- Of a large value, only what is new is stored. See `pieces.py` for the format.
"""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import (
    ChannelVersions,
    Checkpoint,
    CheckpointMetadata,
    CheckpointTuple,
)
from langgraph.checkpoint.postgres.base import BasePostgresSaver
from langgraph.checkpoint.serde.types import ERROR, INTERRUPT, RESUME
from langgraph.constants import START

from paraph.checkpoints.queries import StoredCheckpoint, Write
from paraph.checkpoints.writing import Writer
from paraph.runs.events import EventBody
from paraph.runs.events.steps import NodeFinished, StepFinished
from paraph.runs.queries.runs import RunRow
from paraph.state.codec import Codec

T = TypeVar("T")


class CheckpointStore(Protocol):
    """The part of the engine's `Lease` that the saver needs."""

    run: RunRow

    async def commit(self, event: EventBody, **changes: Any) -> None: ...

    async def checkpoint(self, namespace: str, wanted: str | None) -> StoredCheckpoint | None: ...


@dataclass
class FinishedTask:
    position: str
    writes: Sequence[Write]
    stored: bool = False


@dataclass
class OpenStep:
    """A graph's latest checkpoint, and the tasks that have finished since."""

    checkpoint_id: str
    values: dict[str, Any]
    versions: ChannelVersions
    number: int
    """That of the step which the checkpoint ends."""
    tasks: dict[str, FinishedTask] = field(default_factory=dict)

    def written(self, name: str) -> bool:
        """Return whether a node wrote the field. An input has the version at which START ended."""
        return str(self.versions.get(name, "")) > str(self.versions[START])


class FencedSaver(BasePostgresSaver):
    def __init__(
        self,
        lease: CheckpointStore,
        codec: Codec,
        *,
        latest: StoredCheckpoint | None,
        check_merge: Callable[[str, dict[str, Any]], None],
        blocking: Callable[[Coroutine[Any, Any, Any], str], Any],
        handler_path: str,
        plan_ahead: bool,
    ) -> None:
        """`blocking` waits for a coroutine from a node's thread. `handler_path` is in the path of
        every error handler's task. With `plan_ahead`, LangGraph prepares the outermost graph's next
        tasks while a commit is in flight.
        """
        super().__init__()
        self._lease, self._codec, self._latest = lease, codec, latest
        self._check_merge, self._blocking = check_merge, blocking
        self._handler_path, self._plan_ahead = handler_path, plan_ahead
        self._writer = Writer(codec)
        self._in_flight: asyncio.Task[None] | None = None
        self.steps: dict[str, OpenStep] = {}
        """The open step of each graph instance, by namespace."""
        self.positions: dict[str, str] = {}
        """Each task's position by its id, filled in by each node as it starts."""
        self.keeping_input: set[str] = set()
        """The namespaces of graphs whose nodes start from the checkpoint of their input."""
        self.on_send: Callable[[str, str | None], Callable[[], None]] | None = None
        """Called with a namespace, and a task's id unless all of the step is about to be committed.

        The function that it returns is called after the commit.
        """

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        namespace = config["configurable"].get("checkpoint_ns", "")
        wanted = config["configurable"].get("checkpoint_id")
        if namespace not in self.steps and (not namespace or self._latest is None):
            stored = self._latest  # A run with no checkpoint has none in its subgraphs either.
        else:
            stored = await self._lease.checkpoint(namespace, wanted)
        if stored is None:
            return None
        values = self._codec.decode(stored.values)
        writes = [(w.task_id, w.channel, self._codec.decode(w.value)) for w in stored.writes]
        versions = stored.checkpoint["channel_versions"]
        self._writer.loaded(namespace, versions, stored.rows)
        step = OpenStep(stored.checkpoint["id"], values, versions, stored.metadata["step"])
        self.steps[namespace] = step
        for task_id, position in {w.task_id: w.position for w in stored.writes}.items():
            own = [(channel, value) for task, channel, value in writes if task == task_id]
            step.tasks[task_id] = FinishedTask(position, own, stored=True)
        checkpoint: Any = stored.checkpoint | {"channel_values": values}
        metadata: Any = stored.metadata
        return CheckpointTuple(
            config=self._address(namespace, stored.checkpoint["id"]),
            checkpoint=checkpoint,
            metadata=metadata,
            parent_config=self._address(namespace, stored.parent_id) if stored.parent_id else None,
            pending_writes=writes,
        )

    async def aput_writes(
        self, config: RunnableConfig, writes: Sequence[Write], task_id: str, task_path: str = ""
    ) -> None:
        channels = dict(writes)
        if INTERRUPT in channels or ERROR in channels:
            return
        namespace = config["configurable"]["checkpoint_ns"]
        checkpoint_id = config["configurable"]["checkpoint_id"]
        step = self.steps.get(namespace)
        if step is None or step.checkpoint_id != checkpoint_id or task_path.endswith(START):
            return  # This is a graph's entry, which only copies its input and can run again.
        task = FinishedTask(self.positions.pop(task_id, ""), [w for w in writes if w[0] != RESUME])
        step.tasks[task_id] = task
        # If this task ends the step, its checkpoint is already scheduled and will carry it.
        # Otherwise siblings are still at work, and a kill must not make this one run again.
        await asyncio.sleep(0)
        # A failure is not stored, so its node runs again, and then so must its error handler.
        if task.stored or self._handler_path in task_path:
            return
        task.stored = True
        await self.committed()
        digests, changes = self._codec.adopting(
            lambda: self._writer.outputs(namespace, task.writes)
        )
        await self._commit(
            self.on_send and self.on_send(namespace, task_id),
            NodeFinished([task.position], digests, namespace, parent=checkpoint_id, task=task_id),
            parent=checkpoint_id,
            task=task_id,
            position=task.position,
            **changes,
        )

    async def aput(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        namespace = config["configurable"]["checkpoint_ns"]
        values, last = checkpoint["channel_values"], self.steps.get(namespace)
        if last is None and metadata["source"] == "input" and namespace not in self.keeping_input:
            # This only copies what the run or the parent graph holds, and no node starts from it.
            return self._address(namespace, checkpoint["id"])
        tasks = list(last.tasks.values()) if last else []
        for task in tasks:
            task.stored = True
        if len(tasks) > 1:  # A lone task's output has been checked against the whole state.
            self._check_merge(namespace, values)
        parent = last.checkpoint_id if last else None
        # A node's output has been checked for undeclared classes. An invoked graph's may hold any.
        body, changes = self._codec.adopting(
            lambda: self._writer.checkpoint(namespace, parent, checkpoint, metadata, new_versions)
        )
        then = self.on_send and self.on_send(namespace, None)
        versions = checkpoint["channel_versions"]
        self.steps[namespace] = OpenStep(checkpoint["id"], values, versions, metadata["step"])
        nodes = sorted(task.position for task in tasks if task.position)
        await self.committed()
        commit = self._commit(then, StepFinished(nodes, **vars(body)), **changes)
        if namespace or not self._plan_ahead:
            await commit
        else:
            self._in_flight = asyncio.create_task(commit)
            await asyncio.sleep(0)  # Let the commit be sent before the planning begins.
        return self._address(namespace, checkpoint["id"])

    async def _commit(
        self, then: Callable[[], None] | None, event: EventBody, **changes: Any
    ) -> None:
        await self._lease.commit(event, **changes)
        if then:
            then()

    @property
    def committing(self) -> bool:
        return self._in_flight is not None and not self._in_flight.done()

    async def committed(self) -> None:
        if self._in_flight:
            await asyncio.shield(self._in_flight)

    def get_next_version(self, current: str | None, channel: None) -> str:
        return next_version(current)

    # A sync node may invoke a graph of its own, which inherits this saver on the node's thread.

    def get_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        return self._on_loop(self.aget_tuple(config))

    def put(self, *args: Any, **kwargs: Any) -> RunnableConfig:
        return self._on_loop(self.aput(*args, **kwargs))

    def put_writes(
        self, config: RunnableConfig, writes: Sequence[Write], task_id: str, task_path: str = ""
    ) -> None:
        self._on_loop(self.aput_writes(config, writes, task_id, task_path))

    def _on_loop(self, call: Coroutine[Any, Any, T]) -> T:
        result: T = self._blocking(call, "call its graph with ainvoke, not invoke")
        return result

    def _address(self, namespace: str, checkpoint_id: str) -> RunnableConfig:
        return {
            "configurable": {
                "thread_id": self._lease.run.thread_id,
                "checkpoint_ns": namespace,
                "checkpoint_id": checkpoint_id,
            }
        }


def next_version(current: str | None) -> str:
    """Count up. The stock saver adds a random part for forked histories, which we cannot have."""
    return f"{int(current or 0) + 1:08}"
