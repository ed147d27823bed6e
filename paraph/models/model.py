"""A chat model as Paraph uses it: an identity, a price, and a client made when first needed."""

import importlib
import json
import os
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias
from urllib.parse import urlsplit

from paraph import processes
from paraph.engine.context import in_node, node_context
from paraph.errors import InvalidInput
from paraph.models import limits
from paraph.models.messages import Identity
from paraph.settings import Models, load_settings, model_name
from paraph.state.codec import canonical, digest, plain
from paraph.state.text import one_line

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel


class _Provider(NamedTuple):
    class_name: str
    default_url: str
    url_variables: tuple[str, ...]
    key_variable: str | None


_PROVIDERS = {
    "openai": _Provider(
        "ChatOpenAI",
        "https://api.openai.com/v1",
        ("OPENAI_API_BASE", "OPENAI_BASE_URL"),
        "OPENAI_API_KEY",
    ),
    "anthropic": _Provider(
        "ChatAnthropic",
        "https://api.anthropic.com",
        ("ANTHROPIC_API_URL", "ANTHROPIC_BASE_URL"),
        "ANTHROPIC_API_KEY",
    ),
    "ollama": _Provider("ChatOllama", "http://localhost:11434", ("OLLAMA_HOST",), None),
}

# The attributes that shape a reply. They are listed, so that no key or header reaches the record.
SHAPING = (
    *("temperature", "top_p", "top_k", "seed", "stop", "stop_sequences", "verbosity"),
    *("max_tokens", "max_output_tokens", "num_predict", "num_ctx", "use_responses_api"),
    *("reasoning", "reasoning_effort", "thinking", "output_config"),
    *("presence_penalty", "frequency_penalty", "repeat_penalty"),
)
_FREE_FORM = ("model_kwargs", "extra_body")


class Model:
    """A chat model's `identity`, with the settings for calling it. Make one with `of`."""

    def __init__(self, identity: Identity, settings: Models, given: "BaseChatModel | None" = None):
        self.identity, self.settings, self.given = identity, settings, given
        # These are for calls outside any run. In a run, clients belong to its `Paraph`.
        self._clients: dict[object, BaseChatModel] = {}

    @classmethod
    def of(cls, model: "ModelLike", settings: Models | None = None) -> "Model":
        """Accept `provider:model`, a LangChain chat model or an identity. Contact nothing."""
        if isinstance(model, Model):
            return model
        settings = settings or current_settings()
        if isinstance(model, Identity):
            return cls(model, settings)
        require_model(model)
        # A node makes its model each time that it runs, and must find its recorded calls again.
        as_first_release = in_node() and node_context().run.edition == 1
        if isinstance(model, str):
            if as_first_release:
                return cls(_named(model, settings, settings.reply_tokens), settings)
            identity = _named(model, settings, limits.reply_tokens(model, settings))
            if identity.provider == "ollama":  # Its context was made to fit the prompt.
                return cls(_with_room(identity, settings, settings.prompt_tokens), settings)
            room = limits.room(identity, settings, _profile(model))
            return cls(_with_room(identity, settings, room), settings)
        identity = described(model, settings)
        if not as_first_release:
            room = limits.room(identity, settings, model.profile or {})
            identity = _with_room(identity, settings, room)
        return cls(identity, settings, model)

    @classmethod
    def from_json(cls, identity: bytes) -> "Model":
        """Rebuild a model from `identity.model_dump_json()`, with the running node's settings."""
        return cls.of(Identity.model_validate_json(identity))

    def cost(self, input_tokens: int, output_tokens: int) -> float | None:
        """Return the cost of a call, or None if the settings give no price."""
        if (price := self.settings.prices.get(self.identity.name)) is None:
            return None
        return (input_tokens * price.input + output_tokens * price.output) / 1e6

    def client(self) -> "BaseChatModel":
        """Return the LangChain client. Raise InvalidInput if an extra or a key is missing."""
        if self.given is not None:
            return self.given
        identity = self.identity
        if not identity.rebuildable or identity.endpoint is None:
            raise InvalidInput(
                f"The model {identity.name} was given as an object that Paraph cannot rebuild. "
                "Resume the run in the process that gave it, or name another model."
            )
        provider = _PROVIDERS[identity.provider]
        # Unlike the endpoint, this URL may hold a password.
        url = _url(identity.provider, self.settings)
        key, wanted = os.environ.get(provider.key_variable or ""), provider.key_variable
        if _public(url) != identity.endpoint:  # This process's key is for another server.
            url, key = identity.endpoint, None
            wanted = f"{wanted}, and models.{identity.provider}_url to {url}"
        if provider.key_variable and not key and url == provider.default_url:
            raise InvalidInput(f"{identity.name} needs a key. Set {wanted}.")
        options = json.dumps(identity.settings)
        # We and the providers' packages all cache clients by their time-out. A forked child must
        # not be handed its parent's, with sockets on which it could read another tenant's reply.
        timeout = self.settings.timeout_seconds + processes.generation() / 1e6
        clients = node_context().kept(_build, dict) if in_node() else self._clients
        if (recipe := (identity.name, options, url, key, timeout)) not in clients:
            clients[recipe] = _build(*recipe)
        return clients[recipe]


