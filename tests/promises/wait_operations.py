"""Operations on runs that wait: sending signals, and letting their time come."""

from paraph import Conflict, InvalidInput
from tests.promises.blocks import VALID_FOR
from tests.promises.model import ENDED, SUBMITTER
from tests.promises.office import TICK
from tests.promises.operations import NO_EVENT, RESUMED, Act, operation, resuming
from tests.promises.wait_model import Sending


def _send(office, run, kind, sending):
    def call(app):
        was_in_doubt, sending.in_doubt = sending.in_doubt, True
        try:
            reply = app.signal(
                run.thread, sending.name, sending.value, key=sending.key, actor=SUBMITTER
            )
        except (Conflict, InvalidInput):
            sending.in_doubt = was_in_doubt
            raise
        sending.replies.append(reply)
        sending.in_doubt = False

    is_new = sending not in run.mailbox.recorded
    act = Act(kind, call, sending, ("signal.received" if is_new else NO_EVENT,), points="signal")
    if sending.name not in run.design.signals:
        act.must_refuse[InvalidInput] = "nothing waits for that name"
    if not (type(sending.value) is int and sending.value > 0):
        act.must_refuse[InvalidInput] = "the value is invalid"
    if run.status == "erased" or (is_new and (run.status in ENDED or run.undoing)):
        act.must_refuse[Conflict] = "the run has ended"
    if is_new and run.mailbox.lateness(sending.name, office.now)[0]:
        act.may_refuse = (Conflict,)
    return act


def _new(run, name, value=None):
    number = len(run.mailbox.sent) + 1
    sending = Sending(name, f"signal {number}", number if value is None else value)
    run.mailbox.sent[sending.key] = sending
    return sending


@operation(14, meanwhile=6)
def signal(office, run, dice):
    """Send what a wait is open for. Its time-out may have passed, with nobody there to notice."""
    if run.undoing or not (waits := [wait for wait in run.mailbox.open if wait.block.signal]):
        return None
    wait = dice.choice(waits)
    kind = "signal, late" if wait.is_due(office.now) else "signal"
    return _send(office, run, kind, _new(run, wait.block.signal))


@operation(2.5, meanwhile=4)
def signal_unasked(office, run, dice):
    """Send what the run may wait for later, or has stopped waiting for."""
    awaited = {wait.block.signal for wait in run.mailbox.open}
    if not (names := [name for name in run.design.signals if name not in awaited]):
        return None
    name = dice.choice(names)
    kind = "signal, late" if run.mailbox.lateness(name, office.now)[1] else "signal, early"
    return _send(office, run, kind, _new(run, name))


def signal_anything(office, run, dice):
    """It is for the middle of a drive, when the model cannot know what the run waits for."""
    return _send(office, run, "signal", _new(run, dice.choice(run.design.signals)))


@operation(2, meanwhile=3)
def signal_again(office, run, dice):
    """A client that heard no reply sends the same key again. At most one of them is stored."""
    if not run.mailbox.sent:
        return None
    return _send(office, run, "signal, repeated", dice.choice([*run.mailbox.sent.values()][-3:]))


@operation(1.5, meanwhile=0.5)
def signal_wrongly(office, run, dice):
    if not run.design.signals:
        return None
    if run.mailbox.recorded and dice.random() < 0.4:
        first = dice.choice(run.mailbox.recorded)
        act = _send(office, run, "signal, invalid", Sending(first.name, first.key, first.value + 1))
        act.must_refuse[Conflict] = "the key was used for another value"
        return act
    name = dice.choice(run.design.signals)
    name, value = dice.choice([(name, -1), (name, "plenty"), (name, [1]), ("unheard of", None)])
    return _send(office, run, "signal, invalid", _new(run, name, value))


def _time_left(office, run):
    is_ahead = run.status == "waiting" and run.wake_time and run.wake_time > office.now
    return run.wake_time - office.now if is_ahead else None


@operation(9)
def let_the_time_come(office, run, dice):
    """Nothing drives the run yet, so a signal or a decision may still find it as it was."""
    if span := _time_left(office, run):
        return Act("advance to a deadline", lambda app: office.advance(span), span)
    return None


@operation(120)
def outwait_a_signal(office, run, dice):
    """A signal has come in time, and nothing drives the run until after the time-out."""
    waits = [wait for wait in run.mailbox.open if wait.until and run.mailbox.next_for(wait)]
    if run.status in ENDED or not waits or (span := waits[0].until - office.now) < TICK:
        return None
    return Act("pass a time-out after its signal", lambda app: office.advance(span), span)


@operation(30)
def let_an_approval_age(office, run, dice):
    """The run is about to go on with an approval, or with the first vote of a quorum."""
    voted = [gate for gate in run.gates.values() if gate.block.goes_stale and gate.votes]
    fresh = [gate for gate in voted if not (gate.is_stale(office.now) or gate.is_asked_again)]
    if not fresh or run.status in ENDED or (run.status == "waiting" and dice.random() < 0.8):
        return None
    return Act("let an approval age", lambda app: office.advance(VALID_FOR), VALID_FOR)


@operation(3)
def wake_too_soon(office, run, dice):
    span = _time_left(office, run)
    return _waking(office, run, "resume too soon", span - TICK) if span else None


@operation(4)
def wake(office, run, dice):
    """Do what a worker does when the run's time comes."""
    span = _time_left(office, run)
    return span and _waking(office, run, "wake", span)


def _waking(office, run, kind, span):
    def call(app):
        office.advance(span)
        resuming(run)(app)

    return Act(kind, call, f"after {span}", RESUMED, drives=True)
