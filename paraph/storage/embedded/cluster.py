"""Create, launch, recover and shut down the server.

Two locks keep this safe. `control.lock` lets one process at a time do any of it. `alive.lock`
is held by the server and inherited by each of its backends, so it is free only when no process
that could write to the data is left, even one in another container.
"""

import logging
import os
import re
import shutil
import signal
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from paraph import conda_forge, locks
from paraph.errors import Unavailable
from paraph.storage.embedded import address, binaries
from paraph.storage.embedded.account import SystemAccount
from paraph.storage.embedded.binaries import Binaries

log = logging.getLogger("paraph")

START_SECONDS = 300  # Replaying the write-ahead log after a crash can be slow.
STOP_SECONDS = 60
SURVIVOR_SECONDS = 10
LOCK_SECONDS = conda_forge.DOWNLOAD_SECONDS + START_SECONDS
LARGEST_LOG = 5_000_000

# Given on the command line, where no configuration file can override them.
FIXED = (
    "listen_addresses=",
    f"port={address.PORT}",
    "unix_socket_directories=.",
    "unix_socket_permissions=0700",
    "fsync=on",
    "full_page_writes=on",
    "synchronous_commit=on",
)
# On macOS, Postgres's default method leaves a commit in the drive's cache, which a power cut loses.
FIXED_ON = {"darwin": ("wal_sync_method=fsync_writethrough",)}
DEFAULTS = """
# Paraph's defaults.
max_connections = 200
log_checkpoints = off
# A failed statement and its details can quote a document, which must stay out of the log.
log_min_error_statement = panic
log_error_verbosity = terse
"""


class Cluster:
    def __init__(self, data: Path) -> None:
        self.data = data
        self.directory = data.parent
        self.log_file = self.directory / "server.log"
        self.control_lock = self.directory / "control.lock"
        self.alive_lock = self.directory / "alive.lock"
        self.binaries_record = self.directory / "binaries"
        self.account = SystemAccount.for_data(data)

    def start(self) -> None:
        self.directory.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.directory.mkdir(mode=0o700, exist_ok=True)
        with locks.exclusive(self.control_lock, LOCK_SECONDS):
            address.link(self.data)  # A stop may have removed it while this one waited.
            if self._settle():
                return
            chosen = self.choose_binaries()
            if not chosen.pgvector:
                log.warning(
                    "The Postgres in %s has no pgvector. Install pgvector for Postgres %d to "
                    "search by vector.",
                    chosen.directory,
                    chosen.major,
                )
            self._record(chosen)
            for leftover in self.directory.glob("initdb-*"):
                shutil.rmtree(leftover, ignore_errors=True)
            if not self.data.exists():
                self._create(chosen)
            self._launch(chosen)

    def stop(self) -> None:
        with locks.exclusive(self.control_lock, LOCK_SECONDS):
            if server := postmaster(self.data):
                with suppress(psutil.NoSuchProcess):
                    server.send_signal(signal.SIGINT)  # Postgres's "fast" shutdown.
                if not locks.wait_until(lambda: not postmaster(self.data), STOP_SECONDS):
                    raise Unavailable(
                        f"The embedded Postgres (process {server.pid}) has not stopped after "
                        f"{STOP_SECONDS} seconds. See {self.log_file}, then try again."
                    )
            self._clear_remains()
            address.unlink(self.data)

    def recorded_binaries(self) -> Path | None:
        try:
            return Path(os.fsdecode(self.binaries_record.read_bytes().removesuffix(b"\n")))
        except FileNotFoundError:
            return None

    def choose_binaries(self) -> Binaries:
        if not self.data.exists():
            return binaries.choose(self.account)
        try:
            major = int((self.data / "PG_VERSION").read_bytes())
        except (FileNotFoundError, ValueError):
            raise Unavailable(
                f"{self.data} is not a whole database: its PG_VERSION file is missing or damaged. "
                "Restore it from a backup, or move it away to begin with an empty one."
            ) from None
        return binaries.choose(self.account, self.recorded_binaries(), major)

    def _settle(self) -> bool:
        """Wait out a server that is starting or stopping. Return whether it is then up."""

        def settled() -> bool:
            return address.answers(self.data) or not postmaster(self.data)

        # A server whose starter was killed may hold the lock and not yet have a pid file.
        locks.wait_until(lambda: locks.is_free(self.alive_lock) or bool(postmaster(self.data)), 1)
        if not locks.wait_until(settled, START_SECONDS):
            raise self._not_answering()
        if address.answers(self.data):
            return True
        self._clear_remains()
        return False

    def _clear_remains(self) -> None:
        """End the backends that outlived their server, then remove its stale lock files."""

        def all_gone() -> bool:
            if locks.is_free(self.alive_lock):
                return True
            _kill_all(self.data)
            return False

        if not locks.wait_until(all_gone, SURVIVOR_SECONDS):
            raise Unavailable(
                f"A Postgres that cannot be reached from here is using {self.data}, perhaps in "
                "another container. Stop it there, or use another PARAPH_HOME."
            )
        # Postgres would take a zombie, or a stranger with the old id, for a running server.
        for name in ("postmaster.pid", f"{address.SOCKET}.lock", address.SOCKET):
            (self.data / name).unlink(missing_ok=True)

    def _record(self, chosen: Binaries) -> None:
        if self.recorded_binaries() != chosen.directory:
            with locks.opened(self.binaries_record, os.O_WRONLY | os.O_CREAT | os.O_TRUNC) as file:
                os.write(file, os.fsencode(chosen.directory) + b"\n")
                os.fsync(file)

    def _create(self, chosen: Binaries) -> None:
        """Build the data directory aside and rename it, so that it is whole or absent."""
        # A fresh name each time: the initdb of a killed process may still be writing to its own.
        draft = Path(tempfile.mkdtemp(prefix="initdb-", dir=self.directory))
        try:
            self.account.own(draft)
            self._initdb(chosen, draft)
            draft.rename(self.data)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        with locks.opened(self.directory.resolve(), os.O_RDONLY) as directory:
            os.fsync(directory)

    def _initdb(self, chosen: Binaries, draft: Path) -> None:
        with self.account.way_into(draft) as (path, keep):
            initdb: list[str | Path] = [chosen.directory / "initdb", "-D", path, "--auth=trust"]
            initdb += ["-U", address.ADMINISTRATOR, "--encoding=UTF8", "--locale=C"]
            initdb += ["--data-checksums"]
            # Sorting by code point never changes under an index when the system is upgraded.
            # Letter case follows Unicode wherever the system has a locale for it.
            letters = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
            result = self.account.run([*initdb, f"--lc-ctype={letters}"], keep=keep)
            if "invalid locale" in result.stdout:
                result = self.account.run(initdb, keep=keep)
            if result.returncode == 0:
                alone: list[str | Path] = [chosen.directory / "postgres", "--single", "-D", path]
                result = self.account.run(
                    [*alone, "-c", "exit_on_error=on", "postgres"],
                    script=f"CREATE DATABASE {address.DATABASE}\n",
                    keep=keep,
                )
        if result.returncode:
            raise Unavailable(
                f"Could not create the database in {self.directory}: {_cause(result.stdout)}. "
                "Mend that, choose another PARAPH_HOME, or set PARAPH_DATABASE_URL."
            )
        with locks.opened(draft / "postgresql.conf", os.O_WRONLY | os.O_APPEND) as file:
            os.write(file, DEFAULTS.encode())
            os.fsync(file)

    def _launch(self, chosen: Binaries) -> None:
        self.account.own(self.data)
        settings = (*FIXED, *FIXED_ON.get(sys.platform, ()), f"cluster_name={_label(self.data)}")
        options = [word for setting in settings for word in ("-c", setting)]
        with (
            locks.opened(self.log_file, os.O_WRONLY | os.O_CREAT | os.O_APPEND) as output,
            locks.opened(self.alive_lock) as alive,
            self.account.way_into(self.data) as (path, keep),
        ):
            if os.fstat(output).st_size > LARGEST_LOG:
                os.ftruncate(output, 0)
            earlier = os.fstat(output).st_size
            if not locks.take(alive):
                raise self._not_answering()
            # The shell exits at once, which leaves the server no child of this process.
            server = [str(chosen.directory / "postgres"), "-D", path, *options]
            self.account.run(
                ["/bin/sh", "-c", '"$@" &', "sh", *server],
                keep=(alive, *keep),
                output=output,
                detach=True,
            )
        if not locks.wait_until(
            lambda: self._ready() or locks.is_free(self.alive_lock), START_SECONDS
        ):
            raise self._not_answering()
        if locks.is_free(self.alive_lock):
            said = self.log_file.read_bytes()[earlier:].decode(errors="replace")
            raise Unavailable(
                f"The embedded Postgres did not start: {_cause(said)}. "
                f"Mend that and run `paraph db start`; the whole log is {self.log_file}."
            )

    def _ready(self) -> bool:
        """Read the pid file before connecting, because each early try logs a FATAL line."""
        try:
            state = (self.data / "postmaster.pid").read_bytes().split()[-1:]
        except FileNotFoundError:
            return False
        return state == [b"ready"] and address.answers(self.data)

    def _not_answering(self) -> Unavailable:
        return Unavailable(
            "The embedded Postgres is running but takes no connections. "
            f"See {self.log_file}, then run `paraph db stop` and try again."
        )


