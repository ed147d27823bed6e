"""A line to the test's Postgres on which connections can fall silent, and stay open."""

import socket
import tempfile
import threading
from contextlib import contextmanager, suppress

from psycopg.conninfo import conninfo_to_dict, make_conninfo


class Line:
    def __init__(self):
        self.url = ""
        self.silenced = 0
        self._marker, self._times, self._of_reply = None, 0, False

    def silence(self, marker, *, reply=False, times=1):
        """The next connections to send `marker` lose that request, or else all that answers it."""
        self._marker, self._times, self._of_reply = marker, self.silenced + times, reply

    def serve(self, client, path):
        dead = threading.Event()

        def relay(source, sink, is_request):
            with suppress(OSError):
                while data := source.recv(1 << 20):
                    if is_request and not dead.is_set() and self._catches(data):
                        dead.set()
                        if self._of_reply:
                            sink.sendall(data)
                    if not dead.is_set():
                        sink.sendall(data)
                # Over a dead line, neither end learns that the other has gone.
                if not dead.is_set():
                    sink.shutdown(socket.SHUT_RDWR)

        with client, socket.socket(socket.AF_UNIX) as server, suppress(OSError):
            server.connect(path)
            requests = threading.Thread(target=relay, args=(client, server, True), daemon=True)
            requests.start()
            relay(server, client, False)
            requests.join()

    def _catches(self, data):
        if caught := self.silenced < self._times and self._marker in data:
            self.silenced += 1
        return caught


@contextmanager
def line_to(url):
    target, line = conninfo_to_dict(url), Line()
    name = f".s.PGSQL.{target['port']}"

    def accept():
        with suppress(OSError):
            while True:
                arguments = listener.accept()[0], f"{target['host']}/{name}"
                threading.Thread(target=line.serve, args=arguments, daemon=True).start()

    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as listener:
        listener.bind(f"{folder}/{name}")
        listener.listen()
        threading.Thread(target=accept, daemon=True).start()
        line.url = make_conninfo(url, host=folder)
        yield line
        listener.shutdown(socket.SHUT_RDWR)
