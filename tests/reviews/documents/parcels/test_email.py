"""E-mail in MIME: what is a document, and the reason for each part that is none."""

import base64
from datetime import UTC, datetime

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, pkcs7

from paraph import InvalidInput
from paraph.documents import read_bytes, read_parts
from tests.reviews.documents.parcels.mails import (
    ANNEX,
    NDA,
    NOTE,
    TERMS,
    mail,
    multipart,
    part,
    png,
    reasons,
    texts,
)
from tests.reviews.documents.samples import archive, docx, lines, para, pdf, quotes

NAMED = 'Content-Disposition: attachment; filename="nda.txt"'


def test_a_mail_with_one_attachment_reads_as_that_document_and_quotes_its_note():
    document = read_bytes(mail(NOTE, ("nda.pdf", pdf(lines("Plans stay secret.")))), "m.eml")
    assert (document.name, document.format, document.text) == (
        "nda.pdf",
        "pdf",
        "Plans stay secret.",
    )
    assert (document.parcel.name, document.partly_unread) == ("m.eml", False)
    assert document.warnings == (
        "It came in m.eml.",
        "Left out: message.eml is a cover note: “Subject: Our contract. Dear Ann, "
        "Please find the signed copy attached. Kind regards, Bo”",
    )


def test_several_documents_read_as_one_text_whose_places_hold():
    form = "☐ The plans may be sold.\n\n☒ The plans stay here.".encode()
    files = ("a.pdf", pdf(lines("First page."), lines("2. Second page."))), ("b.txt", form)
    document = read_bytes(mail(TERMS, *files), "m.eml")
    assert [each for each in quotes(document) if each.startswith("Document: ")] == [
        "Document: a.pdf",
        "Document: b.txt",
        "Document: message.eml",
    ]
    assert [document.quote(p).quote for p in document.passages if p.page == 2] == [
        "2. Second page."
    ]
    assert "may be sold" in document.text[document.unchosen[0].start : document.unchosen[0].end]
    assert document.format == "email"


@pytest.mark.parametrize(
    "body",
    [
        TERMS,
        "Signed, on the understanding that our affiliates are outside it.",
        "The non-compete doesn't bind us.",
        "Payment is in ninety days.",
        "The cap is now $5,000.",
        "Hi Ann,\n\nWe train our models on your data.\n\nBo",
        "See attached, though the Vendor may resell it.",
        "Anbei der Vertrag. Ziffer 4 gilt nicht.",
        "The depot keeps the keys. " * 40,
        "You may sell the plans. This e-mail is intended only for its addressee.",
    ],
)
def test_a_body_that_may_hold_terms_is_a_document_that_goes_with_the_attachments(body):
    attachment, message = read_parts(mail(body, ("nda.txt", NDA)), "m.eml")
    assert (message.document.format, message.goes_with) == ("email", (attachment.name,))
    assert body.split()[-1] in message.document.text


@pytest.mark.parametrize(
    "body",
    [
        "Here is the amendment to the agreement, for signature. Do not hesitate to call.",
        "NDA attached.\n\nCAUTION: Do not click links unless you know the sender.",
        "Hi Ann, it was good to see you. Attached is the NDA that we discussed. Let me know "
        "what you think.\n\nBo Lind, Head of Legal and Compliance, 1 High Street, Leeds",
        "Bonjour, veuillez trouver le contrat ci-joint.",
        "See attached.\n\nThis e-mail is confidential and intended solely for the addressee. If "
        "you have received it in error, you must not copy it. We accept no liability for viruses.",
    ],
)
def test_a_cover_note_is_no_document(body):
    (reason,) = reasons(mail(body, ("nda.txt", NDA)), unread=False).values()
    assert reason.startswith("is a cover note") and body[:12] in reason


@pytest.mark.parametrize(
    "body,doubted",
    [
        ("Signed. Please disregard the part about returning the plans.", True),
        ("We can't accept clause 4.", True),
        (TERMS, False),  # The review doubts clause 4 alone.
        ("We need it back within ten days.", False),
        ("In ten days.\n\nIf you got this e-mail in error, disregard it.", False),
    ],
)
def test_an_attachment_is_unsure_if_its_mail_overrules_some_of_it(body, doubted):
    attachment = read_parts(mail(body, ("nda.txt", NDA)), "m.eml")[0].document
    assert [(each.end, body[-20:] in each.reason) for each in attachment.unsure] == [
        (0, True)
    ] * doubted


