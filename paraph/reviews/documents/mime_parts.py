"""What the readers of e-mail and of web archives share, as both are MIME."""

import quopri
import re
from email.message import Message

_SOFT_BREAK = re.compile(rb"=[ \t]*(?:\r\n?|\n)")


def content_of(part: Message) -> bytes:
    """A part's bytes, allowing for the padding that mail servers and editors add."""
    if encoding := str(part.get("content-transfer-encoding", "")).strip(" \t;\"'").lower():
        # A stray space after the name would leave the part undecoded.
        part.replace_header("content-transfer-encoding", encoding)
    if encoding == "quoted-printable":
        part.replace_header("content-transfer-encoding", "binary")
        raw = part.get_payload(decode=True)
        part.replace_header("content-transfer-encoding", encoding)
        # The standard decoder misses a soft line break that has spaces after it.
        return quopri.decodestring(_SOFT_BREAK.sub(b"", raw)) if isinstance(raw, bytes) else b""
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""
