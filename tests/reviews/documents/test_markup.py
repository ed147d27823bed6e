import pytest

from paraph.documents import read_bytes
from paraph.reviews.documents.extraction import Unreadable
from tests.reviews.documents.samples import cited, quotes, read


def html(body, style=""):
    return read(f"<!doctype html><title>Tab</title><style>{style}</style><body>{body}</body>")


def test_list_numbers_are_kept():
    document = html(
        '<ol start="7"><li><p>Duties:</p><ol type="a"><li>hold;<li>return.</ol>'
        '<li value="10">Law<ol><li>Dutch law applies.</ol></ol>'
    )
    assert quotes(document) == [
        "7. Duties:",
        "a. hold;",
        "b. return.",
        "10. Law",
        "10.1 Dutch law applies.",
    ]
    assert cited(document, "return").clause == "7(b)"


@pytest.mark.parametrize(
    "unseen",
    [
        "<span hidden>never </span>",
        '<span style="DISPLAY: None !important">never </span>',
        '<span style="visibility:hidden">never </span>',
        '<span style="font-size:0">never </span>',
        '<font color="#FFFFFF">never </font>',
        '<span class="gone">never </span>',
        "<del>never </del>",
        '<u style="text-decoration: line-through">never </u>',
    ],
)
def test_hidden_and_struck_out_text_is_left_out_and_flagged(unseen):
    document = html(f"<p>Staff may {unseen}copy.</p>", "p > .gone { display: none }")
    assert document.text == "Staff may copy."
    assert "never" in document.warnings[0]


@pytest.mark.parametrize(
    ("body", "style"),
    [
        ("<p>Plans<script>x()</script><!-- no --> are se<b>cr</b>et.</p>", ""),
        ('<p class="a">Plans are secret.</p>', "@media print { .a { display: none } }"),
        ('<p class="a" id="b">Plans are secret.</p>', "#b { display: block } .a { display: none }"),
        ('<div style="font-size:0"><p style="font-size:12pt">Plans are secret.</p></div>', ""),
        ('<p style="color:#fff;background-color:navy">Plans are secret.</p>', ""),
        ("</body></html><p>Plans are secret.</p>", ""),
        ("<p>Plans are</p><p>- 2 -</p><hr><p>Acme Ltd</p><p>Page 3</p><p>secret.</p>", ""),
    ],
    ids=["script", "print", "specificity", "size", "on navy", "after end", "page turn"],
)
def test_what_a_browser_shows_is_read(body, style):
    assert html(body, style).text == "Plans are secret."


def test_font_tags_that_are_never_closed_lose_no_text():
    assert read_bytes(b"<html>" + b"<font>" * 2000 + b"End.", "a.htm").text == "End."


def test_html_nested_too_deep_is_refused_and_not_cut_short():
    with pytest.raises(Unreadable, match="tangled"):
        html("<p>Start.</p>" + "<div>" * 3000 + "End.")


@pytest.mark.parametrize(
    ("label", "text", "encoding"),
    [
        ("windows-1250", "Łódź", "cp1250"),
        ("ISO-8859-2", "Łódź", "iso8859-2"),
        ("koi8-r", "Договор сторон", "koi8-r"),
        ("Shift_JIS", "秘密保持契約書", "shift_jis"),
        ("windows-1254", "Café", "cp1254"),
        ("windows-1252", "“Café”", "utf-8"),
    ],
)
def test_a_declared_code_page_is_used_unless_the_file_is_utf_8(label, text, encoding):
    document = read(f'<meta charset="{label}"><p>{text}</p>'.encode(encoding))
    assert (document.text, document.warnings) == (text, ())


@pytest.mark.parametrize("label", ["utf-8", "iso-8859-1", "no-such-name"])
def test_a_wrong_label_is_ignored(label):
    document = read(f'<meta charset="{label}"><p>“Café”</p>'.encode("cp1252"))
    assert document.text == "“Café”"
    assert "Windows-1252" in document.warnings[0]


@pytest.mark.parametrize(
    ("style", "hides"),
    [
        ("<!-- @import url(a.css); @page One { size: 8in } .a { display: none } -->", True),
        ("@layer base { @supports (display: grid) { .a { display: none } } }", True),
        ("span:nth-child(2n+1) { DISPLAY/**/: None !important }", True),
        (".a { color red; content: '}/*'; display: none", True),
        (".a { content: ';display: none;' }", False),
        ("/* .a { display: none } */ .a::before { display: none }", False),
        ("@media screen { @media print { .a { display: none } } }", False),
        (".a { margin-left: -9999px; --display: none }", False),
    ],
)
def test_a_style_sheet_is_parsed_as_a_browser_parses_it(style, hides):
    document = html('<p>Staff may <span class="a">never </span>copy.</p>', style)
    assert document.text == ("Staff may copy." if hides else "Staff may never copy.")


def test_markdown_loses_its_marks_and_keeps_its_numbers_and_blanks():
    document = read(
        "# Terms\n\n1. **Use.** The <Company name> may ~~not~~ [copy](http://a.example).\n"
        "3. Law.<!-- draft -->\n\n| Term | Two years |\n|---|---|\n"
    )
    assert document.format == "markdown"
    assert quotes(document) == [
        "Terms",
        "1. Use.",
        "The <Company name> may copy.",
        "3. Law.",
        "Term | Two years",
    ]


def test_markdown_numbered_with_ones_is_counted():
    assert quotes(read("1. Use.\n1. Law.\n", ".md")) == ["1. Use.", "2. Law."]


def test_a_typed_page_break_does_not_break_a_sentence():
    text = "The Recipient shall not give any of the plans to the\n\n   -2-\n<PAGE>\n\nCompetitor.\n"
    assert read(text).text == "The Recipient shall not give any of the plans to the Competitor."


def test_a_paragraph_that_ends_in_a_comma_does_not_swallow_the_next_clause():
    document = html(
        "<p>8. The Recipient may use what its staff happen to remember,<p>9. Dutch law applies."
    )
    assert cited(document, "Dutch").clause == "9"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_front_matter_is_left_out_and_a_clause_between_rules_is_not(line_end):
    text = "---\ntitle: Terms\ntags:\n  - legal\n---\n# Terms\n\nPlans are secret.\n"
    document = read(text.replace("\n", line_end), ".md")
    assert quotes(document) == ["Terms", "Plans are secret."]
    assert "Front matter" in document.warnings[0]
    assert "Note: plans" in read("---\nNote: plans are secret.\n\n---\n", ".md").text
