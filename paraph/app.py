"""`Paraph`: the library's front door. The command and the web app call what a user would."""

import copy
import secrets
from collections.abc import AsyncGenerator, Callable, Generator, Iterable, Mapping, Sequence
from datetime import datetime
from functools import partial
from types import TracebackType
from typing import TYPE_CHECKING, Any, Self, TypeVar

from paraph.built_in import BUILT_IN
from paraph.engine import cancelling, control, launching, retries
from paraph.engine.callers import asynchronous
from paraph.engine.catalog import Catalog
from paraph.engine.context import read_attachment
from paraph.engine.engine import Engine
from paraph.engine.streams import Stream
from paraph.engine.types import Run
from paraph.engine.validation import validate_decision
from paraph.engine.waits import sending
from paraph.errors import InvalidInput, InvalidWorkflow
from paraph.gates import deadlines, deciding
from paraph.gates.deciding import DecisionRequest
from paraph.gates.group import Gates, check_filters
from paraph.gates.types import Gate
from paraph.hooks.forks import ForkRequest
from paraph.runs.labels import checked_labels
from paraph.runs.queries import events, runs
from paraph.runs.queries.attachments import by_digest
from paraph.runs.queries.children import family_of
from paraph.runs.queries.runs import RunRow
from paraph.runs.types import Event, Family, RunStatus, RunSummary, Signal, UndoStep
from paraph.settings import Settings, load_settings
from paraph.state.sign_offs import Action, Actor
from paraph.state.text import checked_name
from paraph.storage.database import Transaction

if TYPE_CHECKING:
    from langgraph.store.base import BaseStore

    from paraph.accounts.managing import Accounts
    from paraph.audit import Audit
    from paraph.deploys import Deploys
    from paraph.engine.workers import Worker
    from paraph.history import History
    from paraph.memory.archive import Archive
    from paraph.models.model import ModelLike
    from paraph.models.transcripts import Transcripts
    from paraph.replay import Replay
    from paraph.retention import Retention
    from paraph.reviews.cases.group import Cases
    from paraph.reviews.deviations.group import Deviations
    from paraph.reviews.group import Reviews
    from paraph.reviews.learning.group import Learning
    from paraph.reviews.library.group import Playbooks
    from paraph.reviews.playbooks.schema import Playbook
    from paraph.reviews.redlines.group import Redlines
    from paraph.reviews.register.group import Register
    from paraph.reviews.reviewers import Weights
    from paraph.schedules import Schedules
    from paraph.workflows.workflow import Workflow

T = TypeVar("T")

# LangGraph takes a second to import, and reading or deciding does not need it. So whatever
# executes a graph is imported by the method that does.


