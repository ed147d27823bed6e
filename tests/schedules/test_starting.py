"""What each occurrence starts: on time, after an outage, in an overlap, and when it cannot."""

from datetime import timedelta

import pytest
from langgraph.graph import END
from psycopg.conninfo import conninfo_to_dict
from pydantic import BaseModel, field_validator

from paraph import Workflow
from paraph.engine import launching
from paraph.nodes import approval
from paraph.schedules import queries
from paraph.storage.database import Transaction
from tests.schedules.cases import SWEEP, Sweep, create, kinds, logged, threads, utc
from tests.support.graphs import flow, graph

FIRST = "nightly-20600102T0230Z"


def test_an_occurrence_starts_one_run_and_not_before_its_time(app, go_to, sql):
    app.accounts.add("sam", ["submitter", "admin"], actor="sam")
    create(app, timezone="Europe/Berlin", labels={"desk": "fx"}, priority=7, time_field="as_of")
    go_to("01-02 01:29")
    assert app.schedules.start_due() == []
    go_to("01-02 01:30")
    (thread,) = app.schedules.start_due()
    assert (thread, app.schedules.start_due()) == ("nightly-20600102T0130Z", [])
    assert sql("select status, submitter, priority from paraph.runs") == [("queued", "sam", 7)]
    run = app.resume(thread)
    assert (run.status, run.state.as_of.isoformat()) == ("done", "2060-01-02T02:30:00+01:00")
    assert run.labels == {"desk": "fx", "occurrence": "2060-01-02T01:30:00Z", "schedule": "nightly"}
    assert app.events(thread)[0].content["actor"] == {"name": "sam", "identified_by": "schedule"}
    schedule = app.schedules.get("nightly")
    assert (schedule.last_at, schedule.last_thread_id) == (utc("01-02 01:30"), thread)
    assert schedule.next_at == utc("01-03 01:30") and kinds(app) == ["created"]
    assert app.audit.verify().ok


def test_with_nothing_due_a_turn_is_one_query_on_an_index(app, sql, monkeypatch):
    create(app)
    asked, rows = [], Transaction.rows
    monkeypatch.setattr(
        Transaction, "rows", lambda tx, query: asked.append(query) or rows(tx, query)
    )
    assert (app.schedules.start_due(), asked) == ([], [queries.DUE])
    sql("set enable_seqscan = off")
    plan = [line for (line,) in sql(f"explain {queries.DUE % {'tenant': repr('default')}}")]
    assert any("Index Cond" in line and "next_at <=" in line for line in plan), plan


@pytest.mark.parametrize(
    ("missed", "back_at", "days", "passed_over"),
    [
        ("latest", "01-05 12:00", [5], 3),
        ("all", "01-05 12:00", [2, 3, 4, 5], 0),
        ("skip", "01-05 12:00", [], 4),
        ("skip", "01-05 02:32", [5], 3),
    ],
)
def test_after_an_outage(app, go_to, missed, back_at, days, passed_over):
    create(app, missed=missed)
    go_to(back_at)
    assert app.schedules.get("nightly").status == "overdue"
    assert app.schedules.start_due() == [f"nightly-2060010{day}T0230Z" for day in days]
    schedule = app.schedules.get("nightly")
    assert (schedule.status, schedule.next_at) == ("active", utc("01-06 02:30"))
    spans = [
        (each["first"][:16], each["last"][:16], each["count"], each["reason"])
        for each in logged(app, "missed")
    ]
    span = ("2060-01-02T02:30", f"2060-01-0{1 + passed_over}T02:30", passed_over, "late")
    assert spans == ([span] if passed_over else [])
    if passed_over:
        assert schedule.passed_over.startswith(f"{passed_over} occurrences from 2060-01-02 02:30")


def test_a_long_outage_takes_a_bounded_turn(app, go_to):
    create(app, "each", cron="* * * 1-6 *", missed="all")
    create(app, "last", cron="* * * 1-6 *")
    go_to("12-01 00:00")
    first, second = app.schedules.start_due(), app.schedules.start_due()
    assert [each for each in first if each.startswith("last")] == ["last-20600630T2359Z"]
    assert (len(first), len(second), len(set(first + second))) == (51, 50, 101)
    assert [each["count"] for each in logged(app, "missed")] == [None]
    assert app.schedules.get("last").passed_over.startswith("Over 10,000 occurrences")


