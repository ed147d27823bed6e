"""Published playbooks: their versions, who finds them, and their record."""

import json
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from paraph import Conflict, Forbidden, InvalidInput, NotFound
from paraph.playbooks import FaultyPlaybook, load_playbook
from tests.reviews.library.cases import STRICTER, VENDORS, contract, publish, review


def bound(playbook):
    return playbook.requirements[0].check.at_least


def test_every_server_finds_the_newest_version_and_a_review_keeps_its_own(app, open_app):
    other = open_app()
    publish(app)
    review(other, "first")
    assert publish(app, STRICTER, comment="Claims\nrose.").number == 2
    assert publish(app, STRICTER, comment="Again.").comment == "Claims rose."

    assert review(other, "second").state.playbook.version == "2"
    again = review(other, "round", contract("1,600,000"), revises="first", playbook=None)
    assert again.state.playbook.version == "1"
    assert other.fork("first", playbook="vendors", actor="pia").state.playbook.version == "2"
    assert other.learning.versions("vendors") == []
    assert other.playbooks.text("vendors", number=1) == VENDORS
    assert "vendors" not in other.for_tenant("elsewhere").playbooks.on_offer()

    restored = app.playbooks.restore("vendors", 1, actor="ada", comment="Too strict.")
    assert (restored.number, restored.restores, restored.by) == (3, 1, "ada")
    assert bound(other.playbooks.get("vendors")) == "USD 1,000,000"
    app.playbooks.withdraw("vendors", actor="ada", comment="Merged.")
    with pytest.raises(NotFound):
        review(other, "late")
    assert [each.withdrawn for each in app.playbooks.versions("vendors")] == [0, 0, 0, 1]
    assert app.replay("first").identical and app.audit.verify().ok


def test_a_published_playbook_shadows_a_file_which_shadows_a_built_in_one(app, home):
    (folder := home / "playbooks" / "default").mkdir(parents=True)
    (folder / "mine.yaml").write_text("name: nda\nversion: file\nextends: nda")
    (folder / "child.yaml").write_text("name: child\nversion: 1\nextends: nda")
    assert app.playbooks.get("nda").version == "file"
    text = "name: nda\nversion: published\ntitle: Ours\nextends: nda"
    assert "takes the place of your file" in app.playbooks.check(text, actor="pia").warnings[-1]

    publish(app, text)
    listed = app.playbooks.listed("nda")
    assert (listed.origin, listed.playbook.version) == ("published", "published")
    assert "shadows the file mine.yaml" in listed.notices[0]
    assert app.playbooks.get("child").title == "Ours"
    assert load_playbook("nda").title != "Ours"

    app.playbooks.withdraw("nda", actor="pia", comment="Back to the file.")
    assert app.playbooks.get("nda").version == "file"


def test_extends_names_a_published_playbook_as_it_then_was_and_never_a_file(app, home, tmp_path):
    (folder := home / "playbooks" / "default").mkdir(parents=True)
    (folder / "filed.yaml").write_text(VENDORS.replace("vendors", "filed"))
    for name in (folder / "filed.yaml", "filed", "./nda", "configs/playbook.yaml", "child"):
        with pytest.raises(FaultyPlaybook, match=r"1 fault\. Line 3: .* never a file"):
            publish(app, f"name: child\nversion: 1\nextends: {name}")

    publish(app)
    child = "name: child\nversion: 1\nextends: vendors"
    publish(app, child)
    publish(app, STRICTER)
    assert bound(app.playbooks.get("child")) == "USD 1,000,000"
    assert "has changed since" in app.playbooks.listed("child").notices[0]
    assert publish(app, child).number == 2
    assert bound(app.playbooks.get("child")) == "USD 2,000,000"


