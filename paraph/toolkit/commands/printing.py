"""Output for a terminal, or as JSON for a script.

Whatever came from a document or a person goes through `text` or `one_line`, so that it is never
taken for markup or an escape sequence.
"""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import Any

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from paraph.state.text import one_line

console = Console(highlight=False)


def text(content: object, style: str = "", limit: int = 2000) -> Text:
    return Text(one_line(str(content), limit), style)


def print_line(content: object, style: str = "") -> None:
    """Print one line and leave its wrapping to the terminal, so that it can be copied."""
    console.print(text(content, style), soft_wrap=True)


def print_command(command: str) -> None:
    """Print a command that the reader may want to run next."""
    console.print(" ", text(command, "cyan"), soft_wrap=True)


def warn(message: str) -> None:
    print(one_line(message), file=sys.stderr)


def print_json(data: Any) -> None:
    """The data may hold pydantic models."""
    typer.echo(json.dumps(data, default=lambda model: model.model_dump(mode="json")))


def print_result(as_json: bool, data: Any, *lines: str) -> None:
    """Print the data for a script, or else the lines for a person."""
    if as_json:
        print_json(data)
    else:
        typer.echo("\n".join(lines))


def print_list(
    as_json: bool, data: Any, columns: Sequence[str], rows: Iterable[Sequence[object]], none: str
) -> None:
    """Print the data for a script, or else a table. With no rows, say `none`."""
    if not as_json and (listed := list(rows)):
        print_table(columns, listed)
    else:
        print_result(as_json, data, none)


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Only the last column wraps. The others hold ids, which are there to be copied."""
    cells = [[text(cell) for cell in row] for row in rows]
    table = Table(box=None, pad_edge=False, header_style="dim")
    needed = 30
    for index, name in enumerate(columns[:-1]):
        table.add_column(name, no_wrap=True)
        needed += 2 + max([len(name), *(row[index].cell_len for row in cells)])
    table.add_column(columns[-1], overflow="fold")
    for row in cells:
        table.add_row(*row)
    Console(highlight=False, width=max(console.width, needed)).print(table)
