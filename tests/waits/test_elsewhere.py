"""What-ifs, moves, erasure, holds and verification, on runs that wait."""

import pytest
from langgraph.graph import END

from paraph import Conflict
from paraph.nodes import approval, sleep, wait_for
from tests.support import outside
from tests.support.cases import DAY, acting, awaiting, case, note, part, sound
from tests.support.graphs import decide, finished, open_at, start

P1, P2 = {"number": "P1"}, {"number": "P2"}


def test_a_what_if_passes_its_timers_and_leaves_its_source_asleep(open_app):
    app = open_app(case("START nap", nap=sleep(365 * DAY, then="act"), act=acting("open")))
    asleep = start(app)
    finished(app.fork("t", thread_id="w", actor="mo"))
    assert (app.get("t").waits, outside.seen("world")) == (asleep.waits, [])
    sound(app, "w")


def test_a_what_if_of_an_endless_loop_comes_to_rest(open_app):
    app = open_app(case("START nap", "look nap", nap=sleep(DAY, then="look"), look=note("look")))
    start(app)
    assert len(app.fork("t", thread_id="w", actor="mo").state.notes) == 10
    assert len(app.resume("w", now=True).state.notes) == 11


def test_a_what_if_has_its_own_signals_and_can_be_timed_out_at_once(open_app):
    app = open_app(awaiting())
    start(app)
    for name in ("other", "none"):
        assert app.fork("t", thread_id=name, actor="mo").waits[0].signal == "passport"
    app.signal("other", "passport", P2, actor="mo")
    assert finished(app.resume("other")).passport.number == "P2"
    assert finished(app.resume("none", now=True)).notes == ["late"]
    assert app.resume("t", now=True).waits[0].signal == "passport"
    sound(app, "none")


def test_a_what_if_from_a_step_has_the_signals_that_were_kept_then(open_app):
    sign, wait = approval(show="name", approve="wait"), wait_for("passport", into="passport")
    app = open_app(case("START sign", sign=sign, wait=wait))
    start(app)
    app.signal("t", "passport", P1, actor="portal", attachments=[b"scan"])
    finished(decide(app))
    (step,) = [each.seq for each in app.history.steps("t") if "sign" in each.nodes]
    assert finished(app.fork("t", step=step, thread_id="w", actor="mo")).passport.number == "P1"
    sound(app, "w")


@pytest.mark.parametrize("name", ["nap", "rest"])
@pytest.mark.parametrize("days", [10, 14])
def test_a_moved_timer_keeps_the_time_it_has_served(open_app, paraph_database, name, days):
    (before,) = start(open_app(case("START nap", nap=sleep(10 * DAY)))).waits
    paraph_database.advance(days=9)
    app = open_app(case(f"START {name}", version=2, **{name: sleep(days * DAY)}))
    app.deploys.move("t", actor="root", nodes={} if name == "nap" else {"nap": name})
    assert app.resume("t").waits[0].until == before.until + (days - 10) * DAY
    paraph_database.advance(days=days - 9)
    finished(app.resume("t"))
    assert app.audit.verify().ok


def test_a_move_gives_back_a_signal_that_its_step_had_taken(open_app):
    def version(number, *edges, **more):
        wait = wait_for("passport", into="passport", then="sign")
        inner = part(*edges, wait=wait, sign=approval(show="passport", approve=END), **more)
        return case("START inner", version=number, inner=inner)

    old = open_app(version(1, "START wait"))
    start(old)
    old.signal("t", "passport", P1, actor="portal")
    assert open_at(old.resume("t")) == ["sign"]
    app = open_app(version(2, "START first", "first wait", first=note("first")))
    app.deploys.move("t", actor="root")
    assert app.resume("t").gates[0].shows == {"passport": P1}
    assert app.audit.verify().ok


@pytest.mark.parametrize(
    ("days", "sent_on", "late", "route"),
    [(10, 11, True, "late"), (20, 11, True, "got"), (5, 7, False, "got")],
)
def test_a_sender_is_told_the_truth_between_a_move_and_the_next_step(
    open_app, paraph_database, days, sent_on, late, route
):
    start(open_app(awaiting()))
    app = open_app(awaiting(version=2, timeout=days * DAY))
    app.deploys.move("t", actor="root")
    paraph_database.advance(days=sent_on)
    assert app.signal("t", "passport", P1, actor="portal").late == late
    assert finished(app.resume("t")).notes == [route]


