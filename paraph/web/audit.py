"""Verdicts and packs for a caller, as both the API and the pages give them."""

import tempfile
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from fastapi import Response

from paraph.accounts.types import ADMIN, AUDITOR
from paraph.audit import Verdict
from paraph.audit.packs import pack_name
from paraph.toolkit.pages.callers import Caller
from paraph.toolkit.pages.downloads import download


def verdict_for(caller: Caller, thread_id: str | None) -> Verdict:
    """Do not check that the thread exists: the verdict must report one that was removed."""
    caller.require(AUDITOR, ADMIN)
    return caller.app.audit.verify(thread_id)


def pack_for(
    caller: Caller, thread_id: str | None, since: date | None = None, until: date | None = None
) -> Response:
    def chunks() -> Iterator[bytes]:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "pack.zip")
            caller.app.audit.export(path, thread_id, since=since, until=until, actor=caller.actor)
            yield b""
            with path.open("rb") as file:
                yield from iter(lambda: file.read(1 << 20), b"")

    pack = chunks()
    next(pack)  # Export now, so that a refusal comes before the reply has begun.
    return download(pack, pack_name(thread_id, since, until))
