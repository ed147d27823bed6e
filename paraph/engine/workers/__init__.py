"""Workers: processes that advance queued runs, and take over those of the dead."""

from paraph.engine.workers.worker import Worker

__all__ = ["Worker"]
