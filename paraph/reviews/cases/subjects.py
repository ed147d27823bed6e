"""The contract that a case is about: the nearest review among its ancestors."""

import json
from collections.abc import Collection
from typing import NamedTuple

from paraph.state.codec import untagged
from paraph.storage.database import Transaction

_REVIEWS = """
    with recursive line as (
        select thread_id as origin, parent from paraph.runs
        where tenant = %(tenant)s and thread_id = any(%(threads)s::text[])
        union all
        select origin, above.parent from line join paraph.runs above
            on above.tenant = %(tenant)s and above.thread_id = line.parent
        where above.workflow <> 'review'
    )
    select origin, thread_id, input from line join paraph.runs
        on runs.tenant = %(tenant)s and runs.thread_id = line.parent
    where workflow = 'review' and input is not null
"""


class Subject(NamedTuple):
    thread_id: str
    name: str


def of_threads(tx: Transaction, thread_ids: Collection[str]) -> dict[str, Subject]:
    """Return the review of each thread that has one."""
    found = {}
    for row in tx.rows(_REVIEWS, threads=list(thread_ids)):
        given = untagged(json.loads(row["input"]))
        name = given.get("dossier") or given["documents"][0]["name"]
        found[row["origin"]] = Subject(row["thread_id"], name)
    return found
