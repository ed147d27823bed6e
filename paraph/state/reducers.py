"""Reducers whose result does not depend on the order in which branches finish."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from paraph.state.codec import same

T = TypeVar("T")


def merge_by_id(current: Iterable[T], update: Iterable[T]) -> list[T]:
    """Merge two lists of items that have an `id`, sorted by it.

    Adding an item again changes nothing, so a subgraph or a retry cannot double it. To replace
    an item, give the new one a higher `revision`. Two different items with the same id and
    revision are an error, as keeping either would lose the other in silence.
    """
    if isinstance(update, Mapping) or hasattr(update, "id"):
        raise ValueError("merge_by_id takes a list; put a single item in one")
    seen: dict[tuple[Any, int], T] = {}
    for item in (*current, *update):
        id_, revision = _read(item, "id"), _read(item, "revision") or 0
        if id_ is None:
            raise ValueError(f"merge_by_id needs items with an id, and got a {type(item).__name__}")
        kept = seen.setdefault((id_, revision), item)
        if kept != item and not same(kept, item):
            raise ValueError(
                f"two different items have the id {id_!r}; "
                "to replace one, give the new item a higher `revision`"
            )
    return list({id_: seen[id_, revision] for id_, revision in sorted(seen)}.values())


def _read(item: Any, name: str) -> Any:
    return item.get(name) if isinstance(item, Mapping) else getattr(item, name, None)
