"""The same thing on the page reads the same, whichever format holds it."""

import struct

import pytest

from tests.reviews.documents.office_samples import doubted, odt, printed, rtf, texts, xlsx
from tests.reviews.documents.samples import docx, para, read, run

FIRST, SECOND = "The Vendor sells the plans.", "The Vendor keeps the plans."
CLAUSE = "The Vendor shall keep records for seven years."


def unchosen(document):
    return " ".join(
        document.text[e.start : e.end] for e in document.unchosen if e.state != "answer"
    )


def merged_in_html(answer):
    return (
        f"<table><tr><td>Statement<td>Answer<tr><td>{FIRST}<td rowspan=2>{answer}"
        f"<tr><td>{SECOND}</table>"
    )


def merged_in_word(answer):
    def row(statement, text, merge=""):
        return (
            f"<w:tr><w:tc>{para(statement)}</w:tc>"
            f"<w:tc><w:tcPr>{merge}</w:tcPr>{para(text)}</w:tc></w:tr>"
        )

    start, more = '<w:vMerge w:val="restart"/>', "<w:vMerge/>"
    rows = row("Statement", "Answer") + row(FIRST, answer, start) + row(SECOND, "", more)
    return docx(f"<w:tbl>{rows}</w:tbl>")


def merged_in_excel(answer):
    def fill(book, sheet):
        sheet.write_row("A1", ["Statement", "Answer"])
        sheet.write_column("A2", [FIRST, SECOND])
        sheet.merge_range("B2:B3", answer, None)

    return xlsx(fill)


@pytest.mark.parametrize("make", [merged_in_html, merged_in_word, merged_in_excel])
@pytest.mark.parametrize("answer", ["No", "No, and we have no plan to do any of this.", "30 days"])
def test_an_answer_that_spans_rows_answers_each(make, answer):
    first, second = texts(read(make(answer), ".html"))[-2:]
    assert answer in first and second == first.replace(FIRST, SECOND)


@pytest.mark.parametrize(
    "style",
    ["color:#fdfdfd", "color:#f00;background:red", "background:#050505", "font-size:2pt"],
)
def test_html_hides_what_word_hides(style):
    document = read(f'<p>Pay in <span style="{style}">ten</span> sixty days.</p>')
    assert document.text == "Pay in sixty days." and "“ten”" in document.warnings[0]


@pytest.mark.parametrize("style", ["color:#ccc", "color:#fff;background:navy", "font-size:6pt"])
def test_faint_or_small_html_is_still_read(style):
    assert read(f'<p>Pay in <span style="{style}">ten</span> days.</p>').text == "Pay in ten days."


@pytest.mark.parametrize(
    ("font", "typed", "sign"), [("Symbol1", "³", "≥"), ("Marlett", "a", "✓"), ("Marlett", "r", "✗")]
)
def test_more_names_of_symbol_fonts(font, typed, sign):
    fonts = f'<w:rFonts w:ascii="{font}" w:hAnsi="{font}"/>'
    data = docx(f"<w:p>{run('Uptime ')}{run(typed, fonts)}{run(' 99%')}</w:p>")
    assert read(data).text == f"Uptime {sign} 99%"


def test_radio_buttons_that_lost_their_font_are_not_taken_for_bullets():
    document = read(f"\uf0a1 {FIRST}\n\n\uf0a4 {SECOND}")
    assert all(each.rstrip(".") in " ".join(doubted(document)) for each in (FIRST, SECOND))


def test_short_codes_in_markdown_are_boxes():
    document = read(f"- :white_large_square: {FIRST}\n- :white_check_mark: {SECOND}\n", ".md")
    assert FIRST in unchosen(document) and SECOND not in unchosen(document)


def test_true_and_false_before_options_are_boxes():
    def fill(book, sheet):
        sheet.write_row("A1", [False, FIRST])
        sheet.write_row("A2", [True, SECOND])

    assert texts(read(xlsx(fill)))[1:] == [f"☐ {FIRST}", f"☒ {SECOND}"]


def as_csv(*rows):
    return "\n".join(map(",".join, rows))


def as_workbook(*rows):
    return xlsx(lambda _, sheet: [sheet.write_row(at, 0, row) for at, row in enumerate(rows)])


@pytest.mark.parametrize("make", [as_csv, as_workbook])
def test_an_exported_response_keeps_each_answer_with_its_question(make):
    document = read(make(["Survey"], ["Name", FIRST, SECOND], ["Acme Ltd", "No", "Yes"]), ".csv")
    assert texts(document)[-3:] == ["Name | Acme Ltd", f"{FIRST} | No", f"{SECOND} | Yes"]
    assert FIRST in unchosen(document) and SECOND not in unchosen(document)


