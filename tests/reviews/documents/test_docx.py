import pytest

from paraph.reviews.documents import limits
from paraph.reviews.documents.extraction import Unreadable
from tests.reviews.documents.samples import cited, docx, para, quotes, read, run


def level(depth, format_, text, start=1, more=""):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="{start}"/><w:numFmt w:val="{format_}"/>'
        f'<w:lvlText w:val="{text}"/>{more}</w:lvl>'
    )


def numbering(*levels):
    """List 1, list 2 that counts on from it, and list 3 that starts again."""
    abstract = '<w:abstractNumId w:val="7"/>'
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    return (
        f'<w:abstractNum w:abstractNumId="7">{"".join(levels)}</w:abstractNum>'
        f'<w:num w:numId="1">{abstract}</w:num><w:num w:numId="2">{abstract}</w:num>'
        f'<w:num w:numId="3">{abstract}{restart}</w:num>'
    )


def item(text, depth=0, list_=1, more=""):
    place = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_}"/></w:numPr>'
    return para(text, properties=place + more)


def row(*cells, properties=""):
    return (
        f"<w:tr><w:trPr>{properties}</w:trPr>{''.join(f'<w:tc>{c}</w:tc>' for c in cells)}</w:tr>"
    )


SIMPLE = numbering(level(0, "decimal", "%1."))
DELETED_MARK = "<w:rPr><w:del/></w:rPr>"


def test_a_tracked_not_is_read_and_warned_of():
    struck = "<w:del><w:r><w:delText>freely </w:delText></w:r></w:del>"
    document = read(
        docx(para("Staff may ", f"<w:ins>{run('not ')}</w:ins>", struck, "copy plans."))
    )
    assert document.text == "Staff may not copy plans."
    assert "tracked changes (1 insertion, 1 deletion)" in document.warnings[0]


def test_moved_text_is_read_once_in_its_new_place():
    moved = run("Plans are secret.")
    body = (
        para(f"<w:moveFrom>{moved}</w:moveFrom>")
        + para("Law.")
        + para(f"<w:moveTo>{moved}</w:moveTo>")
    )
    assert quotes(read(docx(body))) == ["Law.", "Plans are secret."]


def test_a_deleted_clause_gives_up_its_number():
    deleted = item(f"<w:del>{run('Gone.')}</w:del>", more=DELETED_MARK)
    document = read(docx(item("Use.") + deleted + item("Law."), numbering=SIMPLE))
    assert quotes(document) == ["1. Use.", "2. Law."]


def test_a_deleted_paragraph_mark_joins_two_paragraphs():
    body = para("Staff may ", properties=DELETED_MARK) + para("copy plans.")
    assert read(docx(body)).text == "Staff may copy plans."


def test_a_clause_is_cited_as_word_shows_it():
    levels = numbering(
        level(0, "decimal", "%1.", 12),
        level(1, "decimal", "%1.%2"),
        level(2, "lowerLetter", "(%3)"),
    )
    depths = [0, 1, 2, 1, 1, 2]
    body = "".join(item("Some words.", depth) for depth in depths) + item("keep no copy.", 2)
    evidence = cited(read(docx(body, numbering=levels)), "keep no copy")
    assert (evidence.quote, evidence.clause) == ("(b) keep no copy.", "12.3(b)")


def test_numbers_come_through_styles():
    styles = (
        '<w:style w:styleId="One"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
        '<w:style w:styleId="Two"><w:basedOn w:val="One"/></w:style>'
    )
    tied = '<w:pStyle w:val="Two"/>'
    levels = numbering(
        level(0, "upperRoman", "Article %1"),
        level(1, "decimalZero", "%1.%2", more=tied + "<w:isLgl/>"),
    )
    body = para("Use", properties='<w:pStyle w:val="One"/>') + para(
        "Plans are secret.", properties=tied
    )
    body += item("Unnumbered.", list_=0, more=tied)
    document = read(docx(body, numbering=levels, styles=styles))
    assert quotes(document) == ["Article I Use", "1.01 Plans are secret.", "Unnumbered."]


def test_lists_count_on_from_one_another_unless_restarted():
    body = "".join(item("Words.", list_=list_) for list_ in (1, 2, 3, 3))
    assert [quote[0] for quote in quotes(read(docx(body, numbering=SIMPLE)))] == list("1212")


