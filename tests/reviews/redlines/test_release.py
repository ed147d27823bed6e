"""The gate, and the one release of what it showed."""

import hashlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from paraph import Paraph
from paraph.errors import Conflict, Forbidden, NotFound
from paraph.reviews import Choice
from paraph.reviews.redlines.sent import proposals_sent
from paraph.runs import failpoints
from paraph.testing import POINTS, every_crash, kill_at
from tests.effects.receivers import mail_server
from tests.reviews.redlines.negotiation import (
    IRISH,
    PARAGRAPHS,
    THEM,
    decided,
    drafted,
    parts_of,
    reviewed,
    with_mail,
)
from tests.support.processes import Child

ENGLISH = Choice(requirement="home-law", use="fallback", fallback=1)


def sent(app, review):
    return {each.requirement: each.text for each in proposals_sent(app._engine, "default", review)}


def digests_in(message):
    files = message.iter_attachments()
    return [hashlib.sha256(each.get_content()).hexdigest() for each in files]


def signed_for(app, run):
    gate = app.gates.get(run.decisions[0].gate_id)
    return [each["sha256"] for each in gate.shows["files"]]


@pytest.mark.parametrize("as_list", [[], ["terms.docx"]])
def test_the_signed_bytes_are_mailed_and_nothing_internal_is(open_app, as_list):
    with mail_server() as inbox:
        app = open_app(settings=with_mail(inbox.port))
        review = reviewed(app)
        run = drafted(app, review, ENGLISH, to=THEM, as_list=as_list)
        assert (sent(app, review), inbox.messages) == ({}, [])
        run = decided(app, run, comment="Platypus.")
    (message,) = inbox.messages
    assert inbox.envelopes[0].rcpt_tos == [THEM]
    assert digests_in(message) == signed_for(app, run)
    assert "England" in sent(app, review)["home-law"]

    (file,) = message.iter_attachments()
    parts = parts_of(file.get_content())
    words = [*map(str, message.items()), message.get_body().get_content(), file.get_filename()]
    everything = " ".join([*words, *parts, *parts.values()]).casefold()
    assert "england" in everything
    ours = (
        "quokka dingo echidna tasmania utah wombat numbat bilby platypus general-counsel critical"
    )
    ours += f" fallback home-law pay-term cyber-cover samira rita raj breached {review}"
    reasons = [each.rationale.casefold() for each in app.reviews.state(review).ranked]
    assert [each for each in (*ours.split(), *reasons) if each in everything] == []
    assert app.replay(run.thread_id).identical and app.audit.verify().ok


def test_without_mail_it_goes_to_a_folder_that_is_erased_with_the_review(app):
    review = reviewed(app)
    run = drafted(app, review, to=THEM)
    assert "No mail server is set" in run.state.destination
    with pytest.raises(Conflict, match="has not been released"):
        app.redlines.files(run.thread_id)
    (draft,) = app.redlines.files(run.thread_id, draft=True)
    assert draft.name == "DRAFT, NOT RELEASED - terms (redline).docx"

    what_if = decided(app, app.fork(run.thread_id, actor="rita"))
    assert app.redlines.get(what_if.thread_id).stage == "what-if"
    assert not (app.settings.home / "reports").exists()

    folder = Path(decided(app, run).state.folder)
    (released,) = app.redlines.files(run.thread_id)
    assert (folder / released.name).read_bytes() == released.content == draft.content
    app.retention.erase(review, actor="ada", reason="Asked.")
    assert not folder.exists()
    with pytest.raises(NotFound, match="erased"):
        app.redlines.files(run.thread_id, draft=True)


def test_it_takes_an_officer_and_a_second_person(app):
    for name, role in {"samira": "submitter", "rita": "reviewer", "raj": "reviewer"}.items():
        app.accounts.add(name, [role], actor="setup")
    review = reviewed(app)
    with pytest.raises(Forbidden, match="may not draft"):
        drafted(app, review, actor="samira")
    run = drafted(app, review, actor="Rita")
    with pytest.raises(Forbidden, match="cannot approve"):
        decided(app, run, actor="rita")
    with pytest.raises(Exception, match="edit"):
        decided(app, run, edits={"author": "Someone"})
    assert decided(app, run).status == "done" and app.audit.verify().ok


def test_one_that_is_sent_back_waits_for_its_drafters_role(open_app, monkeypatch):
    monkeypatch.setenv("PARAPH_REVIEW_ROLE", "counsel")
    app = open_app()
    for name, role in {"rita": "reviewer", "cleo": "counsel", "cato": "counsel"}.items():
        app.accounts.add(name, [role], actor="setup")
    for drafter, role in {"cleo": "counsel", "rita": "reviewer"}.items():
        run = drafted(app, reviewed(app, drafter), actor=drafter)
        assert decided(app, run, "revise", "cato", comment="Less.").gates[0].role == role


