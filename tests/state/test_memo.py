"""A remembered or lent copy is as good as a new one, whatever was done with the last."""

import copy
import random
from collections import Counter, deque
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import pytest
from langchain_core.messages import AIMessage
from pydantic import BaseModel, ConfigDict, PrivateAttr

from paraph.state.checking import copied
from paraph.state.codec import typed
from paraph.state.items import converted, identical, with_originals
from paraph.state.memo import Memo


class Note(BaseModel):
    model_config = ConfigDict(validate_assignment=True, extra="allow")
    count: int = 1
    tags: list[str] = []


class OtherNote(Note):
    pass


class Secretive(BaseModel):
    _seen: list[int] = PrivateAttr(default_factory=list)


@dataclass
class Place:
    lines: list[str]


@dataclass(slots=True)
class Slotted:
    count: int


class Pair(NamedTuple):
    left: list[int]


def rename(mapping, old, new):
    mapping[new] = mapping.pop(old)


CHANGES = {
    "value": ({"a": 1}, lambda it: it.update(a=2)),
    "equal value": ({"a": 1}, lambda it: it.update(a=True)),
    "key": ({"a": 1}, lambda it: rename(it, "a", "b")),
    "order": ({"a": 1, "b": 1}, lambda it: rename(it, "a", "a")),
    "empty part": ({"a": []}, lambda it: it["a"].append(1)),
    "moved item": ([[1, 2], [3]], lambda it: it[1].insert(0, it[0].pop())),
    "swapped parts": ([[1], [2]], lambda it: it.reverse()),
    "set": ({1}, lambda it: (it.clear(), it.add(True))),
    "in a tuple": (([1],), lambda it: it[0].clear()),
    "in a named tuple": (Pair([1]), lambda it: it.left.clear()),
    "counter": (Counter(a=1), lambda it: it.update("a")),
    "deque": (deque([1]), lambda it: it.append(2)),
    "model's field": (Note(), lambda it: setattr(it, "count", 2)),
    "model's list": (Note(), lambda it: it.tags.append("x")),
    "model's extra": (Note(), lambda it: it.model_extra.update(more=1)),
    "model's class": (Note(), lambda it: object.__setattr__(it, "__class__", OtherNote)),
    "message": (AIMessage("Hi"), lambda it: it.response_metadata.update(a=1)),
    "dataclass": (Place(["a"]), lambda it: setattr(it, "lines", ["b"])),
    "slots": (Slotted(1), lambda it: setattr(it, "count", 2)),
}
cases = pytest.mark.parametrize(("item", "change"), CHANGES.values(), ids=CHANGES)


def many(item, count=40):
    return [copy.deepcopy(item) for _ in range(count)]


def written(value):
    return repr(typed(value))


@cases
@pytest.mark.parametrize("borrower", [None, "node"])
def test_a_change_to_a_copy_reaches_neither_the_original_nor_the_next(item, change, borrower):
    memo, items = Memo(), many(item)
    for _ in range(3):
        items = [*items, copy.deepcopy(item)]
        assert written(memo.copy("f", items, borrower)) == written(many(item, len(items)))
    change(memo.copy("f", items, borrower)[7])
    assert written(memo.copy("f", items, borrower)) == written(items) == written(many(item, 43))


@cases
def test_a_copy_that_someone_has_kept_is_not_lent_again(item, change):
    memo, items = Memo(), many(item)
    kept = memo.copy("f", items, "node")[7]
    later = memo.copy("f", items, "node")
    change(kept)
    assert written(later) == written(items)


def test_keeping_the_least_part_of_a_copy_counts():
    memo, items = Memo(), many(AIMessage("Hi", additional_kwargs={"calls": [[]]}))
    add = memo.copy("f", items, "node")[7].additional_kwargs["calls"][0].append
    later = memo.copy("f", items, "node")
    add("late")
    assert later == items


def test_a_private_attribute_does_not_reach_the_next_copy():
    memo, items = Memo(), many(Secretive())
    memo.copy("f", items, "node")[0]._seen.append(1)
    assert memo.copy("f", items, "node")[0]._seen == []


@pytest.mark.parametrize("item", [AIMessage("Hi"), Place(["a"]), {"a": [(), date.min]}])
def test_an_untouched_copy_is_lent_again(item):
    memo, items = Memo(), many(item)
    first = list(map(id, memo.copy("f", items, "node")))
    others = many(item)  # These would take the first copy's place in memory, had it been freed.
    assert list(map(id, memo.copy("f", [*items, others[0]], "node")))[:-1] == first


def test_copies_follow_a_list_through_any_edits():
    choose, memo, items = random.Random(1), Memo(), many(Note())
    for count in range(300):
        start = choose.choice([len(items), choose.randrange(len(items) + 1)])
        items = items.copy()
        items[start : start + choose.randrange(3)] = many(Note(count=count), choose.randrange(4))
        assert memo.copy("f", items, "node") == items


@cases
def test_an_item_that_was_changed_is_not_taken_for_its_original(item, change):
    originals = many(item, 3)
    copies = copied(originals)
    change(copies[1])
    assert not identical(originals[1], copies[1])
    assert with_originals(copies, originals)[1] is copies[1]


def test_only_changed_items_are_converted():
    seen = []

    def doubled(part):
        seen.append(part)
        return {key: [*item, *item] for key, item in part.items()}

    old = {"a": [1], "b": [2], "c": [3]}
    new = {"c": old["c"], "d": [4], "a": [5]}
    result = converted(new, old, doubled(old), doubled)
    assert list(result.items()) == [("c", [3, 3]), ("d", [4, 4]), ("a", [5, 5])]
    assert seen[-1] == {"d": [4], "a": [5]}


def test_keys_that_are_converted_keep_their_items():
    def numbered(part):
        return {int(key): item for key, item in part.items()}

    assert converted({1: "a", "2": "b"}, {1: "a"}, {1: "a"}, numbered) == {1: "a", 2: "b"}
    assert converted({"1": "a", 2: "b"}, {"1": "a"}, {1: "a"}, numbered) == {1: "a", 2: "b"}
