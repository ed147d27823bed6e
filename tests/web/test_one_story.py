"""After the same decisions, the pages, the command, the API, the report and the pack agree."""

import csv
import io
import json
from zipfile import ZipFile

import pytest
from langgraph.graph import END, START, StateGraph
from lxml import html
from pydantic import BaseModel

from paraph import Workflow
from paraph.nodes import approval, critic, generator
from paraph.reviews import Correction
from paraph.state import Draft
from paraph.toolkit.commands.printing import console
from paraph.toolkit.commands.runs import print_run, run_json
from tests.effects.receivers import mail_server
from tests.reviews.cases import released, review, sign

BREACH = {"depot": Correction("contradicted")}


def words(page):
    return " ".join(html.fromstring(page).text_content().split())


class Views:
    """One thread, as each view has it now."""

    def __init__(self, served, thread_id, folder):
        app, self.client = served.app, served.api("ada")
        self.run_page = words(self.client.get("/run", params={"thread_id": thread_id}).text)
        with console.capture() as capture:
            print_run(app, app.get(thread_id))
        self.printed = " ".join(capture.get().split())
        app.audit.export(folder / "pack.zip", thread_id, actor="audrey")
        with ZipFile(folder / "pack.zip") as pack:
            self.files = {name.rpartition("/")[2]: pack.read(name) for name in pack.namelist()}
        self.index, self.record = words(self.files["index.html"]), words(self.files["record.html"])

    def gate_page(self, gate_id):
        return words(self.client.get(f"/gates/{gate_id}").text)

    def column(self, table, *names):
        rows = csv.DictReader(io.StringIO(self.files[f"{table}.csv"].decode("utf-8-sig")))
        return [tuple(row[name] for name in names) for row in rows]

    def tell(self, summary, gate_id):
        texts = [self.run_page, self.gate_page(gate_id), self.printed, self.index, self.record]
        assert [text for text in texts if summary not in text] == []
        assert set(self.column("findings", "Decisions")) == {(summary,)}
        return " ".join(texts)


@pytest.fixture
def start(serve, monkeypatch):
    """Serves with no worker, so that a run stays where a test leaves it."""

    def begin(*workflows, **settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"PARAPH_{name.upper()}", str(value))
        served = serve(*workflows, worker=False)
        return served, served.app

    return begin


def test_a_review_that_was_sent_back_and_cancelled_is_not_rejected(start, tmp_path):
    served, app = start()
    first = review(app, thread_id="t", actor="sam")
    sign(app, first, "revise", actor="rita")
    app.cancel("t", actor="sam")
    views = Views(served, "t", tmp_path)
    told = views.tell("Sent back by rita, then cancelled by sam", first.gates[0].id)
    assert "Rejected" not in told and "The signed review" not in told
    assert "report.html" not in views.files
    assert set(views.column("findings", "Sign-off", "Signed by")) == {("unsigned", "")}


def test_an_approval_that_was_never_released_says_so(start, tmp_path):
    served, app = start()
    gate = review(app, thread_id="t", actor="sam").gates[0].id
    app.decide(
        gate, "approve", actor="rita", comment="Seen.", edits=app.reviews.edits(gate, BREACH)
    )
    app.cancel("t", actor="sam")
    views, summary = Views(served, "t", tmp_path), "Approved by rita, then cancelled by sam"
    assert "Signed report" not in views.tell(summary, gate)
    report = words(views.files["report.html"])
    assert f"{summary}. The record shows no release of this report." in report
    for text in (report, views.record, views.printed, views.gate_page(gate)):
        assert "A person changed the findings after the critic saw them." in text
    assert ("depot", "breached") in views.column("findings", "Requirement", "Outcome")
    api = views.client.get("/api/v1/runs/t/findings").json()
    for listed in (run_json(app, app.get("t")), api):
        assert {f["requirement"]: f["outcome"] for f in listed["findings"]}["depot"] == "breached"


