"""How `paraph learn` prints a fit on signed reviews, and the versions that it has made."""

from typing import TYPE_CHECKING

import typer

from paraph.state.text import one_line
from paraph.toolkit.commands.printing import print_json
from paraph.wording import day

if TYPE_CHECKING:
    from paraph.reviews.learning.reports import Lesson, Standing, Version

_HEADINGS = ("Right", "Commonest", "Failures found", "New : in use")
_CHANGES = {"reading": "promoted", "passages": "passages only", "none": "unchanged"}


def print_lesson(lesson: "Lesson", as_json: bool) -> None:
    if as_json:
        print_json(lesson)
        return
    standings = lesson.report.standings
    if standings:
        width = max(len(each.requirement) for each in standings)
        typer.echo(" " * width + _columns(*_HEADINGS))
        for each in standings:
            typer.echo(f"{each.requirement:<{width}}{_scores(each)}")
        changes = [each.change for each in standings]
        typer.echo(
            f"\nOn {lesson.report.documents} signed documents, each held out in turn, the new fit "
            f"reads {changes.count('reading')} of {len(changes)} requirements better, and finds "
            f"better passages for {changes.count('passages')} more."
        )
    else:
        typer.echo("Too few signed documents are left to fit on, so the shipped weights serve.")
    if lesson.stored:
        typer.echo(f"Stored as version {lesson.stored.version}. New reviews use it.")
    else:
        typer.echo("Nothing was stored.")


def print_versions(versions: "list[Version]", as_json: bool) -> None:
    if as_json:
        for version in versions:
            print_json(version)
        return
    if not versions:
        typer.echo("Nothing has been learned for this playbook. Run `paraph learn`.")
    for each in versions:
        report = each.report
        notes = [
            f"reads {len(report.reads)} requirements and finds passages for {len(report.finds)}",
            f"fitted on {len(each.threads)} reviews",
            *[f"restores {report.restores}"] * (report.restores is not None),
            *["in use"] * (each is versions[-1]),
            *["needs refitting, as a review was erased"] * each.needs_refit,
        ]
        made = f"{day(each.made_at)} by {one_line(each.made_by)}"
        typer.echo(f"Version {each.version}, {made}: {'; '.join(notes)}.")


def _scores(standing: "Standing") -> str:
    scores = standing.scores
    cells = _columns(
        f"{scores.right}/{scores.documents}",
        str(scores.commonest_right),
        f"{scores.failures_found}/{scores.failures}",
        f"{scores.new_right} : {scores.old_right}",
    )
    why = f": {standing.shortfall}" if standing.shortfall else ""
    return f"{cells}  {_CHANGES[standing.change]}{why}"


def _columns(*cells: str) -> str:
    widths = (max(7, len(heading)) + 2 for heading in _HEADINGS)
    return "".join(cell.rjust(width) for cell, width in zip(cells, widths, strict=True))
