"""LangGraph's long-term store, on Paraph's database. See docs/agents.md."""
