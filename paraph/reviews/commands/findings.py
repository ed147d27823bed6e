"""A review's findings in a terminal, worst first."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from paraph.cli.printing import console, text
from paraph.reviews.findings import FAILURES, Evidence, Finding
from paraph.reviews.revisions import Change, Comparison
from paraph.reviews.state import Review
from paraph.state.text import one_line

if TYPE_CHECKING:
    from paraph import Paraph

_STYLES = {"breached": "red", "missing": "red", "not_assessed": "yellow", "met": "green"}
_MARKS = {"kept": ("{}", ""), "removed": ("[-{}-]", "red"), "added": ("{{+{}+}}", "green")}
_INDENT = 9
_MOST_CHANGES = 20
_WHOLE = 100_000


def print_review(app: "Paraph", thread_id: str, review: Review, *, every_quote: bool) -> None:
    titles = {
        each.id: f"Forbidden: {each.title}" if each.position == "forbidden" else each.title
        for each in app.reviews.playbook(thread_id).requirements
    }
    comparison = app.reviews.comparison(thread_id) if review.revises else None
    for line in _heading(review):
        console.print(line)
    if review.revises:
        _print_changes(review.revises.thread_id, comparison, None if every_quote else _MOST_CHANGES)
    console.print()
    for finding in review.ranked:
        console.print(_title(review, finding, titles[finding.requirement]))
        if finding.conflict and not finding.corrected_from:
            _print_indented(text(finding.rationale))
            console.print(Padding(_side_by_side(finding), (0, 0, 0, _INDENT), expand=False))
        else:
            _print_indented(*_grounds(review, finding, every_quote))
        if finding.carried_from and comparison:
            reason = comparison.reasons.get(finding.requirement)
            _print_indented(*([text(f"Their reason then: {reason}")] if reason else []))
        _print_indented(*_doubts(review, finding), *_precedent(review, finding, every_quote))
    console.print()


def _heading(review: Review) -> Iterator[Text]:
    yield text(f"{review.name}: {review.tally()}", "bold")
    yield text(f"{review.playbook.title}, read by {review.reviewer.described()}", "dim")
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


def _print_changes(earlier: str, comparison: Comparison | None, most: int | None) -> None:
    console.print()
    if comparison is None:
        console.print(text(f"Thread {earlier} is erased, so the changes cannot be shown."))
        return
    changes = comparison.changes
    if not changes:
        console.print(text(f"No passage has changed since {comparison.name}."))
        return
    console.print(text(f"Changes since {comparison.name}:", "bold"))
    for change in changes[:most]:
        console.print(Text(f"{change.kind.upper():<8}", "dim"), text(change.citation, "cyan"))
        _print_indented(_redline(change))
    if most and len(changes) > most:
        console.print(f"And {len(changes) - most} more, which `paraph show` lists.")


def _redline(change: Change) -> Text:
    """Marked in the text itself, so that it survives a pipe."""
    return Text(" ").join(
        Text(_MARKS[each.kind][0].format(one_line(each.text, _WHOLE)), _MARKS[each.kind][1])
        for each in change.redline
    )


def _title(review: Review, finding: Finding, title: str) -> Text:
    label = finding.outcome.replace("_", " ").upper()
    reading: str = "in conflict" if finding.conflict else finding.reading
    if finding.corrected_from:
        reading = f"{finding.reading}, set by a person"
    elif finding.reading != "unknown":
        reading += f", {finding.confidence:.0%}"
    detail = "" if finding.outcome == "not_applicable" else f": {reading}; {finding.severity}"
    progress = review.progress_of(finding)
    return Text.assemble(
        (f"{label:<8} ", f"bold {_STYLES.get(finding.outcome, 'dim')}"),
        text(f"{title} [{progress}]" if progress else title, "bold"),
        (f" ({finding.requirement}{detail})", "dim"),
    )


def _needs_a_look(finding: Finding) -> bool:
    return finding.outcome in (*FAILURES, "not_assessed")


def _grounds(review: Review, finding: Finding, every_quote: bool) -> Iterator[Text]:
    closely = every_quote or _needs_a_look(finding)
    unlearned = finding.outcome == "not_assessed" and finding.id in review.reviewer.unlearned
    said_above = unlearned and finding.evidence and not every_quote
    if (closely and not said_above) or finding.carried_from or finding.outcome == "not_applicable":
        yield text(finding.rationale)
    for evidence in finding.evidence[: None if closely else 1]:
        yield _quote(evidence, _WHOLE if every_quote else 400 if closely else 140)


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


def _doubts(review: Review, finding: Finding) -> Iterator[Text]:
    for caveat in review.caveats_to(finding):
        yield text(caveat, "yellow")
    for objection in review.objections_to(finding):
        objects = "objected before a person changed it" if review.outdated(objection) else "objects"
        yield text(f"The {objection.by} {objects}: {objection.message}", "yellow")


def _precedent(review: Review, finding: Finding, every_quote: bool) -> Iterator[Text]:
    """In brief, only where there is something to decide, or people once decided otherwise."""
    for each in review.precedent_for(finding)[: None if every_quote else 1]:
        if every_quote:
            yield text(f"{each.described()} {each.document}: “{each.quote}”", "dim", _WHOLE)
        elif _needs_a_look(finding) or each.reading != finding.reading:
            yield text(each.described(), "dim")


def _print_indented(*lines: Text) -> None:
    for line in lines:
        for wrapped in line.wrap(console, max(console.width - _INDENT, 20)):
            wrapped.rstrip()
            console.print(" " * (_INDENT - 1), wrapped)
