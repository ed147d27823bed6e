"""A signed review whose receiver is down, in a real browser and through the API."""

import pytest
from playwright.sync_api import expect

from tests.effects.receivers import SECRET, web_server
from tests.reviews.cases import NDA


@pytest.fixture
def asleep(serve, monkeypatch):
    with web_server((503, {"retry-after": "7200"})) as receiver:
        monkeypatch.setenv("PARAPH_RELEASE_WEBHOOK_URL", receiver.url)
        monkeypatch.setenv("PARAPH_RELEASE_WEBHOOK_SECRET", SECRET)
        served = serve()
        (gate,) = served.app.reviews.start(NDA, thread_id="t", actor="sam").gates
        served.app.decide(gate.id, "reject", actor="rita", comment="No.")
        assert served.settled("t").waits
        yield served, gate, f"attempt 1 failed: {receiver.origin} answered 503 Service Unavailable"


def test_both_pages_say_what_it_waits_for_and_a_button_ends_the_wait(asleep, visit):
    served, gate, reason = asleep
    until = served.app.get("t").waits[0].until.isoformat(timespec="seconds")
    page = visit(served, "rita", f"/gates/{gate.id}")
    notice = page.locator(".notice", has_text=reason)
    expect(notice.locator("time")).to_have_attribute("datetime", until)
    page.get_by_role("link", name="See the run").click()
    expect(page.get_by_role("button", name="Try now")).to_be_visible()
    expect(notice.locator("time")).to_have_attribute("datetime", until)
    page.get_by_role("button", name="Try now").click()
    expect(page.locator("h1 .badge")).to_have_text("Done")
    expect(notice).to_have_count(0)


def test_the_api_gives_the_wait_and_ends_it_only_for_those_who_may_retry(asleep):
    served, _, reason = asleep
    sam, resume = served.api("sam"), "/api/v1/runs/t/resume"
    assert [each["reason"] for each in sam.get("/api/v1/runs/t").json()["waits"]] == [reason]
    assert sam.post(resume).json()["status"] == "waiting"
    assert served.api("audrey").post(f"{resume}?now=true").status_code == 403
    assert sam.post(f"{resume}?now=true").status_code == 202
    assert served.settled("t").status == "done"
