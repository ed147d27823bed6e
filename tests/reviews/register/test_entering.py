"""From an approved review to an entry, and the cases that follow from its dates."""

from datetime import UTC, date, datetime, timedelta

import pytest

from paraph.errors import Conflict, Forbidden, InvalidInput, NotFound, ParaphError
from paraph.reviews.register.types import LABELS
from paraph.testing import every_crash
from tests.audit.cases import intact
from tests.reviews.cases import reader, review, sign
from tests.reviews.deals.papers import deal
from tests.reviews.deviations import vendor
from tests.reviews.register.cases import ANSWERS, CONTRACT, YEAR, approved, entered, own

NOTICE = date(YEAR, 10, 2)


@pytest.fixture
def go_to(app, paraph_database):
    """Move the clock to a day, and do what a worker would."""

    def go(day):
        noon = datetime(day.year, day.month, day.day, 12, tzinfo=UTC)
        paraph_database.advance(seconds=(noon - paraph_database.now()).total_seconds())
        for workflow in ("paraph.agreement", "paraph.case"):
            for run in app.runs(workflow=workflow, status="waiting"):
                assert app.resume(run.thread_id).error is None

    return go


def cases(app, thread_id="loan"):
    return [(case.due, case.outcome or case.status) for case in app.register.cases(thread_id)]


def test_each_value_is_confirmed_and_each_term_gets_its_case(app, go_to):
    approved(app)
    run = app.register.add("loan", actor="sam")
    assert app.register.add("loan", actor="rita").thread_id == run.thread_id
    assert app.register.find().entries == ()
    law = {"how": "corrected", "value": "New York, USA", "clause": "4"}
    period = {"how": "corrected", "value": "90 days", "quote": "gives ninety (90)  days’ notice"}
    given = ANSWERS | {
        "governing_law": law,
        "notice_period": period,
        "signed_on": own("2020-01-05"),
    }
    entry = app.register.confirm("loan", given, actor="rita")

    values, text = entry.values, app.reviews.document("loan").text
    for value in values.by_name().values():
        assert value.by == "rita"
        assert all(text[each.start : each.end] == each.quote for each in value.evidence)
    assert values.governing_law.evidence[0].quote.endswith("State of New York.")
    assert (values.signed_on.how, values.signed_on.evidence) == ("own_entry", ())
    assert (values.notice_by.value, values.kind.value) == (NOTICE, "loans")
    assert "90 days" in values.notice_by.working
    assert entry.failures == {"loans.insured": "missing"}
    assert cases(app) == [(NOTICE, "pending")]

    go_to(NOTICE - timedelta(61))
    assert app.queue() == []
    go_to(NOTICE - timedelta(60))
    assert "Lend Co Ltd" in app.queue()[0].title
    # Nobody answers, and no worker runs for a whole term.
    go_to(date(YEAR + 1, 11, 1))
    later = [NOTICE.replace(year=YEAR + n) for n in (1, 2)]
    assert cases(app) == [(NOTICE, "open"), (later[0], "open"), (later[1], "pending")]
    assert app.register.get("loan").next_notice == later[1]

    app.cases.close(
        app.register.cases("loan")[2].thread_id, "notice_given", comment="By post.", actor="rita"
    )
    assert app.register.get("loan").ending.on == date(YEAR + 2, 12, 31)
    go_to(date(YEAR + 3, 1, 1))
    assert (app.register.get("loan").status, app.get(run.thread_id).status) == ("ended", "done")
    assert len(cases(app)) == 3
    assert app.replay(run.thread_id).identical
    intact(app)


