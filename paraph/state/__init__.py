"""Typed state: what workflows hold and hand on. Nothing here does I/O."""

from typing import TYPE_CHECKING

from paraph.exports import on_first_use
from paraph.state.drafts import Draft, Objection
from paraph.state.reducers import merge_by_id
from paraph.state.sign_offs import Decision, SignOff

# The review's two names were released here. A workflow that uses neither does not load them.
if TYPE_CHECKING:
    from paraph.reviews.findings import Evidence, Finding
else:
    __getattr__ = on_first_use(
        __name__, dict.fromkeys(("Evidence", "Finding"), "paraph.reviews.findings")
    )

__all__ = ["Decision", "Draft", "Evidence", "Finding", "Objection", "SignOff", "merge_by_id"]
