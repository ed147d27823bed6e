"""Any workflow's gates and runs, the queue, uploads and signing in, in a real browser."""

from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.reviews.cases import AMENDMENT, LOAN
from tests.web.pages.workflows import ALL, HOSTILE, ORDER, OUTSIDE, Item

LOANS = """\
name: loans
version: 1
title: Robot loans
keywords: [robots, lender, borrower]
facts:
  - {id: abroad, question: "Do the robots go abroad?"}
requirements:
  - {id: customs, title: Customs, statement: Duty is paid., position: required, severity: low,
     when: {abroad: "yes"}, check: {phrase: customs}}
  - {id: depot, title: Depot, statement: They stay., position: required, severity: high,
     check: {phrase: depot}}
"""


@pytest.fixture
def served(serve, monkeypatch):
    monkeypatch.setitem(OUTSIDE, "down", True)
    monkeypatch.setitem(OUTSIDE, "payments", 0)
    return serve(*ALL)


def press(page, *names):
    """The last of these buttons leads to another page."""
    for name in names[:-1]:
        page.get_by_role("button", name=name, exact=True).click()
    with page.expect_navigation():
        page.get_by_role("button", name=names[-1], exact=True).click()


@pytest.mark.slow
def test_an_approval_is_edited_by_its_schema_and_a_stale_page_undoes_nothing(served, visit):
    gate = served.app.start("order", ORDER, thread_id="o", actor="sam").gates[0]
    rita, raj = (visit(served, name, f"/gates/{gate.id}") for name in ("rita", "raj"))
    rita.get_by_text("Edit items").click()
    rita.get_by_label("Remove item 1").check()
    rita.get_by_text("Add an item").click()
    rita.get_by_label("Name").last.fill("Glue")
    rita.get_by_label("Count").last.fill("0")
    rita.keyboard.press("Enter")  # which decides nothing
    rita.get_by_role("button", name="Approve", exact=True).click()
    expect(rita.locator("dialog[open]")).to_contain_text("The effect place may act once")
    press(rita, "Sign and approve")
    expect(rita.get_by_role("alert")).to_contain_text("count")
    rita.get_by_label("Count").last.fill("3")
    press(rita, "Approve", "Sign and approve")

    raj.get_by_text("Edit terms").click()
    raj.get_by_label("Price").fill("1100.10")
    raj.get_by_label("Urgent").select_option("Yes")
    press(raj, "Approve", "Sign and approve")
    expect(raj.get_by_role("alert")).to_contain_text("rita changed items")
    expect(raj.locator(".changes")).to_contain_text("Glue")
    press(raj, "Approve", "Sign and approve")

    rita.goto(f"{served.url}/gates/{gate.id}")
    expect(rita.locator(".talk")).to_contain_text("Voided by a later edit")
    press(rita, "Approve", "Sign and approve")
    order = served.settled("o").state
    assert order.items == [Item(name="Ink", count=2), Item(name="Glue", count=3)]
    assert (order.terms.price, order.terms.urgent) == (Decimal("1100.10"), True)
    assert order.terms.note == ORDER["terms"]["note"]


@pytest.mark.slow
def test_a_question_and_an_unknown_outcome_have_forms_of_their_own(served, visit):
    served.app.start("shipping", ORDER, thread_id="s", actor="sam")
    served.app.start("payment", {"amount": 5}, thread_id="p", actor="sam")
    page = visit(served, "rita", "/next?order=age")
    expect(page.get_by_role("heading", level=1)).to_have_text("Who carries it?")
    page.get_by_label("Name").fill("Walrus")
    page.get_by_label("Count").fill("many")
    press(page, "Send the answer")
    expect(page.get_by_role("alert")).to_contain_text("Count is not a number")
    page.get_by_label("Count").fill("2")
    press(page, "Send the answer")
    assert served.settled("s").state.carrier == Item(name="Walrus", count=2)

    expect(page.locator("main")).to_contain_text("the bank hung up")
    press(page, "It did not happen", "Try again")
    page.goto(f"{served.url}/gates/{served.settled('p').gates[0].id}")
    page.get_by_text("record what it returned").click()
    page.get_by_label("Receipt").fill("R-7")
    press(page, "It did happen", "Confirm")
    assert (served.settled("p").state.receipt, OUTSIDE["payments"]) == ("R-7", 2)


