"""A class of ours that a run's state can hold keeps its stored name, wherever it moves."""

import pkgutil
from importlib import import_module
from pathlib import Path

from pydantic import BaseModel

import paraph
from paraph.state import SignOff
from paraph.state.codec import Codec, _names_of

RELEASED = Path(__file__).with_name("stored_names.txt").read_text(encoding="utf-8").split()


def test_every_released_name_still_belongs_to_a_class():
    modules = [
        import_module(each.name)
        for each in pkgutil.walk_packages(paraph.__path__, "paraph.")
        if not each.name.endswith("__main__")
    ]
    kinds = [kind for module in modules for kind in vars(module).values() if isinstance(kind, type)]
    assert set(RELEASED) - {_names_of(kind)[-1] for kind in kinds} == set()


def test_a_users_class_with_the_name_of_one_of_ours_reads_what_a_release_stored():
    class Decision(BaseModel):
        pass

    stored = b'{"$type":"runs.Decision","value":{"gate_id":"g-1","node":"sign","action":"approve",'
    stored += b'"actor":"ann","identified_by":"assertion","revision":1,"at":null}}'
    ours = Codec([SignOff, Decision]).loads(stored)
    assert (type(ours), ours.actor) == (paraph.state.Decision, "ann")
