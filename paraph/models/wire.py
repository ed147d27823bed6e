"""One call through a LangChain client."""

import asyncio
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import Any, cast

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage

from paraph.engine.langchain_tracing import is_tracing, untraced
from paraph.errors import InvalidInput
from paraph.models import limits
from paraph.models.failures import CallFailed
from paraph.models.messages import AZURE, Ending, Identity, Message, Reply, Request, ToolCall, Usage
from paraph.models.model import Model
from paraph.state.codec import digest, plain

_ENDINGS: dict[str, Ending] = {
    **dict.fromkeys(("length", "max_tokens", "max_output_tokens"), "cut_off"),
    **dict.fromkeys(("model_context_window_exceeded", "model_length"), "cut_off"),
    **dict.fromkeys(("recitation", "guardrail_intervened", "sensitive"), "refused"),
    **dict.fromkeys(("refusal", "content_filter", "safety"), "refused"),
    **dict.fromkeys(("prohibited_content", "blocklist", "spii", "content_filtered"), "refused"),
}
_TURNED_AWAY = "paraph_turned_away"
"""The key under which a reply's metadata holds the ending of a request that was refused."""
_NO_TOOL = {"anthropic": {"type": "none"}, AZURE: "none"}


async def send(model: Model, request: Request) -> Reply:
    """Make one call. Raise CallFailed, or InvalidInput if the model cannot be used at all."""
    chat = await asyncio.to_thread(model.client)
    invoke, began = _prepared(chat, request), time.monotonic()
    try:
        # The client's time-out is for each read, and an object that we were given may have none.
        async with asyncio.timeout(model.settings.timeout_seconds):
            answer = await _in_thread(invoke)
    except Exception as error:
        failure = CallFailed(error, time.monotonic() - began)
        if (salvaged := _reply_in(error) or _refusal_in(failure, request)) is None:
            raise failure from None
        answer = salvaged
    return reply_of(model, answer, time.monotonic() - began, lambda: request.tokens)


def reply_of(model: Model, answer: AIMessage, seconds: float, estimate: Callable[[], int]) -> Reply:
    """`estimate` counts the request's tokens, for a provider that does not."""
    message, ending = _message_of(answer), _ending_of(answer)
    counts = answer.usage_metadata
    sent, received = (counts["input_tokens"], counts["output_tokens"]) if counts else (0, 0)
    if estimated := not sent and ending not in ("too_long", "filtered"):
        sent, received = estimate(), message.tokens
    details: Mapping[str, Any] = (counts and counts.get("input_token_details")) or {}
    # A service tier goes before these names, and Anthropic's writes are named by their lifetime.
    cached = sum(n or 0 for name, n in details.items() if name.endswith("cache_read"))
    writes = ("cache_creation", "5m_input_tokens", "1h_input_tokens")
    written = sum(n or 0 for name, n in details.items() if name.endswith(writes))
    usage = Usage(
        calls=1,
        input_tokens=sent,
        output_tokens=received,
        cost=model.cost(sent, received, cached=cached, cache_writes=written),
        seconds=seconds,
        estimated=estimated,
        cached_tokens=cached,
        cache_write_tokens=written,
    )
    served_by = answer.response_metadata.get("model_name")
    served_by = served_by and str(served_by)
    return Reply(message=message, ending=ending, usage=usage, served_by=served_by)


def _in_thread(invoke: Callable[[], AIMessage]) -> "asyncio.Future[AIMessage]":
    """Use a daemon thread: async clients are tied to one loop, and a hung call would block exit."""
    outcome: Future[AIMessage] = Future()
    outcome.set_running_or_notify_cancel()
    traced = is_tracing()  # The new thread would know only what the environment says.

    def work() -> None:
        try:
            with untraced(when=not traced):
                outcome.set_result(invoke())
        except BaseException as error:
            usable = isinstance(error, Exception) and not isinstance(error, StopIteration)
            outcome.set_exception(error if usable else RuntimeError(repr(error)))

    threading.Thread(target=work, name="paraph-model", daemon=True).start()
    return asyncio.wrap_future(outcome)


def _prepared(chat: BaseChatModel, request: Request) -> Callable[[], AIMessage]:
    provider, schema = request.model.provider, request.output_schema
    options: dict[str, Any] = {}
    if any(kind.__name__ in ("ChatOpenAI", "AzureChatOpenAI") for kind in type(chat).__mro__):
        from paraph.models import openai_chat  # Its package is an extra.

        chat = openai_chat.adapted(chat, request)
    elif request.model.reply_may_vary:
        options["max_tokens"] = request.model.settings["max_tokens"]
    if schema and provider == "openai":
        form = {"name": "answer", "strict": True, "schema": schema}
        options["response_format"] = {"type": "json_schema", "json_schema": form}
    elif schema and provider == "anthropic":
        options["output_config"] = {"format": {"type": "json_schema", "schema": schema}}
    elif schema and provider == "ollama":
        options["format"] = schema
    if request.tools and not request.may_call_tools and provider in _NO_TOOL:
        options["tool_choice"] = _NO_TOOL[provider]
    try:
        bound = chat.bind_tools(list(request.tools)) if request.tools else chat
    except NotImplementedError:
        raise InvalidInput(
            f"The model {request.model.name} cannot call tools. Set models.tools = false."
        ) from None
    if request.prefix and request.model.at_openai:
        options["prompt_cache_key"] = digest(request.prefix[-1].text.encode())[:32]
    messages = [_for_client(message) for message in request.messages]
    if end := len(request.prefix):
        shared, own = request.messages[end - 1 : end + 1]
        messages[end - 1 : end + 1] = [_joined(shared.text, own.text, request.model)]
    return lambda: bound.invoke(messages, **options)


