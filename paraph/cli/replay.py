"""`paraph replay` and `paraph fork`."""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import typer

from paraph.cli.opening import open_app
from paraph.state.codec import plain
from paraph.toolkit.commands.options import (
    FAILED,
    As,
    AsJson,
    Detach,
    Thread,
    actor,
)
from paraph.toolkit.commands.printing import (
    console,
    print_json,
    print_line,
    text,
)
from paraph.toolkit.commands.runs import report

if TYPE_CHECKING:
    from paraph import Paraph


ChangesTo = Callable[["Paraph"], dict[str, Any]]
"""Makes further arguments of `Paraph.fork` from a workflow's own options."""


def replay(thread: Thread, as_json: AsJson = False) -> None:
    """Run a thread's code again on its record, with no model or effect, and compare each step."""
    with open_app() as app:
        result = app.replay(thread)
    if as_json:
        print_json(plain(result))
    else:
        print_line(result.message)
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
    extra: ChangesTo | None = None,
    thread: Annotated[
        str | None, typer.Option(metavar="ID", help="The new thread's id. Default: a new one.")
    ] = None,
    detach: Detach = False,
    name: As = None,
    as_json: AsJson = False,
) -> None:
    """Try a what-if in a new thread, which asks its gates afresh and never sends anything."""

    with open_app() as app:
        changes = extra(app) if extra else {}
        run = app.fork(
            source, step=step, thread_id=thread, actor=actor(name), detach=detach, **changes
        )
        report(app, run, as_json)
