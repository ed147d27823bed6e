import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from paraph import InvalidInput, InvalidWorkflow
from paraph.memory import Working, rank
from paraph.memory.archival import NOTE_LENGTH, parts


class Pad(Working):
    token_limit = 60
    plan: str = ""
    facts: list[str] = []
    count: int = 0


@settings(max_examples=60)
@given(st.lists(st.text(max_size=40), max_size=20))
def test_the_limit_holds_and_nothing_added_is_lost(facts):
    pad, moved = Pad(), []
    for fact in facts:
        pad, more = pad.changed("facts", fact, add=True)
        moved += [piece.value for piece in more]
        assert Pad.count_tokens(pad.render()) <= 60
    assert sorted(moved + pad.facts) == sorted(facts)
    assert pad.moved_out == len(moved)


def test_the_oldest_content_moves_first_whatever_its_field():
    pad, _ = Pad(facts=["made with"]).changed("plan", "a first plan")
    moved = []
    for n in range(12):
        pad, more = pad.changed("facts", f"fact {n}", add=True)
        moved += map(str, more)
    assert moved[:3] == ["made with", "a first plan", "fact 0"]
    assert (pad.plan, pad.facts[-1]) == ("", "fact 11")


def test_a_piece_larger_than_the_block_moves_alone():
    pad, moved = Pad(facts=["small"]).changed("plan", "long " * 100)
    assert (pad.facts, moved) == (["small"], [("plan", "long " * 100)])


@pytest.mark.parametrize(
    ("field", "value", "add"),
    [("nope", 1, False), ("moved_out", 1, False), ("count", "many", False), ("plan", "x", True)],
)
def test_a_bad_update_is_refused(field, value, add):
    with pytest.raises(InvalidInput, match=field):
        Pad().changed(field, value, add=add)


def test_no_block_is_over_its_limit_or_lacks_a_default():
    with pytest.raises(ValidationError, match="limit is 60"):
        Pad(plan="long " * 100)
    with pytest.raises(InvalidWorkflow, match="no default"):

        class Bad(Working):
            plan: str


def test_content_cannot_pass_for_another_field():
    assert Pad(plan="x\ncount: 9").render() == 'plan: "x\\ncount: 9"\nfacts: []\ncount: 0'


@pytest.mark.parametrize("length", [1, 90, 101, 130, 1000])
def test_the_parts_of_a_note_keep_all_neighbouring_words_together(length):
    cut = parts(" ".join(f"w{n:03}" for n in range(length + 1)))
    assert max(map(len, cut)) <= NOTE_LENGTH
    assert all(any(f"w{n:03} w{n + 1:03}" in part for part in cut) for n in range(length))


def test_passages_rank_by_rare_words_stems_and_negation():
    passages = ["Either party may terminate.", "A party may not terminate.", "The fees are due."]
    assert [index for index, _ in rank("no termination, not ever", passages)] == [1, 0]
    assert [index for index, _ in rank("party fee", passages, limit=1)] == [2]
    assert rank("the penguins", passages) == rank("fee", []) == rank("fee", [""]) == []
