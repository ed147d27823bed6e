"""Compliance review workflows on LangGraph and Postgres."""

from typing import TYPE_CHECKING

from paraph.errors import (
    Conflict,
    Forbidden,
    InvalidInput,
    InvalidWorkflow,
    NotFound,
    ParaphError,
    RunFailed,
    Unavailable,
)
from paraph.exports import on_first_use

if TYPE_CHECKING:
    from paraph.app import Paraph
    from paraph.engine.types import Run
    from paraph.gates.types import Gate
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
    "RunFailed",
    "Unavailable",
    "Workflow",
]

# Loaded on first use, so that `paraph --help` imports neither LangGraph nor the database driver.
if not TYPE_CHECKING:
    __getattr__ = on_first_use(
        __name__,
        {
            "Gate": "paraph.gates.types",
            "Paraph": "paraph.app",
            "Run": "paraph.engine.types",
            "Workflow": "paraph.workflows.workflow",
        },
    )
