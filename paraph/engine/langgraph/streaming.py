"""Takes LangGraph's stream from a run, and holds back each update until it has been committed."""

import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from langgraph.checkpoint.serde.types import ERROR, INTERRUPT
from langgraph.pregel._io import map_output_values
from langgraph.pregel._loop import DuplexStream, PregelLoop
from langgraph.pregel.protocol import StreamProtocol
from langgraph.types import Interrupt

from paraph.checkpoints.queries import Write
from paraph.engine.langgraph.functional import OUTPUT
from paraph.gates.types import Gate
from paraph.state.checking import copied

LIVE_MODES = ("messages", "custom", "tools")
"""These tell of work in progress, and are passed on at once."""


class Chunk(NamedTuple):
    namespace: tuple[str, ...]
    mode: str
    data: Any


class Tap:
    """One caller's stream, over any number of leases. Sync graphs feed it from their threads."""

    def __init__(self, modes: Collection[str], nested: bool, emit: Callable[[Chunk], None]) -> None:
        self.live_modes = [mode for mode in modes if mode in LIVE_MODES]
        self.nested = nested
        self.outputs: dict[str, Sequence[Write]] = {}
        """What each task's node returned. It may differ from the writes that are stored."""
        self.entrypoint: str | None = None
        """If the workflow is an entrypoint, the name of its node."""
        self._modes, self._emit = set(modes), emit
        self._held: defaultdict[str, list[tuple[str | None, Chunk]]] = defaultdict(list)
        self._last_values: Any = None
        self._lock = threading.Lock()

    def attach(self, loop: PregelLoop) -> None:
        if loop.checkpoint_ns and not self.nested:
            return
        namespace, report = "|".join(loop.checkpoint_ns), loop.output_writes
        reporting, end_step, wrote = threading.local(), loop.after_tick, list[Write]()

        def hold(chunk: Any) -> None:
            if (own := self._as_shown(Chunk(*chunk))) is not None:
                with self._lock:
                    self._held[namespace].append((getattr(reporting, "task", None), own))

        def report_output(task_id: str, writes: Any, *, cached: bool = False) -> None:
            output = self.outputs.pop(task_id, None)
            if output is not None and writes[0][0] not in (INTERRUPT, ERROR):
                writes = [*output, *(it for it in writes if it[0] not in loop.stream_keys)] or [
                    ("", None)
                ]
            wrote.extend(output or ())
            reporting.task = None if cached else task_id
            try:
                report(task_id, writes, cached=cached)
            finally:
                reporting.task = None

        def end_step_and_report() -> None:
            """We store no write that changes nothing, after which LangGraph reports the state."""
            end_step()
            if wrote and (loop.updated_channels or set()).isdisjoint(loop.stream_keys):
                loop._emit("values", map_output_values, loop.output_keys, True, loop.channels)
            wrote.clear()

        held_modes: Any = self._modes.difference(LIVE_MODES)
        assert loop.stream is not None
        loop.stream = DuplexStream(loop.stream, StreamProtocol(hold, held_modes))
        loop.output_writes = report_output  # type: ignore[method-assign]
        loop.after_tick = end_step_and_report  # type: ignore[method-assign]

    def _as_shown(self, chunk: Chunk) -> Chunk | None:
        namespace, mode, data = chunk
        if isinstance(data, dict) and INTERRUPT in data:  # The gates are told once they are open.
            return None
        if self.entrypoint and not namespace and mode == "values":
            return None  # Its state has an earlier turn's output until the node has run.
        if self.entrypoint and not namespace and mode == "updates" and self.entrypoint in data:
            data = data | {self.entrypoint: data[self.entrypoint][OUTPUT]}
        return Chunk(namespace, mode, copied(data))

    def pass_on(self, chunk: Any) -> None:
        self._emit(Chunk(*chunk) if self.nested else Chunk((), *chunk))

    def on_send(self, namespace: str, task_id: str | None) -> Callable[[], None]:
        """Take the chunks that a commit covers, and return the function that releases them."""
        with self._lock:
            held = self._held.pop(namespace, [])
            covered = [chunk for task, chunk in held if task_id in (None, task)]
            if task_id is not None:
                self._held[namespace] = [each for each in held if each[0] != task_id]
        return lambda: self._release(covered)

    def stopped(self, *, failed: bool) -> None:
        """Release what tells of nothing uncommitted, and drop the rest."""
        held, self._held = self._held, defaultdict(list)
        left = (it for chunks in held.values() for it in chunks if not failed)
        self._release([chunk for task, chunk in left if task is None or chunk.mode != "updates"])

    def _release(self, chunks: list[Chunk]) -> None:
        for chunk in chunks:
            if chunk.mode == "values" and not chunk.namespace:
                self._last_values = chunk.data
            self._emit(chunk)

    def ended(self, gates: Sequence[Gate], output: Any) -> None:
        """Tell of the open gates as LangGraph tells of interrupts. Each has its gate's id."""
        asked = [Interrupt(gate.shows.get("question", gate.shows), gate.id) for gate in gates]
        if asked and "updates" in self._modes:
            self._emit(Chunk((), "updates", {INTERRUPT: tuple(asked)}))
        if "values" in self._modes and asked:
            self._emit(Chunk((), "values", (self._last_values or {}) | {INTERRUPT: tuple(asked)}))
        elif "values" in self._modes and self.entrypoint:
            self._emit(Chunk((), "values", output))
