"""Tick boxes that are drawn on a PDF's page, and drawings that are not tick boxes."""

import pytest
from PIL import Image, ImageDraw

from tests.reviews.documents.pdf_forms import Stream, doubted, form, look, paragraphs
from tests.reviews.documents.samples import lines, pdf, read

FIRST, SECOND = "The Supplier may keep copies", "The Supplier must destroy all copies"
OPTIONS = lines(FIRST, x=90) + lines(SECOND, x=90, y=620)
CHOSEN = [f"☐ {FIRST}", f"☒ {SECOND}"]


def circle(radius):
    far, near, k = 5 + radius, 5 - radius, 0.552 * radius
    return (
        f"{far} 5 m {far} {5 + k} {5 + k} {far} 5 {far} c {5 - k} {far} {near} {5 + k} {near} 5 c "
        f"{near} {5 - k} {5 - k} {near} 5 {near} c {5 + k} {near} {far} {5 - k} {far} 5 c"
    )


FRAMES = {
    "square": "0 0 10 10 re S",
    "hairline": "0 w 0 0 10 10 re S",
    "shaded": "0.85 g 0 0 10 10 re B 0 g",
    "four lines": "0 0 m 10 0 l S 10 0 m 10 10 l S 10 10 m 0 10 l S 0 10 m 0 0 l S",
    "four bars": "0 0 10 .6 re f 0 9.4 10 .6 re f 0 0 .6 10 re f 9.4 0 .6 10 re f",
    "ring": "0 0 10 10 re .7 .7 8.6 8.6 re f*",
    "circle": f"{circle(5)} S",
    "character": "BT /Z 13 Tf 0 0.5 Td (o) Tj ET",
}
MARKS = {
    "tick": "2 5 m 4 2 l 8 8 l S",
    "large tick": "1 6 m 4 2 l 14 15 l S",
    "cross": "1 1 m 9 9 l S 1 9 m 9 1 l S",
    "dot": f"{circle(2.5)} f",
    "typed X": "BT /F 10 Tf 1.6 1.4 Td (X) Tj ET",
    "typed tick": "BT /Z 9 Tf 1.2 1.6 Td (4) Tj ET",
}


def at(y, commands, x=72):
    return f"q 1 0 0 1 {x} {y} cm {commands} Q\n"


def options(frame, mark):
    return at(639, frame) + at(619, frame) + OPTIONS + at(619, mark)


@pytest.mark.parametrize("mark", MARKS)
@pytest.mark.parametrize("frame", FRAMES)
def test_a_drawn_box_is_read_with_its_mark(frame, mark):
    document = read(form(options(FRAMES[frame], MARKS[mark])))
    assert paragraphs(document) == CHOSEN
    assert not doubted(document)


@pytest.mark.parametrize(
    "mark", ["0 0 10 10 re f", f"0 0.4 1 rg 0 0 10 10 re f 1 G 1.5 w {MARKS['tick']}"]
)
def test_a_filled_box_among_empty_ones_is_ticked(mark):
    assert paragraphs(read(pdf(options(FRAMES["square"], mark)))) == CHOSEN


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
def test_a_box_in_a_form_object_is_read_on_a_turned_page(rotate):
    objects = {"Box": look("1 1 10 10 re S"), "Tick": look("3 6 m 5 3 l 9 9 l S")}
    content = options("/Box Do", "/Tick Do")
    assert paragraphs(read(form(content, objects=objects, rotate=rotate))) == CHOSEN


def test_boxes_may_be_pictures():
    def box(ticked):
        image = Image.new("L", (32, 32), 255)
        ImageDraw.Draw(image).rectangle((2, 2, 29, 29), outline=0, width=2)
        if ticked:
            ImageDraw.Draw(image).line((7, 16, 13, 24, 25, 7), fill=0, width=3)
        size = {"Width": 32, "Height": 32, "BitsPerComponent": 8}
        return Stream(image.tobytes(), Subtype="/Image", ColorSpace="/DeviceGray", **size)

    content = OPTIONS + at(638, "12 0 0 12 0 0 cm /A Do") + at(618, "12 0 0 12 0 0 cm /B Do")
    assert paragraphs(read(form(content, objects={"A": box(False), "B": box(True)}))) == CHOSEN


@pytest.mark.parametrize("frame", ["square", "character"])
@pytest.mark.parametrize(
    "annotation",
    [
        {"Subtype": "/Ink", "InkList": [[73, 625, 76, 621, 84, 632]], "C": [0, 0, 1]},
        {"Subtype": "/Stamp", "AP": {"N": look("3 7 m 6 4 l 11 11 l S", 14, 14)}},
        {
            "Subtype": "/FreeText",
            "Contents": "X",
            "AP": {"N": look("BT /F 10 Tf 3.6 3.4 Td (X) Tj ET", 14, 14)},
        },
    ],
    ids=["ink", "stamp", "typed"],
)
def test_an_annotation_ticks_a_box(frame, annotation):
    marked = form(options(FRAMES[frame], ""), {**annotation, "Rect": [70, 617, 84, 631]})
    assert paragraphs(read(marked)) == CHOSEN


