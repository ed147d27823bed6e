"""Find a playbook by name or path.

A name means the tenant's published playbook, or else its file in `playbooks/TENANT/`, or else the
built-in one. `published` is the first of those, which `library/finding.py` reads from Postgres.
"""

import logging
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from paraph.errors import Conflict, InvalidInput, NotFound
from paraph.reviews.playbooks.parsing import parse
from paraph.reviews.playbooks.schema import Playbook
from paraph.reviews.playbooks.source import YamlFile

MAX_BYTES = 1_000_000
SUFFIXES = (".yaml", ".yml")
_MAX_DEPTH = 20
_BUILTIN = Path(__file__).parent

logger = logging.getLogger("paraph")

Published = Mapping[str, Playbook]
_NONE: Published = MappingProxyType({})


class PlaybookFile(NamedTuple):
    path: Path
    playbook: Playbook | None
    fault: str | None = None


def builtin_names() -> list[str]:
    return sorted(path.stem for path in _BUILTIN.glob("*.yaml"))


def builtin_path(name: str) -> Path:
    return _BUILTIN / f"{name}.yaml"


def load_playbook(name_or_path: str) -> Playbook:
    """A built-in playbook by its name, or a YAML file. `./nda` means a file called nda."""
    if name_or_path in builtin_names():
        return _builtin(name_or_path)
    return _load(Path(name_or_path), name_or_path, _NONE)


def playbooks_of(home: Path, tenant: str, published: Published = _NONE) -> dict[str, Playbook]:
    """The tenant's playbooks by name, then each built-in one whose name they have not taken."""
    files, found = files_of(home, tenant, published), {}
    builtin = sorted(builtin_names(), key=lambda name: name != "nda")
    for name in dict.fromkeys([*published, *files, *builtin]):
        try:
            found[name] = _named(name, published, lambda: files)
        except (Conflict, InvalidInput) as error:  # One fault must not stop everyone's uploads.
            logger.warning("A playbook is not on offer: %s", error)
    return found


def find_playbook(
    given: Playbook | str, home: Path, tenant: str, published: Published = _NONE
) -> Playbook:
    """One of `playbooks_of` by its name, or else a YAML file."""
    if isinstance(given, Playbook):
        return given
    return _named(given, published, lambda: files_of(home, tenant, published))


def _named(
    given: str, published: Published, files: Callable[[], Mapping[str, PlaybookFile]]
) -> Playbook:
    if playbook := published.get(given):
        return playbook
    if file := files().get(given):
        if file.playbook is None:  # A slip in their nda.yaml must not bring back the built-in one.
            raise InvalidInput(file.fault)
        return file.playbook
    return _builtin(given) if given in builtin_names() else _load(Path(given), given, published)


def files_of(home: Path, tenant: str, published: Published = _NONE) -> dict[str, PlaybookFile]:
    """Return the tenant's files by their playbooks' names, and the faulty ones by their stems."""
    valid: dict[str, PlaybookFile] = {}
    faulty = {}
    # The folder is matched, not joined, since a tenant's name can be `..`.
    for path in sorted(home.glob("playbooks/*/*")):
        if path.parent.name == tenant and path.suffix in SUFFIXES:
            try:
                playbook = _load(path, str(path), published)
            except (Conflict, InvalidInput, NotFound) as error:
                faulty[path.stem] = PlaybookFile(path, None, str(error))
            else:
                valid.setdefault(playbook.name, PlaybookFile(path, playbook))
    return valid | {stem: file for stem, file in faulty.items() if stem not in valid}


def parent_by_name(source: YamlFile, name: str, published: Published) -> Playbook | None:
    """Return the published or built-in playbook that `extends` names, if there is one.

    A playbook's own name means the built-in one, or each version would extend the one before.
    """
    own = source.value.get("name") if isinstance(source.value, dict) else None
    if name != own and (playbook := published.get(name)):
        return playbook
    return _builtin(name) if name in builtin_names() else None


@cache
def _builtin(name: str) -> Playbook:
    return _load(builtin_path(name), name, _NONE)


def _load(path: Path, asked: str, published: Published, depth: int = 0) -> Playbook:
    source = YamlFile(read_playbook(path, asked), asked)

    def parent(name: str) -> Playbook:
        if depth >= _MAX_DEPTH:
            raise NotFound("Playbooks extend each other in a circle. Remove one 'extends'.")
        beside = path.parent / name
        known = parent_by_name(source, name, published)
        return known or _load(beside, str(beside), published, depth + 1)

    return parse(source, parent)


def read_playbook(path: Path, asked: str) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (FileNotFoundError, IsADirectoryError, NotADirectoryError, ValueError):
        raise NotFound(
            f"There is no playbook {asked!r}. Give the path of a YAML file, "
            f"or a built-in name: {', '.join(builtin_names())}."
        ) from None
    except OSError as error:
        raise InvalidInput(
            f"Cannot read {asked}: {error.strerror}. Check the path and its permissions."
        ) from None
    if len(data) > MAX_BYTES:
        raise InvalidInput(f"{asked} is over 1 MB, too large for a playbook. Check the path.")
    return data
