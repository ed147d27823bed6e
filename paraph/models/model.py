"""A chat model as Paraph uses it: an identity, a price, and a client made when first needed."""

import json
import os
from typing import TYPE_CHECKING, Any, TypeAlias

from paraph import processes
from paraph.engine.context import in_node, node_context
from paraph.errors import InvalidInput
from paraph.models import clients, limits
from paraph.models.describing import described, described_whole
from paraph.models.messages import AZURE, Identity
from paraph.settings import Models, load_settings, model_name
from paraph.state.text import one_line

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel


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
        given = None if isinstance(model, str) else model
        if not (in_node() and node_context().run.edition == 1):
            return cls(_identity_of(model, settings), settings, given)
        # A node makes its model each time that it runs, and must find its recorded calls again.
        if isinstance(model, str):
            return cls(_named(model, settings, settings.reply_tokens), settings)
        return cls(described(model, settings), settings, given)

    @classmethod
    def from_json(cls, identity: bytes) -> "Model":
        """Rebuild a model from `identity.model_dump_json()`, with the running node's settings."""
        return cls.of(Identity.model_validate_json(identity))

    def cost(
        self, input_tokens: int, output_tokens: int, *, cached: int = 0, cache_writes: int = 0
    ) -> float | None:
        """Return the cost of a call, or None if the settings give no price.

        `cached` and `cache_writes` are parts of `input_tokens`.
        """
        if (price := self.settings.prices.get(self.identity.name)) is None:
            return None
        parts = (
            (max(input_tokens - cached - cache_writes, 0), price.input),
            (cached, price.cached_input),
            (cache_writes, price.cache_write),
            (output_tokens, price.output),
        )
        return sum(count * (price.input if rate is None else rate) for count, rate in parts) / 1e6

    def client(self) -> "BaseChatModel":
        """Return the LangChain client. Raise InvalidInput if an extra or a key is missing."""
        if self.given is not None:
            return self.given
        identity = self.identity
        if not identity.rebuildable or identity.endpoint is None:
            raise InvalidInput(
                f"The model {identity.name} was given as an object that Paraph cannot rebuild"
                f"{identity.why_not_rebuildable}. "
                "Resume the run in the process that gave it, or name another model."
            )
        provider = clients.PROVIDERS[identity.provider]
        # Unlike the endpoint, this URL may hold a password.
        url = clients.url_of(identity.provider, self.settings)
        key, wanted = os.environ.get(provider.key_variable or ""), provider.key_variable
        is_azure = identity.provider == AZURE
        if clients.public(url) != identity.endpoint:  # This process's key is for another server.
            url, key = identity.endpoint, None
            setting = provider.url_variables[0] if is_azure else f"models.{identity.provider}_url"
            wanted = f"{wanted}, and {setting} to {url}"
        if provider.key_variable and not key and (is_azure or url == provider.default_url):
            raise InvalidInput(f"{identity.name} needs a key. Set {wanted}.")
        options = json.dumps(identity.settings)
        # We and the providers' packages all cache clients by their time-out. A forked child must
        # not be handed its parent's, with sockets on which it could read another tenant's reply.
        timeout = self.settings.timeout_seconds + processes.generation() / 1e6
        made = node_context().kept(clients.build, dict) if in_node() else self._clients
        if (recipe := (identity.name, options, url, key, timeout)) not in made:
            made[recipe] = clients.build(*recipe)
        return made[recipe]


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


def _identity_of(model: "str | BaseChatModel", settings: Models) -> Identity:
    if not isinstance(model, str):
        identity = described_whole(model, settings)
        room = limits.room(identity, settings, model.profile or {})
        return identity.model_copy(update={"room": room, "without_tools": not settings.tools})
    identity = _named(model, settings, limits.reply_tokens(model, settings))
    if identity.provider == "ollama" or "prompt_tokens" in settings.model_fields_set:
        room = settings.prompt_tokens
    else:
        room = limits.room(identity, settings, clients.profile(model))
    # Ollama's context is made to fit the prompt and the reply, and a change would reload the model.
    may_vary = not identity.at_ollama and "reply_tokens" not in settings.model_fields_set
    return identity.model_copy(
        update={"room": room, "without_tools": not settings.tools, "reply_may_vary": may_vary}
    )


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
        endpoint=clients.public(clients.url_of(provider, settings)),
        settings=options,
        prompt_tokens=settings.prompt_tokens,
        enforce_schema=settings.enforce_schema,
        rebuildable=True,
    )
