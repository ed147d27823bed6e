"""A worker's wall clock is ahead by the seconds in a file, which may change at any moment.

With libfaketime that holds for the whole process. Without it, only for Python's `time` module.
The monotonic clock is left alone, as it is when a real machine's clock is set.
"""

import os
import select
import time
from pathlib import Path

LIBRARY = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
ENVIRONMENT = {
    "LD_PRELOAD": str(LIBRARY or ""),
    "FAKETIME_DONT_FAKE_MONOTONIC": "1",
    "FAKETIME_FORCE_MONOTONIC_FIX": "0",  # Or a thread that waits for the GIL spins.
    "FAKETIME_CACHE_DURATION": "1",
    "NO_FAKE_STAT": "1",
}

if "faketime" in os.environ.get("LD_PRELOAD", ""):
    # libfaketime 0.9.10 rejects the absolute deadline that Python's own sleep gives the kernel.
    time.sleep = lambda seconds: select.select([], [], [], seconds) and None


def set_ahead(file: Path, seconds: int) -> None:
    draft = file.with_suffix(".new")
    draft.write_text(f"{seconds:+}")
    draft.replace(file)


def follow(file: Path) -> None:
    if LIBRARY:
        os.environ["FAKETIME_TIMESTAMP_FILE"] = str(file)
    else:
        real = time.time_ns
        time.time_ns = lambda: real() + int(file.read_text()) * 10**9
        time.time = lambda: time.time_ns() / 1e9
