"""Timers and signals. A node's wait is a ledger entry, which is changed under the run's lock.

A signal is stored under that same lock, with the database's time. So whether it came before a
time-out is a fact of the record, and does not depend on when the run is driven.
"""
