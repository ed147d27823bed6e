"""Procrastinate's tables: their version, their rights, and the upgrade from format 1's queue."""

import hashlib

from procrastinate.schema import SchemaManager
from psycopg.conninfo import make_conninfo

from paraph.storage.migrate import BOOTSTRAP, migrations
from tests.support.graphs import filing
from tests.support.working import jobs, reaches


def test_the_installed_schema_is_the_one_that_databases_have():
    digest = hashlib.sha256(SchemaManager.get_schema().encode()).hexdigest()
    assert digest[:16] == "c70ec4b400a60ad9", "Add a migration that makes the schema anew."


def test_an_upgrade_picks_up_queued_runs_under_the_rights_granted_before(
    open_app, sql, database_url
):
    ((role,),) = sql("select current_database()")
    sql("drop schema paraph, paraph_jobs cascade")
    sql(BOOTSTRAP + "".join(each.sql for each in migrations() if each.version < 12))
    sql(
        f"create role {role} login; grant usage on schema paraph to {role};"
        f"grant select, insert, update, delete on all tables in schema paraph to {role};"
        f"grant usage on all sequences in schema paraph to {role};"
        f"alter default privileges in schema paraph grant all on tables to {role};"
        "insert into paraph.tenants values ('default');"
        "insert into paraph.runs (id, tenant, thread_id, workflow, version, fingerprint, status, "
        "input) values (gen_random_uuid(), 'default', 't', 'flow', 1, "
        f"'{filing().fingerprint}', 'queued', '{{}}')"
    )
    sql("".join(each.sql for each in migrations() if each.version >= 12))
    app = open_app(filing(), database_url=make_conninfo(database_url, user=role))
    with app.worker():
        reaches(app, "waiting")


def test_an_applications_own_procrastinate_is_left_alone(open_app, sql):
    sql(SchemaManager.get_schema())
    open_app(filing()).submit("flow", {})
    assert jobs(sql) == ["todo"] and sql("select from public.procrastinate_jobs") == []
