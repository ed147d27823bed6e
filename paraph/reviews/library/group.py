"""`app.playbooks`: a tenant's playbooks, their published versions, and trials of a change."""

import builtins
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from paraph.accounts.permissions import require_role
from paraph.accounts.queries import users
from paraph.accounts.types import ADMIN, AUDITOR, REVIEWER
from paraph.engine.engine import Engine
from paraph.errors import Conflict, InvalidInput, NotFound
from paraph.reviews.library import queries
from paraph.reviews.library.drafts import ParsedDraft, read_draft, text_of
from paraph.reviews.library.finding import (
    PublishedPlaybooks,
    listing,
    may_be_published,
    published_in,
)
from paraph.reviews.library.queries import VersionRow
from paraph.reviews.library.types import CheckedDraft, ListedPlaybook, PlaybookVersion
from paraph.reviews.playbooks.loading import builtin_path, files_of, playbooks_of, read_playbook
from paraph.reviews.playbooks.schema import Playbook
from paraph.reviews.playbooks.source import FaultyPlaybook
from paraph.runs.events.tenant import PlaybookPublished, PlaybookWithdrawn
from paraph.runs.queries import tenant_log
from paraph.state.codec import digest
from paraph.state.sign_offs import Actor
from paraph.state.text import one_line
from paraph.storage.database import Transaction

if TYPE_CHECKING:
    from paraph.app import Paraph

T = TypeVar("T")

POLICY = "policy"
MAY_PUBLISH = (POLICY, ADMIN)
MAY_READ = (POLICY, REVIEWER, AUDITOR, ADMIN)
"""A playbook says what we would settle for, so those who only submit contracts do not read it."""
_LONGEST_COMMENT = 2000


class Playbooks:
    """A name here is only ever a name. None of these methods opens a path that it is given."""

    def __init__(self, app: "Paraph", engine: Engine) -> None:
        self._app, self._engine, self._tenant = app, engine, app.tenant

    def list(self) -> builtins.list[ListedPlaybook]:
        """Every playbook that is published, withdrawn, in a file or built in."""
        return listing(self._engine.settings.home, self._tenant, self._published())

    def on_offer(self) -> dict[str, Playbook]:
        """The playbooks that a new review can name, by name."""
        return playbooks_of(self._engine.settings.home, self._tenant, self._published())

    def get(self, name: str, *, number: int | None = None) -> Playbook:
        """Return the playbook that the name means now, or one of its published versions."""
        if number is not None:
            playbook = self._version(name, number).playbook()
            assert playbook is not None
            return playbook
        if (listed := self._listed(name)) is None or listed.playbook is None:
            why = " ".join(listed.notices) if listed else "`paraph playbook list` names them all."
            raise NotFound(f"There is no playbook '{one_line(str(name), 80)}' on offer. {why}")
        return listed.playbook

    def text(self, name: str, *, number: int | None = None) -> str:
        """Return the YAML of what `get` returns, as it was typed. A faulty file has one too."""
        row = self._published().newest.get(name) if number is None else self._version(name, number)
        if row and row.source is not None:
            return row.source.decode()
        if file := files_of(self._engine.settings.home, self._tenant, self._published()).get(name):
            return text_of(read_playbook(file.path, name))
        return builtin_path(self.get(name).name).read_text("utf-8")

    def versions(self, name: str) -> builtins.list[PlaybookVersion]:
        """Return the publications and withdrawals under a name, oldest first."""
        return [row.version() for row in self._rows(name)]

    def check(self, text: str | bytes, *, actor: str | Actor) -> CheckedDraft:
        """Find a draft's faults or, if it has none, what publishing would change. Store nothing."""
        from paraph.reviews.library import advice  # It loads the reviewer's weights.
        from paraph.reviews.reviewer_selection import weights_in_use

        self._run(lambda tx: _publisher(tx, actor))
        try:
            draft = read_draft(text, self._published())
        except FaultyPlaybook as error:
            return CheckedDraft(text=text_of(text), faults=tuple(error.faults))
        playbook, parent, listed = draft.playbook, draft.parent, self._listed(draft.playbook.name)
        current = listed.playbook if listed else None
        earlier = current or parent
        held = {
            role for user in self._run(users.everyone) if not user.disabled for role in user.roles
        }
        warnings = [
            *advice.about_approvers(playbook, held),
            *advice.about_precedent(
                playbook,
                weights_in_use(self._engine, self._tenant, playbook),
                earlier and (earlier, weights_in_use(self._engine, self._tenant, earlier)),
            ),
            *advice.about_quotes(playbook),
            *_about_replacing(playbook, listed),
        ]
        return CheckedDraft(
            text=draft.text,
            playbook=playbook,
            extends=parent and parent.name,
            latest=listed and listed.latest,
            warnings=tuple(warnings),
            compared_with=earlier and earlier.name,
            changes=tuple(advice.changes(earlier, playbook)) if earlier else (),
            difference=advice.difference(self.text(playbook.name), draft.text) if current else (),
        )

    def publish(
        self, text: str | bytes, *, actor: str | Actor, comment: str, replaces: int | None = None
    ) -> PlaybookVersion:
        """Make YAML, or the bytes of its file, the next version of the playbook that it names.

        New reviews use it at once, on every server. Publishing what is in use changes nothing.

        Args:
            comment: Why, for the record.
            replaces: The number of the latest version that you saw, or 0 for none. If there has
                been another since, this raises Conflict and stores nothing.
        """
        self._run(lambda tx: _publisher(tx, actor))
        draft = read_draft(text, self._published())
        return self._add(draft.playbook.name, _Texts.of(draft), actor, comment, replaces)

    def restore(
        self,
        name: str,
        number: int,
        *,
        actor: str | Actor,
        comment: str,
        replaces: int | None = None,
    ) -> PlaybookVersion:
        """Publish an earlier version again under the next number, with what it then inherited."""
        self._run(lambda tx: _publisher(tx, actor))
        row = self._version(name, number)
        playbook = row.playbook()
        assert playbook and row.source is not None and row.content is not None
        texts = _Texts(row.source, row.content, row.extends, row.inherits, number)
        return self._add(name, texts, actor, comment, replaces)

    def withdraw(
        self, name: str, *, actor: str | Actor, comment: str, replaces: int | None = None
    ) -> PlaybookVersion:
        """Take a published playbook off offer. Its name then means any file or built-in one."""
        self._run(lambda tx: _publisher(tx, actor))
        if not self._rows(name):
            raise NotFound(
                f"No playbook '{one_line(str(name), 80)}' is published. A file is withdrawn by "
                "deleting it, and a built-in playbook cannot be."
            )
        return self._add(name, None, actor, comment, replaces)

    def _add(
        self,
        name: str,
        texts: "_Texts | None",
        actor: str | Actor,
        comment: str,
        replaces: int | None,
    ) -> PlaybookVersion:
        comment = _checked_comment(comment)
        source, content = (texts.source, texts.content) if texts else (None, None)

        def add(tx: Transaction) -> VersionRow:
            by = _publisher(tx, actor)
            queries.lock(tx)
            last = next(iter(queries.newest(tx, name)), None)
            # This is also how a second attempt knows that the first one's commit went through.
            if last and (last.source, last.content) == (source, content):
                return last
            number = last.number if last else 0
            if replaces is not None and replaces != number:
                raise _overtaken(name, last)
            event: PlaybookPublished | PlaybookWithdrawn
            if texts:
                digests = digest(texts.source), digest(texts.content)
                event = PlaybookPublished(by, name, number + 1, comment, *digests, *texts[2:])
            else:
                event = PlaybookWithdrawn(by, name, number + 1, comment)
            tenant_log.append(tx, event)
            return queries.add(tx, event, source, content)

        return self._run(add).version()

    def _published(self) -> PublishedPlaybooks:
        return published_in(self._engine.database, self._tenant)

    def _listed(self, name: str) -> ListedPlaybook | None:
        return next((each for each in self.list() if each.name == name), None)

    def _rows(self, name: str, number: int | None = None) -> builtins.list[VersionRow]:
        if not may_be_published(name):
            return []
        return self._run(lambda tx: queries.versions(tx, name, number))

    def _version(self, name: str, number: int) -> VersionRow:
        rows = self._rows(name, number) if isinstance(number, int) else []
        if not rows or rows[0].source is None:
            raise NotFound(
                f"The playbook '{one_line(str(name), 80)}' has no published version {number}. "
                "`paraph playbook versions` lists those that it has."
            )
        return rows[0]

    def _run(self, work: Callable[[Transaction], T]) -> T:
        return self._engine.database.run(self._tenant, work)


