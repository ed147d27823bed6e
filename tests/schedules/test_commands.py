import json

from tests.schedules.cases import create

CODE = {"PARAPH_WORKFLOWS": "tests.schedules.cases:SWEEP"}
WHEN = ("--cron", "30 2 * * *", "--timezone", "Europe/Berlin")


def test_a_schedule_from_its_creation_to_its_deletion(command, app):
    name, given = "[red]nightly", ("--input", '{"desk": "FX"}', "--label", "desk=fx", "--as", "sam")
    made = command("schedules", "create", name, CODE["PARAPH_WORKFLOWS"], *WHEN, *given)
    assert made.stdout == f"Schedule {name} is active. Its next run is at 2060-01-02 02:30 CET.\n"
    assert "A worker needs its code" in made.stderr
    assert (
        f"{name}  sweep     30 2 * * * Europe/Berlin  active" in command("schedules", "list").stdout
    )
    paused = json.loads(command("schedules", "pause", name, "--json").stdout)
    assert (paused["status"], paused["labels"]) == ("paused", {"desk": "fx"})
    assert "is active" in command("schedules", "resume", name).stdout
    assert "Add --yes" in command("schedules", "delete", name, code=2).stderr
    command("schedules", "delete", name, "--yes", "--as", "ada")
    assert command("schedules", "list", "--json").stdout == "[]\n"
    assert command("schedules", "log", name).stdout.split()[-3:] == ["deleted", "by", "ada"]


def test_bad_input_is_one_line(command, app):
    for wrong, told in [(("--label", "desk"), "NAME=VALUE"), (("--missed", "some"), "latest, all")]:
        refused = command("schedules", "create", "n", "sweep", *WHEN, *wrong, env=CODE, code=2)
        assert told in refused.stderr and refused.stderr.count("\n") == 1
    assert app.schedules.list() == []


def test_the_doctor_names_an_overdue_schedule(command, app, go_to):
    create(app)
    assert command("doctor", "--json", env=CODE).stdout == "[]\n"
    go_to("01-02 05:30")
    assert "nightly   overdue  An occurrence has been due for 3 hours" in (
        command("doctor", env=CODE, code=1).stdout
    )
    (found,) = json.loads(command("doctor", "--json", code=1).stdout)
    assert (found["schedule"], found["kind"], found["thread_id"]) == (
        "nightly",
        "cannot_start",
        None,
    )


def test_any_text_in_an_input_can_be_listed(command, app):
    create(app, input={"desk": "a\0b\ud800"})
    (listed,) = json.loads(command("schedules", "list", "--json").stdout)
    assert listed["input"] == {"desk": "a\0b\ud800"}
