"""Open a parcel and those inside it, down to single files. This runs in the parser's process."""

import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

from paraph.reviews.documents import limits
from paraph.reviews.documents.characters import clean, safe_name
from paraph.reviews.documents.containers import OLE_START, ZIP_STARTS
from paraph.reviews.documents.extraction import OverLimit, Unreadable
from paraph.reviews.documents.parcels.detection import is_parcel, tidied
from paraph.reviews.documents.parcels.entries import LINK, Budget, Entry, check_depth, unread
from paraph.reviews.documents.parcels.mime import ENCRYPTED, Mail, open_mail
from paraph.reviews.documents.parcels.zips import files_in_zip

_CUT_OFF = "is cut off, with any attachments in it; save the message again."
_NO_DOCUMENTS = {
    rb"(?i:\s*BEGIN:VCALENDAR)": "is a calendar item.",
    rb"(?i:\s*BEGIN:VCARD)": "is a contact card.",
    rb"\0\x05\x16\x07": "is clutter that an operating system or an editor left.",
}
_UNREAD = {
    rb"\x78\x9f\x3e\x22": (
        "is Outlook's own wrapper for attachments (TNEF); open the message in Outlook and save "
        "them, or have it sent again as HTML."
    ),
    rb"\x76\xe8\x04\x60\xc4\x11\xe3\x86|\s*-----BEGIN PGP MESSAGE-----": ENCRYPTED,
    rb"\s*\[InternetShortcut\]|L\0\0\0\x01\x14\x02\0": LINK,
}
_SHORTCUTS = (".url", ".webloc", ".gdoc", ".gsheet")
_SHARED_FILE = re.compile(
    r"https://(?:[\w-]{1,63}\.sharepoint\.com/(?::[a-z]:/|[^\s\"'<>]{0,300}\.(?:docx?|pdf|xlsx))"
    r"|1drv\.ms/|onedrive\.live\.com/|we\.tl/|(?:www\.)?wetransfer\.com/downloads/"
    r"|drive\.google\.com/(?:file|open|drive)|docs\.google\.com/(?:document|spreadsheets|file)"
    r"|(?:www\.)?dropbox\.com/(?:s|sh|scl|t)/|(?:[\w-]{1,63}\.){0,2}box\.com/(?:s|file|shared)/"
    r"|[\w-]{1,63}\.sharefile\.(?:com|eu)/(?:d-|share/)|www\.icloud\.com/(?:attachment|iclouddrive)"
    r"|[\w-]{1,63}\.docusign\.net/(?:signing|member)/|acrobat\.adobe\.com/(?:link|id)/)",
    re.IGNORECASE,
)
_UUENCODED = re.compile(r"^begin [0-7]{3} (\S.{0,200})\nM", re.MULTILINE)
_NEXT_MESSAGE = re.compile(rb"\n(?=From \S+ [^\n]{0,60}\d\d:\d\d[^\n]{0,40}\n[\w-]{1,80}:)")
_PART = re.compile(rb"\n--[^\n]{1,80}\n")
_LONGEST_NAME = 150


def listing(data: bytes) -> dict[str, Any]:
    """Return every part as JSON, named by its path inside the parcel. Raises Unreadable.

    The only entry with no name is the parcel itself: an e-mail with no attachments.
    """
    entries = _Unpacker().opened(Entry("", data), "", 0)
    return {"entries": [vars(each) | {"data": b64encode(each.data).decode()} for each in entries]}


