"""Review a folder, sign each review, and replay them all in a second Paraph.

python -m benchmarks.replay FOLDER [PLAYBOOK]
"""

import sys
import time
from pathlib import Path

from benchmarks.harness import scratch_database
from paraph import Paraph
from paraph.documents import find_documents
from paraph.reviews import Correction


def sign(app: Paraph, path: Path, playbook: str, number: int) -> str:
    """With a correction. Every third is first sent back, and every second is rejected."""
    run = app.reviews.start(path, playbook=playbook, force=True, actor="analyst")
    for action in ["revise"] * (number % 3 == 0) + ["reject" if number % 2 else "approve"]:
        findings = [run.state.ranked[0], *run.state.with_outcome("not_assessed")]
        gate = run.gates[0].id
        edits = app.reviews.edits(gate, {each.id: Correction("absent") for each in findings})
        app.decide(gate, action, actor="officer", comment="For the benchmark.", edits=edits)
        run = app.resume(run.thread_id)
    assert run.status == "done", run.error
    return run.thread_id


def main(folder: str, playbook: str = "nda") -> int:
    with scratch_database():
        with Paraph() as app:
            began = time.perf_counter()
            paths = find_documents([Path(folder)])
            threads = [sign(app, path, playbook, number) for number, path in enumerate(paths)]
            running = time.perf_counter() - began
            quoting = sum(bool(app.reviews.state(each).precedent) for each in threads)
        with Paraph() as app:
            began = time.perf_counter()
            results = [app.replay(each) for each in threads]
            replaying = time.perf_counter() - began
    failed = [result for result in results if not result.identical]
    for result in failed:
        print(result.message)
    print(f"{len(results) - len(failed)} of {len(results)} reviews replay identically")
    print(f"{sum(each.steps for each in results)} steps; {quoting} reviews were shown precedent")
    print(f"Replaying took {replaying / running:.2f} of the time of reviewing and signing")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
