"""The marketing and sign-off examples."""

import runpy
from pathlib import Path

from examples import marketing, sign_offs

VENDOR = {"name": "Acme", "terms": "net 30", "personal_data": [], "access": "none"}


def test_the_advert_is_mended_by_its_critic_and_published_once(database_url, home, capsys):
    runpy.run_path(marketing.__file__, run_name="__main__")
    assert "Round 2, agreed" in capsys.readouterr().out
    (page,) = (home / "adverts").iterdir()
    assert page.read_text().endswith(marketing.WARNING)


def test_a_principals_edit_is_what_is_published(open_app):
    app = open_app(marketing.workflow)
    run = app.start("marketing", {"product": "Fund"}, actor="copywriter")
    app.decide(run.gates[0].id, "approve", actor="principal", edits={"advert": "Ask us."})
    assert Path(app.resume(run.thread_id).state.page).read_text() == "Ask us."


def test_three_signatures_onboard_a_vendor_once(sql, capsys):
    runpy.run_path(sign_offs.__file__, run_name="__main__")
    assert capsys.readouterr().out.endswith("The run is done: vendor 1\n")
    assert sql("select name from vendors") == [("Parcel Post",)]


def test_one_rejection_stops_the_onboarding(open_app):
    app = open_app(sign_offs.workflow)
    run = app.start("vendor", VENDOR, actor="buyer")
    app.decide(run.gates[0].id, "approve", actor="ann")
    app.decide(run.gates[1].id, "reject", actor="bo")
    run = app.resume(run.thread_id)
    assert (run.status, run.state.number, app.queue()) == ("done", None, [])
