"""How a workflow takes part in erasure, export, forks, visibility and display.

Each kind of hooks is a class whose methods do what suits an ordinary workflow. A workflow that
needs more subclasses it, and passes an instance in `Workflow(hooks=...)`.
"""

from paraph.hooks.display import Badge, DisplayHooks, GateText, QueueLine, RunText, Template
from paraph.hooks.erasure import ErasureHooks
from paraph.hooks.export import ExportedThread, ExportHooks, PackPart
from paraph.hooks.forks import ForkHooks, ForkInput, ForkRequest
from paraph.hooks.visibility import VisibilityHooks

__all__ = [
    "Badge",
    "DisplayHooks",
    "ErasureHooks",
    "ExportHooks",
    "ExportedThread",
    "ForkHooks",
    "ForkInput",
    "ForkRequest",
    "GateText",
    "PackPart",
    "QueueLine",
    "RunText",
    "Template",
    "VisibilityHooks",
]
