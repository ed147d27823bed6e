"""Queries for replaying a run. They only read."""

import json
from collections import defaultdict
from typing import Any
from uuid import UUID

from paraph.storage.database import Transaction


def result_digests(tx: Transaction, run_id: UUID) -> dict[str, str | None]:
    """Return the digest of each ledger entry's result, by key."""
    rows = tx.rows(
        """
        select key, encode(sha256(result), 'hex') as digest from paraph.ledger
        where tenant = %(tenant)s and run_id = %(run)s
        """,
        run=run_id,
    )
    return {row["key"]: row["digest"] for row in rows}


def requests_at(tx: Transaction, run_id: UUID, position: str, kind: str) -> dict[str, Any]:
    """Return a node's requests that were answered, by key, oldest first."""
    rows = tx.rows(
        """
        select key, request from paraph.ledger
        where tenant = %(tenant)s and run_id = %(run)s and position = %(position)s
          and kind = %(kind)s and status = 'done' and request is not null
        order by started_at, key
        """,
        run=run_id,
        position=position,
        kind=kind,
    )
    return {row["key"]: json.loads(row["request"]) for row in rows}


def early_writes(tx: Transaction, run_id: UUID, position: str) -> dict[str, list[Any]]:
    """Return what a node wrote before its step was over, by channel. Values are encoded."""
    rows = tx.rows(
        """
        select channel, blob from paraph.checkpoint_writes
        where tenant = %(tenant)s and thread_id = %(run)s and task_path = %(position)s
        order by idx
        """,
        run=str(run_id),
        position=position,
    )
    writes = defaultdict(list)
    for row in rows:
        writes[row["channel"]].append(json.loads(row["blob"]))
    return writes
