"""A redline's gates and run as pages, and the download of its files."""

from collections.abc import Mapping
from typing import Any

from fastapi import APIRouter, Response

from paraph.engine.types import Run
from paraph.errors import InvalidInput, NotFound
from paraph.gates.history import DecisionHistory
from paraph.gates.types import Gate
from paraph.hooks.display import Template, Viewer
from paraph.reviews.redlines.pages import TEMPLATES
from paraph.reviews.redlines.types import REDO, SIGN, Redline
from paraph.reviews.redlines.writing import stretches
from paraph.state.sign_offs import Action
from paraph.toolkit.pages.callers import Caller, SignedIn
from paraph.toolkit.pages.rendering import download

router = APIRouter()


@router.get("/redline/file")
def file(caller: SignedIn, thread_id: str, sha256: str, draft: bool = False) -> Response:
    return file_of(caller, thread_id, sha256, draft)


def file_of(caller: Caller, thread_id: str, sha256: str, draft: bool) -> Response:
    caller.view.summary(thread_id)
    digests = [each.sha256 for each in caller.app.redlines.get(thread_id).redline.files]
    if sha256 not in digests:
        raise NotFound("The redline has no file with that digest. Take it from its `files`.")
    name, content = caller.app.redlines.files(thread_id, draft=draft)[digests.index(sha256)]
    return download(content, name)


def gate_page(viewer: Viewer, gate: Gate, history: DecisionHistory) -> Template | None:
    if gate.node not in (SIGN, REDO):
        return None
    signing = [each for each in history.gates if each.node == SIGN][-1]
    values = {
        **_values(viewer, gate.thread_id),
        "decided": history.summary(SIGN),
        "instructions": signing.votes[-1].comment if gate.node == REDO and signing.votes else "",
    }
    return Template(TEMPLATES / "redline_gate.html", values)


def run_page(viewer: Viewer, run: Run) -> Template | None:
    if not isinstance(run.state, Redline):
        return None
    return Template(TEMPLATES / "redline_run.html", _values(viewer, run.thread_id))


def _values(viewer: Viewer, thread_id: str) -> dict[str, Any]:
    record = viewer.app.redlines.get(thread_id)
    return {
        "record": record,
        "redline": record.redline,
        "cautions": viewer.app.redlines.notices_on(record),
        "sees_review": viewer.may_see(record.redline.review),
        "stretches": stretches,
    }


def flags_ticked(gate: Gate, typed: Mapping[str, str], action: Action) -> list[str]:
    if gate.node != SIGN or action != "approve":
        return []
    flags = list(gate.shows["flags"])
    if any(name not in typed for name in flags):
        raise InvalidInput("It is flagged. Tick each point that may go out, or send it back.")
    return flags
