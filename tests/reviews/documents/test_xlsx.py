"""A workbook is read as a person sees it."""

import io
import struct
import zipfile

import pytest

from paraph.reviews.documents import limits
from paraph.reviews.documents.extraction import Unreadable
from tests.reviews.documents.office_samples import doubted, printed, texts, xlsx
from tests.reviews.documents.samples import archive, read

LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
SHEET = "xl/worksheets/sheet1.xml"


def rows(data):
    return texts(read(data))[1:]


def questionnaire(book, sheet):
    sheet.write_row("A1", ["Question", "Yes", "No"])
    sheet.write_column("A2", ["Is it encrypted?", "Is it tested?"])


def edited(data, old, new, files=()):
    """Change the first sheet's XML, and add parts."""
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    assert old.encode() in parts[SHEET]
    return archive(parts | {SHEET: parts[SHEET].replace(old.encode(), new.encode()), **dict(files)})


def with_controls(fill, shapes, listed=(), files=()):
    """`listed` gives each newer description of a control, with the id of its shape."""
    controls = "".join(f'<control shapeId="{id_}" r:id="c{id_}"/>' for id_, _ in listed)
    targets = {"v": "v.vml"} | {f"c{id_}": f"c{id_}.xml" for id_, _ in listed}
    links = "".join(
        f'<Relationship Id="{k}" Type="{LINKS}/x" Target="../{v}"/>' for k, v in targets.items()
    )
    parts = {
        "xl/worksheets/_rels/sheet1.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/v.vml": f'<xml xmlns:v="urn:v" xmlns:x="urn:x">{"".join(shapes)}</xml>',
        **{f"xl/c{id_}.xml": xml for id_, xml in listed},
        **dict(files),
    }
    added = f'<legacyDrawing r:id="v"/><controls>{controls}</controls></worksheet>'
    return edited(xlsx(fill), "</worksheet>", added, parts)


def vml(kind, row, column, settings="", caption="", id_="shape_0"):
    """As in real files, the frame starts just above and to the left of its cell."""
    anchor = f"{column - 1}, 62, {row - 1}, 17, {column}, 40, {row + 1}, 2"
    return (
        f'<v:shape id="{id_}"><v:textbox><div>{caption}</div></v:textbox><x:ClientData '
        f'ObjectType="{kind}"><x:Anchor>{anchor}</x:Anchor>{settings}</x:ClientData></v:shape>'
    )


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.9995, "0.00%", "99.95%"),
        (99.9, '0.0"%"', "99.9%"),
        (1e6, '"$"#,##0.00', "$1,000,000.00"),
        (2.5e6, '[$€-407]0.0,," m"', "€2.5 m"),
        (-1234.5, "#,##0.00_);[Red](#,##0.00)", "(1,234.50)"),
        (72, '0 "hours"', "72 hours"),
        (-30, 'General" days"', "-30 days"),
        (1, '[=1]0" day";0" days"', "1 day"),
        (0, '"Yes";;"No"', "No"),
        (2.675, "0.00", "2.68"),
        (0.1 + 0.2, "General", "0.3"),
        (5551234, "000-0000", "555-1234"),
        (46082, 14, "1 March 2026"),
        (46082.75, "dd/mm/yy hh:mm", "01/03/26 18:00"),
        (0.4375, "h:mm AM/PM", "10:30 AM"),
        (2, "[h]:mm", "48:00"),
        (False, "General", "FALSE"),
        ("Net", '@" 30"', "Net 30"),
    ],
)
def test_a_value_is_read_as_it_is_displayed(value, code, shown):
    def fill(book, sheet):
        sheet.write_row("A1", ["Term", value], None)
        sheet.write("B1", value, book.add_format({"num_format": code}))

    assert rows(xlsx(fill)) == [f"Term | {shown}"]


def test_a_mark_keeps_its_heading_under_a_title_and_among_empty_rows_and_columns():
    def fill(book, sheet):
        sheet.merge_range("C2:H2", "Vendor questionnaire", None)
        heading = book.add_format({"font_color": "white", "bg_color": "navy"})
        sheet.write_row("C5", ["QUESTION", None, "YES", "NO"], heading)
        sheet.write("C7", "Is it encrypted?")
        sheet.write("F7", "ü", book.add_format({"font_name": "Wingdings"}))
        sheet.write("C9", "Is it tested?")
        sheet.insert_checkbox("E9", True)
        sheet.insert_checkbox("F9", False)
        book.add_worksheet("Empty")
        book.add_worksheet("Fees").write("A1", "Fees are fixed.")

    document = read(xlsx(fill))
    assert texts(document) == [
        "Sheet: Security",
        "Vendor questionnaire",
        "QUESTION | YES | NO",
        "Is it encrypted? | NO: ✓",
        "Is it tested? | YES: ☒",
        "Sheet: Fees",
        "Fees are fixed.",
    ]
    assert (document.format, document.warnings, document.unsure) == ("xlsx", (), ())


