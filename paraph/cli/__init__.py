"""The `paraph` command. It calls what a library user would, and only adds the printing.

Only the command that runs is imported, so a workflow that is not a review loads none of the review.
"""

import sys
from collections.abc import Iterator, Mapping
from pkgutil import resolve_name
from typing import Any

import typer
from typer.core import TyperGroup

from paraph.cli import logs
from paraph.cli.opening import open_app
from paraph.errors import ParaphError
from paraph.toolkit.commands.options import BAD_INPUT, with_options
from paraph.toolkit.commands.printing import warn

# By panel of `--help`, each command with its module. The module has a function or a group of that
# name.
_PANELS = {
    "Documents": {
        **dict.fromkeys(("review", "read"), "reviews.commands.review"),
        "cases": "reviews.cases.commands",
        "deviations": "reviews.deviations.commands",
        "playbook": "reviews.commands.playbook",
        "redline": "reviews.redlines.commands",
        "register": "reviews.register.commands",
    },
    "Gates": dict.fromkeys(
        ("queue", "approve", "reject", "revise", "answer", "confirm", "retry", "claim"), "cli.gates"
    ),
    "Runs": {
        **dict.fromkeys(("run", "runs", "show", "resume", "cancel"), "cli.runs"),
        "signal": "cli.signals",
        "transcript": "cli.transcript",
        "graph": "cli.graph",
        "schedules": "cli.schedules",
    },
    "The record": {
        **dict.fromkeys(("replay", "fork"), "cli.replay"),
        "export": "cli.audit",
        **dict.fromkeys(("hold", "erase"), "cli.retention"),
        "audit": "cli.audit",
        "retention": "cli.retention",
    },
    "Operations": {
        **dict.fromkeys(("serve", "worker"), "cli.serve"),
        "migrate": "cli.db",
        **dict.fromkeys(("doctor", "move"), "cli.deploys"),
        **dict.fromkeys(("users", "tokens"), "cli.accounts"),
        "memory": "cli.memory",
        "db": "cli.db",
    },
    "The built-in reviewer": {
        "learn": "reviews.commands.learn",
        "eval": "reviews.commands.evaluate",
    },
}
_PANEL_OF = {name: panel for panel, commands in _PANELS.items() for name in commands}
# The options that the review adds to generic commands.
_EXTENSIONS = {"approve": "terms", "reject": "readings", "revise": "readings", "fork": "changes"}


class _Commands(Mapping[str, Any]):
    """Imports and builds each command when it is looked up."""

    def __getitem__(self, name: str) -> Any:
        panel, holder = _PANEL_OF[name], typer.Typer()
        attribute = "evaluate" if name == "eval" else name
        found = resolve_name(f"paraph.{_PANELS[panel][name]}:{attribute}")
        if name in _EXTENSIONS:
            extension = resolve_name(f"paraph.reviews.commands.options:{_EXTENSIONS[name]}")
            found = with_options(found, extension)
        if isinstance(found, typer.Typer):
            holder.add_typer(found, name=name, rich_help_panel=panel)
        else:
            holder.command(name, rich_help_panel=panel)(found)
        return typer.main.get_group(holder).commands[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_PANEL_OF)

    def __len__(self) -> int:
        return len(_PANEL_OF)


class _LazyGroup(TyperGroup):
    def __init__(self, **options: Any) -> None:
        options["commands"] = _Commands()
        super().__init__(**options)

    def list_commands(self, ctx: object) -> list[str]:
        return list(self.commands)


app = typer.Typer(
    name="paraph",
    cls=_LazyGroup,
    callback=lambda: None,  # Typer needs this or a command to make a group.
    help="Compliance reviews that wait for a person, forget nothing and never act twice.",
    context_settings={"obj": open_app},
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # They would print local variables, and so contracts.
)


def main() -> None:
    logs.as_notices()
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # A terminal may lack a contract's characters.
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="paraph")
    except ParaphError as error:
        warn(str(error))
        sys.exit(BAD_INPUT)
