"""Submitting documents, and watching a batch of them."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any
from uuid import uuid4

from fastapi import APIRouter, Depends, Request, Response
from starlette.datastructures import UploadFile

from paraph.errors import Conflict, InvalidInput, NotFound
from paraph.reviews.deals import pages as deals
from paraph.reviews.one_by_one import Started
from paraph.reviews.outcomes import STATES, badge
from paraph.reviews.pages import TEMPLATES
from paraph.reviews.playbooks.schema import Playbook
from paraph.reviews.uploads import Uploads
from paraph.state.text import checked_name
from paraph.toolkit.pages.callers import Caller, SignedIn
from paraph.toolkit.pages.rendering import MAY_SUBMIT, Typed, render, see
from paraph.toolkit.pages.site import MEGABYTE, site_of

router = APIRouter()


async def _files(request: Request) -> list[UploadFile]:
    given = (await request.form()).getlist("files")
    return [file for file in given if isinstance(file, UploadFile) and file.filename]


@router.get("/upload")
def upload_page(request: Request, caller: SignedIn, revises: str | None = None) -> Response:
    caller.require(*MAY_SUBMIT)
    return render(
        request,
        TEMPLATES / "upload.html",
        playbooks=_playbooks(caller, revises).values(),
        revises=revises,
        earlier=revises and caller.app.reviews.state(revises),
        batch_id=uuid4().hex,
        batches=Uploads(caller.app).batches(actor=caller.actor),
        limit=site_of(request).upload_bytes,
        megabyte=MEGABYTE,
    )


@router.post("/upload")
def upload(
    request: Request,
    caller: SignedIn,
    typed: Typed,
    files: Annotated[list[UploadFile], Depends(_files)],
) -> Response:
    """The page's script sends one file at a time, unless they are a dossier or a deal."""
    caller.require(*MAY_SUBMIT)
    batch_id, revises = checked_name(typed.get("batch"), "batch id"), typed.get("revises") or None
    if not (batch_id.isascii() and batch_id.isalnum()):
        raise InvalidInput("The batch id takes letters and digits only. Reload the page.")
    offered = _playbooks(caller, revises)
    is_deal = typed.get("playbook") == deals.CHOICE or not offered
    if (playbook := offered.get(typed.get("playbook", ""))) is None and not is_deal:
        raise InvalidInput("That playbook is not on offer here. Choose one from the list.")
    if not files:
        raise InvalidInput("No file was chosen. Choose one or more.")
    if playbook is None:
        deals.receive(caller, batch_id, [(f.filename or "", f.file.read()) for f in files], typed)
        return _then(request, see("/upload/deal", upload=batch_id))
    prefix = f"fact:{playbook.name}:"
    facts = {k.removeprefix(prefix): v for k, v in typed.items() if k.startswith(prefix) and v}
    case: dict[str, Any] = {
        "playbook": playbook,
        "facts": facts,
        "party": typed.get("party"),
        "revises": revises,
        "force": "force" in typed,
        "actor": caller.actor,
        "detach": True,
    }
    reviews, uploads = caller.app.reviews, Uploads(caller.app)

    def add(started: Started) -> None:
        reason = (started.refusal or "").replace("force it (--force)", "tick “Force the review”")
        uploads.add(
            batch_id,
            started.name,
            playbook=playbook.name,
            actor=caller.actor,
            thread_id=started.run.thread_id if started.run else None,
            refusal=reason.replace(" (--party)", "") or None,
        )

    for name, contents in _submissions(files, typed):
        try:
            if isinstance(contents, bytes):
                reviews.start_each(contents, name=name, on_each=lambda each, _: add(each), **case)
            else:
                add(Started(name, reviews.start_dossier(contents, name=name, **case)))
        except (Conflict, InvalidInput, NotFound) as error:
            add(Started(name, refusal=str(error)))
    return _then(request, see(f"/batches/{batch_id}"))


def _then(request: Request, page: Response) -> Response:
    """The page's script goes on by itself."""
    return Response(status_code=204) if request.headers.get("prefer") == "return=minimal" else page


@router.get("/batches/{batch_id}")
def batch_page(request: Request, caller: SignedIn, batch_id: str) -> Response:
    batch, uploads = Uploads(caller.app).batch(batch_id, actor=caller.actor)
    judged = next((each.thread_id for each in uploads if each.outcomes), None)
    return render(
        request,
        TEMPLATES / "batch.html",
        badge=badge,
        outcomes=STATES,
        batch=batch,
        uploads=uploads,
        busy=sum(each.status in ("queued", "running") for each in uploads),
        playbook=judged and caller.app.reviews.playbook(judged),
    )


def _playbooks(caller: Caller, revises: str | None) -> dict[str, Playbook]:
    """Return those on offer. A name from a form is looked up here, and never taken for a path."""
    if revises is not None:
        caller.view.summary(revises)
        if caller.app.reviews.state(revises).is_deal:
            return {}  # Its documents have their own, which the next step shows.
        earlier = caller.app.reviews.playbook(revises)
        return {earlier.name: earlier}
    return caller.app.playbooks.on_offer()


def _submissions(
    files: list[UploadFile], typed: Mapping[str, str]
) -> Iterator[tuple[str, bytes | list[tuple[str, bytes]]]]:
    """Yield each review's name, with its file or its dossier's files."""
    contents = ((file.filename or "", file.file.read()) for file in files)
    if "dossier" in typed:
        usual = f"{files[0].filename}{' and others' * (len(files) > 1)}"
        yield typed.get("name", "").strip() or usual, list(contents)
    else:
        yield from contents
