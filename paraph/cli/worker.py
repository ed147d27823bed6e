"""`paraph worker`: advance queued runs until told to stop."""

import signal
from typing import Annotated

import typer

from paraph.cli import logs
from paraph.cli.common import load_workflows, open_app
from paraph.errors import InvalidInput

_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)


def worker(
    workflows: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[WORKFLOW]...",
            help="As module:attribute or file.py:attribute, besides those of the settings.",
            show_default=False,
        ),
    ] = None,
    concurrency: Annotated[int, typer.Option(help="The most runs to drive at once.")] = 16,
    verbose: Annotated[bool, typer.Option("--verbose", help="Log each node too.")] = False,
) -> None:
    """Advance queued runs, and take over those of dead processes.

    SIGTERM or Ctrl-C lets each run finish its step. A second one ends the worker at once.
    """
    for name in workflows or ():
        if ":" not in name:
            raise InvalidInput(f"{name!r} does not name a workflow. Write it as module:attribute.")
    with open_app(more=[each for name in workflows or () for each in load_workflows(name)]) as app:
        working = app.worker(concurrency=concurrency)
        logs.as_json_lines(verbose=verbose)

        def drain(*_: object) -> None:
            for number in _STOP_SIGNALS:
                signal.signal(number, signal.SIG_DFL)
            working.stop()

        for number in _STOP_SIGNALS:
            signal.signal(number, drain)
        working.run()
