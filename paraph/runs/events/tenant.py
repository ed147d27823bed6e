"""Events of a tenant's own log. None is ever erased, so none holds a secret or a run's content."""

from datetime import datetime
from typing import Any, Literal

from paraph.runs.events.base import EventBody
from paraph.state.sign_offs import Actor

UserChange = Literal["user.disabled", "user.enabled", "roles.changed"]
MissedBecause = Literal["late", "paused", "restored"]


class TenantEvent(EventBody):
    actor: Actor


class UserAdded(TenantEvent, kind="user.added"):
    """A user was registered with these roles."""

    user: str
    roles: list[str]


class UserChanged(TenantEvent, kind="{}"):
    """A user was disabled, enabled or given other roles."""

    variant: UserChange
    user: str
    before: list[str]
    roles: list[str]


class CredentialSet(TenantEvent, kind="{}"):
    """A user got a new password or sign-in link."""

    variant: Literal["password.set", "link.made"]
    user: str


class TokenCreated(TenantEvent, kind="token.created"):
    """An API token was made for a user."""

    user: str
    token: str
    label: str
    days: int | None


class TokenRevoked(TenantEvent, kind="token.revoked"):
    """An API token was ended early."""

    user: str
    token: str


class RetentionChanged(TenantEvent, kind="retention.changed"):
    """A retention policy was set, replaced or removed."""

    before: dict[str, Any] | None
    after: dict[str, Any] | None


class KeyRotated(TenantEvent, kind="key.rotated"):
    """The signing key was replaced by the one with this id."""

    key: str


class PackExported(TenantEvent, kind="pack.exported"):
    """Someone exported the record of a thread or a period."""

    scope: str


class RegisterExported(TenantEvent, kind="register.exported"):
    """Someone exported so many entries of the register."""

    entries: int


class DatabaseRestored(TenantEvent, kind="database.restored"):
    """The database was put back to an earlier moment, at which so many runs were unfinished."""

    unfinished: int


class ScheduleEvent(TenantEvent):
    """Where no person acted, the actor is the schedule's creator."""

    schedule: str


class ScheduleCreated(ScheduleEvent, kind="schedule.created"):
    """A schedule was made. `digest` is a salted one of its input and labels."""

    id: str
    workflow: str
    cron: str
    timezone: str
    overlap: str
    missed: str
    priority: int
    time_field: str | None
    digest: str


class ScheduleChanged(ScheduleEvent, kind="schedule.{}"):
    """A schedule was paused, resumed or deleted."""

    variant: Literal["paused", "resumed", "deleted"]


class OccurrencesMissed(ScheduleEvent, kind="schedule.missed"):
    """The occurrences from `first` to `last` got no run. With too many to count, it is None."""

    first: datetime
    last: datetime
    count: int | None
    reason: MissedBecause


class OccurrenceSkipped(ScheduleEvent, kind="schedule.skipped"):
    """An occurrence got no run, because the run of an earlier one was still going."""

    occurrence: datetime
    running: str


class ScheduleBlocked(ScheduleEvent, kind="schedule.blocked"):
    """A run could not be started. `error` is only a class, since a message may quote the input."""

    occurrence: datetime
    error: str


class PlaybookEvent(TenantEvent):
    playbook: str
    number: int
    comment: str


class PlaybookPublished(PlaybookEvent, kind="playbook.published"):
    """A playbook got a new version. `source` and `content` are digests of its two forms."""

    source: str
    content: str
    extends: str | None
    inherits: str | None
    restores: int | None


class PlaybookWithdrawn(PlaybookEvent, kind="playbook.withdrawn"):
    """A published playbook was taken off offer."""
