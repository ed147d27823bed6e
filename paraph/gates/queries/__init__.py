"""Queries on gates, their decisions and the queue."""
