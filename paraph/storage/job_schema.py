"""The tables of the workers' queue, as SQL that can share a transaction with our migrations."""

SCHEMA = "paraph_jobs"
"""Procrastinate's objects are kept apart, so that an application can run its own beside them."""

ENTER = (
    "select set_config('paraph.search_path', current_setting('search_path'), true); "
    f"set local search_path = {SCHEMA};"
)
"""Procrastinate's SQL names no schema. This points it at ours, until `LEAVE`."""
LEAVE = "select set_config('search_path', current_setting('paraph.search_path'), true);"


def procrastinate() -> str:
    """Make the schema anew. That loses nothing: workers make the jobs again from the runs."""
    from procrastinate.schema import SchemaManager

    renew = f"drop schema if exists {SCHEMA} cascade;\ncreate schema {SCHEMA};"
    return f"{renew}\n{ENTER}\n{SchemaManager.get_schema()}\n{LEAVE}\n"


def fresh() -> str:
    """Make what migration 2 expects of format 1's queue. It holds no job, and 12 drops it."""
    return """\
drop schema if exists paraph_dbos cascade;
create schema paraph_dbos;
create table paraph_dbos.workflow_status (workflow_uuid text, created_at bigint);
create table paraph_dbos.workflow_input (workflow_uuid text);
create function paraph_dbos.enqueue_workflow(
    workflow_name text, queue_name text, workflow_id text, app_version text,
    application_name text, priority integer) returns void language sql as '';
create table paraph_dbos.dbos_migrations (version bigint primary key);
insert into paraph_dbos.dbos_migrations values (142);
"""
