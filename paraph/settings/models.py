"""Which language models are used, where they are, and what a run may spend on them."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from paraph.settings.table import Count, Seconds, Table, Text, matching

Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]


def model_name(name: str) -> str:
    if not re.fullmatch(r"(openai|anthropic|ollama):\S+", name) or not name.isprintable():
        raise ValueError("should be openai:MODEL, anthropic:MODEL or ollama:MODEL")
    return name


Name = Annotated[Text, AfterValidator(model_name)]
Address = Annotated[
    Text, matching(r"https?://[^\s/]\S*", "should look like http://localhost:8080/v1")
]


class Price(Table):
    """What a million tokens cost, in the currency of the budget."""

    input: Amount
    output: Amount


class Budget(Table):
    """What one run may spend. `seconds` is time spent waiting for models, summed over calls."""

    tokens: Count | None = None
    cost: Annotated[Amount, Field(gt=0)] | None = None
    seconds: Seconds | None = None


class Models(Table):
    generator: Name | None = None
    critic: Name | None = None
    openai_url: Address | None = Field(None, repr=False)
    anthropic_url: Address | None = Field(None, repr=False)
    ollama_url: Address | None = Field(None, repr=False)
    prompt_tokens: Count = 8000
    reply_tokens: Count = 4000
    temperature: Amount | None = None
    enforce_schema: bool = True
    timeout_seconds: Seconds = 120
    attempts: Count = 5
    retry_seconds: Seconds = 1
    concurrency: Count = 8
    prices: dict[str, Price] = {}
    budget: Budget = Budget()
