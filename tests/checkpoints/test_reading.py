"""Whatever reads a run's record understands values that are stored in pieces."""

import json
import secrets
import zipfile

import psycopg
import pytest
from langgraph.graph import START, StateGraph
from langgraph.types import Command, Send
from psycopg.conninfo import make_conninfo

from paraph import ParaphError, Workflow, memory
from paraph.audit import verify_pack
from paraph.checkpoints import writing
from paraph.nodes import effect
from paraph.replay import stand_ins
from paraph.storage.roles import grants
from tests.checkpoints.cases import (
    Chat,
    Log,
    assert_all_agree,
    assert_stock_reads_the_same,
    by_the_stock_saver,
    conversation,
    every_checkpoint,
    looping,
    say,
    state_bytes,
    text,
    to_the_end,
)
from tests.checkpoints.test_writing import DOC, Case, Growing, passes
from tests.support import traces
from tests.workflows.graphs import chain

BLOBS = "paraph.checkpoint_blobs"
PIECE = "channel = 'said' and version = '00000010'"
TAMPERING = {
    "change a piece": f"update {BLOBS} set blob = overlay(blob placing 'g' from 200) where {PIECE}",
    "drop a piece": f"delete from {BLOBS} where {PIECE}",
    "drop the base": f"delete from {BLOBS} where channel = 'said' and type = 'json'",
    "swap two pieces": f"""
        update {BLOBS} a set blob = b.blob from {BLOBS} b
        where a.channel = 'said' and b.channel = 'said'
          and (a.version, b.version) in (('00000010', '00000011'), ('00000011', '00000010'))""",
}


@pytest.mark.parametrize("how", TAMPERING)
def test_tampering_with_a_piece_is_found(open_app, sql, database_url, home, tmp_path, how):
    app = open_app(conversation(15))
    to_the_end(app)
    assert sql(f"select type <> 'json' from {BLOBS} where {PIECE}") == [(True,)]
    sql(TAMPERING[how])
    assert "the state's 'said'" in app.audit.verify().problems[0].message
    app.audit.export(tmp_path / "pack.zip", "t", actor="ada")
    assert not verify_pack(tmp_path / "pack.zip", home.glob("keys/*.pub")).ok
    assert app.replay("t").outcome != "identical"
    if how != "change a piece":
        with pytest.raises(ParaphError, match="is missing or has been changed"):
            app.get("t")
        with pytest.raises(psycopg.errors.DataCorrupted):
            by_the_stock_saver(database_url)


def sending():
    graph = StateGraph(Case).add_node("one", lambda item: {"found": [item["n"]]})
    sends = [Send("one", {"n": n, "doc": DOC}) for n in range(3)]
    return graph.add_conditional_edges(START, lambda state: sends, ["one"])


@pytest.mark.parametrize("change", ["delete from {}", "update {} set blob = blob || ' '"])
@pytest.mark.parametrize("channel", ["__shared__", "__part__"])
def test_tampering_with_what_is_shared_is_found(open_app, sql, channel, change):
    is_part = channel == "__part__"
    app = open_app(Workflow("w", sending() if is_part else passes("plain")))
    to_the_end(app, {} if is_part else {"doc": DOC})
    sql(f"{change.format(BLOBS)} where channel = '{channel}'")
    assert channel in app.audit.verify().problems[0].message


def test_a_pack_has_the_pieces_and_the_whole_state(open_app, home, tmp_path):
    app = open_app(conversation(40))
    said = to_the_end(app)["said"]
    app.audit.export(tmp_path / "pack.zip", "t", actor="ada")
    assert verify_pack(tmp_path / "pack.zip", home.glob("keys/*.pub")).problems == []
    with zipfile.ZipFile(tmp_path / "pack.zip") as pack:
        files = {name.rpartition("/")[2]: pack.read(name) for name in pack.namelist()}
    assert json.loads(files["state.json"])["said"] == said
    assert len(files["checkpoint_blobs.jsonl"]) < 40 * 1200