def test_what_is_unconfirmed_unquoted_or_inconsistent_is_refused(app):
    approved(app)
    (gate,) = app.register.add("loan", actor="rita").gates
    invented = {"how": "corrected", "value": "None", "quote": "liability is unlimited"}
    for change, told in [
        ({"signed_on": "confirmed"}, "no value to confirm"),
        ({"cap": invented}, "are not in loan.txt"),
        ({"cap": {"how": "corrected", "value": "None"}}, "give its words or its clause"),
        ({"cap": {"how": "corrected", "value": "None", "clause": "9"}}, "no clause '9'"),
        ({"cap": {"how": "confirmed", "value": "None"}}, "would be lost"),
        ({"signed_on": own("03/04/2020")}, "is not a date"),
        ({"renewal": own("a while")}, "is not a period"),
        ({"effective": own(f"{YEAR + 1}-01-01")}, "before it begins"),
        ({"expires": own(f"{YEAR + 1}-12-31")}, "worked out again"),
        ({"notice_by": own(f"{YEAR}-11-01")}, f"is {NOTICE}"),
        ({"price": "confirmed"}, "no value 'price'"),
    ]:
        with pytest.raises(InvalidInput, match=told):
            app.register.confirm("loan", ANSWERS | change, actor="rita")
    with pytest.raises(InvalidInput, match="no answer: Kind"):
        app.register.confirm("loan", {"counterparty": own("A")}, actor="rita")

    # An answer that goes round the group is checked by the run, which asks again.
    app.decide(gate.id, "answer", actor="rita", answer={"values": ANSWERS | {"cap": invented}})
    app.resume(gate.thread_id)
    assert "are not in loan.txt" in app.register.proposed("loan").problem
    assert app.register.find().entries == ()
    assert app.register.confirm("loan", ANSWERS, actor="rita").values.cap.how == "confirmed"


def test_only_an_approved_review_is_added(app):
    run = review(app, CONTRACT, thread_id="loan")
    with pytest.raises(Conflict, match="not been approved"):
        app.register.add("loan", actor="rita")
    sign(app, run, "reject")
    with pytest.raises(Conflict, match="rejected"):
        app.register.add("loan", actor="rita")
    sign(app, app.fork("loan", thread_id="if", actor="ann", model=reader()), "approve")
    with pytest.raises(Conflict, match="what-if"):
        app.register.add("if", actor="rita")
    with pytest.raises(ParaphError, match="agreement"):
        app.start("paraph.agreement", {})


def test_a_correction_moves_the_case_and_keeps_the_earlier_value(app):
    entry = entered(app)
    app.register.correct("loan", {"cap": "not_stated"}, reason="It is theirs.", actor="raj")
    assert cases(app) == [(NOTICE, "pending")]
    with pytest.raises(Conflict, match="revision 2"):
        app.register.correct("loan", {"cap": own("1")}, reason="Late.", actor="raj", revision=1)

    soon = datetime.now(UTC).date() + timedelta(100)
    now = app.register.correct("loan", {"expires": own(soon)}, reason="Amended.", actor="raj")
    assert cases(app) == [(soon - timedelta(90), "open"), (NOTICE, "cancelled")]
    assert (now.values.notice_by.how, now.values.notice_by.by) == ("worked_out", "raj")
    was = now.changes[-1].before["expires"]
    assert (was.value, was.evidence) == (f"{YEAR}-12-31", entry.values.expires.evidence)

    just_expires = dict.fromkeys(("renewal", "notice_period"), "not_stated")
    app.register.correct("loan", just_expires, reason="Amended.", actor="raj")
    (case,) = (each for each in app.register.cases("loan") if each.status != "closed")
    assert (case.kind, case.due) == ("expiry", soon)

    assert app.register.end("loan", reason="Terminated.", actor="raj").status == "ended"
    assert {state for _, state in cases(app)} == {"cancelled"}
    assert app.register.find().entries == ()
    assert app.replay(entry.agreement).identical
    intact(app)


