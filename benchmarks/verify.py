"""Time and memory to verify a record as it grows, beside only reading the same rows.

python -m benchmarks.verify [EVENTS ...]

The record is copies of one real run, each with a chain of its own. Times are the verifying
process's CPU time, so they leave out the database's, and other load on the machine.
"""

import json
import subprocess
import sys
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial
from hashlib import sha256
from itertools import pairwise
from pathlib import Path
from typing import TypedDict
from uuid import uuid4

import psycopg

from benchmarks.harness import scratch_database
from paraph import Paraph
from paraph.audit import queries
from paraph.audit.verifying import Verification
from paraph.settings import load_settings
from paraph.storage.database import Database

SIZES = (10_000, 100_000, 1_000_000)
STEPS = 8
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# For each table, what ties a row to its run, and the columns in which a copy differs.
COPIED = {
    "runs": (
        "id",
        {"id": "c.id", "thread_id": "c.name", "last_hash": "c.head", "sealed_event": "0"},
    ),
    "gates": ("run_id", {"run_id": "c.id", "id": "c.name"}),
    "decisions": ("run_id", {"run_id": "c.id", "gate_id": "c.name"}),
    "ledger": ("run_id", {"run_id": "c.id", "approvals": "array[c.name]"}),
    "checkpoints": ("thread_id", {"thread_id": "c.id"}),
    "checkpoint_blobs": ("thread_id", {"thread_id": "c.id"}),
}


class Filing(TypedDict):
    count: int


def run_the_original() -> None:
    from langgraph.graph import START, StateGraph

    from paraph import Workflow
    from paraph.nodes import approval, effect

    graph, names = StateGraph(Filing), [f"n{index}" for index in range(STEPS)]
    for name in names:
        graph.add_node(name, lambda state: {"count": state["count"] + 1})
    graph.add_node("sign", approval(show="count", approve="send"))
    graph.add_node("send", effect(lambda state, key: {}, after="sign", idempotent=True))
    for source, target in pairwise([START, *names, "sign"]):
        graph.add_edge(source, target)
    with Paraph([Workflow("filing", graph)]) as app:
        run = app.start("filing", {"count": 0}, thread_id="original", actor="analyst")
        app.decide(run.gates[0].id, "approve", actor="officer")
        assert app.resume("original").status == "done"


def grow(connection: psycopg.Connection, events: int) -> None:
    original, gate = connection.execute(
        "select run_id, gates.id from gates join runs on runs.id = run_id "
        "where thread_id = 'original'"
    ).fetchone()
    log = connection.execute(
        "select seq, at, kind, salt, body from events join event_contents using (run_id, seq) "
        "where run_id = %s order by seq",
        [original],
    ).fetchall()
    ((threads,),) = connection.execute("select count(*) from runs")
    copies, links, contents = [], [], []
    for number in range(threads, -(-events // len(log))):
        run, name, head = uuid4(), f"copy-{number}", b""
        for seq, at, kind, salt, body in log:
            body = body.replace(b"original", name.encode()).replace(gate.encode(), name.encode())
            digest, micros = sha256(salt + body).digest(), (at - EPOCH) // timedelta(microseconds=1)
            head = sha256(head + f"{run} {seq} {micros} {kind} {digest.hex()}".encode()).digest()
            links.append(("default", run, seq, at, kind, digest, head))
            contents.append(("default", run, seq, salt, body))
        copies.append((run, name, head))
    connection.execute("create temp table copies (id uuid, name text, head bytea)")
    for table, rows in (("copies", copies), ("events", links), ("event_contents", contents)):
        with connection.cursor().copy(f"copy {table} from stdin") as copy:
            for row in sorted(rows):
                copy.write_row(row)
    for table, (owner, changed) in COPIED.items():
        found = connection.execute(
            "select attname from pg_attribute where attrelid = %s::regclass and attnum > 0 "
            "and attgenerated = '' and attidentity = '' and not attisdropped",
            [table],
        )
        columns = [column for (column,) in found]
        values = ", ".join(changed.get(column, f"t.{column}") for column in columns)
        connection.execute(
            f"insert into {table} ({', '.join(columns)}) select {values} "
            f"from copies c, {table} t where t.{owner} = '{original}'"
        )
    connection.execute("drop table copies; analyze")


def measure() -> None:
    """In a process of its own, so that its peak memory is the verification's."""
    with Paraph() as app:
        began = time.process_time()
        verdict = app.audit.verify()
        verifying = time.process_time() - began
    assert verdict.ok and not verdict.unsealed, verdict.problems[:1]
    status = Path("/proc/self/status").read_text()  # getrusage would count the parent's peak
    peak = int(status.partition("VmHWM:")[2].split()[0]) / 1024

    def read(chains, tx) -> int:
        return sum(1 for table in queries.OF_THREAD for _ in queries.stream(tx, table, chains))

    with closing(Database(load_settings())) as database:
        began = time.process_time()
        for batch in Verification(database, "default").batches():
            database.run("default", partial(read, list(batch)), snapshot=True)
        reading = time.process_time() - began
    print(json.dumps([verdict.events, verdict.threads, verifying, reading, peak]))


def main(sizes: list[int]) -> None:
    print("   events  threads  verify s  µs/event  ÷ reading  peak MB  sealing one more, ms")
    with scratch_database() as url, psycopg.connect(url, autocommit=True) as connection:
        connection.execute("set search_path = paraph")
        run_the_original()
        for size in sizes:
            grow(connection, size)
            with Paraph() as app:
                app.audit.seal()
                app.retention.hold("copy-1", reason=str(size), actor="officer")
                connection.execute("vacuum analyze runs")
                began = time.perf_counter()
                assert [len(seal.heads) for seal in app.audit.seal()] == [1]
                sealing = time.perf_counter() - began
            command = [sys.executable, "-c", "from benchmarks.verify import measure; measure()"]
            events, threads, verifying, reading, peak = json.loads(subprocess.check_output(command))
            print(
                f"{events:9,} {threads:8,} {verifying:9.1f} {verifying / events * 1e6:9.0f} "
                f"{verifying / reading:10.1f} {peak:8.0f} {sealing * 1000:21.0f}",
                flush=True,
            )


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or list(SIZES))
