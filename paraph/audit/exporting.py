"""Writing a pack: each thread's rows as one snapshot saw them, what people read, and the seals."""

import json
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from pydantic import ValidationError

from paraph.audit import keys, packs
from paraph.audit.checking import ChainCheck
from paraph.audit.files import safe_name
from paraph.audit.packs import Manifest, Packed
from paraph.audit.queries import record
from paraph.audit.queries.seals import Tip
from paraph.audit.readable import TABLES, Readable, page
from paraph.audit.seals import Seals
from paraph.audit.sheets import SheetWriter, sheets
from paraph.audit.verifying import Verification
from paraph.checkpoints import queries as checkpoints
from paraph.gates.history import DecisionHistory
from paraph.gates.queries import gates
from paraph.models.transcripts import calls_of
from paraph.reviews.state import Review
from paraph.runs.queries import events, runs
from paraph.state.codec import digest, displayed
from paraph.state.sign_offs import Actor
from paraph.storage.database import Database, Row, Transaction


@dataclass(frozen=True)
class _Read:
    check: ChainCheck
    tables: Mapping[str, list[Row]]
    attachments: Mapping[str, bytes]
    readable: Readable | None = None
    """None for the tenant's own log, and for a thread that does not verify."""


@dataclass(frozen=True)
class _Listed:
    """A line of the index."""

    thread_id: str
    folder: str
    status: str = "does not verify"
    subject: str = ""
    started: str = ""
    decided: str = ""
    has_report: bool = False


class Export:
    """It holds one thread in memory at a time."""

    def __init__(
        self, database: Database, tenant: str, seals: Seals, verification: Verification
    ) -> None:
        self._database, self._tenant = database, tenant
        self._seals, self._verification = seals, verification
        self._files: dict[str, str] = {}
        self._packed: list[Packed] = []
        self._listed: list[_Listed] = []
        self._unsealed: list[Tip] = []
        self._sealed_by: set[int] = set()

    def write(
        self, file: BinaryIO, chains: Iterable[tuple[str, str]], scope: str, by: Actor
    ) -> Manifest:
        verdict, at = self._verification.verdict, datetime.now(UTC)
        with ZipFile(file, "w", ZIP_DEFLATED) as self._zip:
            with tempfile.TemporaryDirectory() as scratch:
                with sheets(Path(scratch, "findings.xlsx"), TABLES) as tables:
                    for chain, thread_id in (*chains, *self._verification.own_log.items()):
                        work = partial(self._read, chain, thread_id)
                        self._add(self._database.run(self._tenant, work, snapshot=True), tables)
                for name in ("findings.xlsx", *(f"{table}.csv" for table in TABLES)):
                    self._put(name, Path(scratch, name).read_bytes())
            fresh = self._seals.seal_exactly(self._unsealed, by.name)
            self._sealed_by |= {seal.number for seal in fresh}
            verdict.unsealed = 0
            for number in sorted(self._sealed_by):
                self._put(f"{packs.SEALS}{number:09}.seal", self._seals.signed(number))
            heading: dict[str, Any] = {"tenant": self._tenant, "scope": scope, "by": by, "at": at}
            self._put(
                "index.html", page("index.html", **heading, verdict=verdict, threads=self._listed)
            )
            manifest = Manifest(
                **heading,
                problems=verdict.problems,
                notes=verdict.notes,
                chains=self._packed,
                files=self._files,
            )
            key, fields = self._seals.keyring.signer(), manifest.model_dump(mode="json")
            self._zip.writestr(packs.MANIFEST, keys.sign(key, packs.FORMAT, fields))
        return manifest

    def _read(self, chain: str, thread_id: str, tx: Transaction) -> _Read:
        tables: defaultdict[str, list[Row]] = defaultdict(list)
        (check,) = self._verification.check(
            tx, {chain: thread_id}, lambda table, row: tables[table].append(row)
        )
        names = [row["sha256"] for row in tables.get("run_attachments", ())]
        found = {name: record.attachment(tx, name) for name in names if packs.is_digest(name)}
        read = _Read(check, tables, {name: it for name, it in found.items() if it is not None})
        if check.problem or not thread_id:
            return read
        return replace(read, readable=_readable(tx, thread_id, read.attachments))

    def _add(self, read: _Read, tables: Mapping[str, SheetWriter]) -> None:
        check, readable = read.check, read.readable
        check.add_to(self._verification.verdict)
        folder = "tenant"
        if check.thread_id:
            folder = f"threads/{safe_name(check.thread_id)}-{check.chain[:13]}"
            self._listed.append(_listed(check.thread_id, folder, readable))
        self._packed.append(Packed(chain=check.chain, thread_id=check.thread_id, folder=folder))
        # Nearly every seal names the tenant's own log, and the last of them covers it all.
        covering = check.sealed if check.thread_id else check.sealed[-1:]
        self._sealed_by |= {head.seal for head in covering}
        if check.unsealed and not check.problem:
            self._unsealed.append(Tip(check.chain, check.thread_id, check.seq, check.hash.hex()))
        for table, rows in read.tables.items():
            self._put(packs.table_path(folder, table), b"".join(map(_line, rows)))
        for name, content in read.attachments.items():
            self._put(packs.ATTACHMENTS + name, content)
        if readable:
            for name, content in readable.files():
                self._put(f"{folder}/{name}", content)
            for table, row in readable.rows():
                tables[table].add(row)

    def _put(self, name: str, content: bytes) -> None:
        if name not in self._files:  # threads share attachments
            self._files[name] = digest(content)
            self._zip.writestr(name, content)


def _line(row: Row) -> bytes:
    as_text = partial(bytes.decode, errors="surrogateescape")
    return json.dumps(row, default=as_text).encode() + b"\n"


def _readable(tx: Transaction, thread_id: str, attachments: Mapping[str, bytes]) -> Readable:
    run = runs.find(tx, thread_id)
    assert run is not None
    latest, every = checkpoints.latest(tx, run.id), [row.gate for row in gates.of_run(tx, run.id)]
    state = displayed(latest.state if latest else json.loads(runs.input_of(tx, run.id) or "null"))
    history, review = DecisionHistory(run.summary(), every, events.of_run(tx, run.id)), None
    if run.workflow == "review":
        try:
            review = Review.model_validate(state).as_decided(history)
        except ValidationError:  # erased, or a user's own workflow of that name
            review = None
    return Readable(history, state, calls_of(tx, run.id), attachments, review)


def _listed(thread_id: str, folder: str, readable: Readable | None) -> _Listed:
    if readable is None:
        return _Listed(thread_id, folder)
    run, review = readable.run, readable.review
    started = f"{run.started_at.astimezone(UTC):%Y-%m-%d %H:%M:%S}"
    subject = review.name if review else run.workflow
    if run.forked_from:
        subject += f" (a what-if of {run.forked_from})"
    has_report = readable.signed is not None
    return _Listed(thread_id, folder, run.status, subject, started, readable.decided, has_report)
