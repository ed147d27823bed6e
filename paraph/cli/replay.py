"""`paraph replay` and `paraph fork`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from paraph.cli.common import FAILED, As, AsJson, Detach, Thread, actor, open_app, print_json, warn


def replay(thread: Thread, as_json: AsJson = False) -> None:
    """Run a thread's code again on its record, with no model or effect, and compare each step."""
    from paraph.cli.printing import console, text
    from paraph.state.codec import plain

    with open_app() as app:
        result = app.replay(thread)
    if as_json:
        print_json(plain(result))
    else:
        console.print(text(result.message), soft_wrap=True)
        if found := result.difference:
            for side, value in (("recorded", found.recorded), ("replayed", found.replayed)):
                shown = text(json.dumps(value, ensure_ascii=False))
                console.print(" ", text(f"{side}:", "cyan"), shown, soft_wrap=True)
    if not result.identical:
        raise typer.Exit(FAILED)


def fork(
    source: Thread,
    step: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Go on from this step of `show --events`. Default: from the input."
        ),
    ] = None,
    playbook: Annotated[
        str | None, typer.Option(help="For a review: another playbook's name, or a YAML file.")
    ] = None,
    facts: Annotated[
        list[str] | None,
        typer.Option(
            "--fact", metavar="NAME=VALUE", help="For a review: another fact. Repeatable."
        ),
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(metavar="PROVIDER:MODEL", help="For a review: another model, or builtin."),
    ] = None,
    critic_model: Annotated[
        str | None, typer.Option(metavar="PROVIDER:MODEL", help="For a review: another critic.")
    ] = None,
    weights: Annotated[
        Path | None, typer.Option(help="For a review: other weights, from `paraph learn`.")
    ] = None,
    thread: Annotated[
        str | None, typer.Option(metavar="ID", help="The new thread's id. Default: a new one.")
    ] = None,
    detach: Detach = False,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Try a what-if in a new thread, which asks its gates afresh and never sends anything."""
    from paraph.cli.printing import report
    from paraph.reviews.playbooks.facts import parse_facts
    from paraph.reviews.reviewers import Weights

    reviewer: dict[str, Any] = {"model": model, "critic_model": critic_model}
    reviewer["weights"] = Weights.load(weights) if weights else None
    with open_app() as app:
        if model and step is None and (estimate := app.reviews.estimate(source, **reviewer)):
            warn(estimate.described())
        run = app.fork(
            source,
            step=step,
            playbook=playbook,
            facts=parse_facts(facts) if facts else None,
            **reviewer,
            thread_id=thread,
            actor=actor(name),
            detach=detach,
        )
        report(app, run, as_json)
