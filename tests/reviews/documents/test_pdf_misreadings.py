"""Pages whose text, taken as the file gives it, is not what a person sees."""

import pytest
from PIL import Image, ImageDraw

from paraph.reviews.documents.pdf import reader
from paraph.reviews.documents.pdf.fragments import Fragment, PageText
from paraph.reviews.documents.pdf.garbling import broken_words, may_be_garbled
from paraph.reviews.documents.pdf.glyphs import _doubt_unnamed_choices, _sign
from paraph.reviews.documents.pdf.scans import Scans
from paraph.reviews.documents.pdf.words import Word
from tests.reviews.documents.pages import CLAUSE, annotated, at, doubts, page, pages, span, text
from tests.reviews.documents.pdf_forms import Stream, form, paragraphs
from tests.reviews.documents.samples import lines, pdf, quotes, read
from tests.reviews.documents.scanning import pasted
from tests.reviews.documents.test_scans import AFTER, BEFORE, TERMS, typeset, with_font_map

PRINTED = text(CLAUSE)
LEFT, RIGHT = span("24 hours")
WITHOUT = "The Vendor reports each incident within of finding it."


def oval(left, right, y=643, reach=9):
    x, top, bottom = (left + right) / 2, y + reach, y - reach
    a, b = 0.55 * (right - x), 0.55 * reach
    return (
        f"{left} {y} m {left} {y + b} {x - a} {top} {x} {top} c "
        f"{x + a} {top} {right} {y + b} {right} {y} c "
        f"{right} {y - b} {x + a} {bottom} {x} {bottom} c "
        f"{x - a} {bottom} {left} {y - b} {left} {y} c S\n"
    )


def wavy(y):
    """A band that is filled with a wave, which is how Chromium prints a wavy line."""
    wave = "<</PatternType 1/PaintType 1/TilingType 1/BBox[0 0 4 4]/XStep 4/YStep 4/Resources<<>>"
    stroke = "0.6 w 0 0.5 m 2 3.5 l 4 0.5 l S"
    pattern = f"{wave}/Length {len(stroke)}>>\nstream\n{stroke}\nendstream"
    band = f"/Pattern cs /X scn {LEFT} {y} {RIGHT - LEFT} 3.8 re f"
    return page(PRINTED + band, pattern).replace(b"/XObject<<", b"/Pattern<<")


def test_a_wavy_line_strikes_the_words_that_it_runs_through():
    assert read(wavy(641)).text == WITHOUT
    assert read(wavy(636)).text == CLAUSE


def test_a_dashed_line_strikes_the_letters_between_its_dashes():
    dashes = "".join(f"{x} 642.5 4.5 1 re " for x in (LEFT + 7.25 * step for step in range(7)))
    document = read(page(PRINTED + dashes + "f"))
    assert (document.text, doubts(document)) == (WITHOUT, [])


@pytest.mark.parametrize("typed", ["--------", "XXXXXXXX", "30 days"])
def test_words_that_are_typed_over_are_in_doubt(typed):
    document = read(page(PRINTED + text(typed, x=LEFT)))
    assert any("24 hours" in each for each in doubts(document, "typed over"))


def test_a_value_on_its_blank_and_a_word_drawn_twice_are_not_typed_over():
    blank = text(CLAUSE.replace("24 hours", "_" * 8)) + text("30 days", x=LEFT)
    assert doubts(read(page(blank))) == doubts(read(page(PRINTED + text(CLAUSE, x=72.3)))) == []


def test_a_rider_that_has_only_rich_text_is_read():
    rich = "<body><p>Fees rise each <b>year</b></p><p>by R&amp;D costs.</p></body>"
    rider = f"/Subtype/FreeText/Rect[72 500 400 530]/RC({rich})"
    assert quotes(read(annotated(PRINTED, rider))) == [CLAUSE, "Fees rise each year by R&D costs."]


@pytest.mark.parametrize(
    "data",
    [
        page(PRINTED + oval(LEFT - 3, RIGHT + 3)),
        annotated(PRINTED, f"/Subtype/Circle/C[1 0 0]/Rect[{LEFT - 3} 633 {RIGHT + 3} 653]"),
    ],
    ids=["printed", "annotation"],
)
def test_a_ring_round_words_puts_the_page_in_doubt(data):
    assert doubts(read(data), "ring is drawn round “24 hours”") == [CLAUSE]


@pytest.mark.parametrize(
    "content",
    [
        text("7", x=56) + oval(50, 68),
        f"{LEFT - 2} 635 {RIGHT - LEFT + 4} 16 re S",
        text("Larch", y=760) + oval(62, 112, 763),
    ],
    ids=["number", "frame", "logo"],
)
def test_other_shapes_round_words_choose_nothing(content):
    assert doubts(read(page(PRINTED + content))) == []


