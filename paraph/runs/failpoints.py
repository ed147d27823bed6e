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
]


class Died(BaseException):
    """Not an Exception, so that no retry policy or `except Exception` outlives the crash."""


hooks: list[Callable[[Point, str], None]] = []
"""Each is called with the point and the node's name, if it has one. Empty outside tests."""


def reach(point: Point, node: str = "") -> None:
    for hook in hooks:
        hook(point, node)
