"""What can happen to an acceptance once it is given: revoking, racing, later versions, erasure."""

from pathlib import Path

import pytest

from paraph import Conflict, Forbidden, InvalidInput
from paraph.reviews import Condition, Correction
from paraph.reviews.deviations import steps
from tests.reviews.deviations.test_approvers import refusal, sign, sound
from tests.reviews.deviations.vendor import (
    CAP,
    accept,
    in_days,
    standing,
    submit,
    terms,
    waiting,
    with_approvers,
)

ELSEWHERE = {"insured": Correction("contradicted", "See this.", clause="4")}
BACK = {"insured": Correction("contradicted", "As before.", clause="2")}


def revised(app, run, days="sixty (60)"):
    return submit(app, text=terms(days=days), revises=run.thread_id)


def revoke(app, gate, actor="gina", reason="I misread it."):
    return app.deviations.revoke(gate.thread_id, actor=actor, reason=reason)


def test_an_acceptance_is_revoked_until_the_review_is_approved(app):
    run = submit(app)
    with pytest.raises(Conflict, match="Nothing was accepted"):
        revoke(app, with_approvers(app)[0])
    given = accept(app, run)
    with pytest.raises(Forbidden):
        revoke(app, given, actor="rita")
    with pytest.raises(InvalidInput, match="needs a reason"):
        revoke(app, given, reason=" ")
    revoke(app, given)
    assert "Refused by gina (counsel): I misread it." in refusal(app, run)
    with pytest.raises(Conflict, match="No review relies"):
        revoke(app, given)

    app.deviations.ask(run.thread_id, actor="rita", again=["insured"])
    again = accept(app, run, until=in_days(9))
    app.decide(run.gates[0].id, "approve", actor="rita", comment="Waived.")
    with pytest.raises(Conflict, match="has been approved with that acceptance"):
        revoke(app, again)
    assert app.resume(run.thread_id).state.waivers[0].until == in_days(9)
    sound(app)


def test_a_revocation_reaches_the_versions_that_it_was_or_would_be_carried_to(app):
    first = submit(app)
    given = accept(app, first)
    sign(app, first, "reject")
    second = revised(app, first)
    revoke(app, given)
    assert "I misread it." in refusal(app, second)
    assert standing(app, revised(app, first, "ten (10)"))[0][-1] == "waiting"


def test_a_refusal_is_lost_neither_by_cancelling_its_run_nor_in_a_new_version(app):
    run = submit(app)
    accept(app, run)
    app.deviations.ask(run.thread_id, actor="rita", corrections=ELSEWHERE)
    gate = app.decide(waiting(app, run), "reject", actor="gina", comment="On reflection, no.")
    app.cancel(gate.thread_id, actor="rita")
    assert "On reflection, no." in refusal(app, run, BACK)
    sign(app, run, "reject", BACK)
    assert standing(app, revised(app, run))[0][-1] == "waiting"


def test_what_is_said_after_an_approval_does_not_stop_its_release(app):
    run = submit(app)
    accept(app, run)
    app.deviations.ask(run.thread_id, actor="rita", corrections=ELSEWHERE)
    late, gate = waiting(app, run), run.gates[0].id
    app.decide(gate, "approve", actor="rita", comment="Yes.", edits=app.reviews.edits(gate, BACK))
    app.deviations.refuse(late, actor="gina", reason="No.")
    done = app.resume(run.thread_id)
    assert (done.status, len(done.state.waivers)) == ("done", 1)


def test_a_waiver_that_ends_as_the_approval_is_written_opens_its_case(
    app, monkeypatch, paraph_database
):
    run = submit(app)
    accept(app, run, until=in_days(0))
    listed = steps.Standings

    def until_midnight(*arguments):
        found = listed(*arguments)
        paraph_database.advance(days=1)
        return found

    with monkeypatch.context() as patch:
        patch.setattr(steps, "Standings", until_midnight)
        app.decide(run.gates[0].id, "approve", actor="rita", comment="Waived.")
    assert app.resume(run.thread_id).status == "done"
    assert [(each.status, each.overdue) for each in app.cases.find()] == [("open", True)]


