"""Queries on checkpoints. Only a run's executor writes them, through `commits`."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from paraph.storage.database import Transaction

Write = tuple[str, Any]
"""A channel, such as a field of the state, and a value for it."""


class StoredWrite(NamedTuple):
    task_id: str
    position: str
    channel: str
    value: Any


@dataclass(frozen=True)
class StoredCheckpoint:
    """A checkpoint, and the writes of the tasks that have finished since. Values are encoded."""

    checkpoint: dict[str, Any]
    metadata: dict[str, Any]
    parent_id: str | None
    values: dict[str, Any]
    writes: list[StoredWrite]

    @property
    def state(self) -> dict[str, Any]:
        """The state's fields, which are under START until the graph has taken its input."""
        return fields_among(self.values.get("__start__") or self.values)


def fields_among(channels: Mapping[str, Any]) -> dict[str, Any]:
    """Leave out LangGraph's own channels, which are stored as __like_this or like:this."""
    return {k: v for k, v in channels.items() if not (k.startswith("__") or ":" in k)}


NEWEST_FIRST = """
    metadata -> 'step' desc,
    (select max(value collate "C") from jsonb_each_text(checkpoint -> 'channel_versions')) desc,
    checkpoint_id desc
"""
"""The id is last, as it comes from a clock. A move keeps the step, and raises every version."""


def latest(
    tx: Transaction, run_id: UUID, namespace: str = "", *, checkpoint_id: str | None = None
) -> StoredCheckpoint | None:
    row = tx.row(
        f"""
        select checkpoint, metadata, parent_checkpoint_id,
            array(
                select array[convert_to(b.channel, 'UTF8'), b.blob]
                from jsonb_each_text(c.checkpoint -> 'channel_versions') as v,
                lateral (
                    select channel, blob from paraph.checkpoint_blobs
                    where (thread_id, checkpoint_ns, channel, version)
                        = (c.thread_id, c.checkpoint_ns, v.key, v.value)
                    offset 0  -- one index probe each, never a scan of all the run's blobs
                ) b
            ) as blobs,
            array(
                select array[convert_to(task_id, 'UTF8'), convert_to(task_path, 'UTF8'),
                             convert_to(channel, 'UTF8'), blob]
                from paraph.checkpoint_writes w
                where (w.thread_id, w.checkpoint_ns, w.checkpoint_id)
                    = (c.thread_id, c.checkpoint_ns, c.checkpoint_id)
                order by task_path, idx
            ) as writes
        from (
            select * from paraph.checkpoints
            where tenant = %(tenant)s and thread_id = %(run)s and checkpoint_ns = %(namespace)s
              and (%(id)s::text is null or checkpoint_id = %(id)s)
            order by {NEWEST_FIRST} limit 1
        ) c
        """,
        run=str(run_id),
        namespace=namespace,
        id=checkpoint_id,
    )
    if row is None:
        return None
    blobs = {channel.decode(): json.loads(blob) for channel, blob in row["blobs"]}
    return StoredCheckpoint(
        checkpoint=row["checkpoint"],
        metadata=row["metadata"],
        parent_id=row["parent_checkpoint_id"],
        values=row["checkpoint"]["channel_values"] | blobs,
        writes=[
            StoredWrite(task.decode(), position.decode(), channel.decode(), json.loads(blob))
            for task, position, channel, blob in row["writes"]
        ],
    )


def discard_writes(tx: Transaction, run_id: UUID, namespace: str, checkpoint_id: str) -> None:
    """Forget what a step's tasks wrote, so that they run again."""
    tx.rows(
        """
        delete from paraph.checkpoint_writes
        where tenant = %(tenant)s and thread_id = %(run)s
          and checkpoint_ns = %(namespace)s and checkpoint_id = %(id)s
        """,
        run=str(run_id),
        namespace=namespace,
        id=checkpoint_id,
    )
