import base64
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from paraph import Conflict, NotFound, memory
from paraph.engine.children import start_child
from paraph.gates.drafts import GateDrafts
from paraph.locks import wait_until
from paraph.memory import searching
from paraph.models import consult
from paraph.nodes import effect
from paraph.reviews import Correction
from paraph.reviews.uploads import Uploads
from paraph.reviews.workflow import report
from paraph.runs import failpoints
from paraph.testing.models import ScriptedModel, tool_call
from tests.support import outside
from tests.support.graphs import decide, filing, finished, flow, start

NDA = (Path(__file__).parents[2] / "examples" / "nda.md").read_text()
IN_TEXT, IN_NAME, IN_COMMENT = "Quetzalcöatlings", "Xylophagous", "Borborygmuses"
MARKERS = IN_TEXT, IN_NAME, IN_COMMENT
# In a clause that is quoted, and so becomes precedent.
MARKED = NDA.replace("in its possession", f"in its possession to the {IN_TEXT}")
LIKE = NDA.replace("in its possession", "in its possession to the Walruses")
PASSAGE = f"The tenant {IN_TEXT} may keep a cat on the ground floor."


@pytest.fixture
def app(open_app):
    return open_app()


def marked_review(app, **options):
    return app.reviews.start(MARKED.encode(), name=f"{IN_NAME}.md", actor="clerk", **options)


def sign(app, run, comment="Agreed.", **decision):
    app.decide(run.gates[0].id, "approve", actor="officer", comment=comment, **decision)
    return finished(app.resume(run.thread_id))


def erase(app, thread_id):
    return app.retention.erase(thread_id, reason="Request 17", actor="dpo")


def cited(review):
    return {each.thread_id for found in review.precedent.values() for each in found}


@pytest.mark.parametrize(
    "stored",
    [
        f"x{IN_TEXT}".upper().encode(),
        json.dumps(json.dumps(IN_TEXT)).encode(),
        base64.b64encode(f"to {IN_TEXT}.".encode()),
        base64.b64encode(f"to: {IN_TEXT}.".encode()),
        IN_TEXT.encode().hex().encode(),
        "quetzalcöatl".encode(),
    ],
)
def test_the_scan_finds_a_marker_in_a_table_or_a_file_that_it_was_never_told_of(
    sql, home, find, stored
):
    sql("create schema later; create table later.things (content bytea)")
    sql("insert into later.things values (%s)", stored)
    home.mkdir()
    (home / "new.log").write_bytes(stored)
    assert find(IN_TEXT) == {"later.things", "new.log"}


def test_nothing_is_left_of_a_review_or_of_its_passages_in_others(app, find, sql):
    run = marked_review(app)
    thread, gate = run.thread_id, run.gates[0].id
    Uploads(app).add("b", f"{IN_NAME}.md", playbook="nda", actor="clerk", refusal="Too big.")
    Uploads(app).add("c", f"{IN_NAME}.md", playbook="nda", actor="clerk", thread_id=thread)
    GateDrafts(app._engine.database, app.tenant).save(
        gate, {"comment": IN_COMMENT}, revision=1, actor="deputy"
    )
    app.gates.ask(gate, f"Who are the {IN_COMMENT}?", actor="officer")
    app.gates.reply(gate, f"The {IN_TEXT}.", actor="clerk")
    app.retention.hold(thread, reason=f"{IN_COMMENT} v. us", actor="counsel")
    app.retention.lift(thread, reason="Settled.", actor="counsel")
    correction = {"marking-required": Correction("absent", reason=f"See the {IN_COMMENT}.")}
    sign(app, run, f"Fine for the {IN_COMMENT}.", edits=app.reviews.edits(gate, correction))
    waiting = app.reviews.start(LIKE.encode(), name="next.md", revises=thread, thread_id="waiting")
    signed = app.reviews.start(LIKE.encode(), name="other.md", thread_id="signed")
    before = sign(app, signed)
    assert thread in cited(before) & cited(waiting.state)
    tables = "attachments checkpoint_blobs decisions event_contents gate_drafts gate_messages "
    tables += "gates ledger memory_contents memory_sources memory_terms runs uploads"
    found = find(*MARKERS)
    assert found >= {f"paraph.{table}" for table in tables.split()}
    assert any(place.startswith("reports/") for place in found)
    app.audit.seal()

    erased = erase(app, thread)

    assert find(*MARKERS) == set()
    assert (erased.redacted, erased.held, erased.documents_kept_by) == (
        ("signed", "waiting"),
        (),
        (),
    )
    assert app.audit.verify().problems == []
    assert [event.kind for event in app.events(thread) if event.content] == ["run.erased"]
    after = app.get("signed").state
    assert thread not in cited(after)
    assert (after.findings, after.sign_off) == (before.findings, before.sign_off)
    assert Path(after.report).exists()
    # What it shows still equals its state, so one signature releases it.
    assert sign(app, app.get("waiting")).findings == waiting.state.findings
    # The same file again meets the tombstone.
    assert (marked_review(app).status, erase(app, thread)) == ("erased", erased)
    Uploads(app).add("d", f"{IN_NAME}.md", playbook="nda", actor="clerk", thread_id=thread)
    assert find(*MARKERS) == set()


