import textwrap
import unicodedata

import pytest

from paraph.reviews.documents.extraction import Unreadable
from tests.reviews.documents.samples import read

CLAUSE = (
    "The Supplier keeps the records of each order in a safe place and deletes them within ninety "
    "days of a request by the Buyer, unless the law of the land where they are kept says that they "
    "must be kept for longer, in which case the Supplier tells the Buyer of that law within "
    "10 days and goes on keeping them safe for as long as it has them, at its own cost, and makes "
    "no other use of them, and lets nobody else have them for any purpose of any kind whatever, "
    "and answers every question about them that the Buyer or the auditors of the Buyer may ask."
)
LINES = textwrap.wrap(CLAUSE, 50)
ANSWERS = [
    "Question | Yes | No",
    "Are the records encrypted? | Yes: X",
    "Are the records sold to others? | No: X",
]


def paragraphs(document):
    return document.text.split("\n\n")


def doubted(document):
    return [document.text[each.start : each.end] for each in document.unsure]


def numbered(form, every=1, page=99):
    numbers = (at % page + 1 for at in range(len(LINES)))
    return [
        form.format("" if n % every else n, line) for n, line in zip(numbers, LINES, strict=True)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(numbered("{:>2}  {}")),
        "\n".join(numbered("{} {}")),
        "\n".join(numbered("{}\t{}")),
        "\n".join(numbered("{:>2} | {}")),
        "\n".join(numbered("{:>2}  {}", every=5)),
        "\n".join(numbered("{} {}", every=5)),
        "\n\n".join(numbered("{:>2}  {}")),
        "\n".join(numbered("{1:56}{0}")),
        "\n".join(numbered("{1:56}{0}", every=5)),
        "\n".join(numbered("{:>2}  {}", page=7)).replace("\n 1  ", "\n\n      - 1 -\n\f 1  "),
        "\n".join([*map(str, range(1, 29)), "", *LINES]),
    ],
)
@pytest.mark.parametrize("wrapping", ["{}", "<html><pre>{}</pre>"])
def test_line_numbers_never_join_a_sentence(text, wrapping):
    document = read(wrapping.format(text), ".txt")
    assert (document.text, document.unsure) == (CLAUSE, ())


@pytest.mark.parametrize(
    "text",
    [
        "1 The Supplier keeps the records safe.\n2 The Buyer pays.\n3 Dutch law applies.",
        "1  The Supplier keeps the records of each order in a\n   safe place.\n"
        "2  The Buyer pays each invoice of the Supplier within\n   30 days.\n3  Dutch law applies.",
        "1 to keep the records of each order in a safe place;\n"
        "2 to delete the records of each order on request, and\n3 to say so.",
        "1 year of service earns a rebate of five per cent\n"
        "2 years of service earn a rebate of seven per cent\n3 years earn ten",
        "1 year of notice\n2 years of notice\n3 years of notice",
        "1\n\nRecords\n\nThey are kept.\n\nThey are safe.\n\n2\n\nLaw\n\nDutch law applies.",
    ],
)
def test_clause_numbers_and_figures_are_not_line_numbers(text):
    assert read(text).text.split() == text.split()


@pytest.mark.parametrize(
    "furniture",
    [
        "\n\n- 1 -\n\n",
        "\n\nPage 1 of 2\n\n",
        "\nPage 1 of 2\n",
        "\n\n   1\n\n",
        "\n\nSupply Terms - Page 1 of 2\n\n",
        "\n\nConfidential\n1\n\fSupply Terms\n\n",
        "\n\n1\n\nSupply Terms\n\n",
        "\n\n1\n<PAGE>\nSUPPLY TERMS\n\n",
    ],
)
def test_page_furniture_never_joins_a_sentence(furniture):
    head, tail = CLAUSE.split(" days", 1)
    document = read(textwrap.fill(head, 50) + furniture + textwrap.fill("days" + tail, 50))
    assert (paragraphs(document)[0], document.unsure) == (CLAUSE, ())


