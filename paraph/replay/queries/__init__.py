"""Queries for replays and what-ifs."""
