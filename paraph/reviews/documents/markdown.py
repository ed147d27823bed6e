"""Markdown, rendered and then read as HTML, which it may also contain."""

import re
from html import escape
from itertools import accumulate

from lxml.html.defs import tags
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from paraph.reviews.documents.characters import visible
from paraph.reviews.documents.extraction import TICKED, UNTICKED, Extraction, Misgiving, Omissions
from paraph.reviews.documents.html import read_html
from paraph.reviews.documents.plain.gutters import gutters_in
from paraph.reviews.documents.plain.tables import tables_in
from paraph.reviews.documents.symbols import CROSS, TICK
from paraph.reviews.documents.typed_changes import without_typed_changes

_TAG = re.compile(r"</?([A-Za-z][\w-]*)[^<>]*>")
_SVG_TAGS = "svg g text tspan path rect circle line polyline polygon use defs desc image"
_HTML_TAGS = tags | {"template", "main", "picture"}
_FOOTNOTE_HTML = {
    "footnote_ref": "<sup>*</sup>",
    "footnote_reference_open": '<div class="footnotes">',
    "footnote_reference_close": "</div>",
}
_TASK = re.compile(r"\[([ xX])\](?!\S)")
# GitHub, GitLab and chat programs draw these short codes as boxes, ticks and crosses.
_EMOJI = {
    "white_check_mark": TICKED,
    "ballot_box_with_check": TICKED,
    "white_large_square": UNTICKED,
    "white_medium_square": UNTICKED,
    "black_square_button": UNTICKED,
    "heavy_check_mark": TICK,
    "heavy_multiplication_x": CROSS,
    "x": CROSS,
}
_SHORT_CODE = re.compile(rf"(?<![\w:]):({'|'.join(_EMOJI)}):(?![\w:])")
_STRUCK = re.compile(r"~~([^~]+)~~")
_ONE_TILDE = re.compile(
    r"(?<![\w~])~[^\W\d][^~]{0,500}(?<!\s)~(?![\w~])|(?<!\S)~\d[^~]{0,40}(?<!\s)~(?![\w~])"
)
_ONE_TILDE_REASON = (
    "Words here stand between single tildes, which GitHub and some other programs show as struck "
    "out. Check whether they are in force."
)
# Settings for a site generator: `key: value` lines, and lines indented or listed under them.
_FRONT_MATTER = re.compile(r"---\n([a-z][\w-]*:.*\n(?:(?:[a-z][\w-]*:|[ #]|- ).*\n|\n)*)---\n")


def read_markdown(text: str) -> Extraction:
    text, omissions, account = visible(text), Omissions(), Extraction([])
    if front := _FRONT_MATTER.match(text):
        omissions.add("Front matter", front[1])
        text = text[front.end() :]
    text = _with_typed_tables(_without_line_numbers(without_typed_changes(text, account)))
    text = _SHORT_CODE.sub(lambda code: _EMOJI[code[1]], text)
    options = {"breaks": True, "maxNesting": 100}
    # Contracts indent their sub-clauses, and those are not code.
    markdown = MarkdownIt("commonmark", options).enable(["table", "strikethrough"]).disable("code")
    markdown.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    for name, html in _FOOTNOTE_HTML.items():
        markdown.add_render_rule(name, lambda *_, html=html: html)
    # Nothing is shown or followed here, so a picture of any type may be given as a data: URL.
    markdown.validateLink = lambda url: True  # type: ignore[method-assign]
    tokens = markdown.parse(text)
    _keep_typed_numbers(tokens)
    _draw_task_boxes(tokens)
    html = markdown.renderer.render(tokens, markdown.options, {})
    # Escape blanks such as <Company name>, which the HTML parser would drop as unknown tags.
    known = _HTML_TAGS.union(_SVG_TAGS.split() if "<svg" in html else ())
    read = read_html(_TAG.sub(lambda t: t[0] if t[1].lower() in known else escape(t[0]), html))
    read.misgivings += [
        Misgiving(_ONE_TILDE_REASON, each) for each in read.paragraphs if _ONE_TILDE.search(each)
    ]
    read.absorb(account)
    read.warnings += omissions.warnings()
    return read


def _without_line_numbers(text: str) -> str:
    lines = text.split("\n")
    for gutter in reversed(gutters_in(lines)):
        lines[gutter.start : gutter.end] = [row.lstrip(" ") for row in gutter.rows]
    return "\n".join(lines)


def _with_typed_tables(text: str) -> str:
    """Markdown would run together the columns of a table that is drawn as in plain text."""
    lines = text.split("\n")
    fences = list(accumulate(line.lstrip().startswith(("```", "~~~")) for line in lines))
    for table in reversed(list(tables_in(lines))):
        drawn = lines[table.start : table.end]
        is_grid = drawn[0].lstrip().startswith(("+-", "┌", "╔"))
        is_aligned = not any("|" in line or "<" in line for line in drawn)
        if (is_grid or is_aligned) and fences[table.start] % 2 == 0:
            kept = (escape(line.replace("**", "  "), quote=False) for line in drawn)
            struck = _STRUCK.sub(r"<s>\1</s>", "\n".join(kept))
            lines[table.start : table.end] = ["", f"<pre>\n{struck}\n</pre>", ""]
    return "\n".join(lines)


def _draw_task_boxes(tokens: list[Token]) -> None:
    for item, _, inline in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if item.type == "list_item_open" and inline.children:
            first = inline.children[0]
            if box := _TASK.match(first.content):
                sign = UNTICKED if box[1] == " " else TICKED
                first.content = sign + first.content[box.end() :]


def _keep_typed_numbers(tokens: list[Token]) -> None:
    """Keep the numbers of a list typed 1, 2, 4. A list typed 1, 1, 1 is counted as it renders."""
    last: dict[int, str] = {}
    for token in tokens:
        if token.type == "ordered_list_open":
            last.pop(token.level + 1, None)
        elif token.type == "list_item_open" and token.info:
            if token.info != last.get(token.level):
                token.attrSet("value", token.info)
            last[token.level] = token.info
