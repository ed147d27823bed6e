"""Timers, signals, expiry, separation of duties, undo, labels and files, in a real browser."""

import time
from datetime import UTC, datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect

from paraph.gates.history import DecisionHistory
from paraph.runs.types import Event
from paraph.state.codec import digest
from paraph.toolkit.pages.callers import csrf_token_of
from paraph.toolkit.pages.site import MEGABYTE, Site
from paraph.web.pages.timeline import timeline
from tests.reviews.cases import NDA
from tests.web.pages.onboarding import ALL, BANK, DAY, PDF
from tests.web.pages.workflows import HOSTILE

RUN = "/run?thread_id=t"
PHONE = {"width": 390, "height": 800}
ODD = "=1+1 <b>a&b</b>  x=y"


@pytest.fixture
def served(serve, monkeypatch):
    """No worker runs, so that each test says when a run moves."""
    monkeypatch.setitem(BANK, "down", False)
    monkeypatch.setitem(BANK, "closed", 0)
    return serve(*ALL, worker=False, site=Site(upload_bytes=3 * MEGABYTE))


@pytest.fixture
def app(served):
    return served.app


def start(app, workflow, thread="t", **options):
    return app.start(workflow, {}, thread_id=thread, actor="sam", **options)


def at_the_wait(app, clock, **options):
    start(app, "onboarding", **options)
    clock.advance(days=2, seconds=1)
    return app.resume("t")


def at_the_maker(app, clock, **options):
    at_the_wait(app, clock, **options)
    app.signal("t", "passport", {"number": "P-1"}, actor="lee")
    (gate,) = app.resume("t").gates
    return gate


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def notice(page, text):
    return page.locator(".notice", has_text=text)


def attach(within, *contents):
    files = [{"name": "scan.html", "mimeType": "text/html", "buffer": it} for it in contents]
    within.get_by_label("Attach files").set_input_files(files)


def downloaded(page, link):
    with page.expect_download() as waiting:
        link.click()
    return waiting.value.suggested_filename, Path(waiting.value.path()).read_bytes()


def fits_a_phone(page):
    size = page.viewport_size
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.set_viewport_size(size)


def test_a_run_says_what_it_waits_for_and_only_a_what_if_can_skip_it(
    served, app, visit, paraph_database
):
    until = start(app, "onboarding").waits[0].until.isoformat(timespec="seconds")
    page = visit(served, "ada", RUN)
    expect(notice(page, "“cool_off” sleeps").locator("time")).to_have_attribute("datetime", until)
    expect(button(page, "Try now")).to_have_count(0)
    paraph_database.advance(days=3)
    app.resume("t")
    page = visit(served, "ada", RUN)  # The first session has ended by now.
    expect(notice(page, "waits for the signal “passport” until")).to_contain_text("role legal")
    expect(button(page, "Try now")).to_have_count(0)
    expect(button(page, "Send the signal")).to_have_count(0)
    expect(page.locator(".timeline")).to_contain_text("Woke at cool_off")
    expect(page.locator(".timeline li", has_text="sleeps until")).to_have_count(1)

    start(app, "discreet", "open-ended")
    page.goto(f"{served.url}/run?thread_id=open-ended")
    expect(notice(page, "“passport”")).to_contain_text("There is no time limit")
    app.submit("pair", {}, thread_id="later", actor="sam", at=datetime.now(UTC) + 30 * DAY)
    page.goto(f"{served.url}/run?thread_id=later")
    expect(notice(page, "waits to start until")).to_be_visible()
    expect(button(page, "Try now")).to_have_count(0)

    app.fork("t", thread_id="trial", actor="rita")
    page.goto(f"{served.url}/run?thread_id=trial")
    button(page, "Try now").click()
    expect(page.locator("h1 .badge")).to_have_text("Queued")
    app.resume("trial")
    expect(page.locator(".timeline")).to_contain_text("Timed out at wait")


