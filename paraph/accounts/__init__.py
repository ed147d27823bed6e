"""`app.accounts`: users, their roles and passwords, and their tokens."""

from paraph.accounts.managing import Accounts
from paraph.accounts.secrets import tenant_of
from paraph.accounts.signing_in import Identity, Sessions, SignInFailed
from paraph.accounts.throttle import Throttled
from paraph.storage.credentials import Credential

__all__ = [
    "Accounts",
    "Credential",
    "Identity",
    "Sessions",
    "SignInFailed",
    "Throttled",
    "tenant_of",
]
