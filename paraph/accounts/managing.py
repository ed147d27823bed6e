"""Managing one tenant's users and tokens. Every change is on the record, through `change`."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Any

from paraph.accounts import passwords, permissions
from paraph.accounts.queries import credentials, users
from paraph.accounts.queries.credentials import Credential
from paraph.accounts.secrets import Secret
from paraph.accounts.types import ADMIN, AUDITOR, BUILT_IN_ROLES, User, same_person
from paraph.errors import Conflict, InvalidInput, NotFound
from paraph.runs.events.tenant import (
    CredentialSet,
    TenantEvent,
    TokenCreated,
    TokenRevoked,
    UserAdded,
    UserChange,
    UserChanged,
)
from paraph.runs.queries import tenant_log
from paraph.runs.types import Event
from paraph.state.sign_offs import Actor
from paraph.state.text import checked_name
from paraph.storage.database import Database, Transaction

LINK_LASTS = timedelta(hours=24)
_MOST_DAYS = 3650


class Accounts:
    """A registered actor needs the role admin, except to manage their own tokens."""

    def __init__(self, database: Database, tenant: str) -> None:
        self._database, self._tenant = database, tenant

    def get(self, name: str) -> User:
        return self._database.run(self._tenant, lambda tx: _require(tx, name))

    def users(self) -> list[User]:
        """List every user by name, including the disabled."""
        return self._database.run(self._tenant, users.everyone)

    def log(self, *, actor: str | Actor) -> list[Event]:
        """Every change of a user, role, password, link or token, oldest first."""
        reader = Actor.of(actor)

        def read(tx: Transaction) -> list[Event]:
            permissions.require_role(tx, reader, "read the accounts' log", ADMIN, AUDITOR)
            return tenant_log.read(tx, "user", "roles", "password", "link", "token")

        return self._database.run(self._tenant, read)

    def add(self, name: str, roles: Iterable[str], *, actor: str | Actor) -> User:
        """Register a user, who can then sign in with a `link` or once they have a password."""
        user = User(name=checked_name(name, "user's name"), roles=_checked_roles(roles))

        def apply(tx: Transaction, by: Actor) -> UserAdded | None:
            if (known := users.find(tx, name)) is None:
                users.save(tx, user)
                return UserAdded(by, name, sorted(user.roles))
            if known != user:
                raise Conflict(
                    f"There is already a user {known.name}. Change them, or choose another name."
                )
            return None

        self._change(actor, apply)
        return user

    def add_first(self, name: str) -> bool:
        """Add the tenant's first user, with every built-in role. Return False if it has users."""
        first = Actor.of(name)

        def apply(tx: Transaction) -> UserAdded | None:
            if users.everyone(tx, limit=1):
                return None
            users.save(tx, User(name=name, roles=frozenset(BUILT_IN_ROLES)))
            return UserAdded(first, name, sorted(BUILT_IN_ROLES))

        return change(self._database, self._tenant, apply)

    def change_roles(
        self,
        name: str,
        *,
        grant: Iterable[str] = (),
        revoke: Iterable[str] = (),
        actor: str | Actor,
    ) -> User:
        """Grant and revoke roles. This applies at once, in existing sessions and tokens too."""
        more, less = _checked_roles(grant), _checked_roles(revoke)
        if both := sorted(more & less):
            raise InvalidInput(f"The role {both[0]} is both granted and revoked. Choose one.")
        return self._update(
            "roles.changed", name, actor, lambda user: {"roles": (user.roles | more) - less}
        )

    def disable(self, name: str, *, actor: str | Actor) -> User:
        """Disable a user. Their sessions, links and tokens end for good."""
        return self._update("user.disabled", name, actor, lambda _: {"disabled": True})

    def enable(self, name: str, *, actor: str | Actor) -> User:
        return self._update("user.enabled", name, actor, lambda _: {"disabled": False})

    def set_password(self, name: str, password: str, *, actor: str | Actor) -> None:
        """Set a user's password, and end their sessions and links."""
        hashed = passwords.hashed(password, checked_name(name, "user's name"))

        def apply(tx: Transaction, by: Actor) -> CredentialSet:
            user = _require(tx, name)
            users.set_password_hash(tx, name, hashed)
            credentials.delete_all(tx, name, "session", "link")
            return CredentialSet(by, "password.set", user.name)

        self._change(actor, apply)

    def link(self, name: str, *, actor: str | Actor) -> str:
        """Return the secret of a link that signs the user in once. It replaces any earlier link."""
        secret = Secret.new("link", self._tenant)

        def apply(tx: Transaction, by: Actor) -> CredentialSet:
            user = _require_active(tx, name)
            credentials.delete_all(tx, name, "link")
            credentials.insert(tx, "link", secret, name, "link", LINK_LASTS)
            return CredentialSet(by, "link.made", user.name)

        self._change(actor, apply)
        return secret.text

    def create_token(
        self, name: str, label: str, *, actor: str | Actor, days: int | None = 90
    ) -> Secret:
        """Make an API token that acts as the user. Its `text` cannot be had again."""
        checked_name(label, "token's label")
        if days is not None and (type(days) is not int or not 0 < days <= _MOST_DAYS):
            raise InvalidInput(f"A token lasts 1 to {_MOST_DAYS} days. Give a whole number.")
        maker, secret = Actor.of(actor), Secret.new("token", self._tenant)

        def apply(tx: Transaction) -> TokenCreated:
            _require_self_or(tx, maker, name, "make another user's token", ADMIN)
            user = _require_active(tx, name)
            lasts = None if days is None else timedelta(days=days)
            credentials.insert(tx, "token", secret, name, f"token {secret.id}", lasts, label)
            return TokenCreated(maker, user.name, secret.id, label, days)

        change(self._database, self._tenant, apply)
        return secret

    def tokens(self, name: str | None = None, *, actor: str | Actor) -> list[Credential]:
        """List the tokens that still work, of one user or of everyone."""
        viewer = Actor.of(actor)

        def read(tx: Transaction) -> list[Credential]:
            _require_self_or(tx, viewer, name, "list other users' tokens", ADMIN, AUDITOR)
            return credentials.tokens(tx, None if name is None else _require(tx, name).name)

        return self._database.run(self._tenant, read)

    def revoke_token(self, token_id: str, *, actor: str | Actor) -> None:
        revoker = Actor.of(actor)

        def apply(tx: Transaction) -> TokenRevoked:
            token = next((each for each in credentials.tokens(tx) if each.id == token_id), None)
            if token is None:  # Do not repeat the id: it may be the secret, given by mistake.
                raise NotFound("No working token has that id. `paraph tokens list` shows them.")
            _require_self_or(tx, revoker, token.user, "revoke another user's token", ADMIN)
            credentials.delete(tx, token.id)
            return TokenRevoked(revoker, token.user, token.id)

        change(self._database, self._tenant, apply)

    def _update(
        self,
        kind: UserChange,
        name: str,
        actor: str | Actor,
        fields: Callable[[User], dict[str, Any]],
    ) -> User:
        def apply(tx: Transaction, by: Actor) -> UserChanged | None:
            before = _require(tx, name)
            after = before.model_copy(update=fields(before))
            if after == before:
                return None
            users.save(tx, after)
            if after.disabled:
                credentials.delete_all(tx, name, "session", "link", "token")
            return UserChanged(by, kind, after.name, sorted(before.roles), sorted(after.roles))

        self._change(actor, apply)
        return self.get(name)

    def _change(
        self, actor: str | Actor, apply: Callable[[Transaction, Actor], TenantEvent | None]
    ) -> None:
        manager = Actor.of(actor)

        def as_admin(tx: Transaction) -> TenantEvent | None:
            permissions.require_role(tx, manager, "manage users", ADMIN)
            return apply(tx, manager)

        change(self._database, self._tenant, as_admin)


