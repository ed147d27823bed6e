"""Crashes at the engine's named points: a real SIGKILL, or its like within a `with` block."""

import itertools
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from typing import Any, Self, get_args
from unittest import mock

from paraph.errors import InvalidInput, Unavailable
from paraph.runs import failpoints
from paraph.storage.database import Pool

POINTS: tuple[str, ...] = get_args(failpoints.Point)

Points = str | Sequence[str]


class _Trigger:
    """Counts arrivals at the points, from any OS thread, and tells which one is to crash."""

    def __init__(self, points: Points, node: str | None, occurrence: int) -> None:
        self.points = (points,) if isinstance(points, str) else tuple(points)
        if not self.points or not set(self.points) <= set(POINTS):
            raise InvalidInput(f"{points!r} is not a point. Choose from {', '.join(POINTS)}.")
        if occurrence < 1:
            raise InvalidInput("Occurrences are counted from 1.")
        self.node, self.occurrence = node, occurrence
        self._arrivals, self._lock = 0, threading.Lock()

    def fires(self, point: str, node: str) -> bool:
        if point not in self.points or self.node not in (None, node):
            return False
        with self._lock:
            self._arrivals += 1
            return self._arrivals == self.occurrence


class Crash:
    """A `with` block that ends at a named point, as though its process had been killed there.

    From that moment Paraph starts no node or effect and reaches no database, so the run keeps its
    lease until that lapses. The crash covers every Paraph in the process, until the block ends.
    """

    def __init__(self, trigger: _Trigger, *, certain: bool) -> None:
        self._trigger, self._certain = trigger, certain
        self.number = trigger.occurrence
        self.point: str | None = None
        """The point at which the crash happened, once it has."""
        self.node: str | None = None

    def __enter__(self) -> Self:
        connection = Pool.connection

        def connection_while_alive(pool: Pool, *args: Any, **kwargs: Any) -> Any:
            if self.point:  # Raise an Exception and not Died, so that background threads survive.
                raise Unavailable("The process has crashed, in a test.")
            return connection(pool, *args, **kwargs)

        self._undo = ExitStack()
        self._undo.enter_context(mock.patch.object(Pool, "connection", connection_while_alive))
        failpoints.hooks.append(self._reach)
        self._undo.callback(failpoints.hooks.remove, self._reach)
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        self._undo.close()
        if self.point:
            return isinstance(error, failpoints.Died | Unavailable)
        if self._certain and error is None:
            raise AssertionError(f"The block ended without {self._awaited()}.")
        return False

    def __repr__(self) -> str:
        if self.point is None:
            return f"<no crash at {self._awaited()}>"
        return f"<crash {self.number} at {self.point}{f' of {self.node}' if self.node else ''}>"

    def _awaited(self) -> str:
        points, node = self._trigger.points, self._trigger.node
        where = "any point" if points == POINTS else " or ".join(points)
        return f"arrival {self.number} at {where}{f' of {node!r}' if node else ''}"

    def _reach(self, point: str, node: str) -> None:
        if self._trigger.fires(point, node):
            self.point, self.node = point, node or None
        if self.point:
            raise failpoints.Died


def crash_at(point: Points, *, node: str | None = None, occurrence: int = 1) -> Crash:
    """Crash the `with` block at this point. It is an AssertionError if it never gets there."""
    return Crash(_Trigger(point, node, occurrence), certain=True)


def every_crash(points: Points = POINTS, *, node: str | None = None) -> Iterator[Crash]:
    """A crash for the first point that a block reaches, then for the second, and so on.

    The last one comes too late to happen, so its block runs undisturbed.
    """
    for occurrence in itertools.count(1):
        crash = Crash(_Trigger(points, node, occurrence), certain=False)
        yield crash
        if crash.point is None:
            if occurrence == 1:
                raise AssertionError("Nothing crashed. Run the workflow inside `with crash:`.")
            return


def kill_at(point: Points, *, node: str | None = None, occurrence: int = 1) -> None:
    """Call this in a subprocess. It gets a real SIGKILL when it reaches the point."""
    trigger = _Trigger(point, node, occurrence)

    def hook(here: str, name: str) -> None:
        if trigger.fires(here, name):
            signal.raise_signal(signal.SIGKILL)

    failpoints.hooks.append(hook)
