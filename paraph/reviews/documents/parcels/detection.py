"""Tell a parcel by its content. A memo and a web archive start with headers, as an e-mail does."""

import re

from paraph.decoding import decode
from paraph.reviews.documents.containers import OLE_START, ZIP_STARTS, ole_kind, zip_kind

INLINE_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{4}\0{4}|RIFF....WEBP", re.DOTALL)
"""The kinds of picture that an e-mail's text can show."""

_HEAD = 200_000
"""A mail server's own headers can run to tens of kilobytes."""
# A byte-order mark, blank lines, Apple Mail's count of bytes and a mailbox's "From " line.
_LEAD = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:(\d{1,12}) *\r?\n)?(>?From [^\r\n:][^\r\n]*[\r\n]+)?")
_HEADER = re.compile(rb"([A-Za-z][\w.-]{0,80}):([^\n]*(?:\n[ \t][^\n]*)*)(?:\n|\Z)")
_WIDE = re.compile(rb"\xff\xfe|\xfe\xff|\0\0\xfe\xff|(?:[\n\r -~]\0){4}|(?:\0[\n\r -~]){4}")
# Nobody types these at the top of a memo.
_OF_TRANSPORT = {"message-id", "return-path", "delivered-to", "dkim-signature", "x-unsent"}
_OF_SOFTWARE = {"mime-version", "content-type", "content-transfer-encoding", "x-mailer"}
_OF_PEOPLE = {"from", "to", "cc", "subject"}
_RECEIVED = re.compile(rb"\s*(?:from|by) \S+\.\S")


def is_parcel(data: bytes, suffix: str) -> bool:
    if data.startswith(ZIP_STARTS):
        return zip_kind(data) == "archive"
    return ole_kind(data) == "msg" if data.startswith(OLE_START) else _is_email(data, suffix)


def _is_email(data: bytes, suffix: str) -> bool:
    headers = _headers_in(tidied(data[:_HEAD]))
    if "snapshot-content-location" in headers or b"saved by" in headers.get("from", b"").lower():
        return False
    addressed = any(b"@" in headers.get(name, b"") for name in ("from", "to", "cc"))
    routed = bool(headers.keys() & _OF_TRANSPORT or _RECEIVED.match(headers.get("received", b"")))
    if suffix in (".eml", ".emlx", ".mbox") or routed:
        return bool(headers.keys() & (_OF_PEOPLE | _OF_SOFTWARE))
    kind = headers.get("content-type", b"").strip().lower()
    if kind.startswith((b"multipart/mixed", b"multipart/signed", b"multipart/encrypted")):
        return True
    return addressed and bool(headers.keys() & _OF_SOFTWARE)


def is_typed(names: list[str]) -> bool:
    """Whether a person may have typed these headers, so that any of them may be text."""
    return not {name.lower() for name in names} & (_OF_TRANSPORT | _OF_SOFTWARE | {"received"})


def tidied(data: bytes) -> bytes:
    """Undo what saving a message did to it, so that it starts with its first header."""
    if _WIDE.match(data):
        try:
            data = decode(data).text.encode()
        except UnicodeError:
            return data
    lead = _LEAD.match(data)
    assert lead is not None
    start = lead.end()
    data = data[start : start + int(lead[1])] if lead[1] else data[start:]
    # Other line ends are left alone, as an attachment may be raw bytes.
    if re.search(rb"\r[^\n]", data[:200]):
        return re.sub(rb"(?<!\r)\r+\n|\r", b"\n", data)
    return data


def _headers_in(head: bytes) -> dict[str, bytes]:
    headers: dict[str, bytes] = {}
    at = 0
    while found := _HEADER.match(head, at):
        headers.setdefault(found[1].decode().lower(), found[2])
        at = found.end()
    return headers