def test_of_two_editors_one_is_told_and_overwrites_nothing(app):
    publish(app)

    def edit(name):
        try:
            return publish(app, f"{VENDORS}# {name}\n", actor=name, replaces=1).by
        except Conflict as error:
            return error

    with ThreadPoolExecutor(2) as pool:
        winner, told = sorted(pool.map(edit, ["ann", "bob"]), key=lambda r: isinstance(r, Conflict))
    assert f"{winner} has published version 2" in str(told)
    assert app.playbooks.text("vendors").endswith(f"# {winner}\n")
    with pytest.raises(Conflict):
        app.playbooks.withdraw("vendors", actor="ann", comment="Stale.", replaces=1)


def test_it_takes_a_role_and_a_reason(app):
    app.accounts.add("pia", ["policy"], actor="setup")
    app.accounts.add("rita", ["reviewer"], actor="setup")
    assert publish(app, actor="PIA").by == "pia"
    for refused in (
        lambda: publish(app, STRICTER, actor="rita"),
        lambda: app.playbooks.withdraw("vendors", actor="rita", comment="No."),
        lambda: app.playbooks.restore("vendors", 1, actor="rita", comment="No."),
    ):
        with pytest.raises(Forbidden, match="policy or admin"):
            refused()
    with pytest.raises(InvalidInput, match="Say why"):
        publish(app, STRICTER, comment=" ")
    assert len(app.playbooks.versions("vendors")) == 1


@pytest.mark.parametrize(
    "change",
    [
        "update paraph.playbook_versions set source = source || ' '",
        "update paraph.playbook_versions set content = content || ' '",
        "update paraph.playbook_versions set actor = 'eve'",
        "delete from paraph.playbook_versions",
    ],
)
def test_verification_holds_the_rows_against_the_log(app, sql, change):
    publish(app)
    sql(change)
    (problem,) = app.audit.verify().problems
    assert "Version 1 of the playbook 'vendors'" in problem.message


def test_a_version_that_was_altered_is_not_used_and_stops_no_other(app, sql):
    publish(app, text := "name: nda\nversion: ours\nextends: nda")
    sql("update paraph.playbook_versions set content = content || ' '")
    with pytest.raises(Conflict, match="off the record"):
        review(app, "a", playbook="nda")
    assert {"commercial", "nda"} & app.playbooks.on_offer().keys() == {"commercial"}
    assert publish(app, text).number == 2


def test_an_audit_pack_has_the_publication_and_not_the_playbook(app, tmp_path):
    publish(app, VENDORS + "    fallbacks: [Zebrawood]\n")
    review(app, "a", playbook="nda", force=True)
    app.audit.export(tmp_path / "pack.zip", "a", actor="ada")
    with zipfile.ZipFile(tmp_path / "pack.zip") as pack:
        everything = b"".join(map(pack.read, pack.namelist()))
    assert b"playbook.published" in everything and b"Zebrawood" not in everything


def test_the_commands(command, tmp_path):
    (file := tmp_path / "vendors.yaml").write_text(VENDORS.replace("severity", "severty"))
    refused = command("playbook", "publish", file, "--comment", "First.", code=1).stderr
    assert "line 10: unknown key" in refused and "line 16: unknown key" in refused
    file.write_bytes(VENDORS.replace("\n", "\r\n").encode("utf-16"))
    command("playbook", "publish", file, "--comment", "First.", "--as", "pia")
    assert command("playbook", "text", "vendors").stdout == VENDORS
    first = json.loads(command("playbook", "list", "--json").stdout)[0]
    assert (first["name"], first["origin"], first["number"]) == ("vendors", "published", 1)

    (terms := tmp_path / "terms.txt").write_bytes(contract())
    command("review", terms, "--playbook", "vendors")
    file.write_text(STRICTER)
    assert "cover: met -> breached" in command("playbook", "try", file).stdout


def test_reading_a_playbook_creates_no_database_and_does_without_one(command, home, tmp_path):
    absent = f"postgresql:///paraph?host={tmp_path}"
    done = command("playbook", "show", "nda", env={"PARAPH_DATABASE_URL": absent})
    assert "without the published playbooks" in done.stderr
    assert "nda" in command("playbook", "list", env={"PARAPH_DATABASE_URL": ""}).stdout
    assert not (home / "postgres").exists()