def test_a_signal_is_sent_from_the_page_and_listed(served, app, visit, paraph_database):
    app.accounts.add("pat", ["legal", "reviewer"], actor="setup")
    at_the_wait(app, paraph_database, labels={"customer": "C-104", "odd": ODD})
    page = visit(served, "pat", RUN)
    fits_a_phone(page)
    button(page, "Send the signal").click()
    expect(page.get_by_role("alert")).to_contain_text("is empty")
    page.get_by_label("Number").fill("P")
    page.get_by_label("Holder").fill(HOSTILE)
    attach(page, PDF)
    button(page, "Send the signal").click()
    expect(page.get_by_role("alert")).to_contain_text("The file that you attached was not kept")
    expect(page.get_by_label("Holder")).to_have_value(HOSTILE)
    assert page.url.endswith(RUN) and app.signals("t") == []
    page.get_by_label("Number").fill("P-1")
    attach(page, PDF, b"<script>alert(1)</script>")
    button(page, "Send the signal").click()
    first = page.get_by_label("Signals received").locator("> li").first
    expect(first).to_contain_text("from pat (password)")
    expect(first.locator(".badge")).to_have_text("Kept")
    assert app.resume("t").state.scans[0] == digest(PDF)
    expect(first.locator(".badge")).to_have_text("Taken")
    expect(first).to_contain_text(HOSTILE)
    expect(page.locator(".timeline")).to_contain_text("The signal 'passport' came with 2 files.")
    name = f"attachment-{digest(PDF)[:12]}.pdf"
    assert downloaded(page, first.get_by_role("link", name="File 1")) == (name, PDF)
    fits_a_phone(page)


def test_a_late_signal_is_marked_and_one_for_an_ended_run_keeps_what_was_typed(
    served, app, visit, paraph_database
):
    app.accounts.add("pat", ["legal", "reviewer"], actor="setup")
    at_the_wait(app, paraph_database)
    paraph_database.advance(days=11)
    page = visit(served, "pat", RUN)
    app.signal("t", "passport", {"number": "P-1"}, actor="lee")
    app.cancel("t", actor="rita")
    page.get_by_label("Number").fill("P-2")
    button(page, "Send the signal").click()
    expect(page.get_by_role("alert")).to_contain_text("came too late")
    expect(notice(page, "it was not sent")).to_contain_text("Passport, Number: P-2")
    listed = page.get_by_label("Signals received")
    expect(listed.locator(".badge")).to_have_text(["Kept", "Late"])
    expect(listed).to_contain_text("The run ended without taking it")


def test_only_the_waits_role_sends_and_a_form_sent_twice_is_one_signal(
    served, app, paraph_database
):
    app.accounts.add("pat", ["legal", "reviewer"], actor="setup")
    at_the_wait(app, paraph_database)
    path, form = "/run/signal?thread_id=t&name=passport", {"field:passport/number": "P-1"}
    statuses = {
        name: served.api(name).post(path, data=form).status_code for name in ("ada", "sue", "olga")
    }
    assert statuses == {"ada": 403, "sue": 404, "olga": 404}
    for _ in range(2):
        assert served.api("pat").post(path, data=form | {"key": "k"}).status_code == 303
    assert served.api("pat").post(f"{path}s", data=form).status_code == 422
    assert len(app.signals("t")) == 1


def test_a_gate_that_expires_under_its_reader_keeps_their_words(
    served, app, visit, paraph_database
):
    gate = at_the_maker(app, paraph_database, labels={"customer": "C-104"})
    page = visit(served, "rita", f"/gates/{gate.id}")
    expect(notice(page, "This expires at")).to_contain_text("the route to “lapse”")
    fits_a_phone(page)
    page.get_by_text("Edit passport").click()
    page.get_by_label("Holder").fill("Ada L.")
    button(page, "Approve").click()
    page.locator("#approve textarea").fill("Seen in person.")
    paraph_database.advance(days=3, seconds=1)
    page.context.add_cookies([served.cookie("rita")])  # The session has aged too.
    page.evaluate("token => document.forms.case.csrf.value = token", csrf_of(page))
    button(page, "Sign and approve").click()
    expect(page.get_by_role("alert")).to_contain_text("was not recorded")
    for status in ("open", "expired"):
        assert app.gates.get(gate.id).status == status
        expect(notice(page, "This expired at")).to_contain_text("takes no decision")
        expect(notice(page, "it was not sent")).to_contain_text("Seen in person.")
        expect(notice(page, "it was not sent")).to_contain_text("Passport, Holder: Ada L.")
        expect(page.locator("button[value=claim], [data-opens=approve]")).to_have_count(0)
        assert served.api("rita").get("/next").headers["location"] == "/"
        app.resume("t")
        page.reload()
    page.get_by_role("link", name="See where it stands").click()
    expect(page.locator(".timeline")).to_contain_text("Expired at maker")


