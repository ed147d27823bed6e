"""The agent that files a report once two officers approve."""

import json

import pytest

from examples import investigation
from tests.models.server import Say, ScriptedServer

REPORT = {"customer": "Harbour Lane Trading", "grounds": "Deposits just under the limit."}


def filed(home):
    return [json.loads(each.read_text()) for each in home.glob("filed/*")]


def test_with_no_model_it_says_that_it_is_a_demonstration(database_url, home, capsys):
    investigation.main(None)
    said = capsys.readouterr().out
    assert said.startswith("DEMONSTRATION") and "replays identically" in said
    assert [each["customer"] for each in filed(home)] == ["Harbour Lane Trading"]


@pytest.mark.filterwarnings("ignore::ResourceWarning")  # The client keeps its socket.
def test_with_a_model_it_files_what_both_officers_approved(open_app, home, monkeypatch):
    with ScriptedServer(Say(calls=[("file_report", REPORT)]), Say("Filed.")) as server:
        monkeypatch.setenv("OPENAI_API_BASE", f"{server.url}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", "sk-test")
        app = open_app(investigation.investigation("openai:m"))
        (gate,) = app.start("investigation", {"messages": ["Go."]}, thread_id="t", actor="al").gates
        app.decide(gate.id, "approve", actor="ann")
        app.decide(gate.id, "approve", actor="bo", edits={"urgency": "urgent"})
        assert (app.resume("t").status, filed(home)) == ("waiting", [])
        app.decide(gate.id, "approve", actor="ann")
        assert app.resume("t").status == "done"
    assert filed(home) == [REPORT | {"urgency": "urgent"}]
