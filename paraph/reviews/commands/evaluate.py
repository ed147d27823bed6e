"""`paraph eval`: score the built-in reviewer, or a chat model, on labelled documents."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.console import Console

from paraph.errors import InvalidInput, NotFound, Unavailable
from paraph.reviews.commands.options import playbook_named
from paraph.state.text import one_line
from paraph.toolkit.commands.options import AsJson, settings
from paraph.toolkit.commands.printing import print_json
from paraph.wording import names

if TYPE_CHECKING:
    from rich.progress import Progress

    from paraph.models import Usage
    from paraph.reviews.documents.types import Document
    from paraph.reviews.findings import Reading
    from paraph.reviews.playbooks.schema import Playbook
    from paraph.reviews.reviewers import ChatReviewer, Reviewer, Weights
    from paraph.reviews.reviewers.evaluation import Debate, Evaluation, Trial
    from paraph.reviews.reviewers.labelled import Labelled
    from paraph.settings import ReviewSettings

    Cases = list[tuple[Labelled, Document | None]]

PlaybookName = Annotated[str, typer.Option(help="A playbook's name, or a YAML file.")]

_MEASURES = {
    "accuracy": "Readings right",
    "contradictions_found": "Contradictions found",
    "contradiction_precision": "Reported contradictions right",
    "confident_half_accuracy": "Most confident half right",
    "first_quote_labelled": "First quote is a labelled passage",
    "not_assessed": "Not assessed (counted as wrong)",
}


def evaluate(
    data: Annotated[Path, typer.Argument(help="Labelled documents: JSON Lines, gzipped or not.")],
    playbook: PlaybookName = "nda",
    weights: Annotated[
        Path | None, typer.Option(help="A file from `paraph learn`, in place of the shipped one.")
    ] = None,
    files: Annotated[
        Path | None,
        typer.Option(help="Read each document from its file in this folder, not from the data."),
    ] = None,
    model: Annotated[
        str | None, typer.Option(help="Score this chat model, as provider:model.")
    ] = None,
    critic_model: Annotated[
        str | None, typer.Option(help="Its critic. Otherwise models.critic, or the same model.")
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, help="Score only the first so many documents.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Score the built-in reviewer or a chat model on labelled documents."""
    import asyncio

    from paraph.reviews.documents.reading import read_file
    from paraph.reviews.reviewers import BuiltinReviewer, CheckedReviewer, Weights, shipped_weights
    from paraph.reviews.reviewers.evaluation import labelled_in, summarise
    from paraph.reviews.reviewers.labelled import read_labelled

    if critic_model is not None and model is None:
        raise InvalidInput("--critic-model needs a generator to criticise. Give --model too.")
    policy = playbook_named(playbook, offline=True)
    fitted = Weights.load(weights) if weights else shipped_weights(policy)
    chat = None if model is None else _chat_reviewer(model, critic_model, fitted)
    if files and not files.is_dir():
        raise NotFound(f"{files} is not a folder. Give the folder that holds the original files.")
    examples = [each for each in read_labelled(data, policy) if labelled_in(each, policy)][:limit]
    # Read every file first, so that a bad one is found before anything is paid for.
    cases = [(each, read_file(files / each.document.name) if files else None) for each in examples]
    precedents = {each.id: fitted.precedent_for(each) for each in policy.requirements}
    commonest = {name: p.commonest for name, p in precedents.items() if p and not p.finds_only}
    if chat:
        from paraph.engine.langchain_tracing import untraced

        _announce(chat, policy, cases)
        with untraced(when=not settings().review.tracing):
            asyncio.run(_score_model(chat, policy, cases, commonest, as_json))
        return
    review = settings().review
    checking = review.entailment != "none"
    if checking:
        _warn_if_unchecked(review)
    reviewer = CheckedReviewer(BuiltinReviewer(fitted), review if checking else None)
    trials = asyncio.run(_trials(reviewer, policy, cases))
    evaluation = summarise(trials, commonest)
    if as_json:
        heading = {"identity": reviewer.identity, "documents": len(cases)}
        print_json(heading | evaluation.model_dump())
    else:
        typer.echo(f"{reviewer.identity} on {len(cases)} documents, {len(trials)} findings")
        _print({"Reviewer": evaluation})


def _warn_if_unchecked(review: "ReviewSettings") -> None:
    """Scores that were taken without the model would pass for those of the whole reviewer."""
    from paraph.reviews.reviewers.entailment.fetching import entailment_model

    try:
        entailment_model(review)
    except Unavailable as error:
        typer.echo(f"These scores are without the entailment check: {error}.", err=True)


def progress() -> "Progress":
    from rich.progress import Progress

    errors = Console(stderr=True)
    return Progress(console=errors, transient=True, disable=not errors.is_terminal)


async def _trials(reviewer: "Reviewer", playbook: "Playbook", cases: "Cases") -> "list[Trial]":
    from paraph.reviews.reviewers.evaluation import try_reviewer

    trials = []
    with progress() as bar:
        for case in bar.track(cases, description="Scoring"):
            trials += await try_reviewer(reviewer, playbook, *case)
    return trials


