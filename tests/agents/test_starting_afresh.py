"""An agent that cannot resume from the run's checkpoints begins again. Its tools must not."""

import asyncio
import itertools
import random
import time
from contextlib import suppress

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware, dynamic_prompt
from langchain_core.messages import HumanMessage
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.func import task as graph_task
from langgraph.graph import MessagesState
from langgraph.types import interrupt

from paraph.testing import crash_at
from paraph.tools import effect_tool
from tests.agents.kit import (
    RETRY,
    SCREEN,
    WIRE,
    Fresh,
    acts,
    agent,
    flow,
    heard,
    line,
    said,
    screen,
    start,
    task,
    wire,
)
from tests.support import outside
from tests.support.graphs import decide

OWN_THREAD = {"configurable": {"thread_id": "mine"}}


@dynamic_prompt
def dated(request):
    return f"It is {time.time()}."


def invoking(how, tools, *steps):
    """Return a function that invokes an agent, whose prompt is another one each time."""
    saver = {"no checkpointer": False, "own checkpointer": InMemorySaver()}.get(how)
    made = create_agent(Fresh(steps=list(steps)), tools, middleware=[dated], checkpointer=saver)
    if how == "two deep":
        inner = line(MessagesState, ("a", lambda _: made.invoke(task(f"{time.time()}")))).compile()
        return lambda: inner.invoke(task())
    return lambda: made.invoke(task(), None if saver is False else OWN_THREAD)


def pays(messages):
    return [WIRE] if messages[-1].type == "human" else "Done."


WAYS = ["no checkpointer", "own thread", "two deep"]


@pytest.mark.parametrize("how", [*WAYS, "own checkpointer"])
@pytest.mark.parametrize("again", ["retry", "question", "crash"])
def test_a_tool_acts_once(open_app, after_crash, how, again):
    invoke, attempts = invoking(how, [wire], pays), itertools.count()

    def work(state):
        invoke()
        if again == "question":
            interrupt("Go on?")
        if again == "retry" and not next(attempts):
            raise ConnectionError

    app = open_app(flow(line(MessagesState, ("work", work, RETRY))))
    run = after_crash(app, "effect.after_record") if again == "crash" else start(app)
    run = decide(app, "answer", answer="yes") if again == "question" else run
    assert (run.status, acts()) == ("done", ["wire 9000 Acme"])


@pytest.mark.parametrize("how", WAYS)
def test_the_same_call_made_twice_has_two_approvals(open_app, how):
    invoke = invoking(how, [effect_tool(wire)], [WIRE], [WIRE], "Done.")
    app = open_app(flow(line(MessagesState, ("work", lambda state: invoke()))))
    start(app)
    assert (decide(app).status, len(acts())) == ("waiting", 1)
    run = decide(app)
    assert (said(run), len(acts())) == ("Done.", 2)
    assert [each.type for each in run.output["messages"][-5:]] == ["ai", "tool"] * 2 + ["ai"]


def retrying_below(work, how):
    """A workflow whose node has a task that LangGraph retries by itself."""
    if how == "node":
        return flow(line(MessagesState, ("work", work, RETRY)).compile(), "invoke")
    retried = graph_task(work, name="work", **RETRY)
    return flow(line(MessagesState, ("outer", lambda state: retried(state).result())))


@pytest.mark.parametrize("how", ["node", "task"])
@pytest.mark.parametrize("prompts", ["aaa", "abc", "aba"])
def test_a_retry_below_the_node_acts_once(open_app, how, prompts):
    made, attempts = create_agent(Fresh(steps=[pays]), [wire]), itertools.count()

    def work(state):
        attempt = next(attempts)
        result = made.invoke(task(prompts[attempt]))
        assert attempt == 2
        return result

    run = start(open_app(retrying_below(work, how)))
    assert (said(run), run.output["messages"][-4].text) == ("Done.", prompts[2])
    assert (acts(), len(outside.seen("model"))) == (["wire 9000 Acme"], 2 * len(set(prompts)))


