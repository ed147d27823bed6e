"""How the command prints a review: in a terminal with its findings worst first, or as JSON."""

import shlex
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from paraph.engine.types import Run
from paraph.gates.history import DecisionHistory
from paraph.gates.types import Gate
from paraph.hooks.display import GateText, Occasion, RunText
from paraph.reviews import phrases, positions
from paraph.reviews.attribution import Attributions
from paraph.reviews.deviations.telling import standing_lines, unconfirmed_passes
from paraph.reviews.deviations.types import TO_ASK
from paraph.reviews.findings import FAILURES, Evidence, Finding
from paraph.reviews.outcomes import LOOKS, NEED_ATTENTION, state_of
from paraph.reviews.revisions import Comparison
from paraph.reviews.rounds.printing import comparison_lines
from paraph.reviews.state import SIGN_OFF, Review
from paraph.state.codec import plain
from paraph.state.text import one_line
from paraph.toolkit.commands.printing import console, print_line, text
from paraph.wording import label

if TYPE_CHECKING:
    from paraph.app import Paraph
    from paraph.reviews.playbooks.schema import Requirement

_COLOURS = {"bad": "red", "warn": "yellow", "good": "green", "plain": "dim"}
_INDENT = 9
_MOST_CHANGES = 20
_WHOLE = 100_000


def run_text(app: "Paraph", run: Run, history: DecisionHistory, occasion: Occasion) -> RunText:
    """Whoever has just decided has seen the findings, so they are not printed again."""
    if not isinstance(review := run.state, Review):
        return RunText(state=() if occasion == "decided" else None)
    people = Attributions.as_decided(review.as_decided(history), history)
    lines = _lines(app, run.thread_id, people, occasion == "shown")
    overridden = list(_approved_over(people)) if occasion == "decided" else []
    newer = app.reviews.newer_versions(run.thread_id)
    return RunText(
        state=() if occasion == "decided" else lines,
        warnings=[f"A newer version is in thread {each}." for each in newer],
        results=overridden
        + _agreed(app, run, review)
        + ([f"Report: {review.report}"] if review.report else []),
    )


def _agreed(app: "Paraph", run: Run, review: Review) -> list[str]:
    """Say how each deviation stands, and give the signers' own conditions."""
    deviations = app.deviations.of(run.thread_id)
    own = [each for each in review.conditions if not each.requirement]
    own += review.as_shown(run.gates).proposed_conditions if run.gates else ()
    lines = [*standing_lines(deviations), *(f"Condition: {each.described()}" for each in own)]
    requirements = {each.id: each for each in app.reviews.playbook(run.thread_id).requirements}
    lines += unconfirmed_passes(review.as_shown(run.gates), requirements, deviations)
    if run.gates and not run.forked_from and any(each.status in TO_ASK for each in deviations):
        lines.append(f"Ask the approver: paraph deviations ask {shlex.quote(run.thread_id)}")
    return lines


def _approved_over(people: Attributions) -> Iterator[str]:
    """Give the reasons, since whoever approves from a script may never have seen them."""
    review, told = people.review, people.by_requirement
    if passes := [f for f in review.doubtful_passes if told[f.id].approved_over_doubt_by]:
        yield from review.checks_not_made
    for finding in passes:
        doubts = phrases.doubts_to_show(finding, review.doubts_about(finding))
        reasons = " ".join(doubt.reason for doubt in doubts)
        yield f"{finding.id} is met, but in doubt. {reasons} {people.described(finding)}"


def gate_text(run: Run, gate: Gate) -> GateText | None:
    if gate.node != SIGN_OFF or (review := _shown(run)) is None:
        return None
    needed = []
    if review.with_outcome("not_assessed"):
        needed.append("--set REQUIREMENT=READING ...")
    if review.with_outcome(*FAILURES):
        needed.append('--comment "why the failures are acceptable"')
    notes = [] if run.forked_from else review.destinations.described()
    if doubtful := [finding.id for finding in review.doubtful_passes]:
        # The suggested command names none of them, or pasting it would accept them all unread.
        notes.append(
            f"In doubt: {', '.join(doubtful)}. Check each, then add --accept REQUIREMENT or "
            "correct it with --set. Otherwise your approval is recorded as given over the doubt."
        )
    return GateText(
        f"Sign the findings, and accept or refuse the {review.noun}",
        notes=notes,
        arguments={"approve": " ".join(needed)},
    )


