"""A finding says when it rests on OCR, and is in doubt where the text may have been misread."""

import pytest

from paraph.documents import Document, from_text
from paraph.reviews.documents.extraction import Extraction, Misgiving, RecognisedLine
from paraph.reviews.documents.locating import locate
from paraph.reviews.findings import Assessment
from paraph.reviews.playbooks.checks import check_requirement
from paraph.reviews.workflow.seen import as_seen
from tests.reviews.cases import findings, playbook, requirement
from tests.reviews.documents.samples import docx, para
from tests.reviews.test_forms import FAST, POLICY

OUTAGE, RESALE = POLICY.requirements
OPENING = "The Host runs the site for the Client."


def located(text, lines=(), misgivings=(), page_ends=None):
    extraction = Extraction([], recognised=list(lines), misgivings=list(misgivings))
    fields = locate(extraction, text, page_ends or [len(text)])
    return Document(**from_text(text, "scan").model_dump() | fields)


def scanned(*lines):
    """A word that ends in ~ is one that OCR was unsure of."""
    recognised = [
        RecognisedLine(
            line.replace("~", ""),
            page=1,
            doubtful=tuple(at for at, word in enumerate(line.split()) if word.endswith("~")),
        )
        for line in lines
    ]
    return located("\n\n".join(line.text for line in recognised), recognised)


def checked(document, asked):
    return as_seen([document], 0, asked, check_requirement(document, asked))


def stated_by_last(document):
    quote = document.quote(document.passages[-1])
    found = Assessment(reading="stated", confidence=1, rationale="So.", evidence=(quote,))
    return as_seen([document], 0, OUTAGE, found)


def test_lines_are_found_across_hyphens_and_repeats():
    text = "Keep it confidential always. Keep it"
    lines = [RecognisedLine("Keep it"), RecognisedLine("Keep it confi-"), RecognisedLine("7")]
    lines.append(RecognisedLine("dential always.", doubtful=(1,)))
    document = located(text, lines)
    assert [text[each.start : each.end] for each in document.recognised] == [
        "Keep it confi",
        "dential always",
        "Keep it",
    ]
    assert [text[each.start : each.end] for each in document.unsure] == ["always"]


def test_a_misgiving_whose_words_are_lost_covers_its_page():
    document = located("One page. Two pages.", [], [Misgiving("Why.", "gone", 2)], [10, 20])
    assert [(each.start, each.end) for each in document.unsure] == [(10, 20)]


def test_a_finding_from_recognised_text_says_so():
    for asked in (OUTAGE, RESALE):
        found = checked(scanned(OPENING, FAST), asked)
        assert found.recognised and "(OCR)" in found.rationale and not found.doubts


def test_a_finding_from_typed_text_beside_a_picture_does_not():
    found = checked(located(f"{OPENING}\n\n{FAST}", [RecognisedLine(OPENING)]), OUTAGE)
    assert found.reading == "stated" and not found.recognised and "OCR" not in found.rationale


@pytest.mark.parametrize(
    ("lines", "word"),
    [
        (["It reports within 4~ hours."], "4"),
        (["It reports within tour~ hours."], "tour"),
        (["It pays $1,0O0~ for it."], "1,0O0"),
        (["It shall not~ hide an outage."], "not"),
        (["It shall rvt~ hide an outage."], "rvt"),
        (["It shall nol hide an outage."], "nol"),
        (["It hides na~ outage."], "na"),
        (["It reports within 2 4 hours."], "2 4"),
        (["It reports within l2 hours."], "l2"),
        (["The Host shall nevcr~ do this:", "(a) hide an outage."], "nevcr"),
    ],
)
def test_a_doubtful_figure_or_negation_puts_the_finding_in_doubt(lines, word):
    [doubt] = stated_by_last(scanned(OPENING, *lines)).doubts
    assert doubt.check == "ocr" and f"“{word}”" in doubt.reason


@pytest.mark.parametrize(
    "lines",
    [
        ["The Host~ shall report each outage within 4 hours."],
        ["The Client pays in 30~ days.", FAST],
        ["1. It runs.", f"2.~ {FAST}"],
    ],
)
def test_other_doubtful_words_do_not(lines):
    assert stated_by_last(scanned(OPENING, *lines)).doubts == ()


@pytest.mark.parametrize(
    "line",
    [
        "The Host may reseil data.",
        "The Host may re sell it.",
        "Thc~ Hst~ rnay~ xxll~ all the data.",
    ],
)
def test_a_forbidden_word_that_ocr_may_have_garbled_is_no_clean_pass(line):
    found = checked(scanned(OPENING, line), RESALE)
    assert found.reading == "absent" and {each.check for each in found.doubts} == {"ocr"}


@pytest.mark.parametrize(
    ("words", "on_the_quote"), [("within 4 hours", True), ("runs the site", False), ("", True)]
)
def test_a_readers_misgiving_reaches_its_quote_and_every_absence(words, on_the_quote):
    document = located(f"{OPENING}\n\n{FAST}", [], [Misgiving("A stamp lies here.", words)])
    assert bool(checked(document, OUTAGE).doubts) is on_the_quote
    assert [each.reason for each in checked(document, RESALE).doubts] == ["A stamp lies here."]


def test_an_unread_part_is_not_blamed_on_missing_ocr(app):
    content = docx(para(OPENING) + para("<w:r><w:object/></w:r>"))
    found = findings(app.reviews.start(content, name="site.docx", playbook=POLICY))["resale"]
    assert found.outcome == "not_assessed"
    assert "by OCR or otherwise. The warnings say why" in found.rationale


def test_a_doubtful_definition_in_another_document_puts_the_finding_in_doubt():
    terms = from_text("The Host shall report each outage within the Notice Period.", "terms")

    def doubts(line):
        order = scanned(line)
        found = check_requirement(terms, OUTAGE, others=[order])
        return [each.check for each in as_seen([terms, order], 0, OUTAGE, found).doubts]

    assert doubts("“Notice Period” means 4 hours.") == []
    assert doubts("“Notice Period” means 4~ hours.") == ["ocr"]


@pytest.mark.parametrize(
    "words",
    [
        *(f"shall report within {figure} hours" for figure in ("7.2", "?2", "!2", "2A", "2'4")),
        "shallnot report within 4 hours",
        "shall n ot report within 4 hours",
        "rnay~ report within 4 hours",
        "shall report within forty-cight~ (48) hours",
    ],
)
def test_specks_gaps_and_joins_in_words_that_decide_are_doubts(words):
    assert [each.check for each in stated_by_last(scanned(f"The Host {words}.")).doubts] == ["ocr"]


@pytest.mark.parametrize("period", ["four (4) hours", "2-4 hours", "≤4 hours", "4+ hours"])
def test_a_figure_as_people_write_it_is_no_doubt(period):
    assert not stated_by_last(scanned(f"The Host shall then~ report any~ in {period}.")).doubts


def test_a_phrase_may_hide_in_words_that_ocr_doubted():
    check = {"phrase": ["machine learning"]}
    trains = requirement("trains", "The Host trains tools.", position="forbidden", check=check)
    [asked] = playbook(trains).requirements
    line = "The Host may use all the records that it holds to train its machme~ leaming~ tools."
    assert checked(scanned(OPENING, line), asked).doubts
    assert not checked(scanned(OPENING, "The Host has machine tooling."), asked).doubts
