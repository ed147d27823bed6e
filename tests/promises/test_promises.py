"""The promises hold on random graphs under random operations. `make trials` runs far more."""

from tests.promises.machine import Tally, explore


def test_the_promises_hold(paraph_database):
    explore(paraph_database, seed=0, examples=8, tally=(tally := Tally()))
    reached = ("calls of tools", "timers that elapsed", "signals taken", "gates that expired")
    assert all(tally.other[what] for what in reached), tally.other
    assert tally.other["undos that worked"] + tally.other["undos that failed"], tally.other
