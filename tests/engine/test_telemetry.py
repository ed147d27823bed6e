import logging

import pytest
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from paraph.engine import telemetry
from tests.support.graphs import decide, filing, flow, graph, start


@pytest.fixture
def spans(monkeypatch):
    exporter, provider = InMemorySpanExporter(), TracerProvider()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    monkeypatch.setattr(telemetry, "_tracer", provider.get_tracer("paraph"))
    return exporter.get_finished_spans


def leak(state):
    raise ValueError("a secret clause")


def test_spans_nest_from_the_caller_down_to_each_node(open_app, spans):
    inner = graph("START work", work=lambda state: None).compile()
    with telemetry._tracer.start_as_current_span("request"):
        start(open_app(flow("START outer", outer=inner)))
    names = {span.context.span_id: span.name for span in spans()}
    assert {span.name: span.parent and names[span.parent.span_id] for span in spans()} == {
        "request": None,
        "run flow": "request",
        "node outer": "run flow",
        "node outer/work": "node outer",
    }
    assert {span.attributes.get("paraph.thread_id") for span in spans()} == {"t", None}


def test_waiting_at_a_gate_is_not_an_error(open_app, spans):
    app = open_app(filing())
    start(app)
    decide(app)
    assert all(span.status.is_ok for span in spans())
    drives = [span.attributes["paraph.status"] for span in spans() if span.name == "run flow"]
    assert drives == ["waiting", "done"]


def test_a_failure_is_named_by_thread_node_and_type_but_not_quoted(open_app, spans, caplog):
    caplog.set_level(logging.DEBUG, "paraph.runs")
    assert "a secret clause" in start(open_app(flow("START leak", leak=leak))).error
    records = [record for record in caplog.records if record.name == "paraph.runs"]
    assert {record.thread_id for record in records} == {"t"}
    assert (records[1].node, records[1].error, records[2].status) == (
        "leak",
        "ValueError",
        "failed",
    )
    assert [span.status.is_ok for span in spans()] == [False, False]
    assert "secret" not in f"{[vars(r) for r in records]} {[span.to_json() for span in spans()]}"
