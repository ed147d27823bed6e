"""Queries on gates and decisions. A caller that writes must have locked the run's row."""

import json
import operator
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any
from uuid import UUID

from psycopg.types.json import Jsonb
from pydantic import BaseModel, Field

from paraph.accounts.types import PERSONAL
from paraph.errors import NotFound
from paraph.gates.tool_calls import ToolUse
from paraph.gates.types import Gate, GateKind, GateStatus
from paraph.runs import labels
from paraph.runs.events.gates import GateClosed, GateDecided, Undecided
from paraph.runs.events.threads import RunForked, RunRestored
from paraph.runs.position import Position
from paraph.runs.queries import events, runs
from paraph.runs.queries.runs import RunRow
from paraph.state.codec import displayed, to_json
from paraph.state.sign_offs import Action, Actor, Decision
from paraph.state.text import one_line
from paraph.storage.database import Row, Transaction

GateKey = tuple[str, str]
"""A gate's position and key, which tell it from the run's others before it has an id."""

_DECISION = "action, actor, identified_by, revision, content, at"


class Rules(BaseModel, frozen=True):
    """What a process needs to take a decision. It is stored, as the process may lack the code."""

    actions: tuple[Action, ...]
    defined_at: tuple[str, ...]
    """The node that defines the gate, by its names from the outermost graph in."""
    namespace: str = ""
    """Where the checkpoints of the waiting graph are."""
    editable: tuple[str, ...] = ()
    edits_reach: dict[str, int] = {}
    """For each editable field, the depth of the outermost graph in which an edit replaces it."""
    rejection_ends: bool = False
    alone_may_sign: bool = False
    """The embedded database's only user may approve their own submission."""
    needs_code: bool = False
    """The workflow has its own check of each decision."""
    answer_into: str | None = None
    answer_schema: dict[str, Any] | None = None
    task_id: str | None = None
    """For a plain interrupt(): the LangGraph task that the answer goes to."""
    tool_use: ToolUse | None = Field(None, exclude_if=lambda it: it is None)
    """For a gate about tool calls, and not about fields of the state."""
    expires: bool = Field(False, exclude_if=operator.not_)
    remind_before: tuple[float, ...] = Field((), exclude_if=operator.not_)
    """How many seconds before the deadline each reminder is due."""
    distinct_from: tuple[tuple[str, ...], ...] = Field((), exclude_if=operator.not_)
    """Where the gates are defined whose deciders may not decide this one."""
    undoes: bool = Field(False, exclude_if=operator.not_)
    edits_alone: bool = Field(False, exclude_if=operator.not_)
    """It takes the action `edit` too."""


@dataclass(frozen=True)
class GateRequest:
    """A gate that a node wants opened."""

    position: str
    key: str
    node: str
    kind: GateKind
    title: str
    shows: dict[str, Any]
    """The content to decide on, encoded by the workflow's codec."""
    rules: Rules
    role: str | None = None
    quorum: int = 1
    due: timedelta | datetime | None = None
    """A time is turned into a duration as the gate opens."""
    escalate_to: str | None = None
    risk: int = 0


