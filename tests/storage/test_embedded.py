import json
import os
import pwd
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import psycopg
import pytest
from typer.testing import CliRunner

from paraph.cli.db import db as app
from paraph.errors import InvalidInput, Unavailable
from paraph.locks import wait_until
from paraph.storage.embedded import EmbeddedPostgres, address, cluster

START = """
import sys
from pathlib import Path
from paraph.storage.embedded import EmbeddedPostgres
print(EmbeddedPostgres(Path(sys.argv[1])).start(), flush=True)
"""


def starter(home, then="", **options):
    command = [sys.executable, "-c", START + then, home]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)


def ask(url, query):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(query)
        return cursor.fetchone()[0] if cursor.description else None


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def crash(server):
    postmaster = psutil.Process(server.status().pid)
    postmaster.kill()
    assert wait_until(lambda: gone(postmaster), 10)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    closed = tmp_path_factory.mktemp("closed")
    closed.chmod(0o700)
    home = closed / ("Société d'études, 100% & $x " * 4) / "home"
    yield home
    EmbeddedPostgres(home).stop()


@pytest.fixture
def server(home):
    server = EmbeddedPostgres(home)
    server.start()
    return server


@pytest.fixture
def fresh(tmp_path):
    yield EmbeddedPostgres(tmp_path)
    EmbeddedPostgres(tmp_path).stop()


def test_the_server_is_durable_unicode_and_off_the_network(server):
    expected = {"fsync": "on", "listen_addresses": "", "server_encoding": "UTF8"}
    assert {name: ask(server.url, f"show {name}") for name in expected} == expected
    assert int(ask(server.url, "show max_connections")) >= 200
    assert ask(server.url, "select lower('É')") == "é"


def test_on_macos_even_an_existing_cluster_flushes_the_drives_cache(fresh, monkeypatch):
    method = ask(fresh.start(), "show wal_sync_method")
    assert (method == "fsync_writethrough") == (sys.platform == "darwin")
    if sys.platform != "darwin":  # Postgres lacks the method here, and names it as it gives up.
        fresh.stop()
        monkeypatch.setattr(cluster, "sys", SimpleNamespace(platform="darwin"))
        with pytest.raises(Unavailable, match='"wal_sync_method": "fsync_writethrough"'):
            fresh.start()


def test_its_own_psql_takes_the_url(server):
    command = [server.binaries() / "psql", "-XAtc", "select current_database()", server.url]
    assert subprocess.check_output(command, text=True) == "paraph\n"


def test_the_data_stays_private_under_the_home_and_the_server_is_not_root(server, home):
    status = server.status()
    assert status.data_directory.is_relative_to(home)
    link = address.socket_directory(status.data_directory)
    for directory in (home.parents[1], home / "postgres", status.data_directory, link.parent):
        assert directory.stat().st_mode & 0o777 == 0o700
    assert 0 not in psutil.Process(status.pid).uids()


def test_a_failed_statement_leaves_no_text_in_the_log(server):
    ask(server.url, "create table parties (name text primary key)")
    with pytest.raises(psycopg.errors.UniqueViolation):
        ask(server.url, "insert into parties values ('Marguerite'), ('Marguerite')")
    log = server.status().log_file.read_text()
    assert "duplicate key" in log
    assert "Marguerite" not in log


def test_a_restart_keeps_the_url_and_the_data(server):
    url = server.start()
    ask(url, "create table kept as select 7 as n")
    server.stop()
    server.stop()
    assert not server.status().running
    assert server.start() == url
    assert ask(url, "select n from kept") == 7


def test_finding_it_up_mends_the_link_and_imports_nothing_heavy(server, home):
    pid = server.status().pid
    address.socket_directory(server.data_directory).unlink()
    heavy = "print({'psutil', 'rattler', 'paraph.storage.embedded.cluster'} & set(sys.modules))"
    assert starter(home, heavy).communicate()[0].split() == [server.url, "set()"]
    assert ask(server.url, "select 1") == 1
    assert server.status().pid == pid


