"""The database roles that Paraph works under, and their rights."""

import logging
from typing import Any

import psycopg
from psycopg import sql

from paraph.errors import Forbidden, InvalidInput, NotFound
from paraph.storage import job_schema
from paraph.storage.tables import TABLES

logger = logging.getLogger("paraph")

APPLICATION = "paraph_app"
"""Stands in for a superuser, whom row-level security does not bind."""

_LOCK = 0x726F6C6573  # "roles"
CREATE = f"""
do $$ begin
    create role {APPLICATION};
exception when duplicate_object or unique_violation then  -- roles belong to the whole server
end $$
"""
# `transaction` nodes keep their own tables there, and so may the administrator.
_AT_HOME = f"""
alter role {APPLICATION} login;
grant create on database paraph to {APPLICATION};
grant all on schema public to {APPLICATION};
alter default privileges grant usage on schemas to {APPLICATION};
alter default privileges grant select, insert, update, delete on tables to {APPLICATION};
alter default privileges grant usage on sequences to {APPLICATION}
"""


def grants(role: str) -> str:
    """Lets a role use Paraph, and change neither its schema nor the links of its event chains.

    The default privileges cover whatever later migrations by the same administrator add.
    """
    if not (role.isprintable() and 0 < len(role.encode()) < 64) or role == "public":
        raise InvalidInput(
            f"{role!r} cannot be the application's role. Name the one it logs in as."
        )
    name, schemas = sql.Identifier(role).as_string(), f"paraph, {job_schema.SCHEMA}"
    rights = {
        "tables": "select, insert, update, delete",
        "sequences": "usage",
        "functions": "execute",
    }
    statements = [f"grant usage on schema {schemas} to {name}"]
    for kind, allowed in rights.items():
        statements += [
            f"grant {allowed} on all {kind} in schema {schemas} to {name}",
            f"alter default privileges in schema {schemas} grant {allowed} on {kind} to {name}",
        ]
    statements += [
        f"revoke {table.denied} on paraph.{table.name} from {name}"
        for table in TABLES
        if table.denied
    ]
    return "".join(f"{statement};\n" for statement in statements)


def require(connection: psycopg.Connection[Any], role: str) -> None:
    grants(role)  # checks the name
    if not connection.execute("select from pg_roles where rolname = %s", [role]).rowcount:
        raise NotFound(f"The database has no role {role!r}. Create it first.")


def grant(connection: psycopg.Connection[Any], role: str) -> None:
    """Postgres only warns of a grant that the granting role may not make."""
    owns = "select from pg_namespace where nspname = 'paraph' and pg_has_role(nspowner, 'usage')"
    if not connection.execute(owns).rowcount:
        raise Forbidden(
            f"The role '{connection.info.user}' does not own the schema 'paraph', so it cannot "
            "grant rights. Set PARAPH_DATABASE_URL to the administrator's for this command."
        )
    connection.execute(grants(role))


def stand_in(connection: psycopg.Connection[Any], *, embedded: bool, renew: bool) -> bool:
    """Whether this is a superuser's connection. If so, `APPLICATION` is made ready."""
    ((superuser, bypasses, ready),) = connection.execute(
        """
        select rolsuper, rolbypassrls, exists (
            select from pg_roles where rolname = %s and (rolcanlogin or not %s)
            and has_schema_privilege(oid, 'paraph', 'usage')
            -- Default privileges miss the tables that another administrator has added since.
            and (select bool_and(has_table_privilege(pg_roles.oid, pg_class.oid, 'select'))
                 from pg_class where relnamespace = 'paraph'::regnamespace and relkind = 'r'))
        from pg_roles where rolname = current_user
        """,
        [APPLICATION, embedded],
    )
    if superuser and (renew or not ready):
        with connection.transaction():
            connection.execute("select pg_advisory_xact_lock(%s)", [_LOCK])
            connection.execute(CREATE)
            if embedded:
                connection.execute(_AT_HOME)
            connection.execute(grants(APPLICATION))
    elif bypasses and not superuser:
        logger.warning(
            "The role '%s' has BYPASSRLS, so only Paraph's own queries keep tenants apart. "
            "Connect as a role without it.",
            connection.info.user,
        )
    return bool(superuser)
