"""An officer's day at the review page, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from paraph.gates.drafts import GateDrafts
from paraph.reviews import Correction
from paraph.reviews.uploads import Uploads
from tests.reviews.cases import (
    AMENDMENT,
    DEPOT,
    LOAN,
    LOANS,
    NDA,
    playbook,
    reader,
    released,
    review,
    sign,
)
from tests.web.pages.workflows import HOSTILE

NOTICE = "notice-of-compelled-disclosure"
COURT = "3.6 The Recipient may hand over Confidential Information to any court or regulator"


def at(run):
    return f"/gates/{run.gates[0].id}"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def finding(page, name):
    """Opens it."""
    card = page.locator(f"#finding-{name}")
    if card.get_attribute("open") is None:
        card.locator("summary").first.click()
    return card


def change(page, name, reading, reason):
    card = finding(page, name)
    card.locator(f"[value={reading}]").check()
    card.get_by_label("Reason").fill(reason)


def decide(page, opener, confirmer, comment=""):
    button(page, opener).click()
    page.locator("dialog[open] textarea").fill(comment)
    with page.expect_navigation():
        button(page, confirmer).click()


def saved(page):
    expect(page.locator("#saved")).to_have_text("Draft saved")


def signed(served, thread_id):
    return {each.id: each for each in served.settled(thread_id).state.ranked}


def test_from_an_upload_through_a_question_to_a_signed_report(served, visit):
    sam = visit(served, "sam", "/upload")
    files = {"nda.md": NDA.read_bytes(), "broken.pdf": b"%PDF-1.7 and nothing else"}
    sam.set_input_files(
        "[type=file]", [{"name": n, "mimeType": "", "buffer": b} for n, b in files.items()]
    )
    button(sam, "Start the review").click()
    expect(sam.get_by_role("row", name="nda.md")).to_contain_text("Waiting")
    expect(sam.get_by_role("row", name="nda.md").get_by_title("Breached")).to_have_count(2)
    expect(sam.get_by_role("row", name="broken.pdf")).to_contain_text("Refused")

    rita = visit(served, "rita")
    rita.get_by_role("link", name="nda.md").click()
    expect(rita.locator(".finding").first).to_contain_text("Source: Customary practice")
    finding(rita, "marking-required")
    expect(rita.locator("mark.current").first).to_contain_text("clearly marked")
    finding(rita, "obligations-survive")
    expect(rita.locator("mark.current").first).to_contain_text("twelve months")
    expect(rita.locator("mark.current").first).to_be_in_viewport()
    with rita.expect_download() as download:
        rita.get_by_role("link", name="Original").click()
    assert download.value.path().read_bytes() == NDA.read_bytes()

    change(rita, NOTICE, "contradicted", "Clause 3.6 needs no notice.")
    decide(rita, "Ask", "Send the question", "Is this their paper?")
    expect(rita.get_by_role("status")).to_contain_text("now waits for sam to reply")

    sam.goto(f"{served.url}/?view=mine")
    sam.get_by_role("link", name="nda.md").click()
    expect(button(sam, "Approve")).to_have_count(0)
    sam.get_by_label("Your reply to rita").fill("Yes, unchanged.")
    with sam.expect_navigation():
        button(sam, "Send the reply").click()

    rita.goto(f"{served.url}/?view=mine")
    rita.get_by_role("link", name="nda.md").click()
    expect(rita.locator(".talk")).to_contain_text("Yes, unchanged.")
    expect(rita.locator(f"#finding-{NOTICE}")).to_contain_text("Now breached")
    button(rita, "Approve").click()
    expect(rita.locator("dialog[open]")).to_contain_text("No e-mail or webhook is sent.")
    button(rita, "Sign and approve").click()  # failures need a comment, so it stays
    rita.locator("dialog[open] textarea").fill("A short trial.")
    button(rita, "Sign and approve").dblclick()
    expect(rita.get_by_role("status")).to_contain_text("nda.md was approved.")

    run = served.settled(served.app.runs()[0].thread_id)
    assert [(d.actor, d.comment) for d in run.decisions] == [("rita", "A short trial.")]
    assert run.state.report and signed(served, run.thread_id)[NOTICE].corrected_from == "absent"
    assert (
        GateDrafts(served.app._engine.database, served.app.tenant).find(
            run.decisions[0].gate_id, actor="rita"
        )
        is None
    )
    rita.get_by_role("link", name="nda.md").click()
    with rita.expect_download() as download:
        rita.get_by_role("link", name="Signed report").click()
    assert download.value.path().read_text() == released(run)[0]
    rita.goto(f"{served.url}/overview")
    expect(rita.get_by_role("row", name=NOTICE)).to_contain_text("absent to contradicted")


@pytest.mark.slow
def test_the_keyboard_alone_takes_a_case_and_goes_on_to_the_next(served, visit):
    run = served.app.reviews.start(NDA, actor="sam")
    later = review(served.app, actor="sam")
    page = visit(served, "rita")
    keys = page.keyboard
    keys.press("j")
    with page.expect_navigation():
        keys.press("Enter")
    expect(page.locator("#progress")).to_have_text("0 of 17 checked")
    while page.locator(".finding[open]").get_attribute("data-id") != NOTICE:
        keys.press("a")
    keys.press("e")
    for _ in range(40):
        if page.evaluate("String(getSelection())").startswith(COURT):
            break
        keys.press("ArrowDown")
    keys.press("Enter")
    keys.type("a judge asks, and nobody is told")
    keys.press("Escape")
    keys.press("2")
    keys.press("Escape")
    keys.press("R")
    keys.type("No notice.")
    keys.press("Control+Enter")

    expect(page).to_have_url(re.compile(at(later)))
    corrected = signed(served, run.thread_id)[NOTICE]
    assert (corrected.reading, corrected.rationale) == (
        "contradicted",
        "a judge asks, and nobody is told",
    )
    assert [(e.clause, e.quote) for e in corrected.evidence] == [
        ("3.6", f"{COURT} that asks for it.")
    ]


# From the text node that holds the first words, to the one that holds the last.
SELECT = """([first, last]) => {
  const nodes = [], walker = document.createTreeWalker(document.querySelector(".paper"), 4);
  while (walker.nextNode()) nodes.push(walker.currentNode);
  const [a, b] = [first, last].map((words) => nodes.find((node) => node.data.includes(words)));
  getSelection().setBaseAndExtent(b, b.data.indexOf(last) + last.length, a, a.data.indexOf(first));
}"""


@pytest.mark.parametrize(("first", "last"), [(" covered 🔥", "𠮷田 "), ("stay at", "are covered")])
def test_a_selection_is_counted_in_code_points_and_survives_a_reload(served, visit, first, last):
    text = (
        "1. 🤖🤖 R&D <b>robots</b> stay at the depot.\n\n2. 𝐀𝐥𝐥 😀 are covered 🔥 by 𠮷田 & Co.\n"
    )
    run = review(served.app, text, actor="sam")
    wanted = text[text.index(first) : text.index(last) + len(last)].strip()
    page = visit(served, "rita", at(run))
    card = finding(page, "insured")
    page.evaluate(SELECT, [first, last])
    button(page, "Use as evidence").click()
    expect(card.locator(".picked q")).to_have_text(wanted)
    page.keyboard.type("Cover is insurance.")
    finding(page, "depot").locator("[value=accept]").check()
    saved(page)

    page.reload()
    expect(page.locator("#progress")).to_have_text("2 of 2 checked")
    expect(finding(page, "insured").locator(".picked q")).to_have_text(wanted)
    expect(card.get_by_label("Reason")).to_have_value("Cover is insurance.")
    decide(page, "Approve", "Sign and approve")
    assert [e.quote for e in signed(served, run.thread_id)["insured"].evidence] == [wanted]


def test_a_triple_click_selects_a_paragraph_and_a_draft_can_be_discarded(served, visit):
    run = review(served.app, actor="sam")
    page = visit(served, "rita", at(run))
    page.locator(".paper p", has_text="inspect").click(click_count=3)
    page.keyboard.press("e")
    expect(page.locator("#finding-insured .picked q")).to_have_text(LOAN.splitlines()[-1])
    decide(page, "Reject", "Sign and reject")
    expect(page.get_by_role("alert")).to_contain_text("Give your reason")
    expect(page.locator("#finding-insured .picked q")).to_have_text(LOAN.splitlines()[-1])
    button(page, "Discard").click()
    button(page, "Discard it").click()
    expect(page.locator("#progress")).to_have_text("0 of 2 checked")


@pytest.mark.slow
def test_of_two_officers_one_wins_and_the_other_is_told_and_keeps_their_words(served, visit):
    run = review(served.app, actor="sam")
    rita, raj = (visit(served, name, at(run)) for name in ("rita", "raj"))
    decide(rita, "Reject", "Sign and reject", "Not insured.")
    decide(raj, "Approve", "Sign and approve", "We insure them ourselves.")
    expect(raj.get_by_role("alert")).to_contain_text("already rejected by rita")
    raj.reload()
    expect(raj.locator("main")).to_contain_text("We insure them ourselves.")
    assert [d.actor for d in served.settled(run.thread_id).decisions] == ["rita"]


@pytest.mark.slow
def test_a_stale_page_is_told_who_changed_what(serve, visit, monkeypatch):
    monkeypatch.setenv("PARAPH_REVIEW_QUORUM", "2")
    served = serve()
    run = review(served.app, actor="sam")
    rita, raj = (visit(served, name, at(run)) for name in ("rita", "raj"))
    finding(raj, "depot").locator("[value=accept]").check()
    change(rita, "depot", "contradicted", "See the side letter.")
    decide(rita, "Approve", "Sign and approve", "Still fine.")
    expect(rita.get_by_role("status")).to_contain_text("has 1 of the 2 approvals")

    decide(raj, "Approve", "Sign and approve", "Fine.")
    expect(raj.get_by_role("alert")).to_contain_text("What you just sent was not recorded")
    expect(raj.locator(".lead-in").first).to_contain_text(
        "rita changed depot from stated to contradicted: See the side letter."
    )
    expect(raj.locator("#progress")).to_have_text("0 of 2 checked")  # he accepted another reading
    decide(raj, "Approve", "Sign and approve", "Fine, having read it.")
    assert served.settled(run.thread_id).status == "done"


@pytest.mark.slow
def test_a_claim_keeps_others_out_until_it_is_handed_over(served, visit):
    run = review(served.app, actor="sam")
    rita, raj = (visit(served, name, at(run)) for name in ("rita", "raj"))
    button(rita, "Claim").click()
    expect(rita.locator(".case-head")).to_contain_text("Claimed by you")
    decide(raj, "Reject", "Sign and reject")
    expect(raj.get_by_role("alert")).to_contain_text("rita has claimed")
    button(rita, "Reassign").click()
    rita.get_by_role("combobox").select_option("raj")
    button(rita, "Hand it over").click()
    expect(rita.locator(".case-head")).to_contain_text("Claimed by raj")
    decide(raj, "Send back", "Send back now", "Look at clause 4.")
    again = served.settled(run.thread_id)
    assert again.gates[0].id != run.gates[0].id
    assert [(d.action, d.comment) for d in again.decisions] == [("revise", "Look at clause 4.")]


@pytest.mark.slow
def test_a_dossiers_conflict_is_side_by_side_and_bars_approval_until_it_is_settled(served, visit):
    files = [("loan.txt", LOAN.encode()), ("amendment.txt", AMENDMENT.encode())]
    run = served.app.reviews.start_dossier(files, playbook=LOANS, model=reader(), actor="sam")
    page = visit(served, "rita", at(run))
    sides = finding(page, "depot").locator(".sides > div")
    expect(sides).to_contain_text(["Stated in loan.txt", "Contradicted in amendment.txt"])
    button(page, "Approve").click()
    expect(button(page, "Sign and approve")).to_be_disabled()
    page.keyboard.press("Escape")
    sides.last.locator(".quote").click()
    expect(page.locator(".paper:visible mark.current")).to_contain_text("need not stay")
    button(page, "Select a passage as evidence").click()
    page.locator(".paper:visible p", has_text="other terms").click(position={"x": 90, "y": 9})
    button(page, "Use as evidence").click()
    change(page, "depot", "contradicted", "The amendment is later.")
    decide(page, "Approve", "Sign and approve", "Agreed.")
    (quote,) = signed(served, run.thread_id)["depot"].evidence
    assert (quote.document, quote.quote) == ("amendment.txt", "2. All other terms stand.")


@pytest.mark.slow
def test_a_new_version_shows_its_changes_and_only_staff_see_other_documents(served, visit):
    first = review(served.app, name="secret-name.txt", actor="sue")
    sign(served.app, first, "reject", {"depot": Correction("stated", "Plainly.")}, actor="rita")
    text = f"{LOAN}\n5. The robots are insured by the Borrower.\n"
    second = review(served.app, text, revises=first.thread_id, actor="sam")
    page = visit(served, "rita", at(second))
    expect(page.locator("#finding-insured summary").first).to_contain_text("Fixed")
    expect(finding(page, "depot").locator(".precedent")).to_contain_text("secret-name.txt")
    page.keyboard.press("d")
    expect(page.locator("ins:visible")).to_contain_text("insured by the Borrower")
    own = served.browser("sam").get(at(second))
    assert "A like clause" in own.text
    assert "secret-name" not in own.text and "What changed" not in own.text
    for name, linked in (("rita", True), ("sue", False)):
        earlier = served.browser(name).get(at(first)).text
        assert "A newer version" in earlier and (second.thread_id in earlier) == linked


def test_an_offered_passage_settles_a_finding_in_one_click(served, visit):
    run = review(served.app, playbook=playbook(DEPOT), model=None, actor="sam")
    page = visit(served, "rita", at(run))
    button(page, "This passage states it").first.click()
    decide(page, "Approve", "Sign and approve")
    settled = signed(served, run.thread_id)["depot"]
    assert (settled.outcome, settled.evidence) == ("met", run.state.ranked[0].evidence[:1])


@pytest.mark.slow
def test_hostile_text_stays_text(served, visit):
    run = review(served.app, f"1. The depot {HOSTILE}\n", name=f"{HOSTILE[:40]}.txt", actor="sam")
    served.app.gates.ask(run.gates[0].id, HOSTILE, actor="rita")
    page = visit(served, "rita", at(run))
    change(page, "depot", "contradicted", HOSTILE)
    saved(page)
    page.reload()
    expect(page.locator(".paper")).to_have_text(f"1. The depot {HOSTILE}")
    expect(page.locator(".talk .said")).to_have_text(HOSTILE)
    expect(finding(page, "depot").get_by_label("Reason")).to_have_value(HOSTILE)
    expect(page.locator("main :is(img, script)")).to_have_count(0)
    decide(page, "Reject", "Sign and reject", HOSTILE)
    served.settled(run.thread_id)
    for path in (at(run), f"/run?thread_id={run.thread_id}", f"/?search={HOSTILE}"):
        page.goto(served.url + path)
        expect(page.locator("main")).to_contain_text(HOSTILE)
        expect(page.locator("main :is(img, script)")).to_have_count(0)


@pytest.mark.slow
def test_no_page_is_wider_than_a_phone_and_every_control_has_a_name(served, visit):
    run = served.app.reviews.start(NDA, name=f"{'long' * 30}.md", actor="sam")
    Uploads(served.app).add("b", "n.md", playbook="nda", actor="ada", thread_id=run.thread_id)
    served.app.accounts.change_roles("ada", grant=["reviewer"], actor="ada")
    page = visit(served, "ada", viewport={"width": 360, "height": 740})
    nameless = """[...document.querySelectorAll("a, button, select, textarea, input")].filter(
        (e) => e.type !== "hidden" && !e.hidden
            && !(e.ariaLabel || e.labels?.length || e.textContent.trim() || e.title)
    ).map((e) => e.outerHTML)"""
    paths = ["/", "/upload", "/batches/b", "/runs", "/overview", "/account"]
    for path in [*paths, f"/run?thread_id={run.thread_id}", at(run)]:
        page.goto(served.url + path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        assert page.evaluate(nameless) == [], path
    finding(page, "obligations-survive").locator(".quote").first.click()
    expect(page.locator("mark.current").first).to_be_in_viewport()
