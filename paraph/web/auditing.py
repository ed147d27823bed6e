"""Verdicts and packs for a caller, as both the API and the pages give them."""

import tempfile
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from fastapi import Response

from paraph.accounts.types import ADMIN, AUDITOR
from paraph.audit import Verdict
from paraph.audit.packs import pack_name
from paraph.web.callers import Caller
from paraph.web.downloads import download


def verdict_for(caller: Caller, thread_id: str | None) -> Verdict:
    """It does not ask whether the thread exists: one that was removed is a finding."""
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
    next(pack)  # so that a refusal comes before the reply has begun
    return download(pack, pack_name(thread_id, since, until))
