"""Calls inside a run: paid for once, and within a budget."""

import asyncio
import json
import signal
import time

import pytest
from langchain_core.tools import tool
from langgraph.types import RetryPolicy

from paraph import Paraph
from paraph.memory.tools import memory_tools
from paraph.memory.working import Desk, Working
from paraph.models import NoAnswer, consult
from paraph.testing.models import ScriptedModel, tool_call
from tests.models.server import Fail, Say
from tests.support import outside
from tests.support.chain import chains_hold
from tests.support.graphs import decide, finished, flow, open_at, start
from tests.support.processes import Child, wait_until

ONE = Say({"value": 1})


def ask(about, model="openai:m", **options):
    return consult(model, int, system="Count.", about=about, **options)


@tool
def clock(zone: str) -> str:
    """The time."""
    outside.record("tool", zone)
    return str(time.time())


def looping():
    async def node(state):
        return {"amount": (await ask("time", "ollama:m", tools=[clock])).require()}

    return flow("START node", node=node)


def drive_the_loop():
    with Paraph([looping()]) as app:
        start(app)


@pytest.mark.slow
def test_a_kill_in_a_tool_loop_repeats_no_finished_call(provider, open_app, monkeypatch, sql):
    monkeypatch.setenv("PARAPH_LEASE_SECONDS", "0.6")
    turns = [Say(calls=[("clock", {"zone": zone})]) for zone in "abc"]
    provider.script(*turns[:2], Say(delay=60), turns[2], ONE)
    with Child() as child:
        child.begin(drive_the_loop)
        wait_until(lambda: len(provider.requests) == 3)
        child.signal(signal.SIGKILL)
    app = open_app(looping())
    assert finished(app.resume("t")).amount == 1
    assert [len(request["messages"]) for request in provider.requests] == [2, 4, 6, 6, 8]
    assert provider.requests[2] == provider.requests[3]
    assert outside.seen("tool") == ["a", "b", "c"]
    statuses = [call.status for call in app.transcripts.calls("t")]
    assert statuses == ["replied", "replied", "unfinished", "replied", "replied"]
    assert chains_hold(sql)


@pytest.mark.parametrize("failure", ["gathered task", "sibling node", "retried", "invalid output"])
def test_concurrent_calls_are_paid_for_once_whatever_fails(provider, open_app, failure):
    provider.script(Say({"value": 1}, delay=0.1))
    broken = [True]

    async def trip():
        while not provider.requests:
            await asyncio.sleep(0.01)
        if broken and failure != "invalid output":
            raise ConnectionError(broken.pop())

    async def twice(about):
        return (await ask(about)).value + (await ask(about)).value

    async def node(state):
        others = [] if failure == "sibling node" else [trip()]
        counts = await asyncio.gather(*(twice(str(n)) for n in range(10)), *others)
        return {"amount": str(broken.pop()) if broken and others else sum(counts[:10])}

    async def sibling(state):
        if failure == "sibling node":
            await trip()

    retry = RetryPolicy(initial_interval=0.01, jitter=False) if failure == "retried" else None
    nodes = {"node": (node, {"retry_policy": retry}), "sibling": sibling}
    app = open_app(flow("START node", "START sibling", **nodes))
    assert start(app).status == ("done" if retry else "failed")
    assert finished(app.resume("t")).amount == 20
    assert len(provider.requests) == app.transcripts.usage("t").calls == 20


def test_invalid_replies_stay_on_the_record_and_do_not_block_fresh_ones(open_app):
    chat = ScriptedModel({"value": 5}, "no", "no\0", "no", {"value": 2})

    async def node(state):
        return {"amount": (await ask("a", chat)).require() + (await ask("b", chat)).require()}

    app = open_app(flow("START node", node=node))
    assert "no valid answer" in start(app).error
    assert finished(app.resume("t")).amount == 7
    replies = [call.reply.message.text for call in app.transcripts.calls("t")]
    assert replies == ['{"value": 5}', "no", "no\0", "no", '{"value": 2}']


