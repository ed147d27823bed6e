"""What providers refuse, what a cache costs, and a server that takes one call at a time."""

import asyncio
import json
from itertools import pairwise
from pathlib import Path

import pytest
from langchain_anthropic import ChatAnthropic

from paraph.models import Model, ModelUnavailable, consult
from tests.models.server import Fail, Say, refusal
from tests.models.test_providers import GOOD, ask, look
from tests.support.graphs import flow, start

NDA = Path(__file__).parents[2] / "examples" / "nda.md"
FILTERED = refusal("The response was filtered.", code="content_filter", param="prompt")
QUOTA = "You exceeded your current quota, please check your plan and billing details."
VLLM = refusal('"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser')


@pytest.mark.parametrize(
    ("name", "reply"),
    [
        ("openai:m", FILTERED),
        ("openai:gpt-6-sol", refusal("Flagged as potentially violating our usage policy.")),
        ("anthropic:m", refusal("Output blocked by content filtering policy")),
        ("openai:m", refusal("Input data may be unfit.", code="data_inspection_failed")),
        ("openai:m", refusal("Content Exists Risk")),
        ("openai:m", refusal('m requires moderation. Your input was flagged for "violence"', 403)),
        ("openai:m", refusal("Blocked.", innererror={"code": "ResponsibleAIPolicyViolation"})),
    ],
)
def test_a_content_filter_ends_the_question_at_once(provider, name, reply):
    answer = ask(provider, name, reply)
    assert (answer.reason, answer.usage.tokens, len(provider.requests)) == ("refused", 0, 1)
    assert "content filter" in str(answer)


@pytest.mark.parametrize(
    ("choice", "reason"),
    [
        ({"finish_reason": "content_filter: PROHIBITED_CONTENT"}, "refused"),
        ({"finish_reason": "length"}, "cut_off"),
        (
            {"finish_reason": "RECITATION", "message": {"role": "assistant", "content": GOOD.text}},
            "refused",
        ),
    ],
)
def test_a_reply_that_gemini_stopped_is_no_answer_and_fails_no_run(provider, choice, reason):
    reply = Fail(200, body=json.dumps({"model": "m", "choices": [{"index": 0, **choice}]}))
    for tools in ([], [look]):
        assert ask(provider, "openai:m", reply, tools=tools).reason == reason


def test_a_review_that_is_filtered_reaches_a_person_with_nothing_assessed(provider, open_app):
    provider.script(FILTERED)
    app = open_app()
    run = app.reviews.start(NDA, model="openai:m", thread_id="t")
    assert run.status == "waiting"
    blocked = [each for each in run.state.ranked if "content filter" in each.rationale]
    assert len(blocked) > 10 and {each.outcome for each in blocked} == {"not_assessed"}
    assert app.replay("t").identical


@pytest.mark.parametrize(
    ("name", "reply"),
    [
        ("openai:m", refusal("Try a larger one.", type="exceed_context_size_error")),
        ("openai:m", refusal("This model's maximum context length is 4096 tokens.")),
        ("openai:m", refusal("Request too large for m on tokens per min (TPM).", 429)),
        ("openai:m", refusal("The number of tokens to keep is greater than the context length")),
        ("openai:m", refusal("The input (9 tokens) is longer than the model's context length")),
        ("openai:m", refusal("This model's maximum prompt length is 131072")),
        ("openai:m", refusal("Range of input length should be [1, 30720]")),
        ("openai:m", Fail(413, body="<html>Request Entity Too Large</html>")),
        ("anthropic:m", refusal("Input is too long for requested model.")),
        ("anthropic:m", refusal("prompt is too long: 250000 tokens > 200000 maximum")),
    ],
)
def test_each_servers_words_for_too_long_let_the_caller_send_less(provider, name, reply):
    assert ask(provider, name, reply, settings={"reply_tokens": 100}).reason == "too_long"
    assert len(provider.requests) == 1


