"""Review a folder of labelled originals through the command, and check what comes back.

python -m benchmarks.reviews FOLDER LABELS.jsonl.gz [PLAYBOOK]
"""

import gzip
import json
import subprocess
import sys
import time

from benchmarks.harness import scratch_database


def paraph(*arguments: str) -> str:
    command = [sys.executable, "-m", "paraph", *arguments, "--json"]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def main(folder: str, labelled: str, playbook: str = "nda") -> None:
    with gzip.open(labelled, "rt") as lines:
        labels = {each["name"]: each["labels"] for each in map(json.loads, lines)}
    with scratch_database():
        began = time.perf_counter()
        output = paraph("review", folder, "--playbook", playbook)
        took = time.perf_counter() - began
    reviews = [json.loads(line) for line in output.splitlines()]
    right, exact = [], []
    for review in reviews:
        text = json.loads(paraph("read", review["path"]))["text"]
        for finding in review["findings"]:
            label = labels[review["document"]["name"]][finding["requirement"]]
            right.append(finding["reading"] == label["reading"])
            exact += [text[e["start"] : e["end"]] == e["quote"] for e in finding["evidence"]]
    waiting = sum(review["status"] == "waiting" for review in reviews)
    print(f"{waiting} of {len(labels)} documents reached the gate, in {took:.0f} s")
    print(f"{sum(right)} of {len(right)} readings are right: {sum(right) / len(right):.3f}")
    print(f"{sum(exact)} of {len(exact)} quotes are exact slices of `paraph read`'s text")


if __name__ == "__main__":
    main(*sys.argv[1:])
