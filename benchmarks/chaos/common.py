"""The settings of the trial, and its ways to wait."""

import threading
import time
from collections.abc import Callable

import psycopg

from paraph import Unavailable

SIDES = PARAPH, STOCK = "paraph", "stock"
SEATS, SPARED_SEATS, AT_ONCE = 5, 2, 8
"""The workers of a spared seat are never killed, so a restart cannot hide that one is stuck."""
LEASE = 2.0
BOUND = 20 * LEASE
"""A run that has not come to a stop this long after the last fault is stuck.

Half of it is the time that Paraph gives a wedged worker to recover before it exits.
"""


def until(condition: Callable[[], object], seconds: float, every: float = 0.05) -> bool:
    """Return whether the condition came true in time."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(every)
    return True


def persistently(act: Callable, *args, **options):
    """Ask again until the database has answered, as a client would. Asking twice is harmless."""
    deadline = time.monotonic() + 4 * BOUND
    while True:
        try:
            return act(*args, **options)
        except (Unavailable, psycopg.OperationalError, psycopg.errors.ReadOnlySqlTransaction):
            if time.monotonic() > deadline:
                raise
            time.sleep(0.2)


def in_background(work: Callable[..., object], *args: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=args, daemon=True)
    thread.start()
    return thread
