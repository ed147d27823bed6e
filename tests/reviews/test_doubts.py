"""Which passes are in doubt, and what follows from accepting one or approving over it."""

import json

import pytest

from paraph import Conflict, InvalidInput
from paraph.reviews import Correction, Review, reviewer_selection
from paraph.reviews.doubts import is_doubtful_pass
from paraph.reviews.findings import Account, Doubt, Evidence, Finding, Reference
from paraph.reviews.learning.signed import signed_documents
from paraph.reviews.workflow.findings import dossier_finding
from paraph.reviews.workflow.report import mailed_html
from paraph.state.drafts import Objection
from tests.reviews.cases import playbook, released, requirement
from tests.reviews.doubtful import HIRE, MOVED, POLICY, ToldReviewer, hire

DOUBT = Doubt(check="party", reason="It is the other side's right.")
UNREAD = Account(reading="unknown", confidence=0, rationale="A scan.", document="annex.pdf")
OBJECTED = "The critic objects: Fire alone is not insurance."


@pytest.fixture
def told(monkeypatch):
    return ToldReviewer(monkeypatch)


def decided(app, run, action="approve", actor="rita", **more):
    app.decide(run.gates[0].id, action, actor=actor, **more)
    return app.resume(run.thread_id)


def reported(run):
    return {each["requirement"]: each for each in json.loads(released(run)[1])["findings"]}


def people(finding):
    corrected_by = finding.get("corrected_by", [])
    return corrected_by, finding["accepted_by"], finding["approved_over_doubt_by"]


@pytest.mark.parametrize(
    ("fields", "objection", "doubtful"),
    [
        ({}, None, False),
        ({"doubts": [DOUBT]}, None, True),
        ({"doubts": [DOUBT], "exact": True}, None, True),
        ({"confidence": 0.69}, None, True),
        ({"confidence": 0.7}, None, False),
        ({"confidence": 0.1, "exact": True}, None, False),
        ({"reading": "absent", "seen": 0.99}, None, True),
        ({"seen": 0.2}, None, False),
        ({"accounts": [UNREAD]}, None, True),
        ({}, {"about": "cap"}, True),
        ({}, {"about": "another"}, False),
        ({}, {"about": "cap", "by": "person"}, False),
        ({"doubts": [DOUBT], "corrected_from": "stated"}, {"about": "cap"}, False),
        ({"doubts": [DOUBT], "outcome": "noted"}, None, False),
        ({"doubts": [DOUBT], "outcome": "breached"}, None, False),
    ],
)
def test_what_puts_a_pass_in_doubt(fields, objection, doubtful):
    clean = {"reading": "stated", "confidence": 0.9, "rationale": "", "outcome": "met"}
    finding = Finding(requirement="cap", severity="low", **clean | fields)
    objections = [Objection(message="No.", **objection)] if objection else []
    assert is_doubtful_pass(finding, objections) == doubtful


def test_it_says_why_sorts_with_the_failures_and_counts(app, told):
    told.changes["paint"] = {"reading": "unknown"}
    unpaid = requirement("paid", "Pays.", severity="low", check={"phrase": ["shall pay"]})
    run = hire(app, playbook=playbook(*POLICY.requirements, unpaid))
    listed = run.state.findings_json()
    assert [(f["requirement"], f["in_doubt"]) for f in listed] == [
        ("paid", False),
        ("depot", True),
        ("insured", True),
        ("paint", False),
        ("inspect", False),
    ]
    _, depot, insured, *_ = listed
    assert depot["doubts"] == depot["caveats"] == [MOVED]
    assert insured["doubts"] == insured["caveats"] == [OBJECTED]
    assert depot["doubt_details"][0]["evidence"][0]["clause"] == "5"
    (gate,) = run.gates
    assert gate.title == "hire.txt: 1 missing, 1 not assessed, 3 met (2 in doubt)"
    assert gate.risk == 1 + 20 + 4 + 20


