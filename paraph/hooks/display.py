"""How a workflow's runs and gates look in the pages and in the terminal."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Protocol

from paraph.engine.types import Run
from paraph.gates.history import DecisionHistory
from paraph.gates.types import Gate
from paraph.state.sign_offs import Action, Actor

if TYPE_CHECKING:
    from paraph.app import Paraph

Tone = Literal["plain", "info", "good", "warn", "bad"]
Occasion = Literal["advanced", "decided", "shown"]
"""Why a run is printed: it was started or resumed, a gate was decided, or `paraph show` ran."""


class Viewer(Protocol):
    """The signed-in user for whom a page is made."""

    @property
    def app(self) -> "Paraph":
        """The library, for their tenant. It does not limit what is read to what they may see."""

    @property
    def actor(self) -> Actor:
        """Who they are, to pass to the library's methods that act."""

    @property
    def sees_everything(self) -> bool:
        """Whether they are a reviewer, an auditor or an administrator."""

    def may_see(self, thread_id: str) -> bool:
        """Return whether the thread exists and they may see it."""


@dataclass(frozen=True)
class Badge:
    """A few words in a colour, with an icon from `ICONS` in the template `parts.html`."""

    words: str
    _: KW_ONLY
    tone: Tone = "plain"
    icon: str = "dot"


@dataclass(frozen=True)
class QueueLine:
    """How a gate is named in the queue and at the top of its page."""

    name: str
    subject: str
    badges: Sequence[Badge] = ()
    """They take the place of the badge that names the gate's kind."""
    _: KW_ONLY
    next_step: str = ""
    """Words that link to the run's page, for whoever has just approved or answered the gate."""


@dataclass(frozen=True)
class Template:
    """A Jinja template, and the values that it gets besides those of the standard page."""

    path: Path
    values: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class RunText:
    """What the command prints of a run, besides its status, decisions and gates.

    A line is text, in which control characters are spelt out, or anything that `rich` can print.
    """

    state: Iterable[object] | None = None
    """Lines in place of the state's fields."""
    warnings: Sequence[str] = ()
    """Lines after the status."""
    results: Sequence[str] = ()
    """Lines after the decisions."""
    explains_waits: bool = False
    """`results` say what the run waits for, so its timers and signals are not printed."""


@dataclass(frozen=True)
class GateText:
    """How the command asks for a decision."""

    request: str
    """Such as "Sign the offer". The role and the count of approvals are added."""
    _: KW_ONLY
    notes: Sequence[str] = ()
    """Lines before the request."""
    arguments: Mapping[str, str] = field(default_factory=dict)
    """By action, what to add to the suggested command, such as `--comment "..."`."""


class DisplayHooks:
    """The methods get runs and gates in full, with any fields that `VisibilityHooks` hides.

    `run.state` is None once the run is erased, and a dict if its version's code is not at hand.
    """

    def queue_line(self, gate: Gate) -> QueueLine:
        """Name a gate. This is called for each line of the queue, so use only the gate."""
        return QueueLine(gate.title, f"{gate.workflow} · {gate.thread_id}")

    def queue_badges(self, app: "Paraph", gates: Sequence[Gate]) -> Mapping[str, Sequence[Badge]]:
        """Return further badges by gate id, for a page of the queue. This may read the database."""
        return {}

    def gate_page(
        self,
        viewer: Viewer,
        gate: Gate,
        history: DecisionHistory,
        typed: Mapping[str, str],
        seen: int,
    ) -> Template | None:
        """Return a template for the gate's page, or None for the standard one.

        It extends `gate.html` to add to the standard form, or `case.html` to replace it. `typed`
        is what the viewer has entered and not yet sent, by the inputs' names, and `seen` is the
        gate's revision when they did.
        """
        return None

    def gate_edits(
        self, viewer: Viewer, gate: Gate, typed: Mapping[str, str]
    ) -> dict[str, Any] | None:
        """Read the form of `gate_page` as new values by field, or return None for the standard one.

        A question's answer goes under "answer". Raise InvalidInput to show the page again with
        that message and all that was typed.
        """
        return None

    def dialog_edits(
        self, viewer: Viewer, gate: Gate, typed: Mapping[str, str], action: Action
    ) -> dict[str, Any]:
        """As `gate_edits`, for further inputs that belong to only one action's dialog."""
        return {}

    def gate_action(
        self, viewer: Viewer, gate: Gate, typed: Mapping[str, str], action: str, seen: int
    ) -> Mapping[str, str] | None:
        """Act on a button of `gate_page` that is no decision, or return None if it is not yours.

        Return what is left of `typed`, with which the page is shown again. Errors are shown as a
        decision's are. The hook must check that the viewer may do it.
        """
        return None

    def gate_accepted(
        self, viewer: Viewer, gate: Gate, typed: Mapping[str, str], action: Action
    ) -> Sequence[str]:
        """Return the ids of the gate's points that the form of `gate_page` accepts.

        Raise InvalidInput if the action needs more of them.
        """
        return ()

    def run_name(self, run: Run) -> str | None:
        """Return the heading of the run's page, or None for its thread id."""
        return None

    def listed_names(self, app: "Paraph", thread_ids: Sequence[str]) -> Mapping[str, str]:
        """Return names for a page of the list of runs. A thread that is left out shows its id."""
        return {}

    def run_summary(self, run: Run, history: DecisionHistory) -> str:
        """Say how the run stands, on its page and in the terminal, in a sentence with no stop."""
        return ""

    def run_page(self, viewer: Viewer, run: Run, history: DecisionHistory) -> Template | None:
        """Return a template that extends `run.html`, or None for the standard page."""
        return None

    def run_text(
        self, app: "Paraph", run: Run, history: DecisionHistory, occasion: Occasion
    ) -> RunText:
        """Return what the command prints of the run."""
        return RunText()

    def gate_text(self, run: Run, gate: Gate) -> GateText | None:
        """Return how the command asks for a decision, or None for the gate's title and fields."""
        return None

    def run_json(
        self, app: "Paraph", run: Run, history: DecisionHistory, data: dict[str, Any]
    ) -> dict[str, Any]:
        """Return what `--json` prints of the run, given what it would print otherwise."""
        return data


def queue_badges(app: "Paraph", gates: Sequence[Gate]) -> dict[str, Sequence[Badge]]:
    """Ask each workflow once for the further badges of its gates."""
    found: dict[str, Sequence[Badge]] = {}
    for workflow in {gate.workflow for gate in gates}:
        hooks = app._engine.catalog.hooks(workflow, DisplayHooks)
        found |= hooks.queue_badges(app, [gate for gate in gates if gate.workflow == workflow])
    return found
