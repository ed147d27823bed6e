"""`paraph learn` and `paraph eval`: fit and score the built-in reviewer."""

import json
import os
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paraph.errors import InvalidInput, NotFound

if TYPE_CHECKING:
    from rich.progress import Progress

    from paraph.reviewers.evaluation import Evaluation

Data = Annotated[Path, typer.Argument(help="Labelled documents: JSON Lines, gzipped or not.")]
PlaybookName = Annotated[str, typer.Option(help="A built-in playbook's name, or a YAML file.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]

_MEASURES = {
    "accuracy": "Readings right",
    "contradictions_found": "Contradictions found",
    "contradiction_precision": "Reported contradictions right",
    "confident_half_accuracy": "Most confident half right",
    "first_quote_labelled": "First quote is a labelled passage",
}


def learn(
    data: Data,
    output: Annotated[Path, typer.Option(help="The weights file to write.")],
    playbook: PlaybookName = "nda",
    credit: Annotated[
        str, typer.Option(help="Who labelled the data, and its licence. Kept in the file.")
    ] = "",
    as_json: AsJson = False,
) -> None:
    """Fit the built-in reviewer on labelled documents."""
    from paraph.playbooks import load_playbook
    from paraph.reviewers.fitting import TOO_FEW, fit
    from paraph.reviewers.labelled import read_labelled

    policy = load_playbook(playbook)
    _check_output(output)
    examples = read_labelled(data, policy)
    with _progress() as bar:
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
        typer.echo(json.dumps(result | {"fitted": fitted, "skipped": skipped, "ignored": ignored}))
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


def evaluate(
    data: Data,
    playbook: PlaybookName = "nda",
    weights: Annotated[
        Path | None, typer.Option(help="A file from `paraph learn`, in place of the shipped one.")
    ] = None,
    files: Annotated[
        Path | None,
        typer.Option(help="Read each document from its file in this folder, not from the data."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Score the built-in reviewer on labelled documents, beside the commonest answer."""
    from paraph.documents import read_file
    from paraph.playbooks import load_playbook
    from paraph.reviewers import BuiltinReviewer, Weights, shipped_weights
    from paraph.reviewers.evaluation import Trial, summarise, try_reviewer
    from paraph.reviewers.labelled import read_labelled

    policy = load_playbook(playbook)
    reviewer = BuiltinReviewer(Weights.load(weights) if weights else shipped_weights(policy))
    if files and not files.is_dir():
        raise NotFound(f"{files} is not a folder. Give the folder that holds the original files.")
    examples = read_labelled(data, policy)
    trials: list[Trial] = []
    with _progress() as bar:
        for example in bar.track(examples, description="Scoring"):
            original = read_file(files / example.document.name) if files else None
            trials += try_reviewer(reviewer, policy, example, original)
    precedents = {r.id: reviewer.weights.precedent_for(r) for r in policy.requirements}
    evaluation = summarise(trials, {name: p.commonest for name, p in precedents.items() if p})
    if as_json:
        heading = {"identity": reviewer.identity, "documents": len(examples)}
        typer.echo(json.dumps(heading | evaluation.model_dump()))
    else:
        typer.echo(f"{reviewer.identity} on {len(examples)} documents, {len(trials)} findings")
        _print(evaluation)


def _check_output(output: Path) -> None:
    """Before the fit, which takes a while. A slip of the hand must not overwrite the labels."""
    from paraph.reviewers.weights import holds_weights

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


def _progress() -> "Progress":
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal)


def _print(evaluation: "Evaluation") -> None:
    def row(title: str, *cells: float | str | None) -> None:
        shown = (f"{c:.3f}" if isinstance(c, float) else "-" if c is None else c for c in cells)
        typer.echo(f"{title:<36}" + "".join(f"{cell:>18}" for cell in shown))

    ours, baseline = evaluation.reviewer, evaluation.commonest_answer
    row("", "Reviewer", "Commonest answer")
    for field, title in _MEASURES.items():
        row(title, getattr(ours, field), getattr(baseline, field))
    row("Not assessed (counted as wrong)", ours.not_assessed, baseline.not_assessed)
    typer.echo()
    row("Readings right, by requirement", "Reviewer", "Commonest answer")
    for name, scores in evaluation.by_requirement.items():
        row(name, scores.accuracy, evaluation.commonest_by_requirement[name].accuracy)
    typer.echo()
    row("By confidence", "Findings", "Readings right")
    for band in evaluation.by_confidence:
        row(f"{band.low:.2f} to {band.high:.2f}", band.findings, band.accuracy)
