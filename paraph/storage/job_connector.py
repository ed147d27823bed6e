"""Runs Procrastinate's queries on Paraph's own connections.

They then have our time limits, and need no session setting, so they pass a transaction pooler.
"""

from typing import Any

import psycopg
from procrastinate import BaseConnector
from psycopg.rows import dict_row
from psycopg.types.json import JsonbDumper

from paraph.storage import job_schema
from paraph.storage.database import Connection, Row


def execute(
    connection: Connection, query: str, arguments: dict[str, Any], first: str = ""
) -> list[Row]:
    """Run one of Procrastinate's queries in its schema, after the settings in `first`.

    Binding the arguments on our side lets it all go in one round trip.
    """
    with psycopg.ClientCursor(connection, row_factory=dict_row) as cursor:
        cursor.adapters.register_dumper(dict, JsonbDumper)
        statement = query.strip().removesuffix(";")
        cursor.execute(f"{first}{job_schema.ENTER}\n{statement}\n;{job_schema.LEAVE}", arguments)
        cursor.set_result(-2)
        return cursor.fetchall() if cursor.rownumber is not None else []


class InTransaction(BaseConnector):
    """For Procrastinate's calls that take `connection=`, and so share the caller's commit."""

    def get_sync_connector(self) -> BaseConnector:
        return self

    def execute_query_all_with_connection(
        self, connection: Connection, query: str, **arguments: Any
    ) -> list[Row]:
        return execute(connection, query, arguments)

    def execute_query_one_with_connection(
        self, connection: Connection, query: str, **arguments: Any
    ) -> Row:
        return execute(connection, query, arguments)[0]
