"""Scans and pictures, read by the real Tesseract, which the first of these tests may download."""

import io
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, NameObject
from scipy import ndimage
from sklearn.datasets import load_sample_image

from paraph.reviews.documents import limits
from paraph.reviews.documents.extraction import Unreadable
from paraph.reviews.documents.ocr import checking, recognition, rereading
from paraph.reviews.documents.ocr.pictures import read_picture
from paraph.reviews.documents.ocr.words import Box, Word
from tests.reviews.documents.samples import cited, lines, pdf, picture, quotes, read
from tests.reviews.documents.scanning import pasted, printed, saved, scan_pdf, scanned

TERMS = (
    "1. The Supplier shall report any breach to the Buyer within 36 hours.",
    "2. The Supplier must not give the records to any other person.",
)
BEFORE = "This agreement is made between the Supplier and the Buyer on the day of signing."
AFTER = "3. Each notice under this agreement must be given in writing to the other party."


def typeset(commands, box=(40, 120, 540, 220), dpi=200):
    """A part of a printed page, in points from its top left."""
    return next(printed(pdf(commands), dpi)).crop([round(edge * dpi / 72) for edge in box])


@cache
def slip():
    return typeset(lines(*TERMS))


def assert_read(document):
    assert quotes(document) == list(TERMS)
    assert document.unread_pages == ()
    assert [each for each in document.unsure if each.reason] == []


def first_corner(document):
    return document.recognised[0].corners[0]


@pytest.mark.parametrize("degrees", [0, 90, 180, 270, 6, -93])
def test_a_scan_is_read_however_it_lay_and_its_lines_are_placed_as_it_shows(degrees):
    document = read(scan_pdf([scanned(slip(), degrees)]))
    assert_read(document)
    assert document.warnings == ("Page 1: text was recognised by OCR, and may have mistakes.",)
    dot = Image.new("L", slip().size)
    dot.paste(255, (88, 62, 94, 68))  # This is the top of the first letter.
    dot = dot.rotate(degrees, expand=True)
    left, top, _, _ = dot.getbbox()
    x, y = first_corner(document)
    assert (x * dot.width, y * dot.height) == pytest.approx((left, top), abs=12)


def sideways():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(slip().rotate(90, expand=True), "JPEG", exif=exif)


def transparent():
    image = Image.new("RGBA", slip().size)
    image.putalpha(ImageOps.invert(slip()))
    return saved(image)


