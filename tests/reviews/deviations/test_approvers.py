"""A deviation goes to its approver, and nothing gets a review approved without them."""

import json
import zipfile
from pathlib import Path

import pytest

from paraph import Conflict, Forbidden, InvalidInput
from paraph.reviews import Condition, Correction, intake
from paraph.reviews.state import FirstReview
from paraph.reviews.workflow.graph import VERSIONS
from paraph.state.codec import plain
from paraph.testing import every_crash
from tests.reviews.cases import sign as signed
from tests.reviews.deviations.vendor import (
    CAP,
    INSURED,
    LOW_CAP,
    accept,
    in_days,
    policy,
    standing,
    submit,
    terms,
    waiting,
    with_approvers,
)

PASSES = {"insured": Correction("stated", "The schedule raises it.")}


def sign(app, run, action="approve", corrections=None, actor="rita"):
    return signed(app, run, action, corrections, actor=actor)


def refusal(app, run, corrections=None, **options):
    with pytest.raises(InvalidInput) as raised:
        sign(app, run, "approve", corrections, **options)
    return str(raised.value)


def sound(app):
    assert app.audit.verify().ok
    for run in app.runs():
        assert run.status == "cancelled" or app.replay(run.thread_id).identical, run.thread_id


def test_a_waiver_and_its_conditions_go_on_the_record_and_start_cases(app, tmp_path):
    run = submit(app)
    (gate,) = with_approvers(app)
    assert (gate.role, run.gates[0].status) == ("counsel", "open")
    assert "It waits for the role counsel" in refusal(app, run)

    with pytest.raises(Forbidden):
        accept(app, run, actor="lee")
    theirs = Condition(text="Get the certificate", owner="raj", due=in_days(30))
    accept(app, run, until=in_days(90), conditions=[theirs])
    ours = {"text": "Tell <finance>", "owner": "legal", "due": str(in_days(7))}
    edits = app.deviations.edits(run.gates[0].id, conditions=[ours])
    app.decide(run.gates[0].id, "approve", actor="rita", comment="Waived.", edits=edits)
    done = app.resume(run.thread_id)

    (waiver,) = done.state.waivers
    assert (done.status, waiver.by, waiver.why, waiver.until) == (
        "done",
        "gina",
        "Fine.",
        in_days(90),
    )
    assert [each.requirement for each in done.state.conditions] == [None, "insured"]
    report = json.loads(Path(done.state.report).with_suffix(".json").read_text())
    assert report["waivers"] == plain([waiver]) and len(report["conditions"]) == 2
    app.audit.export(tmp_path / "pack.zip", run.thread_id, actor="auditor")
    with zipfile.ZipFile(tmp_path / "pack.zip") as pack:
        packed = pack.read(next(name for name in pack.namelist() if name.endswith("report.html")))
    for page in (Path(done.state.report).read_text(), packed.decode()):
        assert waiver.described() in page and "Tell &lt;finance&gt;" in page
    matters = [app.get(each.thread_id).state for each in app.runs(workflow="paraph.case")]
    assert sorted((each.due, each.kind, each.owner) for each in matters) == [
        (in_days(7), "condition", "legal"),
        (in_days(30), "condition", "raj"),
        (in_days(90), "waiver", "counsel"),
    ]
    assert standing(app, run) == [("insured", "deviation", "counsel", "accepted")]
    sound(app)