class GateRow:
    """A gate, with the columns that only the engine needs.

    A run may have hundreds, and most callers pick a few by position or status. So the rest of a
    row is parsed on first use.
    """

    def __init__(self, row: Row) -> None:
        self._row = row
        self.id: str = row["id"]
        self.position: str = row["position"]
        self.key: str = row["key"]
        self.parent: str | None = row["parent"]
        """The thread that its run is a child of."""
        self.status: GateStatus = row["status"]
        self.outcome: Action | None = row["outcome"]
        self.stored_shows: bytes = row["shows"]
        self.decision_rows: tuple[Row, ...] = ()
        self.message_rows: tuple[Row, ...] = ()

    @property
    def run_id(self) -> UUID:
        return UUID(self._row["run"])

    @property
    def remind_at(self) -> datetime | None:
        moment: datetime | None = self._row["remind_at"]
        return moment

    @property
    def expires(self) -> bool:
        """Whether it is open, and will close at its deadline."""
        return self.status == "open" and self._row["due_at"] is not None and self.rules.expires

    @property
    def has_lapsed(self) -> bool:
        """Whether it is past that deadline. It takes no decision, even before it is closed."""
        return self._row["overdue"] and self.expires

    @property
    def edited(self) -> tuple[str, ...]:
        return tuple(json.loads(self._row["edited"]))

    @cached_property
    def rules(self) -> Rules:
        return Rules(**json.loads(self._row["rules"]))

    @cached_property
    def encoded_shows(self) -> dict[str, Any]:
        shows: dict[str, Any] = json.loads(self.stored_shows)
        return shows

    @property
    def stored_answer(self) -> Any:
        rows = self.decision_rows
        return json.loads(rows[-1]["content"])["answer"] if rows else None

    @property
    def requests(self) -> frozenset[str]:
        """Fingerprints of the requests behind the latest decisions, to recognise a repeated one."""
        rows = self.decision_rows
        latest = (each for each in rows if each["revision"] == rows[-1]["revision"])
        return frozenset(json.loads(each["content"])["request"] for each in latest)

    @cached_property
    def gate(self) -> Gate:
        row = self._row
        rules, node = json.loads(row["rules"]), row["node"]
        messages = [each | {"text": json.loads(each["text"])} for each in self.message_rows]
        parsed = {
            "shows": displayed(json.loads(self.stored_shows)),
            "actions": rules["actions"],
            "editable": rules.get("editable", ()),
            "answer_schema": rules.get("answer_schema"),
            "decisions": [_decision(each | {"node": node}) for each in self.decision_rows],
            "messages": messages,
            "labels": json.loads(row["labels"]),
            "barred": json.loads(row["barred"]),
            "expires": rules.get("expires", False),
            "undoes": rules.get("undoes", False),
        }
        return Gate.model_validate(row | parsed)


def _decision(row: Row) -> Decision:
    content = json.loads(row["content"])
    if content.get("edits") or content.get("answer"):  # Only these two are encoded.
        content = displayed(content)
    return Decision.model_validate(row | content)


def select(tx: Transaction, rest: str, /, **params: Any) -> list[GateRow]:
    """Load the tenant's gates. `rest` is an SQL condition, with any order and limit after it."""
    claim = "case when gates.status = 'open' and claimed_until > (select paraph.now()) then {} end"
    rows = tx.rows(
        f"""
        select gates.id, run_id::text as run, key, position, node, kind, gates.status, outcome,
            title, shows, to_json(edited)::text as edited, revision, role, quorum, rules::text,
            opened_at, risk, due_at, escalate_to, asked, remind_at, to_json(barred)::text as barred,
            {labels.OF_RUN}::text as labels,
            thread_id, workflow, submitter, forked_from, parent,
            {claim.format("claimed_by")} as claimed_by,
            {claim.format("claimed_until")} as claimed_until,
            (gates.status = 'open' and due_at < (select paraph.now())) is true as overdue,
            case when starts_with(role, '{PERSONAL}') and gates.status = 'open' then exists (
                select from paraph.users where users.tenant = %(tenant)s and disabled
                and users.key = substr(role, {len(PERSONAL) + 1})) else false end as unattended
        from paraph.gates join paraph.runs on runs.id = gates.run_id
        where gates.tenant = %(tenant)s and {rest}
        """,
        **params,
    )
    if not (found := {row["id"]: GateRow(row) for row in rows}):
        return []
    # The ids go as one text, as psycopg takes longer over a list than over the rows that it finds.
    ids = ",".join(found)
    query = """
        select gate_id, {} from paraph.{}
        where tenant = %(tenant)s and gate_id = any(string_to_array(%(ids)s, ',')) order by seq
    """
    for each in tx.rows(query.format(_DECISION, "decisions"), ids=ids):
        found[each["gate_id"]].decision_rows += (each,)
    for each in tx.rows(query.format("kind, actor, text, at", "gate_messages"), ids=ids):
        found[each["gate_id"]].message_rows += (each,)
    return list(found.values())


