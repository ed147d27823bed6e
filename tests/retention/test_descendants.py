"""Erasure, holds, ages and packs reach a thread's descendants."""

import zipfile

import pytest

from paraph import Conflict
from paraph.audit import verify_pack
from paraph.hooks import ErasureHooks
from paraph.workflows.workflow import Workflow
from tests.engine.test_children import CHECK, JOB, _check, below

ALL = ("j", "j-check", "deep")
ADMIN = {"reason": "Asked.", "actor": "ada"}


@pytest.fixture
def app(open_app):
    """The job `j` has the child `j-check`, which has the child `deep`."""
    app = open_app(JOB, CHECK)
    app.start("job", {"note": "Jane Doe"}, thread_id="j", actor="sam")
    below(app, "j-check", "deep", attachments=[b"scan"])
    return app


def finish(app, *threads):
    for each in threads:
        app.decide(app.get(each).gates[0].id, "approve", actor="olga")
        app.resume(each)


def erased(app):
    return {run.thread_id for run in app.runs(status="erased")}


def kept(app):
    return {each.thread_id: each.kept for each in app.retention.preview()}


def test_erasure_takes_the_descendants_and_their_forks(app, sql):
    app.fork("j-check", thread_id="if", actor="sam")
    found = {each.thread_id: each.parent for each in app.retention.search("Jane Doe")}
    assert found == {"j": None, "j-check": "j", "if": None}
    account = app.retention.erase("j", **ADMIN)
    assert (account.children, account.forks) == (("j-check", "deep"), ("if",))
    assert erased(app) == {*ALL, "if"}
    assert app.retention.search("Jane Doe") == app.queue() == []
    assert sql("select count(*) from paraph.attachments") == [(0,)]
    with pytest.raises(Conflict, match="is erased"):
        below(app, "j", "late")
    assert app.audit.verify().ok


def test_a_hold_anywhere_in_the_line_keeps_all_of_it(app):
    below(app, "j", "sibling")
    app.retention.hold("j-check", **ADMIN)
    for thread, whose in ("j", "descendant"), ("deep", "ancestor"):
        with pytest.raises(Conflict, match=f"its {whose} 'j-check' is held"):
            app.retention.erase(thread, **ADMIN)
    assert "a thread that it follows from" in app.retention.notices("deep")[0]
    app.retention.erase("sibling", **ADMIN)
    assert erased(app) == {"sibling"}
    app.retention.lift("j-check", **ADMIN)
    assert app.retention.erase("j", **ADMIN).children == ("j-check", "deep")


@pytest.mark.parametrize(("workflow", "thread"), [("check", "j"), ("job", "deep")])
def test_so_does_a_minimum_age(app, workflow, thread):
    app.retention.set_policy(workflow, min_days=5, actor="ada")
    with pytest.raises(Conflict, match=r"policy keeps its (ancestor|descendant)"):
        app.retention.erase(thread, **ADMIN)
    assert erased(app) == set()


def test_a_childs_failing_hook_erases_nothing(open_app, app):
    class Failing(ErasureHooks):
        def forget(self, tx, run):
            if run.thread_id == "j-check":
                raise RuntimeError("It failed.")

    with pytest.raises(RuntimeError):
        open_app(Workflow("check", _check, hooks=[Failing()])).retention.erase("j", **ADMIN)
    assert erased(app) == set()


def test_a_maximum_age_counts_from_the_last_descendants_end(app, paraph_database):
    app.retention.set_policy(max_days=10, actor="ada")
    finish(app, "j", "j-check")
    paraph_database.advance(days=11)
    assert kept(app) == {"j": "unfinished"}
    finish(app, "deep")
    paraph_database.advance(days=9)
    assert app.retention.apply(actor="ada") == []
    app.retention.set_policy("check", min_days=12, actor="ada")
    paraph_database.advance(days=2)
    assert kept(app) == {"j": "minimum_age"}
    paraph_database.advance(days=2)
    app.retention.hold("deep", **ADMIN)
    assert kept(app) == {"j": "held"}
    app.retention.lift("deep", **ADMIN)
    app.retention.apply(actor="ada")
    assert erased(app) == set(ALL)


def test_a_childs_own_maximum_waits_for_its_parent(app, paraph_database):
    app.retention.set_policy("check", max_days=1, actor="ada")
    finish(app, "j-check", "deep")
    paraph_database.advance(days=2)
    assert kept(app) == {"j-check": "unfinished", "deep": "unfinished"}
    finish(app, "j")
    app.retention.hold("j", **ADMIN)
    assert kept(app) == {"j-check": "held", "deep": "held"}
    app.retention.lift("j", **ADMIN)
    app.retention.apply(actor="ada")
    assert erased(app) == {"j-check", "deep"}


def test_a_pack_has_the_descendants(app, tmp_path):
    assert app.audit.export(tmp_path / "pack.zip", "j", actor="ada").ok
    with zipfile.ZipFile(tmp_path / "pack.zip") as pack:
        records = [pack.read(name) for name in pack.namelist() if name.endswith("record.html")]
    assert len(records) == 3
    assert b"j-check (check, waiting)" in records[0]
    (tmp_path / "key.pem").write_text("".join(app.audit.public_keys().values()))
    assert verify_pack(tmp_path / "pack.zip", [tmp_path / "key.pem"]).ok
