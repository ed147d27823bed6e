"""`paraph review` and `paraph read`: documents up to the sign-off, and as reviewers get them."""

import atexit
import gc
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.console import Console

from paraph.errors import InvalidInput, NotFound
from paraph.reviews.commands.options import playbook_named
from paraph.toolkit.commands.options import (
    BAD_INPUT,
    FAILED,
    As,
    AsJson,
    Detach,
    NewLabel,
    actor,
    app_of,
    labels_in,
)
from paraph.toolkit.commands.printing import console, print_json, warn
from paraph.toolkit.commands.runs import print_run, report, run_json

if TYPE_CHECKING:
    from paraph.app import Paraph
    from paraph.engine.types import Run
    from paraph.reviews import Estimate, Started
    from paraph.reviews.documents.types import Document


def review(
    context: typer.Context,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="PATH...",
            help="Documents, scans, e-mails or zip files, or folders of them.",
            readable=False,
        ),
    ] = None,
    playbook: Annotated[
        str | None, typer.Option(help="A playbook's name, or a YAML file. Default: nda.")
    ] = None,
    facts: Annotated[
        list[str] | None,
        typer.Option(
            "--fact", metavar="NAME=VALUE", help="A fact that the playbook asks for. Repeatable."
        ),
    ] = None,
    party: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The side that we are: a defined name or a company's."),
    ] = None,
    dossier: Annotated[
        bool, typer.Option("--dossier", help="Review the documents as a set, with one sign-off.")
    ] = False,
    deal: Annotated[
        bool,
        typer.Option("--deal", help="The same, with playbooks suggested for each document."),
    ] = False,
    assign: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE=PLAYBOOK",
            help="In a deal, a document's playbooks, with commas, or none. Repeatable.",
        ),
    ] = None,
    accept_suggestions: Annotated[
        bool, typer.Option("--accept-suggestions", help="In a deal, confirm them without asking.")
    ] = False,
    suggest: Annotated[
        bool, typer.Option("--suggest", help="In a deal, only show the suggestions.")
    ] = False,
    party_in: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE=NAME", help="In a deal, a document's name for us. Repeatable."),
    ] = None,
    leave_out: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE", help="In a deal's new version, do not carry this over. Repeatable."
        ),
    ] = None,
    revises: Annotated[
        str | None,
        typer.Option(
            metavar="THREAD", help="Compare with this earlier version, under its playbook."
        ),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Review it even if it does not suit the playbook.")
    ] = False,
    model: Annotated[
        str | None,
        typer.Option(metavar="PROVIDER:MODEL", help="A chat model as the reviewer, or builtin."),
    ] = None,
    critic_model: Annotated[
        str | None, typer.Option(metavar="PROVIDER:MODEL", help="Its critic. Default: the same.")
    ] = None,
    weights: Annotated[
        Path | None, typer.Option(help="Precedent from `paraph learn`, in place of the shipped.")
    ] = None,
    reassess: Annotated[
        str | None,
        typer.Option(metavar="THREAD", help="Run this unsigned review again, with this reviewer."),
    ] = None,
    thread: Annotated[
        str | None, typer.Option(metavar="ID", help="Name the thread, to review a document anew.")
    ] = None,
    label: NewLabel = None,
    detach: Detach = False,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Review documents against a playbook, and stop for a person's sign-off."""
    _collect_less()
    from paraph.reviews.playbooks.schema import parse_facts
    from paraph.reviews.reviewers import Weights
    from paraph.reviews.state import Review

    precedent = Weights.load(weights) if weights else None
    reviewer: dict[str, Any] = {"model": model, "critic_model": critic_model, "weights": precedent}
    running: dict[str, Any] = {"actor": actor(name), "detach": detach}
    of_deal = assign or [], accept_suggestions, suggest, party_in or [], leave_out or []
    deal = deal or any(of_deal)
    if reassess is not None:
        if any((paths, playbook, facts, party, dossier, deal, revises, force, thread, label)):
            raise InvalidInput(
                "--reassess keeps the review's documents, playbook and facts, and its party. "
                "Give it only --model, --critic-model or --weights."
            )
        with app_of(context) as app:
            _announce(app.reviews.estimate(reassess, **reviewer))
            report(app, app.reviews.reassess(reassess, **reviewer, **running), as_json)
        return

    if deal and (playbook or dossier):
        raise InvalidInput(
            "A deal takes neither --playbook nor --dossier. "
            "Give a document its playbook with --assign FILE=PLAYBOOK."
        )
    policy = None if playbook is None else playbook_named(playbook)
    known = parse_facts(facts or ())
    case: dict[str, Any] = {"playbook": policy, "facts": known, "revises": revises}
    files = _files(paths)
    if revises is not None and not (deal or playbook):
        with app_of(context) as app:
            deal = isinstance(earlier := app.get(revises).state, Review) and earlier.is_deal
    if len(files) > 1 and not (dossier or deal) and (thread or revises):
        raise InvalidInput(
            f"{'--thread' if thread else '--revises'} is for one review, and there are "
            f"{len(files)} documents. Name one, or add --dossier."
        )
    options: dict[str, Any] = case | reviewer | running | {"thread_id": thread, "force": force}
    options |= {"labels": labels_in(label), "party": party}
    with app_of(context) as app:
        if deal:
            from paraph.reviews.deals.commands import DealOptions, review_deal

            del options["playbook"]
            if started := review_deal(app, files, DealOptions(*of_deal), options, as_json):
                _show(app, started, "The deal", {}, as_json, alone=True)
            raise typer.Exit(_ending(started, "The deal") if started else 0)
        _announce(app.reviews.estimate(_readable(files), dossier=dossier, **case, **reviewer))
        if dossier:
            run = app.reviews.start_dossier(files, **options)
            _show(app, run, "The dossier", {}, as_json, alone=True)
            raise typer.Exit(_ending(run, "The dossier"))
        raise typer.Exit(_review_each(app, files, options, as_json))


