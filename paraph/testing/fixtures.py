"""A pytest plugin. Put `pytest_plugins = ["paraph.testing.fixtures"]` in your conftest.py."""

from collections.abc import Iterator

import pytest

from paraph.testing.databases import Database, Server


@pytest.fixture(scope="session")
def paraph_server() -> Iterator[Server]:
    """The Postgres that a session's tests share. It starts for the first one that needs it."""
    with Server() as server:
        yield server


@pytest.fixture
def paraph_database(paraph_server: Server, monkeypatch: pytest.MonkeyPatch) -> Iterator[Database]:
    """An empty database. `Paraph()` uses it, in this process and in those that it starts."""
    with paraph_server.database() as database:
        monkeypatch.setenv("PARAPH_DATABASE_URL", database.url)
        yield database
