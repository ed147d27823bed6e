"""Boxes, ticks, strikes and pen marks on scans, read by the real Tesseract."""

import pytest

from tests.reviews.documents.samples import read
from tests.reviews.documents.scanned_forms import Paper

OPENING = "This agreement is made between the Supplier and the Buyer."
REPORT = "The Supplier shall report each breach within two days."
SILENT = "The Supplier has no duty to report a breach."
CLOSING = "Each notice must be given in writing to the other party."


def page(**options):
    paper = Paper(**options)
    paper.line(OPENING)
    paper.line()
    return paper


def scan(paper):
    return read(paper.scan(skew=0.8))


def doubted(document, reason=""):
    """The text that has a misgiving with these words in its reason, apart from the page's own."""
    spans = [each for each in document.unsure if each.reason and reason in each.reason]
    return [document.text[s.start : s.end] for s in spans if "on this page" not in s.reason]


def assert_reads(document, *paragraphs):
    assert document.text.split("\n\n") == [OPENING, *paragraphs]
    assert [each.reason for each in document.unsure if each.reason] == []


@pytest.mark.parametrize(
    ("mark", "circle"),
    [("tick", False), ("long tick", False), ("filled", False), ("dot", True), ("big cross", True)],
)
def test_a_box_is_read_as_ticked_or_not(mark, circle):
    paper = page()
    for kind, option in (("", REPORT), (mark, SILENT)):
        paper.box(kind, circle=circle)
        paper.line(option)
    assert_reads(scan(paper), f"☐ {REPORT}", f"☒ {SILENT}")


def test_boxes_within_a_line_keep_their_places():
    paper = page()
    paper.write("Is the data encrypted?")
    for kind, label in (("", "Yes"), ("cross", "No")):
        paper.box(kind)
        paper.write(label)
    assert_reads(scan(paper), "Is the data encrypted? ☐ Yes ☒ No")


@pytest.mark.parametrize("typed", ["[   ]", " " * 9], ids=["brackets", "blank"])
def test_a_pen_mark_chooses_among_typed_boxes(typed):
    paper = page(spacing=1.8)
    for option in (REPORT, SILENT):
        left, top, right, bottom = place = paper.write(typed)
        if typed.isspace():
            paper.underline(place)
        paper.line(option)
    middle = (left + right) / 2
    paper.mark((middle - 30, top - 5, middle + 30, bottom + 5), "cross")
    assert_reads(scan(paper), f"☐ {REPORT}", f"☒ {SILENT}")


def test_a_box_that_a_pen_only_grazes_is_in_doubt():
    paper = page()
    paper.box()
    paper.line(REPORT)
    left, top, _, bottom = paper.box()
    paper.pen([(left - 45, top + 20), (left - 25, bottom), (left + 3, top)])
    paper.line(SILENT)
    assert doubted(scan(paper), "box") == [SILENT.rstrip(".")]


def test_letters_bullets_and_underlines_are_not_marks():
    paper = page()
    paper.line("Annex O and Annex D list 0 fees, and © marks the work [1].")
    for _ in range(2):
        paper.draw.rectangle((paper.x, paper.y - 32, paper.x + 22, paper.y - 10), 0)
        paper.x += 60
        paper.underline(paper.line("The Buyer must pay promptly - by any agreed way."))
    document = scan(paper)
    assert document.text.count("The Buyer must pay promptly") == 2
    assert not {*"☐☒✓"} & {*document.text}
    assert doubted(document) == []
    assert not any("Struck" in each for each in document.warnings)


@pytest.mark.parametrize("ruled", [True, False])
def test_a_mark_in_a_table_keeps_its_heading(ruled):
    paper = page()
    rows = [
        ["Question", "Yes", "No"],
        ["Is the data encrypted?", "", "X"],
        ["Are the backups tested?", "tick", ""],
        ["Is the staff trained?", "", "cross"],
    ]
    paper.table(rows, (16, 5, 5), ruled)
    assert_reads(
        scan(paper),
        "Question | Yes | No",
        "Is the data encrypted? | No: X",
        "Are the backups tested? | Yes: ✓",
        "Is the staff trained? | No: X",
    )


@pytest.mark.parametrize("kind", ["printed", "double", "wavy"])
def test_struck_words_and_lines_are_left_out(kind):
    paper = page()
    paper.write("The Supplier shall")
    paper.strike(paper.write("not"), kind)
    paper.line("sell the records.")
    paper.line()
    paper.strike(paper.line(REPORT), kind)
    document = scan(paper)
    assert_reads(document, "The Supplier shall sell the records.")
    assert any(each.startswith("Struck-out text") for each in document.warnings)


