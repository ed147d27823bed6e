"""Queries on archival memory, and on a run's own history."""
