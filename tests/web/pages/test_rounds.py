import pytest
from playwright.sync_api import expect

from tests.reviews.redlines.negotiation import drafted, reviewed
from tests.reviews.rounds.test_next_round import answered


@pytest.mark.slow
def test_an_untracked_edit_is_pointed_out_to_those_who_may_see_the_earlier_version(served, visit):
    app = served.app
    first = reviewed(app, actor="sue")
    redline = drafted(app, first)
    app.decide(redline.gates[0].id, "approve", actor="raj")
    served.settled(redline.thread_id)
    second = reviewed(app, "second", answered(app, redline.thread_id), revises=first, actor="sam")
    path = f"/gates/{app.get(second).gates[0].id}"
    page = visit(served, "rita", path, {"width": 375, "height": 800})
    page.get_by_role("button", name="See what changed").click()
    expect(page.locator(".redline h3", has_text="Reworded")).to_contain_text("Not tracked")
    expect(page.locator(".redline p:not(.remark) ins:visible").first).to_have_text("13")

    changes = f"/api/v1/runs/{second}/document/changes"
    assert served.api("rita").get(changes).json()["round"]["ours"][0]["fate"] == "altered"
    assert served.api("sam").get(changes).status_code == 404
    assert "Our changes" not in served.browser("sam").get(path).text
