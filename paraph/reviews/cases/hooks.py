"""How a case looks in the queue, on its pages and in the terminal.

Commands that only list or decide load this module, so the pages are imported when they are needed.
"""

import json
import shlex
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from paraph.engine.types import Run
from paraph.errors import NotFound
from paraph.gates.history import DecisionHistory
from paraph.gates.types import Gate
from paraph.hooks import Badge, DisplayHooks, GateText, QueueLine, RunText, Template
from paraph.hooks.display import Occasion, Viewer
from paraph.reviews.cases import queries
from paraph.reviews.cases.types import CLOSINGS, DATE_WORDS, Case

if TYPE_CHECKING:
    from paraph.app import Paraph


class CaseDisplay(DisplayHooks):
    def queue_line(self, gate: Gate) -> QueueLine:
        shows = gate.shows
        words = f"{DATE_WORDS[shows['kind']]} {shows['due']}"
        badge = Badge(words, tone="bad" if gate.overdue else "warn", icon="clock")
        return QueueLine(shows["title"], shows["about"] or gate.thread_id, [badge])

    def gate_page(
        self,
        viewer: Viewer,
        gate: Gate,
        history: DecisionHistory,
        typed: Mapping[str, str],
        seen: int,
    ) -> Template | None:
        from paraph.reviews.cases import pages

        if (case := _case_of(viewer.app, gate.thread_id)) is None:
            return None
        return Template(pages.TEMPLATES / "matter_gate.html", pages.shown(viewer, case))

    def run_name(self, run: Run) -> str | None:
        return getattr(run.state, "title", None)

    def listed_names(self, app: "Paraph", thread_ids: Sequence[str]) -> Mapping[str, str]:
        found = app._engine.database.run(app.tenant, lambda tx: queries.named(tx, thread_ids))
        return {case.thread_id: case.title for case in found}

    def run_page(self, viewer: Viewer, run: Run, history: DecisionHistory) -> Template | None:
        from paraph.reviews.cases import pages

        if (case := _case_of(viewer.app, run.thread_id)) is None:
            return None
        return Template(pages.TEMPLATES / "matter_run.html", {"matter": case})

    def run_text(
        self, app: "Paraph", run: Run, history: DecisionHistory, occasion: Occasion
    ) -> RunText:
        if (case := _case_of(app, run.thread_id)) is None:
            return RunText()
        about = f"It is about {case.about}." if case.about else ""
        state = [f"{DATE_WORDS[case.kind]} {case.due}: {case.title}", case.detail, about]
        results = [f"The case is {case.standing()}."]
        name = shlex.quote(case.thread_id)
        if case.status == "pending":
            results.append(f"A worker opens it then. Without one: paraph resume {name}")
        if case.status != "closed":
            outcomes = shlex.quote("|".join(CLOSINGS[case.kind]))
            results.append(
                f'To close it: paraph cases close {name} --outcome {outcomes} --comment "..."'
            )
        return RunText(state=[it for it in state if it], results=results, explains_waits=True)

    def gate_text(self, run: Run, gate: Gate) -> GateText:
        comment = '--comment "..."'
        if gate.shows["kind"] == "waiver":
            extension = f"--until YYYY-MM-DD {comment}"
            request = "Approve to extend the waiver, or reject to end it"
            return GateText(request, arguments={"approve": extension, "reject": comment})
        answer = {"outcome": "|".join(CLOSINGS[gate.shows["kind"]]), "comment": "..."}
        return GateText("Say what was done", arguments={"answer": shlex.quote(json.dumps(answer))})


def _case_of(app: "Paraph", thread_id: str) -> Case | None:
    """A what-if and an erased thread are no cases, and get the standard pages."""
    with suppress(NotFound):
        return app.cases.get(thread_id)
    return None


HOOKS = (CaseDisplay(),)