def test_a_plain_decision_is_told_what_it_lacks(app):
    run = submit(app)
    gate, life = waiting(app, run), {"until": "life"}
    task = {"text": "Ask", "owner": "raj", "due": str(in_days(1))}
    for action, comment, edits, told in [
        ("approve", "", {}, "a reason, as the comment, and its last day"),
        ("approve", "Fine.", {}, "needs its last day"),
        ("approve", "Fine.", {"until": str(in_days(-1))}, "has passed"),
        ("approve", "Fine.", {"until": "9999-12-31"}, "Check the year"),
        ("approve", "Fine.", life | {"conditions": [task | {"owner": "zed"}]}, "reach nobody"),
        ("approve", "Fine.", life | {"conditions": [task | {"due": "2001-01-01"}]}, "has passed"),
        ("approve", "Fine.", {"referral": {}}, "does not let you edit"),
        ("reject", " ", {}, "needs a reason"),
    ]:
        with pytest.raises(InvalidInput, match=told):
            app.decide(gate, action, actor="gina", comment=comment, edits=edits)
    with pytest.raises(InvalidInput, match="YYYY-MM-DD"):
        accept(app, run, until="01/02/2040")

    # It counts at once, though nothing has carried the approver's run on.
    app.decide(gate, "approve", actor="gina", comment="Fine.", edits=life)
    assert sign(app, run).state.waivers[0].until is None
    assert app.runs(workflow="paraph.case") == []


def test_an_officers_own_failure_is_kept_when_they_ask(app):
    run = submit(app, CAP)
    assert standing(app, run) == []
    assert "Ask the approver" in refusal(app, run, LOW_CAP)
    with pytest.raises(Forbidden):
        app.deviations.ask(run.thread_id, actor="sam", corrections=LOW_CAP)

    for _ in range(2):
        app.deviations.ask(run.thread_id, actor="rita", corrections=LOW_CAP, comment="Small deal.")
    (asked,), (gate,) = with_approvers(app), app.get(run.thread_id).gates
    referral = app.deviations.referral(asked.id)
    assert (referral.asked_by, referral.note) == ("rita", "Small deal.")
    assert "three months of Fees" in referral.finding.evidence[0].quote
    assert (gate.id, len(gate.decisions), gate.votes) == (run.gates[0].id, 1, ())

    app.deviations.refuse(asked.id, actor="gina", reason="Too low.")
    assert "Refused by gina (counsel): Too low." in refusal(app, run)
    with pytest.raises(InvalidInput, match="--again"):
        app.deviations.ask(run.thread_id, actor="rita")
    app.deviations.ask(run.thread_id, actor="rita", again=["cap"])
    assert "Too low." in app.deviations.referral(waiting(app, run)).before
    accept(app, run)
    assert "Corrected by rita" in app.reviews.report(sign(app, run, actor="raj").thread_id)
    sound(app)


def test_another_quote_hides_neither_the_clause_nor_a_refusal_from_the_approver(app):
    run = submit(app)
    accept(app, run)
    elsewhere = {"insured": Correction("contradicted", "See this.", clause="4")}
    app.deviations.ask(run.thread_id, actor="rita", corrections=elsewhere)
    assert "USD 500,000" in app.deviations.referral(waiting(app, run)).other_passages[0].quote
    app.deviations.refuse(waiting(app, run), actor="gina", reason="On reflection, no.")
    back = {"insured": Correction("contradicted", "As before.", clause="2")}
    assert "On reflection, no." in refusal(app, run, back)


def test_overruling_an_approvers_failure_needs_that_approver(app):
    run = submit(app)
    assert "A correction overrules its failure" in refusal(app, run, PASSES)
    assert "role counsel has not been asked" in refusal(
        app, run, {"insured": Correction("contradicted", "Near enough.", fallback=1)}
    )
    (found,) = plain(run.state.findings.value)
    for forged in ({"fallback": 1}, {"reading": "stated", "outcome": "met"}):
        edits = {"findings": [found | forged]}
        with pytest.raises(InvalidInput, match="A correction overrules"):
            app.decide(run.gates[0].id, "approve", actor="rita", comment="Seen.", edits=edits)
    # Nor does it help to record the edit first, with nothing that marks it as a correction.
    app.decide(run.gates[0].id, "edit", actor="rita", edits=edits)
    assert "A correction overrules" in refusal(app, run)

    app.deviations.ask(run.thread_id, actor="rita")
    (gate,) = with_approvers(app)
    assert "USD 500,000" in app.deviations.referral(gate.id).overruled.evidence[0].quote
    accept(app, run, until=None)
    review = sign(app, run).state
    assert (review.waivers, [each.by for each in review.confirmations]) == ((), ["gina"])


