"""A workflow that leaves a row in every table that verification reads."""

import asyncio
from datetime import timedelta
from pathlib import Path

from paraph.models import consult
from paraph.nodes import approval, effect, wait_for
from paraph.testing.models import ScriptedModel
from tests.support.graphs import flow

NDA = Path(__file__).parents[2] / "examples" / "nda.md"


async def slow(state):
    await asyncio.sleep(0.02)  # so that its sibling's output is stored before the step ends
    answer = await consult(ScriptedModel({"value": 7}), int, system="Count.", about=state.report)
    return {"amount": answer.require()}


async def quick(state):
    return {"notes": ["quick"]}


CASE = flow(
    *("START quick", "START slow", "quick sign", "slow sign", "send wait"),
    quick=quick,
    slow=slow,
    sign=approval(show="report", approve="send", due=timedelta(days=2)),
    send=effect(lambda state, key: {"receipt": "r-1"}, after="sign", idempotent=True),
    wait=wait_for("filed"),
)


def begin(app, thread):
    content = f"The contract of {thread}.".encode()
    more = {"attachments": [content], "labels": {"desk": "north"}}
    return app.start("flow", {}, thread_id=thread, actor="sam", **more)


def complete(app, thread):
    (gate,) = begin(app, thread).gates
    app.gates.ask(gate.id, "Why?", actor="ann")
    app.gates.reply(gate.id, "Because.", actor="sam")
    app.decide(gate.id, "approve", actor="ann", comment="Fine.", edits={"report": "Q4"})
    app.signal(thread, "filed", actor="portal")
    assert app.resume(thread).status == "done"


def signed_review(app, thread, content=None, name="nda.md", comment="Too lax."):
    run = app.reviews.start(content or NDA.read_bytes(), name=name, thread_id=thread, actor="sam")
    app.decide(run.gates[0].id, "reject", actor="ann", comment=comment)
    assert app.resume(thread).status == "done"


def intact(app, *thread):
    verdict = app.audit.verify(*thread)
    assert verdict.problems == []
    return verdict


def first_problem(verdict):
    assert not verdict.ok
    return verdict.problems[0].described()
