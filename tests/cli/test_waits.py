"""Timers, signals, labels and undo through the command, each call in a process of its own."""

import hashlib
import json
import shlex

import pytest

from tests.cli.onboarding import WORKFLOWS, opened, to_checker
from tests.support import outside

PASSPORT = '{"holder": "Zoë"}'


@pytest.fixture
def app(open_app, monkeypatch):
    monkeypatch.setenv("PARAPH_WORKFLOWS", "tests.cli.onboarding:WORKFLOWS")
    return open_app(*WORKFLOWS)


@pytest.fixture
def scan(tmp_path):
    (path := tmp_path / "scan.pdf").write_bytes(b"%PDF\r\n\x00\xff")
    return path


def digest(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def start(app, name, thread_id="t", **options):
    return app.start(name, {}, thread_id=thread_id, actor="sam", **options)


def test_a_signal_carries_the_run_on_and_is_taken_once(app, command, scan):
    printed = command("run", "onboarding", "--thread", "t", "--label", "customer=C=104").stdout
    assert "Labels: customer=C=104" in printed and "waits for the signal 'passport'" in printed
    assert "paraph signal t passport VALUE" in printed and "--now" not in printed

    send = ["signal", "t", "passport", PASSPORT, "--key", "k", "--attach", scan, "--as", "portal"]
    printed = command(*send).stdout
    assert "The signal 'passport' was taken." in printed and "paraph approve" in printed
    assert "portal, " in printed and f"signal passport (taken): {PASSPORT}" in printed
    assert f"attachment {digest(scan)}" in printed and "It expires at " in printed
    assert app.attachment("t", app.get("t").state.scans[0]) == scan.read_bytes()

    assert "is a repeat" in command(*send).stdout
    said = json.loads(command(*send, "--json").stdout)
    assert (said["status"], said["signal"]["repeat"]) == ("waiting", True)
    (signal,) = json.loads(command("show", "t", "--json").stdout)["signals"]
    assert (signal["actor"], signal["status"]) == ("portal", "taken")


def test_early_signals_are_kept_and_each_is_read_as_its_field_wants(app, command, paraph_database):
    start(app, "fields")
    printed = command("signal", "t", "note", "01234").stdout
    assert "is kept for later" in printed and "'cool' sleeps until" in printed
    assert "paraph resume t\n" in printed and "--now" not in printed
    command("signal", "t", "count", "--", "-7")
    paraph_database.advance(days=3)
    assert "is done" in command("signal", "t", "tier", "2").stdout
    state = app.get("t").state
    assert (state.note, state.count, state.tier) == ("01234", -7, "2")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_gives_the_same_value_however_it_was_saved(app, command, tmp_path, encoding):
    file = tmp_path / "value.txt"
    for name, signal, content in (("onboarding", "passport", PASSPORT), ("fields", "note", "Zoë")):
        start(app, name, name)
        file.write_bytes(f"{content}\r\n".encode(encoding))
        command("signal", name, signal, f"@{file}", "--detach")
    assert app.signals("onboarding")[0].value == {"holder": "Zoë"}
    assert app.signals("fields")[0].value == "Zoë"
    assert app.get("onboarding").status == "queued"


def test_a_bad_signal_is_refused_and_nothing_is_stored(app, command, tmp_path):
    (empty := tmp_path / "empty.json").touch()
    start(app, "onboarding")
    for words, cause in (
        (["pasport", PASSPORT], "Choose from 'passport', 'review'"),
        (["passport", "{holder: Zoë}"], "is not JSON"),
        (["passport", "{}"], "holder"),
        (["passport", f"@{empty}"], "empty.json is empty"),
        (["passport", PASSPORT, "--attach", "nowhere.pdf"], "nowhere.pdf cannot be read"),
    ):
        assert cause in command("signal", "t", *words, code=2).stderr
    assert app.signals("t") == []
    assert "waits for the signal 'passport'" in command("answer", "t", "Zoë", code=2).stderr


def test_a_late_signal_says_whether_it_was_kept(app, command, paraph_database):
    start(app, "onboarding", "once")
    start(app, "chasing", "again")
    paraph_database.advance(days=11)
    assert "too late" in command("signal", "once", "passport", PASSPORT, code=2).stderr
    printed = command("signal", "again", "note", "Here it is").stdout
    assert "came late" in printed and "signal note (late, kept" in printed


def test_a_signal_does_not_try_a_failed_run_again(app, command):
    start(app, "broken")
    done = command("signal", "t", "go", code=1)
    assert "is kept for later" in done.stdout and "paraph resume t" in done.stderr
    assert outside.seen("act") == ["break down"]


def test_a_what_if_is_offered_a_way_past_its_time_out(app, command):
    start(app, "onboarding")
    app.fork("t", thread_id="what-if", actor="sam")
    _, *words = shlex.split(command("show", "what-if").stdout.splitlines()[-1])
    assert words == ["resume", "what-if", "--now"]
    assert "is done" in command(*words).stdout


def test_a_run_starts_at_a_time_that_has_a_zone(app, command):
    later = ["run", "question", "--thread", "t", "--at"]
    assert "has no time zone" in command(*later, "2090-03-01T09:00", code=2).stderr
    assert "ISO 8601" in command(*later, "01/03/2090", code=2).stderr
    assert app.runs() == []
    printed = command(*later, "2090-03-01T09:00+01:00").stdout
    assert "It waits to start until 2090-03-01 08:00:00 UTC." in printed and "--now" not in printed


def test_labels_find_runs_and_gates(app, command):
    start(app, "question", "a", labels={"customer": "C-1", "desk": "[red]Rome"})
    start(app, "question", "b", labels={"customer": "C-2", "desk": "[red]Rome"})
    both = ["--label", "desk=[red]Rome", "--label", "customer=C-2"]
    for listing in ("runs", "queue"):
        found = json.loads(command(listing, *both, "--json").stdout)
        assert [each["thread_id"] for each in found] == ["b"]
        assert "customer=C-1, desk=[red]Rome" in command(listing).stdout
    assert "customer=VALUE" in command("runs", "--label", "customer", code=2).stderr
    assert "two values" in command("runs", "--label", "a=1", "--label", "a=2", code=2).stderr


def test_decisions_and_answers_take_attachments(app, command, scan):
    start(app, "question", "q")
    command("answer", "q", "Because", "--attach", scan)
    assert app.get("q").state.scans == [digest(scan)]
    to_checker(app)
    printed = command("reject", "t", "--attach", scan, "--as", "raj", "--detach").stdout
    assert f"attachment {digest(scan)}" in printed and "is queued" in printed


@pytest.mark.parametrize("registered", [False, True])
def test_a_maker_is_neither_offered_nor_allowed_the_check(app, command, registered):
    for name in ("rita", "raj") * registered:
        app.accounts.add(name, ["reviewer"], actor="setup")
    gate = to_checker(app)
    assert "Nothing is waiting" in command("queue", "--as", "Rita").stdout
    assert "Nothing is waiting" in command("queue", "--mine", env={"LOGNAME": "rita"}).stdout
    assert gate.id in command("queue", "--as", "raj").stdout
    assert "someone other than rita" in command("show", "t").stdout
    assert "needs a different person" in command("approve", "t", "--as", "rita", code=2).stderr
    assert "paraph signal t review\n" in command("approve", "t", "--as", "raj").stdout


def test_an_expired_gate_offers_and_takes_no_decision(app, command, paraph_database):
    to_checker(app)
    paraph_database.advance(days=4)
    printed = command("show", "t").stdout
    assert "It expired at" in printed and "paraph approve" not in printed
    assert "The gate at checker expired at" in command("resume", "t").stdout
    assert "came too late" in command("approve", "t", "--as", "raj", code=2).stderr


def test_cancelling_lists_what_it_undoes_and_then_how_it_ended(app, command):
    opened(app)
    plan = "Cannot be undone: welcome (it has no undo)\nWill be undone: open\n"
    assert command("cancel", "t", "--plan").stdout == plan
    assert app.get("t").status == "waiting"

    printed = command("cancel", "t", "--undo").stdout
    assert printed.startswith(plan) and "Thread t is cancelled." in printed
    assert printed.endswith("Stays in force: welcome (it has no undo)\nUndone: open\n")
    assert outside.seen("act") == ["open", "welcome", "close"]


def test_a_plain_cancel_says_what_still_stands_and_a_worker_can_undo_it(app, command):
    opened(app)
    printed = command("cancel", "t").stdout
    assert "Stays in force: open" in printed and "paraph cancel t --undo" in printed
    said = json.loads(command("cancel", "t", "--undo", "--detach", "--json").stdout)
    assert (said["status"], said["undo_plan"][1]["status"]) == ("queued", "will_undo")
    assert "Undone: open" in command("resume", "t").stdout


def test_an_undo_in_doubt_goes_to_a_person(app, command):
    opened(app, stubborn=True)
    printed = command("cancel", "t", "--undo").stdout
    assert "It is being cancelled" in printed and "`retry` calls the undo again" in printed
    assert "In doubt: open" in command("retry", "t").stdout
    assert "takes no answer" in command("confirm", "t", "--result", '{"count": 1}', code=2).stderr
    assert "Thread t is cancelled." in command("confirm", "t").stdout
    assert outside.seen("act") == ["open", "welcome", "close", "close"]
