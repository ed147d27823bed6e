"""Outlook's .msg files."""

import pytest

from paraph import InvalidInput
from paraph.documents import read_bytes, read_parts
from tests.reviews.documents.parcels.mails import (
    ANNEX,
    NDA,
    NOTE,
    TERMS,
    attached,
    mail,
    msg,
    multipart,
    outlook_message,
    part,
    reasons,
    texts,
)
from tests.reviews.documents.samples import archive


def test_a_message_gives_its_attachments_and_its_own_terms():
    data = msg(TERMS, attached("Verträge.txt", NDA * 200), attached("a.zip", archive({"b": ANNEX})))
    first, second, message = read_parts(data, "m.msg")
    assert (first.name, first.original) == ("Verträge.txt", NDA * 200)
    assert (second.name, message.name, message.original) == ("a.zip/b", "message.msg", data)
    assert message.document.text == f"From: Bo\n\nSubject: Our contract\n\n{TERMS}"


def test_an_embedded_message_is_opened_and_gives_the_same_bytes_each_time():
    inner = outlook_message(TERMS, attached("nda.txt", NDA), header=24)
    data = msg("FYI", attached("Re: terms", inner, method=5))
    assert list(texts(data, "m.msg")) == ["Our contract.eml/nda.txt", "Our contract.eml"]
    assert read_parts(data, "m.msg") == read_parts(data, "m.msg")
    assert "m.msg/Our contract.eml/nda.txt" in texts(mail(NOTE, ("m.msg", data)))


def test_html_is_preferred_to_the_plain_text():
    html = "<p>Łódź pays in <del>ten</del> sixty days.</p>".encode("cp1250")
    data = msg("Pays in ten sixty days.", more={0x1013: html, 0x3FDE: 1250})
    assert read_bytes(data, "m.msg").text.endswith("Łódź pays in sixty days.")


def test_html_is_recovered_from_the_rtf_that_holds_it():
    rtf = (
        rb"{\rtf1\ansi\ansicpg1252\fromhtml1{\fonttbl{\f0\fswiss Arial;}{\f1\fcharset204 Arial;}}"
        rb"{\*\htmltag241 <style>.old \{text-decoration:line-through\}</style>}"
        rb"{\*\htmltag64 <p>}\htmlrtf {\htmlrtf0 Zo\'eb pays \u8364 ?5 in "
        rb"{\*\htmltag148 <span class=old>}ten{\*\htmltag156 </span>}"
        rb"{\*\htmltag84 &nbsp;}\htmlrtf \'a0RTF only\htmlrtf0 sixty days, "
        rb"\htmlrtf {\f1\htmlrtf0 \'e4\'e0\htmlrtf }\htmlrtf0 .\htmlrtf\par}\htmlrtf0"
        rb"{\*\htmltag72 </p>}}"
    )
    document = read_bytes(msg("Pays in ten sixty days.", rtf=rtf), "m.msg")
    assert document.text.endswith("Our contract\n\nZoë pays €5 in sixty days, да.")


def test_a_body_in_rtf_alone_is_read():
    rtf = rb"{\rtf1\ansi Payment is due in {\strike ten }sixty days.\par}"
    assert read_bytes(msg("", rtf=rtf), "m.msg").text.endswith("Payment is due in sixty days.")


def test_links_and_objects_are_named_as_unread():
    link, embedded = attached("terms.docx", b"", method=7), attached("Sheet", {"x": b"1"}, method=6)
    unread = reasons(msg(NOTE, attached("nda.txt", NDA), link, embedded), "m.msg", unread=True)
    assert "link" in unread["terms.docx"] and "embedded object" in unread["Sheet"]


def test_a_signed_message_is_read():
    content = part("text/plain", NDA, "Content-Disposition: attachment; filename=nda.txt")
    signed = multipart("signed", content, part("application/pkcs7-signature", b"0"))
    kind = {0x001A: "IPM.Note.SMIME.MultipartSigned"}
    assert list(texts(msg("", attached("smime.p7m", signed), more=kind), "m.msg")) == ["nda.txt"]


def test_a_message_that_is_cut_off_is_refused():
    data = msg(NOTE, attached("nda.txt", NDA * 200))
    for length in range(512, len(data) - 512, 1024):
        with pytest.raises(InvalidInput, match=r"m.msg is a damaged"):
            read_bytes(data[:length], "m.msg")
