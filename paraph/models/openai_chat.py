"""What LangChain's clients of OpenAI's protocol need, to work with today's models."""

import copy
from typing import Any

from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatResult
from langchain_openai import ChatOpenAI

from paraph.models.messages import Request

_RETURNED = "returned_with_tool_calls"
_OF_A_MESSAGE = ("extra_content", "reasoning_details", "reasoning_content")
_ONLY_IN_RESPONSES = ("reasoning", "include", "truncation", "context_management")


def adapted(chat: Any, request: Request) -> Any:
    """Return a copy of the client, set for this request. It shares the client's connections."""
    chat, identity = copy.copy(chat), request.model
    if type(chat) is ChatOpenAI:
        object.__setattr__(chat, "__class__", _KeepingSignatures)
    if identity.reply_may_vary:
        chat.max_tokens = identity.settings["max_tokens"]
    wanted = identity.settings.get("use_responses_api", chat.use_responses_api)
    if wanted is None and (identity.needs_responses or _is_on_responses(chat, request)):
        wanted = True
    chat.use_responses_api = wanted
    if wanted and chat.store is None and not chat.use_previous_response_id:
        # This endpoint keeps what it is sent unless it is told not to. The model's reasoning must
        # then come to us, encrypted, so that the next turn can bring it back.
        chat.store = False
        if identity.needs_responses or chat.reasoning or chat.reasoning_effort:
            chat.include = sorted({*(chat.include or ()), "reasoning.encrypted_content"})
    return chat


def _is_on_responses(chat: Any, request: Request) -> bool:
    """Whether LangChain would choose that endpoint, or an earlier turn was answered there."""
    if chat.output_version == "responses/v1":
        return True
    if any(getattr(chat, name) is not None for name in _ONLY_IN_RESPONSES):
        return True
    blocks = (block for message in request.messages for block in message.blocks or ())
    return any(isinstance(it, dict) and it.get("type") == "function_call" for it in blocks)


class _KeepingSignatures(ChatOpenAI):
    """Sends back what a compatible server attached to its tool calls, which LangChain drops.

    Gemini refuses a tool call that comes back without its thought signature. OpenRouter and
    DeepSeek keep the model's reasoning on the message, and want it back too.
    """

    def _create_chat_result(self, response: Any, generation_info: Any = None) -> ChatResult:
        body = response if isinstance(response, dict) else response.model_dump(warnings=False)
        for choice in body.get("choices") or ():
            if choice.get("message") is None and choice.get("finish_reason"):
                # Gemini sends no message when its filter or the limit stopped the reply.
                choice["message"], response = {"role": "assistant", "content": ""}, body
        result = super()._create_chat_result(response, generation_info)
        for generation, choice in zip(result.generations, body["choices"], strict=True):
            said = choice["message"]
            calls = [call.get("extra_content") for call in said.get("tool_calls") or ()]
            own = {name: said[name] for name in _OF_A_MESSAGE if said.get(name)}
            if calls and (own or any(calls)):
                generation.message.additional_kwargs[_RETURNED] = {"message": own, "calls": calls}
        return result

    def _get_request_payload(self, input_: Any, **options: Any) -> dict[str, Any]:
        payload = super()._get_request_payload(input_, **options)
        for message, sent in zip(input_, payload.get("messages", ()), strict=False):
            if isinstance(message, AIMessage) and (
                kept := message.additional_kwargs.get(_RETURNED)
            ):
                sent.update(kept["message"])
                for call, extra in zip(sent["tool_calls"], kept["calls"], strict=True):
                    call.update({"extra_content": extra} if extra else {})
        return payload
