"""Random operations on random graphs, with the promises checked after each.

python -m benchmarks.promises [--seed 1] [--operations 10000] [--shrink]
"""

import argparse
import itertools
import os
import tempfile
import time

from paraph.testing import Server
from tests.promises.machine import Tally, explore

BATCH = 5
"""In a longer batch, Hypothesis would vary its earlier examples instead of trying new graphs."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1, help="the seed of the first batch")
    parser.add_argument("--operations", type=int, default=10_000, help="stop after so many")
    parser.add_argument("--shrink", action="store_true", help="shorten a failure, which is slow")
    options = parser.parse_args()
    tally, began = Tally(), time.monotonic()
    with tempfile.TemporaryDirectory() as home, Server() as server, server.database() as database:
        os.environ |= {"PARAPH_HOME": home, "PARAPH_MEMORY_EMBEDDINGS": "none"}
        for seed in itertools.count(options.seed):
            try:
                explore(database, seed, BATCH, tally, shrink=options.shrink)
            except Exception as error:
                done = tally.first_failure or tally.done.total()
                error.add_note(f"It failed after {done:,} operations. Repeat with --seed {seed}.")
                raise
            print(f"seed {seed}: {tally.done.total():,} operations so far", flush=True)
            if tally.done.total() >= options.operations:
                break
    print(f"\n{tally.done.total():,} operations passed in {time.monotonic() - began:.0f} s")
    for kind, count in tally.done.most_common():
        print(f"{count:7,} {kind}")
    print("\nBesides:")
    for kind, count in sorted(tally.other.items()):
        print(f"{count:7,} {kind}")


if __name__ == "__main__":
    main()
