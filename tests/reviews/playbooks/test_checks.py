import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paraph.documents import from_text
from paraph.playbooks import Check
from paraph.reviews.playbooks.checks import check_exactly

BREACH = Check(about=("notif* | inform*", "breach | incident"), at_most="72 hours")
LAW = Check(governing_law=("England and Wales", "New York", "Mexico", "Ireland", "Virginia"))
PHRASE = Check(phrase=("best efforts", "time is of the essence", "U.S. sanction*", "100%"))


def read(text, check, **changes):
    return check_exactly(from_text(text, "a.txt").model_copy(update=changes), check)


@pytest.mark.parametrize(
    ("period", "bounds", "reading"),
    [
        ("72 hours", {"at_most": "72 hours"}, "stated"),
        ("seventy-two (72) hours", {"at_most": "3 days"}, "stated"),
        ("seventy three hours", {"at_most": "72 hours"}, "contradicted"),
        ("THIRTY (30) CALENDAR DAYS", {"at_most": "72 hours"}, "contradicted"),
        ("30 (thirty) days", {"at_least": "30 days", "at_most": "60 days"}, "stated"),
        ("twenty-nine\n(29) days", {"at_least": "30 days"}, "contradicted"),
        ("a 45-day period", {"at_most": "six weeks"}, "contradicted"),
        ("one hundred and eighty days", {"at_least": "180 days", "at_most": "180 days"}, "stated"),
        ("1,095 days", {"at_most": "2 years"}, "contradicted"),
        ("1.5 years", {"at_least": "18 months", "at_most": "18 months"}, "stated"),
        ("two and a half years", {"at_most": "2 years"}, "contradicted"),
        ("twelve (12) months", {"at_most": "1 year"}, "stated"),
        ("five business days", {"at_most": "5 working days"}, "stated"),
        ("one business day", {"at_most": "72 hours"}, "stated"),
        ("ten (10) business days", {"at_most": "10 days"}, "contradicted"),
        # These turn on the calendar, or on which of words and figures prevails.
        ("two business days", {"at_most": "72 hours"}, "unknown"),
        ("one month", {"at_most": "30 days"}, "unknown"),
        ("thirty (60) days", {"at_most": "45 days"}, "unknown"),
        ("24 hours, and in full within 30 days", {"at_most": "72 hours"}, "unknown"),
    ],
)
def test_a_period_is_held_to_its_bounds(period, bounds, reading):
    clause = f"The Supplier shall notify any breach within {period}."
    assessment = read(f"Fees are due in 9 years.\n\n{clause}", Check(about=BREACH.about, **bounds))
    assert assessment.reading == reading
    assert [each.quote.split() for each in assessment.evidence] == [clause.split()]


def test_a_list_item_is_about_what_opens_its_list():
    text = (
        "After any incident the Supplier shall:\n\n(a) inform the Customer within 5 days; and\n\n"
        "(b) mend it.\n\nIt shall inform the Customer of new prices within 24 hours."
    )
    assessment = read(text, BREACH)
    assert assessment.reading == "contradicted"
    assert "“5 days”" in assessment.rationale


def test_a_clause_without_a_period_is_left_to_the_person():
    assessment = read("The Supplier shall notify any breach promptly.", BREACH)
    assert (assessment.reading, len(assessment.evidence)) == ("unknown", 1)


@pytest.mark.parametrize(
    ("wording", "reading"),
    [
        ("is governed by English law", "stated"),
        ("is governed by the laws of England & Wales", "stated"),
        ("is governed by New York Law", "stated"),
        ("SHALL BE CONSTRUED UNDER THE LAWS OF THE STATE OF NEW YORK WITHOUT EXCEPTION", "stated"),
        ("is governed by the law of Virginia and the federal laws of the United States", "stated"),
        ("is governed by the laws of New Mexico", "contradicted"),
        ("is governed by West Virginia law", "contradicted"),
        ("is subject to the law of Northern Ireland", "contradicted"),
        ("is governed by the laws of New South Wales", "contradicted"),
        ("is governed by the laws of Texas, and the courts of New York decide", "contradicted"),
        (
            "binds a firm formed under the laws of Ireland and is governed by Swiss law",
            "contradicted",
        ),
        ("is governed by Irish law, and its annex by French law", "unknown"),
        ("is governed by the laws of the Governing State", "unknown"),
        ("is governed by the laws of [state]", "unknown"),
    ],
)
def test_a_governing_law_is_held_to_the_list(wording, reading):
    assessment = read(f"We meet in Ireland.\n\nThis Agreement {wording}.", LAW)
    assert assessment.reading == reading
    assert [each.quote for each in assessment.evidence] == [f"This Agreement {wording}."]


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("It shall use its “Best\nEfforts” to deliver.", "stated"),
        ("This is a best-efforts promise.", "stated"),
        ("It obeys U.S. sanctions.", "stated"),
        ("It refunds 100% of the fee.", "stated"),
        ("It refunds 100 euros, or 1100% of the fee.", "absent"),
        ("It does its best. Efforts are not paid for.", "absent"),
        ("It serves the second-bestest efforts.", "absent"),
    ],
)
def test_a_phrase_is_found_as_whole_words_however_it_is_set(text, reading):
    assessment = read(text, PHRASE)
    assert (assessment.reading, bool(assessment.evidence)) == (reading, reading == "stated")


@pytest.mark.parametrize("check", [BREACH, LAW, PHRASE])
def test_nothing_is_absent_from_what_was_not_read(check):
    assert read("Fees are due.", check).reading == "absent"
    assert read("Fees are due.", check, unread_pages=(2,)).reading == "unknown"
    assert read("Fees are due.", check, unread_objects=1).reading == "unknown"
    assert read("", check).reading == "unknown"


def test_an_option_that_is_not_ticked_decides_nothing():
    option = "This Agreement is governed by the laws of Ireland."
    assert read(f"[ x ] {option}", LAW).reading == "stated"
    assert read(f"[ ] {option}", LAW).reading == "unknown"


WORDS = (
    "notify breach governed by laws Law of the Texas ( ) 30 ٣ sıx hundred DAYS mınutes best efforts"
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.sampled_from([*WORDS.split(), ".\n\n", ":"]) | st.text(max_size=3), max_size=30))
def test_every_quote_is_a_slice_and_every_verdict_has_one(words):
    document = from_text(" ".join(words), "a.txt")
    for check in (BREACH, LAW, PHRASE):
        assessment = check_exactly(document, check)
        assert assessment.evidence or assessment.reading in ("absent", "unknown")
        assert all(document.text[e.start : e.end] == e.quote for e in assessment.evidence)
