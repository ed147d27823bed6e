"""What may happen while a commit is in flight, and after one has failed."""

import asyncio
import threading
from uuid import uuid4

import pytest

from paraph import Paraph
from paraph.nodes import effect
from tests.support import outside
from tests.support.graphs import finished, flow, graph, send, start
from tests.support.processes import wait_until
from tests.support.proxy import losing_reply

TWO_NODES = {name: lambda state, name=name: outside.record("ran", name) for name in "ab"}
BLOCKED = "from pg_stat_activity where wait_event = 'advisory' and datname = current_database()"


@pytest.fixture
def held_commit(sql):
    """The commit between `a` and `b` is held. `held_commit(act)` acts on it, and lets it go."""
    sql(
        "create function hold() returns trigger language plpgsql "
        "as 'begin perform pg_advisory_xact_lock(1); return new; end';"
        "create trigger hold before insert on paraph.checkpoints for each row "
        "when (new.metadata ->> 'step' = '1') execute function hold();"
        "select pg_advisory_lock(1)"
    )

    def meanwhile(act):
        try:
            wait_until(lambda: sql(f"select {BLOCKED}"))
            act()
        finally:
            sql("select pg_advisory_unlock(1)")

    return meanwhile


def test_a_drain_during_a_commit_starts_no_further_node(open_app, held_commit):
    app = open_app(flow("START a", "a b", **TWO_NODES))
    with app.worker() as worker:
        app.submit("flow", {}, thread_id="t")
        held_commit(lambda: worker.stop() or wait_until(lambda: draining(worker)))
    assert (app.get("t").status, outside.seen("ran")) == ("queued", ["a"])
    finished(app.resume("t"))
    assert outside.seen("ran") == ["a", "b"]


def draining(worker):
    return all(slot.control.drain_requested for slot in worker._slots)


def test_a_commit_whose_backend_is_ended_is_sent_again(open_app, held_commit, sql):
    def end():
        sql(f"select pg_terminate_backend(pid, 5000) {BLOCKED}")

    ending = threading.Thread(target=held_commit, args=[end])
    ending.start()
    finished(start(open_app(flow("START a", "a b", **TWO_NODES))))
    ending.join()
    assert outside.seen("ran") == ["a", "b"]


def test_a_commit_larger_than_the_sockets_buffer_survives_a_lost_reply(database_url):
    big = {"report": "large" * 1_000_000}
    workflow = flow("START a", "a b", a=lambda state: big, b=lambda s: {"amount": len(s.report)})
    with (
        losing_reply(database_url, b"largelarge") as (url, lost),
        Paraph([workflow], database_url=url) as app,
    ):
        assert finished(start(app)).amount == 5_000_000 and lost.is_set()


@pytest.mark.parametrize(
    ("table", "check", "node"),
    [
        ("ledger", "status <> 'done'", effect(send, after=None)),
        ("checkpoints", "checkpoint_ns = ''", graph("START a", "a b", **TWO_NODES).compile()),
    ],
    ids=["effect", "subgraph"],
)
def test_no_error_handler_passes_over_a_failed_commit(open_app, sql, table, check, node):
    sql(f"alter table paraph.{table} add constraint refuse check ({check})")
    handled = {"error_handler": lambda state: outside.record("handled")}
    run = start(open_app(flow("START node", node=(node, handled))))
    assert (run.status, outside.seen("handled")) == ("failed", [])
    assert "refuse" in run.error


@pytest.mark.parametrize("text", ["\ud800", "\0"], ids=["surrogate", "nul"])
def test_a_commit_that_cannot_be_sent_fails_no_other_in_its_batch(open_app, text):
    engine = open_app()._engine
    loop, committer, _ = engine.threads

    async def together():
        stale = {"tenant": "default", "fence": 1}
        batch = [stale | {"run": str(uuid4()), "position": each} for each in ("é", text, "b")]
        return await asyncio.gather(*map(committer.submit, batch), return_exceptions=True)

    first, faulty, last = loop.run(together())
    assert (first, last) == (False, False)  # The database has answered that it has no such run.
    assert isinstance(faulty, Exception)
