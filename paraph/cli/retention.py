"""`paraph hold`, `erase` and `retention`: what is kept, and for how long."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from paraph.cli.opening import open_app, workflows_for_hooks
from paraph.errors import InvalidInput
from paraph.state.text import counted, one_line
from paraph.toolkit.commands.options import As, AsJson, Thread, Yes, actor, confirm
from paraph.toolkit.commands.printing import print_json, print_list
from paraph.wording import day

if TYPE_CHECKING:
    from paraph.retention.types import Due, Erasure

retention = typer.Typer(
    help="How long threads are kept, and who they mention.", no_args_is_help=True
)

Reason = Annotated[str, typer.Option(help="Why, for the record. It is kept, so name no person.")]
Workflow = Annotated[
    str | None, typer.Option(metavar="NAME", help="Default: those with no policy of their own.")
]


def hold(
    thread: Thread,
    reason: Annotated[str, typer.Option(help="The matter, or why the hold is lifted.")],
    lift: Annotated[bool, typer.Option("--lift", help="Lift the hold instead.")] = False,
    hold_id: Annotated[
        str | None, typer.Option("--id", metavar="HOLD", help="Which to lift, of several.")
    ] = None,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Place a legal hold: nothing of the thread is erased until it is lifted."""
    if hold_id and not lift:
        raise InvalidInput("--id names a hold to lift. Add --lift, or leave it out.")
    with open_app(with_code=False, more=workflows_for_hooks() if lift else ()) as paraph:
        if lift:
            paraph.retention.lift(thread, hold_id, reason=reason, actor=actor(name))
        else:
            paraph.retention.hold(thread, reason=reason, actor=actor(name))
        in_force, erased = paraph.retention.holds(thread), paraph.retention.erasure(thread)
    if as_json:
        print_json({"thread_id": thread, "holds": in_force})
        return
    for state in [each.described() for each in in_force] or ["no longer held."]:
        _say(f"Thread {thread} is {state}")
    if erased:
        _print_erasure(erased)


def erase(
    thread: Thread, reason: Reason, yes: Yes = False, name: As = None, as_json: AsJson = False
) -> None:
    """Erase a thread's content for good, with its children, its forks and its quotes elsewhere."""
    with open_app(with_code=False, more=workflows_for_hooks()) as paraph:
        if not (yes or paraph.retention.erasure(thread)):
            below = [each for each in paraph.family(thread).children if each.status != "erased"]
            also = f", its {counted(len(below), 'child run')} with theirs," if below else ""
            confirm(f"This erases thread '{thread}'{also} and its forks for good.")
        erased = paraph.retention.erase(thread, reason=reason, actor=actor(name))
    if as_json:
        print_json({"status": "erased"} | erased.model_dump(mode="json"))
    else:
        _print_erasure(erased)


@retention.command("set")
def set_policy(
    workflow: Workflow = None,
    min_days: Annotated[int | None, typer.Option(help="Refuse erasure until then.")] = None,
    max_days: Annotated[int | None, typer.Option(help="Erase threads then.")] = None,
    transcript_days: Annotated[int | None, typer.Option(help="Remove transcripts then.")] = None,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Replace a policy. Days count from the end of a run, and an age left out has no limit."""
    with open_app(with_code=False) as paraph:
        policy = paraph.retention.set_policy(
            workflow,
            min_days=min_days,
            max_days=max_days,
            transcript_days=transcript_days,
            actor=actor(name),
        )
        due = [each for each in paraph.retention.preview() if not each.kept]
    if as_json:
        print_json(policy.model_dump(mode="json") | {"due": len(due)})
        return
    _say(f"Threads{f' of {workflow}' if workflow else ''}: {policy.described()}.")
    if due:
        _say(f"Due now: {len(due)}, which workers remove within the hour. To list them:")
        typer.echo("  paraph retention preview")


@retention.command()
def unset(workflow: Workflow = None, name: As = None, as_json: AsJson = False) -> None:
    """Remove a policy."""
    with open_app(with_code=False) as paraph:
        paraph.retention.remove_policy(workflow, actor=actor(name))
    show(as_json)


@retention.command()
def show(as_json: AsJson = False) -> None:
    """List the policies."""
    with open_app(with_code=False) as paraph:
        found = paraph.retention.policies()
    rows = [(each.workflow or "(any other)", each.described()) for each in found]
    none = "There is no policy, so threads are kept until someone erases them."
    print_list(as_json, found, ["Workflow", "Threads are"], rows, none)


@retention.command()
def preview(
    within: Annotated[int, typer.Option(metavar="DAYS", help="Look this far ahead.")] = 0,
    as_json: AsJson = False,
) -> None:
    """List what is past a maximum age. It changes nothing."""
    with open_app(with_code=False) as paraph:
        _print_due(paraph.retention.preview(within_days=within), "to be removed", as_json)


@retention.command()
def apply(yes: Yes = False, name: As = None, as_json: AsJson = False) -> None:
    """Remove what is past a maximum age, as workers do every hour."""
    with open_app(with_code=False, more=workflows_for_hooks()) as paraph:
        if not yes and (due := [each for each in paraph.retention.preview() if not each.kept]):
            confirm(f"This removes for good what `paraph retention preview` lists ({len(due)}).")
        _print_due(paraph.retention.apply(actor=actor(name)), "removed", as_json)


@retention.command()
def holds(as_json: AsJson = False) -> None:
    """List the legal holds in force."""
    with open_app(with_code=False) as paraph:
        found = paraph.retention.holds()
    rows = [(h.thread_id, h.id, day(h.at), h.actor, h.reason) for h in found]
    columns = ["Thread", "Hold", "Since", "By", "Reason"]
    print_list(as_json, found, columns, rows, "No thread is held.")


@retention.command()
def search(
    names: Annotated[
        list[str], typer.Argument(metavar="NAME...", help='Such as "Jane Doe" jd@example.com.')
    ],
    as_json: AsJson = False,
) -> None:
    """List the threads that mention a person, under any of these names."""
    with open_app(with_code=False, more=workflows_for_hooks()) as paraph:
        found = paraph.retention.search(*names)
    rows = [
        (
            m.thread_id,
            m.status + ", held" * m.held + f", child of {m.parent}" * bool(m.parent),
            f"{', '.join(m.places)}: {m.excerpt}",
        )
        for m in found
    ]
    print_list(as_json, found, ["Thread", "Status", "Where"], rows, "No thread mentions that.")


def _print_erasure(erased: "Erasure") -> None:
    _say(f"Thread {erased.thread_id} was {erased.described()}")
    for lead, names in {
        "Its descendants were erased too": erased.children,
        "Its forks were erased too": erased.forks,
        "Its passages were taken out of": erased.redacted,
        "Held, and so keeping some of it until that is lifted": erased.held,
        "Its documents stay, for these threads that have them too": erased.documents_kept_by,
        "Weights that keep traces of its words until you run `paraph learn`, for": erased.refit,
    }.items():
        if names:
            _say(f"{lead}: {', '.join(names)}")
    _say("Backups, exports and whatever was sent are beyond Paraph's reach.")


def _print_due(found: Sequence["Due"], fate: str, as_json: bool) -> None:
    rows = [
        (d.thread_id, d.workflow, day(d.since), d.what, f"kept: {d.kept}" if d.kept else fate)
        for d in found
    ]
    columns = ["Thread", "Workflow", "Due", "What", "Fate"]
    print_list(as_json, found, columns, rows, "Nothing is due.")


def _say(line: str) -> None:
    typer.echo(one_line(line, 10_000))