def change(
    database: Database, tenant: str, apply: Callable[[Transaction], TenantEvent | None]
) -> bool:
    """Make a change and log it, in one transaction. Return False if there was nothing to change.

    `apply` checks the actor's right, makes the change, and returns its event or None.
    """
    written: bytes | None = None

    def work(tx: Transaction) -> bool:
        nonlocal written
        users.lock(tx)
        if written and tenant_log.has(tx, written):  # An earlier try did commit.
            return True
        had_admin = _has_admin(tx)
        if (event := apply(tx)) is None:
            return False
        if had_admin and not _has_admin(tx):
            raise Conflict(
                "That would leave no administrator. Give someone else the role admin first."
            )
        written = tenant_log.append(tx, event)
        return True

    return database.run(tenant, work)


def _has_admin(tx: Transaction) -> bool:
    return any(user.has(ADMIN) for user in users.everyone(tx))


def _require(tx: Transaction, name: str) -> User:
    if user := users.find(tx, checked_name(name, "user's name")):
        return user
    raise NotFound(f"There is no user {name!r}. `paraph users list` shows them.")


def _require_active(tx: Transaction, name: str) -> User:
    if (user := _require(tx, name)).disabled:
        raise Conflict(f"{user.name} is disabled. Enable them first.")
    return user


def _require_self_or(
    tx: Transaction, actor: Actor, owner: str | None, deed: str, *roles: str
) -> None:
    if same_person(actor.name, owner):
        permissions.user_of(tx, actor)
    else:
        permissions.require_role(tx, actor, deed, *roles)


def _checked_roles(roles: Iterable[str]) -> frozenset[str]:
    return frozenset(
        checked_name(r, "role") for r in ([roles] if isinstance(roles, str) else roles)
    )
