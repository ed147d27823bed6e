"""Events of a run that waits for a time or a signal."""

from datetime import datetime
from typing import Any, Literal

from paraph.runs.events.base import EventBody
from paraph.runs.events.steps import LedgerWritten
from paraph.state.sign_offs import Actor

WaitChange = Literal[
    "began", "elapsed", "signalled", "timed_out", "skipped", "withdrawn", "refused", "moved"
]


class SignalReceived(EventBody, kind="signal.received"):
    """Someone sent the run a signal, whose row has the digest `stored`."""

    number: int
    name: str
    key: str
    actor: Actor
    at: datetime
    stored: str
    value: Any
    attachments: list[str]
    late: bool


class WaitChanged(LedgerWritten, kind="wait.{}"):
    """A node's wait began or ended. `number` is the signal that it took or refused."""

    variant: WaitChange
    until: datetime | None = None
    signal: str | None = None
    number: int | None = None