def run_json(
    app: "Paraph", run: Run, history: DecisionHistory, data: dict[str, Any]
) -> dict[str, Any]:
    """A review's fields stand at the top, in place of `state`."""
    if (review := _shown(run)) is None:
        return data
    review = review.as_decided(history)
    data |= data.pop("state") | review.documents_json()
    findings = Attributions.as_decided(review, history).findings_json()
    positions.with_standings(findings, review, app.reviews.playbook(run.thread_id))
    data |= {"warnings": review.warnings, "findings": findings}
    data["deviations"] = plain(app.deviations.of(run.thread_id))
    del data["precedent"]  # Each finding has its own.
    data["newer_versions"] = app.reviews.newer_versions(run.thread_id)
    if review.revises:
        comparison = app.reviews.comparison(run.thread_id)
        data["revises"] = {"thread_id": review.revises.thread_id} | {
            name: plain(getattr(comparison, name, None))
            for name in ("changes", "documents", "round")
        }
    for gate in data["gates"]:
        if gate["node"] == SIGN_OFF:
            del gate["shows"]
    return data


def print_in_brief(run: Run, name: str) -> None:
    """Print one review among many, with the warnings that would explain its tally."""
    review = _shown(run)
    print_line(
        f"{run.thread_id} {run.status} {name}: {review.tally() if review else 'no findings'}"
    )
    waits = [each.described() for each in run.waits]
    for warning in (*waits, *(review.warnings if review else ())):
        console.print(" ", text(warning, "yellow"), soft_wrap=True)


def _shown(run: Run) -> Review | None:
    return run.state.as_shown(run.gates) if isinstance(run.state, Review) else None


def _lines(
    app: "Paraph", thread_id: str, people: Attributions, every_quote: bool
) -> Iterator[object]:
    review = people.review
    requirements = {each.id: each for each in app.reviews.playbook(thread_id).requirements}
    comparison = app.reviews.comparison(thread_id) if review.revises else None
    yield from _heading(review)
    if review.revises:
        most = None if every_quote else _MOST_CHANGES
        yield from _changes(review.revises.thread_id, comparison, most)
    yield ""
    for finding in review.ranked:
        requirement = requirements[finding.requirement]
        yield _title(review, finding, requirement)
        if requirement.whose and _closely(review, finding, every_quote):
            yield from _indented(text(phrases.meant_party(requirement, review), "dim"))
        if finding.conflict and not finding.corrected_from:
            yield from _indented(text(finding.rationale))
            yield Padding(_side_by_side(finding), (0, 0, 0, _INDENT), expand=False)
        else:
            yield from _indented(*_grounds(review, finding, every_quote))
        if finding.carried_from and comparison and (reason := comparison.reasons.get(finding.id)):
            yield from _indented(text(f"Their reason then: {reason}"))
        yield from _indented(*_doubts(review, finding, every_quote))
        if positions.has_positions(requirement):
            yield from _indented(*_positions(review, finding, requirement, every_quote))
        if said := people.described(finding):
            yield from _indented(text(said, "bold"))
        yield from _indented(*_precedent(review, finding, every_quote))
    yield ""


def _heading(review: Review) -> Iterator[Text]:
    yield text(f"{review.name}: {review.tally()}", "bold")
    yield text(f"{review.playbook.title}, read by {review.reviewer.described()}", "dim")
    if side := phrases.our_side(review):
        yield text(f"Our side: {side}", "dim")
    for part in review.playbook.parts:
        yield text(f"{phrases.part_heading(review, part)}: {review.only(part).tally()}")
    if review.dossier:
        yield text(f"Documents: {', '.join(each.name for each in review.documents)}", "dim")
    if review.facts:
        yield text(f"Facts: {', '.join(f'{n}={v}' for n, v in review.facts.items())}", "dim")
    if review.revises:
        tally = review.revises.tally(review.ranked)
        yield text(f"Failures since thread {review.revises.thread_id}: {tally}", "bold")
    if review.edit_notice:
        yield text(review.edit_notice, "dim")
    for warning in review.warnings:
        yield text(f"Warning: {warning}", "yellow")
    for objection in review.objections_to(None):
        yield text(f"Open objection: {objection.message}", "yellow")


def _changes(earlier: str, comparison: Comparison | None, most: int | None) -> Iterator[object]:
    yield ""
    if comparison is None:
        yield text(f"Thread {earlier} is erased, so the changes cannot be shown.")
        return
    yield from comparison_lines(comparison, most)


