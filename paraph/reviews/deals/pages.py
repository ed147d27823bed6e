"""The second step of a deal's upload, where a person confirms each document's playbooks.

The form has `playbook:N:NAME`, `party:N` and `leave:N` for the document in row N, and
`fact:PLAYBOOK:ID` as the first step has.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4

from fastapi import APIRouter, Request, Response

from paraph.errors import Conflict, InvalidInput, NotFound
from paraph.reviews.contract.parties import UNNAMED, parties_of
from paraph.reviews.deals import unconfirmed
from paraph.reviews.deals.combining import id_in_deal
from paraph.reviews.deals.parts import parts_of
from paraph.reviews.deals.requests import read_deal
from paraph.reviews.deals.unconfirmed import Unconfirmed
from paraph.reviews.playbooks.schema import Playbook
from paraph.reviews.submissions import Upload
from paraph.reviews.uploads import Uploads
from paraph.state.text import checked_name
from paraph.storage.database import Transaction
from paraph.storage.tables import UNCONFIRMED_HOURS
from paraph.toolkit.pages.callers import Caller, SignedIn, database_of
from paraph.toolkit.pages.rendering import MAY_SUBMIT, Typed, render, see

T = TypeVar("T")

router = APIRouter()

CHOICE = "*deal"
"""What the first step sends in place of a playbook's name."""
_PAGE = Path(__file__).with_name("templates") / "deal.html"


def receive(
    caller: Caller, upload_id: str, files: Sequence[Upload], typed: Mapping[str, str]
) -> None:
    """Read the first step's files, and keep them for the second."""
    revises, name = typed.get("revises") or None, typed.get("name", "").strip()
    form = {key: typed[key] for key in ("revises", "party", "force") if typed.get(key)}
    if revises:
        _, earlier_facts = _of_earlier(caller, revises)
        form |= earlier_facts | {"name": name or caller.app.reviews.state(revises).name}
    else:
        form["name"] = name or f"{files[0][0]}{' and others' * (len(files) > 1)}"
    deal = Unconfirmed(read_deal(files, None, revises), form)
    _run(caller, partial(unconfirmed.keep, deal=deal), upload_id)


@router.get("/upload/deal")
def deal_page(request: Request, caller: SignedIn, upload: str) -> Response:
    caller.require(*MAY_SUBMIT)
    return _page(request, caller, upload, _run(caller, unconfirmed.find, upload))


@router.post("/upload/deal")
def confirm_deal(request: Request, caller: SignedIn, typed: Typed, upload: str) -> Response:
    caller.require(*MAY_SUBMIT)
    if "discard" in typed:
        _run(caller, unconfirmed.discard, upload)
        return see("/upload")
    deal = _run(caller, unconfirmed.find, upload)
    try:
        run = caller.app.reviews.start_deal(deal.given, **_confirmed(caller, deal, typed))
    except (Conflict, InvalidInput, NotFound) as error:
        reason = str(error).replace("force it (--force)", "tick “Force the review”")
        return _page(request, caller, upload, deal, typed, reason.replace(" (--party)", ""))
    batch_id, name = uuid4().hex, typed.get("name", "").strip() or deal.form["name"]
    Uploads(caller.app).add(
        batch_id, name, playbook="deal", actor=caller.actor, thread_id=run.thread_id
    )
    _run(caller, unconfirmed.discard, upload)
    return see(f"/batches/{batch_id}")


def _confirmed(caller: Caller, deal: Unconfirmed, typed: Mapping[str, str]) -> dict[str, Any]:
    """Return the form as the arguments of `start_deal`."""
    revises = deal.form.get("revises")
    offered, playbooks, parties, left = _offered(caller, revises), {}, {}, []
    for number, row in enumerate(caller.app.reviews.suggest(deal.given, revises=revises)):
        if row.carried_over and f"leave:{number}" in typed:
            left.append(row.revises or row.document)
            continue
        prefix = f"playbook:{number}:"
        ticked = [key.removeprefix(prefix) for key in typed if key.startswith(prefix)]
        if any(name not in offered for name in ticked):
            raise InvalidInput(f"A playbook of {row.document} is no longer on offer. Choose again.")
        playbooks[row.document] = [offered[name] for name in ticked]
        parties[row.document] = typed.get(f"party:{number}", "")
    facts = {
        id_in_deal(playbook.name, fact.id): value
        for several in playbooks.values()
        for playbook in several
        for fact in playbook.facts
        if (value := typed.get(f"fact:{playbook.name}:{fact.id}"))
    }
    return {
        "playbooks": playbooks,
        "name": typed.get("name", "").strip() or deal.form["name"],
        "facts": facts,
        "party": typed.get("party"),
        "parties": parties,
        "revises": revises,
        "leave_out": left,
        "force": "force" in typed,
        "actor": caller.actor,
        "detach": True,
    }


def _page(
    request: Request,
    caller: Caller,
    upload_id: str,
    deal: Unconfirmed,
    typed: Mapping[str, str] | None = None,
    refusal: str | None = None,
) -> Response:
    revises = deal.form.get("revises")
    offered = _offered(caller, revises)
    rows = caller.app.reviews.suggest(deal.given, revises=revises)
    if typed is None:
        ticks = (f"playbook:{n}:{name}" for n, row in enumerate(rows) for name in row.playbooks)
        typed = {**deal.form, **dict.fromkeys(ticks, "on")}
    documents = deal.given.documents
    return render(
        request,
        _PAGE,
        422 if refusal else 200,
        upload_id=upload_id,
        rows=rows,
        playbooks=offered.values(),
        ticked={key.split(":", 2)[-1] for key in typed if key.startswith("playbook:")},
        parties={d.name: [p for p in parties_of(d) if p != UNNAMED] for d in documents},
        warnings={each.name: each.warnings for each in documents},
        earlier=revises and caller.app.reviews.state(revises),
        typed=typed,
        refusal=refusal,
        hours=UNCONFIRMED_HOURS,
    )


def _offered(caller: Caller, revises: str | None) -> dict[str, Playbook]:
    """A new version keeps the earlier one's playbooks as they stood, as any review does."""
    offered = caller.app.playbooks.on_offer()
    return offered | _of_earlier(caller, revises)[0] if revises else offered


def _of_earlier(caller: Caller, revises: str) -> tuple[dict[str, Playbook], dict[str, str]]:
    """Return the earlier version's playbooks by name, and its facts as fields of the form."""
    caller.view.summary(revises)
    parts = parts_of(caller.app.reviews.state(revises), caller.app.reviews.playbook(revises))
    facts = {f"fact:{p.playbook.name}:{name}": v for p in parts for name, v in p.facts.items()}
    return {each.playbook.name: each.playbook for each in parts}, facts


def _run(caller: Caller, query: Callable[[Transaction, str, str], T], upload_id: str) -> T:
    own = caller.user.name, checked_name(upload_id, "upload id")
    return database_of(caller.app).run(caller.app.tenant, lambda tx: query(tx, *own))
