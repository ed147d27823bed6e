"""Queries by which an executor commits its steps and keeps its ledger."""
