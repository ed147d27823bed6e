import base64
import json
import shutil
import stat
import threading
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from cryptography.hazmat.primitives.serialization import load_pem_public_key

from paraph import Conflict, Forbidden, InvalidInput, NotFound, ParaphError
from paraph.audit import seals, verifying
from tests.audit.cases import CASE, begin, complete, first_problem, intact
from tests.support.processes import wait_until


@pytest.fixture
def app(open_app):
    return open_app(CASE)


def files(home):
    return sorted(home.glob("seals/*/*/*.seal"))


def test_a_seal_names_only_what_has_changed(app, sql):
    for thread in "abc":
        begin(app, thread)
    assert [len(seal.heads) for seal in app.audit.seal()] == [3]
    assert app.audit.seal() == []
    app.cancel("b", actor="sam")
    assert intact(app).unsealed == 2
    (seal,) = app.audit.seal(actor="ada")
    changed = sql("select id::text, last_event from paraph.runs where thread_id = 'b'")
    assert [(chain, seq) for chain, _, seq, _ in seal.heads] == changed
    assert (seal.number, seal.by, intact(app).unsealed) == (2, "ada", 0)


def test_an_event_that_commits_after_a_later_one_is_still_sealed(app, database_url):
    begin(app, "early"), begin(app, "late")
    with psycopg.connect(database_url) as slow:
        slow.execute(
            "select paraph.append_event(id, 'run.retried', '{}') from paraph.runs "
            "where thread_id = 'early'"
        )
        app.cancel("late", actor="sam")
        assert app.audit.seal()  # and it did not wait for the open transaction
    assert intact(app).unsealed == 1
    app.audit.seal()
    assert intact(app).unsealed == 0


def test_many_threads_take_several_seals_and_batches(app, monkeypatch):
    monkeypatch.setattr(seals, "MOST_HEADS", 2)
    monkeypatch.setattr(seals, "_PAGE", 2)
    monkeypatch.setattr(verifying, "_BATCH_THREADS", 3)
    monkeypatch.setattr(verifying, "_BATCH_EVENTS", 2)
    for number in range(5):
        app.submit("flow", {}, thread_id=str(number))
    assert [len(seal.heads) for seal in app.audit.seal()] == [2, 2, 1]
    verdict = intact(app)
    assert (verdict.threads, verdict.events, verdict.seals, verdict.unsealed) == (5, 5, 3, 0)


def test_an_untouched_log_never_fails_under_writers_sealers_and_erasure(app, open_app):
    done, other = threading.Event(), open_app()

    def write(name):
        for number in range(6):
            complete(app, f"{name}{number}")
            app.accounts.add(f"{name}{number}", ["auditor"], actor="root")
            if number % 3 == 0:
                app.retention.erase(f"{name}{number}", reason="Asked.", actor="root")

    def repeat(action):
        results = [action()]
        while not done.is_set():
            results.append(action())
        return results

    with ThreadPoolExecutor(6) as pool:
        sealers = [pool.submit(repeat, each.audit.seal) for each in (app, other)]
        verifier = pool.submit(repeat, other.audit.verify)
        try:
            list(pool.map(write, "abc"))
        finally:
            done.set()
    assert all(any(sealer.result()) for sealer in sealers)
    verdicts = verifier.result()
    assert len({verdict.events for verdict in verdicts}) > 2
    assert [verdict.problems for verdict in verdicts if not verdict.ok] == []
    app.audit.seal()
    verdict = intact(app)
    assert (verdict.threads, verdict.erased, verdict.unsealed, verdict.notes) == (18, 6, 0, [])


def test_workers_seal_every_tenant(open_app, monkeypatch):
    monkeypatch.setenv("PARAPH_AUDIT_SEAL_SECONDS", "0.05")
    app = open_app(CASE)
    tenants = [app, app.for_tenant("../acme")]
    with app.worker():
        for each in tenants:
            begin(each, "t")
        wait_until(lambda: all(intact(each).unsealed == 0 for each in tenants))
    assert [intact(each).threads for each in tenants] == [1, 1]


def test_the_applications_role_cannot_change_events_or_seals(app, sql):
    begin(app, "a")
    app.audit.seal()
    sql("set role paraph_app")
    for table in ("events", "seals"):
        for statement in (
            "update paraph.{} set tenant = ''",
            "delete from paraph.{}",
            "truncate paraph.{}",
        ):
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                sql(statement.format(table))


def test_the_key_is_private_and_rotation_keeps_earlier_seals_good(app, home, tmp_path):
    begin(app, "a")
    (first,) = app.audit.seal()
    private = home / "keys" / "seal.key"
    assert stat.S_IMODE(private.stat().st_mode) == 0o600
    before, old = private.read_bytes(), tmp_path / "old.pem"
    old.write_text(app.audit.public_keys()[first.key])
    new = app.audit.rotate_key(actor="ada")
    assert all(path.read_bytes() != before for path in private.parent.iterdir())
    assert [seal.key for seal in app.audit.seal()] == [new] != [first.key]
    assert [event.kind for event in app.audit.log(actor="ada")] == ["key.rotated"]
    assert intact(app).seals == 2
    assert f"Seal 2 is signed by the key {new}" in first_problem(
        app.audit.verify(public_keys=[old])
    )


