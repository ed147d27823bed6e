"""What people have typed at a gate and not yet sent. Only its author can read a draft."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from paraph.accounts.types import folded
from paraph.errors import Conflict, InvalidInput
from paraph.gates import authority
from paraph.gates.queries.gates import require_gate
from paraph.runs.queries import runs
from paraph.state.codec import to_json
from paraph.state.sign_offs import Actor
from paraph.storage.database import Database, Transaction

_MOST_BYTES = 1_000_000
_OWN = "paraph.gate_drafts where tenant = %(tenant)s and gate_id = %(gate)s and author = %(author)s"


@dataclass(frozen=True)
class GateDraft:
    fields: dict[str, str]
    revision: int
    """The gate's revision, as the author saw it."""


@dataclass(frozen=True)
class GateDrafts:
    database: Database
    tenant: str

    def find(self, gate_id: str, *, actor: str | Actor) -> GateDraft | None:
        author = folded(Actor.of(actor).name)

        def read(tx: Transaction) -> GateDraft | None:
            gate = require_gate(tx, gate_id).gate
            row = tx.row(f"select revision, fields from {_OWN}", gate=gate.id, author=author)
            return GateDraft(json.loads(row["fields"]), row["revision"]) if row else None

        return self.database.run(self.tenant, read)

    def save(
        self, gate_id: str, fields: Mapping[str, str], *, revision: int, actor: str | Actor
    ) -> None:
        """Replace the actor's draft, or with no fields, discard it.

        A closed gate takes a draft too, so that whoever loses a race keeps what they wrote. So
        does a gate from which its author has been barred meanwhile.
        """
        author, content = Actor.of(actor), to_json(dict(fields))
        if len(content) > _MOST_BYTES:
            raise InvalidInput("The draft is over 1 MB. Shorten it.")

        def write(tx: Transaction) -> None:
            row = require_gate(tx, gate_id)
            gate = row.gate
            if not fields:
                tx.rows(f"delete from {_OWN}", gate=gate_id, author=folded(author.name))
                return
            if not authority.is_submitter(tx, row, author.name):  # A submitter may draft a reply.
                # A closed gate is never overdue, but it may have been when its deputy began.
                overdue = gate.overdue or gate.status != "open"
                as_it_was = gate.model_copy(update={"overdue": overdue, "barred": ()})
                authority.require_decider(tx, author, as_it_was)
            if (run := runs.require(tx, gate.thread_id, lock=True)).status == "erased":
                raise Conflict(f"Thread '{gate.thread_id}' has been erased.")
            tx.rows(
                """
                insert into paraph.gate_drafts (tenant, run_id, gate_id, author, revision, fields)
                values (%(tenant)s, %(run)s, %(gate)s, %(author)s, %(revision)s, %(fields)s)
                on conflict (gate_id, author) do update
                set revision = excluded.revision, fields = excluded.fields, saved_at = paraph.now()
                """,
                run=run.id,
                gate=gate.id,
                author=folded(author.name),
                revision=min(max(revision, 1), gate.revision),
                fields=content,
            )

        self.database.run(self.tenant, write)
