"""A prefix that providers can cache, and the room that a model has for it."""

import asyncio
import json

import pytest

from paraph.models import Model, consult
from paraph.models.messages import Identity
from paraph.settings import Models
from paraph.testing.models import ScriptedModel
from tests.models.server import PROVIDERS, Say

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
