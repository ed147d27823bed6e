"""How long the command takes with the database up, beside the cost of importing LangGraph.

python -m benchmarks.command [FILE]
"""

import os
import statistics
import subprocess
import sys
import time

from benchmarks.harness import scratch_database

ROUNDS = 7


def seconds(*arguments: str) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def main(document: str = "examples/nda.md") -> None:
    trials = {
        "import langgraph.graph": lambda _: seconds("-c", "import langgraph.graph"),
        "paraph --help": lambda _: seconds("-m", "paraph", "--help"),
        "paraph queue": lambda _: seconds("-m", "paraph", "queue"),
        "paraph review": lambda n: seconds("-m", "paraph", "review", document, "--thread", f"t{n}"),
    }
    with scratch_database():
        del os.environ["PARAPH_DATABASE_URL"]  # so that each command finds the server itself
        rounds = [[trial(n) for trial in trials.values()] for n in range(ROUNDS)]
    columns = list(zip(*rounds, strict=True))
    baseline = statistics.median(columns[0])
    for name, times in zip(trials, columns, strict=True):
        median = statistics.median(times)
        print(f"{name:24} {median:5.2f} s  {median / baseline:4.2f}x  slowest {max(times):.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
