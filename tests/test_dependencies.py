"""pyproject.toml declares what the package imports, and nothing else."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parent.parent
# The first is pinned by pydantic, and only pytest itself loads `paraph.testing.fixtures`.
UNDECLARED = {"pydantic_core", "pytest", "paraph", *sys.stdlib_module_names}


def imported():
    for path in (ROOT / "paraph").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module.partition(".")[0]


def test_each_import_is_declared_and_each_dependency_is_imported():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = {re.match(r"[\w-]+", each)[0] for each in project["dependencies"]}
    installed = packages_distributions()
    providers = {
        module: {name.lower().replace("_", "-") for name in installed[module]}
        for module in set(imported()) - UNDECLARED
    }
    assert [module for module, names in providers.items() if not names & declared] == []
    assert declared - set().union(*providers.values()) == {"python-multipart"}  # Starlette's forms
