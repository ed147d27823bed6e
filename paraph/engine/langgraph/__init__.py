"""Every use of LangGraph's private parts, and nothing else."""
