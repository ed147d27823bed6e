"""The review's workflow uses only what a user's workflow can use."""

import ast
import re
from importlib import import_module
from pathlib import Path

import paraph

PACKAGE = Path(paraph.__file__).parent
FILES = [*PACKAGE.glob("reviews/workflow/*.py"), *PACKAGE.glob("reviews/reviewers/**/*.py")]
PUBLIC = ("paraph.effects", "paraph.memory", "paraph.models", "paraph.nodes")
FREE = ("reviews", "workflows", "decoding", "errors", "exports", "processes", "state", "wording")
"""The review itself, `Workflow`, and the foundation that knows nothing of a run."""

HARMLESS = {"Connection", "Event", "Request", "deciders", "in_words", "names"}
"""The types of what public functions hand over, and pure functions of a `SignOff`."""
CONTEXT = ("context", "node_context()")
NODES = [node for file in FILES for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))]


def test_it_imports_only_public_names_of_the_engine_and_its_features():
    beyond = set()
    for node in NODES:
        if not (isinstance(node, ast.ImportFrom) and node.module.startswith("paraph.")):
            continue
        imported = {each.name for each in node.names}
        if node.module in PUBLIC:
            beyond |= imported - set(import_module(node.module).__all__)
        elif node.module.split(".")[1] not in FREE:
            beyond |= imported
    assert beyond == HARMLESS


def test_it_uses_only_the_documented_members_of_the_context():
    used = {
        node.attr
        for node in NODES
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) in CONTEXT
    }
    manual = (PACKAGE.parent / "docs" / "extending.md").read_text(encoding="utf-8")
    documented = set(re.findall(r"^\| `(?:await )?(\w+)", manual, re.MULTILINE))
    assert {"run", "kept"} <= used <= documented
