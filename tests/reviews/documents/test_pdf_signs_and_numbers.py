"""Symbol fonts, footnote marks, line numbers and page furniture in a PDF."""

import pytest

from paraph.reviews.documents.extraction import Extraction, RecognisedLine
from paraph.reviews.documents.locating import locate
from paraph.reviews.documents.pdf.fragments import Fragment, PageText
from paraph.reviews.documents.pdf.margins import split_off_margins
from paraph.reviews.documents.pdf.paragraphs import paragraphs_of
from tests.reviews.documents.pages import at, doubts, page, pages, text
from tests.reviews.documents.samples import quotes, read

PROSE = (
    "The Vendor shall keep all of the data that it holds for the",
    "Customer safe, and shall use it for no purpose of its own at",
    "any time. The Vendor shall tell the Customer of any incident",
    "that touches the data, in writing and in full, within ninety",
    "days after it learns of the incident, and shall then give the",
    "Customer an account of what happened and of the steps that it",
    "has taken. The Customer may audit the Vendor once in each and",
    "every year, on giving notice in writing of not less than some",
    "30 days, and the Vendor shall then open its books for up to",
    "10 days to the auditors whom the Customer has named for this",
    "purpose.",
)
WHOLE = " ".join(PROSE)


def in_line(before, middle, after, font="F", size=10, rise=0):
    return (
        f"BT /F 10 Tf 72 640 Td ({before}) Tj /{font} {size} Tf {rise} Ts ({middle}) Tj "
        f"/F 10 Tf 0 Ts ({after}) Tj ET"
    )


@pytest.mark.parametrize(
    ("font", "code", "sign"),
    [
        ("Symbol", r"\243", "≤"),
        ("Symbol", r"\264", "×"),
        ("Private", r"\263", "≥"),
        ("Wingdings", r"\376", "☒"),
        ("Wingdings", r"\250", "☐"),
        ("Wingdings", "o", "☐"),
        ("Zapf", "q", "☐"),
    ],
)
def test_a_symbol_font_gives_its_real_sign(font, code, sign):
    assert read(page(in_line("Notice: ", code, " 30 days", font))).text == f"Notice: {sign} 30 days"


def test_an_unknown_sign_beside_a_figure_is_in_doubt():
    assert doubts(read(page(in_line("Notice is ", r"\243", " 30 days", "Unknown"))))


@pytest.mark.parametrize(
    ("before", "mark", "after", "expected"),
    [
        ("within 72", "1", " hours", "within 72 hours"),
        ("within 72", "12,13", ", or", "within 72, or"),
        ("within 72 ", "1", " hours", "within 72 hours"),
        ("within ninety", "a", " days", "within ninety days"),
        ("within 72 hours.", "*", " Then", "within 72 hours. Then"),
        ("within 72", "†", " hours", "within 72 hours"),
        ("a fee of $5,000", "3", ".", "a fee of $5,000."),
        ("an area of 40 m", "2", " or so", "an area of 40 m² or so"),
        ("by the 1", "st", " of May", "by the 1st of May"),
        ("up to 10", "6", " records", "up to 10⁶ records"),
        ("a fee of $19", "99", " a day", "a fee of $19⁹⁹ a day"),
    ],
)
@pytest.mark.parametrize(("size", "rise"), [(6, 3.5), (10, 4), (7, 6)])
def test_a_raised_mark_never_joins_a_word_or_a_figure(before, mark, after, expected, size, rise):
    if size == 10 and before.endswith(" "):
        size = 8  # Type of full size after a space is a typed value that missed its line.
    assert read(page(in_line(before, mark, after, size=size, rise=rise))).text == expected


@pytest.mark.parametrize("mark", ["¹", "*", "†"])
def test_a_typed_mark_is_dropped(mark):
    assert read(page(text(f"within 72{mark} hours"))).text == "within 72 hours"


def test_a_subscript_stays_in_its_word():
    assert read(page(in_line("pure H", "2", "O only", size=8, rise=-5))).text == "pure H2O only"


def test_smaller_digits_that_end_a_figure_are_dropped_in_doubt():
    document = read(page(in_line("within 72", "1", " hours", size=6)))
    assert doubts(document) == [document.text] == ["within 72 hours"]


def numbers(count, x, step=1, first=1, pitch=12, y=640):
    return "".join(
        text(str(first + index), x=x - 6 * len(str(first + index)), y=y - pitch * index)
        for index in range(count)
        if (first + index) % step == 0
    )


