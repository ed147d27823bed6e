"""`app.history`: the steps that a run took, and what each changed."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import zip_longest
from typing import Any

from paraph.checkpoints import queries as checkpoints
from paraph.engine.engine import Engine
from paraph.errors import NotFound
from paraph.runs.events.steps import StepFinished
from paraph.runs.position import Position
from paraph.runs.queries import events, runs
from paraph.runs.types import Event
from paraph.state.codec import displayed, same
from paraph.storage.database import Transaction
from paraph.tools.listing import ToolRun, tool_runs

__all__ = ["Change", "Step", "ToolRun"]


@dataclass(frozen=True)
class Change:
    """One value that differs, as JSON. None stands for a value that was not there, too."""

    path: tuple[str | int, ...]
    before: Any
    after: Any


@dataclass(frozen=True)
class Step:
    seq: int
    """The number of its event in the thread's log."""
    at: datetime
    nodes: tuple[str, ...]
    """By their paths, such as `legal/sign`. Empty where a graph takes its input."""
    wrote: tuple[str, ...]
    """The fields that it gave a value."""

    @classmethod
    def of(cls, event: Event) -> "Step | None":
        """Return the step that an event records, or None for another kind or an erased event."""
        if event.kind != "step" or event.content is None:
            return None
        nodes = (Position.parse(node).name for node in event.content["nodes"])
        wrote = checkpoints.fields_among(event.content["changes"])
        return cls(event.seq, event.at, tuple(nodes), tuple(sorted(wrote)))


class History:
    def __init__(self, engine: Engine, tenant: str) -> None:
        self._engine, self._tenant = engine, tenant

    def steps(self, thread_id: str) -> list[Step]:
        """Return the thread's steps, oldest first, including those of subgraphs."""
        log = self._engine.database.run(
            self._tenant, lambda tx: events.of_run(tx, runs.require(tx, thread_id).id, StepFinished)
        )
        return [step for event in log if (step := Step.of(event))]

    def tool_calls(self, thread_id: str) -> list[ToolRun]:
        """Return the calls that the thread made of tools, oldest first."""
        return self._engine.database.run(
            self._tenant, lambda tx: tool_runs(tx, runs.require(tx, thread_id).id)
        )

    def changes(self, thread_id: str, seq: int) -> list[Change]:
        """Return the values of its graph's state that a step changed."""

        def read(tx: Transaction) -> list[Change]:
            run = runs.require(tx, thread_id)
            event = next((e for e in events.of_run(tx, run.id, StepFinished) if e.seq == seq), None)
            if event is None or event.content is None:
                raise NotFound(f"Event {seq} of thread '{thread_id}' is no step that is kept.")
            namespace, wanted = event.content["namespace"], event.content["checkpoint"]
            after = checkpoints.latest(tx, run.id, namespace, checkpoint_id=wanted)
            if after is None:
                raise NotFound(f"The state at event {seq} of thread '{thread_id}' is not kept.")
            before = after.parent_id and checkpoints.latest(
                tx, run.id, namespace, checkpoint_id=after.parent_id
            )
            old = displayed(before.state) if before else {}
            return list(differences(old, displayed(after.state)))

        return self._engine.database.run(self._tenant, read, snapshot=True)


def differences(before: Any, after: Any, path: tuple[str | int, ...] = ()) -> Iterator[Change]:
    """The smallest parts in which two JSON values differ. Lists are compared by position."""
    if isinstance(before, dict) and isinstance(after, dict):
        for key in after | before:
            yield from differences(before.get(key), after.get(key), (*path, key))
    elif isinstance(before, list) and isinstance(after, list):
        for index, (old, new) in enumerate(zip_longest(before, after)):
            yield from differences(old, new, (*path, index))
    elif not same(before, after):
        yield Change(path, before, after)
