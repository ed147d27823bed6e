"""`app.replay` and `app.fork`: a run again on its record, and a what-if beside it."""

from paraph.replay.results import Difference, Replay

__all__ = ["Difference", "Replay"]