@pytest.mark.parametrize(
    ("name", "reply", "advice"),
    [
        ("openai:m", refusal("None left.", 429, code="credit_balance_exhausted"), "credit"),
        ("openai:m", refusal("None left.", 429, type="insufficient_quota"), "credit"),
        ("openai:m", refusal("Reached.", 429, code="project_spend_limit_exceeded"), "credit"),
        ("openai:m", refusal(QUOTA, 429), "credit"),
        ("openai:m", refusal("You have no credits remaining.", 429), "credit"),
        (
            "openai:m",
            refusal("Your prepayment credits are depleted.", 429, code="RESOURCE_EXHAUSTED"),
            "credit",
        ),
        ("openai:m", refusal("Your team has either used all available credits or", 429), "credit"),
        ("openai:m", refusal("Budget has been exceeded! Current cost: 5.0", 429), "credit"),
        (
            "openai:m",
            refusal("Free allocated quota exceeded.", 429, code="insufficient_quota"),
            "credit",
        ),
        ("anthropic:m", refusal("Your credit balance is too low."), "credit"),
        ("anthropic:m", refusal("Pay.", 402), "credit"),
        (
            "anthropic:m",
            refusal("Reached.", 429, details={"error_code": "enforced_spend_limit_reached"}),
            "credit",
        ),
        ("openai:m", refusal("Unsupported parameter: 'temperature'"), "one of its settings"),
        ("openai:m", refusal("litellm.UnsupportedParamsError: seed", 500), "one of its settings"),
        ("openai:m", VLLM, "models.tools = false"),
        ("openai:m", refusal("`tool calling` is not supported with this model"), "tools = false"),
        ("openai:m", refusal("Unrecognized request argument supplied: tools"), "tools = false"),
        ("openai:m", refusal("tools param requires --jinja flag", 500), "models.tools = false"),
        (
            "ollama:m",
            Fail(400, body=json.dumps({"error": "m does not support tools"})),
            "models.tools = false",
        ),
    ],
)
def test_what_no_retry_can_mend_fails_at_once_with_its_cause(provider, name, reply, advice):
    with pytest.raises(ModelUnavailable) as raised:
        ask(provider, name, reply, tools=[look])
    assert advice in str(raised.value).rpartition("). ")[2]
    assert len(provider.requests) == 1


def test_a_setting_that_the_client_itself_refuses_is_not_tried_again(provider):
    chat = ChatAnthropic(model="claude-fable-5", temperature=0, base_url=provider.url)
    with pytest.raises(ModelUnavailable, match=r"1 attempt .*temperature.*one of its settings"):
        ask(provider, chat, GOOD)


def test_a_rate_limit_that_speaks_of_tokens_and_quota_is_still_tried_again(provider):
    limit = refusal("You exceeded your current quota of 8000 output tokens per minute.", 429)
    assert ask(provider, "anthropic:m", limit, GOOD).value.score == 7


@pytest.mark.parametrize(
    "passing",
    [
        refusal(f"{QUOTA} Please retry in 21.5s.", 429),
        refusal(f"{QUOTA} See https://ai.google.dev/gemini-api/docs/rate-limits.", 429),
        refusal(
            f"{QUOTA} See /model-studio/error-code#token-limit", 429, code="insufficient_quota"
        ),
        refusal("Allocated quota exceeded, please increase it.", 429, code="insufficient_quota"),
        refusal("Rate limit reached. Add a payment method at /account/billing.", 429),
        refusal("The json_schema service is overloaded.", 503),
    ],
)
def test_a_passing_limit_in_the_words_of_a_lasting_one_is_tried_again(provider, passing):
    assert ask(provider, "openai:m", passing, GOOD).value.score == 7
    assert provider.requests[0] == provider.requests[1]


def test_a_server_that_enforces_no_schema_is_asked_without_one(provider):
    unable = refusal("This response_format type is unavailable now")
    assert ask(provider, "openai:m", unable, GOOD).value.score == 7
    assert ["response_format" in body for body in provider.requests] == [True, False]


