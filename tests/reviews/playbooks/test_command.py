import json

import pytest
from typer.testing import CliRunner

from paraph.cli import app
from paraph.errors import InvalidInput, NotFound
from paraph.playbooks import builtin_names, load_playbook
from tests.reviews.cases import NDA


@pytest.fixture
def playbook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, code=0):
        result = CliRunner().invoke(app, ["playbook", *arguments], catch_exceptions=False)
        assert result.exit_code == code, result.output
        return json.loads(result.stdout) if "--json" in arguments else result.output

    return run


def test_the_list_says_which_playbooks_have_precedent(playbook):
    listed = {each["name"]: each for each in playbook("list", "--json")}
    assert sorted(listed) == builtin_names()
    methods = {name: set(each["read_by"].values()) for name, each in listed.items()}
    assert methods.pop("marketing") == {"exact check", "passages only"}
    assert set().union(*methods.values()) == {"precedent"}
    assert not any(each["warnings"] for each in listed.values())
    assert "precedent" in playbook("list")


def test_a_new_playbook_is_valid_and_overwrites_nothing(playbook):
    playbook("new", "Café supplies")
    checked = playbook("check", "Café supplies.yaml", "--json")
    assert (checked["valid"], checked["name"], checked["warnings"]) == (True, "cafe-supplies", [])
    assert "at_least: 30 days" in playbook("show", "Café supplies.yaml")
    with pytest.raises(InvalidInput, match="already exists"):
        playbook("new", "Café supplies.yaml")


def test_a_file_with_a_slip_that_publishing_refuses_works_and_is_warned_of(playbook, tmp_path):
    (tmp_path / "ours.yaml").write_text(
        "name: ours\nversion: 1\nextends: nda\nrequirements:\n  - id: no-solicitation\n"
        "    guidance: >\n      Ask Pia.\n      approver: counsel\n"
    )
    (warning,) = playbook("check", "ours.yaml", "--json")["warnings"]
    assert warning.startswith("Line 8: 'approver:' would be read as part of the text above it.")


def test_a_new_playbook_can_extend_one_in_another_folder(playbook, tmp_path):
    (tmp_path / "team").mkdir()
    playbook("new", "base #1.yaml", "--extends", "gdpr-dpa")
    playbook("new", "team/ours.yaml", "--extends", "base #1.yaml")
    assert load_playbook("team/ours.yaml").requirements == load_playbook("gdpr-dpa").requirements
    assert "GDPR Article 28(3)(h)" in playbook("show", "team/ours.yaml")
    with pytest.raises(NotFound):
        playbook("new", "other.yaml", "--extends", "none")
    assert not (tmp_path / "other.yaml").exists()


def test_check_warns_of_lost_precedent_and_an_idle_fact(playbook, tmp_path):
    (tmp_path / "p.yaml").write_text(
        "name: p\nversion: 1\nextends: nda\nfacts: [{id: mutual, question: Mutual}]\n"
        "requirements: [{id: copies-allowed, statement: Copying is fine.}]\n"
    )
    said = " ".join(playbook("check", "p.yaml").split())
    assert "16 read from the shipped precedent" in said
    assert "'copies-allowed' has the id of a built-in requirement" in said
    assert "'mutual' decides nothing" in said


def test_a_faulty_playbook_fails_the_check(playbook, tmp_path):
    (tmp_path / "p.yaml").write_text("name: p\nversoin: 1\n")
    checked = playbook("check", "p.yaml", "--json", code=1)
    assert (checked["valid"], "line 2" in checked["error"]) == (False, True)


def test_a_tenants_own_playbook_is_found_by_its_name(playbook, home, open_app):
    folder = home / "playbooks" / "default"
    folder.mkdir(parents=True)
    (folder / "a.yaml").write_text("extends: nda\nname: ours\nversion: 1\ntitle: Ours\n")
    assert playbook("list", "--json")[0]["name"] == "ours"
    assert playbook("show", "ours", "--json")["title"] == "Ours"
    app = open_app()
    run = app.reviews.start(NDA, playbook="ours", actor="sam", detach=True)
    assert (run.state.playbook.title, app.learning.versions("ours")) == ("Ours", [])
    with pytest.raises(NotFound):
        app.for_tenant("other").reviews.start(NDA, playbook="ours", detach=True)

    (folder / "nda.yaml").write_text("name: [")
    assert "nda" not in [each["name"] for each in playbook("list", "--json")]
    with pytest.raises(InvalidInput, match=r"nda\.yaml, line"):
        app.reviews.start(NDA, detach=True)


def test_a_fallback_and_an_approver_are_shown(playbook, tmp_path):
    (tmp_path / "ours.yaml").write_text(
        "name: ours\nversion: 1\nextends: commercial\nrequirements:\n"
        "  - {id: liability-cap, fallback: Half a year's fees., approver: head-of-legal}\n"
    )
    shown = " ".join(playbook("show", "ours.yaml").split())
    assert "1. Half a year's fees. The role head-of-legal may accept it." in shown
    assert "The role head-of-legal may waive it." in shown
    [warning] = playbook("check", "ours.yaml", "--json")["warnings"]
    assert "'liability-cap'" in warning and "a person says" in warning
