import math
from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraph.state import merge_by_id


def item(id, revision):
    return {"id": id, "revision": revision, "text": f"{id}@{revision}"}


batches = st.lists(st.lists(st.builds(item, st.sampled_from("abcd"), st.integers(0, 3))))


@given(batches, st.data())
def test_any_arrival_order_gives_the_latest_revision_of_each_id(updates, data):
    items = [each for update in updates for each in update]
    ids = sorted({each["id"] for each in items})
    latest = [item(id, max(e["revision"] for e in items if e["id"] == id)) for id in ids]
    assert reduce(merge_by_id, data.draw(st.permutations(updates)), []) == latest


@given(batches)
def test_merging_anything_again_changes_nothing(updates):
    merged = reduce(merge_by_id, updates, [])
    assert reduce(merge_by_id, [*updates, merged], merged) == merged


def test_an_item_with_nan_is_the_same_item_when_it_comes_again():
    (merged,) = merge_by_id([{"id": 1, "x": float("nan")}], [{"id": 1, "x": float("nan")}])
    assert math.isnan(merged["x"])


@pytest.mark.parametrize(
    ("update", "problem"),
    [
        ([{"id": "a", "text": "other"}], "two different items have the id 'a'"),
        ([{"text": "x"}], "needs items with an id"),
        ({"id": "b"}, "takes a list"),
    ],
)
def test_an_update_that_would_lose_something_is_refused(update, problem):
    with pytest.raises(ValueError, match=problem):
        merge_by_id([item("a", 0)], update)
