import base64
import struct

import pytest

from paraph.reviews.documents.extraction import Unreadable
from tests.reviews.documents.samples import archive, para, read, run
from tests.reviews.documents.word_samples import (
    VML,
    field,
    flat_opc,
    links,
    printed,
    vml,
    word_parts,
)

CLAUSE = "The café’s “plans” cost €30."
RIDER = "The supplier must not sell any plans."


def word_2003(body, before=""):
    return (
        '<?mso-application progid="Word.Document"?>\n<w:wordDocument '
        f'xmlns:w="http://schemas.microsoft.com/office/word/2003/wordml" {VML} '
        'xmlns:wx="http://schemas.microsoft.com/office/word/2003/auxHint" '
        f'xmlns:aml="http://schemas.microsoft.com/aml/2001/core">{before}'
        f"<w:body><wx:sect>{body}</wx:sect></w:body></w:wordDocument>"
    )


@pytest.mark.parametrize(
    "xml", [word_2003(para(CLAUSE)), flat_opc(word_parts(para(CLAUSE)))], ids=["2003", "OPC"]
)
@pytest.mark.parametrize(
    ("declared", "encoding"),
    [
        ("UTF-8", "utf-8-sig"),
        ("UTF-16", "utf-16"),
        ("UTF-8", "utf-16-be"),
        ("UTF-16", "utf-8"),
        ("UTF-8", "cp1252"),
        ("windows-1250", "cp1250"),
    ],
)
def test_word_xml_is_read_in_any_encoding(xml, declared, encoding):
    saved = f'\r\n<?xml version="1.0" encoding="{declared}"?>\r\n<!-- Made by a tool -->{xml}'
    document = read(saved.encode(encoding), ".doc")
    assert (document.format, document.text) == ("docx", CLAUSE)


def test_flat_opc_has_every_part_of_its_docx():
    body = para(run("Gone.", '<w:rStyle w:val="Ghost"/>'), CLAUSE) + '<w:altChunk r:id="chunk"/>'
    styles = '<w:style w:styleId="Ghost"><w:rPr><w:vanish/></w:rPr></w:style>'
    parts = word_parts(body, styles=styles, chunk=RIDER.encode())
    assert read(flat_opc(parts)) == read(archive(parts))
    assert read(flat_opc(parts)).text == f"{CLAUSE}\n\n{RIDER}"


def test_word_2003_has_numbers_changes_notes_and_headers():
    def change(kind, content):
        return (
            f'<aml:annotation w:type="Word.{kind}"><aml:content>{content}</aml:content>'
            "</aml:annotation>"
        )

    lists = (
        '<w:lists><w:listDef w:listDefId="0"><w:lvl w:ilvl="0"><w:start w:val="2"/>'
        '<w:nfc w:val="4"/><w:lvlText w:val="(%1)"/></w:lvl></w:listDef>'
        '<w:list w:ilfo="1"><w:ilst w:val="0"/></w:list></w:lists>'
    )
    body = para(
        "Uptime is ",
        change("Deletion", run("not ")),
        change("Insertion", run("³", '<w:rFonts w:h-ansi="Symbol"/>')),
        " 99",
        f"<w:r><w:footnote>{para('Each month.')}</w:footnote></w:r>",
        f"<w:r>{change('Comment', para('Too high.'))}</w:r>",
        "%.",
        properties='<w:listPr><w:ilvl w:val="0"/><w:ilfo w:val="1"/><wx:t/></w:listPr>',
    )
    document = read(word_2003(f"{body}<w:sectPr><w:hdr>{para('Draft')}</w:hdr></w:sectPr>", lists))
    assert document.text == "(b) Uptime is ≥ 99%.\n\nEach month.\n\nDraft"
    assert "1 insertion, 1 deletion" in document.warnings[0]
    assert "1 comment" in document.warnings[1]


def form_data(kind, result, default=0, entries=()):
    def string(text):
        return struct.pack("<H", len(text)) + text.encode("utf-16-le")

    data = struct.pack("<IHHH", 0xFFFFFFFF, kind | result << 2, 0, 20) + string("Name") + bytes(2)
    data += struct.pack("<H", default) + bytes(20)
    if entries:
        data += struct.pack("<HHH", 0xFFFF, len(entries), 0) + b"".join(map(string, entries))
    return f"<w:fldData>{base64.b64encode(data).decode()}</w:fldData>"


def test_word_2003_has_form_fields():
    body = para(
        field("FORMCHECKBOX", data=form_data(1, 25, default=1)),
        "Staff ",
        field("FORMDROPDOWN", data=form_data(2, 1, entries=["may", "must not"])),
        " copy ",
        field("FORMCHECKBOX", data=form_data(1, 0, default=1)),
    )
    assert read(word_2003(body)).text == "☒ Staff must not copy ☐"


def test_word_2003_has_pictures():
    data = base64.encodebytes(printed(RIDER)).decode()
    picture = vml(
        f'<w:binData w:name="wordml://1.png">{data}</w:binData>'
        '<v:shape style="width:400pt;height:36pt"><v:imagedata src="wordml://1.png"/></v:shape>'
    )
    assert read(word_2003(para(picture))).text == RIDER


def test_a_strict_document_with_another_main_part_is_read():
    xml = word_parts(para(run("Tiny.", '<w:sz w:val="1pt"/>'), CLAUSE))[
        "word/document.xml"
    ].replace(
        "schemas.openxmlformats.org/wordprocessingml/2006", "purl.oclc.org/ooxml/wordprocessingml"
    )
    parts = {"_rels/.rels": links(officeDocument="/word/My%20Text.xml"), "word/My Text.xml": xml}
    assert read(archive(parts), ".dotx").text == CLAUSE


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        (word_2003(para(CLAUSE))[:-9], "damaged Word XML"),
        ('<!DOCTYPE w:wordDocument SYSTEM "a.dtd">' + word_2003(para(CLAUSE)), "damaged Word XML"),
        (flat_opc({"ppt/presentation.xml": "<a/>"}), "holds no Word document"),
        ('<?xml version="1.0"?><order>Plans</order>', "XML file"),
    ],
)
def test_other_xml_is_refused_with_the_cause(xml, cause):
    with pytest.raises(Unreadable, match=cause):
        read(xml)
