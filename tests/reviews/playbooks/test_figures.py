import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from paraph.documents import from_text
from paraph.playbooks import Check, Playbook, Requirement
from paraph.reviews.playbooks.checks import check_requirement
from paraph.reviews.playbooks.quantities.fees import fees_in
from paraph.reviews.playbooks.quantities.reading import bound_of, plain, quantities_in

NOTICE = {"about": ["notif*", "incident"], "at_most": "48 hours"}


def requirement(check, statement="The vendor reports an incident in time.", **more):
    fields = {"id": "a", "title": "A", "severity": "high", "position": "required"} | more
    return Requirement(statement=statement, check=check, **fields)


def read(text, asked, **more):
    return check_requirement(from_text(text, "a.txt"), asked, **more)


@pytest.mark.parametrize(
    ("text", "kind", "amounts", "unit"),
    [
        ("USD 2,000,000", "money", {2e6}, "USD"),
        ("USD2m", "money", {2e6}, "USD"),
        ("$2.5 million", "money", {2.5e6}, "USD"),
        ("C$750k", "money", {750e3}, "CAD"),
        ("1.000.000,50 €", "money", {1000000.5}, "EUR"),
        ("EUR 1.500", "money", {1500}, "EUR"),
        ("£1.125m", "money", {1125000}, "GBP"),
        ("CHF 1'250'000", "money", {1250000}, "CHF"),
        ("one and a half million euros", "money", {1.5e6}, "EUR"),
        ("Two Million Dollars ($3,000,000)", "money", {2e6, 3e6}, "USD"),
        ("0.125%", "percentage", {0.125}, ""),
        ("1 1/2% a month", "percentage", {1.5}, "month"),
        ("eight per cent (8%) per annum", "percentage", {8}, "year"),
        ("50 basis points", "percentage", {0.5}, ""),
        ("12 characters", "count", {12}, "character"),
        ("three (3) attempts", "count", {3}, "attempt"),
        ("12 months' fees", "fees", {12}, "month"),
        ("1.5x annual fees", "fees", {18}, "month"),
        ("2 times the fees", "fees", {2}, ""),
        ("Net 30", "period", {720}, "hour"),
        ("twice a year", "period", {6}, "month"),
        ("every quarter", "period", {3}, "month"),
        ("seventy‑two hours", "period", {72}, "hour"),
    ],
)
def test_a_bound_is_read_and_keeps_its_spelling(text, kind, amounts, unit):
    bound = bound_of(text)
    assert (bound.kind, set(bound.amounts), bound.unit) == (kind, amounts, unit)
    assert Check(about=["a"], at_most=text).at_most == text


@pytest.mark.parametrize(
    "text",
    [
        "soon",
        "2,000,000",
        "48 huors",
        "3 monhts",
        "2 million",
        "USD",
        "€5 dollars",
        "1% or so",
        "2 millon USD",
        "$2,000,00",
    ],
)
def test_a_bound_that_is_not_one_quantity_is_refused_with_examples(text):
    with pytest.raises(ValidationError, match="USD 2,000,000"):
        Check(about=["a"], at_most=text)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("30-60 days", "two amounts"),
        ("biannually", "two amounts"),
        ("USD 2,00", "thousands or cents"),
    ],
)
def test_a_bound_that_can_be_read_in_two_ways_is_refused(text, advice):
    with pytest.raises(ValidationError, match=advice):
        Check(about=["a"], at_least=text)


@pytest.mark.parametrize(
    ("text", "amount", "unit"),
    [
        ("8% p.a.", 8, "year"),
        ("256-bit", 256, "bit"),
        ("2 million USD", 2e6, "USD"),
        ("EUR 1,5 million", 1.5e6, "EUR"),
        ("1.000,50 EUR", 1000.5, "EUR"),
        ("2x annual fees", 24, "month"),
    ],
)
def test_a_bound_is_read_as_counsel_types_it(text, amount, unit):
    assert (bound_of(text).amounts, bound_of(text).unit) == ((amount,), unit)


@pytest.mark.parametrize(
    ("least", "most", "advice"),
    [
        ("USD 1m", "EUR 2m", "different units"),
        ("1 day", "5%", "different units"),
        ("USD 3m", "USD 2,000,000", "Swap them"),
        ("2% a month", "12% a year", "Swap them"),
    ],
)
def test_two_bounds_must_fit_together(least, most, advice):
    with pytest.raises(ValidationError, match=advice):
        Check(about=["a"], at_least=least, at_most=most)


def test_a_playbook_of_the_first_release_keeps_its_digest():
    check = {"about": ["a"], "at_least": "Five (5) Business Days", "at_most": "twenty twenty years"}
    playbook = Playbook(name="p", version="1", title="P", requirements=[requirement(check)])
    assert playbook.digest == "b4904cbff5b5a01b03c109cfef3c7f8c321c7bbc8ed40425e2955858b6cd2fd4"