def test_a_later_version_takes_over_the_cases_that_it_would_double(app):
    first = submit(app)
    tasks = [Condition(text=text, owner="raj", due=in_days(5)) for text in ("Done", "Late")]
    accept(app, first, until=in_days(30), conditions=tasks)
    own = [Condition(text="Only here", owner="raj", due=in_days(6))]
    gate = first.gates[0].id
    edits = app.deviations.edits(gate, conditions=own)
    app.decide(gate, "approve", actor="rita", comment="Waived.", edits=edits)
    app.resume(first.thread_id)
    done, late, _, waiver = (each.thread_id for each in app.cases.find())
    app.cases.close(done, comment="Done.", actor="raj")
    app.cases.postpone(late, in_days(20), comment="Late.", actor="raj")
    app.cases.postpone(waiver, in_days(60), comment="Longer.", actor="gina")

    second = sign(app, revised(app, first))
    third = sign(app, revised(app, second, "ten (10)"))
    cases = app.cases.find()
    assert [(each.title, each.due, each.parent) for each in cases] == [
        ("Only here", in_days(6), first.thread_id),
        ("Late", in_days(20), third.thread_id),
        ("Insurance of 2 million", in_days(60), third.thread_id),
    ]
    app.cases.close(cases[-1].thread_id, comment="No longer.", actor="gina")
    assert standing(app, revised(app, third, "five (5)"))[0][-1] == "waiting"
    sound(app)


def test_only_an_administrator_cancels_a_case_even_by_way_of_its_review(app, monkeypatch):
    run = submit(app)
    accept(app, run, until=in_days(30))
    with monkeypatch.context() as patch:
        # It fails once its case has been started, as it would at a webhook.
        start = steps.NodeContext.start_child

        async def then_fail(*arguments, **options):
            await start(*arguments, **options)
            raise RuntimeError("It is down.")

        patch.setattr(steps.NodeContext, "start_child", then_fail)
        assert sign(app, run).status == "failed"
    (case,) = app.cases.find()
    for thread_id, actor in (case.thread_id, "rita"), (run.thread_id, "sam"):
        with pytest.raises(Forbidden, match="role admin"):
            app.cancel(thread_id, actor=actor)
    app.cancel(case.thread_id, actor="admin")


def test_the_record_says_when_an_approvers_requirement_passed_on_an_officers_word(app, command):
    run = submit(app, CAP)
    done = sign(app, run, corrections={"cap": Correction("stated", "It looks fine.")})
    told = "Its approver, the role counsel, has not confirmed that reading."
    assert told in Path(done.state.report).read_text()
    assert told in command("show", run.thread_id).stdout


def test_reassessing_keeps_the_conditions_that_were_proposed(app):
    run = submit(app)
    task = Condition(text="Ask", owner="raj", due=in_days(1))
    edits = app.deviations.edits(run.gates[0].id, conditions=[task])
    app.decide(run.gates[0].id, "edit", actor="rita", edits=edits)
    run = app.reviews.reassess(run.thread_id, actor="rita")
    accept(app, run)
    assert sign(app, run).state.conditions == (task,)
    sound(app)


def test_a_person_is_found_in_a_reviews_children_and_erased_with_it(app):
    run = submit(app, text=terms(fees="what Zoe Quill pays"))
    task = Condition(text="Write to Yusuf Pike", owner="raj", due=in_days(1))
    accept(app, run, conditions=[task])
    sign(app, run)
    found = [
        sorted(each.workflow for each in app.retention.search(name))
        for name in ("Zoe Quill", "Yusuf Pike")
    ]
    assert found == [["paraph.deviation", "review"], ["paraph.case", "paraph.deviation", "review"]]
    app.retention.erase(run.thread_id, reason="Asked to.", actor="admin")
    assert app.retention.search("Zoe Quill", "Yusuf Pike") == app.cases.find() == []