@pytest.mark.slow
def test_a_run_shows_its_steps_and_model_calls_and_can_be_retried_or_cancelled(served, visit):
    for thread_id in ("2026/../7", "other"):
        served.app.start("memo", {"topic": "Leases"}, thread_id=thread_id, actor="sam")
    page = visit(served, "rita", "/runs?status=failed")
    page.get_by_role("link", name="2026/../7").click()
    expect(page.locator(".notice.bad")).to_contain_text(f"the archive is down {HOSTILE}")
    expect(page.locator("svg .visited[data-path=write]")).to_be_visible()
    expect(page.locator("svg [data-path=file] + .failed")).to_have_text("failed")
    page.get_by_text("Wrote text", exact=True).click()
    expect(page.locator(".changes")).to_contain_text(HOSTILE)
    page.locator(".calls summary").click()
    expect(page.locator(".calls .part")).to_contain_text("Leases")
    expect(page.locator(".calls pre").last).to_contain_text("<script>alert(1)</script>")
    expect(page.locator("main :is(img, script)")).to_have_count(0)
    OUTSIDE["down"] = False
    press(page, "Resume")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Done")
    expect(page.locator("svg .failed")).to_have_count(0)

    page.goto(f"{served.url}/run?thread_id=other")
    press(page, "Cancel the run", "End the run")
    assert served.app.get("other").status == "cancelled"


def test_the_queue_is_searched_sorted_and_paged(served, visit, monkeypatch):
    monkeypatch.setattr("paraph.web.pages.queue.PAGE", 2)
    for name in "abc":
        served.app.start("order", ORDER, thread_id=name, actor="sam")
    served.app.start("shipping", ORDER, thread_id="d", actor="sam")
    page = visit(served, "rita")
    page.get_by_role("link", name="Oldest").click()
    expect(page.locator("td.lead span")).to_have_text(["order · a", "order · b"])
    page.get_by_role("link", name="Next page").click()
    expect(page.locator("td.lead span")).to_have_text(["order · c", "shipping · d"])
    expect(page.get_by_role("link", name="Next page")).to_have_count(0)
    page.wait_for_load_state()
    page.keyboard.press("/")
    page.keyboard.type("carries\n")
    expect(page.locator("td.lead span")).to_have_text(["shipping · d"])


@pytest.mark.slow
def test_an_upload_takes_a_tenants_playbook_facts_a_dossier_and_force(served, visit, home):
    (home / "playbooks/default").mkdir(parents=True)
    (home / "playbooks/default/loans.yaml").write_text(LOANS)
    page = visit(served, "sam", "/upload")

    def send(**texts):
        files = [{"name": n, "mimeType": "", "buffer": t.encode()} for n, t in texts.items()]
        page.set_input_files("[type=file]", files)
        press(page, "Start the review")
        expect(page.get_by_role("status")).to_contain_text("All processed")

    page.get_by_label("Do the robots go abroad?").select_option("no")
    page.get_by_label("as one dossier").check()
    page.get_by_label("The dossier's name").fill("Walrus")
    send(loan=LOAN, amendment=AMENDMENT)
    expect(page.get_by_role("row", name="Walrus").get_by_title("Not applicable")).to_be_visible()
    page.get_by_role("link", name="Walrus").click()
    page.get_by_role("link", name="New version").click()
    send(loan=f"{LOAN}\n5. Fuel is free.\n", amendment=AMENDMENT)
    page.get_by_role("link", name="Walrus").click()
    expect(page.locator("main")).to_contain_text("Failures since the earlier version")

    recipe = "Stir the soup, and add the salt to it when it is hot enough for the table.\n\n" * 60
    page.goto(f"{served.url}/upload")
    send(soup=recipe)
    expect(page.get_by_role("row", name="soup")).to_contain_text("does not look like")
    page.goto(f"{served.url}/upload")
    page.get_by_label("Force the review").check()
    send(soup=recipe)
    page.get_by_role("link", name="soup").click()
    expect(page.locator("main")).to_contain_text("The review was forced.")


def test_a_link_a_new_password_signing_out_and_signing_in(served, visit):
    link = served.link("rita")
    page = visit(served, None, link)
    press(page, "Sign in as rita")
    page.get_by_label("New password").fill("four odd words here")
    page.get_by_label("The same again").fill("four odd words here")
    press(page, "Set the password")
    press(page, "Sign out")
    page.goto(link)
    expect(page.get_by_role("heading")).to_contain_text("has been used")
    page.goto(f"{served.url}/runs")
    page.get_by_label("Name").fill("rita")
    page.get_by_label("Password").fill(served.password)
    press(page, "Sign in")
    expect(page.get_by_role("alert")).to_contain_text("is wrong")
    page.get_by_label("Password").fill("four odd words here")
    press(page, "Sign in")
    expect(page.get_by_role("heading", level=1)).to_have_text("Runs")


@pytest.mark.slow
def test_an_upload_that_takes_long_says_that_it_is_still_being_read(served, visit):
    page, held = visit(served, "sam", "/upload"), []
    page.route("**/upload", lambda route: held.append(route))
    page.set_input_files("[type=file]", {"name": "loan", "mimeType": "", "buffer": LOAN.encode()})
    page.get_by_role("button", name="Start the review").click()
    expect(page.locator("#chosen")).to_contain_text("Still reading…", timeout=15_000)
    held.pop().fulfill(status=413, body="")
    expect(page.locator("#chosen")).to_contain_text("Not sent.")
