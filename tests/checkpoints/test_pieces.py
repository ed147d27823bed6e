"""Whatever is done to a value, and however, each of its versions reads back exactly."""

import copy
import dataclasses
import random
import sys
from collections import OrderedDict, deque
from enum import Enum
from typing import Any

import pytest
from langchain_core.messages import AIMessage
from langgraph.types import Send
from pydantic import BaseModel

from paraph.checkpoints import matching, pieces
from paraph.checkpoints.encoding import Encoder
from paraph.checkpoints.pieces import Copy, Damaged, StoredValue
from paraph.checkpoints.reading import Values
from paraph.checkpoints.writing import Writer
from paraph.state.codec import Codec, Form, fields_of
from tests.checkpoints.cases import text


class Box(BaseModel, extra="allow", validate_assignment=True):
    left: Any = None
    right: Any = None


@dataclasses.dataclass(slots=True)
class Pair:
    left: Any
    right: Any


class Colour(str, Enum):  # noqa: UP042
    RED = "red"


SEND = Form(Send, lambda it: [it.node, it.arg, None], lambda parts: Send(*parts[:2]))
CODEC = Codec([Box, Pair, Colour, AIMessage], [SEND])
ALIKE = [1, True, 1.0, 0.0, -0.0, "red", Colour.RED, None, float("nan"), b"\0", "", (), [], {}]


def anything(rng, depth=0):
    def some(most):
        return [anything(rng, depth + 1) for _ in range(rng.randrange(most))]

    makers = [
        lambda: copy.copy(rng.choice(ALIKE)),
        lambda: text(rng.random(), rng.choice([10, 300, 3000])),
        lambda: (
            rng.choice(["x", '\0"\\\ud800é😀', '{"$type":"$pieces"', "]},"]) * rng.randrange(200)
        ),
        lambda: AIMessage(text(rng.random())),
        lambda: some(5),
        lambda: {rng.choice(["a", "b", "c", "$type", 1]): each for each in some(4)},
        lambda: Box(left=some(4), right=anything(rng, depth + 1)),
        lambda: Pair(some(4), rng.choice(ALIKE[:8])),
        lambda: rng.choice([tuple, deque])(some(3)),
        lambda: OrderedDict(a=some(3), b=1),
        lambda: Send("node", some(3)),
    ]
    return rng.choice(makers[: 4 if depth > 1 else None])()


def changed(rng, value, in_place):
    """Make one change at some depth, either in place or in copies of what holds it."""
    if type(value) is str:
        cut = rng.randrange(len(value) + 1)
        return rng.choice(
            [value + text(cut, 80) + "é", value[cut:], value[:cut] + "!" + value[cut:]]
        )
    if not isinstance(value, list | deque | dict | Box | Pair | AIMessage | Send):
        return copy.copy(rng.choice(ALIKE))
    value, dice = value if in_place else copy.copy(value), rng.random()
    if isinstance(value, Box | Pair | AIMessage | Send):
        names = {AIMessage: ["content"], Send: ["arg"], Box: ["left", "right", "more"]}
        name = rng.choice(names.get(type(value)) or [*fields_of(value)])
        setattr(value, name, changed(rng, getattr(value, name, None), in_place))
        return value
    keys = [*value] if isinstance(value, dict) else range(len(value))
    if dice < 0.4 or not keys:
        if isinstance(value, dict):
            value[f"k{rng.randrange(10**6)}"] = anything(rng)
        else:
            value.insert(rng.choice([0, *[len(value)] * 4]), anything(rng))
    elif dice < 0.85:
        key = rng.choice(keys)
        value[key] = changed(rng, value[key], in_place)
    else:  # An item is removed, or moved to the end.
        item = value[key := rng.choice(keys)]
        del value[key]
        if dice < 0.93 and isinstance(value, dict):
            value[rng.choice([key, f"{key}'"])] = item
        elif dice < 0.93:
            value.append(item)
    return value


