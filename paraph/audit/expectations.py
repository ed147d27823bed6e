"""What a chain's events say that each table must hold.

A row is known by its table and key, as a `Removal` names it. Content is compared by digest.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from paraph.accounts.types import folded
from paraph.runs.redactions import REDACTED, Redaction
from paraph.state.codec import to_json
from paraph.state.limits import LAST_MOMENT

Key = tuple[str, ...]
Fields = dict[str, Any]

_ENDINGS = ("done", "cancelled", "erased")
_SLACK = timedelta(minutes=5)


class Mismatch(Exception):
    """The first thing wrong with a chain, as a sentence."""

    def __init__(self, message: str, seq: int | None = None) -> None:
        super().__init__(message)
        self.seq = seq


@dataclass(frozen=True, eq=False)
class Near:
    """A row's time is read a moment before its event's, in the same transaction."""

    moment: datetime

    def __eq__(self, other: object) -> bool:
        return isinstance(other, datetime) and abs(other - self.moment) <= _SLACK


def raw(content: str | bytes) -> bytes:
    """A pack holds as text what the database holds as bytes."""
    return content.encode("utf-8", "surrogateescape") if isinstance(content, str) else content


def _digest(content: str | bytes | None) -> str | None:
    return None if content is None else hashlib.sha256(raw(content)).hexdigest()


def _time(text: str | None) -> datetime | None:
    if text and int(text.partition("-")[0]) >= LAST_MOMENT.year:
        return LAST_MOMENT
    return datetime.fromisoformat(text) if text else None


def _deadline(opened_at: datetime, seconds: float | None) -> Near | None:
    if seconds is None:
        return None
    return Near(opened_at + min(timedelta(seconds=seconds), LAST_MOMENT - opened_at))


def _pick(source: Fields, names: str) -> Fields:
    return {name: source[name] for name in names.split()}


_KEYS = {
    "runs": ("The run", ""),
    "decisions": ("The decision to {3} by {2} at gate {0}", "gate_id revision actor action"),
    "gates": ("Gate {0}", "id"),
    "gate_messages": ("Message {0} about a gate", "number"),
    "ledger": ("The ledger's entry {0}", "key"),
    "checkpoints": ("Checkpoint {1}", "namespace id"),
    "checkpoint_blobs": ("Version {2} of the state's '{1}'", "namespace channel version"),
    "checkpoint_writes": ("Output {3} of task {2}", "namespace parent task idx"),
    "run_attachments": ("The document or attachment {0}", "sha256"),
    "holds": ("The legal hold {0}", "id"),
    "retention_policies": ("The retention policy '{0}'", "workflow"),
    "users": ("The user {0}", "key"),
}
_READERS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(
        (
            "input",
            "error",
            "title",
            "shows",
            "content",
            "text",
            "request",
            "result",
            "blob",
            "reason",
        ),
        _digest,
    ),
    **dict.fromkeys(("at", "started_at", "opened_at", "closed_at", "due_at"), _time),
    **dict.fromkeys(("submitter", "actor"), lambda name: name and folded(name)),
    "rules": lambda rules: {name: rule for name, rule in rules.items() if name != "answer_schema"},
}


class Expectations:
    """Give it every event in order, then every row, and then ask what is `missing`."""

    def __init__(self) -> None:
        self._rows: defaultdict[str, dict[Key, Fields]] = defaultdict(dict)
        self._causes: dict[tuple[str, Key], int] = {}
        self._seq = self._messages = 0
        self._changes: dict[Key, dict[str, str]] = {}
        """For each checkpoint, the digests of the values that it changed."""
        self._first_redacted: dict[Key, tuple[str, int]] = {}
        """For each redacted value of the state, its digest before, and the event that says so."""

    def event(self, seq: int, kind: str, at: datetime, said: Fields) -> None:
        self._seq, (subject, _, deed) = seq, kind.partition(".")
        for digest in said.get("attachments", ()):
            self._expect("run_attachments", (digest,))
        if "checkpoint" in said and "changes" in said:
            key = said["namespace"], said["checkpoint"]
            self._expect("checkpoints", key, **_pick(said, "parent digest"))
            self._changes[key] = said["changes"]
        if kind == "node.finished":
            for index, (channel, blob) in enumerate(said["writes"]):
                where = said["namespace"], said["parent"], said["task"], str(index)
                fields = {"channel": channel, "blob": blob, "position": said["nodes"][0]}
                self._expect("checkpoint_writes", where, **fields)
        elif kind == "step.discarded":
            step, writes = (said["namespace"], said["checkpoint"]), self._rows["checkpoint_writes"]
            for discarded in [each for each in writes if each[:2] == step]:
                del writes[discarded]
        elif kind == "decision":
            self._decision(said)
        elif kind == REDACTED:
            self._redaction(Redaction(**said))
        elif subject == "run":
            self._run(deed, at, said)
        elif subject == "gate":
            self._gate(deed, at, said)
        elif kind == "hold.placed":
            hold = {"reason": _digest(to_json(said["reason"])), "at": Near(at)}
            self._expect("holds", (said["hold"],), **hold, actor=folded(said["actor"]["name"]))
        elif kind == "hold.lifted":
            del self._rows["holds"][(said["hold"],)]
        elif kind == "retention.changed":
            workflow = ((said["after"] or said["before"])["workflow"] or "",)
            self._rows["retention_policies"].pop(workflow, None)
            if said["after"]:
                ages = _pick(said["after"], "min_days max_days transcript_days")
                self._expect("retention_policies", workflow, **ages)
        elif subject in ("user", "roles"):
            account = {"roles": said["roles"]}
            if subject == "user":
                account |= {"name": said["user"], "disabled": deed == "disabled"}
            self._expect("users", (folded(said["user"]),), **account)
        elif "approvals" in said:
            self._call(at, said)
        elif kind == "read.invalid":
            self._expect("ledger", (said["key"],), status="invalid")

    def row(self, table: str, row: Fields) -> None:
        key = tuple(str(row[column]) for column in _KEYS[table][1].split())
        if (expected := self._rows[table].pop(key, None)) is None:
            raise Mismatch(f"{_named(table, key)} is stored, but is not in the log.")
        if table == "runs":  # the log does not tell one unfinished status from another
            row = row | {"status": row["status"] if row["status"] in _ENDINGS else None}
            if row["error"] is None:
                expected.pop("error", None)
        elif table == "checkpoints":
            whole = to_json([row["checkpoint"], row["metadata"]], sort_keys=True)
            row = row | {"digest": _digest(whole)}
        for name, value in expected.items():
            if value != (_READERS[name](row[name]) if name in _READERS else row[name]):
                seq, what = self._causes[table, key], _named(table, key)
                raise Mismatch(f"{what} differs from event {seq} in its field '{name}'.", seq)
        if table == "checkpoints":
            self._expect_values(key, row["checkpoint"]["channel_versions"])

    def missing(self) -> None:
        for table in _KEYS:
            for key in self._rows[table]:
                seq = self._causes[table, key]
                raise Mismatch(f"{_named(table, key)}, of event {seq}, is missing.", seq)

    def _expect(self, table: str, key: Iterable[str], /, **fields: Any) -> None:
        key = tuple(key)
        self._rows[table].setdefault(key, {}).update(fields)
        self._causes[table, key] = self._seq

    def _expect_values(self, checkpoint: Key, versions: dict[str, str]) -> None:
        """Only the checkpoint, once it is checked, says under which versions they are stored."""
        self._seq = self._causes["checkpoints", checkpoint]
        for channel, blob in self._changes.pop(checkpoint).items():
            key = checkpoint[0], channel, str(versions[channel])
            if redacted := self._first_redacted.get(key):
                _require_untouched("checkpoint_blobs", key, blob, *redacted)
            else:
                self._expect("checkpoint_blobs", key, blob=blob)

    def _run(self, deed: str, at: datetime, said: Fields) -> None:
        if deed == "started":
            submitter = said["actor"] and folded(said["actor"]["name"])
            fields = _pick(said, "tenant thread_id workflow version fingerprint input")
            as_yet = {"status": None, "error": None, "forked_from": None}
            self._expect("runs", (), **fields, **as_yet, submitter=submitter, started_at=Near(at))
        elif deed == "moved":
            self._expect("runs", (), **_pick(said["to"], "version fingerprint"))
        elif deed == "forked":
            self._expect("runs", (), forked_from=said["source"])
        elif deed == "erased":
            self._rows.clear()
            self._changes.clear()
            self._expect("runs", (), input=None, error=None)
        if deed in _ENDINGS:
            self._expect("runs", (), status=deed)
        if said.get("error"):
            self._expect("runs", (), error=_digest(said["error"]))

    def _gate(self, deed: str, at: datetime, said: Fields) -> None:
        gate = (said["gate"],)
        if deed == "opened":
            self._expect(
                "gates",
                gate,
                **_pick(said, "node position key kind role quorum rules escalate_to shows"),
                status="open",
                outcome=None,
                revision=1,
                edited=[],
                title=_digest(said["title"]),
                opened_at=Near(at),
                closed_at=None,
                due_at=_deadline(at, said["due_seconds"]),
            )
        elif deed in ("decided", "withdrawn", "superseded"):
            outcome = _pick(said, "outcome") if deed == "decided" else {}
            self._expect("gates", gate, status=deed, closed_at=Near(at), **outcome)
        elif deed == "terms_changed":
            self._expect("gates", gate, **_pick(said, "revision role quorum escalate_to rules"))
        elif deed in ("question", "answer"):
            self._messages += 1
            self._expect(
                "gate_messages",
                (str(self._messages),),
                gate_id=said["gate"],
                kind=deed,
                actor=folded(said["actor"]["name"]),
                text=_digest(to_json(said["comment"])),
                at=Near(at),
            )

    def _decision(self, said: Fields) -> None:
        gate, actor = said["gate"], said["actor"]
        self._expect(
            "decisions",
            (gate, str(said["revision"]), actor["name"], said["action"]),
            identified_by=actor["identified_by"],
            at=_time(said["at"]),
            content=said["stored"],
        )
        if said["edits"]:
            self._expect(
                "gates",
                (gate,),
                revision=said["revision"],
                shows=said["signed"],
                title=_digest(said["title"]),
                edited=sorted({*self._rows["gates"][(gate,)]["edited"], *said["edits"]}),
            )

    def _call(self, at: datetime, said: Fields) -> None:
        key = (said["key"],)
        if key not in self._rows["ledger"]:  # a later entry keeps these
            self._expect("ledger", key, **_pick(said, "position kind request"), started_at=Near(at))
        outcome = _pick(said, "status attempt approvals result")
        self._expect("ledger", key, **outcome, error=_digest(said["error"]))

    def _redaction(self, redaction: Redaction) -> None:
        for removal in redaction.removed:
            table, _, column = removal.store.partition(".")
            if table not in _KEYS:  # events' contents, and unsent drafts
                continue
            if table == "checkpoint_blobs" and removal.at not in self._rows[table]:
                self._first_redacted[removal.at] = removal.was, self._seq
            elif column not in ("title", "error"):  # the log's copies were redacted with them
                logged = self._rows[table][removal.at][column]
                _require_untouched(table, removal.at, logged, removal.was, self._seq)
            self._expect(table, removal.at, **{column: removal.now})


def _require_untouched(table: str, key: Key, logged: str | None, was: str, seq: int) -> None:
    """Else a redaction would vouch for whatever had been put in the value's place."""
    if logged != was:
        raise Mismatch(
            f"{_named(table, key)} had been changed before event {seq} redacted it.", seq
        )


def _named(table: str, key: Key) -> str:
    return _KEYS[table][0].format(*key)
