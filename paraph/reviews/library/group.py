"""`app.playbooks`: a tenant's playbooks, their published versions, and trials of a change."""

import builtins
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from paraph.accounts.permissions import require_role
from paraph.accounts.queries import users
from paraph.accounts.types import ADMIN, AUDITOR, REVIEWER
from paraph.engine.engine import Engine
from paraph.errors import NotFound
from paraph.reviews.library import queries
from paraph.reviews.library.drafts import read_draft, text_of
from paraph.reviews.library.finding import (
    PublishedPlaybooks,
    listing,
    may_be_published,
    published_in,
)
from paraph.reviews.library.publishing import POLICY, Texts, add, publisher
from paraph.reviews.library.queries import VersionRow
from paraph.reviews.library.trials.types import PlaybookTrial
from paraph.reviews.library.types import CheckedDraft, ListedPlaybook, PlaybookVersion
from paraph.reviews.playbooks.loading import builtin_path, files_of, playbooks_of, read_playbook
from paraph.reviews.playbooks.schema import Playbook
from paraph.reviews.playbooks.source import FaultyPlaybook
from paraph.state.sign_offs import Actor
from paraph.state.text import checked_name, one_line
from paraph.storage.database import Transaction

if TYPE_CHECKING:
    from paraph.app import Paraph
    from paraph.reviews.library.trials.running import Trying

T = TypeVar("T")

MAY_READ = (POLICY, REVIEWER, AUDITOR, ADMIN)
"""A playbook says what we would settle for, so those who only submit contracts do not read it."""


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
        if (listed := self.listed(name)).playbook is None:
            raise NotFound(f"The playbook '{name}' is not on offer. {' '.join(listed.notices)}")
        return listed.playbook

    def listed(self, name: str) -> ListedPlaybook:
        """Return one item of `list`."""
        if listed := self._listed(name):
            return listed
        known = ", ".join(each.name for each in self.list())
        raise NotFound(f"There is no playbook '{one_line(str(name), 80)}'. Choose from {known}.")

    def number_in_use(self, name: str) -> int | None:
        """Return the published version that the name means now, if it means one."""
        row = self._published().newest.get(name)
        return row.number if row and row.source is not None else None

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

        self._run(lambda tx: publisher(tx, actor))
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
                (earlier, weights_in_use(self._engine, self._tenant, earlier)) if earlier else None,
            ),
            *advice.about_quotes(playbook),
            *advice.about_replacing(playbook, listed),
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
        self._run(lambda tx: publisher(tx, actor))
        draft = read_draft(text, self._published())
        name, texts = draft.playbook.name, Texts.of(draft)
        return self._run(lambda tx: add(tx, name, texts, actor, comment, replaces))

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
        self._run(lambda tx: publisher(tx, actor))
        row = self._version(name, number)
        playbook = row.playbook()
        assert playbook and row.source is not None and row.content is not None
        texts = Texts(row.source, row.content, row.extends, row.inherits, number)
        return self._run(lambda tx: add(tx, name, texts, actor, comment, replaces))

    def withdraw(
        self, name: str, *, actor: str | Actor, comment: str, replaces: int | None = None
    ) -> PlaybookVersion:
        """Take a published playbook off offer. Its name then means any file or built-in one."""
        self._run(lambda tx: publisher(tx, actor))
        if not self._rows(name):
            raise NotFound(
                f"No playbook '{one_line(str(name), 80)}' is published. A file is withdrawn by "
                "deleting it, and a built-in playbook cannot be."
            )
        return self._run(lambda tx: add(tx, name, None, actor, comment, replaces))

    def try_on_reviews(
        self,
        text: str | bytes,
        *,
        actor: str | Actor,
        under: str | None = None,
        after: str | None = None,
        seconds: float | None = None,
    ) -> PlaybookTrial:
        """Say which outcomes a draft would change, in the reviews that the actor may see.

        It stores nothing, and sends nothing to a hosted model.

        Args:
            under: The playbook whose reviews to try it on. By default the draft's own name or, if
                that is new, the playbook that it extends.
            seconds: Stop at the first review after so long. Pass `next` as `after` to go on.
        """
        self._run(lambda tx: publisher(tx, actor))
        _, playbook, parent = read_draft(text, self._published())
        usual = parent.name if parent and not self._listed(playbook.name) else playbook.name
        return self._trying(actor, playbook, under or usual).on_reviews(after, seconds)

    def check_register(
        self,
        name: str,
        *,
        actor: str | Actor,
        number: int | None = None,
        under: str | None = None,
        after: str | None = None,
        seconds: float | None = None,
    ) -> PlaybookTrial:
        """Hold the register's current contracts to a playbook. No review or entry is altered.

        `name` and `number` are as for `get`, and the rest as for `try_on_reviews`.
        """
        self._run(lambda tx: require_role(tx, Actor.of(actor), "read a playbook", *MAY_READ))
        playbook = self.get(name, number=number)
        return self._trying(actor, playbook, under or name).on_register(after, seconds)

    def _trying(self, actor: str | Actor, playbook: Playbook, under: str) -> "Trying":
        from paraph.reviews.library.trials.running import Trying  # It loads the reviewer.

        return Trying(
            self._app, self._engine, Actor.of(actor), playbook, checked_name(under, "name")
        )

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
