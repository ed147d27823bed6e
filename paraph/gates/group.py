"""`app.gates`: finding gates and taking them up. Deciding is `app.decide`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import get_args

from paraph.accounts import permissions
from paraph.accounts.queries import users
from paraph.accounts.types import ADMIN, REVIEWER, User, same_person
from paraph.errors import Conflict, Forbidden, InvalidInput
from paraph.gates import authority
from paraph.gates.queries import gates, queue
from paraph.gates.queries.gates import GateRow, require_gate
from paraph.gates.queries.queue import Order, Selection, View
from paraph.gates.types import Gate
from paraph.runs.events.gates import GateHandedOver, GateMessageSent, Handover, MessageKind
from paraph.runs.labels import checked_labels
from paraph.runs.queries import events, runs
from paraph.settings import Settings
from paraph.state.sign_offs import Actor
from paraph.state.text import check_names, one_line
from paraph.storage.database import Database, Transaction


class Gates:
    def __init__(self, database: Database, settings: Settings, tenant: str) -> None:
        self._database, self._settings, self._tenant = database, settings, tenant

    def get(self, gate_id: str) -> Gate:
        """Return any gate, open or closed."""
        return self._database.run(
            self._tenant, lambda tx: require_gate(tx, gate_id).gate, snapshot=True
        )

    def find(
        self,
        *,
        thread_id: str | None = None,
        workflow: str | None = None,
        role: str | None = None,
        search: str | None = None,
        actor: str | Actor | None = None,
        view: View = "all",
        order: Order = "age",
        after: str | None = None,
        limit: int | None = 1000,
        labels: Mapping[str, str] | None = None,
    ) -> list[Gate]:
        """List open gates. For the next page, pass the last one's id as `after`.

        Args:
            search: Part of a gate's title, or a whole gate id, thread id or label's value.
            actor: Lists only what this person may see, and leaves out the gates that
                `distinct_from` keeps from them. `mine` and `roles` need one.
            view: `mine` is what they have claimed or been asked; `roles` is what they could take.
            labels: Lists only the gates of runs that have all of these.
        """
        check_filters(limit, workflow=workflow, role=role, gate=after)
        if order not in get_args(Order):
            raise InvalidInput(f"There is no order {order!r}. Use {', '.join(get_args(Order))}.")

        def read(tx: Transaction) -> list[Gate]:
            seen = _selection(tx, actor, view, search, labels)
            run_id = None if thread_id is None else runs.require(tx, thread_id).id
            wanted = replace(seen, run_id=run_id, workflow=workflow, role=role)
            return queue.page(tx, wanted, order, after, limit)

        return self._database.run(self._tenant, read, snapshot=True)

    def count(
        self,
        *,
        search: str | None = None,
        actor: str | Actor | None = None,
        view: View = "all",
        limit: int | None = None,
        labels: Mapping[str, str] | None = None,
    ) -> int:
        """Count the open gates that `find` would list, stopping at `limit`."""
        check_filters(limit)

        def read(tx: Transaction) -> int:
            return queue.count(tx, _selection(tx, actor, view, search, labels), limit)

        return self._database.run(self._tenant, read, snapshot=True)

    def claim(self, gate_id: str, *, actor: str | Actor) -> Gate:
        """Keep others from deciding the gate until the claim lapses. Claiming again renews it."""
        claimer = Actor.of(actor)

        def change(tx: Transaction, row: GateRow) -> None:
            name = authority.require_decider(tx, claimer, row.gate)
            authority.require_unclaimed(row.gate, name)
            self._hand_to(tx, row, name, "claimed", claimer)

        return self._change(gate_id, change)

    def release(self, gate_id: str, *, actor: str | Actor) -> Gate:
        """Give up one's own claim, or as an administrator, anyone's."""
        releaser = Actor.of(actor)

        def change(tx: Transaction, row: GateRow) -> None:
            _require_holder_or_admin(tx, releaser, row.gate)
            if row.gate.claimed_by:
                self._hand_to(tx, row, None, "released", releaser)

        return self._change(gate_id, change)

    def reassign(self, gate_id: str, to: str, *, actor: str | Actor) -> Gate:
        """Claim the gate for someone else, who must be able to decide it."""
        assigner, assignee = Actor.of(actor), Actor.of(to)

        def change(tx: Transaction, row: GateRow) -> None:
            _require_holder_or_admin(tx, assigner, row.gate)
            if permissions.user_of(tx, assigner) and not permissions.user_of(tx, assignee):
                raise InvalidInput(f"There is no user {to!r}. Check the name.")
            name = authority.require_decider(tx, assignee, row.gate)
            self._hand_to(tx, row, name, "reassigned", assigner)

        return self._change(gate_id, change)

    def ask(self, gate_id: str, question: str, *, actor: str | Actor) -> Gate:
        """Put a question to the run's submitter. The gate stays open, and claimed by the asker."""
        asker = Actor.of(actor)

        def change(tx: Transaction, row: GateRow) -> None:
            name = authority.require_decider(tx, asker, row.gate)
            authority.require_unclaimed(row.gate, name)
            if row.gate.submitter is None:
                raise InvalidInput(f"Thread '{row.gate.thread_id}' has no submitter to ask.")
            if _say(tx, row, "question", asker, name, question):
                queue.claim(tx, row.gate.id, name, self._settings.claim_seconds)

        return self._change(gate_id, change)

    def reply(self, gate_id: str, answer: str, *, actor: str | Actor) -> Gate:
        """Answer a question as the submitter, or as someone who gave the thread a turn.

        The gate goes back to whoever asked.
        """
        replier = Actor.of(actor)

        def change(tx: Transaction, row: GateRow) -> None:
            gate = row.gate
            user = permissions.user_of(tx, replier)
            if not authority.is_submitter(tx, row, replier.name):
                raise Forbidden(f"Only the submitter of thread '{gate.thread_id}' can reply.")
            name = user.name if user else replier.name
            if gate.submitter and same_person(name, gate.submitter):
                name = gate.submitter  # An unregistered name keeps the spelling that the run has.
            if not _say(tx, row, "answer", replier, name, answer):
                return
            if not gate.asked:
                raise Conflict(f"Gate {gate.id} has no question waiting for a reply.")
            back_to = gate.claimed_by or gate.messages[-1].actor
            queue.claim(tx, gate.id, back_to, self._settings.claim_seconds)

        return self._change(gate_id, change)

    def _change(self, gate_id: str, change: Callable[[Transaction, GateRow], None]) -> Gate:
        def work(tx: Transaction) -> Gate:
            _, row = gates.lock_and_reread(tx, require_gate(tx, gate_id))
            if (status := "expired" if row.has_lapsed else row.status) != "open":
                raise Conflict(f"Gate {gate_id} is {status}. Take another from the queue.")
            change(tx, row)
            return require_gate(tx, gate_id).gate

        return self._database.run(self._tenant, work)

    def _hand_to(
        self, tx: Transaction, row: GateRow, name: str | None, how: Handover, actor: Actor
    ) -> None:
        queue.claim(tx, row.gate.id, name, self._settings.claim_seconds)
        before = row.gate.claimed_by
        events.append(tx, row.run_id, GateHandedOver(row.gate.id, how, actor, before, to=name))


