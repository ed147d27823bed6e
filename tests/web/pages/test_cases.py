"""Cases through the server: one from the queue in a browser, and the API."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from paraph.engine.children import start_child
from paraph.reviews.cases.types import CASE, Matter
from tests.reviews.cases import review


@pytest.fixture
def today(paraph_database):
    return paraph_database.now().date()


@pytest.fixture
def served(serve, today):
    """Sam's review has sue's open condition, and a waiver of the role legal that sleeps."""
    served = serve(worker=False)
    app = served.app
    review(app, thread_id="loan", actor="sam")
    for name, kind, owner, opens in (
        ("c/1", "condition", "sue", today),
        ("w", "waiver", "legal", None),
    ):
        due = today + timedelta(days=9)
        matter = Matter(kind=kind, title=f"<b>The {kind}</b>", due=due, opens=opens, owner=owner)
        start_child(app._engine, app.tenant, "loan", CASE, matter, thread_id=name, actor=None)
    return served


def test_an_owner_postpones_a_condition_and_then_meets_it(served, visit, today):
    page = visit(served, "sue")
    page.get_by_role("link", name="<b>The condition</b>").click()
    expect(page.get_by_role("definition").filter(has_text="loan.txt")).to_be_visible()
    expect(page.get_by_role("link", name="loan.txt")).to_have_count(0)  # She may not see it.
    page.get_by_label("Give it a new date").check()
    page.get_by_label("Comment").fill("The broker is late.")
    page.get_by_role("button", name="Record it").click()
    expect(page.get_by_role("alert")).to_contain_text("The new date is missing")
    page.locator("[type=date]").fill(str(today + timedelta(days=30)))
    page.get_by_role("button", name="Record it").click()
    expect(page.get_by_label("What has been decided").first).to_contain_text("The broker is late.")

    page.get_by_role("link", name="Cases").click()
    expect(page.locator("tbody tr")).to_contain_text(["Coming"])
    page.get_by_role("link", name="<b>The condition</b>").click()
    page.get_by_label("It has been met").check()
    page.get_by_label("Comment").fill("Here it is.")
    page.get_by_label("Attach files").set_input_files(
        {"name": "a.txt", "mimeType": "text/plain", "buffer": b"certificate"}
    )
    page.get_by_role("button", name="Record it").click()
    expect(page.locator(".badge")).to_have_text("Met")
    assert len(served.app.get("c/1").decisions[-1].attachments) == 1


def test_the_api_lists_extends_and_refuses_a_stale_closing(served, today):
    lee, later = served.api("lee"), str(today + timedelta(days=40))
    first = served.api("rita").get("/api/v1/cases?limit=1").json()
    second = served.api("rita").get("/api/v1/cases", params={"cursor": first["next"]}).json()
    assert [each["thread_id"] for each in first["items"] + second["items"]] == ["c/1", "w"]
    for until, code in ("04/03/2031", 422), (4_000_000_000, 422), (later, 200):
        moved = lee.post("/api/v1/cases/w/postpone", json={"until": until, "comment": "Fine."})
        assert moved.status_code == code
    assert (moved.json()["due"], moved.json()["status"]) == (later, "pending")
    stale = {"comment": "Over.", "due": second["items"][0]["due"]}
    assert lee.post("/api/v1/cases/w/close", json=stale).status_code == 409


def test_a_run_names_only_the_relatives_that_the_reader_may_see(served):
    run = served.api("rita").get("/api/v1/runs/loan").json()
    assert [each["thread_id"] for each in run["children"]] == ["c/1", "w"]
    for name, sees in ("rita", True), ("sue", False):
        client = served.api(name)
        assert bool(client.get("/api/v1/runs/c%2F1").json()["parent"]) is sees
        assert ("Follows from" in client.get("/run?thread_id=c/1").text) is sees
