"""What a filter gives, as XLSX or CSV. It is written a page at a time."""

from collections.abc import Callable, Iterator
from datetime import UTC, date
from pathlib import Path

from paraph import wording
from paraph.audit.sheets import sheet
from paraph.reviews.register.types import DATES, LABELS, RegisterEntry, RegisterPage

FORMATS = ("xlsx", "csv")

_COLUMNS = {
    **{label: 14 if name in DATES else 26 for name, label in LABELS.items()},
    "Status": 10,
    "Next day for notice": 14,
    "This term ends": 14,
    "Ended on": 14,
    "Open waivers": 50,
    "Other waivers": 50,
    "Conditions": 50,
    "Failed as signed": 40,
    "Document": 30,
    "Review": 24,
    "Entered on": 14,
    **{f"{label}: {part}": 50 for label in LABELS.values() for part in ("quote", "source")},
}


def write(path: Path, page_after: Callable[[str | None], RegisterPage]) -> int:
    """Write every page in the format that the path's suffix names. Return how many entries."""
    count, after = 0, None
    with sheet(path, "register", _COLUMNS) as out:
        while True:
            page = page_after(after)
            for entry in page.entries:
                out.add(list(_cells(entry)))
            count += len(page.entries)
            if (after := page.next) is None:
                return count


def _cells(entry: RegisterEntry) -> Iterator[str | date | None]:
    values = entry.values.by_name()
    for name, each in values.items():
        # A column of dates holds nothing else, so that it sorts. Its source says "not stated".
        yield each.value if name in DATES else each.text
    yield entry.shown_status
    yield from (entry.next_notice, entry.term_ends, entry.ending.on if entry.ending else None)
    yield "\n".join(each.described() for each in entry.open_waivers)
    yield "\n".join(each.described() for each in entry.waivers if each.status != "open")
    yield "\n".join(each.described() for each in entry.conditions)
    yield "\n".join(f"{name}: {outcome}" for name, outcome in entry.failures.items())
    yield from (entry.name, entry.thread_id, entry.entered_at.astimezone(UTC).date())
    for each in values.values():
        yield "\n\n".join(quote.quote for quote in each.evidence)
        places = "; ".join(quote.citation for quote in each.evidence)
        said = f"{each.attribution} on {wording.day(each.at.astimezone(UTC))}."
        yield " ".join(filter(None, [said, each.working, places and f"From {places}."]))
