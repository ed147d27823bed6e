"""SIGKILL at every named point, for every kind of effect, in four shapes of graph.

python -m benchmarks.crashes
"""

import sys
from itertools import product

from benchmarks.harness import scratch_database
from tests.support import crashes


def main() -> int:
    faults = 0
    with scratch_database() as url:
        crashes.prepare(url)
        for shape, kind in product(crashes.SHAPES, crashes.KINDS):
            outcomes = {case: crashes.survive(case, url) for case in crashes.cases(shape, kind)}
            killed, lost, repeated = map(sum, zip(*outcomes.values(), strict=True))
            print(
                f"{shape:9} {kind:12} {killed:3} kills, {lost} lost, {repeated} repeated",
                flush=True,
            )
            for case, outcome in outcomes.items():
                if outcome.lost or outcome.repeated:
                    faults += 1
                    print(f"  {case}: {outcome}")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
