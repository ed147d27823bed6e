"""DBOS's tables, as SQL that can share a transaction with our own migrations."""

SCHEMA = "paraph_dbos"
"""Not `dbos`, where an application's own DBOS would migrate it to another release."""

_REPAIR_OF_OLD_SCHEMAS = 10  # adds a primary key that a new schema already has


def fresh() -> str:
    """Makes the schema anew. That loses nothing: workers make the jobs again from the runs."""
    from dbos._migration import get_dbos_migrations

    steps = get_dbos_migrations(SCHEMA, use_listen_notify=False)
    statements = [
        f"drop schema if exists {SCHEMA} cascade",
        f"create schema {SCHEMA}",
        f"create table {SCHEMA}.dbos_migrations (version bigint not null primary key)",
        *(
            # The tables are empty, and a transaction cannot build an index concurrently.
            step.replace(" CONCURRENTLY ", " ").strip().rstrip(";")
            for number, step in enumerate(steps, 1)
            if step.strip() and number != _REPAIR_OF_OLD_SCHEMAS
        ),
        f"insert into {SCHEMA}.dbos_migrations values ({len(steps)})",
    ]
    return "".join(f"{statement};\n" for statement in statements)
