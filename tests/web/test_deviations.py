"""Deviations through the pages' forms and the API. Lee holds only the role legal."""

from tests.reviews.deviations.vendor import (
    CAP,
    accept,
    in_days,
    standing,
    submit,
    terms,
    waiting,
    with_approvers,
)


def test_the_pages_ask_accept_and_approve_and_keep_what_was_typed(served):
    app, rita, lee = served.app, served.api("rita"), served.api("lee")
    run = submit(app, CAP)
    sign_off = f"/gates/{run.gates[0].id}"
    condition = {"field:conditions/0/text": "Tell <finance>", "field:conditions/0/owner": "raj"}
    form = {"reading:cap": "fallback-1", "comment:approve": "Waived.", "revision": 1, **condition}

    refused = rita.post(sign_off, data=form | {"action": "approve"})
    assert "has no date" in refused.text and 'value="Tell &lt;finance&gt;"' in refused.text
    form["field:conditions/0/due"] = in_days(7)
    refused = rita.post(sign_off, data=form | {"action": "approve"})
    assert refused.status_code == 422 and "without its approvers" in refused.text
    page = rita.post(sign_off, data=form | {"action": "refer"}, follow_redirects=True).text
    assert "It waits for the role legal." in page and "Tell &lt;finance&gt;" in page
    assert "1 deviation waiting" in rita.get("/").text

    theirs = f"/gates/{waiting(app, run)}"
    assert lee.get(sign_off).status_code == 404
    page = lee.get(theirs).text
    assert "A person reads this as met" in page and "pay each invoice" in page
    answer = {"action": "approve", "revision": 1, "comment:approve": "Small enough."}
    refused = lee.post(theirs, data=answer)
    assert "life of the contract." in refused.text and "Small enough." in refused.text
    assert lee.post(theirs, data=answer | {"for-life": "on"}).status_code == 303

    del form["reading:cap"]
    assert rita.post(sign_off, data=form | {"action": "approve", "revision": 2}).status_code == 303
    review = served.settled(run.thread_id).state
    assert (review.waivers[0].by, review.conditions[0].due) == ("lee", in_days(7))
    assert "for the life of the contract: Small enough." in rita.get(sign_off).text


def test_the_api_asks_accepts_and_approves(served):
    app, rita, lee = served.app, served.api("rita"), served.api("lee")
    run = submit(app, CAP)
    reading = {"cap": {"reading": "contradicted", "clause": "3", "fallback": 1}}
    asked = rita.post(f"/api/v1/runs/{run.thread_id}/deviations", json={"corrections": reading})
    (deviation,) = asked.json()
    assert lee.get(f"/api/v1/runs/{deviation['thread_id']}/contract/original").content == terms()

    def decide(client, gate, revision, **more):
        body = {"action": "approve", "revision": revision, "comment": "Fine."}
        return client.post(f"/api/v1/gates/{gate}/decisions", json=body | more)

    assert "waits for the role legal" in decide(rita, run.gates[0].id, 2).json()["detail"]
    assert decide(lee, deviation["gate_id"], 1, until="1/2/2040").status_code == 422
    assert decide(lee, deviation["gate_id"], 1, until=str(in_days(90))).status_code == 200
    condition = {"text": "Tell finance", "owner": "legal", "due": str(in_days(7))}
    assert decide(rita, run.gates[0].id, 2, conditions=[condition]).status_code == 200
    assert served.settled(run.thread_id).state.conditions[0].owner == "legal"
    assert standing(app, run) == [("cap", "deviation", "legal", "accepted")]


def test_the_page_shows_as_accepted_only_what_stands(served):
    app, lee = served.app, served.api("lee")
    run = submit(app, text=terms("1,000,000"))
    (what_if,) = app.fork(with_approvers(app)[0].thread_id, actor="rita").gates
    app.deviations.accept(what_if.id, actor="lee", reason="Fine.", until="life")
    page, accepted = f"/gates/{accept(app, run, 'lee').id}", "Accepted for the life of the contract"
    assert accepted in lee.get(page).text and accepted not in lee.get(f"/gates/{what_if.id}").text
    assert 'value="revoke"' in lee.get(page).text
    assert 'value="revoke"' not in served.api("rita").get(page).text
    form = {"action": "revoke", "revision": 2}
    assert "needs a reason" in lee.post(page, data=form).text
    after = lee.post(page, data=form | {"comment:revoke": "No."}, follow_redirects=True).text
    assert "This no longer stands." in after and accepted not in after