def test_a_resumed_node_rebuilds_what_its_tools_changed_without_a_new_call(open_app):
    class Block(Working):
        party: str = ""

    calls = tool_call("update_working", field="party", value="Acme"), tool_call("read", page=3)
    chat, seen = ScriptedModel(*calls, {"value": 1}), []

    async def node(state):
        desk, pages = Desk(Block()), []

        @tool
        def read(page: int) -> str:
            """Read a page."""
            pages.append(page)
            return str(time.time())

        read.metadata = {"rerun": True}
        await ask("a", chat, tools=[*memory_tools(desk), read], data={"working": desk.render})
        seen.append((desk.block.party, pages))
        assert len(seen) > 1

    app = open_app(flow("START node", node=node))
    assert start(app).status == "failed"
    finished(app.resume("t"))
    assert (seen, len(chat.prompts)) == ([("Acme", [3])] * 2, 3)
    assert '<data name="working">\nparty: "Acme"' in chat.prompts[1][-1].text


def test_an_outage_fails_the_run_and_every_attempt_is_on_the_record(provider, open_app):
    provider.script(*[Fail(503)] * 5, ONE)
    app = open_app(looping())
    assert "gave no reply in 5 attempts" in start(app).error
    assert finished(app.resume("t")).amount == 1
    assert [call.status for call in app.transcripts.calls("t")] == ["failed"] * 5 + ["replied"]


def spending(calls):
    def spender(name):
        async def node(state):
            answers = await asyncio.gather(*(ask(f"{name}{n}") for n in range(calls)))
            return {"notes": [a.reason if isinstance(a, NoAnswer) else "ok" for a in answers]}

        return node

    return flow("START a", "START b", a=spender("a"), b=spender("b"))


@pytest.mark.parametrize("budget", ["tokens = 240", "cost = 0.2"])
def test_a_budget_pauses_at_one_gate(provider, open_app, monkeypatch, tmp_path, budget):
    (tmp_path / "paraph.toml").write_text(
        f"[models]\nconcurrency = 1\nbudget.{budget}\n"
        "[models.prices]\n'openai:m' = { input = 1000, output = 1000 }"
    )
    monkeypatch.setenv("PARAPH_CONFIG", str(tmp_path / "paraph.toml"))
    provider.script(ONE)
    app = open_app(spending(3))
    assert (open_at(start(app)), len(provider.requests)) == (["budget"], 2)
    assert (open_at(decide(app)), len(provider.requests)) == (["budget"], 4)
    assert sorted(finished(decide(app, "reject")).notes) == ["budget"] * 2 + ["ok"] * 4
    assert len(provider.requests) == 4


def test_a_budget_of_time_counts_the_wait_for_replies(provider, open_app, monkeypatch):
    monkeypatch.setenv("PARAPH_MODELS_BUDGET_SECONDS", "0.05")
    monkeypatch.setenv("PARAPH_MODELS_CONCURRENCY", "1")
    provider.script(Say({"value": 1}, delay=0.05))
    app = open_app(spending(1))
    assert "(seconds)" in start(app).gates[0].title
    assert finished(decide(app)).notes == ["ok", "ok"]


def test_a_budget_of_cost_refuses_a_model_without_a_price(provider, open_app, monkeypatch):
    monkeypatch.setenv("PARAPH_MODELS_BUDGET_COST", "5")
    assert "has no price" in start(open_app(spending(1))).error
    assert provider.requests == []


@pytest.mark.slow
def test_the_command_shows_a_call_and_sends_it_again_changed(provider, open_app, command, sql):
    provider.script(Say(calls=[("clock", {"zone": "a"})]), Say('\x1b[2J\0{"value": 1}'), Say("2"))
    app = open_app(looping())
    state = finished(start(app))
    listed = command("transcript", "t").stdout
    assert "node (node on time), ollama:m: called clock" in listed
    assert "2 replies, 200 tokens in, 40 out, cost unknown" in listed
    shown = command("transcript", "t", 2).stdout
    assert "[4] tool" in shown and r"\x1b[2J\x00" in shown

    args = "--resend", "--message", 4, "--text", "noon", "--as", "ann", "--json"
    again = json.loads(command("transcript", "t", 2, *args).stdout)
    assert (again["number"], again["resent"], again["reply"]["message"]["text"]) == (3, True, "2")
    original, changed = provider.requests[1:]
    recorded = app.transcripts.call("t", 2).request.messages
    assert [m.text for m in recorded] == [m.get("content", "") for m in original["messages"]]
    original["messages"][3]["content"] = "noon"
    assert changed == original
    assert (app.get("t").state, app.transcripts.usage("t").calls) == (state, 2)
    event = app.events("t")[-1]
    assert (event.kind, event.content["actor"]["name"]) == ("resend.done", "ann")
    assert chains_hold(sql)
    assert "no call 9" in command("transcript", "t", 9, code=2).stderr
