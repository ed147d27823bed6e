"""The three real clients, against the scripted server."""

import asyncio
import json
import sys
import time
from email.utils import formatdate
from typing import Literal

import pytest
from langchain_core.tools import tool
from pydantic import BaseModel, Field

from paraph.errors import InvalidInput
from paraph.models import ModelUnavailable, consult
from paraph.models.messages import Identity
from paraph.models.model import Model
from tests.models.server import PROVIDERS, Fail, Say

each = pytest.mark.parametrize("name", [f"{provider}:m" for provider in PROVIDERS])


class Verdict(BaseModel):
    why: str = ""
    score: int = Field(ge=0, le=10)
    kind: Literal["a", "b"] | None = None


GOOD = Say({"score": 7})


@tool
def look(word: str) -> str:
    """Look a word up."""
    return f"found {word}"


def ask(provider, name, *replies, settings=None, **options):
    provider.script(*replies)
    model = Model.of(name, provider.settings(**settings or {}))
    return asyncio.run(consult(model, Verdict, system="Judge.", data={"text": "Hi"}, **options))


@each
def test_an_answer_is_typed_counted_and_priced(provider, name):
    prices = {name: {"input": 2, "output": 10}}
    answer = ask(provider, name, GOOD, settings={"prices": prices})
    assert answer.value == Verdict(score=7)
    assert (answer.usage.input_tokens, answer.usage.output_tokens) == (100, 20)
    assert answer.usage.cost == pytest.approx(0.0004)
    assert ask(provider, name, GOOD).usage.cost is None


@each
def test_the_provider_enforces_only_what_it_supports_and_we_enforce_the_rest(provider, name):
    assert ask(provider, name, Say({"score": 11}), GOOD).value.score == 7
    first, second = provider.requests
    schema = (
        first.get("format")
        or first.get("output_config", {}).get("format", {}).get("schema")
        or first["response_format"]["json_schema"]["schema"]
    )
    assert schema["required"] == ["why", "score", "kind"]
    assert schema["additionalProperties"] is False
    assert schema["properties"]["score"] == {"type": "integer"}
    roles = [m["role"] for m in second["messages"] if m["role"] != "system"]
    assert roles == ["user", "assistant", "user"]
    assert "less than or equal to 10" in json.dumps(second["messages"][-1])


@each
def test_retry_after_is_honoured(provider, name):
    assert ask(provider, name, Fail(429, retry_after="0.3"), GOOD).usage.calls == 1
    assert provider.times[1] - provider.times[0] >= 0.3


def test_a_wait_of_hours_given_as_a_date_fails_at_once_and_says_when_to_return(provider):
    later = formatdate(time.time() + 7200, usegmt=True)
    with pytest.raises(ModelUnavailable, match=r"1 attempt .* Try again in 7\d\d\d seconds"):
        ask(provider, "openai:m", Fail(429, retry_after=later))


@each
def test_time_outs_server_errors_and_malformed_bodies_are_tried_again(provider, name):
    ask(provider, name, GOOD)  # a client's first call is slow
    faults = Say(delay=30), Fail(503), Fail(200, body="<html>"), Fail(200, body='{"a": 1}')
    answer = ask(provider, name, *faults, GOOD, settings={"timeout_seconds": 0.6, "attempts": 9})
    assert answer.value.score == 7
    assert len(provider.requests) == 6


@each
@pytest.mark.parametrize(("status", "calls"), [(500, 3), (401, 1)])
def test_attempts_are_bounded_and_the_client_adds_none(provider, name, status, calls):
    with pytest.raises(ModelUnavailable, match=f"{name} at 127.0.0.1") as raised:
        ask(provider, name, Fail(status, body="bad key sk-test-secret"), settings={"attempts": 3})
    assert len(provider.requests) == calls
    assert "secret" not in str(raised.value)


@each
def test_a_reply_that_was_cut_off_is_never_an_answer_and_is_still_counted(provider, name):
    answer = ask(provider, name, Say({"score": 7}, ending="cut_off"))
    assert (answer.reason, answer.usage.calls, answer.usage.tokens) == ("cut_off", 3, 360)


