"""An agent that cannot resume from the run's checkpoints begins again. Its tools must not."""

import asyncio
import itertools
import time

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import dynamic_prompt
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.func import task as graph_task
from langgraph.graph import MessagesState
from langgraph.types import interrupt

from paraph.tools import effect_tool
from tests.agents.kit import (
    RETRY,
    SCREEN,
    WIRE,
    Fresh,
    acts,
    agent,
    flow,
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


@pytest.mark.parametrize(("action", "sent"), [("confirm", 1), ("retry", 2)])
def test_a_call_in_other_words_goes_to_a_person(open_app, action, sent):
    wordings = itertools.count()

    @tool
    def mail(text: str) -> str:
        """Mail."""
        outside.record("tool", "mail")
        return "sent"

    steps = [lambda _: [("mail", {"text": f"Hello {next(wordings)}"})], [WIRE], "Done."]
    made = create_agent(Fresh(steps=steps), [mail, effect_tool(wire)])
    app = open_app(
        flow(line(MessagesState, ("work", lambda _: made.invoke(task(f"{time.time()}")))))
    )
    start(app)
    (gate,) = decide(app).gates
    assert 'had already called it with {"text": "Hello 0"}' in gate.title
    assert said(decide(app, action)) == "Done."
    assert acts() == ["mail"] * sent + ["wire 9000 Acme"]


def test_a_call_that_was_wrongly_taken_over_fails_the_run(open_app):
    guarded, attempts = effect_tool(wire), itertools.count()
    first, second = (
        agent([guarded], [WIRE]),
        agent([guarded, effect_tool(screen)], [SCREEN], [WIRE]),
    )

    async def work(state):
        is_late = next(attempts)

        async def after_a_fetch():
            while is_late and "wire 9000 Acme" not in acts():
                await asyncio.sleep(0.01)
            await first.ainvoke(task("Invoice A"))

        await asyncio.gather(after_a_fetch(), second.ainvoke(task("Invoice B")))

    app = open_app(flow(line(MessagesState, work)))
    for gate in start(app).gates:
        app.decide(gate.id, "approve", actor="ann")
    assert "'wire' was taken for another's, and made once for both" in app.resume("t").error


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
