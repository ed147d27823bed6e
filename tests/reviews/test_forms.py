"""An option that is not chosen is not a term, and a question answered No promises nothing."""

import pytest

from paraph.documents import from_text
from paraph.reviews import Correction
from paraph.reviews.contract.in_force import in_force
from paraph.reviews.documents.forms.unchosen import unchosen_in
from paraph.reviews.findings import Assessment, outcome_of
from paraph.reviews.learning.signed import signed_documents
from paraph.reviews.playbooks.checks import check_requirement
from paraph.reviews.workflow.seen import as_seen
from tests.reviews.cases import DEPOT, LOANS, NDA, findings, playbook, requirement, review, sign
from tests.reviews.documents.samples import read

OUTAGE = requirement(
    "outage",
    "The Host reports an outage within 8 hours.",
    check={"about": ["report*", "outage"], "at_most": "8 hours"},
)
RESALE = requirement(
    "resale", "The Host may resell data.", position="forbidden", check={"phrase": ["resell"]}
)
POLICY = playbook(OUTAGE, RESALE)
FAST = "The Host shall report each outage within 4 hours."
SLOW = "The Host shall report each outage within 30 hours."
SELLS = "The Host may resell the Client's records."
ASKED = "Will you report each outage within 4 hours?"
OTHER = "☒ Support is by telephone."


def result(text, name):
    document = read(f"HOSTING TERMS\n\nThe Host runs the Client's site.\n\n{text}\n", ".txt")
    [asked] = [each for each in POLICY.requirements if each.id == name]
    found = as_seen([document], 0, asked, check_requirement(in_force(document), asked))
    for quote in (*found.evidence, *found.related_quotes):
        assert document.text[quote.start : quote.end] == quote.quote
    outcome = outcome_of(found.reading, asked.position)
    return "in doubt" if outcome == "met" and found.doubts else outcome


@pytest.mark.parametrize(
    ("empty", "ticked"),
    [
        ("☐", "☒"),
        ("☐", "☑"),
        ("[ ]", "[x]"),
        ("( )", "(X)"),
        ("□", "☑"),
        ("○", "◉"),
    ],
)
def test_the_chosen_option_is_the_term(empty, ticked):
    assert result(f"{empty} {FAST}\n\n{ticked} {SLOW}", "outage") == "breached"
    assert result(f"{ticked} {FAST}\n\n{empty} {SLOW}", "outage") == "met"
    assert result(f"{ticked} {FAST}\n\n{empty} {SELLS}", "resale") == "met"


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        (f"☐ {FAST}", "missing"),
        (f"{FAST} ☐\n\n{SLOW} ☒", "breached"),
        (f"{FAST} ☒\n\n{SLOW} ☐", "met"),
        (f"{FAST} | ☐", "missing"),
        (f"3.1 ☐ {FAST}", "missing"),
        (f"☐ This is added to the terms:\n\n{FAST}", "missing"),
        (f"☐ Gold service. {FAST}\n\n{OTHER}", "missing"),
        (f"☐ Option A\n\n{FAST}\n\n☒ Option B\n\nThe Host does its best.", "in doubt"),
        (f"☐ Option A\n\nThe Host does its best.\n\n☒ Option B\n\n{FAST}", "met"),
        (f"☐ Support is by post.\n\n4. {FAST}", "met"),
        ("The Host shall report within ☐ 4 hours ☒ 30 hours each outage.", "breached"),
        ("The Host shall report within ☒ 30 hours ☐ 4 hours each outage.", "breached"),
        ("The Host shall report within ☒ 4 hours ☐ 30 hours each outage.", "met"),
        ("The Host shall report within 4 hours ☐ 30 hours ☒ each outage.", "breached"),
        ("Outage reports within: 4 hours ☐ 30 hours ☒", "breached"),
        ("Outage reports within | ☐ 4 hours | ☒ 30 hours", "breached"),
        (f"___ {FAST}\n\n_X_ {SLOW}", "breached"),
    ],
)
def test_an_empty_box_takes_its_own_words_and_no_others(text, outcome):
    assert result(text, "outage") == outcome


