import time
from contextlib import ExitStack

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from paraph import InvalidInput, Paraph, Unavailable
from paraph.storage.migrate import migrate, migrations
from tests.support.processes import Child


def migrate_at(moment, url):
    with psycopg.connect(url, autocommit=True) as connection:
        time.sleep(max(moment - time.time(), 0))
        return migrate(connection)


@pytest.mark.slow
def test_processes_that_migrate_at_once_apply_each_migration_once(database_url, sql):
    sql("drop schema paraph cascade")
    with ExitStack() as stack:
        children = [stack.enter_context(Child()) for _ in range(4)]
        moment = time.time() + 0.3
        for child in children:
            child.begin(migrate_at, moment, database_url)
        assert [each for child in children for each in child.result()] == migrations()


def test_every_table_has_a_tenant(sql):
    assert sql(
        "select table_name from information_schema.columns where table_schema = 'paraph' "
        "group by 1 having not bool_or(column_name = 'tenant' and is_nullable = 'NO')"
    ) == [("migrations",)]


def test_a_database_of_a_later_release_is_refused(sql):
    sql("insert into paraph.migrations values (9999)")
    with pytest.raises(Unavailable, match="Upgrade Paraph"):
        Paraph()


def test_a_database_that_cannot_be_set_up_says_why(database_url, sql):
    sql("drop schema paraph cascade")
    read_only = make_conninfo(database_url, options="-c default_transaction_read_only=on")
    with pytest.raises(Unavailable, match=r"cannot be set up.*read-only"):
        Paraph(database_url=read_only)


def test_an_unreachable_database_gives_one_line_without_the_password(tmp_path):
    with pytest.raises(Unavailable, match=r"cannot be reached.*Check that it is running") as raised:
        Paraph(database_url=f"postgresql://ann:secret@/paraph?host={tmp_path}")
    assert "\n" not in str(raised.value) and "secret" not in str(raised.value)


@pytest.mark.parametrize("url", ["not a url", "postgresql:///x?host={}&connect_timeout=soon"])
def test_a_malformed_url_is_bad_input(url, tmp_path):
    with pytest.raises(InvalidInput, match="malformed"):
        Paraph(database_url=url.format(tmp_path))