def csrf_of(page):
    (cookie,) = page.context.cookies()
    return csrf_token_of(cookie["value"])


def test_a_reminder_is_on_the_timeline(served, app, paraph_database):
    at_the_maker(app, paraph_database)
    paraph_database.advance(days=2, hours=1)
    deadline = time.monotonic() + 60
    with app.worker():
        while "gate.reminded" not in [event.kind for event in app.events("t")]:
            assert time.monotonic() < deadline
            time.sleep(0.05)
    text = served.api("sam").get(RUN).text
    assert "Reminder of the deadline at" in text and "A decision is due by" in text


def test_a_maker_is_not_offered_their_own_case(served, app, visit):
    app.decide(start(app, "pair").gates[0].id, "approve", actor="rita")
    (gate,) = app.resume("t").gates
    page = visit(served, "rita")
    expect(page.locator(".count")).to_have_text(["0"] * 4)
    expect(page.locator("[data-row]")).to_have_count(0)
    assert served.api("rita").get("/next").headers["location"] == "/"
    assert served.api("raj").get("/next").headers["location"] == f"/gates/{gate.id}"
    page.goto(f"{served.url}/gates/{gate.id}")
    expect(notice(page, "You cannot decide this")).to_contain_text("needs a different person")
    expect(page.locator(".actions, button[value=claim]")).to_have_count(0)
    form = {"revision": "1", "action": "approve", "comment:approve": "Mine all the same."}
    assert served.api("rita").post(f"/gates/{gate.id}", data=form).status_code == 403
    page.reload()
    expect(notice(page, "it was not sent")).to_contain_text("Mine all the same.")
    page = visit(served, "ada", f"/gates/{gate.id}")
    expect(page.locator("#reassign option")).to_have_text(["raj"])


def cancel_dialog(page, name="Cancel the run"):
    button(page, name).click()
    return page.locator("#cancel")


def standings(page):
    return page.get_by_label("Outside actions").locator("li p:first-child")


def test_cancelling_lists_what_can_be_undone_and_asks(served, app, visit):
    start(app, "account")
    page = visit(served, "rita", RUN)
    dialog = cancel_dialog(page)
    expect(dialog.locator(".sends").first.locator("li")).to_have_text(["open", "card"])
    expect(dialog.locator(".sends").last).to_contain_text("welcome: it has no undo")
    fits_a_phone(page)
    button(page, "End the run").click()  # Neither choice is made for them.
    expect(dialog.locator("[name=undo]:invalid")).to_have_count(2)
    dialog.get_by_label("Cancel without undoing").check()
    button(page, "End the run").click()
    stays = [f"{node} Stays in force" for node in ("welcome", "open", "card")]
    expect(standings(page)).to_have_text(stays)

    cancel_dialog(page, "Undo its effects")
    button(page, "Undo them").click()
    expect(page.locator("h1 .badge")).to_have_text("Being undone")
    expect(standings(page)).to_have_text([stays[0], "open To be undone", "card To be undone"])
    assert BANK["closed"] == 0  # The server leaves the undos to a worker.
    app.resume("t")
    expect(standings(page)).to_have_text([stays[0], "open Undone", "card Undone"])
    expect(page.locator("h1 .badge")).to_have_text("Cancelled")
    expect(page.locator("[data-opens=cancel]")).to_have_count(0)
    expect(page.locator(".timeline")).to_contain_text("Undone: open")
    expect(page.locator(".timeline")).not_to_contain_text("Snapshot")


def test_nothing_is_undone_that_the_dialog_did_not_list(served, app, visit):
    (gate,) = start(app, "account").gates
    page = visit(served, "rita", RUN)
    app.decide(gate.id, "approve", actor="raj")
    app.resume("t")
    dialog = cancel_dialog(page)
    dialog.get_by_label("Undo, then cancel").check()
    dialog.get_by_label("Reason").fill("Withdrawn.")
    button(page, "End the run").click()
    expect(page.get_by_role("alert")).to_contain_text("has done more since you looked")
    expect(cancel_dialog(page).get_by_label("Reason")).to_have_value("Withdrawn.")
    expect(dialog).to_contain_text("bonus")
    dialog.get_by_label("Undo, then cancel").check()
    button(page, "End the run").click()
    expect(page.locator("h1 .badge")).to_have_text("Being undone")