@pytest.mark.parametrize(
    "answer",
    [
        " | No", " | no.", " | No: X", " | N: ✓ | Next year", " | FALSE",
        " | Not compliant: X", " ☐ Yes ☒ No", " Yes ☐ No ☒", " | ☐ Yes | ☒ No",
        " | Yes | ☐ | No | ☒",        " [ ] Yes [x] No", " ○ Yes ● No",
        "\n\n☐ Yes ☒ No", "\n\n☐ Yes\n\n☒ No", "\n\nNo",
        "\n\nAnswer: No, not yet.", " Answer: No", " Host's response: Not supported",
        "\n\nHost response | Not accepted", "\n\n☐ Applies ☒ Does not apply", " [NOT SELECTED]",
        "\n\nCompliance: Will not comply", " | Reject: X", " | Mandatory: Yes | Agreed: No",
    ],
)  # fmt: skip
def test_a_statement_that_is_answered_no_fails(answer):
    assert result(FAST + answer, "outage") == "breached"


@pytest.mark.parametrize(
    "answer", [" | Yes", " | Yes: X", " ☒ Yes ☐ No", " Yes ☒ No ☐", "\n\n☒ Yes\n\n☐ No"]
)
def test_a_statement_that_is_answered_yes_stands(answer):
    assert result(FAST + answer, "outage") == "met"
    assert result(SELLS + answer, "resale") == "breached"


@pytest.mark.parametrize(
    "answer",
    [
        " | N/A", " | Partial: X", " | Yes: X | No: X", " | Yes: ☐ | No: ☐", " ☐ Yes ☐ No",
        " | Compliant: ✗", " | Agreed: Yes | Exception: Yes", " | Yes, but only on weekdays",
        " | No, we cannot", " | Yes / No", " ☒ Yes ☒ No", " | ✗", " / No",
    ],
)  # fmt: skip
def test_any_other_answer_is_no_clean_pass(answer):
    assert result(FAST + answer, "outage") != "met"


@pytest.mark.parametrize(
    "text",
    [
        f"☐ {SELLS}\n\n☐ The Host may audit the Client.",
        f"{OTHER}\n\n☐ Support is by post, on weekdays. In either case the Host may resell data.",
        "The Host ☒ may ☐ may not resell the records.",
        "The Host may ☒ may not ☐ resell the records.",
        "The Host will not resell the records. | No: X",
        "Is the Host forbidden to resell the records? | No",
        f"☐ The Client forbids the Host to resell data.\n\n{OTHER}",
        f"Tick to exclude:\n\n☐ {SELLS}\n\n{OTHER}",
        f"☐ The Client opts out of the Host's right to resell data.\n\n{OTHER}",
        f"☐ Unless this box is ticked, the Host may resell data.\n\n{OTHER}",
    ],
)
def test_leaving_words_out_never_hides_a_forbidden_term(text):
    assert result(text, "resale") != "met"


@pytest.mark.parametrize(
    "text",
    [
        "It is dated [ ] 2031, between [ ] and [_].",
        "[ ] agrees to host it. Telephone ( ) ______",
        "The Host shall (w) host; (x) patch.",
        "Tick one.\n\n[x] It is dated today.\n\nIt ends on [ ] 2031.",
        "Each party may strike one name from the list, and sign for Sales/Support.",
        "Fees are due in ten days.\n\nCredit rating: N/A",
        "● Duties:\n\n○ Patch the site.",
        "The Host has no duty to patch. No. 4 Mill Lane is its office.",
    ],
)
def test_blanks_labels_and_bullets_are_not_boxes(text):
    assert read(text, ".txt").unchosen == ()


def taken_at_its_word(text):
    """The outcome for a reviewer that sees only a promise's words, as precedent does."""
    document = read(f"HOSTING TERMS\n\n{text}\n", ".md")
    terms, asked = in_force(document), LOANS.requirements[0]
    [quote] = [each for each in map(terms.quote, terms.passages) if "4 hours" in each.quote]
    stated = Assessment(reading="stated", confidence=0.9, rationale="Alike.", evidence=(quote,))
    found = as_seen([document], 0, asked, stated)
    return "in doubt" if found.reading == "stated" and found.doubts else found.reading


