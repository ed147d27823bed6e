"""The pages' own styles, scripts and icon. They are public."""

import hashlib
from pathlib import Path

from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException

router = APIRouter()

_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_FILES = {
    path.name: path
    for path in (Path(__file__).parent / "static").iterdir()
    if path.suffix in _TYPES
}


@router.get("/static/{name}")
def asset(request: Request, name: str) -> Response:
    if (path := _FILES.get(name)) is None:
        raise HTTPException(404)
    content = path.read_bytes()
    headers = {"ETag": f'"{hashlib.sha256(content).hexdigest()[:16]}"', "Cache-Control": "no-cache"}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(content, headers=headers, media_type=_TYPES[path.suffix])
