"""Queries on users."""

from paraph.accounts.types import PERSONAL, User, folded
from paraph.storage.database import Transaction

_SELECT = "select name, roles, disabled from paraph.users where tenant = %(tenant)s"


def find(tx: Transaction, name: str) -> User | None:
    row = tx.row(f"{_SELECT} and key = %(key)s", key=folded(name))
    return User(**row) if row else None


def everyone(tx: Transaction, limit: int | None = None) -> list[User]:
    return [User(**row) for row in tx.rows(f"{_SELECT} order by key limit %(n)s", n=limit)]


def anyone_holds(tx: Transaction, role: str) -> bool:
    """Return whether any active user has been granted the role."""
    query = f"{_SELECT} and not disabled and %(role)s = any(roles) limit 1"
    return bool(tx.rows(query, role=role))


def roles_of_disabled(tx: Transaction) -> list[str]:
    """Return the personal role of each disabled user."""
    query = "select key from paraph.users where tenant = %(tenant)s and disabled"
    return [PERSONAL + row["key"] for row in tx.rows(query)]


def save(tx: Transaction, user: User) -> None:
    """A user is disabled, never removed, so that the record's names keep their meaning."""
    tx.rows(
        """
        insert into paraph.users (tenant, key, name, roles, disabled)
        values (%(tenant)s, %(key)s, %(name)s, %(roles)s, %(disabled)s)
        on conflict (tenant, key) do update set roles = excluded.roles, disabled = excluded.disabled
        """,
        key=folded(user.name),
        name=user.name,
        roles=sorted(user.roles),
        disabled=user.disabled,
    )


def lock(tx: Transaction) -> None:
    """Serialise changes to accounts, so that two administrators cannot each remove the other."""
    tx.rows("select pg_advisory_xact_lock(hashtext('paraph.users'), hashtext(%(tenant)s))")


def password_hash(tx: Transaction, name: str) -> str | None:
    row = tx.row(
        "select hash from paraph.passwords where tenant = %(tenant)s and user_key = %(key)s",
        key=folded(name),
    )
    return row["hash"] if row else None


def set_password_hash(tx: Transaction, name: str, hashed: str) -> None:
    tx.rows(
        """
        insert into paraph.passwords (tenant, user_key, hash) values (%(tenant)s, %(key)s, %(hash)s)
        on conflict (tenant, user_key) do update set hash = excluded.hash
        """,
        key=folded(name),
        hash=hashed,
    )
