"""The inside of the capped child process: its limits, and what it says to its parent.

The child writes one JSON object to a line on standard output. Any but the last report progress.
"""

import json
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from paraph.reviews.documents import limits
from paraph.reviews.documents.extraction import Unreadable

TOO_MANY_SCANS = "has more than {:,} scanned pages or pictures of text, the limit; split it."

_serving = False
_recognised = _examined = 0


class NeedsTesseract(BaseException):
    """The parent must install Tesseract, outside the caps, and run the job again.

    It is not an Exception, so that no reader takes it for damage to the file.
    """


def is_capped() -> bool:
    return _serving


def serve(job: Callable[[bytes], dict[str, Any]]) -> None:
    """Run a job on standard input under the caps. `capped.run` is the parent's side of this."""
    global _serving
    _serving = True
    _limit("RLIMIT_AS", limits.MEMORY_BYTES)
    _limit("RLIMIT_CORE", 0)
    _allow_time()
    # libxml2 nests 2,048 deep, and old pages come close with font tags that they never close.
    sys.setrecursionlimit(8192)
    try:
        message: dict[str, Any] = {"result": job(sys.stdin.buffer.read())}
    except Unreadable as refusal:
        message = {"refusal": str(refusal)}
    except MemoryError:
        message = {"refusal": "needs too much memory to read; split it or save a fresh copy."}
    except NeedsTesseract:
        message = {"needs": "tesseract"}
    _say(message)


def begin_examining() -> None:
    """Renew the time for a picture that may turn out to need no OCR, such as a blank sheet."""
    global _examined
    _examined += 1
    if _serving and _examined <= limits.PAGES:
        _allow_time()
        _say({"progress": None})


def begin_recognising(place: str) -> None:
    """Tell the parent that OCR starts on a place, such as 'page 3 of 40', and renew the time."""
    global _recognised
    if not _serving:
        return
    _recognised += 1
    if _recognised > limits.SCANNED_PAGES:
        raise Unreadable(TOO_MANY_SCANS.format(limits.SCANNED_PAGES))
    _allow_time()
    _say({"progress": place})  # If the parent has died, this fails and so ends the child.


def _say(message: dict[str, Any]) -> None:
    sys.stdout.write(json.dumps(message) + "\n")
    sys.stdout.flush()


def _allow_time() -> None:
    """Limit CPU time, which ends a hung parser even if its parent has died."""
    _limit("RLIMIT_CPU", int(time.process_time()) + limits.SECONDS + 5, final=False)


def _limit(kind: str, limit: int, final: bool = True) -> None:
    if sys.platform == "win32":
        return
    import resource

    which = getattr(resource, kind)
    with suppress(ValueError, OSError):  # The limit is already lower, or is not supported.
        resource.setrlimit(which, (limit, limit if final else resource.getrlimit(which)[1]))