def test_a_move_does_not_start_a_run_before_its_time(open_app, paraph_database):
    at = paraph_database.now() + 30 * DAY
    open_app(case("START a", a=note("a"))).submit("flow", {}, thread_id="t", at=at)
    app = open_app(case("START b", version=2, b=note("b")))
    app.deploys.move("t", actor="root")
    assert app.resume("t").waits[0].until == at
    paraph_database.advance(days=30)
    assert finished(app.resume("t")).notes == ["b"]


def test_erasure_takes_signals_labels_and_files_and_a_hold_stops_no_clock(
    open_app, paraph_database, sql
):
    app = open_app(awaiting(then="got"))
    app.start("flow", {}, thread_id="t", labels={"customer": "Zephyr-104"})
    app.signal("t", "passport", {"number": "Quokka77"}, actor="portal", attachments=[b"scan"])
    assert "signals" in app.retention.search("Quokka77")[0].places
    assert "labels" in app.retention.search("Zephyr-104")[0].places
    app.start("flow", {}, thread_id="held")
    app.retention.hold("held", reason="A dispute.", actor="root")
    app.retention.erase("t", actor="root", reason="Asked to.")
    for table in ("signals", "labels", "attachments"):
        assert sql(f"select from paraph.{table}") == []
    assert app.get("t").labels == {} and app.retention.search("Quokka77", "Zephyr-104") == []
    with pytest.raises(Conflict, match="is erased"):
        app.signal("t", "passport", P1, actor="portal")
    paraph_database.advance(days=11)
    assert app.resume("t").status == "erased"
    assert finished(app.resume("held")).notes == ["late"]
    assert app.audit.verify().ok


@pytest.mark.parametrize(
    "change",
    [
        "update paraph.signals set actor = 'someone'",
        "update paraph.signals set at = at - interval '1 second'",
        "update paraph.signals set content = replace(encode(content, 'escape'), 'P1', 'P2')::bytea",
        "delete from paraph.signals",
        "update paraph.labels set value = 'C-2'",
        "delete from paraph.labels",
        "update paraph.ledger set result = '{}' where kind = 'wait'",
        "delete from paraph.run_attachments",
    ],
)
def test_verification_finds_a_changed_signal_label_or_wait(open_app, sql, change):
    app = open_app(awaiting())
    app.start("flow", {}, thread_id="t", labels={"customer": "C-1"})
    app.signal("t", "passport", P1, actor="portal", attachments=[b"scan"])
    assert app.audit.verify().ok
    sql(change)
    assert not app.audit.verify().ok


def in_subgraph(version, *edges, **nodes):
    return case("START inner", version=version, inner=part(*edges, **nodes))


def test_a_cooling_off_period_counts_from_an_approval_that_a_move_asks_for_anew(
    open_app, paraph_database
):
    nodes = {"sign": approval(show="name", approve="nap"), "nap": sleep(14 * DAY)}
    old, app = (open_app(in_subgraph(number, "START sign", **nodes)) for number in (1, 2))
    start(old)
    decide(old)
    app.deploys.move("t", actor="root")
    app.resume("t")
    paraph_database.advance(days=15)
    run = decide(app)
    assert run.waits[0].until == run.decisions[-1].at + 14 * DAY


def test_a_timer_keeps_its_time_when_its_subgraph_gains_a_step(open_app, paraph_database):
    before = start(open_app(in_subgraph(1, "START nap", nap=sleep(10 * DAY)))).waits
    paraph_database.advance(days=9)
    app = open_app(in_subgraph(2, "START new", "new nap", new=note("new"), nap=sleep(10 * DAY)))
    app.deploys.move("t", actor="root")
    assert app.resume("t").waits == before and app.audit.verify().ok


def test_a_what_if_has_the_signal_that_a_parallel_branch_had_taken(open_app):
    inner = part("START sign", sign=approval(show="name", approve=END))
    wait = wait_for("passport", into="passport")
    app = open_app(case("START wait", "START inner", wait=wait, inner=inner))
    start(app)
    app.signal("t", "passport", P1, actor="portal")
    app.resume("t")
    finished(decide(app))
    (step,) = [each.seq for each in app.history.steps("t") if "inner/sign" in each.nodes]
    assert finished(app.fork("t", step=step, actor="mo")).passport.number == "P1"
