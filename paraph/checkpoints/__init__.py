"""LangGraph's checkpoints, written only by the executor that holds the lease."""
