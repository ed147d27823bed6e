"""The promises about timers, signals and deadlines."""

from datetime import datetime

from paraph.runs.position import Position
from tests.promises.checks import check
from tests.promises.model import ENDED
from tests.promises.wait_model import WaitModel
from tests.promises.waits import Sleep, WaitFor


@check
def each_wait_ends_as_its_time_and_its_signals_say(look):
    """This also brings the model's waits up to date, so it precedes the checks that use them.

    The engine chooses the order of things that race. Each must be lawful in the order chosen.
    """
    mailbox = look.run.mailbox
    for wait in mailbox.waits.values():
        wait.voided.clear()
    for event in look.run.view.news:
        if event.kind == "signal.received":
            _receive(look, event.content)
        elif event.kind == "wait.began":
            _begin(look, event.content)
        elif event.kind.startswith("wait."):
            _end(look, event.kind.removeprefix("wait."), event.content)
    for sending in mailbox.sent.values():
        if not sending.in_doubt:
            assert bool(sending.replies) == (sending in mailbox.recorded), (
                f"{sending} was {'accepted and lost' if sending.replies else 'refused and stored'}"
            )
        assert all(reply.late == sending.late for reply in sending.replies), "the replies differ"
    kept = mailbox.kept
    wanted = [(it.key, it.value, "kept" if it in kept else "taken") for it in mailbox.recorded]
    found = [(it.key, it.value, it.status) for it in look.run.view.signals]
    assert found == wanted, f"signals lists {found}, and should list {wanted}"


def _receive(look, said):
    mailbox = look.run.mailbox
    sending = mailbox.sent[said["key"]]
    assert sending not in mailbox.recorded, f"{sending} was recorded twice"
    assert (said["name"], said["value"]) == (sending.name, sending.value), f"{sending} has changed"
    sending.at, sending.late = look.when(datetime.fromisoformat(said["at"])), said["late"]
    may, must = mailbox.lateness(sending.name, sending.at)
    assert may or not sending.late, f"{sending} was called late, and no time-out had beaten it"
    assert sending.late or not must, f"{sending} lost to a time-out, and its sender was not told"
    mailbox.recorded.append(sending)


def _begin(look, said):
    mailbox, position = look.run.mailbox, Position.parse(said["position"])
    block, stated = look.run.design.block_of(position[-1].node), said.get("until")
    until = stated and look.office.read(datetime.fromisoformat(stated))
    wait, old = WaitModel(position, block, until), mailbox.waits.get(position)
    assert old is None or old.status == "moved", f"{old} began twice"
    moved = [it for it in mailbox.waits.values() if it.status == "moved" and it.site == wait.site]
    if block.span is None or block.given_as == "time":
        assert until == block.span, f"{wait} should end at {block.span}"
    elif not moved:
        assert look.began_at <= until - block.span <= look.office.now, f"{wait} has a wrong end"
    else:
        _check_the_time_served(look, wait, moved)
    if moved:
        wait.owed = [sending for sending in mailbox.recorded if not sending.late]
    wait.voided = old.voided if old else []
    mailbox.waits[position] = wait


def _check_the_time_served(look, wait, moved):
    """A wait keeps it over a move, but never counts from before a decision that precedes it."""
    run, here, span = look.run, wait.position, wait.block.span

    def before(others):
        return [it for it in others if it.position[0] == here[0] and it.position.precedes(here)]

    gates = [gate for gate in before(run.gates.values()) if gate.closed_as != "superseded"]
    decided = [ballot.at + span for gate in gates for ballot in gate.recorded]
    earliest = max([min(it.until for it in moved), *decided])
    may_restart = before([*run.gates.values(), *run.mailbox.waits.values()])
    latest = look.office.now + span if may_restart else max(it.until for it in moved)
    assert earliest <= wait.until <= latest, f"{wait} should end between {earliest} and {latest}"


