from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from paraph import Conflict, Forbidden, InvalidInput, NotFound, Workflow
from paraph.locks import wait_until
from paraph.models import consult
from paraph.reviews.uploads import Uploads
from paraph.testing.models import ScriptedModel
from tests.support.graphs import decide, filing, flow, graph, start


async def think(state):
    await consult(ScriptedModel({"value": "Zeugmatically so."}), str, system="Anacoluthons?")
    return {}


@pytest.fixture
def app(open_app):
    return open_app(filing(), Workflow("chat", graph("START think", think=think)))


def erase(app, thread_id="t", actor="dpo"):
    return app.retention.erase(thread_id, reason="Request 17", actor=actor)


def due(app, **options):
    return {each.thread_id: (each.what, each.kept) for each in app.retention.preview(**options)}


def test_a_hold_refuses_erasure_and_the_refusal_is_recorded(app):
    start(app)
    hold = app.retention.hold("t", reason="A v. B", actor="counsel")
    assert app.retention.hold("t", reason="A v. B", actor="counsel") == hold
    with pytest.raises(Conflict, match=r"held by counsel .* A v\. B"):
        erase(app)
    last = app.events("t")[-1]
    assert (last.kind, last.content["holds"]) == ("erasure.refused", [hold.id])
    assert (last.content["actor"]["name"], last.content["reason"]) == ("dpo", "Request 17")
    assert decide(app).status == "done"
    assert app.retention.lift("t", reason="Settled.", actor="counsel") == []
    assert erase(app).actor == "dpo"


def test_each_of_several_holds_is_lifted_by_its_id(app):
    start(app)
    first, second = (app.retention.hold("t", reason=why, actor="counsel") for why in "AB")
    with pytest.raises(InvalidInput, match=second.id):
        app.retention.lift("t", reason="Settled.", actor="counsel")
    with pytest.raises(NotFound):
        app.retention.lift("t", "h-0", reason="Settled.", actor="counsel")
    assert app.retention.lift("t", first.id, reason="Settled.", actor="counsel") == [second]
    with pytest.raises(Conflict):
        erase(app)


def test_of_a_hold_and_an_erasure_at_once_exactly_one_succeeds(app):
    def attempt(deed, thread):
        with suppress(Conflict):
            return deed(thread, reason="Now.", actor="ann")

    with ThreadPoolExecutor(2) as pool:
        for thread in "abcdefgh":
            app.submit("flow", {}, thread_id=thread)
            held, erased = pool.map(attempt, (app.retention.hold, app.retention.erase), thread * 2)
            assert bool(held) != bool(erased) == (app.get(thread).status == "erased")


def test_a_minimum_age_counts_from_the_end_and_no_refusal_prolongs_it(app, paraph_database):
    app.retention.set_policy(min_days=10, actor="admin")
    start(app)
    paraph_database.advance(days=11)
    with pytest.raises(Conflict, match="has not ended"):
        erase(app)
    decide(app)
    paraph_database.advance(days=9)
    with pytest.raises(Conflict, match="Try again after"):
        erase(app)
    assert app.events("t")[-1].content["min_days"] == 10
    paraph_database.advance(days=1)
    erase(app)


def test_a_maximum_age_erases_what_is_finished_and_not_held(app, paraph_database):
    app.retention.set_policy(max_days=30, actor="admin")
    app.retention.set_policy("chat", max_days=60, actor="admin")
    for thread in ("old", "held", "open"):
        app.start("flow", {}, thread_id=thread)
    for thread in ("old", "held"):
        app.cancel(thread, actor="ann")
    app.start("chat", {}, thread_id="chat")
    other = app.for_tenant("other")
    other.start("chat", {}, thread_id="old")
    app.retention.hold("held", reason="A v. B", actor="counsel")
    expected = {"old": ("thread", None), "held": ("thread", "held")}
    expected["open"] = "thread", "unfinished"
    assert (due(app), due(app, within_days=30)) == ({}, expected)
    paraph_database.advance(days=30)
    assert (due(app), app.get("old").status) == (expected, "cancelled")
    assert [each.thread_id for each in app.retention.apply(actor="admin")] == ["old"]
    paraph_database.advance(days=30)
    with app.worker():
        assert wait_until(lambda: app.get("chat").status == "erased", 30)
    assert app.retention.erasure("chat").actor == "retention policy"
    assert [app.get(thread).status for thread in ("held", "open")] == ["cancelled", "waiting"]
    assert other.get("old").status == "done"


