from paraph.app import BUILT_IN


def test_the_built_in_graphs_have_the_fingerprints_that_workers_offer():
    """A change of shape needs a new version, and the old one stays for the runs pinned to it."""
    for each in BUILT_IN.values():
        assert {p.version: p.fingerprint for p in each.programs()} == each.fingerprints
