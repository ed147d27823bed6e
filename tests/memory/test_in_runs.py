import asyncio
from typing import TypedDict

import pytest
from langchain_core.messages import AIMessage
from langgraph.graph import START, StateGraph
from pydantic import BaseModel

from paraph import InvalidWorkflow, Workflow, memory
from paraph.engine.ledger import Ledger
from paraph.memory import Desk, Memo, Working, memory_tools, on_record
from paraph.models import consult
from paraph.nodes import approval, effect, recorded, transaction
from paraph.testing.models import ScriptedModel
from tests.support.graphs import decide, finished, flow, start


class Pad(Working):
    token_limit = 80
    facts: list[str] = []
    pages: int = 0


class Case(BaseModel):
    pad: Pad = Pad()
    said: list[str] = []


async def use(name, desk=None, **arguments):
    (tool,) = [tool for tool in memory_tools(desk) if tool.name == name]
    return await tool.ainvoke(arguments)


def one_node(node):
    return flow("START a", state=Case, a=node)


def test_what_overflows_the_working_block_is_found_again_after_a_gate(open_app):
    async def read(case):
        desk = Desk(case.pad)
        facts = ["The escrow agent is Zanzibar Trust", *(f"Annex {n} is dull" for n in range(12))]
        await asyncio.gather(*(desk.add("facts", fact) for fact in facts))
        await use("update_working", desk, field="facts", value="12", add=True)
        await use("update_working", desk, field="pages", value="12")
        wrong = await use("update_working", desk, field="pages", value="many")
        return {"pad": desk.block, "said": [wrong]}

    async def judge(case):
        return {"said": [*case.said, await use("search_notes", query="Who is the escrow agent?")]}

    sign = approval(show="pad", approve="judge")
    app = open_app(flow("START read", "read sign", state=Case, read=read, sign=sign, judge=judge))
    start(app)
    case = finished(decide(app))
    assert "Zanzibar" not in case.pad.render()
    assert (case.pad.facts[-2:], case.pad.pages) == (["Annex 11 is dull", "12"], 12)
    assert case.said[0].startswith("Error: The working block was not changed: pages")
    assert case.said[1] == "- facts: The escrow agent is Zanzibar Trust"


def test_a_resumed_tool_loop_rebuilds_the_block_and_repeats_no_call(open_app):
    change = {"field": "facts", "value": "Zanzibar is the agent", "add": True}
    calls = [{"name": "update_working", "args": change, "id": "1"}]
    model, attempts = ScriptedModel(AIMessage("", tool_calls=calls), {"done": True}), []

    class Done(BaseModel):
        done: bool

    async def node(case):
        desk = Desk(case.pad)
        pinned = {"working": desk.render}
        answer = await consult(model, Done, system="Read.", data=pinned, tools=memory_tools(desk))
        attempts.append(answer.require())
        assert len(attempts) > 1
        return {"pad": desk.block}

    app = open_app(one_node(node))
    assert start(app).status == "failed"
    assert finished(app.resume("t")).pad.facts == ["Zanzibar is the agent"]
    latest_blocks = (prompt[-1].text.split('<data name="working')[1] for prompt in model.prompts)
    assert ["Zanzibar" in block for block in latest_blocks] == [False, True]


def test_a_note_is_seen_by_its_own_run_alone(open_app):
    async def node(case):
        before = await memory.search("escrow agent")
        await use("write_note", text="The escrow agent is Zanzibar")
        tools = ("search_notes", "search_precedent")
        return {"said": [str(before), *[await use(name, query="escrow agent") for name in tools]]}

    app = open_app(one_node(node))
    for thread in ("one", "two"):
        said = finished(app.start("flow", {}, thread_id=thread)).said
        assert said == ["[]", "- The escrow agent is Zanzibar", "Nothing relevant."]
    assert app.memory.search("escrow agent") == app.memory.entries() == []
    assert len(app.memory.search("escrow agent", thread_id="one")) == 1


def test_a_node_that_runs_again_sees_the_same_and_writes_nothing_twice(open_app, sql):
    seen = []

    async def node(case):
        desk = Desk(case.pad)
        await desk.add("facts", "fee " * 100)
        await desk.set("pages", 3)
        await memory.note("a fee is due")
        seen.append([await memory.search("late fee"), await memory.history(), desk.block])
        assert len(seen) > 1

    app = open_app(one_node(node))
    (id,) = app.memory.add([Memo(text="late fee \ud800", kind="ruling")])
    assert start(app).status == "failed"
    app.memory.forget(id)
    sources = sql("select * from paraph.memory_sources")
    finished(app.resume("t"))
    assert seen[0] == seen[1] and seen[1][0][0].entry.id == id
    assert sql("select * from paraph.memory_sources") == sources
    tiers = [event.kind.split(".")[1] for event in app.events("t") if "memory." in event.kind]
    assert tiers == ["working", "working", "archival", "archival", "episodic"]