def test_an_empty_paragraph_that_ends_a_section_takes_no_number():
    body = item("", more="<w:sectPr/>") + item("Use.")
    assert read(docx(body, numbering=SIMPLE)).text == "1. Use."


def test_tables_and_content_controls_are_read():
    control = f"<w:sdt><w:sdtPr/><w:sdtContent>{para('Two years')}</w:sdtContent></w:sdt>"
    rows = row(para("Term"), control) + row(para("Gone"), properties="<w:del/>")
    rows += row(para("7.1"), para("Plans are secret."))
    assert quotes(read(docx(f"<w:tbl>{rows}</w:tbl>"))) == [
        "Term | Two years",
        "7.1 Plans are secret.",
    ]


def test_wording_only_in_a_header_footer_footnote_or_text_box_is_found_once():
    box = f"<w:txbxContent>{para('In a box.')}</w:txbxContent>"
    drawing = (
        f"<w:r><mc:AlternateContent><mc:Choice><w:drawing>{box}</w:drawing></mc:Choice>"
        f"<mc:Fallback><w:pict>{box}</w:pict></mc:Fallback></mc:AlternateContent></w:r>"
    )
    note = '<w:r><w:footnoteReference w:id="{}"/></w:r>'
    body = para(
        "3. Plans", note.format(1), f"<w:del>{note.format(2)}</w:del>", drawing, " are secret."
    )
    body += (
        '<w:sectPr><w:headerReference r:id="header"/><w:footerReference r:id="footer"/></w:sectPr>'
    )
    notes = "".join(f'<w:footnote w:id="{n}">{para(f"In note {n}.")}</w:footnote>' for n in (1, 2))
    document = read(
        docx(body, footnotes=notes, header=para("On top."), footer=para("Below.") + para("Page 1"))
    )
    assert quotes(document) == [
        "3. Plans are secret.",
        "In a box.",
        "In note 1.",
        "On top.",
        "Below.",
    ]
    assert cited(document, "Below").clause is None


@pytest.mark.parametrize(
    ("properties", "flag"),
    [
        ("<w:vanish/>", "Hidden"),
        ('<w:rStyle w:val="Ghost"/>', "Hidden"),
        ('<w:color w:val="FFFFFF"/>', "Hidden"),
        ('<w:sz w:val="2"/>', "Hidden"),
        ("<w:strike/>", "Struck-out"),
    ],
)
def test_unseen_text_is_flagged_and_is_not_a_term(properties, flag):
    styles = '<w:style w:styleId="Ghost"><w:rPr><w:vanish/></w:rPr></w:style>'
    document = read(docx(para("Staff may ", run("never ", properties), "copy."), styles=styles))
    assert document.text == "Staff may copy."
    assert document.warnings[0].startswith(flag)


@pytest.mark.parametrize(
    "properties", ['<w:vanish w:val="0"/>', '<w:color w:val="FFFFFF"/><w:shd w:fill="000080"/>']
)
def test_text_that_does_show_is_kept(properties):
    assert read(docx(para(run("Key terms", properties)))).text == "Key terms"


def test_comments_are_flagged_and_field_codes_are_not_text():
    code = "<w:r><w:instrText>REF _Ref1</w:instrText></w:r>"
    comment = f"<w:comment>{para('Drop this.')}</w:comment>"
    document = read(docx(para("See clause ", code, "4."), comments=comment))
    assert document.text == "See clause 4."
    assert "1 comment" in document.warnings[0]


def test_a_pasted_scan_is_warned_of_and_a_logo_is_not():
    def with_picture(inches):
        size = f'<extent cx="{inches * 914400}" cy="{inches * 914400}"/>'
        return read(docx(para("Annex", f"<w:r><w:drawing>{size}<blip/></w:drawing></w:r>")))

    assert "OCR" in with_picture(7).warnings[0]
    assert with_picture(2).warnings == ()


def test_a_document_that_unpacks_too_far_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MEGABYTE)
    with pytest.raises(Unreadable, match="1 MB unpacked"):
        read(docx(para("a" * limits.MEGABYTE)))
