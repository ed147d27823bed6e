"""LangChain tools under Paraph's promises. See docs/agents.md."""

from paraph.tools.declaring import effect_tool, recorded_tool

__all__ = ["effect_tool", "recorded_tool"]
