"""Queries on the links between runs and the children that they started.

Whatever locks several runs of a family locks each parent before its children.
"""

from collections.abc import Callable, Collection

from paraph.runs.queries import runs
from paraph.runs.queries.runs import RunRow
from paraph.runs.types import Family
from paraph.storage.database import Transaction


def children_of(tx: Transaction, thread_id: str, workflow: str | None = None) -> list[RunRow]:
    """Return the thread's children, oldest first. Cancelled and erased ones are among them."""
    return [run for run in _below(tx, [thread_id]) if workflow in (None, run.workflow)]


def parent_of(tx: Transaction, thread_id: str) -> RunRow | None:
    """Return the run that started the thread. A what-if has none, even that of a child."""
    run = runs.find(tx, thread_id)
    return runs.get(tx, run.parent) if run and run.parent else None


def family_of(
    tx: Transaction, run: RunRow, is_shown: Callable[[RunRow], object] = lambda run: True
) -> Family:
    parent = runs.get(tx, run.parent) if run.parent else None
    return Family(
        parent=parent.summary() if parent and is_shown(parent) else None,
        children=[each.summary() for each in children_of(tx, run.thread_id) if is_shown(each)],
    )


def ancestors_of(tx: Transaction, run: RunRow, *, lock: bool = False) -> list[RunRow]:
    """Return the run's parent, that one's parent and so on, with the oldest first."""
    found: list[RunRow] = []
    while run.parent:
        found.insert(0, run := runs.get(tx, run.parent))
    return [runs.get(tx, each.id, lock=True) for each in found] if lock else found


def descendants_of(tx: Transaction, run: RunRow, *, lock: bool = False) -> list[RunRow]:
    """Return the run's children, then theirs, and so on.

    A child is made under its parent's lock. So if the caller has locked `run`, `lock` keeps the
    list complete until the transaction ends.
    """
    found, generation = [], [run]
    while generation := _below(tx, [each.thread_id for each in generation], lock=lock):
        found += generation
    return found


def _below(tx: Transaction, parents: Collection[str], *, lock: bool = False) -> list[RunRow]:
    rest = "parent = any(%(parents)s::text[]) order by started_at, thread_id"
    return runs.select(tx, f"{rest} {'for no key update' * lock}", parents=list(parents))