@pytest.mark.parametrize(
    "text",
    [
        ASKED,
        f"{ASKED} | 30 hours",
        f"{ASKED}\n\nWe cannot commit to that.",
        f"{FAST}\n\nHost response: On our roadmap",
        f"{FAST} | Response: Next year",
        f"{FAST} | 1: X",
        f"{FAST} | Score: 0",
        f"{FAST} | Mandatory: Yes | Answer: Maybe",
        f"{FAST} Do you agree? No",
        f"{FAST}\n\nDo you accept this clause? ☐ Yes ☒ No",
        f"{FAST}\n\nGuidance: weekends count.\n\nAnswer: No",
        f"Are these accepted?\n\n(a) {FAST}\n\n(b) Logs are kept.\n\n☐ Yes ☒ No",
        f"- [ ] Gold package\n  - [x] {FAST}\n- [x] Basic package",
        "☐ For the live site:\n\n☒ Reports in 4 hours\n\n☒ For the test site:",
        f"☐ The following is added:\n\n1\\. Logs are kept.\n\n2\\. {FAST}",
        f"Tick any that does not apply:\n\n☒ {FAST}",
        f"{FAST} YES / NO (delete as applicable)",
        "The Host shall / need not report within 4 hours.\n\nDelete whichever does not apply.",
        f"[Option 1: {FAST}]",
        f"{FAST} | Status: Open",
        f"{FAST} | Future release: X",
        f"{FAST}\n\n☐ Agreed ☐ Not agreed ☒ Agreed with changes",
        f"{FAST}\n\nHost comment: we cannot accept this.",
        f"Gold ☐ | Basic ☒\n\nOutages | {FAST} | Best efforts",
        f"Schedule 2 applies: ☐ Yes ☒ No\n\nSCHEDULE 2: OUTAGES\n\n{FAST}",
        f"☐ Uptime Addendum\n\n{OTHER}\n\nUPTIME ADDENDUM\n\n{FAST}",
    ],
)
def test_a_promise_that_nobody_plainly_accepted_is_in_doubt(text):
    assert taken_at_its_word(text) == "in doubt"


@pytest.mark.parametrize(
    "text",
    [
        f"{ASKED} | Yes",
        f"Q: {ASKED}\n\nA: Yes.",
        f"IR-2 | {FAST} | Status: Fully compliant",
        f"Yes | {FAST}",
        f"☐ Annex A\n\n☒ Annex B\n\nANNEX A\n\nLogs are kept.\n\nANNEX B\n\n{FAST}",
        f"Billing | ☐ Monthly | ☒ Yearly\n\nOutages | {FAST}",
        f"Yes: X | {FAST}",
        f"☒ Yes ☐ No {FAST}\n\n☐ Yes ☒ No The Host keeps logs.",
        f"{FAST}\n\n☐ Yes ☒ No The Host keeps logs.",
        f"{FAST}\n\nHost response: Supported",
        f"{FAST}\n\nDo you keep logs? No",
        f"☐ Basic package\n\n☒ Gold package\n\n☒ {FAST}",
        f"{OTHER}\n\n☐ Support by post\n\nOUTAGES\n\n{FAST}",
        f"{OTHER}\n\n☐ Other:\n\n{FAST}",
    ],
)
def test_a_promise_that_was_accepted_is_a_clean_pass(text):
    assert (result(text, "outage"), taken_at_its_word(text)) == ("met", "stated")


@pytest.mark.parametrize("answer", ["No | ", "N | ", "7 | No | ", "No: X | ", "☐ Yes ☒ No "])
def test_an_answer_may_stand_left_of_its_question(answer):
    assert result(answer + FAST, "outage") == "breached"


def test_a_quote_keeps_its_answer(app):
    row = f"IR-2 | {ASKED} | Yes"
    found = findings(review(app, f"HOSTING\n\n{row}", playbook=POLICY, model=None))["outage"]
    assert (found.outcome, found.evidence[0].quote) == ("met", row)


