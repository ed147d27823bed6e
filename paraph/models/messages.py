"""What is sent to a model and what comes back, in the form that the ledger keeps."""

import ipaddress
import json
import re
from typing import Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field

from paraph.state.codec import digest, to_json

_TOKEN = re.compile(r"[A-Za-z]{1,5}|\S|\s{2,16}|[^ ]")
"""The one estimate of tokens. It needs no tokenizer, so every model and every replay shares it."""
_FRAMING = 8
"""The tokens that a chat template puts around one message."""

AZURE = "azure-openai-chat"
"""LangChain's name for the provider of `AzureChatOpenAI`."""
OPENAI_PROTOCOL = ("openai", AZURE)
_REPLY_OPTIONS = ("max_tokens", "max_output_tokens", "num_predict")
"""The names that LangChain's classes give to the limit on a reply."""
_OLLAMAS_PORT = ":11434"
_GPT = re.compile(r"gpt-(\d)(?:\.(\d{1,2}))?(?!\d)")
_ONLY_ON_RESPONSES = re.compile(r"gpt-daybreak|(gpt-5[.\d]*|o\d)-pro|(gpt-5[.\d]*-)?codex")
_SIGNED_BLOCKS = ("thinking", "redacted_thinking")
_OPAQUE = ("signature", "encrypted_content", "data", "extras")


def count_tokens(text: str) -> int:
    """Count a token for up to five Latin letters, and for any other character but a lone space."""
    return sum(1 for _ in _TOKEN.finditer(text))


def first_tokens(text: str, count: int) -> str:
    """Return the text's first `count` tokens."""
    for number, token in enumerate(_TOKEN.finditer(text)):
        if number >= count:
            return text[: token.start()]
    return text


def _unless_empty(default: Any) -> Any:
    """Declare a field that is left out while empty, so that earlier records keep their bytes."""
    return Field(default, exclude_if=lambda value: not value)


class StoredModel(BaseModel):
    model_config = ConfigDict(frozen=True)

    def stored(self) -> str:
        return to_json(self.model_dump()).decode()


class Identity(StoredModel):
    """A model and all that shapes its replies. It holds no secret."""

    name: str
    """`provider:model`."""
    endpoint: str | None = None
    settings: dict[str, Any] = {}
    """The arguments of its LangChain class."""
    prompt_tokens: int
    enforce_schema: bool = True
    rebuildable: bool = False
    """Whether Paraph can make its client from this alone."""
    room: int | None = _unless_empty(None)
    """See `context_room`. An identity without it is the first release's, and keeps its rules."""
    without_tools: bool = _unless_empty(False)
    """True if `consult` offers it no tools, whatever it is given."""
    reply_may_vary: bool = _unless_empty(False)
    """True if Paraph chose the limit on a reply, and so may fit it to the model."""
    left_out: tuple[str, ...] = _unless_empty(())
    """The fields of a model object that `settings` cannot hold."""

    @property
    def is_first_release(self) -> bool:
        return self.room is None

    @property
    def why_not_rebuildable(self) -> str:
        """The end of a sentence that says so. It is empty if the object's class is the reason."""
        return f", as a run cannot store its {', '.join(self.left_out)}" if self.left_out else ""

    @property
    def context_room(self) -> int:
        """The most tokens in a request that has a prefix. Others keep to `prompt_tokens`."""
        return self.room or self.prompt_tokens

    @property
    def reply_limit(self) -> int | None:
        """The most tokens in a reply, or None if its settings give no limit."""
        limits = map(self.settings.get, _REPLY_OPTIONS)
        return next((limit for limit in limits if isinstance(limit, int) and limit > 0), None)

    @property
    def keyed(self) -> "Identity":
        """What goes into a call's key: not what an upgraded client or a callback would change."""
        if self.is_first_release:
            return self
        return self.model_copy(update={"room": None, "left_out": (), "rebuildable": False})

    def with_settings(self, **settings: Any) -> Self:
        return self.model_copy(update={"settings": self.settings | settings})

    @property
    def gpt_version(self) -> tuple[int, int]:
        """(5, 6) for `gpt-5.6-terra`, and (0, 0) for a model of any other family."""
        found = _GPT.match(self.name.partition(":")[2])
        return (int(found[1]), int(found[2] or 0)) if found else (0, 0)

    @property
    def needs_responses(self) -> bool:
        """Whether OpenAI's chat endpoint refuses this model, at least when it has tools."""
        only_there = _ONLY_ON_RESPONSES.match(self.name.partition(":")[2])
        return self.provider in OPENAI_PROTOCOL and bool(only_there or self.gpt_version >= (5, 4))

    @property
    def at_ollama(self) -> bool:
        """Whether Ollama serves it, by its own protocol or at its usual port by another."""
        host = urlsplit(self.endpoint or "").netloc
        return self.provider == "ollama" or host.endswith(_OLLAMAS_PORT)

    @property
    def at_openai(self) -> bool:
        """Whether it is served by OpenAI itself, and not by a server with the same protocol."""
        host = urlsplit(self.endpoint or "").hostname or ""
        return self.provider == "openai" and f".{host}".endswith(".api.openai.com")

    @property
    def provider(self) -> str:
        return self.name.partition(":")[0]

    @property
    def digest(self) -> str:
        return digest(to_json(self.model_dump(), sort_keys=True))

    @property
    def hosted(self) -> bool:
        """Whether text leaves this machine and its private network. In doubt, it does."""
        if self.provider == "scripted":
            return False
        if self.endpoint is None or self._relayed:
            return True
        host = urlsplit(self.endpoint).hostname or ""
        try:
            return not ipaddress.ip_address(host).is_private
        except ValueError:
            return host != "localhost"

    @property
    def destination(self) -> str:
        """Where text goes, for a person to read."""
        if self.provider == "scripted":
            return "this process"
        if self.endpoint is None:
            return f"wherever the {self.provider} client sends it"
        host = urlsplit(self.endpoint).netloc
        return f"Ollama's cloud, through {host}" if self._relayed else host

    @property
    def is_constrained(self) -> bool:
        """Whether the provider can enforce a schema. Ollama's cloud cannot, even by relay."""
        in_cloud = self._relayed or urlsplit(self.endpoint or "").hostname == "ollama.com"
        return self.enforce_schema and not (self.provider == "ollama" and in_cloud)

    @property
    def _relayed(self) -> bool:
        return self.provider == "ollama" and self.name.endswith((":cloud", "-cloud"))


