"""pyproject.toml declares what the package imports, and nothing else. The pins install."""

import ast
import re
import sys
import tomllib
from importlib.metadata import distributions, packages_distributions
from pathlib import Path

from packaging.specifiers import SpecifierSet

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
    # The one module that needs an extra is loaded only for that provider's models.
    [extra] = (re.match(r"[\w-]+", each)[0] for each in project["optional-dependencies"]["openai"])
    assert [names for names in providers.values() if not names & declared] == [{extra}]
    assert declared - set().union(*providers.values()) == {"python-multipart"}  # Starlette's forms


def test_every_pin_installs_on_the_oldest_python_that_we_name():
    """Debian 12 has 3.11.2, and a release may ask for a later patch."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    oldest = project["requires-python"].removeprefix(">=")
    pins = (ROOT / "constraints.txt").read_text().splitlines()
    needs = {
        found.name: SpecifierSet(found.metadata.get("Requires-Python", ""))
        for found in distributions()
        if f"{found.name}=={found.version}" in pins
    }
    assert "langgraph" in needs
    assert {name: str(need) for name, need in needs.items() if oldest not in need} == {}
