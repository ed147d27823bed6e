"""Text that is struck out, covered, hidden or typed onto a PDF's page."""

import zlib

import pypdfium2
import pytest

from paraph.reviews.documents.pdf.fragments import PageText
from paraph.reviews.documents.pdf.reader import _may_have_layers
from paraph.reviews.documents.pdf.riders import Rider
from tests.reviews.documents.pages import CLAUSE, annotated, at, doubts, form, page, span, text
from tests.reviews.documents.samples import lines, pdf, picture, quotes, read

# The clause is set in Courier, whose letters are all 6 points wide, on the baseline y = 640.
PRINTED = text(CLAUSE)
LEFT, RIGHT = span("24 hours")
WITHOUT = "The Vendor reports each incident within of finding it."
CORRECTED = CLAUSE.replace("24 hours", "30 days")
LINE = f"{LEFT} 643 m {RIGHT} 643 l S\n"
BOX = f"{LEFT} 637 {RIGHT - LEFT} 12 re f\n"
RECT = f"/Rect[{LEFT} 637 {RIGHT} 649]"
QUAD = f"/QuadPoints[{LEFT} 649 {RIGHT} 649 {LEFT} 637 {RIGHT} 637]"
TYPED = "0 g " + text("30 days", x=LEFT)
OTHER = text("Dutch law applies.", y=560)
LONG = (
    "The Vendor reports each incident that touches the data within",
    "twenty-four hours of finding it, and in any case within about",
    "72 hours of the time when it took place.",
)


def omitted(document, kind):
    [warning] = [each for each in document.warnings if each.startswith(kind)]
    return warning.partition("“")[2].removesuffix("”")


@pytest.mark.parametrize(
    "data",
    [
        page(PRINTED + LINE),
        page(LINE + PRINTED),
        page(PRINTED + f"1 0 0 rg {LEFT} 642.5 {RIGHT - LEFT} 0.6 re f"),
        page(PRINTED + f"0.4 w {LEFT} 642 m {RIGHT} 642 l {LEFT} 644 m {RIGHT} 644 l S"),
        page(PRINTED + "".join(f"{x} 643 m {x + 6} 643 l S\n" for x in range(LEFT, RIGHT, 6))),
        page(PRINTED + f"{LEFT} 643 m {LEFT + 12} 643 l S {LEFT + 18} 643 m {RIGHT} 643 l S"),
        page(PRINTED + f"{LEFT} 642 m {RIGHT} 644.5 l S"),
        page(PRINTED + "q 2 0 0 2 0 0 cm /X Do Q", form(f"0.5 0 0 0.5 0 0 cm {LINE}")),
        page("0 1 -1 0 760 0 cm " + PRINTED + LINE, entries="/Rotate 90"),
        page(PRINTED + LINE, entries="/Rotate 270"),
        annotated(PRINTED, f"/Subtype/StrikeOut{RECT}"),
        annotated(PRINTED, f"/Subtype/StrikeOut/Rect[72 600 540 660]{QUAD}"),
        annotated(PRINTED, f"/Subtype/Line{RECT}/L[{LEFT} 643 {RIGHT} 643]"),
        annotated(
            PRINTED,
            f"/Subtype/Ink{RECT}/C[1 0 0]/InkList[[{LEFT} 642 {LEFT + 20} 644 {RIGHT} 642.5]]",
        ),
    ],
    ids=[
        *("line", "line first", "rectangle", "double", "by letter", "by word", "sloping"),
        *("in a form", "on its side", "turned", "annotation", "quad points", "Line", "Ink"),
    ],
)
def test_struck_words_are_not_in_force(data):
    document = read(data)
    assert document.text == WITHOUT
    assert omitted(document, "Struck-out") == "24 hours"
    assert "inserted words count" in document.warnings[-1]
    assert doubts(document) == []


@pytest.mark.parametrize(
    "content",
    [
        PRINTED + f"{LEFT} 638.5 m {RIGHT} 638.5 l S",
        PRINTED + f"72 650 m 540 650 l 72 636 m 540 636 l {LEFT} 630 m {LEFT} 655 l S",
        "60 642.5 m 560 642.5 l S " + PRINTED,
        f"1 1 0 rg {BOX} 0 g {PRINTED}",
        f"{PRINTED} /Half gs 1 1 0 rg {BOX}",
        f"{PRINTED} /Multiply gs 1 1 0 rg {BOX}",
        f"{PRINTED} {LEFT - 2} 636 52 14 re S",
        f"1 G {LINE} {PRINTED}",
        f"{LINE} 1 g {BOX} 0 g {PRINTED}",
        f"0.6 g {PRINTED}",
        PRINTED + text(CLAUSE, x=72.3) + "/Half gs 1 1 0 rg " + BOX,
    ],
    ids=[
        *("underline", "table rules", "blank", "shading", "translucent", "multiplied", "frame"),
        *("white line", "covered line", "grey", "drawn twice"),
    ],
)
def test_other_drawings_change_nothing(content):
    document = read(page(content))
    assert (document.text, document.warnings, document.unsure) == (CLAUSE, (), ())