def stuck_undo(app):
    BANK["down"] = True
    (gate,) = app.cancel("t", actor="rita", undo=True).gates
    return gate


def test_an_undo_that_fails_asks_whether_it_is_undone(served, app, visit):
    start(app, "account")
    page = visit(served, "rita", f"/gates/{stuck_undo(app).id}")
    expect(page.get_by_role("heading", name="Has “open” been undone?")).to_be_visible()
    expect(page.locator("[name^='field:']")).to_have_count(0)
    fits_a_phone(page)
    page.locator("[data-opens=retry]").click()
    button(page, "Call it again").click()
    expect(page.get_by_role("status")).to_contain_text("was retried")
    page.goto(f"{served.url}/gates/{app.resume('t').gates[0].id}")
    button(page, "It is undone").click()
    button(page, "Confirm").click()
    expect(page.get_by_role("status")).to_contain_text("was confirmed")
    assert app.resume("t").status == "cancelled"
    page.goto(served.url + RUN)
    expect(page.locator(".timeline")).to_contain_text("A person confirmed that it is undone.")


def test_a_stuck_undo_is_given_up_only_by_someone_who_was_told(served, app, visit):
    start(app, "account")
    page = visit(served, "rita", RUN)
    stuck_undo(app)
    cancel_dialog(page).get_by_label("Cancel without undoing").check()
    button(page, "End the run").click()
    expect(page.get_by_role("alert")).to_contain_text("its effects are being undone")
    expect(notice(page, "cannot go on without a person")).to_be_visible()
    expect(cancel_dialog(page, "Give up undoing")).to_contain_text("remaining undos are given up")
    button(page, "Give up and cancel").click()
    left = ["welcome Stays in force", "open May be in force", "card Stays in force"]
    expect(standings(page)).to_have_text(left)


def test_an_undo_node_shows_on_its_runs_page(served, app, visit):
    app.decide(start(app, "account").gates[0].id, "reject", actor="rita")
    assert app.resume("t").status == "done"
    left = ["welcome Stays in force", "open Undone", "card Stays in force"]
    expect(standings(visit(served, "sam", RUN))).to_have_text(left)


