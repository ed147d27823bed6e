"""The engine stands alone: a workflow that is not a review loads none of the review."""

import json
import re
import subprocess
import sys
from pathlib import Path

import grimp

ROOT = Path(__file__).parent.parent
OF_THE_REVIEW = ("paraph.reviews", "numpy", "scipy", "sklearn", "onnxruntime", "pypdfium2")

LOAN_ON_A_WORKER = """
import json, sys, time
from examples.loan import workflow
from paraph import Paraph

def stopped():
    while (run := app.get("t")).status in ("queued", "running"):
        time.sleep(0.02)
    return run

with Paraph([workflow]) as app:
    app.submit("loan", {"application": {"applicant": "Ada", "amount": 900}}, thread_id="t")
    with app.worker():
        app.decide(stopped().gates[0].id, "answer", actor="clerk", answer=4000)
        for officer in ("ann", "bob"):
            app.decide(stopped().gates[0].id, "approve", actor=officer)
        assert stopped().state.payment
    # A worker does these two by the clock, and may have stopped before their turn.
    app.audit.seal()
    app.retention.apply(actor="ann")
    assert app.audit.verify().ok and app.replay("t").identical
    app.audit.export(sys.argv[1], thread_id="t", actor="ann")
    app.retention.erase("t", reason="Asked to", actor="ann")
    if "--review" in sys.argv:
        app.reviews
print(json.dumps(list(sys.modules)))
"""


def loaded_of_the_review(*arguments):
    done = subprocess.run(
        [sys.executable, "-c", LOAN_ON_A_WORKER, *arguments],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return [name for name in json.loads(done.stdout) if name.startswith(OF_THE_REVIEW)]


def test_a_loan_is_run_verified_exported_and_erased_without_the_review(database_url, tmp_path):
    assert loaded_of_the_review(tmp_path / "pack.zip") == []


def test_that_check_sees_the_review_when_it_is_loaded(database_url, tmp_path):
    assert "paraph.reviews" in loaded_of_the_review(tmp_path / "pack.zip", "--review")


def test_nothing_outside_the_review_asks_whether_a_run_is_one():
    asks = re.compile(r"""[=!]= ?["']review["']|["']review["'] ?[=!]=|is_sign_off""")
    package = ROOT / "paraph"
    files = [file for kind in ("py", "html", "js") for file in package.rglob(f"*.{kind}")]
    outside = [file for file in files if not file.is_relative_to(package / "reviews")]
    assert outside
    assert [file for file in outside if asks.search(file.read_text(encoding="utf-8"))] == []


def test_the_imports_that_the_layers_excuse_are_only_for_type_checkers():
    graph = grimp.build_graph("paraph", exclude_type_checking_imports=True, cache_dir=None)
    below = ("paraph.hooks", "paraph.toolkit", "paraph.reviews")
    importers = graph.find_modules_that_directly_import("paraph.app")
    importers |= graph.find_modules_that_directly_import("paraph")  # It offers `Paraph` too.
    assert importers and [name for name in importers if name.startswith(below)] == []
    assert "paraph.reviews.findings" not in graph.find_modules_directly_imported_by("paraph.state")