def test_an_acceptance_is_no_edit_and_each_signer_answers_for_their_own(
    open_app, told, monkeypatch
):
    monkeypatch.setenv("PARAPH_REVIEW_QUORUM", "2")
    app = open_app()
    run = decided(app, hire(app), accept=["depot", "inspect"])
    assert (run.gates[0].revision, len(run.gates[0].votes)) == (1, 1)
    decided(app, run, accept=["inspect", "depot"])  # The same decision again changes nothing.
    with pytest.raises(Conflict, match="already approved"):
        decided(app, run, accept=["depot", "insured"])
    run = decided(app, run, actor="raj", accept="insured")
    assert (run.status, run.state.edit_notice) == ("done", None)
    assert {name: people(each) for name, each in reported(run).items()} == {
        "depot": ([], ["rita"], ["raj"]),
        "insured": ([], ["raj"], ["rita"]),
        "inspect": ([], ["rita"], []),
        "paint": ([], [], []),
    }
    log = [each.content for each in app.events(run.thread_id) if each.kind == "decision"]
    assert [each["over_doubts"] for each in log] == [["insured"], ["depot"]]
    assert app.replay(run.thread_id).outcome == "identical"
    assert app.audit.verify().problems == []


def test_an_acceptance_goes_with_a_vote_that_is_voided(open_app, told, monkeypatch):
    monkeypatch.setenv("PARAPH_REVIEW_QUORUM", "2")
    app = open_app()
    run = decided(app, hire(app), accept=["depot", "insured"])
    edits = app.reviews.edits(run.gates[0].id, {"depot": Correction("stated", "Clause 5 is void.")})
    run = decided(app, decided(app, run, actor="raj", edits=edits), actor="lee")
    found = reported(run)
    assert (found["depot"]["in_doubt"], people(found["depot"])) == (False, (["raj"], [], []))
    assert people(found["insured"]) == ([], [], ["raj", "lee"])
    assert [each["name"] for each in found["insured"]["references"]] == ["Cover"]


@pytest.mark.parametrize("again", ["sent back", "new version"])
def test_an_acceptance_signs_no_later_draft(app, told, again):
    first = hire(app)
    if again == "sent back":
        run = decided(app, first, "revise", comment="Look again.", accept=["depot"])
    else:
        decided(app, first, accept=["depot"])
        run = hire(app, f"{HIRE}\n7. That is all.\n", revises=first.thread_id)
    assert [each["accepted_by"] for each in run.state.findings_json()] == [[]] * 4
    depot = reported(decided(app, run, actor="raj"))["depot"]
    assert (depot["in_doubt"], people(depot)) == (True, ([], [], ["raj"]))


@pytest.mark.parametrize(
    ("accept", "message"),
    [
        (["depots"], "no 'depots' to accept. Choose from depot, insured, inspect"),
        (["paint"], "no 'paint' to accept"),
        ({"depot": "raj"}, "takes the ids"),
        ([1], "takes the ids"),
        (None, "takes the ids"),
    ],
)
def test_only_a_reading_can_be_accepted(app, told, accept, message):
    told.changes["paint"] = {"reading": "unknown"}
    run = hire(app)
    with pytest.raises(InvalidInput, match=message):
        decided(app, run, "reject", accept=accept)
    assert app.get(run.thread_id).decisions == []


def test_an_edit_names_nobody_but_its_author(app, told):
    run = hire(app)
    findings = run.gates[0].shows["findings"]["value"]
    with pytest.raises(InvalidInput, match="accepted_by"):
        decided(app, run, edits={"findings": [each | {"accepted_by": "raj"} for each in findings]})
    lifted = [each | {"doubts": []} for each in findings]
    found = reported(decided(app, run, edits={"findings": lifted}))
    assert (people(found["depot"]), people(found["inspect"])) == ((["rita"], [], []), ([], [], []))


@pytest.mark.parametrize("action", ["approve", "reject"])
def test_only_an_accepted_doubt_becomes_precedent_or_a_label(app, told, action):
    decided(app, hire(app), action, accept=["depot"])
    later = hire(app, thread_id="later").state
    assert {
        name: (p[0].by, p[0].corrected) for name, p in later.precedent.items()
    } == dict.fromkeys(("depot", "inspect", "paint"), ("rita", False))
    (signed,) = signed_documents(app._engine.database, app.tenant, POLICY)
    assert set(signed.example.labels) == {"depot", "inspect", "paint"}


@pytest.mark.parametrize("where", ["doubts", "references"])
def test_a_quote_beside_the_evidence_must_be_exact_too(app, told, where):
    invented = Evidence(quote="Robots roam.", start=0, end=12)
    cited = {
        "doubts": Doubt(check="amendment", reason="It is replaced.", evidence=(invented,)),
        "references": Reference(kind="clause", name="clause 9", evidence=invented),
    }
    told.changes["inspect"] = {where: (cited[where],)}
    with pytest.raises(InvalidInput, match="'inspect' cannot be signed: a quote is not"):
        decided(app, hire(app))


