"""Recover the HTML that Outlook stores inside an RTF body, as [MS-OXRTFEX] lays it out.

The tags are in `\\htmltag` groups, and what is only for RTF readers lies between `\\htmlrtf` and
`\\htmlrtf0`. The libraries that do this are under the GPL or the LGPL.
"""

import re
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter

_TOKEN = re.compile(
    rb"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n]+)", re.DOTALL
)
_FONT = re.compile(rb"\{\\f(\d{1,5})[^{};]{0,100}?\\fcharset(\d{1,3})")
_CHARSETS = {
    0: "cp1252",
    128: "cp932",
    129: "cp949",
    134: "cp936",
    136: "cp950",
    161: "cp1253",
    162: "cp1254",
    177: "cp1255",
    178: "cp1256",
    186: "cp1257",
    204: "cp1251",
    222: "cp874",
    238: "cp1250",
}
_TABLES = {b"fonttbl", b"colortbl", b"stylesheet", b"info", b"pict", b"pntext"}
_CHARACTERS = {
    b"par": "\n",
    b"line": "\n",
    b"tab": "\t",
    b"lquote": "‘",
    b"rquote": "’",
    b"ldblquote": "“",
    b"rdblquote": "”",
    b"bullet": "•",
    b"endash": "–",
    b"emdash": "—",
    b"~": "\xa0",
    b"_": "-",
}


@dataclass(frozen=True)
class _Group:
    skipped: bool = False
    rtf_only: bool = False
    font: bytes = b""
    stand_ins: int = 1
    """How many characters follow a Unicode one, for readers that lack Unicode."""


def html_in_rtf(rtf: bytes) -> str:
    page = re.search(rb"\\ansicpg(\d{3,5})", rtf[:200])
    usual = f"cp{int(page[1]) if page else 1252}"
    fonts = {font: _CHARSETS.get(int(charset), usual) for font, charset in _FONT.findall(rtf)}
    pieces: list[tuple[str, bytes]] = []
    groups, to_skip = [_Group()], 0
    for token in _TOKEN.finditer(rtf):
        word, number, code, symbol, brace, text = token.groups()
        group = groups[-1]
        piece: bytes | str = ""
        if brace == b"{":
            groups.append(group)
        elif brace and len(groups) > 1:
            groups.pop()
            to_skip = 0
        elif symbol == b"*" or word in _TABLES:
            is_tag = rtf.startswith(b"\\htmltag", token.end()) and not group.skipped
            groups[-1] = replace(group, skipped=not is_tag, rtf_only=False, font=b"")
        elif word == b"htmlrtf":
            groups[-1] = replace(group, rtf_only=number != b"0")
        elif word == b"f":
            groups[-1] = replace(group, font=number or b"")
        elif word == b"uc":
            groups[-1] = replace(group, stand_ins=int(number or 0))
        elif word == b"u":
            piece, to_skip = chr(int(number or 0) % 65536), group.stand_ins
        elif (word or symbol) in _CHARACTERS:
            piece = _CHARACTERS[word or symbol]
        elif code or text or symbol in (b"\\", b"{", b"}"):
            raw = bytes.fromhex(code.decode()) if code else text or symbol
            piece, to_skip = raw[to_skip:], max(to_skip - len(raw), 0)
        if group.skipped or group.rtf_only or not piece:
            continue
        if isinstance(piece, str):
            pieces.append(("utf-16-le", piece.encode("utf-16-le", "surrogatepass")))
        else:
            pieces.append((fonts.get(group.font, usual), piece))
    # One character can take two pieces, so they are decoded by runs.
    return "".join(
        b"".join(raw for _, raw in run).decode(encoding, "replace")
        for encoding, run in groupby(pieces, itemgetter(0))
    )