def test_an_answer_carries_files_for_those_who_may_see_the_run(served, app, visit):
    (gate,) = start(app, "funds", attachments=[b"given at the start"]).gates
    page = visit(served, "sam", f"/gates/{gate.id}")
    page.locator("[name='field:answer']").fill("Salary")
    attach(page, b"x" * 3 * MEGABYTE)
    button(page, "Send the answer").click()
    picker = page.get_by_label("Attach files")
    assert "over the limit of 3 MB" in picker.evaluate("input => input.validationMessage")
    large = b"<html>" * (MEGABYTE // 2 - 1000)  # More than a request without files may have.
    attach(page, large)
    button(page, "Send the answer").click()
    expect(page.get_by_role("status")).to_contain_text("was answered")
    page.goto(f"{served.url}/gates/{gate.id}")
    assert downloaded(page, page.get_by_role("link", name="File 1"))[1] == large

    path = "/run/attachment?thread_id=t&sha256="
    headers = served.api("audrey").get(path + digest(large)).headers
    assert headers["content-disposition"].startswith("attachment;")
    assert headers["content-type"] == "application/octet-stream"
    assert headers["x-content-type-options"] == "nosniff"
    for name, content in (("sue", large), ("olga", large), ("ada", b"given at the start")):
        assert served.api(name).get(path + digest(content)).status_code == 404


def test_a_sign_off_takes_only_the_files_of_its_own_dialog(served, app, visit):
    (gate,) = app.reviews.start(NDA, thread_id="t", actor="sam").gates
    page = visit(served, "rita", f"/gates/{gate.id}")
    button(page, "Approve").click()
    attach(page.locator("#approve"), b"for an approval")
    page.keyboard.press("Escape")
    button(page, "Reject").click()
    attach(page.locator("#reject"), PDF)
    page.locator("#reject textarea").fill("See the letter.")
    expect(page.locator("#saved")).to_have_text("Draft saved")
    button(page, "Sign and reject").click()
    expect(page.get_by_role("status")).to_contain_text("was rejected")
    assert app.gates.get(gate.id).decisions[0].attachments == (digest(PDF),)
    assert app.resume("t").status == "done"
    page.goto(served.url + RUN)
    assert downloaded(page, page.get_by_role("link", name="File 1"))[1] == PDF


@pytest.mark.parametrize("path", ["/", "/runs"])
def test_both_lists_filter_by_a_label(served, app, visit, path):
    start(app, "pair", "a", labels={"customer": "C-104", "odd": ODD})
    start(app, "pair", "b", labels={"customer": "C-1045", "long": "x" * 200})
    page = visit(served, "rita", path)
    rows, box = page.locator("tbody tr"), page.get_by_label("Filter by label")
    expect(rows).to_have_count(2)
    fits_a_phone(page)
    for typed, says in [
        ("C-104", "Write its name and its value, as in customer=C-104"),
        ("customer=", "is not a label"),
        (f"customer={'x' * 300}", "cannot be used"),
        (f"customer={HOSTILE}", f"has the label “customer={HOSTILE}”"),
        ("  customer = C-104 ", "odd="),
    ]:
        box.fill(typed)
        box.press("Enter")
        expect(page.locator("main")).to_contain_text(says)
        expect(box).to_have_value(typed)
    expect(rows).to_have_count(1)
    page.get_by_role("link", name="Clear").click()
    page.get_by_role("link", name="odd=").click()
    expect(box).to_have_value(f"odd={ODD}")
    page.get_by_role("link", name="All").click()
    expect(rows).to_have_count(1)
    page.locator("[data-row]").click()
    page.get_by_role("link", name="customer=C-104").click()
    expect(page.locator("[data-row]")).to_have_text(["a"])


def test_the_next_case_keeps_to_the_label(served, app):
    start(app, "pair", "a")
    (gate,) = start(app, "pair", "b", labels={"customer": "C-104"}).gates
    location = served.api("rita").get("/next?label=customer%3DC-104").headers["location"]
    assert location == f"/gates/{gate.id}?label=customer%3DC-104"


def test_hidden_fields_stay_hidden(served, app):
    start(app, "discreet")
    app.signal("t", "passport", {"number": "SECRET-1"}, actor="lee", attachments=[PDF])
    (question,) = app.resume("t").gates
    app.decide(question.id, "answer", answer="Salary", actor="rita", attachments=[b"a payslip"])
    app.resume("t")
    pages = [RUN, f"/gates/{stuck_undo(app).id}", f"/gates/{question.id}"]
    files = [digest(PDF), digest(b"a payslip")]
    for name in ("sam", "lee", "audrey"):
        client, may = served.api(name), name == "audrey"
        responses = [client.get(path) for path in pages]
        assert [each.status_code for each in responses] == [200] * 3
        run, undo, answered = (each.text for each in responses)
        assert ("SECRET-1" in run, "SECRET-1" in undo, files[1] in answered) == (may,) * 3
        for each in files:
            assert (each in run) == may
            status = client.get(f"/run/attachment?thread_id=t&sha256={each}").status_code
            assert status == (200 if may else 404)


def test_the_objection_to_a_hidden_signal_is_not_told():
    said = {"position": "wait:1", "signal": "passport", "error": "SECRET-1 is taken"}
    event = Event(seq=1, kind="wait.refused", at=datetime.now(UTC), content=said)
    history = DecisionHistory(None, [], [event])
    (told,), (discreet,) = timeline(history), timeline(history, {"passport"})
    assert "SECRET-1" in told.note and "SECRET-1" not in repr(discreet)
    assert "no longer fitted" in discreet.note


def test_a_checker_opens_the_scan_from_the_gate(served, app, visit, paraph_database):
    at_the_wait(app, paraph_database)
    app.signal("t", "passport", {"number": "P-1"}, actor="lee", attachments=[PDF])
    app.decide(app.resume("t").gates[0].id, "approve", actor="ann")
    page = visit(served, "raj", f"/gates/{app.resume('t').gates[0].id}")
    assert downloaded(page, page.get_by_role("link", name="File 1"))[1] == PDF
