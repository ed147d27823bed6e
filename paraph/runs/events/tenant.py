"""Events of a tenant's own log. None is ever erased, so none holds a secret or a run's content."""

from typing import Any, Literal

from paraph.runs.events.base import EventBody
from paraph.state.sign_offs import Actor

UserChange = Literal["user.disabled", "user.enabled", "roles.changed"]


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


class DatabaseRestored(TenantEvent, kind="database.restored"):
    """The database was put back to an earlier moment, at which so many runs were unfinished."""

    unfinished: int
