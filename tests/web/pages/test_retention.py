from tests.support.graphs import filing, start


def test_a_runs_page_tells_of_its_hold_and_then_of_its_erasure(serve):
    served = serve(filing(), worker=False)
    retention, browser = served.app.retention, served.browser("audrey")
    (gate,) = start(served.app, report="About Jane Doe").gates
    rita, ada = (served.browser(name, csrf=True) for name in ("rita", "ada"))
    rita.post("/run/hold?thread_id=t", data={"reason": "<b>A v. B</b>"})
    assert "It is held by rita" in rita.get(f"/gates/{gate.id}").text
    assert "Lift a hold" not in rita.get("/run?thread_id=t").text
    page = browser.get("/run?thread_id=t").text
    assert "It is held by rita" in page and "&lt;b&gt;A v. B" in page
    (hold,) = retention.holds("t")
    assert f'value="{hold.id}"' in ada.get("/run?thread_id=t").text
    ada.post("/run/lift?thread_id=t", data={"hold": hold.id, "reason": "Settled."})
    retention.erase("t", reason="Request 17", actor="ada")
    page = browser.get("/run?thread_id=t").text
    assert "It was erased by ada" in page and "A v. B" not in page
    for path in ("/", "/runs", "/overview"):
        listed = browser.get(path, follow_redirects=True)
        assert listed.status_code == 200 and "Jane Doe" not in listed.text
    assert browser.get(f"/gates/{gate.id}").status_code == 404
