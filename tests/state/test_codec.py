import enum
import json
from collections import Counter, OrderedDict, deque
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, Field, RootModel, create_model

from paraph import InvalidWorkflow
from paraph.state import Decision, Draft
from paraph.state.checking import copied
from paraph.state.codec import TAG, Codec, Unstorable, plain, same


class Colour(enum.StrEnum):
    RED = "red"


class Box(BaseModel):
    held: Any = Field(alias="Held")


@dataclass(frozen=True, slots=True)
class Crate:
    held: Any


class Pair(NamedTuple):
    left: Any
    right: Any


CODEC = Codec([Colour, Box, Crate, Pair, RootModel[Any], Draft[int]])

text = st.text() | st.sampled_from([TAG, "value", "\x00", "a\ud800", "\udfff"])
keys = text | st.integers() | st.none() | st.booleans() | st.uuids() | st.just(Colour.RED)
leaves = st.one_of(
    keys,
    st.floats(),
    st.binary(),
    st.decimals(allow_nan=False),
    st.dates(),
    st.timedeltas(),
    st.just(Path("a b/c")),
    st.builds(Draft[int], value=st.integers()),
    st.frozensets(st.integers(), max_size=1),
)
values = st.recursive(
    leaves,
    lambda inner: st.one_of(
        *(st.lists(inner, max_size=3).map(kind) for kind in (list, tuple, deque)),
        *(st.dictionaries(keys, inner, max_size=3).map(kind) for kind in (dict, OrderedDict)),
        st.lists(keys, max_size=3).map(Counter),
        st.builds(Box, Held=inner),
        st.builds(Crate, inner),
        st.builds(Pair, inner, inner),
        inner.map(lambda held: RootModel[Any](held)),
    ),
    max_leaves=8,
)


@given(values)
def test_a_value_comes_back_as_it_was_from_ascii_json(value):
    stored = CODEC.dumps(value)
    assert stored.isascii() and b"\x00" not in stored
    assert repr(CODEC.loads(stored)) == repr(value)


@given(values)
def test_a_copy_is_the_same_and_can_be_shown(value):
    assert same(copied(value, validate_at=()), value)
    assert json.dumps(plain(CODEC.loads(CODEC.dumps(value)))) == json.dumps(plain(value))


@given(st.datetimes(timezones=st.none() | st.timezones()) | st.times())
def test_a_moment_keeps_its_clock_time_and_its_zone(moment):
    back = CODEC.loads(CODEC.dumps(moment))
    assert (back.isoformat(), back.tzinfo) == (moment.isoformat(), moment.tzinfo)


def test_an_undeclared_type_is_refused_both_ways_although_it_is_imported():
    with pytest.raises(Unstorable, match="Box is not declared"):
        Codec().dumps([Box(Held=1)])
    with pytest.raises(InvalidWorkflow, match="stored type Box"):
        Codec().loads(CODEC.dumps(Box(Held=1)))


def test_an_object_that_could_not_be_read_back_is_refused():
    with pytest.raises(Unstorable, match="a object cannot be stored"):
        CODEC.dumps({"x": object()})


def test_a_class_may_move_and_gain_a_default_but_not_lose_a_field():
    stored = CODEC.dumps(Box(Held=1))
    moved = create_model("Box", __module__="elsewhere", held=(int, ...), new=(int, 2))
    assert Codec([moved]).loads(stored) == moved(held=1, new=2)
    with pytest.raises(InvalidWorkflow, match="differs in held"):
        Codec([create_model("Box", new=(int, 2))]).loads(stored)


def test_classes_with_one_name_stay_apart():
    twins = [create_model("Twin", x=(int, 0)) for _ in range(2)]
    codec = Codec(twins)
    assert [type(each) for each in codec.loads(codec.dumps([t() for t in twins]))] == twins


def test_a_scripts_class_is_found_when_imported_although_its_name_is_taken(monkeypatch):
    monkeypatch.setattr("__main__.__file__", __file__, raising=False)
    as_script = create_model("Decision", __module__="__main__", x=(int, 0))
    as_module = create_model("Decision", __module__=__name__, x=(int, 0))
    stored = Codec([as_script, Decision]).dumps(as_script(x=1))
    assert Codec([as_module, Decision]).loads(stored) == as_module(x=1)
