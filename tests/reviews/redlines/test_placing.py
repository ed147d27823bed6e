"""What a quote is widened to, and where a new clause goes."""

import pytest

from paraph.documents import from_text
from paraph.errors import InvalidInput
from paraph.reviews.redlines.placing import last_term, passage_named, sentence_around

TERM = "The Supplier shall deliver the goods on time."
LAST = "Each party bears its own costs of this deal."


@pytest.mark.parametrize(
    ("before", "sentence", "after"),
    [
        ("7.1 ", "It must keep the secret.", " Another follows."),
        ("Section 7. Use. ", "It must keep the secret.", ""),
        ("7. Use of Information: ", "It must keep the secret.", ""),
        ("7. ", "It shall (a) take care, (b) keep the secret and (c) go home.", " So be it."),
        ("7. ", "This Agreement: (a) is whole; and (b) is a secret.", ""),
        ("", "It must at all times and in all places keep the\nsecret of the other party.", ""),
        ("7. It shall:\n\n(a) take care;\n\n(b) ", "keep the secret; and", "\n\n(c) go home."),
        ("7. ", "For each secret it shall:\n\n(a) take care; and\n\n(b) go home.", "\n\n8. End"),
        ("", "30 days after a secret is told, it lapses.", ""),
        ("Period of Secrecy | ", "Two years for each secret", ""),
        ("7.1 | Use | ", "It must keep the secret.", ""),
        ("7.1 | ", "It must keep the secret.", ""),
        ("", "It must keep the secret | Yes", ""),
        ("Duties | [ x ] ", "It must keep the secret.", ""),
    ],
)
def test_a_quote_is_widened_to_its_sentence(before, sentence, after):
    document = from_text(before + sentence + after, "a.txt")
    at = document.text.index("secret")
    start, end = sentence_around(document, at, at + 6)
    assert document.text[start:end].split() == sentence.split()


@pytest.mark.parametrize(
    "paragraphs",
    [
        [f"1. {TERM}", f"2. {LAST}", "ACME INC.", "By: ______", "Name: A. Smith"],
        [TERM, LAST, "[Signature page follows]", "IN WITNESS WHEREOF they have both signed below."],
        [f"1. {TERM}", f"2. {LAST}", "Signed for Acme", "Schedule 1", *[f"1. {TERM}"] * 4],
        ["Cover Page", "Signature | Date", *[f"{n}. {TERM}" for n in (1, 2, 3)], f"4. {LAST}"],
        [f"1. {TERM}", "2. Send all notices to this address:", "Name:", "Title:", f"3. {LAST}"],
        [f"1. {TERM}", f"2. {LAST}", "3. Definitions", "3.1 “Goods” means all that is ordered."],
        ["1. Definitions", "1.1 “Goods” means all that is ordered.", f"1.2 {LAST}"],
        [
            *[f"1. {TERM}", f"2. {LAST}", "3. Notices. Each must be in writing and be sent:"],
            *["If to Acme: 1 Oak Street", "With a copy to: Elm & Ash L.L.P.", "2 Yew Street"],
            *["Attn: A. Smith", "IN WITNESS WHEREOF they have both signed below."],
        ],
        [f"1.1 {TERM}", "SIGNED ______ DATE ______", f"1.2 {LAST}", "Signed for Acme"],
    ],
)
def test_a_new_clause_follows_the_last_of_the_terms(paragraphs):
    document = from_text("\n\n".join(paragraphs), "a.txt")
    assert document.text[: document.passages[last_term(document)].end].endswith(LAST)


def test_a_clause_is_named_with_its_parts_and_only_if_it_is_the_only_one():
    text = f"1. {TERM}\n\n1.1 {LAST}\n\n2. {TERM}\n\n"
    document = from_text(text, "a.txt")
    assert document.passages[passage_named(document, "section 1")].clause == "1.1"
    with pytest.raises(InvalidInput, match="more than one clause 2"):
        passage_named(from_text(f"{text}3. {TERM}\n\n2. {TERM}", "a.txt"), "2")
