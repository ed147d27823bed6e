"""`paraph worker`: advance queued runs until told to stop."""

import signal
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from paraph.cli import logs
from paraph.cli.common import load_workflows, open_app
from paraph.errors import InvalidInput

if TYPE_CHECKING:
    from paraph import Paraph

_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)

Workflows = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[WORKFLOW]...",
        help="As module:attribute or file.py:attribute, besides those of the settings.",
        show_default=False,
    ),
]
Concurrency = Annotated[int, typer.Option(help="The most runs to drive at once.")]
Verbose = Annotated[bool, typer.Option("--verbose", help="Log each node too.")]


def worker(
    workflows: Workflows = None, concurrency: Concurrency = 16, verbose: Verbose = False
) -> None:
    """Advance queued runs, and take over those of dead processes.

    SIGTERM or Ctrl-C lets each run finish its step. A second one ends the worker at once.
    """
    with open_app_with(workflows) as app:
        working = app.worker(concurrency=concurrency)
        logs.as_json_lines(verbose=verbose)
        on_stop_signal(working.stop)
        working.run()


def open_app_with(workflows: list[str] | None) -> "Paraph":
    for name in workflows or ():
        if ":" not in name:
            raise InvalidInput(f"{name!r} does not name a workflow. Write it as module:attribute.")
    return open_app(more=[each for name in workflows or () for each in load_workflows(name)])


def on_stop_signal(stop: Callable[[], None]) -> None:
    """The first signal calls `stop`. The second ends the process."""

    def drain(*_: object) -> None:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        stop()

    for number in _STOP_SIGNALS:
        signal.signal(number, drain)