def without_fallbacks(playbook: Playbook) -> Playbook:
    """Return the playbook as it is shown to someone who may not read what we would settle for."""
    shown = (each.model_copy(update={"fallbacks": ()}) for each in playbook.requirements)
    return playbook.model_copy(update={"requirements": tuple(shown)})


class _Texts(NamedTuple):
    source: bytes
    content: bytes
    extends: str | None
    inherits: str | None
    restores: int | None = None

    @classmethod
    def of(cls, draft: ParsedDraft) -> "_Texts":
        content, parent = draft.playbook.model_dump_json().encode(), draft.parent
        return cls(draft.text.encode(), content, parent and parent.name, parent and parent.digest)


def _publisher(tx: Transaction, actor: str | Actor) -> Actor:
    by = Actor.of(actor)
    name = require_role(tx, by, "change a playbook", *MAY_PUBLISH)
    return by.model_copy(update={"name": name or by.name})


def _checked_comment(given: object) -> str:
    comment = " ".join(given.split()) if isinstance(given, str) else ""
    if not comment:
        raise InvalidInput("There is no comment. Say why, for the record.")
    if len(comment) > _LONGEST_COMMENT:
        raise InvalidInput(f"The comment is too long. Keep it to {_LONGEST_COMMENT:,} characters.")
    return one_line(comment, _LONGEST_COMMENT)


def _overtaken(name: str, last: VersionRow | None) -> Conflict:
    if last is None:
        return Conflict(f"No version of '{name}' has been published, so there is none to replace.")
    did = "withdrawn it, as" if last.source is None else "published"
    return Conflict(
        f"Nothing was changed: '{name}' is not as you last saw it. {last.actor} has {did} version "
        f"{last.number} (“{one_line(last.comment, 200)}”). Look at that before you replace it."
    )


def _about_replacing(draft: Playbook, listed: ListedPlaybook | None) -> Iterator[str]:
    if not (listed and (current := listed.playbook)):
        return
    if listed.origin != "published":
        other = "your file" if listed.origin == "file" else "the built-in playbook"
        yield f"Once it is published, it takes the place of {other} named {draft.name!r}."
    if current.version == draft.version and current.digest != draft.digest:
        yield (
            f"Its 'version' is still {draft.version!r}. Reports name a playbook by that, so "
            "change it to tell this one from the last."
        )