def test_words_that_are_typed_again_over_their_cover_are_read():
    days = text("days", x=LEFT + 18)
    content = text(CLAUSE[:42]) + days + f"1 g {BOX} 0 g " + text("30", x=LEFT) + days
    assert read(page(content)).text.endswith("within 30 days")


def test_the_outline_of_a_square_is_an_empty_box():
    square = text("n", font="Zapf")
    content = f"1 g {square} 0 g 1 Tr {square} 0 Tr " + text("Copies are allowed.", x=84)
    assert read(page(content)).text == "☐ Copies are allowed."


def test_small_print_under_a_translucent_shape_keeps_its_points_and_hyphens():
    small = "Non-use fee: 1.5% of T-1, see ___ at 9.30."
    rows = [text(small, y=600 - 7.3 * row, size=5.5) for row in range(8)]
    content = "".join(rows) + "/Half gs 1 1 0 rg 0 0 612 842 re f"
    assert read(page(content)).text.count(small) == 8


def test_typed_words_with_no_appearance_fill_their_blank():
    note = f"/Subtype/FreeText{RECT}/Contents(30 days)"
    assert read(annotated(text(CLAUSE.replace("24 hours", "________")), note)).text == CORRECTED


def test_a_struck_figure_does_not_join_the_one_that_replaces_it():
    document = read(page(text(CLAUSE.replace("24", "2472")) + f"{LEFT} 643 m {LEFT + 12} 643 l S"))
    assert (document.text, doubts(document)) == (CLAUSE.replace("24", "72"), [])


def test_a_line_that_ends_inside_a_letter_is_in_doubt():
    assert doubts(read(page(PRINTED + f"{LEFT} 643 m {LEFT + 8} 643 l S")))


def test_the_number_of_a_struck_clause_does_not_join_the_next():
    content = text("2. Plans are secret.", "3. Dutch law applies.") + "90 643 m 192 643 l S"
    assert read(page(content)).text == "3. Dutch law applies."


def test_a_rider_keeps_its_place_on_a_page_that_ocr_reads():
    own = PageText([], "", -800, 800, True, 0, width=600)
    recognised = PageText([], "", 0, 400, True, 0, width=300)
    assert Rider("Agreed.", 100, -200).moved(own, recognised) == Rider("Agreed.", 50, 300)


def test_a_sentence_runs_on_over_a_struck_line():
    document = read(page(text(*LONG) + "72 631 m 438 631 l S"))
    assert quotes(document) == [f"{LONG[0]} {LONG[2]}"]


@pytest.mark.parametrize(
    "mark",
    [
        "72 650 m 440 612 l 72 612 m 440 650 l S",
        "100 650 m 140 612 l 180 650 l 220 612 l 260 650 l S",
        "40 631 m 590 631 l S",
    ],
    ids=["cross", "scribble", "line across the page"],
)
def test_words_under_an_unclear_mark_are_in_doubt(mark):
    found = " ".join(doubts(read(page(text(*LONG) + OTHER + mark))))
    assert LONG[1] in found and "Dutch" not in found


@pytest.mark.parametrize(
    "data",
    [
        page(f"{PRINTED} 1 g {BOX} {TYPED}"),
        page(f"{PRINTED} 1 0.9 0.5 rg {BOX} {TYPED}"),
        page(f"{PRINTED} 1 G 12 w {LINE} {TYPED}"),
        page(f"{PRINTED} 1 g {LEFT} 641 {RIGHT - LEFT} 8 re f {TYPED}"),
        page(f"{PRINTED} 1 g {BOX} 0 g " + text("30 days", x=LEFT + 1, y=645)),
        page(f"{PRINTED} /X Do", form(f"1 g {BOX} {TYPED}")),
        page(f"0 1 -1 0 760 0 cm {PRINTED} 1 g {BOX} {TYPED}", entries="/Rotate 90"),
        page(f"{PRINTED} 1 g {BOX} {TYPED}", entries="/Rotate 90/CropBox[30 40 600 700]"),
        pdf(PRINTED + picture("Paper", LEFT, 637, 48, 12) + TYPED).replace(
            b"Helvetica", b"Courier  "
        ),
        annotated(PRINTED, f"/Subtype/FreeText{RECT}", look=f"1 g {BOX} {TYPED}"),
        annotated(PRINTED, f"/Subtype/Stamp{RECT}", look=f"1 g {BOX} {TYPED}"),
        annotated(
            PRINTED,
            f"/Subtype/Square{RECT}/IC[1 1 1]/Border[0 0 0]",
            f"/Subtype/FreeText{RECT}",
            look=TYPED,
        ),
    ],
    ids=[
        *("white", "coloured", "thick line", "tips left", "typed high", "in a form", "on its side"),
        *("cropped", "picture", "FreeText", "Stamp", "Square"),
    ],
)
def test_text_typed_over_a_cover_takes_the_place_of_what_is_under_it(data):
    document = read(data)
    assert document.text == CORRECTED
    assert omitted(document, "Covered") == "24 hours"


