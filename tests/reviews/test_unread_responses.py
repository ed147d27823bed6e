"""A response that the rules cannot read as Yes is a doubt, whatever its words."""

import pytest

from paraph.reviews.documents.tables import table_paragraphs
from tests.reviews.test_forms import FAST, OTHER, SELLS, SLOW, result, taken_at_its_word

LOGS = "The Host keeps logs of each visit."


def table(*rows):
    return "\n\n".join(table_paragraphs([[[c] if c else [] for c in row] for row in rows]))


@pytest.mark.parametrize(
    "text",
    [
        *(f"{FAST} | {word}" for word in ("Zebra", "NS", "Nein", "🔴", "0", "30 hours")),
        f"{FAST} | We would want to talk about that before the two of us sign anything",
        f"Rejected | {FAST}",
        f"{FAST} | Yes | Gold plan only",
        table(["Light", "Requirement"], ["Amber", FAST]),
        table(["Requirement", "Acme"], [f"{FAST} {' '.join([LOGS] * 5)}", "Later"]),
        table(["Requirement", "Initial if agreed"], [FAST, ""], [LOGS, "JS"]),
        f"- ❌ {FAST}",
        f"[-] {FAST}",
        f"{FAST} Push back",
        f"{FAST} — later",
        f"{FAST}\n\nHost: we will see.",
        f"{FAST}\n\nWe propose a week instead.",
        f"{FAST}\n\nHost: Later\n\n{LOGS}\n\nHost: Standard",
        f"{FAST}\n\nFor discussion\n\n{LOGS}\n\nAccepted",
        f"{FAST}\n\n☐ Standard ☒ Custom",
        f"{FAST}\n\n☐ The Host accepts",
        f"{FAST}\n\nX",
        table(["Service", "Silver", "Gold"], ["Outages", "Best efforts", FAST]),
        table(["Service", "Price", "Qty"], ["Outage reports within 4 hours", "$5", "0"]),
        table(["Requirement", FAST], ["Host position", "Under review"]),
        f"## Not included\n\n- {FAST}",
        f"{FAST}\n\nAgreement: ☐ Full ☐ Part ☒ Nil",
        f"\\_\\_\\_\\_ {FAST}",
        f"X {SLOW}\n\n{FAST}",
        f"{FAST} (PHASE TWO)",
        f"{FAST}\n\nStatus: Later",
        f"{FAST}\n\n- Host: 30 hours\n\n{LOGS}\n\n- Host: as written",
        f"{FAST}\n\nHost reply\n\nThat is more than the team can offer.",
        f"Tick each term that you wish to discuss:\n\n☒ {FAST}",
        f"Circle one:\n\n{FAST}\n\n{SLOW}",
        f"A. {FAST}\n\nB. {SLOW}\n\nOption chosen: B",
        f"Duties that the Host cannot meet:\n\n☒ {FAST}",
    ],
)
def test_a_response_that_is_not_read_is_a_doubt(text):
    assert taken_at_its_word(text) == "in doubt"


@pytest.mark.parametrize(
    "text",
    [
        table(["Term", "Two years"], ["Outages", FAST], ["Renewal", "No"]),
        table(["Measure", "Description"], ["Outages", FAST]),
        table(["Obligation", "Party", "Clause"], [FAST, "Host", "7.2"]),
        table(["Requirement", "Comments"], [FAST, ""], [LOGS, "See policy"]),
        f"Outages | {FAST} | $500",
        f"Outages | {FAST}\n\nPublicity | ☐ Allowed ☒ Not allowed",
        f"{FAST}\n\nExceptions\n\n{LOGS}\n\nNo Waiver\n\n{LOGS}",
        f"{FAST}\n\nWe do not sell your data.",
        f"Outages: {FAST}\n\nRefunds: We refund within a week.",
        f"{FAST}\n\nHost: Acme Ltd\n\nClient: Beta plc",
        f"{FAST}\n\nSource: Acme\n\n{LOGS}\n\nSource: Acme",
        f"{FAST}\n\n☒ Monthly billing\n\n☐ Annual billing",
        f"{FAST}\n\n[*]",
        f"{FAST} (Clause 4)",
        f"{FAST} [Signature page follows]",
        f"- {FAST}\n- Analytics: We count visits, and do not keep names.",
        table(["Purpose", "Description"], ["Safety", FAST]),
        f"{FAST}\n\nHost reply\n\nAgreed",
        f"Tick the boxes that apply:\n\n☒ {FAST}",
    ],
)
def test_labels_titles_and_prices_are_not_responses(text):
    assert taken_at_its_word(text) == "stated"


@pytest.mark.parametrize(
    "text",
    [
        f"Outage reports (tick one):\n\n[x] {FAST}\n\n[ ] {SLOW}",
        table(["Control", "Statement", "Answer", "Owner"], ["C1", FAST, "Yes", "CISO"]),
    ],
)
def test_a_forms_own_wording_does_not_narrow_a_promise(text):
    assert result(text, "outage") == "met"


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        (f"☐ Send me the news. {SELLS}", "in doubt"),
        (f"{SELLS} Tick here for a copy ☐", "in doubt"),
        (f"☐ Paper invoices | {SELLS}", "in doubt"),
        (table(["○", SELLS], ["●", LOGS]), "met"),
        (f"☐ Resale. {SELLS}", "met"),
        (f"☐ Resale | {SELLS}\n\n☒ Logs | {LOGS}", "met"),
    ],
)
def test_a_forbidden_term_goes_only_with_a_box_of_its_own(text, outcome):
    assert result(f"{text}\n\n{OTHER}", "resale") == outcome
