"""Sort an e-mail's parts into its own text, the pictures that this shows, and attachments."""

import mimetypes
import re
from dataclasses import dataclass, field, replace
from email import errors, message_from_bytes, policy
from email.headerregistry import ContentDispositionHeader, ContentTypeHeader, HeaderRegistry
from email.message import EmailMessage
from typing import Any, cast
from urllib.parse import unquote

from paraph.reviews.documents.charsets import decoded
from paraph.reviews.documents.containers import OLE_START
from paraph.reviews.documents.extraction import Unreadable
from paraph.reviews.documents.mime_parts import content_of
from paraph.reviews.documents.parcels.detection import INLINE_PICTURE, tidied
from paraph.reviews.documents.parcels.entries import LINK, Entry, unread

ENCRYPTED = "is encrypted; open it in your mail program, and save its text and attachments."
_DAMAGED = "is damaged; save it again from your mail program."
_SIGNATURE = "is a digital signature, which was not checked."
_NO_DOCUMENTS = {
    "application/pkcs7-signature": _SIGNATURE,
    "application/x-pkcs7-signature": _SIGNATURE,
    "application/pgp-signature": _SIGNATURE,
    "application/pgp-keys": "is the sender's public key.",
    "application/applefile": "is clutter that an operating system or an editor left.",
    "message/delivery-status": "is a mail server's report.",
    "message/disposition-notification": "is a read receipt.",
    "text/rfc822-headers": "is a mail server's report.",
}
_UNREAD = {
    "multipart/encrypted": ENCRYPTED,
    "application/x-microsoft-rpmsg-message": ENCRYPTED,
    "message/external-body": LINK,
    "message/partial": "is one piece of a split message; save the whole from your mail program.",
    "application/x-ole-storage": "is an embedded object; open it in Outlook and save it as a file.",
}
_TEXTS = ("text/plain", "text/html", "text/rtf")
# Exchange makes such attachments of the text that follows a real one.
_CONTINUATION = re.compile(r"ATT\d{5}\.(?:txt|html?)", re.IGNORECASE)
_CONTENT_ID = re.compile(
    r"""<img\b[^<>]{0,2000}?\bsrc\s*=\s*["']?cid:([^"'\s<>]+)""", re.IGNORECASE
)
_WEB_PICTURE = re.compile(
    r"""<img\b(?=[^<>]{0,2000}?\bsrc\s*=\s*["']?https?:)[^<>]*>""", re.IGNORECASE
)
_ENTITY = re.compile(rb"(?:content-[\w-]+|mime-version):", re.IGNORECASE)
_FLOWED_LINE = re.compile(r"^(>*) ?(.*)", re.MULTILINE)
_SEVEN_BIT = ("iso-2022-jp", "iso2022_jp", "iso-2022-kr", "utf-7", "hz-gb-2312")
"""These charsets would pass for ASCII."""
_DEEPEST = 30
"""Of parts within the parts of one message. Mail programs go about five deep."""


class _Message(EmailMessage):
    def get_content_maintype(self) -> str:
        """Keep the parser out of a forwarded message, so that we get its bytes as they are."""
        main = super().get_content_maintype()
        return "application" if main == "message" else main


def _policy() -> Any:
    # Addresses and dates are only shown, and the standard parsers raise on some real ones.
    headers = HeaderRegistry(use_default_map=False)
    headers.map_to_type("content-type", cast(Any, ContentTypeHeader))
    headers.map_to_type("content-disposition", cast(Any, ContentDispositionHeader))
    return policy.default.clone(header_factory=headers, message_factory=_Message)


_POLICY = _policy()


@dataclass(frozen=True)
class Text:
    """A piece of a message's own text. Apple Mail starts a new one after each attachment."""

    kind: str
    content: str
    warnings: tuple[str, ...] = ()


@dataclass
class Mail:
    headers: list[tuple[str, str]]
    texts: list[Text] = field(default_factory=list)
    pictures: dict[str, Entry] = field(default_factory=dict)
    """Those that the text shows, by content id."""
    attachments: list[Entry] = field(default_factory=list)
    cut_off: bool = False


def open_mail(data: bytes) -> Mail:
    """Open a MIME message or an Outlook .msg."""
    if data.startswith(OLE_START):
        from paraph.reviews.documents.parcels.outlook import as_mime

        data = as_mime(data)
    try:
        message = _parsed(tidied(data))
        sorter = _Sorter(Mail([(name, str(value)) for name, value in message.items()]))
        sorter.visit(message, 0)
    except (RecursionError, IndexError, errors.MessageError):
        raise Unreadable(_DAMAGED) from None
    return sorter.finished()


def _parsed(data: bytes) -> EmailMessage:
    return cast(EmailMessage, message_from_bytes(data, policy=_POLICY))


