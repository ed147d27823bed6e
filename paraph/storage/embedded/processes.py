"""Recognise a server's processes. A process id alone proves nothing, because ids are reused."""

from contextlib import suppress
from pathlib import Path

import psutil


def label(data: Path) -> str:
    """The cluster name, which every process of the server shows in its title."""
    found = data.stat()
    return f"paraph-{found.st_dev:x}-{found.st_ino:x}-db"


def postmaster(data: Path) -> psutil.Process | None:
    with suppress(OSError, ValueError, psutil.Error):
        process = psutil.Process(int((data / "postmaster.pid").read_bytes().partition(b"\n")[0]))
        if _serves(process, data):
            return process
    return None


def kill_all(data: Path) -> None:
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if _serves(process, data):
                process.kill()


def _serves(process: psutil.Process, data: Path) -> bool:
    try:
        if process.name() != "postgres" or process.status() == psutil.STATUS_ZOMBIE:
            return False
        try:
            return process.cwd() == str(data.resolve())
        except psutil.AccessDenied:  # Root in a container may not look into another account.
            owned = process.uids().real == data.stat().st_uid
            return owned and label(data) in " ".join(process.cmdline())
    except psutil.Error:
        return False
