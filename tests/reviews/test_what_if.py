"""Replays and what-ifs of the built-in review, in the library and at the command."""

import json

import pytest

from paraph import InvalidInput
from paraph.reviews import Correction
from paraph.reviews.learning import queries as learned
from tests.reviews.cases import (
    AMENDMENT,
    DEPOT,
    INSURED,
    LOAN,
    LOANS,
    NDA,
    outcomes,
    playbook,
    reader,
    review,
    sign,
)


@pytest.mark.slow
def test_a_corrected_and_reassessed_dossier_replays_without_its_models(open_app):
    app, files = open_app(), [("loan.txt", LOAN.encode()), ("amendment.txt", AMENDMENT.encode())]
    run = app.reviews.start_dossier(files, playbook=LOANS, model=reader(), thread_id="t")
    sign(app, run, "revise", {"insured": Correction("stated", "By a letter.")})
    run = app.reviews.reassess("t", model=reader("second"), actor="ann")
    assert open_app().replay("t").identical
    assert sign(app, run, "reject").status == "done"
    result = open_app().replay("t")
    assert (result.outcome, result.steps) == ("identical", len(app.history.steps("t")))


def test_a_review_replays_on_a_server_in_another_time_zone(open_app, monkeypatch):
    monkeypatch.setenv("PGTZ", "Pacific/Kiritimati")
    app = open_app()
    sign(app, review(app, thread_id="t"), "reject")
    monkeypatch.setenv("PGTZ", "America/Adak")
    assert open_app().replay("t").outcome == "identical"
    assert {event.at.tzname() for event in open_app().events("t")} == {"UTC"}


def test_an_erased_quotation_and_an_expired_transcript_are_named(open_app):
    app = open_app()
    sign(app, review(app, thread_id="first"), "reject")
    assert review(app, f"{LOAN}\n5. That is all.", thread_id="second").state.precedent
    app.fork("second", step=app.history.steps("second")[-1].seq, thread_id="fork", actor="ann")
    assert app.replay("second").identical and app.replay("fork").identical
    app.retention.erase("first", reason="Asked.", actor="ann")
    for thread in ("second", "fork"):
        assert not any(app.get(thread).state.precedent.values())
        assert app.replay(thread).missing == "quotation"
    assert "quotes of thread 'first' were erased" in app.replay("second").message

    sign(app, review(app, thread_id="third"), "reject")
    app.retention.set_policy(transcript_days=0, actor="ann")
    app.retention.apply(actor="ann")
    assert app.replay("third").missing == "transcript"
    assert app.audit.verify().problems == []


def test_a_what_if_with_another_playbook_releases_and_teaches_nothing(open_app, home):
    app = open_app()
    assert outcomes(review(app, thread_id="t")) == {"depot": "met", "insured": "missing"}
    lenient = playbook(DEPOT, INSURED | {"position": "optional"})
    run = app.fork("t", playbook=lenient, model=reader("other"), thread_id="u", actor="ann")
    assert outcomes(run) == {"depot": "met", "insured": "noted"}
    assert sorted(app.events("t")[-1].content["changed"]) == ["playbook", "reviewer"]
    run = sign(app, run, "approve")
    assert (run.status, run.state.report) == ("done", None)
    assert not (home / "reports").exists() and app.memory.entries() == []
    signed = lambda tx: learned.signed(tx, "review", "sign_off")  # noqa: E731
    assert app._engine.database.run(app.tenant, signed) == []
    assert open_app().replay("u").identical and app.audit.verify().problems == []
    with pytest.raises(InvalidInput, match="is a what-if"):
        review(app, revises="u")
    with pytest.raises(InvalidInput, match="begins again"):
        app.fork("t", step=2, playbook=lenient, actor="ann")


@pytest.mark.slow
def test_the_commands_go_by_the_pinned_playbook(open_app, command, tmp_path, sql):
    app, policy = open_app(), tmp_path / "policy.yaml"
    policy.write_text((NDA.parents[1] / "paraph/reviews/playbooks/nda.yaml").read_text())
    first = app.reviews.start(NDA, playbook=str(policy), thread_id="t")
    policy.write_text(policy.read_text().replace("position: required", "position: optional"))
    assert "replays identically" in command("replay", "t").stdout

    said = command("fork", "t", "--playbook", policy, "--thread", "u", "--as", "ann").stdout
    assert "what-if of thread t" in said
    assert "[what-if]" in command("queue", "--thread", "u", env={"COLUMNS": "300"}).stdout
    run = app.get("u")
    assert run.state.reviewer == first.state.reviewer and outcomes(run) != outcomes(first)

    sql(
        "update paraph.checkpoint_blobs set blob = convert_to(replace(convert_from(blob, 'UTF8'), "
        "'\"met\"', '\"noted\"'), 'UTF8') where channel = 'findings'"
    )
    result = json.loads(command("replay", "t", "--json", code=1).stdout)
    found = result["difference"]
    assert (result["outcome"], found["nodes"]) == ("differs", ["draft"])
    assert (found["recorded"], found["replayed"]) == ("noted", "met")