def _title(review: Review, finding: Finding, requirement: "Requirement") -> Text:
    title = "Forbidden: " * (requirement.position == "forbidden") + requirement.title
    state = state_of(finding, review.findings.objections)
    reading: str = "in conflict" if finding.conflict else finding.reading
    if finding.corrected_from:
        reading = f"{finding.reading}, set by a person"
    elif finding.clause_does_not_count:
        reading += ", the clause found does not count"
    elif finding.reading != "unknown":
        reading += ", exact check" if review.is_exact(finding) else f", {finding.confidence:.0%}"
    if finding.recognised:
        reading += ", from OCR"
    detail = "" if finding.outcome == "not_applicable" else f": {reading}; {finding.severity}"
    progress = review.progress_of(finding)
    return Text.assemble(
        (f"{label(state).upper():<8} ", f"bold {_COLOURS[LOOKS[state].tone]}"),
        text(f"{title} [{progress}]" if progress else title, "bold"),
        (f" ({finding.requirement}{detail})", "dim"),
    )


def _closely(review: Review, finding: Finding, every_quote: bool) -> bool:
    return every_quote or state_of(finding, review.findings.objections) in NEED_ATTENTION


def _grounds(review: Review, finding: Finding, every_quote: bool) -> Iterator[Text]:
    closely = _closely(review, finding, every_quote)
    unlearned = finding.outcome == "not_assessed" and finding.id in review.reviewer.unlearned
    said_above = unlearned and finding.evidence and not every_quote
    if (closely and not said_above) or finding.carried_from or finding.outcome == "not_applicable":
        yield text(phrases.rationale_to_show(finding))
    limit = _WHOLE if every_quote else 400 if closely else 140
    for evidence in finding.evidence[: None if closely else 1]:
        yield _quote(evidence, limit)
    if finding.parties:
        yield text(phrases.found_parties(finding), "dim")
    for reference in phrases.references_to_show(finding) if closely else ():
        heading = text(f"{phrases.heading_of(reference)},", "dim")
        yield Text.assemble(heading, " ", _quote(reference.evidence, limit))


def _quote(evidence: Evidence, limit: int) -> Text:
    quote = one_line(evidence.quote, limit)
    return Text.assemble(text(f"{evidence.citation}:", "cyan"), f" “{quote}”")


def _side_by_side(finding: Finding) -> Table:
    table = Table(box=None, pad_edge=False)
    sides = [finding.accounts_that_read("stated"), finding.accounts_that_read("contradicted")]
    for heading in ("Stated", "Contradicted"):
        table.add_column(heading, overflow="fold", ratio=1)
    table.add_row(
        *(
            Text("\n").join(_quote(each, 1000) for account in side for each in account.evidence[:1])
            for side in sides
        )
    )
    return table


def _doubts(review: Review, finding: Finding, every_quote: bool) -> Iterator[Text]:
    for doubt in phrases.doubts_to_show(finding):
        yield text(doubt.reason, "yellow")
        yield from (_quote(each, _WHOLE if every_quote else 400) for each in doubt.evidence)
    for remark in review.remarks_on(finding):
        yield text(remark, "yellow")
    for objection in review.objections_to(finding):
        objects = "objected before a person changed it" if review.outdated(objection) else "objects"
        yield text(f"The {objection.by} {objects}: {objection.message}", "yellow")


def _positions(
    review: Review, finding: Finding, requirement: "Requirement", every_quote: bool
) -> Iterator[Text]:
    if standing := positions.standing_of(requirement, finding).described():
        yield text(standing, "bold")
    if _closely(review, finding, every_quote):
        yield from (text(f"Fallback {each}") for each in positions.fallbacks_in_words(requirement))


def _precedent(review: Review, finding: Finding, every_quote: bool) -> Iterator[Text]:
    """In brief output, cite it only if there is something to decide or people once disagreed."""
    for each in review.precedent_for(finding)[: None if every_quote else 1]:
        if every_quote:
            yield text(f"{each.described()} {each.document}: “{each.quote}”", "dim", _WHOLE)
        elif _closely(review, finding, every_quote) or each.reading != finding.reading:
            yield text(each.described(), "dim")


def _indented(*lines: Text) -> Iterator[Text]:
    for line in lines:
        for wrapped in line.wrap(console, max(console.width - _INDENT, 20)):
            wrapped.rstrip()
            yield Text.assemble(" " * _INDENT, wrapped)