@pytest.mark.parametrize("how", ["node", "task"])
def test_a_retry_below_the_node_does_not_mix_up_its_agents_after_a_gate(open_app, how):
    first, second = agent([screen], [SCREEN]), agent([effect_tool(wire)], [WIRE])
    attempts = itertools.count()

    def work(state):
        first.invoke(task("Screen."))
        assert next(attempts)
        return second.invoke(task("Pay."))

    app = open_app(retrying_below(work, how))
    start(app)
    assert said(decide(app)) == "human:Pay. | ai: | tool:sent 9000"
    assert acts() == ["screen Acme", "wire 9000 Acme"]


def test_an_approval_is_refused_in_a_thread_that_the_run_does_not_store(open_app):
    invoke = invoking("own checkpointer", [effect_tool(wire)], pays)
    run = start(open_app(flow(line(MessagesState, ("work", lambda state: invoke())))))
    assert ("Invoke the agent with no thread_id" in run.error, acts()) == (True, [])


@tool
def mail(to: str, text: str = "") -> str:
    """Mail."""
    outside.record("tool", f"mail {to}")
    return f"mailed {to}"


def mailing(to, text=""):
    return [("mail", {"to": to, "text": text})]


def afresh(open_app, tools, plan):
    """An app whose agent has the time in its input, and follows `plan(n)` at its nth start."""
    starts = itertools.count()

    def work(state):
        made = create_agent(Fresh(steps=[*plan(next(starts)), heard]), tools)
        return made.invoke(task(f"{time.time()}"))

    return open_app(flow(line(MessagesState, work)))


@pytest.mark.parametrize(("action", "sent"), [("confirm", 1), ("retry", 2)])
def test_a_call_in_other_words_goes_to_a_person(open_app, action, sent):
    tools = [mail, effect_tool(wire)]
    app = afresh(open_app, tools, lambda n: [mailing("Al", "Hello" if n else "Hi"), [WIRE]])
    start(app)
    (gate,) = decide(app).gates
    assert 'had already called it with {"text": "Hi", "to": "Al"}' in gate.title
    said(decide(app, action))
    assert acts() == ["mail Al"] * sent + ["wire 9000 Acme"]


def test_a_confirmation_covers_only_the_call_that_was_shown(open_app):
    hello, other = mailing("Al", "Hello"), mailing("Bo")
    plans = [[mailing("Al", "Hi"), [WIRE]], [hello, [WIRE]], [other, hello, [WIRE]]]
    app = afresh(open_app, [mail, effect_tool(wire)], lambda n: plans[min(n, 2)])
    start(app)
    decide(app)
    (gate,) = decide(app, "confirm").gates
    assert gate.shows["content"]["arguments"]["to"] == "Bo"
    said(decide(app, "retry"))
    assert acts() == ["mail Al", "mail Bo", "wire 9000 Acme"]


@pytest.mark.parametrize("asking", ["approval", "middleware", "doubt"])
def test_a_call_that_is_always_reworded_fails_the_run_until_that_is_mended(open_app, asking):
    wordings, mended = itertools.count(), []
    middleware = [HumanInTheLoopMiddleware({"mail": True})] * (asking == "middleware")
    tools = [effect_tool(mail) if asking == "approval" else mail, effect_tool(wire)]
    steps = [lambda _: mailing("Al", f"Hello {next(wordings)}"), [WIRE], "Done."]
    made = create_agent(Fresh(steps=steps), tools, middleware=middleware)
    app = open_app(
        flow(line(MessagesState, ("work", lambda _: made.invoke(task(f"{mended or time.time()}")))))
    )

    def agreeing(run):
        for _ in range(8):
            run = decide(app, run.gates[0].actions[0]) if run.gates else run
        return run

    assert "worded anew each time that it ran, so 3 decisions" in agreeing(start(app)).error
    mended.append(True)
    assert said(agreeing(app.resume("t"))) == "Done."
    assert acts() == ["mail Al", "wire 9000 Acme"]


