import struct

import pytest
from PIL import Image, ImageDraw

from tests.reviews.documents.samples import para, read, run
from tests.reviews.documents.word_samples import (
    blip,
    doubted,
    drawing,
    field,
    instruction,
    links,
    png,
    shape,
    table,
    word,
)

LAW = para("The law is that of Ohio.")
RAISED = '<w:vertAlign w:val="superscript"/>'
WINGDINGS = '<w:rFonts w:ascii="Wingdings" w:hAnsi="Wingdings"/>'
ENTRIES = '<w:listEntry w:val="may"/><w:listEntry w:val="must not"/>'
ITEMS = '<w:listItem w:displayText="may" w:value="y"/>'
ITEMS += '<w:listItem w:displayText="must not" w:value="n"/>'
BOUND = """<w:dataBinding w:prefixMappings="xmlns:d='urn:d'" w:xpath="/d:form[1]/d:copy[1]"/>"""
STYLES = (
    '<w:style w:styleId="Signs"><w:rPr><w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/></w:rPr>'
    '</w:style><w:style w:styleId="More"><w:basedOn w:val="Signs"/></w:style>'
    f'<w:style w:styleId="Mark"><w:rPr>{RAISED}</w:rPr></w:style>'
)


def form(kind, settings, result=None):
    code = {"ddList": "FORMDROPDOWN", "checkBox": "FORMCHECKBOX", "textInput": "FORMTEXT"}[kind]
    return field(code, result, f"<w:ffData><w:{kind}>{settings}</w:{kind}></w:ffData>")


def control(settings, content):
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def check_box(checked, content, on="2612", off="2610"):
    states = f'<w14:checkedState w14:val="{on}"/><w14:uncheckedState w14:val="{off}"/>'
    return control(
        f'<w14:checkbox><w14:checked w14:val="{checked}"/>{states}</w14:checkbox>', content
    )


def sym(font, code):
    return f'<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>'


def sentence(middle, **parts):
    return read(
        word(LAW + para("Staff ", middle, " copy plans.") + LAW.replace("Ohio", "Utah"), **parts)
    )


def middle_of(document):
    return document.text.split("\n\n")[1].removeprefix("Staff ").removesuffix("copy plans.").strip()


SURE = {
    "drop-down": (form("ddList", f'<w:result w:val="1"/>{ENTRIES}'), "must not"),
    "drop-down's default": (form("ddList", f'<w:default w:val="1"/>{ENTRIES}'), "must not"),
    "drop-down's first entry": (form("ddList", ENTRIES), "may"),
    "drop-down with a stale result": (
        form("ddList", f'<w:result w:val="1"/>{ENTRIES}', "may"),
        "must not",
    ),
    "box": (form("checkBox", '<w:default w:val="0"/><w:checked/>', ""), "☒"),
    "cleared box": (form("checkBox", '<w:default w:val="1"/><w:checked w:val="0"/>'), "☐"),
    "text field": (form("textInput", '<w:default w:val="may"/>', "never"), "never"),
    "text field's default": (form("textInput", '<w:default w:val="may"/>'), "may"),
    "control's box": (check_box(1, run("☒")), "☒"),
    "box as letters": (check_box(0, run("N"), on="0059", off="004E"), "☐"),
    "box as a symbol": (check_box(1, sym("Wingdings", "F0FC"), on="00FC", off="006F"), "☒"),
    "box without a glyph": (check_box(1, ""), "☒"),
    "control's list": (control(f"<w:dropDownList>{ITEMS}</w:dropDownList>", run("may")), "may"),
    "typed in a combo box": (control(f"<w:comboBox>{ITEMS}</w:comboBox>", run("can")), "can"),
    "entry still marked as a prompt": (
        control(f"<w:showingPlcHdr/><w:comboBox>{ITEMS}</w:comboBox>", run("must not")),
        "must not",
    ),
    "date": (control('<w:date w:fullDate="2030-01-02T00:00:00Z"/>', run("2 Jan")), "2 Jan"),
    "w:sym": (sym("Symbol", "F0A3") + sym("Wingdings 2", "0052"), "≤☒"),
    "w:sym in an ordinary font": (sym("Segoe UI Symbol", "2610"), "☐"),
    "symbol font": (run("þo\uf0a8", WINGDINGS), "☒ ☐ ☐"),
    "symbol font by style": (run("³\uf0a3", '<w:rStyle w:val="More"/>'), "≥≤"),
    "theme font over that style": (
        run("may", '<w:rStyle w:val="More"/><w:rFonts w:asciiTheme="minorHAnsi"/>'),
        "may",
    ),
    "SYMBOL field": (field(r'SYMBOL 163 \f "Symbol" \s 12'), "≤"),
    "simple field": (r'<w:fldSimple w:instr="SYMBOL 0xFE \f Wingdings"/>', "☒"),
    "button": (field(instruction("MACROBUTTON Toggle ") + sym("Wingdings", "F0A8")), "☐"),
    "button around a field": (
        field(instruction("MACROBUTTON Toggle ") + field(r"SYMBOL 254 \f Wingdings")),
        "☒",
    ),
    "overprinted box": (field(r"EQ \o\ac(□,X)"), "☒"),
    "nested IF": (
        field(instruction("IF ") + field("MERGEFIELD a", "1") + run('= 2 "may" "never"'), "never"),
        "never",
    ),
    "field that never ends": ('<w:r><w:fldChar w:fldCharType="begin"/></w:r>' + run("may"), "may"),
    "mark": (run("72") + run("1", RAISED) + run("2", RAISED), "72"),
    "mark by style": (run("72") + run("a", '<w:rStyle w:val="Mark"/>'), "72"),
    "mark by position": (run("72") + run("1", '<w:position w:val="6"/><w:sz w:val="14"/>'), "72"),
    "shifted figure": (run("in ") + run("72", '<w:position w:val="4"/>'), "in 72"),
    "ordinal and area": (run("1") + run("st", RAISED) + run(" 9 m") + run("2", RAISED), "1st 9 m²"),
    "custom mark": (
        run("72")
        + '<w:r><w:footnoteReference w:customMarkFollows="1"/><w:t>7</w:t></w:r>'
        + run(" 8"),
        "72 8",
    ),
    "custom mark in its own run": (
        run("72") + '<w:r><w:footnoteReference w:customMarkFollows="1"/></w:r>' + run("7"),
        "72",
    ),
    "NOTEREF as a mark": (run("72") + field(r"NOTEREF _Ref1 \f \h", "3"), "72"),
    "NOTEREF as a number": (run("note ") + field(r"NOTEREF _Ref1 \h", "3"), "note 3"),
    "equation": ("<m:oMath><m:e><m:t>10</m:t></m:e><m:sup><m:t>6</m:t></m:sup></m:oMath>", "10^6"),
    "drawn box": (drawing(shape(), 10, 10), "☐"),
    "drawn box with a cross": (drawing(shape(text="X"), 14, 14), "☒"),
}


