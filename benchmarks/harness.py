"""What the benchmarks share: a database of their own, and a slow line to it."""

import asyncio
import os
import selectors
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from psycopg.conninfo import conninfo_to_dict, make_conninfo

from paraph.storage.embedded import EmbeddedPostgres


@contextmanager
def scratch_database() -> Iterator[str]:
    """A new embedded Postgres, fsync on. It is this process's and its children's database."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["PARAPH_HOME"] = home
        server = EmbeddedPostgres(Path(home))
        url = os.environ["PARAPH_DATABASE_URL"] = server.start()
        try:
            yield url
        finally:
            server.stop()


@contextmanager
def delayed(url: str, round_trip: float) -> Iterator[str]:
    """The same database, behind a proxy process that holds back each reply."""
    target = conninfo_to_dict(url)
    name = f".s.PGSQL.{target['port']}"
    with tempfile.TemporaryDirectory() as folder:
        sockets = [f"{folder}/{name}", f"{target['host']}/{name}"]
        command = [sys.executable, "-m", __name__, *sockets, str(round_trip)]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as proxy:
            try:
                proxy.stdout.readline()
                yield make_conninfo(url, host=folder)
            finally:
                proxy.kill()


async def _proxy(listen: str, target: str, round_trip: str) -> None:
    loop = asyncio.get_running_loop()

    async def forward(reader, writer, delay):
        with suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                loop.call_later(delay, writer.write, data)
        loop.call_later(delay, writer.close)

    async def serve(client_reader, client_writer):
        reader, writer = await asyncio.open_unix_connection(target)
        await asyncio.gather(
            forward(client_reader, writer, 0), forward(reader, client_writer, float(round_trip))
        )

    server = await asyncio.start_unix_server(serve, listen)
    print("ready", flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    # select() times to the microsecond, where epoll rounds each delay up to a millisecond.
    asyncio.SelectorEventLoop(selectors.SelectSelector()).run_until_complete(_proxy(*sys.argv[1:]))
