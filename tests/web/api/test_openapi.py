"""Schemathesis makes requests from the OpenAPI document, valid and invalid."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.support.graphs import filing
from tests.web.access import NDA

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


@pytest.mark.slow
def test_no_request_gets_a_server_error_or_an_undocumented_answer(serve):
    served = serve(filing(editable="report"), worker=False)
    app, statuses = served.other, set()
    runs = [app.start("flow", {}, actor="someone"), app.reviews.start(NDA, actor="someone")]
    headers = {"Authorization": f"Bearer {served.token('olga')}"}
    schema = schemathesis.openapi.from_dict(served.anonymous().get("/api/v1/openapi.json").json())
    operations = [each.ok() for each in schema.get_all_operations()]

    # Cancelling comes last, or no gate would be open for the rest.
    for operation in sorted(operations, key=lambda each: each.path.endswith("/cancel")):
        cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

        @settings(max_examples=10, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
        @given(case=cases, run=st.sampled_from([*runs, None]))
        def call(case, run):
            if run:  # made-up ids alone would get no further than a 404
                ids = {"thread_id": run.thread_id, "gate_id": run.gates[0].id}
                made_up = case.path_parameters or {}
                case.path_parameters = {name: ids.get(name, it) for name, it in made_up.items()}
            if case.path.endswith("/stream"):
                case.query = {"until": "stop"}
            response = case.call(base_url=served.url, headers=headers)
            statuses.add(response.status_code)
            case.validate_response(response, checks=CHECKS)

        call()
    assert {200, 202, 404, 422} <= statuses
