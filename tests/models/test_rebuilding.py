"""A worker makes the very model that was given, or the review is refused at its start."""

from pathlib import Path

import pytest
from langchain_anthropic import ChatAnthropic
from langchain_core.rate_limiters import InMemoryRateLimiter
from langchain_ollama import ChatOllama
from langchain_openai import AzureChatOpenAI, ChatOpenAI

from paraph.errors import InvalidInput
from paraph.models import Model
from paraph.models.messages import Identity
from tests.models.test_providers import GOOD, ask

pytestmark = pytest.mark.filterwarnings("ignore::ResourceWarning")  # Clients keep their sockets.

NDA = Path(__file__).parents[2] / "examples" / "nda.md"


def openai(url, **fields):
    return ChatOpenAI(model="m", base_url=f"{url}/v1", **fields)


def anthropic(url, **fields):
    return ChatAnthropic(model="m", base_url=url, **fields)


def ollama(url, **fields):
    return ChatOllama(model="m", base_url=url, **fields)


def azure(url, **fields):
    return AzureChatOpenAI(azure_endpoint=url, azure_deployment="d", api_version="v", **fields)


@pytest.fixture(autouse=True)
def azure_environment(provider, monkeypatch):
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", provider.url)
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "sk-azure-secret")


def stored(chat):
    text = Model.of(chat).identity.model_dump_json()
    assert "secret" not in text
    return Identity.model_validate_json(text)


@pytest.mark.parametrize(
    ("make", "fields"),
    [
        (openai, {"store": False, "service_tier": "flex", "logit_bias": {7: -100}}),
        (openai, {"organization": "org-1", "output_version": "responses/v1", "store": False}),
        (anthropic, {"inference_geo": "us", "betas": ["b-1"], "effort": "low", "max_tokens": 99}),
        (ollama, {"keep_alive": 0, "num_gpu": 0, "mirostat": 2, "num_ctx": 20_000}),
        (azure, {"seed": 0}),
        (azure, {"model": "gpt-5.6-terra", "model_version": "1"}),
    ],
)
def test_a_rebuilt_model_sends_what_the_object_sends(provider, make, fields):
    chat = make(provider.url, **fields)
    for model in (chat, stored(chat)):
        assert ask(provider, model, GOOD).value.score == 7
    assert provider.requests[0] == provider.requests[1]
    assert provider.paths[0] == provider.paths[1]
    for header in ("anthropic-beta", "openai-organization", "api-key"):
        assert provider.headers[0][header] == provider.headers[1][header]


@pytest.mark.parametrize(
    ("make", "field", "value"),
    [
        (openai, "default_headers", {"x-route": "secret"}),
        (openai, "default_query", {"key": "secret"}),
        (openai, "extra_body", {"key": "secret"}),
        (anthropic, "rate_limiter", InMemoryRateLimiter()),
        (ollama, "client_kwargs", {"headers": {"authorization": "secret"}}),
        (azure, "azure_ad_token_provider", lambda: "secret"),
    ],
)
def test_what_a_run_cannot_store_is_named_before_anything_is_queued(
    provider, open_app, make, field, value
):
    chat, app = make(provider.url, **{field: value}), open_app()
    with pytest.raises(InvalidInput, match=f"could not rebuild .* its {field}"):
        app.reviews.start(NDA, model=chat, detach=True)
    assert not app.runs()
    with pytest.raises(InvalidInput, match=f"cannot rebuild.* its {field}"):
        Model.of(stored(chat)).client()


def test_azures_key_goes_only_to_the_endpoint_that_this_process_has_for_it(provider):
    elsewhere = stored(azure(f"{provider.url}/other"))
    with pytest.raises(InvalidInput, match="AZURE_OPENAI_API_KEY, and AZURE_OPENAI_ENDPOINT to"):
        Model.of(elsewhere).client()
