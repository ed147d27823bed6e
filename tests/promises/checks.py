"""The promises of docs/guarantees.md, held against the model after every turn.

To add a check, write a function of a `Look` under `@check`. `wait_checks.py` and `undo_checks.py`
have more, which run after these.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import timedelta

from paraph import Conflict, Forbidden, InvalidInput, NotFound
from tests.promises.blocks import BAD_WRITES, Gate, Question
from tests.promises.case import MOST
from tests.promises.graphs import marks
from tests.promises.model import GateModel
from tests.promises.office import LEASE

CHECKS = []


@dataclass
class Look:
    """A run just after a turn."""

    office: object
    run: object
    turn: object
    began: int
    """The world's tick when the turn began."""
    began_at: timedelta
    """How far the clock had been advanced by then."""

    def when(self, moment):
        """Read a time from the record. That can only choose among the times of this turn."""
        time = self.office.read(moment)
        assert self.began_at <= time <= self.office.now, f"{time} is not a time of this turn"
        return time

    def facts(self, *kinds):
        return self.office.world.of(self.run.thread, *kinds)

    def new_facts(self, *kinds):
        return [fact for fact in self.facts(*kinds) if fact.tick > self.began]

    def block(self, fact):
        return self.run.design.block_of(fact.node)

    def logged(self, kind):
        return any(event.kind == kind for event in self.run.view.news)


def check(function=None, *, erased_too=False):
    """Checks run in the order written. Most need a record, which an erased run no longer has."""
    if function is None:
        return lambda function: check(function, erased_too=erased_too)
    CHECKS.append((function, erased_too))
    return function


def check_promises(look):
    for function, erased_too in CHECKS:
        if erased_too or look.run.status != "erased":
            function(look)


@check(erased_too=True)
def callers_are_told_the_truth(look):
    for act in look.turn.acts:
        if not look.turn.undisturbed:
            # Another act may have got in first, and that can give any of these reasons.
            only_drives = act.drives and act.points != "cancel"
            allowed = () if only_drives else (Conflict, Forbidden, InvalidInput, NotFound)
        else:
            allowed = (*act.must_refuse, *act.may_refuse)
            assert act.error or not act.must_refuse, (
                f"{act.kind} was accepted, although {' and '.join(act.must_refuse.values())}"
            )
        assert act.error is None or isinstance(act.error, allowed), f"wrongly refused: {act}"


@check
def a_cancel_does_what_was_asked(look):
    """This also notes in the model a cancel whose caller crashed, and whether undoing goes on."""
    run, kinds = look.run, {act.kind for act in look.turn.acts}
    was_undoing = run.undoing
    for event in run.view.news:
        if event.kind == "run.undoing":
            assert "cancel with undo" in kinds, "the run is undone, and nobody asked for that"
            run.undoing = run.owes_undo = True
            run.lease_until = look.office.now + LEASE
        elif event.kind == "run.cancelled":
            assert run.undoing or kinds & {"cancel", "cancel with undo"}, "nobody cancelled it"
            # A plain cancel gives up an undoing that has stopped to ask a person.
            run.undoing, run.owes_undo = False, "cancel" not in kinds
            if was_undoing and kinds == {"cancel"}:
                assert look.logged("gate.withdrawn"), "a second cancel cut the undoing short"
        else:
            continue
        run.stopped_as = run.stopped_as or "cancelled"
        run.stopped_tick = run.stopped_tick or look.office.world.tick()
    if kinds == {"cancel with undo"} and look.turn.acts[0].told == "accepted":
        run.owes_undo = True


