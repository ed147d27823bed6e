"""Queries on users."""

from paraph.state.users import User, folded
from paraph.storage.database import Transaction

_SELECT = "select name, roles, disabled from paraph.users where tenant = %(tenant)s"


def find(tx: Transaction, name: str) -> User | None:
    row = tx.row(f"{_SELECT} and key = %(key)s", key=folded(name))
    return User(**row) if row else None


def everyone(tx: Transaction, limit: int | None = None) -> list[User]:
    return [User(**row) for row in tx.rows(f"{_SELECT} order by key limit %(n)s", n=limit)]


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
