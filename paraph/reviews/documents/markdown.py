"""Markdown, rendered and then read as HTML, which it may also contain."""

import re
from html import escape

from lxml.html.defs import tags
from markdown_it import MarkdownIt
from markdown_it.token import Token

from paraph.reviews.documents.characters import visible
from paraph.reviews.documents.extraction import Extraction, Omissions
from paraph.reviews.documents.html import read_html

_TAG = re.compile(r"</?([A-Za-z][\w-]*)[^<>]*>")
_HTML_TAGS = tags | {"template", "main", "picture"}
# Settings for a site generator: `key: value` lines, and lines indented or listed under them.
_FRONT_MATTER = re.compile(r"---\n([a-z][\w-]*:.*\n(?:(?:[a-z][\w-]*:|[ #]|- ).*\n|\n)*)---\n")


def read_markdown(text: str) -> Extraction:
    text, omissions = visible(text), Omissions()
    if front := _FRONT_MATTER.match(text):
        omissions.add("Front matter", front[1])
        text = text[front.end() :]
    options = {"breaks": True, "maxNesting": 100}
    # Contracts indent their sub-clauses, and those are not code.
    markdown = MarkdownIt("commonmark", options).enable(["table", "strikethrough"]).disable("code")
    tokens = markdown.parse(text)
    _keep_typed_numbers(tokens)
    html = markdown.renderer.render(tokens, markdown.options, {})
    # Escape blanks such as <Company name>, which the HTML parser would drop as unknown tags.
    read = read_html(_TAG.sub(lambda t: t[0] if t[1].lower() in _HTML_TAGS else escape(t[0]), html))
    read.warnings += omissions.warnings()
    return read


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
