"""The built-in workflows use only what a user's workflow can use."""

import ast
import re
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
    "checked.py": {"ReviewSettings"},
    "correctors.py": {"Event"},
    "escalation.py": {"NOTICE", "notice_thread", "require_gate"},
    "excerpts.py": {"Request"},
    "fetching.py": {"ENTAILMENT_MODEL", "ReviewSettings"},
    "precedent.py": {"Connection", "deciders", "names"},
    "report.py": {"Event"},
    "sending.py": {"in_words"},
}
"""Types that public functions hand over, the wording of a sign-off, and the notice's own gate."""
CONTEXT = ("context", "node_context()")
NODES = [
    (file.name, node)
    for file in FILES
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
]


def test_they_import_only_public_names_of_the_engine_and_its_features():
    beyond = {}
    for file, node in NODES:
        if not (isinstance(node, ast.ImportFrom) and node.module.startswith("paraph.")):
            continue
        imported = {each.name for each in node.names}
        if node.module in PUBLIC:
            assert imported <= set(import_module(node.module).__all__)
        elif node.module.split(".")[1] not in FREE:
            beyond.setdefault(file, set()).update(imported)
    assert beyond == EXCEPTIONS


def test_they_use_only_the_documented_members_of_the_context():
    used = {
        node.attr
        for _, node in NODES
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) in CONTEXT
    }
    manual = (PACKAGE.parent / "docs" / "extending.md").read_text(encoding="utf-8")
    documented = set(re.findall(r"^\| `(?:await )?(\w+)", manual, re.MULTILINE))
    assert {"run", "kept"} <= used <= documented
