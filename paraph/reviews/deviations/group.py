"""`app.deviations`: asking approvers, their decisions, and the conditions of an approval."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from paraph.engine.children import cancel_child, start_child
from paraph.engine.engine import Engine
from paraph.errors import Conflict, InvalidInput, NotFound
from paraph.gates.types import Gate
from paraph.reviews.corrections import Correction
from paraph.reviews.deviations import asking, queries, terms
from paraph.reviews.deviations.referrals import contract_of
from paraph.reviews.deviations.standing import Standings
from paraph.reviews.deviations.types import DEVIATION, Condition, Deviation, Referral, Waiver
from paraph.reviews.documents.types import Document
from paraph.reviews.group import is_sign_off
from paraph.reviews.state import Review
from paraph.reviews.state_parts import DocumentRef
from paraph.reviews.workflow.pinned import document_of
from paraph.runs.queries import runs
from paraph.state.sign_offs import Action, Actor
from paraph.storage.database import Transaction

if TYPE_CHECKING:
    from paraph.app import Paraph

T = TypeVar("T")
Conditions = Iterable[Condition | Mapping[str, Any]]


class Deviations:
    def __init__(self, app: "Paraph", engine: Engine) -> None:
        self._app, self._engine, self._tenant = app, engine, app.tenant

    def of(self, thread_id: str) -> list[Deviation]:
        """The review's deviations, worst first, with how each stands."""
        review = self._app.reviews.state(thread_id)
        gate = self._read(lambda tx: queries.sign_off_of(tx, runs.require(tx, thread_id)))
        return self._at(gate, review) if gate else []

    def at(self, gate_id: str) -> list[Deviation]:
        """The same for the findings that one sign-off shows, which may have been sent back."""
        gate = self._app.gates.get(gate_id)
        self._app.reviews.shown(gate)  # It refuses any other gate.
        signed = self._app.reviews.state(gate.thread_id) if gate.outcome == "approve" else None
        return self._at(gate, signed)

    def ask(
        self,
        thread_id: str,
        *,
        actor: str | Actor,
        corrections: Mapping[str, Correction] | None = None,
        comment: str = "",
        again: Iterable[str] = (),
        revision: int | None = None,
    ) -> list[Deviation]:
        """Put the review's deviations in their approvers' queues. Its sign-off stays open.

        Args:
            corrections: Your own readings, which are first recorded at the sign-off as an edit.
            comment: A note for the approvers.
            again: Requirements whose deviation was refused, to ask about once more.
            revision: The sign-off's, as you saw it.
        """
        by, again = Actor.of(actor), frozenset([again] if isinstance(again, str) else again)
        if not isinstance(comment, str):
            raise InvalidInput("The comment is text. Write it as a string.")
        gate = self._read(lambda tx: asking.require_askable(tx, thread_id, by, again, revision))
        if corrections:
            edits = self._app.reviews.edits(gate.id, corrections)
            self._app.decide(
                gate.id, "edit", actor=by, comment=comment, edits=edits, revision=gate.revision
            )

        def plan(tx: Transaction) -> tuple[list[Deviation], dict[str, Referral]]:
            standings = Standings.at(tx, asking.open_sign_off(tx, thread_id))
            return standings.deviations, standings.to_ask(again)

        found, wanted = self._read(plan)
        if not (wanted or corrections or any(each.status == "waiting" for each in found)):
            raise InvalidInput(asking.why_nothing_to_ask(found))
        for child, referral in wanted.items():
            self._start(
                child, referral, by, comment, lambda tx: asking.open_sign_off(tx, thread_id)
            )
        self._tidy(thread_id, by)
        return self.of(thread_id)

    def accept(
        self,
        deviation: str,
        *,
        actor: str | Actor,
        reason: str,
        until: date | str | None = None,
        conditions: Conditions = (),
    ) -> Gate:
        """Accept a deviation, or confirm a correction, by its `thread_id` or `gate_id`.

        `until` is the waiver's last day, or "life". Confirming a correction takes none.
        """
        gate = self._gate(deviation)
        edits = self.edits(gate.id, until=until, conditions=conditions)
        return self._decide(gate, "approve", actor, reason, edits)

    def refuse(self, deviation: str, *, actor: str | Actor, reason: str) -> Gate:
        """Refuse it. The review then cannot be approved as it stands."""
        return self._decide(self._gate(deviation), "reject", actor, reason, {})

    def revoke(self, deviation: str, *, actor: str | Actor, reason: str) -> Gate:
        """Take back an acceptance with which no review has been approved yet.

        It is recorded as a later request and its refusal, whose gate is returned.
        """
        by, accepted = Actor.of(actor), self._gate(deviation)
        if not (isinstance(reason, str) and reason.strip()):
            raise InvalidInput("Revoking it needs a reason. Give one as the comment.")
        before = f"This revokes the acceptance in thread '{accepted.thread_id}'."
        for child, referral in self._read(lambda tx: asking.to_revoke(tx, accepted, by)).items():
            check = partial(asking.require_unsigned, thread_id=referral.review, accepted=accepted)
            self._start(child, referral.model_copy(update={"before": before}), by, "", check)
            refused = self.refuse(child, actor=by, reason=reason)
        return refused

    def edits(
        self, gate_id: str, *, conditions: Conditions = (), until: date | str | None = None
    ) -> dict[str, Any]:
        """The `edits` for `decide` that add conditions at a sign-off or a deviation, or end one."""
        gate, added = self._app.gates.get(gate_id), terms.conditions_in(conditions)
        edits: dict[str, Any] = {}
        if until is not None:
            if "until" not in gate.editable:
                raise InvalidInput(f"Gate {gate.id} is no deviation, so it takes no `until`.")
            edits["until"] = terms.end_in(until)
        if added:
            field = conditions_field(gate)
            shown = [Condition(**each) for each in gate.shows[field]]
            edits[field] = list(dict.fromkeys([*shown, *added]))
        return edits

    def referral(self, deviation: str) -> Referral:
        """What the approver is shown, by the deviation's `thread_id` or `gate_id`."""
        return Referral.model_validate(self._gate(deviation).shows["referral"])

    def document(self, deviation: str, name: str | None = None) -> Document:
        """The text of the contract, for its approver. In a dossier, name the document."""
        thread_id, pointer = self._pointer(deviation, name)
        return document_of(pointer, partial(self._app.attachment, thread_id))

    def original(self, deviation: str, name: str | None = None) -> bytes:
        """The same, as the file that was submitted."""
        thread_id, pointer = self._pointer(deviation, name)
        return self._app.attachment(thread_id, pointer.sha256)

    def _pointer(self, deviation: str, name: str | None) -> tuple[str, DocumentRef]:
        gate = self._gate(deviation)
        documents = Referral.model_validate(gate.shows["referral"]).documents
        named = [each for each in documents if name in (None, each.name)]
        if len(named) != 1:
            problem = InvalidInput if name is None else NotFound
            raise problem(f"Name one of the documents: {', '.join(d.name for d in documents)}.")
        return gate.thread_id, named[0]

    def _gate(self, deviation: str) -> Gate:
        gate = self._read(lambda tx: queries.gate_of(tx, str(deviation)))
        if gate is None or gate.workflow != DEVIATION:
            raise NotFound(
                f"There is no deviation {deviation!r}. `paraph deviations list THREAD` gives the "
                "ids of a review's."
            )
        return gate

    def _decide(
        self, gate: Gate, action: Action, actor: str | Actor, reason: str, edits: dict[str, Any]
    ) -> Gate:
        decided = self._app.decide(gate.id, action, actor=actor, comment=reason, edits=edits)
        self._app.resume(gate.thread_id, actor=actor)
        return decided

    def _start(
        self,
        thread_id: str,
        referral: Referral,
        by: Actor,
        note: str,
        check: Callable[[Transaction], Any],
    ) -> None:
        """`check` is called with the review locked, so it cannot be signed meanwhile."""
        review = referral.review
        referral = referral.model_copy(update={"asked_by": by.name, "note": note.strip()})
        try:
            start_child(
                self._engine,
                self._tenant,
                review,
                DEVIATION,
                {"referral": referral},
                thread_id=thread_id,
                actor=by,
                attachments=contract_of(referral, partial(self._app.attachment, review)),
                alongside=check,
            )
        except Conflict:
            if not self._read(lambda tx: runs.find(tx, thread_id)):
                raise  # Otherwise someone else has just asked the same.

    def _tidy(self, thread_id: str, by: Actor) -> None:
        """Withdraw what the corrections have made moot, and carry on what a crash has left."""

        def read(tx: Transaction) -> tuple[list[str], list[str]]:
            standings = Standings.at(tx, asking.open_sign_off(tx, thread_id))
            waiting = (each for each in standings.deviations if each.status == "waiting")
            return standings.moot(), [str(each.thread_id) for each in waiting if not each.gate_id]

        with suppress(Conflict):  # It has just been signed, which withdraws them all.
            moot, unopened = self._read(read)
            for child in moot:
                cancel_child(
                    self._engine, self._tenant, thread_id, child, actor=by, reason=queries.MOOT
                )
            for child in unopened:
                self._app.resume(child, actor=by)

    def _at(self, gate: Gate, review: Review | None) -> list[Deviation]:
        if review and (review.waivers or review.confirmations):
            return self._as_signed(gate.thread_id, review)
        return self._read(lambda tx: Standings.at(tx, gate).deviations)

    def _as_signed(self, thread_id: str, review: Review) -> list[Deviation]:
        """Go by what the review keeps, which outlives the erasure of an earlier round."""
        titles = {
            each.id: each.title for each in self._app.reviews.playbook(thread_id).requirements
        }
        consents = (*review.waivers, *review.confirmations)
        children = self._read(lambda tx: [runs.find(tx, each.thread_id) for each in consents])
        waived = {each.requirement for each in review.waivers}
        found = []
        for each, child in zip(consents, children, strict=True):
            name, is_waiver = each.requirement, isinstance(each, Waiver)
            # A requirement's conditions are listed once, with its waiver if it has one.
            listed = review.conditions if is_waiver or name not in waived else ()
            fields = {
                "title": titles[name],
                "kind": "deviation" if is_waiver else "correction",
                "fallback": None,
                "status": "accepted",
                "conditions": [it for it in listed if it.requirement == name],
                "carried_from": child.parent if child and child.parent != thread_id else None,
            }
            found.append(Deviation.model_validate(fields | dict(each)))
        return found

    def _read(self, query: Callable[[Transaction], T]) -> T:
        return self._engine.database.run(self._tenant, query, snapshot=True)


def conditions_field(gate: Gate) -> str:
    """Return the shown field in which the gate takes conditions."""
    field = "conditions" if gate.workflow == DEVIATION else "proposed_conditions"
    if field in gate.editable:
        return field
    if is_sign_off(gate):
        raise InvalidInput(asking.on_version_1(gate.thread_id, "takes no conditions"))
    raise InvalidInput(f"Gate {gate.id} is neither a sign-off nor a deviation. Give no conditions.")
