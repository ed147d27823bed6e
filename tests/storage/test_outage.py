import threading
from contextlib import suppress

import psutil
import pytest
from pydantic import BaseModel

from paraph import Paraph
from paraph.nodes import generator
from paraph.state import Draft
from paraph.storage.embedded import EmbeddedPostgres, cluster
from paraph.testing.models import ScriptedModel
from tests.support import outside
from tests.support.chain import chains_hold
from tests.support.graphs import decide, finished, flow, start
from tests.support.processes import wait_until
from tests.support.proxy import losing_reply
from tests.support.working import held, payment, reaches

COMMITS = {
    "start": b"insert into paraph.runs",
    "step": b"drafted",
    "decide": b"insert into paraph.decisions",
    "take": b"fence = fence + 1",
    "release": b"insert into paraph.gates",
    "intent": b"effect.started",
    "result": b"effect.done",
    "transaction": b"insert into public.booked",
}


@pytest.mark.parametrize("commit", COMMITS)
def test_a_lost_commit_reply_changes_nothing(open_app, database_url, sql, commit):
    sql("create table booked (report text)")
    with (
        losing_reply(database_url, COMMITS[commit]) as (url, lost),
        Paraph([payment()], database_url=url) as app,
    ):
        start(app)
        assert finished(decide(app)).notes == ["drafted"] and lost.is_set()
        record = [event.kind for event in app.events("t")]
    assert len(outside.seen("drafted")) == len(outside.seen("sent")) == 1
    assert sql("select * from booked") == [("Q3",)] and chains_hold(sql)
    undisturbed = open_app(payment(), tenant="other")
    start(undisturbed)
    decide(undisturbed)
    assert record == [event.kind for event in undisturbed.events("t")]


def kill(server):
    postmaster = cluster.postmaster(server.data_directory)
    for process in [postmaster, *postmaster.children()]:
        with suppress(psutil.NoSuchProcess):
            process.kill()


@pytest.mark.slow
def test_runs_finish_after_postgres_is_restarted_and_killed_in_mid_node(tmp_path):
    server = EmbeddedPostgres(tmp_path / "server")
    try:
        with Paraph([held()], database_url=server.start()) as app, app.worker():
            for count, (thread, end) in enumerate([("t", EmbeddedPostgres.stop), ("u", kill)], 1):
                app.submit("flow", {"report": thread}, thread_id=thread)
                wait_until(lambda count=count: len(outside.seen("began")) == count)
                end(server)
                if end is kill:
                    outside.record("go")  # so both nodes end while the server is down
                server.start()
            reaches(app, "done", "t")
            reaches(app, "done", "u")
    finally:
        server.stop()
    assert sorted(outside.seen("sent")) == outside.seen("began") == ["t", "u"]


class Greeting(BaseModel):
    name: str = "Ada"
    text: Draft[str] = Draft()


def test_a_model_call_that_outlives_postgres_is_recorded_and_paid_for_once(tmp_path):
    server = EmbeddedPostgres(tmp_path / "server")

    def reply(messages):
        kill(server)
        threading.Timer(0.3, server.start).start()
        return {"value": "Hello"}

    model = ScriptedModel(reply)
    draft = generator(model, prompt="Greet.", reads="name", into="text")
    workflow = flow("START draft", state=Greeting, draft=draft)
    try:
        with Paraph([workflow], database_url=server.start()) as app:
            assert finished(start(app)).text.value == "Hello"
            assert app.transcripts.usage("t").calls == len(model.prompts) == 1
    finally:
        server.stop()
