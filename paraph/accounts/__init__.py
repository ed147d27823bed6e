"""`app.accounts`: users, their roles and passwords, and their tokens."""

from paraph.accounts.queries.credentials import Credential
from paraph.accounts.types import User

__all__ = ["Credential", "User"]
