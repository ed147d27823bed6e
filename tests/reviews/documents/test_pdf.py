import pytest

from paraph.reviews.documents import limits
from paraph.reviews.documents.extraction import Unreadable
from tests.reviews.documents.samples import cited, lines, pdf, picture, quotes, read

TERMS = lines("1. The Recipient shall keep the plans secret.")
LEFT = (
    "The Recipient shall keep every plan",
    "secret and shall use it only for the",
    "purpose that the parties agreed.",
)
RIGHT = (
    "The Discloser may ask at any time",
    "for all copies to be sent back or",
    "destroyed within ten working days.",
)


def test_passages_know_their_page_even_after_a_blank_one():
    document = read(pdf(TERMS, "", lines("2. Dutch law applies.")))
    assert [(p.page, p.clause) for p in document.passages] == [(1, "1"), (3, "2")]
    assert document.warnings == ()


@pytest.mark.parametrize(
    "page",
    [
        lines(*LEFT) + lines(*RIGHT, x=320),
        lines(*RIGHT, x=320) + lines(*LEFT),
        lines(*LEFT) + lines(*RIGHT, x=320, y=633),
        "".join(
            lines(LEFT[i], y=640 - 13 * i) + lines(RIGHT[i], x=320, y=640 - 13 * i)
            for i in range(3)
        ),
    ],
    ids=["in order", "right first", "baselines apart", "row by row"],
)
def test_no_quote_splices_two_columns(page):
    title = lines("Mutual Agreement On Keeping Plans Secret", x=180, y=680)
    assert quotes(read(pdf(title + page)))[1:] == [" ".join(LEFT), " ".join(RIGHT)]


def test_a_sentence_runs_from_one_column_into_the_next():
    left = lines(*LEFT[:2], "purpose and for no other aim that the")
    right = lines(
        "Recipient may have, now or at any", "later time, unless the law requires it.", x=320
    )
    assert "aim that the Recipient may have" in cited(read(pdf(left + right)), "later time").quote


def test_a_table_is_read_cell_by_cell():
    first = lines("Secret", "Material") + lines(*LEFT, x=200)
    second = lines("Return", "Notice", y=590) + lines(*RIGHT, x=200, y=590)
    text = " ".join(read(pdf(first + second)).text.split())
    assert text == " ".join(["Secret Material", *LEFT, "Return Notice", *RIGHT])


def test_numbers_drawn_apart_from_their_clauses_stay_with_them():
    page = lines("1.", "2.") + lines("Plans are secret.", "Dutch law applies.", x=110)
    assert quotes(read(pdf(page))) == ["1. Plans are secret.", "2. Dutch law applies."]


def running(number, footer="No licence is granted."):
    return lines("Acme Mutual NDA", y=760) + lines(footer, f"Page {number} of 2", y=50)


def test_headers_and_footers_do_not_break_a_sentence_and_are_kept_once():
    first = running(1) + lines("4. The Recipient shall not give any of the plans to the", y=130)
    document = read(pdf(first, running(2) + lines("Competitor or to anyone else.", y=700)))
    evidence = cited(document, "Competitor")
    assert evidence.quote.endswith("plans to the Competitor or to anyone else.")
    assert (evidence.page, evidence.clause) == (1, "4")
    assert (cited(document, "No licence").page, cited(document, "No licence").clause) == (1, None)
    assert "Page" not in document.text


def test_footers_that_differ_in_a_term_are_both_kept():
    pages = (running(n, f"Offer lapses in {30 * n} days.") + TERMS for n in (1, 2))
    text = read(pdf(*pages)).text
    assert "30 days" in text and "60 days" in text


def test_body_text_that_recurs_at_the_top_of_pages_is_not_a_header():
    page = lines(*["Plans are secret."] * 12, y=740)
    assert read(pdf(page, page, page)).text.count("Plans are secret.") == 36


def test_a_footnote_does_not_break_the_sentence_above_it():
    first = lines(*LEFT[:2], y=160) + lines("Drawings count as plans.", y=100, size=8)
    document = read(pdf(first, lines(LEFT[2])))
    assert quotes(document) == ["Drawings count as plans.", " ".join(LEFT)]