def test_a_link_directory_that_others_can_enter_is_refused(home, tmp_path, monkeypatch):
    monkeypatch.setattr(address, "LINKS_ROOT", tmp_path)
    (tmp_path / f"paraph-{os.geteuid()}").mkdir()
    (tmp_path / f"paraph-{os.geteuid()}").chmod(0o777)
    with pytest.raises(Unavailable, match="not a private directory"):
        EmbeddedPostgres(home).start()


def test_processes_that_start_at_once_share_one_server_whatever_their_locale(fresh, tmp_path):
    hostile = {**os.environ, "LC_ALL": "xx_XX.ISO-8859-1", "PGPORT": "1", "PGDATA": "/absent"}
    starters = [starter(tmp_path, env=hostile) for _ in range(5)]
    assert [process.communicate()[0].strip() for process in starters] == [fresh.url] * 5
    assert fresh.status().log_file.read_text().count("starting PostgreSQL") == 1
    assert ask(fresh.url, "show server_encoding") == "UTF8"


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGHUP, signal.SIGKILL])
def test_it_outlives_its_starters_process_group_and_holds_none_of_its_pipes(server, home, blow):
    server.stop()
    read, write = os.pipe()
    options = {"start_new_session": True, "pass_fds": [write], "stderr": subprocess.STDOUT}
    with starter(home, "import time; time.sleep(5)", **options) as process:
        os.close(write)
        assert process.stdout.readline().strip() == server.url
        os.killpg(process.pid, blow)
        process.communicate(timeout=20)
    os.set_blocking(read, False)
    assert os.read(read, 1) == b""
    os.close(read)
    assert ask(server.url, "select 1") == 1


@pytest.mark.parametrize("kill", [os.kill, os.killpg], ids=["initdb lives on", "initdb dies"])
def test_a_kill_during_initdb_does_not_block_the_next_start(fresh, tmp_path, kill):
    with starter(tmp_path, start_new_session=True) as process:
        assert wait_until(lambda: any(tmp_path.glob("postgres/initdb-*/global/pg_control")), 200)
        kill(process.pid, signal.SIGKILL)
    assert not fresh.data_directory.exists()
    assert ask(fresh.start(), "select current_database()") == "paraph"


def test_a_commit_survives_sigkill_and_a_busy_backend_does_not(server):
    ask(server.url, "create table committed as select 7 as n")
    connection = psycopg.connect(server.url)
    backend = psutil.Process(connection.info.backend_pid)
    try:
        connection.pgconn.send_query(b"do $$ begin loop end loop; end $$")
        busy = f"select state = 'active' from pg_stat_activity where pid = {backend.pid}"
        assert wait_until(lambda: ask(server.url, busy), 10)
        crash(server)
        assert not server.status().running
        assert not gone(backend)
        assert ask(server.start(), "select n from committed") == 7
        assert gone(backend)
    finally:
        connection.close()
        with suppress(psutil.NoSuchProcess):
            backend.kill()


@pytest.mark.parametrize("heir", ["running", "zombie", "garbage"])
def test_stale_lock_files_neither_block_a_start_nor_get_a_stranger_killed(server, heir):
    crash(server)
    owner = server.data_directory.stat().st_uid
    with subprocess.Popen(["sleep", "60"], user=owner) as stranger:
        try:
            if heir == "zombie":
                stranger.kill()
                assert wait_until(lambda: gone(psutil.Process(stranger.pid)), 10)
            for name in ("postmaster.pid", f"{address.SOCKET}.lock"):
                file = server.data_directory / name
                rest = file.read_bytes().partition(b"\n")[2]
                file.write_bytes(b"\0\0" if heir == "garbage" else b"%d\n" % stranger.pid + rest)
            assert not server.status().running
            assert ask(server.start(), "select 1") == 1
            assert heir == "zombie" or stranger.poll() is None
        finally:
            stranger.kill()


