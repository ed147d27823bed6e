from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from paraph import InvalidInput, NotFound
from paraph.memory import Memo, Query
from tests.support.graphs import flow

TABLES = ("entries", "contents", "terms", "sources")


def memo(text, **more):
    return Memo(**{"text": text, "kind": "ruling"} | more)


def texts(matches):
    return [match.entry.text for match in matches]


def with_threads(open_app, *names):
    app = open_app(flow("START a", a=lambda state: None))
    for name in names:
        app.start("flow", {}, thread_id=name)
    return app.memory


def test_an_entry_is_found_by_stems_or_by_meaning_and_a_weak_match_is_not(archive):
    archive.add([memo("doctor bought car"), memo("Invoices are payable within thirty days")])
    assert texts(archive.search("invoice day")) == ["Invoices are payable within thirty days"]
    (match,) = archive.search("physician purchased automobile")
    assert (match.entry.text, match.words) == ("doctor bought car", 0)
    assert archive.search("physician purchased automobile", embed=False) == []
    assert archive.search("thirty penguins swim south") == []
    assert archive.search_many(["", "the of", "?!"]) == [[], [], []]


@pytest.mark.parametrize("query", ["may not copy", "cannot copy", "can’t copy"])
def test_a_negation_counts(archive, query):
    archive.add([memo("Staff may not copy files"), memo("Staff may copy files")])
    assert texts(archive.search(query, embed=False))[0] == "Staff may not copy files"


def test_a_batch_answers_each_query_within_its_own_filter(archive):
    archive.add([memo("late fee", topic="a"), memo("late fee due", topic="b", kind="tip")])
    filters = [{"topic": "a"}, {"kind": "tip"}, {"topic": "c"}, {}]
    found = archive.search_many([Query(text="late fee", **each) for each in filters])
    assert list(map(texts, found)) == [
        ["late fee"],
        ["late fee due"],
        [],
        ["late fee", "late fee due"],
    ]


def test_tenants_whose_names_share_a_prefix_see_only_their_own(open_app, hashed):
    archives = {name: open_app(tenant=name).memory for name in ("acme", "acme.eu", "acme%", "acm_")}
    ids = {}
    for name, archive in archives.items():
        archive.use(hashed)
        (ids[name],) = archive.add([memo("doctor bought car", key="k", data={"of": name})])
    for name, archive in archives.items():
        assert [match.entry.data for match in archive.search("doctor")] == [{"of": name}]
        assert [entry.id for entry in archive.entries()] == [ids[name]]
    with pytest.raises(NotFound):
        archives["acme"].forget(ids["acme.eu"])


def test_closer_entries_elsewhere_do_not_crowd_out_a_small_tenant_or_topic(
    open_app, archive, hashed
):
    small = open_app(tenant="small").memory
    small.use(hashed)
    wanted = memo("doctor bought car yesterday", topic="rare")
    small.add([wanted])
    archive.add([wanted, *(memo("doctor bought car", data={"n": n}) for n in range(600))])
    query = "physician purchased automobile"
    assert texts(small.search(query)) == texts(archive.search(query, topic="rare")) == [wanted.text]


def test_duplicates_merge_and_forgetting_a_thread_removes_only_its_part(open_app, sql):
    archive = with_threads(open_app, "one", "two")
    first = archive.add([memo("Late  fee", who="ann", details={"file": "a"})], thread_id="one")
    assert archive.add([memo("late fee", who="bob")] * 2, thread_id="two") == first * 2
    (entry,) = archive.entries()
    assert [(s.thread_id, s.who) for s in entry.sources] == [("two", "bob"), ("one", "ann")]
    archive.forget_thread("one")
    assert [source.who for source in archive.search("late fee")[0].entry.sources] == ["bob"]
    archive.forget_thread("two")
    assert [sql(f"select count(*) from paraph.memory_{name}") for name in TABLES] == [[(0,)]] * 4


def test_the_latest_entry_of_a_key_stands(archive):
    def decide(*verdicts):
        return archive.add([memo("late fee", key="fee", data={"is": each}) for each in verdicts])

    def standing():
        return [match.entry.data["is"] for match in archive.search("late fee")]

    decide("fair")
    decide("unfair")
    assert standing() == ["unfair"]
    decide("fair", "unfair", "fair")
    assert standing() == ["fair"]
    archive.forget(*decide("mistaken"))
    assert standing() == ["fair"]
    assert sorted(entry.live for entry in archive.entries(live_only=False)) == [False, True]


def test_writers_at_once_leave_one_entry_standing(archive):
    with ThreadPoolExecutor(6) as pool:
        memos = [[memo("late fee", key="fee", data={"n": n % 3})] for n in range(12)]
        list(pool.map(archive.add, memos))
    assert (len(archive.entries()), len(archive.entries(live_only=False))) == (1, 3)


def test_an_expired_entry_is_not_found_and_does_not_bring_back_an_older_one(archive):
    now, day = datetime.now(UTC), timedelta(days=1)
    archive.add([memo("old fee", key="k"), memo("new fee", key="k", expires_at=now - day)])
    archive.add([memo("other fee", expires_at=now + day)])
    assert texts(archive.search("fee")) == ["other fee"]
    assert archive.forget_expired() == 2
    assert [entry.text for entry in archive.entries(live_only=False)] == ["other fee"]


def test_any_text_comes_back_as_it_was(archive):
    odd = "fee\0 \ud800 100% 'x' & !(y) \\ größe " + "z" * 5000
    archive.add([memo(odd, who=odd, key=odd, details={"comment": odd})])
    (match,) = archive.search(odd)
    assert (match.entry.text, match.entry.sources[0].details) == (odd, {"comment": odd})


@pytest.mark.parametrize(
    "bad",
    [
        memo(" "),
        memo("x" * 20_001),
        memo("x", kind=""),
        memo("x", topic="a\0"),
        memo("x", data={"a": object()}),
        memo("x", expires_at=datetime.fromisoformat("2030-01-01")),
        "x",
    ],
)
def test_a_batch_with_a_bad_memo_stores_nothing(archive, bad):
    with pytest.raises(InvalidInput):
        archive.add([memo("good"), bad])
    assert archive.entries() == []


@pytest.mark.slow
def test_the_command_searches_lists_and_forgets(archive, command):
    (id,) = archive.add([memo("late fee [bold]\x1b[2J\ud800", who="ann")])
    assert "late fee [bold]\\x1b[2J" in command("memory", "search", "late fees").stdout
    assert '"who": "ann"' in command("memory", "list", "--json").stdout
    assert "Say what to forget" in command("memory", "forget", code=2).stderr
    assert command("memory", "forget", id).stdout == "1 entry forgotten.\n"
    assert archive.entries() == []
