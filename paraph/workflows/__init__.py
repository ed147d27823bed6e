"""`Workflow`, which checks a user's graph, and the built-in workflows."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from paraph.workflows.workflow import Workflow


def _review() -> list["Workflow"]:
    from paraph.workflows.review.graph import REVIEW

    return [REVIEW]


def _escalation() -> list["Workflow"]:
    from paraph.workflows.escalation import ESCALATION

    return [ESCALATION]


BUILT_IN: dict[str, Callable[[], list["Workflow"]]] = {
    "review": _review,
    "paraph.escalation": _escalation,
}
"""Each gives a workflow's versions, when they are first needed: LangGraph is slow to import."""
