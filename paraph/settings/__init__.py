"""Settings, from `paraph.toml` and the environment. The environment wins.

Every field of `Settings` is a key in the file and a variable, PARAPH_<FIELD>. A field that is
itself a model is a table, whose variables are PARAPH_<TABLE>_<FIELD>.
"""

import re
from typing import Annotated, Self

import platformdirs
from pydantic import AfterValidator, Field, model_validator

from paraph.settings.loading import load
from paraph.settings.release import Release
from paraph.settings.table import Count, Location, Seconds, SettingsTable, Text, matching

__all__ = ["load_settings"]


def _role(name: str) -> str:
    if not name.isprintable() or name != name.strip() or len(name) > 200:
        raise ValueError("should be a role's name, such as legal")
    return name


_POSTGRES_URL = matching(
    r"(?s)(postgres(ql)?://|\w+\s*=).*",
    "should look like postgresql://user:password@host:5432/database",
)
_IMPORT_PATH = matching(
    r".+:[^\W\d][\w.]*", "should name each workflow as module:attribute, such as loans:workflow"
)
Role = Annotated[Text, AfterValidator(_role)]
Hours = Annotated[Seconds, Field(ge=0.001, le=100_000)]
Share = Annotated[float, Field(gt=0, le=1)]
Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]


def model_name(name: str) -> str:
    if not re.fullmatch(r"(openai|anthropic|ollama):\S+", name) or not name.isprintable():
        raise ValueError("should be openai:MODEL, anthropic:MODEL or ollama:MODEL")
    return name


Name = Annotated[Text, AfterValidator(model_name)]
Address = Annotated[
    Text, matching(r"https?://[^\s/]\S*", "should look like http://localhost:8080/v1")
]


class Price(SettingsTable):
    """What a million tokens cost, in the currency of the budget."""

    input: Amount
    output: Amount
    cached_input: Amount | None = None
    cache_write: Amount | None = None
    """For input that is read from the cache, and written to it. The default is `input`."""


class Budget(SettingsTable):
    """What one run may spend. `seconds` is time spent waiting for models, summed over calls."""

    tokens: Count | None = None
    cost: Annotated[Amount, Field(gt=0)] | None = None
    seconds: Seconds | None = None


class Models(SettingsTable):
    generator: Name | None = None
    critic: Name | None = None
    openai_url: Address | None = Field(None, repr=False)
    anthropic_url: Address | None = Field(None, repr=False)
    ollama_url: Address | None = Field(None, repr=False)
    prompt_tokens: Count = 8000
    reply_tokens: Count = 4000
    """Where these two are not set, `paraph.models.limits` fits them to the model."""
    tools: bool = True
    temperature: Amount | None = None
    enforce_schema: bool = True
    timeout_seconds: Seconds = 600
    attempts: Count = 5
    retry_seconds: Seconds = 1
    concurrency: Count = 8
    """Where it is not set, Ollama gets one call at a time."""
    prices: dict[str, Price] = {}
    budget: Budget = Budget()


ENTAILMENT_MODEL = "cross-encoder/nli-deberta-v3-xsmall"


class ReviewSettings(SettingsTable):
    """Who signs the built-in review and by when, what checks its quotes, and if it is traced."""

    role: Role | None = None
    quorum: Count = 1
    due_hours: Hours | None = None
    escalate_to: Role | None = None
    tracing: bool = False
    entailment: Text = ENTAILMENT_MODEL
    download_seconds: Seconds = 180
    notice_days: Annotated[Count, Field(le=3650)] = 60
    redline_author: Text = "Legal"

    @model_validator(mode="after")
    def _escalates_at_a_deadline(self) -> Self:
        if self.escalate_to and not self.due_hours:
            raise ValueError("should set due_hours too, as escalate_to needs a deadline")
        return self


class MemorySettings(SettingsTable):
    """How memory is embedded, what counts as a match, and when a run's history gets a digest."""

    embeddings: Text = "Xenova/all-MiniLM-L6-v2"
    download_seconds: Seconds = 10
    min_score: Share = 0.55
    min_words: Share = 0.4
    digest_after_events: Count = 40


class AuditSettings(SettingsTable):
    """Where the seals' key and their copies are kept, and how often workers seal."""

    keys: Location | None = None
    seals: Location | None = None
    seal_seconds: Seconds = 60


class Settings(SettingsTable):
    home: Location = Field(default_factory=lambda: platformdirs.user_data_path("paraph", False))
    database_url: Annotated[Text, _POSTGRES_URL] | None = Field(None, repr=False)
    lease_seconds: Seconds = 15
    claim_seconds: Seconds = 4 * 3600
    reconnect_seconds: Seconds = 60
    pool_size: Count = 8
    workflows: tuple[Annotated[str, _IMPORT_PATH], ...] = ()
    tenant: Text = "default"
    review: ReviewSettings = ReviewSettings()
    release: Release = Release()
    models: Models = Models()
    memory: MemorySettings = MemorySettings()
    audit: AuditSettings = AuditSettings()


def load_settings() -> Settings:
    """Read the settings afresh, or raise InvalidInput that says where the fault is."""
    return load(Settings)
