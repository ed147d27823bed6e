"""Recover the HTML that Outlook stores inside an RTF body, as [MS-OXRTFEX] lays it out.

The tags are in `\\htmltag` groups, and what is only for RTF readers lies between `\\htmlrtf` and
`\\htmlrtf0`. The libraries that do this are under the GPL or the LGPL.
"""

from collections.abc import Iterator

from paraph.reviews.documents.characters import paired_surrogates
from paraph.reviews.documents.rtf.header import Formatting, Header, decoded
from paraph.reviews.documents.rtf.syntax import Group, Word, parse

_TABLES = ("fonttbl", "colortbl", "stylesheet", "info", "pict", "pntext")


def html_in_rtf(rtf: bytes) -> str:
    root = parse(rtf).root
    html = "".join(_pieces(root, Header(root), Formatting(), rtf_only=False))
    return paired_surrogates(html)


def _pieces(group: Group, header: Header, formatting: Formatting, rtf_only: bool) -> Iterator[str]:
    for item in group:
        if isinstance(item, Group):
            if item.name == "htmltag":
                yield from _pieces(item, header, Formatting(), rtf_only=False)
            elif not (item.optional or item.name in _TABLES):
                yield from _pieces(item, header, formatting.copy(), rtf_only)
        elif isinstance(item, Word):
            formatting.apply(item)
            if item.name == "htmlrtf":
                rtf_only = bool(item.value)
            elif item.name == "par" and not rtf_only:
                yield "\n"
        elif isinstance(item, str) and not rtf_only:
            yield item
        elif isinstance(item, bytearray) and not rtf_only:
            yield decoded(item, header.look(formatting, None)[1])