def read(
    file: Annotated[
        Path, typer.Argument(help="A document, a scan, an e-mail or a zip file.", readable=False)
    ],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the text, passages and warnings as JSON.")
    ] = False,
) -> None:
    """Show a document's text as the reviewers get it."""
    from paraph.reviews.documents.parcels.joining import joined
    from paraph.reviews.documents.parcels.parcel import Parcel
    from paraph.reviews.documents.reading import load_file, read_contents

    contents = read_contents(load_file(file), file.name)
    document = joined(contents) if isinstance(contents, Parcel) else contents
    if as_json:
        passages = [
            {**passage.model_dump(), "text": document.quote(passage).quote}
            for passage in document.passages
        ]
        parts = {"parts": contents.parts_json()} if isinstance(contents, Parcel) else {}
        print_json({**document.model_dump(), "passages": passages, **parts})
        return
    # A terminal that lacks a character shows a question mark, not a traceback.
    encoding = sys.stdout.encoding or "utf-8"
    typer.echo(document.text.encode(encoding, "replace").decode(encoding))
    for warning in document.warnings:
        typer.echo(f"Warning: {warning}", err=True)


def _collect_less() -> None:
    """Collect garbage less often. Searching the imported modules took a fifth of one review.

    This is safe only in a command that runs no user code, which might count on its finalizers.
    """
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


def _files(paths: list[Path] | None) -> list[Path]:
    from paraph.reviews.documents.reading import find_documents

    if not paths:
        raise InvalidInput("There is nothing to review. Name a file or a folder.")
    if files := find_documents(paths):
        return files
    raise NotFound(f"There are no documents in {paths[0]}. Name a file, or another folder.")


def _readable(files: Sequence[Path]) -> Iterator["Document"]:
    """Yield the documents that can be read. The others are reported when their turn comes."""
    from paraph.reviews.documents.reading import read_parts

    for file in files:
        with suppress(InvalidInput, NotFound):
            yield from (part.document for part in read_parts(file) if part.document)


def _announce(estimate: "Estimate | None") -> None:
    if estimate and estimate.documents:
        warn(estimate.described())


def _review_each(
    app: "Paraph", files: Sequence[Path], options: dict[str, Any], as_json: bool
) -> int:
    """Return the exit code. One bad document does not stop the rest."""
    from rich.progress import MofNCompleteColumn, Progress

    errors, codes, reviewed = Console(stderr=True), [0], []

    def tell(file: Path, started: "Started", total: int) -> None:
        if started.run is None:
            warn(started.refusal or "")
            codes.append(BAD_INPUT)
            return
        place = {"path": str(file)} | ({"part": started.name} if started.name != file.name else {})
        _show(app, started.run, started.name, place, as_json, alone=total == len(files) == 1)
        codes.append(_ending(started.run, started.name))
        reviewed.append(started.name)

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=errors,
        transient=True,
        redirect_stdout=console.is_terminal,
        disable=len(files) == 1 or not errors.is_terminal,
    ) as progress:
        for file in progress.track(files, description="Reviewing"):
            app.reviews.start_each(file, **options, on_each=partial(tell, file))
    if (total := len(codes) - 1) > 1 and not as_json:
        verb, then = ("Queued", "worker") if options["detach"] else ("Reviewed", "queue")
        typer.echo(f"\n{verb} {len(reviewed)} of {total} documents. Next: paraph {then}")
    return max(codes)


def _show(
    app: "Paraph", run: "Run", name: str, place: dict[str, str], as_json: bool, *, alone: bool
) -> None:
    from paraph.reviews.commands.findings import print_in_brief

    if as_json:
        print_json(run_json(app, run) | place)
    elif alone:
        print_run(app, run)
    else:
        print_in_brief(run, name)


def _ending(run: "Run", name: str) -> int:
    if run.status == "failed":
        warn(f"{name}: {run.error} Mend the cause, then review it again.")
        return FAILED
    if run.status in ("done", "cancelled", "erased") or run.waits:
        warn(f"{name} was reviewed before. To review it anew, give --thread a new id.")
    return 0