def test_each_of_a_split_quorum_has_their_own_vote(start, tmp_path):
    with mail_server() as inbox:
        served, app = start(
            review_quorum=2,
            release_email_to="a@example.com",
            release_email_from="us@example.com",
            release_smtp_host="127.0.0.1",
            release_smtp_port=inbox.port,
            release_smtp_security="none",
        )
        first = review(app, thread_id="t", actor="sam")
        run = sign(app, sign(app, first, "approve", actor="rita"), "reject", actor="raj")
    views = Views(served, "t", tmp_path)
    views.tell("Rejected by raj (earlier approved by rita)", first.gates[0].id)
    body = inbox.messages[0].get_body().get_content()
    assert "loan.txt was rejected by raj (earlier approved by rita)." in body
    assert set(views.column("findings", "Sign-off", "Signed by")) == {("reject", "raj")}
    (page, data), own = released(run), [("rita", "approve"), ("raj", "reject")]
    assert views.files["report.html"].decode() == page
    assert all(f"Signed by {actor} ({action})" in page for actor, action in own)
    assert views.column("decisions", "By", "Decision") == own
    api = views.client.get("/api/v1/runs/t").json()
    for listed in (json.loads(data)["signatures"], api["decisions"]):
        assert [(each["actor"], each["action"]) for each in listed] == own


def test_a_void_vote_is_marked_wherever_it_is_listed(start, tmp_path):
    served, app = start(review_quorum=2)
    run = review(app, thread_id="t", actor="sam")
    sign(app, sign(app, run, "approve", actor="rita"), "approve", BREACH, actor="raj")
    app.cancel("t", actor="sam")
    views, gate = Views(served, "t", tmp_path), run.gates[0].id
    views.tell("Withdrawn with only 1 of 2 approvals, from raj, then cancelled by sam", gate)
    notes = ["Voided by a later edit", "Voided: the gate was withdrawn"]
    assert views.column("decisions", "Counts", "Note") == [("no", note) for note in notes]
    for text in (views.run_page, views.gate_page(gate), views.printed, views.record):
        assert text.index(notes[0]) < text.index(notes[1])


class Offer(BaseModel):
    amount: Draft[int] = Draft()


def offers():
    graph = StateGraph(Offer)
    graph.add_node("draft", generator(lambda offer, draft: 50_000, reads=[], into="amount"))
    graph.add_node(
        "check", critic(lambda offer, amount: [], reads=[], of="amount", revise="draft", then="one")
    )
    graph.add_node("one", approval(show="amount", approve="two"))
    graph.add_node("two", approval(show="amount", approve=END))
    graph.add_edge(START, "draft")
    graph.add_edge("draft", "check")
    return Workflow("offer", graph)


def test_an_edited_draft_is_not_shown_as_agreed(start, tmp_path):
    served, app = start(offers())
    first = app.start("offer", {}, thread_id="t", actor="sam").gates[0].id
    assert "Agreed in round 1" in served.api("ada").get(f"/gates/{first}").text
    app.decide(first, "approve", actor="rita", edits={"amount": 900_000})
    second = app.resume("t").gates[0].id
    views = Views(served, "t", tmp_path)
    for text in (views.gate_page(first), views.gate_page(second), views.printed, views.record):
        assert "A person changed it after the critic saw it" in text
        assert "agreed" not in text.lower()


class Payment(BaseModel):
    amount: int


def test_an_edit_beyond_its_authors_role_is_not_called_a_later_edit(start, tmp_path):
    def role(payment):
        return "legal" if payment.amount > 100 else "reviewer"

    graph = StateGraph(Payment)
    graph.add_node("sign", approval(show="amount", approve=END, role=role))
    graph.add_edge(START, "sign")
    served, app = start(Workflow("payment", graph))
    gate = app.start("payment", {"amount": 50}, thread_id="t", actor="sam").gates[0].id
    app.decide(gate, "approve", actor="rita", edits={"amount": 900})
    views = Views(served, "t", tmp_path)
    for text in (views.run_page, views.gate_page(gate), views.printed, views.record):
        assert "their own edit put the gate beyond their role" in text and "later edit" not in text
    for text in (views.run_page, views.record):
        assert "The gate now needs 1 approval from the role legal." in text
    receipt = words(views.client.get("/", params={"done": gate}).text)
    assert "is not approved" in receipt and "it now waits for the role legal" in receipt
