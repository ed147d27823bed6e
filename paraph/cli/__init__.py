"""The `paraph` command. It calls what a library user would, and only adds the printing.

Commands import what they need when they run, so that `--help` and `queue` start quickly.
"""

import sys

import typer

from paraph.cli import (
    accounts,
    audit,
    db,
    deploys,
    export,
    gates,
    graph,
    learn,
    logs,
    memory,
    migrate,
    playbook,
    read,
    replay,
    retention,
    review,
    runs,
    serve,
    transcript,
    worker,
)
from paraph.cli.common import BAD_INPUT, warn
from paraph.errors import ParaphError

app = typer.Typer(
    name="paraph",
    help="Compliance reviews that wait for a person, forget nothing and never act twice.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they would print local variables, and so contracts
)

_PANELS = {
    "Documents": [review.review, read.read],
    "Gates": [
        gates.queue,
        gates.approve,
        gates.reject,
        gates.revise,
        gates.answer,
        gates.confirm,
        gates.retry,
        gates.claim,
    ],
    "Runs": [
        runs.run,
        runs.runs,
        runs.show,
        runs.resume,
        runs.cancel,
        transcript.transcript,
        graph.graph,
    ],
    "The record": [replay.replay, replay.fork, export.export, retention.hold, retention.erase],
    "Operations": [serve.serve, worker.worker, migrate.migrate, deploys.doctor, deploys.move],
    "The built-in reviewer": [learn.learn],
}
for _panel, _commands in _PANELS.items():
    for _command in _commands:
        app.command(rich_help_panel=_panel)(_command)
app.command("eval", rich_help_panel="The built-in reviewer")(learn.evaluate)
app.add_typer(playbook.app, name="playbook", rich_help_panel="Documents")
app.add_typer(audit.app, name="audit", rich_help_panel="The record")
app.add_typer(retention.app, name="retention", rich_help_panel="The record")
app.add_typer(accounts.users, name="users", rich_help_panel="Operations")
app.add_typer(accounts.tokens, name="tokens", rich_help_panel="Operations")
app.add_typer(memory.app, name="memory", rich_help_panel="Operations")
app.add_typer(db.app, name="db", rich_help_panel="Operations")


def main() -> None:
    logs.as_notices()
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a terminal may lack a contract's characters
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="paraph")
    except ParaphError as error:
        warn(str(error))
        sys.exit(BAD_INPUT)