class _Sorter:
    def __init__(self, mail: Mail) -> None:
        self._mail = mail
        self._files: list[tuple[str, Entry]] = []
        """Each with its content id."""

    def visit(self, part: EmailMessage, depth: int, *, with_text: bool = True) -> None:
        if depth > _DEEPEST:
            raise Unreadable(_DAMAGED)
        kind = part.get_content_type()
        if kind in _UNREAD:
            self._files.append(("", unread(part.get_filename() or "a part", _UNREAD[kind])))
        elif kind in _NO_DOCUMENTS:
            self._files.append(("", Entry(_name_of(part), reason=_NO_DOCUMENTS[kind])))
        elif part.is_multipart():
            children = cast(list[EmailMessage], part.get_payload())
            shown = _best(children) if kind == "multipart/alternative" else None
            for child in children:
                self.visit(child, depth + 1, with_text=with_text and shown in (None, child))
            if any(isinstance(d, errors.CloseBoundaryNotFoundDefect) for d in part.defects):
                self._mail.cut_off = True
        elif part.get_content_maintype() == "multipart":
            self._files.append(("", unread("a part", _DAMAGED)))
        elif not _is_text(part):
            self._file(part, depth)
        elif with_text:
            self._mail.texts.append(_text_of(part))

    def finished(self) -> Mail:
        mail = self._mail
        html = "".join(text.content for text in mail.texts if text.kind == "text/html")
        shown = {unquote(each) for each in _CONTENT_ID.findall(html)}
        if mail.cut_off and self._files:
            self._files[-1] = "", replace(self._files[-1][1], cut_off=True)
        for content_id, file in self._files:
            if content_id in shown - mail.pictures.keys() and INLINE_PICTURE.match(file.data):
                mail.pictures[content_id] = file
            else:
                mail.attachments.append(file)
        # Beside an attachment they are signatures and trackers, which must not block `absent`.
        if any(each.data for each in mail.attachments) and _WEB_PICTURE.search(html):
            mail.texts = [replace(t, content=_WEB_PICTURE.sub("", t.content)) for t in mail.texts]
            mail.attachments.append(
                Entry("a picture", reason="is on the web, and was not fetched.")
            )
        return mail

    def _file(self, part: EmailMessage, depth: int) -> None:
        name, data = _name_of(part), content_of(part)
        if any(isinstance(each, errors.InvalidBase64LengthDefect) for each in part.defects):
            entry = unread(name, _DAMAGED)
        elif part.get_content_type().endswith("pkcs7-mime") or name.lower().endswith(".p7m"):
            entry = _unwrapped(name, data)
            if _ENTITY.match(entry.data):
                self._files.append(("", Entry(name, reason=_SIGNATURE)))
                self.visit(_parsed(entry.data), depth + 1)
                return
        else:
            entry = Entry(name, data, is_message=part.get_content_type().startswith("message/"))
        self._files.append((str(part.get("content-id", "")).strip("<> "), entry))


def _unwrapped(name: str, data: bytes) -> Entry:
    """Return what an S/MIME wrapper signs. The signature is not checked."""
    from asn1crypto.cms import ContentInfo

    try:
        wrapper = ContentInfo.load(data)
        if wrapper["content_type"].native != "signed_data":
            return unread(name, ENCRYPTED)
        content = wrapper["content"]["encap_content_info"]["content"].native
    except (ValueError, TypeError, KeyError):
        return unread(name, _DAMAGED)
    if not isinstance(content, bytes):
        return Entry(name, reason=_SIGNATURE)
    return Entry(re.sub(r"(?i)\.p7m$", "", name), content)


def _best(alternatives: list[EmailMessage]) -> EmailMessage | None:
    """Choose the form that a mail program shows. Only HTML has struck text and pictures."""

    def rank(alternative: EmailMessage) -> int:
        texts = [each for each in alternative.walk() if _is_text(each) and _has_words(each)]
        kinds = {each.get_content_type() for each in texts}
        return 2 * ("text/html" in kinds) + bool(kinds)

    return max(alternatives, key=rank, default=None)


def _has_words(part: EmailMessage) -> bool:
    return bool(re.sub(rb"<(?!img)[^<>]*>|&nbsp;|\s", b"", content_of(part), flags=re.IGNORECASE))


def _is_text(part: EmailMessage) -> bool:
    if part.get_content_type() not in _TEXTS:
        return False
    name = part.get_filename()
    return bool(_CONTINUATION.fullmatch(name)) if name else not part.is_attachment()


def _name_of(part: EmailMessage) -> str:
    if name := part.get_filename():
        return re.split(r"[/\\]", name)[-1]
    if part.get_content_type().startswith("message/"):
        return ""  # The caller names it by its subject.
    # The built-in table is used, as the machine's own would make the name differ between servers.
    return f"attachment{mimetypes.MimeTypes().guess_extension(part.get_content_type()) or ''}"


def _text_of(part: EmailMessage) -> Text:
    kind, data = part.get_content_type(), content_of(part)
    charset = part.get_content_charset() or ""
    if kind == "text/rtf" or not data.strip():
        return Text(kind, data.decode("latin-1"))  # RTF names its own code pages.
    if charset in _SEVEN_BIT:
        data = data.decode(charset, "replace").encode()
    text, warnings = decoded(data, "cp1252" if charset == "iso-8859-1" else charset)
    if str(part.get_param("format", "")).lower() == "flowed":
        text = _unflowed(text, str(part.get_param("delsp", "")).lower() == "yes")
    return Text(kind, text, tuple(warnings))


def _unflowed(text: str, drop_space: bool) -> str:
    """Join the lines that RFC 3676 marks as wrapped, with a space at their end."""
    pieces, open_at = [], None
    for marks, line in _FLOWED_LINE.findall(text):
        if open_at != marks:
            pieces.append(f"\n{marks} " if marks else "\n")
        wrapped = line.endswith(" ") and line != "-- "
        pieces.append(line[:-1] if wrapped and drop_space else line)
        open_at = marks if wrapped else None
    return "".join(pieces)