@pytest.mark.parametrize(
    "mark",
    ["2 5 m 8 5 l S", "0.7 g 1 1 8 8 re f", "9 9 m 12 6 l 17 16 l S"],
    ids=["dash", "grey", "near"],
)
def test_a_box_that_is_hard_to_call_is_in_doubt(mark):
    assert doubted(read(pdf(options(FRAMES["square"], mark)))) == [SECOND]


def test_boxes_on_one_line_keep_their_places():
    square, ticked = FRAMES["square"], f"{FRAMES['square']} {MARKS['cross']}"
    before = lines("Billing:") + lines("monthly", x=135) + lines("yearly", x=215)
    after = lines("Email", y=600) + lines("Post", x=160, y=600)
    boxes = (
        at(639, square, 120) + at(639, ticked, 200) + at(599, ticked, 105) + at(599, square, 187)
    )
    assert paragraphs(read(pdf(before + after + boxes))) == [
        "Billing: ☐ monthly ☒ yearly",
        "Email ☒ Post ☐",
    ]


@pytest.mark.parametrize("drop", [0, 13], ids=["at the top", "centred"])
def test_an_option_keeps_its_wrapped_lines(drop):
    first = [
        "The Supplier may keep copies of all",
        "the records for as long as the law",
        "requires.",
    ]
    second = ["The Supplier must destroy all of the", "Customer Data within ten days of", "notice."]
    boxes = at(639 - drop, FRAMES["square"]) + at(
        599 - drop, FRAMES["square"] + " " + MARKS["tick"]
    )
    document = read(pdf(boxes + lines(*first, x=90) + lines(*second, x=90, y=600)))
    assert paragraphs(document) == [f"☐ {' '.join(first)}", f"☒ {' '.join(second)}"]


@pytest.mark.parametrize(
    "drawing",
    [
        "2 2 6 6 re f",
        f"{circle(3)} f",
        f"{circle(2.2)} S",
        f"{circle(5)} S 1 0 0 1 -11 0 cm {circle(5)} S",
        "0 0 10 10 re f 1 g 4 2 2 4 re 4 7 2 1.5 re f",
        "0 0 m 10 5 l 0 10 l f",
    ],
    ids=["square bullet", "round bullet", "hollow bullet", "logo", "icon", "arrow"],
)
def test_bullets_and_icons_are_not_boxes(drawing):
    assert paragraphs(read(pdf(options(drawing, "")))) == [FIRST, SECOND]


def test_cells_numbers_in_circles_and_highlights_are_not_boxes():
    cells = "70 635 16 16 re 86 635 300 16 re 70 619 16 16 re 86 619 300 16 re S\n"
    number = at(499, f"{circle(7)} S") + lines("1", x=74, y=500) + lines("Start", x=90, y=500)
    highlight = "q 1 1 0 rg 90 398 12 12 re f Q\n" + lines("201__, by us", y=400)
    text = read(
        pdf(cells + lines(FIRST, x=90) + lines(SECOND, x=90, y=624) + number + highlight)
    ).text
    assert not {"☐", "☒"} & set(text)


def test_an_option_ends_where_its_indent_does():
    option = ["The Supplier may keep copies.", "Each is kept for a year and is then destroyed."]
    after = "Nothing in this schedule limits the law."
    content = at(639, FRAMES["square"]) + lines(*option, x=90) + lines(after, y=613.6)
    assert paragraphs(read(pdf(content))) == [f"☐ {' '.join(option)}", after]


def test_a_bevel_is_not_a_dot():
    bevel = f"0.8 g {circle(5)} B 1 G 1 w 2.1 2.1 m 0.9 5 l 2.1 7.9 l 5 9.1 l 7.9 7.9 l S"
    assert paragraphs(read(pdf(options(bevel, MARKS["dot"])))) == CHOSEN


@pytest.mark.parametrize("blank", ["[   ]", "___"])
def test_a_cross_typed_over_brackets_or_a_blank_is_a_tick(blank):
    printed = lines(f"{blank} {SECOND}") + lines(f"{blank} {FIRST}", y=620)
    document = read(pdf(printed + lines("X", x=76, y=641)))
    assert paragraphs(document) == [f"☒ {SECOND}", " ".join(f"{blank} {FIRST}".split())]


@pytest.mark.parametrize("frame", ["square", "character"])
def test_a_watermark_does_not_tick_a_box(frame):
    watermark = "q 0.6 g BT /F 150 Tf .8 .6 -.6 .8 75 590 Tm (D) Tj ET Q\n"
    assert (
        "☒"
        not in read(form(watermark + options(FRAMES[frame], "") + at(619, "0 -6 4 4 re f"))).text
    )
