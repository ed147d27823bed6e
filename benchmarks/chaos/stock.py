"""The baseline: LangGraph with its own Postgres saver.

LangGraph has no queue, so its workers get the usual one: `skip locked`, a lease and a heartbeat.
"""

import os
import threading
import time
from contextlib import suppress

import psycopg
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.types import Command, interrupt
from psycopg.rows import dict_row
from psycopg_pool import ConnectionPool

from benchmarks.chaos.common import AT_ONCE, LEASE, STOCK
from benchmarks.chaos.witness import report
from benchmarks.chaos.workflows import CALLING, Payment, book, payment

TABLE = """
create table jobs (
    name text primary key, done bool default false, tries int default 0,
    lease timestamptz default now()
)
"""
OPEN = "not done and tries < 10"
"""A run that can never finish must not keep the workers busy for the rest of the trial."""


def _graph(pool: ConnectionPool):
    def sign(state: Payment) -> None:
        interrupt("Approve?")

    def booked(state: Payment) -> None:
        with pool.connection() as connection, connection.transaction():
            book(STOCK, state, connection)

    return payment(
        STOCK,
        sign,
        lambda state: report(STOCK, "keyed", state, takes=CALLING, key=state.name),
        lambda state: report(STOCK, "keyless", state, takes=CALLING),
        booked,
    ).compile(PostgresSaver(pool))


def work() -> None:
    options = {"autocommit": True, "prepare_threshold": 0, "row_factory": dict_row}
    url = os.environ["PARAPH_DATABASE_URL"]
    pool = ConnectionPool(url, kwargs=options, open=True, min_size=2, max_size=AT_ONCE)
    graph, expiry, held = _graph(pool), f"lease = now() + interval '{LEASE} seconds'", set()

    def drive(name: str) -> None:
        config = {"configurable": {"thread_id": name}}
        with suppress(psycopg.Error, OSError):  # The lease lapses, and it is tried again.
            found = graph.get_state(config)
            if not found.interrupts:
                given = None if found.created_at else {"name": name}
                graph.invoke(given, config, durability="sync")
            if graph.get_state(config).interrupts:
                graph.invoke(Command(resume=True), config, durability="sync")
            if not graph.get_state(config).tasks:  # Another worker may have taken it meanwhile.
                with pool.connection() as connection:
                    connection.execute("update jobs set done = true where name = %s", [name])
        held.discard(name)

    while True:
        with suppress(psycopg.Error), pool.connection() as connection:
            connection.execute(f"update jobs set {expiry} where name = any (%s)", [list(held)])
            for row in connection.execute(
                f"""update jobs set {expiry}, tries = tries + 1 where name in (
                    select name from jobs where {OPEN} and lease < now()
                    order by lease limit %s for update skip locked) returning name""",
                [AT_ONCE - len(held)],
            ).fetchall():
                held.add(row["name"])
                threading.Thread(target=drive, args=[row["name"]]).start()
        time.sleep(LEASE / 8)


def trails(url: str) -> dict[str, list[str]]:
    """Return the stored trail of each finished run."""
    with PostgresSaver.from_conn_string(url) as saver:
        names = [row["name"] for row in saver.conn.execute("select name from jobs where done")]
        last = {name: saver.get({"configurable": {"thread_id": name}}) for name in names}
    return {name: found["channel_values"].get("trail", []) for name, found in last.items()}