def check_filters(limit: int | None, **names: str | None) -> None:
    if limit is not None and (type(limit) is not int or not 0 <= limit < 2**31):
        raise InvalidInput(f"The limit {limit!r} is not a count. Give a whole number, or None.")
    check_names(**names)


def _selection(
    tx: Transaction,
    actor: str | Actor | None,
    view: View,
    search: str | None,
    labels: Mapping[str, str] | None,
) -> Selection:
    if view not in get_args(View) or (actor is None and view in ("mine", "roles")):
        raise InvalidInput(f"Use a view from {', '.join(get_args(View))}, and say whose it is.")
    user = None
    if actor is not None:
        viewer = Actor.of(actor)
        unregistered = User(name=viewer.name, roles=frozenset({REVIEWER}))
        user = permissions.user_of(tx, viewer) or unregistered
    followed_up = []
    if user and view == "mine":
        asked = queue.asked_after_a_turn(tx)
        followed_up = [run for run in asked if authority.gave_a_turn(tx, run, user.name)]
    # Titles are stored as one line, so the search text must be one too.
    return Selection(
        search=one_line(search or "", 200),
        view=view,
        user=user,
        followed_up=followed_up,
        labels=checked_labels(labels),
        stands_in_for=users.roles_of_disabled(tx) if user and user.has(REVIEWER) else (),
    )


def _require_holder_or_admin(tx: Transaction, actor: Actor, gate: Gate) -> None:
    user = permissions.user_of(tx, actor)
    if not (user and user.has(ADMIN)):
        authority.require_unclaimed(gate, authority.require_decider(tx, actor, gate))


def _say(
    tx: Transaction, row: GateRow, kind: MessageKind, actor: Actor, name: str, text: str
) -> bool:
    """Add a message to the gate. Return False, and add nothing, if it repeats the last one."""
    if not isinstance(text, str) or not text.strip():
        raise InvalidInput(f"The {kind} is empty. Write one.")
    if [(m.kind, m.actor, m.text) for m in row.gate.messages[-1:]] == [(kind, name, text)]:
        return False
    queue.add_message(tx, row, kind, name, text)
    events.append(tx, row.run_id, GateMessageSent(row.gate.id, kind, actor, text))
    return True