def test_a_delegation_in_other_words_goes_to_a_person(open_app):
    helper = agent([mail, effect_tool(wire)], mailing("Al"), [WIRE])

    @tool
    def delegate(job: str) -> str:
        """Delegate."""
        return helper.invoke(task(job))["messages"][-1].text

    app = afresh(open_app, [delegate], lambda n: [[("delegate", {"job": f"Pay ({n})"})]])
    start(app)
    (gate,) = decide(app).gates
    assert ("had already begun a call of it" in gate.title, acts()) == (True, ["mail Al"])


@pytest.mark.parametrize("payees", ["AB", "AA"])
@pytest.mark.parametrize("config", [None, OWN_THREAD], ids=["stored", "own thread"])
def test_a_slow_sibling_is_not_taken_for_an_abandoned_agent(open_app, payees, config):
    tools, is_late = [effect_tool(wire), effect_tool(screen)], []
    quick, slow = (
        create_agent(Fresh(steps=[*first, [("wire", {"amount": 1, "to": to})], "Done."]), tools)
        for first, to in zip(([[SCREEN]], []), payees, strict=True)
    )

    async def work(state):
        async def after_a_fetch():
            await asyncio.sleep(0.5 * len(is_late))
            await slow.ainvoke(task("Invoice 2"), config)

        await asyncio.gather(quick.ainvoke(task("Invoice 1"), config), after_a_fetch())

    app = open_app(flow(line(MessagesState, work)))
    gates = {gate.shows["tool"]: gate for gate in start(app).gates}
    for name in ("wire", "screen"):
        app.decide(gates[name].id, "approve", actor="ann")
        run = app.resume("t")
        is_late.append(True)
    assert [gate.kind for gate in run.gates] == ["approval"]
    assert decide(app).status == "done"
    assert acts() == [f"wire 1 {payees[1]}", "screen Acme", "wire 1 A"]


@pytest.mark.parametrize("repeats", [False, True], ids=["distinct calls", "repeated calls"])
@pytest.mark.parametrize("seed", range(12))
def test_each_call_is_made_once_however_the_input_changes(open_app, paraph_database, seed, repeats):
    chance, prompts = random.Random(seed), ["a"]
    plan = [(chance.random() < 0.5, chance.randrange(2) if repeats else n) for n in range(6)]
    steps = [[("wire", {"amount": n})] if pays else mailing(f"{n}") for pays, n in plan]
    made = create_agent(Fresh(steps=[*steps, "Done."]), [mail, effect_tool(wire)])

    def given():
        prompts.append(chance.choice([*"abc", *prompts[-1] * 3]))
        return task(prompts[-1])

    async def work(state):
        return await made.ainvoke(given())

    node = "work", work if seed % 2 else lambda state: made.invoke(given())
    app = open_app(flow(line(MessagesState, node)))
    run = start(app)
    while run.gates:
        assert [gate.kind for gate in run.gates] == ["approval"]
        app.decide(run.gates[0].id, "approve", actor="ann")
        if chance.random() < 0.5:
            with crash_at("effect.after_record"):
                app.resume("t")
            paraph_database.advance(minutes=10)
        run = app.resume("t")
    assert (said(run), len(run.decisions)) == ("Done.", sum(pays for pays, _ in plan))
    assert acts() == [f"wire {n} Acme" if pays else f"mail {n}" for pays, n in plan]
    assert (len(app.history.tool_calls("t")), app.audit.verify("t").ok) == (6, True)


