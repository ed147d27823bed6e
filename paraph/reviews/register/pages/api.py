"""The register's API routes."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import Query, Response
from pydantic import StrictInt

from paraph.engine.types import Run
from paraph.reviews.cases.types import Case
from paraph.reviews.register.answers import ValueAnswer
from paraph.reviews.register.state import Proposed
from paraph.reviews.register.types import How, RegisterEntry
from paraph.toolkit.pages import api
from paraph.toolkit.pages.api import Body, Cursor, Limit, Page, ThreadId, reply
from paraph.toolkit.pages.callers import Caller, SignedIn
from paraph.toolkit.pages.rendering import download

router = api.router_for("register")


class Filters(Body):
    text: str | None = None
    """Words, or their beginnings, in the names, values, quotes, waivers or conditions."""
    kind: str | None = None
    counterparty: str | None = None
    governing_law: str | None = None
    not_stated: str | None = None
    """The name of a value, such as `cap`, that the contract does not give."""
    notice_within: int | None = None
    """Days. The soonest then come first."""
    ends_within: int | None = None
    waivers: Literal["open", "expired"] | None = None
    requirement: str | None = None
    """Its id, or `playbook.id`."""
    outcome: str | None = None
    """That requirement's, as signed. By default `failed`, which is breached or missing."""
    status: Literal["current", "ended", "replaced", "all"] = "current"


class RegisterQuery(Filters):
    cursor: Cursor = None
    limit: Limit = 50


class RegisterExport(Filters):
    format: Literal["xlsx", "csv"] = "xlsx"


class Entries(Page[RegisterEntry]):
    total: int | None
    """On all pages. A filter by date or by waivers does not count them."""
    note: str | None
    """A warning that the result may not mean what it seems to."""


class ConfirmedValues(Body):
    values: dict[str, ValueAnswer | How]
    """An answer for every value, by its name."""
    separate: bool = False
    """Keep the entry of the version that the review revises."""


class EntryChange(Body):
    reason: str
    revision: StrictInt | None = None
    """The entry's, as you saw it. If it has changed since, this is refused."""


class CorrectedValues(EntryChange):
    values: dict[str, ValueAnswer | How]


class ContractEnd(EntryChange):
    on: str | None = None
    """Its last day, as 2027-03-31. By default today."""


@router.get("/register", response_model=Entries)
def find_entries(caller: SignedIn, query: Annotated[RegisterQuery, Query()]) -> Response:
    """The contracts that you may see and that pass every filter, newest first."""
    filters = query.model_dump(exclude={"cursor"})
    found = caller.app.register.find(**filters, after=query.cursor, actor=caller.actor)
    page = found.model_dump(mode="json")
    return reply({"items": page.pop("entries"), **page})


@router.post("/register/export", **api.A_FILE)
def export_register(caller: SignedIn, wanted: RegisterExport) -> Response:
    """All that pass the filters, with their quotes. The export goes on the tenant's log."""
    return exported(caller, wanted.format, wanted.model_dump(exclude={"format"}))


@router.get("/register/{thread_id}", response_model=RegisterEntry)
def get_entry(caller: SignedIn, thread_id: ThreadId) -> Response:
    """The entry of a review."""
    return _entry(caller.app.register.get(thread_id, actor=caller.actor))


@router.get("/register/{thread_id}/cases", response_model=list[Case])
def get_entry_cases(caller: SignedIn, thread_id: ThreadId) -> Response:
    """The cases of its dates, waivers and conditions."""
    return reply(caller.app.register.cases(thread_id, actor=caller.actor))


@router.post("/register/{thread_id}/proposed", status_code=202, response_model=Run)
def add_to_register(caller: SignedIn, thread_id: ThreadId) -> Response:
    """Have an approved review's terms proposed. The run waits until they are confirmed."""
    caller.view.summary(thread_id)
    return api.accepted(caller, caller.app.register.add(thread_id, actor=caller.actor))


@router.get("/register/{thread_id}/proposed", response_model=Proposed)
def get_proposed_values(caller: SignedIn, thread_id: ThreadId) -> Response:
    """What waits to be confirmed. The proposed `kind` is the review's `playbooks`."""
    caller.view.summary(thread_id)
    return reply(caller.app.register.proposed(thread_id).model_dump(mode="json"))


@router.post("/register/{thread_id}/confirmation", response_model=RegisterEntry)
def confirm_values(caller: SignedIn, thread_id: ThreadId, said: ConfirmedValues) -> Response:
    """Answer for every value, and so enter the contract."""
    caller.view.summary(thread_id)
    return _entry(caller.app.register.confirm(thread_id, **dict(said), actor=caller.actor))


@router.post("/register/{thread_id}/corrections", response_model=RegisterEntry)
def correct_values(caller: SignedIn, thread_id: ThreadId, said: CorrectedValues) -> Response:
    """Change some values. The earlier ones are kept, and a case follows its date."""
    return _entry(caller.app.register.correct(thread_id, **dict(said), actor=caller.actor))


@router.post("/register/{thread_id}/end", response_model=RegisterEntry)
def end_contract(caller: SignedIn, thread_id: ThreadId, said: ContractEnd) -> Response:
    """Mark the contract as ended. No more cases open for its dates."""
    return _entry(caller.app.register.end(thread_id, **dict(said), actor=caller.actor))


def exported(caller: Caller, suffix: str, filters: dict[str, Any]) -> Response:
    name = f"register.{suffix}"

    def chunks() -> Iterator[bytes]:
        with tempfile.TemporaryDirectory() as folder:
            caller.app.register.export(path := Path(folder, name), actor=caller.actor, **filters)
            yield b""
            with path.open("rb") as file:
                yield from iter(lambda: file.read(1 << 20), b"")

    content = chunks()
    next(content)  # Export now, so that a refusal comes before the reply has begun.
    return download(content, name)


def _entry(entry: RegisterEntry) -> Response:
    return reply(entry.model_dump(mode="json"))
