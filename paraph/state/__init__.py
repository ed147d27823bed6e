"""Typed state: what workflows hold and hand on. Nothing here does I/O."""

from paraph.state.drafts import Draft, Objection
from paraph.state.findings import Evidence, Finding
from paraph.state.reducers import merge_by_id
from paraph.state.runs import Decision, SignOff

__all__ = ["Decision", "Draft", "Evidence", "Finding", "Objection", "SignOff", "merge_by_id"]
