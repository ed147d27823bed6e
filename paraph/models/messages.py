"""What is sent to a model and what comes back, in the form that the ledger keeps."""

import ipaddress
import json
import re
from typing import Any, Literal
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field

from paraph.state.codec import digest, to_json

_TOKEN = re.compile(r"[A-Za-z]{1,5}|\S|\s{2,16}|[^ ]")
"""The one estimate of tokens. It needs no tokenizer, so every model and every replay shares it."""
_FRAMING = 8
"""The tokens that a chat template puts around one message."""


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

    @property
    def context_room(self) -> int:
        """The most tokens in a request that has a prefix. Others keep to `prompt_tokens`."""
        return self.room or self.prompt_tokens

    @property
    def keyed(self) -> "Identity":
        """What goes into a call's key. The room is left out, as an upgraded client may move it."""
        return self.model_copy(update={"room": None})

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
        said = self.text if self.blocks is None else json.dumps(self.blocks, ensure_ascii=False)
        asked = "".join(f"{call.id} {call.name} {call.args}" for call in self.tool_calls)
        return _FRAMING + count_tokens(f"{said}{asked}{self.tool_call_id or ''}")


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
        )


Ending = Literal["complete", "cut_off", "refused", "too_long"]


class Reply(StoredModel):
    message: Message
    ending: Ending
    usage: Usage
    served_by: str | None = None
    """The provider's own name for the model that replied."""
