"""Queries for moving runs between versions, and for checking on the unfinished ones."""

from dataclasses import dataclass
from uuid import UUID

from paraph.checkpoints.queries import NEWEST_FIRST, whole
from paraph.gates.kinds import kind_in_sql
from paraph.storage.database import Row, Transaction

_ABOUT_A_DOUBT = kind_in_sql(lambda kind: kind.form == "result")


@dataclass(frozen=True)
class Unfinished:
    id: UUID
    thread_id: str
    in_doubt: bool
    values: list[bytes]
    """What an executor would have to decode, in every graph of the run."""


def unfinished(tx: Transaction, after: str, limit: int = 100) -> list[Unfinished]:
    rows = tx.rows(
        f"""
        select id, thread_id,
            exists (
                select from paraph.gates
                where run_id = runs.id and status = 'open' and {_ABOUT_A_DOUBT}
            ) as in_doubt,
            coalesce(nullif(array(
                select blob from (
                    select distinct on (checkpoint_ns) * from paraph.checkpoints c
                    where c.thread_id = runs.id::text
                      -- The subgraphs of the outermost graph's earlier steps have finished.
                      and coalesce(metadata -> 'parents' ->> '', checkpoint_id) = (
                          select checkpoint_id from paraph.checkpoints
                          where thread_id = runs.id::text and checkpoint_ns = ''
                          order by {NEWEST_FIRST} limit 1)
                    order by checkpoint_ns, {NEWEST_FIRST}
                ) latest
                cross join jsonb_each_text(checkpoint -> 'channel_versions') as v (channel, version)
                join paraph.checkpoint_blobs using (thread_id, checkpoint_ns, channel, version)
            ), '{{}}'), array[input]) as values
        from paraph.runs
        where tenant = %(tenant)s and thread_id > %(after)s
          and status in ('queued', 'running', 'waiting', 'failed')
        order by thread_id limit %(limit)s
        """,
        after=after,
        limit=limit,
    )
    for row in rows:
        row["values"] = [text.encode() for text in whole(tx, row["id"], row["values"])]
    return [Unfinished(**row) for row in rows]


def ended_in_doubt(tx: Transaction, days_after_cancel: int) -> list[Row]:
    """Return the effects of unknown outcome that nobody settled, in runs that have ended.

    An undo that was given up is among them, even if it is known not to have been sent.
    """
    return tx.rows(
        """
        select run_id, key, position, kind
        from paraph.ledger join paraph.runs on runs.id = run_id
        where ledger.tenant = %(tenant)s and kind in ('effect', 'tool_call', 'undo')
          and (ledger.status = 'started'
               or kind = 'undo' and ledger.status = 'not_sent' and exists (
                   select from paraph.gates where gates.run_id = ledger.run_id
                   and gates.key = 'outcome:' || attempt || ':' || ledger.key))
          and (runs.status = 'done' or runs.status = 'cancelled'
               and runs.updated_at > paraph.now() - make_interval(days => %(days)s))
          and not exists (
              select from paraph.gates
              where (gates.run_id, gates.position) = (ledger.run_id, ledger.position)
                and gates.status = 'decided'
                and gates.key in ('outcome:' || attempt,
                                  'outcome:' || attempt || ':' || ledger.key))
        order by thread_id, key
        """,
        days=days_after_cancel,
    )


def pin(tx: Transaction, run_id: UUID, version: int, fingerprint: str) -> None:
    tx.rows(
        """
        update paraph.runs set version = %(version)s, fingerprint = %(fingerprint)s
        where tenant = %(tenant)s and id = %(id)s
        """,
        id=run_id,
        version=version,
        fingerprint=fingerprint,
    )