@pytest.mark.parametrize("name", SURE)
def test_a_field_control_or_sign_reads_as_it_shows(name):
    xml, shown = SURE[name]
    document = sentence(xml, styles=STYLES)
    assert (middle_of(document), document.unsure) == (shown, ())


UNSURE = {
    "prompt": (
        control("<w:showingPlcHdr/>", run("may or may not", '<w:rStyle w:val="PlaceholderText"/>')),
        "_____",
    ),
    "list's prompt": (
        control(
            f"<w:showingPlcHdr/><w:dropDownList>{ITEMS}</w:dropDownList>", run("Choose an item.")
        ),
        "_____",
    ),
    "empty list": (control(f"<w:dropDownList>{ITEMS}</w:dropDownList>", ""), "_____"),
    "box against its state": (check_box(0, run("☒")), "☒"),
    "drop-down out of range": (form("ddList", f'<w:result w:val="7"/>{ENTRIES}'), ""),
    "box without data": (field("FORMCHECKBOX"), ""),
    "unknown symbol font": (sym("House Signs", "F0A3"), "\ufffd"),
    "drawn tick": (drawing(shape("freeform"), 10, 10), ""),
    "missing small picture": (drawing(blip(), 10, 10), ""),
}


@pytest.mark.parametrize("name", UNSURE)
def test_what_cannot_be_told_puts_only_its_paragraph_in_doubt(name):
    xml, shown = UNSURE[name]
    document = sentence(xml)
    assert middle_of(document) == shown
    assert doubted(document) == [document.text.split("\n\n")[1]]


@pytest.mark.parametrize(("saved", "doubts"), [("must not", 0), ("may", 1)])
def test_a_bound_control_shows_its_stored_value(saved, doubts):
    bound = control(f"{BOUND}<w:dropDownList>{ITEMS}</w:dropDownList>", run(saved))
    document = sentence(bound, customXml=b'<form xmlns="urn:d"><copy>n</copy></form>')
    assert (middle_of(document), len(document.unsure)) == ("must not", doubts)


def active_x(class_id, saved):
    """`saved` is the control's properties as XML, or else as bytes."""
    more = {"word/_rels/control.rels": links(state="state.bin")}
    if isinstance(saved, bytes):
        more["word/state.bin"], saved = bytes(16) + saved, ""
    part = (
        f'<ocx classid="{{{class_id}-EC42-11CE-9E0D-00AA006002F3}}" r:id="state" xmlns:r='
        f'"http://schemas.openxmlformats.org/officeDocument/2006/relationships">{saved}</ocx>'
    )
    holder = '<w:r><w:object><v:shape/><w:control r:id="control"/></w:object></w:r>'
    return sentence(holder, more=more, control=part.encode())


def morph_data(value, caption):
    """It has a display style, a size, a value of one-byte characters and a UTF-16 caption."""
    mask, caption = 1 << 6 | 1 << 8 | 1 << 22 | 1 << 23 | 1 << 31, caption.encode("utf-16-le")
    data = struct.pack("<QB3xII8x4s", mask, 4, 1 << 31 | len(value), len(caption), value) + caption
    return struct.pack("<HH", 0x200, len(data)) + data


