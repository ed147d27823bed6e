"""Adding an approved review to the register, in a browser."""

from playwright.sync_api import expect

from tests.reviews.register.cases import YEAR, approved


def test_a_review_is_confirmed_value_by_value_and_then_found(served, visit):
    gate = approved(served.app).gates[0]
    page = visit(served, "rita", f"/gates/{gate.id}")
    page.get_by_role("button", name="Add to the register").click()
    expect(page.get_by_role("button", name="Enter in the register")).to_be_visible()
    expect(page.get_by_text("governed by the laws of the State of New York")).to_be_visible()
    for each in page.get_by_label("Confirm", exact=True).all():
        each.check()
    page.get_by_role("group", name="Signed on").get_by_label("Not stated").check()
    party = page.get_by_role("group", name="Counterparty")
    party.get_by_label("Give it, with a quote").check()
    party.get_by_label("Value").fill("<b>Lend Co</b>")
    party.get_by_label("Its words").fill("Lend Company")
    page.get_by_role("button", name="Enter in the register").click()

    expect(page.get_by_role("alert")).to_contain_text("'Lend Company' are not in loan.txt")
    page.wait_for_load_state()  # The page's script resets its address, which counts as navigating.
    party.get_by_label("Its words").fill("Lend Co Ltd")
    with page.expect_navigation():
        page.get_by_role("button", name="Enter in the register").click()
    served.settled("loan-agreement")

    page.get_by_role("link", name="Register", exact=True).click()
    page.get_by_text("Filters", exact=True).click()
    page.get_by_label("Requirement").fill("insured")
    page.get_by_role("button", name="Find").click()
    page.get_by_role("link", name="<b>Lend Co</b>").click()
    expect(page.get_by_text("Corrected by rita")).to_be_visible()
    expect(page.get_by_role("link", name=f"Last day for notice {YEAR}-10-02")).to_be_visible()
