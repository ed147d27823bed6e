"""A webhook, signed to the Standard Webhooks scheme."""

import asyncio
import json
import ssl
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import httpx
from standardwebhooks import Webhook

from paraph.effects.common import require, verifying
from paraph.engine.retries import Transient
from paraph.engine.time_limits import fair_timeout
from paraph.engine.user_code import call
from paraph.errors import InvalidInput, InvalidWorkflow
from paraph.nodes import Node, node_context, recorded
from paraph.nodes.arguments import Names, durations, require_function
from paraph.nodes.effects import Effect
from paraph.retry_after import retry_after
from paraph.settings.release import checked_secrets, checked_url
from paraph.state.codec import plain

# With an idempotency key, 409 says that an earlier attempt is still being worked on.
_WORTH_ANOTHER_TRY = {408, 409, 425, 429, *range(500, 600)} - {501, 505}

STANDARD_RETRIES = (
    *(timedelta(seconds=each) for each in (0.5, 1, 5)),
    *(timedelta(minutes=each) for each in (5, 30)),
    *(timedelta(hours=each) for each in (2, 5, 10, 14, 20, 24)),
)
"""Two quick retries, and then the schedule of Standard Webhooks: a little over three days."""


class WebhookFailed(Transient):
    """Another attempt may succeed. `retries=` makes one, as does the default retry policy."""


class WebhookRefused(RuntimeError):
    """Another attempt would end the same way. The default retry policy does not make one."""


@dataclass(frozen=True)
class Endpoint:
    """A receiver of webhooks. Only its origin is ever shown, since a path can hold a token."""

    url: str = field(repr=False)
    secret: str = field(repr=False)
    """`whsec_...`. While you change it, give the old and the new with a space between."""
    _: KW_ONLY
    timeout: float = 20
    ca_file: Path | str | None = None

    def __post_init__(self) -> None:
        require(checked_url, self.url, "The webhook's URL")
        require(checked_secrets, self.secret, "The webhook's secret")


def configured_endpoint() -> Endpoint:
    """Return the receiver in the `[release]` settings. Call it in a node."""
    settings = node_context().settings.release
    if not settings.webhook_url:
        raise InvalidInput("There is no receiver. Set release.webhook_url, then resume.")
    if not settings.webhook_secret:
        raise InvalidInput("There is no secret. Set PARAPH_RELEASE_WEBHOOK_SECRET, then resume.")
    return Endpoint(settings.webhook_url, settings.webhook_secret, ca_file=settings.ca_file)


def origin_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}"


def webhook(
    endpoint: Endpoint | Callable[[Any], Endpoint],
    event: str | Callable[[Any], str],
    data: Callable[[Any], Any],
    *,
    after: Names | None,
    on: Names = "approve",
    unsigned: Names = (),
    into: str | None = None,
    retries: Sequence[timedelta] = (),
) -> Node:
    """Post `{"type": event, "timestamp": ..., "data": data(state)}`, as an idempotent effect.

    `endpoint` and `event` may be functions of the state. `into` names a field for the message's
    id, which is set once the receiver has accepted it. `retries` has the waits between attempts
    while the receiver is down, such as `STANDARD_RETRIES`; the run sleeps through them. The rest is
    as for `effect`.
    """
    require_function(data, "webhook")
    if not (isinstance(endpoint, Endpoint) or callable(endpoint)):
        raise InvalidWorkflow("webhook() takes an Endpoint(url, secret) first.")
    waits = durations(retries, "retries")

    async def send(state: Any, key: str) -> dict[str, str] | None:
        async def body() -> str:
            message = {
                "type": await call(event, state) if callable(event) else event,
                "timestamp": datetime.now(UTC).isoformat(),
                "data": plain(await call(data, state)),
            }
            return json.dumps(message, separators=(",", ":"), allow_nan=False)

        # The body is recorded, so that neither the time nor new code can change it under the same
        # key. The function's name is part of its ledger key.
        body.__qualname__ = "webhook body"
        receiver = await call(endpoint, state) if callable(endpoint) else endpoint
        content = (await recorded(body)()).encode()
        try:
            await _post(receiver, key, content)
        except WebhookFailed as error:
            if waits:
                raise
            # A retry policy knows nothing of Retry-After, so wait here for as long as is safe.
            await asyncio.sleep(min(error.retry_after, receiver.timeout))
            raise WebhookFailed(f"{error}. Resume when it has recovered") from None
        return {into: key} if into else None

    node = Effect(send, after, on, unsigned, idempotent=True, check=None, role=None)
    node.retries = waits
    node.writes, node.writes_nothing_else = (into,) if into else (), True
    return node


async def _post(endpoint: Endpoint, key: str, body: bytes) -> None:
    """Post once. Never raise NotSent, since an earlier attempt may have arrived."""
    origin, now = origin_of(endpoint.url), datetime.now(UTC)
    headers = {
        "content-type": "application/json",
        "user-agent": "Paraph",
        "idempotency-key": key,
        "webhook-id": key,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": " ".join(
            Webhook(secret).sign(key, now, body.decode()) for secret in endpoint.secret.split()
        ),
    }
    request = httpx.Request("POST", endpoint.url, headers=headers, content=body)
    context = await asyncio.to_thread(verifying, endpoint.ca_file)
    try:
        # The bare transport follows no redirect, and unlike a client does not log the URL.
        async with (
            httpx.AsyncHTTPTransport(verify=context) as transport,
            fair_timeout(endpoint.timeout),
        ):
            response = await transport.handle_async_request(request)
            await response.aclose()
    except TimeoutError:
        raise WebhookFailed(f"{origin} gave no answer within {endpoint.timeout:g} s") from None
    except (httpx.TransportError, OSError) as error:
        raise _broken(origin, error) from None
    status = response.status_code
    if response.is_success:
        return
    # Leave out the receiver's own text, which could repeat the URL.
    answer = f"{origin} answered {status} {httpx.codes.get_reason_phrase(status)}".rstrip()
    if status in _WORTH_ANOTHER_TRY:
        failure = WebhookFailed(answer)
        failure.retry_after = retry_after(response.headers) or 0
        raise failure
    if status == 410:
        raise WebhookRefused(
            f"{answer}, so it wants no more. Cancel the run, or mend that and resume"
        )
    if 300 <= status < 400:
        raise WebhookRefused(f"{answer}, and redirects are not followed. Give the final URL")
    raise WebhookRefused(f"{answer}. Check the URL and the secret, then resume")


def _broken(origin: str, error: BaseException) -> Exception:
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return WebhookRefused(
                f"the certificate of {origin} is not trusted ({cause.verify_message}). "
                "If its authority is your own, give that as ca_file"
            )
        cause = cause.__cause__ or cause.__context__
    trouble = "could not be reached" if isinstance(error, httpx.ConnectError) else "did not answer"
    return WebhookFailed(f"{origin} {trouble} ({type(error).__name__})")
