"""The pages for reading, editing, trying and publishing playbooks."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request, Response

from paraph.errors import Conflict, InvalidInput, NotFound
from paraph.reviews.library.advice import difference
from paraph.reviews.library.api import SECONDS
from paraph.reviews.library.drafts import text_of
from paraph.reviews.library.group import MAY_READ
from paraph.reviews.library.publishing import LONGEST_COMMENT, MAY_PUBLISH
from paraph.reviews.library.trials.types import VERDICTS, PlaybookTrial
from paraph.reviews.library.types import CheckedDraft
from paraph.reviews.outcomes import badge
from paraph.reviews.playbooks.starter import starter
from paraph.reviews.positions import fallbacks_in_words, waiver_in_words
from paraph.state.codec import digest
from paraph.toolkit.pages.callers import Caller, SignedIn
from paraph.toolkit.pages.rendering import Attached, Typed, download, render, see

router = APIRouter()

_TEMPLATES = Path(__file__).with_name("templates")
_OF_TRIALS = {"badge": badge, "verdicts": VERDICTS}


@router.get("/playbooks")
def playbooks_page(request: Request, caller: SignedIn) -> Response:
    caller.require(*MAY_READ)
    return _render(request, caller, "playbooks", playbooks=caller.app.playbooks.list())


@router.get("/playbook")
def playbook_page(
    request: Request, caller: SignedIn, name: str, number: int | None = None, done: bool = False
) -> Response:
    caller.require(*MAY_READ)
    return _playbook_page(request, caller, name, number, done=done)


@router.get("/playbook/text")
def playbook_text(caller: SignedIn, name: str, number: int | None = None) -> Response:
    caller.require(*MAY_READ)
    return download(caller.app.playbooks.text(name, number=number).encode(), f"{name}.yaml")


@router.post("/playbook")
def change_playbook(
    request: Request, caller: SignedIn, typed: Typed, name: str, number: int | None = None
) -> Response:
    """Publish the version `number` again or, without one, withdraw the playbook."""
    caller.require(*MAY_PUBLISH)
    playbooks, comment = caller.app.playbooks, typed.get("comment", "")
    seen = _number(typed.get("replaces", ""))
    try:
        if number is None:
            playbooks.withdraw(name, actor=caller.actor, comment=comment, replaces=seen)
        else:
            playbooks.restore(name, number, actor=caller.actor, comment=comment, replaces=seen)
    except (Conflict, InvalidInput) as error:
        return _playbook_page(request, caller, name, number, problem=error, comment=comment)
    return see("/playbook", name=name, done="yes")


@router.get("/playbook/edit")
def editor_page(
    request: Request,
    caller: SignedIn,
    name: str | None = None,
    number: int | None = None,
    extends: str | None = None,
) -> Response:
    """Start from a playbook's text, from a starter that extends one, or from a blank starter."""
    caller.require(*MAY_PUBLISH)
    playbooks = caller.app.playbooks
    if name is not None:
        # The number is read first. If a version comes between the two, publishing is refused.
        latest = playbooks.listed(name).latest
        seen = f"{name}:{latest.number if latest else 0}"
        typed = {"text": playbooks.text(name, number=number), "seen": seen}
    elif extends is not None:
        typed = {"text": starter(f"our-{extends}"[:80].rstrip("-_."), playbooks.get(extends))}
    else:
        typed = {"text": starter("our-policy")}
    return _editor(request, caller, typed)


@router.post("/playbook/edit")
def edit_playbook(request: Request, caller: SignedIn, typed: Typed, files: Attached) -> Response:
    """Check the draft and, if that was asked, try it or publish it. It always comes back whole."""
    caller.require(*MAY_PUBLISH)
    playbooks, by, action = caller.app.playbooks, caller.actor, typed.get("action")
    draft = trial = None
    try:
        if chosen := files.get("file"):  # Nobody has seen it here yet, so it is only checked.
            typed, action = typed | {"text": text_of(chosen[0])}, "check"
        draft = playbooks.check(typed.get("text", ""), actor=by)
        if draft.playbook and action in ("try", "go-on"):
            after = typed.get("after") if action == "go-on" else None
            under = typed.get("under") or None
            trial = playbooks.try_on_reviews(
                draft.text, actor=by, under=under, after=after or None, seconds=SECONDS
            )
        elif draft.playbook and action == "publish":
            seen = _seen(typed.get("replace") or typed.get("seen", ""), draft.playbook.name)
            unwarned = draft.warnings and typed.get("warned") != _digest_of_warnings(draft)
            if unwarned and seen == (draft.latest.number if draft.latest else 0):
                raise InvalidInput("It is not published yet. Read its warnings, then publish it.")
            comment = typed.get("comment", "")
            version = playbooks.publish(draft.text, actor=by, comment=comment, replaces=seen)
            return see("/playbook", name=version.name, done="yes")
    except (Conflict, InvalidInput, NotFound) as error:
        return _editor(request, caller, typed, draft, problem=error)
    return _editor(request, caller, typed, draft, trial)


