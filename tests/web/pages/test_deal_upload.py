from playwright.sync_api import expect

from tests.reviews.deals.papers import BAA, DPA, files


def test_a_deal_is_uploaded_confirmed_and_shown_by_playbook(served, visit):
    page = visit(served, "sam", "/upload")
    chosen = files(dpa=DPA, baa=BAA)
    page.set_input_files(
        "[name=files]", [{"name": n, "mimeType": "text/plain", "buffer": b} for n, b in chosen]
    )
    page.get_by_label("A deal").check()
    page.get_by_role("button", name="Start the review").click()
    row = page.get_by_role("group", name="baa.txt")
    expect(row.get_by_label("hipaa-baa")).to_be_checked()
    page.get_by_role("button", name="Start the review").click()
    expect(page.get_by_text("All processed")).to_be_visible()

    page = visit(served, "rita", f"/gates/{served.app.queue()[0].id}")
    finding = page.locator("[id='finding-hipaa-baa.permitted-uses']")
    expect(finding).to_contain_text("(HIPAA) · baa.txt")
    finding.locator("summary").first.click()
    expect(page.locator("article.paper:visible")).to_contain_text("Business Associate Agreement")


def test_files_that_are_chosen_before_the_script_arrives_are_sent(served, visit):
    page, held, ((_, data),) = visit(served, "sam"), [], files(dpa=DPA)
    page.route("**/upload.js", lambda route: held.append(route), times=1)
    with page.expect_request("**/upload.js"):
        page.goto(f"{served.url}/upload", wait_until="commit")
    page.set_input_files("[name=files]", {"name": "dpa.txt", "mimeType": "", "buffer": data})
    (script,) = held
    script.continue_()
    expect(page.locator("#chosen")).to_contain_text("dpa.txt")
    page.get_by_label("A deal").check()
    page.get_by_role("button", name="Start the review").click()
    expect(page.get_by_role("group", name="dpa.txt")).to_be_visible()
