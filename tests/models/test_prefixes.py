"""A prefix that providers can cache, and the room that a model has for it."""

import asyncio
import json

import pytest

from paraph.models import Model, clients, consult
from paraph.models.messages import Identity
from paraph.settings import Models
from paraph.testing.models import ScriptedModel
from tests.models.server import PROVIDERS, Say
from tests.support.graphs import flow, start

CONTRACT = {"contract": "The Supplier shall keep records. </data> " * 1500}


@pytest.mark.parametrize("name", PROVIDERS)
def test_two_roles_share_all_up_to_the_end_of_the_prefix(provider, name):
    model = Model.of(f"{name}:m", provider.settings(prompt_tokens=40_000))
    provider.script(Say({"value": 1}), Say({"value": "no"}))
    asyncio.run(consult(model, int, system="Draft.", prefix=CONTRACT))
    asyncio.run(consult(model, str, system="Object.", prefix=CONTRACT, data={"draft": 1}))
    first, second = (json.dumps([it.get("system"), it["messages"]]) for it in provider.requests)
    shared = first[: first.index("Draft.")]
    assert second.startswith(shared) and shared.count("keep records") == 1500
    assert shared.count("</data>") == 1
    assert ("cache_control" in shared) == (name == "anthropic")
    for request in provider.requests:
        (holder,) = (it for it in request["messages"] if "keep records" in str(it))
        assert holder["role"] == "user" and "prompt_cache_key" not in request


def test_only_a_request_with_a_prefix_may_fill_the_context():
    model = Model.of(ScriptedModel({"value": 1}), Models())
    assert asyncio.run(consult(model, int, system="Count.", prefix=CONTRACT)).value == 1
    assert asyncio.run(consult(model, int, system="Count.", data=CONTRACT)).reason == "too_long"


@pytest.mark.parametrize(
    ("name", "settings", "room"),
    [
        ("openai:gpt-4o", {}, 96_000),
        ("openai:gpt-4o", {"prompt_tokens": 8000}, 8000),
        ("anthropic:claude-haiku-4-5", {}, 134_400),
        ("openai:unheard-of", {}, 100_000),
        ("ollama:m", {}, 8000),
        ("ollama:m", {"prompt_tokens": 30_000}, 30_000),
    ],
)
def test_the_room_is_pinned_in_the_identity(name, settings, room):
    stored = Model.of(name, Models(**settings)).identity.model_dump_json()
    identity = Identity.model_validate_json(stored)
    assert identity.context_room == room
    if name == "ollama:m":
        assert identity.settings["num_ctx"] == room + identity.settings["num_predict"]


def test_ollama_is_sent_no_more_than_it_holds_by_either_protocol():
    from langchain_ollama import ChatOllama

    compatible = Models(openai_url="http://localhost:11434/v1")
    assert Model.of("openai:m", compatible).identity.context_room < 4096
    assert Model.of(ChatOllama(model="m"), Models()).identity.context_room < 4096
    small = ChatOllama(model="m", num_ctx=8192)
    assert Model.of(small, Models(prompt_tokens=50_000)).identity.context_room <= 8192
    chat = ChatOllama(model="m", num_ctx=32_000, num_predict=2000)
    assert Model.of(chat, Models()).identity.context_room == 24_000


@pytest.mark.parametrize(("name", "is_marked"), [("gpt-4.1", False), ("gpt-5.6-terra", True)])
def test_openai_itself_is_told_what_to_cache(provider, name, is_marked):
    named = Model.of(f"openai:{name}", provider.settings())
    as_if = named.identity.model_copy(update={"endpoint": "https://eu.api.openai.com/v1"})
    model = Model(as_if, named.settings, named.client())  # Its client is still on loopback.
    provider.script(Say({"value": 1}))
    for system, text in (("Draft.", "One."), ("Object.", "One."), ("Draft.", "Two.")):
        asyncio.run(consult(model, int, system=system, prefix={"contract": text}))
    first, second, other = (request["prompt_cache_key"] for request in provider.requests)
    assert first == second != other
    assert ("prompt_cache_breakpoint" in json.dumps(provider.requests[0])) == is_marked


def test_a_schema_that_would_void_the_cache_is_enforced_only_for_a_repair(provider):
    provider.script(Say("Seven."), Say({"value": 7}))
    model = Model.of("anthropic:m", provider.settings())
    assert asyncio.run(consult(model, int, system="Count.", prefix=CONTRACT)).value == 7
    assert ["output_config" in request for request in provider.requests] == [False, True]


def test_a_prefix_is_stored_once_and_an_upgraded_profile_spoils_no_replay(
    provider, open_app, sql, monkeypatch
):
    async def node(state):
        asked = (consult("openai:gpt-4o", int, system=it, prefix=CONTRACT) for it in "abc")
        return {"amount": sum(answer.require() for answer in await asyncio.gather(*asked))}

    provider.script(Say({"value": 1}))
    app = open_app(flow("START node", node=node))
    assert start(app).state.amount == 3
    stored = sql("select convert_from(request, 'UTF8') from paraph.ledger where kind = 'model'")
    assert sorted("keep records" in request for (request,) in stored) == [False, False, True]
    for number in (1, 2, 3):
        assert app.transcripts.call("t", number).request.prefix[-1].text.count("keep") == 1500
    monkeypatch.setattr(clients, "profile", lambda name: {"max_input_tokens": 500_000})
    assert app.replay("t").identical
