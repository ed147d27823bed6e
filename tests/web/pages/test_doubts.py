"""Doubtful passes on the review page, in a real browser, and in every other view."""

import json

import pytest
from playwright.sync_api import expect

from paraph.reviews import Correction
from paraph.reviews.findings import Doubt
from paraph.reviews.reviewers.rationales import hedge
from paraph.reviews.uploads import Uploads
from tests.reviews.cases import playbook, released, requirement
from tests.reviews.doubtful import MOVED, POLICY, ToldReviewer, hire
from tests.web.pages.test_reviewing import at, button, change, decide, finding, saved
from tests.web.pages.workflows import HOSTILE
from tests.web.test_one_story import Views, words

BOTH = {"reading:depot": "accept", "reading:insured": "accept"}
RIVALS = {"stated": 0.6, "absent": 0.4}


@pytest.fixture(autouse=True)
def told(monkeypatch):
    return ToldReviewer(monkeypatch)


def post(served, name, run, action, revision=1, **fields):
    form = {"action": action, "revision": revision, **fields}
    return served.browser(name, csrf=True).post(at(run), data=form)


def ticked(page):
    checked = page.locator(".finding:has([value=accept]:checked)")
    return checked.evaluate_all("cards => cards.map((card) => card.dataset.id)")


def votes(served, run):
    return [(d.actor, d.accepted, d.over_doubts) for d in served.settled(run.thread_id).decisions]


def test_the_server_refuses_an_approval_until_each_doubt_is_dealt_with(served):
    run = hire(served.app)
    refused = post(served, "rita", run, "approve", **{"reading:depot": "accept"})
    assert refused.status_code == 422
    assert "while passes are in doubt (Insured)" in words(refused.text)
    assert votes(served, run) == []
    for _ in range(2):  # The second is the same form from another tab.
        assert post(served, "rita", run, "approve", **BOTH).status_code == 303
    assert votes(served, run) == [("rita", ("depot", "insured"), ())]
    other = hire(served.app, thread_id="other")
    assert post(served, "rita", other, "reject").status_code == 303
    assert votes(served, other) == [("rita", (), ())]


def test_every_view_tells_who_accepted_corrected_or_approved_over_a_doubt(served, told, tmp_path):
    told.changes["inspect"] = {"confidence": 0.5}
    blue = requirement("blue", "Blue.", check={"phrase": ["painted blue"]})
    run = hire(served.app, thread_id="t", playbook=playbook(*POLICY.requirements, blue))
    Uploads(served.app).add("b", "hire.txt", playbook="loans", actor="sam", thread_id="t")
    rita, gate = served.api("rita"), run.gates[0].id
    assert "3 in doubt" in rita.get("/").text and "Nothing failed" not in rita.get("/").text
    assert rita.get("/batches/b").text.count('title="In doubt"') == 3
    decision = {"action": "approve", "revision": 1, "accept": ["depot"]}
    decision["corrections"] = {"inspect": {"reading": "stated", "reason": "It is plain."}}
    rita.post(f"/api/v1/gates/{gate}/decisions", json=decision).raise_for_status()
    page, data = released(served.settled("t"))

    views = Views(served, "t", tmp_path)
    assert views.files["report.html"].decode() == page
    for text in (words(page), views.run_page, views.gate_page(gate), views.printed):
        for said in ("Accepted by rita.", "Corrected by rita.", "Approved over the doubt by rita."):
            assert said in text
    for text in (words(page), views.gate_page(gate), views.printed):
        assert MOVED in text and "The Borrower may move the robots" in text
        assert "Definition of “Cover”" in text and "Related passage" not in text
        assert text.count("%") - text.count("100%;") == 3  # depot, insured and paint
    assert "Accepted depot. Approved over the doubt on insured." in views.record
    story = {
        "depot": ("", "rita", ""),
        "insured": ("", "", "rita"),
        "inspect": ("rita", "", ""),
        "paint": ("", "", ""),
        "blue": ("", "", ""),
    }
    titles = "Requirement", "Corrected by", "Accepted by", "Approved over the doubt by"
    assert {name: tuple(rest) for name, *rest in views.column("findings", *titles)} == story
    assert ("blue", "") in views.column("findings", "Requirement", "Confidence")
    keys = "corrected_by", "accepted_by", "approved_over_doubt_by"
    for listed in (json.loads(data), rita.get("/api/v1/runs/t/findings").json()):
        assert story == {
            each["requirement"]: tuple("".join(each.get(key, ())) for key in keys)
            for each in listed["findings"]
        }


