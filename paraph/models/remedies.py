"""Changes to a request that let a provider take it.

A call keeps the key of the request as it was first made, and each attempt records what was sent.
So a replay finds the reply whatever the provider refused, and whatever the settings are by then.
"""

from paraph.models import limits
from paraph.models.failures import CallFailed
from paraph.models.messages import OPENAI_PROTOCOL, Request
from paraph.settings import Models


def as_settings_allow(request: Request, settings: Models) -> Request:
    """Leave out the tools if they have been turned off since the model was pinned."""
    if settings.tools or not request.tools:
        return request
    return request.model_copy(update={"tools": (), "may_call_tools": False})


def remedy(request: Request, failure: CallFailed) -> Request | None:
    """Return the request without what was refused, or None if no change would help.

    Only Paraph's own choices are changed, and each only so often, so that the attempts end.
    """
    identity = request.model
    if "signature" in failure.causes:
        # The first release rewrote its conversations, and a gateway may change accounts.
        unsigned = tuple(message.unsigned() for message in request.messages)
        changed = request.model_copy(update={"messages": unsigned})
        return changed if unsigned != request.messages else None
    if "schema" in failure.causes and request.output_schema and not failure.transient:
        # The schema is in the prompt too, and every reply is validated against it.
        return request.model_copy(update={"output_schema": None})
    if "reply_limit" in failure.causes and (lower := limits.with_shorter_reply(identity)):
        return request.model_copy(update={"model": lower})
    if identity.provider in OPENAI_PROTOCOL and "use_responses_api" not in identity.settings:
        # A deployment's name need not tell its model, and a gateway may lack the newer endpoint.
        lacks_it = identity.needs_responses and failure.status in (404, 405)
        if "endpoint" in failure.causes or (lacks_it and not identity.at_openai):
            other = identity.with_settings(use_responses_api=not lacks_it)
            return request.model_copy(update={"model": other})
    return None