def _end(look, ending, said):
    run, mailbox = look.run, look.run.mailbox
    wait = mailbox.waits[Position.parse(said["position"])]
    if ending == "moved":
        # An entry is written once more when its wait carries on at another step of its subgraph.
        assert look.logged("run.moved") or wait.status == "moved", f"{wait} began again unmoved"
        wait.voided.append((wait.status, wait.taken))
        wait.status, wait.taken = ending, None
        return
    assert wait.status == "open", f"{wait} ended again, as {ending}"
    first = mailbox.next_for(wait)
    if ending == "signalled":
        taken = mailbox.recorded[said["number"] - 1]
        assert taken is first, f"{wait} took {taken}, and should have taken {first}"
        wait.taken = taken
    elif ending == "withdrawn":
        assert run.was_rejected, f"{wait} was withdrawn for no reason"
    else:
        assert ending == ("timed_out" if wait.block.signal else "elapsed"), f"{wait} was {ending}"
        assert wait.is_due(look.office.now), f"{wait} ended early, at {look.office.now}"
        assert first is None, f"{wait} timed out, although {first} had come in time"
    wait.status = ending


@check
def a_run_passes_a_wait_as_it_ended(look):
    """The node after each wait reports that it ran, and what it was handed."""
    for fact in look.new_facts("node", "timed out"):
        if not isinstance(block := look.block(fact), Sleep | WaitFor):
            continue
        *scope, here = fact.details["position"]
        before = here._replace(node=f"{block.name}_wait", step=here.step - 1)
        wait = look.run.mailbox.waits.get(Position((*scope, before)))
        assert wait, f"the run passed {block.name} without waiting"
        if fact.kind == "timed out" or isinstance(block, Sleep):
            seen = ("timed_out" if block.signal else "elapsed", None)
        else:
            seen = ("signalled", fact.details["papers"][block.into])
        endings = [(wait.status, wait.taken), *wait.voided]
        assert seen in [(status, taken and taken.value) for status, taken in endings], (
            f"the node after {wait} saw {seen}"
        )


@check
def no_run_starts_before_its_time(look):
    if look.office.now < look.run.not_before:
        assert not look.office.world.facts[look.run.thread], "a node ran before the run's time"
        assert not look.run.gates and not look.run.mailbox.waits, "it began before its time"


@check
def a_run_takes_on_due_only_when_its_gate_has_expired(look):
    for fact in look.new_facts("lapsed"):
        gates = [gate for gate in look.run.gates.values() if gate.block is look.block(fact)]
        assert any(gate.status == "expired" and gate.lane == fact.lane for gate in gates), (
            f"the run took the on_due of {fact.node}, which had not expired"
        )


@check
def nothing_is_stuck(look):
    """Promise 9. A run that waits says for whom or what, and none of that has come."""
    run, now, (act, *_) = look.run, look.office.now, look.turn.acts
    if run.status == "waiting":
        _check_what_it_waits_for(look)
    if run.status in ENDED:
        assert not run.open_gates, f"the run is {run.status}, and has an open gate"
        assert not run.view.run.waits, f"the run is {run.status}, and still waits"
    if run.status == "running":
        assert run.lease_until, "the run is held, and no process has crashed"
    if act.drives and look.turn.undisturbed:
        held = run.status == "running" and now < run.lease_until
        assert held or run.status not in ("queued", "running"), f"it was left {run.status}"
        assert not run.is_due(now), f"it was left waiting at {now}, past {run.wake_time}"


def _check_what_it_waits_for(look):
    run, office = look.run, look.office
    named = run.view.run.waits
    assert run.open_gates or named, "the run waits, and for no person, signal or time"
    if run.undoing:
        assert all(wait.kind == "call" for wait in named), f"a cancelled run waits for {named}"
        return
    wanted = [(wait.position.name, wait.block.signal, wait.until) for wait in run.mailbox.open]
    if not (run.gates or run.mailbox.waits):
        wanted = [("", None, run.not_before)]
    found = [(wait.node, wait.signal, wait.until and office.read(wait.until)) for wait in named]
    assert sorted(found, key=str) == sorted(wanted, key=str), f"it names {found}, not {wanted}"
    for wait in run.mailbox.open:
        assert not run.mailbox.next_for(wait), f"{wait} still waits, and its signal has come"
