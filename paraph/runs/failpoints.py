"""Named points at which a test can stop the process, one on each side of every commit."""

from collections.abc import Callable
from typing import Literal

Point = Literal[
    "run.started",
    "node.before",
    "node.after",
    "commit.before",
    "commit.after",
    "effect.before_intent",
    "effect.before_call",
    "effect.after_call",
    "effect.after_record",
    "release.before",
    "release.after",
    "decision.before_commit",
    "decision.after_commit",
    "wait.before_commit",
    "wait.after_commit",
    "signal.before_commit",
    "signal.after_commit",
    "expiry.before_commit",
    "expiry.after_commit",
    "schedule.before_commit",
    "schedule.after_commit",
    "cancel.before_commit",
    "cancel.after_commit",
    "undo.before_intent",
    "undo.before_call",
    "undo.after_call",
    "undo.after_record",
]


class Died(BaseException):
    """A simulated crash. It is no Exception, so no retry policy or `except Exception` stops it."""


hooks: list[Callable[[Point, str], None]] = []
"""Each hook is called with the point and any node's name. The list is empty outside tests."""


def reach(point: Point, node: str = "") -> None:
    for hook in hooks:
        hook(point, node)