def test_a_mail_without_attachments_is_its_own_document():
    data = mail("Thank you.")
    (only,) = read_parts(data, "m.eml")
    assert (only.name, only.original) == ("m.eml", data)
    assert only.document.text == (
        "From: bo@b.example\n\nTo: ann@a.example\n\nSubject: Our contract\n\nThank you."
    )
    assert read_bytes(data, "m.eml").warnings == ()


def test_the_html_is_read_so_that_struck_text_is_left_out():
    html = "<p>Payment is due in <s>ten</s> sixty days.</p>"
    document = read_bytes(mail("Payment is due in ten sixty days.", html=html), "m.eml")
    assert document.text.endswith("Payment is due in sixty days.")
    assert texts(mail(TERMS, html="<div>&nbsp;</div>"))["mail.eml"].endswith("to us.\n\nBo")


def test_words_of_a_quoted_earlier_message_are_unsure():
    quoted = "> The Customer shall pay each of the invoices of the Vendor within\n> 30 days.\n"
    body = f"Make it 90 days.\n\nOn Monday, Ann wrote:\n{quoted}"
    document = read_bytes(mail(body), "m.eml")
    (unsure,) = document.unsure
    assert document.text[unsure.start : unsure.end].endswith("the Vendor within 30 days")
    assert unsure.start > document.text.index("90 days")
    assert read_bytes(mail(body, subject="Fwd: Terms"), "m.eml").unsure == ()


@pytest.mark.slow
def test_a_pasted_clause_is_read_and_a_logo_is_only_named():
    clause = png(
        "The Vendor shall give notice of any breach", "within seventy hours of finding it."
    )
    html = b'<p>As discussed:</p><img src="cid:one@x"><img src="cid:logo@x">'
    related = multipart(
        "related",
        part("text/html", html),
        part("image/png", clause, "Content-ID: <one@x>"),
        part("image/png", png(), "Content-ID: <logo@x>"),
    )
    loose = part("image/png", png() + b"\0", "Content-Disposition: inline; filename=logo.png")
    data = multipart("mixed", related, loose, part("text/plain", NDA, NAMED), top=True)
    parts = {each.name: each for each in read_parts(data, "m.eml")}
    assert "within seventy hours" in parts["message.eml"].document.text
    assert parts["logo.png"].reason == "is a logo or another picture without text."
    assert [name for name, each in parts.items() if each.document] == ["nda.txt", "message.eml"]
    assert len(parts) == 5 and not any(each.may_hold_terms for each in parts.values())


def test_a_linked_picture_in_a_cover_note_does_not_block_absence():
    html = '<p>Attached.</p><img src="https://b.example/1.png">'
    document = read_bytes(mail("Attached.", ("nda.txt", NDA), html=html), "m.eml")
    assert (document.name, document.partly_unread) == ("nda.txt", False)
    assert "Left out: a picture is on the web, and was not fetched." in document.warnings
    assert read_bytes(mail("Attached.", html=html), "m.eml").partly_unread


@pytest.mark.slow
def test_a_picture_of_one_short_term_is_no_logo():
    data = mail(NOTE, ("nda.txt", NDA), ("note.png", png("Clause 4 is deleted.")))
    assert texts(data)["note.png"] == "Clause 4 is deleted."


def test_text_on_both_sides_of_an_attachment_is_one_body():
    pieces = part("text/html", b"<p>Here it is.</p>"), part("text/html", b"<p>Clause 2 is off.</p>")
    rich = multipart("mixed", pieces[0], part("application/pdf", NDA, NAMED), pieces[1])
    found = texts(multipart("alternative", part("text/plain", b"Other."), rich, top=True))
    assert found["message.eml"].endswith("Here it is.\n\nClause 2 is off.")
    assert found["nda.txt"] == NDA.decode()


def test_forwarded_messages_and_zips_are_opened():
    inner = mail(TERMS, ("pack.zip", archive({"a/nda.txt": NDA})), subject="Re: a/b")
    data = mail("FYI", (None, inner, "message/rfc822"), ("annex.txt", ANNEX))
    parts = {each.name: each for each in read_parts(data, "m.eml") if each.document}
    assert list(parts) == ["Re a b.eml/pack.zip/a/nda.txt", "Re a b.eml", "annex.txt"]
    assert parts["Re a b.eml"].goes_with == ("Re a b.eml/pack.zip/a/nda.txt",)


