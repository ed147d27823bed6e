"""Advancing a run: its lease, its executor, its ledger, and the workers that do so."""