def test_a_check_that_was_not_made_is_told_once_and_puts_each_pass_in_doubt(app, told):
    reason = "The entailment model could not be fetched."
    unchecked = {"doubts": (Doubt(check="unchecked", reason=reason),)}
    told.changes |= {"depot": unchecked, "inspect": unchecked}
    run = decided(app, hire(app))
    assert run.state.warnings.count(reason) == released(run)[0].count(reason) == 1
    assert [each.id for each in run.state.doubtful_passes] == ["inspect", "depot", "insured"]


def test_a_review_of_the_first_release_sends_what_it_would_have(app, told, monkeypatch):
    monkeypatch.setattr(reviewer_selection, "METHOD", None)
    told.changes["depot"] = {"doubts": (), "confidence": 0.6}
    blue = requirement("blue", "Blue.", severity="low", check={"phrase": ["painted blue"]})
    run = hire(app, playbook=playbook(*POLICY.requirements, blue))
    assert (run.gates[0].title, run.gates[0].risk) == ("hire.txt: 1 noted, 4 met", 0)
    shown = Review.model_validate(run.gates[0].shows)
    assert [each.id for each in shown.doubtful_passes] == ["depot", "insured"]
    run = decided(app, run, accept=["depot"])
    page, data = released(run)
    findings, (signature,) = json.loads(data)["findings"], json.loads(data)["signatures"]
    assert [f["requirement"] for f in findings] == ["paint", "inspect", "depot", "insured", "blue"]
    assert " ".join(findings[3]) == (
        "reading confidence rationale evidence seen references requirement outcome severity "
        "corrected_from carried_from set_aside accounts conflict caveats progress objections "
        "precedent"
    )
    assert findings[3]["caveats"] == []
    assert " ".join(sorted(signature)) == "action actor at comment identified_by own_submission"
    assert "Accepted by rita" in page and page.count("% confident") == 4
    mailed = mailed_html(run.thread_id, run.state, app.reviews.playbook(run.thread_id), [])
    assert "in doubt" not in mailed and mailed.count("% confident") == 5
    assert app.replay(run.thread_id).outcome == "identical"


def test_low_confidence_is_not_said_beside_a_doubt_that_tells_more():
    fields = {"reading": "stated", "confidence": 0.5, "rationale": "", "outcome": "met"}
    finding = Finding(requirement="cap", severity="low", **fields)
    unchecked = Doubt(check="unchecked", reason="No model.")
    assert [each.check for each in finding.doubted(DOUBT).own_doubts] == ["party"]
    assert [e.check for e in finding.doubted(unchecked).own_doubts] == ["unchecked", "confidence"]


@pytest.mark.parametrize(
    ("position", "reading"), [("forbidden", "contradicted"), ("assumed", "stated")]
)
def test_a_dossier_passes_with_the_doubts_of_its_silent_documents(position, reading):
    said = Account(reading=reading, confidence=0.9, rationale="", document="terms.txt")
    silent = Account(reading="absent", confidence=0.9, rationale="", document="annex.txt")
    accounts = said, silent.doubted(DOUBT)
    (asked,) = playbook(requirement("resale", "Resale.", position=position)).requirements
    finding = dossier_finding(asked, accounts, [1, 1])
    assert (finding.outcome, finding.doubts) == ("met", (DOUBT,))
    needed = asked.model_copy(update={"position": "required"})
    assert dossier_finding(needed, accounts, [1, 1]).doubts == ()


@pytest.mark.parametrize("reviewer_finds_it", [True, False])
@pytest.mark.parametrize(
    ("added", "carried"),
    [
        ("7. The Lender pays for the paint.", True),
        ("AMENDMENT NO. 1\n\n1. Clause 4 of the Agreement is deleted in its entirety.", False),
        ("7. Notwithstanding clause 4, the Lender shall not enter the depot.", False),
    ],
)
def test_a_correction_lapses_if_new_text_undoes_its_clause(
    app, told, added, carried, reviewer_finds_it
):
    if not reviewer_finds_it:
        told.changes["inspect"] = {"reading": "absent", "evidence": ()}
    first = hire(app)
    edits = app.reviews.edits(first.gates[0].id, {"inspect": Correction("stated", clause="4")})
    decided(app, first, edits=edits)
    later = hire(app, f"{HIRE}\n{added}\n", revises=first.thread_id).state
    (finding,) = (each for each in later.ranked if each.id == "inspect")
    clean = finding.outcome == "met" and not later.in_doubt(finding)
    assert (clean, finding.carried_from is not None) == (carried, carried)