def test_one_is_pending_at_a_time_and_a_redo_starts_from_the_last(app):
    review = reviewed(app)
    with ThreadPoolExecutor(2) as pool:
        first, again = pool.map(lambda _: drafted(app, review, ENGLISH, subject="Ours"), "ab")
    assert first.thread_id == again.thread_id
    with pytest.raises(Conflict, match="waiting to be signed"):
        drafted(app, review, IRISH)

    back = decided(app, first, "revise", comment="Leave out the insurance.")
    assert [gate.node for gate in back.gates] == ["redo"]
    without = Choice(requirement="cyber-cover", use="nothing")
    second = drafted(app, review, without, replaces=first.thread_id)
    assert second.state.letter.subject == "Ours"
    third = drafted(app, review, without, replaces=second.thread_id, author="Us")
    assert [gate.thread_id for gate in app.queue(workflow="paraph.redline")] == [third.thread_id]

    app.decide(third.gates[0].id, "approve", actor="raj")
    with pytest.raises(Conflict, match="about to go out"):
        drafted(app, review, IRISH, replaces=third.thread_id)
    app.resume(third.thread_id)
    repeated = drafted(app, review, without, replaces=second.thread_id, author="Us")
    assert repeated.thread_id == third.thread_id
    fourth = drafted(app, review, IRISH)
    reviewed(app, "next", "\n\n".join(PARAGRAPHS).encode(), "v2.txt", revises=review)
    newer, another = app.redlines.notices_on(app.redlines.get(fourth.thread_id))
    assert "superseded version" in newer and "already released" in another
    decided(app, fourth, "reject")

    stages = [each.stage for each in app.redlines.of_review(review)]
    assert stages == ["sent_back", "withdrawn", "released", "rejected"]
    assert set(sent(app, review)) == {"home-law", "pay-term", "late-interest"}
    assert "England" in sent(app, review)["home-law"] and app.audit.verify().ok


def test_mail_to_a_wrong_address_can_be_replaced(open_app):
    with mail_server() as inbox:
        inbox.unknown.add("typo@supplier.example")
        app = open_app(settings=with_mail(inbox.port))
        review = reviewed(app)
        failed = decided(app, drafted(app, review, to="typo@supplier.example"))
        assert (app.redlines.get(failed.thread_id).stage, sent(app, review)) == ("failed", {})
        decided(app, drafted(app, review, to=THEM, replaces=failed.thread_id))
        assert app.resume(failed.thread_id).status == "cancelled"
    assert len(inbox.messages) == 1


def see_through(app, review, subject, to):
    """What the drafter and the signer do, and do again after a crash."""
    run = drafted(app, review, subject=subject, to=to)
    if run.gates and run.gates[0].node == "sign":
        app.decide(run.gates[0].id, "approve", actor="raj")
    return app.resume(run.thread_id)


def recovered(app, inbox, review, subject, to):
    """Finish it, and check that one went out. Return what a person had to say, if anything."""
    run, asked = see_through(app, review, subject, to), "not asked"
    if run.gates:
        (gate,) = run.gates
        assert gate.kind == "unknown_outcome"
        assert app.redlines.get(run.thread_id).stage == "in_doubt"
        found = any(gate.shows["key"] in each["Message-ID"] for each in inbox.messages)
        asked = "confirm" if found else "retry"
        run = decided(app, run, asked)
    assert (run.status, app.redlines.get(run.thread_id).stage) == ("done", "released")
    records = app.redlines.of_review(review)
    assert [each.redline.letter.subject for each in records].count(subject) == 1
    if to:
        (message,) = (each for each in inbox.messages if each["Subject"] == subject)
        assert digests_in(message) == signed_for(app, run)
    else:
        (folder,) = (app.settings.home / "reports").glob(f"{run.thread_id}-*")
        files = (each for each in folder.iterdir() if each.name != "message.txt")
        assert [hashlib.sha256(e.read_bytes()).hexdigest() for e in files] == signed_for(app, run)
    return asked


def test_one_redline_goes_out_wherever_it_crashes(open_app, paraph_database):
    asked = Counter()
    with mail_server() as inbox:
        app = open_app(settings=with_mail(inbox.port))
        review = reviewed(app, content="\n\n".join(PARAGRAPHS).encode(), name="terms.txt")
        for crash in every_crash():
            subject = f"Number {crash.number}"
            with crash:
                see_through(app, review, subject, THEM)
            paraph_database.advance(minutes=1)
            asked[recovered(app, inbox, review, subject, THEM)] += 1
    print(asked)
    assert asked["confirm"] and asked["retry"] and len(inbox.messages) == asked.total()


def release(port, review, subject, to, occurrence=None):
    reached = []
    failpoints.hooks.append(lambda point, _: reached.append(point))
    if occurrence:
        kill_at(POINTS, occurrence=occurrence)
    with Paraph(settings=with_mail(port)) as app:
        see_through(app, review, subject, to)
    return reached


@pytest.mark.slow
@pytest.mark.parametrize("to", [[THEM], []], ids=["e-mail", "folder"])
def test_a_real_kill_at_every_point_sends_one_redline(open_app, paraph_database, to):
    asked = Counter()
    with mail_server() as inbox:
        app = open_app(settings=with_mail(inbox.port))
        review = reviewed(app)
        with Child() as child:
            points = child.call(release, inbox.port, review, "Undisturbed", to)
        assert {"effect.before_call", "effect.after_call", "decision.after_commit"} <= set(points)
        for number in range(1, len(points) + 1):
            subject = f"Number {number}"
            with Child() as child:
                assert child.is_killed_in(release, inbox.port, review, subject, to, number)
            paraph_database.advance(minutes=1)
            asked[recovered(app, inbox, review, subject, to)] += 1
    print(f"{len(points)} kills at {len(set(points))} named points: {dict(asked)}")
    assert len(inbox.messages) == (len(points) + 1) * len(to)
    assert bool(to) == bool(asked["confirm"] and asked["retry"])
    assert app.audit.verify().ok
