import base64
import io

import pytest
from PIL import Image, ImageDraw, ImageFont

from paraph.reviews.documents.html import read_html
from tests.reviews.documents.samples import read
from tests.reviews.documents.test_markup import html
from tests.reviews.documents.test_plain_text import CLAUSE, LINES, doubted, numbered, paragraphs

TERMS = f"<p>{CLAUSE}</p>"


def pictured(text):
    picture = Image.new("L", (1100, 90), 255)
    ImageDraw.Draw(picture).text((20, 25), text, font=ImageFont.load_default(34))
    picture.save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def test_a_symbol_font_gives_its_signs_and_only_as_far_as_it_reaches():
    document = html(
        "<p>Uptime <font face=Symbol>³ <font face=Arial>a</font></font> 99, downtime "
        "<span style='font-family:Symbol;mso-char-type:symbol'><span>£</span></span> 4, fee £5."
    )
    assert document.text == "Uptime ≥ a 99, downtime ≤ 4, fee £5."


@pytest.mark.parametrize(
    "mark",
    [
        "<sup>1</sup>",
        "<sup><a href='#n'>1</a>,<b>2</b></sup>",
        "<span style='vertical-align:super'>1</span>",
        "<span style='position:relative;top:-4.0pt'>1</span>",
        "<font style='font-size:70%;vertical-align:top'>1</font>",
        "<a href='#_ftn1'><span class=MsoFootnoteReference>"
        "<![if !supportFootnotes]>[1]<![endif]></span></a>",
        " <a href='#note'>[1]</a>",
        "<a href='#fn1'>1</a>",
    ],
)
def test_a_footnote_mark_never_joins_a_figure(mark):
    assert html(f"<p>Notice takes 72{mark} hours.</p>").text == "Notice takes 72 hours."


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("On the 1<sup>st</sup>, for 40 m<sup>2</sup>.", "On the 1st, for 40 m²."),
        ("See clause <a href='#c5'>5</a><a href='#b'>(b)</a>.", "See clause 5(b)."),
        ("See clause 5.<a href='#c'>2</a>.", "See clause 5.2."),
        ("Pay in <span style='position:relative;top:-3pt'>30</span> days.", "Pay in 30 days."),
    ],
)
def test_ordinals_powers_references_and_nudged_figures_stay(body, text):
    assert html(f"<p>{body}</p>").text == text


@pytest.mark.parametrize(
    "body",
    [
        "<br>".join(numbered("{} {}")),
        "".join(numbered("<p>{}&nbsp;&nbsp;{}</p>")),
        "".join(numbered("<div><span style='float:left'>{}</span>{}</div>")),
        "<p>" + " ".join(numbered("<span class=line-number>{}</span>{}")),
        "<p>" + " ".join(numbered("<i style='position:absolute;left:0'>{}</i>{}", every=5)),
        "<table>" + "".join(numbered("<tr><td>{}<td>{}")),
        "<table>" + "".join(numbered("<tr><td>{}<td>{}", every=5)),
        f"<table><tr><td>{'<br>'.join(map(str, range(1, 13)))}<td>{'<br>'.join(LINES)}",
    ],
    ids=["breaks", "blocks", "floats", "class", "margin", "rows", "fifth rows", "cell"],
)
def test_line_numbers_never_join_a_sentence(body):
    assert html(body).text == CLAUSE


def test_clause_numbers_in_a_table_stay():
    rows = ["1 Records are kept.", "2 Fees are due.", "3 Dutch law applies."]
    table = "".join("<tr><td>{}<td>{}".format(*row.split(" ", 1)) for row in rows)
    assert paragraphs(html(f"<table>{table}</table>")) == rows


@pytest.mark.parametrize(
    "furniture",
    [
        "<p align=center>7<p style='page-break-before:always'><hr>"
        "<h5><a href='#t'>Table of Contents</a></h5>",
        "<table><tr><td>Supply Terms<td>7</table><div style='break-after:page'></div>",
        "<div class=footer>Page 7 of 9</div><div class=header>Supply Terms</div>",
        "<p>Confidential</p><p>- 7 -</p>",
    ],
)
def test_page_furniture_never_joins_a_sentence(furniture):
    document = html(TERMS.replace(" days", f"</p>{furniture}<p>days", 1))
    assert paragraphs(document)[0] == CLAUSE


@pytest.mark.parametrize(
    ("unseen", "style"),
    [
        (
            "<span class=a style='text-decoration:none'>never </span>",
            ".a{text-decoration:line-through!important}",
        ),
        ("<span style='text-line-through:double'>never </span>", ""),
        ("<span style='background:black;color:#000'>never </span>", ""),
        ("n\u0336e\u0336v\u0336e\u0336r\u0336 ", ""),
    ],
)
def test_struck_and_blacked_out_text_is_left_out(unseen, style):
    document = html(f"<p>Staff may {unseen}copy.</p>", style)
    assert document.text == "Staff may copy."
    assert "never" in document.warnings[0]