def test_a_running_header_is_kept_once_outside_the_sentence():
    pages = ["\n".join(LINES[at : at + 4]) for at in range(0, len(LINES), 4)]
    text = "\f".join(f"Terms of supply, draft {n}\n{page}\n" for n, page in enumerate(pages))
    assert paragraphs(read(text)) == ["Terms of supply, draft 0", CLAUSE]


def test_capitalised_words_at_a_page_turn_stay_in_their_sentence():
    text = (
        "The Supplier may not hire any employee who works for\n"
        "Northern Trading Company or the Buyer Group\n\f"
        "during the term of this agreement or after it ends."
    )
    assert read(text).text.split() == text.split()


def test_a_lone_number_that_may_be_the_figure_is_kept_and_doubted():
    document = read("The Supplier deletes the records within\n\n30\n\ndays of a request.")
    assert doubted(document) == ["30 days of a request"]


TABLES = {
    "spaces": """
Question                           Yes   No
Are the records encrypted?          X
Are the records sold to others?          X
""",
    "underlined and wrapped": """
Question              Yes No
--------------------  --- --
Are the records        X
encrypted?

Are the records
sold to others?           X
""",
    "blanks": """
Question                           Yes    No
Are the records encrypted?        __X__  _____
Are the records sold to others?   _____  __X__
""",
    "one tab": "Question\tYes\tNo\nAre the records encrypted?\tX\n"
    "Are the records sold to others?\t\tX",
    "many tabs": "Question\t\t\tYes\tNo\nAre the records encrypted?\tX\n"
    "Are the records sold to others?\t\tX",
    "grid": """
+-----------------+-----+----+
| Question        | Yes | No |
+=================+=====+====+
| Are the records |  X  |    |
| encrypted?      |     |    |
+-----------------+-----+----+
| Are the records |     | X  |
| sold to others? |     |    |
+-----------------+-----+----+
""",
    "bars": """
Question                        | Yes | No
--------------------------------|-----|---
Are the records encrypted?      |  X  |
Are the records sold to others? |     | X
""",
    "box drawing": """
┌─────────────────────────────────┬─────┬────┐
│ Question                        │ Yes │ No │
├─────────────────────────────────┼─────┼────┤
│ Are the records encrypted?      │  X  │    │
│ Are the records sold to others? │     │ X  │
└─────────────────────────────────┴─────┴────┘
""",
}


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
@pytest.mark.parametrize("suffix", [".txt", ".md"])
def test_a_typed_mark_keeps_its_heading(table, suffix):
    document = read(f"Answers follow.\n\n{table}\n\nThe Supplier warrants them.\n", suffix)
    assert paragraphs(document) == ["Answers follow.", *ANSWERS, "The Supplier warrants them."]
    assert document.unsure == ()


@pytest.mark.parametrize(
    "text",
    [
        "Question                 Yes       No\nAre the records sold?         X\n",
        "Answers follow.\n\nAre the records sold?         X\n",
    ],
)
def test_a_mark_under_no_clear_heading_is_doubted(text):
    assert doubted(read(text))[0].startswith("Are the records sold")


@pytest.mark.parametrize("suffix", [".csv", ".txt"])
@pytest.mark.parametrize(
    "text",
    [
        "Question,Yes,No\nAre the records encrypted?,X,\nAre the records sold to others?,,X\n",
        'Survey;;\r\n;;\r\nQuestion;Yes;No\r\n"Are the records\nencrypted?";X;\r\n\r\n'
        "Are the records sold to others?;;X",
        'Survey\n\n"Question","Yes","No"\n"Are the records encrypted?","X",""\n'
        '"Are the records sold to others?","","X"\n',
        "sep=;\nQuestion;Yes;No\nAre the records encrypted?;X\n"
        "Are the records sold to others?;;X\n",
    ],
)
def test_a_questionnaire_saved_as_csv_keeps_its_headings(text, suffix):
    assert paragraphs(read(text, suffix))[-3:] == ANSWERS


def test_commas_in_the_sentences_of_a_semicolon_file_part_no_cells():
    text = "Question, in full;Answer\nAre names, ages, and dates sold?;No\nAre logs, too?;Yes\n"
    assert paragraphs(read(text, ".csv"))[1] == "Are names, ages, and dates sold? | No"


