"""How long a model's provider or a webhook's receiver asks us to wait."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC
from email.utils import parsedate_to_datetime


def retry_after(headers: Mapping[str, str]) -> float | None:
    """Return the seconds in Retry-After, which is a number or a date, or None if it is neither."""
    given = str(headers.get("retry-after", "")).strip()
    if re.fullmatch(r"\d+(\.\d+)?", given, re.ASCII):
        return float(given)
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(given)
        moment = moment.replace(tzinfo=moment.tzinfo or UTC)  # One of HTTP's forms names no zone.
        return max(0.0, moment.timestamp() - time.time())
    return None
