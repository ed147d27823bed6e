import secrets

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from paraph import Paraph, Unavailable
from paraph.storage.roles import APPLICATION, grants
from tests.support.working import pay_through_a_worker, payment


@pytest.fixture
def role(sql):
    name = f"App {secrets.token_hex(4)}"
    sql(f'create role "{name}" login')
    sql(f'create table booked (report text); grant insert on booked to "{name}"')
    yield name
    sql(f'drop owned by "{name}"; drop role "{name}"')


@pytest.fixture
def url(database_url, role):
    return make_conninfo(database_url, user=role)


@pytest.mark.parametrize("by_script", [False, True])
def test_a_role_without_ddl_rights_works_once_an_administrator_has_migrated(
    open_app, sql, command, role, url, by_script
):
    sql("drop schema paraph, paraph_dbos, paraph_jobs cascade")
    with pytest.raises(Unavailable, match=r"schema is behind.*`paraph migrate`"):
        Paraph(database_url=url)
    if by_script:
        script = command("migrate", "--sql", "--role", role).stdout
        sql(script)
        sql(script)
    else:
        assert "Applied 0001" in command("migrate", "--role", role).stdout
    pay_through_a_worker(open_app(payment(), database_url=url), sql)


def test_grants_cover_later_tables_and_neither_the_schema_nor_the_chain(sql, role, url):
    with pytest.raises(Unavailable, match="paraph migrate --role"):
        Paraph(database_url=url)
    sql(grants(role))
    sql("create table paraph.later (id serial)")
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("insert into paraph.later default values")
        for statement in ("create table paraph.own ()", "delete from paraph.events"):
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                connection.execute(statement)


def test_an_unknown_role_is_named(command):
    assert "no role 'nobody'" in command("migrate", "--role", "nobody", code=2).stderr


def test_a_superusers_stand_in_gets_the_tables_that_another_owner_adds(sql, role, url):
    sql(f'grant usage, create on schema paraph to "{role}"')
    with psycopg.connect(url) as connection:
        connection.execute("create table paraph.later ()")
    Paraph().close()
    assert sql("select has_table_privilege(%s, 'paraph.later', 'insert')", APPLICATION) == [(True,)]
