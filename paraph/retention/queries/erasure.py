"""Queries that erase a run, and that take runs from their drivers. Callers hold the run's row."""

from collections.abc import Collection, Iterable
from uuid import UUID

from paraph.storage.database import Transaction
from paraph.storage.tables import TABLES

# Drivers from after a backup may still be alive, with fences above the restored ones.
_PAST_LOST_FENCES = 1_000_000


def allow_pauses(tx: Transaction) -> None:
    """Raise this transaction's idle limit, which going through a large thread's text can pass."""
    tx.rows("select set_config('idle_in_transaction_session_timeout', '5min', true)")


def empty(tx: Transaction, run_id: UUID) -> None:
    """Delete all but the run's row and its chain's links. Its job goes with its status."""
    tx.rows(
        """
        update paraph.runs
        set status = 'erased', fence = fence + 1, driver = null, lease_expires = null,
            wake_at = null, input = null, input_digest = null, submitter = null, error = null
        where tenant = %(tenant)s and id = %(run)s
        """,
        run=run_id,
    )
    deletions = []
    for table in TABLES:
        if table.owner and not table.not_emptied:
            deletions.append(f"delete from paraph.{table.name} where {table.of_run}")
        if table.unowned:
            column = table.unowned.matched_by
            deletions.append(
                f"""
                delete from paraph.{table.name} where tenant = %(tenant)s and {table.owner} is null
                and {column} in (select {column} from paraph.{table.name} where {table.of_run})
                """
            )
    # One statement, so that foreign keys are checked at its end and the tables' order is free.
    steps = ", ".join(f"step_{index} as ({each})" for index, each in enumerate(deletions))
    tx.rows(f"with {steps} select", run=run_id)
    _detach(tx, run_id)


def _detach(tx: Transaction, run_id: UUID) -> None:
    """Unlink the run's attachments, and delete those that no other run has.

    The lock waits for a run that is linking to the same content, so the deletion sees that link.
    """
    rows = tx.rows(
        """
        with unlinked as (
            delete from paraph.run_attachments where tenant = %(tenant)s and run_id = %(run)s
            returning sha256
        )
        select sha256 from paraph.attachments
        where tenant = %(tenant)s and sha256 in (select sha256 from unlinked)
          and not exists (
              select from paraph.run_attachments link
              where (link.tenant, link.sha256) = (attachments.tenant, attachments.sha256)
                and run_id <> %(run)s)
        order by sha256 for update
        """,
        run=run_id,
    )
    tx.rows(
        """
        delete from paraph.attachments
        where tenant = %(tenant)s and sha256 = any(%(digests)s::text[]) and not exists (
            select from paraph.run_attachments link
            where (link.tenant, link.sha256) = (attachments.tenant, attachments.sha256))
        """,
        digests=[row["sha256"] for row in rows],
    )


def users_of(tx: Transaction, digests: Collection[str]) -> list[str]:
    """The threads that have any of these attachments."""
    rows = tx.rows(
        """
        select distinct thread_id from paraph.run_attachments link
        join paraph.runs on runs.id = run_id
        where link.tenant = %(tenant)s and sha256 = any(%(digests)s::text[]) order by thread_id
        """,
        digests=list(digests),
    )
    return [row["thread_id"] for row in rows]


def forks_of(tx: Transaction, thread_id: str) -> list[UUID]:
    rows = tx.rows(
        "select id from paraph.runs where tenant = %(tenant)s and forked_from = %(thread)s",
        thread=thread_id,
    )
    return [row["id"] for row in rows]


def revoke(tx: Transaction, run_id: UUID) -> None:
    """Fence out any process that has the run's state in memory. A running run is queued again."""
    tx.rows(
        """
        update paraph.runs
        set fence = fence + 1, driver = null, lease_expires = null,
            status = case status when 'running' then 'queued' else status end
        where tenant = %(tenant)s and id = %(run)s
        """,
        run=run_id,
    )


def mark_restored(tx: Transaction) -> dict[UUID, str]:
    """Mark and lock the tenant's runs that may yet act, and return the status of each.

    Those are the unfinished ones, and the cancelled ones that could still be undone.
    """
    rows = tx.rows(
        """
        update paraph.runs
        set restored_at = paraph.now(), fence = fence + %(jump)s, driver = null,
            lease_expires = null, status = case status when 'running' then 'queued' else status end
        where tenant = %(tenant)s and (
            status in ('queued', 'running', 'waiting', 'failed')
            or status = 'cancelled' and exists (
                select from paraph.ledger where run_id = runs.id and kind = 'snapshot'))
        returning id, status
        """,
        jump=_PAST_LOST_FENCES,
    )
    return {row["id"]: row["status"] for row in rows}


def erased_sources(tx: Transaction, run_id: UUID) -> list[UUID]:
    """The erased runs that this one still quotes."""
    rows = tx.rows(
        """
        select distinct source_run from paraph.memory_quotes quotes
        join paraph.runs on runs.id = source_run
        where quotes.tenant = %(tenant)s and run_id = %(run)s and status = 'erased'
        """,
        run=run_id,
    )
    return [row["source_run"] for row in rows]


def erased_among(tx: Transaction, threads: Collection[str]) -> list[str]:
    rows = tx.rows(
        "select thread_id from paraph.runs "
        "where tenant = %(tenant)s and thread_id = any(%(threads)s::text[]) and status = 'erased'",
        threads=list(threads),
    )
    return [row["thread_id"] for row in rows]


def keep_quotes(tx: Transaction, source: UUID, run_id: UUID, wording: bytes) -> None:
    """Note what a held run has to lose of the source, once its holds are lifted."""
    tx.rows(
        """
        insert into paraph.memory_quotes (tenant, source_run, run_id, ledger_key, wording)
        values (%(tenant)s, %(source)s, %(run)s, '', %(wording)s)
        on conflict (source_run, run_id, ledger_key) do update set wording = excluded.wording
        """,
        source=source,
        run=run_id,
        wording=wording,
    )


def kept_quotes(tx: Transaction, source: UUID) -> dict[str, bytes]:
    """What `keep_quotes` has noted of the source, by the held run's thread id."""
    rows = tx.rows(
        """
        select thread_id, wording from paraph.memory_quotes quotes
        join paraph.runs on runs.id = run_id
        where quotes.tenant = %(tenant)s and source_run = %(source)s and wording is not null
        """,
        source=source,
    )
    return {row["thread_id"]: row["wording"] for row in rows}


def drop_quotes(tx: Transaction, source: UUID, run_id: UUID) -> None:
    tx.rows(
        "delete from paraph.memory_quotes "
        "where tenant = %(tenant)s and source_run = %(source)s and run_id = %(run)s",
        source=source,
        run=run_id,
    )


def add_folders(tx: Transaction, names: Iterable[str]) -> None:
    tx.rows(
        "insert into paraph.erased_folders select %(tenant)s, unnest(%(names)s::text[]) "
        "on conflict do nothing",
        names=list(names),
    )


def folders_among(tx: Transaction, names: Collection[str]) -> list[str]:
    rows = tx.rows(
        "select name from paraph.erased_folders "
        "where tenant = %(tenant)s and name = any(%(names)s::text[])",
        names=list(names),
    )
    return [row["name"] for row in rows]
