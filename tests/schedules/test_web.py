from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.schedules.cases import SWEEP, create
from tests.web.conftest import serve  # noqa: F401
from tests.web.pages.conftest import chromium, idle, visit  # noqa: F401

ALL = "/api/v1/schedules"
NAME = "<i>FX</i> 50%/a&b"
ONE = f"{ALL}/{quote(NAME, safe='')}"
NEW = {"name": NAME, "workflow": "sweep", "input": {"desk": "FX"}}
NEW |= {"cron": "30 2 * * *", "timezone": "Europe/Berlin"}


@pytest.fixture
def served(serve, go_to):  # noqa: F811
    return serve(SWEEP, worker=False)


def test_a_schedule_through_the_api(served):
    sam = served.api("sam")
    made = sam.post(ALL, json=NEW)
    assert (made.status_code, made.headers["location"]) == (201, ONE)
    assert (made.json()["next_at"], made.json()["created_by"]) == (
        "2060-01-02T02:30:00+01:00",
        "sam",
    )
    assert sam.post(ALL, json=NEW).json() == made.json() == sam.get(ONE).json()
    assert sam.post(ALL, json=NEW | {"priority": 1}).status_code == 409
    assert sam.post(f"{ONE}/pause").json()["status"] == "paused"
    assert sam.post(f"{ONE}/resume").json()["status"] == "active"

    sam.post(ALL, json=NEW | {"name": "second"})
    first = sam.get(ALL, params={"limit": 1}).json()
    second = sam.get(ALL, params={"limit": 1, "cursor": first["next"]}).json()
    assert [each["name"] for each in first["items"] + second["items"]] == [NAME, "second"]
    assert second["next"] is None
    assert [sam.delete(ONE).status_code for _ in range(2)] == [204, 404]
    for odd in ("%00", "%FF%ED%A0%80"):
        assert sam.get(f"{ALL}/{odd}").status_code == 404
        assert sam.post(f"/schedules/pause?schedule={odd}").status_code == 404


def test_the_api_refuses_bad_input(served):
    sam = served.api("sam")
    for wrong, status, told in [
        ({"cron": "0 0 30 2 *"}, 422, "never fires"),
        ({"timezone": None}, 422, "timezone"),
        ({"input": {}}, 422, "desk"),
        ({"workflow": "review"}, 422, "built in"),
        ({"workflow": "other"}, 404, "no workflow named"),
    ]:
        refused = sam.post(ALL, json=NEW | wrong)
        assert refused.status_code == status and told in refused.json()["detail"]
    assert served.app.schedules.list() == []


@pytest.mark.parametrize(
    ("name", "listed", "change", "creation"),
    [("sue", 0, 404, 409), ("olga", 0, 404, 201), ("rita", 1, 403, 403), ("audrey", 1, 403, 403)],
)
def test_others_cannot_change_it(served, name, listed, change, creation):
    made, client = served.api("sam").post(ALL, json=NEW).json(), served.api(name)
    assert len(client.get(ALL).json()["items"]) == listed
    assert client.get(ONE).status_code == (200 if listed else 404)
    assert client.get("/schedules").text.count("Europe/Berlin") == listed
    answers = [client.post(f"{ONE}/pause"), client.post(f"{ONE}/resume"), client.delete(ONE)]
    for deed in ("pause", "resume", "delete"):
        answers.append(client.post(f"/schedules/{deed}", params={"schedule": NAME}))
    assert {each.status_code for each in answers} == {change}
    assert client.post(ALL, json=NEW).status_code == creation
    assert served.api("sam").get(ONE).json() == made


def test_the_page_pauses_resumes_and_deletes(served, visit, go_to):  # noqa: F811
    create(served.app, NAME, timezone="Europe/Berlin")
    create(served.app, "Sanctions screening", cron="0 6 * * mon-fri", actor="sue")
    served.app.accounts.disable("sue", actor="ada")
    go_to("01-04 12:00")
    served.app.schedules.start_due()

    page = visit(served, "audrey", "/schedules")
    expect(page.get_by_role("region", name="Sanctions")).to_contain_text("sue, is disabled")
    expect(page.locator("main").get_by_role("button")).to_have_count(0)

    page = visit(served, "sam")
    page.get_by_role("link", name="Schedules").click()
    card = page.get_by_role("region")
    expect(card.get_by_role("heading")).to_have_text(NAME)
    expect(card).to_contain_text("2 occurrences from 2060-01-02 02:30 CET")
    card.get_by_role("link", name="2060-01-04 02:30 CET").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text(f"{NAME}-20600104T0130Z")
    page.go_back()
    for button, status in (("Pause", "Paused"), ("Resume", "Active")):
        card.get_by_role("button", name=button).click()
        expect(card.locator(".badge")).to_have_text(status)
    card.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Delete the schedule").click()
    expect(page.get_by_role("heading", name="No schedules")).to_be_visible()
    assert [each.name for each in served.app.schedules.list()] == ["Sanctions screening"]
