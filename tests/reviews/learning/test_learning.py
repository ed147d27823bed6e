import io
import json
import zipfile

import pytest

from paraph.errors import Conflict, Forbidden, InvalidInput, NotFound
from paraph.playbooks import load_playbook
from paraph.reviews import Correction
from paraph.reviews.learning.signed import signed_documents
from paraph.reviews.reviewers import Weights, features, shipped_weights
from paraph.reviews.reviewers.fitting import fit

SIGNED = 20


@pytest.fixture
def app(open_app):
    return open_app()


@pytest.fixture
def taught(app, sign, leases):
    return [sign(app, lease) for lease in leases[:SIGNED]]


def readings(run):
    return {finding.requirement: finding.reading for finding in run.state.ranked}


@pytest.mark.slow
def test_signed_reviews_teach_new_runs_in_any_process_and_of_this_tenant_only(
    app, taught, leases, policy, lease_playbook, command, tmp_path
):
    lease = leases[-1]
    text = lease["text"].encode()
    pinned = app.reviews.start(text, playbook=policy, detach=True)
    learn = ["learn", "--playbook", lease_playbook, "--as", "ada"]
    assert app.learning.learn(policy, actor="ada", dry_run=True).stored is None

    printed = command(*learn, "--output", tmp_path / "own.weights").stdout
    assert "reads 2 of 3 requirements better" in printed and "version 1" in printed
    (version,) = app.learning.versions(policy)
    assert (version.threads, version.made_by) == (tuple(sorted(taught)), "ada")
    assert json.loads(command(*learn, "--list", "--json").stdout)["sha256"] == version.sha256

    run = app.reviews.start(text, playbook=policy)
    expected = {name: label["reading"] for name, label in lease["labels"].items()}
    assert readings(run) == expected | {"parking": "unknown"}
    exported = Weights.load(tmp_path / "own.weights")
    assert run.state.reviewer.weights_sha256 == exported.digest
    assert set(readings(app.resume(pinned.thread_id)).values()) == {"unknown"}
    other = app.for_tenant("other")
    assert set(readings(other.reviews.start(text, playbook=policy)).values()) == {"unknown"}
    assert other.learning.versions(policy) == []

    with zipfile.ZipFile(io.BytesIO(exported.to_bytes())) as archive:
        stored = (
            b"".join(map(archive.read, archive.namelist()))
            + version.report.model_dump_json().encode()
        )
    assert not any(word in stored for word in (b"tenant", b"landlord", b"pounds", b"lease-"))


@pytest.mark.slow
def test_versions_are_kept_restored_and_refitted_after_an_erasure(app, taught, policy, sql):
    learning = app.learning
    first = learning.learn(policy, actor="ada").stored
    assert learning.learn(policy, actor="ada").stored is None

    assert learning.restore(policy, 0, actor="ada").threads == ()
    assert not learning.weights(policy).precedents
    third = learning.restore(policy, 1, actor="ada")
    assert (third.version, third.sha256, third.threads) == (3, first.sha256, first.threads)
    with pytest.raises(NotFound, match="no version 4"):
        learning.restore(policy, 4, actor="ada")

    def erase(thread_id):
        return list(app.retention.erase(thread_id, reason="Asked.", actor="ada").refit)

    assert erase(taught[0]) == ["lease"]
    assert [each.needs_refit for each in learning.versions(policy)] == [True, False, True]
    with pytest.raises(InvalidInput, match="erased review"):
        learning.restore(policy, 1, actor="ada")
    fourth = learning.learn(policy, actor="ada").stored
    assert (fourth.threads, fourth.needs_refit) == (tuple(sorted(taught[1:])), False)
    kept = "select version from paraph.learned_weights where content is not null order by 1"
    assert sql(kept) == [(2,), (4,)]

    erase(taught[1])
    with pytest.raises(Conflict, match="just been erased"):
        learning.learn(policy, actor="ada", progress=lambda _: erase(taught[2]))
    for thread_id in taught[3:-5]:
        erase(thread_id)
    assert learning.learn(policy, actor="ada").stored.threads == ()
    assert not learning.weights(policy).precedents
    assert app.audit.verify().problems == []


def test_only_what_was_signed_for_the_same_statement_is_a_label(app, sign, leases, policy):
    def labels(playbook=policy):
        signed = signed_documents(app._engine.database, app.tenant, playbook)
        return [{k: v.reading for k, v in each.example.labels.items()} for each in signed]

    app.reviews.start(leases[0]["text"].encode(), playbook=policy)
    assert labels() == []
    lease = leases[1]
    sign(app, lease)
    assert labels() == [{name: label["reading"] for name, label in lease["labels"].items()}]
    sign(app, lease | {"labels": {"pets": {"reading": "absent", "evidence": []}}}, thread_id="new")
    assert labels() == [{"pets": "absent"}]

    reworded = policy.requirements[0].model_copy(update={"statement": "Pets are banned."})
    assert labels(policy.model_copy(update={"requirements": (reworded,)})) == []
    assert labels(policy.model_copy(update={"name": "other"})) == []


def test_a_dossier_labels_the_document_that_is_quoted(app, policy):
    files = [("a.txt", b"Rent is due monthly."), ("b.txt", b"The tenant may keep a cat.")]
    gate = app.reviews.start_dossier(files, playbook=policy).gates[0].id
    corrections = {
        "pets": Correction("stated", span=(0, 26), document="b.txt"),
        "deposit": Correction("absent"),
    }
    app.decide(gate, "reject", actor="officer", edits=app.reviews.edits(gate, corrections))
    signed = signed_documents(app._engine.database, app.tenant, policy)
    assert {s.example.document.name: set(s.example.labels) for s in signed} == {
        "a.txt": {"deposit"},
        "b.txt": {"deposit", "pets"},
    }


def test_shipped_precedent_serves_whatever_the_tenant_has_not_learned(examples, policy):
    nda = load_playbook("nda")
    mixed = nda.model_copy(update={"requirements": (nda.requirements[0], *policy.requirements)})
    own = fit(examples[:20], policy)
    assert set(own.over_shipped(mixed).precedents) == {nda.requirements[0].id, "pets", "deposit"}
    assert own.over_shipped(nda).digest == shipped_weights(nda).digest


def test_a_model_of_another_release_does_not_stop_reviews(
    app, examples, policy, sql, monkeypatch, caplog
):
    with monkeypatch.context() as patch:
        patch.setattr(features, "VERSION", 0)
        content = fit(examples[:20], policy).to_bytes()
    sql(
        "insert into paraph.learned_weights (tenant, playbook, version, sha256, content, report, "
        "made_by) values ('default', 'lease', 1, '', %s, '{}', 'ada')",
        content,
    )
    assert app.reviews.start(b"The tenant may keep a cat.", playbook=policy).status == "waiting"
    assert "Fit it again with `paraph learn`" in caplog.text


def test_bad_requests_are_refused_and_store_nothing(app, policy, command):
    with pytest.raises(InvalidInput, match="takes 10 signed documents"):
        app.learning.learn(policy, actor="ada")
    with pytest.raises(InvalidInput, match="from 0 to 1"):
        app.learning.learn(policy, actor="ada", failures_found=float("nan"))
    assert "do not go together" in command("learn", "--list", "--dry-run", code=2).stderr
    assert "--output" in command("learn", "labelled.jsonl", code=2).stderr
    app.accounts.add("rita", ["reviewer"], actor="ada")
    with pytest.raises(Forbidden, match="role admin"):
        app.learning.learn(policy, actor="rita")
    assert app.learning.versions(policy) == []
