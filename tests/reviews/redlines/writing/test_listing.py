from datetime import UTC, datetime

import pytest

from paraph.errors import InvalidInput
from paraph.reviews.documents.reading import from_text
from paraph.reviews.redlines.writing import CannotPlace, TextChange, list_of_changes
from tests.reviews.documents.samples import lines, pdf, read
from tests.reviews.redlines.writing.reviewing import W, parts, stories

AT = datetime(2030, 1, 2, tzinfo=UTC)


def rows(data):
    found = stories(data)["word/document.xml"].iter(f"{W}tr")
    return [["".join(cell.itertext()) for cell in row.iter(f"{W}tc")] for row in found][1:]


def styled(data, style):
    runs = stories(data)["word/document.xml"].iterfind(f".//{W}rStyle[@{W}val='{style}']/../..")
    return ["".join(run.itertext()) for run in runs]


def test_the_list_has_each_change_in_the_order_of_the_document():
    document = read(pdf(lines("1. Pay in 90 days. Tax is extra."), lines("2. It never ends.")))

    def over(words, *rest):
        return TextChange(start := document.text.index(words), start + len(words), *rest)

    changes = [
        over("It never ends.", None, "Why <not>?\x00"),
        TextChange(5, 5, "No interest & no fees."),
        over("Tax is extra.", ""),
        over("Pay in 90 days.", "Pay in 30 days."),
    ]
    listed = list_of_changes(document, changes, author="Us", at=AT)
    assert [row[2:] for row in rows(listed)] == [
        ["Pay in 90 days.", "Pay in 30 days.", ""],
        ["Tax is extra.", "Delete.", ""],
        [
            "Add a new paragraph after:1. Pay in 90 days. Tax is extra.",
            "No interest & no fees.",
            "",
        ],
        ["It never ends.", "No change to the wording.", "Why <not>?"],
    ]
    assert rows(listed)[3][1] == document.quote(document.passages[-1]).place
    assert styled(listed, "Removed") == ["90", "Tax is extra."]
    assert styled(listed, "Added") == ["30", "No interest & no fees."]
    assert read(listed).text.startswith("Proposed changes to sample\n\nFrom Us, 2030-01-02")
    assert listed == list_of_changes(document, changes, author="Us", at=AT)
    assert not any(name.startswith("docProps") for name in parts(listed))


def test_a_new_paragraph_follows_its_line_in_text_without_blank_lines():
    document = from_text("1. Pay now.\n2. Stay on.\n3. Go home.", "terms")
    [row] = rows(list_of_changes(document, [TextChange(16, 16, "New.")], author="Us", at=AT))
    assert row[2].endswith("2. Stay on.")


def test_faulty_arguments_are_refused():
    document, change = from_text("Pay in 90 days.", "terms"), TextChange(0, 6, "Wait")
    with pytest.raises(CannotPlace, match="overlaps"):
        list_of_changes(document, [change, change], author="Us", at=AT)
    with pytest.raises(InvalidInput, match="no author"):
        list_of_changes(document, [change], author=" \x00", at=AT)
    with pytest.raises(InvalidInput, match="time zone"):
        list_of_changes(document, [change], author="Us", at=AT.replace(tzinfo=None))
