"""Queries on cases. A case has no table: it is its run's input, and the decisions at its gates."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from typing import Any, NamedTuple
from uuid import UUID

from paraph.accounts.types import PERSONAL, User
from paraph.errors import InvalidInput
from paraph.gates.queries import gates
from paraph.gates.types import Gate
from paraph.reviews.cases import subjects
from paraph.reviews.cases.subjects import Subject
from paraph.reviews.cases.types import CASE, Case, CaseDecision, Matter
from paraph.runs.queries import runs
from paraph.state.codec import untagged
from paraph.storage.database import Row, Transaction

# A what-if has no parent, and so is no case.
_CASES = """
    select runs.id, thread_id, parent, runs.status, input, error from paraph.runs
    where runs.tenant = %(tenant)s and workflow = %(workflow)s and parent is not null
      and runs.status <> 'erased'
"""
# Postgres may test conditions in any order, and might refuse another workflow's input.
_GIVEN = "case workflow when %(workflow)s then convert_from(input, 'UTF8')::json #>> '{{{}}}' end"
_KIND, _OWNER = _GIVEN.format("kind"), _GIVEN.format("owner")
# A decision is matched and not parsed, as Postgres refuses JSON in which a comment holds NUL.
# A quotation mark in a comment is escaped, so no comment can match.
_UNTIL = """substring(convert_from(content, 'UTF8') from '"until":{[^}]*"([0-9-]{10})"}')"""
_DECISIONS = """
    from paraph.gates join paraph.decisions on decisions.gate_id = gates.id
    where gates.tenant = %(tenant)s and gates.run_id = runs.id
"""
_DUE = f"""coalesce(
    (select {_UNTIL} {_DECISIONS} and {_UNTIL} is not null order by decisions.seq desc limit 1),
    {_GIVEN.format("due,value")})"""
_LIVE = f"""(runs.status in ('queued', 'running', 'waiting', 'failed')
    and not exists (select {_DECISIONS} and {_UNTIL} is null))"""
_GATE = "exists (select from paraph.gates where tenant = %(tenant)s and run_id = runs.id and {})"
_AT_GATE = _GATE.format("gates.status = 'open'")
_STATUSES = {
    None: _LIVE,
    "pending": f"{_LIVE} and not {_AT_GATE}",
    "open": _AT_GATE,
    "closed": f"not {_LIVE}",
    "overdue": f"{_LIVE} and {_DUE} < %(today)s",
}
_THEIRS = f"""(
    submitter = %(name)s or {_OWNER} = any(%(roles)s)
    or {_KIND} <> 'waiver' and (
        lower({_OWNER}) = lower(%(name)s) or '{PERSONAL}' || lower({_OWNER}) = any(%(roles)s))
    or {_GATE.format("gates.role = any(%(roles)s)")})"""


class Selection(NamedTuple):
    status: str | None = None
    kind: str | None = None
    parents: Sequence[str] | None = None
    user: User | None = None
    """Someone who sees only the cases that they submitted or own."""

    def where(self) -> tuple[str, dict[str, Any]]:
        conditions = {
            f"{_KIND} = %(kind)s": self.kind,
            "parent = any(%(parents)s::text[])": self.parents,
            _THEIRS: self.user,
        }
        chosen = [sql for sql, value in conditions.items() if value is not None]
        params: dict[str, Any] = {"kind": self.kind, "parents": self.parents}
        if self.user:
            params |= {"name": self.user.name, "roles": sorted(self.user.all_roles)}
        return " and ".join(["true", *chosen]), params


def matters_of(tx: Transaction, thread_ids: Collection[str]) -> list[Case]:
    """Return the cases that are children of these threads, oldest first. Closed ones are too."""
    query = f"{_CASES} and parent = any(%(parents)s::text[]) order by started_at, thread_id"
    return _cases(tx, tx.rows(query, workflow=CASE, parents=list(thread_ids)))


def named(tx: Transaction, thread_ids: Collection[str]) -> list[Case]:
    query = f"{_CASES} and thread_id = any(%(threads)s::text[])"
    return _cases(tx, tx.rows(query, workflow=CASE, threads=list(thread_ids)))


def find(tx: Transaction, thread_id: str, user: User | None = None) -> Case | None:
    where, params = Selection(user=user).where()
    query = f"{_CASES} and thread_id = %(case)s and {where}"
    return next(iter(_cases(tx, tx.rows(query, workflow=CASE, case=thread_id, **params))), None)


def page(tx: Transaction, selection: Selection, after: str | None, limit: int | None) -> list[Case]:
    (where, params), closed = selection.where(), selection.status == "closed"
    where += f" and {_STATUSES[selection.status]}"
    params["today"] = runs.now(tx).date().isoformat()
    if after is not None:
        if (last := find(tx, after, selection.user)) is None:
            raise InvalidInput("That page's start is not known. Begin at the first page.")
        where += f" and ({_DUE}, thread_id) {'<' if closed else '>'} (%(due)s, %(after)s)"
        params |= {"due": last.due.isoformat(), "after": after}
    order = f"{_DUE} desc, thread_id desc" if closed else f"{_DUE}, thread_id"
    query = f"{_CASES} and {where} order by {order} limit %(limit)s"
    return _cases(tx, tx.rows(query, workflow=CASE, limit=limit, **params))


def _cases(tx: Transaction, rows: Sequence[Row]) -> list[Case]:
    if not rows:
        return []
    of_run: dict[UUID, list[Gate]] = defaultdict(list)
    ids = [row["id"] for row in rows]
    for each in gates.select(tx, "run_id = any(%(runs)s::uuid[]) order by seq", runs=ids):
        of_run[each.run_id].append(each.gate)
    today = runs.now(tx).date()
    about = subjects.of_threads(tx, [row["thread_id"] for row in rows])
    return [_case(row, of_run[row["id"]], about.get(row["thread_id"]), today) for row in rows]


def _case(row: Row, its_gates: Sequence[Gate], subject: Subject | None, today: date) -> Case:
    matter = Matter.model_validate(untagged(json.loads(row["input"])))
    decisions = [_decision(gate) for gate in its_gates if gate.status == "decided"]
    outcome: Any = "cancelled" if row["status"] == "cancelled" else None
    for each in decisions:
        if each.until:
            matter = matter.model_copy(update=matter.moved_to(each.until))
        else:
            outcome = each.outcome
    gate_id = next((gate.id for gate in its_gates if gate.status == "open"), None)
    unclosed = "open" if gate_id else "pending"
    return Case.model_validate(
        dict(matter)
        | {name: row[name] for name in ("thread_id", "parent", "error")}
        | {"status": "closed" if outcome else unclosed, "outcome": outcome, "gate_id": gate_id}
        | {"overdue": not outcome and matter.due < today, "decisions": decisions}
        | ({"review": subject.thread_id, "about": subject.name} if subject else {})
    )


def _decision(gate: Gate) -> CaseDecision:
    last = gate.decisions[-1]
    if last.action == "answer":
        said = last.answer
    elif last.action == "approve":
        said = {"outcome": "postponed", "until": gate.shows["until"], "comment": last.comment}
    else:
        said = {"outcome": "ended", "comment": last.comment}
    return CaseDecision(**said, by=last.actor, at=last.at)
