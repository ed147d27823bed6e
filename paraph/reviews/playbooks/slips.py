"""What is valid YAML, and hardly what its writer meant."""

import re
from collections.abc import Iterator
from itertools import pairwise

import yaml

Slip = tuple[int, str]
"""A line, and what is wrong there."""

CURLY_QUOTES = "“”„‘’"
CURLY_HINT = "Curly quotes do not quote in YAML: retype them as straight ones"
LIST_HINT = "Start each item of a list with a plain hyphen and a space, '- '"

_MATCHED = frozenset(["check", "approver", "whose", "when", "values", "keywords"])
"""Under these keys a curly quote would be kept as part of the value, and so match nothing."""
_SENT = ("suggested_wording", "wording", "comment")
_LISTS = ("fallbacks", "phrase", "about", "governing_law", "keywords", "values")
_KEY = re.compile(
    r"\s*(?:- +)?(approver|waivable|fallbacks?|condition|guidance|comment|(?:suggested_)?wording"
    r"|statement|check|when|whose):"
)
_REMARK = re.compile(r"(?:^|\s)#(?!\d)")
_ITEM = re.compile(r"[-–—•·]|\(?(?:\d\d?|[a-z])[.)]\s")


def slips_in(node: yaml.Node, location: tuple[str | int, ...], text: str) -> Iterator[Slip]:
    """`text` is the whole file's."""
    if isinstance(node, yaml.SequenceNode):
        yield from _split_figures(node)
    if not isinstance(node, yaml.ScalarNode):
        return
    first, key = node.start_mark.line + 1, location[-1] if location else None
    is_plain, is_block = node.style is None, node.style in ("|", ">")
    if is_plain and node.value.startswith(tuple(CURLY_QUOTES)) and _MATCHED & {*location}:
        yield first, CURLY_HINT
    if is_plain and key in _LISTS and _ITEM.match(node.value):
        yield first, f"{key!r} would have this as one item, with its marks. {LIST_HINT}"
    further = text[node.start_mark.index : node.end_mark.index].split("\n")[1:]
    for line, words in enumerate(further if is_plain or is_block else (), first + 1):
        if found := _KEY.match(words):
            advice = "Indent it less, or put that text in quotes"
            yield line, f"'{found[1]}:' would be read as part of the text above it. {advice}"
        elif is_block and key in _SENT and _REMARK.search(words):
            advice = f"Move the remark above '{key}:', or put the text in quotes"
            yield (
                line,
                f"here '#' starts no comment, so a redline would send what follows. {advice}",
            )


def _split_figures(node: yaml.SequenceNode) -> Iterator[Slip]:
    """[100,250] may be two figures, but [USD 1,500] and [1,000] are one."""
    for one, other in pairwise(node.value):
        if one.end_mark.index + 1 != other.start_mark.index:
            continue
        if not all(isinstance(e, yaml.ScalarNode) and e.style is None for e in (one, other)):
            continue
        is_figure = one.value[-1:].isdigit() and re.match(r"\d{3}\b", other.value)
        if is_figure and (other.value[0] == "0" or not (one.value + other.value).isdigit()):
            advice = 'Put it in quotes, as "USD 2,000,000"'
            yield other.start_mark.line + 1, f"inside [ ], a comma ends an item. {advice}"
