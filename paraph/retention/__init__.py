"""`app.retention`: how long threads are kept, legal holds, and erasure."""

from collections.abc import Callable
from typing import TypeVar

from paraph.accounts import permissions
from paraph.accounts.types import ADMIN, REVIEWER
from paraph.engine.engine import Engine
from paraph.engine.lease import wait_until_executors_know
from paraph.errors import Conflict, InvalidInput, NotFound
from paraph.retention import erasing, expiring, searching
from paraph.retention.queries import retention
from paraph.retention.types import Due, Erasure, Hold, Mention, Policy
from paraph.runs.events.tenant import RetentionChanged
from paraph.runs.events.threads import HoldChanged
from paraph.runs.queries import events, runs, tenant_log
from paraph.runs.queries.runs import RunRow
from paraph.runs.redactions import Redaction
from paraph.state.sign_offs import Actor
from paraph.state.text import checked_name, one_line
from paraph.storage.database import Transaction

__all__ = ["Due", "Erasure", "Hold", "Mention", "Policy"]

T = TypeVar("T")

_MOST_DAYS = 100_000
_LONGEST_REASON = 2000


class Retention:
    def __init__(self, engine: Engine, tenant: str) -> None:
        self._engine, self._tenant = engine, tenant

    def policies(self) -> list[Policy]:
        return self._run(retention.policies)

    def set_policy(
        self,
        workflow: str | None = None,
        *,
        min_days: int | None = None,
        max_days: int | None = None,
        transcript_days: int | None = None,
        actor: str | Actor,
    ) -> Policy:
        """Replace a workflow's policy, or with None, that of the workflows that have none.

        Days count from the end of a run. Workers apply the maximums to existing threads too.
        """
        ages = {"min_days": min_days, "max_days": max_days, "transcript_days": transcript_days}
        for days in ages.values():
            _check_days(days)
        if max_days is not None and max(min_days or 0, transcript_days or 0) > max_days:
            raise InvalidInput(
                f"Threads would be erased after {max_days} days, before their minimum age or "
                "their transcripts'. Raise the maximum, or lower the other."
            )
        policy = Policy(workflow=_workflow(workflow), **ages)
        self._change_policy(workflow, policy, Actor.of(actor))
        return policy

    def remove_policy(self, workflow: str | None = None, *, actor: str | Actor) -> None:
        self._change_policy(_workflow(workflow), None, Actor.of(actor))

    def preview(self, *, within_days: int = 0) -> list[Due]:
        """What is past a maximum age, or will be within so many days. It changes nothing."""
        _check_days(within_days)
        return self._run(lambda tx: retention.due(tx, within_days))

    def apply(self, *, actor: str | Actor) -> list[Due]:
        """Remove what `preview` lists and nothing keeps, as workers do every hour."""
        by = Actor.of(actor)
        self._run(lambda tx: permissions.require_role(tx, by, "apply retention", ADMIN))
        return expiring.expire(self._engine, self._tenant, by)

    def hold(self, thread_id: str, *, reason: str, actor: str | Actor) -> Hold:
        """Keep a thread and its descendants until the hold is lifted. Each reason is one hold."""
        by, reason = Actor.of(actor), _reason(reason)

        def work(tx: Transaction) -> Hold:
            run = runs.require(tx, thread_id, lock=True)
            name = permissions.require_role(tx, by, f"hold thread '{thread_id}'", REVIEWER, ADMIN)
            if run.status == "erased":
                raise Conflict(f"Thread '{thread_id}' has been erased. There is nothing to hold.")
            if all(hold.reason != reason for hold in retention.holds(tx, run.id)):
                hold_id = retention.add_hold(tx, run.id, reason, name or by.name)
                events.append(tx, run.id, HoldChanged("placed", hold_id, by, reason))
            return next(hold for hold in retention.holds(tx, run.id) if hold.reason == reason)

        return self._run(work)

    def lift(
        self, thread_id: str, hold_id: str | None = None, *, reason: str, actor: str | Actor
    ) -> list[Hold]:
        """Lift a hold, or a thread's only one, and return those that remain.

        After the last, the thread loses what it had kept of threads that were erased meanwhile.
        """
        by, reason = Actor.of(actor), _reason(reason)
        deed = f"lift a hold on thread '{thread_id}'"

        def choose(tx: Transaction) -> str:
            permissions.require_role(tx, by, deed, ADMIN)
            ids = [hold.id for hold in retention.holds(tx, runs.require(tx, thread_id).id)]
            if not ids or hold_id not in (None, *ids):
                which = "hold" if hold_id is None else f"hold {one_line(hold_id, 40)}"
                raise NotFound(
                    f"Thread '{thread_id}' has no {which}. `paraph retention holds` lists them."
                )
            if hold_id is None and len(ids) > 1:
                raise InvalidInput(f"Thread '{thread_id}' has holds {', '.join(ids)}. Name one.")
            return hold_id or ids[0]

        chosen = self._run(choose)

        def work(tx: Transaction) -> RunRow:
            erasing.lock(tx)
            run = erasing.lock_family(tx, runs.require(tx, thread_id))
            permissions.require_role(tx, by, deed, ADMIN)  # the role may have gone meanwhile
            if retention.drop_hold(tx, run.id, chosen):
                events.append(tx, run.id, HoldChanged("lifted", chosen, by, reason))
                if not retention.holds(tx, run.id):
                    erasing.catch_up(tx, self._engine.catalog, run, by)
            return runs.get(tx, run.id)

        if (run := self._run(work)).status == "erased":  # it was a fork of an erased thread
            erasing.add_to_journal(self._engine.settings.home, self._tenant, run.id)
        return self.holds(thread_id)

    def holds(self, thread_id: str | None = None) -> list[Hold]:
        """Return the holds in force, oldest first: one thread's, or all."""
        if thread_id is None:
            return self._run(retention.holds)
        return self._run(lambda tx: retention.holds(tx, runs.require(tx, thread_id).id))

    def erase(self, thread_id: str, *, reason: str, actor: str | Actor) -> Erasure:
        """Remove a thread's content for good, even in mid-run. Its id and `reason` stay.

        Its descendants are erased with it. A hold or a minimum age on it, on one of those or on an
        ancestor is a Conflict, and the refusal goes on the thread's record.
        """
        by, reason = Actor.of(actor), _reason(reason)

        def work(tx: Transaction) -> list[RunRow] | str:
            erasing.lock(tx)  # first, since waiting for it can outlast the actor's role
            deed = f"erase thread '{one_line(str(thread_id), 200)}'"
            permissions.require_role(tx, by, deed, ADMIN)
            run = erasing.lock_family(tx, runs.require(tx, thread_id))
            if run.status == "erased":
                return [run]
            refusal = erasing.refusal(tx, run, by, reason)
            return refusal or erasing.erase(tx, self._engine.catalog, run, by, reason)

        ended = self._run(work)
        if isinstance(ended, str):
            raise Conflict(ended)
        erasing.add_to_journal(self._engine.settings.home, self._tenant, ended[0].id)
        wait_until_executors_know(ended)
        erasing.sweep_reports(self._engine, self._tenant)
        if (erased := self.erasure(thread_id)) is None:
            raise Conflict(f"Thread '{thread_id}' is erased, off the record. Verify the log.")
        return erased

    def erasure(self, thread_id: str) -> Erasure | None:
        """Return the account of the thread's erasure, or None if it has not been erased."""
        return self._run(lambda tx: erasing.tombstone(tx, runs.require(tx, thread_id)))

    def redactions(self, thread_id: str) -> list[Redaction]:
        """What has been taken out of a thread that stays."""
        return self._run(lambda tx: events.redactions_of(tx, runs.require(tx, thread_id).id))

    def notices(self, thread_id: str) -> list[str]:
        """For whoever looks at a thread: its holds, redactions or erasure, a sentence each."""
        erased = self.erasure(thread_id)
        over = self._run(lambda tx: retention.holds_over(tx, runs.require(tx, thread_id)))
        # Whoever sees a child may not see its ancestors, and so is not told their reasons.
        inherits = not erased and any(hold.thread_id != thread_id for hold in over)
        return [
            *([f"It was {erased.described()}"] if erased else []),
            *(f"It is {hold.described()}" for hold in over if hold.thread_id == thread_id),
            *(["It is kept by a legal hold on a thread that it follows from."] if inherits else []),
            *(f"It is no longer whole: {each.described()}." for each in self.redactions(thread_id)),
        ]

    def search(self, *names: str) -> list[Mention]:
        """The threads that mention any of these: whole words, in any case. It is not logged."""
        return searching.search(self._engine, self._tenant, names)

    def _change_policy(self, workflow: str | None, policy: Policy | None, actor: Actor) -> None:
        def work(tx: Transaction) -> None:
            erasing.lock(tx)  # so that no erasure goes by a policy that has been replaced
            permissions.require_role(tx, actor, "change retention", ADMIN)
            before = next((p for p in retention.policies(tx) if p.workflow == workflow), None)
            if policy == before:
                return
            if policy:
                retention.save_policy(tx, policy)
            else:
                retention.drop_policy(tx, workflow)
            was, now = (each.model_dump() if each else None for each in (before, policy))
            tenant_log.append(tx, RetentionChanged(actor, before=was, after=now))

        self._run(work)

    def _run(self, work: Callable[[Transaction], T]) -> T:
        return self._engine.database.run(self._tenant, work)


def _workflow(name: str | None) -> str | None:
    return None if name is None else checked_name(name, "workflow")


def _check_days(days: int | None) -> None:
    if days is not None and (type(days) is not int or not 0 <= days <= _MOST_DAYS):
        raise InvalidInput(f"{days!r} is not an age. Give whole days, from 0 to {_MOST_DAYS:,}.")


def _reason(text: str) -> str:
    if not isinstance(text, str) or not 0 < len(text.strip()) <= _LONGEST_REASON:
        raise InvalidInput(f"The record needs a reason. Give up to {_LONGEST_REASON} characters.")
    return text.strip()
