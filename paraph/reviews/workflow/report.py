"""The signed report, as a page for people and JSON for programs, and its release to a folder."""

import glob
import json
import os
import secrets
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from paraph.nodes import node_context
from paraph.reviews import phrases
from paraph.reviews.attribution import Attributions
from paraph.reviews.deviations.telling import unconfirmed_passes
from paraph.reviews.first_release import report as first_release
from paraph.reviews.outcomes import LOOKS, states_in
from paraph.reviews.playbooks.schema import Playbook
from paraph.reviews.state import Review
from paraph.reviews.workflow.folders import folder_name
from paraph.reviews.workflow.pinned import playbook_of
from paraph.runs.types import Event
from paraph.state.text import one_line
from paraph.wording import day_at_time, label, past

_TEMPLATES = Environment(
    loader=PackageLoader("paraph.reviews", "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(looks=LOOKS, phrases=phrases, label=label, day_at_time=day_at_time)
_TEMPLATES.filters["lines"] = lambda text: "\n".join(
    one_line(line, len(line)) for line in text.splitlines()
)


def release_report(review: Review, key: str) -> dict[str, str]:
    """Write the report. The same key gives the same files, so writing them again is harmless."""
    context = node_context()
    thread_id, playbook = context.run.thread_id, playbook_of(review.playbook)
    folder = context.settings.home / "reports" / folder_name(thread_id, key)
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    log = own_log()
    data = report_json(thread_id, review, log)
    write_whole(folder / "report.json", (json.dumps(data, indent=2) + "\n").encode())
    write_whole(folder / "report.html", report_html(thread_id, review, playbook, log).encode())
    # An erasure may have looked for these files before they were written.
    if (thread := context.stored_thread(thread_id)) and thread.status == "erased":
        shutil.rmtree(folder, ignore_errors=True)
    return {"report": str(folder / "report.html")}


def own_log() -> list[Event]:
    """Return the running thread's log, which says who made each correction."""
    context = node_context()
    thread = context.stored_thread(context.run.thread_id)
    return thread.events if thread else []


def report_json(thread_id: str, review: Review, log: Sequence[Event]) -> dict[str, Any]:
    assert review.sign_off is not None
    signature = {"actor", "identified_by", "action", "comment", "own_submission"}
    if review.of_first_release:
        findings = first_release.findings_json(review)
    else:
        signature |= {"accepted", "over_doubts"}
        # A released file cannot be erased, so it holds no other review's text.
        findings = Attributions.as_signed(review, log).findings_json(borrowed_text=False)
    return {
        "thread_id": thread_id,
        "decision": review.sign_off.action,
        "signatures": [
            decision.model_dump(mode="json", include=signature) | {"at": decision.at.isoformat()}
            for decision in review.sign_off.decisions
        ],
        **review.documents_json(),
        "playbook": review.playbook.model_dump(mode="json"),
        "facts": review.facts,
        "revises": review.revises and review.revises.thread_id,
        "warnings": review.warnings,
        "reviewer": review.reviewer.model_dump(mode="json"),
        "findings": findings,
        **review.agreed_json(),
    }


def report_html(
    thread_id: str, review: Review, playbook: Playbook, log: Sequence[Event], notice: str = ""
) -> str:
    """Render the report. `notice` is for a later copy, and says what became of the review."""
    people = Attributions.as_signed(review, log)
    return _rendered(
        "workflow",
        thread_id,
        review,
        playbook,
        notice=notice,
        people=people,
        states=states_in(review.findings),
        unconfirmed_passes=unconfirmed_passes,
    )


def mailed_html(thread_id: str, review: Review, playbook: Playbook, log: Sequence[Event]) -> str:
    if review.of_first_release:
        ranked = first_release.ranked(review)
        return _rendered("first_release", thread_id, review, playbook, notice="", ranked=ranked)
    return report_html(thread_id, review, playbook, log)


def _rendered(folder: str, thread_id: str, review: Review, playbook: Playbook, **more: Any) -> str:
    assert review.sign_off is not None
    return _TEMPLATES.get_template(f"{folder}/report.html").render(
        **more,
        thread_id=thread_id,
        review=review,
        verdict=past(review.sign_off.action).capitalize(),
        requirements={requirement.id: requirement for requirement in playbook.requirements},
    )


def write_whole(path: Path, content: bytes) -> None:
    """Write a file so that it is on disk before the ledger says so, and never half-written."""
    for left_by_a_crash in path.parent.glob(f".{glob.escape(path.name)}.*"):
        left_by_a_crash.unlink(missing_ok=True)
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    with partial.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
    if os.name == "posix":
        directory = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(directory)
        finally:
            os.close(directory)
