"""`app.register`: the contracts that were signed, with their confirmed terms."""

import tempfile
from collections.abc import Callable, Mapping
from datetime import date
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from paraph.accounts import permissions
from paraph.accounts.types import ADMIN, AUDITOR, REVIEWER
from paraph.engine.engine import Engine
from paraph.engine.types import Run
from paraph.engine.waits import sending
from paraph.errors import Conflict, InvalidInput
from paraph.gates import authority
from paraph.gates.queries import gates
from paraph.gates.types import Gate
from paraph.reviews.cases.queries import matters_of
from paraph.reviews.cases.types import Case
from paraph.reviews.register import adding, answers, entering, finding
from paraph.reviews.register.answers import Confirmation, Documents, ValueAnswer
from paraph.reviews.register.keys import Filter
from paraph.reviews.register.queries import EntryRow
from paraph.reviews.register.state import Proposed
from paraph.reviews.register.types import CHANGED, RegisterEntry, RegisterPage
from paraph.runs.events.tenant import RegisterExported
from paraph.runs.queries import runs, tenant_log
from paraph.state.sign_offs import Actor
from paraph.storage.database import Transaction

if TYPE_CHECKING:
    from paraph.app import Paraph

T = TypeVar("T")
Answers = Mapping[str, ValueAnswer | Mapping[str, Any] | str]

_EXPORTED_AT_A_TIME = 200
_LONGEST_REASON = 2000