def _chat_reviewer(name: str, critic_name: str | None, weights: "Weights") -> "ChatReviewer":
    from paraph.models.model import Model
    from paraph.reviews.reviewers import ChatReviewer

    generator = Model.of(name)
    critic = Model.of(critic_name or generator.settings.critic or generator, generator.settings)
    for model in (generator, critic):
        model.client()
    return ChatReviewer(generator, critic, weights=weights)


def _announce(reviewer: "ChatReviewer", playbook: "Playbook", cases: "Cases") -> None:
    from paraph.reviews.reviewers.evaluation import labelled_in

    identities = (reviewer.generator.identity, reviewer.critic.identity)
    hosted = dict.fromkeys(f"{i.name} at {i.destination}" for i in identities if i.hosted)
    if hosted:
        tokens = sum(
            reviewer.estimate(original or example.document, labelled_in(example, playbook))
            for example, original in cases
        )
        typer.echo(
            f"Sending text from {len(cases)} documents to {one_line(names(hosted))}: about "
            f"{tokens:,} tokens, and more for tools and redrafts.",
            err=True,
        )


async def _score_model(
    reviewer: "ChatReviewer",
    playbook: "Playbook",
    cases: "Cases",
    commonest: "dict[str, Reading]",
    as_json: bool,
) -> None:
    from paraph.models import Usage
    from paraph.reviews.reviewers.evaluation import try_with_critic

    debates: list[Debate] = []
    documents, alone, together = 0, Usage(), Usage()
    try:
        with progress() as bar:
            for case in bar.track(cases, description="Scoring"):
                reviewer.usage.clear()
                debates += await try_with_critic(reviewer, playbook, *case)
                documents += 1
                alone += reviewer.usage["draft"]
                together = sum(reviewer.usage.values(), together)
    finally:
        # What was paid for is shown even if the provider fails, or the person interrupts.
        if documents:
            heading = {"identity": reviewer.identity, "documents": documents}
            heading["critic"] = reviewer.critic.identity.name
            _report(heading, debates, commonest, alone, together, as_json)


def _report(
    heading: dict[str, Any],
    debates: "list[Debate]",
    commonest: "dict[str, Reading]",
    alone: "Usage",
    together: "Usage",
    as_json: bool,
) -> None:
    from paraph.reviews.reviewers.evaluation import count_disputes, summarise

    first = summarise([debate.first for debate in debates], commonest)
    last = summarise([debate.last for debate in debates], commonest)
    disputes = count_disputes(debates)
    if as_json:
        scores = {
            "without_critic": first.model_dump() | {"usage": alone.model_dump()},
            "with_critic": last.model_dump() | {"usage": together.model_dump()},
            "disputes": disputes.model_dump(),
        }
        print_json(heading | scores)
        return
    title = "{identity}, criticised by {critic}, on {documents} documents".format(**heading)
    typer.echo(f"{title}, {len(debates)} findings")
    _print({"Without critic": first, "With critic": last})
    typer.echo()
    _row("Spent", "Without critic", "With critic")
    _row("Calls", alone.calls, together.calls)
    _row("Tokens" + " (estimated)" * together.estimated, alone.tokens, together.tokens)
    _row("Seconds, summed over calls", round(alone.seconds), round(together.seconds))
    _row("Cost", *("no price" if u.cost is None else f"{u.cost:.4f}" for u in (alone, together)))
    typer.echo(
        f"\nThe critic disputed {disputes.disputed} first drafts, with {disputes.errors_disputed} "
        f"of the {disputes.errors} errors among them. Redrafting fixed {disputes.fixed} and broke "
        f"{disputes.broken}; {disputes.still_disputed} stayed disputed."
    )


def _print(columns: "dict[str, Evaluation]") -> None:
    evaluations = list(columns.values())
    last = evaluations[-1]
    _row("", *columns, "Commonest answer")
    for field, title in _MEASURES.items():
        scores = [*(each.reviewer for each in evaluations), last.commonest_answer]
        _row(title, *(getattr(each, field) for each in scores))
    typer.echo()
    _row("Readings right, by requirement", *columns, "Commonest answer")
    for name, baseline in last.commonest_by_requirement.items():
        _row(name, *(each.by_requirement[name].accuracy for each in evaluations), baseline.accuracy)
    typer.echo()
    _row("By confidence" + ", with critic" * (len(columns) > 1), "Findings", "Readings right")
    for band in last.by_confidence:
        _row(f"{band.low:.2f} to {band.high:.2f}", band.findings, band.accuracy)


def _row(title: str, *cells: float | str | None) -> None:
    shown = (f"{c:.3f}" if isinstance(c, float) else "-" if c is None else c for c in cells)
    typer.echo(f"{title:<36}" + "".join(f"{cell:>18}" for cell in shown))
