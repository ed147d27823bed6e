import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paraph.documents import from_text
from paraph.reviews.documents.passages import MAX_PASSAGE
from tests.reviews.documents.samples import quotes

# A bar marks each place where a passage must end.
SPLITS = [
    "Plans are secret.|“Staff” means employees.|Is that clear?",
    "Acme Inc. (the “Owner”) and Mr. J. Smith of No. 5 agree under U.S. Federal law.",
    "It is owned by Acme Inc.|The Recipient has no rights, e.g. Patents.",
    "The Recipient shall:|(a) hold the plans; and|(b) return them if|(i) asked or|(ii) sued.",
    "It lasts five (5) years, as Section 4 (b) and clauses (c) and (d) above say.",
    "The plans must be sent back within (29) days, or within (5) business days if asked.",
    "Each must keep to Section 3, or|(ii) pay 2.5 percent of the fee(s).",
    "It ends as set out in Section 7.|The rest survives.",
    "7. Term.|7.1 It lasts a year.|7.2 (a) It may be renewed.",
    "It covers:|• plans|• prices",
]


@pytest.mark.parametrize("marked", SPLITS)
@pytest.mark.parametrize("width", [55, 62, 70, 1000])
def test_passages_end_at_sentences_and_items_wherever_the_lines_break(marked, width):
    text = textwrap.fill(marked.replace("|", " "), width)
    assert [q.replace("\n", " ") for q in quotes(from_text(text, "a"))] == marked.split("|")


def test_a_sentence_without_end_is_cut_at_its_pauses():
    pieces = quotes(from_text("plans and prices and lists; " * 200, "a"))
    assert all(len(piece) <= MAX_PASSAGE and piece.endswith(";") for piece in pieces)


TERMS = "These plans are secret."


@pytest.mark.parametrize(
    ("paragraphs", "clause"),
    [
        (["4. Use", "(h) one;", "(i) two."], "4(i)"),
        (["4. Use", "(h) one:", "(i) two;", "(ii) three."], "4(h)(ii)"),
        (["4. Use", "(a) one:", "(i) two;", "(b) three."], "4(b)"),
        (["4. Use (a) one or (b) two. Nothing else is allowed."], "4"),
        (["4. Use", "(a) one.", "Nothing else is allowed."], "4"),
        (["4. It covers:", "1. plans;", "2. prices."], "4(2)"),
        (["4. It covers:", "1. plans;", "2. prices.", "5. Law"], "5"),
        (["ARTICLE IV", "Section 4.02. Use.", "(c) one."], "4.02(c)"),
        (["9.4 Limits. Section 8.1 (Fees and Costs) does not apply."], "9.4"),
        (["1 Use", TERMS, "2 Law", "30 Main Street"], "2"),
        ([f"9. {TERMS}", "Schedule 2", f"1. {TERMS}"], "1 of Schedule 2"),
        ([f"1.17 {TERMS}", "Schedule 2 Prices", f"1.18 {TERMS}"], "1.18"),
        (["1. Use", "Schedule 1", f"1. {TERMS}"], "1"),
        ([f"9. {TERMS}", "IN WITNESS of this they sign."], None),
    ],
)
def test_the_last_passage_is_cited_as_a_reader_would(paragraphs, clause):
    assert from_text("\n\n".join(paragraphs), "a").passages[-1].clause == clause


PIECES = st.sampled_from(
    ["(a)", "(i)", "1.", "2.1", "IV.", "Section", "The", "end.", "•", " ", "\n", "\r\n"]
)


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.lists(PIECES | st.text(max_size=3), max_size=40).map("".join))
def test_any_text_is_kept_unchanged_and_every_word_is_in_one_passage(text):
    document = from_text(text, "a")
    assert document.text == text
    edges = [edge for passage in document.passages for edge in (passage.start, passage.end)]
    assert edges == sorted(edges)
    assert all(quote and quote == quote.strip() for quote in quotes(document))
    assert [*filter(str.isalnum, "".join(quotes(document)))] == [*filter(str.isalnum, text)]


def test_paragraphs_of_a_named_article_and_x_y_lists_are_cited_under_their_clause():
    text = f"Article 3\n\n1. {TERMS}\n\n2. It covers (x) plans and (y) prices."
    clauses = [passage.clause for passage in from_text(text, "a").passages]
    assert clauses == ["3", "3(1)", "3(2)", "3(2)(x)", "3(2)(y)"]
