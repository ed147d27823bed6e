"""LangChain tools under Paraph's promises. See docs/agents.md."""

from typing import TYPE_CHECKING

from paraph.exports import on_first_use

# These import LangChain and LangGraph, which listing a run's calls does not need.
if TYPE_CHECKING:
    from paraph.tools.declaring import effect_tool, recorded_tool
else:
    _HOMES = dict.fromkeys(("effect_tool", "recorded_tool"), "paraph.tools.declaring")
    __getattr__ = on_first_use(__name__, _HOMES)

__all__ = ["effect_tool", "recorded_tool"]