def test_ligatures_and_line_end_hyphens_do_not_hide_a_word():
    page = lines(
        "The Recipient keeps the con\x01dential plans and all infor-",
        "mation about them secret under this mutual and non-",
        "exclusive agreement with the other party, its Sub-",
        "Processors and its staff.",
    )
    text = read(pdf(page)).text
    for word in ("confidential", "information", "non-exclusive", "Sub-Processors"):
        assert word in text


def test_a_watermark_stays_out_of_the_sentences():
    watermark = "BT /F 60 Tf 0.7 0.7 -0.7 0.7 100 580 Tm (DRAFT) Tj ET\n"
    page = lines(LEFT[0]) + watermark + lines(*LEFT[1:], y=627)
    assert quotes(read(pdf(page))) == [" ".join(LEFT), "DRAFT"]


def test_a_page_on_its_side_is_read_upright():
    page = "0 1 -1 0 760 0 cm\n" + lines(*LEFT)
    assert read(pdf(page, page_entries="/Rotate 90")).text == " ".join(LEFT)


@pytest.mark.parametrize(
    "annex",
    [
        picture("Print"),
        picture("Print") + lines("Annex A") + lines("Envelope 51C2", y=770),
        "".join(picture("Print", y=y, height=198) for y in range(0, 792, 198)),
        lines(*LEFT) + picture("Print", x=72, y=100, width=460, height=400),
    ],
    ids=["whole", "stamped", "in strips", "below real text"],
)
def test_a_scanned_annex_is_named_by_page(annex):
    document = read(pdf(TERMS, annex, TERMS))
    assert document.unread_pages == (2,)
    assert "Page 2" in document.warnings[0] and "OCR" in document.warnings[0]


@pytest.mark.parametrize(
    "page",
    [
        "",
        picture("Paper"),
        picture("Logo", x=72, y=650, width=150, height=80),
        lines("Signed:") + picture("Logo", x=72, y=560, width=180, height=60),
        "72 500 m 300 500 l S",
        picture("Print", y=690, height=100) + lines(*LEFT),
    ],
    ids=["blank", "blank scan", "logo", "signature", "rule", "letterhead"],
)
def test_a_page_with_nothing_more_to_read_is_not_unread(page):
    assert read(pdf(TERMS, page)).unread_pages == ()


def test_no_quote_bridges_an_unread_page():
    document = read(pdf(lines(*LEFT[:2]), picture("Print"), lines(LEFT[2])))
    assert quotes(document) == [" ".join(LEFT[:2]), LEFT[2]]


def test_a_stamped_scan_is_refused_with_advice():
    with pytest.raises(Unreadable, match="OCR"):
        read(pdf(picture("Print") + lines("Envelope 51C2", y=770)))


def test_an_empty_password_opens_and_a_real_one_is_refused():
    assert "plans secret" in read(pdf(TERMS, password="")).text
    with pytest.raises(Unreadable, match="locked with a password"):
        read(pdf(TERMS, password="sesame"))


def test_comments_are_flagged_and_are_not_terms():
    note = "/Annots[<</Subtype/Text/Rect[72 500 92 520]/Contents(Drop this)>>]"
    document = read(pdf(TERMS, page_entries=note))
    assert "Drop this" not in document.text
    assert "comments" in document.warnings[0]


def test_a_filled_in_field_is_read_in_its_place():
    field = (
        "<</Subtype/Widget/FT/Tx/T(term)/V(five)/F 4/Rect[135 636 165 651]/DA(/Helv 11 Tf 0 g)>>"
    )
    page = lines("The term is") + lines("years.", x=170)
    form = pdf(page, page_entries=f"/Annots[{field}]", catalog_entries="/AcroForm<</Fields[]>>")
    assert read(form).text == "The term is five years."


def test_too_many_pages_are_refused():
    with pytest.raises(Unreadable, match="2,501 pages, over the limit"):
        read(pdf(*[""] * (limits.PAGES + 1)))


@pytest.mark.parametrize("paint", ["1 g", "3 Tr"], ids=["white", "unpainted"])
def test_unseen_text_is_flagged_and_is_not_a_term(paint):
    document = read(pdf(f"{TERMS}{paint}\n" + lines("Copies are allowed.", y=500)))
    assert "Copies" not in document.text
    assert "Copies are allowed." in document.warnings[0]


def test_white_text_on_a_dark_band_is_read():
    assert read(pdf("60 630 300 30 re f 1 g\n" + lines("Key terms"))).text == "Key terms"
