"""A mark in a table keeps its column's heading, whatever the format."""

import pytest

from paraph.reviews.documents.tables import table_paragraphs

ASK = "Backups are tested every month."


def written(*rows):
    return table_paragraphs([[[c] if c else [] for c in row.split(";")] for row in rows])


@pytest.mark.parametrize(
    ("rows", "last"),
    [
        (["Item;Yes;No", f"{ASK};;X"], f"{ASK} | No: X"),
        (["Item;Yes;No", f"{ASK};X;"], f"{ASK} | Yes: X"),
        (["Item;Yes;No", f"{ASK};☐;☒"], f"{ASK} | No: ☒"),
        (["Item;Yes;No", f"{ASK};-;x (see 4)"], f"{ASK} | No: x (see 4)"),
        (["Item;Yes;No", ASK], f"{ASK} | Yes: ☐ | No: ☐"),
        (["Survey;;", ";;", "ITEM;YES;NO", ";;", f"{ASK};;✓"], f"{ASK} | NO: ✓"),
        (["Item;In place?;", ";Y;N", f"{ASK};;X"], f"{ASK} | N: X"),
        (["No.;Item;Yes;No;Notes", f"4;{ASK};;X;Soon"], f"4 {ASK} | No: X | Soon"),
        (["Yes;No;Item", f";X;{ASK}"], f"No: X | {ASK}"),
        (["Item;Yes;No", "Logs are kept.;X;", "Item;No;Yes", f"{ASK};X;"], f"{ASK} | No: X"),
        (["Item;Yes;No", "Logs are kept.;X;", "Recovery;;"], "Recovery"),
        (["Duty;Host;Client", "Patching;X;", f"{ASK};;●"], f"{ASK} | Client: ●"),
        (["Service;Included", "Patching;X", f"{ASK};"], f"{ASK} | Included: ☐"),
        (
            ["Control;Agreed;Exception", f"{ASK};Yes;Yes", f"{ASK};Yes;No"],
            f"{ASK} | Agreed: Yes | Exception: No",
        ),
        (["Question;Answer", f"{ASK};No"], f"{ASK} | No"),
        (["Question;Answer", f"{ASK};"], f"{ASK} | Answer: ☐"),
        (["Control;Response", f"{ASK};Next year"], f"{ASK} | Response: Next year"),
        (["Question;Response", "When do you test?;Monthly"], "When do you test? | Monthly"),
        (["Duty;Response time", f"{ASK};4 hours"], f"{ASK} | 4 hours"),
        (["Control;Score (0-3)", f"{ASK};0"], f"{ASK} | Score (0-3): 0"),
        (["Control;Exception?", f"{ASK};Yes"], f"{ASK} | Exception?: Yes"),
        (["Control;Mandatory;Answer", f"{ASK};Yes;"], f"{ASK} | Mandatory: Yes | Answer: ☐"),
        (["Name;Compliance", f"{ASK};SOC 2"], f"{ASK} | SOC 2"),
        (["X;Monthly", ";Yearly"], "☐ Yearly"),
        (["☐;Monthly", "☒;Yearly"], "☒ Yearly"),
        (["Term;Two years", "Law;Ohio", "Renews;☒"], "Renews | ☒"),
        (["Term;Two years", "Renews;No"], "Renews | No"),
        (["•;Patching", ";and backups"], "and backups"),
    ],
)
def test_a_row_says_what_a_person_reads_in_it(rows, last):
    assert written(*rows)[-1] == last


def test_an_answer_stays_with_a_long_question():
    question = ["Describe your backups. " * 12 + "Then say:", "Are they tested?"]
    [row] = table_paragraphs([[question, ["No"]]])
    assert row.endswith("Then say: Are they tested? | No")