@pytest.mark.parametrize(("typed", "width"), [("74", 12), ("7", 6)])
def test_a_corrected_figure_keeps_all_its_digits(typed, width):
    content = f"{text(CLAUSE[:42])} 1 g {LEFT} 637 {width} 12 re f 0 g {text(typed, x=LEFT)}"
    assert read(page(content)).text.endswith("within 74")


@pytest.mark.parametrize(
    "content",
    [
        "q 0 0 10 10 re W n {} Q",
        "1 0 0 1 700 0 cm {}",
        "0.1 0 0 0.1 100 100 cm {}",
        "/OC/Off BDC {} EMC",
        "0.2 0.4 0.8 rg 60 480 200 60 re f {}",
        "0.97 g {}",
        "/X Do",
    ],
    ids=["clipped", "off the page", "tiny", "layer", "on its colour", "near white", "form's layer"],
)
def test_text_that_does_not_show_is_hidden(content):
    secret = text("Copies are allowed.", y=500)
    document = read(page(PRINTED + content.format(secret), form(secret, "/OC 5 0 R")))
    assert document.text == CLAUSE
    assert omitted(document, "Hidden") == "Copies are allowed."


def test_a_layer_is_found_in_a_packed_catalogue():
    data = page(f"{PRINTED} /OC/Off BDC {OTHER} EMC")
    catalogue = data.partition(b"1 0 obj\n")[2].partition(b"\nendobj")[0]
    packed = zlib.compress(catalogue)
    head = b"<</Type/ObjStm/Length %d/Filter/FlateDecode>>\nstream\n" % len(packed)
    assert _may_have_layers(head + packed + b"\nendstream")
    assert _may_have_layers(head + b"encrypted\nendstream")
    assert not _may_have_layers(head + zlib.compress(b"<</Type/Catalog>>") + b"\nendstream")


def test_the_words_that_a_clip_cuts_off_a_line_are_hidden():
    document = read(page(f"0 0 {LEFT - 3} 842 re W n {PRINTED}"))
    assert (document.text, omitted(document, "Hidden")) == (CLAUSE[:39], CLAUSE[40:])


def test_text_in_a_layer_or_a_clip_that_shows_is_read():
    content = f"/OC/On BDC {PRINTED} EMC q 0 0 m 600 0 l 0 900 l W n {OTHER} Q"
    assert quotes(read(page(content))) == [CLAUSE, "Dutch law applies."]


@pytest.mark.parametrize(
    "data",
    [
        page(PRINTED + BOX),
        page(BOX + PRINTED),
        page(text(CLAUSE[:39]) + BOX + text(CLAUSE[49:], x=RIGHT + 6)),
        annotated(PRINTED, f"/Subtype/Redact{RECT}"),
        annotated(PRINTED, f"/Subtype/Highlight{RECT}{QUAD}/C[0 0 0]"),
    ],
    ids=["over", "under", "removed", "annotation", "highlighter"],
)
def test_a_black_bar_puts_its_page_in_doubt(data):
    document = read(data)
    assert document.text == WITHOUT
    assert doubts(document, "blacked out") == [WITHOUT]


def test_a_dark_heading_or_a_thick_rule_is_no_redaction():
    heading = "72 660 200 16 re f 272 660 200 16 re f 1 g " + text("Terms", x=76, y=664)
    assert read(page(f"{PRINTED} 72 625 400 4 re f {heading}")).unsure == ()


def free_text(words, x, y, width=400, appearance=True):
    entry = f"/Subtype/FreeText/Rect[{x} {y - 4} {x + width} {y + 11}]/Contents({words})"
    if appearance:
        return {"entry": entry, "look": text(words, x=x, y=y)}
    return {"entry": entry + "/DA(/Helv 10 Tf 0 g)", "look": None}


def with_note(content, note, *others):
    return read(annotated(content, *others, note["entry"], look=note["look"]))


