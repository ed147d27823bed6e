"""The settings of the trial, and two ways to wait."""

import threading
import time
from collections.abc import Callable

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


def in_background(work: Callable[..., object], *args: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=args, daemon=True)
    thread.start()
    return thread