@pytest.mark.parametrize(
    ("class_id", "saved", "shown"),
    [
        ("8BD21D40", morph_data(b"1", "may “not”"), "☒ may “not”"),
        ("8BD21D50", morph_data(b"0", "may"), "☐ may"),
        ("8BD21D30", morph_data(b"must", ""), "must"),
        ("8BD21D40", '<ocxPr name="Value" value="1"/><ocxPr name="Caption" value="may"/>', "☒ may"),
    ],
)
def test_an_activex_control_gives_its_state_and_caption(class_id, saved, shown):
    document = active_x(class_id, saved)
    assert (middle_of(document), document.unsure, document.unread_objects) == (shown, (), 0)


@pytest.mark.parametrize("saved", [morph_data(b"", "may"), morph_data(b"1", "may")[:-3], b"?"])
def test_an_activex_control_without_a_clear_state_is_unread(saved):
    document = active_x("8BD21D40", saved)
    assert (doubted(document), document.unread_objects) == (["Staff copy plans."], 1)


def test_an_activex_list_that_stores_no_choice_is_unread():
    assert doubted(active_x("8BD21D20", morph_data(b"", ""))) == ["Staff copy plans."]


@pytest.mark.parametrize(
    ("bullets", "shown"), [("\uf0a8\uf0fe", "☐☒"), ("\uf0fc\uf0a7", "••"), ("\uf0fc\uf0fb", "✓✗")]
)
def test_a_bullet_may_be_a_box(bullets, shown):
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:numFmt w:val="bullet"/><w:lvlText w:val="{bullet}"/>'
        f"<w:rPr>{WINGDINGS}</w:rPr></w:lvl>"
        for depth, bullet in enumerate(bullets)
    )
    numbering = f'<w:abstractNum w:abstractNumId="1">{levels}</w:abstractNum>'
    numbering += '<w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>'
    place = '<w:numPr><w:ilvl w:val="{}"/><w:numId w:val="1"/></w:numPr>'
    body = "".join(para("Copy.", properties=place.format(depth)) for depth in (0, 1))
    assert read(word(body, numbering=numbering)).text == "{} Copy.\n\n{} Copy.".format(*shown)


@pytest.mark.parametrize(("strokes", "shown"), [([], "☐"), ([(8, 8, 24, 24), (8, 24, 24, 8)], "☒")])
def test_a_small_picture_of_a_box_is_a_box(strokes, shown):
    image = Image.new("RGBA", (32, 32))
    ImageDraw.Draw(image).rectangle((2, 2, 29, 29), outline="black", width=2)
    for stroke in strokes:
        ImageDraw.Draw(image).line(stroke, "black", 3)
    assert middle_of(sentence(drawing(blip(), 12, 12), image=png(image))) == shown


def test_each_option_on_its_own_line_is_a_paragraph():
    options = check_box(0, run("☐")), "staff may copy<w:br/>", check_box(1, run("☒")), "no one may"
    body = para(*options).replace("<w:br/></w:t>", "</w:t><w:br/>")
    assert read(word(body)).text == "☐ staff may copy\n\n☒ no one may"


def test_a_mark_stays_under_its_heading_past_merged_and_skipped_cells():
    wide = '<w:tcPr><w:gridSpan w:val="2"/></w:tcPr>'
    starts, continues = (
        '<w:tcPr><w:vMerge w:val="restart"/></w:tcPr>',
        "<w:tcPr><w:vMerge/></w:tcPr>",
    )
    body = table(
        [wide + para("Question"), "Yes", "No"],
        ["A", "Are plans kept?", "X", ""],
        [wide + para("Are plans copied?"), "", starts + para("X")],
        ['<w:trPr><w:gridBefore w:val="1"/></w:trPr>', "Are plans sold?", "", continues + para()],
    )
    rows = read(word(body)).text.split("\n\n")[1:]
    assert [row.split(" | ")[-1].split(":")[0] for row in rows] == ["Yes", "No", "No"]


def test_an_unread_mark_in_a_cell_puts_its_row_in_doubt():
    tick = drawing(shape("freeform"), 10, 10)
    body = table(["Plans are kept.", "Always", tick], ["Plans are sold.", "Never", ""])
    assert doubted(read(word(body))) == ["Plans are kept. | Always"]


def test_page_and_line_numbers_in_frames_are_left_out():
    frame = '<w:framePr w:wrap="around" w:x="400"/>'
    body = "".join(para(str(n), properties=frame) + para("Keep plans.") for n in (5, 10, 15))
    body += para("Page ", field("PAGE", "2"), properties=frame)
    body += para(drawing(shape(text="1 2 3 4"), 20, 600, at=(-40, 0)))
    assert read(word(body)).text == "\n\n".join(["Keep plans."] * 3)


def test_a_figure_in_a_frame_and_a_drop_cap_are_kept():
    body = para("30", properties="<w:framePr/>")
    body += para("N", properties='<w:framePr w:dropCap="drop"/>') + para("o copies.")
    assert read(word(body)).text == "30\n\nNo copies."
