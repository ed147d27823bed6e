"""`paraph review`: review documents up to the sign-off."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paraph.cli.common import (
    BAD_INPUT,
    FAILED,
    As,
    AsJson,
    Detach,
    actor,
    open_app,
    print_json,
    warn,
)
from paraph.errors import Conflict, InvalidInput, NotFound

if TYPE_CHECKING:
    from paraph import Run


def review(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...",
            help="PDF, DOCX, HTML, Markdown or text files, or folders of them.",
            readable=False,
        ),
    ],
    playbook: Annotated[
        str, typer.Option(help="A built-in playbook's name, or a YAML file.")
    ] = "nda",
    weights: Annotated[
        Path | None, typer.Option(help="Precedent from `paraph learn`, in place of the shipped.")
    ] = None,
    thread: Annotated[
        str | None, typer.Option(metavar="ID", help="Name the thread, to review a document anew.")
    ] = None,
    detach: Detach = False,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Review documents against a playbook, and stop for a person's sign-off."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from paraph.cli import printing
    from paraph.documents import find_documents
    from paraph.playbooks import load_playbook
    from paraph.reviewers import Weights

    policy, submitter = load_playbook(playbook), actor(name)
    precedent = Weights.load(weights) if weights else None
    files = find_documents(paths)
    if not files:
        raise NotFound(f"There are no documents in {paths[0]}. Name a file, or another folder.")
    if thread and len(files) > 1:
        raise InvalidInput(f"--thread names one review, and there are {len(files)} documents.")
    errors, worst, reviewed = Console(stderr=True), 0, 0
    progress = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=errors,
        transient=True,
        redirect_stdout=printing.console.is_terminal,
        disable=len(files) == 1 or not errors.is_terminal,
    )
    with open_app(with_code=False) as app, progress:
        for file in progress.track(files, description="Reviewing"):
            try:
                run = app.reviews.start(
                    file,
                    playbook=policy,
                    weights=precedent,
                    thread_id=thread,
                    actor=submitter,
                    detach=detach,
                )
            except (Conflict, InvalidInput, NotFound) as error:
                warn(str(error))
                worst = BAD_INPUT
                continue
            reviewed += 1
            if as_json:
                print_json(printing.run_json(run) | {"path": str(file)})
            elif len(files) == 1:
                printing.print_run(app, run)
            else:
                line = f"{run.thread_id} {run.status} {file.name}: {_tally(run)}"
                printing.console.print(printing.text(line), soft_wrap=True)
            if run.status == "failed":
                warn(f"{file.name}: {run.error} Mend the cause, then review it again.")
                worst = max(worst, FAILED)
            elif run.status in ("done", "cancelled", "erased"):
                warn(f"{file.name} was reviewed before. To review it anew, give --thread a new id.")
    if len(files) > 1 and not as_json:
        typer.echo(f"\nReviewed {reviewed} of {len(files)} documents. Next: paraph queue")
    raise typer.Exit(worst)


def _tally(run: "Run") -> str:
    return run.state.tally() if hasattr(run.state, "tally") else "no findings"
