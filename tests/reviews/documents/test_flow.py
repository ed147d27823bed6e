import pytest

from paraph.reviews.documents.flow import Joint, TextLine, paragraphs


def joined(*texts, joint=Joint.WRAPPED):
    return paragraphs([TextLine(text, joint) for text in texts])


@pytest.mark.parametrize("joint", [Joint.WRAPPED, Joint.NEXT_LINE, Joint.APART])
@pytest.mark.parametrize(
    ("off", "on"), [("☐", "☒"), ("☐", "☑"), ("[ ]", "[x]"), ("( )", "(•)"), ("a) ☐", "b) ☒")]
)
def test_each_option_that_opens_a_line_is_a_paragraph(off, on, joint):
    options = [f"{off} keep the records for as long as it sees fit, or", f"{on} delete them"]
    assert joined("The Supplier will:", *options, joint=joint)[1:] == options


@pytest.mark.parametrize("joint", [Joint.WRAPPED, Joint.NEXT_LINE, Joint.APART])
def test_a_box_alone_on_its_line_stays_with_the_words_after_it(joint):
    lines = "Choose one", "☐", "Records are kept.", "☒", "Records are deleted."
    assert joined(*lines, joint=joint)[1:] == ["☐ Records are kept.", "☒ Records are deleted."]


def test_options_with_their_boxes_after_them_stay_apart():
    options = ["Records are kept ☐", "Records are deleted ☒"]
    assert joined(*options) == options


@pytest.mark.parametrize(
    "lines",
    [
        ("The Supplier ☐ may", "☒ may not keep the records."),
        ("The Supplier deletes the records within", "[ ] days of a request."),
        ("The courts of", "____ County hear all disputes."),
        ("☐ The Supplier keeps the records for", "as long as it sees fit."),
    ],
)
def test_a_sentence_that_is_wrapped_near_a_box_stays_whole(lines):
    assert joined(*lines) == [" ".join(lines)]
