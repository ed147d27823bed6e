"""Queries on policies and holds, and those that erase or rewrite a run's content."""