def fax():
    rows = slip().resize((slip().width, slip().height // 2), Image.Resampling.BOX)
    black_and_white = rows.point(lambda grey: 255 * (grey > 150)).convert("1")
    return saved(black_and_white, "TIFF", compression="group4", dpi=(204, 98))


def in_shadow():
    light = np.linspace(0.35, 0.95, slip().width)
    return saved(Image.fromarray((np.asarray(scanned(slip())) * light).astype(np.uint8)), "JPEG")


PICTURES = {
    "EXIF orientation": sideways,
    "transparent": transparent,
    "fax": fax,
    "uneven light": in_shadow,
    "CMYK": lambda: saved(slip().convert("CMYK"), "JPEG"),
    "16 bits": lambda: saved(Image.fromarray(np.asarray(slip()).astype(np.uint16) * 200 + 9000)),
    "faint": lambda: saved(slip().point(lambda grey: 205 + grey * 50 // 255), "BMP"),
    "dark screen": lambda: saved(ImageOps.invert(slip()), "WEBP"),
    "GIF": lambda: saved(slip().copy(), "GIF"),  # Saving gives the picture a palette.
}


@pytest.mark.parametrize("kind", PICTURES)
def test_a_picture_file_is_read_as_a_viewer_shows_it(kind):
    document = read(PICTURES[kind]())
    assert_read(document)
    assert (document.format, document.passages[0].page) == ("image", 1)
    assert first_corner(document) == pytest.approx((0.065, 0.23), abs=0.03)


def noise(size=(900, 600)):
    grains = np.random.default_rng(0).integers(0, 2, (size[1] // 6, size[0] // 6), np.uint8)
    return Image.fromarray(grains * 255).resize(size, Image.Resampling.BICUBIC)


def scrawl(size=(900, 300)):
    image, turns = Image.new("L", size, 255), np.linspace(0, 60, 600)
    path = zip(150 + turns * 9 + 30 * np.cos(turns), 150 + 50 * np.sin(turns * 1.1), strict=True)
    ImageDraw.Draw(image).line(list(path), fill=0, width=3)
    return image


def test_a_tiff_has_pages_and_only_a_marked_one_that_gives_no_words_is_unread():
    blank = scanned(Image.new("L", (1700, 2200), 255))
    ImageDraw.Draw(blank).ellipse((30, 500, 90, 560), fill=0)  # A punched hole is not writing.
    pages = [scrawl(), blank, slip()]
    document = read(saved(noise(), "TIFF", save_all=True, append_images=pages))
    assert document.unread_pages == (1, 2)
    assert cited(document, "36 hours").page == 4
    assert document.warnings[0].startswith("Pages 1-2 could not be read")


def test_another_language_is_not_passed_off_as_read():
    french = lines(
        "Le fournisseur ne doit pas communiquer les documents aux autres personnes.",
        "Les factures sont payables dans un mois par virement sur le compte des parties.",
    )
    with pytest.raises(Unreadable, match="another language"):
        read(saved(typeset(french)))


def test_a_picture_past_the_pixel_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "PIXELS", 100_000)
    with pytest.raises(Unreadable, match="lower resolution"):
        read(saved(slip()))


@pytest.mark.parametrize("name", ["china.jpg", "flower.jpg"])
def test_a_photo_in_a_document_is_not_taken_for_unread_print(name):
    photo = read_picture(saved(Image.fromarray(load_sample_image(name))))
    assert (photo.paragraphs, photo.unread_objects) == ([], 0)


def test_a_picture_in_a_document_gives_its_print_and_a_signature_gives_nothing():
    assert read_picture(saved(slip())).paragraphs == list(TERMS)
    signature = read_picture(saved(scrawl()))
    assert (signature.paragraphs, signature.warnings, signature.unread_objects) == ([], [], 0)
    mirrored = read_picture(saved(ImageOps.mirror(slip())))
    assert (mirrored.paragraphs, mirrored.unread_objects) == ([], 1)
    assert read_picture(saved(slip())[:300]).unread_objects == 1


@pytest.mark.parametrize("rotation", [0, 90])
def test_a_pasted_clause_is_read_in_its_place(rotation):
    page = pdf(lines(BEFORE, y=660) + lines(AFTER, y=540), page_entries=f"/Rotate {rotation}")
    document = read(pasted(page, slip(), x=40, y=552))
    assert quotes(document) == [BEFORE, *TERMS, AFTER]
    assert [document.text[each.start : each.end] + "." for each in document.recognised] == [*TERMS]
    x, y = 72 / 612, (792 - 629) / 792
    assert first_corner(document) == pytest.approx((1 - y, x) if rotation else (x, y), abs=0.005)


@pytest.mark.parametrize("y", [745, 30])
def test_one_pasted_line_is_read_at_the_edge_of_the_page_too(y):
    line = typeset(lines(TERMS[0]), (66, 138, 440, 158))
    assert TERMS[0] in quotes(read(pasted(pdf(lines(BEFORE, AFTER)), line, x=66, y=y)))


@pytest.mark.parametrize("mode", ["3 Tr\n", ""], ids=["unpainted", "under the picture"])
def test_another_programs_layer_gives_way_to_the_picture(mode):
    layer = pdf(mode + lines(TERMS[0].replace("36", "86"), TERMS[1].replace("not ", "")))
    document = read(pasted(layer, next(printed(pdf(lines(*TERMS))))))
    assert_read(document)
    assert len(document.recognised) == 2 and len(document.warnings) == 1


def test_a_layer_that_cannot_be_checked_is_kept_in_doubt():
    document = read(pasted(pdf("3 Tr\n" + lines(BEFORE, *TERMS, AFTER)), noise(), dpi=105, y=380))
    assert "36 hours" in document.text and document.unread_pages == (1,)
    assert "another program" in document.unsure[0].reason


def test_unpainted_text_is_hidden_even_beside_a_picture():
    page = pdf(
        picture("Logo", 60, 280, 400, 60) + lines(BEFORE, AFTER) + "3 Tr\n" + lines(TERMS[0], y=300)
    )
    assert quotes(read(page)) == [BEFORE, AFTER]


def with_font_map(data, wrong):
    """The PDF with its font saying that each letter is another."""
    pairs = "".join(f"<{code:02x}> <{ord(wrong(chr(code))):04x}>\n" for code in range(33, 123))
    table = DecodedStreamObject()
    table.set_data(f"begincmap 90 beginbfchar\n{pairs}endbfchar endcmap".encode())
    writer, file = PdfWriter(io.BytesIO(data)), io.BytesIO()
    writer.pages[0]["/Resources"]["/Font"]["/F"][NameObject("/ToUnicode")] = writer._add_object(
        table
    )
    writer.write(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "wrong",
    [
        lambda letter: chr(0xE000 + ord(letter)),
        lambda letter: chr(ord(letter) + 3),
        lambda letter: {"e": "c", "t": "l", "h": "b", "y": "v"}.get(letter, letter),
    ],
    ids=["unmapped", "shifted", "like letters"],
)
def test_a_font_that_gives_the_wrong_letters_is_read_from_its_shapes(wrong):
    assert quotes(read(with_font_map(pdf(lines(*TERMS, AFTER)), wrong))) == [*TERMS, AFTER]


def test_a_clause_drawn_as_outlines_is_read():
    """Each letter is one filled path, made here of the rows of its pixels."""
    labels, _ = ndimage.label(np.asarray(typeset(lines(*TERMS), dpi=288)) < 128, np.ones((3, 3)))
    drawing = ""
    for number, (rows, columns) in enumerate(ndimage.find_objects(labels), 1):
        for y in range(rows.start, rows.stop):
            edges = np.flatnonzero(np.diff(labels[y, columns] == number, prepend=0, append=0))
            for left, right in (edges + columns.start).reshape(-1, 2):
                drawing += f"{left} {-y} m {right} {-y} l {right} {-y - 1} l {left} {-y - 1} l h\n"
        drawing += "0 0 m 0 0 0 0 0 0 c f\n".replace("0 0", f"{columns.start} {-rows.start}")
    page = lines(BEFORE, y=680) + f"q .25 0 0 .25 40 672 cm {drawing} Q\n" + lines(AFTER, y=590)
    assert quotes(read(pdf(page))) == [BEFORE, *TERMS, AFTER]


@pytest.mark.parametrize("mark", ["1", "2", "12"])
def test_a_footnote_mark_does_not_join_a_figure(mark):
    commands = (
        "BT /F 11 Tf 72 640 Td (The Supplier shall report any breach within 72) Tj "
        f"/F 7 Tf 4 Ts ({mark}) Tj /F 11 Tf 0 Ts "
        "( hours of finding it, and pay 15% of the fee.) Tj ET"
    )
    text = read(saved(scanned(typeset(commands)))).text
    assert "within 72 hours" in text and "15% of" in text


def test_a_power_is_not_dropped_as_a_footnote_mark():
    commands = "BT /F 11 Tf 72 640 Td (The liability of the Supplier is limited to 10) Tj "
    commands += "/F 7 Tf 4 Ts (6) Tj /F 11 Tf 0 Ts ( dollars in each year.) Tj ET"
    document = read(saved(typeset(commands)))
    assert [document.text[each.start : each.start + 2] for each in document.unsure] == ["10"]


def test_the_desk_around_a_photographed_page_is_not_read():
    grain = np.random.default_rng(0).integers(30, 120, (60, 30), np.uint8)
    photo = Image.fromarray(grain).resize((2200, 1100), Image.Resampling.BICUBIC)
    photo.paste(scanned(ImageOps.expand(slip(), 150, 255), 2), (250, 220))
    assert_read(read(saved(photo, "JPEG")))


def test_a_blurred_letterhead_puts_nothing_in_doubt():
    page = next(printed(pdf(lines(*[BEFORE, AFTER] * 4))))
    address = typeset(lines("Larch Holdings Limited", "14 Quarry Lane, Leeds"), (70, 140, 200, 170))
    page.paste(ImageOps.mirror(address), (200, 120))
    document = read(saved(page))
    assert document.text.startswith(BEFORE) and not any(each.reason for each in document.unsure)


def test_light_print_on_a_dark_panel_is_read():
    panel = "0.25 g 60 603 420 26 re f 1 g\n" + lines(TERMS[1], y=612)
    assert_read(read(saved(scanned(typeset(lines(TERMS[0]) + panel), 1))))


def test_a_ruled_table_is_read_cell_by_cell():
    rules = "66 626 400 30 re 66 596 400 30 re 200 596 m 200 656 l S\n"
    first = lines("Period for reporting", "any breach", y=644)
    first += lines("Within 36 hours of the time", "when it is found", x=206, y=644)
    second = lines("Law that governs", "this agreement", y=614)
    second += lines("The law of the State of", "Ohio and no other", x=206, y=614)
    text = " ".join(read(saved(typeset(rules + first + second))).text.split())
    assert "any breach Within 36 hours of the time when it is found Law that governs" in text


def test_a_figure_that_reads_two_ways_is_doubtful(monkeypatch):
    real = recognition.read_words
    monkeypatch.setattr(
        recognition,
        "read_words",
        lambda image: [replace(w, text=w.text.replace("36", "86")) for w in real(image)],
    )
    document = read(saved(slip()))
    assert [document.text[each.start : each.end] for each in document.unsure] == ["86"]


def test_a_line_that_tesseract_skips_is_read_again_or_puts_the_page_in_doubt(monkeypatch):
    page = saved(
        typeset(lines(BEFORE, BEFORE, BEFORE, AFTER, TERMS[1], AFTER), (40, 120, 540, 240))
    )
    real = recognition.read_words
    monkeypatch.setattr(recognition, "read_words", lambda i: [w for w in real(i) if w.line != 4])
    assert TERMS[1] in quotes(read(page))
    monkeypatch.setattr(rereading, "read_words", lambda *_: [])
    document = read(page)
    [doubt] = [each for each in document.unsure if each.reason]
    assert "may be missing" in doubt.reason and (doubt.start, doubt.end) == (0, len(document.text))


def test_too_many_scanned_pages_are_refused_before_any_is_read(monkeypatch):
    monkeypatch.setattr(limits, "SCANNED_PAGES", 2)
    monkeypatch.setattr(recognition, "read_words", None)
    tiff = saved(slip(), "TIFF", save_all=True, append_images=[slip()] * 2)
    for file in (scan_pdf([slip()] * 3), tiff):
        with pytest.raises(Unreadable, match=r"more than 2 scanned pages.*split it"):
            read(file)


def test_a_short_line_takes_its_baseline_from_its_ink():
    letters = np.array([[10 + 20 * at, 30, 26 + 20 * at, 50] for at in range(4)])
    misjudged = Word("“Party”.", Box(0, 20, 100, 58), 0, 93, baseline=30, size=38)
    assert [word.baseline for word in checking.with_true_baselines(letters, [misjudged])] == [50]