def test_transcripts_expire_first_and_what_they_cost_stays(app, paraph_database, find):
    app.retention.set_policy(min_days=365, transcript_days=7, actor="admin")
    before = app.start("chat", {}, thread_id="t").state
    usage = app.transcripts.usage("t")
    app.retention.hold("t", reason="A v. B", actor="counsel")
    paraph_database.advance(days=7)
    assert (app.retention.apply(actor="admin"), due(app)) == ([], {"t": ("transcripts", "held")})
    assert find("Zeugmatically", "Anacoluthons") == {"paraph.ledger"}
    app.retention.lift("t", reason="Settled.", actor="counsel")
    app.retention.apply(actor="admin")
    assert (find("Zeugmatically", "Anacoluthons"), due(app)) == (set(), {})
    assert [(call.status, call.reply) for call in app.transcripts.calls("t")] == [("erased", None)]
    assert (app.transcripts.usage("t"), app.get("t").state) == (usage, before)
    assert [each.cause for each in app.retention.redactions("t")] == ["transcripts_expired"]
    assert app.audit.verify().problems == []


def test_the_name_of_a_refused_upload_expires_too(app, paraph_database, find):
    app.retention.set_policy("review", max_days=30, actor="admin")
    Uploads(app).add("b", "Xylophagous.pdf", playbook="nda", actor="ann", refusal="Too big.")
    for days, places in ((29, {"paraph.uploads"}), (1, set())):
        paraph_database.advance(days=days)
        app.retention.apply(actor="admin")
        assert find("Xylophagous") == places


def test_each_change_of_policy_is_in_the_tenants_log(app, sql):
    for _ in range(2):
        app.retention.set_policy("flow", min_days=5, actor="admin")
    app.retention.remove_policy("flow", actor="admin")
    assert app.retention.policies() == []
    assert sql("select kind from paraph.events") == [("retention.changed",)] * 2


@pytest.mark.parametrize(
    "ages",
    [{"min_days": -1}, {"max_days": 10**9}, {"max_days": 1.5}, {"min_days": 9, "max_days": 8}],
)
def test_an_impossible_policy_is_refused(app, ages):
    with pytest.raises(InvalidInput):
        app.retention.set_policy(actor="admin", **ages)


def test_reviewers_may_hold_and_only_administrators_do_the_rest(app):
    start(app)
    for name, role in (("ada", "admin"), ("rex", "reviewer"), ("aud", "auditor")):
        app.accounts.add(name, [role], actor="ada")
    with pytest.raises(Forbidden):
        app.retention.hold("t", reason="A v. B", actor="aud")
    app.retention.hold("t", reason="A v. B", actor="rex")
    for deed in (
        lambda actor: app.retention.lift("t", reason="Settled.", actor=actor),
        lambda actor: app.retention.set_policy(max_days=9, actor=actor),
        lambda actor: app.retention.apply(actor=actor),
        lambda actor: erase(app, actor=actor),
    ):
        with pytest.raises(Forbidden):
            deed("rex")
        deed("ada")


def test_a_search_finds_a_person_however_the_name_is_written(open_app):
    app = open_app(flow("START end", end=lambda state: {}))
    reports = {
        "plain": "Signed by Zoë\nMüller.",
        "listed": "MULLER, Zoe",
        "file": "zoe_muller.pdf",
        "unspaced": "署名者は山田太郎です",
        "longer": "Zoe Mullerson",
        "apart": "Zoe met Muller",
        "erased": "Zoë Müller",
    }
    for thread, report in reports.items():
        app.start("flow", {"report": report}, thread_id=thread)
    for number in range(21):  # past the first page
        app.submit("flow", {}, thread_id=f"a{number}")
    app.submit("flow", {}, thread_id="attached", attachments=["To Zoe\u0308 Müller".encode()])
    app.cancel("a9", actor="ann", reason="Zoe Müller withdrew.")
    erase(app, "erased")
    found = {each.thread_id: each for each in app.retention.search("zoë müller", "山田太郎")}
    assert list(found) == ["a9", "attached", "file", "listed", "plain", "unspaced"]
    assert (found["a9"].places, found["attached"].places) == (("log",), ("documents",))
    assert found["plain"].excerpt == "Signed by Zoë Müller."
    with pytest.raises(InvalidInput):
        app.retention.search(" - ")