@check
def each_gate_has_the_outcome_that_its_ballots_give(look):
    """Promise 3. This also brings the model's gates up to date, so it precedes those that use them.

    The engine chooses the order of ballots that race. Each must be lawful in the order chosen.
    """
    run, office = look.run, look.office
    for gate in run.view.gates.values():
        if gate.id not in run.gates:
            block = run.design.block_of(gate.node)
            position, opened = run.view.story.positions[gate.id], look.when(gate.opened_at)
            run.gates[gate.id] = GateModel(gate, block, position, office.world.tick(), opened)
        model = run.gates[gate.id]
        for decision in gate.decisions[len(model.recorded) :]:
            ballot = run.ballots[decision.comment]
            assert ballot.gate is model, f"{ballot} reached another gate"
            assert ballot not in model.recorded, f"{ballot} was recorded twice"
            assert (decision.actor, decision.action) == (ballot.actor, ballot.action)
            # The clock may have moved while the ballot was on its way.
            ballot.overdue = model.overdue(look.when(decision.at))
            broken = [reason for _, reason in model.objections(ballot)]
            assert not broken, f"{ballot} was recorded, although {' and '.join(broken)}"
            ballot.at = look.when(decision.at)
            model.record(ballot)
        # Undoing asks again what an earlier cancel has withdrawn.
        may_close = not model.closed_as or (look.logged("run.undoing") and not model.outcome)
        if gate.status not in ("open", "decided", model.closed_as) and may_close:
            model.closed_as, model.closed_tick = gate.status, office.world.tick()
        votes = [vote.actor for vote in gate.votes]
        found = (gate.status, gate.outcome, (gate.role, gate.quorum), votes, model.read(gate))
        wanted = (model.status, model.outcome, model.terms(), model.voters, model.content)
        assert found == wanted, f"gate {gate.id} stands at {found}, and should at {wanted}"
    for ballot in run.ballots.values():
        if ballot.told != "nothing":
            recorded = ballot in ballot.gate.recorded
            assert recorded == (ballot.told == "accepted"), f"{ballot} was {ballot.told}"


@check
def makers_and_checkers_are_kept_apart(look):
    """The last check holds each ballot to `barred`, which this one brings up to date."""
    for gate in look.run.open_gates:
        gate.barred, shown = look.run.surely_barred(gate), set(look.run.view.gates[gate.id].barred)
        assert gate.barred <= shown <= look.run.perhaps_barred(gate), (
            f"gate {gate.id} bars {shown}, and should bar {gate.barred}"
        )


@check
def gates_close_only_for_a_reason(look):
    run = look.run
    rejected = [gate for gate in run.gates.values() if gate.outcome == "reject"]
    for gate in run.gates.values():
        if gate.closed_as == "superseded" and gate.closed_tick > look.began:
            asked_again = gate.kind == "unknown_outcome" and look.logged("run.undoing")
            assert asked_again or look.logged("run.moved"), f"gate {gate.id} was superseded"
            assert gate.outcome != "reject", f"a move undid the rejection at gate {gate.id}"
        if gate.closed_as == "expired" and gate.closed_tick > look.began:
            assert gate.has_lapsed(look.office.now), f"gate {gate.id} expired before its deadline"
        if gate.closed_as == "withdrawn":
            assert run.stopped_as or (rejected and gate.kind != "unknown_outcome"), (
                f"gate {gate.id} was withdrawn for no reason"
            )


@check
def a_rejection_withdraws_the_other_gates(look):
    ballot = look.turn.acts[0].ballot
    rejected = ballot and ballot.action == "reject" and ballot.told == "accepted"
    rejected = rejected and isinstance(ballot.gate.block, Gate)  # That of a tool ends nothing.
    if rejected and look.turn.undisturbed and ballot.gate.block.outermost:
        left = [gate.id for gate in look.run.open_gates if gate.kind != "unknown_outcome"]
        assert not left, f"the gates {left} are open after a rejection"


@check
def a_run_passes_a_gate_with_what_was_decided(look):
    """Promise 3. The node after each gate reports what it was handed."""
    for fact in look.new_facts("node"):
        block, seen = look.block(fact), dict(fact.details["content"])
        if not isinstance(block, Gate | Question):
            continue
        gates = _gates_before(look, block, fact)
        passed = [gate for gate in gates if gate.outcome in ("approve", "answer")]
        assert passed, f"the run passed {block.name} without a decision"
        if block.shared:  # A parallel branch may have edited the state in the same step.
            continue
        if isinstance(block, Question):
            decided = {"amount": passed[-1].votes[-1].answer}
        else:
            sign_off = fact.details["signed"]
            (gate,) = [gate for gate in passed if gate.id == sign_off.gate_id]
            assert [each.actor for each in sign_off.decisions] == gate.voters, "wrong signers"
            decided = dict(gate.content)
        if look.run.rewritten:
            del decided["amount"]
        assert decided.items() <= seen.items(), f"{block.name} decided {decided}, and let in {seen}"


