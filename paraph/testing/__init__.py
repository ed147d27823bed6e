"""For tests of your own workflows: a throw-away database, its clock, and crashes at named points.

The pytest fixtures come with `pytest_plugins = ["paraph.testing.fixtures"]`.
"""

from paraph.testing.crashes import POINTS, Crash, crash_at, every_crash, kill_at
from paraph.testing.databases import Database, Server

__all__ = ["POINTS", "Crash", "Database", "Server", "crash_at", "every_crash", "kill_at"]