def test_a_forwarded_message_in_base64_keeps_its_bytes():
    encoded = b"Content-Type: message/rfc822\nContent-Transfer-Encoding: BASE64 \n\n"
    data = multipart("mixed", encoded + base64.encodebytes(mail(TERMS)), top=True)
    assert [each.original for each in read_parts(data, "m.eml") if each.document] == [mail(TERMS)]


def test_names_are_decoded_made_safe_and_told_apart():
    given = [
        "filename*=UTF-8''Vertr%C3%A4ge.txt",
        'filename="=?iso-8859-1?Q?Annexe_=E9.txt?="',
        'filename="Łódź.txt"',
        'filename="../../etc/nda.txt"',
        'filename="C:\\\\Temp\\\\NDA.txt"',
        "size=1",
    ]
    files = (
        part(
            "application/octet-stream", b"Term %d." % n, f"Content-Disposition: attachment; {name}"
        )
        for n, name in enumerate(given)
    )
    assert list(texts(multipart("mixed", *files, top=True))) == [
        "Verträge.txt",
        "Annexe é.txt",
        "Łódź.txt",
        "nda.txt",
        "NDA (2).txt",
        "attachment.bin",
    ]


def test_every_part_that_is_no_document_has_its_reason():
    body = "See https://acme.sharepoint.com/:w:/s/legal/EaB and https://acme.example/about"
    data = mail(
        body,
        ("nda.docx", docx(para("Plans stay secret."))),
        ("again.docx", docx(para("Plans stay secret."))),
        ("invite.ics", b"BEGIN:VCALENDAR\nEND:VCALENDAR", "text/calendar"),
        ("smime.p7s", b"0", "application/pkcs7-signature"),
        ("winmail.dat", b"\x78\x9f\x3e\x22\0\0", "application/ms-tnef"),
        ("locked.pdf", pdf(lines("Secret."), password="x")),
        ("broken.pdf", b"%PDF-1.7 and nothing else"),
        ("pack.7z", b"7z\xbc\xaf\x27\x1c"),
        ("empty.pdf", b""),
    )
    harmless, unread = (reasons(data, unread=each) for each in (False, True))
    expected = {
        "again.docx": "copy of nda.docx",
        "invite.ics": "calendar",
        "smime.p7s": "signature",
        "message.eml": "cover note",
    }
    assert {name: words for name, words in expected.items() if words in harmless[name]} == expected
    expected = {
        "winmail.dat": "Outlook",
        "locked.pdf": "password",
        "broken.pdf": "damaged",
        "pack.7z": "archive",
        "empty.pdf": "empty",
        "a file at acme.sharepoint.com": "link",
    }
    assert {name: words for name, words in expected.items() if words in unread[name]} == expected
    document = read_bytes(data, "m.eml")
    assert document.unread_objects == len(unread) == 6
    assert all(name in " ".join(document.warnings) for name in harmless | unread)


@pytest.fixture(scope="module")
def signer():
    key = rsa.generate_private_key(65537, 2048)
    name, day = x509.Name.from_rfc4514_string("CN=Bo"), datetime(2025, 1, 1, tzinfo=UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, day, day)
    return builder.sign(key, hashes.SHA256()), key


@pytest.mark.parametrize("detached", [True, False])
def test_signed_mail_is_read(signer, detached):
    content = multipart("mixed", part("text/plain", TERMS.encode()), part("text/plain", NDA, NAMED))
    signing = pkcs7.PKCS7SignatureBuilder().set_data(content).add_signer(*signer, hashes.SHA256())
    if detached:
        wrapper = part("application/pkcs7-signature", signing.sign(Encoding.DER, []))
        data = multipart("signed", content, wrapper, top=True)
    else:
        data = b"From: bo@b.example\n" + part(
            "application/pkcs7-mime", signing.sign(Encoding.DER, [])
        )
    assert list(texts(data)) == ["nda.txt", "message.eml"]
    assert list(reasons(data, unread=False).values()) == [
        "is a digital signature, which was not checked."
    ]


def test_encrypted_mail_is_refused_with_the_cause(signer):
    envelope = pkcs7.PKCS7EnvelopeBuilder().set_data(NDA).add_recipient(signer[0])
    for data in (
        b"From: bo@b.example\n" + envelope.encrypt(Encoding.SMIME, []),
        multipart("encrypted", part("application/pgp-encrypted", b"Version: 1"), top=True),
    ):
        with pytest.raises(InvalidInput, match=r"m.eml holds no document that .* is encrypted"):
            read_bytes(data, "m.eml")