def test_a_notice_that_was_given_is_looked_at_again_when_its_date_is_corrected(app):
    entry = entered(app)
    app.cases.close(app.cases.find()[0].thread_id, "notice_given", comment="Post.", actor="rita")
    assert app.register.correct("loan", {"cap": own("1")}, reason="Typo.", actor="raj").ending
    now = app.register.correct("loan", {"notice_period": own("91 days")}, reason="!", actor="raj")
    assert (now.ending, now.changes[-1].before["ended_on"].value) == (None, f"{YEAR}-12-31")
    assert cases(app) == [(NOTICE - timedelta(1), "pending"), (NOTICE, "notice_given")]
    assert app.replay(entry.agreement).identical


def test_an_erased_case_is_told_of_and_can_be_started_again(app):
    entry = entered(app)
    app.retention.erase(app.cases.find()[0].thread_id, reason="Asked.", actor="ada")
    assert f"no case for the notice that is due on {NOTICE}" in app.register.problem(entry)
    app.register.correct("loan", {"cap": "confirmed"}, reason="For a new case.", actor="raj")
    assert (cases(app), app.register.problem(entry)) == ([(NOTICE, "pending")], None)


def test_a_mistaken_ending_is_undone_by_adding_it_again(app):
    entered(app, cap=own("$75,000"))
    ending = app.register.end("loan", on=f"{YEAR}-06-30", reason="Agreed.", actor="raj")
    assert (ending.status, ending.next_notice, app.cases.find()) == ("current", None, [])
    app.register.add("loan", actor="rita")
    remarks = app.register.proposed("loan").proposed.remarks
    assert (remarks["cap"], "expires" in remarks) == ("Its entry has: $75,000.", False)
    again = app.register.confirm("loan", ANSWERS, actor="rita")
    assert (again.next_notice, again.changes[-1].before["ended_on"].working) == (NOTICE, "Agreed.")
    assert (app.register.find().total, len(app.cases.find())) == (1, 1)


def test_a_later_version_replaces_the_entry_and_its_cases(app):
    entered(app, "v1")
    approved(app, "v2", CONTRACT + "\n6. More.\n", revises="v1")
    assert entered(app, "v3", CONTRACT + "\n6. Less.\n", revises="v2").replaces == ("v1",)
    assert app.register.get("v1").replaced_by == "v3"
    assert (cases(app, "v1"), cases(app, "v3")) == ([(NOTICE, "cancelled")], [(NOTICE, "pending")])
    with pytest.raises(Conflict, match="later version"):
        app.register.add("v2", actor="rita")

    # Other contracts that began as the same draft stand beside it, and so do their own versions.
    entered(app, "other", revises="v2", counterparty=own("Other Ltd"))
    entered(app, "second", revises="v3", separate=True)
    entered(app, "second-v2", revises="second")
    assert [each.thread_id for each in app.register.find().entries] == ["second-v2", "other", "v3"]
    intact(app)


def test_roles(app):
    approved(app)
    for name, role in {
        "sam": "submitter",
        "sue": "submitter",
        "rita": "reviewer",
        "al": "auditor",
    }.items():
        app.accounts.add(name, [role], actor="setup")
    for name in ("sue", "al"):
        with pytest.raises(Forbidden):
            app.register.add("loan", actor=name)
    app.register.add("loan", actor="sam")
    with pytest.raises(Forbidden):
        app.register.confirm("loan", ANSWERS, actor="sam")
    app.register.confirm("loan", ANSWERS, actor="rita")
    for name, refusal in {"sam": Forbidden, "al": Forbidden, "sue": NotFound}.items():
        with pytest.raises(refusal):
            app.register.end("loan", reason="Over.", actor=name)
    assert [app.register.find(actor=name).total for name in ("sam", "sue", "al")] == [1, 0, 1]


def test_a_what_if_writes_nothing_and_a_stopped_run_is_told_of(app):
    entry = entered(app)
    (gate,) = app.fork(entry.agreement, thread_id="if", actor="rita").gates
    app.decide(gate.id, "answer", actor="rita", answer={"values": ANSWERS})
    assert app.resume("if").status == "done"
    assert (app.register.find(status="all").total, len(cases(app))) == (1, 1)

    assert app.register.problem(entry) is None
    app.cancel(entry.agreement, actor="rita")
    assert "No more cases will open" in app.register.problem(entry)


