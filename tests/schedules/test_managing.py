from datetime import datetime
from decimal import Decimal
from itertools import count
from zipfile import ZipFile

import pytest
from langgraph.func import entrypoint
from pydantic import BaseModel, Field

from paraph import Conflict, Forbidden, InvalidInput, NotFound, Workflow
from tests.schedules.cases import SWEEP, create, kinds, logged, threads, utc
from tests.support.graphs import graph


def test_a_schedule_is_created_once_and_listed(app):
    made = create(app, cron=" 30  2 * * MON ", timezone="Asia/Tokyo", labels={"desk": "fx"})
    assert (made.cron, made.status, made.created_by) == ("30 2 * * mon", "active", "sam")
    assert made.next_at.isoformat() == "2060-01-05T02:30:00+09:00"
    assert (made.input, made.labels, made.last_at) == ({"desk": "FX"}, {"desk": "fx"}, None)
    assert create(app, cron="30 2 * * mon", timezone="Asia/Tokyo", labels={"desk": "fx"}) == made
    assert app.schedules.list() == [made] == [app.schedules.get("nightly")]
    assert kinds(app) == ["created"]
    assert app.for_tenant("other").schedules.list() == []


@pytest.mark.parametrize(
    ("terms", "error", "told"),
    [
        ({"cron": "daily"}, InvalidInput, "does not have five fields. Give the minute"),
        ({"cron": "* * * * * *"}, InvalidInput, "does not have five fields"),
        ({"cron": "61 * * * *"}, InvalidInput, "has a bad minute field"),
        ({"cron": "0 0 32 * *"}, InvalidInput, "has a bad day-of-month field"),
        ({"cron": "0 0 * * ²l"}, InvalidInput, "is not plain ASCII"),
        ({"cron": None}, InvalidInput, "is empty or is not text"),
        ({"cron": "0 0 30 2 *"}, InvalidInput, "never fires.*Check its day and its month"),
        ({"cron": "0 0 */31 * mon#2"}, InvalidInput, "never fires"),
        ({"cron": "* 2 * 3 0L", "timezone": "Europe/Berlin"}, InvalidInput, "never fires"),
        ({"timezone": None}, InvalidInput, "needs a time zone"),
        ({"timezone": "new york"}, InvalidInput, "no time zone.*such as America/New_York"),
        ({"timezone": "Europe/Pariss"}, InvalidInput, "such as Europe/Paris"),
        ({"timezone": "localtime"}, InvalidInput, "no time zone"),
        ({"timezone": "../UTC"}, InvalidInput, "no time zone"),
        ({"workflow": "swep"}, NotFound, "no workflow named 'swep'. Choose from sweep"),
        ({"input": {}}, InvalidInput, "input of 'sweep' is invalid.*desk"),
        ({"input": {"desk": object()}}, InvalidInput, "input of 'sweep' is invalid"),
        ({"input": [1]}, InvalidInput, "input of 'sweep' is invalid"),
        ({"time_field": "when"}, InvalidInput, "input of 'sweep' is invalid.*when"),
        ({"time_field": "desk"}, InvalidInput, "sets the field 'desk'"),
        ({"labels": {"schedule": "x"}}, InvalidInput, "sets the label 'schedule' itself"),
        ({"labels": {str(n): "x" for n in range(31)}}, InvalidInput, "adds two of its own"),
        ({"labels": {"a": 1}}, InvalidInput, "is not text"),
        ({"overlap": "queue"}, InvalidInput, "Choose from allow, skip"),
        ({"missed": None}, InvalidInput, "Choose from latest, all, skip"),
        ({"priority": 1001}, InvalidInput, "from -1000 to 1000"),
        ({"name": ""}, InvalidInput, "name is empty"),
        ({"name": "n" * 101}, InvalidInput, "up to 100 characters"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_stored(app, sql, terms, error, told):
    with pytest.raises(error, match=told):
        create(app, **terms)
    assert sql("select from paraph.schedules union all select from paraph.events") == []


def test_a_name_that_is_taken_is_refused_with_what_differs(app):
    made = create(app)
    with pytest.raises(Conflict, match=r"differs in: cron, input\. Delete it first"):
        create(app, cron="0 3 * * *", input={"desk": "Rates"})
    assert app.schedules.list() == [made] and kinds(app) == ["created"]


@pytest.mark.parametrize("name", ["nightly", "\0", None])
def test_an_unknown_name_is_not_found(app, name):
    for change in (app.schedules.pause, app.schedules.resume, app.schedules.delete):
        with pytest.raises(NotFound, match="There is no schedule named"):
            change(name, actor="sam")


def test_a_pause_starts_nothing_and_is_not_caught_up(app, go_to):
    create(app, missed="all")
    for _ in range(2):
        assert app.schedules.pause("nightly", actor="sam").next_at is None
    assert create(app, missed="all").status == "paused"
    go_to("01-04 12:00")
    assert app.schedules.start_due() == app.schedules.problems() == []
    for _ in range(2):
        assert app.schedules.resume("nightly", actor="sam").next_at == utc("01-05 02:30")
    assert app.schedules.start_due() == []
    assert kinds(app) == ["created", "paused", "missed", "resumed"]
    assert [(each["count"], each["reason"]) for each in logged(app, "missed")] == [(3, "paused")]
    go_to("01-05 02:30")
    assert app.schedules.start_due() == ["nightly-20600105T0230Z"]


def test_a_deleted_schedule_leaves_its_runs_and_its_name_starts_afresh(app, go_to):
    create(app)
    go_to("01-02 02:30")
    app.schedules.start_due()
    app.schedules.delete("nightly", actor="sam")
    assert app.schedules.list() == []
    assert create(app, input={"desk": "Rates"}).last_thread_id is None
    assert app.schedules.start_due() == []
    go_to("01-03 02:30")
    app.schedules.start_due()
    assert [app.resume(each).state.desk for each in threads(app)] == ["FX", "Rates"]
    go_to("01-04 12:00")
    app.schedules.delete("nightly", actor="sam")
    assert kinds(app) == ["created", "deleted", "created", "missed", "deleted"]


def test_only_its_creator_or_an_administrator_changes_a_schedule(app):
    roles = {"ada": "admin", "sam": "submitter", "sue": "submitter", "rita": "reviewer"}
    for name, role in roles.items():
        app.accounts.add(name, [role], actor="ada")
    with pytest.raises(Forbidden, match="rita may not create a schedule"):
        create(app, actor="rita")
    create(app, actor="SAM")
    for name in ("sue", "rita"):
        for change in (app.schedules.pause, app.schedules.resume, app.schedules.delete):
            with pytest.raises(Forbidden, match="takes the role admin"):
                change("nightly", actor=name)
    app.schedules.pause("nightly", actor="sam")
    app.schedules.delete("nightly", actor="ada")
    assert kinds(app) == ["created", "paused", "deleted"]


def test_a_typed_input_keeps_its_types_and_gets_new_defaults(open_app, go_to):
    numbers = count()

    class Limit(BaseModel):
        amount: Decimal

    class Check(BaseModel):
        limit: Limit
        scan: bytes
        since: datetime
        number: int = Field(default_factory=lambda: next(numbers))

    app = open_app(Workflow("check", graph("START a", state=Check, a=lambda state: None)))
    given = Check(limit=Limit(amount=Decimal("1.10")), scan=b"\xff\0", since=utc("01-01 00:00"))
    create(app, workflow="check", input=given, missed="all")
    go_to("01-03 12:00")
    states = [app.resume(each).state for each in app.schedules.start_due()]
    assert [each.model_copy(update={"number": 0}) for each in states] == [given, given]
    assert 0 < states[0].number < states[1].number


def test_an_entrypoint_takes_any_value(open_app, go_to):
    @entrypoint()
    def double(number: int) -> int:
        return number * 2

    app = open_app(Workflow("double", double))
    assert create(app, workflow="double", input=21).input == 21
    go_to("01-02 02:30")
    assert [app.resume(each).output for each in app.schedules.start_due()] == [42]


def test_the_input_is_in_no_log_or_pack_and_goes_with_the_schedule(app, go_to, sql, tmp_path):
    for name in ("nightly", "twin"):
        create(app, name, input={"desk": "Jane Doe"}, labels={"who": "Jane Doe"})
    assert len({each["digest"] for each in logged(app, "created")}) == 2, "It is salted."
    app.schedules.delete("twin", actor="sam")
    app.start("sweep", {"desk": "FX"}, thread_id="other")
    app.audit.export(tmp_path / "pack.zip", "other", actor="ada")
    with ZipFile(tmp_path / "pack.zip") as pack:
        assert any(name.endswith("/schedules.jsonl") for name in pack.namelist())
        assert not any(b"Jane" in pack.read(name) for name in pack.namelist())
    assert app.retention.search("Jane Doe") == []

    go_to("01-02 02:30")
    (thread,) = app.schedules.start_due()
    assert [each.thread_id for each in app.retention.search("Jane Doe")] == [thread]
    app.retention.erase(thread, reason="Asked.", actor="ada")
    assert app.schedules.get("nightly").input == {"desk": "Jane Doe"}
    app.schedules.delete("nightly", actor="sam")
    assert sql("select from paraph.schedules") == []
    assert sql("select from paraph.event_contents where position('Jane' in body) > 0") == []
    assert app.audit.verify().ok


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ("update paraph.schedules set cron = '0 0 1 1 *'", "in its field 'cron'"),
        ("update paraph.schedules set paused = true", "in its field 'paused'"),
        ("update paraph.schedules set actor = 'ada'", "in its field 'actor'"),
        ("update paraph.schedules set digest = 'other'", "in its field 'digest'"),
        ("delete from paraph.schedules", "is missing"),
    ],
)
def test_a_change_off_the_record_fails_verification(app, sql, change, told):
    create(app)
    app.schedules.pause("nightly", actor="sam")
    assert app.audit.verify().ok
    app.schedules.resume("nightly", actor="sam")
    assert app.audit.verify().ok
    sql(change)
    verdict = app.audit.verify()
    assert not verdict.ok and "The schedule 'nightly'" in str(verdict) and told in str(verdict)


def test_an_input_that_was_changed_off_the_record_starts_no_run(open_app, go_to, sql):
    create(app := open_app(SWEEP))
    sql("""update paraph.schedules set content = '{"input":{"desk":"x"},"labels":{}}'""")
    go_to("01-02 02:30")
    assert app.schedules.start_due() == []
    assert "off the record" in app.schedules.get("nightly").problem
    app.schedules.delete("nightly", actor="sam")
