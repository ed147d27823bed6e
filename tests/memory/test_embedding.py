import os
import socket

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from paraph import Unavailable
from paraph.memory import Memo

CAR = [Memo(text="doctor bought car", kind="fact")]
BY_MEANING = "physician purchased automobile"


def notices(caplog):
    return [message for message in caplog.messages if "words alone" in message]


def test_nothing_is_embedded_until_there_is_something_to_compare_with(archive, hashed):
    archive.search("car")
    archive.add([])
    archive.add(CAR, embed=False)
    assert archive.search("car") and not archive.search(BY_MEANING)
    assert hashed.texts == []
    assert (archive.embed(), archive.embed()) == (1, 0)
    assert archive.search(BY_MEANING)


@pytest.mark.parametrize(("size", "name"), [(256, "another"), (128, None)])
def test_another_models_vectors_are_never_compared(archive, hashed, size, name):
    archive.add(CAR)
    archive.use(type(hashed)(size), name=name)
    assert archive.search(BY_MEANING) == []
    assert [match.meaning for match in archive.search("car")] == [None]
    assert archive.embed() == 1
    assert archive.search(BY_MEANING)


@pytest.mark.parametrize("embed", [lambda text: 1 / 0, lambda text: [float("nan")]])
def test_a_failing_model_leaves_words_and_one_notice(archive, hashed, caplog, embed):
    archive.add(CAR)
    hashed.embed_query = embed
    archive.add([Memo(text="late fee", kind="fact")])
    assert archive.search("fee") and archive.search("car")
    assert len(notices(caplog)) == 1
    with pytest.raises(Unavailable, match="cannot be used"):
        archive.embed()


def test_a_role_that_cannot_create_pgvector_has_words_until_it_is_added(
    database_url, sql, open_app, hashed, caplog
):
    ((database,),) = sql("select current_database()")
    sql("drop schema if exists paraph, paraph_dbos, paraph_jobs cascade; drop extension vector")
    sql(f"create role owner_{database}; grant create on database {database} to owner_{database}")
    url = make_conninfo(database_url, options=f"-c role=owner_{database}")
    archive = open_app(database_url=url).memory
    archive.use(hashed)
    archive.add(CAR)
    assert archive.search("cars") and not archive.search(BY_MEANING)
    (notice,) = notices(caplog)
    assert "create extension vector" in notice
    with psycopg.connect(database_url) as admin:
        admin.execute('create schema "Add ons"; grant usage on schema "Add ons" to public')
        admin.execute('create extension vector schema "Add ons"')
    assert archive.embed() == 1
    assert archive.search(BY_MEANING)


@pytest.mark.parametrize("hub", ["silent", "refusing"])
def test_a_missing_hub_is_given_up_on_and_not_asked_again(archive, command, tmp_path, hub):
    archive.add(CAR)
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        if hub == "silent":
            server.listen()
        env = {name: "" for name in os.environ if name.lower().endswith("_proxy")} | {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.getsockname()[1]}",
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "HF_HUB_ETAG_TIMEOUT": "1000",
            "PARAPH_MEMORY_EMBEDDINGS": "some/model",
        }
        for seconds in ("0.2", "1000") if hub == "silent" else ("1000",):
            env["PARAPH_MEMORY_DOWNLOAD_SECONDS"] = seconds
            done = command("memory", "search", "car", env=env)
            assert "doctor bought car" in done.stdout
            (notice,) = done.stderr.splitlines()
            assert "words alone" in notice


def test_the_real_model_which_this_downloads_finds_a_paraphrase(open_app, monkeypatch):
    monkeypatch.delenv("PARAPH_MEMORY_EMBEDDINGS")
    archive = open_app().memory
    facts = ["The physician purchased an automobile.", "Invoices are due in thirty days."]
    archive.add([Memo(text=text, kind="fact") for text in facts], embed=False)
    assert archive.embed() == 2
    assert [match.entry.text for match in archive.search("The doctor bought a car.")] == facts[:1]
    assert archive.search("Penguins swim south in winter.") == []
