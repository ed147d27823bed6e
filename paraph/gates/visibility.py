"""A tenant's runs as one user may see them. What they may not see does not exist for them."""

from collections.abc import Callable, Mapping
from datetime import timedelta
from typing import NamedTuple, TypeVar

from paraph.accounts import permissions
from paraph.accounts.types import User, same_person
from paraph.errors import Forbidden, InvalidInput, NotFound
from paraph.gates.queries import figures
from paraph.gates.queries.gates import require_gate
from paraph.gates.types import Gate
from paraph.runs.labels import checked_labels
from paraph.runs.queries import events, runs
from paraph.runs.queries.children import family_of
from paraph.runs.queries.runs import EVERY_RUN, RunRow
from paraph.runs.types import Event, Family, RunStatus, RunSummary
from paraph.state.text import check_names, one_line
from paraph.storage.database import Database, Transaction

T = TypeVar("T")

# The runs that a user submitted, or has had a gate's role in.
_VISIBLE = """(
    runs.submitter = %(name)s or exists (
        select from paraph.gates
        where gates.tenant = %(tenant)s and gates.run_id = runs.id and (
            gates.role = any(%(roles)s)
            or gates.escalate_to = any(%(roles)s)
                and gates.due_at < coalesce(gates.closed_at, (select paraph.now()))))
)"""


class Backlog(NamedTuple):
    runs: list[tuple[str, str, int]]
    """A workflow, an unfinished status, and how many of its runs have that status."""
    open_gates: int
    overdue_gates: int
    oldest_gate: timedelta


class VisibleRuns:
    def __init__(self, database: Database, tenant: str, user: User) -> None:
        self._database, self._tenant, self._user = database, tenant, user
        self._sees_everything = permissions.sees_everything(user)
        self._who = {"name": user.name, "roles": sorted(user.all_roles)}

    def summary(self, thread_id: str) -> RunSummary:
        return self._read(lambda tx: self._require(tx, thread_id).summary())

    def family(self, thread_id: str) -> Family:
        def read(tx: Transaction) -> Family:
            run = self._require(tx, thread_id)
            return family_of(tx, run, lambda each: self._find(tx, each.thread_id))

        return self._read(read)

    def gate(self, gate_id: str) -> Gate:
        def read(tx: Transaction) -> Gate:
            try:
                gate = require_gate(tx, gate_id).gate
                self._require(tx, gate.thread_id)
            except NotFound:
                raise _unseen("gate", gate_id) from None
            return gate

        return self._read(read)

    def runs(
        self,
        *,
        status: RunStatus | None = None,
        workflow: str | None = None,
        submitter: str | None = None,
        after: str | None = None,
        limit: int = 50,
        labels: Mapping[str, str] | None = None,
    ) -> list[RunSummary]:
        """List runs, newest first. For the next page, pass the last one's thread id as `after`."""
        filters = {"status": status, "workflow": workflow, "submitter": submitter}
        check_names(**filters)
        wanted = checked_labels(labels)

        def read(tx: Transaction) -> list[RunSummary]:
            last = None if after is None else self._find(tx, after)
            if after is not None and last is None:
                raise InvalidInput("That page's start is not known. Begin at the first page.")
            among = EVERY_RUN if self._sees_everything else (_VISIBLE, self._who)
            return runs.newest(tx, among, before=last, limit=limit, labels=wanted, **filters)

        return self._read(read)

    def events(self, thread_id: str, *, after: int, limit: int) -> tuple[list[Event], RunStatus]:
        """Return the events with a higher `seq`, and the run's status at the same moment."""

        def read(tx: Transaction) -> tuple[list[Event], RunStatus]:
            run = self._require(tx, thread_id)
            return events.of_run(tx, run.id, after=after, limit=limit), run.status

        return self._read(read)

    def backlog(self) -> Backlog:
        """Count the unfinished runs and open gates of the whole tenant."""
        if not self._sees_everything:
            raise Forbidden("The backlog counts other people's runs. Ask a reviewer for it.")

        def read(tx: Transaction) -> Backlog:
            gates = figures.backlog(tx)
            oldest = gates["oldest"] or timedelta()
            return Backlog(figures.unfinished(tx), gates["open"], gates["overdue"], oldest)

        return self._read(read)

    def _find(self, tx: Transaction, thread_id: str) -> RunRow | None:
        run = runs.find(tx, thread_id) if thread_id.isprintable() else None
        if run is None or self._sees_everything or same_person(self._user.name, run.submitter):
            return run
        query = f"select from paraph.runs where tenant = %(tenant)s and id = %(id)s and {_VISIBLE}"
        return run if tx.rows(query, id=run.id, **self._who) else None

    def _require(self, tx: Transaction, thread_id: str) -> RunRow:
        if run := self._find(tx, thread_id):
            return run
        raise _unseen("thread", thread_id)

    def _read(self, read: Callable[[Transaction], T]) -> T:
        return self._database.run(self._tenant, read, snapshot=True)


def _unseen(what: str, name: str) -> NotFound:
    return NotFound(f"There is no {what} '{one_line(name, 200)}' that you may see. Check the id.")
