from tests.support.graphs import filing, start


def test_a_runs_page_tells_of_its_hold_and_then_of_its_erasure(serve):
    served = serve(filing(), worker=False)
    retention, browser = served.app.retention, served.browser("audrey")
    (gate,) = start(served.app, report="About Jane Doe").gates
    retention.hold("t", reason="<b>A v. B</b>", actor="rita")
    page = browser.get("/run?thread_id=t").text
    assert "It is held by rita" in page and "&lt;b&gt;A v. B" in page
    retention.lift("t", reason="Settled.", actor="ada")
    retention.erase("t", reason="Request 17", actor="ada")
    page = browser.get("/run?thread_id=t").text
    assert "It was erased by ada" in page and "A v. B" not in page
    for path in ("/", "/runs", "/overview"):
        listed = browser.get(path, follow_redirects=True)
        assert listed.status_code == 200 and "Jane Doe" not in listed.text
    assert browser.get(f"/gates/{gate.id}").status_code == 404