@pytest.mark.parametrize(
    ("context", "bound", "reading"),
    [
        ("", "USD 2m", "stated"),
        ("", "CAD 2m", "unknown"),
        ("Prices are in Canadian dollars.", "CAD 2m", "stated"),
        ("Prices are in Canadian dollars.", "$2m", "unknown"),
        ("Prices are in AUD.", "AUD 9m", "contradicted"),
        ("Prices are in AUD, or USD for exports.", "USD 2m", "unknown"),
        ("The office is in Toronto.", "USD 2m", "unknown"),
        ("The office is in Toronto. Prices are in U.S. dollars.", "USD 2m", "stated"),
    ],
)
def test_a_bare_dollar_is_the_one_that_the_document_names(context, bound, reading):
    asked = requirement({"about": ["insurance"], "at_least": bound}, "There is insurance.")
    assert read(f"It shall hold insurance of $5,000,000.\n\n{context}", asked).reading == reading


def test_a_definition_in_another_document_is_followed_and_shown():
    clause = "The Vendor shall notify each incident within the Alert Time."
    terms = from_text('"Alert Time" means ten days.', "terms.txt")
    assert read(clause, requirement(NOTICE)).reading == "unknown"
    found = read(clause, requirement(NOTICE), others=[terms])
    assert found.reading == "contradicted"
    assert [(r.name, r.evidence.document) for r in found.references] == [
        ("Alert Time", "terms.txt")
    ]


def test_definitions_that_disagree_decide_nothing():
    text = (
        'The Vendor shall notify each incident within the Alert Time.\n\n"Alert Time" means 1 day.'
    )
    amendment = from_text('"Alert Time" means ten days.', "amendment.txt")
    assert read(text, requirement(NOTICE)).reading == "stated"
    assert read(text, requirement(NOTICE), others=[amendment]).reading == "unknown"


@pytest.mark.parametrize(
    ("asked", "party", "reading"),
    [
        ({"whose": "theirs"}, "Elm", "unknown"),
        ({"whose": "ours"}, "Elm", "stated"),
        ({"statement": "The vendor reports an incident."}, None, "unknown"),
        ({"statement": "The customer reports an incident."}, None, "stated"),
    ],
)
def test_a_figure_counts_only_for_the_party_that_it_binds(asked, party, reading):
    text = (
        "This Agreement is between Oak Ltd (the Provider) and Elm Inc (the Client).\n\n"
        "The Client shall notify the Provider of any incident within 24 hours."
    )
    assert read(text, requirement(NOTICE, **asked), party=party).reading == reading


@pytest.mark.parametrize(
    ("check", "position", "doubted"),
    [
        (NOTICE, "forbidden", True),
        ({"governing_law": ["Texas"]}, "forbidden", True),
        ({"phrase": ["best efforts"]}, "forbidden", False),
        (NOTICE, "assumed", True),
        (NOTICE, "required", False),
    ],
)
def test_a_pass_by_absence_is_in_doubt_where_other_words_could_say_it(check, position, doubted):
    found = read("The goods are blue.", requirement(check, position=position))
    assert (found.reading, bool(found.doubts)) == ("absent", doubted)


def test_a_subject_in_the_heading_is_read_with_a_doubt():
    found = read("4. Incident Notification. This is done within 24 hours.", requirement(NOTICE))
    assert (found.reading, [doubt.check for doubt in found.doubts]) == ("stated", ["wording"])


CHECKS = [
    NOTICE,
    {"about": ["liability"], "at_least": "12 months' fees"},
    {"about": ["liability"], "at_least": "USD 1m"},
    {"about": ["incident"], "at_most": "1% a month"},
    {"about": ["incident"], "at_least": "12 characters"},
    {"governing_law": ["Texas"]},
    {"phrase": ["risk free"]},
]
WORDS = (
    "notify incident liability fees paid in the 0 12 1/2 ½ 1.2.3 ٣ sıx ſix half a million times "
    "year months ( ) $ USD % per annual not unless , ; and or Net [ ] ☐ risk free governed by "
    "Texas law İ"
)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from([*WORDS.split(), ".\n\n", ":"]) | st.text(max_size=2), max_size=40))
def test_any_text_gets_a_reading_whose_quotes_are_its_own(words):
    text = plain(" ".join(words))
    quantities = quantities_in(text, "character")
    assert all(text[q.start : q.end] == q.text for q in (*quantities, *fees_in(text, quantities)))
    document = from_text(f"notify incident liability {' '.join(words)}", "a.txt")
    for check in CHECKS:
        found = check_requirement(document, requirement(check))
        assert all(document.text[e.start : e.end] == e.quote for e in found.evidence)


@pytest.mark.parametrize(
    "piece",
    [
        "notify incident liability of 12 months' fees, 1% and $5 ",
        "[ ] It is not risk free under Texas law:\n\n",
        "The Vendor shall notify an incident within 1 day. Clause 1 does not apply. ",
    ],
)
def test_the_time_grows_in_step_with_the_text(piece):
    def seconds(copies):
        document = from_text(f"1. {piece * copies}", "a.txt")
        began = time.process_time()
        for check in CHECKS:
            check_requirement(document, requirement(check))
        return time.process_time() - began

    seconds(1)
    assert seconds(800) < 20 * seconds(100)
