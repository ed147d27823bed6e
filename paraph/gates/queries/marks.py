"""Queries on the marks that park a run's branches. `engine/parking.py` says what they mean."""

from collections.abc import Mapping
from uuid import UUID

from paraph.storage.database import Transaction


def of_run(tx: Transaction, run_id: UUID) -> dict[str, int]:
    """Return each mark's depth by its gate's id."""
    rows = tx.rows(
        """
        select gate_id, depth from paraph.gate_marks where tenant = %(tenant)s and run_id = %(run)s
        """,
        run=run_id,
    )
    return {row["gate_id"]: row["depth"] for row in rows}


def replace(tx: Transaction, run_id: UUID, old: Mapping[str, int], new: Mapping[str, int]) -> None:
    """Write only the differences, as a stop changes few of a wide run's marks."""
    if gone := list(old.keys() - new.keys()):
        query = "delete from paraph.gate_marks where tenant = %(tenant)s and gate_id = any(%(ids)s)"
        tx.rows(query, ids=gone)
    if changed := {gate: depth for gate, depth in new.items() if depth != old.get(gate)}:
        tx.rows(
            """
            insert into paraph.gate_marks (gate_id, depth, tenant, run_id)
            select *, %(tenant)s, %(run)s from unnest(%(ids)s::text[], %(depths)s::integer[])
            on conflict (gate_id) do update set depth = excluded.depth
            """,
            run=run_id,
            ids=list(changed),
            depths=list(changed.values()),
        )