ModelLike: TypeAlias = "Model | Identity | str | BaseChatModel"


def current_settings() -> Models:
    """Return the running node's settings. Only outside any run are they loaded."""
    return (node_context().settings if in_node() else load_settings()).models


def require_model(model: object) -> None:
    """Raise InvalidInput unless `Model.of` accepts this. No provider's package is loaded."""
    if isinstance(model, str):
        try:
            model_name(model)
        except ValueError as error:
            raise InvalidInput(
                f"The model '{one_line(model, 80)}' {error}. "
                "For another provider, pass its LangChain chat model in Python."
            ) from None
        return
    from langchain_core.language_models import BaseChatModel

    if not isinstance(model, Model | Identity | BaseChatModel):
        raise InvalidInput(
            f"A {type(model).__name__} is not a chat model. Give 'provider:model', or a "
            "LangChain chat model with nothing bound to it."
        )


def _with_room(identity: Identity, settings: Models, room: int) -> Identity:
    return identity.model_copy(update={"room": room, "without_tools": not settings.tools})


@lru_cache(maxsize=64)
def _profile(name: str) -> Mapping[str, Any]:
    """Return what LangChain knows of a model, or nothing if its client is not installed."""
    try:
        chat = _build(name, "{}", _PROVIDERS[name.partition(":")[0]].default_url, None, 1)
    except InvalidInput:
        return {}
    return chat.profile or {}


def _named(name: str, settings: Models, reply_tokens: int) -> Identity:
    provider = name.partition(":")[0]
    options: dict[str, Any] = {"max_tokens": reply_tokens}
    if provider == "ollama":
        # Beyond its context, which is small by default, Ollama drops text without a word.
        context = settings.prompt_tokens + reply_tokens
        options = {"num_predict": reply_tokens, "num_ctx": context}
    if settings.temperature is not None:
        options["temperature"] = settings.temperature
    return Identity(
        name=name,
        endpoint=_public(_url(provider, settings)),
        settings=options,
        prompt_tokens=settings.prompt_tokens,
        enforce_schema=settings.enforce_schema,
        rebuildable=True,
    )


def described(chat: Any, settings: Models) -> Identity:
    """Return the identity of a LangChain model that was given as an object."""
    classes = [kind.__name__ for kind in type(chat).__mro__]
    known = next((name for name, p in _PROVIDERS.items() if p.class_name in classes), None)
    options = plain(_attributes(chat, SHAPING))
    if free_form := _attributes(chat, _FREE_FORM):
        options["other_sha256"] = digest(canonical(free_form))
    model = _first(chat, "model_name", "model", "model_id", "deployment_name") or classes[0]
    url = _first(chat, "azure_endpoint", "openai_api_base", "anthropic_api_url", "base_url")
    if known and not url:  # The object read the environment, not our settings.
        url = _url(known, Models())
    return Identity(
        name=f"{known or chat._llm_type}:{model}",
        endpoint=_public(url) if url else None,
        settings=options,
        prompt_tokens=settings.prompt_tokens,
        enforce_schema=settings.enforce_schema,
        rebuildable=bool(known and _PROVIDERS[known].class_name == classes[0] and not free_form),
    )


def _attributes(chat: Any, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(chat, name, None)) not in (None, {})}


def _first(chat: Any, *names: str) -> str | None:
    return next((v for v in _attributes(chat, names).values() if isinstance(v, str)), None)


def _url(provider: str, settings: Models) -> str:
    known = _PROVIDERS[provider]
    named = (getattr(settings, f"{provider}_url"), *map(os.environ.get, known.url_variables))
    url: str = next(filter(None, named), known.default_url)
    if provider == "ollama" and "://" not in url:  # as OLLAMA_HOST is often written
        return f"http://{url}" if ":" in url else f"http://{url}:11434"
    return url


def _public(url: str) -> str:
    """Return the URL without its password and query."""
    parts = urlsplit(url if "://" in url else f"http://{url}")
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}"


def _build(name: str, options: str, url: str, key: str | None, timeout: float) -> "BaseChatModel":
    provider, _, model = name.partition(":")
    try:
        module = importlib.import_module(f"langchain_{provider}")
    except ImportError:
        raise InvalidInput(
            f"The client for {name} is not installed. Run: pip install 'paraph[{provider}]'"
        ) from None
    # The clients' own retries would be calls that the record lacks.
    ours: dict[str, Any] = {"api_key": key or "none", "timeout": timeout, "max_retries": 0}
    if provider == "ollama":
        ours = {"client_kwargs": {"timeout": timeout, "event_hooks": {"response": [_keep_headers]}}}
    kind = getattr(module, _PROVIDERS[provider].class_name)
    chat: BaseChatModel = kind(model=model, base_url=url, **ours, **json.loads(options))
    return chat


def _keep_headers(response: Any) -> None:
    """Raise httpx's error, because the Ollama client's own error drops Retry-After."""
    if response.is_error and "retry-after" in response.headers:
        response.raise_for_status()
