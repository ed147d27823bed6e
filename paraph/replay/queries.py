"""Queries that read a run for its replay, and that give a what-if what it takes over."""

import json
from datetime import datetime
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


def early_writes(tx: Transaction, run_id: UUID, position: str) -> list[tuple[str, bytes]]:
    """Return what a node wrote before its step was over: each channel, and its row as stored."""
    rows = tx.rows(
        """
        select channel, blob from paraph.checkpoint_writes
        where tenant = %(tenant)s and thread_id = %(run)s and task_path = %(position)s
        order by idx
        """,
        run=str(run_id),
        position=position,
    )
    return [(row["channel"], row["blob"]) for row in rows]


def share_attachments(tx: Transaction, source: UUID, fork: UUID) -> list[str]:
    """Link the fork to its source's attachments, and return their digests."""
    rows = tx.rows(
        """
        insert into paraph.run_attachments
        select tenant, %(fork)s, sha256 from paraph.run_attachments
        where tenant = %(tenant)s and run_id = %(source)s
        returning sha256
        """,
        source=source,
        fork=fork,
    )
    return [row["sha256"] for row in rows]


def copy_notes(tx: Transaction, source: UUID, fork: UUID, until: datetime) -> None:
    """Copy the notes made by `until` onto the fork's own shelf, with their embeddings."""
    tx.rows(
        """
        with old as (
            select * from paraph.memory_entries entry
            where tenant = %(tenant)s and shelf = %(source)s::text and exists (
                select from paraph.memory_sources where entry_id = entry.id and at <= %(until)s)
        ), new as (
            insert into paraph.memory_entries
                (tenant, shelf, kind, topic, digest, live_until, model, signs)
            select tenant, %(fork)s::text, kind, topic, digest, live_until, model, signs
            from old order by id
            returning id, shelf, topic, digest
        ), pair as (
            select old.id as entry_id, new.id, new.shelf, topic
            from old join new using (topic, digest)
        ), contents as (
            insert into paraph.memory_contents (tenant, entry_id, content, terms, embedding)
            select tenant, id, content, terms, embedding
            from pair join paraph.memory_contents using (entry_id)
        ), terms as (
            insert into paraph.memory_terms
            select tenant, shelf, unnest(terms), topic, id
            from pair join paraph.memory_contents using (entry_id)
        )
        insert into paraph.memory_sources (tenant, entry_id, digest, run_id, content, write_id, at)
        select tenant, id, digest, %(fork)s, content, write_id, at
        from pair join paraph.memory_sources using (entry_id) where at <= %(until)s
        """,
        source=source,
        fork=fork,
        until=until,
    )
