"""Opening the library for a command, with the user's workflows."""

import importlib
import sys
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType
from typing import Any

import paraph  # Its names load on first use, so `--help` does not pay for them.
from paraph.errors import InvalidWorkflow, NotFound, ParaphError
from paraph.toolkit.commands.options import settings
from paraph.toolkit.commands.printing import warn


def open_app(*, with_code: bool = True, more: Iterable["paraph.Workflow"] = ()) -> "paraph.Paraph":
    """Without `with_code` it skips the workflows of the settings, which import LangGraph."""
    chosen = settings()
    workflows = load_workflows(*chosen.workflows) if with_code else []
    return paraph.Paraph([*workflows, *more], tenant=chosen.tenant)


def workflows_for_hooks() -> list["paraph.Workflow"]:
    """Return the workflows of the settings, for a command that can also work without them."""
    names = settings().workflows
    try:
        return load_workflows(*names)
    except ParaphError as error:
        warn(f"{error} Going on without its hooks.")
        return []


def load_attribute(name: str) -> Any:
    """Return what `module:attribute` or `file.py:attribute` names."""
    where, _, attribute = name.rpartition(":")
    try:
        found: Any = _import(where)
    except ParaphError:
        raise
    except Exception as error:
        raise InvalidWorkflow(
            f"{name} could not be imported ({type(error).__name__}: {error}). Write it as "
            "module:attribute, and check that Python can import it from this directory."
        ) from None
    for part in attribute.split("."):
        if (found := getattr(found, part, None)) is None:
            raise NotFound(f"{where} has nothing named {attribute!r}. Check the name.")
    return found


def load_workflows(*names: str) -> list["paraph.Workflow"]:
    """Each name's attribute may be one workflow, or a list of them."""
    workflows: list[paraph.Workflow] = []
    for name in names:
        found = load_attribute(name)
        listed = found if isinstance(found, list | tuple) else [found]
        if not listed or not all(isinstance(each, paraph.Workflow) for each in listed):
            raise InvalidWorkflow(
                f"{name} is not a workflow. Wrap its graph in Workflow(name, graph)."
            )
        workflows += listed
    return workflows


def _import(where: str) -> ModuleType:
    file = Path(where).absolute() if where.endswith(".py") else None
    if file and not file.is_file():
        raise NotFound(f"There is no file {where}. Check the path.")
    # Extend the path as `python` itself would, so that a workflow can import its neighbours.
    if (directory := str(file.parent if file else Path.cwd())) not in sys.path:
        sys.path.insert(0, directory)
    module = importlib.import_module(file.stem if file else where)
    if file and not (module.__file__ and file.samefile(module.__file__)):
        raise InvalidWorkflow(f"Another module is already named {file.stem!r}. Rename {where}.")
    return module
