import json
from pathlib import Path

import pytest
from lxml import html

from paraph import Conflict, InvalidInput, NotFound
from paraph.reviews import Correction
from paraph.reviews.reviewers import BuiltinReviewer
from paraph.state import Objection
from tests.reviews.cases import findings

NDA = Path(__file__).parents[3] / "examples" / "nda.md"

PLAYBOOK = """\
name: house
version: 1
title: House rules
requirements:
  - id: robots-stay-home
    title: Robots stay at the depot
    statement: Lent robots may not be taken away from the depot.
    position: required
    severity: low
"""


@pytest.fixture
def app(open_app):
    return open_app()


@pytest.fixture
def house(tmp_path):
    (tmp_path / "house.yaml").write_text(PLAYBOOK)
    return str(tmp_path / "house.yaml")


def sign(app, run, action, **decision):
    app.decide(run.gates[0].id, action, actor="officer", **decision)
    return app.resume(run.thread_id)


def test_a_review_stops_at_the_gate_with_the_examples_defects_first(app, home):
    run = app.reviews.start(NDA)
    assert (run.status, [gate.node for gate in run.gates]) == ("waiting", ["sign_off"])
    assert len(run.state.ranked) == 17
    worst = {finding.requirement: finding.outcome for finding in run.state.ranked[:3]}
    assert worst["marking-required"] == "breached"
    assert worst["notice-of-compelled-disclosure"] == "missing"
    text = app.reviews.document(run.thread_id).text
    quotes = [each for finding in run.state.ranked for each in finding.evidence]
    assert quotes and all(text[each.start : each.end] == each.quote for each in quotes)
    assert not (home / "reports").exists()


@pytest.mark.parametrize(("action", "verdict"), [("approve", "Approved"), ("reject", "Rejected")])
def test_either_decision_releases_one_report_that_says_which(app, home, action, verdict):
    run = app.reviews.start(NDA)
    done = sign(app, run, action, comment="Agreed with legal.")
    assert sign(app, run, action, comment="Agreed with legal.") == done
    page, data = sorted(home.glob("reports/*/*"))
    assert (done.status, done.state.report) == ("done", str(page))
    assert html.parse(page).findtext(".//title") == f"{verdict}: nda.md"
    released = json.loads(data.read_text())
    assert (released["decision"], released["signatures"][0]["actor"]) == (action, "officer")
    assert released["findings"] == run.state.findings_json()


def test_cancelling_releases_nothing(app, home):
    run = app.cancel(app.reviews.start(NDA).thread_id, actor="officer")
    assert (run.status, app.queue(), list(home.glob("reports/*"))) == ("cancelled", [], [])


@pytest.mark.slow
def test_the_same_document_gives_the_same_thread_under_any_name(app, house):
    first = app.reviews.start(NDA)
    assert app.reviews.start(NDA.read_bytes(), name="copy.md") == first
    assert app.reviews.start(NDA, playbook=house).thread_id != first.thread_id
    assert app.reviews.start(NDA, thread_id="again").gates[0].id != first.gates[0].id
    with pytest.raises(Conflict, match="other input"):
        app.reviews.start(NDA.read_bytes() + b"\nMore terms.", thread_id="again")


def test_a_document_and_its_weights_are_stored_once(app, sql):
    app.reviews.start(NDA, thread_id="one")
    app.reviews.start(NDA.read_bytes(), name="copy.md", thread_id="two")
    assert sql("select count(*) from paraph.attachments") == [(4,)]


def test_an_unreadable_document_stores_nothing(app, sql):
    with pytest.raises(InvalidInput):
        app.reviews.start(b"\x00\x01\x02" * 100, name="noise.pdf")
    assert (app.runs(), sql("select from paraph.attachments")) == ([], [])


def test_approving_over_a_failure_takes_a_comment(app):
    run = app.reviews.start(NDA)
    with pytest.raises(InvalidInput, match=r"marking-required.*needs a comment"):
        sign(app, run, "approve", comment="  ")
    assert app.get(run.thread_id) == run


