"""Passwords: hashing them with argon2id, and limiting guesses.

Guesses are counted in the database, so the limits hold across processes.
"""

import ipaddress
import json
import math
import unicodedata
from datetime import timedelta

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from paraph.accounts.queries import credentials, users
from paraph.accounts.secrets import digest_of
from paraph.accounts.types import folded
from paraph.errors import Forbidden, InvalidInput
from paraph.processes import Slots
from paraph.storage.database import Database, Transaction

SHORTEST, LONGEST = 12, 256
WINDOW = timedelta(minutes=15)
# The first limit is the tightest, so that one stranger cannot lock a user out.
PER_NAME_AND_ADDRESS, PER_ADDRESS, PER_NAME = 5, 50, 25

# An address is counted across tenants. No tenant's name can start with a space.
_NO_TENANT = " sign-in"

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


class Throttled(Forbidden):
    """Too many wrong passwords."""

    def __init__(self, wait: timedelta) -> None:
        self.seconds = math.ceil(wait.total_seconds())
        super().__init__(
            f"There have been too many wrong passwords. Try again in {math.ceil(self.seconds / 60)}"
            " min, or ask an administrator for a sign-in link."
        )


def verified_hash(
    database: Database, tenant: str, name: str, password: str, address: str
) -> str | None:
    """Try a password once. Return the stored hash if it is right and the user is active."""
    who, where = [tenant, folded(name)], _network(address)
    limits = {
        digest_of(json.dumps([who, where])): PER_NAME_AND_ADDRESS,
        digest_of(json.dumps([None, where])): PER_ADDRESS,
        digest_of(json.dumps([who, None])): PER_NAME,
    }

    def count(tx: Transaction) -> None:
        for key, limit in limits.items():
            attempts, remaining = credentials.count_attempt(tx, key, WINDOW)
            if attempts > limit:  # Raising rolls back, so a refused attempt is not counted.
                raise Throttled(remaining)
        credentials.forget_old_attempts(tx)

    def read(tx: Transaction) -> str | None:
        user = users.find(tx, name) if name.isprintable() else None
        return users.password_hash(tx, name) if user and not user.disabled else None

    def refund(tx: Transaction) -> None:
        for key in limits:
            credentials.refund_attempt(tx, key)

    database.run(_NO_TENANT, count)  # Count before the check, so parallel guesses gain nothing.
    stored = database.run(tenant, read)
    if not matches(password, stored):
        return None
    database.run(_NO_TENANT, refund)
    return stored


def _network(address: str) -> str:
    """Return what to count attempts by: the address, or for IPv6 the subscriber's whole /64."""
    try:
        ip = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))
