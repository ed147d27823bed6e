"""`paraph deviations`. An approver decides with `paraph approve` and `paraph reject`."""

import shlex
from collections.abc import Sequence
from typing import Annotated

import typer

from paraph.reviews.commands.options import Readings, corrections_in
from paraph.reviews.deviations import telling
from paraph.reviews.deviations.types import Deviation
from paraph.state.codec import plain
from paraph.toolkit.commands.options import As, AsJson, Thread, actor, app_of
from paraph.toolkit.commands.printing import print_command, print_json, print_line

deviations = typer.Typer(
    help="See how a review's deviations stand, and ask their approvers.", no_args_is_help=True
)

DeviationId = Annotated[str, typer.Argument(metavar="ID", help="A deviation's thread or gate.")]


@deviations.command("list")
def listed(context: typer.Context, thread: Thread, as_json: AsJson = False) -> None:
    """List a review's deviations, with how each stands."""
    with app_of(context) as app:
        _print(app.deviations.of(thread), as_json)


@deviations.command()
def ask(
    context: typer.Context,
    thread: Thread,
    given: Readings = None,
    comment: Annotated[
        str, typer.Option(help="A note for the approver, and the reason for any --set.")
    ] = "",
    again: Annotated[
        list[str] | None,
        typer.Option(metavar="REQUIREMENT", help="Ask again after a refusal. Repeatable."),
    ] = None,
    revision: Annotated[
        int | None, typer.Option(help="The sign-off's revision that you saw.")
    ] = None,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Ask the approver. Your readings are kept at the sign-off, which stays open."""
    with app_of(context) as app:
        found = app.deviations.ask(
            thread,
            actor=actor(name),
            corrections=corrections_in(given, comment, app.reviews.playbook(thread)),
            comment=comment,
            again=again or (),
            revision=revision,
        )
    _print(found, as_json)


@deviations.command()
def revoke(
    context: typer.Context,
    deviation: DeviationId,
    comment: Annotated[str, typer.Option(help="Why. It goes on the record.")],
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Take back an acceptance, before the review is approved."""
    with app_of(context) as app:
        gate = app.deviations.revoke(deviation, actor=actor(name), reason=comment)
        _print(app.deviations.of(app.deviations.referral(gate.id).review), as_json)


@deviations.command()
def read(
    context: typer.Context,
    deviation: DeviationId,
    document: Annotated[str | None, typer.Option(help="In a dossier, which document.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print the contract that a deviation is about."""
    with app_of(context) as app:
        found = app.deviations.document(deviation, document)
    if as_json:
        print_json(found)
        return
    for passage in found.passages:
        print_line(found.text[passage.start : passage.end])


def _print(found: Sequence[Deviation], as_json: bool) -> None:
    if as_json:
        print_json(plain(list(found)))
        return
    for line in list(telling.standing_lines(found)) or ["The review has no deviations."]:
        print_line(line)
    if waiting := [each.thread_id for each in found if each.status == "waiting"]:
        typer.echo("\nFor the approver:")
        for thread_id in waiting:
            print_command(f"paraph show {shlex.quote(str(thread_id))}")
