"""Each kind of event is declared once, keeps its bytes, and is known to the verifier and the docs.

`events.txt` has bodies as they were written before events had classes, a kind and a body a line.
Add a line for a new kind, and change none.
"""

import json
import re
from datetime import datetime
from pathlib import Path
from typing import get_args

import pytest

from paraph.audit.expectations import RULES
from paraph.memory.records import Tier
from paraph.runs.events import KINDS, EventBody
from paraph.runs.events.threads import RunStopped
from paraph.state.sign_offs import Actor

ROOT = Path(__file__).parents[2]
WRITTEN = [
    line.split(" ", 1) for line in Path(__file__).with_name("events.txt").read_text().splitlines()
]


def rebuilt(kind, body):
    """The event as its writer gives it: with models and times, and not yet as JSON."""
    said, declared = json.loads(body), KINDS[kind]
    given = {}
    for name, hint in declared.fields.items():
        if name == "variant":
            (given["variant"],) = (v for v in get_args(hint) if f".{kind}".endswith(f".{v}"))
        elif (value := said.get(name.rstrip("_"))) and name == "actor":
            given[name] = Actor(**value)
        elif value and name in ("at", "due_at"):
            given[name] = datetime.fromisoformat(value)
        else:
            given[name] = value
    return declared(**given)


@pytest.mark.parametrize(("kind", "body"), WRITTEN, ids=[kind for kind, _ in WRITTEN])
def test_an_event_keeps_its_bytes(kind, body):
    assert rebuilt(kind, body).encoded() == (kind, body.encode())


def test_the_bytes_of_every_kind_are_pinned():
    assert {kind for kind, _ in WRITTEN} == set(KINDS)


def test_the_verifier_has_a_rule_for_every_class():
    assert set(RULES) == set(KINDS.values()), "Say in audit/expectations.py which rows it changes."


def test_the_docs_list_every_kind_with_its_fields():
    listed = {}
    for kinds, keys in re.findall(
        r"(?m)^\| (`.*?) \| (.*?) \|", (ROOT / "docs/events.md").read_text()
    ):
        listed |= dict.fromkeys(re.findall("`(.*?)`", kinds), re.findall("`(.*?)`", keys))
    assert listed == {
        kind: [key if always else f"{key}?" for key, _, always in declared.keys]
        for kind, declared in KINDS.items()
    }


def test_every_class_is_declared_where_a_verifier_finds_it():
    assert all(each.__module__.startswith("paraph.runs.events.") for each in KINDS.values())


def test_every_tier_of_memory_has_a_kind():
    assert {f"memory.{tier}.done" for tier in get_args(Tier)} <= set(KINDS)


def test_an_undeclared_kind_cannot_be_written():
    class Unnamed(EventBody):
        note: str

    for event in (Unnamed("x"), RunStopped("paused", None, None), RunStopped("erased", None, None)):
        with pytest.raises(TypeError, match="not declared"):
            event.encoded()


def test_a_field_cannot_be_added_or_left_out():
    with pytest.raises(TypeError, match="has only the fields"):
        RunStopped("done", None, None, reason="It ended.")
    with pytest.raises(KeyError, match="details"):
        RunStopped("done", None).encoded()


def test_a_kind_cannot_be_declared_twice():
    with pytest.raises(TypeError, match="already declared"):

        class Twin(EventBody, kind="run.done"):
            pass


def test_nothing_writes_to_a_log_except_through_the_classes():
    writes = re.compile(
        r"""(append_event|link_event)\(|insert into paraph\.event|"event": .*"body":"""
    )
    package = ROOT / "paraph"
    writers = [text for file in package.rglob("*.py") if writes.search(text := file.read_text())]
    assert len(writers) == 3  # to a thread's log, to a tenant's, and a fenced commit
    assert all("= event.encoded()" in text for text in writers)
