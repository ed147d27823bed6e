"""Every test gets a home of its own and, if it asks, an empty database on a real Postgres."""

import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import psycopg
import pytest
from hypothesis import settings

from paraph import Paraph

pytest_plugins = ["paraph.testing.fixtures"]

ROOT = Path(__file__).parent.parent

settings.register_profile("paraph", derandomize=True, deadline=None, database=None)
settings.load_profile("paraph")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """PARAPH_HOME. No test sees the settings or the data of whoever runs it."""
    for name in list(os.environ):
        if name.startswith("PARAPH_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PARAPH_HOME", str(tmp_path / "paraph-home"))
    monkeypatch.setenv("PARAPH_MEMORY_EMBEDDINGS", "none")  # it would download a model
    monkeypatch.setenv("PARAPH_REVIEW_ENTAILMENT", "none")  # tests of the check turn it on
    return tmp_path / "paraph-home"


@pytest.fixture(scope="session")
def server(paraph_server):
    """The administrator's URL of a server that the tests share. Its database is the template."""
    return paraph_server.url


@pytest.fixture
def database_url(paraph_database):
    """A migrated, empty database. It is PARAPH_DATABASE_URL too, for subprocesses."""
    return paraph_database.url


@pytest.fixture
def sql(database_url):
    """Runs a statement as the administrator, and returns its rows."""
    with psycopg.connect(database_url, autocommit=True) as connection:

        def run(statement, *params):
            cursor = connection.execute(statement, params or None)
            return cursor.fetchall() if cursor.description is not None else None

        yield run


@pytest.fixture
def open_app(database_url):
    """`open_app(*workflows)` gives a Paraph on this test's database, and closes it afterwards."""
    with ExitStack() as stack:
        yield lambda *workflows, **options: stack.enter_context(Paraph(workflows, **options))


@pytest.fixture
def command(database_url):
    """Runs `paraph` in a real subprocess, and checks its exit code."""

    def run(*args, code=0, env=None):
        done = subprocess.run(
            [sys.executable, "-m", "paraph", *map(str, args)],
            capture_output=True,
            text=True,
            cwd=ROOT,
            env=os.environ | {"COLUMNS": "120"} | (env or {}),
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == code, done.stdout + done.stderr
        return done

    return run


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI only absent public data excuses a test. A missing tool is a failure."""
    report = yield
    excused = hasattr(report, "wasxfail") or "shared/data" in str(report.longrepr)
    if os.environ.get("CI") and report.skipped and not excused:
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report
