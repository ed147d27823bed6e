"""`paraph review --deal`: show the suggestions, have them confirmed, and start the review."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from paraph.engine.types import Run
from paraph.errors import InvalidInput, NotFound
from paraph.reviews.deals.intake import document_named
from paraph.reviews.deals.requests import (
    by_document,
    deal_case,
    parse_playbooks,
    playbook_names,
    read_deal,
)
from paraph.reviews.deals.suggesting import Suggestion
from paraph.reviews.estimates import estimate_of
from paraph.reviews.intake import Case
from paraph.reviews.library.finding import playbook_for
from paraph.reviews.reviewer_selection import models_for
from paraph.reviews.submissions import Submission
from paraph.state.codec import plain
from paraph.toolkit.commands.printing import print_json, print_line, warn

if TYPE_CHECKING:
    from paraph.app import Paraph


@dataclass(frozen=True)
class DealOptions:
    assign: Sequence[str]
    accept_suggestions: bool
    suggest: bool
    party_in: Sequence[str]
    leave_out: Sequence[str]


def review_deal(
    app: "Paraph", files: Sequence[Path], own: DealOptions, options: dict[str, Any], as_json: bool
) -> Run | None:
    """`options` are those of any review. Return None if only suggestions were asked for."""
    assigned, parties = parse_playbooks(own.assign), by_document(own.party_in, "NAME")
    revises = options["revises"]
    given = read_deal(files, None, revises)
    suggestions = app.reviews.suggest(given, revises=revises)
    if own.suggest:
        if as_json:
            print_json(plain(suggestions))
        else:
            for each in suggestions:
                print_line(_line(each))
        return None
    named = {document_named([each.document for each in suggestions], name) for name in assigned}
    undecided = [each for each in suggestions if not (each.document in named or each.revises)]
    if own.accept_suggestions:
        for each in undecided:
            warn(_line(each))
    elif sys.stdin.isatty():
        assigned |= _confirmed(app, undecided)
    elif any(each.playbooks or not revises for each in undecided):
        for each in undecided:
            warn(_line(each))
        raise InvalidInput(
            "Nobody is here to confirm these playbooks. Add --accept-suggestions, or give each "
            "document its own with --assign FILE=PLAYBOOK."
        )
    deal: dict[str, Any] = {"playbooks": assigned, "accept_suggestions": own.accept_suggestions}
    deal |= {"leave_out": own.leave_out}
    _announce(app, given, deal | {"revises": revises}, options)
    return app.reviews.start_deal(given, parties=parties, **deal, **options)


def _confirmed(app: "Paraph", undecided: Sequence[Suggestion]) -> dict[str, list[str]]:
    if undecided:
        offered = ", ".join(app.playbooks.on_offer())
        warn(f"Press Enter to confirm, or type none, or playbooks with commas between: {offered}.")
    return {each.document: _asked(app, each) for each in undecided}


def _asked(app: "Paraph", suggestion: Suggestion) -> list[str]:
    warn(_line(suggestion))
    while True:
        usual = ", ".join(suggestion.playbooks) or "none"
        names = playbook_names(typer.prompt("Its playbooks", usual, err=True))
        try:
            for name in names:
                playbook_for(app._engine, app.tenant, name)
        except (InvalidInput, NotFound) as error:
            warn(str(error))
        else:
            return names


def _line(suggestion: Suggestion) -> str:
    playbooks = ", ".join(suggestion.playbooks) or "no playbook, so kept for context"
    return f"{suggestion.document}: {playbooks}. {suggestion.reason}"


def _announce(
    app: "Paraph", given: Submission, deal: Mapping[str, Any], options: Mapping[str, Any]
) -> None:
    """Say what will go to hosted models. Facts are left out, so it is an upper bound."""
    reviewer = (options[name] for name in ("model", "critic_model", "weights"))
    if (models := models_for(app.settings.models, *reviewer)) is None:
        return
    members, work = deal_case(app, app._engine, **deal).members(given), []
    for playbook in {p.name: p for member in members for p in member.playbooks}.values():
        documents = [each.document for each in members if each.is_held_to(playbook)]
        work.append((Case(playbook, {}, None, False), documents, len(documents) > 1))
    if estimate := estimate_of(work, models):
        warn(estimate.described())
