"""Queries on what people have typed at a gate and not yet sent."""

from paraph.gates.queries.gates import GateRow
from paraph.storage.database import Row, Transaction

_OWN = "tenant = %(tenant)s and gate_id = %(gate)s and author = %(author)s"


def find(tx: Transaction, gate_id: str, author: str) -> Row | None:
    query = f"select revision, fields, saved_at from paraph.gate_drafts where {_OWN}"
    return tx.row(query, gate=gate_id, author=author)


def save(tx: Transaction, row: GateRow, author: str, revision: int, fields: bytes) -> None:
    tx.rows(
        """
        insert into paraph.gate_drafts (tenant, run_id, gate_id, author, revision, fields)
        values (%(tenant)s, %(run)s, %(gate)s, %(author)s, %(revision)s, %(fields)s)
        on conflict (gate_id, author) do update
        set revision = excluded.revision, fields = excluded.fields, saved_at = paraph.now()
        """,
        run=row.run_id,
        gate=row.gate.id,
        author=author,
        revision=revision,
        fields=fields,
    )


def discard(tx: Transaction, gate_id: str, author: str) -> None:
    tx.rows(f"delete from paraph.gate_drafts where {_OWN}", gate=gate_id, author=author)