def test_a_call_that_was_wrongly_taken_over_fails_the_run(open_app):
    starts, second = itertools.count(), agent([screen, effect_tool(wire)], [SCREEN], [WIRE])
    first = agent([screen], lambda _: [SCREEN] if next(starts) else "Nothing to do.")

    def work(state):
        first.invoke(task(f"{time.time()}"))
        second.invoke(task())

    app = open_app(flow(line(MessagesState, work)))
    start(app)
    assert "'screen' was taken for another's, and made once for both" in decide(app).error


def test_two_loops_by_hand_never_share_one_act(open_app):
    tools, attempts = {"wire": effect_tool(wire), "screen": screen}, itertools.count()

    async def loop(name, *steps):
        model, messages = Fresh(steps=[*steps, [SCREEN], "Done."]), [HumanMessage(name)]
        while (reply := await model.ainvoke(messages)).tool_calls:
            (call,) = reply.tool_calls
            messages += [reply, await tools[call["name"]].ainvoke(call)]

    async def work(state):
        is_late = next(attempts) == 1

        async def second():
            while is_late and len(outside.seen("model")) < 5:
                await asyncio.sleep(0.01)
            await loop("B")

        async def first():
            while "screen Acme" not in acts():
                await asyncio.sleep(0.01)
            await loop("A", [WIRE])

        await asyncio.gather(first(), second())

    app = open_app(flow(line(MessagesState, work)))
    start(app)
    assert "made once for both" in decide(app).error


def with_retry(made, other):
    return made.with_retry(wait_exponential_jitter=False)


def with_fallback(made, other):
    return made.with_fallbacks([other])


@pytest.mark.parametrize(
    ("wrap", "below"), [(with_retry, False), (with_retry, True), (with_fallback, False)]
)
def test_an_agent_that_raised_is_carried_on_by_its_retry_or_fallback(open_app, wrap, below):
    tools, tries = [mail, effect_tool(wire)], itertools.count()
    steps = [mailing("Al"), lambda _: [WIRE] if next(tries) else ConnectionError(), mailing("Bo")]
    made, other = (
        create_agent(Fresh(steps=[*steps, "Done."]), tools, system_prompt=each) for each in "ab"
    )
    graph = line(MessagesState, ("work", lambda state: wrap(made, other).invoke(state)))
    app = open_app(flow(graph.compile(), "invoke" if below else "top"))
    assert len(start(app).gates) == 1
    assert said(decide(app)) == "Done."
    assert acts() == ["mail Al", "wire 9000 Acme", "mail Bo"]
    assert len(outside.seen("model")) == (5 if wrap is with_retry else 6)


def test_an_agent_that_raised_lends_nothing_to_the_next_case(open_app):
    made = agent([screen], [SCREEN], ConnectionError())

    def work(state):
        for case in "AB":
            with suppress(ConnectionError):
                made.invoke(task(case))

    assert start(open_app(flow(line(MessagesState, work)))).status == "done"
    assert acts() == ["screen Acme"] * 2


def test_a_task_that_was_retried_before_its_agent_pays_once(open_app):
    made, attempts = agent([screen, effect_tool(wire)], [SCREEN], [WIRE]), itertools.count()

    def work(state):
        assert next(attempts)
        return made.invoke(state)

    app = open_app(retrying_below(work, "task"))
    start(app)
    said(decide(app))
    assert len(outside.seen("model")) == 3


def test_a_tool_does_not_resume_the_agent_of_one_that_has_finished(open_app):
    helpers = {"screen": agent([screen], [SCREEN]), "pay": agent([effect_tool(wire)], [WIRE])}

    @tool
    def delegate(job: str) -> str:
        """Delegate."""
        return helpers[job].invoke(task())["messages"][-1].text

    def both(state):
        return {"messages": [delegate.invoke({"job": job}) for job in helpers]}

    app = open_app(flow(line(MessagesState, both).compile(), "invoke"))
    start(app)
    assert said(decide(app)).endswith("sent 9000")
    assert acts() == ["screen Acme", "wire 9000 Acme"]
    assert app.replay("t").identical
