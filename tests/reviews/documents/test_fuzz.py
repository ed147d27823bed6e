"""Whatever the bytes, a reader gives a sound document or a refusal."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from paraph.reviews.documents.extraction import Unreadable
from tests.reviews.documents.samples import docx, lines, para, pdf, picture, quotes, read

fuzz = settings(derandomize=True, deadline=None, max_examples=100, database=None)

WORDS = st.sampled_from(
    ["1.", "(a)", "(i)", "2.1", "Plans are secret.", "and the", "con-", "Page 2", "3", " "]
)
VALUES = st.sampled_from(
    ["0", "1", "-1", "9", "99999999999", "x", "", "%1.%9", "lowerRoman", "bullet"]
)


def check(data, suffix=""):
    try:
        document = read(data, suffix)
    except Unreadable:
        return
    assert not re.search(
        "[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", document.text + "".join(document.warnings)
    )
    assert all(quote and quote == quote.strip() for quote in quotes(document))
    assert [*filter(str.isalnum, "".join(quotes(document)))] == [
        *filter(str.isalnum, document.text)
    ]


def trees(leaves, tags):
    def element(parts):
        tag, children = parts
        return f"<{tag}>{''.join(children)}</{tag.split()[0]}>"

    return st.recursive(
        leaves,
        lambda inner: st.tuples(tags, st.lists(inner, max_size=4)).map(element),
        max_leaves=20,
    )


@fuzz
@given(
    st.lists(WORDS | st.text(max_size=4) | st.sampled_from([*"\n\f\r#*>|", "\n\n", "~~", "&#27;"])),
    st.sampled_from(["utf-8", "utf-16", "utf-16-be", "cp1252"]),
    st.sampled_from([".txt", ".md"]),
)
def test_text_and_markdown(pieces, encoding, suffix):
    check("".join(pieces).encode(encoding, "replace"), suffix)


HTML_TAGS = st.sampled_from(
    ["p", "ol", "ul", "li", "table", "tr", "td", "pre", "br", "hr", "del", "style", "h1"]
)
HTML_ATTRIBUTES = st.sampled_from(["start", "value", "type", "style", "reversed"])


@fuzz
@given(
    trees(
        WORDS
        | st.text(max_size=4)
        | st.sampled_from(["&#0;", "&#xd800;", "&#12;", "p:x{color:red}", "}"]),
        st.builds("{} {}='{}'".format, HTML_TAGS, HTML_ATTRIBUTES, VALUES),
    )
)
def test_html(body):
    check(f"<html>{body}")


WORD_TAGS = st.sampled_from(
    [
        *(
            "p",
            "r",
            "t",
            "pPr",
            "rPr",
            "numPr",
            "numId",
            "ilvl",
            "pStyle",
            "tbl",
            "tr",
            "tc",
            "del",
            "br",
        ),
        *(
            "sym",
            "drawing",
            "txbxContent",
            "footnoteReference",
            "start",
            "lvlText",
            "numFmt",
            "basedOn",
        ),
    ]
)
WORD_XML = trees(
    WORDS.map(para), st.builds("w:{0} w:val='{1}' w:id='{1}'".format, WORD_TAGS, VALUES)
)


@fuzz
@given(WORD_XML, WORD_XML, VALUES)
def test_docx(body, other, depth):
    numbered = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="1"/></w:numPr>'
    numbering = (
        f'<w:abstractNum w:abstractNumId="1"><w:lvl w:ilvl="{depth}">{other}</w:lvl>'
        "</w:abstractNum>"
        '<w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>'
    )
    styles = f'<w:style w:styleId="1">{other}</w:style>'
    notes = f'<w:footnote w:id="1">{body}</w:footnote>'
    check(
        docx(
            para("Use.", properties=numbered) + body,
            numbering=numbering,
            styles=styles,
            footnotes=notes,
        )
    )


PLACES = st.integers(-1, 16).map(lambda step: step * 50)
DRAWINGS = st.builds(
    lambda words, x, y, size: lines(*words, x=x, y=y, size=size),
    st.lists(WORDS, max_size=4),
    PLACES,
    PLACES,
    st.sampled_from([0, -5, 6, 11, 11, 400]),
) | st.sampled_from(
    ["0 1 -1 0 600 0 cm\n", "0 0 0 0 0 0 cm\n", picture("Logo", width=99, height=99)]
)


@fuzz
@given(st.lists(st.lists(DRAWINGS, max_size=10).map("".join), max_size=3))
def test_pdf_layouts(pages):
    check(pdf(*pages))


@fuzz
@given(
    st.sampled_from([pdf(lines("Plans are secret.")), docx(para("Plans are secret."))]),
    st.lists(st.tuples(st.integers(0, 10_000), st.integers(0, 255)), max_size=6),
)
def test_damaged_files(data, damage):
    damaged = bytearray(data)
    for position, byte in damage:
        damaged[position % len(damaged)] = byte
    check(bytes(damaged))