def _label(data: Path) -> str:
    """The cluster name, which every process of the server shows in its title."""
    found = data.stat()
    return f"paraph-{found.st_dev:x}-{found.st_ino:x}-db"


def postmaster(data: Path) -> psutil.Process | None:
    with suppress(OSError, ValueError, psutil.Error):
        process = psutil.Process(int((data / "postmaster.pid").read_bytes().partition(b"\n")[0]))
        if _serves(process, data):
            return process
    return None


def _kill_all(data: Path) -> None:
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if _serves(process, data):
                process.kill()


def _serves(process: psutil.Process, data: Path) -> bool:
    """Recognise a process of this server. An id alone proves nothing, because ids are reused."""
    try:
        if process.name() != "postgres" or process.status() == psutil.STATUS_ZOMBIE:
            return False
        try:
            return process.cwd() == str(data.resolve())
        except psutil.AccessDenied:  # Root in a container may not look into another account.
            owned = process.uids().real == data.stat().st_uid
            return owned and _label(data) in " ".join(process.cmdline())
    except psutil.Error:
        return False


def _cause(output: str) -> str:
    """The line of Postgres's output that says why it gave up."""
    reasons = re.findall(r"(?:FATAL|PANIC|error): +(.+)", output)
    reasons = [reason for reason in reasons if not reason.startswith("the database system is")]
    lines = output.strip().splitlines() or ["it ended without a message"]
    if reasons and "contains errors" in reasons[0]:  # The line before names the errors.
        reasons[0] += f" ({lines[0].rpartition('LOG:')[2].strip()})"
    return str(reasons[0] if reasons else lines[-1]).rstrip(".")