@pytest.mark.parametrize("form", ["{} | No", "☐ Gold\n\n{}\n\n☒ Basic"])
def test_a_definition_that_was_not_accepted_is_no_clean_pass(form):
    promise = "The Host shall report each outage within the Notice Period."
    meaning, asked = "“Notice Period” means 4 hours.", POLICY.requirements[0]

    def passes(definition):
        order = read(definition, ".txt").model_copy(update={"name": "order"})
        terms = read(promise, ".txt")
        found = check_requirement(terms, asked, others=[in_force(order)])
        found = as_seen([terms, order], 0, asked, found)
        return found.reading == "stated" and not found.doubts

    assert passes(meaning) and not passes(form.format(meaning))
    assert result(f"{promise}\n\n{form.format(meaning)}", "outage") != "met"


def test_a_header_is_not_a_question():
    text = f"Duty | Yes | No\n\n{FAST} | Yes: X"
    assert {each.state for each in unchosen_in(text)} == {"answer"}


def test_a_remark_after_a_no_may_admit_a_forbidden_term():
    assert result("Do you rent out data? | No | We only resell it.", "resale") == "not_assessed"


def test_a_sentence_for_every_option_stays_a_term():
    text = f"{OTHER}\n\n☐ Support is by post, on weekdays. In either case the Host may resell data."
    assert result(text, "resale") == "breached"


def test_a_clause_that_is_answered_no_teaches_nothing(app):
    run = review(app, "The robots stay at the depot.\n\nAnswer: No\n\nThe robots are insured.")
    denied = Correction("contradicted", "The answer is No.", span=(0, 29))
    sign(app, run, "reject", {"depot": denied, "insured": Correction("stated", span=(43, 66))})
    [signed] = signed_documents(app._engine.database, app.tenant, LOANS)
    assert set(signed.example.labels) == {"insured"}


def test_text_that_is_given_as_it_is_has_no_options():
    assert from_text(f"☐ {FAST}\n\n☒ {SLOW}", "labelled").unchosen == ()


def test_a_review_quotes_the_line_with_all_its_boxes(app):
    line = "The Host shall report each outage within ☐ 4 hours ☒ 30 hours."
    found = findings(review(app, f"{line}\n\n☐ {SELLS}", playbook=POLICY, model=None))
    assert (found["outage"].outcome, found["outage"].evidence[0].quote) == ("breached", line)
    assert found["resale"].outcome == "met"
    assert found["resale"].references[0].evidence.quote == f"☐ {SELLS}"
    assert "is not chosen, so it is not a term" in found["resale"].rationale


def test_a_chat_model_is_not_shown_an_option_that_was_not_chosen(app):
    text = "☐ The robots shall stay at the depot.\n\n☒ The robots are ☐ lost ☒ insured."
    found = findings(review(app, text, playbook=LOANS))
    assert (found[DEPOT["id"]].outcome, found["insured"].outcome) == ("missing", "met")


def test_the_built_in_reviewer_does_not_count_one(app):
    clause = "The Recipient shall not reverse engineer, decompile or disassemble any software."
    text = "\n\n".join(p for p in NDA.read_text().split("\n\n") if "reverse" not in p)

    def reading(box):
        run = app.reviews.start(f"{text}\n\n{box} {clause}\n\n{OTHER}".encode(), name="nda.md")
        return findings(run)["no-reverse-engineering"].reading

    assert (reading("☒"), reading("☐")) == ("stated", "absent")


def test_only_the_question_is_denied_where_its_answer_runs_on():
    text = "We host sites. Do we resell data? No. We never resell it. Do we log? Yes, always."
    [denied] = read(text, ".txt").unchosen
    assert (denied.state, text[denied.start : denied.end].strip()) == ("no", "Do we resell data?")


def test_a_reading_lapses_when_a_new_version_moves_a_distant_tick(app):
    form = "{} These apply:\n\n(a) Fuel is free.\n\n(b) Oil is free.\n\nthe robots are covered."
    first = review(app, form.format("☒"))
    start = form.format("☒").index("the robots")
    sign(
        app, first, "reject", {"insured": Correction("stated", "Cover.", span=(start, start + 20))}
    )

    def carried(text):
        return findings(review(app, text, revises=first.thread_id))["insured"].carried_from

    assert carried("Draft two.\n\n" + form.format("☒")) == first.thread_id
    assert carried(form.format("☐")) is None
