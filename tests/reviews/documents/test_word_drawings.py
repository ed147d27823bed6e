import struct

import pytest
from PIL import Image

from paraph.reviews.documents import limits
from paraph.reviews.documents.extraction import Unreadable
from tests.reviews.documents.samples import lines, para, pdf, read, run
from tests.reviews.documents.word_samples import (
    blip,
    doubted,
    drawing,
    links,
    ole_file,
    png,
    printed,
    shape,
    table,
    vml,
    word,
)

FIRST, CLAUSE, LAST = (
    "The law is that of Ohio.",
    "Staff report a loss within 24 hours.",
    "Fees are due.",
)
RIDER = "The supplier must not sell any plans."
SPACED = '<w:spacing w:after="160"/>'
LINE = shape("line")


def contract(anchored, **parts):
    texts = [(FIRST,), (anchored, CLAUSE), (LAST,)]
    return read(word("".join(para(*each, properties=SPACED) for each in texts), **parts))


OVER_THE_CLAUSE = {
    "line": drawing(LINE, 200, 0, at=(0, 6)),
    "line behind the text": drawing(LINE, 200, 0, at=(0, 6), behind=1),
    "white box": drawing(shape(fill="FFFFFF"), 50, 13, at=(120, 0)),
    "text box": drawing(shape(fill="FFFFFF", text="30 days"), 50, 13, at=(120, 0)),
    "ring": drawing(shape("ellipse"), 50, 14, at=(120, 0)),
    "small tick": drawing(shape("freeform"), 9, 9, at=(-15, 1)),
    "ink": drawing("<w14:contentPart/>", 90, 8, at=(20, 2)),
    "VML line": vml('<v:line style="position:absolute" from="0,6pt" to="200pt,6pt"/>'),
    "VML box": vml('<v:rect style="position:absolute;margin-left:1in;width:50pt;height:13pt"/>'),
}


@pytest.mark.parametrize("name", OVER_THE_CLAUSE)
def test_a_shape_over_a_clause_puts_it_in_doubt(name):
    assert doubted(contract(OVER_THE_CLAUSE[name])) == [CLAUSE]


def test_a_line_may_lie_on_another_paragraph_than_its_anchor():
    assert doubted(contract(drawing(LINE, 200, 0, at=(0, 26)))) == [LAST]
    assert CLAUSE in doubted(contract(drawing(LINE, 200, 0, at=(0, 98), origin="page")))


BESIDE_THE_CLAUSE = {
    "underline": drawing(LINE, 200, 0, at=(0, 11)),
    "rule below": drawing(LINE, 460, 0, at=(0, 16)),
    "blank after the words": drawing(LINE, 100, 0, at=(330, 6)),
    "change bar": drawing(LINE, 0, 40, at=(5, 0)),
    "rule in the page's foot": drawing(LINE, 460, 0, at=(0, 750), origin="page"),
    "art behind the text": drawing(shape(fill="DDEEFF"), 400, 300, at=(0, 0), behind=1),
    "box that text flows around": drawing(
        shape(fill="DDEEFF"), 90, 90, at=(0, 0), wrap="wrapSquare"
    ),
    "hidden shape": drawing(f'<wp:docPr hidden="1"/>{LINE}', 200, 0, at=(0, 6)),
    "band at the page's foot": vml(
        '<v:rect style="position:absolute;width:600pt;height:30pt;mso-position-vertical:bottom;'
        'mso-position-vertical-relative:page"/>'
    ),
    "frame": drawing(shape(), 400, 60, at=(-5, -5)),
    "inline rule": vml('<v:rect style="width:0;height:1.5pt" o:hr="t"/>'),
}


@pytest.mark.parametrize("name", BESIDE_THE_CLAUSE)
def test_rules_and_art_raise_no_doubt(name):
    assert contract(BESIDE_THE_CLAUSE[name]).unsure == ()


def test_signature_lines_and_cover_art_raise_no_doubt():
    art = drawing(shape(fill="003366"), 460, 500, at=(0, 0))
    cover = para(art, run("Supply Terms", '<w:sz w:val="56"/>'), '<w:r><w:br w:type="page"/></w:r>')
    signing = para(drawing(LINE, 200, 0, at=(30, 7)), "Signature:")
    assert read(word(cover + para(CLAUSE) + signing)).unsure == ()


