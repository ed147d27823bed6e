"""One whole negotiation, in which each person only clicks what the pages offer.

Sam submits, rita and raj are officers, and lee has the role that accepts deviations.
"""

import time
from datetime import date, timedelta

from playwright.sync_api import expect

from tests.reviews.redlines.writing.reviewing import comments, marked_up, parts
from tests.web.pages import vendor_deal

DEAL = "Walrus hosting"


def test_from_three_documents_to_the_renewal(served, visit, home, paraph_database):
    vendor_deal.write_playbooks(home / "playbooks" / served.app.tenant)
    today = paraph_database.now().date()
    sam, rita, raj, lee = (visit(served, name) for name in ("sam", "rita", "raj", "lee"))

    upload_the_deal(sam, vendor_deal.first_version(today.year))
    fail_to_approve(rita)
    accept_the_deviation(lee, until=today + timedelta(days=90))
    draft_the_redline(rita)
    sign_the_redline(raj)
    upload_their_answer(sam, vendor_deal.their_answer(*download_the_redline(rita)))
    cancel_the_older_version(raj)
    read_what_changed(raj)
    approve_on_a_condition(raj, due=today + timedelta(days=30))
    enter_in_the_register(raj)
    notice_by = date(today.year + 1, 10, 2)
    find_in_the_register(rita, notice_by)

    go_to(rita, "Queue")
    expect(rita.get_by_text("The queue is clear")).to_be_visible()
    paraph_database.advance(days=(notice_by - today).days - 30)
    # Their sessions have run out by now.
    for name, case in ("sam", "Get their certificate"), ("lee", "Insurance of 2 million"):
        open_from_the_queue(visit(served, name), case)
    give_notice(visit(served, "rita"), notice_by)


def upload_the_deal(page, files):
    go_to(page, "Upload")
    choose(page, files)
    page.get_by_label("A deal").check()
    press(page, "Start the review")
    for name, playbook in zip(files, ("commercial", "gdpr-dpa", "hipaa-baa"), strict=True):
        ticked = page.get_by_role("group", name=name).get_by_role("checkbox", checked=True)
        expect(ticked).to_have_attribute("name", f"playbook:{list(files).index(name)}:{playbook}")
    page.get_by_label("The deal's name").fill(DEAL)
    page.get_by_label("Which party are we?").fill("Acme Ltd")
    press(page, "Start the review")
    expect(page.get_by_text("All processed")).to_be_visible()


def fail_to_approve(page):
    open_from_the_queue(page, DEAL)
    expect(page.get_by_role("region", name="Deviations")).to_contain_text("waits for the role")
    approve(page, "Good enough.")
    expect(page.get_by_role("alert")).to_contain_text("cannot be approved without its approvers")


def accept_the_deviation(page, until):
    open_from_the_queue(page, "Insurance of 2 million")
    expect(page.locator("q")).to_contain_text("insurance of USD 1,000,000")
    press(page, "Approve")
    page.get_by_label("last day").fill(str(until))
    sign(page, "A small account.")


def draft_the_redline(page):
    open_from_the_queue(page, DEAL)
    expect(page.get_by_role("region", name="Deviations")).to_contain_text("A small account.")
    follow(page, "Redline")
    accepted = page.get_by_role("region", name="Insurance of 2 million")
    expect(accepted.get_by_label("No change")).to_be_checked()
    press(page, "Submit for signing")
    expect(page.get_by_text("Draft, not released")).to_be_visible()


def sign_the_redline(page):
    open_from_the_queue(page, "Redline")
    expect(page.locator("del")).to_have_text(["Deleted: 10", "Deleted: 96"])
    expect(page.locator("ins")).to_have_text(["Inserted: 30", "Inserted: 48"])
    approve(page, "Send it.")
    follow(page, "Get the files")
    expect(page.get_by_text("Download the files and send them.")).to_be_visible()


def download_the_redline(page):
    open_from_the_queue(page, DEAL)
    follow(page, "Get the files")
    files = []
    for name in ("terms (redline).docx", "dpa (redline).docx"):
        with page.expect_download() as saved:
            follow(page, name)
        assert saved.value.suggested_filename == name
        files.append(saved.value.path().read_bytes())
    terms, dpa = files
    assert [line for file in files for line in marked_up(file) if "{+" in line] == [
        "2. Payment. «The Customer shall pay each invoice within [-10-]{+30+} days.»",
        "2. The Processor shall report a personal data breach within [-96-]{+48+} hours.",
    ]
    assert comments(terms) == [("Legal", "We pay suppliers monthly.")]
    everything = b"".join(part for file in files for part in parts(file).values()).decode()
    assert [word for word in (*vendor_deal.INTERNAL, "rita", DEAL) if word in everything] == []
    return terms, dpa


