"""Queries on archival memory."""
