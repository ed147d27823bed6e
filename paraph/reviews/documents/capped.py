"""Run a job on a file's bytes in a child process, under caps on time and memory."""

import json
import logging
import os
import queue
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from paraph.errors import InvalidInput
from paraph.reviews.documents import limits
from paraph.reviews.documents.launching import launched

_log = logging.getLogger(__name__)

Progress = Callable[[str], None]
"""It is called with a place, such as 'page 3 of 40', when OCR starts on it."""


def run(
    arguments: Sequence[str], data: bytes, name: str, progress: Progress | None = None
) -> dict[str, Any]:
    """Return the job's result. Raise InvalidInput, naming the file, if it refuses or fails."""

    def log_progress(place: str) -> None:
        _log.info("Recognising the text of %s: %s", name, place)

    message = _attempt(arguments, data, name, progress or log_progress, {})
    if "needs" in message:
        from paraph.reviews.documents.ocr.program import provide

        message = _attempt(arguments, data, name, progress or log_progress, provide())
    if "refusal" in message:
        raise InvalidInput(f"{name} {message['refusal']}")
    result: dict[str, Any] = message["result"]
    return result


def _attempt(
    arguments: Sequence[str], data: bytes, name: str, progress: Progress, extra: dict[str, str]
) -> dict[str, Any]:
    # Each thread of a numerical library reserves memory, which would count against the cap.
    environment = {**os.environ, "PYTHONPATH": _import_path(), "OPENBLAS_NUM_THREADS": "1", **extra}
    lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    # A child that is killed cannot delete its own copies of the document.
    scratch = tempfile.TemporaryDirectory(prefix="paraph-", ignore_cleanup_errors=True)
    with tempfile.TemporaryFile() as errors, scratch as environment["TMPDIR"]:
        with launched(arguments, environment, errors) as streams:
            threading.Thread(target=_talk, args=(*streams, data, lines), daemon=True).start()
            try:
                while "progress" in (message := _parsed(lines.get(timeout=limits.SECONDS))):
                    if message["progress"]:
                        progress(message["progress"])
            except queue.Empty:
                raise InvalidInput(
                    f"{name} was not read within {limits.SECONDS} seconds; "
                    "split it or save a fresh copy."
                ) from None
        if not message:
            errors.seek(0)
            _log.debug("The reader failed on %s: %s", name, errors.read(100_000))
            raise InvalidInput(
                f"{name} crashed its reader and may be damaged; open it and save a fresh copy."
            )
    return message


def _talk(
    stdin: IO[bytes], stdout: IO[bytes], data: bytes, lines: queue.SimpleQueue[bytes]
) -> None:
    """Give the child its input, then pass on each line of its output and an empty one last."""
    with suppress(OSError), stdin:  # A child that has died reads nothing.
        stdin.write(data)
    with stdout:
        for line in stdout:
            lines.put(line)
    lines.put(b"")


def _parsed(line: bytes) -> dict[str, Any]:
    try:
        message = json.loads(line)
    except ValueError:
        return {}
    return message if isinstance(message, dict) else {}


def _import_path() -> str:
    """A PYTHONPATH on which the child finds Paraph and its libraries where this process did."""
    return os.pathsep.join([*filter(None, map(str, sys.path)), str(Path(__file__).parents[3])])
