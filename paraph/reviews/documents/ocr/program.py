"""Find Tesseract: the machine's own, or conda-forge's, which is installed on first need."""

import logging
import os
import re
import shutil
import subprocess
import time
from functools import cache
from pathlib import Path

import platformdirs

from paraph import conda_forge
from paraph.errors import Unavailable
from paraph.processes import Slots
from paraph.reviews.documents import child

log = logging.getLogger("paraph")

Command = tuple[str, ...]

RETRY_SECONDS = 600
"""A failed download is not tried again for this long, so that a batch does not repeat it."""
_CAUSE = "_PARAPH_TESSERACT_FAILURE"
"""The parent has tried to install Tesseract if the child has this variable."""

_installing = Slots()
_failure: tuple[float, str] | None = None


class NoTesseract(Exception):
    """The message says why OCR is not available, and what to do, without a full stop."""


def tesseract() -> Command:
    """Return the command that runs Tesseract. Raises NoTesseract."""
    if found := _find():
        return found
    if not child.is_capped():
        cause = provide()[_CAUSE]
        if found := _find():
            return found
    elif _CAUSE in os.environ:
        cause = os.environ[_CAUSE]
    else:
        raise child.NeedsTesseract
    raise NoTesseract(
        f"OCR needs Tesseract, and installing it from conda-forge failed "
        f"({cause or 'it does not run'}); check the network or install Tesseract with its "
        "English data, then read the file again"
    )


def provide() -> dict[str, str]:
    """Try to install Tesseract. Return variables that tell a child process how that went."""
    global _failure
    with _installing:
        if _failure and time.monotonic() - _failure[0] < RETRY_SECONDS:
            return {_CAUSE: _failure[1]}
        try:
            conda_forge.install("Tesseract for OCR", ["tesseract 5.*"], _prefix(), _examine_new)
        except (Unavailable, OSError) as error:
            _failure = time.monotonic(), str(error).rstrip(".")
            log.warning("Could not install Tesseract from conda-forge: %s.", _failure[1])
            return {_CAUSE: _failure[1]}
    return {_CAUSE: ""}


def _prefix() -> Path:
    return platformdirs.user_cache_path("paraph") / "tesseract-5"


def _find() -> Command | None:
    own = shutil.which("tesseract")
    if own and Path(own).is_absolute() and _is_usable((own,)):
        return (own,)
    if conda_forge.is_installed(_prefix()) and _is_usable(fetched := _fetched()):
        return fetched
    return None


def _fetched() -> Command:
    # The folder is named because TESSDATA_PREFIX may be set for another installation.
    return str(_prefix() / "bin/tesseract"), "--tessdata-dir", str(_prefix() / "share/tessdata")


def _examine_new() -> bool:
    """Whether the installed program runs. Its other languages, most of its size, are removed."""
    for language in (_prefix() / "share/tessdata").glob("*.traineddata"):
        if language.stem != "eng":
            language.unlink()
    _is_usable.cache_clear()
    return _is_usable(_fetched())


@cache
def _is_usable(command: Command) -> bool:
    """Whether this is Tesseract 4.1 or later, which gives the boxes of glyphs, with English."""
    try:
        banner, languages = (
            subprocess.run(asked, capture_output=True, timeout=30, check=True).stdout
            for asked in ([command[0], "--version"], [*command, "--list-langs"])
        )
    except (OSError, subprocess.SubprocessError):
        return False
    version = re.match(rb"tesseract v?(\d+)\.(\d+)", banner)
    recent = version is not None and (int(version[1]), int(version[2])) >= (4, 1)
    return recent and b"eng" in languages.split()