def test_no_table_keeps_a_row_of_an_erased_run_but_those_of_its_chain(app, sql):
    run = marked_review(app)
    sign(app, run)
    erase(app, run.thread_id)
    columns = sql(
        "select table_name, column_name from information_schema.columns "
        "where table_schema = 'paraph' and column_name in ('run_id', 'thread_id', 'source_run')"
    )
    query = "select from paraph.{} where {}::text in (select id::text from paraph.runs)"
    kept = {table for table, column in columns if sql(query.format(table, column))}
    assert kept == {"events", "event_contents"}
    assert sql("select from paraph.attachments") == []


def test_a_document_stays_for_as_long_as_another_thread_has_it(app, find):
    for thread in ("first", "second"):
        marked_review(app, thread_id=thread)
    assert erase(app, "first").documents_kept_by == ("second",)
    assert app.reviews.original("second") == MARKED.encode()
    erase(app, "second")
    assert find(*MARKERS) == set()


def test_a_held_thread_keeps_its_quotes_until_its_last_hold_is_lifted(app, find):
    sign(app, marked_review(app, thread_id="source"))
    before = app.reviews.start(LIKE.encode(), name="other.md", thread_id="held").state
    holds = [app.retention.hold("held", reason=why, actor="counsel") for why in ("A v. B", "Tax")]
    assert erase(app, "source").held == ("held",)
    app.retention.lift("held", holds[0].id, reason="Settled.", actor="counsel")
    assert app.get("held").state == before
    app.retention.lift("held", reason="Closed.", actor="counsel")
    assert find(*MARKERS) == set()
    assert [each.source for each in app.retention.redactions("held")] == ["source"]
    assert app.audit.verify().problems == []


def test_a_child_keeps_its_quotes_until_the_hold_on_its_parent_is_lifted(app, find):
    like = app.reviews.start(LIKE.encode(), name="other.md", thread_id="parent").state
    sign(app, marked_review(app, thread_id="source"))
    given = {name: getattr(like, name) for name in ("documents", "playbook", "reviewer")}
    digests = app.events("parent")[0].content["attachments"]
    files = [app.attachment("parent", each) for each in digests]
    options = {"thread_id": "child", "actor": None, "attachments": files}
    before = start_child(app._engine, app.tenant, "parent", "review", given, **options).state
    assert "source" in cited(before)
    app.retention.hold("parent", reason="A v. B", actor="counsel")
    assert erase(app, "source").held == ("child",)
    assert app.get("child").state == before
    app.retention.lift("parent", reason="Settled.", actor="counsel")
    assert find(*MARKERS) == set()
    assert app.audit.verify().problems == []


def test_erasing_a_waiting_run_closes_its_gate_and_a_retried_start_sends_nothing(open_app):
    app = open_app(filing())
    (gate,) = start(app, report=IN_TEXT).gates
    erase(app, "t")
    with pytest.raises(NotFound):
        app.decide(gate.id, "approve", actor="ann")
    with pytest.raises(Conflict, match="erased"):
        app.retention.hold("t", reason="Too late.", actor="counsel")
    for run in (start(app, report=IN_TEXT), start(app, report="other"), app.resume("t")):
        assert (run.status, run.state, run.gates, run.decisions) == ("erased", None, [], [])
    assert (app.queue(), outside.seen("sent")) == ([], [])


def test_erasure_stays_within_its_tenant(open_app):
    ours = open_app(filing())
    theirs = ours.for_tenant("theirs")
    for app in (ours, theirs):
        app.start("flow", {"report": IN_TEXT}, thread_id="t", attachments=[b"same"])
    erase(ours, "t")
    assert finished(decide(theirs)).report == IN_TEXT
    assert [each.thread_id for each in theirs.retention.search("same")] == ["t"]


@pytest.mark.slow
def test_erasing_at_any_moment_of_a_run_leaves_nothing_to_come_back(open_app, find, monkeypatch):
    async def think(state):
        await memory.note(state.report)
        answer = await consult(ScriptedModel({"value": state.report}), str, system=state.report)
        return {"notes": [answer.value]}

    async def share(state, key):
        await memory.share([memory.Memo(text=state.report, kind="case")])

    app = open_app(
        flow(
            "START think",
            "think share",
            "share send",
            think=think,
            share=effect(share, after=None, idempotent=True),
            send=effect(lambda state, key: {"receipt": state.report}, after=None),
        )
    )
    reached = []

    def hook(point, node):
        reached.append(point)
        if len(reached) == moment:
            erase(app, f"t{moment}")

    monkeypatch.setattr(failpoints, "hooks", [hook])
    for moment in range(1, 100):
        reached.clear()
        run = app.start("flow", {"report": PASSAGE}, thread_id=f"t{moment}")
        if run.status != "erased":
            break
        assert app.events(run.thread_id)[-1].kind == "run.erased"
    assert (moment > 30, finished(run).notes) == (True, [PASSAGE])
    erase(app, run.thread_id)
    assert find(IN_TEXT) == set()


