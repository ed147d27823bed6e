"""What could not be read back is refused, and a row from before the limits breaks no list."""

from datetime import datetime, timedelta
from functools import reduce
from typing import Annotated, Any, TypedDict
from zoneinfo import ZoneInfo

import pytest
from langgraph.graph import END
from langgraph.types import interrupt

from paraph import InvalidInput
from paraph.nodes import approval, arguments, recorded
from paraph.state import limits
from paraph.state.codec import to_json
from paraph.toolkit.pages.api import as_json
from tests.support.graphs import decide, finished, flow, start


class Holder(TypedDict, total=False):
    value: Any
    nest: Annotated[list, lambda old, new: [old]]


def nested(levels, key="$type"):
    return reduce(lambda inner, _: {key: inner}, range(levels), 1)


def signing(**options):
    return flow("START sign", state=Holder, sign=approval(show="value", approve=END, **options))


def cyclic():
    value = []
    value.append(value)
    return value


PAST_A_LIMIT = pytest.mark.parametrize(
    ("value", "reason"),
    [
        (nested(101), "more than 100 levels"),
        (nested(2000, "a"), "more than 100 levels"),
        (cyclic(), "holds itself"),
        ([10**5000], "more than 4,000 digits"),
        ({10**5000: 1}, "more than 4,000 digits"),
    ],
    ids=["just too deep", "far too deep", "cyclic", "long number", "long key"],
)


@pytest.mark.parametrize(
    "value", [nested(100), datetime.max.replace(tzinfo=ZoneInfo("America/Lima"))], ids=type
)
def test_a_value_at_a_limit_is_read_back_whole(open_app, value):
    app = open_app(signing())
    assert b"too deeply" not in as_json({"items": start(app, value=value).gates})
    assert finished(decide(app))["value"] == value


@PAST_A_LIMIT
def test_an_input_or_an_edit_past_a_limit_is_refused(open_app, value, reason):
    app = open_app(signing())
    with pytest.raises(InvalidInput, match=reason):
        start(app, value=value)
    (gate,) = start(app, value=1).gates
    with pytest.raises(InvalidInput, match=reason):
        decide(app, edits={"value": value})
    with pytest.raises(InvalidInput, match=reason):
        decide(app, "answer", answer=value)
    assert app.queue() == [gate]


@PAST_A_LIMIT
def test_a_node_that_passes_a_limit_fails(open_app, value, reason):
    ways = [lambda s: {"value": value}, lambda s: interrupt(value), recorded(lambda s: value)]
    for number, node in enumerate(ways):
        app = open_app(flow("START node", state=Holder, node=node), tenant=str(number))
        assert reason in start(app).error


def test_a_reducer_cannot_nest_past_the_limit(open_app):
    grow = flow("START node", "node node", state=Holder, node=lambda state: {"nest": []})
    assert "more than 100 levels" in start(open_app(grow)).error


@pytest.mark.parametrize(
    ("term", "reason"),
    [
        ({"due": lambda state: timedelta(days=9_999_999)}, "1,000 years at most"),
        ({"risk": lambda state: -(2**31)}, "`risk=` can be 2,147,483,647 at most"),
        ({"quorum": lambda state: 2**31}, "`quorum=` can be 2,147,483,647 at most"),
    ],
)
def test_a_gate_past_a_limit_fails_its_run(open_app, term, reason):
    app = open_app(signing(**term))
    assert reason in start(app).error
    assert (app.queue(), app.cancel("t", actor="op").status) == ([], "cancelled")


def test_any_other_gate_that_postgres_refuses_fails_its_run(open_app):
    def node(state):
        interrupt("?", response_schema={"title": "\0"})

    assert "Its gate cannot be stored" in start(open_app(flow("START node", node=node))).error


def test_a_deadline_from_before_the_limit_breaks_nothing(open_app, monkeypatch):
    monkeypatch.setattr(arguments, "LONGEST_WAIT", timedelta.max)
    app = open_app(signing(due=timedelta(days=9_999_999)))
    start(app)
    assert [gate.due_at for gate in app.gates.find(order="deadline")] == [limits.LAST_MOMENT]
    monkeypatch.setattr(arguments, "LONGEST_WAIT", limits.LONGEST_WAIT)
    finished(decide(app))
    assert app.audit.verify().problems == []


def test_a_value_from_before_the_limit_breaks_nothing(open_app, sql):
    app = open_app(signing())
    start(app, value=1)
    deep = reduce(lambda inner, _: {"$type": "dict", "value": [["$type", inner]]}, range(230), 1)
    sql("update paraph.gates set shows = %s", to_json({"value": deep}))
    sql("update paraph.checkpoint_blobs set blob = %s where channel = 'value'", to_json(deep))
    assert b"nested too deeply to be shown" in as_json(app.queue())
    assert b'"cancelled"' in as_json(app.cancel("t", actor="op"))
