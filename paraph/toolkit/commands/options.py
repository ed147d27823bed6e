"""What commands share on the way in: options, exit codes, settings and the library."""

import getpass
import inspect
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from paraph.errors import InvalidInput
from paraph.state.text import one_line

if TYPE_CHECKING:
    from paraph.app import Paraph
    from paraph.settings import Settings

FAILED, BAD_INPUT = 1, 2

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]
As = Annotated[
    str | None,
    typer.Option("--as", metavar="NAME", help="Who acts, for the record. Default: your login."),
]
Detach = Annotated[bool, typer.Option("--detach", help="Leave it to a worker, and return at once.")]
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]
Comment = Annotated[str, typer.Option(help="Why, for the record.")]
MostListed = Annotated[int, typer.Option(min=1, help="The most to list.")]
Thread = Annotated[str, typer.Argument(metavar="THREAD", help="The run's thread id.")]


def actor(name: str | None) -> str:
    if name is not None:
        return name
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        raise InvalidInput("This account has no name to record. Give one with --as.") from None


def confirm(consequence: str) -> None:
    """Ask before doing what cannot be undone. A script has to pass --yes."""
    if not sys.stdin.isatty():
        raise InvalidInput(f"{consequence} Add --yes to go ahead.")
    if not typer.confirm(f"{one_line(consequence)} Go ahead?", err=True):
        raise InvalidInput("Nothing was changed.")


def settings() -> "Settings":
    from paraph.settings import load_settings

    return load_settings()


def app_of(context: typer.Context) -> "Paraph":
    """Open the library without the user's workflows. The entry point has put the way in `obj`."""
    app: Paraph = context.obj(with_code=False)
    return app


def with_options(command: Callable[..., None], extension: Callable[..., Any]) -> Any:
    """Return the command with the options of `extension` in place of its parameter `extra`.

    The command gets the extension's result as `extra`. The extension's keyword-only parameters are
    not options: they receive the command's arguments of the same names.
    """
    own = list(inspect.signature(command).parameters.values())
    wanted = inspect.signature(extension).parameters
    added = [each for each in wanted.values() if each.kind is not each.KEYWORD_ONLY]

    def extended(**given: Any) -> None:
        given["extra"] = extension(**{name: given[name] for name in wanted})
        command(**{each.name: given[each.name] for each in own})

    merged = [each for old in own for each in (added if old.name == "extra" else [old])]
    extended.__doc__ = command.__doc__
    extended.__annotations__ = {each.name: each.annotation for each in merged}
    extended.__dict__["__signature__"] = inspect.Signature(merged)
    return extended


def _content_of(text: str) -> str | bytes:
    try:
        if text == "-":
            return sys.stdin.buffer.read()
        return Path(text[1:]).read_bytes() if text.startswith("@") else text
    except OSError as error:
        raise InvalidInput(
            f"{text[1:]} cannot be read ({error.strerror}). Check the path."
        ) from None


def text_or_json_argument(given: str) -> Any:
    """As `json_argument`, but what is not JSON is text. So is a reference such as 1.10 or 12e3."""
    content = _content_of(given)
    text = content if isinstance(content, str) else content.decode(errors="replace").rstrip("\r\n")
    try:
        value = json.loads(text, parse_constant=int)  # `int` refuses NaN.
    except (ValueError, RecursionError):
        return text
    is_exact = isinstance(value, str | list | dict) or json.dumps(value) == text
    return value if is_exact and value is not None else text


def json_argument(text: str, option: str) -> Any:
    """Read JSON that is given in place, in a file as @PATH, or on standard input as -."""
    try:
        return json.loads(_content_of(text))
    except ValueError as error:
        raise InvalidInput(
            f'{option} is not JSON ({error}). Write it as \'{{"field": "value"}}\', or as @FILE.'
        ) from None
