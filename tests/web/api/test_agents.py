"""Tool approvals, turns and streams over HTTP."""

import json
import threading

from langchain.agents import create_agent

from paraph import Workflow
from paraph.hooks import VisibilityHooks
from paraph.tools import effect_tool
from tests.agents.kit import WIRE, Streaming, acts, flow, line, task, wire
from tests.agents.patterns.agents import APPROVE, asking, reviewed
from tests.agents.patterns.graphs import Log, says

NEW = {"workflow": "flow", "thread_id": "t", "input": task()}


def events_in(response):
    assert response.status_code == 200, response.text
    blocks = [block.split("\n") for block in response.text.strip().split("\n\n")]
    return [
        (name.removeprefix("event: "), json.loads(data.removeprefix("data: ")))
        for name, data in blocks
    ]


def test_an_agent_is_streamed_approved_and_given_another_turn(serve):
    model = Streaming(steps=[[WIRE], "It is paid", "Still paid"])
    served = serve(flow(create_agent(model, [effect_tool(wire)])), worker=False)
    sam, rita = served.api("sam"), served.api("rita")
    *_, (name, run) = events_in(sam.post("/api/v1/streams", json=NEW))
    (gate,) = run["gates"]
    assert (name, run["status"], gate["shows"]["amount"]) == ("run", "waiting", 9000)
    decisions, approve = (
        f"/api/v1/gates/{gate['id']}/decisions",
        {"action": "approve", "revision": 1},
    )
    assert rita.post(decisions, json=approve | {"edits": {"amount": "x"}}).status_code == 422
    assert rita.post(decisions, json=approve | {"edits": {"amount": 9}}).status_code == 200
    *chunks, _ = events_in(sam.post("/api/v1/runs/t/stream", json={"stream_mode": ["messages"]}))
    assert [data["data"][0]["content"].splitlines()[0] for _, data in chunks[:4]] == [
        "sent 9",
        "It ",
        "is ",
        "paid ",
    ]
    turn = {"json": {"input": task("And now?")}, "headers": {"Idempotency-Key": "k"}}
    assert [sam.post("/api/v1/runs/t/turns", **turn).status_code for _ in range(2)] == [202, 202]
    *_, (_, run) = events_in(sam.post("/api/v1/runs/t/stream", **turn))
    assert [each["content"] for each in run["output"]["messages"]][-2:] == [
        "And now?",
        "Still paid",
    ]
    assert acts() == ["wire 9 Acme"]


def test_the_middlewares_format_is_held_to_four_eyes(serve):
    served = serve(flow(reviewed([WIRE])))
    served.app.accounts.change_roles("sam", grant=["reviewer"], actor="ada")
    (gate,) = served.app.start("flow", task(), thread_id="t", actor="sam").gates
    address, answer = f"/api/v1/gates/{gate.id}/decisions", {"action": "answer", "revision": 1}
    tries = [("sam", asking(APPROVE)), ("rita", asking()), ("rita", asking(APPROVE))]
    sent = [served.api(name).post(address, json=answer | {"answer": it}) for name, it in tries]
    assert [each.status_code for each in sent] == [403, 422, 200]
    assert (served.settled("t").status, len(acts())) == ("done", 1)


def test_a_refusal_is_the_status_and_a_failure_is_the_last_event(serve):
    served = serve(flow(line(Log, says("a"), says("b", log="text"))), worker=False)
    sam, given = served.api("sam"), NEW | {"input": {}}
    assert sam.post("/api/v1/streams", json=NEW).status_code == 422
    assert sam.post("/api/v1/streams", json=given | {"workflow": "none"}).status_code == 404
    update, (_, run) = events_in(sam.post("/api/v1/streams", json=given))
    assert (update, run["status"]) == (
        ("updates", {"namespace": [], "data": {"a": {"log": ["a"]}}}),
        "failed",
    )
    assert served.api("sue").post("/api/v1/streams", json=given).status_code == 409


def test_a_worker_finishes_the_run_of_a_client_that_has_gone(serve):
    gone = threading.Event()
    served = serve(flow(line(Log, says("a"), ("b", lambda state: gone.wait(30) and {}), says("c"))))
    with served.api("sam").stream("POST", "/api/v1/streams", json=NEW | {"input": {}}) as response:
        assert next(response.iter_lines()) == "event: updates"
    threading.Timer(0.5, gone.set).start()
    assert served.settled("t").output == {"log": ["a", "c"]}


def test_hidden_fields_reach_neither_the_output_nor_a_stream(serve):
    class Hiding(VisibilityHooks):
        def hidden_fields(self):
            return {"value": None}

    served = serve(Workflow("flow", line(Log, says("a", value="Zebrawood")), hooks=[Hiding()]))
    served.app.start("flow", {}, thread_id="t", actor="sam")
    sam = served.api("sam")
    assert sam.get("/api/v1/runs/t").json()["output"] == {"log": ["a"], "value": None}
    assert sam.post("/api/v1/streams", json=NEW | {"input": {}}).status_code == 403


def test_a_stream_refuses_a_thread_of_another_workflow(serve):
    served = serve(*(Workflow(name, line(Log, says("a"))) for name in ("flow", "other")))
    served.app.start("flow", {}, thread_id="t", actor="sam")
    sam, other = served.api("sam"), {"workflow": "other", "input": {}}
    refused = sam.post("/api/v1/streams", json=NEW | other)
    assert (refused.status_code, "another workflow" in refused.text) == (409, True)
    # The route for a turn takes no name, so it must not seem to have honoured one.
    assert sam.post("/api/v1/runs/t/stream", json=other).status_code == 422