def test_a_quote_that_would_swallow_the_rest_of_a_csv_is_refused():
    with pytest.raises(Unreadable, match="line 2 that is never closed"):
        read('Question,Answer\n"Are records sold?,No\nAre they kept?,Yes\n', ".csv")


@pytest.mark.parametrize("suffix", [".txt", ".md"])
@pytest.mark.parametrize(
    "change",
    ["{--24 --}{++72++}", "{~~24~>72~~}", "~~24~~ 72", "2\u03364\u0336 72", "{--24{>>why<<}--}72"],
)
def test_typed_deletions_are_left_out(change, suffix):
    document = read(f"Notice is due in {change} hours.", suffix)
    assert document.text == "Notice is due in 72 hours."
    assert any("Struck" in each and "24" in each for each in document.warnings)


@pytest.mark.parametrize("suffix", [".txt", ".md"])
@pytest.mark.parametrize("mark", ["[1]", "[1][2]", "[^1]", "^1^", " [1]"])
def test_a_typed_footnote_mark_never_joins_a_figure(mark, suffix):
    document = read(f"Notice is due in 72{mark} hours.\n\n[1] Clock hours.\n", suffix)
    assert paragraphs(document)[0] == "Notice is due in 72 hours."


@pytest.mark.parametrize(
    "text", ["Pay within [1] day.", "Pay $[1] a day.", "Use args[0] only.", "Pay if x =\u0338 y."]
)
def test_figures_in_brackets_and_negated_signs_stay(text):
    assert paragraphs(read(f"{text}\n\n[1] A note."))[0] == unicodedata.normalize("NFC", text)


def test_markdown_footnotes_stand_outside_the_clauses():
    document = read("1. Notice takes 72[^a] hours.\n\n[^a]: Weekends\n\n2. Law.\n", ".md")
    assert paragraphs(document) == ["1. Notice takes 72 hours.", "2. Law.", "Weekends"]
    assert document.passages[-1].clause is None


def test_markdown_tasks_are_boxes():
    document = read("- [ ] Records are **kept**.\n- [x] Records are deleted.\n", ".md")
    assert paragraphs(document) == ["☐ Records are kept.", "☒ Records are deleted."]


def test_single_tildes_are_doubted_unless_they_mean_about():
    assert doubted(read("Staff may ~not~ copy.\n\nIt takes ~5 to ~7 days.", ".md")) == [
        "Staff may ~not~ copy"
    ]


def test_a_second_table_does_not_take_the_headings_of_the_first():
    second = "Question                  Answer\nAre logs kept?            No\n"
    document = read(f"{TABLES['spaces']}\n{second}")
    assert paragraphs(document) == [*ANSWERS, "Question | Answer", "Are logs kept? | No"]


def test_short_numbered_lines_are_joined_where_a_figure_is_split():
    text = "1 Delete data\n2 within ninety\n3 days of a request\n4 by the Buyer."
    assert read(text).text == "Delete data within ninety days of a request by the Buyer."


def test_marks_may_stand_before_their_questions():
    text = (
        "Yes No\n X       Are logs kept?\n     X   Are records sold to\n         others?\nSigned."
    )
    assert paragraphs(read(text))[1:] == [
        "Yes: X | Are logs kept?",
        "No: X | Are records sold to others?",
        "Signed.",
    ]


def test_bullets_under_a_spaced_heading_are_no_table():
    text = "ARTICLE 1     RECORDS\n\n    *   Records are kept.\n    *   Logs are kept.\n"
    assert read(text).text.split() == text.split()


@pytest.mark.parametrize("suffix", [".csv", ".txt"])
def test_a_space_after_each_separator_changes_nothing(suffix):
    rows = "Item,Yes,No\nLogs are kept.,,X\nBackups are tested.,X,\n"
    assert read(rows.replace(",", ", "), suffix).text == read(rows, suffix).text
    assert "Logs are kept. | No: X" in read(rows, suffix).text