def test_a_report_that_is_written_just_after_the_erasure_removes_itself(app, find, monkeypatch):
    run, name_of = marked_review(app), report.folder_name

    def erasing_first(thread_id, key):
        erase(app, thread_id)
        return name_of(thread_id, key)

    monkeypatch.setattr(report, "folder_name", erasing_first)
    app.decide(run.gates[0].id, "reject", actor="officer")
    assert app.resume(run.thread_id).status == "erased"
    assert find(*MARKERS) == set()


def test_a_worker_removes_the_reports_that_were_erased_from_another_machine(
    app, open_app, find, tmp_path, monkeypatch
):
    run = marked_review(app)
    folder = Path(sign(app, run).report).parent
    monkeypatch.setenv("PARAPH_HOME", str(tmp_path / "elsewhere"))
    erase(open_app(), run.thread_id)
    assert folder.exists()
    with app.worker():
        assert wait_until(lambda: not folder.exists(), 30)
    assert find(*MARKERS) == set()


def quoting(pause=lambda: None):
    """A model looks a case up, and repeats it."""

    async def look(state):
        model = ScriptedModel(
            tool_call("search_precedent", query="may the tenant keep a cat on the ground floor"),
            lambda messages: {"value": f"As in: {messages[-1].text}"},
        )
        answer = await consult(model, str, system="Advise.", tools=memory.memory_tools())
        await memory.note(answer.value)
        pause()
        return {"notes": [answer.value]}

    return flow("START look", look=look)


@pytest.fixture
def case(app):
    """The thread `source`, which has shared the passage."""
    app.reviews.start(NDA.encode(), name="nda.md", thread_id="source", detach=True)
    app.memory.add([memory.Memo(text=PASSAGE, kind="case")], thread_id="source")


def test_a_passage_is_taken_out_of_prompts_replies_state_and_notes(open_app, case, find):
    app = open_app(quoting())
    assert IN_TEXT in finished(start(app, report="My tenant may keep a cat on a lead.")).notes[0]
    erase(app, "source")
    assert find(IN_TEXT) == set()
    state = app.get("t").state
    assert "[erased]" in state.notes[0]
    assert state.report == "My tenant may keep a cat on a lead."
    assert [call.status for call in app.transcripts.calls("t")] == ["replied", "replied"]
    assert app.audit.verify().problems == []


def test_forks_lose_what_their_origin_loses_unless_they_are_held(open_app, case, find):
    app = open_app(quoting())
    start(app, report=IN_NAME)
    app.fork("t", step=app.history.steps("t")[-1].seq, thread_id="fork", actor="ann")
    app.fork("fork", thread_id="held", actor="ann")
    assert erase(app, "source").redacted == ("fork", "held", "t")
    assert find(IN_TEXT) == set()
    app.retention.hold("held", reason="A v. B", actor="counsel")
    erased = erase(app, "t")
    assert (erased.forks, erased.held) == (("fork",), ("held",))
    assert app.get("held").state.report == IN_NAME
    app.retention.lift("held", reason="Settled.", actor="counsel")
    assert (find(*MARKERS), app.audit.verify().problems) == (set(), [])


def test_a_failure_that_quotes_two_threads_still_verifies_once_both_are_erased(
    open_app, case, find
):
    async def fail(state):
        raise ValueError([match.entry.text for match in await memory.search("tenant keep cat")])

    app = open_app(flow("START fail", fail=fail))
    app.submit("flow", {}, thread_id="second")
    memo = memory.Memo(text=f"No tenant called {IN_NAME} can keep any cat.", kind="case")
    app.memory.add([memo], thread_id="second")
    error = start(app).error
    assert IN_TEXT in error and IN_NAME in error
    for thread in ("source", "second"):
        erase(app, thread)
        assert app.audit.verify().problems == []
    assert find(*MARKERS) == set()
    assert [each.source for each in app.retention.redactions("t")] == ["source", "second"]


def test_a_run_that_has_the_passage_in_hand_starts_its_node_again(open_app, case, find):
    has_it, erased = threading.Event(), threading.Event()
    app = open_app(quoting(lambda: (has_it.set(), erased.wait(30))))
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(start, app)
        assert has_it.wait(30)
        erase(app, "source")
        erased.set()
        finished(running.result())
    assert "run.resumed" in [event.kind for event in app.events("t")]
    assert find(IN_TEXT) == set()


def test_a_search_that_the_erasure_overtakes_is_made_again(open_app, case, find, monkeypatch):
    app, search = open_app(quoting()), searching.search

    def overtaken(*arguments):
        found = search(*arguments)
        erase(app, "source")
        return found

    monkeypatch.setattr(searching, "search", overtaken)
    assert "Nothing relevant" in finished(start(app)).notes[0]
    assert find(IN_TEXT) == set()
