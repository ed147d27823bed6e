"""What the commands share: their options, exit codes and way in to the library."""

import getpass
import importlib
import json
import sys
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Annotated, Any

import typer

from paraph.errors import InvalidInput, InvalidWorkflow, NotFound, ParaphError

if TYPE_CHECKING:
    from paraph import Paraph, Workflow
    from paraph.reviews.playbooks import Playbook

FAILED, BAD_INPUT = 1, 2

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]
As = Annotated[
    str | None,
    typer.Option("--as", metavar="NAME", help="Who acts, for the record. Default: your login."),
]
Detach = Annotated[bool, typer.Option("--detach", help="Leave it to a worker, and return at once.")]
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]
Thread = Annotated[str, typer.Argument(metavar="THREAD", help="The run's thread id.")]


def actor(name: str | None) -> str:
    if name is not None:
        return name
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        raise InvalidInput("This account has no name to record. Give one with --as.") from None


def confirm(consequence: str) -> None:
    """Before what cannot be undone. A script has to say --yes."""
    from paraph.state.text import one_line

    if not sys.stdin.isatty():
        raise InvalidInput(f"{consequence} Add --yes to go ahead.")
    if not typer.confirm(f"{one_line(consequence)} Go ahead?", err=True):
        raise InvalidInput("Nothing was changed.")


def open_app(*, with_code: bool = True, more: Iterable["Workflow"] = ()) -> "Paraph":
    """Without `with_code` it skips the workflows of the settings, which import LangGraph."""
    from paraph import Paraph
    from paraph.settings import load_settings

    settings = load_settings()
    named = settings.workflows if with_code else ()
    workflows = [workflow for name in named for workflow in load_workflows(name)]
    return Paraph([*workflows, *more], tenant=settings.tenant)


def playbook_named(name: str) -> "Playbook":
    """As the tenant of the settings knows it. It needs no database."""
    from paraph.reviews.playbooks.shelf import find_playbook
    from paraph.settings import load_settings

    settings = load_settings()
    return find_playbook(name, settings.home, settings.tenant)


def load_attribute(name: str) -> Any:
    """What `module:attribute` or `file.py:attribute` names."""
    where, _, attribute = name.rpartition(":")
    try:
        found: Any = _import(where)
    except ParaphError:
        raise
    except Exception as error:
        raise InvalidWorkflow(
            f"{name} could not be imported ({type(error).__name__}: {error}). Write it as "
            "module:attribute, and check that Python can import it from this directory."
        ) from None
    for part in attribute.split("."):
        if (found := getattr(found, part, None)) is None:
            raise NotFound(f"{where} has nothing named {attribute!r}. Check the name.")
    return found


def load_workflows(name: str) -> list["Workflow"]:
    """The attribute may be one workflow, or a list of them."""
    from paraph import Workflow

    found = load_attribute(name)
    workflows = list(found) if isinstance(found, list | tuple) else [found]
    if not workflows or not all(isinstance(each, Workflow) for each in workflows):
        raise InvalidWorkflow(f"{name} is not a workflow. Wrap its graph in Workflow(name, graph).")
    return workflows


def _import(where: str) -> ModuleType:
    file = Path(where).absolute() if where.endswith(".py") else None
    if file and not file.is_file():
        raise NotFound(f"There is no file {where}. Check the path.")
    # As `python` itself would, so that a workflow can import its neighbours.
    if (directory := str(file.parent if file else Path.cwd())) not in sys.path:
        sys.path.insert(0, directory)
    module = importlib.import_module(file.stem if file else where)
    if file and not (module.__file__ and file.samefile(module.__file__)):
        raise InvalidWorkflow(f"Another module is already named {file.stem!r}. Rename {where}.")
    return module


def json_argument(text: str, option: str) -> Any:
    """JSON given in place, in a file as @PATH, or on standard input as -."""
    try:
        if text == "-":
            return json.loads(sys.stdin.buffer.read())
        return json.loads(Path(text[1:]).read_bytes() if text.startswith("@") else text)
    except OSError as error:
        raise InvalidInput(
            f"{text[1:]} cannot be read ({error.strerror}). Check the path."
        ) from None
    except ValueError as error:
        raise InvalidInput(
            f'{option} is not JSON ({error}). Write it as \'{{"field": "value"}}\', or as @FILE.'
        ) from None


def print_json(data: Any) -> None:
    typer.echo(json.dumps(data))


def warn(message: str) -> None:
    from paraph.state.text import one_line

    print(one_line(message), file=sys.stderr)
