"""Queries on batches of uploads."""

from collections.abc import Sequence
from uuid import UUID

from paraph.storage.database import Row, Transaction


def first(tx: Transaction, batch: str) -> Row | None:
    return tx.row(
        """
        select uploader, playbook, at from paraph.uploads
        where tenant = %(tenant)s and batch = %(batch)s order by seq limit 1
        """,
        batch=batch,
    )


def add(
    tx: Transaction,
    batch: str,
    uploader: str,
    playbook: str,
    name: str,
    run_id: UUID | None,
    refusal: str | None,
) -> None:
    """The same upload again adds nothing."""
    tx.rows(
        """
        insert into paraph.uploads (tenant, batch, uploader, playbook, name, run_id, refusal)
        select %(tenant)s, %(batch)s, %(uploader)s, %(playbook)s, %(name)s, %(run)s, %(refusal)s
        where not exists (
            select from paraph.uploads
            where tenant = %(tenant)s and batch = %(batch)s and name = %(name)s
              and run_id is not distinct from %(run)s)
        """,
        batch=batch,
        uploader=uploader,
        playbook=playbook,
        name=name,
        run=run_id,
        refusal=refusal,
    )


def of_batch(tx: Transaction, batch: str) -> list[Row]:
    """Return each file with its run, and the last approval that the run has asked for."""
    return tx.rows(
        """
        select name, refusal, thread_id, runs.status, submitter, error, gate.*
        from paraph.uploads
        left join paraph.runs on runs.id = uploads.run_id
        left join lateral (
            select id as gate_id, outcome, shows from paraph.gates
            where gates.run_id = uploads.run_id and kind = 'approval' order by seq desc limit 1
        ) gate on true
        where uploads.tenant = %(tenant)s and batch = %(batch)s order by uploads.seq
        """,
        batch=batch,
    )


def batches(tx: Transaction, uploader: str | None, limit: int) -> list[Row]:
    """Return one person's batches, or everyone's, newest first."""
    return tx.rows(
        """
        select batch as id, uploader, playbook, min(at) as at, count(*) as size,
               (array_agg(name order by seq))[1] as first_name
        from paraph.uploads
        where tenant = %(tenant)s and (%(uploader)s::text is null or uploader = %(uploader)s)
        group by batch, uploader, playbook order by min(seq) desc limit %(limit)s
        """,
        uploader=uploader,
        limit=limit,
    )


def names(tx: Transaction, thread_ids: Sequence[str]) -> list[Row]:
    return tx.rows(
        """
        select distinct on (thread_id) thread_id, name
        from paraph.runs join paraph.uploads on uploads.run_id = runs.id
        where runs.tenant = %(tenant)s and thread_id = any(%(threads)s) and status <> 'erased'
        order by thread_id, uploads.seq
        """,
        threads=list(thread_ids),
    )
