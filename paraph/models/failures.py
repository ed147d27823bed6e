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
    "credit",
    "filter",
    "signature",
    "endpoint",
    "tools",
    "schema",
    "reply_limit",
    "too_long",
    "parameter",
]

_SIGNS: dict[Cause, str] = {
    "credit": "credit_balance_|billing_(error|hard_limit|not_active)|spend_limit_"
    "|usage_limit_exceeded|credit balance is too low|api usage limits"
    "|insufficient (balance|credit)|no credits remaining|credits are depleted"
    "|used all available credits|monthly spending (limit|cap)|exceeded_current_quota"
    "|budget_exceeded|budget has been exceeded|terminal_quota_exhausted|arrearage",
    "filter": r"content_filter(ed)?\b|content_?policy_?violation|(bio|cyber)_policy"
    "|content (filtering|management) polic|violating our usage polic|responsibleaipolicyviolation"
    "|data_?inspection_?failed|inappropriate content|content exists risk|input was flagged"
    "|prohibited_content",
    "signature": "invalid `?signature`? in `?(redacted_)?thinking",
    "endpoint": "use /v1/responses|only supported in v1/responses",
    "tools": "(does not|doesn.t) support (tool|function)|enable-auto-tool-choice|tool-call-parser"
    r"|tools param requires|(unsupported param(eter)?|argument supplied): \W{0,2}tools"
    r"|support tool use|(tools|tool use|(tool|function) calling)\W? (is|are) not (supp|enab)",
    "schema": r"response.format|json_schema|output_config|text\.format|structured.output",
    "reply_limit": r"tokens\W{0,2} is too large|allowed number of output tokens|in the completion\)"
    r"|\d output tokens|`max_tokens` exceed context|range of max_tokens"
    r"|max_(completion_|new_)?tokens\W{0,2} must be (less|at most|<)",
    "too_long": "context.length.exceeded|maximum (context|model|prompt) length|exceed_context_size"
    "|(exceeds?|(greater|longer) than) (the )?(available |model.s |max )?context"
    "|(prompt|input) is too long|input token count .{0,30}exceeds|request_too_large"
    "|range of input length|reduce the length of the messages|exceeded model token limit",
    "parameter": "unsupported.?(param|value)|unexpected keyword argument|is not supported"
    "|does not support|unrecognized request argument|unknown.parameter"
    "|extra inputs are not permitted|is deprecated for this model",
}
"""In the order in which they are tried."""
_QUOTA = re.compile("insufficient_quota|check your plan and billing")
_THROTTLING = re.compile(
    "token-limit|throttling|(?<!free )allocated quota|per.?min|retry.?(in |delay)"
    "|resource_exhausted|gemini-api"
)
"""Google and Alibaba put a limit by the minute in OpenAI's words for a quota that is used up."""
_OF_SIZE = re.compile(r"\btokens\b|context|length|too (long|large)")
_ADVICE: dict[Cause | None, str] = {
    "credit": "The account's credit or spending limit is used up. Raise it with the provider",
    "endpoint": "This model needs OpenAI's Responses endpoint. Do not set use_responses_api=False",
    "tools": "The model or its server takes no tools. Set models.tools = false",
    "schema": "The model or its server cannot enforce a schema. Set models.enforce_schema = false",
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
        if _QUOTA.search(words) and not _THROTTLING.search(words):
            self.causes.insert(0, "credit")
        if self.status == 402:
            self.causes = ["credit"]
        elif "request too large for" in words:
            # It is larger than the account may send in a minute, so no wait would let it through.
            self.causes = ["reply_limit", "too_long"]
        elif self.status in (401, 429) or isinstance(error, exceptions.ModelRateLimitError):
            # These may speak of tokens or policies too, but the request is not at fault.
            self.causes = [cause for cause in self.causes if cause == "credit"]
        elif self.status == 413 or isinstance(error, exceptions.ContextOverflowError):
            self.causes.append("too_long")
        self.may_be_of_size = self.status in (400, 422) and bool(_OF_SIZE.search(words))
        """Whether it may mean too long, in words that are not among the known ones."""
        if self.status:
            refused = 400 <= self.status < 500 and self.status not in (408, 409, 429)
        else:
            refused = isinstance(error, exceptions.ModelError) and not error.is_retryable
        self.transient = not refused and set(self.causes) <= {"schema"}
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
