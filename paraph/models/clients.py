"""The providers whose LangChain clients Paraph can make, and where each is reached."""

import importlib
import json
import os
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlsplit

from paraph.errors import InvalidInput
from paraph.models.messages import AZURE
from paraph.settings import Models

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel


class Provider(NamedTuple):
    extra: str
    """The name of Paraph's extra, and of LangChain's package without its prefix."""
    class_name: str
    default_url: str | None
    url_variables: tuple[str, ...]
    key_variable: str | None


PROVIDERS = {
    "openai": Provider(
        "openai",
        "ChatOpenAI",
        "https://api.openai.com/v1",
        ("OPENAI_API_BASE", "OPENAI_BASE_URL"),
        "OPENAI_API_KEY",
    ),
    "anthropic": Provider(
        "anthropic",
        "ChatAnthropic",
        "https://api.anthropic.com",
        ("ANTHROPIC_API_URL", "ANTHROPIC_BASE_URL"),
        "ANTHROPIC_API_KEY",
    ),
    "ollama": Provider("ollama", "ChatOllama", "http://localhost:11434", ("OLLAMA_HOST",), None),
    AZURE: Provider(
        "openai", "AzureChatOpenAI", None, ("AZURE_OPENAI_ENDPOINT",), "AZURE_OPENAI_API_KEY"
    ),
}


def url_of(provider: str, settings: Models) -> str:
    """Return the address that this process is set up for. It may hold a password."""
    known = PROVIDERS[provider]
    named = (getattr(settings, f"{provider}_url", None), *map(os.environ.get, known.url_variables))
    url: str = next(filter(None, named), known.default_url or "")
    if provider == "ollama" and "://" not in url:  # as OLLAMA_HOST is often written
        return f"http://{url}" if ":" in url else f"http://{url}:11434"
    return url


def public(url: str) -> str:
    """Return the URL without its password and query."""
    parts = urlsplit(url if "://" in url else f"http://{url}")
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}"


@lru_cache(maxsize=64)
def profile(name: str) -> Mapping[str, Any]:
    """Return what LangChain knows of a model, or nothing if its client is not installed."""
    try:
        chat = build(name, "{}", PROVIDERS[name.partition(":")[0]].default_url or "", None, 1)
    except InvalidInput:
        return {}
    return chat.profile or {}


def build(name: str, options: str, url: str, key: str | None, timeout: float) -> "BaseChatModel":
    provider, _, model = name.partition(":")
    known = PROVIDERS[provider]
    try:
        module = importlib.import_module(f"langchain_{known.extra}")
    except ImportError:
        raise InvalidInput(
            f"The client for {name} is not installed. Run: pip install 'paraph[{known.extra}]'"
        ) from None
    # The clients' own retries would be calls that the record lacks.
    ours: dict[str, Any] = {"api_key": key or "none", "timeout": timeout, "max_retries": 0}
    if provider == "ollama":
        ours = {"client_kwargs": {"timeout": timeout, "event_hooks": {"response": [_keep_headers]}}}
    # Azure's model may be known only by its deployment, so the options name both.
    ours |= {"azure_endpoint": url} if provider == AZURE else {"model": model, "base_url": url}
    chat: BaseChatModel = getattr(module, known.class_name)(**ours, **json.loads(options))
    return chat


def _keep_headers(response: Any) -> None:
    """Raise httpx's error, because the Ollama client's own error drops Retry-After."""
    if response.is_error and "retry-after" in response.headers:
        response.raise_for_status()
