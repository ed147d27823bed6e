"""LangChain's own tracing, which posts a run's state to LangSmith when its variables are set."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.tracers.context import tracing_v2_callback_var
from langsmith import RunTree, tracing_context
from langsmith.utils import tracing_is_enabled

from paraph.engine.context import setting
from paraph.engine.engine import Engine

_OPENTELEMETRY = "the OpenTelemetry exporter of the process"


class _NoTracer(BaseCallbackHandler):
    run_inline = True


@contextmanager
def untraced(when: bool = True) -> Iterator[None]:
    """Nothing in the block is traced, whatever the environment says."""
    if not when:
        yield
        return
    # Without some tracer in its place, LangChain raises if the older LANGCHAIN_TRACING is set.
    nobody: Any = _NoTracer()
    with tracing_context(enabled=False), setting(tracing_v2_callback_var, nobody):
        yield


def is_tracing() -> bool:
    return bool(tracing_is_enabled())


def may_trace(engine: Engine, workflow: str) -> bool:
    versions = engine.catalog.versions(workflow).values()
    return all(program.may_be_traced(engine.settings) for program in versions)


def destinations() -> list[str]:
    """Where a trace that began now would go. A URL may hold a key, so each has only its host."""
    if not is_tracing():
        return []
    trace = RunTree(name="paraph")
    if trace.client.tracing_mode == "otel":
        return [_OPENTELEMETRY]
    found = []
    for replica in trace.replicas or [{}]:
        url = urlsplit(replica.get("api_url") or trace.client.api_url)
        project = replica.get("project_name") or trace.session_name
        found.append(f"{url.scheme}://{url.netloc.rpartition('@')[2]} (project {project})")
    if trace.client.tracing_mode == "hybrid":
        found.append(_OPENTELEMETRY)
    return found
