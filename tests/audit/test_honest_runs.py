"""Whatever the runtime itself does to its rows, they still agree with the log."""

import asyncio
import operator
from typing import Annotated

from langgraph.types import interrupt
from pydantic import BaseModel, Field

from paraph.nodes import approval, effect, recorded
from tests.audit.cases import intact, quick
from tests.support.graphs import decide, filing, finished, flow, graph, start


def kinds(app):
    return {event.kind for event in app.events("t")}


def test_a_discarded_step(open_app):
    class Short(BaseModel):
        notes: Annotated[list[str], Field(max_length=1), operator.add] = []

    async def late(state):
        await asyncio.sleep(0.02)
        return {"notes": ["late"]}

    app = open_app(flow("START quick", "START late", state=Short, quick=quick, late=late))
    assert start(app).status == "failed" and "step.discarded" in kinds(app)
    intact(app)


def test_a_read_that_left_an_invalid_state(open_app):
    answers = iter(["many", 3])

    @recorded
    def count() -> object:
        return next(answers)

    app = open_app(flow("START read", read=lambda state: {"amount": count()}))
    assert start(app).status == "failed" and "read.invalid" in kinds(app)
    intact(app)
    assert finished(app.resume("t")).amount == 3
    intact(app)


def test_an_effect_in_doubt_after_a_quorum_with_awkward_edits(open_app):
    def fail(state, key):
        raise TimeoutError("nö \0 reply")

    app = open_app(filing(effect(fail, after="sign"), quorum=2, title=lambda shown: shown.report))
    start(app)
    decide(app, actor="ann")
    decide(app, actor="Bob", edits={"report": "\0 \ud800 €"}, comment="\0")
    intact(app)
    assert decide(app, actor="ann").gates[0].kind == "unknown_outcome"
    intact(app)
    finished(decide(app, "confirm"))
    intact(app)


def test_a_subgraph_a_question_a_fork_and_a_cancellation(open_app):
    inner = graph(
        *("START quick", "quick ask", "ask sign"),
        quick=quick,
        ask=lambda state: {"amount": interrupt({"$type": 1.5})},
        sign=approval(show="amount", approve="__end__"),
    )
    app = open_app(flow("START inner", inner=inner.compile()))
    start(app)
    decide(app, "answer", answer=5)
    step = [event.seq for event in app.events("t") if event.kind == "step"][-1]
    app.fork("t", step=step, actor="ann")
    app.cancel("t", actor="ann")
    assert intact(app).threads == 2
