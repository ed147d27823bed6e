"""E-mail as an effect. No server drops a duplicate, so only a person resends mail in doubt."""

import base64
import mimetypes
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.message import EmailMessage
from email.policy import SMTP
from typing import Any

from paraph.effects.common import require
from paraph.effects.smtp import MailRefused, MailServer, deliver
from paraph.engine.user_code import call, explain
from paraph.errors import InvalidInput, InvalidWorkflow
from paraph.nodes import Node, effect
from paraph.nodes.arguments import Names, require_function
from paraph.settings.release import checked_address
from paraph.state.text import one_line

# Every server accepts seven-bit text. Raw headers are left as they are given.
_POLICY = SMTP.clone(cte_type="7bit", refold_source="none")


@dataclass(frozen=True, kw_only=True)
class Mail:
    sender: str
    to: str | Sequence[str]
    subject: str
    text: str
    files: Mapping[str, bytes] = field(default_factory=dict)
    """Attachments, by name."""

    def __post_init__(self) -> None:
        if not self.recipients:
            raise InvalidInput("The mail has no recipient. Give `to` an address.")
        for address in (self.sender, *self.recipients):
            require(checked_address, address, f"'{one_line(str(address), 80)}'")

    @property
    def recipients(self) -> tuple[str, ...]:
        return (self.to,) if isinstance(self.to, str) else tuple(dict.fromkeys(self.to))


def email(
    server: MailServer | Callable[[Any], MailServer],
    compose: Callable[[Any], Mail],
    *,
    after: Names | None,
    on: Names = "approve",
    unsigned: Names = (),
    into: str | None = None,
    role: str | None = None,
) -> Node:
    """Send the `Mail` that `compose(state)` returns, at most once unless a person says otherwise.

    `server` may be a function of the state. `into` names a field for the Message-ID, which is set
    once the server has accepted the message. The rest is as for `effect`.
    """
    require_function(compose, "email")
    if not (isinstance(server, MailServer) or callable(server)):
        raise InvalidWorkflow("email() takes a MailServer(host) first.")

    async def send(state: Any, key: str) -> dict[str, str] | None:
        try:
            through = await call(server, state) if callable(server) else server
            mail = await call(compose, state)
            if not (isinstance(mail, Mail) and isinstance(through, MailServer)):
                raise InvalidWorkflow("its functions must return a MailServer and a Mail")
            message_id = f"<{key}@{mail.sender.partition('@')[2]}>"
            message = await call(_as_bytes, mail, message_id)
        except Exception as error:
            raise MailRefused(f"the mail could not be made: {explain(error)}") from error
        await call(deliver, through, mail.sender, mail.recipients, message)
        return {into: message_id} if into else None

    node = effect(send, after=after, on=on, unsigned=unsigned, role=role)
    node.writes, node.writes_nothing_else = (into,) if into else (), True
    return node


def _as_bytes(mail: Mail, message_id: str) -> bytes:
    message = EmailMessage(_POLICY)
    message["From"] = mail.sender
    message["To"] = ", ".join(mail.recipients)
    message.set_raw("Subject", _encoded(one_line(mail.subject, 500)))
    message["Date"] = datetime.now(UTC)
    message.set_raw("Message-ID", message_id)
    message["Auto-Submitted"] = "auto-generated"
    message.set_content(mail.text.encode(errors="replace").decode(), cte="quoted-printable")
    for name, content in mail.files.items():
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        maintype, subtype = kind.split("/")
        filename = one_line(name, 200).replace("=?", "=_")
        message.add_attachment(content, maintype=maintype, subtype=subtype, filename=filename)
    return message.as_bytes().removesuffix(b"\r\n") + b"\r\n"


def _encoded(line: str) -> str:
    """Encode a header here, as `email` would decode =?...?= in it, line breaks included."""
    if line.isascii() and "=?" not in line:
        return line
    # Nine characters are at most 36 bytes, which keeps a line within the 76 columns allowed.
    pieces = (line[start : start + 9].encode() for start in range(0, len(line), 9))
    return "\n ".join(f"=?utf-8?b?{base64.b64encode(piece).decode()}?=" for piece in pieces)
