"""What a chain's events say that each table must hold.

A row is known by its table and key, as a `Removal` names it. Content is compared by digest.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from paraph.accounts.types import folded
from paraph.checkpoints.pieces import PART
from paraph.runs.events import EventBody, class_of, gates, steps, tenant, threads, waits
from paraph.runs.redactions import Redaction
from paraph.state.codec import digest, to_json
from paraph.state.limits import LAST_MOMENT
from paraph.storage.tables import TABLES, VERIFIED

Key = tuple[str, ...]
Fields = dict[str, Any]
_Rule = Callable[["Expectations", Fields], None]

_ENDINGS = ("done", "cancelled", "erased")
_SLACK = timedelta(minutes=5)


class Discrepancy(Exception):
    """The first thing wrong with a chain, as a sentence."""

    def __init__(self, message: str, seq: int | None = None) -> None:
        super().__init__(message)
        self.seq = seq


@dataclass(frozen=True, eq=False)
class Near:
    """Equal to any time close to `moment`, since a row's time is read just before its event's."""

    moment: datetime

    def __eq__(self, other: object) -> bool:
        return isinstance(other, datetime) and abs(other - self.moment) <= _SLACK


def raw(content: str | bytes) -> bytes:
    """Return stored content as bytes. A pack has it as text."""
    return content.encode("utf-8", "surrogateescape") if isinstance(content, str) else content


def _digest(content: str | bytes | None) -> str | None:
    return None if content is None else digest(raw(content))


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


_CONVERSIONS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("at", "started_at", "opened_at", "closed_at", "due_at"), _time),
    **dict.fromkeys(("submitter", "actor"), lambda name: name and folded(name)),
    "rules": lambda rules: {name: rule for name, rule in rules.items() if name != "answer_schema"},
}
"""By column, how a stored value is brought into the form in which it is expected."""
_CONVERSIONS_IN = {
    table.name: _CONVERSIONS | {content.column: _digest for content in table.contents}
    for table in TABLES
}

_CHANGE_NO_ROW = (
    *(threads.RunLeased, threads.RunTraced, threads.RunRetried, threads.RunRestored),
    *(threads.ForkMade, threads.ChildStarted, threads.VersionSubmitted, threads.ErasureRefused),
    *(tenant.CredentialSet, tenant.TokenCreated, tenant.TokenRevoked),
    *(tenant.KeyRotated, tenant.PackExported, tenant.DatabaseRestored),
    *(tenant.OccurrencesMissed, tenant.OccurrenceSkipped, tenant.ScheduleBlocked),
    tenant.RegisterExported,
)
RULES: dict[type[EventBody], list[_Rule]] = {event: [] for event in _CHANGE_NO_ROW}
"""For each class of event, the methods of `Expectations` that say what it does to the rows."""


def _on(*events: type[EventBody]) -> Callable[[_Rule], _Rule]:
    def register(rule: _Rule) -> _Rule:
        for event in events:
            RULES.setdefault(event, []).append(rule)
        return rule

    return register


class Expectations:
    """Give it every event in order, then every row, and then ask what is `missing`.

    Rules take an event's body as stored, since an earlier release may have written fewer keys.
    """

    def __init__(self) -> None:
        self._rows: defaultdict[str, dict[Key, Fields]] = defaultdict(dict)
        self._causes: dict[tuple[str, Key], int] = {}
        """For each row, the last event that changed it."""
        self._seq, self._kind, self._at = 0, "", LAST_MOMENT
        """Of the event whose rules are being applied."""
        self._messages = 0
        self._changes: dict[Key, dict[str, str]] = {}
        """For each checkpoint, the digests of the values that it changed."""
        self._first_redacted: dict[Key, tuple[str, int]] = {}
        """For each redacted value of the state, its digest before, and the event that says so."""

    def event(self, seq: int, kind: str, at: datetime, said: Fields) -> None:
        if (declared := class_of(kind)) is None:
            raise Discrepancy(f"Event {seq} ({kind}) is of no kind that this Paraph knows.", seq)
        if not isinstance(said, dict):
            raise TypeError
        self._seq, self._kind, self._at = seq, kind, at
        for rule in RULES[declared]:
            rule(self, said)

    def row(self, table: str, row: Fields) -> None:
        key = tuple(str(row[column]) for column in VERIFIED[table].key)
        if (expected := self._rows[table].pop(key, None)) is None:
            raise Discrepancy(f"{_named(table, key)} is stored, but is not in the log.")
        if table == "runs":  # the log does not tell one unfinished status from another
            row = {"parent": None} | row  # A pack from an earlier release lacks the column.
            row = row | {"status": row["status"] if row["status"] in _ENDINGS else None}
            if row["error"] is None:
                expected.pop("error", None)
        elif table == "checkpoints":
            whole = to_json([row["checkpoint"], row["metadata"]], sort_keys=True)
            row = row | {"digest": _digest(whole)}
        conversions = _CONVERSIONS_IN[table]
        for name, value in expected.items():
            if value != (conversions[name](row[name]) if name in conversions else row[name]):
                seq, what = self._causes[table, key], _named(table, key)
                raise Discrepancy(f"{what} differs from event {seq} in its field '{name}'.", seq)
        if table == "checkpoints":
            self._expect_values(key, row["checkpoint"]["channel_versions"])

    def missing(self) -> None:
        for table in VERIFIED:
            for key in self._rows[table]:
                seq = self._causes[table, key]
                raise Discrepancy(f"{_named(table, key)}, of event {seq}, is missing.", seq)

    def _expect(self, table: str, key: Iterable[str], /, **fields: Any) -> None:
        key = tuple(key)
        self._rows[table].setdefault(key, {}).update(fields)
        self._causes[table, key] = self._seq

    def _expect_values(self, checkpoint: Key, versions: dict[str, str]) -> None:
        """Expect the values that a checkpoint changed. Only its row has their versions."""
        self._seq = self._causes["checkpoints", checkpoint]
        for channel, blob in self._changes.pop(checkpoint).items():
            key = checkpoint[0], channel, str(versions[channel])
            if redacted := self._first_redacted.get(key):
                _require_untouched("checkpoint_blobs", key, blob, *redacted)
            else:
                self._expect("checkpoint_blobs", key, blob=blob)

    @_on(threads.RunStarted)
    def _run_started(self, said: Fields) -> None:
        starter = said["actor"] and said["actor"]["name"]
        submitter = said.get("submitter") if "parent" in said else starter
        self._expect(
            "runs",
            (),
            tenant=said["tenant"],
            thread_id=_digest(said["thread_id"]),
            **_pick(said, "workflow version fingerprint input"),
            **dict.fromkeys(("status", "error", "forked_from")),
            submitter=submitter and folded(submitter),
            parent=said.get("parent"),
            started_at=Near(self._at),
        )

    @_on(threads.RunStarted)
    def _labelled(self, said: Fields) -> None:
        for name, value in said.get("labels", {}).items():
            self._expect("labels", (name,), value=_digest(value))

    @_on(waits.SignalReceived)
    def _signal_received(self, said: Fields) -> None:
        self._expect(
            "signals",
            (str(said["number"]),),
            **_pick(said, "name key"),
            actor=folded(said["actor"]["name"]),
            identified_by=said["actor"]["identified_by"],
            content=said["stored"],
            at=_time(said["at"]),
        )

    @_on(threads.RunStarted, threads.RunReassessed, waits.SignalReceived, gates.DecisionMade)
    def _attached(self, said: Fields) -> None:
        for sha256 in said.get("attachments", ()):
            self._expect("run_attachments", (sha256,))

    @_on(threads.RunMoved)
    def _run_moved(self, said: Fields) -> None:
        self._expect("runs", (), **_pick(said["to"], "version fingerprint"))

    @_on(threads.RunForked)
    def _run_forked(self, said: Fields) -> None:
        self._expect("runs", (), forked_from=said["source"])

    @_on(threads.RunStopped)
    def _run_stopped(self, said: Fields) -> None:
        if self._kind == "run.done":
            self._expect("runs", (), status="done")
        if said.get("error"):
            self._expect("runs", (), error=_digest(said["error"]))

    @_on(threads.RunCancelled)
    def _run_cancelled(self, said: Fields) -> None:
        self._expect("runs", (), status="cancelled")

    @_on(threads.RunErased)
    def _run_erased(self, said: Fields) -> None:
        self._rows.clear()
        self._changes.clear()
        self._expect("runs", (), input=None, error=None, status="erased")

    @_on(threads.RunFollowedUp, threads.RunUndoing)
    def _run_unfinished(self, said: Fields) -> None:
        self._expect("runs", (), status=None)

    @_on(steps.StepFinished, steps.StepCopied)
    @_on(threads.RunMoved, threads.RunReassessed, threads.RunFollowedUp)
    def _checkpoint_stored(self, said: Fields) -> None:
        key = said["namespace"], said["checkpoint"]
        self._expect("checkpoints", key, **_pick(said, "parent digest"))
        changes = self._without_parts(said["namespace"], said["changes"].items())
        # A value with no digest has no row. The row of the channel `__shared__` says where it is.
        self._changes[key] = {channel: blob for channel, blob in changes if blob is not None}

    def _without_parts(
        self, namespace: str, digests: Iterable[tuple[str, Any]]
    ) -> list[tuple[str, Any]]:
        """Expect the parts among an event's digests, whose names hold their versions."""
        others = []
        for channel, blob in digests:
            if channel.startswith(f"{PART}:"):
                self._expect("checkpoint_blobs", (namespace, *channel.split(":")), blob=blob)
            else:
                others.append((channel, blob))
        return others

    @_on(steps.NodeFinished)
    def _node_finished(self, said: Fields) -> None:
        writes = self._without_parts(said["namespace"], said["writes"])
        for index, (channel, blob) in enumerate(writes):
            key = said["namespace"], said["parent"], said["task"], str(index)
            fields = {"channel": channel, "blob": blob, "position": said["nodes"][0]}
            self._expect("checkpoint_writes", key, **fields)

    @_on(steps.StepDiscarded)
    def _step_discarded(self, said: Fields) -> None:
        step, writes = (said["namespace"], said["checkpoint"]), self._rows["checkpoint_writes"]
        for discarded in [each for each in writes if each[:2] == step]:
            del writes[discarded]

    @_on(steps.CallRecorded, steps.CallResent, waits.WaitChanged)
    def _ledger_written(self, said: Fields) -> None:
        key = (said["key"],)
        if key not in self._rows["ledger"]:  # Later writes to an entry leave these as they are.
            first = _pick(said, "position kind request")
            self._expect("ledger", key, **first, started_at=Near(self._at))
        outcome = _pick(said, "status attempt approvals result")
        self._expect("ledger", key, **outcome, error=_digest(said["error"]))

    @_on(steps.ReadInvalidated)
    def _read_invalidated(self, said: Fields) -> None:
        self._expect("ledger", (said["key"],), status="invalid")

    @_on(gates.GateOpened)
    def _gate_opened(self, said: Fields) -> None:
        self._expect(
            "gates",
            (said["gate"],),
            **_pick(said, "node position key kind role quorum rules escalate_to shows"),
            status="open",
            outcome=None,
            revision=1,
            edited=[],
            title=_digest(said["title"]),
            opened_at=Near(self._at),
            closed_at=None,
            due_at=_deadline(self._at, said["due_seconds"]),
        )

    @_on(gates.GateDecided, gates.GateClosed)
    def _gate_closed(self, said: Fields) -> None:
        status = self._kind.removeprefix("gate.")
        outcome = _pick(said, "outcome") if status == "decided" else {}
        self._expect("gates", (said["gate"],), status=status, closed_at=Near(self._at), **outcome)

    @_on(gates.GateTermsChanged)
    def _terms_changed(self, said: Fields) -> None:
        terms = _pick(said, "revision role quorum escalate_to rules")
        self._expect("gates", (said["gate"],), **terms)

    @_on(gates.GateHandedOver, gates.GateEscalated, gates.GateReminded)
    def _gate_named(self, said: Fields) -> None:
        """The columns that these events change are not verified, but each must name a gate."""
        _pick(said, "gate")

    @_on(gates.GateMessageSent)
    def _message_sent(self, said: Fields) -> None:
        self._messages += 1
        self._expect(
            "gate_messages",
            (str(self._messages),),
            gate_id=said["gate"],
            kind=self._kind.removeprefix("gate."),
            actor=folded(said["actor"]["name"]),
            text=_digest(to_json(said["comment"])),
            at=Near(self._at),
        )

    @_on(gates.DecisionMade)
    def _decision_made(self, said: Fields) -> None:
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

    @_on(threads.HoldChanged)
    def _hold_changed(self, said: Fields) -> None:
        if self._kind == "hold.lifted":
            del self._rows["holds"][(said["hold"],)]
        else:
            hold = {"reason": _digest(to_json(said["reason"])), "at": Near(self._at)}
            self._expect("holds", (said["hold"],), **hold, actor=folded(said["actor"]["name"]))

    @_on(threads.EntryWritten)
    def _entry_written(self, said: Fields) -> None:
        columns = _pick(said, "number review next_notice term_ends")
        columns |= {"keys": said["indexed"], "content": said["stored"]}
        self._expect("register_entries", (), **columns)

    @_on(tenant.RetentionChanged)
    def _policy_changed(self, said: Fields) -> None:
        workflow = ((said["after"] or said["before"])["workflow"] or "",)
        self._rows["retention_policies"].pop(workflow, None)
        if said["after"]:
            ages = _pick(said["after"], "min_days max_days transcript_days")
            self._expect("retention_policies", workflow, **ages)

    @_on(tenant.UserAdded, tenant.UserChanged)
    def _user_changed(self, said: Fields) -> None:
        account = {"roles": said["roles"]}
        if self._kind != "roles.changed":
            account |= {"name": said["user"], "disabled": self._kind == "user.disabled"}
        self._expect("users", (folded(said["user"]),), **account)

    @_on(tenant.ScheduleCreated)
    def _schedule_created(self, said: Fields) -> None:
        terms = _pick(said, "id workflow cron timezone overlap missed priority time_field digest")
        creator = folded(said["actor"]["name"])
        self._expect("schedules", (said["schedule"],), **terms, actor=creator, paused=False)

    @_on(tenant.ScheduleChanged)
    def _schedule_changed(self, said: Fields) -> None:
        if self._kind == "schedule.deleted":
            del self._rows["schedules"][(said["schedule"],)]
        else:
            self._expect("schedules", (said["schedule"],), paused=self._kind == "schedule.paused")

    @_on(tenant.PlaybookPublished, tenant.PlaybookWithdrawn)
    def _playbook_changed(self, said: Fields) -> None:
        texts = ("source", "content", "extends", "inherits", "restores")
        self._expect(
            "playbook_versions",
            (said["playbook"], str(said["number"])),
            **{name: said.get(name) for name in texts},
            digest=said.get("content"),
            comment=said["comment"],
            actor=folded(said["actor"]["name"]),
            at=Near(self._at),
        )

    @_on(threads.ContentRedacted)
    def _content_redacted(self, said: Fields) -> None:
        for removal in Redaction(**said).removed:
            table, _, column = removal.store.partition(".")
            if table not in VERIFIED:  # such as events' contents, and unsent drafts
                continue
            if table == "checkpoint_blobs" and removal.at not in self._rows[table]:
                self._first_redacted[removal.at] = removal.was, self._seq
            elif column not in ("title", "error"):  # the log's copies were redacted with them
                logged = self._rows[table][removal.at][column]
                _require_untouched(table, removal.at, logged, removal.was, self._seq)
            self._expect(table, removal.at, **{column: removal.now})


def _require_untouched(table: str, key: Key, logged: str | None, was: str, seq: int) -> None:
    """Without this check, a redaction would vouch for a value that had been tampered with."""
    if logged != was:
        raise Discrepancy(
            f"{_named(table, key)} had been changed before event {seq} redacted it.", seq
        )


def _named(table: str, key: Key) -> str:
    return VERIFIED[table].label.format(*key)
