"""Log records and OpenTelemetry spans for runs and nodes.

Nothing is sent anywhere unless the application sets up a handler or an SDK. Both carry ids and
names only: an error's message may quote a document, and erasure cannot reach a log collector.
"""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from langgraph.errors import GraphBubbleUp
from opentelemetry import context, trace

from paraph.runs.position import Position
from paraph.runs.queries.runs import RunRow

logger = logging.getLogger("paraph.runs")
logger.addHandler(logging.NullHandler())
_tracer = trace.get_tracer("paraph")
_NO_SPAN = nullcontext(trace.INVALID_SPAN)

caller = context.get_current
"""Return the span that a lease's span belongs under. Call it on the caller's thread."""


@contextmanager
def lease(run: RunRow, parent: context.Context) -> Iterator[Callable[[str], None]]:
    """Log and trace one lease. Call what this yields with the status that the run stopped in."""
    fields, began = _fields(run), time.perf_counter()
    with _span(f"run {run.workflow}", fields, parent) as span:

        def report(status: str) -> None:
            span.set_attribute("paraph.status", status)
            if status == "failed":
                span.set_status(trace.StatusCode.ERROR)
            level = logging.WARNING if status in ("failed", "lost") else logging.INFO
            extra = fields | {"status": status, "seconds": _since(began)}
            logger.log(level, "Thread %s stopped: %s", run.thread_id, status, extra=extra)

        logger.info("Thread %s is running", run.thread_id, extra=fields)
        yield report


@contextmanager
def node(run: RunRow, position: Position) -> Iterator[None]:
    """Log and trace one attempt at a node."""
    name, began = position.name, time.perf_counter()

    def fields(**more: object) -> dict[str, Any]:
        return _fields(run) | {"node": name, "position": str(position)} | more

    # Usually nothing listens, and a span or a record that goes nowhere still slows every step.
    traced = trace.get_current_span().is_recording()
    with _span(f"node {name}", fields()) if traced else _NO_SPAN as span:
        try:
            yield
        except GraphBubbleUp:  # The node waits at a gate, or the worker is draining.
            raise
        except Exception as error:
            kind = type(error).__name__
            span.set_attribute("error.type", kind)
            span.set_status(trace.StatusCode.ERROR)
            extra = fields(error=kind, seconds=_since(began))
            logger.warning("Node %s of %s raised %s", name, run.thread_id, kind, extra=extra)
            raise
        if logger.isEnabledFor(logging.DEBUG):
            extra = fields(seconds=_since(began))
            logger.debug("Node %s of %s finished", name, run.thread_id, extra=extra)


def _span(
    name: str, fields: dict[str, Any], parent: context.Context | None = None
) -> AbstractContextManager[trace.Span]:
    attributes = {f"paraph.{key}": value for key, value in fields.items()}
    return _tracer.start_as_current_span(
        name, parent, attributes=attributes, record_exception=False, set_status_on_exception=False
    )


def _fields(run: RunRow) -> dict[str, Any]:
    return {
        "tenant": run.tenant,
        "thread_id": run.thread_id,
        "workflow": run.workflow,
        "version": run.version,
    }


def _since(began: float) -> float:
    return round(time.perf_counter() - began, 4)
