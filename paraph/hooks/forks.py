"""How a workflow lets a what-if begin with other input than its source had."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any

from paraph.errors import InvalidInput

if TYPE_CHECKING:
    from paraph.app import Paraph


@dataclass(frozen=True)
class ForkRequest:
    """A call of `app.fork` that asks for changes. The actor's right to fork has been checked."""

    app: "Paraph"
    source: str
    thread_id: str
    """The id that the what-if will have."""
    changes: Mapping[str, Any]
    detach: bool
    """Whether a worker, and so perhaps another process, will run the what-if."""


@dataclass(frozen=True)
class ForkInput:
    """What a what-if begins with, on the workflow's newest version."""

    state: Any
    _: KW_ONLY
    attachments: Sequence[bytes] = ()
    """All that it needs, since it shares none with its source."""
    changed: dict[str, Any] = field(default_factory=dict)
    """What differs from the source. This goes into the logs of both threads."""


class ForkHooks:
    def vary(self, request: ForkRequest) -> ForkInput:
        """Return the source's input with the changes made, or raise InvalidInput."""
        raise InvalidInput(
            f"Thread '{request.source}' is of a workflow whose what-ifs cannot change "
            f"{', '.join(request.changes)}. Fork it as it is."
        )
