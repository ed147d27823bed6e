"""How long a model's provider or a webhook's receiver asks us to wait."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC
from email.utils import parsedate_to_datetime


def retry_after(headers: Mapping[str, str]) -> float | None:
    """Return the seconds in Retry-After, which is a number or a date, or None if it is neither.

    A date is measured from the answer's own Date, as the server's clock may differ from ours.
    """
    given = str(headers.get("retry-after", "")).strip()
    if re.fullmatch(r"\d+(\.\d+)?", given, re.ASCII):
        return float(given)
    if (moment := _timestamp(given)) is None:
        return None
    return max(0.0, moment - (_timestamp(str(headers.get("date", ""))) or time.time()))


def _timestamp(date: str) -> float | None:
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(date)
        # One of HTTP's forms names no zone.
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return None
