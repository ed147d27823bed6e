"""A primary Postgres with a synchronous streaming standby, both the benchmark's own."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil
import psycopg

from benchmarks.chaos.common import until
from paraph.storage.embedded import EmbeddedPostgres
from paraph.storage.embedded.account import SystemAccount

MAX_CONNECTIONS = 200
_PATIENCE = 120
_SETTINGS = f"""
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
max_connections = {MAX_CONNECTIONS}
dynamic_shared_memory_type = mmap  # A killed server then leaves nothing outside its folder.
max_wal_size = 128MB               # Recovery after a crash is then short.
wal_keep_size = 256MB
wal_retrieve_retry_interval = 100ms
log_checkpoints = off
"""


def url(host: str, port: int, user: str = "app") -> str:
    return f"postgresql://{user}@{host}:{port}/postgres?sslmode=disable&gssencmode=disable"


class Node:
    def __init__(self, servers: "Servers", data: Path) -> None:
        self._servers, self.data = servers, data
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self._process: subprocess.Popen | None = None

    def sql(self, statement: str, *params: object) -> list:
        """Run a statement as the administrator, for whom some connections are reserved."""
        with psycopg.connect(url("127.0.0.1", self.port, "postgres"), autocommit=True) as session:
            cursor = session.execute(statement, params or None)
            return cursor.fetchall() if cursor.description else []

    def start(self) -> None:
        def answers() -> bool:
            if not self._process or self._process.poll() is not None:
                # It gives up for as long as a backend of the killed server is still there.
                self._process = self._servers.launch("postgres", "-D", self.data, "-p", self.port)
            with suppress(psycopg.OperationalError):
                return bool(self.sql("select 1"))
            return False

        if not until(answers, _PATIENCE, every=0.1):
            raise TimeoutError(f"Postgres did not start in {self.data}")

    def kill(self) -> None:
        self._process.send_signal(signal.SIGSTOP)  # So that it starts no more children.
        for child in psutil.Process(self._process.pid).children():
            with suppress(psutil.NoSuchProcess):
                child.kill()
        self._process.kill()
        self._process.wait()

    def destroy(self) -> None:
        """Stop at once, with no checkpoint and no wait for the standby, and delete the data."""
        if self._process:
            self._process.send_signal(signal.SIGQUIT)
            self._process.wait()
        shutil.rmtree(self.data, ignore_errors=True)


class Servers:
    """`addressed` is the node to which the proxies lead."""

    def __init__(self, home: Path, log: Path) -> None:
        self._binaries, self._log = EmbeddedPostgres(home).binaries(), log
        self._folder = Path(tempfile.mkdtemp(prefix="paraph-chaos-"))
        self._account = SystemAccount.for_data(self._folder)
        os.chown(self._folder, self._account.uid, self._account.gid)
        self._numbers, self._nodes = itertools.count(), []
        self.primary = self.addressed = self._new_node()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for node in self._nodes:
            node.destroy()
        shutil.rmtree(self._folder)

    def start(self) -> None:
        options = ["-U", "postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        self._run("initdb", "-D", self.primary.data, *options)
        with (self.primary.data / "postgresql.conf").open("a") as settings:
            settings.write(_SETTINGS)
        self.primary.start()
        self.primary.sql("create role app login; grant all on schema public to app")
        self._add_standby()

    def sql(self, statement: str, *params: object) -> list:
        """Run a statement on the primary, as soon as there is one."""
        deadline = time.monotonic() + _PATIENCE
        while True:
            try:
                return self.primary.sql(statement, *params)
            except psycopg.OperationalError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.1)

    def crash(self) -> None:
        self.primary.kill()
        self.primary.start()
        self._wait_for_standby()

    def fail_over(self, read_only_seconds: float) -> None:
        """Lose the primary for good. The address leads to the standby before it is promoted."""
        self.primary.destroy()
        self.addressed = self.standby
        time.sleep(read_only_seconds)
        if self.standby.sql("select pg_promote()") != [(True,)]:
            raise TimeoutError("The standby was not promoted")
        self.primary = self.standby
        self._add_standby()

    def launch(self, program: str, *words: object) -> subprocess.Popen:
        """Postgres refuses to run as root, so it may get another account."""
        account = self._account
        ids = {"user": account.uid, "group": account.gid} if account.borrowed else {}
        with self._log.open("a") as log:
            command = [self._binaries / program, *map(str, words)]
            return subprocess.Popen(command, stdout=log, stderr=log, cwd="/", env={}, **ids)

    def _run(self, program: str, *words: object) -> None:
        if self.launch(program, *words).wait():
            raise RuntimeError(f"{program} failed:\n{self._log.read_text()[-2000:]}")

    def _new_node(self) -> Node:
        self._nodes.append(Node(self, self._folder / str(next(self._numbers))))
        return self._nodes[-1]

    def _add_standby(self) -> None:
        self.standby = self._new_node()
        source = ["-d", url("127.0.0.1", self.primary.port, "postgres")]
        options = ["--write-recovery-conf", "--checkpoint=fast", "--no-sync", "--no-manifest"]
        self._run("pg_basebackup", "-D", self.standby.data, *source, *options)
        self.standby.start()
        # The copy lacks this setting, so once promoted it takes commits while it has no standby.
        self.primary.sql("alter system set synchronous_standby_names = '*'")
        self.primary.sql("select pg_reload_conf()")
        self._wait_for_standby()

    def _wait_for_standby(self) -> None:
        """Wait until every commit so far is on the standby, and every later one will be."""
        in_step = "select 1 from pg_stat_replication where sync_state = 'sync' and flush_lsn >= %s"
        reached = "0/0"
        for _ in range(2):
            if not until(lambda at=reached: self.primary.sql(in_step, at), _PATIENCE, every=0.1):
                raise TimeoutError("The standby did not catch up")
            ((reached,),) = self.primary.sql("select pg_current_wal_flush_lsn()")
