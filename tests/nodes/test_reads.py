import itertools
from dataclasses import dataclass
from decimal import Decimal

from langgraph.graph import END

from paraph.nodes import recorded
from tests.support.graphs import finished, flow, start


def attempts(open_app, read):
    """What `read` gives a node that fails, and what it gives when the run is resumed."""
    results = []

    def node(state):
        results.append(read())
        assert len(results) > 1

    app = open_app(flow("START node", node=node))
    assert start(app).status == "failed"
    finished(app.resume("t"))
    return results


def test_a_node_that_runs_again_gets_each_read_from_the_ledger(open_app):
    count = itertools.count()
    score = recorded(lambda name: Decimal(next(count)))
    results = attempts(open_app, lambda: [score("a"), score("b"), score("a")])
    assert results == [[0, 1, 2]] * 2
    assert type(results[1][0]) is Decimal
    assert score("outside a run") == 3


def test_a_read_inside_a_read_does_not_displace_later_ones(open_app):
    count = itertools.count()
    now = recorded(lambda: next(count))

    @recorded
    def stamped():
        return ["at", now()]

    assert attempts(open_app, lambda: [stamped(), now()]) == [[["at", 0], 1]] * 2


def test_a_read_may_be_a_callable_object_that_takes_a_client(open_app):
    @dataclass
    class Bureau:
        calls: int = 0

        def __call__(self, client):
            self.calls += 1
            return self.calls

    score, clients = recorded(Bureau()), [object(), object()]
    unused = iter(clients)
    assert attempts(open_app, lambda: score(next(unused))) == [1, 1]


def test_each_turn_of_a_loop_reads_afresh(open_app):
    count = itertools.count()

    @recorded
    async def fetch():
        return str(next(count))

    async def node(state):
        return {"notes": [await fetch()]}

    again = "node", lambda state: "node" if len(state.notes) < 3 else END, ["node", END]
    app = open_app(flow("START node", again, node=node))
    assert finished(start(app)).notes == ["0", "1", "2"]


def test_an_invalid_reply_stays_on_the_record_but_does_not_block_a_fresh_one(open_app, sql):
    replies = iter(["lots", "more", 7])
    app = open_app(flow("START node", node=recorded(lambda state: {"amount": next(replies)})))
    assert "amount" in start(app).error
    assert "amount" in app.resume("t").error
    assert finished(app.resume("t")).amount == 7
    statuses = sql("select status from paraph.ledger order by started_at")
    assert statuses == [("invalid",), ("invalid",), ("done",)]
    assert [event.kind for event in app.events("t")].count("read.invalid") == 2
