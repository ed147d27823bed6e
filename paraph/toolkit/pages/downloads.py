"""Users' files on their way out. A browser saves them, and never shows or runs them."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from starlette.responses import Response, StreamingResponse

_OPAQUE = "application/octet-stream"


def download(content: bytes | Iterator[bytes], name: str) -> Response:
    name = "".join(c if c.isprintable() and c not in "/\\" else "_" for c in name[-200:]) or "file"
    plain = re.sub(r"[^A-Za-z0-9._ -]", "_", name)
    headers = {
        "Content-Disposition": f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name)}",
        "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'; sandbox",
    }
    if isinstance(content, bytes):
        return Response(content, headers=headers, media_type=_OPAQUE)
    return StreamingResponse(content, headers=headers, media_type=_OPAQUE)
