"""The event chain, worked out again from its definition with none of Paraph's code."""

from datetime import UTC, datetime, timedelta
from hashlib import sha256

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def chains_hold(sql):
    runs = sql("select id, last_event, last_hash from paraph.runs")
    return bool(runs) and all(_head(sql, run) == (count, head) for run, count, head in runs)


def _head(sql, run):
    links = sql(
        "select at, kind, salt, body, hash from paraph.events "
        "join paraph.event_contents using (run_id, seq) where run_id = %s order by seq",
        run,
    )
    head = b""
    for seq, (at, kind, salt, body, stored) in enumerate(links, 1):
        microseconds = (at - _EPOCH) // timedelta(microseconds=1)
        link = f"{run} {seq} {microseconds} {kind} {sha256(salt + body).hexdigest()}"
        head = sha256(head + link.encode()).digest()
        if head != stored:
            return None
    return len(links), head
