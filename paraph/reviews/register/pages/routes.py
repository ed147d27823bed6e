"""The register's pages: the list, an entry, and the forms that change one."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields
from typing import Any, Literal

from fastapi import APIRouter, Request, Response

from paraph.accounts.types import ADMIN, REVIEWER
from paraph.errors import Conflict, InvalidInput, NotFound
from paraph.reviews.cases.types import DATE_WORDS
from paraph.reviews.register.keys import Filter
from paraph.reviews.register.pages import TEMPLATES, forms
from paraph.reviews.register.pages.api import exported
from paraph.reviews.register.types import RegisterEntry
from paraph.toolkit.pages.callers import Caller, SignedIn
from paraph.toolkit.pages.rendering import Typed, render, see

router = APIRouter()

_FILTERS = [each.name for each in fields(Filter)]


@router.get("/register")
def register_page(request: Request, caller: SignedIn, after: str | None = None) -> Response:
    typed, found, problem = _typed_filters(request), None, None
    try:
        found = caller.app.register.find(**_filters(typed), after=after, actor=caller.actor)
    except InvalidInput as error:
        problem = error
    values = {"typed": typed, "found": found, "problem": problem, "after": after}
    return render(request, TEMPLATES / "register.html", _code(problem), **values, **forms.FORM)


@router.post("/register/export")
def register_export(request: Request, caller: SignedIn, format: Literal["xlsx", "csv"]) -> Response:
    return exported(caller, format, _filters(_typed_filters(request)))


@router.post("/register/add")
def register_add(caller: SignedIn, thread_id: str) -> Response:
    caller.view.summary(thread_id)
    run = caller.app.register.add(thread_id, actor=caller.actor)
    return see(f"/gates/{run.gates[0].id}") if run.gates else see("/run", thread_id=run.thread_id)


@router.get("/register/entry")
def entry_page(request: Request, caller: SignedIn, thread_id: str) -> Response:
    return _entry_page(request, caller, thread_id, {})


@router.post("/register/end")
def entry_end(request: Request, caller: SignedIn, thread_id: str, form: Typed) -> Response:
    try:
        caller.app.register.end(thread_id, on=form.get("on") or None, **_change(caller, form))
    except (Conflict, InvalidInput) as error:
        return _entry_page(request, caller, thread_id, form, error)
    return see("/register/entry", thread_id=thread_id)


@router.get("/register/correct")
def correcting_page(request: Request, caller: SignedIn, thread_id: str) -> Response:
    return _correcting_page(request, caller, thread_id, {})


@router.post("/register/correct")
def entry_correct(request: Request, caller: SignedIn, thread_id: str, form: Typed) -> Response:
    try:
        caller.app.register.correct(thread_id, forms.answers_in(form), **_change(caller, form))
    except (Conflict, InvalidInput) as error:
        return _correcting_page(request, caller, thread_id, form, error)
    return see("/register/entry", thread_id=thread_id)


def _entry_page(
    request: Request,
    caller: Caller,
    thread_id: str,
    typed: Mapping[str, str],
    problem: Exception | None = None,
) -> Response:
    register = caller.app.register
    entry = register.get(thread_id, actor=caller.actor)
    stopped = register.problem(entry)
    cancelled = stopped and caller.app.get(entry.agreement).status == "cancelled"
    successor = None
    with suppress(NotFound):  # It may have been erased.
        successor = entry.replaced_by and register.get(entry.replaced_by, actor=caller.actor)
    over = (entry.ending or entry.replaced_by) and not successor
    values = {
        "entry": entry,
        "cases": [each for each in register.cases(thread_id) if caller.may_see(each.thread_id)],
        "date_words": DATE_WORDS,
        "stopped": stopped,
        "notices": caller.app.retention.notices(thread_id),
        "may_change": entry.status == "current" and not cancelled and _may_change(caller, entry),
        "may_add": (cancelled or over) and caller.user.has(REVIEWER, ADMIN),
        "successor": successor,
        "contract": forms.contract_address(caller, thread_id),
        "typed": typed,
        "problem": problem,
    }
    return render(request, TEMPLATES / "entry.html", _code(problem), **values, **forms.FORM)


def _correcting_page(
    request: Request,
    caller: Caller,
    thread_id: str,
    typed: Mapping[str, str],
    problem: Exception | None = None,
) -> Response:
    entry = caller.app.register.get(thread_id, actor=caller.actor)
    caller.require(*entry.may_be_changed_by)
    values = {
        "entry": entry,
        "documents": caller.app.reviews.state(thread_id).documents,
        "contract": forms.contract_address(caller, thread_id),
        "typed": typed,
        "problem": problem,
    }
    return render(request, TEMPLATES / "correct.html", _code(problem), **values, **forms.FORM)


def _may_change(caller: Caller, entry: RegisterEntry) -> bool:
    return caller.user.has(*entry.may_be_changed_by)


def _change(caller: Caller, form: Mapping[str, str]) -> dict[str, Any]:
    revision = _number(form.get("revision", ""), "The form does not say which revision it showed")
    return {"reason": form.get("reason", ""), "revision": revision, "actor": caller.actor}


def _typed_filters(request: Request) -> dict[str, str]:
    given = {name: request.query_params.get(name, "").strip() for name in _FILTERS}
    return {name: text for name, text in given.items() if text}


def _filters(typed: Mapping[str, str]) -> dict[str, Any]:
    days = "The days must be a whole number"
    return {n: _number(text, days) if n.endswith("_within") else text for n, text in typed.items()}


def _number(text: str, complaint: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise InvalidInput(f"{complaint}. Check it, and try again.")
    return int(text)


def _code(problem: Exception | None) -> int:
    if problem is None:
        return 200
    return 409 if isinstance(problem, Conflict) else 422
