"""Install programs from conda-forge into a cache, once however many processes ask."""

import logging
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from paraph.errors import Unavailable
from paraph.locks import exclusive

T = TypeVar("T")

log = logging.getLogger("paraph")

DOWNLOAD_SECONDS = 900


def is_installed(prefix: Path) -> bool:
    """Programs embed their prefix, so they are installed in place and a file marks them whole."""
    return (prefix / ".complete").exists()


def install(title: str, specs: Sequence[str], prefix: Path, examine: Callable[[], T | None]) -> T:
    """Install the packages unless they are there, and return what `examine` finds of them.

    `examine` returns None if the programs do not run. Raises Unavailable or OSError.
    """
    if is_installed(prefix) and (found := examine()):
        return found
    for directory in reversed(prefix.parents):
        if not directory.exists():
            directory.mkdir(exist_ok=True)
            directory.chmod(0o755)  # A borrowed account must get through, whatever the umask.
    with exclusive(prefix.with_name("install.lock"), DOWNLOAD_SECONDS + 60) as lock:
        if is_installed(prefix) and (found := examine()):
            return found
        log.info("Installing %s into %s. This happens once.", title, prefix)
        _download(specs, prefix, lock)
        if not (found := examine()):
            raise Unavailable(f"the programs in {prefix} do not run on this machine")
        os.sync()
        (prefix / ".complete").touch()
        return found


def _download(specs: Sequence[str], prefix: Path, lock: int) -> None:
    scratch = prefix.with_name("download")
    for leftover in (prefix, scratch):
        shutil.rmtree(leftover, ignore_errors=True)
    script = Path(__file__).with_name("download.py")
    try:
        result = subprocess.run(
            [sys.executable, "-P", script, prefix, scratch, *specs],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            # If this process is killed, the installer keeps others out until it has ended too.
            pass_fds=[lock],
            umask=0o022,
            timeout=DOWNLOAD_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise Unavailable(f"the download took over {DOWNLOAD_SECONDS} seconds") from None
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    if result.returncode:
        said = result.stderr.strip().rpartition("\n")[2][:300]
        raise Unavailable(said or f"the installer ended with status {result.returncode}")
