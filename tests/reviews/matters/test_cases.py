"""A case from its start to its closing: whose it is, when it opens, and how it can end."""

import json
import shlex
from datetime import date

import pytest

from paraph import Conflict, Forbidden, InvalidInput, NotFound
from paraph.reviews.cases.owners import check_owner
from paraph.reviews.cases.queries import matters_of
from paraph.reviews.cases.types import CASE
from paraph.testing import every_crash

PRIYA = "Priya Nair"


def in_queue(app, actor, view="roles"):
    return [gate.thread_id for gate in app.gates.find(actor=actor, view=view, workflow=CASE)]


def sound(app, *threads):
    return app.audit.verify().ok and all(app.replay(each).identical for each in threads)


def test_a_condition_sleeps_and_then_reaches_its_owner(app, matter, day, paraph_database):
    case = matter(opens=day(7))
    paraph_database.advance(days=6)
    assert app.resume(case).gates == []
    paraph_database.advance(days=1)
    (gate,) = app.resume(case).gates
    assert gate.title == f"Condition due {day(10)}: Get the certificate (loan.txt)"
    assert in_queue(app, PRIYA) == in_queue(app, PRIYA, "mine") == [case]
    assert in_queue(app, "rita") == in_queue(app, "gina", "all") == []
    for name in "rita", "sam":
        with pytest.raises(Forbidden, match="priya nair"):
            app.cases.close(case, comment="Seen.", actor=name)

    paraph_database.advance(days=3)
    assert not (app.gates.get(gate.id).overdue or app.cases.get(case).overdue)
    paraph_database.advance(days=1)
    assert [each.thread_id for each in app.cases.find(status="overdue")] == [case]
    assert in_queue(app, "rita") == in_queue(app, "rita", "overdue") == [case]

    with pytest.raises(InvalidInput, match="needs a comment"):
        app.cases.close(case, comment=" ", actor=PRIYA)
    for _ in range(2):
        closed = app.cases.close(case, comment="On file.\0", actor=PRIYA)
    assert (closed.status, closed.outcome, closed.overdue) == ("closed", "met", False)
    assert app.cases.find() == []
    assert app.cases.find(status="closed") == [closed]
    with pytest.raises(Conflict, match=f"already closed: met, by {PRIYA}"):
        app.cases.close(case, "moot", comment="No.", actor=PRIYA)
    assert sound(app, case)


def test_the_reviewers_stand_in_for_an_owner_who_is_gone(app, matter):
    opened, asleep, nobodys = matter(due=0), matter(), matter(due=0, owner="pat")
    assert in_queue(app, "rita") == [nobodys]
    app.accounts.disable(PRIYA, actor="root")
    assert in_queue(app, "rita") == [opened, nobodys]
    for case in opened, asleep:
        assert app.cases.close(case, comment="Done.", actor="rita").outcome == "met"


def test_an_owner_must_be_somebody(app, matter):
    def checked(owner):
        return app._engine.database.run(app.tenant, lambda tx: check_owner(tx, owner))

    assert (checked("priya  NAIR"), checked("counsel")) == (PRIYA, "counsel")
    app.accounts.disable("gina", actor="root")
    for owner in "gina", "counsel", "pat":
        with pytest.raises(InvalidInput, match="would reach nobody"):
            checked(owner)


def test_a_condition_is_postponed_and_met_early(app, matter, day, paraph_database):
    case, other = matter(opens=day(8), owner="sam"), matter(due=20)
    for bad in day(0), day(10), "03/04/2031", "2091-W10-1", "9999-01-01":
        with pytest.raises(InvalidInput):
            app.cases.postpone(case, bad, comment="Late.", actor="sam")
    assert app.cases.get(case).status == "pending"
    spoof = '"until":{"$type":"date","value":"2001-01-01"}'
    moved = app.cases.postpone(case, day(30), comment=spoof, actor="sam")
    assert (moved.status, moved.due, moved.opens) == ("pending", day(30), day(28))
    assert [each.thread_id for each in app.cases.find()] == [other, case]
    assert app.cases.find(after=other, thread_id="loan") == [moved]
    paraph_database.advance(days=27)
    assert app.resume(case).gates == []
    assert app.cases.close(case, comment="Done.", actor="sam").outcome == "met"
    found = app._engine.database.run(app.tenant, lambda tx: matters_of(tx, ["loan"]))
    assert [(each.status, each.overdue) for each in found] == [("closed", False), ("pending", True)]
    assert sound(app, case, other)


def test_only_the_granting_role_extends_or_ends_a_waiver(app, matter, day, paraph_database):
    case = matter("waiver", due=-5, owner="counsel")
    app.accounts.change_roles("sam", grant=["counsel"], actor="root")
    for name in "rita", "root", "sam":
        with pytest.raises(Forbidden):
            app.cases.postpone(case, day(9), comment="Fine.", actor=name)
    with pytest.raises(Forbidden):
        app.cancel(case, actor="sam")
    with pytest.raises(InvalidInput, match="new last day"):
        app.decide(app.cases.get(case).gate_id, "approve", actor="gina", comment="Fine.")
    extended = app.cases.postpone(case, day(9), comment="Fine.", actor="gina")
    assert (extended.status, extended.due, extended.overdue) == ("pending", day(9), False)
    with pytest.raises(Forbidden, match="cannot extend"):
        app.cases.postpone(case, day(99), comment="Longer.", actor="sam")
    assert app.cases.get(case) == extended
    paraph_database.advance(days=9)
    assert app.resume(case).gates[0].title.startswith(f"Waiver ends {day(9)}")
    assert app.cases.close(case, comment="Amended.", actor="gina").outcome == "ended"
    assert sound(app, case)


