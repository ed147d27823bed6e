"""The outside world. Every node calls it, and it keeps what it saw apart from the database.

Calls come over a Unix socket, so a worker that is cut off from the database can still make them.
"""

import json
import os
import socket
import socketserver
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from benchmarks.chaos.common import in_background


@dataclass
class Call:
    side: str
    run: str
    node: str
    trail: list[str]
    """The state that the node was given."""
    key: str | None
    pid: int
    skew: float
    """How far ahead the caller's clock was."""
    began: float
    answered: float | None = None


def report(side: str, node: str, state, *, takes: float = 0, key: str | None = None) -> None:
    """Call the witness from a node. It answers after `takes` seconds."""
    said = [takes, time.time(), side, state.name, node, state.trail, key, os.getpid()]
    with socket.socket(socket.AF_UNIX) as line:
        line.connect(os.environ["CHAOS_WITNESS"])
        line.sendall(json.dumps(said).encode() + b"\n")
        line.recv(1)


class Witness(socketserver.ThreadingUnixStreamServer):
    request_queue_size, daemon_threads = 1024, True

    def __init__(self, folder: Path) -> None:
        os.environ["CHAOS_WITNESS"] = address = str(folder / "witness")
        super().__init__(address, socketserver.BaseRequestHandler)
        self.calls: list[Call] = []
        self.latest: dict[int, Call] = {}
        """By process."""
        self.counts: Counter[tuple[str, str, str]] = Counter()
        """By side, run and node."""
        self._in_progress: dict[int, Call] = {}
        in_background(self.serve_forever)

    def is_serving(self, pid: int | None = None) -> bool:
        """Whether a node of this process, or of any of Paraph's, is in mid-call."""
        calls = self._in_progress.copy().values()
        return any(call.pid == pid if pid else call.side == "paraph" for call in calls)

    def finish_request(self, request: socket.socket, _address: object) -> None:
        with request.makefile("rb") as lines:
            line = lines.readline()
        if not line:  # The caller died before it said anything.
            return
        takes, clock, *said = json.loads(line)
        call = Call(*said, skew=clock - time.time(), began=time.monotonic())
        self.calls.append(call)
        self.counts.update([(call.side, call.run, call.node)])
        self.latest[call.pid] = self._in_progress[id(call)] = call
        time.sleep(takes)
        with suppress(OSError):
            request.sendall(b"\n")
        call.answered = time.monotonic()
        del self._in_progress[id(call)]

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()
