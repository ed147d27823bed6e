"""One call through a LangChain client, and what its failures mean."""

import asyncio
import re
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from langchain_core import exceptions
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage

from paraph.engine.langchain_tracing import is_tracing, untraced
from paraph.errors import InvalidInput, ParaphError
from paraph.models.messages import Ending, Message, Reply, Request, ToolCall, Usage
from paraph.models.model import Model
from paraph.retry_after import retry_after
from paraph.state.codec import digest, plain
from paraph.state.text import one_line

_ENDINGS: dict[str, Ending] = {
    **dict.fromkeys(("length", "max_tokens", "max_output_tokens"), "cut_off"),
    "model_context_window_exceeded": "cut_off",
    **dict.fromkeys(("refusal", "content_filter", "safety"), "refused"),
}
_SECRET = re.compile(r"\bsk-[\w*-]+|(?<=://)[^/\s@\x22\\]+(?=@)")


def without_secrets(stored: str) -> str:
    """Return JSON without what looks like a key, as a provider's error may quote one."""
    return _SECRET.sub("...", stored)


class ModelUnavailable(ParaphError):
    """A model's provider failed or refused the request. Finished calls are kept."""


class CallFailed(Exception):
    """A call got no reply. It is `transient` if another attempt may succeed."""

    def __init__(self, error: BaseException, seconds: float) -> None:
        said = f"{type(error).__name__}: {error}".removesuffix(": ")
        super().__init__(one_line(_SECRET.sub("…", said), 400))
        response = getattr(error, "response", None)
        status = getattr(error, "status_code", None) or getattr(response, "status_code", None)
        refused = isinstance(status, int) and 400 <= status < 500 and status not in (408, 409, 429)
        self.transient = not refused and getattr(error, "code", None) != "insufficient_quota"
        self.retry_after = retry_after(getattr(response, "headers", None) or {})
        self.usage = Usage(seconds=seconds)


async def send(model: Model, request: Request) -> Reply:
    """Make one call. Raise CallFailed, or InvalidInput if the model cannot be used at all."""
    chat = await asyncio.to_thread(model.client)
    invoke, began = _prepared(chat, request), time.monotonic()
    try:
        # The client's time-out is for each read, and an object that we were given may have none.
        async with asyncio.timeout(model.settings.timeout_seconds):
            answer = await _in_thread(invoke)
    except Exception as error:
        if (salvaged := _reply_in(error)) is None:
            raise CallFailed(error, time.monotonic() - began) from None
        answer = salvaged
    return reply_of(model, answer, time.monotonic() - began, lambda: request.tokens)


def reply_of(model: Model, answer: AIMessage, seconds: float, estimate: Callable[[], int]) -> Reply:
    """`estimate` counts the request's tokens, for a provider that does not."""
    message, ending = _message_of(answer), _ending_of(answer)
    counts = answer.usage_metadata
    sent, received = (counts["input_tokens"], counts["output_tokens"]) if counts else (0, 0)
    if estimated := not sent and ending != "too_long":
        sent, received = estimate(), message.tokens
    usage = Usage(
        calls=1,
        input_tokens=sent,
        output_tokens=received,
        cost=model.cost(sent, received),
        seconds=seconds,
        estimated=estimated,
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
    if schema and provider == "openai":
        form = {"name": "answer", "strict": True, "schema": schema}
        options["response_format"] = {"type": "json_schema", "json_schema": form}
    elif schema and provider == "anthropic":
        options["output_config"] = {"format": {"type": "json_schema", "schema": schema}}
    elif schema and provider == "ollama":
        options["format"] = schema
    if request.tools and not request.may_call_tools and provider == "anthropic":
        options["tool_choice"] = {"type": "none"}
    try:
        bound = chat.bind_tools(list(request.tools)) if request.tools else chat
    except NotImplementedError:
        raise InvalidInput(
            f"The model {request.model.name} cannot call tools. Use another, or give it none."
        ) from None
    if request.prefix and request.model.at_openai:
        options["prompt_cache_key"] = digest(request.prefix[-1].text.encode())[:32]
    messages = [_for_client(message) for message in request.messages]
    if end := len(request.prefix):
        shared, own = request.messages[end - 1 : end + 1]
        messages[end - 1 : end + 1] = [_joined(shared.text, own.text, provider)]
    return lambda: bound.invoke(messages, **options)


def _joined(prefix: str, rest: str, provider: str) -> HumanMessage:
    """Make one message of the two, as some chat templates refuse two user messages in a row."""
    if provider != "anthropic":
        return HumanMessage(f"{prefix}\n\n{rest}")
    marked = {"type": "text", "text": prefix, "cache_control": {"type": "ephemeral"}}
    return HumanMessage([marked, {"type": "text", "text": rest}])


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


def _reply_in(error: Exception) -> AIMessage | None:
    """Recover the reply from an error. Clients raise for some replies that were billed."""
    code = getattr(error, "code", None)
    if isinstance(error, exceptions.ContextOverflowError) or code == "context_length_exceeded":
        return AIMessage("", response_metadata={"too_long": True})
    reasons = {
        "LengthFinishReasonError": "length",
        "ContentFilterFinishReasonError": "refusal",
        "ModelRefusalError": "refusal",
    }
    names = [kind.__name__ for kind in type(error).__mro__ if kind.__name__ in reasons]
    if not names:
        return None
    answer = AIMessage("", response_metadata={"finish_reason": reasons[names[0]]})
    if completion := getattr(error, "completion", None):
        answer.content = completion.choices[0].message.content or ""
        if used := completion.usage:
            answer.usage_metadata = {
                "input_tokens": used.prompt_tokens,
                "output_tokens": used.completion_tokens,
                "total_tokens": used.total_tokens,
            }
    return answer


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
    if facts.get("too_long"):
        return "too_long"
    blocks = [block for block in answer.content if isinstance(block, dict)]
    if answer.additional_kwargs.get("refusal") or any("refusal" in block for block in blocks):
        return "refused"
    reasons = [facts.get(key) for key in ("finish_reason", "stop_reason", "done_reason")]
    reasons += [facts.get("stopReason"), (facts.get("incomplete_details") or {}).get("reason")]
    endings = (_ENDINGS.get(str(reason).lower()) for reason in reasons)
    return next(filter(None, endings), "complete")