def upload_their_answer(page, files):
    open_from_the_queue(page, DEAL)
    follow(page, "New version")
    choose(page, files)
    press(page, "Start the review")
    expect(page.get_by_role("group", name="baa.docx")).to_contain_text("Carried over")
    press(page, "Start the review")
    expect(page.get_by_text("All processed")).to_be_visible()


def cancel_the_older_version(page):
    go_to(page, "Queue")
    page.get_by_role("row").filter(has_text="Older version").get_by_role("link").click()
    follow(page, "cancel its run")
    press(page, "Cancel the run")
    page.get_by_role("dialog").get_by_label("Reason").fill("They have answered.")
    press(page, "End the run")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Cancelled")


def read_what_changed(page):
    open_from_the_queue(page, DEAL)
    expect(page.get_by_role("region", name="Deviations")).to_contain_text("earlier version")
    press(page, "See what changed")
    changes = page.locator("article.redline")
    expect(changes).to_contain_text("Walrus MSA final.docx")
    expect(changes.locator("h3")).to_contain_text(["Altered", "Accepted", "Not tracked"])
    expect(changes.locator("p:not(.remark) ins")).to_contain_text(["72", "The Customer"])


def approve_on_a_condition(page, due):
    press(page, "Approve")
    page.get_by_role("dialog").locator("summary").click()
    row = page.get_by_role("group", name="Condition 1", exact=True)
    for label, value in ("be done", "Get their certificate"), ("Owner", "sam"), ("By", str(due)):
        row.get_by_label(label).fill(value)
    sign(page, "The insurance is waived.")


def enter_in_the_register(page):
    follow(page, "add it to the register")
    press(page, "Add to the register")
    expect(page.get_by_role("button", name="Enter in the register")).to_be_visible()
    expect(page.get_by_role("group", name="Counterparty")).to_contain_text("Walrus Inc.")
    for each in page.get_by_label("Confirm", exact=True).all():
        each.check()
    page.get_by_role("group", name="Signed on").get_by_label("Not stated").check()
    press(page, "Enter in the register")
    follow(page, "Go to its entry")
    follow(page, "The entry")


def find_in_the_register(page, notice_by):
    go_to(page, "Register")
    page.get_by_text("Filters", exact=True).click()
    page.get_by_label("Requirement").fill("payment")
    press(page, "Find")
    expect(page.get_by_text("No contract matches")).to_be_visible()
    page.get_by_label("Requirement").fill("insurance")
    press(page, "Find")
    expect(page.locator("tbody tr")).to_contain_text([str(notice_by)])
    follow(page, "Walrus Inc.")
    expect(page.get_by_text("A small account.")).to_be_visible()


def give_notice(page, notice_by):
    open_from_the_queue(page, "Walrus Inc.")
    expect(page.get_by_role("definition").first).to_contain_text(str(notice_by))
    page.get_by_label("We have given notice").check()
    page.get_by_label("Comment").fill("Sent by courier.")
    press(page, "Record it")
    expect(page.locator(".badge")).to_have_text("Notice given")


def press(page, button):
    page.wait_for_load_state()  # A dialog opens only once the page has its scripts.
    page.get_by_role("button", name=button, exact=True).click()


def follow(page, link):
    page.get_by_role("main").get_by_role("link", name=link).first.click()


def go_to(page, section):
    page.get_by_role("navigation", name="Main").get_by_role("link", name=section).click()


def choose(page, files):
    given = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    page.get_by_label("Choose files").set_input_files(given)


def approve(page, comment):
    press(page, "Approve")
    sign(page, comment)


def sign(page, comment):
    page.get_by_role("dialog").get_by_label("Comment").fill(comment)
    with page.expect_navigation():
        press(page, "Sign and approve")


def open_from_the_queue(page, title):
    """Look in the queue until the worker has put the case there."""
    link, deadline = page.locator("tbody").get_by_role("link", name=title), time.monotonic() + 60
    while True:
        with page.expect_navigation():
            go_to(page, "Queue")
        if link.count() == 1:
            return link.click()
        assert time.monotonic() < deadline, page.get_by_role("main").inner_text()