def listed(entries, chosen):
    frame = f"300 612 90 40 re S 0.6 0.75 0.85 rg 301 {637 - 12 * chosen} 88 12 re f 0 g "
    return read(page(text("Incidents are reported within") + frame + text(*entries, x=303)))


@pytest.mark.parametrize("chosen", [0, 1])
def test_a_printed_list_box_is_in_doubt(chosen):
    unsure = " ".join(doubts(listed(["24 hours", "30 days", "90 days"], chosen), "A list"))
    assert "24 hours" in unsure and "reported within" in unsure


def test_a_panel_with_a_shaded_title_is_no_list_box():
    assert doubts(listed(["Contact", "Ann Lee", "Leeds"], 0)) == []


@pytest.mark.parametrize(
    "shape", ["60 {y} m 84 {y} l S ", "66 {y} 18 11 re S "], ids=["rule", "wide box"]
)
def test_a_cross_before_one_option_leaves_the_other_unchosen(shape):
    drawn = shape.format(y=638) + shape.format(y=618) + lines("X", x=71, y=620)
    options = lines("Reports are daily.", x=90) + lines("Reports are yearly.", x=90, y=620)
    assert paragraphs(read(form(drawn + options))) == [
        "☐ Reports are daily.",
        "☒ Reports are yearly.",
    ]


def test_a_left_column_is_finished_before_a_shorter_right_one():
    def clause(name):
        return f"The {name} shall keep the records", "safe and in good order always."

    left = "".join(text(*clause(name), y=640 - 36 * n) for n, name in enumerate(["A", "B", "C"]))
    document = read(page(left + text(*clause("D"), x=320)))
    assert [each.split()[1] for each in quotes(document)] == ["A", "B", "C", "D"]


def test_a_centred_cell_stays_out_of_the_sentence_beside_it():
    cell = "Each invoice is paid within thirty", "days of its date."
    document = read(page(text("Fees", y=634) + text(*cell, x=200)))
    assert paragraphs(document) == ["Fees", " ".join(cell)]


def test_the_level_letters_of_a_seal_do_not_join_the_line_beside_them():
    turned = "BT /F 5 Tf 0.966 -0.259 0.259 0.966 494 642 Tm (ON) Tj ET "
    document = read(
        page(turned + text("CE", x=500, size=5) + text("Dutch law applies.", y=560) + PRINTED)
    )
    assert paragraphs(document)[0] == CLAUSE


def drawn_sign(draw):
    image = Image.new("L", (18, 18))
    draw(ImageDraw.Draw(image), (0, 0, 17, 17))
    return image


def test_signs_whose_font_has_no_name_are_told_by_their_shape():
    def crossed(pen, box):
        pen.rectangle(box, outline=255, width=2)
        pen.line([(3, 3), (14, 14), (9, 9), (3, 14), (14, 3)], 255, 5)

    ring = drawn_sign(lambda pen, box: pen.ellipse(box, outline=255, width=2))
    frame = drawn_sign(lambda pen, box: pen.rectangle(box, outline=255, width=2))
    assert _sign("\uf0fd", drawn_sign(crossed)) == "☒"
    assert _sign("\uf0a1", ring) == "○"
    assert _sign("\uf0a8", frame) == "☐"
    assert _sign("\uf0a4", frame.resize((7, 18))) == "\uf0a4"


def test_a_figure_that_is_pasted_into_a_sentence_is_read():
    figure = typeset(lines("30 days"), (70, 140, 113, 156))
    opening = text("Each breach is reported within") + text("of finding it.", x=at(39))
    document = read(pasted(page(opening), figure, x=at(31) - 2, y=636))
    assert document.text == "Each breach is reported within 30 days of finding it."


@pytest.mark.parametrize(
    "wrong",
    [lambda letter: chr(0x4E00 + ord(letter)), lambda letter: letter.replace("t", ">")],
    ids=["ideographs", "one letter"],
)
def test_a_font_that_gives_signs_for_letters_is_read_from_its_shapes(wrong):
    assert quotes(read(with_font_map(pdf(lines(*TERMS, AFTER)), wrong))) == [*TERMS, AFTER]


def page_of(*texts, letter_width=5):
    fragments = [Fragment(each, 0, letter_width * len(each), 0, 10, 0) for each in texts]
    return PageText(fragments, "", 0, 792, True, 0)


