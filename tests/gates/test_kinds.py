"""The table of gate kinds agrees with the public type and with the database."""

import re
from typing import get_args

from paraph.gates.kinds import KINDS
from paraph.gates.types import GateKind


def kinds_named_in(definition):
    return set(re.findall(r"'(\w+)'", definition[definition.index("kind =") :]))


def test_every_public_kind_has_a_row():
    assert set(KINDS) == set(get_args(GateKind))


def test_the_database_accepts_exactly_these_kinds(open_app, sql):
    open_app().runs()
    ((check,),) = sql(
        "select pg_get_constraintdef(oid) from pg_constraint where conname = 'gates_kind_check'"
    )
    assert kinds_named_in(check) == set(KINDS)


def test_the_index_of_a_persons_own_gates_covers_the_kinds_that_a_submitter_decides(open_app, sql):
    open_app().runs()
    ((index,),) = sql("select pg_get_indexdef('paraph.gates_of_someone'::regclass)")
    assert kinds_named_in(index) == {name for name in KINDS if KINDS[name].submitter_may_decide}
