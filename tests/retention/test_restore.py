import json
import stat

import psycopg
import pytest
from typer.testing import CliRunner

from paraph import Conflict, InvalidInput, NotFound, Paraph
from paraph.cli import app as cli
from paraph.nodes import NotSent, effect
from paraph.storage.embedded import EmbeddedPostgres
from tests.support import outside
from tests.support.graphs import decide, filing, finished, send, start


def declare(app):
    return app.audit.declare_restore(actor="operator")


def kinds(run):
    return [gate.kind for gate in run.gates]


@pytest.mark.parametrize(("action", "sent"), [("retry", ["Q3"]), ("confirm", [])])
def test_after_a_restore_a_person_says_whether_to_send(open_app, action, sent):
    app = open_app(filing()).for_tenant("theirs")
    start(app)
    assert declare(open_app()).unfinished == 1
    run = decide(app)
    assert (kinds(run), outside.seen("sent")) == (["unknown_outcome"], [])
    assert "restored from a backup" in run.gates[0].title
    finished(decide(app, action))
    assert outside.seen("sent") == sent


def test_leave_to_send_that_was_given_before_a_restore_is_asked_for_again(open_app):
    app = open_app(filing())
    start(app)
    declare(app)
    app.decide(decide(app).gates[0].id, "retry", actor="ann")
    declare(app)
    assert (kinds(app.resume("t")), outside.seen("sent")) == (["unknown_outcome"], [])
    finished(decide(app, "retry"))
    assert outside.seen("sent") == ["Q3"]


def test_a_call_that_was_surely_not_sent_before_the_backup_is_asked_about_once(open_app):
    refusals = [NotSent("refused")] * 2

    def flaky(state, key):
        if refusals:
            raise refusals.pop()
        return send(state, key)

    app = open_app(filing(effect(flaky, after="sign")))
    start(app)
    assert decide(app).status == "failed"
    declare(app)
    assert kinds(app.resume("t")) == ["unknown_outcome"]
    assert decide(app, "retry").status == "failed"
    finished(app.resume("t"))


@pytest.mark.parametrize(
    ("options", "sent"), [({"idempotent": True}, ["Q3"]), ({"check": lambda state, key: True}, [])]
)
def test_nobody_is_asked_where_a_repeat_is_harmless_or_a_look_up_knows(open_app, options, sent):
    app = open_app(filing(effect(send, after="sign", **options)))
    start(app)
    declare(app)
    finished(decide(app))
    assert outside.seen("sent") == sent


def test_a_run_that_starts_after_the_restore_is_not_asked(open_app):
    app = open_app(filing())
    declare(app)
    start(app)
    finished(decide(app))


def paraph(*args):
    done = CliRunner().invoke(cli, list(map(str, args)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def test_a_servers_backup_and_restore_are_left_to_its_own_tools(database_url, tmp_path):
    for command, advice in (("backup", "pg_dump"), ("restore", "paraph db restored")):
        with pytest.raises(InvalidInput, match=advice):
            paraph("db", command, tmp_path / "paraph.dump")
    assert json.loads(paraph("db", "restored", "--json"))["unfinished"] == 0


@pytest.fixture
def embedded(home, tmp_path):
    """This test's home and another, each with a server of its own."""
    servers = EmbeddedPostgres(home), EmbeddedPostgres(tmp_path / "fresh")
    yield servers
    for server in servers:
        server.stop()


@pytest.mark.slow
def test_a_backup_restores_here_and_in_a_fresh_home(embedded, tmp_path, monkeypatch):
    dump, cut = tmp_path / "-a backup.dump", tmp_path / "cut.dump"
    with Paraph([filing()]) as app:
        start(app)
        app.start("flow", {"report": "Zoë"}, thread_id="forgotten")
        paraph("db", "backup", dump)
        finished(decide(app))
        app.retention.erase("forgotten", reason="Request 17", actor="dpo")
        app.audit.seal()
    assert stat.S_IMODE(dump.stat().st_mode) == 0o600
    assert [path.name for path in tmp_path.glob("*dump*")] == [dump.name]

    cut.write_bytes(dump.read_bytes()[:-2000])
    for arguments, error, cause in (
        (("backup", dump), InvalidInput, "already exists"),
        (("backup", tmp_path / "no" / "folder"), InvalidInput, "cannot be written"),
        (("restore", dump), InvalidInput, "--yes"),
        (("restore", tmp_path / "none", "--yes"), NotFound, "no file"),
        (("restore", __file__, "--yes"), InvalidInput, "not a backup"),
        (("restore", cut, "--yes"), InvalidInput, "as it was"),
    ):
        with pytest.raises(error, match=cause):
            paraph("db", *arguments)
    with Paraph([filing()]) as app:
        app.get("t")
        with pytest.raises(Conflict, match="Another process"):
            paraph("db", "restore", dump, "--yes")
        assert app.get("t").status == "done"

    done = json.loads(paraph("db", "restore", dump, "--yes", "--json"))
    assert (done["erased_again"], done["refusals"]) == (1, [])
    with Paraph([filing()]) as app:
        assert app.get("forgotten").status == "erased"
        assert kinds(decide(app)) == ["unknown_outcome"]
        finished(decide(app, "confirm"))
        assert app.audit.verify().problems == []
    assert outside.seen("sent") == ["Q3"]

    monkeypatch.setenv("PARAPH_HOME", str(tmp_path / "fresh"))
    paraph("db", "restore", dump)
    with Paraph([filing()]) as app:
        assert kinds(decide(app)) == ["unknown_outcome"]
    for server in embedded:
        with psycopg.connect(server.url, user="paraph_app", autocommit=True) as connection:
            connection.execute("create schema mine")
            assert connection.execute("select from paraph.runs").fetchall() == []  # no tenant set
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                connection.execute("delete from paraph.events")
            spares = connection.execute("select from pg_database where datname ~ '^paraph_'")
            assert spares.fetchall() == []
