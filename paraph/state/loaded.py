"""Finds a class among those that the process has already loaded. Nothing is ever imported."""

import sys
from collections.abc import Iterator
from pathlib import Path


def name_of(kind: type) -> str:
    """Name a class by its file, since a script is `__main__` here and is imported elsewhere."""
    file = getattr(sys.modules.get(kind.__module__), "__file__", None)
    return f"{Path(file).stem if file else kind.__module__}.{kind.__qualname__}"


def classes_named(name: str, base: type = object) -> Iterator[type]:
    """Yield the loaded subclasses of `base` that have this `name_of`, later definitions first."""
    pending, seen = [base], set[int]()
    while pending:
        kind = pending.pop()
        if name.endswith(kind.__qualname__) and name_of(kind) == name:
            yield kind
        subclasses: list[type] = type.__subclasses__(kind)
        pending += [each for each in subclasses if id(each) not in seen]
        seen.update(map(id, subclasses))