class _Unpacker:
    def __init__(self) -> None:
        self._budget = Budget()
        self._names: set[str] = set()
        self._first_with: dict[bytes, str] = {}

    def opened(self, parcel: Entry, folder: str, depth: int) -> Iterator[Entry]:
        check_depth(depth)
        if parcel.data.startswith(ZIP_STARTS):
            files = list(files_in_zip(parcel.data, self._budget))
            if not files:
                raise Unreadable("is an empty zip file; download it again.")
        elif not (files := self._in_mailbox(parcel.data)):
            yield from self._message(parcel, folder, depth)
        for file in files:
            yield from self._file(file, folder, depth)

    def _in_mailbox(self, data: bytes) -> list[Entry]:
        """Return the messages of an mbox file, if it holds several."""
        if not data.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"From "):
            return []
        messages = _NEXT_MESSAGE.split(data, limits.FILES + 1)
        if len(messages) == 1:
            return []
        self._budget.spend(parts=len(messages), files=len(messages))
        return [Entry("", each, is_message=True) for each in messages]

    def _message(self, parcel: Entry, folder: str, depth: int) -> Iterator[Entry]:
        # Parsing many thousands of parts would take minutes, so they are counted first.
        # A rule of dashes in a text looks like a boundary, hence the wide margin.
        raw = tidied(parcel.data)
        Budget().spend(parts=max(len(_PART.findall(raw)) // 10, raw.count(b" boundary=")))
        mail = open_mail(parcel.data)
        sizes = [len(each.data) for each in (*mail.attachments, *mail.pictures.values())]
        self._budget.spend(size=sum(sizes), parts=len(sizes), files=len(mail.attachments))
        name = parcel.name
        if not depth and mail.attachments:
            # This name stays the same from one version to the next, so that they can be compared.
            kind = "msg" if parcel.data.startswith(OLE_START) else "eml"
            name = self._named("", f"message.{kind}")
        for file in (*mail.attachments, *_hidden_in_text(mail)):
            yield from self._file(file, folder, depth)
        for picture in mail.pictures.values():
            reason = "is a picture in the e-mail's text, and was read only as part of that."
            yield Entry(self._named(folder, picture.name), reason=reason)
        if mail.cut_off:
            yield unread(self._named(folder, "the rest of the message"), _CUT_OFF)
        # It comes last, as it speaks of its attachments and may amend them.
        cut_off = parcel.cut_off or (mail.cut_off and not mail.attachments)
        yield Entry(name, parcel.data, is_message=True, folder=folder, cut_off=cut_off)

    def _file(self, file: Entry, folder: str, depth: int) -> Iterator[Entry]:
        given = file.name or (_subject_of(file.data) if file.is_message else "")
        file = replace(file, name=self._named(folder, given))
        suffix = PurePosixPath(file.name).suffix.lower()
        if verdict := file if file.reason else self._without_reading(file, suffix):
            yield verdict
        elif is_parcel(file.data, ".eml" if file.is_message else suffix):
            try:
                yield from list(self.opened(file, f"{file.name}/", depth + 1))
            except OverLimit:
                raise
            except Unreadable as refusal:
                yield unread(file.name, str(refusal))
        else:
            yield replace(file, is_message=False)

    def _without_reading(self, file: Entry, suffix: str) -> Entry | None:
        """Account for a file that needs no reader."""
        if not file.data:
            return unread(file.name, "is empty; have it sent again.")
        if suffix in _SHORTCUTS:
            return unread(file.name, LINK)
        head = file.data[:200].removeprefix(b"\xef\xbb\xbf")
        for signature, reason in (_NO_DOCUMENTS | _UNREAD).items():
            if re.match(signature, head):
                return Entry(file.name, reason=reason, may_hold_terms=signature in _UNREAD)
        first = self._first_with.setdefault(sha256(file.data).digest(), file.name)
        if first != file.name:
            return Entry(file.name, reason=f"is a copy of {first}.", copy_of=first)
        return None

    def _named(self, folder: str, given: str) -> str:
        """Return a name that no other part has, and that cannot lead out of a folder."""
        steps = (clean(step) for step in re.sub(r"^[A-Za-z]:/", "", given).split("/"))
        path = safe_name("/".join(step for step in steps if step.strip(".")) or "attachment")
        path = path if len(path) <= _LONGEST_NAME else f"…{path[-_LONGEST_NAME:]}"
        suffix = PurePosixPath(path).suffix
        name, number = folder + path, 1
        while name.casefold() in self._names:
            number += 1
            name = f"{folder}{path.removesuffix(suffix)} ({number}){suffix}"
        self._names.add(name.casefold())
        return name


def _subject_of(message: bytes) -> str:
    head = re.split(rb"\n\r?\n", tidied(message), maxsplit=1)[0]
    try:
        headers = open_mail(head).headers
    except Unreadable:
        headers = []
    subject = next((value for name, value in headers if name.lower() == "subject"), "")
    return f"{re.sub(r'[/:]', ' ', subject)[:80].strip() or 'message'}.eml"


def _hidden_in_text(mail: Mail) -> Iterator[Entry]:
    """Yield the files that a message's text holds or links to, in place of attachments."""
    text = "\n".join(each.content for each in mail.texts)
    # Mail filters wrap a link inside one of their own, with its signs escaped.
    for host in dict.fromkeys(link.split("/")[2] for link in _SHARED_FILE.findall(unquote(text))):
        yield unread(f"a file at {host}", LINK)
    for name in _UUENCODED.findall(text)[: limits.FILES]:
        yield unread(name, "is uuencoded in the text; save it from your mail program.")
    if "-----BEGIN PGP MESSAGE-----" in text:
        yield unread("a part", ENCRYPTED)