class ToolCall(StoredModel):
    id: str
    name: str
    args: dict[str, Any]
    malformed: str | None = None
    """The arguments as the model wrote them, if they were not JSON."""


class Message(StoredModel):
    role: Literal["system", "user", "assistant", "tool"]
    text: str
    tool_calls: tuple[ToolCall, ...] = ()
    tool_call_id: str | None = None
    blocks: list[Any] | None = None
    extras: dict[str, Any] = {}
    """With `blocks`, what a provider wants back unchanged, such as signed reasoning."""
    is_prefix: bool = _unless_empty(False)
    """True for data that many requests begin with. It is sent as the start of the next message."""

    @property
    def tokens(self) -> int:
        """A signature is not counted: it is long, and is not text that the model reads."""
        said = self.text
        if self.blocks is not None:
            said = json.dumps([*map(_readable, self.blocks)], ensure_ascii=False)
        said += str(self.extras.get("reasoning_content", ""))
        asked = "".join(f"{call.id} {call.name} {call.args}" for call in self.tool_calls)
        return _FRAMING + count_tokens(f"{said}{asked}{self.tool_call_id or ''}")

    def unsigned(self) -> Self:
        """Return it without the reasoning that is void once an earlier message has changed."""
        if not self.blocks:
            return self
        kept = [
            block
            for block in self.blocks
            if not (isinstance(block, dict) and block.get("type") in _SIGNED_BLOCKS)
        ]
        return self.model_copy(update={"blocks": kept or None})


def _readable(block: Any) -> Any:
    if not isinstance(block, dict):
        return block
    return {name: value for name, value in block.items() if name not in _OPAQUE}


class Request(StoredModel):
    by: str
    """Who asked, such as `generator` or `critic`."""
    about: str | None
    model: Identity
    messages: tuple[Message, ...]
    tools: tuple[dict[str, Any], ...] = ()
    may_call_tools: bool = False
    output_schema: dict[str, Any] | None = None
    """The schema that the provider was told to enforce on the reply."""

    @property
    def prefix(self) -> tuple[Message, ...]:
        """The messages that it shares with other requests on the same data, if any."""
        ends = (n for n, message in enumerate(self.messages, 1) if message.is_prefix)
        return self.messages[: next(ends, 0)]

    @property
    def tokens(self) -> int:
        offered = count_tokens(json.dumps(self.tools)) if self.tools else 0
        return offered + sum(message.tokens for message in self.messages)


class Usage(StoredModel):
    """Add them with `+`, or `sum(usages, Usage())`."""

    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = 0.0
    """None if any call's model has no price."""
    seconds: float = 0.0
    estimated: bool = False
    """True if a provider gave no count of tokens, so that ours was used."""
    cached_tokens: int = _unless_empty(0)
    """Those of the input tokens that the provider read from its cache."""
    cache_write_tokens: int = _unless_empty(0)
    """Those of the input tokens that it wrote to its cache."""

    __left_out_if_empty__ = ("cached_tokens", "cache_write_tokens")

    @classmethod
    def of_result(cls, result: str | None) -> "Usage":
        """Read the usage from a call's result, as the ledger stores it."""
        return cls(**json.loads(result)["usage"]) if result else cls()

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            calls=self.calls + other.calls,
            input_tokens=self.input_tokens + other.input_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
            cost=None if self.cost is None or other.cost is None else self.cost + other.cost,
            seconds=self.seconds + other.seconds,
            estimated=self.estimated or other.estimated,
            cached_tokens=self.cached_tokens + other.cached_tokens,
            cache_write_tokens=self.cache_write_tokens + other.cache_write_tokens,
        )


Ending = Literal["complete", "cut_off", "refused", "too_long", "filtered"]
"""The last two are for a request that the provider turned away."""


class Reply(StoredModel):
    message: Message
    ending: Ending
    usage: Usage
    served_by: str | None = None
    """The provider's own name for the model that replied."""