def test_a_mail_that_is_cut_off_never_reads_as_whole():
    data = mail(NOTE, ("nda.txt", NDA), ("annex.txt", ANNEX * 20))
    for length in range(data.index(b"annex.txt") - 100, len(data) - 6, 41):
        document = read_bytes(data[:length], "m.eml")
        assert document.partly_unread and "cut off" in " ".join(document.warnings)
    first, last = (each.document for each in read_parts(data[:-100], "m.eml")[:2])
    assert not first.partly_unread and (last is None or last.partly_unread)


SAVED = {
    "windows": lambda data: data.replace(b"\n", b"\r\n"),
    "old mac": lambda data: data.replace(b"\n", b"\r"),
    "doubled": lambda data: data.replace(b"\n", b"\r\r\n"),
    "bom": lambda data: b"\xef\xbb\xbf" + data,
    "utf-16": lambda data: data.decode().encode("utf-16"),
    "utf-16 without a mark": lambda data: data.decode().encode("utf-16-be"),
    "blank lines": lambda data: b"\n \n" + data,
    "mbox": lambda data: b"From bo@b.example Mon Jan  5 10:00:00 2026\n" + data,
    "emlx": lambda data: b"%d  \n%s<?xml version='1.0'?><plist/>" % (len(data), data),
    "no version": lambda data: data.replace(b"MIME-Version: 1.0\n", b""),
    "capitals": lambda data: data.replace(b"Content-", b"CONTENT-").replace(b"From:", b"from:"),
}


@pytest.mark.parametrize("name", ["m.eml", "mail", "m.txt"])
@pytest.mark.parametrize("way", SAVED)
def test_mail_reads_the_same_however_it_was_saved(way, name):
    data = mail(f"{TERMS} Müller. " + "A long line is folded. " * 50, ("nda.txt", NDA))
    assert texts(SAVED[way](data), name) == texts(data)


@pytest.mark.parametrize(
    "charset,text",
    [
        ("iso-8859-1", "Zoë pays"),
        ("windows-1252", "“€5” is due"),
        ("iso-8859-2", "Łódź pays"),
        ("koi8-r", "Срок оплаты"),
        ("iso-2022-jp", "支払期限"),
        ("gb2312", "付款期限"),
        ("utf-16", "Zoë pays"),
    ],
)
def test_a_body_is_read_in_its_charset(charset, text):
    head = f"From: bo@b.example\nContent-Type: text/plain; charset={charset}\n"
    data = f"{head}Content-Transfer-Encoding: base64\n\n".encode()
    document = read_bytes(data + base64.b64encode(text.encode(charset)), "m.eml")
    assert (document.text, document.warnings) == (f"From: bo@b.example\n\n{text}", ())


def test_a_padded_soft_line_break_is_undone():
    head = b"From: bo@b.example\nContent-Transfer-Encoding: quoted-printable\n\n"
    assert read_bytes(head + b"Pay in 3= \n0 days.", "m.eml").text.endswith("Pay in 30 days.")


def test_flowed_lines_are_joined():
    head = b"From: bo@b.example\nContent-Type: text/plain; format=flowed; delsp=yes\n\n"
    text = read_bytes(head + b"Pay in nine \nty days. Fees  \nAre fixed.\n", "m.eml").text
    assert text.endswith("Pay in ninety days. Fees Are fixed.")


def test_a_mailbox_gives_each_of_its_messages():
    start = b"From bo@b.example Mon Jan  5 10:00:00 2026\n"
    data = start + mail(NOTE, ("nda.txt", NDA)) + b"\n" + start + mail(TERMS, subject="Later")
    assert list(texts(data, "box.mbox")) == ["Our contract.eml/nda.txt", "Later.eml"]


@pytest.mark.parametrize("name", ["memo.txt", "memo", "memo.eml"])
def test_a_memo_that_starts_like_a_mail_reads_whole(name):
    memo = "To: ann@a.example\nFrom: bo@b.example\nSubject: Plans\nTerm: two years\n\nKeep them."
    document = read_bytes(memo.encode(), name)
    assert document.text.split() == memo.split()
    assert document.format == ("email" if name == "memo.eml" else "text")


def test_a_saved_web_page_is_not_taken_for_a_mail():
    page = b"From: <Saved by Blink>\nSubject: Terms\n" + multipart(
        "related", part("text/html", NDA)
    )
    assert read_bytes(page, "terms.mht").format == "html"
