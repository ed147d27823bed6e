"""Only paraph/engine/langgraph uses LangGraph's private parts, so an upgrade is mended there."""

import ast
import re
from functools import cache
from pathlib import Path

import langgraph.constants
import pytest

PACKAGE = Path(__file__).parents[3] / "paraph"
LANGGRAPH = Path(langgraph.constants.__file__).parent
# These have no underscore, but are just as private.
MODULES = ("langgraph.pregel", "langgraph.utils")
ATTRIBUTES = {"afunc", "bound", "writers", "f_locals"}
TEXTS = ("branch:to:", "join:", "__pregel", "node_error_handler", "langgraph_")
PUBLIC_CONSTANTS = {"START", "END"}


@cache
def private_attributes():
    source = "".join(path.read_text(encoding="utf-8") for path in LANGGRAPH.rglob("*.py"))
    return set(re.findall(r"(?:def |self\.)(_[a-z]\w*)", source)) | ATTRIBUTES


def is_private(dotted):
    package, *parts = dotted.split(".")
    legacy = parts[:1] == ["constants"] and not set(parts[1:]) <= PUBLIC_CONSTANTS
    hidden = dotted.startswith(MODULES) or any(part.startswith("_") for part in parts)
    return package == "langgraph" and (legacy or hidden)


def private_uses(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names=names):
                yield from filter(is_private, (each.name for each in names))
            case ast.ImportFrom(module=module, names=names):
                yield from filter(is_private, (f"{module}.{each.name}" for each in names))
            case ast.Attribute(value=ast.Name(id="self" | "cls")):
                pass
            case ast.Attribute(attr=name) if name in private_attributes():
                yield name
            case ast.Call(func=ast.Name(id="getattr"), args=[_, ast.Constant(value=name), *_]):
                yield from {name} & private_attributes()
            case ast.Constant(value=str(text)) if any(each in text for each in TEXTS):
                yield text


def test_no_other_folder_uses_a_private_part():
    found = [
        f"{path.relative_to(PACKAGE)}: {use}"
        for path in PACKAGE.rglob("*.py")
        if path.parent != PACKAGE / "engine" / "langgraph"
        for use in private_uses(path.read_text(encoding="utf-8"))
    ]
    assert found == []


@pytest.mark.parametrize(
    "source",
    [
        "import langgraph._internal._constants",
        "from langgraph.channels.binop import _get_overwrite",
        "from langgraph.constants import TASKS",
        "graph.builder._all_edges",
        "builder._node_defaults",
        "getattr(runnable, 'afunc', None)",
        "name.startswith('branch:to:')",
    ],
)
def test_a_private_use_is_noticed(source):
    assert list(private_uses(source))