class Paraph:
    """One tenant's runs and gates. Safe to share between threads.

    With no `database_url` here or in the settings, it uses the embedded Postgres. With no
    `settings`, it reads them from `paraph.toml` and the environment.
    """

    tenant: str
    settings: Settings

    def __init__(
        self,
        workflows: Iterable["Workflow"] = (),
        *,
        database_url: str | None = None,
        tenant: str = "default",
        settings: Settings | None = None,
    ) -> None:
        self.tenant = checked_name(tenant, "tenant")
        settings = load_settings() if settings is None else settings
        if not isinstance(settings, Settings):
            raise InvalidInput("The settings must be what load_settings() returns, or a copy.")
        if database_url is not None:
            settings = settings.model_copy(update={"database_url": database_url})
        self._engine = Engine(settings, Catalog(_checked(workflows), BUILT_IN))
        self.settings = settings

    def for_tenant(self, tenant: str) -> "Paraph":
        """Another tenant's view, on the same connections. It closes when this one does."""
        other = copy.copy(self)
        other.tenant = checked_name(tenant, "tenant")
        return other

    def start(
        self,
        name: str,
        input: Any,
        *,
        thread_id: str | None = None,
        actor: str | Actor | None = None,
        attachments: Iterable[bytes] = (),
        labels: Mapping[str, str] | None = None,
    ) -> Run:
        """Run a workflow in this process to its next stop.

        The same `thread_id` and input again carries on the same run; other input is a Conflict.
        `attachments` are stored once, and nodes read them by their SHA-256. `labels`, such as a
        customer's number, find the run and its gates again.
        """
        made = launching.create(
            self._engine,
            self.tenant,
            name,
            input,
            thread_id=thread_id,
            actor=actor,
            attachments=attachments,
            labels=labels,
            detach=False,
        )
        return launching.carry(self._engine, made, actor)

    def submit(
        self,
        name: str,
        input: Any,
        *,
        thread_id: str | None = None,
        actor: str | Actor | None = None,
        attachments: Iterable[bytes] = (),
        priority: int = 0,
        labels: Mapping[str, str] | None = None,
        at: datetime | None = None,
    ) -> Run:
        """As `start`, but a worker runs it. Workers take a higher `priority` first.

        With `at`, a time with a zone, the run is `waiting` until then.
        """
        launching.check_priority(priority)
        made = launching.create(
            self._engine,
            self.tenant,
            name,
            input,
            thread_id=thread_id,
            actor=actor,
            attachments=attachments,
            detach=True,
            priority=priority,
            labels=labels,
            at=at,
        )
        assert isinstance(made, RunRow)
        return self.get(made.thread_id)

    def resume(
        self,
        thread_id: str,
        *,
        actor: str | Actor | None = None,
        timeout: float | None = None,
        detach: bool = False,
        now: bool = False,
    ) -> Run:
        """Drive a run to its next stop, after a decision, a signal, a wait, a failure or a crash.

        If another process holds it, wait until that stops or its lease lapses. After `timeout`
        seconds of waiting, return the run as `running`. With `detach`, a failed run is queued for
        a worker, and any other is returned unchanged. With `now`, a delivery that waits for its
        next attempt is tried at once, or queued if `detach` is given too. Only in a what-if does
        `now` end timers and time-outs as well.
        """
        if now:
            by = None if actor is None else Actor.of(actor)
            self._engine.database.run(self.tenant, lambda tx: retries.hurry(tx, thread_id, by))
        return launching.resume(
            self._engine, self.tenant, thread_id, actor, timeout=timeout, detach=detach
        )

    def follow_up(
        self,
        thread_id: str,
        input: Any,
        *,
        actor: str | Actor,
        key: str | None = None,
        detach: bool = False,
    ) -> Run:
        """Give a finished thread another turn. The input is merged into the state that it has.

        The same `key` and input again carries on the same turn. With `detach`, a worker runs it.
        """
        from paraph.engine.turns import begin_turn

        by = Actor.of(actor)
        made = begin_turn(self._engine, self.tenant, thread_id, input, by, key, detach=detach)
        return self.get(thread_id) if detach else launching.carry(self._engine, made, by)

    def stream(
        self,
        name: str,
        input: Any = None,
        *,
        thread_id: str | None = None,
        actor: str | Actor | None = None,
        attachments: Iterable[bytes] = (),
        stream_mode: str | Sequence[str] = "updates",
        subgraphs: bool = False,
        follow_up: bool = False,
        labels: Mapping[str, str] | None = None,
    ) -> Generator[Any, None, None]:
        """As `start`, yielding LangGraph's stream modes. Each update has been committed.

        With no input it is as `resume`, and `name` may be the thread's id. With `follow_up` it is
        as that method. A thread of another workflow is a Conflict. It raises RunFailed if the run
        fails. Closing it leaves the run queued.
        """
        given = name, input, thread_id, actor, attachments, labels, follow_up
        return self._stream(given, stream_mode, subgraphs).chunks()

    def astream(
        self,
        name: str,
        input: Any = None,
        *,
        thread_id: str | None = None,
        actor: str | Actor | None = None,
        attachments: Iterable[bytes] = (),
        stream_mode: str | Sequence[str] = "updates",
        subgraphs: bool = False,
        follow_up: bool = False,
        labels: Mapping[str, str] | None = None,
    ) -> AsyncGenerator[Any, None]:
        """As `stream`. Async nodes run on the caller's loop."""
        given = name, input, thread_id, actor, attachments, labels, follow_up
        return self._stream(given, stream_mode, subgraphs).achunks()

    def _stream(
        self, given: tuple[Any, ...], modes: str | Sequence[str], subgraphs: bool
    ) -> Stream:
        name, input, thread_id, actor, attachments, labels, follow_up = given

        def drive() -> Run:
            if input is not None and not follow_up:
                return self.start(
                    name,
                    input,
                    thread_id=thread_id,
                    actor=actor,
                    attachments=attachments,
                    labels=labels,
                )
            thread = thread_id or name
            if thread != name:
                run = self._engine.database.run(self.tenant, lambda tx: runs.require(tx, thread))
                launching.require_workflow(run, name)
            if follow_up:
                return self.follow_up(thread, input, actor=actor)
            return self.resume(thread, actor=actor)

        return Stream(drive, modes, subgraphs)

    def get(self, thread_id: str) -> Run:
        return control.look(self._engine, self.tenant, thread_id)

    def family(self, thread_id: str) -> Family:
        """The run that started this one as its child, and those that this one has started."""
        return self._read(thread_id, family_of)

    def signal(
        self,
        thread_id: str,
        name: str,
        value: Any = None,
        *,
        actor: str | Actor,
        key: str | None = None,
        attachments: Iterable[bytes] = (),
    ) -> Signal:
        """Record a signal and schedule the run, for `resume` or a worker to carry on.

        It is kept until a `wait_for` takes it. The same `key` again changes nothing. One that can
        no longer be taken, as the run has ended or its wait has timed out, is a Conflict.
        """
        by = Actor.of(actor)
        return sending.send(self._engine, self.tenant, thread_id, name, value, key, by, attachments)

    def signals(self, thread_id: str) -> list[Signal]:
        """The signals that the thread has received, oldest first."""
        return self._read(thread_id, lambda tx, run: sending.of_run(tx, run.id))

    def cancel(
        self,
        thread_id: str,
        *,
        actor: str | Actor,
        reason: str = "",
        undo: bool = False,
        detach: bool = False,
    ) -> Run:
        """End a run for good. A node at work may finish, but no other starts.

        Its unfinished descendants are cancelled too.
        With `undo`, its effects are undone first, and it is `cancelled` once they all are. That
        happens in this process, or on a worker if `detach` is given or this process lacks the code.
        """
        cancelling.cancel(self._engine, self.tenant, thread_id, Actor.of(actor), reason, undo=undo)
        if undo and not detach and self._engine.catalog.find(self._read(thread_id, lambda _, r: r)):
            return self.resume(thread_id, actor=actor)
        return self.get(thread_id)

    def undo_plan(self, thread_id: str) -> list[UndoStep]:
        """The run's outside actions, newest first, and what `cancel(undo=True)` does about each."""
        return self._read(thread_id, cancelling.plan)

    def _read(self, thread_id: str, query: Callable[[Transaction, RunRow], T]) -> T:
        return self._engine.database.run(
            self.tenant, lambda tx: query(tx, runs.require(tx, thread_id)), snapshot=True
        )

    def replay(self, thread_id: str) -> "Replay":
        """Run the workflow's code again on the thread's record, and compare every step.

        Models, memory, recorded reads, effects and people are not asked, and nothing is stored.
        """
        from paraph.replay.replaying import replay

        return replay(self._engine, self.tenant, thread_id)

    def fork(
        self,
        source: str,
        *,
        step: int | None = None,
        thread_id: str | None = None,
        actor: str | Actor,
        detach: bool = False,
        changes: Mapping[str, Any] | None = None,
        playbook: "Playbook | str | None" = None,
        facts: Mapping[str, str] | None = None,
        party: str | None = None,
        model: "ModelLike | None" = None,
        critic_model: "ModelLike | None" = None,
        weights: "Weights | None" = None,
    ) -> Run:
        """Run a what-if of the thread `source`: its gates are fresh, and its effects are off.

        It goes on from the state after `step`, a `seq` of `history.steps`, or else from the input.
        With `changes` it begins again, from the input that the workflow's `ForkHooks` make of
        them. The last six arguments are short for the changes that a review takes.
        """
        from paraph.replay.forking import fork

        if not isinstance(changes, Mapping | None):
            raise InvalidInput("The changes must be a dict, by the names that the workflow takes.")
        named: dict[str, Any] = {"playbook": playbook, "facts": facts, "weights": weights}
        named |= {"party": party, "model": model, "critic_model": critic_model}
        asked = {**(changes or {}), **{k: v for k, v in named.items() if v is not None}}
        if thread_id is None:
            thread_id = f"{str(source)[:160]}-what-if-{secrets.token_hex(3)}"
        by, made = Actor.of(actor), checked_name(thread_id, "thread id")
        fork(self._engine, ForkRequest(self, source, made, asked, detach), by, step)
        return self.get(made) if detach else self.resume(made, actor=by)

    def runs(
        self,
        *,
        status: RunStatus | None = None,
        workflow: str | None = None,
        limit: int | None = 1000,
        labels: Mapping[str, str] | None = None,
    ) -> list[RunSummary]:
        """Newest first. With `labels`, only the runs that have all of them."""
        check_filters(limit, status=status, workflow=workflow)
        find = partial(runs.newest, status=status, workflow=workflow, labels=checked_labels(labels))
        return self._engine.database.run(self.tenant, lambda tx: find(tx, limit=limit))

    def events(self, thread_id: str) -> list[Event]:
        """The thread's log, oldest first."""
        return self._engine.database.run(
            self.tenant, lambda tx: events.of_run(tx, runs.require(tx, thread_id).id)
        )

    def attachment(self, thread_id: str, sha256: str) -> bytes:
        """Content that was attached to the thread: at its start, to a signal or to a decision."""
        run = self._engine.database.run(self.tenant, lambda tx: runs.require(tx, thread_id))
        return read_attachment(self._engine.database, run, sha256)

    def queue(
        self,
        *,
        thread_id: str | None = None,
        workflow: str | None = None,
        role: str | None = None,
        after: str | None = None,
        limit: int | None = 1000,
        labels: Mapping[str, str] | None = None,
    ) -> list[Gate]:
        """Open gates, oldest first. For the next page, pass the last one's id as `after`."""
        return self.gates.find(
            thread_id=thread_id,
            workflow=workflow,
            role=role,
            after=after,
            limit=limit,
            labels=labels,
        )

    def decide(
        self,
        gate_id: str,
        action: Action,
        *,
        actor: str | Actor,
        comment: str = "",
        edits: Mapping[str, Any] | None = None,
        answer: Any = None,
        revision: int | None = None,
        attachments: Iterable[bytes] = (),
        accept: Iterable[str] = (),
    ) -> Gate:
        """Record a decision and schedule the run, for `resume` or a worker to carry on.

        The same decision by the same actor again changes nothing. Any other on a closed gate, or
        a stale `revision`, is a Conflict. `edits` replace shown fields and void earlier votes.
        `accept` names the gate's points that the actor has looked at and accepts, such as a
        review's findings. It is no edit.
        """
        if not isinstance(comment, str) or not isinstance(edits, Mapping | None):
            raise InvalidInput("A comment is text, and edits are a dict of the shown fields.")
        by, files, ids = Actor.of(actor), by_digest(attachments), deciding.point_ids(accept)
        request = DecisionRequest(action, by, comment, edits or {}, answer, revision, files, ids)
        database, validate = self._engine.database, partial(validate_decision, self._engine)
        return deciding.decide(database, self.settings, self.tenant, gate_id, request, validate)

    astart = asynchronous(start)
    asubmit = asynchronous(submit)
    aresume = asynchronous(resume)
    afollow_up = asynchronous(follow_up)
    adecide = asynchronous(decide)
    aget = asynchronous(get)
    asignal = asynchronous(signal)
    acancel = asynchronous(cancel)

    @property
    def store(self) -> "BaseStore":
        """The tenant's long-term store, which its graphs find in `runtime.store`."""
        from paraph.store.stores import TenantStore

        return TenantStore(self._engine.database, self.tenant)

    @property
    def gates(self) -> Gates:
        """Finding gates, claiming them, and asking their submitters."""
        return Gates(self._engine.database, self.settings, self.tenant)

    @property
    def reviews(self) -> "Reviews":
        """The built-in review of documents."""
        from paraph.reviews.group import Reviews

        return Reviews(self, self._engine)

    @property
    def register(self) -> "Register":
        """The contracts that were signed, with their confirmed terms."""
        from paraph.reviews.register.group import Register

        return Register(self, self._engine)

    @property
    def cases(self) -> "Cases":
        """Conditions, waivers that end and last days for notice."""
        from paraph.reviews.cases.group import Cases

        return Cases(self, self._engine)

    @property
    def deviations(self) -> "Deviations":
        """What approvers must accept before a review can be approved."""
        from paraph.reviews.deviations.group import Deviations

        return Deviations(self, self._engine)

    @property
    def redlines(self) -> "Redlines":
        """Changes to send back to the other side, and their release."""
        from paraph.reviews.redlines.group import Redlines

        return Redlines(self, self._engine)

    @property
    def accounts(self) -> "Accounts":
        """Users, their roles and passwords, and their tokens."""
        from paraph.accounts.managing import Accounts

        return Accounts(self._engine.database, self.tenant)

    @property
    def audit(self) -> "Audit":
        """Sealing the record, verifying it, and packs for auditors."""
        from paraph.audit import Audit

        return Audit(self._engine, self.tenant)

    @property
    def history(self) -> "History":
        """The path that a run took, and what each step changed."""
        from paraph.history import History

        return History(self._engine, self.tenant)

    @property
    def learning(self) -> "Learning":
        """The tenant's own weights for each playbook, fitted on its signed reviews."""
        from paraph.reviews.learning.group import Learning

        return Learning(self._engine, self.tenant)

    @property
    def playbooks(self) -> "Playbooks":
        """The tenant's playbooks: publishing them, and trying a change on what was reviewed."""
        from paraph.reviews.library.group import Playbooks

        return Playbooks(self, self._engine)

    @property
    def deploys(self) -> "Deploys":
        """Moving runs to new code, and finding those that need help."""
        from paraph.deploys import Deploys

        return Deploys(self._engine, self.tenant)

    @property
    def transcripts(self) -> "Transcripts":
        """What models were sent, and what they replied."""
        from paraph.models.transcripts import Transcripts

        return Transcripts(self._engine, self.tenant)

    @property
    def memory(self) -> "Archive":
        """This tenant's archival memory."""
        from paraph.memory.archive import Archive

        return Archive(self._engine, self.tenant)

    @property
    def retention(self) -> "Retention":
        """How long threads are kept, legal holds, and erasure."""
        from paraph.retention import Retention

        return Retention(self._engine, self.tenant)

    @property
    def schedules(self) -> "Schedules":
        """Workflows that start again and again, by a cron expression."""
        from paraph.schedules import Schedules

        return Schedules(self._engine, self.tenant)

    def worker(self, *, concurrency: int = 16) -> "Worker":
        """A worker for this process's workflows, in every tenant. Call its `run`, or use `with`."""
        from paraph.engine.workers import Worker
        from paraph.engine.workers.periodic import PeriodicJob
        from paraph.retention.expiring import expire
        from paraph.schedules.starting import start_due

        def seal(tenant: str) -> None:
            self.for_tenant(tenant).audit.seal()

        periodic_jobs = [
            PeriodicJob("Sealing", self.settings.audit.seal_seconds, seal),
            PeriodicJob("Escalation", self.settings.lease_seconds, self._escalate),
            PeriodicJob("Schedules", 2, partial(start_due, self._engine)),
            PeriodicJob("Retention", 3600, partial(expire, self._engine)),
        ]
        return Worker(self._engine, concurrency=concurrency, periodic_jobs=periodic_jobs)

    def _escalate(self, tenant: str) -> None:
        submit = self.for_tenant(tenant).submit
        deadlines.remind(self._engine.database, self.settings, tenant, submit)
        deadlines.escalate(self._engine.database, self.settings, tenant, submit)

    def close(self) -> None:
        self._engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        await asynchronous(self.close)()


def _checked(workflows: Iterable["Workflow"]) -> list["Workflow"]:
    given = list(workflows)
    for workflow in given:
        if not hasattr(workflow, "fingerprint"):
            kind = type(workflow).__name__
            raise InvalidWorkflow(f"A {kind} is not a workflow. Wrap it in Workflow(name, graph).")
    return given
