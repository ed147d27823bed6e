"""Where a signed review goes, besides its folder. The checks serve `paraph.effects` too.

No message here repeats the value, which may be a secret.
"""

import base64
import ipaddress
import re
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field

from paraph.settings.table import Count, Location, SettingsTable, Text

Security = Literal["starttls", "tls", "none"]

_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_ADDRESS = re.compile(rf"{_ATOM}(\.{_ATOM})*@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*")


def checked_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        sound = parts.hostname and parts.port != 0 and re.fullmatch(r"[!-~]+", url)
    except ValueError:
        sound = False
    if not sound or parts.scheme not in ("http", "https"):
        raise ValueError("should look like https://example.com/hook, in ASCII")
    if "@" in parts.netloc:
        raise ValueError("should not hold a user or password, as the signature identifies us")
    if parts.scheme == "http" and not is_loopback(parts.hostname or ""):
        raise ValueError("should start with https://, unless it is on this machine")
    return url


def checked_secrets(secrets: str) -> str:
    try:
        keys = [secret.removeprefix("whsec_") for secret in secrets.split()]
        sizes = [len(base64.b64decode(key + "=" * (-len(key) % 4), validate=True)) for key in keys]
    except ValueError:
        sizes = []
    if not sizes or not all(24 <= size <= 64 for size in sizes):
        raise ValueError("should be whsec_ and then 24 to 64 random bytes in base64")
    return secrets


def checked_address(address: str) -> str:
    # Mail readers decode =?...?= even in an address, and would show another one.
    if not _ADDRESS.fullmatch(address) or "=?" in address or len(address) > 254:
        raise ValueError("should be a plain address in ASCII, such as legal@example.com")
    return address


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


Address = Annotated[str, AfterValidator(checked_address)]


class Release(SettingsTable):
    webhook_url: Annotated[str, AfterValidator(checked_url)] | None = Field(None, repr=False)
    webhook_secret: Annotated[str, AfterValidator(checked_secrets)] | None = Field(None, repr=False)
    email_to: tuple[Address, ...] = ()
    escalation_email_to: tuple[Address, ...] = ()
    email_from: Address | None = None
    smtp_host: Text | None = None
    smtp_port: Annotated[Count, Field(le=65535)] | None = None
    smtp_security: Security = "starttls"
    smtp_user: Text | None = None
    smtp_password: Text | None = Field(None, repr=False)
    ca_file: Location | None = None