@each
def test_a_refusal_ends_in_no_answer(provider, name):
    answer = ask(provider, name, Say("I will not.", ending="refused"), repairs=1)
    assert answer.reason == ("invalid" if name == "ollama:m" else "refused")  # it has no flag
    assert len(provider.requests) == 2


@each
def test_each_tool_call_gets_its_own_result(provider, name):
    calls = [("look", {"word": "a"}), ("nothing", {}), ("look", {"wrd": 1})]
    answer = ask(provider, name, Say(calls=calls, call_id="same"), GOOD, tools=[look])
    assert answer.value.score == 7
    sent = json.dumps(provider.requests[1]["messages"])
    assert 0 < sent.find("found a") < sent.find("no such tool") < sent.find("word: Field required")


def test_arguments_that_are_not_json_get_a_result_too(provider):
    answer = ask(provider, "openai:m", Say(calls=[("look", '{"word')]), GOOD, tools=[look])
    assert answer.value.score == 7
    assert "not a JSON object" in provider.requests[1]["messages"][-1]["content"]


@each
def test_a_model_that_only_calls_tools_is_stopped(provider, name):
    answer = ask(provider, name, Say(calls=[("look", {"word": "a"})]), tools=[look], turns=2)
    assert (answer.reason, answer.usage.calls) == ("invalid", 5)
    last = provider.requests[-1]
    assert not last.get("tools") or last["tool_choice"] == {"type": "none"}


@each
def test_nul_and_lone_surrogates_can_be_sent_back(provider, name):
    answer = ask(provider, name, Say("\0 \ud800"), Say('{"why": "a\0b", "score": 1}'))
    assert answer.value.why == "a\0b"


def test_a_prompt_beyond_the_models_context_is_no_answer(provider):
    error = {"message": "Too long", "code": "context_length_exceeded"}
    answer = ask(provider, "openai:m", Fail(400, body=json.dumps({"error": error})))
    assert (answer.reason, len(provider.requests)) == ("too_long", 1)


def test_an_object_is_rebuilt_from_an_identity_that_holds_no_secret(provider):
    from langchain_openai import ChatOpenAI

    url = f"{provider.url.replace('//', '//me:secret@')}/v1"
    chat = ChatOpenAI(model="m", temperature=0.5, base_url=url)
    stored = Model.of(chat).identity.model_dump_json()
    assert "secret" not in stored
    identity = Identity.model_validate_json(stored)
    assert identity.digest == Model.of(chat).identity.digest != Model.of("openai:m").identity.digest
    assert ask(provider, identity, GOOD).value.score == 7
    assert provider.requests[0]["temperature"] == 0.5


@pytest.mark.parametrize(
    ("name", "endpoint", "hosted"),
    [
        ("openai:m", "https://models.example/v1", True),
        ("openai:m", "http://localhost:8080/v1", False),
        ("openai:m", "http://[::1]:8080/v1", False),
        ("ollama:m:120b-cloud", "http://localhost:11434", True),
        ("other:m", None, True),
    ],
)
def test_an_identity_says_whether_text_leaves(name, endpoint, hosted):
    assert Identity(name=name, endpoint=endpoint, prompt_tokens=1).hosted is hosted


def test_a_missing_extra_says_how_to_install_it(provider, monkeypatch):
    monkeypatch.setitem(sys.modules, "langchain_ollama", None)
    with pytest.raises(InvalidInput, match=r"pip install 'paraph\[ollama\]'"):
        ask(provider, "ollama:other", GOOD)


@pytest.mark.parametrize("name", ["openai:m", "anthropic:m"])
def test_a_key_goes_only_to_the_address_that_this_process_has_for_it(provider, name):
    def key_for(identity):
        chat = Model.of(identity, provider.settings()).client()
        return getattr(chat, f"{identity.provider}_api_key").get_secret_value()

    pinned = Model.of(name, provider.settings()).identity
    assert key_for(pinned) == "sk-test-secret"
    assert key_for(pinned.model_copy(update={"endpoint": f"{pinned.endpoint}/other"})) == "none"
