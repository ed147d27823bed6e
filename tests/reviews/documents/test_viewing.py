"""A picture of the original page has the quote highlighted, and nothing else."""

import io

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from paraph.errors import InvalidInput, NotFound
from paraph.reviews.documents.viewing.pictures import page_picture
from tests.reviews.documents.samples import lines, pdf, read

SAME = "The Host shall keep the records safe."
PAGE = lines("1. Storage is in Leeds.", y=700) + lines(SAME, y=660)
PAGE += lines("2. Backups are in York.", y=400) + lines(SAME, y=360)


def highlight(jpeg):
    """The highlight's left, top, right and bottom, in shares of the picture, or None."""
    pixels = np.asarray(Image.open(io.BytesIO(jpeg)), int)
    rows, columns = np.nonzero(pixels[..., 0] - pixels[..., 2] > 90)
    if not len(rows):
        return None
    height, width, _ = pixels.shape
    return columns.min() / width, rows.min() / height, columns.max() / width, rows.max() / height


def shown(data, words, page=1, last=False):
    document = read(data)
    start = document.text.rindex(words) if last else document.text.index(words)
    return highlight(page_picture(document, data, page, (start, start + len(words))))


def line_at(y, left=72, right=252):
    return pytest.approx((left / 612, (783 - y) / 792, right / 612, (795 - y) / 792), abs=0.015)


def test_words_that_a_page_has_twice_are_marked_where_they_are_quoted():
    assert shown(pdf(PAGE), SAME) == line_at(660)
    assert shown(pdf(PAGE), SAME, last=True) == line_at(360)


def test_a_page_that_is_drawn_out_of_order_is_marked_in_place():
    data = pdf(lines(SAME, y=360) + lines("1. Storage is in Leeds and in no other place.", y=700))
    assert shown(data, SAME) == line_at(360)


def test_a_quote_that_runs_over_a_pages_end_is_marked_on_both_pages():
    opening = "The Host shall keep every record that the Client gives to it safe from loss and"
    data = pdf(lines(opening, y=200), lines("from theft at all times.", "2. Fees are due.", y=600))
    quote = f"{opening} from theft at all times."
    assert shown(data, quote)[1] == pytest.approx(583 / 792, abs=0.015)
    assert shown(data, quote, page=2) == line_at(600, right=182)


def test_another_page_has_no_highlight():
    assert shown(pdf(PAGE, lines(SAME)), SAME, page=2) is None


def test_a_page_that_the_file_turns_is_marked_as_it_shows():
    left, top, right, bottom = shown(pdf(lines(SAME, y=660), page_entries="/Rotate 90"), SAME)
    assert (left, top, bottom) == pytest.approx((657 / 792, 72 / 612, 252 / 612), abs=0.015)
    assert right - left < 0.03


@pytest.mark.parametrize(("turn", "kind"), [(0, "PNG"), (90, "PDF"), (180, "JPEG"), (272, "TIFF")])
def test_a_scan_is_shown_upright_and_marked_by_its_recognised_lines(turn, kind):
    filler = lines(*(f"Clause {n} says that the parties meet each week." for n in "ABCDEF"), y=600)
    with pypdfium2.PdfDocument(pdf(PAGE + filler)) as source:
        image = source[0].render(scale=2.5).to_pil().convert("L")
    scan = io.BytesIO()
    image.rotate(turn // 90 * 90, expand=True).rotate(turn % 90, fillcolor=255).save(
        scan, kind, dpi=(180, 180)
    )
    assert shown(scan.getvalue(), SAME, last=True) == line_at(360 - 5 * (turn == 272))


def test_a_last_page_with_no_text_can_be_shown():
    data = pdf(PAGE, "100 100 m 300 140 l S")
    assert read(data).last_page == 2
    assert highlight(page_picture(read(data), data, 2)) is None


def test_a_document_that_an_earlier_release_stored_knows_its_pages_by_its_passages():
    assert read(pdf(PAGE, lines(SAME))).model_copy(update={"pages": 0}).last_page == 2


def test_what_cannot_be_shown_is_refused_with_the_cause():
    data = pdf(PAGE)
    with pytest.raises(NotFound, match="has no page 2"):
        page_picture(read(data), data, 2)
    with pytest.raises(InvalidInput, match="no text from 5 to 9000"):
        page_picture(read(data), data, 1, (5, 9000))
    with pytest.raises(NotFound, match="no fixed pages"):
        page_picture(read(SAME), SAME.encode(), 1)
