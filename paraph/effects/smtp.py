"""Hands one message to a mail server, and tells "not sent" from "nobody knows"."""

import base64
import ipaddress
import re
import smtplib
import socket
import ssl
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path

from paraph.effects.common import verifying
from paraph.errors import InvalidInput
from paraph.nodes import NotSent, node_context
from paraph.settings.release import Security
from paraph.state.text import one_line

_PORTS = {"starttls": 587, "tls": 465, "none": 25}
_LABEL = r"[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
_FULL_NAME = re.compile(rf"({_LABEL}\.)+(?![0-9]+$){_LABEL}")
_NOT_IN_DNS = (".local", ".localdomain", ".localhost")


class MailRefused(NotSent, RuntimeError):
    """Nothing was sent, and another attempt would end the same way.

    The default retry policy does not retry a RuntimeError, though it retries a plain NotSent.
    """


class MailInDoubt(Exception):
    """The message went out and no verdict came back, so a person is asked."""


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int | None = None
    """By default 587, 465 or 25, to suit `security`."""
    _: KW_ONLY
    security: Security = "starttls"
    user: str | None = None
    password: str | None = field(default=None, repr=False)
    timeout: float = 60
    """Seconds to wait for each reply."""
    ca_file: Path | str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.host, str) or not re.fullmatch(r"[\w.:-]+", self.host):
            raise InvalidInput("The mail server should be a host, such as smtp.example.com.")
        if self.security not in _PORTS:
            raise InvalidInput("The mail server's security should be starttls, tls or none.")
        if bool(self.user) != bool(self.password):
            raise InvalidInput("The mail server's login needs both a user and a password.")
        if self.password and self.security == "none":
            raise InvalidInput("A password is never sent in the clear. Use starttls or tls.")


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


def deliver(server: MailServer, sender: str, recipients: Sequence[str], message: bytes) -> None:
    """Send `message`, which has CRLF line ends, to all of the recipients or to none."""
    with ExitStack() as stack:
        try:
            smtp = _connect(server, stack)
            _expect(server, f"the sender {sender}", smtp.mail(sender), 250)
            # Sending to only some would leave a state that neither retry nor confirm fits.
            for recipient in recipients:
                _expect(server, f"the recipient {recipient}", smtp.rcpt(recipient), 250, 251)
            _expect(server, "the message", smtp.docmd("DATA"), 354)
        except NotSent:
            raise
        except Exception as error:  # No byte of the message has gone, whatever the error.
            raise _not_sent(server, error) from None
        try:
            smtp.send(re.sub(rb"(?m)^\.", b"..", message) + b".\r\n")
            code, words = smtp.getreply()
        except OSError:
            code, words = -1, b""
        # 421 may come at any moment, so it need not be a verdict on the message.
        if code == 421 or code // 100 not in (2, 4, 5):
            raise MailInDoubt(f"{server.host} was handed the message and did not say if it took it")
        if code // 100 != 2:
            raise _refusal(server, "the message", code, words)


def _connect(server: MailServer, stack: ExitStack) -> smtplib.SMTP:
    context = verifying(server.ca_file)
    # Without a name, smtplib would search for one, which can wait on DNS.
    where = server.host, server.port or _PORTS[server.security], "unused"
    smtp = (
        smtplib.SMTP_SSL(*where, timeout=server.timeout, context=context)
        if server.security == "tls"
        else smtplib.SMTP(*where, timeout=server.timeout)
    )
    stack.callback(_hang_up, smtp)
    assert smtp.sock is not None
    smtp.local_hostname = greeting_name(socket.gethostname(), smtp.sock.getsockname()[0])
    if server.security == "starttls":
        smtp.starttls(context=context)  # This raises if the server does not offer it.
    smtp.ehlo_or_helo_if_needed()
    if server.user and server.password:
        _log_in(smtp, server.user, server.password)
    return smtp


def greeting_name(host: str, address: str) -> str:
    """Return what EHLO calls this machine: its full name, or else its address (RFC 5321, 4.1.4)."""
    if _FULL_NAME.fullmatch(host) and not host.lower().endswith(_NOT_IN_DNS):
        return host
    own = ipaddress.ip_address(address.partition("%")[0])  # A literal has no place for a zone.
    if isinstance(own, ipaddress.IPv6Address):
        return f"[{own.ipv4_mapped}]" if own.ipv4_mapped else f"[IPv6:{own}]"
    return f"[{own}]"


def _log_in(smtp: smtplib.SMTP, user: str, password: str) -> None:
    if (user + password).isascii():
        smtp.login(user, password)
        return
    # smtplib knows only ASCII, but the PLAIN mechanism takes UTF-8.
    token = base64.b64encode(f"\0{user}\0{password}".encode(errors="replace")).decode()
    code, words = smtp.docmd("AUTH", f"PLAIN {token}")
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, words)


def _hang_up(smtp: smtplib.SMTP) -> None:
    """The outcome is settled by now, so a server that is slow to say goodbye is not waited for."""
    with suppress(OSError):
        if smtp.sock:
            smtp.sock.settimeout(1)
        smtp.quit()
    smtp.close()


def _expect(server: MailServer, what: str, reply: tuple[int, bytes], *codes: int) -> None:
    if reply[0] not in codes:
        raise _refusal(server, what, *reply)


def _refusal(server: MailServer, what: str, code: int, words: bytes | str) -> NotSent:
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    if server.password:
        text = text.replace(server.password, "***")
    kind = MailRefused if code >= 500 else NotSent
    reply = one_line(f"{code} {text}", 200)
    return kind(f"{server.host} refused {what} ({reply}). Nobody was sent it. Resume to try again")


def _not_sent(server: MailServer, error: Exception) -> NotSent:
    if isinstance(error, smtplib.SMTPAuthenticationError):  # The reply may repeat the login.
        return _refusal(server, "the login", error.smtp_code, "")
    if isinstance(error, smtplib.SMTPResponseException):
        return _refusal(server, "the connection", error.smtp_code, error.smtp_error)
    if isinstance(error, ssl.SSLCertVerificationError):
        return MailRefused(
            f"the certificate of {server.host} is not trusted ({error.verify_message}). "
            "If its authority is your own, give that as ca_file"
        )
    lasting = isinstance(error, smtplib.SMTPNotSupportedError) or not isinstance(error, OSError)
    return (MailRefused if lasting else NotSent)(
        f"{server.host} could not be used ({str(error).rstrip('.')}). "
        "Nobody was sent it. Check the server and its settings, then resume"
    )