def _gates_before(look, block, fact):
    """Return the block's gates that had opened in the fact's lane, and that no move had voided."""
    return [
        gate
        for gate in look.run.gates.values()
        if gate.block is block and gate.lane == fact.lane and gate.tick < fact.tick
        if gate.closed_as != "superseded" or gate.closed_tick > look.began
    ]


@check
def an_answer_reaches_only_its_own_question(look):
    """Promise 3, for plain interrupts."""
    visits = defaultdict(set)
    given = {ballot.answer: ballot for ballot in _recorded(look) if isinstance(ballot.answer, str)}
    for fact in look.facts("answered"):
        question, answer = fact.details["question"], fact.details["answer"]
        gate = given[answer].gate
        assert (gate.block.name, gate.first_shown["question"]) == (fact.node, question), (
            f"the answer to {gate.first_shown['question']!r} reached {question!r}"
        )
        visits[answer].add(fact.visit)
        assert len(visits[answer]) == 1, f"one answer served {visits[answer]}"


def _recorded(look):
    return [ballot for gate in look.run.gates.values() for ballot in gate.recorded]


@check
def what_is_sent_was_signed(look):
    """Promise 5. Each call needs its gates' latest decision, on this content, and unspent."""
    for call in look.new_facts("call"):
        key, sent = call.details["key"], call.details["content"]
        for block in look.block(call).after:
            gates = _gates_before(look, block, call)
            # A move in this very turn may have come before the call or after it.
            latest = [*gates[-1:], *[gate for gate in gates if gate.closed_as != "superseded"][-1:]]
            signed = [
                gate
                for gate in latest
                if gate.outcome == "approve" and gate.votes[-1].tick < call.tick
                if gate.content.items() <= sent.items()
            ]
            assert signed, (
                f"{call.node} sent {sent}, and {block.name} had last decided "
                f"{[(gate.outcome, gate.content) for gate in latest[:1]]}"
            )
            # The clock may jump between the check and the call, but that was within this turn.
            assert not signed[0].is_stale(look.began_at), f"{call.node} used a stale approval"
            if block.maker in look.block(call).after and look.turn.undisturbed:
                maker = _gates_before(look, block.maker, call)[-1]
                both = set(maker.voters) & set(signed[0].voters)
                assert not both, f"{call.node} acted, with {both} as both maker and checker"
            if call.details["trouble"] != "not sent":
                used_by = signed[0].used_by.setdefault(call.node, key)
                assert used_by == key, f"{call.node} used the approval {signed[0].id} twice"


def _attempts(look):
    """Return the calls that may have taken effect, for each execution of an effect."""
    attempts = defaultdict(list)
    for call in look.facts("call"):
        if call.details["trouble"] != "not sent":
            attempts[call.visit].append(call)
    return attempts


@check
def no_effect_is_repeated(look):
    """Promise 4."""
    owners = {}
    for visit, calls in _attempts(look).items():
        (key, *others) = {call.details["key"] for call in calls}
        assert not others, f"{visit} was called under several keys"
        assert owners.setdefault(key, visit) == visit, f"{visit} has the key of {owners[key]}"
        settled = look.run.settlements(key)
        for number, call in enumerate(calls):
            said = [ballot.action for ballot in settled if ballot.tick < call.tick]
            assert "confirm" not in said, f"{visit} was called after a person confirmed it"
            if not look.block(call).idempotent:
                assert number <= said.count("retry"), f"{visit} was called again, unasked"


