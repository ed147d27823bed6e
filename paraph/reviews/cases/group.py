"""`app.cases`: the matters that are coming or open, and closing or postponing one."""

from collections.abc import Callable, Iterable
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Literal, TypeVar, get_args

from paraph.accounts import permissions
from paraph.accounts.types import User, same_person
from paraph.engine.engine import Engine
from paraph.engine.waits import sending
from paraph.errors import Conflict, Forbidden, InvalidInput, NotFound
from paraph.gates import authority
from paraph.gates.group import check_filters
from paraph.gates.queries.gates import require_gate
from paraph.reviews.cases import owners, queries
from paraph.reviews.cases.types import (
    CLOSINGS,
    OPEN,
    Case,
    Kind,
    Outcome,
    Resolution,
    Status,
    day_in,
    fault_in,
)
from paraph.runs.queries import runs
from paraph.runs.queries.attachments import by_digest
from paraph.runs.queries.children import descendants_of
from paraph.state.sign_offs import Actor
from paraph.state.text import one_line
from paraph.storage.database import Transaction

if TYPE_CHECKING:
    from paraph.app import Paraph

T = TypeVar("T")


class Cases:
    """Conditions, waivers that end and last days for notice. A case is named by its thread id."""

    def __init__(self, app: "Paraph", engine: Engine) -> None:
        self._app, self._engine = app, engine

    def find(
        self,
        *,
        status: Status | Literal["overdue"] | None = None,
        kind: Kind | None = None,
        thread_id: str | None = None,
        actor: str | Actor | None = None,
        after: str | None = None,
        limit: int | None = 1000,
    ) -> list[Case]:
        """List cases by their due dates. For the next page, pass the last one's id as `after`.

        Args:
            status: By default, those that are pending or open. Closed ones come latest first.
            thread_id: Lists only the cases that follow from this thread, such as a review.
            actor: Lists only what this person may see.
        """
        check_filters(limit, thread=thread_id, case=after)
        _check_choice("status", status, (*get_args(Status), "overdue"))
        _check_choice("kind", kind, get_args(Kind))

        def read(tx: Transaction) -> list[Case]:
            parents = None
            if thread_id is not None:
                run = runs.find(tx, thread_id)
                parents = [it.thread_id for it in ([run, *descendants_of(tx, run)] if run else [])]
            wanted = queries.Selection(status, kind, parents, _confined(tx, actor))
            return queries.page(tx, wanted, after, limit)

        return self._read(read)

    def get(self, thread_id: str, *, actor: str | Actor | None = None) -> Case:
        """Return any case, even a closed one. With `actor`, only one that they may see."""
        return self._read(lambda tx: _require(tx, thread_id, actor))

    def may_decide(self, thread_id: str, *, actor: str | Actor) -> bool:
        """Return whether the case is still to be closed, and this person may close it."""

        def read(tx: Transaction) -> bool:
            case = _require(tx, thread_id, actor)
            try:
                _require_decider(tx, case, Actor.of(actor))
            except Forbidden:
                return False
            return case.status != "closed"

        return self._read(read)

    def close(
        self,
        thread_id: str,
        outcome: Outcome | None = None,
        *,
        comment: str,
        actor: str | Actor,
        attachments: Iterable[bytes] = (),
        due: date | None = None,
    ) -> Case:
        """Close a case, even before its date. The same call again changes nothing.

        A condition is `met`, or else `moot`. A waiver has `ended`: it is no longer relied on.
        A notice case has no default, and is closed as `notice_given` or `renews`.
        `due` is the date that you saw. If the case has been postponed since, it is a Conflict.
        """
        case = self.get(thread_id, actor=actor)
        closings = CLOSINGS[case.kind]
        if outcome is None and case.kind not in ("notice", "expiry"):
            outcome = closings[0]
        if outcome is None or outcome not in closings:
            raise InvalidInput(f"A {case.kind} is closed as {' or '.join(closings)}. Say which.")
        resolution = Resolution(outcome=outcome, comment=_comment(comment))
        return self._resolve(case, resolution, actor, attachments, due)

    def postpone(
        self,
        thread_id: str,
        until: date | str,
        *,
        comment: str,
        actor: str | Actor,
        attachments: Iterable[bytes] = (),
        due: date | None = None,
    ) -> Case:
        """Give a condition a new date, or extend a waiver. The case then sleeps again."""
        case = self.get(thread_id, actor=actor)
        day = day_in(until, "The new date")
        resolution = Resolution(outcome="postponed", comment=_comment(comment), until=day)
        return self._resolve(case, resolution, actor, attachments, due)

    def _resolve(
        self,
        case: Case,
        resolution: Resolution,
        actor: str | Actor,
        attachments: Iterable[bytes],
        due: date | None,
    ) -> Case:
        by, app, files = Actor.of(actor), self._app, by_digest(attachments).values()
        if not _is_recorded(case, resolution, by):
            # Check first, so that a refusal does not leave a sleeping case open.
            check = partial(self._check, case.thread_id, resolution, by, due or case.due)
            self._read(check)
            gate_id = case.gate_id or self._open(case, by, check)
            decide = partial(app.decide, actor=by, comment=resolution.comment, attachments=files)
            if case.kind != "waiver":
                decide(gate_id, "answer", answer=resolution.model_dump(mode="json"))
            elif resolution.until:
                decide(gate_id, "approve", edits={"until": resolution.until})
            else:
                decide(gate_id, "reject")
        app.resume(case.thread_id)
        if self._read(lambda tx: runs.get(tx, case.parent)).status == "queued":
            app.resume(case.parent)  # It was told of the closing, and there may be no worker.
        return self.get(case.thread_id)

    def _check(
        self, thread_id: str, resolution: Resolution, by: Actor, seen: date, tx: Transaction
    ) -> None:
        case = _require(tx, thread_id, by)
        _require_decider(tx, case, by)
        if case.status == "closed":
            raise Conflict(f"Case '{thread_id}' is already {case.standing()}. That stands.")
        if case.due != seen:
            raise Conflict(
                f"Case '{thread_id}' is now due on {case.due}, not {seen}. Look at it again."
            )
        if fault := fault_in(case, resolution, runs.now(tx).date()):
            raise InvalidInput(f"{fault}.")
        extends = case.kind == "waiver" and resolution.until
        if extends and same_person(by.name, runs.get(tx, thread_id).submitter):
            embedded = self._engine.settings.database_url is None
            if not (embedded and authority.is_alone(tx, by.name)):
                raise Forbidden(
                    f"{by.name} submitted the contract, and so cannot extend its waiver. "
                    "Someone else has to."
                )

    def _open(self, case: Case, by: Actor, check: Callable[[Transaction], None]) -> str:
        """Wake a sleeping case, so that its gate takes the decision as it would on the day."""
        thread_id, seen = case.thread_id, len(case.decisions)
        signal = OPEN, seen, f"after-{seen}", by, ()
        sending.send(self._engine, self._app.tenant, thread_id, *signal, authorise=check)
        run = self._app.resume(thread_id)
        if run.error:
            raise Conflict(f"Case '{thread_id}' could not be opened: {run.error}")
        now = self.get(thread_id)
        if now.gate_id is None or len(now.decisions) != seen:
            raise Conflict(f"Case '{thread_id}' has changed meanwhile. Look at it again.")
        return now.gate_id

    def _read(self, query: Callable[[Transaction], T]) -> T:
        return self._engine.database.run(self._app.tenant, query, snapshot=True)


