"""Labels: names and values that are given as a run starts, and by which it is found."""

from collections.abc import Mapping
from typing import Any
from unicodedata import normalize
from uuid import UUID

from paraph.errors import InvalidInput
from paraph.state.text import checked_name
from paraph.storage.database import Transaction

_MOST_LABELS = 32

OF_RUN = """coalesce((
    select json_object_agg(name, value order by name) from paraph.labels where run_id = runs.id
), '{}')"""
"""The SQL for the labels of a row of `runs`, as JSON."""


def checked_labels(given: Mapping[str, str] | None) -> dict[str, str]:
    if given is None:
        return {}
    if not isinstance(given, Mapping):
        raise InvalidInput("Labels are a dict of names and values, such as {'customer': 'C-104'}.")
    if len(given) > _MOST_LABELS:
        raise InvalidInput(f"A run can have {_MOST_LABELS} labels at most, not {len(given):,}.")
    for name, value in given.items():
        if "=" in checked_name(name, "label's name"):  # Commands and URLs write NAME=VALUE.
            raise InvalidInput(f"The label's name {name!r} has an '='. Choose another.")
        if not isinstance(value, str):
            raise InvalidInput(f"The label {name!r} is not text. Give its value as a string.")
        checked_name(value, f"value of the label {name!r}")
    # An accent can be typed as one character or as two, and both must find the same run.
    return dict(
        sorted((normalize("NFC", name), normalize("NFC", it)) for name, it in given.items())
    )


def insert(tx: Transaction, run_id: UUID, labels: Mapping[str, str]) -> None:
    tx.rows(
        """
        insert into paraph.labels
        select %(tenant)s, %(run)s, * from unnest(%(names)s::text[], %(values)s::text[])
        """,
        run=run_id,
        names=list(labels),
        values=list(labels.values()),
    )


def having(column: str, labels: Mapping[str, str]) -> tuple[str, dict[str, Any]]:
    """Return the SQL condition that the run whose id is in `column` has all of these labels."""
    conditions, params = ["true"], dict[str, Any]()
    for number, (name, value) in enumerate(labels.items()):
        conditions.append(
            f"""{column} in (
                select run_id from paraph.labels where tenant = %(tenant)s
                and name = %(label_{number})s and value = %(value_{number})s)"""
        )
        params |= {f"label_{number}": name, f"value_{number}": value}
    return " and ".join(conditions), params
