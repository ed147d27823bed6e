"""Queries on the queue of open gates: finding them, and taking them up."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal
from uuid import UUID

from paraph.accounts.permissions import sees_everything
from paraph.accounts.types import User, folded, personal_role
from paraph.gates.kinds import KINDS, kind_in_sql
from paraph.gates.queries import gates
from paraph.gates.queries.gates import GateRow
from paraph.gates.types import Gate
from paraph.runs import labels as labelling
from paraph.state.codec import to_json
from paraph.storage.database import Transaction

View = Literal["all", "mine", "roles", "overdue"]
Order = Literal["age", "risk", "deadline"]

# Each order has an index of its own.
_KEYS: dict[Order, tuple[str, ...]] = {
    "age": ("gates.seq",),
    "risk": ("gates.risk_order", "gates.seq"),
    "deadline": ("gates.due_order", "gates.seq"),
}
# The time is read once, in a subquery, or no index could be used.
_OVERDUE = "gates.due_order < (select paraph.now())"
_NOT_LAPSED = f"not ({_OVERDUE} and gates.rules ? 'expires')"
_CLAIMED = "coalesce(gates.claimed_until > (select paraph.now()), false)"
_OF_RUNS = "gates.run_id in (select id from paraph.runs where tenant = %(tenant)s and {})"
_SUBMITTED = _OF_RUNS.format("submitter = %(name)s")
_FOR_ROLES = f"""(
    gates.role = any(%(roles)s)
    or gates.role is null and gates.kind = any(%(default_kinds)s)
    or gates.escalate_to = any(%(roles)s) and {_OVERDUE}
)"""
_FOUND = f"""(
    gates.title ilike %(like)s or gates.id = %(search)s
    or {_OF_RUNS.format("thread_id = %(search)s")}
    or gates.run_id in (
        select run_id from paraph.labels where tenant = %(tenant)s and value = %(search)s)
)"""
# A maker who submitted the run is still shown a question that the checker has put to them.
_NOT_BARRED = "(gates.asked or %(folded)s <> all(gates.barred))"
_FOR_SUBMITTER = f"{kind_in_sql(lambda kind: kind.submitter_may_decide)} and gates.role is null"
_VIEWS: dict[View, str] = {
    "all": "true",
    "mine": f"""(
        gates.claimed_by = %(name)s and {_CLAIMED}
        or gates.role = %(personal)s and not gates.asked
        or (gates.asked or {_FOR_SUBMITTER}) and {_SUBMITTED}
        or gates.asked and gates.run_id = any(%(followed_up)s::uuid[])
    )""",
    "roles": f"{_FOR_ROLES} and not gates.asked and (not {_CLAIMED} or claimed_by = %(name)s)",
    "overdue": _OVERDUE,
}


@dataclass(frozen=True)
class Selection:
    run_id: UUID | None = None
    workflow: str | None = None
    role: str | None = None
    search: str | None = None
    view: View = "all"
    user: User | None = None
    """Whose view it is. Some users see only what they submitted, or have a role for."""
    followed_up: Sequence[UUID] = ()
    """Runs to which the user gave a turn, so that a question to the submitter is theirs too."""
    labels: Mapping[str, str] = field(default_factory=dict)
    stands_in_for: Sequence[str] = ()
    """The personal roles of disabled users, whose gates this user may decide."""

    def where(self) -> tuple[str, dict[str, Any]]:
        labelled, wanted = labelling.having("gates.run_id", self.labels)
        conditions = {
            "gates.run_id = %(run_id)s": self.run_id,
            _OF_RUNS.format("workflow = %(workflow)s"): self.workflow,
            "gates.role = %(role)s": self.role,
            labelled: self.labels,
            _FOUND: self.search,
            _NOT_BARRED: self.user,
            f"({_FOR_ROLES} or {_SUBMITTED})": self.user and not sees_everything(self.user),
        }
        chosen = [_VIEWS[self.view], _NOT_LAPSED, *(sql for sql, on in conditions.items() if on)]
        roles = self.user.all_roles if self.user else frozenset()
        return f"gates.status = 'open' and {' and '.join(chosen)}", {
            **{name: getattr(self, name) for name in ("run_id", "workflow", "role", "search")},
            "like": "%" + re.sub(r"[%_\\]", r"\\\g<0>", self.search or "") + "%",
            "name": self.user.name if self.user else None,
            "folded": folded(self.user.name) if self.user else None,
            **wanted,
            "roles": [*sorted(roles), *self.stands_in_for],
            "personal": personal_role(self.user.name) if self.user else None,
            "followed_up": list(self.followed_up),
            "default_kinds": [name for name in KINDS if roles & set(KINDS[name].default_roles)],
        }


def page(
    tx: Transaction, selection: Selection, order: Order, after: str | None, limit: int | None
) -> list[Gate]:
    (where, params), key = selection.where(), ", ".join(_KEYS[order])
    if after is not None:
        # Pass the last gate's keys as values, so that the planner can start its index scan there.
        columns = ", ".join(f"({part})::text as k{n}" for n, part in enumerate(_KEYS[order]))
        last = tx.row(
            f"select {columns} from paraph.gates where tenant = %(tenant)s and id = %(id)s",
            id=after,
        )
        if last is None:
            return []
        where += f" and ({key}) > ({', '.join(f'%({name})s' for name in last)})"
        params |= last
    if selection.search:
        # A rare title means reading every row, which is slow in an index's order. Sorting by the
        # key as one value keeps the planner from that index.
        found = f"select id from paraph.gates where tenant = %(tenant)s and {where}"
        where = f"gates.id = any(array({found} order by row({key}) limit %(limit)s))"
    rows = gates.select(tx, f"{where} order by {key} limit %(limit)s", limit=limit, **params)
    return [row.gate for row in rows]


def count(tx: Transaction, selection: Selection, limit: int | None) -> int:
    where, params = selection.where()
    rows = f"select from paraph.gates where gates.tenant = %(tenant)s and {where} limit %(limit)s"
    return int(tx.rows(f"select count(*) from ({rows}) found", limit=limit, **params)[0]["count"])


def asked_after_a_turn(tx: Transaction) -> list[UUID]:
    """Return the runs that have had a further turn, and have a question for their submitter."""
    query = """
        select distinct run_id from paraph.gates
        where tenant = %(tenant)s and status = 'open' and asked and exists (
            select from paraph.events
            where events.tenant = %(tenant)s and events.run_id = gates.run_id
              and events.kind = 'run.followed_up')
    """
    return [row["run_id"] for row in tx.rows(query)]


def claim(tx: Transaction, gate_id: str, name: str | None, seconds: float = 0) -> None:
    """Claim the gate for `name`, or release the claim if that is None."""
    tx.rows(
        """
        update paraph.gates
        set claimed_by = %(name)s, claimed_until = paraph.now() + make_interval(secs => %(secs)s)
        where tenant = %(tenant)s and id = %(id)s
        """,
        id=gate_id,
        name=name,
        secs=seconds if name else None,
    )


def add_message(tx: Transaction, row: GateRow, kind: str, actor: str, text: str) -> None:
    tx.rows(
        """
        with noted as (
            insert into paraph.gate_messages (tenant, run_id, gate_id, kind, actor, text)
            values (%(tenant)s, %(run)s, %(id)s, %(kind)s, %(actor)s, %(text)s)
        )
        update paraph.gates set asked = %(kind)s = 'question'
        where tenant = %(tenant)s and id = %(id)s
        """,
        run=row.run_id,
        id=row.gate.id,
        kind=kind,
        actor=actor,
        text=to_json(text),
    )


def newly_overdue(tx: Transaction, limit: int) -> list[GateRow]:
    return gates.select(
        tx,
        """
        gates.status = 'open' and escalated_at is null and due_at < (select paraph.now())
        order by due_at limit %(limit)s
        """,
        limit=limit,
    )


def to_remind(tx: Transaction, limit: int) -> list[GateRow]:
    due = "gates.status = 'open' and remind_at <= (select paraph.now())"
    return gates.select(tx, f"{due} order by remind_at limit %(limit)s", limit=limit)


def mark_escalated(tx: Transaction, gate_id: str) -> bool:
    """Return False if the gate is already marked, or is no longer open."""
    query = """
        update paraph.gates set escalated_at = paraph.now()
        where tenant = %(tenant)s and id = %(id)s and status = 'open' and escalated_at is null
        returning id
    """
    return bool(tx.rows(query, id=gate_id))
