"""Writing a pack: each thread's rows as one snapshot saw them, what people read, and the seals."""

import json
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from paraph import wording
from paraph.audit import keys, packs, queries
from paraph.audit.checking import ChainCheck
from paraph.audit.courses import Course
from paraph.audit.files import safe_name
from paraph.audit.packs import Manifest, Packed
from paraph.audit.queries import Tip
from paraph.audit.readable import SHEETS, ReadableThread, page
from paraph.audit.seals import Seals
from paraph.audit.sheets import SheetWriter, sheets
from paraph.audit.verifying import Verification
from paraph.checkpoints import queries as checkpoints
from paraph.engine.engine import Engine
from paraph.errors import InvalidWorkflow
from paraph.gates.history import DecisionHistory
from paraph.gates.queries import gates
from paraph.hooks.export import ExportedThread, ExportHooks
from paraph.models.transcripts import ModelCall, calls_of
from paraph.runs.queries import events, runs
from paraph.runs.queries.runs import RunRow
from paraph.state.codec import digest, displayed
from paraph.state.sign_offs import Actor
from paraph.storage.database import Row, Transaction


@dataclass(frozen=True)
class _Snapshot:
    """One chain with its rows, as one transaction saw them."""

    check: ChainCheck
    tables: Mapping[str, list[Row]]
    attachments: Mapping[str, bytes]
    thread: ExportedThread | None = None
    """None for the tenant's own log, and for a thread that does not verify."""
    calls: Sequence[ModelCall] = ()
    course: Course = field(default_factory=Course)


@dataclass(frozen=True)
class _IndexLine:
    thread_id: str
    folder: str
    status: str = "does not verify"
    subject: str = ""
    started: str = ""
    outcome: str = ""
    has_report: bool = False
    labels: Mapping[str, str] = field(default_factory=dict)


class Export:
    """Writes one pack, holding one thread in memory at a time."""

    def __init__(
        self, engine: Engine, tenant: str, seals: Seals, verification: Verification
    ) -> None:
        self._database, self._catalog, self._tenant = engine.database, engine.catalog, tenant
        self._seals, self._verification = seals, verification
        self._files: dict[str, str] = {}
        self._packed: list[Packed] = []
        self._listed: list[_IndexLine] = []
        self._unsealed: list[Tip] = []
        self._sealed_by: set[int] = set()

    def write(
        self, file: BinaryIO, chains: Iterable[tuple[str, str]], scope: str, by: Actor
    ) -> None:
        verdict, at = self._verification.verdict, datetime.now(UTC)
        with ZipFile(file, "w", ZIP_DEFLATED) as self._zip:
            with tempfile.TemporaryDirectory() as scratch:
                with sheets(Path(scratch, "findings.xlsx"), SHEETS) as tables:
                    for chain, thread_id in (*chains, *self._verification.own_log.items()):
                        work = partial(self._read, chain, thread_id)
                        self._add(self._database.run(self._tenant, work, snapshot=True), tables)
                for name in ("findings.xlsx", *(f"{table}.csv" for table in SHEETS)):
                    self._put(name, Path(scratch, name).read_bytes())
            fresh = self._seals.seal_exactly(self._unsealed, by.name)
            self._sealed_by |= {seal.number for seal in fresh}
            verdict.unsealed = 0
            for number in sorted(self._sealed_by):
                self._put(f"{packs.SEALS}{number:09}.seal", self._seals.signed(number))
            heading: dict[str, Any] = {"tenant": self._tenant, "scope": scope, "by": by, "at": at}
            index = page("index.html", **heading, verdict=verdict, threads=self._listed)
            self._put("index.html", index)
            manifest = Manifest(
                **heading,
                problems=verdict.problems,
                notes=verdict.notes,
                chains=self._packed,
                files=self._files,
            )
            key, fields = self._seals.keyring.signer(), manifest.model_dump(mode="json")
            self._zip.writestr(packs.MANIFEST, keys.sign(key, packs.FORMAT, fields))

    def _read(self, chain: str, thread_id: str, tx: Transaction) -> _Snapshot:
        tables: defaultdict[str, list[Row]] = defaultdict(list)
        (check,) = self._verification.check(
            tx, {chain: thread_id}, lambda table, row: tables[table].append(row)
        )
        names = [row["sha256"] for row in tables.get("run_attachments", ())]
        found = {name: queries.attachment(tx, name) for name in names if packs.is_digest(name)}
        read = _Snapshot(check, tables, {name: it for name, it in found.items() if it is not None})
        if check.problem or not thread_id:
            return read
        run = runs.get(tx, thread_id)
        thread = _exported(tx, run, read.attachments)
        course = Course.of(tx, run, thread.history)
        return replace(read, thread=thread, calls=calls_of(tx, run.id), course=course)

    def _add(self, read: _Snapshot, tables: Mapping[str, SheetWriter]) -> None:
        check, readable = read.check, None
        if read.thread:
            hooks = self._catalog.hooks(read.thread.history.run.workflow, ExportHooks)
            part = hooks.describe(read.thread)
            readable = ReadableThread(read.thread, read.calls, part, read.course)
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
            for path, file in readable.files():
                if ".." in re.split(r"[/\\]", path):
                    raise InvalidWorkflow(f"The export hook's file {path!r} leaves its folder.")
                self._put(f"{folder}/{path}", file)
            for table, row in readable.rows():
                tables[table].add(row)

    def _put(self, name: str, content: str | bytes) -> None:
        if name not in self._files:  # Threads share attachments.
            if isinstance(content, str):
                content = content.encode("utf-8", "backslashreplace")
            self._files[name] = digest(content)
            self._zip.writestr(name, content)


def _line(row: Row) -> bytes:
    as_text = partial(bytes.decode, errors="surrogateescape")
    return json.dumps(row, default=as_text).encode() + b"\n"


def _exported(tx: Transaction, run: RunRow, attachments: Mapping[str, bytes]) -> ExportedThread:
    latest, every = checkpoints.latest(tx, run.id), [row.gate for row in gates.of_run(tx, run.id)]
    state = displayed(latest.state if latest else json.loads(runs.input_of(tx, run.id) or "null"))
    history = DecisionHistory(run.summary(), every, events.of_run(tx, run.id))
    return ExportedThread(history, state, attachments)


def _listed(thread_id: str, folder: str, readable: ReadableThread | None) -> _IndexLine:
    if readable is None:
        return _IndexLine(thread_id, folder)
    run, part = readable.thread.history.run, readable.part
    subject = run.workflow if part.title is None else part.title
    if run.forked_from:
        subject += f" (a what-if of {run.forked_from})"
    if readable.course.parent:
        subject += f" (follows from {readable.course.parent})"
    started, has_report = wording.in_utc(run.started_at), "report.html" in part.files
    status = "being undone" if readable.course.being_undone else run.status
    return _IndexLine(
        thread_id, folder, status, subject, started, part.outcome, has_report, run.labels
    )
