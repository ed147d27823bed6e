"""Queries on API tokens, sessions and sign-in links, and on attempts to sign in."""

from datetime import datetime, timedelta

from pydantic import BaseModel

from paraph.accounts.secrets import Kind, Secret, digest_of
from paraph.accounts.types import folded
from paraph.storage.database import Transaction

__stored_as__ = "paraph.storage.credentials"

_SELECT = """
    select id, kind, users.name as "user", label, identified_by, credentials.created_at,
           expires_at, last_used_at, paraph.now() - credentials.created_at as age
    from paraph.credentials
    join paraph.users on (users.tenant, users.key) = (credentials.tenant, user_key)
    where credentials.tenant = %(tenant)s and kind = %(kind)s
      and coalesce(expires_at, 'infinity') > paraph.now()
"""


class Credential(BaseModel, frozen=True):
    """What is known of a token, session or link. Its secret is not."""

    id: str
    kind: Kind
    user: str
    label: str
    identified_by: str
    created_at: datetime
    expires_at: datetime | None
    last_used_at: datetime | None
    """When it was last used, to the minute."""
    age: timedelta


def insert(
    tx: Transaction,
    kind: Kind,
    secret: Secret,
    user: str,
    identified_by: str,
    lasts: timedelta | None,
    label: str = "",
) -> None:
    """Store the secret's digest for a user, and delete their expired credentials."""
    tx.rows(
        """
        with expired as (
            delete from paraph.credentials
            where tenant = %(tenant)s and user_key = %(key)s and expires_at < paraph.now()
        )
        insert into paraph.credentials
            (tenant, id, kind, digest, user_key, label, identified_by, expires_at)
        values (%(tenant)s, %(id)s, %(kind)s, %(digest)s, %(key)s, %(label)s, %(by)s,
                paraph.now() + make_interval(secs => %(seconds)s))
        on conflict (tenant, digest) do nothing
        """,
        id=secret.id,
        kind=kind,
        digest=digest_of(secret.text),
        key=folded(user),
        label=label,
        by=identified_by,
        seconds=lasts and lasts.total_seconds(),
    )


def find(tx: Transaction, kind: Kind, digest: bytes) -> Credential | None:
    row = tx.row(f"{_SELECT} and digest = %(digest)s", kind=kind, digest=digest)
    return Credential(**row) if row else None


def tokens(tx: Transaction, user: str | None = None) -> list[Credential]:
    rows = tx.rows(
        f"{_SELECT} and user_key = coalesce(%(key)s, user_key) order by credentials.created_at",
        kind="token",
        key=None if user is None else folded(user),
    )
    return [Credential(**row) for row in rows]


def touch(tx: Transaction, id: str) -> None:
    """Note that a credential was used, at most once a minute so that most reads write nothing."""
    tx.rows(
        """
        update paraph.credentials set last_used_at = paraph.now()
        where tenant = %(tenant)s and id = %(id)s
          and coalesce(last_used_at, '-infinity') < paraph.now() - interval '1 minute'
        """,
        id=id,
    )


def delete(tx: Transaction, id: str) -> None:
    tx.rows("delete from paraph.credentials where tenant = %(tenant)s and id = %(id)s", id=id)


def delete_all(tx: Transaction, user: str, *kinds: Kind) -> None:
    tx.rows(
        """
        delete from paraph.credentials
        where tenant = %(tenant)s and user_key = %(key)s and kind = any(%(kinds)s)
        """,
        key=folded(user),
        kinds=list(kinds),
    )


def count_attempt(tx: Transaction, key: bytes, window: timedelta) -> tuple[int, timedelta]:
    """Count one more attempt. Return this window's total, and how long the window still lasts."""
    (row,) = tx.rows(
        """
        insert into paraph.sign_in_attempts as old (tenant, key, attempts, until)
        values (%(tenant)s, %(key)s, 1, paraph.now() + %(window)s)
        on conflict (tenant, key) do update
        set attempts = case when old.until > paraph.now() then old.attempts + 1 else 1 end,
            until = case when old.until > paraph.now() then old.until else excluded.until end
        returning attempts, until - paraph.now() as remaining
        """,
        key=key,
        window=window,
    )
    return row["attempts"], row["remaining"]


def refund_attempt(tx: Transaction, key: bytes) -> None:
    tx.rows(
        """
        update paraph.sign_in_attempts set attempts = greatest(attempts - 1, 0)
        where tenant = %(tenant)s and key = %(key)s
        """,
        key=key,
    )


def forget_old_attempts(tx: Transaction) -> None:
    tx.rows(
        """
        delete from paraph.sign_in_attempts where tenant = %(tenant)s and key in (
            select key from paraph.sign_in_attempts
            where tenant = %(tenant)s and until < (select paraph.now())
            limit 100 for update skip locked)
        """
    )