@check
def no_doubt_is_buried(look):
    """Promise 4. A call that may have acted ends with its result, or before a person."""
    # A driver that is taken over here has frozen by the database's clock alone. By its own it has
    # just seen its lease, so it may still start a handler, whose output is then refused.
    taken_over = any(act.kind == "take over" for act in look.turn.acts)
    handlers = [] if taken_over else look.new_facts("handler")
    for visit, calls in _attempts(look).items():
        settled = [ballot.tick for ballot in look.run.settlements(calls[0].details["key"])]
        for handler in handlers:
            if handler.visit == visit and (before := [c for c in calls if c.tick < handler.tick]):
                assert any(before[-1].tick < tick < handler.tick for tick in settled), (
                    f"the handler of {visit} ran while its outcome was in doubt"
                )
        if look.run.status == "done" and " ".join(visit) not in look.run.view.run.state.trail:
            assert any(tick > calls[-1].tick for tick in settled), (
                f"the run is done, and nobody was asked whether {visit} took effect"
            )


@check(erased_too=True)
def nothing_begins_after_a_cancel(look):
    """Work in flight may begin. Work is not in flight if its branch was seen busy since."""
    run = look.run
    if run.stopped_as or run.status in ("cancelled", "erased"):
        is_undoing = run.undoing and run.stopped_as == "cancelled" and run.status != "done"
        assert is_undoing or run.status == run.stopped_as, (
            f"the run is {run.status}, not {run.stopped_as}"
        )
        late = [
            fact for fact in look.office.world.facts[run.thread] if fact.tick > run.stopped_tick
        ]
        for number, fact in enumerate(late):
            if fact.details.get("begins") and not (fact.kind == "undo" and run.undo_asked):
                busy = [other for other in late[:number] if other.shares_strand_with(fact)]
                assert not busy, f"the {fact.kind} {fact.node} began after the run was {run.status}"


@check
def nothing_is_lost(look):
    """Promise 1. What a node was handed had been stored, and a run that is done skipped nothing."""
    run, trail = look.run, look.run.view.run.state.trail
    assert len(set(trail)) == len(trail), f"{Counter(trail).most_common(1)} was taken in twice"
    for fact in look.facts("node"):
        if look.block(fact).outermost:
            lost = set(fact.details["trail"]) - set(trail)
            assert not lost, f"{fact.node} was handed {lost}, which the run no longer has"
    expired = any(gate.status == "expired" for gate in run.gates.values())
    if run.status == "done" and not (run.was_rejected or expired):
        left = {tuple(each.split()[:2]) for each in trail}
        skipped = set(marks(run.design.sequence, run.thread, left)) - left
        assert not skipped, f"the run is done, and never finished {sorted(skipped)}"


@check
def no_invalid_state_is_stored(look):
    """Promise 6."""
    state = look.run.view.run.state
    assert type(state.amount) is int and 0 <= state.amount <= MOST, f"amount is {state.amount!r}"
    assert state.notes is None, "a value that is too deep was stored"


@check
def a_verdict_is_about_what_was_judged(look):
    judged = {fact.details["value"] for fact in look.facts("criticised")}
    drafts = [dict(fact.details["draft"]) for fact in look.new_facts("node")]
    drafts.append(dict(look.run.view.run.state.price))
    for gate in look.run.view.gates.values():
        if gate.kind == "approval" and "price" in gate.shows:
            drafts.append(gate.shows["price"])
            if "price" in look.run.gates[gate.id].edited:
                assert drafts[-1]["status"] == "edited", f"an edited draft is {drafts[-1]}"
    for draft in drafts:
        if draft["status"] in ("agreed", "disputed"):
            assert draft["value"] in judged, f"the critic never saw {draft}"


@check
def a_run_fails_if_and_only_if_its_code_did(look):
    run, bugs = look.run.view.run, look.new_facts("bug")
    troubled = bugs + [call for call in look.new_facts("call") if call.details["trouble"]]
    if bugs and look.turn.undisturbed:
        assert run.status == "failed", f"{bugs[0].node} {bugs[0].details}, yet is {run.status}"
    for event in look.run.view.news:
        if event.kind == "run.failed":
            error = event.content["error"]
            blamed = [fact for fact in troubled if fact.node in error]
            assert blamed, f"the run failed through no fault of its own: {error}"
            fields = [BAD_WRITES.get(fact.details["trouble"], [""]) for fact in blamed]
            assert any(name in error for each in fields for name in each), f"no field in: {error}"
