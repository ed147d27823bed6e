"""Where the server's socket is, and whether the server answers on it.

The socket lies in the data directory, whose permissions are what keeps other users out.
"""

import hashlib
import os
import socket
import stat
import struct
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from paraph.errors import Unavailable

ADMINISTRATOR = "postgres"
DATABASE = "paraph"
PORT = 5432  # Only a part of the socket's name: nothing listens on TCP.
SOCKET = f".s.PGSQL.{PORT}"
LONGEST_SOCKET_PATH = 103  # On macOS; Linux allows four more.
# Not TMPDIR, which can be long and differs between a user's processes.
LINKS_ROOT = Path("/tmp")


def socket_directory(data: Path) -> Path:
    """The data directory if clients can use its path, or else the place of a short link to it."""
    path = str(data / SOCKET)
    # libpq splits a host at commas, and psycopg cannot pass on a name that is not UTF-8.
    if len(path) <= LONGEST_SOCKET_PATH and path.isascii() and "," not in path:
        return data
    digest = hashlib.sha256(os.fsencode(data)).hexdigest()[:20]
    return LINKS_ROOT / f"paraph-{os.geteuid()}" / digest


def url(data: Path, database: str = DATABASE) -> str:
    host = quote(str(socket_directory(data)))
    return f"postgresql://{ADMINISTRATOR}@/{database}?host={host}&port={PORT}"


def link(data: Path) -> None:
    """Make the short link if one is needed. A reboot or a cleaner may remove it at any time."""
    short = socket_directory(data)
    if short == data:
        return
    with suppress(FileExistsError):
        short.parent.mkdir(mode=0o700)
    found = short.parent.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.geteuid() or found.st_mode & 0o077:
        raise Unavailable(
            f"{short.parent} is not a private directory of yours, so it cannot lead to the "
            "database's socket. Remove it, or set PARAPH_HOME to a short path in plain letters."
        )
    with suppress(FileExistsError):
        short.symlink_to(data)


def unlink(data: Path) -> None:
    if (short := socket_directory(data)) != data:
        with suppress(OSError):  # Only tidiness depends on it.
            short.unlink()


def answers(data: Path) -> bool:
    """Whether the server takes connections: what pg_isready asks, without loading libpq."""
    options = f"user\0{ADMINISTRATOR}\0database\0postgres\0\0".encode()
    greeting = struct.pack("!IHH", 8 + len(options), 3, 0) + options
    goodbye = b"X" + struct.pack("!I", 4)
    reply = b""
    with socket.socket(socket.AF_UNIX) as connection, suppress(OSError):
        connection.settimeout(5)
        connection.connect(str(socket_directory(data) / SOCKET))
        connection.sendall(greeting + goodbye)
        while chunk := connection.recv(4096):
            reply += chunk
    # 57P03 is "starting, recovering or shutting down". Any other refusal, such as too many
    # connections, comes from a server that is up.
    return bool(reply) and b"\0C57P03\0" not in reply
