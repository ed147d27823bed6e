"""The register as a spreadsheet, and from the command."""

import csv
import json
from datetime import date, datetime

import openpyxl
import pytest

from paraph.errors import InvalidInput
from paraph.reviews.register import group
from tests.reviews.register.cases import YEAR, approved, enter_by_hand
from tests.support.graphs import filing

NAMES = ["=1+1", "+44 20", "-2", "@SUM(A1)", "007", "<r>x</r>", "bell\x07\x00", "1e5"]


def test_text_stays_text_and_dates_are_dates(open_app, tmp_path, monkeypatch):
    monkeypatch.setattr(group, "_EXPORTED_AT_A_TIME", 3)
    app, long = open_app(filing()), "word " * 8000
    for number, name in enumerate([*NAMES, "Left out"]):
        app.submit("flow", {"report": ""}, thread_id=f"t{number}")
        values = {"kind": "nda" if name in NAMES else "msa", "expires": date(2031, 2, 3)}
        enter_by_hand(app, f"t{number}", counterparty=name, cap=long, **values)
    for name in ("out.xlsx", "out.CSV"):
        assert app.register.export(tmp_path / name, kind="nda", actor="ann") == len(NAMES)

    titles, *rows = openpyxl.load_workbook(tmp_path / "out.xlsx").active.rows
    rows = [dict(zip((t.value for t in titles), row, strict=True)) for row in reversed(rows)]
    assert {row["Counterparty"].data_type for row in rows} == {"s"}
    assert [row["Counterparty"].value for row in rows[:5]] == NAMES[:5]
    assert rows[0]["First term ends"].value == datetime(2031, 2, 3)  # noqa: DTZ001
    assert rows[0]["Liability cap"].value.endswith("the CSV has all of it]")
    assert "Own entry of ann" in rows[0]["Liability cap: source"].value

    with (tmp_path / "out.CSV").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))[::-1]
    assert [row["Counterparty"] for row in rows[:5]] == [*(f"'{n}" for n in NAMES[:4]), "007"]
    assert (rows[0]["First term ends"], rows[0]["Liability cap"]) == ("2031-02-03", long)

    for path in (tmp_path / "out.pdf", tmp_path / "absent" / "out.csv"):
        with pytest.raises(InvalidInput):
            app.register.export(path, actor="ann")
    assert app.audit.verify().ok


@pytest.mark.slow
def test_the_command(app, command, tmp_path):
    approved(app)
    assert "State of New York" in command("register", "add", "loan").stdout
    confirm = ("register", "confirm", "loan", "--confirm", "all", "--as", "rita")
    assert "no answer: Counterparty, Signed on" in command(*confirm, code=2).stderr
    more = ("--set", "counterparty=Lend Co", "--quote", "counterparty=Lend Co Ltd")
    shown = command(*confirm, *more, "--not-stated", "signed-on").stdout
    assert f"The next last day for notice is {YEAR}-10-02" in shown
    found = json.loads(command("register", "list", "--requirement", "insured", "--json").stdout)
    assert [each["thread_id"] for each in found["entries"]] == ["loan"]
    command("register", "export", tmp_path / "out.csv", "new york")
    assert "shall not exceed $50,000" in (tmp_path / "out.csv").read_text()