def _joined(prefix: str, rest: str, identity: Identity) -> HumanMessage:
    """Make one message of the two, as some chat templates refuse two user messages in a row."""
    if identity.provider == "anthropic":
        mark = {"cache_control": {"type": "ephemeral"}}
    elif identity.at_openai and identity.gpt_version >= (5, 6):
        # Earlier models find a shared prefix for themselves, and do not take this field.
        mark = {"prompt_cache_breakpoint": {"mode": "explicit"}}
    else:
        return HumanMessage(f"{prefix}\n\n{rest}")
    return HumanMessage([{"type": "text", "text": prefix, **mark}, {"type": "text", "text": rest}])


def _for_client(message: Message) -> BaseMessage:
    if message.role == "tool":
        return ToolMessage(message.text, tool_call_id=message.tool_call_id)
    if message.role != "assistant":
        return (SystemMessage if message.role == "system" else HumanMessage)(message.text)
    return AIMessage(
        message.blocks or message.text,
        tool_calls=[{"id": c.id, "name": c.name, "args": c.args} for c in message.tool_calls],
        additional_kwargs=dict(message.extras),
    )


def _refusal_in(failure: CallFailed, request: Request) -> AIMessage | None:
    """Return a refusal of this text alone as a reply, so that it is recorded and fails no run."""
    if "filter" in failure.causes:
        return AIMessage(str(failure), response_metadata={_TURNED_AWAY: "filtered"})
    may_yet_fit = "reply_limit" in failure.causes and limits.with_shorter_reply(request.model)
    # Only an estimate of the model's window let this request grow past the usual limit.
    overreached = request.tokens > request.model.prompt_tokens and not failure.causes
    too_long = "too_long" in failure.causes or (overreached and failure.may_be_of_size)
    if too_long and not may_yet_fit:
        return AIMessage("", response_metadata={_TURNED_AWAY: "too_long"})
    return None


def _reply_in(error: Exception) -> AIMessage | None:
    """Recover the reply from an error. Clients raise for some replies that were billed."""
    reasons = {
        "LengthFinishReasonError": "length",
        "ContentFilterFinishReasonError": "refusal",
        "ModelRefusalError": "refusal",
    }
    names = [kind.__name__ for kind in type(error).__mro__ if kind.__name__ in reasons]
    if not names:
        return _stopped_without_a_message(error)
    answer = AIMessage("", response_metadata={"finish_reason": reasons[names[0]]})
    if completion := getattr(error, "completion", None):
        answer.content = getattr(completion.choices[0].message, "content", None) or ""
        if used := completion.usage:
            answer.usage_metadata = {
                "input_tokens": used.prompt_tokens,
                "output_tokens": used.completion_tokens,
                "total_tokens": used.total_tokens,
                "input_token_details": {
                    "cache_read": getattr(used.prompt_tokens_details, "cached_tokens", 0) or 0
                },
            }
    return answer


def _stopped_without_a_message(error: Exception) -> AIMessage | None:
    """Gemini's filter leaves the message out of a reply, which OpenAI's client cannot parse."""
    response: Any = getattr(error, "response", None)
    try:
        reason = response.json()["choices"][0]["finish_reason"]
    except (AttributeError, LookupError, RuntimeError, TypeError, ValueError):
        return None
    answer = AIMessage("", response_metadata={"finish_reason": reason})
    return None if _ending_of(answer) == "complete" else answer


def _message_of(answer: AIMessage) -> Message:
    calls: list[ToolCall] = []
    intact = not answer.invalid_tool_calls
    asked: list[Any] = [*answer.tool_calls, *answer.invalid_tool_calls]
    for number, call in enumerate(asked, 1):
        call_id, args = call.get("id"), call.get("args")
        # Some servers give no id, or one for all, and results are paired by it.
        if not call_id or any(call_id == other.id for other in calls):
            call_id, intact = f"{call_id or 'call'}_{number}", False
        calls.append(
            ToolCall(
                id=call_id,
                name=call.get("name") or "unnamed",
                args=plain(args) if isinstance(args, dict) else {},
                malformed=None if isinstance(args, dict) else str(args),
            )
        )
    extras = dict(answer.additional_kwargs)
    refusal = extras.pop("refusal", None)
    return Message(
        role="assistant",
        text=str(answer.text) or str(refusal or ""),
        tool_calls=tuple(calls),
        blocks=plain(answer.content) if intact and isinstance(answer.content, list) else None,
        extras=plain({k: v for k, v in extras.items() if v and k not in ("tool_calls", "parsed")}),
    )


def _ending_of(answer: AIMessage) -> Ending:
    facts = answer.response_metadata
    if turned_away := facts.get(_TURNED_AWAY):
        return cast(Ending, turned_away)
    blocks = [block for block in answer.content if isinstance(block, dict)]
    if answer.additional_kwargs.get("refusal") or any("refusal" in block for block in blocks):
        return "refused"
    reasons = [facts.get(key) for key in ("finish_reason", "stop_reason", "done_reason")]
    reasons += [facts.get("stopReason"), (facts.get("incomplete_details") or {}).get("reason")]
    # Gemini's compatible endpoint adds a colon and the filter's name.
    endings = (_ENDINGS.get(str(reason).lower().partition(":")[0]) for reason in reasons)
    return next(filter(None, endings), "complete")