def test_unknown_words_about_size_mean_too_long_only_beyond_the_usual_limit(provider):
    unknown = refusal("This deployment holds 9000 tokens at most.")
    assert ask(provider, "openai:m", unknown, prefix={"a": "word " * 10_000}).reason == "too_long"
    with pytest.raises(ModelUnavailable, match="9000 tokens"):
        ask(provider, "openai:m", unknown, prefix={"a": "word"})
    with pytest.raises(ModelUnavailable, match="No such model"):
        ask(provider, "openai:m", refusal("No such model."), prefix={"a": "word " * 10_000})


def test_a_pinned_model_resumes_once_tools_are_off_and_replays_either_way(
    provider, open_app, monkeypatch
):
    pinned = Model.of("openai:m").identity.model_dump_json().encode()

    async def node(state):
        answer = await consult(Model.from_json(pinned), int, system="Count.", tools=[look])
        return {"amount": answer.require()}

    provider.script(lambda body: VLLM if body.get("tools") else Say({"value": 1}))
    before = open_app(flow("START node", node=node))
    assert "models.tools = false" in start(before).error
    monkeypatch.setenv("PARAPH_MODELS_TOOLS", "false")
    after = open_app(flow("START node", node=node))
    assert after.resume("t").state.amount == 1
    assert after.transcripts.calls("t")[-1].request.tools == ()
    assert before.replay("t").identical and after.replay("t").identical


def test_without_tools_the_schema_is_enforced_from_the_first_call(provider):
    assert ask(provider, "ollama:m", GOOD, tools=[look], settings={"tools": False}).value.score == 7
    assert not provider.requests[0].get("tools") and provider.requests[0]["format"]


@pytest.mark.parametrize(("settings", "in_turn"), [({}, True), ({"concurrency": 8}, False)])
def test_ollama_gets_one_call_at_a_time_unless_told_otherwise(provider, settings, in_turn):
    models = [Model.of(f"ollama:{name}", provider.settings(**settings)) for name in "aab"]
    for model in models:
        model.client()

    async def together():
        await asyncio.gather(*(consult(model, int, system="Count.") for model in models))

    provider.script(Say({"value": 1}, delay=0.5))
    asyncio.run(together())
    assert all(later - earlier >= 0.5 for earlier, later in pairwise(provider.times)) == in_turn


@pytest.mark.parametrize(
    ("name", "usage", "full", "written"),
    [
        ("openai:m", {"prompt_tokens_details": {"cached_tokens": 60}}, 40, 0),
        (
            "openai:gpt-6-sol",
            {"input_tokens_details": {"cached_tokens": 60, "cache_write_tokens": 30}},
            10,
            30,
        ),
        (
            "anthropic:m",
            {"cache_read_input_tokens": 60, "cache_creation_input_tokens": 30},
            100,
            30,
        ),
        (
            "anthropic:m",
            {
                "cache_read_input_tokens": 60,
                "cache_creation_input_tokens": 30,
                "cache_creation": {"ephemeral_5m_input_tokens": 30, "ephemeral_1h_input_tokens": 0},
            },
            100,
            30,
        ),
    ],
)
def test_cached_tokens_have_their_own_price(provider, name, usage, full, written):
    def used(**cache):
        prices = {name: {"input": 4, "output": 10, **cache}}
        reply = Say({"score": 7}, usage=usage)
        return ask(provider, name, reply, settings={"prices": prices}).usage

    priced = used(cached_input=0.4, cache_write=5)
    assert (priced.cached_tokens, priced.cache_write_tokens) == (60, written)
    assert priced.cost * 1e6 == pytest.approx(full * 4 + 60 * 0.4 + written * 5 + 200)
    assert used().cost * 1e6 == pytest.approx((full + 60 + written) * 4 + 200)
