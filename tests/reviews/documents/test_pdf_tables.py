"""In a PDF's table, a mark keeps its column's heading and an answer keeps its question."""

import pytest

from tests.reviews.documents.pdf_forms import doubted, form, paragraphs, widget
from tests.reviews.documents.samples import lines, pdf, read

QUESTIONS = [
    ["The Supplier reports each breach to the", "Customer within two days of finding it."],
    ["Are backups encrypted?"],
    [
        "Are all staff vetted? This includes the",
        "Supplier's contractors and the staff of",
        "its Affiliates.",
    ],
    ["Logs are kept for a year"],
]
ASKED = [" ".join(question) for question in QUESTIONS]
COLUMNS = {"Yes": 330, "No": 390, "N/A": 450}
CHOSEN = ["No", "Yes", "No", "N/A"]
HEADER = "Question | Yes | No | N/A"
ANSWERED = [f"{question} | {heading}: X" for question, heading in zip(ASKED, CHOSEN, strict=True)]


def cross(heading, y):
    return lines("X", x=COLUMNS[heading] + 4, y=y)


def table(
    answer=cross,
    answers=CHOSEN,
    questions=QUESTIONS,
    share=0,
    ruled=False,
    header=COLUMNS,
    padding=5,
    top=700,
):
    """`share` is how far down its row each answer stands."""
    content, y, rules = "", top, [top + 11]
    if header:
        content += lines("Question", y=y) + "".join(lines(h, x=x, y=y) for h, x in header.items())
        y -= 13.2 + padding
    for question, given in zip(questions, answers, strict=True):
        rules.append(y + 11)
        content += lines(*question, y=y)
        content += answer(given, y - share * 13.2 * (len(question) - 1)) if given else ""
        y -= 13.2 * len(question) + padding
    if ruled:
        content += "".join(f"66 {at} m 490 {at} l S\n" for at in [*rules, y + 11])
        content += "".join(f"{x} {top + 11} m {x} {y + 11} l S\n" for x in (66, 310, 370, 430, 490))
    return content


@pytest.mark.parametrize("share", [0, 0.5, 1], ids=["top", "middle", "foot"])
@pytest.mark.parametrize(("ruled", "padding"), [(True, 5), (False, 5), (False, 0)])
def test_a_mark_keeps_its_heading(share, ruled, padding):
    prose = "This schedule is a part of the agreement, and the Supplier warrants that it is true."
    content = lines(prose, y=730) + table(share=share, ruled=ruled, padding=padding)
    document = read(pdf(content + lines(prose, y=540)))
    assert paragraphs(document) == [prose, HEADER, *ANSWERED, prose]
    assert not doubted(document)


@pytest.mark.parametrize(
    ("commands", "sign"),
    [
        ("0 4 m 3 0 l 9 9 l S", "✓"),
        ("0 0 m 8 8 l S 0 8 m 8 0 l S", "✗"),
        ("BT /Z 9 Tf (l) Tj ET", "●"),
        ("0 0 9 9 re 0 0 m 9 9 l 0 9 m 9 0 l S", "☒"),
    ],
)
def test_any_mark_keeps_its_heading(commands, sign):
    content = table(lambda h, y: f"q 1 0 0 1 {COLUMNS[h] + 3} {y} cm {commands} Q\n", share=0.5)
    assert paragraphs(read(form(content)))[1:] == [row[:-1] + sign for row in ANSWERED]


def test_fields_keep_their_headings():
    boxes = []

    def fields(chosen, y):
        for heading, x in COLUMNS.items():
            boxes.append(widget(x, y - 2, FT="/Btn", V="/Yes" if heading == chosen else "/Off"))
        return ""

    content = table(fields, ruled=True)
    assert paragraphs(read(form(content, *boxes)))[1:] == [row[:-1] + "☒" for row in ANSWERED]


def test_other_headings_may_wrap():
    header = {"Supplier": 320, "Customer": 378, "parties": 440}
    text = read(pdf(lines("Both", x=440, y=713) + table(header=header))).text
    assert f"{ASKED[0]} | Customer: X" in text
    assert f"{ASKED[3]} | Both parties: X" in text


def test_rules_place_a_mark_that_is_far_from_its_heading():
    def at_left(heading, y):
        return lines("X", x=COLUMNS[heading] - 18, y=y)

    assert paragraphs(read(pdf(table(at_left, ruled=True))))[1:] == ANSWERED


def test_a_mark_between_two_headings_is_in_doubt():
    def astray(heading, y):
        return lines("X", x=365, y=y) if heading == "N/A" else cross(heading, y)

    assert doubted(read(pdf(table(astray)))) == [ASKED[3]]


def test_marks_with_no_headings_are_in_doubt():
    assert doubted(read(pdf(table(header={})))) == [question.rstrip(".?") for question in ASKED]


@pytest.mark.parametrize("ruled", [True, False])
def test_an_unanswered_question_takes_no_other_row_s_mark(ruled):
    rows = paragraphs(read(pdf(table(answers=["No", None, "No", "N/A"], ruled=ruled))))
    assert rows[1:] == [ANSWERED[0], f"{ASKED[1]} | Yes: ☐ | No: ☐ | N/A: ☐", *ANSWERED[2:]]