def test_history_and_a_what_if_see_whole_values(open_app):
    app = open_app(conversation(20))
    to_the_end(app)
    step = app.history.steps("t")[15]
    changes = {change.path: change.after for change in app.history.changes("t", step.seq)}
    assert (step.wrote, changes) == (("n", "said"), {("n",): 15, ("said", 14): text(14)})
    assert app.fork("t", step=step.seq, thread_id="u", actor="ann").state == app.get("t").state
    assert (app.audit.verify().problems, app.replay("u").outcome) == ([], "identical")


def test_a_what_if_from_within_a_subgraph_keeps_what_it_shared(open_app, sql):
    app = open_app(Workflow("w", passes("nested")))
    to_the_end(app, {"doc": DOC})
    step = [each for each in app.history.steps("t") if each.nodes == ("node/inner/count",)][10]
    assert app.fork("t", step=step.seq, thread_id="u", actor="ann").state == app.get("t").state
    assert state_bytes(sql) // len(DOC) == 2
    assert (app.audit.verify().problems, app.replay("u").outcome) == ([], "identical")


def test_a_conversation_moves_to_a_new_version(open_app):
    first = conversation(20, gate_every=10)
    open_app(first).start("w", {"n": 0}, thread_id="t")
    app = open_app(first, Workflow("w", looping(Log, say, 15, gate_every=10), version=2))
    assert app.deploys.doctor() == []
    app.deploys.move("t", actor="ada")
    app.decide(app.resume("t").gates[0].id, "approve", actor="ann")
    assert app.resume("t").state["said"] == [text(n) for n in range(15)]
    assert app.audit.verify().problems == []


def test_a_thread_of_whole_values_goes_on_in_pieces(open_app, sql, database_url, monkeypatch):
    app = open_app(conversation(30, Chat, gate_every=10))
    with monkeypatch.context() as earlier:
        earlier.setattr(writing, "SHORTEST_SOURCE", 10**9)
        run = app.start("w", {}, thread_id="t")
    before = state_bytes(sql)
    assert len(by_the_stock_saver(database_url, "paraph")) == 11
    app.decide(run.gates[0].id, "approve", actor="ann")
    assert len(app.resume("t").state.said) == 20
    assert state_bytes(sql) - before < 10 * 1500
    assert_all_agree(app, sql, database_url)


@pytest.mark.parametrize("state", [Log, Chat])
def test_a_replay_compares_each_message_once_and_misses_none(open_app, monkeypatch, state):
    to_the_end(open_app(conversation(60, state)))
    compared, compare = [], stand_ins.first_mismatch

    def counting(recorded, replayed):
        compared.append(len(json.dumps(recorded)))
        return compare(recorded, replayed)

    def otherwise(now):
        update = say(now)
        return update | {"said": ["Something else."]} if update["n"] == 50 else update

    monkeypatch.setattr(stand_ins, "first_mismatch", counting)
    assert open_app(conversation(60, state)).replay("t").outcome == "identical"
    assert sum(compared) < 60 * 1500
    difference = open_app(Workflow("w", looping(state, otherwise, 60))).replay("t").difference
    assert difference.field.startswith("said[49]")


@pytest.mark.parametrize("graph", [looping(Log, say, 10), passes("plain")], ids=["grown", "shared"])
def test_the_stock_saver_refuses_pieces_in_the_tables_and_says_where_to_read(
    open_app, database_url, graph
):
    to_the_end(open_app(Workflow("w", graph)), {"doc": DOC} if "doc" in graph.channels else {})
    with pytest.raises(NotImplementedError, match="search_path=paraph_stock"):
        by_the_stock_saver(database_url, "paraph")


def test_the_views_show_a_role_only_what_the_tables_would(open_app, sql, database_url):
    app, role = open_app(conversation(10)), f"reader_{secrets.token_hex(4)}"
    to_the_end(app.for_tenant("north"))
    sql(f"create role {role} login")
    url = make_conninfo(database_url, user=role)
    try:
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            by_the_stock_saver(url, tenant="north")
        sql(grants(role))
        newest, *_ = by_the_stock_saver(url, tenant="north")
        assert newest.checkpoint["channel_values"]["said"] == [text(n) for n in range(10)]
        assert by_the_stock_saver(url, tenant="south") == []
        with psycopg.connect(url) as connection:
            assert connection.execute("table paraph_stock.checkpoint_blobs").fetchall() == []
    finally:
        sql(f"drop owned by {role}; drop role {role}")


