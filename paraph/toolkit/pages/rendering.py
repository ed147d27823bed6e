"""What all pages share: the templates, addresses, downloads, and submitted forms."""

import json
import re
from collections.abc import AsyncIterator, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote, urlencode

from fastapi import Depends, Request
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from starlette.datastructures import UploadFile
from starlette.responses import HTMLResponse, RedirectResponse, Response, StreamingResponse

from paraph import wording
from paraph.accounts.types import ADMIN, AUDITOR, SUBMITTER, holders_of
from paraph.hooks.display import Template
from paraph.state.direction import CONTROLS, with_controls_shown
from paraph.state.text import counted
from paraph.toolkit.pages.site import MEGABYTE, MOST_FIELDS, site_of

MAY_SUBMIT = (SUBMITTER, ADMIN)
STATIC = Path(__file__).with_name("static")
_TEMPLATES = Path(__file__).with_name("templates")
_OPAQUE = "application/octet-stream"
_ESCAPED_IN_JSON = re.compile(f"[\ud800-\udfff{CONTROLS}]")


def url(path: str, **query: object) -> str:
    """Thread ids go in the query, since a path cannot hold `/` or `..`."""
    given = {name: value for name, value in query.items() if value not in (None, "")}
    return f"{path}?{urlencode(given)}" if given else path


def render(
    request: Request, template: str | Path | Template, code: int = 200, /, **values: Any
) -> HTMLResponse:
    """Render a standard template by its name, or another by its path."""
    if isinstance(template, Template):
        values, template = {**values, **template.values}, template.path
    path = _TEMPLATES / f"{template}.html" if isinstance(template, str) else template
    caller = getattr(request.state, "caller", None)
    page = (
        _environment(path.parent)
        .get_template(path.name)
        .render(
            me=caller,
            may_submit=caller and caller.user.has(*MAY_SUBMIT),
            may_audit=caller and caller.user.has(AUDITOR, ADMIN),
            upload_bytes=site_of(request).upload_bytes,
            **values,
        )
    )
    page = with_controls_shown(page)
    return HTMLResponse(page.encode(errors="replace"), code)  # Text can hold a lone surrogate.


def see(path: str, **query: object) -> RedirectResponse:
    return RedirectResponse(url(path, **query), 303)


def download(content: bytes | Iterator[bytes], name: str) -> Response:
    """Send a user's file so that a browser saves it, and never shows or runs it."""
    name = "".join(c if c.isprintable() and c not in "/\\" else "_" for c in name[-200:]) or "file"
    plain = re.sub(r"[^A-Za-z0-9._ -]", "_", name)
    headers = {
        "Content-Disposition": f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name)}",
        "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'; sandbox",
    }
    if isinstance(content, bytes):
        return Response(content, headers=headers, media_type=_OPAQUE)
    return StreamingResponse(content, headers=headers, media_type=_OPAQUE)


async def _typed(request: Request) -> AsyncIterator[dict[str, str]]:
    async with request.form(max_fields=MOST_FIELDS) as form:  # Leaving it closes its files.
        yield {k: v.replace("\r\n", "\n") for k, v in form.items() if isinstance(v, str)}


Typed = Annotated[dict[str, str], Depends(_typed)]
"""A form's text fields. Name it after `SignedIn`, so that a stranger's body is not read."""


async def _attached(request: Request, _closes_them: Typed) -> dict[str, list[bytes]]:
    files: dict[str, list[bytes]] = {}
    for name, given in (await request.form()).multi_items():
        if isinstance(given, UploadFile) and given.filename:  # An empty input has no file name.
            files.setdefault(name, []).append(await given.read())
    return files


Attached = Annotated[dict[str, list[bytes]], Depends(_attached)]
"""The contents of a form's files, by the name of their input. Name it after `SignedIn` too."""


def as_json(value: Any) -> str:
    """Characters that a page cannot show as they are become JSON's escapes."""
    text = json.dumps(value, ensure_ascii=False, indent=2)
    return _ESCAPED_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


@cache
def _environment(folder: Path) -> Environment:
    """The folder's templates can extend and import the standard ones."""
    loader = FileSystemLoader([folder, _TEMPLATES])
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    templates.globals.update(url=url)
    templates.tests.update(records=_are_records)
    templates.filters.update(
        absolute=lambda moment: _time(moment, "absolute"),
        as_json=as_json,
        counted=counted,
        duration=lambda length: "–" if length is None else wording.duration(length),
        holders=holders_of,
        label=wording.label,
        megabytes=lambda size: f"{size / MEGABYTE:g} MB",
        past=wording.past,
        relative=_relative,
        thousands="{:,}".format,
    )
    return templates


def _relative(moment: datetime) -> Markup:
    away = moment - datetime.now(UTC)
    if abs(away) < timedelta(minutes=1):
        return _time(moment, "relative", "just now")
    length = wording.duration(away)
    return _time(moment, "relative", f"in {length}" if away > timedelta() else f"{length} ago")


def _time(moment: datetime, kind: str, words: str | None = None) -> Markup:
    """The page's script rewrites an `absolute` time in the reader's own time zone."""
    tag = Markup('<time class="{}" datetime="{}" title="{}">{}</time>')
    in_utc = f"{wording.in_utc(moment)} UTC"
    return tag.format(kind, moment.isoformat(timespec="seconds"), in_utc, words or in_utc)


def _are_records(items: Sequence[Any]) -> bool:
    """Return whether the items fit a table: a few plain values each, under the same names."""
    return all(
        isinstance(item, dict)
        and list(item) == list(items[0])
        and 0 < len(item) <= 5
        and not any(isinstance(each, dict | list) for each in item.values())
        for item in items
    )
