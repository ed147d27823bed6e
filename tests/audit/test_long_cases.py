"""The pack of a case that waited, expired or was undone."""

import io
from posixpath import dirname, join, normpath

import openpyxl
import pytest
from lxml import html

from paraph.audit import verify_pack
from paraph.state.codec import digest
from tests.audit.test_packs import contents, named, repack, table
from tests.web.pages.onboarding import ALL, BANK, PDF

ODD = "=1+1 <b>x</b>"


@pytest.fixture
def app(open_app, monkeypatch):
    monkeypatch.setitem(BANK, "down", False)
    return open_app(*ALL)


@pytest.fixture
def packed(app, tmp_path):
    """Exports the thread, checks the pack offline, and gives its files and its record's text."""

    def export():
        pack, key = tmp_path / "pack.zip", tmp_path / "key.pem"
        pack.unlink(missing_ok=True)
        assert app.audit.export(pack, "t", actor="audrey").ok
        key.write_text("".join(app.audit.public_keys().values()))
        assert verify_pack(pack, [key]).problems == []
        files = contents(pack)
        for name in ("index.html", named(files, "record.html")):
            page = html.fromstring(files[name])
            assert not page.xpath("//script | //b")
            links = (normpath(join(dirname(name), to)) for to in page.xpath("//a/@href"))
            assert set(links) <= files.keys()
        return files, " ".join(page.text_content().split())

    return export


def columns(files, sheet, *titles):
    return [tuple(row[title] for title in titles) for row in table(files[f"{sheet}.csv"])]


def test_labels_signals_and_expiries_are_told(app, packed, paraph_database, tmp_path):
    app.start("onboarding", {}, thread_id="t", actor="sam", labels={"customer": ODD})
    assert "'cool_off' sleeps until" in packed()[1]
    paraph_database.advance(days=3)
    app.resume("t")
    paraph_database.advance(days=11)
    app.signal("t", "passport", {"number": ODD}, key="@scan", actor="portal", attachments=[PDF])
    app.signal("t", "passport", {"number": "P-2"}, actor="portal")
    (gate,) = app.resume("t").gates
    paraph_database.advance(days=4)
    assert app.resume("t").status == "done"

    files, record = packed()
    for words in (
        f"customer={ODD}",
        "Taken. Sent by portal",
        "It came after a time-out",
        "The run ended without taking it",
        "The signal 'passport' did not come in time.",
        "The gate expired: nobody decided by the deadline.",
        f"File 1: {digest(PDF)}",
    ):
        assert words in record
    assert columns(files, "labels", "Name", "Value") == [("customer", f"'{ODD}")]
    taken, kept = columns(files, "signals", "Status", "Late", "By", "Key", "Attachments")
    assert taken == ("taken", "yes", "portal", "'@scan", digest(PDF)) and kept[0] == "kept"
    assert columns(files, "expiries", "Node", "Gate") == [("wait", ""), ("maker", gate.id)]
    assert table(files["decisions.csv"]) == []  # An expiry is nobody's decision.
    cell = openpyxl.load_workbook(io.BytesIO(files["findings.xlsx"]))["Labels"]["C2"]
    assert (cell.value, cell.data_type) == (ODD, "s")

    scan = f"attachments/{digest(PDF)}"
    assert files[scan] == PDF
    repack(tmp_path / "pack.zip", (files | {scan: b"another"}).items())
    assert not verify_pack(tmp_path / "pack.zip", [tmp_path / "key.pem"]).ok

    app.retention.erase("t", actor="officer", reason="Asked for.")
    everything = b"".join(packed()[0].values())
    assert not any(each in everything for each in (b"1+1", PDF, b"P-2"))


def test_an_undo_is_told_as_it_stands(app, packed):
    app.start("account", {}, thread_id="t", actor="sam")
    assert table(packed()[0]["undos.csv"]) == []
    BANK["down"] = True
    (gate,) = app.cancel("t", actor="rita", undo=True).gates
    files, record = packed()
    assert "its effects are being undone" in record and b"being undone" in files["index.html"]
    stays = ("welcome", "Stays in force")
    standing = [stays, ("open", "In doubt"), ("card", "To be undone")]
    assert columns(files, "undos", "Node", "Standing") == standing

    BANK["down"] = False
    app.decide(gate.id, "retry", actor="rita", attachments=[PDF])
    assert app.resume("t").state.account == "closed"
    files, record = packed()
    standing = [stays, ("open", "Undone"), ("card", "Undone")]
    assert columns(files, "undos", "Node", "Standing") == standing
    assert columns(files, "decisions", "Decision", "Attachments") == [("retry", digest(PDF))]
    assert files[f"attachments/{digest(PDF)}"] == PDF
    assert "It asks about an undo" in record and "State before the undos" in record
    assert '"account": "closed"' in record


def test_a_plain_cancel_leaves_effects_in_force(app, packed):
    app.start("account", {}, thread_id="t", actor="sam")
    app.cancel("t", actor="rita")
    assert "open: Stays in force. It has an undo, which has not been run." in packed()[1]
