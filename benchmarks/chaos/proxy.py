"""The address by which a worker reaches the database: a TCP proxy, as HAProxy would be.

Its kernel answers keep-alives at both ends, so neither end can tell that a connection is silent.
"""

import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Self

from benchmarks.chaos.common import in_background
from benchmarks.chaos.network import DIRECTIONS, TO_DATABASE, TO_WORKER

_CHUNK = 1 << 16
_LARGE_REPLY = 4 * _CHUNK


class Relay:
    """One connection. A trap is sprung by the request that it waits for."""

    def __init__(self, proxy: "Proxy", client: socket.socket, server: socket.socket) -> None:
        self._proxy, self._ends = proxy, (client, server)
        self.server_side_port = server.getsockname()[1]
        self.last_request = time.monotonic()
        self.sprung = threading.Event()
        self._trap: str | None = None
        self._requests_to_spare = self._replied = 0

    def set_trap(self, trap: str | None, requests_to_spare: int = 0) -> None:
        """Set "swallow request", "swallow reply" or "reset", or take the trap away with None."""
        with self._proxy.lock:
            if not self.sprung.is_set():
                self._trap, self._requests_to_spare = trap, requests_to_spare

    @property
    def is_untouched(self) -> bool:
        return self._trap is None

    def run(self) -> None:
        replies = in_background(self._pump, TO_WORKER)
        self._pump(TO_DATABASE)
        replies.join()
        self._proxy.relays.discard(self)
        for end in self._ends:
            end.close()

    def _pump(self, direction: int) -> None:
        source, sink = self._ends[direction], self._ends[1 - direction]
        passes = self._passes_request if direction == TO_DATABASE else self._passes_reply
        with suppress(OSError):
            while data := source.recv(_CHUNK):
                self._proxy.wait_until_open(direction)
                if passes(data):
                    sink.sendall(data)
        self._proxy.wait_until_open(direction, counted=False)
        # A silent connection does not even pass on that one end has gone.
        if not self.sprung.is_set() or self._trap == "reset":
            self._shut()

    def _passes_request(self, _data: bytes) -> bool:
        self.last_request, self._replied = time.monotonic(), 0
        with self._proxy.lock:
            if self._trap and not self._requests_to_spare:
                self.sprung.set()
            self._requests_to_spare = max(self._requests_to_spare - 1, 0)
        return not (self.sprung.is_set() and self._trap == "swallow request")

    def _passes_reply(self, data: bytes) -> bool:
        if not self.sprung.is_set():
            self._replied += len(data)
            if self._replied - len(data) < _LARGE_REPLY <= self._replied:
                self._proxy.on_large_reply(self)
            return True
        if self._trap == "reset":  # The server has acted, and the client will never know.
            self._shut()
        return False

    def _shut(self) -> None:
        for end in self._ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)


class Proxy:
    """Leads to the port that `target` gives. It can stand in for a `Cable`, by holding bytes."""

    def __init__(self, host: str, target: Callable[[], int]) -> None:
        self._target = target
        self._listener = socket.create_server((host, 0))
        # With small buffers, a client that stops reading soon holds up the server.
        self._listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _CHUNK)
        self.address = self._listener.getsockname()
        self.relays: set[Relay] = set()
        self.lock = threading.Lock()
        self.on_large_reply: Callable[[Relay], None] = lambda _: None
        self._open, self._sent = [threading.Event() for _ in DIRECTIONS], [0, 0]
        for direction in DIRECTIONS:
            self.mend(direction)
        in_background(self._accept)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._listener, suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)

    def cut(self, direction: int) -> None:
        self._open[direction].clear()

    def mend(self, direction: int) -> None:
        self._open[direction].set()

    def sent(self, direction: int) -> int:
        return self._sent[direction]

    def wait_until_open(self, direction: int, *, counted: bool = True) -> None:
        self._sent[direction] += counted
        self._open[direction].wait()

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                in_background(self._serve, self._listener.accept()[0])

    def _serve(self, client: socket.socket) -> None:
        with client, socket.socket() as server, suppress(OSError):
            server.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _CHUNK)
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            server.connect(("127.0.0.1", self._target()))
            self.relays.add(relay := Relay(self, client, server))
            relay.run()
