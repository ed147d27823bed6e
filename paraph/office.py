"""What the web app needs beyond the library's interface. It is internal, and free to change."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

from paraph.accounts import permissions
from paraph.accounts.signing_in import Sessions
from paraph.accounts.types import ADMIN, AUDITOR, REVIEWER, User, folded, same_person
from paraph.errors import Conflict, InvalidInput, NotFound
from paraph.gates import authority
from paraph.gates.history import DecisionHistory
from paraph.gates.queries import gate_drafts, gates
from paraph.gates.queries.gates import GateRow, require_gate
from paraph.gates.visibility import VisibleRuns
from paraph.office.figures import Overview, overview
from paraph.reviews.playbooks import Playbook
from paraph.reviews.playbooks.shelf import playbooks_of
from paraph.reviews.uploads import queries as uploads
from paraph.reviews.uploads.batches import Batch, Upload, upload_of
from paraph.runs.position import Position
from paraph.runs.queries import events, runs
from paraph.runs.queries.runs import RunRow
from paraph.state.codec import to_json
from paraph.state.sign_offs import Actor
from paraph.state.text import checked_name, one_line
from paraph.storage.database import Transaction

if TYPE_CHECKING:
    from paraph.app import Paraph
    from paraph.office.briefs import Brief
    from paraph.workflows.drawing import Diagram

DRAFT_BYTES = 1_000_000
_END = "__end__"  # LangGraph's name for it, which takes a second to import


@dataclass(frozen=True)
class Unsent:
    """What one person has typed at a gate. Nobody else can read it."""

    fields: dict[str, str]
    revision: int
    """The gate's, as they saw it."""
    saved_at: datetime


@dataclass(frozen=True)
class Edit:
    """What a decision replaced at a gate."""

    actor: str
    at: datetime
    revision: int
    """The one that it made."""
    before: dict[str, Any]
    after: dict[str, Any]


