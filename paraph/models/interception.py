"""Puts every call of a LangChain model in a run on the record, whoever makes it.

A callback can watch a call but cannot answer it, and a model can opt out of LangChain's cache. So
this wraps the methods through which every call passes. Outside a run they only call the originals.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextvars import ContextVar
from functools import cache, partial, wraps
from typing import Any

from langchain_core.language_models import BaseChatModel, BaseLLM
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.outputs import ChatGeneration, ChatResult, Generation, LLMResult

from paraph.engine.calling import Calling, finished
from paraph.engine.context import NodeContext, recording_node, setting
from paraph.errors import InvalidWorkflow
from paraph.models.own_calls import OwnCall

_is_recorded = ContextVar("paraph_model_call", default=False)
"""True within a call, so that a model which only wraps another is not counted twice."""


def _context() -> NodeContext | None:
    return None if _is_recorded.get() else recording_node()


@cache
def watch_models() -> None:
    """Install the wrappers, once for the process."""
    for kind, name, wrap in (
        (BaseChatModel, "_generate_with_cache", partial(_sync, _chat_result)),
        (BaseChatModel, "_agenerate_with_cache", partial(_async, _chat_result)),
        (BaseChatModel, "stream", _stream),
        (BaseChatModel, "astream", _astream),
        (BaseChatModel, "_iter_v2_events", _refusing),
        (BaseChatModel, "_aiter_v2_events", _refusing),
        (BaseLLM, "_generate_helper", partial(_sync, _completions)),
        (BaseLLM, "_agenerate_helper", partial(_async, _completions)),
        (BaseLLM, "stream", _completion_at_once),
        (BaseLLM, "astream", _acompletion_at_once),
    ):
        original = getattr(kind, name)
        setattr(kind, name, wraps(original)(wrap(original)))


def _sync(recorded: Callable[..., Any], original: Any) -> Any:
    def generate(model: Any, given: Any, *args: Any, **options: Any) -> Any:
        if (context := _context()) is None:
            return original(model, given, *args, **options)

        async def send() -> Any:
            with setting(_is_recorded, True):
                return original(model, given, *args, **options)

        return finished(recorded(Calling(context, blocks=True), model, given, options, send))

    return generate


def _async(recorded: Callable[..., Any], original: Any) -> Any:
    async def generate(model: Any, given: Any, *args: Any, **options: Any) -> Any:
        if (context := _context()) is None:
            return await original(model, given, *args, **options)

        async def send() -> Any:
            with setting(_is_recorded, True):
                return await original(model, given, *args, **options)

        return await recorded(Calling(context, blocks=False), model, given, options, send)

    return generate


async def _chat_result(
    calling: Calling, model: Any, messages: Any, options: Any, send: Callable[[], Awaitable[Any]]
) -> ChatResult:
    return await OwnCall(calling, model, messages, options).result(send)


async def _completions(
    calling: Calling, model: Any, prompts: Any, options: Any, send: Callable[[], Awaitable[Any]]
) -> LLMResult:
    """Record a completion model's batch as one call, with a message for each prompt."""

    async def as_chat() -> ChatResult:
        result = await send()
        replies = [
            ChatGeneration(
                message=AIMessage(it.text), generation_info={"of": [n, it.generation_info]}
            )
            for n, choices in enumerate(result.generations)
            for it in choices
        ]
        return ChatResult(generations=replies, llm_output=result.llm_output)

    chat = await OwnCall(calling, model, [*map(HumanMessage, prompts)], options).result(as_chat)
    generations: list[list[Any]] = [[] for _ in prompts]
    for reply in chat.generations:
        number, info = (reply.generation_info or {})["of"]
        generations[number].append(Generation(text=reply.text, generation_info=info))
    return LLMResult(generations=generations, llm_output=chat.llm_output)


def _streamed_call(model: Any, given: Any, options: Any, *, blocks: bool) -> OwnCall | None:
    """Return None outside a run, and for a model that streams by calling its own `invoke`."""
    context = _context()
    if context is None or not model._should_stream(
        async_api=not blocks, **options | {"stream": True}
    ):
        return None
    messages = model._convert_input(given).to_messages()
    return OwnCall(Calling(context, blocks=blocks), model, messages, options | {"stream": True})


def _stream(original: Any) -> Any:
    def stream(model: Any, input: Any, config: Any = None, **options: Any) -> Iterator[Any]:
        chunks = original(model, input, config, **options)
        if (call := _streamed_call(model, input, options, blocks=True)) is None:
            yield from chunks
            return

        async def following() -> Any:
            with setting(_is_recorded, True):
                return next(chunks, None)

        recorded = call.chunks(following)
        try:
            while (chunk := finished(_next_of(recorded))) is not None:
                yield chunk
        finally:
            finished(recorded.aclose())
            chunks.close()

    return stream


def _astream(original: Any) -> Any:
    async def astream(
        model: Any, input: Any, config: Any = None, **options: Any
    ) -> AsyncIterator[Any]:
        chunks = original(model, input, config, **options)

        async def following() -> Any:
            with setting(_is_recorded, True):
                return await anext(chunks, None)

        call = _streamed_call(model, input, options, blocks=False)
        source = call.chunks(following) if call else chunks
        try:
            async for chunk in source:
                yield chunk
        finally:
            await source.aclose()
            await chunks.aclose()

    return astream


async def _next_of(chunks: AsyncIterator[Any]) -> Any:
    return await anext(chunks, None)


def _completion_at_once(original: Any) -> Any:
    def stream(model: Any, *args: Any, **options: Any) -> Iterator[str]:
        yield from (
            [model.invoke(*args, **options)] if _context() else original(model, *args, **options)
        )

    return stream


def _acompletion_at_once(original: Any) -> Any:
    async def astream(model: Any, *args: Any, **options: Any) -> AsyncIterator[str]:
        if _context():
            yield await model.ainvoke(*args, **options)
        else:
            async for text in original(model, *args, **options):
                yield text

    return astream


def _refusing(original: Any) -> Any:
    def events(model: Any, *args: Any, **options: Any) -> Any:
        if _context():
            raise InvalidWorkflow(
                'a model\'s stream_events(version="v3") cannot be recorded. Use stream or invoke'
            )
        return original(model, *args, **options)

    return events