@pytest.mark.parametrize("appearance", [True, False])
def test_a_rider_is_read_in_its_place_and_may_be_a_comment(appearance):
    rider = "The Vendor may train models on the data."
    document = with_note(PRINTED + OTHER, free_text(rider, 72, 600, appearance=appearance))
    assert quotes(document) == [CLAUSE, rider, "Dutch law applies."]
    assert doubts(document) == [rider[:-1]]


@pytest.mark.parametrize(("x", "y"), [(450, 628), (150, 634), (5, 628)])
def test_a_note_beside_a_sentence_stays_out_of_it_and_puts_it_in_doubt(x, y):
    document = with_note(text(*LONG) + OTHER, free_text("ask Legal", x, y, 60))
    assert quotes(document) == [" ".join(LONG), "ask Legal", "Dutch law applies."]
    assert LONG[1] in doubts(document, "beside")


def test_a_rider_that_overrides_a_clause_puts_the_document_in_doubt():
    document = with_note(PRINTED, free_text("Clause 1 does not apply.", 72, 300))
    assert doubts(document, "override") == [""]


def test_a_rider_with_a_figure_puts_its_page_in_doubt():
    document = with_note(PRINTED, free_text("Reports may take 30 days.", 72, 300))
    assert doubts(document, "override") == [document.text]


def test_a_rider_of_several_lines_is_one_paragraph_and_a_stamp_stays_out_of_a_sentence():
    rider = annotated(PRINTED, "/Subtype/FreeText/Rect[72 500 500 560]", look=text(*LONG, y=545))
    assert quotes(read(rider)) == [CLAUSE, " ".join(LONG)]
    look = "1 0 0 rg " + text("RECEIVED 3 May", x=150, y=626, size=16)
    stamped = read(annotated(text(*LONG), "/Subtype/Stamp/Rect[140 620 300 645]", look=look))
    assert quotes(stamped) == [" ".join(LONG), "RECEIVED 3 May"]


@pytest.mark.parametrize("blank", ["________", "        "])
def test_a_typed_value_fills_its_blank(blank):
    document = with_note(
        text(CLAUSE.replace("24 hours", blank)), free_text("30 days", LEFT + 3, 642, 45)
    )
    assert (document.text, doubts(document)) == (CORRECTED, [])


def test_a_correction_above_struck_words_replaces_them_in_doubt():
    document = with_note(PRINTED, free_text("30 days", LEFT, 652, 50), f"/Subtype/StrikeOut{RECT}")
    assert (document.text, doubts(document)) == (CORRECTED, [CORRECTED[:-1]])


def test_a_printed_correction_above_struck_words_replaces_them_in_doubt():
    document = read(page(PRINTED + OTHER + LINE + text("30 days", x=LEFT, y=650)))
    assert quotes(document) == [CORRECTED, "Dutch law applies."]
    assert doubts(document) == [CORRECTED[:-1]]


def test_a_short_line_above_struck_words_is_no_correction():
    document = read(page(text("Security", x=LEFT, y=654) + PRINTED + LINE))
    assert (quotes(document), doubts(document)) == (["Security", WITHOUT], [])


def test_a_caret_inserts_its_words_in_doubt():
    caret = f"/Subtype/Caret/Rect[{RIGHT - 3} 636 {RIGHT + 3} 643]/Contents(30 days)"
    replaced = read(annotated(PRINTED, f"/Subtype/StrikeOut{RECT}", caret))
    assert (replaced.text, doubts(replaced)) == (CORRECTED, [CORRECTED[:-1]])
    x = span("reports")[0] - 3
    inserted = read(
        annotated(PRINTED, f"/Subtype/Caret/Rect[{x - 3} 636 {x + 3} 643]/Contents(never)")
    )
    assert inserted.text == CLAUSE.replace("reports", "never reports") and doubts(inserted)


def test_an_annotation_that_is_hidden_changes_nothing():
    assert read(annotated(PRINTED, f"/Subtype/StrikeOut/F 2{RECT}")).text == CLAUSE


def test_an_annotation_does_not_cost_a_page_the_fonts_and_size_that_it_inherits():
    content = (
        text("Days:", y=820)
        + "BT /Symbol 10 Tf 108 820 Td (\\243) Tj ET "
        + text("5", x=at(8), y=820)
    )
    data = annotated(content, "/Subtype/Square/Rect[9 9 20 20]")
    assert pypdfium2.PdfDocument(data)[0].get_size() == (612, 842)
    assert read(data).text == "Days: ≤ 5"


def test_words_in_the_balloons_of_a_printed_redline_are_not_terms():
    balloons = lines("Deleted: 12 hours", "Commented [AB1]: Too", "short for us.", x=460, size=7)
    document = read(page(text(*LONG) + balloons))
    assert document.text == " ".join(LONG)
    assert omitted(document, "Struck-out") == "Deleted: 12 hours"