@pytest.mark.parametrize("overlap", ["allow", "skip"])
def test_while_the_last_run_waits_at_a_gate(open_app, go_to, overlap):
    app = open_app(flow("START sign", sign=approval(show="report", approve=END)))
    create(app, workflow="flow", input={}, overlap=overlap)
    go_to("01-02 02:30")
    (gate,) = app.resume(*app.schedules.start_due()).gates
    go_to("01-03 02:30")
    assert len(app.schedules.start_due()) == (overlap == "allow")
    skipped = [(each["occurrence"][:16], each["running"]) for each in logged(app, "skipped")]
    assert skipped == ([("2060-01-03T02:30", FIRST)] if overlap == "skip" else [])
    app.decide(gate.id, "approve", actor="ann")
    app.resume(FIRST)
    assert app.schedules.start_due() == [], "A skipped occurrence is not made up for."
    go_to("01-04 02:30")
    assert app.schedules.start_due() == ["nightly-20600104T0230Z"]


@pytest.mark.parametrize("status", ["failed", "cancelled", "erased"])
def test_a_run_that_has_stopped_is_no_overlap_and_is_not_started_again(open_app, go_to, status):
    app = open_app(flow("START divide", divide=lambda state: 1 / 0))
    create(app, workflow="flow", input={}, overlap="skip")
    go_to("01-02 02:30")
    app.resume(*app.schedules.start_due())
    if status == "cancelled":
        app.cancel(FIRST, actor="sam")
    elif status == "erased":
        app.retention.erase(FIRST, reason="Asked.", actor="ada")
    assert (app.get(FIRST).status, app.schedules.start_due()) == (status, [])
    go_to("01-03 02:30")
    assert app.schedules.start_due() == ["nightly-20600103T0230Z"]


@pytest.mark.parametrize("server_zone", ["UTC", "Europe/Berlin"])
@pytest.mark.parametrize(
    ("night", "daily", "hourly"),
    [
        ("03-28", ["03:00+02:00"], ["01:30+01:00", "03:30+02:00", "04:30+02:00"]),
        ("10-31", ["02:30+02:00"], ["02:30+02:00", "02:30+01:00", "03:30+01:00"]),
    ],
)
def test_at_a_change_of_daylight_saving(
    open_app, go_to, sql, database_url, server_zone, night, daily, hourly
):
    sql(f"alter database {conninfo_to_dict(database_url)['dbname']} set timezone = '{server_zone}'")
    app, seen = open_app(SWEEP), {"daily": [], "hourly": []}
    go_to(f"{night} 00:01")
    for name, cron in (("daily", "30 2 * * *"), ("hourly", "30 * * * *")):
        create(app, name, cron=cron, timezone="Europe/Berlin", time_field="as_of")
    for minutes in range(20, 180, 15):
        now = utc(f"{night} 00:00") + timedelta(minutes=minutes)
        go_to(f"{now:%m-%d %H:%M}")
        for thread in app.schedules.start_due():
            as_of = app.resume(thread).state.as_of
            assert now - as_of == timedelta(minutes=5)
            seen[thread.partition("-")[0]].append(as_of.isoformat(timespec="minutes")[11:])
    assert seen == {"daily": daily, "hourly": hourly} and kinds(app) == ["created"] * 2


@pytest.mark.parametrize("desk", ["FX", "Rates"])
@pytest.mark.parametrize("at_the_last_moment", [False, True])
def test_a_thread_that_has_taken_the_id_does_not_stand_for_the_run(
    app, go_to, monkeypatch, desk, at_the_last_moment
):
    def take(*args, **options):
        monkeypatch.setattr(launching, "create", real)
        app.submit("sweep", {"desk": desk}, thread_id=FIRST, actor="sue")
        return args and real(*args, **options)

    real = launching.create
    create(app)
    if at_the_last_moment:
        monkeypatch.setattr(launching, "create", take)
    else:
        take()
    go_to("01-02 02:30")
    assert app.schedules.start_due() == [f"{FIRST}-2"]
    assert app.get(f"{FIRST}-2").submitter == "sam" and len(threads(app)) == 2


