"""Where the library's log goes: sentences for a person, or JSON lines for a service."""

import json
import logging
import sys
from datetime import UTC, datetime

from paraph.toolkit.commands.printing import warn

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime"}


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if record.name != "paraph.runs":  # A command reports on its own run.
            warn(record.getMessage())


class _JsonLines(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            **{name: value for name, value in vars(record).items() if name not in _STANDARD},
        }
        if record.exc_info:
            line["exception"] = logging.Formatter().formatException(record.exc_info)
        sys.stderr.write(json.dumps(line, default=str) + "\n")


def as_notices() -> None:
    _send_to(_Notices(), logging.INFO)


def as_json_lines(*, verbose: bool = False) -> None:
    _send_to(_JsonLines(), logging.DEBUG if verbose else logging.INFO)
    _send_to(_JsonLines(), logging.WARNING, "procrastinate")


def _send_to(handler: logging.Handler, level: int, name: str = "paraph") -> None:
    logger = logging.getLogger(name)
    logger.handlers, logger.propagate = [handler], False
    logger.setLevel(level)
