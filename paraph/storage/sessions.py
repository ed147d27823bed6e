"""What one connection can find out, and do, about Paraph's other sessions on the server."""

from typing import Any

import psycopg

# Postgres shows a session's activity only to its own role and to administrators.
_WORKING = """
    select from pg_stat_activity
    where pid = %s and state = 'active' and wait_event_type is distinct from 'Client'
"""
_END_FROZEN = """
    select pg_terminate_backend(pid) from pg_stat_activity as frozen
    where datname = current_database() and pg_has_role(usesysid, 'usage')
      and application_name in ('paraph', current_setting('application_name'))
      and state = 'active' and wait_event_type = 'Client'
      and query_start < clock_timestamp() - make_interval(secs => %s)
      and (exists (select from pg_locks
                   where pid = frozen.pid and relation = 'paraph.runs'::regclass
                     and mode <> 'AccessShareLock')
           or exists (select from pg_locks
                      where not granted and frozen.pid = any (pg_blocking_pids(pid))))
"""


def is_working(connection: psycopg.Connection[Any], pid: int) -> bool:
    """Return whether that session is running a statement, and not waiting for its client."""
    return bool(connection.execute(_WORKING, [pid]).rowcount)


def end_frozen(connection: psycopg.Connection[Any], seconds: float) -> int:
    """End the sessions whose client stopped in mid-statement with locks held. Return how many.

    The server's own time-outs end a transaction that is idle. None of them ends one that waits
    for its client to take a large result, or to send the rest of a request.
    """
    return connection.execute(_END_FROZEN, [seconds]).rowcount