class Register:
    """An entry is named by the thread of its review."""

    def __init__(self, app: "Paraph", engine: Engine) -> None:
        self._app, self._engine, self._tenant = app, engine, app.tenant

    def add(self, thread_id: str, *, actor: str | Actor, detach: bool = False) -> Run:
        """Have an approved review's terms proposed, and return the run that waits for `confirm`.

        The same call again returns the same run, unless that was cancelled or its contract ended.
        """
        return adding.add(self._app, self._engine, thread_id, Actor.of(actor), detach=detach)

    def proposed(self, thread_id: str) -> Proposed:
        """Return the terms that were proposed for a review, with their quotes."""
        return Proposed.at(self._gate(thread_id))

    def confirm(
        self, thread_id: str, values: Answers, *, actor: str | Actor, separate: bool = False
    ) -> RegisterEntry:
        """Answer for every value, and return the entry.

        It replaces the entry of an earlier version, unless it is a `separate` contract.
        """
        by, gate = Actor.of(actor), self._gate(thread_id)
        answer = self.confirmation(gate, values, actor=by, separate=separate)
        try:
            self._app.decide(gate.id, "answer", actor=by, answer=answer)
        except Conflict as error:
            if gate.status == "decided":
                raise Conflict(f"{error} To change a value, correct the entry.") from None
            raise
        run = self._app.resume(gate.thread_id, actor=by)
        if problem := run.error or run.state.problem:
            raise Conflict(f"Thread '{run.thread_id}' did not finish entering it. {problem}")
        return self.get(run.state.review.thread_id)

    def confirmation(
        self, gate: Gate, values: Answers, *, actor: str | Actor, separate: bool = False
    ) -> Confirmation:
        """Check answers as `confirm` does, and return the `answer` that `app.decide` takes."""
        shown, given = Proposed.at(gate), answers.read_answers(values)

        def look(tx: Transaction) -> Any:
            authority.require_decider(tx, Actor.of(actor), gate)
            entering.refuse_if_outdated(tx, shown.review.thread_id)
            return runs.now(tx)

        now, documents = self._read(look), self._documents(shown.review.thread_id)
        answers.confirmed(shown.by_name(), given, documents, "", now)
        return Confirmation(values=given, separate=separate)

    def correct(
        self,
        thread_id: str,
        values: Answers,
        *,
        reason: str,
        actor: str | Actor,
        revision: int | None = None,
        detach: bool = False,
    ) -> RegisterEntry:
        """Change some values, and keep the earlier ones. A changed date moves its case.

        A `revision` that is not the entry's is a Conflict. With `detach`, a worker moves the case.
        """
        given, why = answers.read_answers(values), _reason(reason)
        if not given:
            raise InvalidInput("No value was changed. Give at least one.")
        documents = self._documents(thread_id)

        def write(tx: Transaction, row: EntryRow, by: str) -> None:
            entering.correct(tx, row.run_id, given, documents, why, revision, by)

        return self._change(thread_id, Actor.of(actor), write, detach, documents)

    def end(
        self,
        thread_id: str,
        *,
        reason: str,
        actor: str | Actor,
        on: date | str | None = None,
        revision: int | None = None,
        detach: bool = False,
    ) -> RegisterEntry:
        """Record that the contract ended or will end `on` a day, by default today.

        Its cases for notice and expiry are withdrawn, and no more open.
        """
        day, why = None if on is None else answers.read_day(on), _reason(reason)

        def write(tx: Transaction, row: EntryRow, by: str) -> None:
            entering.end(tx, row.run_id, day, why, revision, by)

        return self._change(thread_id, Actor.of(actor), write, detach)

    def find(
        self,
        text: str | None = None,
        *,
        kind: str | None = None,
        counterparty: str | None = None,
        governing_law: str | None = None,
        not_stated: str | None = None,
        notice_within: int | None = None,
        ends_within: int | None = None,
        waivers: str | None = None,
        requirement: str | None = None,
        outcome: str | None = None,
        status: str = "current",
        after: str | None = None,
        limit: int = 50,
        actor: str | Actor | None = None,
    ) -> RegisterPage:
        """Return a page of the entries that pass every filter, newest first.

        A filter by date lists the soonest first. For the next page, pass `next` as `after`.

        Args:
            text: Words, or their beginnings, in the names, values, quotes, waivers or conditions.
            kind: Such as `nda`: a playbook's name, unless a person gave another.
            not_stated: The name of a value, such as `cap`, that the contract does not give.
            notice_within: The next last day for notice is at most so many days away.
            ends_within: The running term ends within so many days.
            waivers: `open` or `expired`: it has such a waiver.
            requirement: Its id, or `playbook.id`. It had `outcome` when the review was signed.
            outcome: Any outcome, or by default `failed`, which is breached or missing.
            status: `current`, `ended`, `replaced` or `all`.
            actor: Only what this user may see.
        """
        wanted = Filter(
            text=text,
            kind=kind,
            counterparty=counterparty,
            governing_law=governing_law,
            not_stated=not_stated,
            notice_within=notice_within,
            ends_within=ends_within,
            waivers=waivers,
            requirement=requirement,
            outcome=outcome,
            status=status,
        )
        return self._read(lambda tx: finding.find(tx, wanted, after, limit, _optional(actor)))

    def get(self, thread_id: str, *, actor: str | Actor | None = None) -> RegisterEntry:
        return self._read(lambda tx: finding.entry_of(tx, thread_id, _optional(actor)))

    def cases(self, thread_id: str, *, actor: str | Actor | None = None) -> list[Case]:
        """Return the cases of the entry's dates, waivers and conditions, by their due dates."""

        def read(tx: Transaction) -> list[Case]:
            entry = finding.require(tx, thread_id, _optional(actor)).entry
            return matters_of(tx, [entry.thread_id, entry.agreement])

        return sorted(self._read(read), key=lambda case: case.due)

    def problem(self, entry: RegisterEntry) -> str | None:
        """Return why no case will open for a current entry's next date, if none will."""
        return self._read(lambda tx: finding.problem_with(tx, entry))

    def export(self, path: Path | str, *, actor: str | Actor, **filters: Any) -> int:
        """Write all that `find` gives to an .xlsx or a .csv file, and return how many entries.

        The export goes on the tenant's log. The file appears only once it is whole.
        """
        from paraph.reviews.register import exporting

        path, by = Path(path), Actor.of(actor)
        if path.suffix.lower()[1:] not in exporting.FORMATS:
            raise InvalidInput(f"{path.name} names no format. End it in .xlsx or .csv.")
        deed = "export the register"
        self._read(lambda tx: permissions.require_role(tx, by, deed, REVIEWER, AUDITOR, ADMIN))

        def page_after(after: str | None) -> RegisterPage:
            return self.find(**filters, after=after, limit=_EXPORTED_AT_A_TIME)

        try:
            with tempfile.TemporaryDirectory(dir=path.parent) as folder:
                draft = Path(folder, f"register{path.suffix.lower()}")
                exported = RegisterExported(by, exporting.write(draft, page_after))
                self._engine.database.run(self._tenant, lambda tx: tenant_log.append(tx, exported))
                draft.replace(path)
        except OSError as error:
            raise InvalidInput(
                f"{path} cannot be written ({error.strerror}). Choose another place."
            ) from None
        return exported.entries

    def _gate(self, thread_id: str) -> Gate:
        """Return the latest gate, even if it is decided, so that `confirm` can be repeated."""

        def read(tx: Transaction) -> Gate:
            run = adding.latest_run(tx, thread_id)
            if run.status != "cancelled" and (asked := gates.of_run(tx, run.id)):
                return asked[-1].gate
            raise Conflict(
                f"Nothing waits to be confirmed, as thread '{run.thread_id}' is {run.status}. "
                "Add the review to the register again."
            )

        return self._read(read)

    def _change(
        self,
        thread_id: str,
        actor: Actor,
        write: Callable[[Transaction, EntryRow, str], None],
        detach: bool,
        documents: Documents | None = None,
    ) -> RegisterEntry:
        """Change an entry in the transaction of a signal, so that its cases cannot miss it."""

        def look(tx: Transaction) -> tuple[EntryRow, str]:
            row = finding.require(tx, thread_id, actor)
            roles = row.entry.may_be_changed_by
            name = permissions.require_role(tx, actor, "change the register", *roles)
            entering.refuse_if_over(row.entry)
            if runs.get(tx, row.run_id).status == "cancelled":
                raise Conflict(
                    f"Thread '{row.entry.agreement}', which kept this entry, was cancelled. "
                    "Add the review to the register again."
                )
            return row, name or actor.name

        row, name = self._read(look)
        if documents:
            documents()  # Reading them inside the transaction would need a second connection.
        sending.send(
            *(self._engine, self._tenant, row.entry.agreement, CHANGED, None, None, actor, ()),
            authorise=lambda tx: finding.require(tx, thread_id, actor),
            alongside=lambda tx: write(tx, row, name),
        )
        if not detach:
            self._app.resume(row.entry.agreement, actor=actor)
        return self.get(thread_id)

    def _documents(self, thread_id: str) -> Documents:
        reviews = self._app.reviews
        return cache(
            lambda: [
                reviews.document(thread_id, d.name) for d in reviews.state(thread_id).documents
            ]
        )

    def _read(self, query: Callable[[Transaction], T]) -> T:
        return self._engine.database.run(self._tenant, query, snapshot=True)


def _optional(actor: str | Actor | None) -> Actor | None:
    return None if actor is None else Actor.of(actor)


def _reason(given: str) -> str:
    if not isinstance(given, str) or not given.strip() or len(given) > _LONGEST_REASON:
        raise InvalidInput(
            f"The record needs a reason, of at most {_LONGEST_REASON:,} characters. Give one."
        )
    return answers.read_text(given, _LONGEST_REASON)
