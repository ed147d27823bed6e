import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from paraph import conda_forge
from paraph.errors import Unavailable
from paraph.locks import wait_until
from paraph.storage.embedded import EmbeddedPostgres, binaries
from paraph.storage.embedded.account import SystemAccount


@pytest.fixture
def place():
    """A directory that the server's account can enter, which pytest's own is not under root."""
    place = Path(tempfile.mkdtemp(prefix="paraph é ", dir="/tmp"))
    place.chmod(0o755)
    yield place
    shutil.rmtree(place)


@pytest.fixture
def account(place):
    return SystemAccount.for_data(place / "absent")


@pytest.fixture
def install(place, monkeypatch):
    """On a machine with no Postgres and no network, put programs that give a version on PATH."""

    def offline(*_):
        raise Unavailable("no network")

    monkeypatch.setattr(binaries, "USUAL_PLACES", ())
    monkeypatch.setattr(conda_forge, "_download", offline)
    monkeypatch.setattr(binaries, "_cache", lambda _: place / "cache")
    monkeypatch.setenv("PATH", "")

    def install(name, major, *, pgvector, on_path=True):
        directory = place / name / "bin"
        directory.mkdir(parents=True)
        for program in ("postgres", "initdb"):
            (directory / program).write_text(
                f'#!/bin/sh\n[ "$1" = --version ] && echo "postgres (PostgreSQL) {major}.1" '
                '|| { echo "initdb: error: No space left on device"; exit 1; }'
            )
        if pgvector:
            (place / name / "share/extension").mkdir(parents=True)
            (place / name / "share/extension/vector.control").touch()
        for path in place.rglob("*"):
            path.chmod(0o755)
        if on_path:
            monkeypatch.setenv("PATH", f"{os.environ['PATH']}:{directory}")
        return directory

    return install


def test_binaries_are_chosen_in_the_documented_order(install, account):
    install("too old", 14, pgvector=True)
    plain = install("plain", 17, pgvector=False)
    assert binaries.choose(account).directory == plain
    cached = install("cache/postgres-18", 18, pgvector=True, on_path=False)
    (cached.parent / ".complete").touch()
    assert binaries.choose(account).directory == cached
    with_vector = install("with vector", 15, pgvector=True)
    assert binaries.choose(account).directory == with_vector
    original = install("original", 15, pgvector=False, on_path=False)
    assert binaries.choose(account, original, 15).directory == original


def test_data_is_never_given_to_another_major_version(install, account):
    upgraded_in_place = install("upgraded", 17, pgvector=True)
    with pytest.raises(Unavailable, match="Postgres 16, which made this database"):
        binaries.choose(account, upgraded_in_place, 16)
    same = install("same", 16, pgvector=False)
    assert binaries.choose(account, upgraded_in_place, 16).directory == same


def test_with_nothing_to_be_had_the_error_gives_the_cause_and_the_ways_out(install, account):
    with pytest.raises(Unavailable, match=r"no network.*PARAPH_DATABASE_URL"):
        binaries.choose(account)


def test_missing_pgvector_is_announced_and_a_failed_initdb_is_quoted(install, tmp_path, caplog):
    install("plain", 15, pgvector=False)
    with pytest.raises(Unavailable, match="No space left on device"):
        EmbeddedPostgres(tmp_path).start()
    assert "has no pgvector" in caplog.text
    assert not any(path.is_dir() for path in (tmp_path / "postgres").iterdir())


INSTALL = """
import logging, os, sys
from pathlib import Path
from paraph.storage.embedded import account, binaries
logging.basicConfig(level="INFO", stream=sys.stdout)
os.umask(0o077)
binaries._cache = lambda _: Path(sys.argv[1])
found = binaries._from_conda_forge(18, account.SystemAccount.for_data(Path(sys.argv[1], "absent")))
print("pgvector", found.pgvector)
"""


@pytest.mark.slow
def test_a_killed_download_is_redone_once_by_processes_that_race(place):
    cache = place / "new" / "cache"
    command = [sys.executable, "-c", INSTALL, cache]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, start_new_session=True) as killed:
        begun = cache / "postgres-18" / "bin"
        wait_until(lambda: begun.exists() or killed.poll() is not None, 200)
        assert killed.poll() is None, "this test downloads Postgres from conda-forge"
        os.killpg(killed.pid, signal.SIGKILL)
    racers = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(3)]
    said = "".join(racer.communicate()[0] for racer in racers)
    assert said.count("Installing Postgres") == 1
    assert said.count("pgvector True") == 3
    assert sorted(path.name for path in cache.iterdir()) == ["install.lock", "postgres-18"]