def test_a_seal_by_someone_elses_key_is_refused(app, open_app, monkeypatch, tmp_path):
    begin(app, "a")
    monkeypatch.setenv("PARAPH_HOME", str(tmp_path / "elsewhere"))
    assert open_app().audit.seal()
    assert "not among those trusted" in first_problem(app.audit.verify())


def test_a_seal_can_be_checked_from_its_description_alone(app, home):
    begin(app, "a")
    app.audit.seal()
    line, signature = files(home)[0].read_bytes().splitlines()
    key = load_pem_public_key(app.audit.public_keys()[json.loads(line)["key"]].encode())
    key.verify(base64.b64decode(signature), line)


def test_lost_copies_are_told_of_and_written_again(app, home):
    begin(app, "a")
    app.audit.seal()
    copy = files(home)[0].read_bytes()
    shutil.rmtree(home / "seals")
    assert "no copy" in intact(app).notes[0]
    assert app.audit.seal() == []
    assert files(home)[0].read_bytes() == copy


@pytest.mark.parametrize("number", [1, 2])
def test_a_seal_removed_from_both_places_leaves_a_gap(app, home, sql, number):
    for thread in "abc":
        begin(app, thread)
        app.audit.seal()
    sql("delete from paraph.seals where number = %s", number)
    files(home)[number - 1].unlink()
    assert first_problem(app.audit.verify()) == f"Seal {number} is missing."


def test_a_changed_copy_does_not_match_its_signature(app, home):
    begin(app, "a")
    app.audit.seal()
    files(home)[0].write_bytes(files(home)[0].read_bytes().replace(b'"at":"20', b'"at":"19'))
    assert first_problem(app.audit.verify()) == "Seal 1 does not match its signature."


def test_a_rewound_database_fails_until_the_keys_holder_declares_the_restore(app, sql, command):
    begin(app, "kept")
    app.audit.seal()
    app.submit("flow", {}, thread_id="lost")
    app.audit.seal()
    sql("delete from paraph.runs where thread_id = 'lost'")
    sql("delete from paraph.events where run_id not in (select id from paraph.runs)")
    sql("delete from paraph.seals where number = 2")
    assert len(app.audit.verify().problems) == 2
    with pytest.raises(Conflict, match="lacks seal 2"):
        app.audit.seal()
    command("db", "restored", "--as", "ada")
    verdict = intact(app)
    assert "ada set seals 2 to 2 aside" in verdict.notes[0] and verdict.unsealed == 0
    sql("update paraph.events set kind = 'other' where seq = 1")
    assert not app.audit.verify("kept").ok


def test_a_restore_frees_the_seals_of_a_tenant_that_began_after_the_backup(app, rewind):
    begin(app, "kept")
    backup, later = rewind(), app.for_tenant("Später/1")
    begin(later, "lost")
    later.audit.seal()
    backup()
    app.audit.declare_restore(actor="ada")
    begin(later, "new")
    assert later.audit.seal() and "set seals 1 to 1 aside" in intact(later).notes[0]


def test_seals_bind_again_when_a_second_restore_undoes_the_first(app, rewind, sql):
    begin(app, "old")
    app.audit.seal()
    earlier = rewind()
    begin(app, "new")
    app.cancel("new", actor="sam")  # so that no restore adds to its chain
    app.audit.seal()
    later = rewind()
    for backup in (earlier, later):
        backup()
        app.audit.declare_restore(actor="ada")
    assert intact(app).unsealed == 0
    sql("delete from paraph.events where seq > 1")
    assert "but seal" in first_problem(app.audit.verify("new"))


def test_rights_and_bad_input(app, home, tmp_path):
    begin(app, "a")
    app.accounts.add("ada", ["admin"], actor="ada")
    app.accounts.add("rita", ["reviewer"], actor="ada")
    with pytest.raises(Forbidden):
        app.audit.rotate_key(actor="rita")
    with pytest.raises(Forbidden):
        app.audit.export(tmp_path / "pack.zip", "a", actor="rita")
    with pytest.raises(NotFound):
        app.audit.verify("nobody")
    app.audit.seal()
    with pytest.raises(InvalidInput, match="no Ed25519 public key"):
        app.audit.verify(public_keys=[home / "keys" / "seal.key"])
    (home / "keys" / "seal.key").write_text("damaged")
    begin(app, "b")
    with pytest.raises(ParaphError, match="audit rotate"):
        app.audit.seal()
    app.audit.rotate_key(actor="ada")
    assert app.audit.seal() and intact(app).unsealed == 0


def test_a_stray_seal_cannot_keep_later_ones_from_being_copied_out(app, home, sql):
    sql("insert into paraph.seals values ('default', 5000, 'junk', 0)")
    begin(app, "a")
    app.audit.seal()
    sql("delete from paraph.seals")
    assert [path.stem for path in files(home)] == ["000005000", "000005001"]
    assert not app.audit.verify().ok