def test_a_correction_that_is_carried_into_a_new_round_still_needs_confirming(app):
    first = submit(app)
    sign(app, first, "reject", PASSES)
    second = submit(app, text=terms(days="sixty (60)"), revises=first.thread_id)
    assert second.state.ranked[0].outcome == "met"
    assert standing(app, second) == [("insured", "correction", "counsel", "waiting")]
    assert app.deviations.referral(waiting(app, second)).overruled.evidence == ()


@pytest.mark.parametrize("refused", [False, True])
def test_a_fallback_without_a_check_is_for_its_own_approver_unless_it_was_refused(app, refused):
    run = submit(app, CAP)
    app.deviations.ask(run.thread_id, actor="rita", corrections=LOW_CAP)
    if refused:
        app.deviations.refuse(waiting(app, run), actor="gina", reason="Too low.")
    milder = {"cap": Correction("contradicted", "Six, with the schedule.", fallback=1)}
    app.deviations.ask(run.thread_id, actor="rita", corrections=milder)
    assert [gate.role for gate in with_approvers(app)] == ["legal", "counsel"][: 1 + refused]


def test_an_acceptance_carries_only_for_the_same_meaning_level_and_words(app):
    first = submit(app, CAP, INSURED)
    accept(app, first)
    app.deviations.ask(first.thread_id, actor="rita", corrections=LOW_CAP)
    accept(app, first)
    sign(app, first, "reject")

    def statuses(text, insured=INSURED):
        run = submit(app, CAP, insured, text=text, revises=first.thread_id)
        if run.state.with_outcome("not_assessed"):
            app.deviations.ask(run.thread_id, actor="rita", corrections=LOW_CAP)
        return run, [each[-1] for each in standing(app, run)]

    assert statuses(terms(cover="400,000"))[1] == ["accepted", "waiting"]
    assert statuses(terms(fees="one dollar"))[1] == ["waiting", "accepted"]
    assert statuses(terms(), INSURED | {"guidance": "Cyber only."})[1] == ["accepted", "waiting"]
    renumbered = b"1. This is new.\n\n" + b"".join(
        b"%d%s" % (int(line[:1]) + 1, line[1:]) if line.strip() else line
        for line in terms(days="sixty (60)").splitlines(keepends=True)
    )
    second, found = statuses(renumbered)
    assert found == ["accepted", "accepted"]
    assert len(sign(app, second).state.waivers) == 2
    assert {each.carried_from for each in app.deviations.of(second.thread_id)} == {first.thread_id}

    third, _ = statuses(terms(days="ninety (90)"))
    app.retention.erase(first.thread_id, reason="Asked to.", actor="admin")
    assert [each[-1] for each in standing(app, third)] == ["not_asked", "not_asked"]
    assert [each[-1] for each in standing(app, second)] == ["accepted", "accepted"]


def test_each_vote_of_a_quorum_needs_an_acceptance_that_has_not_ended(
    app, open_app, monkeypatch, paraph_database
):
    monkeypatch.setenv("PARAPH_REVIEW_QUORUM", "2")
    run = submit(open_app())
    accept(app, run, until=in_days(1))
    assert sign(app, run).status == "waiting"
    paraph_database.advance(days=2)
    assert f"ended on {in_days(1)}" in refusal(app, run, actor="raj")
    app.deviations.ask(run.thread_id, actor="raj")
    accept(app, run, until=in_days(9))
    assert sign(app, run, actor="raj").state.waivers[0].until == in_days(9)


