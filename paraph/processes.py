"""What a process must not share with the one that it was forked from.

A child inherits its parent's sockets and locks, and none of its threads. gunicorn's `--preload`,
Celery's prefork pool and `multiprocessing` all make such children.
"""

import os
import threading
from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

T = TypeVar("T")

_renewals: WeakKeyDictionary[Any, Callable[[Any], None]] = WeakKeyDictionary()
_inherited: list[object] = []
_generation = 0


def after_fork(owner: T, renew: Callable[[T], None]) -> None:
    """Call `renew(owner)` in each child, before any of its own code, while `owner` lives."""
    _renewals[owner] = renew


def abandon(*inherited: object) -> None:
    """Keep inherited objects alive and unused. Their finalizers would harm the parent's own."""
    _inherited.extend(inherited)


def generation() -> int:
    """How many forks lie between this process and the one that imported Paraph."""
    return _generation


class Slots:
    """A semaphore, or with one slot a lock, that a child finds free whoever held it at the fork."""

    def __init__(self, count: int = 1) -> None:
        self._count = count
        self._free()
        after_fork(self, Slots._free)

    def _free(self) -> None:
        self._semaphore = threading.Semaphore(self._count)

    def __enter__(self) -> None:
        self._semaphore.acquire()

    def __exit__(self, *_: object) -> None:
        self._semaphore.release()


def _in_child() -> None:
    global _generation
    _generation += 1
    for owner, renew in list(_renewals.items()):
        renew(owner)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_in_child)
