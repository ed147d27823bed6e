import random
from itertools import pairwise

import pytest

from paraph.documents import from_text
from paraph.reviews.rounds.alignment import Alignment, Passages
from paraph.reviews.rounds.sequences import matches
from tests.reviews.test_revisions import changes


@pytest.mark.parametrize("kinds", [2, 40, 400])
def test_matches_are_of_equal_items_in_order(kinds):
    rng = random.Random(kinds)
    old = [rng.randrange(kinds) for _ in range(400)]
    new = old[:150] + [rng.randrange(kinds) for _ in range(30)] + old[170:]
    found = matches(old, new)
    assert len(found) >= 380 and all(old[a] == new[b] for a, b in found)
    assert all(a < c and b < d for (a, b), (c, d) in pairwise(found))


def test_no_passage_is_lost_and_none_is_wrongly_the_same():
    rng = random.Random(0)
    words = ["fee", "shall", "not", "pay", "days", "30.", "The", "ends.", "(a)", "\n\n", "Rent"]
    for _ in range(60):
        was = rng.choices(words, k=200)
        now = [rng.choice(words) if rng.random() < 0.05 else each for each in was[60:] + was[:60]]
        old, new = (Passages(from_text(" ".join(each), "a"), None) for each in (was, now))
        links = Alignment(old, new).links
        for side, name in ((old, "old"), (new, "new")):
            linked = sorted(index for link in links for index in getattr(link, name))
            assert linked == [index for index, key in enumerate(side.keys) if key]
        for link in (each for each in links if each.same):
            assert old.key(link.old).count("not") == new.key(link.new).count("not")


def test_another_split_into_paragraphs_is_no_change():
    whole = "The Borrower shall keep the robots dry and return them to the depot."
    assert changes(whole, whole.replace(" and ", "\n\nand ")) == []


def test_a_figure_that_opens_a_paragraph_is_not_taken_for_its_number():
    old = "The cap is:\n\n1.5 times the fees for the year."
    assert changes(old, old.replace("1.5", "2.5")) == [
        ("reworded", [("removed", "1.5"), ("added", "2.5")])
    ]


def test_a_heading_that_runs_on_is_not_removed():
    old = "4.1 Fees. All fees are in euros and include taxes."
    assert changes(old, old.replace("All", "nearly All")) == [("reworded", [("added", "nearly")])]
