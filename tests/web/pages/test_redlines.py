"""A redline from its form to its download, in a browser and through the API."""

import hashlib

from playwright.sync_api import expect

from paraph.toolkit.pages.callers import csrf_token_of
from tests.reviews.redlines.negotiation import IRISH, LISTED, accepted, reviewed


def test_it_is_chosen_sent_back_redone_signed_and_downloaded(served, visit):
    review = reviewed(served.app, actor="sam")
    page = visit(served, "rita", f"/gates/{served.app.get(review).gates[0].id}")
    page.get_by_role("link", name="Redline").click()
    law = page.locator("#choice-home-law")
    law.get_by_label("Comment for the other side").fill("Our playbook asks for it.")
    page.get_by_role("button", name="Submit for signing").click()
    expect(page.get_by_role("alert")).to_contain_text("Fill in [state or country]")
    expect(law.get_by_label("Comment for the other side")).to_have_value(
        "Our playbook asks for it."
    )
    law.get_by_label("Fallback 1").check()
    page.get_by_role("button", name="Preview").click()
    marked = page.locator("p.wording", has=page.locator("ins", has_text="England"))
    expect(marked).to_contain_text("The law of Deleted: TexasInserted: England governs")
    page.get_by_role("button", name="Submit for signing").click()
    expect(page.get_by_text("Draft, not released")).to_be_visible()

    signer = visit(served, "raj", page.url)
    signer.get_by_role("button", name="Send back", exact=True).click()
    signer.get_by_label("Instructions").fill("Leave out the insurance.")
    with signer.expect_navigation():
        signer.get_by_role("button", name="Send back now").click()
    page.goto(f"{served.url}/gates/{served.settled(f'{review}-redline-1').gates[0].id}")
    page.get_by_role("link", name="Redo it").click()
    expect(page.get_by_text("raj: Leave out the insurance.")).to_be_visible()
    expect(law.get_by_label("Fallback 1")).to_be_checked()
    page.locator("#choice-cyber-cover").get_by_label("No change").check()
    page.get_by_role("button", name="Submit for signing").click()
    expect(page.get_by_text("Draft, not released")).to_be_visible()

    signer.goto(page.url)
    signer.get_by_label("Only the role general-counsel may accept it").check()
    for ticked in (False, True):
        signer.get_by_label("may give away the word “playbook”").set_checked(ticked)
        signer.get_by_role("button", name="Approve", exact=True).click()
        with signer.expect_navigation():
            signer.get_by_role("button", name="Sign and approve").click()
        expect(signer.get_by_text("Tick each point")).to_have_count(0 if ticked else 1)
    run = served.settled(f"{review}-redline-2")
    page.goto(f"{served.url}/run?thread_id={run.thread_id}")
    with page.expect_download() as saved:
        page.get_by_role("link", name="terms (redline).docx").click()
    assert saved.value.suggested_filename == "terms (redline).docx"
    text = " ".join(accepted(saved.value.path().read_bytes()))
    assert "law of England" in text and "insurance" not in text


def test_the_form_the_preview_and_the_gate_warn_of_a_list_that_is_struck_out(served, visit):
    review = reviewed(served.app, content=LISTED, actor="sam")
    page = visit(served, "rita", f"/redline?thread_id={review}")
    warning = page.get_by_text("strikes out 3 items of a list")
    expect(warning).to_be_visible()
    page.locator("#choice-home-law").get_by_label("No change").check()
    page.get_by_role("button", name="Preview").click()
    expect(warning).to_have_count(2)
    page.get_by_role("button", name="Submit for signing").click()
    expect(page.get_by_text("Draft, not released")).to_be_visible()
    expect(warning).to_be_visible()


def test_the_api_gives_a_draft_only_as_a_draft(served):
    review, rita = reviewed(served.app, actor="sam"), served.api("rita")
    route = f"/api/v1/runs/{review}/redlines"
    assert "[state or country]" in rita.post(route, json={}).json()["detail"]
    body = {"choices": [IRISH.model_dump()], "author": "Us"}
    run, again = (rita.post(route, json=body).json() for _ in "ab")
    assert run["thread_id"] == again["thread_id"]
    assert served.api("sam").get(route).json() == []

    (gate,) = run["gates"]
    digest = gate["shows"]["files"][0]["sha256"]
    file = f"/api/v1/redlines/{run['thread_id']}/files/{digest}"
    assert rita.get(file).status_code == 409
    assert "DRAFT" in rita.get(file, params={"draft": True}).headers["content-disposition"]
    decision = {"action": "approve", "revision": 1}
    assert rita.post(f"/api/v1/gates/{gate['id']}/decisions", json=decision).status_code == 403
    served.api("raj").post(f"/api/v1/gates/{gate['id']}/decisions", json=decision)
    served.settled(run["thread_id"])
    assert hashlib.sha256(rita.get(file).content).hexdigest() == digest
    assert [each["stage"] for each in rita.get(route).json()] == ["released"]


def test_the_form_of_a_large_deal_is_not_too_large(served):
    review, cookie = reviewed(served.app, actor="sam"), served.cookie("rita")
    form = {f"comment:{number}": "" for number in range(3000)}
    form |= {"csrf": csrf_token_of(cookie["value"]), "message": "Not to be lost."}
    client = served.anonymous(cookies={cookie["name"]: cookie["value"]})
    assert "Not to be lost." in client.post(f"/redline?thread_id={review}", data=form).text