def test_the_command_accepts_and_says_which_doubts_it_approved_over(open_app, command):
    gate = hire(open_app(), thread_id="t").gates[0].id
    shown = command("show", "t").stdout
    assert "IN DOUBT Kept at the depot" in shown and "Whose it is in the text: Lender." in shown
    assert "In doubt: depot, insured." in shown
    said = command("approve", gate, "--accept", "depot", "--as", "rita").stdout
    assert "Accepted depot. Approved over the doubt on insured." in said
    assert "insured is met, but in doubt. The critic objects: Fire alone" in said


def test_the_keyboard_accepts_one_doubt_at_a_time(served, visit):
    run = hire(served.app)
    page = visit(served, "rita", at(run))
    keys = page.keyboard
    expect(page.locator(".finding[open] .notice")).to_contain_text(MOVED)
    expect(page.locator("mark.current")).to_contain_text(["stay at the depot", "may move"])
    for _ in range(4):  # The key is held down.
        keys.down("a")
    keys.up("a")
    assert ticked(page) == ["depot"]
    saved(page)
    page.reload()
    expect(page.locator("#doubts-left")).to_have_text("1 in doubt")
    keys.press("k")
    keys.press("A")
    expect(button(page, "Sign and approve")).to_be_disabled()
    keys.press("Control+Enter")
    keys.press("Shift+Tab")
    expect(page.locator("#doubtful a:focus")).to_have_text("Insured")
    keys.press("Enter")
    expect(page.locator("#finding-insured .reference")).to_be_visible()
    keys.press("a")
    keys.press("A")
    with page.expect_navigation():
        keys.press("Control+Enter")
    assert votes(served, run) == [("rita", ("depot", "insured"), ())]


@pytest.mark.slow
def test_each_of_a_quorum_accepts_and_keeps_only_the_ticks_on_what_is_unchanged(
    serve, visit, monkeypatch
):
    monkeypatch.setenv("PARAPH_REVIEW_QUORUM", "2")
    served = serve()
    run = hire(served.app)
    post(served, "rita", run, "approve", **BOTH)
    raj = visit(served, "raj", at(run))
    expect(raj.locator("#finding-depot summary").first).to_contain_text("Accepted by rita.")
    expect(raj.locator("#doubts-left")).to_have_text("2 in doubt")
    finding(raj, "insured").locator("[value=accept]").check()
    change(raj, "depot", "contradicted", "Clause 5 prevails.")
    decide(raj, "Approve", "Sign and approve", "We can bear it.")

    stale = post(served, "rita", run, "approve", **BOTH)
    assert stale.status_code == 409
    rita = visit(served, "rita", at(run))
    assert ticked(rita) == ["insured"]
    button(rita, "Discard").click()
    with rita.expect_navigation():
        button(rita, "Discard it").click()
    expect(finding(rita, "insured")).to_contain_text("You accepted it before")
    assert ticked(rita) == ["insured"]
    decide(rita, "Approve", "Sign and approve", "So we can.")
    report = words(released(served.settled(run.thread_id))[0])
    assert "Accepted by raj and rita." in report and "Corrected by raj." in report
    assert report.count("ccepted by") == 2  # In the summary and at the finding, for `insured`.


