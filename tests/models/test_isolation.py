"""Two `Paraph` objects in one process share no settings, clients, rate limits or embedder."""

import asyncio
import subprocess
import sys
from contextvars import copy_context

from paraph import memory
from paraph.models import Model, consult
from paraph.models.calls import _lane
from paraph.settings import load_settings
from tests.memory.conftest import Hashed
from tests.models.server import Say, ScriptedServer
from tests.support.graphs import flow, start


def with_models(models):
    return load_settings().model_copy(update={"models": models})


def test_each_calls_its_own_provider_whatever_the_environment_says(open_app, monkeypatch):
    async def node(state):
        return {"amount": (await consult("ollama:m", int, system="Count.")).require()}

    workflow = flow("START node", node=node)
    with ScriptedServer(Say({"value": 1})) as one, ScriptedServer(Say({"value": 2})) as two:
        first = open_app(workflow, settings=with_models(one.settings()), tenant="one")
        second = open_app(workflow, settings=with_models(two.settings(temperature=0.5)))
        monkeypatch.setenv("PARAPH_MODELS_ATTEMPTS", "no number, so loading the settings fails")
        assert [start(app).state.amount for app in (first, second)] == [1, 2]
        assert first.transcripts.resend("t", 1, actor="ann").status == "replied"
    assert [each["options"].get("temperature") for each in one.requests] == [None, None]
    assert [each["options"].get("temperature") for each in two.requests] == [0.5]


def test_a_client_is_shared_by_one_paraphs_runs_and_no_others(open_app, provider):
    clients = []

    def node(state):
        clients.append(Model.of("ollama:m").client())

    workflow = flow("START node", node=node)
    first, second = open_app(workflow), open_app(workflow, tenant="second")
    for app in (first, first.for_tenant("sibling"), second):
        assert start(app).status == "done"
    assert clients[0] is clients[1] is not clients[2]


def test_each_has_its_own_limit_on_calls_at_once_even_on_one_loop(open_app, provider):
    contexts, workflow = [], flow("START node", node=lambda _: contexts.append(copy_context()))
    for tenant in ("one", "two"):
        start(open_app(workflow, tenant=tenant))

    async def lanes():
        return [each.run(_lane, Model.of("ollama:m")) for each in (contexts[0], *contexts)]

    first, again, other = asyncio.run(lanes())
    assert first is again is not other


def test_an_embedding_model_serves_only_the_paraph_that_was_given_it(open_app):
    first, second, model = open_app(), open_app(), Hashed()
    first.memory.use(model)
    second.memory.add([memory.Memo(text="Not embedded.", kind="case")])
    first.for_tenant("sibling").memory.add([memory.Memo(text="Embedded.", kind="case")])
    assert model.texts == ["Embedded."]


def test_importing_loads_no_library_before_it_is_needed():
    script = """
import sys
import paraph.memory, paraph.memory.archive, paraph.models, paraph.models.transcripts
import paraph.reviews.learning.queries, paraph.reviews.reviewers.base
assert not {"numpy", "onnxruntime", "langchain_core", "langgraph"} & sys.modules.keys()
import paraph.nodes
assert not {"numpy", "paraph.models.consulting", "paraph.models.wire"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)
