"""Start capped children by forking a process that has the readers loaded already.

Loading the readers costs more than reading most contracts. Each job still gets a process of its
own, and the one that is forked never sees a file. The fork server of `multiprocessing` will not
do, as it runs the user's main script again.
"""

import gc
import importlib
import json
import os
import runpy
import signal
import socket
import subprocess
import sys
import threading
import traceback
import weakref
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import IO, NoReturn

_LOADED = (
    "plain.reader",
    "html.reader",
    "docx.reader",
    "pdf.reader",
    "forms.options",
    "ocr.pictures",
)
_LONGEST_REQUEST = 1 << 20


class ForkServer:
    """The parent's end. The server ends when this is dropped, or when the parent dies."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            process = subprocess.Popen(
                command,
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=environment,
            )
        self._lock = threading.Lock()
        weakref.finalize(self, _stop, self._socket, process, os.getpid())

    def start(
        self, job: Sequence[str], environment: Mapping[str, str], streams: Sequence[IO[bytes]]
    ) -> int:
        """Run a module with its arguments, and return its process id. Raises OSError."""
        request = json.dumps([job, environment]).encode()
        with self._lock:
            try:
                self._socket.settimeout(60)
                socket.send_fds(self._socket, [request], [each.fileno() for each in streams])
                if not (reply := self._socket.recv(32)):
                    raise ConnectionResetError
            except BaseException:
                self._socket.close()  # A late reply must not be taken for the next job's.
                raise
        return int(reply)


def _stop(ours: socket.socket, process: subprocess.Popen[bytes], owner: int) -> None:
    ours.close()
    if os.getpid() == owner:
        process.kill()
    process.wait()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to act on.
    signal.signal(signal.SIGCHLD, _reap)
    for module in _LOADED:
        importlib.import_module(f"{__package__}.{module}")
    gc.freeze()  # A collection in a child would otherwise copy every page of these modules.
    parent = socket.socket(fileno=0)
    while True:
        request, streams, _, _ = socket.recv_fds(parent, _LONGEST_REQUEST, 3)
        if not request:
            return
        if (pid := os.fork()) == 0:
            _run(request, streams)
        for stream in streams:
            os.close(stream)
        parent.send(str(pid).encode())


def _reap(*_: object) -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _run(request: bytes, streams: list[int]) -> NoReturn:
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        # The socket is standard input, so this also cuts the child off from other jobs' streams.
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
            os.close(stream)
        sys.argv, environment = json.loads(request)
        os.environ.clear()
        os.environ.update(environment)
        runpy.run_module(sys.argv[0], run_name="__main__")
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(0)


if __name__ == "__main__":
    _serve()
