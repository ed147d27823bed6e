"""Signing in and out, and telling whose a secret is."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from paraph.accounts import passwords
from paraph.accounts.managing import change
from paraph.accounts.queries import credentials, users
from paraph.accounts.queries.credentials import Credential
from paraph.accounts.secrets import Kind, Secret, digest_of
from paraph.accounts.types import User
from paraph.errors import Forbidden
from paraph.runs.events.tenant import CredentialSet
from paraph.state.sign_offs import Actor
from paraph.state.text import checked_name
from paraph.storage.database import Database, Transaction

SESSION_LASTS = timedelta(hours=12)
# A link is how someone who has forgotten their password gets to choose another.
_RESET_WITHIN = timedelta(minutes=15)


class SignInFailed(Forbidden):
    """A wrong name, password or link. The message does not say which."""


@dataclass(frozen=True)
class CredentialHolder:
    user: User
    credential: Credential

    @property
    def actor(self) -> Actor:
        return Actor(name=self.user.name, identified_by=self.credential.identified_by)


class Sessions:
    """Each way of signing in returns the secret of a new session."""

    def __init__(self, database: Database, tenant: str) -> None:
        self._database, self._tenant = database, tenant

    def identify(self, kind: Kind, secret: str) -> CredentialHolder | None:
        """Return whose a secret is, or None if it does not work. This does not use up a link."""

        def work(tx: Transaction) -> CredentialHolder | None:
            if identity := _identify(tx, kind, secret):
                credentials.touch(tx, identity.credential.id)
            return identity

        return self._database.run(self._tenant, work)

    def with_password(self, name: str, password: str, *, address: str) -> str:
        wrong = SignInFailed("The name or the password is wrong. Check both and try again.")
        name = name.strip()
        if (checked := self._check(name, password, address)) is None:
            raise wrong

        def admit(tx: Transaction, session: Secret) -> None:
            if users.password_hash(tx, name) != checked:  # It was changed while we checked it.
                raise wrong
            _open(tx, session, name, "password")

        return self._new_session(admit)

    def with_link(self, secret: str) -> str:
        def admit(tx: Transaction, session: Secret) -> None:
            if link := _identify(tx, "link", secret):
                credentials.delete(tx, link.credential.id)
                _open(tx, session, link.user.name, "link")
            elif not _identify(tx, "session", session.text):  # Else an earlier try did commit.
                raise SignInFailed(
                    "This link has been used or has expired. "
                    "An administrator can make another with `paraph users link NAME`."
                )

        return self._new_session(admit)

    def vouched_for(self, name: str, *, by: str) -> str:
        """Sign in a user whom something else has identified, such as a single sign-on provider."""
        name, by = checked_name(name, "user's name"), checked_name(by, "provider")
        return self._new_session(lambda tx, session: _open(tx, session, name, by))

    def end(self, identity: CredentialHolder) -> None:
        if identity.credential.kind == "session":
            self._database.run(
                self._tenant, lambda tx: credentials.delete(tx, identity.credential.id)
            )

    def needs_current_password(self, identity: CredentialHolder) -> bool:
        """Whether the user must give their current password to choose a new one."""
        session = identity.credential
        if session.identified_by == "link" and session.age < _RESET_WITHIN:
            return False
        name = identity.user.name
        return bool(self._database.run(self._tenant, lambda tx: users.password_hash(tx, name)))

    def change_password(self, secret: str, current: str, new: str, *, address: str) -> str:
        """Change the password, end all of the user's sessions, and return a new one's secret."""
        ended = SignInFailed("Changing a password takes a browser's session. Sign in again.")
        if (identity := self.identify("session", secret)) is None:
            raise ended
        name, session = identity.user.name, Secret.new("session", self._tenant)
        if self.needs_current_password(identity) and not self._check(name, current, address):
            raise SignInFailed("The current password is wrong. Type it again.")
        hashed = passwords.hashed(new, name)

        def apply(tx: Transaction) -> CredentialSet:
            if not _identify(tx, "session", secret):
                raise ended
            users.set_password_hash(tx, name, hashed)
            credentials.delete_all(tx, name, "session", "link")
            _open(tx, session, name, "password")
            return CredentialSet(identity.actor, "password.set", name)

        change(self._database, self._tenant, apply)
        return session.text

    def _new_session(self, admit: Callable[[Transaction, Secret], None]) -> str:
        session = Secret.new("session", self._tenant)

        def work(tx: Transaction) -> None:
            users.lock(tx)
            admit(tx, session)

        self._database.run(self._tenant, work)
        return session.text

    def _check(self, name: str, password: str, address: str) -> str | None:
        return passwords.verified_hash(self._database, self._tenant, name, password, address)


def _identify(tx: Transaction, kind: Kind, secret: str) -> CredentialHolder | None:
    credential = credentials.find(tx, kind, digest_of(secret))
    user = users.find(tx, credential.user) if credential else None
    return CredentialHolder(user, credential) if credential and user and not user.disabled else None


def _open(tx: Transaction, session: Secret, name: str, by: str) -> None:
    user = users.find(tx, name)
    if user is None or user.disabled:
        raise SignInFailed(f"{name} has no active account. Ask an administrator.")
    credentials.insert(tx, "session", session, name, by, SESSION_LASTS)
