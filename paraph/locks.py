"""File locks that the kernel frees when their last holder dies, however it dies.

They are plain `flock` descriptors because some are handed to a child process to hold.
"""

import fcntl
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from paraph.errors import Unavailable


def wait_until(done: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not done():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


@contextmanager
def opened(path: Path, flags: int = os.O_RDWR | os.O_CREAT) -> Iterator[int]:
    """A descriptor above 2, which a child's standard streams cannot displace."""
    first = os.open(path, flags | os.O_NOFOLLOW, 0o600)
    try:
        descriptor = fcntl.fcntl(first, fcntl.F_DUPFD_CLOEXEC, 10)
    finally:
        os.close(first)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def take(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def is_free(path: Path) -> bool:
    with opened(path) as descriptor:
        if not take(descriptor):
            return False
        fcntl.flock(descriptor, fcntl.LOCK_UN)
        return True


@contextmanager
def exclusive(path: Path, seconds: float) -> Iterator[int]:
    with opened(path) as descriptor:
        if not wait_until(lambda: take(descriptor), seconds):
            raise Unavailable(
                f"Another Paraph process has held {path} for over {seconds:.0f} seconds. "
                "Let it finish or end it, then try again."
            )
        try:
            yield descriptor
        finally:
            # Closing would not be enough if another thread has forked meanwhile.
            fcntl.flock(descriptor, fcntl.LOCK_UN)