def test_what_is_cancelled_erased_or_tried_in_a_what_if_accepts_nothing(app):
    run = submit(app)
    child = with_approvers(app)[0].thread_id
    (gate,) = app.fork(child, actor="rita").gates
    app.deviations.accept(gate.id, actor="gina", reason="Fine.", until="life")
    with pytest.raises(InvalidInput, match="Only another thread"):
        app.start("paraph.deviation", {"referral": gate.shows["referral"]}, actor="sam")
    app.cancel(child, actor="rita")
    assert "was withdrawn" in refusal(app, run)
    app.deviations.ask(run.thread_id, actor="rita")
    app.retention.erase(accept(app, run).thread_id, reason="Asked to.", actor="admin")
    assert "without its approvers" in refusal(app, run)

    what_if = app.fork(run.thread_id, actor="raj")
    with pytest.raises(InvalidInput, match="asks nobody"):
        app.deviations.ask(what_if.thread_id, actor="rita")
    done = sign(app, what_if)
    assert (done.status, done.state.waivers, with_approvers(app)) == ("done", (), [])


def test_the_sign_off_says_when_nobody_can_accept_it(app):
    strict = submit(app, INSURED | {"waivable": False})
    assert "allows no waiver" in refusal(app, strict)
    assert "No active user holds the role board" in refusal(
        app, submit(app, INSURED | {"approver": "board"})
    )
    app.accounts.add("cleo", ["submitter", "chief"], actor="setup")
    own = submit(app, INSURED | {"approver": "chief"}, actor="cleo")
    assert "Only the submitter holds the role chief" in refusal(app, own)
    with pytest.raises(Forbidden, match="submitted"):
        accept(app, own, actor="cleo")


def test_what_is_moot_leaves_the_approvers_queue(app):
    first = submit(app)
    again = sign(app, first, "revise")
    assert len(app.runs(workflow="paraph.deviation")) == 1
    sign(app, again, "revise", {"insured": Correction("absent", "It is the Customer's.")})
    (gate,) = with_approvers(app)
    assert app.deviations.referral(gate.id).finding.reading == "absent"

    second = submit(app, text=terms(cover="1,000,000"), revises=first.thread_id)
    assert {app.deviations.referral(g.id).review for g in with_approvers(app)} == {second.thread_id}
    task = Condition(text="Ask", owner="raj", due=in_days(1))
    edits = app.deviations.edits(second.gates[0].id, conditions=[task])
    app.decide(second.gates[0].id, "reject", actor="rita", edits=edits)
    assert app.resume(second.thread_id).state.conditions == ()
    assert with_approvers(app) == app.runs(workflow="paraph.case") == []
    with pytest.raises(Conflict):
        app.deviations.ask(second.thread_id, actor="rita")
    sound(app)