def test_holds_and_erasure_of_the_review_reach_the_entry(app, sql):
    entry = entered(app, counterparty=own("Zoë Müller"))
    assert entry.agreement in [each.thread_id for each in app.retention.search("Zoe Muller")]
    app.retention.hold("loan", reason="A dispute.", actor="ada")
    with pytest.raises(Conflict):
        app.retention.erase(entry.agreement, reason="Asked.", actor="ada")
    app.retention.lift("loan", reason="Settled.", actor="ada")
    app.retention.erase("loan", reason="Asked.", actor="ada")
    assert app.retention.search("Zoe Muller", "Lend Co") == []
    assert sql("select count(*) from paraph.register_index") == [(0,)]
    intact(app)


def test_waivers_follow_their_cases(app, go_to):
    waivers = {"life": "life", "loan": vendor.in_days(10), "b": vendor.in_days(5)}
    for thread_id, until in (waivers | {"c": waivers["b"]}).items():
        vendor.accept(app, vendor.submit(app, thread_id=thread_id), until=until)
        sign(app, app.get(thread_id), "approve")
        app.register.add(thread_id, actor="rita")
        app.register.confirm(thread_id, dict.fromkeys(LABELS, "not_stated"), actor="rita")

    def newest(*statuses):
        """With pages of one, the closed waivers fill the first batch that is read."""
        pages = (app.register.find(waivers=each, limit=1) for each in statuses)
        return [entry.thread_id for page in pages for entry in page.entries]

    case, *others = (app.register.cases(each)[0].thread_id for each in ("loan", "b", "c"))
    for each in others:
        app.cases.close(each, comment="They are insured now.", actor="gina")
    go_to(vendor.in_days(10))
    assert newest("open", "expired") == ["loan"]
    go_to(vendor.in_days(11))
    assert newest("open", "expired") == ["life", "loan"]
    app.cases.postpone(case, vendor.in_days(40), comment="Once more.", actor="gina")
    assert newest("open", "expired") == ["loan"]
    assert app.register.get("loan").waivers[0].term == f"extended until {vendor.in_days(40)}"


def test_a_deal_is_found_by_each_playbooks_own_ids(app):
    sign(app, deal(app, thread_id="deal"), "approve")
    app.register.add("deal", actor="rita")
    party = {"how": "corrected", "value": "Walrus", "quote": "Walrus Inc."}
    given = dict.fromkeys(LABELS, "not_stated") | {"kind": "confirmed", "counterparty": party}
    with pytest.raises(InvalidInput, match="Name the document"):
        app.register.confirm("deal", given, actor="rita")
    party["document"] = "dpa.txt"
    entry = app.register.confirm("deal", given, actor="rita")
    assert entry.values.counterparty.evidence[0].document == "dpa.txt"
    assert app.register.find(kind="privacy").total == 1
    failed = ("audit", "supply.audit", "privacy.audit", "insurance")
    assert [app.register.find(requirement=each).total for each in failed] == [1, 1, 0, 0]


@pytest.mark.slow
def test_a_crash_leaves_one_entry_and_one_case(app, sql):
    def enter(thread_id):
        app.register.add(thread_id, actor="rita")
        app.register.confirm(thread_id, ANSWERS, actor="rita")

    last = entered(app, "v0").thread_id
    for crash in every_crash(("run.started", "effect.after_call", "effect.after_record")):
        last = approved(app, f"v{crash.number}", revises=last).thread_id
        with crash:
            enter(last)
        sql("update paraph.runs set lease_expires = now() where status = 'running'")
        enter(last)
        assert [each.thread_id for each in app.register.find().entries] == [last], crash
        live = [each.parent for each in app.cases.find()]
        assert live == [f"{last}-agreement"], crash
    intact(app)
