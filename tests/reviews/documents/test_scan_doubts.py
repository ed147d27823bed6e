"""What OCR would lose in silence is read or is in doubt, and clean print is not in doubt."""

import io

import numpy as np
import pytest
from PIL import Image, ImageFilter
from pypdf import PdfWriter
from pypdf.annotations import Highlight
from pypdf.generic import ArrayObject, FloatObject, NameObject, TextStringObject

from paraph.reviews.documents.ocr import checking
from paraph.reviews.documents.ocr.pictures import read_picture
from paraph.reviews.documents.ocr.words import Box, Word
from tests.reviews.documents.samples import lines, pdf, read
from tests.reviews.documents.scanning import printed, saved, scan_pdf, scanned
from tests.reviews.documents.test_scan_marks import (
    CLOSING,
    OPENING,
    REPORT,
    assert_reads,
    doubted,
    page,
    scan,
)
from tests.reviews.documents.test_scans import typeset

SPOILING = {
    "blurred": lambda part: part.filter(ImageFilter.GaussianBlur(12)),
    "faded": lambda part: part.point(lambda grey: 200 + grey * 55 // 255),
    "blotted": lambda part: Image.new("L", part.size, 40),
}


@pytest.mark.parametrize(
    ("how", "before", "word", "after"),
    [
        ("blurred", "The Supplier shall", "not", "report each breach."),
        ("faded", "The Supplier shall", "not", "report each breach."),
        ("faded", "The Supplier has a duty to report, but shall", "not", ""),
        ("blotted", "The Supplier shall report within", "1", "24 hours."),
    ],
)
def test_a_spoiled_word_puts_its_line_in_doubt(how, before, word, after):
    paper = page()
    paper.write(before)
    left, top, right, bottom = map(round, paper.write(word))
    paper.line(after)
    paper.line(CLOSING)
    place = left - 4, top - 8, right + 4, bottom + 8
    paper.image.paste(SPOILING[how](paper.image.crop(place)), place)
    words = " ".join(doubted(scan(paper), "smudged"))
    assert "The Supplier" in words and "notice" not in words


def test_grey_print_shading_and_dotted_blanks_raise_no_doubt():
    shaded = "0.85 g 66 624 420 14 re f 0 g\n" + lines(OPENING, y=642) + lines(REPORT, y=627)
    grey = "BT /F 11 Tf 72 612 Td (Notices go to ) Tj .5 g (the head office) Tj "
    grey += "0 g ( by post.) Tj ET\n"
    dotted = lines(f"Signed for {'.' * 50} a company in {'.' * 40}", y=597)
    document = read(saved(scanned(typeset(shaded + grey + dotted), 1)))
    assert "head office by post. Signed for a company in" in " ".join(
        document.text.replace("...", " ").split()
    )
    assert doubted(document) == [] and not any(each.reason for each in document.unsure)


def test_letters_of_two_lines_that_touch_are_not_a_pen_mark():
    paper = page(inches=(7.5, 2), spacing=0.95)
    left, _, _, bottom = paper.line("gross fees are paid by the Buyer in each year, and the")
    paper.line("balance is due when the Supplier has sent the last of the goods.")
    paper.draw.line((left + 9, bottom + 8, left + 9, bottom + 22), 15, 7)
    assert not any(each.reason for each in scan(paper).unsure)


@pytest.mark.parametrize(("following", "kept"), [([], "hours?"), (["after"], "hours")])
def test_a_question_mark_that_lost_its_dot_still_ends_a_question(following, kept):
    letters = [[20 * at, 30, 20 * at + 16, 50] for at in range(5)]
    words = [Word("hours?", Box(0, 20, 116, 50), 0, 95, baseline=50, size=36)]
    words += [Word(text, Box(130, 20, 200, 50), 0, 95, 50, 36) for text in following]
    assert checking.tidied(np.array([*letters, [100, 22, 116, 40]]), words)[0].text == kept


def test_a_browsers_boxes_are_read_even_alone():
    paper = page()
    for ticked, option in ((True, REPORT), (False, CLOSING)):
        x, y, side = paper.x, paper.y - 48, 50
        paper.draw.rounded_rectangle((x, y, x + side, y + side), 8, 90 if ticked else None, 90, 3)
        if ticked:
            paper.draw.line([(x + 10, y + 25), (x + 20, y + 36), (x + 40, y + 11)], 255, 9)
        paper.x += side + 20
        paper.line(option)
        paper.line()
    assert_reads(scan(paper), f"☒ {REPORT}", f"☐ {CLOSING}")


def test_close_headings_are_parted_by_the_marks_below_them():
    table = lines("Duty", y=658) + lines("Supplier", x=190, y=658) + lines("Buyer", x=237, y=658)
    table += lines("Trains the staff", y=640) + lines("X", x=205, y=640) + lines("X", x=247, y=640)
    assert "Trains the staff | Supplier: X | Buyer: X" in read(pdf(table)).text


def test_a_sentence_that_starts_with_no_at_the_end_of_a_line_is_no_answer():
    text = lines("This agreement replaces all that was agreed before it was signed.", y=640)
    text += lines("No", x=400, y=640) + lines(
        "change binds a party unless it is in writing.", y=627
    )
    assert "signed. No change binds" in read(pdf(text)).text


@pytest.mark.parametrize(
    ("phrase", "is_read"),
    [("within 72 hours", True), ("Does NOT Apply", True), ("Larch Ltd", False)],
)
def test_a_picture_of_a_short_phrase_is_read_unless_it_is_a_name(phrase, is_read):
    picture = saved(typeset(lines(phrase), (66, 138, 170, 158), dpi=250))
    assert read_picture(picture).paragraphs == [phrase] * is_read


def struck_scan(left, right, note=""):
    picture = next(printed(pdf(lines("The Supplier shall not sell the records.", CLOSING))))
    writer, file = PdfWriter(io.BytesIO(scan_pdf([scanned(picture)]))), io.BytesIO()
    corners = [left, 650, right, 650, left, 637, right, 637]
    strike = Highlight(
        rect=(left, 637, right, 650), quad_points=ArrayObject(map(FloatObject, corners))
    )
    strike[NameObject("/Subtype")] = NameObject("/StrikeOut")
    strike[NameObject("/Contents")] = TextStringObject(note)
    writer.add_annotation(0, strike)
    writer.write(file)
    return read(file.getvalue())


def test_an_annotation_strikes_out_words_of_a_scan():
    document = struck_scan(161, 179)
    assert "The Supplier shall sell the records." in document.text
    assert any(each.startswith("Struck-out") and "“not”" in each for each in document.warnings)
    assert not any(each.reason for each in document.unsure)


@pytest.mark.slow
@pytest.mark.parametrize("strike", [(161, 170), (400, 450), (161, 179, "never")])
def test_a_strike_of_half_a_word_or_of_none_or_with_a_note_is_in_doubt(strike):
    assert any("Check the page" in each.reason for each in struck_scan(*strike).unsure)


@pytest.mark.parametrize(
    ("inner", "kept"), [([], "()"), ([[14, 22, 18, 26], [14, 30, 18, 50]], "(i)")]
)
def test_a_clause_number_is_not_read_as_an_empty_box(inner, kept):
    blots = np.array([[0, 22, 8, 56], *inner, [24, 22, 32, 56]])
    word = Word("()", Box(0, 22, 32, 56), 0, 85, baseline=50, size=36)
    assert checking.tidied(blots, [word])[0].text == kept
