"""A line to the test's Postgres that loses the reply to one commit."""

import socket
import tempfile
import threading
from contextlib import contextmanager, suppress

from psycopg.conninfo import conninfo_to_dict, make_conninfo

_IDLE = b"Z\0\0\0\5I"  # ReadyForQuery, outside a transaction


@contextmanager
def losing_reply(url, marker):
    """Yields a URL, and an event set once the first transaction to send `marker` has been cut."""
    target, lost = conninfo_to_dict(url), threading.Event()
    name = f".s.PGSQL.{target['port']}"

    def relay(source, sink, passes):
        with suppress(OSError):
            while (data := source.recv(1 << 20)) and passes(data):
                sink.sendall(data)
        for end in (source, sink):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def serve(client):
        marked = threading.Event()

        def request(data):
            if marker in data:
                marked.set()
            return True

        def reply(data):
            if marked.is_set() and data.endswith(_IDLE) and not lost.is_set():
                lost.set()
                return False
            return True

        with client, socket.socket(socket.AF_UNIX) as server:
            server.connect(f"{target['host']}/{name}")
            threading.Thread(target=relay, args=(client, server, request), daemon=True).start()
            relay(server, client, reply)

    def accept():
        with suppress(OSError):
            while True:
                threading.Thread(target=serve, args=listener.accept()[:1], daemon=True).start()

    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as listener:
        listener.bind(f"{folder}/{name}")
        listener.listen()
        threading.Thread(target=accept, daemon=True).start()
        yield make_conninfo(url, host=folder), lost
        listener.shutdown(socket.SHUT_RDWR)
