"""Reviews that the first release began by the built-in playbooks, which have changed since."""

import gzip
import json
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

from paraph import Conflict
from paraph.playbooks import load_playbook
from paraph.reviews.reviewers import shipped_weights
from paraph.storage.migrate import BOOTSTRAP, migrations
from tests.reviews.cases import reader

HERE = Path(__file__).parent
APPLIED = json.loads((HERE.parent / "format-1" / "stored" / "migrations.json").read_text())
calls = SimpleNamespace(**runpy.run_path(str(HERE / "calls.py")))


@pytest.fixture
def app(sql, open_app):
    sql("drop schema paraph, paraph_dbos cascade")
    sql(BOOTSTRAP + "".join(each.sql for each in migrations() if each.name in APPLIED))
    rows = gzip.decompress((HERE / "database.sql.gz").read_bytes()).decode()
    sql(rows.replace(calls.NDA_WEIGHTS, calls.nda_weights("paraph.reviews.reviewers")))
    return open_app()


def test_the_call_that_began_a_review_resumes_it(app):
    for thread in calls.PLAYBOOKS:
        run = calls.start(app, thread)
        assert (run.status, run.state.of_first_release) == ("waiting", True)
        assert app.replay(thread).outcome == "identical"
    app.reviews.reassess("baa", actor="sam")
    assert not calls.start(app, "baa").state.of_first_release


def test_a_call_that_has_changed_is_refused(app, tmp_path):
    for reviewer in (
        {"model": reader()},
        {"weights": shipped_weights(load_playbook("commercial"))},
    ):
        with pytest.raises(Conflict, match="another reviewer"):
            calls.start(app, "nda", **reviewer)
    with pytest.raises(Conflict, match="other input"):
        calls.start(app, "nda", playbook="commercial")
    for old, new in (
        ("30 days", "5 days"),
        ("severity: critical", "severity: medium"),
        ("severity: critical", "severity: critical\n    guidance: Ask first."),
        ("version: 1", "version: 2"),
        ("extends: nda", "extends: nda\nremove: [copies-allowed]"),
    ):
        changed = tmp_path / "changed.yaml"
        changed.write_text((HERE / "extended.yaml").read_text().replace(old, new))
        with pytest.raises(Conflict, match="other input"):
            calls.start(app, "extended", playbook=str(changed))


def test_a_pass_that_its_critic_objected_to_can_be_accepted(app):
    run, name = app.get("nda"), "use-limited-to-purpose"
    assert name in [each.id for each in run.state.doubtful_passes]
    assert run.state.findings.objections[0].about == name
    app.decide(run.gates[0].id, "approve", actor="ann", comment="Agreed.", accept=[name])
    assert app.resume("nda").status == "done"
    assert "Accepted by ann." in app.reviews.report("nda")
    assert app.replay("nda").outcome == "identical"


def test_a_new_version_keeps_the_pinned_playbook_and_gets_todays_reviewer(app):
    later = app.reviews.start(calls.TERMS + b"\n5. That is all.\n", revises="baa", force=True)
    assert later.state.playbook == app.reviews.state("baa").playbook
    assert app.reviews.playbook(later.thread_id) != load_playbook("hipaa-baa")
    assert (later.status, later.state.of_first_release) == ("waiting", False)


def test_it_can_be_entered_in_the_register(app):
    app.decide(app.get("nda").gates[0].id, "approve", actor="ann", comment="Agreed.")
    app.resume("nda")
    app.register.add("nda", actor="ann")
    proposed = app.register.proposed("nda").by_name()
    answers = {name: "confirmed" if term else "not_stated" for name, term in proposed.items()}
    assert app.register.confirm("nda", answers, actor="ann").values.kind.value == "nda"
    assert app.replay("nda").outcome == "identical"