def test_what_was_not_assessed_blocks_approval_until_a_person_reads_it(app, house):
    run = app.reviews.start(NDA, playbook=house)
    with pytest.raises(InvalidInput, match=r"not assessed \(robots-stay-home\)"):
        sign(app, run, "approve", comment="Fine.")
    mine = {"robots-stay-home": Correction("stated", "See the ban.", clause="3.5")}
    done = sign(app, run, "approve", edits=app.reviews.edits(run.gates[0].id, mine))
    (released,) = json.loads(Path(done.state.report).with_suffix(".json").read_text())["findings"]
    assert (released["outcome"], released["corrected_from"]) == ("met", "unknown")
    assert [each["clause"] for each in released["evidence"]] == ["3.5"]


def test_a_review_keeps_the_playbook_that_it_began_with(app, house):
    run = app.reviews.start(NDA, playbook=house)
    Path(house).unlink()
    assert "Robots stay at the depot" in Path(sign(app, run, "reject").state.report).read_text()


@pytest.mark.parametrize(
    ("tamper", "problem"),
    [
        (lambda f: f[0]["evidence"][0].update(quote="x" * 9, start=0, end=9), "not the document's"),
        (lambda f: f[0].update(outcome="met"), "playbook makes it breached"),
        (lambda f: f.pop(), "it is missing"),
        (lambda f: f.append(f[0]), "listed twice"),
    ],
)
def test_an_edit_cannot_invent_evidence_or_an_outcome(app, tamper, problem):
    run = app.reviews.start(NDA)
    edited = run.gates[0].shows["findings"]["value"]
    tamper(edited)
    with pytest.raises(InvalidInput, match=problem):
        sign(app, run, "reject", edits={"findings": edited})


def test_corrections_are_checked(app):
    gate = app.reviews.start(NDA).gates[0].id
    with pytest.raises(NotFound, match="no requirement 'typo'"):
        app.reviews.edits(gate, {"typo": Correction("stated")})
    with pytest.raises(NotFound, match="no clause '99'"):
        app.reviews.edits(gate, {"copies-allowed": Correction("stated", clause="99")})
    with pytest.raises(InvalidInput, match="no text from"):
        app.reviews.edits(gate, {"copies-allowed": Correction("stated", span=(5, 10**9))})


def test_sending_back_keeps_a_persons_corrections(app):
    run = app.reviews.start(NDA)
    edits = app.reviews.edits(run.gates[0].id, {"marking-required": Correction("absent", "No.")})
    again = sign(app, run, "revise", comment="Look again.", edits=edits)
    assert again.gates[0].id != run.gates[0].id
    assert findings(again)["marking-required"].outcome == "met"


@pytest.mark.parametrize(("redrafts", "drafts"), [(True, 2), (False, 1)])
def test_only_disputed_findings_are_drafted_again(app, monkeypatch, redrafts, drafts):
    assessed, assess = [], BuiltinReviewer.assess

    def counted(self, document, requirement, objections=()):
        assessed.append(requirement.id)
        return assess(self, document, requirement)

    def doubt(self, document, requirement, assessment):
        wanted = requirement.id == "copies-allowed"
        return [Objection(message="Are you sure?", about=requirement.id)] if wanted else []

    monkeypatch.setattr(BuiltinReviewer, "assess", counted)
    monkeypatch.setattr(BuiltinReviewer, "challenge", doubt)
    monkeypatch.setattr(BuiltinReviewer, "redrafts", redrafts)
    shown = app.reviews.start(NDA).gates[0].shows["findings"]
    assert (assessed.count("copies-allowed"), len(assessed)) == (drafts, 16 + drafts)
    assert (shown["status"], shown["objections"][0]["message"]) == ("disputed", "Are you sure?")


def test_text_in_a_report_stays_text(app, home):
    markup = "<script>alert(1)</script>"
    text = f"The Recipient shall not reverse engineer or decompile {markup} any software.\n"
    run = app.reviews.start(text.encode() * 3, name=f"{markup}.txt", thread_id="../../escape")
    done = sign(app, run, "reject", comment=f"{markup}\0\ud800")
    page = html.parse(done.state.report)
    assert Path(done.state.report).parent.parent == home / "reports"
    assert page.find(".//script") is None
    assert page.getroot().text_content().count(markup) >= 3


def test_a_release_that_fails_is_resumed_once_mended(app, home):
    run = app.reviews.start(NDA)
    home.mkdir(exist_ok=True)
    (home / "reports").write_text("in the way")
    assert "release" in sign(app, run, "reject").error
    (home / "reports").unlink()
    assert app.resume(run.thread_id).status == "done"
    assert len(list(home.glob("reports/*/report.html"))) == 1
