"""LangGraph's checkpoints, written only by the driver that holds the lease."""
