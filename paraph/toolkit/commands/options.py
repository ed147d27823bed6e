"""What commands share on the way in: options, exit codes, settings and the library."""

import getpass
import inspect
import json
import sys
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from paraph.decoding import decode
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
Attach = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="A file to keep with it. Repeatable.", readable=False),
]
NewLabel = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=VALUE", help="A label to find the run by. Repeatable."),
]
WithLabel = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=VALUE", help="Only those with this label. Repeatable."),
]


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


def labels_in(pairs: Sequence[str] | None) -> dict[str, str]:
    """Read the values of `--label`."""
    labels: dict[str, str] = {}
    for pair in pairs or ():
        name, equals, value = pair.partition("=")
        if not equals:
            raise InvalidInput(f"--label {pair} lacks a value. Write it as {pair}=VALUE.")
        if labels.setdefault(name, value) != value:
            raise InvalidInput(f"--label gives {name!r} two values, and a run has one. Choose.")
    return labels


def time_argument(given: str, option: str) -> datetime:
    """Read a time in ISO 8601. It needs a zone, as this machine's may not be the one meant."""
    example = "Write it as 2030-03-01T09:00+01:00, or as 2030-03-01T08:00Z for UTC."
    try:
        moment = datetime.fromisoformat(given.strip().upper().replace(" UTC", "Z"))
    except ValueError:
        raise InvalidInput(f"{option} {given} is not a time in ISO 8601. {example}") from None
    if moment.utcoffset() is None:
        raise InvalidInput(f"{option} {given} has no time zone. {example}")
    return moment


def attachments_in(paths: Sequence[Path] | None) -> list[bytes]:
    """Read the files of `--attach`. They are stored byte for byte."""
    return [_bytes_of(path) for path in paths or ()]


def _bytes_of(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InvalidInput(f"{path} cannot be read ({error.strerror}). Check the path.") from None


def text_argument(given: str) -> str:
    """Read text that is given in place, in a file as @PATH, or on standard input as -."""
    if given != "-" and not given.startswith("@"):
        return given
    content = sys.stdin.buffer.read() if given == "-" else _bytes_of(Path(given[1:]))
    try:
        return decode(content).text.rstrip("\n")
    except UnicodeError:
        source = given[1:] or "Standard input"
        raise InvalidInput(f"{source} is not text. Save it as UTF-8.") from None


def text_or_json(text: str) -> Any:
    """Read JSON, and take the rest as text. So is a reference such as 1.10 or 12e3."""
    try:
        value = json.loads(text, parse_constant=int)  # `int` refuses NaN.
    except (ValueError, RecursionError):
        return text
    is_exact = isinstance(value, str | list | dict) or json.dumps(value) == text
    return value if is_exact and value is not None else text


def json_argument(given: str, option: str) -> Any:
    """As `text_argument`, for JSON."""
    return parsed_json(text_argument(given), option)


def parsed_json(text: str, option: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InvalidInput(
            f'{option} is not JSON ({error}). Write it as \'{{"field": "value"}}\', or as @FILE.'
        ) from None
