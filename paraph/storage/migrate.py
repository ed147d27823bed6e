"""Applies the numbered files in `migrations/`, each once, however many processes try."""

from importlib import resources
from typing import Any, NamedTuple

import psycopg

from paraph.errors import Unavailable
from paraph.storage import job_schema
from paraph.storage.roles import grants

_OLDEST_POSTGRES = 15
_LOCK = 0x706172617068  # "paraph"
_PREFACES = {2: job_schema.fresh, 12: job_schema.procrastinate}
"""SQL that is not ours to write, by the migration that needs it first."""

BOOTSTRAP = """\
create schema if not exists paraph;
create table if not exists paraph.migrations (
    version    integer primary key,
    applied_at timestamptz not null default now()
);
"""


class Migration(NamedTuple):
    version: int
    name: str

    @property
    def sql(self) -> str:
        text = (resources.files(__package__) / "migrations" / self.name).read_text("utf-8")
        if preface := _PREFACES.get(self.version):
            text = f"{preface()}\n{text}"
        return f"{text}\ninsert into paraph.migrations (version) values ({self.version});\n"


def migrations() -> list[Migration]:
    files = (resources.files(__package__) / "migrations").iterdir()
    return sorted(Migration(int(f.name[:4]), f.name) for f in files if f.name.endswith(".sql"))


def pending(connection: psycopg.Connection[Any]) -> list[Migration]:
    """Return the migrations that the database lacks. Refuse one that a later release migrated."""
    known = migrations()
    applied: set[int] = set()
    # Not to_regclass: its cache can miss a table made while we waited for the lock.
    exists = "select from pg_tables where schemaname = 'paraph' and tablename = 'migrations'"
    if connection.execute(exists).rowcount:
        applied = {row[0] for row in connection.execute("select version from paraph.migrations")}
    if applied - {migration.version for migration in known}:
        raise Unavailable(
            f"The database has schema version {max(applied)}, and this Paraph knows only up to "
            f"{known[-1].version}. Upgrade Paraph."
        )
    return [migration for migration in known if migration.version not in applied]


def migrate(connection: psycopg.Connection[Any]) -> list[Migration]:
    """Bring the schema up to date, all or nothing. An up-to-date one needs no rights."""
    major = connection.info.server_version // 10_000
    if major < _OLDEST_POSTGRES:
        raise Unavailable(f"This server is Postgres {major}. Use {_OLDEST_POSTGRES} or later.")
    if not (missing := pending(connection)):
        return []
    try:
        with connection.transaction():
            connection.execute("set transaction isolation level read committed")
            connection.execute("select pg_advisory_xact_lock(%s)", [_LOCK])
            if still_missing := pending(connection):  # Another process may have been first.
                connection.execute(BOOTSTRAP)
            for migration in still_missing:
                connection.execute(migration.sql)
        return still_missing
    except psycopg.errors.InsufficientPrivilege as error:
        raise Unavailable(
            f"The database's schema is behind this Paraph: it lacks {missing[0].name}, which the "
            f"role '{connection.info.user}' may not apply ({error.diag.message_primary}). Have an "
            "administrator run `paraph migrate`, or the SQL that `paraph migrate --sql` prints."
        ) from None


def script(role: str | None = None) -> str:
    """What `migrate` does, for an administrator to read and run on a database of any version."""
    parts = [
        "-- Paraph's schema. Applies the migrations that the database lacks, all or nothing.\n"
        f"begin isolation level read committed;\nselect pg_advisory_xact_lock({_LOCK});\n",
        BOOTSTRAP,
        *(
            f"-- {migration.name}\ndo $guard$ begin\n"
            f"if not exists (select from paraph.migrations where version = {migration.version})\n"
            f"then execute $migration$\n{migration.sql}$migration$; end if; end $guard$;\n"
            for migration in migrations()
        ),
        "" if role is None else grants(role),
        "commit;\n",
    ]
    return "\n".join(parts)