def test_a_redlined_figure_is_read_as_its_replacement():
    paper = page()
    paper.write("The Buyer shall pay each invoice within")
    paper.strike(place := paper.write("30"))
    paper.x = place[2]
    paper.underline(paper.write("60"))
    paper.line("days.")
    assert_reads(scan(paper), "The Buyer shall pay each invoice within 60 days.")


def test_a_mark_of_no_known_shape_under_yes_or_no_is_in_doubt():
    paper = page()
    paper.table([["Question", "Yes", "No"], ["Is the data encrypted?", "", ""]], (16, 5, 5))
    x, y = paper.margin + 21.6 * paper.em, paper.y - 2.7 * paper.em
    paper.pen([(x, y), (x + 20, y - 50), (x + 25, y - 5), (x + 55, y - 45), (x + 50, y + 5)])
    assert doubted(scan(paper)) == ["Is the data encrypted"]


def test_words_above_a_strike_put_their_clause_in_doubt():
    paper = page()
    paper.write("The Buyer shall pay each invoice within")
    place = paper.write("thirty")
    paper.strike(place, "pen")
    paper.line("days.")
    paper.x, paper.y = place[0], place[1] - 0.35 * paper.em
    paper.write("ninety")
    document = scan(paper)
    assert "thirty" not in document.text
    assert any("The Buyer shall pay" in each for each in doubted(document))


def cross_out(paper, left, top, right, bottom):
    paper.pen([(left - 700, top - 40), (right + 200, bottom + 60)])
    paper.pen([(left - 700, bottom + 60), (right + 200, top - 40)])


def scribble(paper, left, top, right, bottom):
    paper.pen([(left + (right - left) * n / 16, (top, bottom)[n % 2]) for n in range(17)])


def black_out(paper, left, top, right, bottom):
    paper.draw.rectangle((left, top - 8, right, bottom + 14), 0)


def slash(paper, left, top, right, bottom):
    paper.pen([(left - 5, bottom + 8), (right + 5, top - 8)], shake=0)


def ring(paper, *place):
    paper.ring(place)


def write_above(paper, left, top, right, bottom):
    paper.handwrite(left, top - 15, 5)


def write_beside(paper, left, top, right, bottom):
    paper.handwrite(right + 450, bottom, 5)


@pytest.mark.parametrize(
    "draw", [cross_out, scribble, slash, black_out, ring, write_above, write_beside]
)
def test_a_pen_mark_puts_only_its_own_clause_in_doubt(draw):
    paper = page()
    paper.write("The Buyer shall pay each invoice within")
    draw(paper, *paper.write("thirty"))
    paper.line("days.")
    paper.line()
    paper.line(CLOSING)
    words = " ".join(doubted(scan(paper)))
    assert "The Buyer" in words
    assert "agreement" not in words
    assert "notice" not in words


def test_a_circled_answer_is_in_doubt_even_if_its_word_is_lost():
    paper = page()
    paper.write("Is the data encrypted at rest?          Yes        ")
    paper.ring(paper.write("No"))
    assert any("encrypted" in each for each in doubted(scan(paper), "circled"))


def test_a_blank_that_is_filled_in_by_hand_is_in_doubt():
    paper = page()
    paper.write("The Buyer shall pay within")
    paper.underline(place := paper.write(" " * 18))
    paper.line("days of the order.")
    paper.handwrite(place[0] + 20, place[3] - 4, 1, height=0.9)
    assert any("The Buyer shall pay" in each for each in doubted(scan(paper)))


def test_a_signature_initials_holes_and_the_scanners_edge_raise_no_doubt():
    paper = page(inches=(7.5, 4))
    paper.line(CLOSING)
    paper.line()
    paper.line()
    left, _, _, bottom = paper.line("By: ______________________")
    paper.line("Name: Ann Lee")
    paper.handwrite(left + 150, bottom + 40, 7, height=2.2)
    paper.handwrite(2600, 1450, 1, height=1.2)
    paper.draw.ellipse((70, 330, 170, 430), 0)
    paper.draw.rectangle((0, 0, 25, 1600), 0)
    document = read(paper.scan(skew=0.8, specks=80))
    assert CLOSING in document.text
    assert [each.reason for each in document.unsure if each.reason] == []
