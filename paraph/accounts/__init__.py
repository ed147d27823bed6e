"""`app.accounts`: users, their roles and passwords, and their tokens."""

from paraph.state.users import User
from paraph.storage.credentials import Credential

__all__ = ["Credential", "User"]
