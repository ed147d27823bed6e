"""Review each document of an e-mail or a zip file by itself."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from paraph.engine.types import Run
from paraph.errors import Conflict, NotFound
from paraph.reviews.starting import ReviewStarter
from paraph.reviews.submissions import DocumentRefused, Submission, name_of, read_each, read_one

__stored_as__ = "paraph.reviews"


@dataclass(frozen=True)
class Started:
    """What came of one document of a file: its review, or the reason why it has none."""

    name: str
    """For a part of an e-mail or a zip file, as in `mail.eml/contract.pdf`."""
    run: Run | None = None
    refusal: str | None = None


def start_each(
    starter: ReviewStarter,
    file: Path | str | bytes,
    name: str | None,
    *,
    together: bool,
    on_each: Callable[[Started, int], None] | None,
) -> list[Started]:
    """A document that is refused does not stop the rest. With `together` there is one review."""

    def begin(label: str, given: Submission | str) -> Started:
        if isinstance(given, str):
            return Started(label, refusal=given)
        try:
            run = starter.start(given)
        except (Conflict, DocumentRefused, NotFound) as error:
            reason, first = str(error), given.documents[0].name
            # Several parcels can hold a document of one name, so it is given with its path.
            named = label + reason.removeprefix(first) if reason.startswith(first) else reason
            return Started(label, refusal=named if given.parcels else reason)
        return Started(label, run)

    found: list[tuple[str, Submission | str]]
    try:
        found = [(name_of(file, name), read_one(file, name))] if together else read_each(file, name)
    except (DocumentRefused, NotFound) as error:
        found = [(name_of(file, name), str(error))]
    results = []
    for label, given in found:
        results.append(begin(label, given))
        if on_each:
            on_each(results[-1], len(found))
    return results