def test_names_addresses_and_real_ideographs_are_not_garbled():
    names = "It uses log4j, macOS, DocuSign, ann@larch.example and https://larch.example/a?b=c#d."
    assert broken_words(page_of(names)) == set()
    assert broken_words(page_of("no5fy each par5cular no5ce")) == {"no5fy", "par5cular", "no5ce"}
    assert not may_be_garbled(
        page_of("本契約は甲と乙との間で締結される秘密保持契約である", letter_width=10)
    )


@pytest.mark.parametrize("leader", ["." * 60, " ." * 30, "·" * 60])
def test_a_contents_page_is_not_garbled(leader):
    headings = ["Data retention periods", "Access control rules", "TLS SSH PGP keys"] * 8
    assert not may_be_garbled(page_of(*(f"{each}{leader} 12" for each in headings)))


def test_a_letterhead_starts_no_ocr(monkeypatch):
    monkeypatch.setattr(Scans, "_read", lambda *_, **__: pytest.fail("OCR was started."))
    name = lines("Larch Holdings Limited", "14 Quarry Lane, Leeds")
    logo = pasted(pdf(lines(BEFORE, AFTER)), typeset(name, (60, 130, 220, 180)), x=72, y=690)
    slogan = lines("Better welding / Solar energy / Better charging / Since long ago", y=740)
    pixels = typeset(slogan, (0, 0, 612, 792), dpi=144)
    sheet = Stream(
        pixels.tobytes(),
        Subtype="/Image",
        Width=pixels.width,
        Height=pixels.height,
        ColorSpace="/DeviceGray",
        BitsPerComponent=8,
    )
    stationery = form("q 612 0 0 792 0 0 cm /S Do Q " + lines(BEFORE, AFTER), objects={"S": sheet})
    assert quotes(read(logo)) == quotes(read(stationery)) == [BEFORE, AFTER]


@pytest.mark.parametrize(("other", "is_unsure"), [("\uf098", True), ("\uf099", False)])
def test_an_unknown_sign_in_line_with_an_empty_circle_may_be_the_choice(other, is_unsure):
    ring, sign = (Word(each, 72, 80, 0, 10, 0, None, None, 0, 0) for each in ("○", other))
    _doubt_unnamed_choices({ring: "\uf099", sign: other})
    assert bool(ring.doubt) == bool(sign.doubt) == is_unsure


@pytest.mark.parametrize(("stamp", "unsure"), [("DELETED", True), ("DRAFT", False)])
def test_a_slanted_stamp_that_cancels_puts_its_page_in_doubt(stamp, unsure):
    slanted = f"1 0 0 rg BT /F 30 Tf 0.87 0.5 -0.5 0.87 200 610 Tm ({stamp}) Tj ET"
    assert bool(doubts(read(page(PRINTED + slanted)), "may cancel")) == unsure


@pytest.mark.parametrize(("row", "unsure"), [(5, True), (11, False)], ids=["through", "under"])
def test_a_pen_stroke_that_is_a_picture_puts_the_words_that_it_crosses_in_doubt(row, unsure):
    bits = b"".join(b"\x00" if at == row else b"\xff" for at in range(12))
    stroke = Stream(bits, Subtype="/Image", Width=8, Height=12, ImageMask=True)
    drawn = lines(CLAUSE) + "q 320 0 0 12 70 637 cm /S Do Q"
    document = read(form(drawn, objects={"S": stroke}))
    assert (document.text, doubts(document)) == (CLAUSE, [CLAUSE.removesuffix(".")] * unsure)


@pytest.mark.parametrize("footer", ["v1.2 | 24 March", "www.larch.example | Leeds"])
def test_a_footer_that_starts_with_a_small_letter_stays_out_of_the_sentence(footer):
    opening = "The Vendor reports each incident that touches the data within ninety"
    first = text("Dutch law applies.", "Fees are fixed.", opening, y=130) + text(footer, y=60)
    second = text("Larch Ltd", y=800) + text("2", x=530, y=800)
    second += text("days of finding it.", "Notices are in writing.", y=760)
    assert f"{opening} days of finding it." in " ".join(read(pages(first, second)).text.split())


def test_a_pasted_word_that_is_too_small_to_read_puts_its_line_in_doubt():
    word = typeset(lines("not"), (70, 140, 90, 156))
    opening = text("The Vendor shall") + text("report each breach.", x=at(20))
    assert doubts(read(pasted(page(opening), word, x=at(17) - 4, y=636)))
    assert not doubts(read(page(opening)))


def test_a_file_that_is_opened_again_for_each_page_reads_the_same(monkeypatch):
    data = pdf(*(lines(f"Part {name} is secret.", y=400) for name in "ABC"))
    whole = read(data)
    monkeypatch.setattr(reader, "_KEPT_BYTES", 1)
    assert read(data) == whole and whole.pages == 3
