"""Queries on a tenant's published playbooks."""

from datetime import datetime
from typing import NamedTuple

from paraph.errors import Conflict
from paraph.reviews.library.types import PlaybookVersion
from paraph.reviews.playbooks.schema import Playbook
from paraph.runs.events.tenant import PlaybookEvent, PlaybookPublished
from paraph.state.codec import digest
from paraph.storage.database import Transaction

_COLUMNS = "name, number, source, content, digest, extends, inherits, restores, comment, actor, at"


class VersionRow(NamedTuple):
    name: str
    number: int
    source: bytes | None
    content: bytes | None
    digest: str | None
    extends: str | None
    inherits: str | None
    restores: int | None
    comment: str
    actor: str
    at: datetime

    def playbook(self) -> Playbook | None:
        """Return None for a withdrawal. Raise Conflict if it is not what was published."""
        if self.content is None:
            return None
        if digest(self.content) != self.digest:
            raise Conflict(
                f"Version {self.number} of the playbook '{self.name}' has been changed in the "
                "database, off the record. Find out by whom, then publish the playbook again."
            )
        return Playbook.model_validate_json(self.content)

    def version(self) -> PlaybookVersion:
        return PlaybookVersion(
            name=self.name,
            number=self.number,
            withdrawn=self.content is None,
            extends=self.extends,
            restores=self.restores,
            comment=self.comment,
            by=self.actor,
            at=self.at,
        )


def newest(tx: Transaction, name: str | None = None) -> list[VersionRow]:
    """Return the last version of that playbook, or of each, which may be its withdrawal."""
    rows = tx.rows(
        f"""
        select distinct on (name) {_COLUMNS} from paraph.playbook_versions
        where tenant = %(tenant)s and (%(name)s::text is null or name = %(name)s)
        order by name, number desc
        """,
        name=name,
    )
    return [VersionRow(**row) for row in rows]


def versions(tx: Transaction, name: str, number: int | None = None) -> list[VersionRow]:
    """Return the playbook's versions, oldest first, or only the one with that number."""
    rows = tx.rows(
        f"""
        select {_COLUMNS} from paraph.playbook_versions
        where tenant = %(tenant)s and name = %(name)s
          and (%(number)s::numeric is null or number = %(number)s)
        order by number
        """,
        name=name,
        number=number,
    )
    return [VersionRow(**row) for row in rows]


def lock(tx: Transaction) -> None:
    """Admit one publisher at a time, so that the second of two editors sees the first's version."""
    tx.rows("select pg_advisory_xact_lock(hashtext('paraph.playbooks'), hashtext(%(tenant)s))")


def add(
    tx: Transaction, event: PlaybookEvent, source: bytes | None, content: bytes | None
) -> VersionRow:
    """Store the version that the event describes."""
    published = event if isinstance(event, PlaybookPublished) else None
    (row,) = tx.rows(
        f"""
        insert into paraph.playbook_versions (tenant, {_COLUMNS})
        values (%(tenant)s, %(name)s, %(number)s, %(source)s, %(content)s, %(digest)s, %(extends)s,
                %(inherits)s, %(restores)s, %(comment)s, %(actor)s, paraph.now())
        returning {_COLUMNS}
        """,
        name=event.playbook,
        number=event.number,
        source=source,
        content=content,
        digest=published and published.content,
        extends=published and published.extends,
        inherits=published and published.inherits,
        restores=published and published.restores,
        comment=event.comment,
        actor=event.actor.name,
    )
    return VersionRow(**row)


def count_runs(tx: Transaction, workflow: str) -> int:
    query = "select count(*) from paraph.runs where tenant = %(tenant)s and workflow = %(workflow)s"
    (row,) = tx.rows(query, workflow=workflow)
    return int(row["count"])
