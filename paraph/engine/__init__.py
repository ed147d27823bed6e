"""Advancing a thread: leases, steps, gates and the ledger."""
