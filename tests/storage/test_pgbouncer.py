import hashlib
import os
import shutil
import socket
import subprocess
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from paraph.nodes import attachment, transaction
from tests.support.graphs import flow
from tests.support.processes import wait_until
from tests.support.proxy import losing_reply
from tests.support.working import pay_through_a_worker, payment

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


@pytest.fixture
def pooled_url(database_url):
    """Two server connections for all clients, wiped after each transaction."""
    if PGBOUNCER is None:
        pytest.skip("PgBouncer is not installed")
    # It will not run as root, and as nobody it reaches the private socket only through the proxy.
    account = {"user": "nobody"} if os.geteuid() == 0 else {}
    with losing_reply(database_url, b"never sent") as (url, _), tempfile.TemporaryDirectory() as at:
        to = conninfo_to_dict(url)
        for path in (Path(at), Path(to["host"]), *Path(to["host"]).iterdir()) if account else ():
            shutil.chown(path, "nobody")
        Path(at, "users").write_text(f'"{to["user"]}" ""\n')
        Path(at, "ini").write_text(
            f"[databases]\n* = host={to['host']} port={to['port']}\n[pgbouncer]\n"
            f"unix_socket_dir = {at}\nlisten_port = 6432\nauth_type = trust\n"
            f"auth_file = {at}/users\npool_mode = transaction\ndefault_pool_size = 2\n"
            "server_round_robin = 1\nserver_reset_query_always = 1\n"
        )

        def listening():
            assert pooler.poll() is None
            with socket.socket(socket.AF_UNIX) as probe:
                return probe.connect_ex(f"{at}/.s.PGSQL.6432") == 0

        with subprocess.Popen([PGBOUNCER, f"{at}/ini"], **account) as pooler:
            try:
                wait_until(listening)
                yield make_conninfo(url, host=at, port=6432)
            finally:
                pooler.kill()


def test_migration_and_workers_pass_a_transaction_pooler(open_app, sql, pooled_url):
    sql("drop schema paraph cascade; create table booked (report text)")
    pay_through_a_worker(open_app(payment(), database_url=pooled_url), sql)


def test_transactions_that_hold_all_of_a_poolers_connections_can_read_attachments(
    open_app, pooled_url
):
    both_hold_one = threading.Barrier(2, timeout=30)

    def file(state, connection):
        both_hold_one.wait()
        return {"report": attachment(hashlib.sha256(b"terms").hexdigest()).decode()}

    app = open_app(flow("START file", file=transaction(file, after=None)), database_url=pooled_url)
    with ThreadPoolExecutor(2) as threads:
        runs = threads.map(lambda _: app.start("flow", {}, attachments=[b"terms"]), range(2))
        assert [run.state.report for run in runs] == ["terms", "terms"]
