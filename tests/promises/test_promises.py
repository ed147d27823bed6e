"""The promises hold on random graphs under random operations. `make trials` runs far more."""

from tests.promises.machine import Tally, explore


def test_the_promises_hold(paraph_database):
    explore(paraph_database, seed=0, examples=8, tally=(tally := Tally()))
    assert tally.other["calls of tools"]
