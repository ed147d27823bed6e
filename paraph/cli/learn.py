"""`paraph learn`: fit the built-in reviewer."""

import json
import os
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from paraph.cli.evaluate import AsJson, Data, PlaybookName, evaluate, progress
from paraph.errors import InvalidInput

__all__ = ["evaluate", "learn"]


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