@pytest.mark.slow
@pytest.mark.parametrize("how", ["sent back", "reassessed"])
def test_a_new_draft_keeps_no_tick_on_a_finding_with_a_new_doubt(
    serve, visit, told, monkeypatch, how
):
    monkeypatch.setenv("PARAPH_REVIEW_QUORUM", "2")
    served = serve()
    run = hire(served.app)
    told.objections["insured"] = "It ends with the trial."
    if how == "sent back":
        post(served, "rita", run, "revise", **BOTH, **{"comment:revise": "Look again."})
    else:
        post(served, "rita", run, "approve", **BOTH)
        served.app.reviews.reassess(run.thread_id, actor="sam", model="builtin", detach=True)
    again = served.settled(run.thread_id)
    assert post(served, "rita", run, "reject", **BOTH).status_code == 409  # from the old tab
    page = visit(served, "rita", at(again))
    assert ticked(page) == ["depot"]
    expect(page.locator(".attributed")).to_have_count(0)
    finding(page, "depot").get_by_role("button", name="Undo").click()
    saved(page)
    page.reload()
    assert ticked(page) == []


def test_a_doubt_stays_text_and_fits_a_phone(served, visit, told):
    told.objections["insured"] = HOSTILE
    told.changes["inspect"] = {"parties": (HOSTILE,)}
    title = requirement("depot", "The robots stay.", title=HOSTILE[:60], whose=HOSTILE[:60])
    run = hire(served.app, playbook=playbook(title, *POLICY.requirements[1:]))
    page = visit(served, "rita", at(run), viewport={"width": 360, "height": 740})
    expect(page.locator(".finding[open]")).to_contain_text(f"right or duty of {HOSTILE[:60]}")
    page.locator(".finding[open] .notice .quote").click()
    expect(page.locator("mark.related.current")).to_be_in_viewport()
    button(page, "Findings").click()
    button(page, "Approve").click()
    expect(page.locator("#doubtful a").first).to_have_text(HOSTILE[:60])
    expect(page.locator("main :is(img, script)")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    edits = served.app.reviews.edits(run.gates[0].id, {"paint": Correction("absent")})
    served.app.decide(run.gates[0].id, "approve", actor="rita", edits=edits)
    assert HOSTILE not in released(served.settled(run.thread_id))[0]


def test_each_view_says_once_why_a_check_was_not_made(served, told, command, tmp_path):
    reason = "The entailment model could not be fetched."
    unchecked = {"doubts": (Doubt(check="unchecked", reason=reason),)}
    told.changes = {each.id: unchecked for each in POLICY.requirements}
    gate = hire(served.app, thread_id="t").gates[0].id
    (tmp_path / "unsigned").mkdir()
    views = Views(served, "t", tmp_path / "unsigned")
    texts = [views.gate_page(gate), views.printed, views.record]
    texts += [" ".join(command("approve", gate, "--as", "rita").stdout.split())]
    texts += [words(released(served.settled("t"))[0])]
    # Each of the three passes points to the warning. The finding that is only noted does not.
    assert [(text.count(reason), text.count("warning above")) for text in texts] == [(1, 3)] * 5


def test_a_close_call_is_said_once(served, told, tmp_path):
    close = Doubt(check="close call", reason="It is a close call.")
    hedged = {"confidence": 0.6, "rationale": "By its words." + hedge(RIVALS, "stated", "absent")}
    told.changes = {"inspect": hedged | {"doubts": (close,)}, "paint": {"confidence": 0.9}}
    gate = hire(served.app, thread_id="t").gates[0].id
    served.app.decide(gate, "reject", actor="rita")
    report = words(released(served.settled("t"))[0])
    views = Views(served, "t", tmp_path)
    for text in (report, views.gate_page(gate), views.printed):
        said = [text.count(each) for each in ("close call", "Low confidence", "could also be")]
        assert said == [1, 0, 0]