class Office:
    def __init__(self, app: "Paraph") -> None:
        self._app, self._engine, self._tenant = app, app._engine, app.tenant

    def ping(self) -> None:
        """Raise Unavailable unless the database answers now. It does not wait out an outage."""
        self._engine.database.ping()

    @property
    def sessions(self) -> Sessions:
        """Signing in and out, and telling whose a secret is."""
        return Sessions(self._engine.database, self._tenant)

    def view(self, user: User) -> VisibleRuns:
        """The runs and gates that this user may see."""
        return VisibleRuns(self._engine.database, self._tenant, user)

    def path(self, thread_id: str) -> list[str]:
        """The nodes that the run has reached, in the order of first arrival."""
        reached: list[str] = []
        for event in self._app.events(thread_id):
            content = event.content or {}
            positions = [*content.get("nodes", ()), content.get("position")]
            reached += [Position.parse(each).name for each in positions if each]
            if event.kind == "run.done":
                reached.append(_END)
        return list(dict.fromkeys(reached))

    def decisions(self, thread_id: str) -> DecisionHistory:
        """Who decided what in the thread, as one snapshot saw it."""

        def read(tx: Transaction) -> DecisionHistory:
            run = runs.require(tx, thread_id)
            every = [row.gate for row in gates.of_run(tx, run.id)]
            return DecisionHistory(run.summary(), every, events.of_run(tx, run.id))

        return self._engine.database.run(self._tenant, read, snapshot=True)

    def edits(self, gate_id: str) -> list[Edit]:
        """Oldest first."""
        log = self._engine.database.run(
            self._tenant, lambda tx: events.of_run(tx, require_gate(tx, gate_id).run_id)
        )
        return [
            Edit(said["actor"]["name"], event.at, said["revision"], said["before"], said["edits"])
            for event in log
            if event.kind == "decision" and (said := event.content)
            if said["gate"] == gate_id and said["edits"]
        ]

    def diagram(self, thread_id: str) -> "Diagram | None":
        """The graph that the run is on. None where this process lacks that version's code."""
        from paraph.workflows.drawing import diagram

        run = self._engine.database.run(self._tenant, lambda tx: runs.require(tx, thread_id))
        program = self._engine.catalog.find(run)
        return diagram(program) if program else None

    def draft(self, gate_id: str, *, actor: str | Actor) -> Unsent | None:
        author = folded(Actor.of(actor).name)
        row = self._engine.database.run(
            self._tenant, lambda tx: gate_drafts.find(tx, require_gate(tx, gate_id).gate.id, author)
        )
        return Unsent(json.loads(row["fields"]), row["revision"], row["saved_at"]) if row else None

    def save_draft(
        self, gate_id: str, fields: Mapping[str, str], *, revision: int, actor: str | Actor
    ) -> None:
        """Replace the actor's draft, or with no fields, discard it.

        A closed gate takes one too: whoever loses a race keeps what they wrote.
        """
        author, content = Actor.of(actor), to_json(dict(fields))
        if len(content) > DRAFT_BYTES:
            raise InvalidInput("The draft is over 1 MB. Shorten it.")

        def write(tx: Transaction) -> None:
            row = require_gate(tx, gate_id)
            if not fields:
                return gate_drafts.discard(tx, gate_id, folded(author.name))
            if not same_person(author.name, row.gate.submitter):  # who may have a reply to draft
                # Once it is closed a gate is not overdue, whatever it was when they began.
                closed = row.gate.model_copy(update={"overdue": True})
                authority.require_decider(tx, author, row.gate if _is_open(row) else closed)
            if _run_of(tx, row, lock=True).status == "erased":
                raise Conflict(f"Thread '{row.gate.thread_id}' has been erased.")
            seen = min(max(revision, 1), row.gate.revision)
            return gate_drafts.save(tx, row, folded(author.name), seen, content)

        self._engine.database.run(self._tenant, write)

    def brief(self, gate_id: str) -> "Brief":
        """The schemas of a gate's fields, and the effects that wait for its decision."""
        from paraph.office.briefs import brief_of  # it loads LangGraph, which is slow

        def read(tx: Transaction) -> tuple[RunRow, GateRow, list[GateRow]]:
            row = require_gate(tx, gate_id)
            return _run_of(tx, row), row, gates.of_run(tx, row.run_id)

        run, row, rows = self._engine.database.run(self._tenant, read, snapshot=True)
        return brief_of(self._engine.catalog.find(run), row, rows)

    def playbooks(self) -> dict[str, Playbook]:
        """Those in `playbooks/TENANT/` under the home folder, then the built-in ones, by name."""
        return playbooks_of(self._engine.settings.home, self._tenant)

    def note_upload(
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
            first = uploads.first(tx, batch)
            if first and (first["uploader"], first["playbook"]) != (owner, policy):
                raise Conflict("That batch has another uploader or playbook. Start a new one.")
            run = None if thread_id is None else runs.require(tx, thread_id, lock=True)
            kept = "(erased)" if run and run.status == "erased" else one_line(name, 300)
            uploads.add(tx, batch, owner, policy, kept, run.id if run else None, reason)

        self._engine.database.run(self._tenant, write)

    def batches(self, *, actor: str | Actor, limit: int = 10) -> list[Batch]:
        """The newest that the actor may see."""
        rows = self._engine.database.run(
            self._tenant, lambda tx: uploads.batches(tx, _confined_to(tx, actor), limit)
        )
        return [Batch(**row) for row in rows]

    def batch(self, batch_id: str, *, actor: str | Actor) -> tuple[Batch, list[Upload]]:
        def read(tx: Transaction) -> tuple[Batch, list[Upload]]:
            only = _confined_to(tx, actor)
            first = uploads.first(tx, batch_id) if batch_id.isprintable() else None
            if first is None or only not in (None, first["uploader"]):
                raise NotFound(f"There is no batch '{one_line(batch_id, 200)}'.")
            files = [
                upload_of(row, visible=only is None or same_person(only, row["submitter"]))
                for row in uploads.of_batch(tx, batch_id)
            ]
            return Batch(batch_id, **first, size=len(files), first_name=files[0].name), files

        return self._engine.database.run(self._tenant, read, snapshot=True)

    def names(self, thread_ids: Sequence[str]) -> dict[str, str]:
        """What each of these threads was first uploaded as, if it was."""
        rows = self._engine.database.run(self._tenant, lambda tx: uploads.names(tx, thread_ids))
        return {row["thread_id"]: row["name"] for row in rows}

    def overview(self, *, actor: str | Actor, period: timedelta = timedelta(days=30)) -> Overview:
        """The backlog now, and the decisions of the last `period`."""

        def read(tx: Transaction) -> Overview:
            deed = "see the overview"
            permissions.require_role(tx, Actor.of(actor), deed, REVIEWER, AUDITOR, ADMIN)
            return overview(tx, period)

        return self._engine.database.run(self._tenant, read, snapshot=True)


def _is_open(row: GateRow) -> bool:
    return row.gate.status == "open"


def _run_of(tx: Transaction, row: GateRow, *, lock: bool = False) -> RunRow:
    run = runs.find(tx, row.run_id, lock=lock)
    assert run is not None
    return run


def _confined_to(tx: Transaction, actor: str | Actor) -> str | None:
    """The user's name, if they see only their own."""
    user = permissions.user_of(tx, Actor.of(actor))
    return user.name if user and not permissions.sees_everything(user) else None
