"""The secrets of tokens, sessions and links: `paraph_<kind>.<tenant>.<random>`.

A secret names its tenant because it can only be looked up inside that tenant's transaction.
The fixed prefix lets a scanner find one that has leaked.
"""

import base64
import hashlib
import re
import secrets
from dataclasses import dataclass, field
from typing import Literal, Self

from paraph.errors import InvalidInput
from paraph.state.text import checked_name

Kind = Literal["token", "session", "link"]

_SHAPE = re.compile(r"paraph_[a-z]+\.([\w-]{2,1100})\.[\w-]{43}", re.ASCII)


@dataclass(frozen=True)
class Secret:
    id: str
    text: str = field(repr=False)

    @classmethod
    def new(cls, kind: Kind, tenant: str) -> Self:
        where = base64.urlsafe_b64encode(tenant.encode()).decode().rstrip("=")
        return cls(secrets.token_hex(6), f"paraph_{kind}.{where}.{secrets.token_urlsafe(32)}")


def digest_of(text: str) -> bytes:
    """A fast hash is enough for what is too random to guess."""
    return hashlib.sha256(text.encode(errors="replace")).digest()


def tenant_of(text: str) -> str | None:
    """Return the tenant that a secret names, or None if the text is no secret of ours."""
    if not (match := _SHAPE.fullmatch(text)):
        return None
    try:
        return checked_name(base64.urlsafe_b64decode(match[1] + "==").decode(), "tenant")
    except (ValueError, InvalidInput):
        return None
