"""The receiver and the mail server that the settings name, for a node that is running."""

from paraph.effects.smtp import MailServer
from paraph.effects.webhooks import Endpoint
from paraph.errors import InvalidInput
from paraph.nodes import node_context


def configured_endpoint() -> Endpoint:
    """Return the receiver in the `[release]` settings. Call it in a node."""
    settings = node_context().settings.release
    if not settings.webhook_url:
        raise InvalidInput("There is no receiver. Set release.webhook_url, then resume.")
    if not settings.webhook_secret:
        raise InvalidInput("There is no secret. Set PARAPH_RELEASE_WEBHOOK_SECRET, then resume.")
    return Endpoint(settings.webhook_url, settings.webhook_secret, ca_file=settings.ca_file)


def configured_mail_server() -> MailServer:
    """Return the mail server in the `[release]` settings. Call it in a node."""
    settings = node_context().settings.release
    if not settings.smtp_host:
        raise InvalidInput("There is no mail server. Set release.smtp_host, then resume.")
    return MailServer(
        settings.smtp_host,
        settings.smtp_port,
        security=settings.smtp_security,
        user=settings.smtp_user,
        password=settings.smtp_password,
        ca_file=settings.ca_file,
    )
