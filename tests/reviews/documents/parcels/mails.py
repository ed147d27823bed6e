"""Small e-mails, in MIME and as Outlook saves them."""

import io
import struct
from email import message_from_bytes, policy
from email.message import EmailMessage
from itertools import count

import compressed_rtf
from PIL import Image, ImageDraw, ImageFont

from paraph.documents import read_parts

NOTE = "Dear Ann,\n\nPlease find the signed copy attached.\n\nKind regards, Bo"
TERMS = "Dear Ann,\n\nWe have signed, but clause 4 does not apply to us.\n\nBo"
NDA = b"1. The Recipient shall keep the plans secret."
ANNEX = b"1. The plans are the drawings of the depot."


def mail(body=NOTE, *attachments, html=None, subject="Our contract"):
    """Each attachment is a name, its bytes and optionally a type."""
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = "bo@b.example", "ann@a.example", subject
    message.set_content(body)
    if html:
        message.add_alternative(html, subtype="html")
    for name, data, *kind in attachments:
        if kind == ["message/rfc822"]:
            message.add_attachment(message_from_bytes(data, policy=policy.default), filename=name)
        else:
            main, sub = (kind[0] if kind else "application/octet-stream").split("/")
            message.add_attachment(data, main, sub, filename=name)
    return message.as_bytes()


def multipart(kind, *parts, top=False):
    boundary = f"b{sum(map(len, parts))}".encode()
    head = b"From: bo@b.example\nSubject: Our contract\nMIME-Version: 1.0\n" * top
    head += b"Content-Type: multipart/%s; boundary=%s\n" % (kind.encode(), boundary)
    return head + b"".join(b"\n--%s\n%s" % (boundary, p) for p in parts) + b"\n--%s--\n" % boundary


def part(kind, data, *headers):
    made = EmailMessage()
    made.set_content(data, *kind.split("/"))
    return "".join(f"{each}\n" for each in headers).encode() + made.as_bytes()


def png(*lines):
    """A picture of print, or with no lines a logo."""
    image = Image.new("RGB", (1300, 60 * len(lines) + 40) if lines else (120, 60), "white")
    draw = ImageDraw.Draw(image)
    for index, line in enumerate(lines):
        draw.text((20, 20 + 60 * index), line, "black", ImageFont.load_default(34))
    if not lines:
        draw.ellipse((10, 10, 110, 50), "navy")
    image.save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


def texts(data, name="mail.eml"):
    return {each.name: each.document.text for each in read_parts(data, name) if each.document}


def reasons(data, name="mail.eml", *, unread):
    parts = (each for each in read_parts(data, name) if not each.document)
    return {each.name: each.reason for each in parts if each.may_hold_terms == unread}


def storage(properties, header, **storages):
    """The streams of one message or attachment, from its properties by tag."""
    streams, table = {}, bytes(header)
    for tag, value in properties.items():
        if isinstance(value, int):
            table += struct.pack("<HHIQ", 0x0003, tag, 6, value)
            continue
        kind, data = (0x001F, value.encode("utf-16-le")) if isinstance(value, str) else (258, value)
        table += struct.pack("<HHIQ", kind, tag, 6, len(data))
        streams[f"__substg1.0_{tag:04X}{kind:04X}"] = data
    return {"__properties_version1.0": table, **streams, **storages}


def outlook_message(body=NOTE, *attachments, rtf=None, more=None, header=32):
    properties = {0x001A: "IPM.Note", 0x0037: "Our contract", 0x0C1A: "Bo", 0x1000: body}
    properties |= {0x1009: compressed_rtf.compress(rtf)} if rtf else {}
    attached = {f"__attach_version1.0_#{n:08X}": each for n, each in enumerate(attachments)}
    return storage(properties | (more or {}), header, **attached)


def attached(name, data, method=1, more=None):
    if isinstance(data, dict):
        return storage({0x3001: name, 0x3705: method}, 8, **{"__substg1.0_3701000D": data})
    return storage({0x3707: name, 0x3701: data, 0x3705: method} | (more or {}), 8)


def msg(*arguments, **options):
    return compound_file(outlook_message(*arguments, **options))


_END, _FREE, _TABLE = 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFD


def compound_file(tree):
    """An OLE file of nested dicts and bytes. Streams under 4,096 bytes go in the mini stream."""
    sectors, table, mini, mini_table, entries = bytearray(), [], bytearray(), [], []

    def store(data, space=sectors, chains=table, size=512):
        first, length = len(chains), -(-len(data) // size)
        space += data.ljust(length * size, b"\0")
        chains += [*range(first + 1, first + length), _END][:length]
        return first if length else _END

    def add(name, value, sibling):
        entries.append(entry := [name, 1, sibling, _FREE, 0, 0])
        index = len(entries) - 1
        if isinstance(value, dict):
            for each in sorted(value, key=lambda key: (len(key), key.upper()), reverse=True):
                entry[3] = add(each, value[each], entry[3])
        else:
            start = store(value) if len(value) >= 4096 else store(value, mini, mini_table, 64)
            entry[1], entry[4], entry[5] = 2, start, len(value)
        return index

    def packed(numbers):
        return struct.pack(f"<{len(numbers)}I", *numbers) + b"\xff" * (-4 * len(numbers) % 512)

    add("Root Entry", tree, _FREE)
    entries[0][1], entries[0][4], entries[0][5] = 5, store(bytes(mini)), len(mini)
    mini_start = store(packed(mini_table))
    directory = store(
        b"".join(
            struct.pack(
                "<64sHBBIII36xIQ",
                *(name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, _FREE, *rest),
            )
            for name, kind, *rest in entries
        )
    )
    needed = next(n for n in count(1) if 128 * n >= len(table) + n)
    header = struct.pack(
        "<8s16xHHHHH10xIIIIIIII",
        *(bytes.fromhex("d0cf11e0a1b11ae1"), 0x3E, 3, 0xFFFE, 9, 6, needed, directory, 0, 4096),
        *(mini_start, -(-len(mini_table) // 128), _END, 0),
    )
    header = (header + packed(range(len(table), len(table) + needed)))[:512]
    return header + bytes(sectors) + packed(table + [_TABLE] * needed)
