import json

import pytest

from tests.support.graphs import decide, filing, start


@pytest.mark.slow
def test_holding_finding_and_erasing_from_the_command_line(open_app, command):
    start(open_app(filing()), report="About Jane Doe")
    assert "held by counsel" in command("hold", "t", "--reason", "A v. B", "--as", "counsel").stdout
    assert "A v. B" in command("show", "t").stdout
    assert "waiting, held" in command("retention", "search", "jane doe").stdout
    assert "A v. B" in command("erase", "t", "--reason", "Request 17", "--yes", code=2).stderr
    lifted = command("hold", "t", "--lift", "--reason", "Settled", "--json").stdout
    assert json.loads(lifted) == {"thread_id": "t", "holds": []}
    assert "--yes" in command("erase", "t", "--reason", "Request 17", code=2).stderr
    erased = command("erase", "t", "--reason", "Request 17", "--yes", "--as", "dpo", "--json")
    assert json.loads(erased.stdout)["status"] == "erased"
    assert "erased by dpo" in command("show", "t").stdout


@pytest.mark.slow
def test_setting_previewing_and_applying_a_policy(open_app, command):
    app = open_app(filing())
    start(app)
    decide(app)
    assert "Due now: 1" in command("retention", "set", "--max-days", 0).stdout
    assert "erased after 0 days" in command("retention", "show").stdout
    assert "to be removed" in command("retention", "preview").stdout
    command("retention", "apply", code=2)
    assert app.get("t").status == "done"
    command("retention", "apply", "--yes")
    assert app.get("t").status == "erased"
    assert json.loads(command("retention", "unset", "--json").stdout) == []
