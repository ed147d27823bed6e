"""Turn an Outlook .msg into a MIME message, so that one reader serves both kinds of e-mail."""

import io
import re
import struct
from email import policy
from email.message import EmailMessage, MIMEPart

import compressed_rtf
import olefile
from oxmsg.domain import constants as tags
from oxmsg.properties import Properties
from oxmsg.storage import Storage

from paraph.reviews.documents.characters import clean
from paraph.reviews.documents.extraction import Unreadable
from paraph.reviews.documents.parcels.entries import check_depth
from paraph.reviews.documents.parcels.rtf_html import html_in_rtf

_DAMAGED = "is a damaged Outlook message; save it again from Outlook."
_POLICY = policy.default.clone(utf8=True, max_line_length=900)
# The length of the header before the properties of a message, an embedded one and an attachment.
_TOP, _EMBEDDED, _ATTACHMENT = 32, 24, 8
_RTF_COMPRESSED = 0x1009
_INNER_STORAGE = "__substg1.0_3701000D"
_BY_REFERENCE, _EMBEDDED_MESSAGE = (2, 3, 4, 7), 5
_TYPE = re.compile(r"(?:application|image|text)/[\w.+-]+", re.ASCII)


def as_mime(data: bytes) -> bytes:
    try:
        with olefile.OleFileIO(io.BytesIO(data), raise_defects=olefile.DEFECT_INCORRECT) as file:
            root = Storage.from_ole(file)
        return _message(root, 0)
    except (OSError, ValueError, LookupError, OverflowError, RecursionError, struct.error):
        raise Unreadable(_DAMAGED) from None


def _message(storage: Storage, depth: int) -> bytes:
    check_depth(depth)
    properties = Properties(storage, _EMBEDDED if depth else _TOP)
    attached = sorted(storage.iter_attachment_storages(), key=lambda each: each.name)
    headers = "".join(f"{name}: {clean(value)}\n" for name, value in _headers(properties) if value)
    head = f"MIME-Version: 1.0\n{headers}".encode()
    kind = _text(properties, tags.PID_MESSAGE_CLASS).lower()
    if kind.endswith(".multipartsigned") and len(attached) == 1:
        # Outlook keeps a signed message whole, as its only attachment.
        whole = Properties(attached[0], _ATTACHMENT).binary_prop_value(tags.PID_ATTACH_DATA_BINARY)
        return head + (whole or b"")
    parts = [_body(properties), *(_attachment(each, depth) for each in attached)]
    # The boundary is fixed, so that the same file gives the same bytes. Base64 cannot hold it.
    boundary = f"=_level-{depth}-"
    joined = b"".join(f"\n--{boundary}\n".encode() + part for part in parts)
    opening = f'Content-Type: multipart/mixed; boundary="{boundary}"\n'
    return head + opening.encode() + joined + f"\n--{boundary}--\n".encode()


def _headers(properties: Properties) -> list[tuple[str, str]]:
    sender, address = (
        _text(properties, tag) for tag in (tags.PID_SENDER_NAME, tags.PID_SENDER_EMAIL_ADDRESS)
    )
    sent = properties.date_prop_value(tags.PID_CLIENT_SUBMIT_TIME)
    return [
        ("From", f"{sender} <{address}>" if "@" in address else sender),
        ("To", _text(properties, tags.PID_DISPLAY_TO)),
        ("Cc", _text(properties, tags.PID_DISPLAY_CC)),
        ("Date", f"{sent:%d %b %Y %H:%M} +0000" if sent else ""),
        ("Subject", _text(properties, tags.PID_SUBJECT)),
    ]


def _body(properties: Properties) -> bytes:
    """Outlook usually keeps its HTML inside the RTF. The plain text has lost what was struck."""
    if html := properties.binary_prop_value(tags.PID_HTML):
        return _part(html, "text/html", charset=properties.body_encoding)
    if page := _text(properties, tags.PID_BODY_HTML):
        return _part(page.encode(), "text/html")
    rtf = _rtf_of(properties)
    if b"\\fromhtml" in rtf[:200]:
        return _part(html_in_rtf(rtf).encode(), "text/html")
    plain = _text(properties, tags.PID_BODY)
    if rtf and not (plain and b"\\fromtext" in rtf[:200]):
        return _part(rtf, "text/rtf")
    return _part(plain.encode(), "text/plain")


def _rtf_of(properties: Properties) -> bytes:
    packed = properties.binary_prop_value(_RTF_COMPRESSED)
    try:
        return bytes(compressed_rtf.decompress(packed)).rstrip(b"\0") if packed else b""
    except MemoryError:
        raise
    except Exception:  # The library raises nothing more exact.
        raise Unreadable(_DAMAGED) from None


def _attachment(storage: Storage, depth: int) -> bytes:
    properties = Properties(storage, _ATTACHMENT)
    names = (tags.PID_ATTACH_LONG_FILENAME, tags.PID_DISPLAY_NAME, tags.PID_ATTACH_FILENAME)
    name = clean(next(filter(None, (_text(properties, tag) for tag in names)), ""))
    method = properties.int_prop_value(tags.PID_ATTACH_METHOD)
    inner = next((each for each in storage.storages if each.name == _INNER_STORAGE), None)
    if inner and method == _EMBEDDED_MESSAGE:
        return b"Content-Type: message/rfc822\n\n" + _message(inner, depth + 1)
    if inner:
        return _part(b"", "application/x-ole-storage", name=name or "an object")
    if method in _BY_REFERENCE:
        return _part(b"", "message/external-body", name=name or "an attachment")
    kind = _text(properties, tags.PID_ATTACH_MIME_TAG)
    return _part(
        properties.binary_prop_value(tags.PID_ATTACH_DATA_BINARY) or b"",
        kind if _TYPE.fullmatch(kind) else "application/octet-stream",
        name=name or "attachment",
        content_id=clean(_text(properties, tags.PID_ATTACH_CONTENT_ID)),
    )


def _part(data: bytes, kind: str, name: str = "", content_id: str = "", charset: str = "") -> bytes:
    part: MIMEPart = EmailMessage(_POLICY)
    main, _, sub = kind.partition("/")
    parameters = {"charset": charset} if charset else None
    part.set_content(data, main, sub, filename=name or None, params=parameters)
    return (f"Content-ID: {content_id}\n".encode() if content_id else b"") + part.as_bytes()


def _text(properties: Properties, tag: int) -> str:
    return (properties.str_prop_value(tag) or "").rstrip("\0")
