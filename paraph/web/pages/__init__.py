"""The pages that people work in. They are thin: each calls what a library user would."""

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse, Response

router = APIRouter(include_in_schema=False)


def error_page(request: Request, status: int, message: str) -> Response:
    return PlainTextResponse(message, status)
