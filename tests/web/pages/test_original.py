"""The original page beside the text, in a real browser."""

import re

from playwright.sync_api import expect

from tests.reviews.cases import LOANS, reader
from tests.reviews.documents.samples import lines, pdf
from tests.reviews.documents.test_viewing import highlight
from tests.web.pages.test_reviewing import at, button, finding

PDF = pdf(
    lines("1. The robots are insured."), lines("2. The robots shall stay at the depot.", y=300)
)
PHONE = {"width": 375, "height": 700}


def reviewed(served):
    uploads = [("loan.pdf", PDF), ("note.txt", b"The Lender sends its regards.")]
    return served.app.reviews.start_dossier(uploads, name="Loan", playbook=LOANS, model=reader())


def test_the_page_follows_the_quote(served, visit):
    rita = visit(served, "rita", at(reviewed(served)))
    finding(rita, "depot")
    picture = rita.get_by_role("img", name="Page 2 of the original, with the quote highlighted")
    expect(picture).to_be_in_viewport()
    expect(rita.locator("mark.current")).to_be_in_viewport()
    sent = rita.request.get(served.url + picture.get_attribute("src"))
    assert sent.headers["cache-control"] == "no-store"
    assert 0.6 < highlight(sent.body())[1] < 0.63

    button(rita, "Previous page").click()
    expect(rita.get_by_role("img", name=re.compile("Page 1 of"))).to_be_visible()
    rita.locator(".original input").fill("7")
    expect(picture).to_be_visible()
    width = picture.bounding_box()["width"]
    button(rita, "Zoom").click()
    assert picture.bounding_box()["width"] >= 2 * width

    button(rita, "note.txt").click()
    expect(button(rita, "Show page")).to_be_hidden()
    expect(picture).to_be_hidden()


def test_on_a_phone_the_page_takes_the_texts_place(served, visit):
    rita = visit(served, "rita", at(reviewed(served)), PHONE)
    finding(rita, "depot").locator("button.quote").first.click()
    expect(rita.locator("mark.current")).to_be_visible()
    button(rita, "Show page").click()
    expect(rita.get_by_role("img", name=re.compile("Page 2 of"))).to_be_in_viewport()
    expect(rita.locator("mark.current")).to_be_hidden()
    assert rita.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