def test_a_write_whose_record_was_lost_does_not_undo_a_later_one(open_app, monkeypatch):
    def ruling(verdict):
        return [Memo(text="late fee", kind="ruling", key="fee", data={"is": verdict})]

    async def keep(case, key):
        await memory.share(ruling("fair"))

    write = Ledger.write

    async def lose(ledger, entry):
        assert entry.kind != "memory.archival"
        await write(ledger, entry)

    app = open_app(one_node(effect(keep, after=None, idempotent=True)))
    with monkeypatch.context() as patch:
        patch.setattr(Ledger, "write", lose)
        assert start(app).status == "failed"
    assert len(app.memory.entries()) == 1
    app.memory.add(ruling("unfair"))
    finished(app.resume("t"))
    assert [entry.data for entry in app.memory.entries()] == [{"is": "unfair"}]


def test_shared_entries_commit_with_their_transaction_and_their_readers_are_known(
    open_app, hashed, sql
):
    attempts = []

    async def look(case):
        return {"said": [await use("search_precedent", query="physician purchased automobile")]}

    def keep(case, connection):
        memory.share_in(connection, [Memo(text="doctor bought car", kind="ruling", who="ann")])
        attempts.append(1)
        assert len(attempts) > 1

    keeping = transaction(keep, after=None)
    app = open_app(flow("START look", "look keep", state=Case, look=look, keep=keeping))
    app.memory.use(hashed)
    assert start(app).status == "failed"
    assert app.memory.entries(live_only=False) == []
    finished(app.resume("t"))
    (said,) = finished(app.start("flow", {}, thread_id="later")).said
    assert said.startswith("- [ruling, by ann, ") and said.endswith("doctor bought car")
    assert sql(
        "select thread_id, position('doctor' in result) > 0 from paraph.memory_quotes quote "
        "join paraph.runs on runs.id = source_run join paraph.ledger on key = ledger_key"
    ) == [("t", True)]


def test_a_cancelled_run_stores_no_note(open_app, sql):
    async def node(case):
        await asyncio.to_thread(app.cancel, "t", actor="ann")
        await memory.note("too late")

    app = open_app(one_node(node))
    assert start(app).status == "cancelled"
    assert sql("select * from paraph.memory_entries") == []


def test_results_are_short_however_much_is_stored(open_app):
    async def node(case):
        return {"said": [await use("search_precedent", query="late fee")]}

    app = open_app(one_node(node))
    long = "late fee " + "\0\n" * 5000
    app.memory.add(Memo(text=long, kind="k", who=long, data={"n": n, "x": long}) for n in range(9))
    (said,) = finished(start(app)).said
    assert len(said.splitlines()) == 4 and len(said) < 3600


def test_a_long_history_gets_a_digest_and_its_events_stay_searchable(open_app):
    @recorded
    async def score(n):
        return "bureau says 712" if n == 0 else n

    async def node(case):
        short = await use("search_history", query="")
        for n in range(45):
            await score(n)
        digests = [await use("search_history", query="") for _ in range(2)]
        found = [await use("search_history", query=q) for q in ("guarantor", "bureau", "penguin")]
        return {"said": [short, *digests, *found]}

    app = open_app(flow("START sign", state=Case, sign=approval(show="said", approve="a"), a=node))
    start(app)
    run = decide(app, comment="Mind this. " * 60 + "Ask for a guarantor")
    short, digest, again, comment, read, nothing = finished(run).said
    assert "run.started" in short and "Digest" not in short
    assert digest == again and digest.startswith("Digest of events 1 to ")
    assert "read.done ×37" in digest and " decision " in digest and "bureau" not in digest
    assert "Ask for a guarantor" in comment and len(comment) <= 300
    assert "bureau says 712" in read and nothing == "Nothing relevant."


def test_outside_a_run_it_says_where_to_go():
    with pytest.raises(InvalidWorkflow, match=r"app\.memory"):
        asyncio.run(memory.search("fee"))


def test_a_read_under_a_tier_of_ones_own_is_recorded_and_verifies(open_app):
    async def look_up(_):
        await on_record("crm", "find", {"id": 7}, lambda: asyncio.sleep(0, "Ada"))

    graph = (
        StateGraph(TypedDict("Case", {"name": str}, total=False))
        .add_node(look_up)
        .add_edge(START, "look_up")
    )
    app = open_app(Workflow("lookup", graph))
    assert app.start("lookup", {}, thread_id="t").status == "done"
    assert "memory.crm.done" in [event.kind for event in app.events("t")]
    assert app.audit.verify().ok and app.replay("t").identical
