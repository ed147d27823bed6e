"""The pages' own styles, scripts and icon. They are public."""

import hashlib
from pathlib import Path

from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException

_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def router_for(*folders: Path) -> APIRouter:
    router = APIRouter()
    files = {
        path.name: path for each in folders for path in each.iterdir() if path.suffix in _TYPES
    }

    @router.get("/static/{name}")
    def asset(request: Request, name: str) -> Response:
        if (path := files.get(name)) is None:
            raise HTTPException(404)
        content = path.read_bytes()
        tag = f'"{hashlib.sha256(content).hexdigest()[:16]}"'
        headers = {"ETag": tag, "Cache-Control": "no-cache"}
        if request.headers.get("if-none-match") == tag:
            return Response(status_code=304, headers=headers)
        return Response(content, headers=headers, media_type=_TYPES[path.suffix])

    return router
