"""The API's routes for publishing and trying playbooks."""

from fastapi import Response
from pydantic import Field, StrictInt

from paraph.errors import InvalidInput
from paraph.reviews.library.group import MAY_READ
from paraph.reviews.library.trials.types import PlaybookTrial
from paraph.reviews.library.types import CheckedDraft, ListedPlaybook, PlaybookVersion
from paraph.toolkit.pages.api import Body, reply, router_for
from paraph.toolkit.pages.callers import SignedIn

router = router_for("playbooks")

SECONDS = 3
"""How long one request goes on with a trial. It then finishes the contract that it is on."""


class PlaybookWithText(ListedPlaybook):
    text: str | None
    """The YAML as it was typed. It is null if the playbook is withdrawn and nothing replaces it."""


class VersionWithText(PlaybookVersion):
    text: str | None


class DraftBody(Body):
    text: str
    """The playbook's YAML. `extends` may name a published or built-in playbook, and no file."""


class ChangeBody(Body):
    comment: str
    """Why, for the record."""
    replaces: StrictInt = Field(ge=0)
    """The number of the latest version that you saw, or 0 for none. If it is stale, 409."""


class NewVersion(ChangeBody):
    text: str | None = None
    """The playbook's YAML, whose `name` is the one in the path."""
    restores: StrictInt | None = None
    """Or the number of an earlier version, to publish that again."""


class TrialBody(DraftBody):
    under: str | None = None
    """The playbook whose reviews to try it on, if not its own."""
    after: str | None = None
    """The `next` of the reply before."""


@router.post("/playbook-drafts/check", response_model=CheckedDraft)
def check_playbook_draft(caller: SignedIn, draft: DraftBody) -> Response:
    """List a draft's faults by line or, if it has none, its warnings and differences."""
    return reply(caller.app.playbooks.check(draft.text, actor=caller.actor))


@router.post("/playbook-drafts/trial", response_model=PlaybookTrial)
def try_playbook_draft(caller: SignedIn, draft: TrialBody) -> Response:
    """Say which outcomes of past reviews would change. Ask again while `next` is not null."""
    playbooks = caller.app.playbooks
    return reply(playbooks.try_on_reviews(**dict(draft), actor=caller.actor, seconds=SECONDS))


@router.get("/playbooks/{playbook}", response_model=PlaybookWithText)
def get_playbook(caller: SignedIn, playbook: str) -> Response:
    """What the name means now, and where that is kept."""
    caller.require(*MAY_READ)
    listed = caller.app.playbooks.listed(playbook)
    text = caller.app.playbooks.text(playbook) if listed.playbook else None
    return reply(PlaybookWithText(**dict(listed), text=text))


@router.get("/playbooks/{playbook}/versions", response_model=list[PlaybookVersion])
def list_playbook_versions(caller: SignedIn, playbook: str) -> Response:
    """Its publications and withdrawals, oldest first."""
    caller.require(*MAY_READ)
    return reply(caller.app.playbooks.versions(caller.app.playbooks.listed(playbook).name))


@router.get("/playbooks/{playbook}/versions/{number}", response_model=VersionWithText)
def get_playbook_version(caller: SignedIn, playbook: str, number: int) -> Response:
    caller.require(*MAY_READ)
    text = caller.app.playbooks.text(playbook, number=number)
    version = caller.app.playbooks.versions(playbook)[number - 1]
    return reply(VersionWithText(**dict(version), text=text))


@router.post("/playbooks/{playbook}/versions", status_code=201, response_model=PlaybookVersion)
def publish_playbook(caller: SignedIn, playbook: str, new: NewVersion) -> Response:
    """Publish the next version. Publishing what is already in use returns that version."""
    playbooks, by = caller.app.playbooks, caller.actor
    if new.restores is not None and new.text is None:
        version = playbooks.restore(
            playbook, new.restores, actor=by, comment=new.comment, replaces=new.replaces
        )
        return reply(version, 201)
    if new.text is None or new.restores is not None:
        raise InvalidInput("A version takes either `text` or `restores`. Give one of them.")
    if (named := playbooks.check(new.text, actor=by).playbook) and named.name != playbook:
        raise InvalidInput(f"The text names the playbook '{named.name}'. Put that in the path.")
    version = playbooks.publish(new.text, actor=by, comment=new.comment, replaces=new.replaces)
    return reply(version, 201)


@router.post("/playbooks/{playbook}/withdrawal", response_model=PlaybookVersion)
def withdraw_playbook(caller: SignedIn, playbook: str, change: ChangeBody) -> Response:
    """Take a published playbook off offer. Reviews that began under it keep it."""
    return reply(caller.app.playbooks.withdraw(playbook, **dict(change), actor=caller.actor))


@router.get("/playbooks/{playbook}/register-check", response_model=PlaybookTrial)
def check_register_against_playbook(
    caller: SignedIn,
    playbook: str,
    number: int | None = None,
    under: str | None = None,
    after: str | None = None,
) -> Response:
    """List the contracts that fail it or need reading. Pass `next` as `after` until it is null."""
    trial = caller.app.playbooks.check_register(
        playbook, actor=caller.actor, number=number, under=under, after=after, seconds=SECONDS
    )
    return reply(trial)
