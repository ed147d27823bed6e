"""An officer asks the approver, who accepts the deviation on conditions."""

from playwright.sync_api import expect

from tests.reviews.deviations.vendor import CAP, in_days, submit


def test_an_officer_asks_and_the_approver_accepts_on_conditions(served, visit):
    run = submit(served.app, CAP)
    officer = visit(served, "rita", f"/gates/{run.gates[0].id}")
    officer.get_by_role("radio", name="Fallback 1").check()
    officer.get_by_role("button", name="Ask the approver", exact=True).click()
    officer.get_by_label("Note for the approver").fill("It is a small deal.")
    officer.get_by_role("button", name="Send to the approver").click()
    expect(officer.get_by_role("region", name="Deviations")).to_contain_text("waits for the role")

    approver = visit(served, "lee")
    approver.get_by_role("link", name=CAP["title"]).click()
    approver.get_by_role("button", name="Approve", exact=True).click()
    dialog = approver.get_by_role("dialog")
    dialog.get_by_label("last day").fill(str(in_days(90)))
    dialog.locator("summary").click()
    for number, text in enumerate(["Get the certificate", "Tell finance"], 1):
        row = dialog.get_by_role("group", name=f"Condition {number}", exact=True)
        for label, value in {"be done": text, "Owner": "raj", "By": str(in_days(7))}.items():
            row.get_by_label(label).fill(value)
    dialog.get_by_label("Comment").fill("Small enough.")
    dialog.get_by_role("button", name="Sign and approve").click()
    expect(approver.get_by_role("status").first).to_contain_text("was approved")

    (accepted,) = served.app.deviations.of(run.thread_id)
    assert (accepted.until, len(accepted.conditions)) == (in_days(90), 2)