def _comment(text: object) -> str:
    if not isinstance(text, str) or not text.strip():
        raise InvalidInput("The record needs a comment that says what was done, or why. Write one.")
    return text.strip()


def _check_choice(what: str, given: str | None, choices: tuple[str, ...]) -> None:
    if given is not None and given not in choices:
        shown = one_line(str(given), 40)
        raise InvalidInput(f"There is no {what} {shown!r}. Choose from {', '.join(choices)}.")


def _confined(tx: Transaction, actor: str | Actor | None) -> User | None:
    """Return the actor's account if they see only the cases that they submitted or own."""
    user = None if actor is None else permissions.user_of(tx, Actor.of(actor))
    return user if user and not permissions.sees_everything(user) else None


def _require(tx: Transaction, thread_id: str, actor: str | Actor | None) -> Case:
    name = str(thread_id)
    if name.isprintable() and (case := queries.find(tx, name, _confined(tx, actor))):
        return case
    raise NotFound(f"There is no case '{one_line(name, 200)}'. `paraph cases` lists them.")


def _require_decider(tx: Transaction, case: Case, actor: Actor) -> None:
    if case.gate_id:
        authority.require_decider(tx, actor, require_gate(tx, case.gate_id).gate)
    else:
        owners.require_owner(tx, case, actor)


def _is_recorded(case: Case, resolution: Resolution, actor: Actor) -> bool:
    last = case.decisions[-1] if case.decisions else None
    if last is None or not same_person(last.by, actor.name):
        return False
    return all(getattr(last, name) == value for name, value in resolution)