def require_gate(tx: Transaction, gate_id: str) -> GateRow:
    name = str(gate_id)
    if name.isprintable() and (rows := select(tx, "gates.id = %(id)s", id=name)):
        return rows[0]
    raise NotFound(f"There is no gate '{one_line(name, 200)}'. `paraph queue` lists the open ones.")


def lock_and_reread(tx: Transaction, seen: GateRow) -> tuple[RunRow, GateRow]:
    """Lock the gate's run, then read the gate again, since it may have changed before the lock."""
    return runs.get(tx, seen.run_id, lock=True), require_gate(tx, seen.gate.id)


def of_run(tx: Transaction, run_id: UUID) -> list[GateRow]:
    """Return the run's gates, open and closed, oldest first."""
    return select(tx, "run_id = %(run)s order by seq", run=run_id)


def open_of_run(tx: Transaction, run_id: UUID, scope: Position | None = None) -> list[GateRow]:
    """Return the open gates of the run, or of one instance of a subgraph, oldest first."""
    return _within(tx, run_id, scope, "gates.status = 'open'")


def edited_within(tx: Transaction, run_id: UUID, scope: Position) -> list[GateRow]:
    """Return the gates in a graph instance that have an edit which still stands, oldest first."""
    return _within(
        tx, run_id, scope, "gates.status in ('open', 'decided') and gates.edited <> '{}'"
    )


def _within(tx: Transaction, run_id: UUID, scope: Position | None, only: str) -> list[GateRow]:
    rest = f"run_id = %(run)s and {only} and starts_with(position, %(start)s) order by seq"
    return select(tx, rest, run=run_id, start=f"{scope}|" if scope else "")


def count_open(tx: Transaction, run_id: UUID) -> int:
    (row,) = tx.rows(
        """
        select count(*) from paraph.gates
        where tenant = %(tenant)s and run_id = %(run)s and status = 'open'
        """,
        run=run_id,
    )
    return int(row["count"])


def first_expiry(tx: Transaction, run_id: UUID) -> datetime | None:
    (row,) = tx.rows(
        """
        select min(due_at) from paraph.gates
        where tenant = %(tenant)s and run_id = %(run)s and status = 'open' and rules ? 'expires'
        """,
        run=run_id,
    )
    moment: datetime | None = row["min"]
    return moment


def any_separated(tx: Transaction, run_id: UUID) -> bool:
    """Return whether any of the run's gates has `distinct_from`."""
    query = """
        select from paraph.gates
        where tenant = %(tenant)s and run_id = %(run)s and rules ? 'distinct_from' limit 1
    """
    return bool(tx.rows(query, run=run_id))


def decisions_of_run(tx: Transaction, run_id: UUID) -> list[Decision]:
    """List decisions in the order of recording. Their times mislead if the clock stepped back."""
    rows = tx.rows(
        """
        select gate_id, node, action, actor, identified_by, decisions.revision, content, at
        from paraph.gates join paraph.decisions on gate_id = gates.id
        where gates.tenant = %(tenant)s and decisions.tenant = %(tenant)s and gates.run_id = %(run)s
        order by decisions.seq
        """,
        run=run_id,
    )
    return [_decision(row) for row in rows]


def decided_since_restore(tx: Transaction, run_id: UUID) -> frozenset[str]:
    """The ids of the gates that were decided after the run was last restored from a backup."""
    restores = events.of_run(tx, run_id, RunRestored)
    decided = events.of_run(tx, run_id, GateDecided, after=restores[-1].seq) if restores else []
    return frozenset(event.content["gate"] for event in decided if event.content)


def passed_before_fork(tx: Transaction, run_id: UUID) -> dict[tuple[str, ...], str]:
    """The outcomes of the approvals before the fork, by the paths of their nodes."""
    fork = next((e.content for e in events.of_run(tx, run_id, RunForked) if e.content), {})
    return {tuple(path): outcome for path, outcome in fork.get("passed", ())}