@pytest.mark.parametrize("seed", range(25))
def test_every_version_reads_back_as_it_was(seed):
    rng = random.Random(seed)
    state = {
        "list": [anything(rng) for _ in range(8)],
        "dict": {f"k{n}": anything(rng) for n in range(15)},
        "text": text(seed, 3000),
        "box": Box(left=[anything(rng) for _ in range(8)], right=Pair([text(seed, 3000)], 1)),
    }
    writer, rows, history = Writer(CODEC), {}, []
    graphs: dict[str, tuple[dict, dict]] = {}
    for step in range(1, 100):
        namespace = rng.choice(["", "", "", "a:1", "a:1|b:2", "c:3"])
        versions, texts = map(dict, graphs.get(namespace, ({}, {})))
        names = rng.sample([*state], 2) if versions else [*state]
        for name in names:
            for _ in range(rng.choice([0, 1, 1, 1, 4])):
                state[name] = changed(rng, state[name], in_place=rng.random() < 0.5)
        values = state | {"sends": [Send("n", rng.choice([state, state["box"]])) for _ in "ab"]}
        names += ["sends"] if rng.random() < 0.1 else []
        new = dict.fromkeys(names, f"{step:08}")
        texts |= {name: CODEC.dumps(values[name]).decode() for name in names}
        graphs[namespace] = versions | new, texts

        writes = [("list", state["list"]), *(("sends", each) for each in values["sends"])]
        _, output = writer.outputs(namespace, writes) if step % 9 == 0 else (None, {"blobs": []})
        checkpoint = {"id": "", "channel_values": values, "channel_versions": versions | new}
        _, changes = writer.checkpoint(namespace, None, checkpoint, {}, new)
        for name, version, stored in (*output["blobs"], *changes["blobs"]):
            assert rows.setdefault((namespace, name, version), stored.encode()) == stored.encode()
        if "writes" in output:
            whole = Values(rows).whole([stored.encode() for _, stored in output["writes"]])
            assert whole == [CODEC.dumps(value).decode() for _, value in writes]
        history.append((namespace, changes["checkpoint"], texts))
        within = f"{namespace}|".removeprefix("|")  # The graphs within this one are over.
        graphs = {
            ns: it for ns, it in graphs.items() if ns == namespace or not ns.startswith(within)
        }
        if rng.random() < 0.1:  # Another lease goes on.
            writer = Writer(CODEC)
            for name, stored in {name: it for name, it, _ in history if name in graphs}.items():
                writer.loaded(name, stored["channel_versions"], Values(rows).of(name, stored))

    in_turn = Values(rows)
    for namespace, checkpoint, texts in history:
        for reader in (in_turn, Values(rows)):
            found = reader.of(namespace, checkpoint)
            assert {name: it.text for name, it in found.items() if name in values} == texts
    whole = sum(len(each) for *_, texts in history for each in texts.values())
    assert sum(map(len, rows.values())) < whole / 4


@pytest.mark.parametrize("seed", range(10))
def test_texts_that_repeat_themselves_are_matched_exactly(seed):
    rng = random.Random(seed)
    for _ in range(100):
        blocks = [
            "".join(rng.choices("ab", k=rng.choice([1, 5]))) * rng.randrange(60) for _ in "abc"
        ]
        old, new = ("".join(rng.choices(blocks, k=rng.randrange(12))) for _ in "ab")
        base = StoredValue(("", "a", "1"), old, 0)
        for row in (pieces.dumps(matching.against(new, base)), matching.respelled(new, [base])):
            assert Values({base.address: old.encode()}).whole([row]) == [new]


@pytest.mark.parametrize(
    "holder",
    [lambda it: it, lambda it: Box(left=it), lambda it: {each.id: each for each in it}],
    ids=["list", "model", "dict"],
)
def test_a_step_runs_no_more_python_as_the_conversation_grows(holder):
    writer, said, calls = Writer(CODEC), [], []

    def count(*_):
        calls[-1] += 1

    for step in range(400):
        said = [*said, AIMessage(text(step), id=str(step))]
        values, new = {"said": holder(said)}, {"said": f"{step:08}"}
        checkpoint = {"id": "", "channel_values": values, "channel_versions": new}
        calls.append(0)
        sys.setprofile(count)
        try:
            writer.checkpoint("", None, checkpoint, {}, new)
        finally:
            sys.setprofile(None)
    assert sum(calls[-20:]) < 1.25 * sum(calls[30:50])


def test_an_item_that_is_changed_in_place_for_an_equal_one_is_encoded_again():
    encoder, items = Encoder(CODEC), [{"text": text(n), "a": 1, "b": 1} for n in range(10)]
    changes = [
        *[lambda: None] * 3,
        lambda: items[0].update(a=True),
        lambda: items[1].update(a=items[1].pop("a")),
        lambda: items[2].update(c=items[2].pop("b")),
    ]
    for change in changes:
        change()
        assert encoder.text_of(items) == CODEC.dumps(items).decode()


def appending(count):
    rows, length = {("", "a", "0"): b"[0]"}, 3
    for n in range(1, count):
        spelled = [Copy(("", "a", str(n - 1)), 0, length - 1), f",{n}]"]
        rows["", "a", str(n)], length = pieces.dumps(spelled), length + len(f",{n}")
    return rows


def test_a_chain_may_be_longer_than_python_can_recurse():
    (value,) = pieces.assembled(appending(20_000), [("", "a", "19999")])
    assert value.parsed() == [*range(20_000)]


@pytest.mark.parametrize(
    "row",
    [None, b"[]", b'{"$type":"$pieces"', pieces.dumps([Copy(("", "a", "9"), 0, 5)])],
    ids=["missing", "shortened", "malformed", "circular"],
)
def test_a_broken_chain_is_an_error_and_never_a_value(row):
    rows = {at: it for at, it in (appending(10) | {("", "a", "4"): row}).items() if it}
    with pytest.raises(Damaged, match="paraph audit verify"):
        [*pieces.assembled(rows, [("", "a", "9")])]
