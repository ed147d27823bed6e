"""Passwords, hashed with argon2id."""

import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from paraph.accounts.types import folded
from paraph.errors import InvalidInput
from paraph.processes import Slots

SHORTEST, LONGEST = 12, 256

_hasher = PasswordHasher()
_at_once = Slots(4)  # each hash takes 64 MB


def hashed(password: str, name: str) -> str:
    if not isinstance(password, str) or not SHORTEST <= len(password) <= LONGEST:
        raise InvalidInput(
            f"A password takes {SHORTEST} to {LONGEST} characters. A few words make a good one."
        )
    if len(set(password)) < 5 or folded(password) == folded(name):
        raise InvalidInput("That password is too easy to guess. A few words make a good one.")
    with _at_once:
        return _hasher.hash(_encoded(password))


def matches(password: str, stored: str | None) -> bool:
    """Check a password. It is as slow with no hash stored, so timing does not reveal accounts."""
    with _at_once:
        if stored is None:
            _hasher.hash(_encoded(password))
            return False
        try:
            return _hasher.verify(stored, _encoded(password))
        except VerificationError:
            return False


def _encoded(password: str) -> bytes:
    """Normalise the password, since keyboards differ in how they encode an accent."""
    return unicodedata.normalize("NFKC", password[: LONGEST + 1]).encode(errors="surrogatepass")
