"""Models that reason: their signatures, their endpoint, and the room that they need."""

import json

import pytest
from langchain.agents import create_agent
from langchain_anthropic import ChatAnthropic
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI

from paraph.models import ModelUnavailable, consult
from paraph.tools import effect_tool
from tests.agents import kit
from tests.models.server import Fail, Say, refusal
from tests.models.test_providers import GOOD, ask, look
from tests.support.graphs import decide, flow, start

pytestmark = pytest.mark.filterwarnings("ignore::ResourceWarning")  # Clients keep their sockets.

LOOK = Say(calls=[("look", {"word": "a"})], thinks=True)
NO_TOOLS_HERE = (
    "Function tools with reasoning_effort are not supported for m in /v1/chat/completions. "
    "To use function tools, use /v1/responses or set reasoning_effort to 'none'."
)


@tool
def page(number: int) -> str:
    """Read a page."""
    return f"page{number} " + "word " * 3000


def turn_to(number):
    return Say(calls=[("page", {"number": number})], thinks=True)


def thought(content, **more):
    return Say(content, thinks=True, **more)


CONVERSATIONS = {
    "the turns run out": ([LOOK, LOOK], {"turns": 2}),
    "a tool is called after that": ([LOOK, LOOK], {"turns": 1}),
    "an answer is repaired": ([LOOK, thought({"score": 11})], {}),
    "tools follow an objection": (
        [LOOK, thought({"score": 1}), LOOK],
        {"check": lambda verdict: "Too low." if verdict.score < 7 else None},
    ),
    "a reply is cut off": ([LOOK, thought("", ending="cut_off")], {}),
    "the results outgrow the prompt": ([turn_to(n) for n in range(5)], {}),
    "one result outgrows it": ([turn_to(1)], {"settings": {"prompt_tokens": 2000}}),
}


@pytest.mark.parametrize("name", ["anthropic:m", "openai:gemini-3-pro", "openai:gpt-6-sol"])
@pytest.mark.parametrize("case", CONVERSATIONS)
def test_signed_reasoning_is_never_refused(provider, name, case):
    replies, options = CONVERSATIONS[case]
    answer = ask(provider, name, *replies, GOOD, tools=[look, page], **options)
    assert answer.value.score == 7
    assert len(provider.requests) == len(replies) + 1
    assert any(
        it in json.dumps(provider.requests[1]) for it in ("signature", 'encrypted_content":')
    )
    if case == "tools follow an objection" and name == "anthropic:m":
        assert json.dumps(provider.requests[-1]).count('"signature"') == 3


def test_data_that_a_tool_has_changed_is_appended(provider, open_app):
    notes = []

    @tool
    def note(text: str) -> str:
        """Keep a note."""
        notes.append(text)
        return "Kept."

    async def node(state):
        data = {"notes": lambda: f"So far: {notes}"}
        answer = await consult("anthropic:m", int, system="Count.", data=data, tools=[note])
        return {"amount": answer.require()}

    provider.script(Say(calls=[("note", {"text": "x"})], thinks=True), Say({"value": 1}))
    app = open_app(flow("START node", node=node))
    assert start(app).state.amount == 1
    first, second = provider.requests
    assert "So far: ['x']" in str(second["messages"][-1]["content"][0]["content"])
    assert second["messages"][0] == first["messages"][0]
    resent = app.transcripts.resend("t", 2, actor="ann", message=2, text="Count again.")
    assert resent.status == "replied"


def test_an_object_for_geminis_compatible_endpoint_keeps_signatures_and_is_not_changed(provider):
    chat = ChatOpenAI(model="gemini-3-pro", base_url=f"{provider.url}/v1")
    assert ask(provider, chat, LOOK, GOOD, tools=[look]).value.score == 7
    assert type(chat) is ChatOpenAI


def test_geminis_own_client_gets_its_signatures_back(provider):
    google = pytest.importorskip("langchain_google_genai")

    def gemini(*parts):
        content = {"role": "model", "parts": parts}
        return Fail(200, body=json.dumps({"candidates": [{"content": content}]}))

    call = {"functionCall": {"name": "look", "args": {"word": "a"}}, "thoughtSignature": "c2ln"}
    chat = google.ChatGoogleGenerativeAI(model="gemini-3-pro", api_key="k", base_url=provider.url)
    answer = ask(provider, chat, gemini(call), gemini({"text": '{"score": 7}'}), tools=[look])
    assert answer.value.score == 7
    assert provider.requests[1]["contents"][1]["parts"][0]["thoughtSignature"] == "c2ln"


