import pytest
from playwright.sync_api import expect

from paraph.audit import verify_pack
from tests.support.graphs import filing, start


@pytest.mark.slow
def test_an_auditor_verifies_and_takes_packs(serve, visit, sql, home):
    served = serve(filing(), worker=False)
    run = start(served.app)
    served.app.decide(run.gates[0].id, "approve", actor="rita")
    assert "audit" not in served.browser("rita").get("/run?thread_id=t").text.lower()

    def downloaded(button):
        with page.expect_download() as download:
            page.get_by_role("button", name=button).click()
        return verify_pack(download.value.path(), home.glob("keys/*.pub"))

    page = visit(served, "audrey", "/run?thread_id=t")
    page.get_by_text("Verify this run").click()
    expect(page.get_by_text("The record is intact")).to_be_visible()
    page.get_by_text("Replay it").click()
    expect(page.get_by_text(served.app.replay("t").message)).to_be_visible()
    assert downloaded("Download the audit pack").ok

    sql("update paraph.decisions set actor = '<b>eve</b>'")
    page.get_by_role("link", name="Audit").click()
    page.get_by_role("link", name="Verify everything").click()
    expect(page.get_by_text("The decision to approve by <b>eve</b>")).to_be_visible()
    page.get_by_label("Threads started from").fill("2001-01-01")
    assert [problem.thread_id for problem in downloaded("Download the pack").problems] == ["t"]
