"""Start and end the child process of one job."""

import itertools
import os
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import IO

import psutil

from paraph.reviews.documents.forking import ForkServer

_FRESH_STARTS = 2
"""A process that reads only a file or two would gain nothing by loading every reader."""

_jobs = itertools.count()
_servers: dict[int, ForkServer] = {}
"""By the id of the process that owns it, as a forked copy of this process needs its own."""
_lock = threading.Lock()


def command(module: str) -> tuple[str, ...]:
    """The command that runs a module which calls `child.serve`."""
    # -P: a file in the current folder must not stand in for a library.
    return sys.executable, "-P", "-m", module


@contextmanager
def launched(
    arguments: Sequence[str], environment: Mapping[str, str], errors: IO[bytes]
) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    """Yield the child's input and output, for the caller to close. Then end the child."""
    (their_input, stdin), (stdout, their_output) = _pipe(), _pipe()
    fresh = None
    with their_input, their_output:
        pid = _forked(arguments, environment, (their_input, their_output, errors))
        if pid is None:
            fresh = subprocess.Popen(
                arguments, stdin=their_input, stdout=their_output, stderr=errors, env=environment
            )
            pid = fresh.pid
    child = None
    try:
        with suppress(psutil.NoSuchProcess):
            child = psutil.Process(pid)  # This notes its start, so a reused id is never killed.
        yield stdin, stdout
    finally:
        if child:
            _end(child)
        if fresh:
            fresh.wait()


def _pipe() -> tuple[IO[bytes], IO[bytes]]:
    reading, writing = os.pipe()
    return os.fdopen(reading, "rb"), os.fdopen(writing, "wb")


def _forked(
    arguments: Sequence[str], environment: Mapping[str, str], streams: Sequence[IO[bytes]]
) -> int | None:
    """Return the child's id, or None if it must be started afresh. Only Linux forks safely."""
    *python, _ = server_command = command(ForkServer.__module__)
    if sys.platform != "linux" or [*arguments[:3]] != python or next(_jobs) < _FRESH_STARTS:
        return None
    try:
        with _lock:
            if (server := _servers.get(os.getpid())) is None:
                server = _servers[os.getpid()] = ForkServer(server_command, environment)
        return server.start(arguments[3:], environment, streams)
    except OSError:
        _servers.pop(os.getpid(), None)  # It has died, and the next job starts another.
        return None


def _end(child: psutil.Process) -> None:
    """End the child if it still runs, and the programs that it started, such as Tesseract."""
    descendants = []
    with suppress(psutil.Error):
        if child.status() != psutil.STATUS_ZOMBIE:
            child.suspend()  # It must not start another program meanwhile.
            descendants = child.children(recursive=True)
    for process in (*descendants, child):
        with suppress(psutil.Error):
            process.kill()
