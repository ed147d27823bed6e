"""Documents that were uploaded together, and how far their reviews have come."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Any

from paraph.accounts import permissions
from paraph.accounts.types import same_person
from paraph.errors import Conflict, InvalidInput, NotFound
from paraph.reviews.findings import Finding
from paraph.reviews.outcomes import states_in
from paraph.runs.queries import runs
from paraph.runs.types import RunStatus
from paraph.state.codec import displayed
from paraph.state.drafts import Draft
from paraph.state.sign_offs import Action, Actor
from paraph.state.text import checked_name, one_line
from paraph.storage.database import Row, Transaction
from paraph.toolkit.pages.callers import database_of

if TYPE_CHECKING:
    from paraph.app import Paraph

_FIRST = """
    select uploader, playbook, at from paraph.uploads
    where tenant = %(tenant)s and batch = %(batch)s order by seq limit 1
"""
# The same upload again adds nothing.
_ADD = """
    insert into paraph.uploads (tenant, batch, uploader, playbook, name, run_id, refusal)
    select %(tenant)s, %(batch)s, %(uploader)s, %(playbook)s, %(name)s, %(run)s, %(refusal)s
    where not exists (
        select from paraph.uploads
        where tenant = %(tenant)s and batch = %(batch)s and name = %(name)s
          and run_id is not distinct from %(run)s)
"""
# Each file with its run, and the last approval that the run has asked for.
_FILES = """
    select name, refusal, thread_id, runs.status, submitter, error, gate.*
    from paraph.uploads
    left join paraph.runs on runs.id = uploads.run_id
    left join lateral (
        select id as gate_id, outcome, shows from paraph.gates
        where gates.run_id = uploads.run_id and kind = 'approval' order by seq desc limit 1
    ) gate on true
    where uploads.tenant = %(tenant)s and batch = %(batch)s order by uploads.seq
"""
# One person's batches, or everyone's, newest first.
_BATCHES = """
    select batch as id, uploader, playbook, min(at) as at, count(*) as size,
           (array_agg(name order by seq))[1] as first_name
    from paraph.uploads
    where tenant = %(tenant)s and (%(uploader)s::text is null or uploader = %(uploader)s)
    group by batch, uploader, playbook order by min(seq) desc limit %(limit)s
"""
_NAMES = """
    select distinct on (thread_id) thread_id, name
    from paraph.runs join paraph.uploads on uploads.run_id = runs.id
    where runs.tenant = %(tenant)s and thread_id = any(%(threads)s) and status <> 'erased'
    order by thread_id, uploads.seq
"""


@dataclass(frozen=True)
class Batch:
    id: str
    uploader: str
    playbook: str
    at: datetime
    size: int
    first_name: str


@dataclass(frozen=True)
class BatchFile:
    name: str
    problem: str | None = None
    """Why it was refused, or why its run failed."""
    thread_id: str | None = None
    status: RunStatus | None = None
    gate_id: str | None = None
    """The gate of its latest approval."""
    decision: Action | None = None
    outcomes: dict[str, str] = field(default_factory=dict)
    """By requirement, as that gate shows them. A doubtful pass is `in_doubt`."""


class Uploads:
    def __init__(self, app: "Paraph") -> None:
        self._database, self._tenant = database_of(app), app.tenant

    def add(
        self,
        batch_id: str,
        name: str,
        *,
        playbook: str,
        actor: str | Actor,
        thread_id: str | None = None,
        refusal: str | None = None,
    ) -> None:
        """Add a file to a batch, with the thread that reviews it or the reason why none does."""
        batch, policy = checked_name(batch_id, "batch id"), checked_name(playbook, "playbook")
        if (thread_id is None) == (refusal is None):
            raise InvalidInput("Give an upload either its thread or the reason for its refusal.")
        uploader, reason = Actor.of(actor), refusal and one_line(refusal)

        def write(tx: Transaction) -> None:
            owner = permissions.require_submitter(tx, uploader) or uploader.name
            first = tx.row(_FIRST, batch=batch)
            if first and (first["uploader"], first["playbook"]) != (owner, policy):
                raise Conflict("That batch has another uploader or playbook. Start a new one.")
            run = None if thread_id is None else runs.require(tx, thread_id, lock=True)
            kept = "(erased)" if run and run.status == "erased" else one_line(name, 300)
            tx.rows(
                _ADD,
                batch=batch,
                uploader=owner,
                playbook=policy,
                name=kept,
                run=run.id if run else None,
                refusal=reason,
            )

        self._database.run(self._tenant, write)

    def batches(self, *, actor: str | Actor, limit: int = 10) -> list[Batch]:
        """Return the newest batches that the actor may see."""
        rows = self._database.run(
            self._tenant,
            lambda tx: tx.rows(_BATCHES, uploader=_confined_to(tx, actor), limit=limit),
        )
        return [Batch(**row) for row in rows]

    def batch(self, batch_id: str, *, actor: str | Actor) -> tuple[Batch, list[BatchFile]]:
        def read(tx: Transaction) -> tuple[Batch, list[BatchFile]]:
            only = _confined_to(tx, actor)
            first = tx.row(_FIRST, batch=batch_id) if batch_id.isprintable() else None
            if first is None or only not in (None, first["uploader"]):
                raise NotFound(f"There is no batch '{one_line(batch_id, 200)}'.")
            files = [
                _file_of(row, visible=only is None or same_person(only, row["submitter"]))
                for row in tx.rows(_FILES, batch=batch_id)
            ]
            return Batch(batch_id, **first, size=len(files), first_name=files[0].name), files

        return self._database.run(self._tenant, read, snapshot=True)

    def names(self, thread_ids: Sequence[str]) -> dict[str, str]:
        """Return what each of these threads was first uploaded as, if it was."""
        threads = list(thread_ids)
        rows = self._database.run(self._tenant, lambda tx: tx.rows(_NAMES, threads=threads))
        return {row["thread_id"]: row["name"] for row in rows}


def _confined_to(tx: Transaction, actor: str | Actor) -> str | None:
    """Return the user's name if they see only their own batches."""
    user = permissions.user_of(tx, Actor.of(actor))
    return user.name if user and not permissions.sees_everything(user) else None


def _file_of(row: Row, visible: bool) -> BatchFile:
    if row["refusal"]:
        return BatchFile(row["name"], row["refusal"])
    if not visible:
        return BatchFile(row["name"], "Someone else has already submitted this document.")
    outcomes = states_shown(shown(row))
    place = (row["thread_id"], row["status"], row["gate_id"], row["outcome"])
    return BatchFile(row["name"], row["error"], *place, outcomes)


def shown(row: Row) -> dict[str, Any]:
    """Return what the row's gate shows. That is empty if there is no gate yet, or it is erased."""
    return displayed(json.loads(row["shows"] or "{}")) or {}


def states_shown(shows: dict[str, Any]) -> dict[str, str]:
    """Return the state of each finding that a gate shows, by requirement."""
    if not findings_in(shows):
        return {}
    return states_in(Draft[list[Finding]].model_validate(shows["findings"]))


def findings_in(shows: dict[str, Any]) -> list[dict[str, Any]]:
    draft = shows.get("findings")
    return (draft.get("value") or []) if isinstance(draft, dict) and "playbook" in shows else []
