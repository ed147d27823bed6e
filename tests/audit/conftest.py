import itertools

import pytest


@pytest.fixture
def rewind(sql):
    """Each call takes a backup, and returns a function that puts the rows back as they were."""
    numbers = itertools.count()

    def back_up():
        schema = f"backup_{next(numbers)}"
        tables = sql(
            "select table_name, string_agg(quote_ident(column_name), ', ') "
            "from information_schema.columns where table_schema = 'paraph' "
            "and is_generated = 'NEVER' group by 1"
        )
        sql(f"create schema {schema}")
        for table, columns in tables:
            sql(f"create table {schema}.{table} as select {columns} from paraph.{table}")

        def restore():
            sql("set session_replication_role = replica")  # so that the tables' order is free
            for table, columns in tables:
                sql(f"delete from paraph.{table}")
                sql(
                    f"insert into paraph.{table} ({columns}) overriding system value "
                    f"select {columns} from {schema}.{table}"
                )
            sql("reset session_replication_role")

        return restore

    return back_up
