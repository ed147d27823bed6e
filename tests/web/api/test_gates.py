"""The queue and its decisions. The rules themselves are tested with the runtime."""

from concurrent.futures import ThreadPoolExecutor

from langgraph.graph import END

from paraph.nodes import ask
from tests.support.graphs import filing, flow

GATES = "/api/v1/gates"


def gate_of(served, thread_id="t", actor="sam"):
    run = served.app.start("flow", {}, thread_id=thread_id, actor=actor)
    return f"{GATES}/{run.gates[0].id}"


def decide(client, gate, action="approve", **more):
    return client.post(f"{gate}/decisions", json={"action": action, "revision": 1} | more)


def test_of_two_rival_decisions_one_wins_and_the_other_is_told_whose(serve):
    served = serve(filing(), worker=False)
    gate, ballots = gate_of(served), {"rita": "approve", "raj": "reject"}
    clients = {name: served.api(name) for name in ballots}
    with ThreadPoolExecutor(2) as pool:
        replies = pool.map(lambda name: decide(clients[name], gate, ballots[name]), ballots)
    won, lost = sorted(replies, key=lambda reply: reply.status_code)
    winner = won.json()["decisions"][0]["actor"]
    assert lost.status_code == 409 and f"by {winner}" in lost.json()["detail"]
    assert decide(clients[winner], gate, ballots[winner]).json() == won.json()


def test_a_decision_names_the_revision_that_was_seen_and_never_its_actor(serve):
    served = serve(filing(quorum=2, editable="report"), worker=False)
    gate, raj = gate_of(served), served.api("raj")
    assert raj.post(f"{gate}/decisions", json={"action": "approve"}).status_code == 422
    assert decide(raj, gate, actor="rita").status_code == 422
    assert decide(served.api("rita"), gate, edits={"report": "Q4"}).json()["revision"] == 2
    stale = decide(raj, gate)
    assert stale.status_code == 409 and "rita changed report" in stale.json()["detail"]
    assert decide(raj, gate, revision=2).json()["outcome"] == "approve"


def test_a_role_holds_from_the_next_request_and_four_eyes_hold_throughout(serve):
    served = serve(filing(role="legal"), worker=False)
    gate, sue, sam = gate_of(served), served.api("sue"), served.api("sam")
    assert decide(served.api("rita"), gate).status_code == 403
    assert decide(sue, gate).status_code == 404
    for name in ("sam", "sue"):
        served.app.accounts.change_roles(name, grant=["legal"], actor="ada")
    assert "cannot approve" in decide(sam, gate).json()["detail"]
    assert decide(sue, gate).status_code == 200


def test_a_claim_a_question_and_its_reply_move_the_gate_between_people(serve):
    served = serve(filing(), worker=False)
    gate, (sam, rita, raj) = gate_of(served), map(served.api, ("sam", "rita", "raj"))

    def has(client):
        return bool(client.get(GATES, params={"view": "mine"}).json()["items"])

    assert rita.post(f"{gate}/claim").json()["claimed_by"] == "rita"
    assert decide(raj, gate).status_code == 409
    rita.post(f"{gate}/reassign", json={"to": "raj"})
    assert (has(rita), has(raj), has(sam)) == (False, True, False)
    raj.post(f"{gate}/ask", json={"text": "Which quarter?"})
    assert has(sam)
    said = sam.post(f"{gate}/reply", json={"text": "The third."}).json()["messages"]
    assert [message["text"] for message in said] == ["Which quarter?", "The third."]
    assert raj.post(f"{gate}/release").json()["claimed_by"] is None


def test_an_answer_is_checked_against_its_field(serve):
    served = serve(flow("START how", how=ask("How much?", into="amount", then=END)))
    gate, sam = gate_of(served), served.api("sam")
    assert decide(sam, gate, "answer", answer="lots").status_code == 422
    decide(sam, gate, "answer", answer=7)
    assert served.settled("t").state.amount == 7


def test_paging_carries_on_past_a_gate_that_has_closed(serve):
    served = serve(filing(), worker=False)
    gates, rita = [gate_of(served, name) for name in "abc"], served.api("rita")
    first = rita.get(GATES, params={"limit": 2}).json()
    decide(rita, gates[1])
    last = rita.get(GATES, params={"limit": 2, "cursor": first["next"]}).json()
    assert [gate["thread_id"] for gate in first["items"] + last["items"]] == ["a", "b", "c"]
    assert last["next"] is None
    assert served.api("sue").get(GATES, params={"thread_id": "a"}).status_code == 404
