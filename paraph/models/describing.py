"""The identity of a LangChain model that was given as an object."""

from typing import Any

from paraph.models.clients import PROVIDERS, public, url_of
from paraph.models.messages import AZURE, Identity
from paraph.settings import Models
from paraph.state.codec import canonical, digest, plain

# The attributes that shape a reply. They are listed, so that no key or header reaches the record.
SHAPING = (
    *("temperature", "top_p", "top_k", "seed", "stop", "stop_sequences", "verbosity"),
    *("max_tokens", "max_output_tokens", "num_predict", "num_ctx", "use_responses_api"),
    *("reasoning", "reasoning_effort", "thinking", "output_config"),
    *("presence_penalty", "frequency_penalty", "repeat_penalty"),
)
_FREE_FORM = ("model_kwargs", "extra_body")
_ALSO_STORED = {
    *("streaming", "disable_streaming", "output_version", "require_finish_signal"),
    *("logprobs", "top_logprobs", "logit_bias", "n", "disabled_params", "tiktoken_model_name"),
    *("store", "include", "truncation", "use_previous_response_id", "context_management"),
    *("service_tier", "prompt_cache_options", "openai_organization", "include_response_headers"),
    *("deployment_name", "openai_api_version", "openai_api_type", "model_version"),
    *("betas", "inference_geo", "user_profile_id", "container", "reuse_last_container"),
    *("mirostat", "mirostat_eta", "mirostat_tau", "repeat_last_n", "tfs_z", "format"),
    *("num_gpu", "num_thread", "keep_alive"),
}
"""The other fields that are known to hold no secret."""
_SUPPLIED = {
    *("model", "model_name", "base_url", "openai_api_base", "anthropic_api_url", "azure_endpoint"),
    *("openai_api_key", "anthropic_api_key", "max_retries"),
    *("request_timeout", "default_request_timeout", "stream_chunk_timeout"),
    *("profile", "stream_usage", "validate_base_url", "validate_model_on_init"),
    *("name", "verbose", "tags", "metadata"),
}
"""The fields that come from the identity, a worker's own settings or the class, and mere labels."""
_MADE_BY_OPENAIS_CLASSES = {"client", "async_client", "root_client", "root_async_client"}


def described(chat: Any, settings: Models) -> Identity:
    """Return what names the object and shapes its replies. The first release stored just this."""
    classes = [kind.__name__ for kind in type(chat).__mro__]
    kinds = {it.class_name: name for name, it in PROVIDERS.items() if name != AZURE}
    known = next((kinds[name] for name in kinds if name in classes), None)
    options = plain(_attributes(chat, SHAPING))
    if free_form := _attributes(chat, _FREE_FORM):
        options["other_sha256"] = digest(canonical(free_form))
    model = _first(chat, "model_name", "model", "model_id", "deployment_name") or classes[0]
    url = _first(chat, "azure_endpoint", "openai_api_base", "anthropic_api_url", "base_url")
    if known and not url:  # The object read the environment, not our settings.
        url = url_of(known, Models())
    return Identity(
        name=f"{known or chat._llm_type}:{model}",
        endpoint=public(url) if url else None,
        settings=options,
        prompt_tokens=settings.prompt_tokens,
        enforce_schema=settings.enforce_schema,
        rebuildable=classes[0] in kinds and not free_form,
    )


def described_whole(chat: Any, settings: Models) -> Identity:
    """Return an identity that holds all of the object's fields, or else is not rebuildable.

    A field that is on none of the lists may hold a secret or a live object, so it is left out.
    """
    identity = described(chat, settings)
    provider = PROVIDERS.get(identity.provider)
    if provider is None or provider.class_name != type(chat).__name__:
        return identity
    skipped = {*SHAPING, *_SUPPLIED}
    if provider.extra == "openai":
        skipped |= _MADE_BY_OPENAIS_CLASSES
    changed = {
        name: value
        for name, field in type(chat).model_fields.items()
        if name not in skipped
        and (value := getattr(chat, name)) != field.get_default(call_default_factory=True)
        and value not in (None, {}, [])
    }
    stored = {name: value for name, value in changed.items() if name in _ALSO_STORED}
    left_out = sorted(changed.keys() - stored.keys())
    if identity.provider == AZURE:
        stored |= _attributes(chat, ("model_name",))
        left_out += [] if chat.azure_endpoint else ["base_url"]
    update = {"settings": identity.settings | plain(stored), "left_out": tuple(left_out)}
    return identity.model_copy(update=update | {"rebuildable": not left_out})


def _attributes(chat: Any, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(chat, name, None)) not in (None, {})}


def _first(chat: Any, *names: str) -> str | None:
    return next((v for v in _attributes(chat, names).values() if isinstance(v, str)), None)
