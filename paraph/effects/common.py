"""What the ready-made effects share."""

import ssl
from collections.abc import Callable
from pathlib import Path

from paraph.errors import InvalidInput


def require(check: Callable[[str], str], value: object, what: str) -> None:
    """Apply one of the settings' checks to an argument, and raise InvalidInput if it fails."""
    try:
        check(value if isinstance(value, str) else "")
    except ValueError as error:
        raise InvalidInput(f"{what} {error}.") from None


def verifying(ca_file: Path | str | None) -> ssl.SSLContext:
    """Return a context that verifies the server. `ca_file` adds to the system's authorities."""
    context = ssl.create_default_context()
    if ca_file:
        try:
            context.load_verify_locations(ca_file)
        except OSError as error:
            raise InvalidInput(
                f"{ca_file} cannot be read as certificates ({error.strerror}). Give a PEM file."
            ) from None
    return context