@pytest.mark.parametrize(
    ("cover", "style"),
    [
        ("<span style='position:absolute;top:0;left:9em;background:#fff'>30 days</span>", ""),
        ("<span style='position:relative;left:-70px;background:white'>30 days</span>", ""),
        ("", ".a::after{content:'';position:absolute;top:50%;width:100%;border-top:1px solid}"),
    ],
)
def test_text_that_may_lie_under_a_shape_is_doubted(cover, style):
    body = f"<p>Terms.<p class=a style='position:relative'>Pay in 24 hours{cover}<p>End."
    [words] = doubted(html(body, style))
    assert words.startswith("Pay in 24 hours")


def test_a_patch_that_may_be_anywhere_puts_the_whole_page_in_doubt():
    patch = "<div style='position:absolute;top:9em;width:9em;height:2em;background:#fff'></div>"
    assert doubted(html(TERMS + patch)) == [""]


@pytest.mark.parametrize(
    "body",
    [
        f"<div style='position:absolute;top:0;background:#fff'>{TERMS}</div>",
        f"{TERMS}<div style='position:fixed;bottom:0;background:#000;color:#fff'>Cookies</div>",
        f"{TERMS}<div style='position:absolute;top:0;z-index:-1;background:#eee'></div>",
        "<div style='position:absolute;top:0;background:#eee'></div>"
        f"<div style='position:absolute;top:0'>{TERMS}</div>",
    ],
)
def test_a_page_s_own_panels_cover_nothing(body):
    assert html(body).unsure == ()


def test_a_frame_that_is_in_the_file_is_read_in_place():
    document = html("<p>Start.</p><iframe srcdoc='<p>Fees <s>never </s>rise.'></iframe><p>End.")
    assert (paragraphs(document), document.unread_objects) == (["Start.", "Fees rise.", "End."], 0)


@pytest.mark.parametrize(
    ("shown", "unread"),
    [
        ("<iframe src='https://a.example/terms'></iframe>", 1),
        ("<object data=annex.pdf></object>", 1),
        ("<embed src=annex.pdf>", 1),
        ("<iframe src='https://a.example/count' width=1 height=1></iframe>", 0),
        ("<img src=image001.png width=600 height=80>", 1),
        ("<p><img src=g12.jpg alt=LOGO></p>", 1),
        ("<img src=logo.png width=300 height=80>", 0),
        ("<img src=image001.png width=120 height=80>", 0),
        ("<p>By:</p><img src=image001.png>", 0),
        ("<img src=image001.png width=600 height=80 hidden>", 0),
    ],
)
def test_what_is_only_linked_counts_as_unread_if_it_may_hold_a_clause(shown, unread):
    document = html(TERMS + shown)
    assert (document.unread_objects, len(document.warnings)) == (unread, unread)


def test_a_letterhead_is_no_clause_unless_the_page_has_nothing_else():
    assert html(f"<img src=a.png>{TERMS}").unread_objects == 0
    assert html("<h1>Terms</h1><img src=a.png>").unread_objects == 1


def test_the_text_of_a_drawing_is_read():
    lines = "<text>Fees rise</text><text>every year.</text>"
    drawing = f"<svg width=500 height=60><desc>A box</desc>{lines}</svg>"
    assert html(drawing).text == "Fees rise every year."


@pytest.mark.parametrize(
    "form", ["<html><p>Start.<p><img src='{}'><p>End.", "Start.\n\n![]({})\n\nEnd."]
)
def test_a_picture_in_the_file_is_read_in_place(form):
    clause = "The Supplier deletes the records within thirty days."
    url = "data:image/png;base64," + base64.b64encode(pictured(clause)).decode()
    document = read(form.format(url), ".md")
    assert paragraphs(document) == ["Start.", clause, "End."]
    assert [document.text[each.start : each.end] for each in document.recognised] == [clause[:-1]]


def test_a_picture_may_be_given_by_its_content_id():
    clause = "The Supplier deletes the records within thirty days."
    page = read_html("<img src='cid:A%40b'>", pictures={"cid:a@b": pictured(clause)})
    assert page.paragraphs == [clause]


def test_words_that_a_missing_style_sheet_may_strike_out_are_doubted():
    body = "<p>Terms.<p>Staff may <span class=deleted>never </span>copy."
    assert doubted(html(f"<link rel=stylesheet href=a.css>{body}")) == ["Staff may never copy"]
    assert doubted(html(body)) == []


def test_a_linked_picture_inside_a_sentence_puts_it_in_doubt():
    assert doubted(html("<p>Pay <img src=a.png width=90 height=14> a day.")) == ["Pay a day"]


def test_headings_between_many_rules_are_no_running_headers():
    sections = [f"<h3>Service {c}</h3><p>hosting of the records of the Buyer</p>" for c in "ABCDEF"]
    assert paragraphs(html("<hr>".join(sections)))[::2] == [f"Service {c}" for c in "ABCDEF"]


def test_a_drawing_that_is_never_closed_loses_no_text():
    assert html("<svg width=16 height=16><p>Fees rise.").text == "Fees rise."
