"""Compliance review workflows on LangGraph and Postgres."""

from importlib import import_module
from typing import TYPE_CHECKING

from paraph.errors import (
    Conflict,
    Forbidden,
    InvalidInput,
    InvalidWorkflow,
    NotFound,
    ParaphError,
    Unavailable,
)

if TYPE_CHECKING:
    from paraph.app import Paraph
    from paraph.state.runs import Gate, Run
    from paraph.workflows.workflow import Workflow

__all__ = [
    "Conflict",
    "Forbidden",
    "Gate",
    "InvalidInput",
    "InvalidWorkflow",
    "NotFound",
    "Paraph",
    "ParaphError",
    "Run",
    "Unavailable",
    "Workflow",
]

# Loaded on first use, so that `paraph --help` imports neither LangGraph nor the database driver.
_HOMES = {
    "Gate": "paraph.state.runs",
    "Paraph": "paraph.app",
    "Run": "paraph.state.runs",
    "Workflow": "paraph.workflows.workflow",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'paraph' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)