def test_a_search_finds_a_name_in_any_piece_and_across_two(open_app, sql, home):
    def node(state):
        words = {8: " Jane Quetzal", 9: "coatl "}.get(state.n, f" {text(state.n)} ")
        said = "Ask Ada Borborygmus." if state.n == 7 else text(state.n)
        return {
            "n": state.n + 1,
            "words": words,
            "whole": [*state.whole, said][: 99 * (state.n < 11)],
        }

    app = open_app(Workflow("w", looping(Growing, node, 14)))
    to_the_end(app)
    assert traces.traces(sql, home, "Quetzalcoatl") == set()
    for name in ("Jane Quetzalcoatl", "Ada Borborygmus"):
        assert [each.places for each in app.retention.search(name)] == [("state",)]
    app.retention.erase("t", reason="Asked.", actor="dpo")
    assert traces.traces(sql, home, "Quetzal", "Borborygmus") == set()


PASSAGE = "The tenant Quetzalcoatlings may keep a cat on the ground floor"


def lending():
    async def share(state, key):
        await memory.share([memory.Memo(text=state["doc"], kind="case")])

    return Workflow("lend", chain(Case, share=effect(share, after=None, idempotent=True)))


@pytest.mark.parametrize("step", [0, 8], ids=["in the base", "in a piece"])
def test_a_redaction_leaves_every_later_version_whole(open_app, sql, database_url, home, step):
    async def node(state):
        words = said = f" {text(state.n)} "
        if state.n in (step, step + 1):  # The string gets the passage in two halves.
            (match,) = await memory.search("tenant keep a cat")
            said = match.entry.text
            words = said[:18] if state.n == step else said[18:]
        return {"n": state.n + 1, "words": words, "said": [said], "table": {str(state.n): said}}

    inner = chain(Growing, node=node).compile()
    app = open_app(lending(), Workflow("w", looping(Growing, inner, 24, gate_every=20)))
    app.start("lend", {"doc": PASSAGE}, thread_id="source")
    (gate,) = app.start("w", {}, thread_id="t").gates
    before, size = every_checkpoint(sql), state_bytes(sql)

    assert app.retention.erase("source", reason="Asked.", actor="dpo").redacted == ("t",)

    assert traces.traces(sql, home, "Quetzalcoatlings", "ground floor") == set()
    assert app.retention.search("Quetzalcoatlings") == []
    for key, after in every_checkpoint(sql).items():
        expected = json.dumps(before[key].values).replace(PASSAGE, "[erased]")
        assert after.values == json.loads(expected)
    assert state_bytes(sql) < size * 1.1
    app.decide(gate.id, "approve", actor="ann")
    assert app.resume("t").state.words.endswith(f" {text(23)} ")
    assert app.audit.verify().problems == []
    assert_stock_reads_the_same(sql, database_url)


def test_a_redaction_reaches_what_sends_were_handed(open_app, sql, database_url, home):
    async def split(state):
        (match,) = await memory.search("tenant keep a cat")
        doc = f"{DOC} {match.entry.text}"
        return Command(goto=[Send("one", {"n": n, "doc": doc}) for n in range(3)])

    graph = StateGraph(Case).add_node("split", split, destinations=("one",))
    graph.add_node("one", chain(Case, one=lambda item: {"found": [item["n"]]}).compile())
    app = open_app(lending(), Workflow("w", graph.add_edge(START, "split")))
    app.start("lend", {"doc": PASSAGE}, thread_id="source")
    to_the_end(app)
    app.retention.erase("source", reason="Asked.", actor="dpo")
    assert traces.traces(sql, home, "Quetzalcoatlings") == set()
    docs = {it.state.get("doc") for (ns, _), it in every_checkpoint(sql).items() if ns}
    assert (docs, state_bytes(sql) // len(DOC)) == ({f"{DOC} [erased]"}, 1)
    assert app.audit.verify().problems == []
    assert_stock_reads_the_same(sql, database_url)