@pytest.mark.parametrize("header", [COLUMNS, {}], ids=["repeated", "not repeated"])
@pytest.mark.parametrize("ruled", [True, False])
def test_a_table_goes_on_over_pages(header, ruled):
    running = lines("Confidential", x=385, y=765, size=8)
    pages = [table(ruled=ruled, top=200), *[table(ruled=ruled, header=header, top=735)] * 2]
    document = read(pdf(*(running + page for page in pages)))
    assert [row for row in paragraphs(document) if row.endswith("X")] == ANSWERED * 3
    assert not doubted(document)


def test_a_question_that_runs_over_a_page_keeps_its_mark():
    first = table(answers=["Yes", "No"], questions=[QUESTIONS[1], QUESTIONS[0][:1]], top=150)
    second = table(answers=[None, "N/A"], questions=[QUESTIONS[0][1:], QUESTIONS[3]], header={})
    assert paragraphs(read(pdf(first, second)))[1:] == [ANSWERED[1], ANSWERED[0], ANSWERED[3]]


def test_a_section_title_does_not_end_the_headings():
    title = "Part two of this schedule is about the staff who work on the Customer's data"
    content = table() + lines(title, y=565) + table(header={}, top=545)
    assert paragraphs(read(pdf(content))) == [HEADER, *ANSWERED, title, *ANSWERED]


@pytest.mark.parametrize("share", [0, 0.5])
@pytest.mark.parametrize("header", [{"Answer": 330}, {}], ids=["headed", "not headed"])
def test_an_answer_follows_its_whole_question(share, header):
    content = table(lambda text, y: lines(text, x=330, y=y), share=share, header=header)
    expected = [f"{question} | {answer}" for question, answer in zip(ASKED, CHOSEN, strict=True)]
    assert paragraphs(read(pdf(content)))[-4:] == expected


def test_a_written_answer_may_wrap():
    answers = [
        ["We tell the Customer", "once a quarter."],
        ["Yes"],
        ["No, only our own", "staff are."],
        ["No"],
    ]
    content = table(lambda texts, y: lines(*texts, x=330, y=y), answers, header={"Response": 330})
    expected = [f"{q} | {' '.join(a)}" for q, a in zip(ASKED, answers, strict=True)]
    expected[0] = expected[0].replace("| ", "| Response: ")  # Free text keeps its heading.
    assert paragraphs(read(pdf(content)))[1:] == expected


def test_an_empty_first_cell_is_an_option_that_was_not_chosen():
    cells = "".join(f"66 {y} 40 20 re 106 {y} 300 20 re S\n" for y in (634, 614))
    words = lines("Keep copies", x=112) + lines("X", y=620) + lines("Destroy copies", x=112, y=620)
    assert paragraphs(read(pdf(cells + words))) == ["☐ Keep copies", "☒ Destroy copies"]


def test_a_stretched_line_is_not_a_table():
    line = "BT /F 11 Tf 14 Tw 72 640 Td (SUPPLIER MAKES NO WARRANTY OF) Tj ET\n"
    assert "|" not in read(pdf(line)).text


def test_a_table_with_no_marks_at_all_is_in_doubt():
    in_doubt = " ".join(doubted(read(pdf(table(answers=[None] * 4)))))
    assert all(question[0].rstrip("?") in in_doubt for question in QUESTIONS)


@pytest.mark.parametrize("padding", [4, 12])
def test_a_row_s_number_stays_out_of_its_question(padding):
    def numbered(heading, y):
        return lines("7.", x=50, y=y) + cross(heading, y)

    rows = paragraphs(read(pdf(table(numbered, share=0.5, padding=padding))))
    assert rows[1:] == [f"7. {row}" for row in ANSWERED]


def test_the_end_of_a_last_question_on_the_next_page_is_in_doubt():
    first = table(answers=["Yes", "No"], questions=[QUESTIONS[1], ["Reports are made"]], top=150)
    assert doubted(read(pdf(first, lines("within two days.", y=700)))) == ["within two days"]


def test_headings_of_different_heights_are_read_whole():
    header = lines("Question", y=713) + lines("In", "place", x=325, y=720)
    header += lines("Planned", "for next", "year", x=380, y=726.6) + lines(
        "Not", "in", "place", x=445, y=726.6
    )
    rows = paragraphs(read(pdf(header + table(header={}, top=680))))
    assert [row.rpartition(" | ")[2] for row in rows[-4:]] == [
        "Planned for next year: X",
        "In place: X",
        "Planned for next year: X",
        "Not in place: X",
    ]


def test_a_mark_that_touches_its_question_keeps_its_heading():
    content = table(answers=["No"], questions=[QUESTIONS[3]], header={"Yes": 205, "No": 390})
    content += lines("Are backups encrypted? X", y=660)
    assert paragraphs(read(pdf(content)))[-1] == "Are backups encrypted? | Yes: X"
