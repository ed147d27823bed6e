"""Add a version of a playbook, and its event, in one transaction."""

from typing import NamedTuple

from paraph.accounts.permissions import require_role
from paraph.accounts.types import ADMIN
from paraph.errors import Conflict, InvalidInput
from paraph.reviews.library import queries
from paraph.reviews.library.drafts import ParsedDraft
from paraph.reviews.library.queries import VersionRow
from paraph.reviews.library.types import PlaybookVersion
from paraph.runs.events.tenant import PlaybookPublished, PlaybookWithdrawn
from paraph.runs.queries import tenant_log
from paraph.state.codec import digest
from paraph.state.sign_offs import Actor
from paraph.state.text import one_line
from paraph.storage.database import Transaction

POLICY = "policy"
MAY_PUBLISH = (POLICY, ADMIN)
LONGEST_COMMENT = 2000


class Texts(NamedTuple):
    source: bytes
    content: bytes
    extends: str | None
    inherits: str | None
    restores: int | None = None

    @classmethod
    def of(cls, draft: ParsedDraft) -> "Texts":
        content, parent = draft.playbook.model_dump_json().encode(), draft.parent
        extends, inherits = (parent.name, parent.digest) if parent else (None, None)
        return cls(draft.text.encode(), content, extends, inherits)


def add(
    tx: Transaction,
    name: str,
    texts: Texts | None,
    actor: str | Actor,
    comment: str,
    replaces: int | None,
) -> PlaybookVersion:
    """Publish the texts or, given None, withdraw the playbook."""
    by, comment = publisher(tx, actor), _checked_comment(comment)
    source, content = (texts.source, texts.content) if texts else (None, None)
    queries.lock(tx)
    last = next(iter(queries.newest(tx, name)), None)
    # This is also how a second attempt knows that the first one's commit went through.
    if last and (last.source, last.content) == (source, content):
        return last.version()
    number = last.number if last else 0
    if replaces is not None and replaces != number:
        raise _overtaken(name, last)
    event: PlaybookPublished | PlaybookWithdrawn
    if texts:
        event = PlaybookPublished(
            by,
            name,
            number + 1,
            comment,
            source=digest(texts.source),
            content=digest(texts.content),
            extends=texts.extends,
            inherits=texts.inherits,
            restores=texts.restores,
        )
    else:
        event = PlaybookWithdrawn(by, name, number + 1, comment)
    tenant_log.append(tx, event)
    return queries.add(tx, event, source, content).version()


def publisher(tx: Transaction, actor: str | Actor) -> Actor:
    """Return the actor under their registered name. Raise Forbidden if they may not publish."""
    by = Actor.of(actor)
    name = require_role(tx, by, "change a playbook", *MAY_PUBLISH)
    return by.model_copy(update={"name": name or by.name})


def _checked_comment(given: object) -> str:
    comment = " ".join(given.split()) if isinstance(given, str) else ""
    if not comment:
        raise InvalidInput("There is no comment. Say why, for the record.")
    if len(comment) > LONGEST_COMMENT:
        raise InvalidInput(f"The comment is too long. Keep it to {LONGEST_COMMENT:,} characters.")
    return one_line(comment, LONGEST_COMMENT)


def _overtaken(name: str, last: VersionRow | None) -> Conflict:
    if last is None:
        return Conflict(f"No version of '{name}' has been published, so there is none to replace.")
    did = "withdrawn it, as" if last.source is None else "published"
    return Conflict(
        f"Nothing was changed: '{name}' is not as you last saw it. {last.actor} has {did} version "
        f"{last.number} (“{one_line(last.comment, 200)}”). Look at that before you replace it."
    )