def test_what_does_not_show_is_left_out_with_a_warning():
    def fill(book, sheet):
        struck, raised = (book.add_format({k: 1}) for k in ("font_strikeout", "font_script"))
        sheet.write_rich_string("A1", "In ", struck, "24 ", "72", raised, "1", " hours")
        sheet.write("B1", "column")
        sheet.set_column("B:B", None, None, {"hidden": True})
        sheet.write("C1", "white", book.add_format({"font_color": "white"}))
        sheet.write("D1", "blank", book.add_format({"num_format": ";;;"}))
        sheet.write("A2", "row")
        sheet.set_row(1, 0)
        sheet.write("A3", "old", struck)
        sheet.write_comment("A1", "Why?")
        (lists := book.add_worksheet("Lists")).write("A1", "sheet")
        lists.hide()

    document = read(xlsx(fill))
    assert texts(document)[1:] == ["In 72 hours"]
    assert [each.rpartition(": ")[2] for each in document.warnings] == [
        "The document has 1 comment; comments do not count as terms.",
        "“Lists”",
        "“24 old”",
        "“column white blank row”",
    ]


def test_struck_words_in_an_inline_string_are_left_out():
    runs = "<r><rPr><strike/></rPr><t>Yes</t></r><r><t>No</t></r>"
    cell = f'<c r="B2" t="inlineStr"><is>{runs}</is></c></row><row r="3"'
    data = xlsx(lambda book, sheet: sheet.write_column("A2", ["Is it encrypted?", "End"]))
    assert rows(edited(data, '</row><row r="3"', cell))[0] == "Is it encrypted? | No"


def test_an_answer_that_is_merged_downward_is_given_to_each_row():
    def fill(book, sheet):
        sheet.write_column("A1", ["Is it encrypted?", "Is it tested?"])
        sheet.merge_range("B1:B2", "No", None)
        sheet.write("B2", "Unseen")

    assert rows(xlsx(fill)) == ["Is it encrypted? | No", "Is it tested? | No"]


def test_the_white_header_of_a_styled_table_shows():
    def fill(book, sheet):
        white = book.add_format({"font_color": "white"})
        columns = [{"header": name, "header_format": white} for name in ("Term", "Value")]
        sheet.add_table("A1:B2", {"columns": columns, "data": [["Notice", "Two days"]]})

    assert rows(xlsx(fill)) == ["Term | Value", "Notice | Two days"]


@pytest.mark.parametrize(("saved", "in_doubt"), [("", True), (0, True), (48, False)])
def test_a_formula_that_was_never_calculated_is_a_doubt(saved, in_doubt):
    def fill(book, sheet):
        sheet.write("A1", "Notice in hours")
        sheet.write_formula("B1", "=2*24", None, saved)

    document = read(xlsx(fill))
    assert texts(document)[1] == "Notice in hours" + " | 48" * (not in_doubt)
    assert doubted(document) == ["", "Notice in hours"] * in_doubt


@pytest.mark.parametrize(
    ("look", "in_doubt"), [({"font_strikeout": 1}, True), ({"bold": 1}, False)]
)
def test_a_condition_that_may_strike_a_row_is_a_doubt(look, in_doubt):
    def fill(book, sheet):
        sheet.write_column("A1", ["First clause", "Second clause"])
        rule = {"type": "formula", "criteria": "=$B2=1", "format": book.add_format(look)}
        sheet.conditional_format("A2:A1048576", rule)

    assert doubted(read(xlsx(fill))) == ["Second clause"] * in_doubt


ANSWERED = ["Question | Yes | No", "Is it encrypted? | No: ☒", "Is it tested? | Yes: ☒"]
PLACES = [(1, 1, False), (1, 2, True), (2, 1, True), (2, 2, False)]


def test_true_and_false_under_yes_and_no_are_boxes():
    def fill(book, sheet):
        questionnaire(book, sheet)
        for place in PLACES:
            sheet.write(*place)

    assert rows(xlsx(fill)) == ANSWERED


@pytest.mark.parametrize("kind", ["Checkbox", "Radio"])
def test_a_form_control_is_read_in_its_cell(kind):
    shapes = [vml(kind, r, c, "<x:Checked>1</x:Checked>" * on) for r, c, on in PLACES]
    assert rows(with_controls(questionnaire, shapes)) == ANSWERED