@router.get("/playbook/register")
def register_check_page(
    request: Request,
    caller: SignedIn,
    name: str,
    number: int | None = None,
    under: str | None = None,
    after: str | None = None,
) -> Response:
    caller.require(*MAY_READ)
    playbooks = caller.app.playbooks
    number = number or playbooks.number_in_use(name)  # Every part must go by the same version.
    trial = playbooks.check_register(
        name, actor=caller.actor, number=number, under=under or None, after=after, seconds=SECONDS
    )
    names = [each.name for each in playbooks.list()]
    values = {"trial": trial, "number": number, "names": names, "later": bool(after)}
    return _render(request, caller, "register_check", **values, **_OF_TRIALS)


def _playbook_page(
    request: Request,
    caller: Caller,
    name: str,
    number: int | None,
    *,
    done: bool = False,
    problem: Exception | None = None,
    comment: str = "",
) -> Response:
    playbooks = caller.app.playbooks
    listed, versions = playbooks.listed(name), playbooks.versions(name)
    playbook = listed.playbook if number is None else playbooks.get(name, number=number)
    text = playbooks.text(name, number=number) if playbook else None
    in_use = playbooks.number_in_use(name)
    shown = number or in_use
    before = [v.number for v in versions if shown and v.number < shown and not v.withdrawn]
    changed = difference(playbooks.text(name, number=before[-1]), text) if before and text else ()
    return _render(
        request,
        caller,
        "playbook",
        problem,
        listed=listed,
        playbook=playbook,
        text=text,
        versions=versions,
        number=shown,
        is_earlier=shown != in_use,
        previous=before[-1] if before else None,
        difference=changed,
        done=done,
        comment=comment,
        fallbacks_of=fallbacks_in_words,
        waiver_of=waiver_in_words,
    )


def _editor(
    request: Request,
    caller: Caller,
    typed: Mapping[str, str],
    draft: CheckedDraft | None = None,
    trial: PlaybookTrial | None = None,
    problem: Exception | None = None,
) -> Response:
    latest = draft.latest if draft else None
    unseen = latest and latest.number != _seen(typed.get("seen", ""), latest.name)
    return _render(
        request,
        caller,
        "editor",
        problem,
        typed=typed,
        draft=draft,
        lines=draft.text.split("\n") if draft else [],
        overtaken=latest if unseen else None,
        warned=_digest_of_warnings(draft) if draft else "",
        trial=trial,
        later=typed.get("action") == "go-on",
        names=[each.name for each in caller.app.playbooks.list()],
        **_OF_TRIALS,
    )


def _digest_of_warnings(draft: CheckedDraft) -> str:
    """The form sends this back, to show which warnings the editor has seen."""
    return digest("\n".join(draft.warnings).encode())


def _seen(given: str, name: str) -> int:
    """Return the latest version that the editor saw under this name. They may have renamed it."""
    saw, _, number = given.partition(":")
    return _number(number) if saw == name else 0


def _number(given: str) -> int:
    return int(given) if given.isascii() and given.isdigit() and len(given) < 10 else 0


def _render(
    request: Request, caller: Caller, page: str, problem: Exception | None = None, /, **values: Any
) -> Response:
    status = 409 if isinstance(problem, Conflict) else 422
    return render(
        request,
        _TEMPLATES / f"{page}.html",
        status if problem else 200,
        problem=problem,
        may_publish=caller.user.has(*MAY_PUBLISH),
        longest_comment=LONGEST_COMMENT,
        **values,
    )
