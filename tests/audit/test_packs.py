import csv
import io
import json
import re
import subprocess
import sys
import warnings
from datetime import timedelta
from zipfile import ZipFile

import openpyxl
import pytest
from lxml import html

from paraph import InvalidInput, NotFound
from paraph.audit import keys, packs, verify_pack
from paraph.audit.sheets import sheets
from paraph.playbooks import load_playbook
from paraph.state.codec import digest
from tests.audit.cases import CASE, NDA, begin, complete, first_problem, intact, signed_review


@pytest.fixture
def app(open_app):
    return open_app(CASE)


@pytest.fixture
def key(app, tmp_path):
    (tmp_path / "key.pem").write_text("".join(app.audit.public_keys().values()))
    return [tmp_path / "key.pem"]


@pytest.fixture
def pack(tmp_path):
    return tmp_path / "pack.zip"


def contents(pack):
    with ZipFile(pack) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def named(files, end):
    (name,) = [name for name in files if name.endswith(end)]
    return name


def repack(pack, files):
    with ZipFile(pack, "w") as zipped, warnings.catch_warnings(action="ignore"):
        for name, content in files:
            zipped.writestr(name, content)


def table(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_a_reviews_pack_has_what_an_auditor_needs(app, pack, key, tmp_path):
    signed_review(app, "../a b", name="=1+1 <b>.md", comment="@SUM(1) <script>x</script>")
    assert app.audit.export(pack, "../a b", actor="audrey").ok
    files = contents(pack)
    assert not [name for name in files if ".." in name.split("/") or name.startswith("/")]
    assert files[named(files, "documents/1-1_1_b_.md")] == NDA.read_bytes()
    (tmp_path / "as-it-stood.yaml").write_bytes(files[named(files, "playbook.yaml")])
    assert load_playbook(str(tmp_path / "as-it-stood.yaml")) == app.reviews.playbook("../a b")
    reviewer = json.loads(files[named(files, "reviewer.json")])
    assert reviewer["identity"] == app.reviews.state("../a b").reviewer.identity
    for name in ("index.html", "record.html", "report.html"):
        page, folder = html.fromstring(files[named(files, name)]), named(files, name)[: -len(name)]
        assert "=1+1 <b>.md" in page.text_content() and not page.xpath("//script | //b")
        assert all(folder + to in files for to in page.xpath("//a/@href") if to[0] != "#")

    findings, (decision,) = table(files["findings.csv"]), table(files["decisions.csv"])
    expected = [(f.requirement, f.outcome) for f in app.reviews.state("../a b").ranked]
    assert [(row["Requirement"], row["Outcome"]) for row in findings] == expected
    assert (findings[0]["Document"], findings[0]["Signed by"]) == ("'=1+1 <b>.md", "ann")
    assert decision["Comment"].startswith("'@SUM")
    book = openpyxl.load_workbook(io.BytesIO(files["findings.xlsx"]))
    assert [(row[3].value, row[8].value) for row in list(book["Findings"].rows)[1:]] == expected

    verdict = verify_pack(pack, key)
    assert (verdict.problems, verdict.threads, verdict.unsealed) == ([], 1, 0)
    assert [event.kind for event in app.audit.log(actor="audrey")] == ["pack.exported"]
    intact(app)


def test_a_what_if_does_not_pass_for_a_signed_review(app, pack):
    app.reviews.start(NDA, thread_id="real", actor="sam")
    (gate,) = app.fork("real", thread_id="trial", actor="sam").gates
    app.decide(gate.id, "reject", actor="ann")
    app.resume("trial")
    assert app.audit.export(pack, "trial", actor="audrey").ok
    files = contents(pack)
    assert {row["Sign-off"] for row in table(files["findings.csv"])} == {"what-if"}
    assert [row["Counts"] for row in table(files["decisions.csv"])] == ["no"]
    assert not [name for name in files if name.endswith("report.html")]


def test_cells_that_look_like_formulas_stay_text(tmp_path):
    risky = ["=1+1", "+1", "-1", "@A1", "\t=1", "\r=1", "  =1", "＝1", '=HYPERLINK("x"),"y"\n=2']
    plain = ["a=1", "{=1}", "007", "https://example.com", "<r></r></is><f>1</f><is><r></r>"]
    awkward = ["\0\x07\ud800", "x" * 40_000]
    with sheets(tmp_path / "t.xlsx", {"t": {"Text": 9, "Number": 9}}) as made:
        for text in risky + plain + awkward:
            made["t"].add([text, -1.5])
    rows = table((tmp_path / "t.csv").read_bytes())
    assert [row["Text"] for row in rows[:-2]] == [f"'{text}" for text in risky] + plain
    assert (rows[-1]["Text"], rows[-1]["Number"]) == (awkward[1], "-1.5")
    cells = list(openpyxl.load_workbook(tmp_path / "t.xlsx")["T"].rows)[1:]
    assert {(text.data_type, number.value) for text, number in cells} == {("s", -1.5)}
    read = [text.value.replace("_x000D_", "\r").rstrip() for text, _ in cells]
    assert read[:-2] == risky + plain and read[-1].endswith("the CSV has all of it]")


def test_a_period_holds_the_threads_that_started_in_it(app, pack, key, paraph_database):
    complete(app, "before")
    paraph_database.advance(days=3)
    complete(app, "done"), begin(app, "waiting"), complete(app, "erased")
    app.submit("flow", {}, thread_id="queued")
    app.audit.seal()
    app.retention.erase("erased", reason="Asked.", actor="ada")
    paraph_database.advance(days=3)
    begin(app, "after")
    day = app.get("done").started_at.date()
    app.audit.export(pack, since=day - timedelta(1), until=day + timedelta(1), actor="audrey")
    verdict, files = verify_pack(pack, key), contents(pack)
    assert (verdict.problems, verdict.threads, verdict.erased) == ([], 4, 1)
    assert [row["Thread"] for row in table(files["decisions.csv"])] == ["done"]
    assert sum(name.endswith("transcripts.json") for name in files) == 2
    assert not any(b"contract of erased" in each or b"of before" in each for each in files.values())
    with pytest.raises(NotFound):
        app.audit.export(pack, since=day + timedelta(30), actor="audrey")


def test_every_change_to_a_pack_is_named(app, pack, key):
    complete(app, "a")
    app.audit.export(pack, "a", actor="audrey")
    files = contents(pack)
    for name in files:
        repack(pack, (files | {name: files[name].replace(b"e", b"f", 1)}).items())
        assert name.removesuffix(".signed") in first_problem(verify_pack(pack, key))
        repack(pack, [each for each in files.items() if each[0] != name])
        assert "missing" in first_problem(verify_pack(pack, key))
    repack(pack, [*files.items(), ("extra.html", b"")])
    assert "extra.html has been added" in first_problem(verify_pack(pack, key))
    repack(pack, [("index.html", b"forged"), *files.items()])
    assert "more than once" in first_problem(verify_pack(pack, key))
    repack(pack, [("threads/", b""), *reversed(files.items())])  # unpacked and zipped again
    assert verify_pack(pack, key).ok


def signed_again(files, folder):
    statement = json.loads(files.pop(packs.MANIFEST).splitlines()[0])
    del statement["key"]
    statement["files"] = {name: digest(content) for name, content in files.items()}
    signed = keys.sign(keys.Keyring(folder).signer(), packs.FORMAT, statement)
    return [*files.items(), (packs.MANIFEST, signed)]


def test_a_forgers_key_inside_the_pack_proves_nothing(app, pack, key, tmp_path):
    complete(app, "a")
    app.audit.export(pack, "a", actor="audrey")
    theirs = keys.pem_of(keys.Keyring(tmp_path / "forger").signer().public_key())
    repack(pack, signed_again(contents(pack) | {"key.pem": theirs}, tmp_path / "forger"))
    assert "not among those trusted" in first_problem(verify_pack(pack, key))
    with pytest.raises(InvalidInput, match="public key"):
        verify_pack(pack, [])


def test_a_good_manifest_does_not_excuse_the_rows_or_the_seals(app, pack, key, home):
    complete(app, "a")
    app.audit.export(pack, "a", actor="audrey")
    files = contents(pack)
    name = named(files, "decisions.jsonl")
    repack(pack, signed_again(files | {name: files[name].replace(b"ann", b"bob")}, home / "keys"))
    assert "by bob" in first_problem(verify_pack(pack, key))
    del files[named(files, ".seal")]
    repack(pack, signed_again(files, home / "keys"))
    assert "No seal in the pack covers" in first_problem(verify_pack(pack, key))


def test_a_tampered_thread_is_packed_as_evidence_with_no_report(app, pack, key, sql):
    complete(app, "a")
    sql("update paraph.decisions set content = '\\xff'")
    assert not app.audit.export(pack, "a", actor="audrey").ok
    assert [p.thread_id for p in verify_pack(pack, key).problems] == ["a"]
    files = contents(pack)
    assert b"Did not verify" in files["index.html"] and table(files["decisions.csv"]) == []
    assert not [name for name in files if name.endswith("record.html")]


def test_a_bad_request_leaves_no_file(app, tmp_path, key):
    begin(app, "a")
    (out := tmp_path / "out").mkdir()
    for to, thread, error in [
        (out / "no" / "p.zip", "a", InvalidInput),
        (out, "a", InvalidInput),
        (out / "p.zip", "b", NotFound),
        (out / "p.zip", None, InvalidInput),
    ]:
        with pytest.raises(error):
            app.audit.export(to, thread, actor="audrey")
    assert list(out.iterdir()) == list(tmp_path.glob(".*")) == app.audit.log(actor="audrey") == []
    with pytest.raises(InvalidInput, match="not a whole ZIP"):
        verify_pack(key[0], key)


@pytest.mark.slow
def test_the_commands_and_a_pack_checked_with_no_database(app, command, tmp_path, sql):
    complete(app, "a")
    assert "Seal 1 covers 1 chain" in command("audit", "seal").stdout
    key = tmp_path / "key.pem"
    key.write_text(command("audit", "keys").stdout, encoding="utf-16", newline="\r\n")
    pack = json.loads(command("export", "a", "-o", tmp_path, "--json").stdout)["path"]
    bare = {"PARAPH_HOME": str(tmp_path / "bare"), "PARAPH_DATABASE_URL": "not one"}
    assert "intact" in command("audit", "verify", "--pack", pack, "--key", key, env=bare).stdout
    assert not (tmp_path / "bare").exists()
    sql("update paraph.decisions set actor = 'bob'")
    verdict = json.loads(command("audit", "verify", "--json", code=1).stdout)
    assert (verdict["ok"], verdict["problems"][0]["thread_id"]) == (False, "a")


def test_the_manuals_own_checker_accepts_a_pack_and_refuses_a_changed_log(app, pack, key, home):
    manual = (NDA.parents[1] / "docs" / "record.md").read_text()
    (program,) = re.findall(r"^```python\n(.*?)^```", manual, re.DOTALL | re.MULTILINE)
    check = [sys.executable, "-c", program, pack, *key]
    complete(app, "a")
    app.accounts.add("audrey", ["auditor"], actor="ada")
    app.audit.export(pack, "a", actor="audrey")
    assert subprocess.run(check, capture_output=True).stderr == b""
    files = {name: content.replace(b"Fine.", b"Dire.") for name, content in contents(pack).items()}
    repack(pack, signed_again(files, home / "keys"))
    assert b"AssertionError" in subprocess.run(check, capture_output=True).stderr
