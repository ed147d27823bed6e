"""`/healthz` for a load balancer, and `/metrics` for Prometheus."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator

from fastapi import APIRouter, Request, Response
from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from starlette.types import Scope

from paraph.accounts.types import ADMIN, AUDITOR
from paraph.runs.queries import stalls
from paraph.toolkit.pages.callers import Caller, SignedIn
from paraph.toolkit.pages.site import METHODS, paraph_of

HEALTH_PATH = "/healthz"

router = APIRouter(include_in_schema=False)


class Traffic:
    """What one server has answered."""

    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self._seconds = Histogram(
            "paraph_http_request_seconds",
            "Time until a response began.",
            ["method", "route", "status"],
            buckets=(0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30),
            registry=self.registry,
        )

    def record(self, scope: Scope, status: int, seconds: float) -> None:
        """No label comes from the caller, who could otherwise make series without end."""
        method = scope["method"] if scope["method"] in METHODS else "other"
        route = getattr(scope.get("route"), "path", "other")
        self._seconds.labels(method, route, status).observe(seconds)


class _BacklogCollector:
    def __init__(self, caller: Caller) -> None:
        self._caller = caller

    def collect(self) -> Iterator[Metric]:
        backlog = self._caller.view.backlog()
        runs = GaugeMetricFamily("paraph_runs", "Unfinished runs.", labels=["workflow", "status"])
        for workflow, status, count in backlog.runs:
            runs.add_metric([workflow, status], count)
        yield runs
        yield GaugeMetricFamily("paraph_gates_open", "Gates that wait.", backlog.open_gates)
        yield GaugeMetricFamily("paraph_gates_overdue", "Those past due.", backlog.overdue_gates)
        age = backlog.oldest_gate.total_seconds()
        yield GaugeMetricFamily("paraph_oldest_gate_seconds", "The longest wait.", age)
        yield from self._stalls()

    def _stalls(self) -> Iterator[Metric]:
        app, labels = self._caller.app, ["workflow", "reason"]
        patience = app.settings.lease_seconds * stalls.PATIENCE_IN_LEASES
        waits = defaultdict(list)
        for stall in app._engine.database.run(app.tenant, lambda tx: stalls.find(tx, patience)):
            waits[stall.workflow, stall.reason].append(stall.seconds)
        counts = GaugeMetricFamily("paraph_runs_stalled", "Runs that do not move.", labels=labels)
        ages = GaugeMetricFamily("paraph_longest_stall_seconds", "The longest.", labels=labels)
        for key, seconds in sorted(waits.items()):
            counts.add_metric(key, len(seconds))
            ages.add_metric(key, max(seconds))
        yield from (counts, ages)


@router.api_route(HEALTH_PATH, methods=["GET", "HEAD"])
async def health(request: Request) -> dict[str, str]:
    # Ping on another thread than the routes', which in an outage all wait for the database.
    await asyncio.to_thread(paraph_of(request)._engine.database.ping)
    return {"status": "ok"}


@router.get("/metrics")
def metrics(request: Request, caller: SignedIn) -> Response:
    caller.require(ADMIN, AUDITOR)
    text = generate_latest(_BacklogCollector(caller))
    if caller.app.tenant == paraph_of(request).tenant:  # The traffic is every tenant's.
        text += generate_latest(request.app.state.traffic.registry)
    return Response(text, media_type="text/plain; version=0.0.4")