def test_a_questionnaire_of_one_row_is_not_turned():
    data = as_csv(["Statement", "Agreed?", "In place?"], [FIRST, "No", "No"])
    assert FIRST in unchosen(read(data, ".csv"))


def test_prose_that_is_named_csv_keeps_its_figures():
    text = "The Vendor pays, at most, $5,000 a year; no more."
    assert read(text, ".csv").text == text


def test_a_declared_latin_9_is_not_taken_for_latin_1():
    document = read('<meta charset="ISO-8859-15"><p>The fee is €5.'.encode("iso-8859-15"))
    assert (document.text, document.warnings) == ("The fee is €5.", ())


def cropped_in_rtf(cut):
    return rtf(rf"{{\pict\pngblip\picwgoal9000\pichgoal720\piccropr{cut} {printed(CLAUSE).hex()}}}")


def cropped_in_odt(cut):
    style = (
        '<style:style style:name="cut" style:family="graphic"><style:graphic-properties '
        f'fo:clip="rect(0pt, {cut / 20}pt, 0pt, 0pt)"/></style:style>'
    )
    frame = (
        '<draw:frame draw:style-name="cut" text:anchor-type="as-char" svg:width="9cm" '
        'svg:height="1cm"><draw:image xlink:href="a.png"/></draw:frame>'
    )
    return odt(f"<text:p>{frame}</text:p>", style, {"a.png": printed(CLAUSE)})


@pytest.mark.parametrize("make", [cropped_in_rtf, cropped_in_odt])
@pytest.mark.parametrize("cut", [0, 4500])
def test_the_words_of_a_cropped_picture_are_in_doubt(make, cut):
    document = read(make(cut))
    assert document.text == CLAUSE
    assert any("cropped" in each.reason for each in document.unsure) == bool(cut)


@pytest.mark.parametrize("characters", [0, 8])
def test_a_small_metafile_in_rtf_is_unread_if_it_draws_text(characters):
    wmf = b"\1\0\x09\0" + bytes(14) + struct.pack("<IHH12x", 10, 0x0521, characters)
    picture = rf"{{\pict\wmetafile8\picwgoal1500\pichgoal300 {wmf.hex()}}}"
    assert read(rtf(f"Report within {picture}.")).unread_objects == bool(characters)


@pytest.mark.parametrize(("bottom", "is_patch"), [(300, True), (3000, False)])
def test_a_patch_that_libreoffice_calls_wrapped_puts_its_line_in_doubt(bottom, is_patch):
    place = rf"\shpleft2600\shptop0\shpright4000\shpbottom{bottom}\shpwr2"
    document = read(rtf(rf"{CLAUSE}{{\shp{{\*\shpinst{place}{{\shptxt one year}}}}}}\par"))
    assert (CLAUSE.rstrip(".") in " ".join(doubted(document))) == is_patch


@pytest.mark.parametrize(("layer", "covers"), [(251659264, True), (-251657216, False)])
def test_a_shape_in_a_page_that_word_saved_puts_its_paragraph_in_doubt(layer, covers):
    shape = (
        f"<![if !vml]><span style='mso-ignore:vglayout;position:absolute;z-index:{layer};"
        "margin-left:0px;margin-top:9px;width:267px;height:2px'>"
        '<img width=267 height=2 src="a_files/image001.png"></span><![endif]>'
    )
    document = read(f"<html><body><p>{FIRST}</p><p>{shape}{CLAUSE}</p>")
    assert [each.rstrip(".") for each in doubted(document)] == [CLAUSE.rstrip(".")] * covers


def test_a_fragment_of_html_with_only_inline_tags_is_html():
    assert read("Pay in <s>ten</s> sixty days.", ".html").text == "Pay in sixty days."


def test_an_imported_archive_is_read_though_it_names_a_sender():
    page = f"From: bo@b.example\nMIME-Version: 1.0\nContent-Type: text/html\n\n<p>{CLAUSE}</p>"
    assert read(page, ".mht").text == CLAUSE


@pytest.mark.parametrize("mark", ["*", "†", "(1)"])
def test_a_typed_mark_between_a_figure_and_its_unit_is_dropped(mark):
    kept = "Under clause 4(1) days count for 2 (two) years*."
    assert read(f"Report within 72{mark} hours. {kept}").text == f"Report within 72 hours. {kept}"