def test_a_notice_case_records_what_was_decided(app, matter, day):
    case = matter("notice", opens=day(0), owner=None)
    gate = app.cases.get(case).gate_id
    for answer in {"outcome": "met", "comment": "Yes."}, {"outcome": "renews", "comment": ""}:
        with pytest.raises(InvalidInput):
            app.decide(gate, "answer", actor="rita", answer=answer)
    with pytest.raises(InvalidInput, match="notice_given or renews"):
        app.cases.close(case, comment="Done.", actor="rita")
    with pytest.raises(InvalidInput, match="correct the register"):
        app.cases.postpone(case, day(40), comment="Later.", actor="rita")
    app.decide(gate, "answer", actor="rita", answer={"outcome": "renews", "comment": "Good."})
    assert app.cases.get(case).outcome == "renews"
    assert app.cases.find() == []


def test_people_see_only_their_own_cases(app, matter):
    hers, theirs = matter(), matter("waiver", owner="counsel")
    seen = {name: [it.thread_id for it in app.cases.find(actor=name)] for name in (PRIYA, "gina")}
    assert seen == {PRIYA: [hers], "gina": [theirs]}
    assert len(app.cases.find(actor="sam")) == len(app.cases.find(actor="rita")) == 2
    with pytest.raises(NotFound):
        app.cases.close(theirs, comment="Done.", actor=PRIYA)
    assert app.for_tenant("other").cases.find() == []
    app.accounts.change_roles("gina", grant=["user:priya nair"], actor="root")
    assert app.cases.close(hers, comment="She is away.", actor="gina").outcome == "met"


def test_nobody_can_forge_a_case(app, matter):
    case = matter()
    given = {"kind": "waiver", "title": "Anything", "due": "2040-01-01"}
    app.cases.close(case, comment="Done.", actor=PRIYA)
    for forge in (
        lambda: app.start(CASE, given),
        lambda: app.submit(CASE, given),
        lambda: app.follow_up(case, given, actor="root"),
        lambda: app.schedules.create(
            "s", CASE, given, cron="0 0 * * *", timezone="UTC", actor="root"
        ),
    ):
        with pytest.raises(InvalidInput, match="Only another thread"):
            forge()
    app.fork(case, thread_id="if", actor="rita")
    assert app.cases.find() == []


def test_dates_beyond_the_timers_reach_do_not_fail(app, matter, day):
    far, old = (matter(due=(each - day(0)).days) for each in (date.max, date(1900, 1, 1)))
    assert [(each.status, each.error) for each in app.cases.find()] == [
        ("open", None),
        ("pending", None),
    ]
    assert app.cases.close(far, comment="Done.", actor=PRIYA).outcome == "met"
    assert sound(app, far, old)


def test_a_signal_that_the_timer_beat_does_not_wake_the_case_later(app, matter, day):
    case = matter(due=0)
    app.signal(case, "open", 0, actor="someone")
    assert app.cases.postpone(case, day(5), comment="Later.", actor=PRIYA).status == "pending"


@pytest.mark.slow
def test_a_postponement_survives_any_crash(app, matter, day, sql):
    for crash in every_crash():
        case = matter("waiver", owner="counsel")
        with crash:
            app.cases.postpone(case, day(30), comment="Fine.", actor="gina")
        sql("update paraph.runs set lease_expires = now() where status = 'running'")
        moved = app.cases.postpone(case, day(30), comment="Fine.", actor="gina")
        assert (moved.status, moved.due, len(moved.decisions)) == ("pending", day(30), 1), crash
    assert sound(app, case)


def test_the_command_lists_postpones_and_closes(app, matter, day, command):
    case = matter(due=-1)
    assert f"{case}  {day(-1)}  condition  overdue" in command("cases").stdout
    assert f"Its child {case} (paraph.case) is waiting." in command("show", "loan").stdout
    common = "--comment", "So.", "--as", PRIYA
    assert f"due on {day(5)}" in command("cases", "postpone", case, day(5), *common).stdout
    assert "paraph signal" not in command("show", case).stdout
    assert json.loads(command("cases", "close", case, *common, "--json").stdout)["outcome"] == "met"


def test_the_command_that_is_offered_closes_a_notice_case(app, matter, command):
    case = matter(kind="notice", due=0)
    shown = command("show", case).stdout
    hint = shown.partition("To close it: paraph ")[2].splitlines()[0]
    chosen = hint.replace("notice_given|renews", "renews")
    command(*shlex.split(chosen), "--as", PRIYA)
    assert app.cases.get(case).outcome == "renews"