def test_a_cell_that_is_crossed_through_puts_its_row_in_doubt():
    crossed = '<w:tcPr><w:tcBorders><w:tl2br w:val="single"/></w:tcBorders></w:tcPr>'
    assert doubted(read(word(table([crossed + para(CLAUSE)], [LAST])))) == [CLAUSE]


def test_a_line_is_found_on_a_last_line_that_only_a_wide_font_makes():
    clause = " ".join([CLAUSE] * 5)
    assert doubted(read(word(para(drawing(LINE, 50, 0, at=(0, 30)), clause)))) == [clause]


def test_a_floating_tick_in_a_table_puts_its_row_in_doubt():
    tick = drawing(shape(text="X"), 12, 11, at=(5, 0))
    body = table([CLAUSE, tick, ""], [LAST, "", ""])
    assert doubted(read(word(body))) == [CLAUSE]


@pytest.mark.parametrize(
    ("settings", "cell", "hidden"),
    [
        ('<w:color w:val="000080"/>', "000080", True),
        ('<w:color w:val="FFFF00"/><w:highlight w:val="yellow"/>', "auto", True),
        ('<w:highlight w:val="black"/>', "auto", True),
        ('<w:color w:val="FEFEFE"/>', "auto", True),
        ('<w:color w:val="FFFFFF"/><w:shd w:fill="FFFFFF"/>', "000080", True),
        ('<w:color w:val="FFFFFF"/>', "000080", False),
        ("", "000000", False),
    ],
)
def test_text_in_the_colour_of_its_background_is_hidden(settings, cell, hidden):
    shaded = f'<w:tcPr><w:shd w:val="clear" w:fill="{cell}"/></w:tcPr>'
    document = read(word(para(FIRST) + table([shaded + para(run(RIDER, settings))])))
    assert (RIDER not in document.text, bool(document.warnings)) == (hidden, hidden)


IN_VML = '<v:shape style="width:400pt;height:36pt"><v:imagedata r:id="image" {}/></v:shape>'


@pytest.mark.parametrize(
    "picture",
    [
        drawing(blip(crop='t="50000"'), 400, 36),
        drawing(
            "<wgp>" + blip(crop='t="50%"') + "</wgp>", 400, 36, at=(0, 0), wrap="wrapTopAndBottom"
        ),
        vml(IN_VML.format('croptop="32768f"')),
    ],
    ids=["inline", "floating group", "VML"],
)
def test_a_clause_pasted_as_a_picture_is_read_in_place_as_cropped(picture):
    body = para(FIRST) + table([picture]) + para(LAST)
    document = read(word(body, image=printed("This line was cut from the picture.", RIDER)))
    assert document.text.split("\n\n") == [FIRST, RIDER, LAST]
    assert [document.text[each.start : each.end] for each in document.recognised] == [RIDER[:-1]]
    assert document.unread_objects == 0


def test_a_document_of_scans_alone_is_read_with_the_picture_in_its_header():
    body = para(drawing(blip(), 460, 600))
    body += '<w:sectPr><w:headerReference r:id="header"/></w:sectPr>'
    more = {"word/_rels/header.rels": links(image="top.png"), "word/top.png": printed(RIDER)}
    scan = word(body, more, image=printed(CLAUSE), header=para(drawing(blip(), 400, 36)))
    assert read(scan).text == f"{CLAUSE}\n\n{RIDER}"


def test_a_logo_is_nothing_but_a_picture_in_a_sentence_is_doubted():
    logo = png(Image.new("L", (300, 60), "navy"))
    body = para(drawing(blip(), 150, 30)) + para("Report within ", drawing(blip(), 50, 12), ".")
    document = read(word(body + para(LAST), image=logo))
    assert (doubted(document), document.unread_objects) == (["Report within ."], 0)


def emf(characters):
    header = struct.pack("<II32x4s44x", 1, 88, b" EMF")
    return header + (struct.pack("<II36xI32x", 84, 80, characters) if characters else b"")


