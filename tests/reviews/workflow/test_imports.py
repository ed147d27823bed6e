"""The built-in workflows use only what a user's workflow can use."""

import ast
from importlib import import_module
from pathlib import Path

import paraph

PACKAGE = Path(paraph.__file__).parent
FILES = [
    *PACKAGE.glob("reviews/workflow/*.py"),
    *PACKAGE.glob("reviews/reviewers/**/*.py"),
    PACKAGE / "workflows" / "escalation.py",
]
PUBLIC = ("paraph.effects", "paraph.memory", "paraph.models", "paraph.nodes")
FREE = ("reviews", "workflows", "decoding", "errors", "exports", "processes", "state", "wording")
"""The review itself, `Workflow`, and the foundation that knows nothing of a run."""

EXCEPTIONS = {
    "correctors.py": {"paraph.runs.queries", "paraph.runs.types", "paraph.storage.database"},
    "escalation.py": {"paraph.gates.deadlines", "paraph.gates.queries.gates"},
    "excerpts.py": {"paraph.models.messages"},  # The type that `consult` hands to `watch`.
    "precedent.py": {"paraph.gates.history", "paraph.storage.database"},
    "report.py": {"paraph.gates.history", "paraph.runs.queries"},
}
"""The reads that the node context does not offer, and the wording of a sign-off."""


def test_they_import_only_public_names_of_the_engine_and_its_features():
    beyond = {}
    for file in FILES:
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if not (isinstance(node, ast.ImportFrom) and node.module.startswith("paraph.")):
                continue
            if node.module in PUBLIC:
                assert {each.name for each in node.names} <= set(import_module(node.module).__all__)
            elif node.module.split(".")[1] not in FREE:
                beyond.setdefault(file.name, set()).add(node.module)
    assert beyond == EXCEPTIONS
