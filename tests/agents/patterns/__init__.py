"""Ways to use LangGraph and LangChain that their docs describe. Each is run on both engines."""

from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

PATTERNS = {}


@dataclass
class Case:
    graph: Any
    input: Any = field(default_factory=dict)
    answers: list[Any] = field(default_factory=list)
    """For each pause in turn. None goes on from a breakpoint."""
    turns: list[Any] = field(default_factory=list)
    context: Any = None
    is_async: bool = False
    """Whether stock LangGraph needs `ainvoke` for it."""
    refused: str | None = None
    """For a difference that docs/agents.md lists: words of the error that Paraph must give."""
    varies_by_lease: bool = False
    """Whether its result depends on where it pauses, in stock LangGraph too."""


def pattern(make):
    assert PATTERNS.setdefault(make.__name__, make) is make
    return make


for _module in ("agents", "tools", "graphs", "functions", "teams"):
    import_module(f"{__name__}.{_module}")