def test_an_agents_signed_reasoning_survives_a_gate_and_its_cache_is_priced(provider, open_app):
    cached = {"cache_read_input_tokens": 900}
    calls = (Say(calls=[call], thinks=True, usage=cached) for call in (kit.SCREEN, kit.WIRE))
    provider.script(*calls, Say("Paid."))
    chat = ChatAnthropic(model="m", base_url=provider.url, max_retries=0)
    app = open_app(kit.flow(create_agent(chat, [kit.screen, effect_tool(kit.wire)]), "invoke"))
    kit.start(app)
    assert kit.said(decide(app)) == "Paid."
    assert json.dumps(provider.requests[-1]).count('"signature"') == 2
    assert app.transcripts.usage("t").cached_tokens == 1800


@pytest.mark.parametrize("as_object", [False, True])
@pytest.mark.parametrize("model", ["gpt-5.4-mini", "gpt-5.6-terra", "gpt-6.1-sol", "gpt-5-pro"])
def test_recent_reasoning_models_use_responses_and_nothing_is_kept(provider, model, as_object):
    name = (
        ChatOpenAI(model=model, base_url=f"{provider.url}/v1") if as_object else f"openai:{model}"
    )
    assert ask(provider, name, LOOK, Say("Seven."), GOOD, tools=[look]).value.score == 7
    assert set(provider.paths) == {"/v1/responses"}
    assert [request["store"] for request in provider.requests] == [False] * 3
    assert provider.requests[-1]["text"]["format"]["strict"] is True


@pytest.mark.parametrize("model", ["gpt-4.1", "gpt-35-turbo", "gpt-oss-120b", "local"])
def test_other_models_stay_on_the_chat_endpoint(provider, model):
    ask(provider, f"openai:{model}", GOOD, tools=[look])
    assert provider.paths == ["/v1/chat/completions"]
    assert provider.requests[0]["max_completion_tokens"] == 8000


def test_a_deployment_whose_name_hides_its_model_moves_to_responses_and_replays(provider, open_app):
    async def node(state):
        return {"amount": (await consult("openai:ours", int, system="1?", tools=[look])).require()}

    provider.script(refusal(NO_TOOLS_HERE), LOOK, Say({"value": 1}))
    app = open_app(flow("START node", node=node))
    assert start(app).state.amount == 1
    assert provider.paths == ["/v1/chat/completions", "/v1/responses", "/v1/responses"]
    assert [call.status for call in app.transcripts.calls("t")] == ["failed", "replied", "replied"]
    assert app.replay("t").identical


def test_a_gateway_without_responses_gets_the_chat_endpoint_but_they_never_alternate(provider):
    assert ask(provider, "openai:gpt-5.5", Fail(404), GOOD).value.score == 7
    with pytest.raises(ModelUnavailable, match="Responses endpoint"):
        ask(provider, "openai:gpt-5.5", Fail(404), refusal(NO_TOOLS_HERE))
    assert provider.paths == ["/v1/responses", "/v1/chat/completions"] * 2


def limit_of(body):
    return next(body[name] for name in body if name.startswith("max_") and "tokens" in name)


def needing(tokens):
    return lambda body: GOOD if limit_of(body) >= tokens else Say(ending="cut_off")


@pytest.mark.parametrize("name", ["openai:gpt-5", "openai:o3", "anthropic:claude-opus-5-5"])
def test_a_known_reasoning_model_has_room_at_once(provider, name):
    assert ask(provider, name, needing(25_000)).usage.calls == 1


@pytest.mark.parametrize("name", ["openai:m", "anthropic:m"])
def test_another_is_given_room_once_it_has_run_out_unless_the_user_set_the_limit(provider, name):
    assert ask(provider, name, needing(25_000)).value.score == 7
    failed = ask(provider, name, needing(25_000), repairs=0, settings={"reply_tokens": 4000})
    assert failed.reason == "cut_off" and "models.reply_tokens" in str(failed)
    assert [*map(limit_of, provider.requests)] == [8000, 32_000, 4000]


def test_a_long_answer_is_not_mistaken_for_reasoning(provider):
    ask(provider, "openai:m", Say("word " * 7000, ending="cut_off"), GOOD)
    assert [*map(limit_of, provider.requests)] == [8000, 8000]


@pytest.mark.parametrize(
    "message",
    [
        "max_tokens is too large: 8000. This model supports at most 4096 completion tokens.",
        "'max_tokens' or 'max_completion_tokens' is too large: 8000. This model's maximum context "
        "length is 8192 tokens and your request has 300 input tokens (8000 > 8192 - 300).",
    ],
)
def test_a_limit_that_we_chose_is_lowered_for_a_model_that_refuses_it(provider, message):
    answer = ask(provider, "openai:m", lambda it: refusal(message) if limit_of(it) > 4096 else GOOD)
    assert answer.value.score == 7
    assert [*map(limit_of, provider.requests)] == [8000, 4000]