@pytest.mark.parametrize("id_", ["_x0000_s{}", "shape_0"], ids=["Excel", "LibreOffice"])
def test_a_control_that_is_described_twice_is_read_once(id_):
    shapes = [vml("Checkbox", r, c, id_=id_.format(n)) for n, (r, c, _) in enumerate(PLACES, 1025)]
    checked = {True: 'checked="Checked"', False: ""}
    parts = [f'<formControlPr objectType="CheckBox" {checked[on]}/>' for _, _, on in PLACES]
    assert rows(with_controls(questionnaire, shapes, list(enumerate(parts, 1025)))) == ANSWERED


def test_a_drop_down_gives_its_entry_and_a_box_follows_its_linked_cell():
    def fill(book, sheet):
        sheet.write_column("A2", ["Law", "Options"])
        (lists := book.add_worksheet("My lists")).write_column("A1", ["Texas", "Ohio", False])
        lists.hide()

    entries = "<x:FmlaRange>'My lists'!$A$1:$A$2</x:FmlaRange><x:Sel>2</x:Sel>"
    link = "<x:Checked>1</x:Checked><x:FmlaLink>'My lists'!$A$3</x:FmlaLink>"
    shapes = [vml("Drop", 1, 1, entries), vml("Checkbox", 2, 1, link, "Audits")]
    assert rows(with_controls(fill, shapes)) == ["Law | Ohio", "Options | ☐ Audits"]


@pytest.mark.parametrize(
    ("value", "shown"), [(b"1", "☒ Daily"), (b"0", "☐ Daily"), (b"?", "Daily")]
)
def test_an_activex_box_is_read(value, shown):
    mask, one_byte = 1 << 6 | 1 << 8 | 1 << 22 | 1 << 23, 1 << 31
    state = struct.pack("<QB3xII8x4s8s", mask, 4, one_byte | 1, one_byte | 5, value, b"Daily")
    files = {
        "xl/_rels/c7.xml.rels": '<r><r Id="b" Target="c7.bin"/></r>',
        "xl/c7.bin": bytes(16) + struct.pack("<HH", 0x200, len(state)) + state,
    }
    shapes = [vml("Pict", 1, 1, id_="_x0000_s7")]
    data = with_controls(lambda _, s: s.write("A2", "Backups"), shapes, [(7, "<ocx/>")], files)
    assert rows(data) == [f"Backups | {shown}"]
    assert ("Backups" in doubted(read(data))) == (value == b"?")


def test_drawings_are_read_and_one_over_a_cell_is_a_doubt():
    clause = "The Vendor shall keep records for seven years."

    def fill(book, sheet):
        sheet.write_column("A1", ["First clause", "A long clause runs on past its cell", "Third"])
        sheet.insert_textbox("C2", "", {"width": 60, "height": 20})
        sheet.insert_textbox("A6", "A rider.")
        sheet.insert_image("A20", "clause.png", {"image_data": io.BytesIO(printed(clause))})
        sheet.set_header('&L&"Arial,Bold"&12Smith && Co&RPage &P of &N')

    document = read(xlsx(fill))
    assert texts(document)[4:] == ["A rider.", clause, "Smith & Co"]
    assert doubted(document) == ["A long clause runs on past its cell"]


def test_a_chart_and_a_picture_in_a_cell_count_as_unread():
    def fill(book, sheet):
        sheet.write_row("A1", ["Uptime", 99])
        sheet.embed_image("A2", "clause.png", {"image_data": io.BytesIO(printed("Terms"))})
        (chart := book.add_chart({"type": "bar"})).add_series({"values": "=Security!B1:B1"})
        book.add_chartsheet().set_chart(chart)

    assert read(xlsx(fill)).unread_objects == 2


def test_a_merge_of_the_whole_sheet_is_read():
    def fill(book, sheet):
        sheet.write("A1", "First")
        sheet.write("XFD1048576", "Last")

    merge = '</sheetData><mergeCells><mergeCell ref="A1:XFD1048575"/></mergeCells>'
    assert rows(edited(xlsx(fill), "</sheetData>", merge)) == ["First", "Last"]


def test_cells_beyond_a_wrongly_claimed_size_are_read():
    assert len(rows(edited(xlsx(questionnaire), 'ref="A1:C3"', 'ref="A1"'))) == 3


@pytest.mark.parametrize(
    ("limit", "message"), [("CELLS", "many cells"), ("UNPACKED_BYTES", "large")]
)
def test_limits(monkeypatch, limit, message):
    monkeypatch.setattr(limits, limit, 4)
    with pytest.raises(Unreadable, match=message):
        read(xlsx(questionnaire))
