"""Ready-made effects: a signed webhook, and e-mail."""

from paraph.effects.mail import Mail, email
from paraph.effects.smtp import MailInDoubt, MailRefused, MailServer, configured_mail_server
from paraph.effects.webhooks import (
    STANDARD_RETRIES,
    Endpoint,
    WebhookFailed,
    WebhookRefused,
    configured_endpoint,
    webhook,
)

__all__ = [
    "STANDARD_RETRIES",
    "Endpoint",
    "Mail",
    "MailInDoubt",
    "MailRefused",
    "MailServer",
    "WebhookFailed",
    "WebhookRefused",
    "configured_endpoint",
    "configured_mail_server",
    "email",
    "webhook",
]