@pytest.mark.parametrize("change", ["pause", "pause and resume", "delete", "delete and create"])
def test_a_change_that_commits_first_leaves_no_run(app, go_to, monkeypatch, change):
    def overtaken(*args, **options):
        for step in change.split(" and "):
            create(app) if step == "create" else getattr(app.schedules, step)(
                "nightly", actor="sam"
            )
        return real(*args, **options)

    real = launching.create
    create(app)
    go_to("01-02 02:30")
    monkeypatch.setattr(launching, "create", overtaken)
    assert app.schedules.start_due() == threads(app) == []
    assert "blocked" not in kinds(app)


def test_a_process_without_the_workflow_leaves_it_and_starts_the_others(app, open_app, go_to):
    other = open_app(flow("START a", a=lambda state: None))
    create(app)
    create(other, "later", "flow", {}, cron="0 3 * * *")
    go_to("01-02 04:00")
    assert other.schedules.start_due() == ["later-20600102T0300Z"]
    assert [(p.schedule, p.kind) for p in other.schedules.problems()] == [
        ("nightly", "cannot_start")
    ]
    assert "worker is running, and that it has the workflow 'sweep'" in create(app).problem
    assert app.schedules.start_due() == [FIRST]


class Stricter(Sweep):
    region: str


class Faulty(BaseModel):
    desk: str

    @field_validator("desk")
    @classmethod
    def known(cls, desk):
        return {"Rates": "Rates"}[desk]


@pytest.mark.parametrize(("state", "told"), [(Stricter, "region.*Deploy a"), (Faulty, "KeyError")])
def test_input_that_a_new_version_refuses_blocks_it_alone(app, open_app, go_to, state, told):
    newer = Workflow("sweep", graph("START a", state=state, a=lambda state: None), version=2)
    deployed = open_app(newer, flow("START a", a=lambda state: None))
    create(app)
    create(deployed, "later", "flow", {}, cron="0 3 * * *")
    assert [p.kind for p in deployed.schedules.problems()] == ["cannot_start"]
    go_to("01-02 03:00")
    assert deployed.schedules.start_due() + deployed.schedules.start_due() == [
        "later-20600102T0300Z"
    ]
    (problem,) = deployed.schedules.problems()
    assert problem.kind == "blocked" and all(part in problem.message for part in told.split(".*"))
    assert len(logged(app, "blocked")) == 1 and "FX" not in str(app.schedules.log())
    assert app.schedules.start_due() == [FIRST]
    assert app.schedules.get("nightly").problem is None


def test_a_disabled_creator_blocks_it_until_they_are_enabled(app, go_to):
    app.accounts.add("ada", ["admin"], actor="ada")
    app.accounts.add("sam", ["submitter"], actor="ada")
    create(app)
    app.accounts.disable("sam", actor="ada")
    for day in (2, 3):
        go_to(f"01-0{day} 02:30")
        assert app.schedules.start_due() == []
    schedule = app.schedules.get("nightly")
    assert schedule.status == "blocked" and "Its creator, sam, is disabled" in schedule.problem
    app.accounts.enable("sam", actor="ada")
    assert app.schedules.start_due() == ["nightly-20600103T0230Z"]
    assert kinds(app) == ["created", "blocked", "missed"] and app.audit.verify().ok


@pytest.mark.parametrize("missed", ["latest", "all"])
def test_what_was_due_before_a_restore_is_not_started_again(app, go_to, missed):
    """The database is as a backup from before the first occurrence would have it."""
    create(app, missed=missed)
    go_to("01-03 12:00")
    app.audit.declare_restore(actor="operator")
    assert app.schedules.start_due() == []
    assert [(each["count"], each["reason"]) for each in logged(app, "missed")] == [(2, "restored")]
    assert "restored from a backup" in app.schedules.get("nightly").passed_over
    go_to("01-04 02:30")
    assert app.schedules.start_due() == ["nightly-20600104T0230Z"]


def test_each_tenant_starts_its_own(app, go_to):
    create(theirs := app.for_tenant("theirs"))
    go_to("01-02 12:00")
    assert app.schedules.start_due() == app.schedules.problems() == []
    (problem,) = app.schedules.problems(all_tenants=True)
    assert (problem.tenant, problem.kind) == ("theirs", "overdue")
    assert theirs.schedules.start_due() == [FIRST] and threads(app) == []