def test_a_server_that_cannot_start_says_why_and_starts_once_mended(server):
    server.stop()
    file = server.data_directory / "postgresql.conf"
    good = file.read_text()
    file.write_text(good + "shared_buffers = plenty\n")
    try:
        with pytest.raises(Unavailable, match=r'"shared_buffers": "plenty".*server\.log'):
            server.start()
    finally:
        file.write_text(good)
    assert ask(server.start(), "select 1") == 1


def test_a_home_that_is_a_file_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Unavailable, match="Set PARAPH_HOME"):
        EmbeddedPostgres(tmp_path / "file").start()


def test_a_damaged_data_directory_is_never_replaced(fresh):
    fresh.data_directory.mkdir(parents=True)
    (fresh.data_directory / "precious").touch()
    with pytest.raises(Unavailable, match="PG_VERSION"):
        fresh.start()
    assert (fresh.data_directory / "precious").exists()


# Root's interpreter may be closed to other accounts, so everything is imported before the drop.
AS_ORDINARY_USER = """
import os, pwd, sys, psycopg
from pathlib import Path
from paraph.storage.embedded import EmbeddedPostgres, cluster
if os.geteuid() == 0:
    nobody = pwd.getpwnam("nobody")
    os.setgroups([]), os.setgid(nobody.pw_gid), os.setuid(nobody.pw_uid)
server = EmbeddedPostgres(Path(sys.argv[1]))
try:
    server.start()
    os.kill(server.status().pid, 9)
    assert cluster.locks.wait_until(lambda: not server.status().running, 10)
    with psycopg.connect(server.start()) as connection:
        print(connection.info.dbname, server.data_directory.stat().st_uid == os.geteuid())
finally:
    server.stop()
"""


def test_an_ordinary_user_starts_and_recovers_it(server):
    home = Path(tempfile.mkdtemp(prefix="paraph é ", dir="/tmp"))
    try:
        if os.geteuid() == 0:
            os.chown(home, pwd.getpwnam("nobody").pw_uid, -1)
        environment = {**os.environ, "PATH": f"{server.binaries()}:{os.defpath}"}
        command = [sys.executable, "-c", AS_ORDINARY_USER, home]
        assert subprocess.check_output(command, env=environment, text=True) == "paraph True\n"
    finally:
        shutil.rmtree(home)


def db(home, *arguments, url=""):
    environment = {"PARAPH_HOME": str(home), "PARAPH_DATABASE_URL": url}
    return CliRunner().invoke(app, arguments, env=environment, catch_exceptions=False).stdout


def test_the_commands_start_stop_and_describe_it(home):
    assert "is running" in db(home, "start")
    status = json.loads(db(home, "status", "--json"))
    assert ask(status["url"], "show server_version").startswith(status["version"])
    vector = "select count(*) = 1 from pg_available_extensions where name = 'vector'"
    assert status["pgvector"] == ask(status["url"], vector)
    assert json.loads(db(home, "stop", "--json"))["running"] is False
    assert ask(db(home, "url").strip(), "select 1") == 1


def test_status_and_stop_create_nothing(tmp_path):
    assert "not running" in db(tmp_path, "status")
    assert "not running" in db(tmp_path, "stop")
    assert not any(tmp_path.iterdir())


def test_with_a_server_of_ones_own_the_commands_say_so_and_show_no_password(tmp_path):
    secret = "postgresql://u:hun/ter@2@db.invalid/d"
    for command in ("start", "stop", "status"):
        assert "PARAPH_DATABASE_URL" in db(tmp_path, command, url=secret)
        assert json.loads(db(tmp_path, command, "--json", url=secret)) == {"embedded": False}
    with pytest.raises(InvalidInput, match="holds a password"):
        db(tmp_path, "url", url=secret)
    plain = "postgresql://u@db.invalid:5432/d"
    assert db(tmp_path, "url", url=plain) == plain + "\n"
    assert not any(tmp_path.iterdir())