@pytest.mark.parametrize(
    "column",
    [
        numbers(11, 50),
        numbers(11, 66),
        numbers(11, 50, first=95),
        numbers(11, 50, step=5),
        numbers(11, 66, step=5),
        numbers(9, 50, step=5),
        numbers(11, 480),
        numbers(11, 480, step=5),
        numbers(28, 50, pitch=24, y=760),
        numbers(28, 50, pitch=22.7, y=760),
    ],
    ids=[
        *("each line", "close", "running on", "every fifth", "fifth and close", "only one"),
        *("right", "fifth on the right", "pleading paper", "out of step"),
    ],
)
@pytest.mark.parametrize("first", [True, False], ids=["drawn first", "drawn last"])
def test_line_numbers_never_join_a_sentence(column, first):
    assert read(page(column + text(*PROSE) if first else text(*PROSE) + column)).text == WHOLE


def test_line_numbers_that_are_typed_into_each_line_are_dropped():
    assert read(page(text(*(f"{n} {row}" for n, row in enumerate(PROSE, 1))))).text == WHOLE


def test_line_numbers_restart_on_each_page():
    parts = PROSE[:4], PROSE[4:10], PROSE[10:]
    assert read(pages(*(text(*part) + numbers(len(part), 50) for part in parts))).text == WHOLE


def test_the_numbers_of_clauses_stay():
    clause = PROSE[0], "Customer safe."
    content = "".join(
        text(str(n), x=50, y=700 - 24 * n) + text(*clause, y=700 - 24 * n) for n in range(1, 21)
    )
    assert [quote.split()[0] for quote in quotes(read(page(content)))] == [
        str(n) for n in range(1, 21)
    ]


def test_the_numbers_of_a_table_stay():
    rows = "name and address of the data subject", "date and place of the subject's birth", "tax id"
    content = (
        text("Give these. Thank you.", y=700)
        + numbers(3, 50)
        + text(*rows)
        + text("5", "10", "15", x=400)
    )
    found = read(page(content)).text.replace("|", " ").split()
    assert {word for word in found if word.isdigit()} == {"1", "2", "3", "5", "10", "15"}


def test_line_numbers_are_dropped_from_recognised_lines_which_are_still_found():
    rows = [f"{'l' if n == 1 else n} {row}" for n, row in enumerate(PROSE, 1)]
    fragments = [Fragment(row, 60, 450, 100 + 12 * n, 10, n) for n, row in enumerate(rows[1:], 1)]
    fragments += [Fragment("l", 60, 64, 100, 10, 0), Fragment(PROSE[0], 72, 450, 100, 10, 0)]
    fragments.append(Fragment("OunBRWNPE", 60, 66, 148, 10, 4))
    scanned = PageText(fragments, "", 0, 792, True, 0, width=612)
    assert paragraphs_of(split_off_margins([scanned]), set()) == [WHOLE]
    extraction = Extraction([WHOLE], recognised=[RecognisedLine(rows[3], 1, doubtful=(11,))])
    [unsure] = locate(extraction, WHOLE, [len(WHOLE)])["unsure"]
    assert WHOLE[unsure["start"] : unsure["end"]] == "ninety"


@pytest.mark.parametrize(
    ("footer", "header"),
    [
        (text("1", x=250, y=592), ""),
        (text("Page 1 of 2", y=592), ""),
        (text("ACME-000123", x=370, y=592), text("ACME-000124", x=370, y=400)),
        ("", text("DocuSign Envelope ID: 51C2A7F0-1B2C-4D5E-8F90-A1B2C3D4E5F6", y=652)),
        (
            text("Confidential", y=60) + text("7", x=300, y=60) + text("4821-7733 v2", x=400, y=60),
            "",
        ),
        (text("Initials 12", x=370, y=592), text("Part 2 Security", y=780)),
        (text("Copyright 2024 Acme. All rights reserved.", y=594, size=7), ""),
    ],
    ids=["number", "label", "Bates", "envelope", "three parts", "each its own", "small print"],
)
def test_furniture_does_not_enter_a_sentence_that_runs_over_a_page(footer, header):
    assert WHOLE in read(pages(text(*PROSE[:4]) + footer, header + text(*PROSE[4:]))).text


@pytest.mark.parametrize(
    "furniture",
    [
        text("DRAFT 2", x=150, y=590, size=60),
        "0.8 g " + text("Copy 17 of 20", x=200, y=603) + "0 g ",
        text("See note 4", "on costs", x=520, y=604, size=8),
        text("Rev 12", x=540, y=604),
        text("Rev 12", x=20, y=592),
    ],
    ids=["watermark", "small watermark", "note", "right", "left"],
)
def test_watermarks_and_side_notes_stay_out_of_the_sentences(furniture):
    found = read(page(text(*PROSE[:4]) + furniture + text(*PROSE[4:], y=592))).text
    assert found.startswith(WHOLE + "\n\n")


def test_a_page_number_close_under_the_last_line_is_not_a_figure():
    content = text(*PROSE[:3], PROSE[3].replace("ninety", "day 90")) + text("1", x=at(30), y=592)
    assert read(page(content)).text.endswith("day 90")
