"""Backups of the embedded database, by its own `pg_dump` and `pg_restore`."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg

from paraph import locks
from paraph.errors import Conflict, InvalidInput, NotFound, Unavailable
from paraph.storage import roles
from paraph.storage.embedded import EmbeddedPostgres, address

_DRAFT, _REPLACED = "paraph_restoring", "paraph_replaced"
_ONE_AT_A_TIME = 0x726573746F7265  # "restore"


def back_up(server: EmbeddedPostgres, file: Path) -> None:
    """Dump one moment of the database while runs go on. The file is private, whole or absent."""
    if file.exists():
        raise InvalidInput(f"{file} already exists. Name a new file.")
    url = server.start()
    try:
        with tempfile.NamedTemporaryFile(dir=file.parent, prefix=f".{file.name}.") as partial:
            done = _run(server, "pg_dump", "--format=custom", f"--file={partial.name}", url)
            if done.returncode:
                raise Unavailable(f"The backup failed: {_cause(done)}. Mend that, and try again.")
            Path(partial.name).replace(file)  # pg_dump has synced it
            Path(partial.name).touch()  # The `with` block removes this name as it ends.
        with locks.opened(file.parent.resolve(), os.O_RDONLY) as directory:
            os.fsync(directory)
    except OSError as error:
        raise InvalidInput(
            f"{file} cannot be written ({error.strerror}). Name a file in a folder of yours."
        ) from None


def check(server: EmbeddedPostgres, file: Path) -> None:
    """Raise unless the file looks like a backup of Paraph's database."""
    if not file.is_file():
        raise NotFound(f"There is no file {file}. Check the path.")
    listed = _run(server, "pg_restore", "--list", str(file.absolute()))
    if listed.returncode or not re.search(r" TABLE DATA paraph migrations\b", listed.stdout):
        cause = f" ({_cause(listed)})" if listed.returncode else ""
        raise InvalidInput(
            f"{file} is not a backup of Paraph{cause}. Name one that `paraph db backup` wrote."
        )


def holds_records(server: EmbeddedPostgres) -> bool:
    with psycopg.connect(server.start()) as connection:
        try:
            return bool(connection.execute("select from paraph.tenants limit 1").rowcount)
        except psycopg.errors.UndefinedTable:
            return False


@contextmanager
def restoring(server: EmbeddedPostgres, file: Path) -> Iterator[str]:
    """Yield the URL of a restored copy, which replaces the database if the block ends well.

    So a faulty backup costs nothing, and no run ever executes on a copy that is not ready.
    """
    server.start()
    draft = address.url(server.data_directory, _DRAFT)
    with psycopg.connect(address.url(server.data_directory, "postgres"), autocommit=True) as admin:
        admin.execute("select pg_advisory_lock(%s)", [_ONE_AT_A_TIME])
        _drop_spares(admin)
        try:
            admin.execute(roles.CREATE)  # a dump has its rights, but not the role itself
            admin.execute(f"create database {_DRAFT} template template0")
            arguments = "--single-transaction", f"--dbname={draft}", str(file.absolute())
            if (done := _run(server, "pg_restore", *arguments)).returncode:
                raise InvalidInput(
                    f"{file} cannot be restored: {_cause(done)}. The database is as it was. "
                    "Mend that, or use another backup."
                )
            yield draft
            _swap(admin)
        finally:
            _drop_spares(admin)
    with psycopg.connect(server.url, autocommit=True) as connection:
        roles.stand_in(connection, embedded=True, renew=True)


def _swap(admin: psycopg.Connection[object]) -> None:
    try:
        with admin.transaction():
            admin.execute(f"alter database {address.DATABASE} rename to {_REPLACED}")
            admin.execute(f"alter database {_DRAFT} rename to {address.DATABASE}")
    except psycopg.errors.ObjectInUse:
        raise Conflict(
            "Another process is using the database, so it is as it was. "
            "Stop `paraph serve`, the workers and any psql, and restore again."
        ) from None


def _drop_spares(admin: psycopg.Connection[object]) -> None:
    """Drop the draft and the replaced database, since no erasure would reach them."""
    for name in (_DRAFT, _REPLACED):
        admin.execute(f"drop database if exists {name} with (force)")


def _run(server: EmbeddedPostgres, program: str, *args: str) -> subprocess.CompletedProcess[str]:
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PG")} | {"LC_ALL": "C"}
    path = server.binaries() / program
    try:
        return subprocess.run(
            [path, *args],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env=environment,
        )
    except OSError as error:
        raise Unavailable(
            f"{path} cannot be run ({error.strerror}). Install this Postgres's client programs."
        ) from None


def _cause(done: subprocess.CompletedProcess[str]) -> str:
    """Return only the error's first line, since the rest can quote a row."""
    first = next(iter(done.stderr.splitlines()), "it ended without a message")
    return re.sub(r"^pg_\w+: (error: )?", "", first).rstrip(".")
