"""What a provider's error means, and what can be done about it.

Providers share no codes for these causes, and gateways pass on only the words, so it goes by both.
"""

import re
from typing import Literal

from langchain_core import exceptions

from paraph.errors import ParaphError
from paraph.models.messages import Usage
from paraph.retry_after import retry_after
from paraph.state.text import one_line

Cause = Literal[
    "credit", "filter", "signature", "endpoint", "tools", "reply_limit", "too_long", "parameter"
]

_SIGNS: dict[Cause, str] = {
    "credit": "insufficient_quota|credit_balance_|billing_(error|hard_limit)|spend_limit_"
    "|usage_limit_exceeded|credit balance is too low|api usage limits"
    "|insufficient (balance|credit)",
    "filter": r"content_filter\b|content_policy_violation|contentpolicyviolation|(bio|cyber)_policy"
    "|content (filtering|management) policy|violating our usage polic",
    "signature": "invalid `?signature`? in `?(redacted_)?thinking",
    "endpoint": "use /v1/responses|only supported in v1/responses",
    "tools": "does not support (tool|function)|enable-auto-tool-choice|tools param requires"
    "|unsupported param(eter)?: .?tools|support tool use|function calling is not",
    "reply_limit": r"tokens\W{0,2} is too large|allowed number of output tokens|in the completion\)"
    r"|\d output tokens|`max_tokens` exceed context|valid range of max_tokens"
    r"|max_(completion_)?tokens\W{0,2} must be less",
    "too_long": "context_length_exceeded|maximum context length|exceed_context_size"
    "|exceeds the (available )?context|exceed context limit|prompt is too long"
    "|maximum model length|input token count .{0,30}exceeds|request_too_large",
    "parameter": "unsupported.?(param|value)|unexpected keyword argument|is not supported"
    "|does not support|unrecognized request argument|unknown.parameter",
}
"""In the order in which they are tried."""
_ADVICE: dict[Cause | None, str] = {
    "credit": "The account's credit or spending limit is used up. Raise it with the provider",
    "endpoint": "This model needs OpenAI's Responses endpoint. Do not set use_responses_api=False",
    "tools": "The model or its server takes no tools. Set models.tools = false",
    "reply_limit": "The limit on a reply is too high for this model. Lower models.reply_tokens",
    "parameter": "The model does not take one of its settings. Remove that from [models] or from "
    "the model's object. A review keeps the settings that it began with, so begin it again",
}
_SECRET = re.compile(r"\bsk-[\w*-]+|(?<=://)[^/\s@\x22\\]+(?=@)")


def without_secrets(stored: str) -> str:
    """Return JSON without what looks like a key, as a provider's error may quote one."""
    return _SECRET.sub("...", stored)


class ModelUnavailable(ParaphError):
    """A model's provider failed or refused the request. Finished calls are kept."""


class CallFailed(Exception):
    """A call got no reply. It is `transient` if the same request may yet succeed."""

    def __init__(self, error: BaseException, seconds: float) -> None:
        said = f"{type(error).__name__}: {error}".removesuffix(": ")
        super().__init__(one_line(_SECRET.sub("…", said), 400))
        response = getattr(error, "response", None)
        status = getattr(error, "status_code", None) or getattr(response, "status_code", None)
        self.status = status if isinstance(status, int) else None
        # OpenAI's client leaves the error's type and details out of its message.
        facts = (said, getattr(error, "code", ""), getattr(error, "body", ""))
        words = " ".join(str(fact)[:4000] for fact in facts).lower()
        self.causes = [cause for cause, signs in _SIGNS.items() if re.search(signs, words)]
        if self.status == 402:
            self.causes = ["credit"]
        elif "request too large for" in words:
            # It is larger than the account may send in a minute, so no wait would let it through.
            self.causes = ["reply_limit", "too_long"]
        elif self.status in (401, 429) or isinstance(error, exceptions.ModelRateLimitError):
            # These may speak of tokens or policies too, but the request is not at fault.
            self.causes = [cause for cause in self.causes if cause == "credit"]
        elif isinstance(error, exceptions.ContextOverflowError):
            self.causes.append("too_long")
        if self.status:
            refused = 400 <= self.status < 500 and self.status not in (408, 409, 429)
        else:
            refused = isinstance(error, exceptions.ModelError) and not error.is_retryable
        self.transient = not (refused or self.causes)
        self.retry_after = retry_after(getattr(response, "headers", None) or {})
        self.usage = Usage(seconds=seconds)

    @property
    def advice(self) -> str:
        if not self.transient:
            usual = "Check the model's name, its key and the [models] settings"
            return _ADVICE.get(next(iter(self.causes), None), usual)
        if self.retry_after:
            return f"Try again in {self.retry_after:.0f} seconds"
        return "Try again later"