def test_version_1_keeps_approvers_as_advice_until_it_is_moved(app, open_app, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(intake, "Review", FirstReview)
        kept, moved = (submit(open_app(VERSIONS[0]), text=terms(n)) for n in ("7,000", "8,000"))
    assert submit(app, text=terms("7,000")).gates == kept.gates
    with pytest.raises(InvalidInput, match="version 1"):
        app.deviations.ask(kept.thread_id, actor="rita")
    assert app.fork(kept.thread_id, actor="raj").version == 1
    done = sign(app, app.reviews.reassess(kept.thread_id, actor="rita"))
    assert (done.version, done.status, done.state.waivers) == (1, "done", ())

    app.deploys.move(moved.thread_id, actor="admin")
    assert "has not been asked" in refusal(app, app.resume(moved.thread_id))


def test_a_playbook_without_approvers_takes_the_same_steps_and_gives_the_same_keys(app):
    plainer = {key: INSURED[key] for key in INSURED.keys() - {"approver", "fallbacks"}}
    done = sign(app, submit(app, plainer))
    assert "waivers" not in json.loads(Path(done.state.report).with_suffix(".json").read_text())
    taken = {node for step in app.history.steps(done.thread_id) for node in step.nodes}
    assert "sign_off" in taken and not taken & {"refer", "follow_up"}


@pytest.mark.slow
def test_a_crash_around_a_child_asks_once_and_starts_one_case(open_app, paraph_database):
    def see_through(tenant):
        with open_app(tenant=tenant) as app:
            run = submit(app, thread_id="t")
            if with_approvers(app):
                accept(app, run, until=in_days(30))
            run = sign(app, run) if run.gates else run
            return run.status, sorted(each.workflow for each in app.runs())

    for crash in every_crash(["run.started", "decision.after_commit"]):
        with crash:
            see_through(f"t{crash.number}")
        paraph_database.advance(minutes=1)
        status, workflows = see_through(f"t{crash.number}")
        assert status == "done", crash
        assert [workflows.count(f"paraph.{each}") for each in ("deviation", "case")] == [1, 1], (
            crash
        )


COVER_PAGES = {
    "row": "Cap Amount | {}\n\nSupport | {}\n\n",
    "row with a hint": "Cap Amount The limit for most claims | {}\n\nSupport | {}\n\n",
    "colon": "Cap Amount: {}\n\nSupport: {}\n\n",
    "lines": "Cap Amount\n\nThe limit for most claims\n\n{}\n\nSupport\n\n{}\n\n",
}
STANDARD = (
    "1. The Vendor shall provide the services described in each Order.\n\n"
    "2. The Customer shall pay each invoice within thirty days.\n\n"
    "3. The Vendor's liability shall not exceed the Cap Amount.\n\n"
    '4. "Fees" means {}.\n'
)


@pytest.mark.parametrize("layout", COVER_PAGES)
def test_an_acceptance_does_not_carry_to_another_value_on_the_cover_page(app, layout):
    def status(cap="Six months of Fees", support="By mail.", fees="all that is paid", **options):
        text = COVER_PAGES[layout].format(cap, support) + STANDARD.format(fees)
        run = submit(app, CAP, text=text.encode(), **options)
        if run.state.with_outcome("not_assessed"):
            app.deviations.ask(run.thread_id, actor="rita", corrections=LOW_CAP)
        return run, standing(app, run)[0][-1]

    first, _ = status()
    accept(app, first)
    revises = first.thread_id
    assert status(support="By telephone.", revises=revises)[1] == "accepted"
    assert status(cap="One month of Fees", revises=revises)[1] == "waiting"
    assert status(fees="one dollar", revises=revises)[1] == "waiting"


def test_an_acceptance_does_not_carry_to_another_order_form(app):
    def status(cap, **options):
        files = [
            ("order.txt", COVER_PAGES["colon"].format(cap, "By mail.").encode()),
            ("terms.txt", STANDARD.format("all that is paid").encode()),
        ]
        run = app.reviews.start_dossier(
            files, name="Vendor", playbook=policy(CAP), actor="sam", **options
        )
        low = Correction("contradicted", "Too low.", clause="3", document="terms.txt")
        app.deviations.ask(run.thread_id, actor="rita", corrections={"cap": low})
        return run, standing(app, run)[0][-1]

    first, _ = status("USD 50,000")
    accept(app, first)
    assert status("USD 5,000", revises=first.thread_id)[1] == "waiting"


def test_an_acceptance_depends_on_more_definitions_than_a_finding_shows(app):
    names = ["Alpha", "Beta", "Gamma", "Delta", "Omega"]

    def status(last, **options):
        text = (
            "1. The Vendor shall provide the services.\n\n2. The Customer shall pay.\n\n"
            f"3. The Vendor's liability shall not exceed the least of {', '.join(names)}.\n\n"
        ) + "".join(
            f'{number}. "{name}" means {last if name == "Omega" else "a million"} dollars.\n\n'
            for number, name in enumerate(names, 4)
        )
        run = submit(app, CAP, text=text.encode(), **options)
        app.deviations.ask(run.thread_id, actor="rita", corrections=LOW_CAP)
        return run, standing(app, run)[0][-1]

    first, _ = status("a million")
    accept(app, first)
    assert status("two", revises=first.thread_id)[1] == "waiting"
