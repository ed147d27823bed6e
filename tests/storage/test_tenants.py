"""Row-level security: the wall that stands when a query forgets its tenant."""

import psycopg
import pytest
from langgraph.graph import START, StateGraph
from psycopg.conninfo import make_conninfo
from pydantic import BaseModel

from paraph import Paraph, Workflow
from paraph.nodes import transaction
from paraph.settings import load_settings
from paraph.storage.database import Database
from paraph.storage.embedded import EmbeddedPostgres
from tests.support.working import payment

TABLES = """
    select relname, relrowsecurity and relforcerowsecurity,
           exists (select from pg_attribute where attrelid = pg_class.oid and attname = 'tenant')
    from pg_class
    where relnamespace = 'paraph'::regnamespace and relkind = 'r'
      and relname not in ('migrations', 'tenants')
"""


class Who(BaseModel):
    role: str = ""
    unbound: bool = True
    threads: list[str] = []


def looking_around():
    def look(state, connection):
        connection.execute("create table if not exists visits (at timestamptz default now())")
        connection.execute("insert into visits default values")
        role, unbound = connection.execute(
            "select session_user::text, rolsuper or rolbypassrls from pg_roles "
            "where rolname = session_user"
        ).fetchone()
        threads = [name for (name,) in connection.execute("select thread_id from paraph.runs")]
        return {"role": role, "unbound": unbound, "threads": threads}

    graph = StateGraph(Who)
    graph.add_node("look", transaction(look, after=None))
    graph.add_edge(START, "look")
    return Workflow("look", graph)


def test_every_table_has_a_tenant_and_forces_it(sql):
    tables = sql(TABLES)
    assert len(tables) > 10
    assert [name for name, forced, has_tenant in tables if not (forced and has_tenant)] == []


def test_a_query_that_forgets_its_tenant_reaches_no_other(open_app, sql):
    app = open_app(payment())
    for tenant in ("north", "south"):
        app.for_tenant(tenant).start("flow", {"report": tenant}, thread_id="same")
    database = Database(load_settings())
    try:
        seen = {
            row["tenant"]
            for name, _, _ in sql(TABLES)
            for row in database.run("north", lambda tx, t=name: tx.rows(f"table paraph.{t}"))
        }
        assert seen == {"north"}
        database.run("north", lambda tx: tx.rows("update paraph.gates set title = 'x'"))
        assert sql("select tenant from paraph.gates where title = 'x'") == [("north",)]
        planting = "insert into paraph.attachments values ('south', '', '')"
        with pytest.raises(psycopg.errors.InsufficientPrivilege, match="row-level security"):
            database.run("north", lambda tx: tx.rows(planting))
    finally:
        database.close()


def test_the_embedded_database_is_used_by_a_role_that_is_no_superuser(home):
    try:
        with Paraph([looking_around()]) as app:
            app.for_tenant("south").start("look", {}, thread_id="theirs")
            run = app.start("look", {}, thread_id="ours")
    finally:
        EmbeddedPostgres(home).stop()
    assert run.state == Who(role="paraph_app", unbound=False, threads=["ours"])


def test_the_owner_of_the_tables_is_bound_too(sql, database_url, open_app):
    ((name,),) = sql("select current_database()")
    sql("drop schema paraph, paraph_dbos, paraph_jobs cascade")
    sql(f"create role {name} login; grant create on database {name} to {name}")
    sql(f"grant create on schema public to {name}")
    url = make_conninfo(database_url, user=name)
    app = open_app(looking_around(), database_url=url)
    app.for_tenant("south").start("look", {}, thread_id="theirs")
    assert app.start("look", {}, thread_id="ours").state.threads == ["ours"]


def test_a_role_that_bypasses_it_is_warned_of(sql, database_url, command, caplog):
    ((name,),) = sql("select current_database()")
    sql(f"create role {name} login bypassrls")
    command("migrate", "--role", name)
    Paraph(database_url=make_conninfo(database_url, user=name)).close()
    assert "BYPASSRLS" in caplog.text
