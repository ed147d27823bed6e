"""`paraph cases`: conditions, waivers that end and last days for notice."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from paraph.state.text import one_line
from paraph.toolkit.commands.options import (
    As,
    AsJson,
    Attach,
    MostListed,
    actor,
    app_of,
    attachments_in,
)
from paraph.toolkit.commands.printing import print_list, print_result, warn

if TYPE_CHECKING:
    from paraph.reviews.cases.types import Case

cases = typer.Typer(invoke_without_command=True)

CaseId = Annotated[str, typer.Argument(metavar="CASE", help="As `paraph cases` lists it.")]
Why = Annotated[str, typer.Option(help="What was done, or why. It goes on the record.")]


@cases.callback()
def list_cases(
    context: typer.Context,
    status: Annotated[
        str | None,
        typer.Option(metavar="pending|open|overdue|closed", help="Default: all but the closed."),
    ] = None,
    kind: Annotated[
        str | None, typer.Option(metavar="condition|waiver|notice|expiry", help="Only this kind.")
    ] = None,
    thread: Annotated[
        str | None, typer.Option("--thread", metavar="THREAD", help="Only those of this review.")
    ] = None,
    limit: MostListed = 200,
    name: Annotated[
        str | None, typer.Option("--as", metavar="NAME", help="Only what this person may see.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the conditions, waivers and notice dates that are coming or open, by date."""
    if context.invoked_subcommand:
        return
    filters: dict[str, Any] = {"status": status, "kind": kind, "thread_id": thread}
    with app_of(context) as app:
        if thread is not None:
            app.family(thread)  # A mistyped id must not read as a review with no cases.
        found = app.cases.find(**filters, actor=name, limit=limit + 1)
    rows = [
        (it.thread_id, it.due, it.kind, _status(it), it.owner or "reviewer", _subject(it))
        for it in found[:limit]
    ]
    columns = ["Case", "Due", "Kind", "Status", "Owner", "What"]
    print_list(as_json, found[:limit], columns, rows, "There are no cases to list.")
    if len(found) > limit:
        warn("There are more. Raise --limit, or narrow the list.")


@cases.command()
def close(
    context: typer.Context,
    case: CaseId,
    comment: Why,
    outcome: Annotated[
        str | None,
        typer.Option(
            help="For a condition, met or moot. For a notice, notice_given or renews. "
            "For an expiry, expires or continued."
        ),
    ] = None,
    attach: Attach = None,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Mark a condition met, end a waiver, or record what was decided about a renewal."""
    more: dict[str, Any] = {"outcome": outcome, "attachments": attachments_in(attach)}
    with app_of(context) as app:
        _print(app.cases.close(case, comment=comment, actor=actor(name), **more), as_json)


@cases.command()
def postpone(
    context: typer.Context,
    case: CaseId,
    until: Annotated[str, typer.Argument(metavar="YYYY-MM-DD", help="The new date.")],
    comment: Why,
    attach: Attach = None,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Give a condition a new date, or extend a waiver."""
    files, by = attachments_in(attach), actor(name)
    with app_of(context) as app:
        moved = app.cases.postpone(case, until, comment=comment, actor=by, attachments=files)
    _print(moved, as_json)


def _status(case: "Case") -> str:
    if case.error:
        return "failed"
    return case.outcome or ("overdue" if case.overdue else case.status)


def _subject(case: "Case") -> str:
    return f"{case.title} ({case.about})" if case.about else case.title


def _print(case: "Case", as_json: bool) -> None:
    print_result(as_json, case, one_line(f"Case {case.thread_id} is {case.standing()}."))