@pytest.mark.parametrize(
    ("content", "image", "unread"),
    [
        (blip(), emf(40), 1),
        (blip(), emf(0), 0),
        (blip(), b"\x89PNG damaged", 1),
        ('<a:blip r:link="elsewhere"/>', b"", 1),
        ("<chart/>", b"", 1),
        ("<relIds/>", b"", 1),
    ],
    ids=["EMF with text", "EMF logo", "damaged", "linked", "chart", "diagram without data"],
)
def test_a_picture_that_may_hold_unread_print_blocks_absence(content, image, unread):
    document = contract(drawing(content, 300, 40), image=image)
    assert (document.unread_objects, len(document.warnings)) == (unread, unread)


def test_the_words_of_a_diagram_are_read():
    diagram = drawing('<relIds r:dm="data"/>', 300, 100)
    assert RIDER in contract(diagram, data=f"<a:p><a:r><a:t>{RIDER}</a:t></a:r></a:p>").text


def importing(chunk):
    return word(para(FIRST) + '<w:altChunk r:id="aFChunk"/>' + para(LAST), aFChunk=chunk)


CHUNKS = {
    "HTML": f"<html><body><p>{RIDER}</p><p hidden>Or may.</p></body></html>".encode("utf-16"),
    "MHT": (
        'MIME-Version: 1.0\r\nContent-Type: multipart/related; type="text/html"; boundary=b\r\n\r\n'
        f"--b\r\nContent-Type: text/html\r\n\r\n<p>{RIDER}</p>\r\n--b--\r\n"
    ).encode(),
    "DOCX": word(para(RIDER)),
    "RTF": (r"{\rtf1\ansi " + RIDER + r"\par}").encode(),
    "text": RIDER.encode(),
}


@pytest.mark.parametrize("name", CHUNKS)
def test_an_imported_section_is_read_in_place(name):
    document = read(importing(CHUNKS[name]))
    assert (document.text.split("\n\n"), document.unread_objects) == ([FIRST, RIDER, LAST], 0)


def test_an_unreadable_section_and_a_subdocument_block_absence():
    assert read(importing(bytes(range(256)))).unread_objects == 1
    assert contract('<w:subDoc r:id="elsewhere"/>').unread_objects == 1


def test_imports_share_the_limits_of_their_document(monkeypatch):
    nested = CHUNKS["DOCX"]
    for _ in range(limits.IMPORT_DEPTH):
        nested = importing(nested)
    assert RIDER in read(nested).text
    with pytest.raises(Unreadable, match="inside files more than 4 deep"):
        read(importing(nested))
    with pytest.raises(Unreadable, match="more than 1,000 files inside"):
        read(word('<w:altChunk r:id="aFChunk"/>' * 1001, aFChunk=b"Keep."))
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MEGABYTE)
    with pytest.raises(Unreadable, match="1 MB unpacked"):
        read(word('<w:altChunk r:id="aFChunk"/>' * 3, aFChunk=word(para("a" * 400_000))))


def attached(file):
    """A file that was dragged into Word, and shows as an icon."""
    paths = b"\2\0rider\0C:rider\0\0\0\3\0" + struct.pack("<I", 4) + b"tmp\0"
    return ole_file("\x01Ole10Native", bytes(4) + paths + struct.pack("<I", len(file)) + file)


EMBEDDED = {
    "DOCX": word(para(RIDER)),
    "PDF": ole_file("CONTENTS", pdf(lines(RIDER))),
    "attached DOCX": attached(word(para(RIDER))),
}


@pytest.mark.parametrize("name", EMBEDDED)
def test_an_embedded_file_is_read_but_in_doubt(name):
    holder = '<w:r><w:object><v:shape/><o:OLEObject r:id="package"/></w:object></w:r>'
    document = contract(holder, package=EMBEDDED[name])
    assert (doubted(document), document.unread_objects) == ([RIDER], 0)
    assert contract(holder).unread_objects == 1
    assert contract(holder, package=ole_file("Equation Native", b"?")).unread_objects == 1
