"""What all pages share: the templates, addresses, and submitted forms."""

from collections.abc import AsyncIterator
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends, Request
from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.responses import HTMLResponse, RedirectResponse

from paraph.accounts.types import ADMIN, AUDITOR, SUBMITTER
from paraph.state.text import counted
from paraph.web.pages import wording

MAY_SUBMIT = (SUBMITTER, ADMIN)


def url(path: str, **query: object) -> str:
    """Thread ids go in the query, since a path cannot hold `/` or `..`."""
    given = {name: value for name, value in query.items() if value not in (None, "")}
    return f"{path}?{urlencode(given)}" if given else path


_templates = Environment(
    loader=PackageLoader("paraph.web.pages"), autoescape=True, undefined=StrictUndefined
)
_templates.globals.update(url=url)
_templates.tests.update(records=wording.are_records)
_templates.filters.update(
    absolute=wording.absolute,
    as_json=wording.as_json,
    counted=counted,
    duration=wording.duration,
    label=wording.label,
    past=wording.past,
    relative=wording.relative,
    thousands="{:,}".format,
)


def render(request: Request, template: str, code: int = 200, /, **context: Any) -> HTMLResponse:
    caller = getattr(request.state, "caller", None)
    page = _templates.get_template(f"{template}.html").render(
        me=caller,
        may_submit=caller and caller.user.has(*MAY_SUBMIT),
        may_audit=caller and caller.user.has(AUDITOR, ADMIN),
        **context,
    )
    return HTMLResponse(page.encode(errors="replace"), code)  # text can hold a lone surrogate


def see(path: str, **query: object) -> RedirectResponse:
    return RedirectResponse(url(path, **query), 303)


async def _typed(request: Request) -> AsyncIterator[dict[str, str]]:
    async with request.form() as form:  # which closes its files afterwards
        yield {k: v.replace("\r\n", "\n") for k, v in form.items() if isinstance(v, str)}


Typed = Annotated[dict[str, str], Depends(_typed)]
"""A form's text fields. Name it after `SignedIn`, so that a stranger's body is not read."""