def insert(tx: Transaction, run_id: UUID, request: GateRequest) -> str:
    gate_id = f"g-{secrets.token_hex(8)}"
    tx.rows(
        """
        insert into paraph.gates (
            id, tenant, run_id, key, position, node, kind, title, shows, role, quorum, rules,
            due_at, escalate_to, risk)
        values (
            %(id)s, %(tenant)s, %(run)s, %(key)s, %(position)s, %(node)s, %(kind)s, %(title)s,
            %(shows)s, %(role)s, %(quorum)s, %(rules)s,
            paraph.now() + %(due)s::interval, %(escalate_to)s, %(risk)s)
        """,
        **vars(request)
        | {"shows": to_json(request.shows), "rules": Jsonb(request.rules.model_dump())},
        id=gate_id,
        run=run_id,
    )
    if request.rules.remind_before:
        plan_reminder(tx, gate_id, request.rules.remind_before)
    return gate_id


def plan_reminder(tx: Transaction, gate_id: str, seconds_before: Sequence[float]) -> None:
    """Set the gate's next reminder to the first that is still to come, if there is one."""
    tx.rows(
        """
        update paraph.gates set remind_at = (
            select min(at) from unnest(%(seconds)s::float8[]) as seconds,
                lateral (select due_at - make_interval(secs => seconds)) as reminder (at)
            where at > paraph.now())
        where tenant = %(tenant)s and id = %(id)s
        """,
        id=gate_id,
        seconds=list(seconds_before),
    )


def close(tx: Transaction, gate_id: str, status: GateStatus, outcome: Action | None = None) -> None:
    tx.rows(
        """
        update paraph.gates
        set status = %(status)s, outcome = coalesce(%(outcome)s, outcome), closed_at = paraph.now()
        where tenant = %(tenant)s and id = %(id)s
        """,
        id=gate_id,
        status=status,
        outcome=outcome,
    )


def ending_rejections(rows: Iterable[GateRow], turn_began: int) -> list[Position]:
    """Return the positions of the gates whose rejection was routed to END, from a step on."""
    return [
        position
        for row in rows
        if row.outcome == "reject" and row.status == "decided" and row.rules.rejection_ends
        if (position := Position.parse(row.position))[0].step >= turn_began
    ]


def ended_by_rejection(rows: Iterable[GateRow], position: Position, turn_began: int) -> bool:
    """Whether a rejection routed to END has ended a graph instance that holds this position."""
    return any(position.within(each.scope) for each in ending_rejections(rows, turn_began))


def close_gates(tx: Transaction, rows: Iterable[GateRow], status: Undecided, reason: str) -> None:
    for row in rows:
        close(tx, row.id, status)
        events.append(tx, row.run_id, GateClosed(row.id, status, reason))


def still_open(rows: Iterable[GateRow]) -> list[GateRow]:
    return [row for row in rows if row.status == "open"]


def edit(
    tx: Transaction, row: GateRow, shows: bytes, fields: Iterable[str], title: str, risk: int
) -> None:
    """Store the content that an edit of these fields has made, as the gate's next revision."""
    edited, revision = sorted({*row.edited, *fields}), row.gate.revision + 1
    update(tx, row.gate.id, shows=shows, edited=edited, title=title, risk=risk, revision=revision)


def update(tx: Transaction, gate_id: str, *, rules: Rules | None = None, **columns: Any) -> None:
    if rules:
        columns["rules"] = Jsonb(rules.model_dump())
    changes = ", ".join(f"{name} = %({name})s" for name in columns)
    query = f"update paraph.gates set {changes} where tenant = %(tenant)s and id = %(id)s"
    tx.rows(query, id=gate_id, **columns)


def insert_decision(
    tx: Transaction, row: GateRow, action: Action, actor: Actor, revision: int, content: bytes
) -> datetime:
    """`content` holds the comment, the request's fingerprint, and the edits and answer encoded."""
    (inserted,) = tx.rows(
        """
        insert into paraph.decisions
            (tenant, run_id, gate_id, action, actor, identified_by, revision, content)
        values (%(tenant)s, %(run)s, %(gate)s, %(action)s, %(actor)s, %(identified_by)s,
                %(revision)s, %(content)s)
        returning at
        """,
        run=row.run_id,
        gate=row.gate.id,
        action=action,
        actor=actor.name,
        identified_by=actor.identified_by,
        revision=revision,
        content=content,
    )
    at: datetime = inserted["at"]
    return at.astimezone(UTC)
