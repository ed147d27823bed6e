"""What the review's commands share, and the options that it adds to the generic commands."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from paraph.errors import InvalidInput
from paraph.toolkit.commands.options import settings
from paraph.toolkit.commands.printing import warn

if TYPE_CHECKING:
    from paraph.app import Paraph
    from paraph.gates.types import Gate
    from paraph.reviews.corrections import Correction
    from paraph.reviews.playbooks.schema import Playbook


def playbook_named(name: str, *, offline: bool = False) -> "Playbook":
    """Find the playbook as the tenant of the settings knows it. This creates no database.

    With `offline` it also does without one that cannot be reached, and says so.
    """
    from paraph.reviews.library.finding import published_for_command
    from paraph.reviews.playbooks.loading import find_playbook

    chosen = settings()
    published = published_for_command(chosen, offline=offline)
    return find_playbook(name, chosen.home, chosen.tenant, published)


Readings = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="REQUIREMENT=READING[@[FILE:]CLAUSE]",
        help="In a review, give your own reading: stated, contradicted, absent, or "
        "fallback-N for a failure that meets that fallback. Repeatable.",
    ),
]
EditsAt = Callable[["Paraph", "Gate"], dict[str, Any]]


def corrections_in(
    given: list[str] | None, reason: str, playbook: "Playbook"
) -> dict[str, "Correction"]:
    """Read the values of `--set`."""
    from paraph.reviews import Correction
    from paraph.reviews.positions import reading_chosen

    requirements = {each.id: each for each in playbook.requirements}
    corrections = {}
    for each in given or ():
        requirement, equals, rest = each.partition("=")
        if not equals:
            raise InvalidInput(f"--set {each} lacks a reading. Write it as {each}=stated.")
        reading: Any
        reading, _, place = rest.partition("@")
        document, _, clause = (part.strip() or None for part in place.rpartition(":"))
        name, reading, fallback = requirement.strip(), reading.strip().lower(), None
        if name in requirements:
            reading, fallback = reading_chosen(requirements[name], reading)
        corrections[name] = Correction(
            reading, reason, clause=clause, document=document, fallback=fallback
        )
    return corrections


def readings(given: Readings = None, *, comment: str, edits: str | None) -> EditsAt | None:
    """The review's option of `reject` and `revise`."""
    if given and edits:
        raise InvalidInput("--set and --edits both replace the findings. Use one of them.")

    def edits_at(app: "Paraph", gate: "Gate") -> dict[str, Any]:
        app.reviews.shown(gate)  # It refuses a gate that has no findings.
        playbook = app.reviews.playbook(gate.thread_id)
        return app.reviews.edits(gate.id, corrections_in(given, comment, playbook))

    return edits_at if given else None


def terms(
    given: Readings = None,
    condition: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TEXT|OWNER|DATE",
            help="At a sign-off or a deviation, a condition of your approval. Repeatable.",
        ),
    ] = None,
    until: Annotated[
        str | None,
        typer.Option(metavar="DATE", help="At a deviation, the waiver's last day, or: life."),
    ] = None,
    *,
    comment: str,
    edits: str | None,
) -> EditsAt | None:
    """The review's options of `approve`."""
    corrected = readings(given, comment=comment, edits=edits)
    if not condition and until is None:
        return corrected
    # The text may hold the separator too, so it is split from the right.
    parts = [each.rsplit("|", 2) for each in condition or ()]
    if any(len(each) != 3 for each in parts):
        raise InvalidInput(
            "A --condition has three parts. Write it as 'Get the certificate | priya | 2030-03-01'."
        )
    conditions = [dict(zip(("text", "owner", "due"), each, strict=True)) for each in parts]

    def edits_at(app: "Paraph", gate: "Gate") -> dict[str, Any]:
        added = app.deviations.edits(gate.id, conditions=conditions, until=until)
        return added | (corrected(app, gate) if corrected else {})

    return edits_at


def changes(
    playbook: Annotated[
        str | None, typer.Option(help="For a review: another playbook's name, or a YAML file.")
    ] = None,
    facts: Annotated[
        list[str] | None,
        typer.Option(
            "--fact", metavar="NAME=VALUE", help="For a review: another fact. Repeatable."
        ),
    ] = None,
    party: Annotated[
        str | None, typer.Option(metavar="NAME", help="For a review: another side as ours.")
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
    *,
    source: str,
    step: int | None,
) -> Callable[["Paraph"], dict[str, Any]] | None:
    """The review's options of `fork`."""
    if all(each is None for each in (playbook, facts, party, model, critic_model, weights)):
        return None
    from paraph.reviews.playbooks.schema import parse_facts
    from paraph.reviews.reviewers import Weights

    reviewer: dict[str, Any] = {"model": model, "critic_model": critic_model}
    reviewer["weights"] = Weights.load(weights) if weights else None

    def arguments(app: "Paraph") -> dict[str, Any]:
        if model and step is None and (estimate := app.reviews.estimate(source, **reviewer)):
            warn(estimate.described())
        known = parse_facts(facts) if facts else None
        return reviewer | {"playbook": playbook, "facts": known, "party": party}

    return arguments
