"""`paraph learn`: fit the built-in reviewer."""

import os
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paraph.errors import InvalidInput
from paraph.reviews.commands.evaluate import PlaybookName, progress
from paraph.reviews.commands.options import playbook_named
from paraph.state.text import one_line
from paraph.toolkit.commands.options import As, AsJson, actor, app_of
from paraph.toolkit.commands.printing import print_json
from paraph.wording import day

if TYPE_CHECKING:
    from paraph.app import Paraph
    from paraph.reviews.learning.reports import Lesson, Standing, Version

_HEADINGS = ("Right", "Commonest", "Failures found", "New : in use")
_CHANGES = {"reading": "promoted", "passages": "passages only", "none": "unchanged"}


def learn(
    context: typer.Context,
    data: Annotated[
        Path | None,
        typer.Argument(help="Labelled documents to fit a weights file on, in place of reviews."),
    ] = None,
    playbook: PlaybookName = "nda",
    failures_found: Annotated[
        float | None,
        typer.Option(metavar="SHARE", help="Of held-out failures, for a promotion. Default: 0.8."),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Score, and store nothing.")] = False,
    listed: Annotated[bool, typer.Option("--list", help="Only list the versions.")] = False,
    restore: Annotated[
        int | None,
        typer.Option(metavar="VERSION", help="Only go back to this. 0 is the shipped weights."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option(help="Write the fit of DATA here, or else the weights in use.")
    ] = None,
    credit: Annotated[
        str, typer.Option(help="Who labelled DATA, and its licence. Kept in the file.")
    ] = "",
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Fit the built-in reviewer on your signed reviews, or on a file of labelled documents."""
    ways = {
        "DATA": data is not None,
        "--list": listed,
        "--restore": restore is not None,
        "--dry-run" if dry_run else "--failures-found": dry_run or failures_found is not None,
    }
    if len(given := [way for way, chosen in ways.items() if chosen]) > 1:
        raise InvalidInput(f"{given[0]} and {given[1]} do not go together. Leave one out.")
    if credit and data is None:
        raise InvalidInput("--credit is for a file of labelled documents. Name one.")
    if output is not None:
        _check_output(output)
    if data is not None:
        if output is None:
            raise InvalidInput(f"The fit of {data} goes to a weights file. Name it with --output.")
        _fit_file(data, output, playbook, credit, as_json)
        return
    with app_of(context) as app:
        if listed:
            _print_versions(app.learning.versions(playbook), as_json)
        elif restore is not None:
            version = app.learning.restore(playbook, restore, actor=actor(name))
            _print_versions([version], as_json)
        else:
            _print_lesson(_learn(app, playbook, failures_found, dry_run, name), as_json)
        if output is not None:
            _write_whole(output, app.learning.weights(playbook).to_bytes())


def _learn(
    app: "Paraph", playbook: str, failures_found: float | None, dry_run: bool, name: str | None
) -> "Lesson":
    from paraph.reviews.learning.reports import FAILURES_FOUND

    with progress() as bar:
        task = bar.add_task("Fitting", total=1)
        return app.learning.learn(
            playbook,
            actor=actor(name),
            failures_found=FAILURES_FOUND if failures_found is None else failures_found,
            dry_run=dry_run,
            progress=lambda share: bar.update(task, completed=share),
        )


def _fit_file(data: Path, output: Path, playbook: str, credit: str, as_json: bool) -> None:
    from paraph.reviews.reviewers.fitting import TOO_FEW, fit
    from paraph.reviews.reviewers.labelled import read_labelled

    policy = playbook_named(playbook, offline=True)
    examples = read_labelled(data, policy)
    with progress() as bar:
        task = bar.add_task("Fitting", total=len(policy.requirements))
        weights = fit(examples, policy, credit=credit, progress=lambda: bar.advance(task))
    if not weights.precedents:
        raise InvalidInput(f"{data} has too few labels to learn from. {TOO_FEW}")
    _write_whole(output, weights.to_bytes())

    ids = [requirement.id for requirement in policy.requirements]
    skipped = [name for name in ids if name not in weights.precedents]
    ignored = sorted({name for example in examples for name in example.labels}.difference(ids))
    if as_json:
        result = {"output": str(output), "sha256": weights.digest, "documents": len(examples)}
        fitted = list(weights.precedents)
        print_json(result | {"fitted": fitted, "skipped": skipped, "ignored": ignored})
        return
    typer.echo(
        f"Fitted {len(weights.precedents)} of {len(ids)} requirements on {len(examples)} documents "
        f"and wrote {output}."
    )
    if skipped:
        typer.echo(f"Too few labels for: {', '.join(skipped)}. {TOO_FEW}")
    if ignored:
        typer.echo(f"Not in the playbook, so ignored: {', '.join(map(repr, ignored))}.")
    typer.echo("Next, score it on other documents with `paraph eval --weights`.")


def _check_output(output: Path) -> None:
    """Check the path before the slow fit. A slip of the hand must not overwrite the labels."""
    from paraph.reviews.reviewers.weights import holds_weights

    if output.is_dir() or not os.access(output.parent, os.W_OK) or not output.parent.is_dir():
        raise InvalidInput(f"Cannot write {output}. Name a file in a folder that you can write to.")
    if output.exists() and not holds_weights(output):
        raise InvalidInput(f"{output} exists and does not hold weights. Choose another name.")


def _write_whole(path: Path, content: bytes) -> None:
    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, "weights")
            draft.write_bytes(content)
            draft.replace(path)
    except OSError as error:
        raise InvalidInput(f"Cannot write {path}: {error.strerror}. Try another place.") from None


def _print_lesson(lesson: "Lesson", as_json: bool) -> None:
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


def _print_versions(versions: "list[Version]", as_json: bool) -> None:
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
