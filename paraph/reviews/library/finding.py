"""What a playbook's name means to a tenant. Every path that takes a name comes through here."""

import logging
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from functools import cached_property
from pathlib import Path

from paraph.engine.engine import Engine
from paraph.errors import Unavailable
from paraph.reviews.library import queries
from paraph.reviews.library.queries import VersionRow
from paraph.reviews.library.types import ListedPlaybook, Origin
from paraph.reviews.playbooks.loading import (
    SUFFIXES,
    builtin_names,
    files_of,
    find_playbook,
    playbooks_of,
)
from paraph.reviews.playbooks.schema import Playbook
from paraph.settings import Settings
from paraph.storage.database import Database
from paraph.storage.embedded import EmbeddedPostgres

logger = logging.getLogger("paraph")

_BRIEFLY = 1
"""The seconds for which a command that can do without the database waits for it."""


class PublishedPlaybooks(Mapping[str, Playbook]):
    """The playbooks in use, as of the first time that one is asked for. A path asks for none."""

    def __init__(self, read: Callable[[], list[VersionRow]]) -> None:
        self._read = read

    @cached_property
    def newest(self) -> dict[str, VersionRow]:
        """The last version of each, withdrawals too."""
        return {row.name: row for row in self._read()}

    def __getitem__(self, name: str) -> Playbook:
        if may_be_published(name) and (playbook := self.newest[name].playbook()):
            return playbook
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return (name for name, row in self.newest.items() if row.content is not None)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def may_be_published(name: object) -> bool:
    """Whether it can be a published playbook's name, which is never to be taken for a file's."""
    plain = isinstance(name, str) and re.fullmatch(r"[a-z0-9._-]{1,80}", name)
    return bool(plain) and not str(name).endswith(SUFFIXES)


def published_in(database: Database, tenant: str) -> PublishedPlaybooks:
    return PublishedPlaybooks(lambda: database.run(tenant, queries.newest, snapshot=True))


def playbook_for(engine: Engine, tenant: str, given: Playbook | str) -> Playbook:
    """Find a playbook by its name or path. So never pass it what came over HTTP."""
    return find_playbook(given, engine.settings.home, tenant, published_in(engine.database, tenant))


def listing(home: Path, tenant: str, published: PublishedPlaybooks) -> list[ListedPlaybook]:
    """Say what each name means, and what its keeper should know."""
    offered, files = playbooks_of(home, tenant, published), files_of(home, tenant, published)
    in_use = set(published)

    def origin(name: str) -> Origin | None:
        if name not in offered:
            return None
        if name in in_use:
            return "published"
        return "file" if name in files else "built-in"

    def notices(name: str) -> Iterator[str]:
        row, file = published.newest.get(name), files.get(name)
        if row and name not in in_use:
            yield f"The published playbook was withdrawn by {row.actor}."
        elif row and name not in offered:
            yield "It has been changed in the database, off the record. Publish it again."
        elif row and row.extends in in_use and row.extends != name:
            parent = offered.get(row.extends or "")
            if parent and parent.digest != row.inherits:
                yield (
                    f"It extends {row.extends!r}, which has changed since. "
                    "Publish it again to inherit the changes."
                )
        if file and name in in_use:
            yield f"It shadows the file {file.path.name}, which is not used while it is published."
        elif file and file.fault:
            yield f"Its file is faulty: {file.fault.replace(f'{file.path.parent}/', '')}"
        if name in builtin_names() and origin(name) in ("published", "file"):
            yield "It takes the place of the built-in playbook of this name."

    return [
        ListedPlaybook(
            name=name,
            playbook=offered.get(name),
            origin=origin(name),
            latest=published.newest[name].version() if name in published.newest else None,
            notices=tuple(notices(name)),
        )
        for name in dict.fromkeys([*offered, *published.newest, *files])
    ]


def published_for_command(settings: Settings, *, offline: bool) -> PublishedPlaybooks:
    """As `published_in`, for a command that has not opened the database and must not create one.

    With `offline`, a database that cannot be reached gives a warning, and no playbooks.
    """

    def read() -> list[VersionRow]:
        if not (settings.database_url or _has_embedded_data(settings)):
            return []
        chosen = settings.model_copy(update={"reconnect_seconds": _BRIEFLY} if offline else {})
        try:
            with closing(Database(chosen)) as database:
                return database.run(settings.tenant, queries.newest, snapshot=True)
        except Unavailable as error:
            if not offline:
                raise
            logger.warning("%s Going on without the published playbooks.", error)
            return []

    return PublishedPlaybooks(read)


def _has_embedded_data(settings: Settings) -> bool:
    try:
        return EmbeddedPostgres(settings.home).data_directory.exists()
    except (Unavailable, OSError):  # This platform or this home can have none.
        return False
