"""Zip files, and the limits on every parcel."""

import io
import struct
import zipfile

import pytest

from paraph import InvalidInput
from paraph.documents import read_bytes, read_parts
from paraph.reviews.documents import limits
from tests.reviews.documents.parcels.mails import ANNEX, NDA, NOTE, TERMS, mail, reasons, texts
from tests.reviews.documents.samples import archive, docx, para


def patched(data, offset, layout, value):
    """Change a field of the last file's entry in the directory."""
    changed = bytearray(data)
    struct.pack_into(layout, changed, data.rindex(b"PK\x01\x02") + offset, value)
    return bytes(changed)


def test_folders_are_read_in_order_and_clutter_is_only_named():
    clutter = ["__MACOSX/._nda.docx", "deal/.DS_Store", "deal/~$nda.docx", "Thumbs.db"]
    files = {"deal/": "", "deal/nda.docx": docx(para("Plans.")), "deal/annex.txt": ANNEX}
    data = archive(files | dict.fromkeys(clutter, b"\0\1"))
    assert list(texts(data, "a.zip")) == ["deal/annex.txt", "deal/nda.docx"]
    assert sorted(reasons(data, "a.zip", unread=False)) == sorted(clutter)
    document = read_bytes(data, "a.zip")
    assert (document.format, document.partly_unread) == ("zip", False)
    assert all(name in document.warnings[-1] for name in clutter)


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_names_are_labels_that_differ():
    names = ["../../up.txt", "C:\\deal\\a.txt", "/deal/a.txt", "x\x1b[2J.txt", "X.txt", "YY.txt"]
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as zipped:
        for number, name in enumerate([*names, "../../up.txt"]):
            zipped.writestr(zipfile.ZipInfo(name), f"Term {number}.")
    data = buffer.getvalue().replace(b"X.txt", "ü.txt".encode("cp437"))
    found = texts(data.replace(b"YY.txt", "é.txt".encode()), "a.zip")
    assert set(found) == {
        *("up.txt", "up (2).txt", "deal/a.txt", "deal/a (2).txt", "x.txt", "ü.txt", "é.txt")
    }
    assert len(set(found.values())) == 7


def test_a_mails_terms_go_with_an_attachment_that_another_mail_has_too():
    mails = {"1.eml": mail(NOTE, ("nda.txt", NDA)), "2.eml": mail(TERMS, ("signed.txt", NDA))}
    assert read_parts(archive(mails), "a.zip")[-1].goes_with == ("1.eml/nda.txt",)


@pytest.mark.parametrize(
    "change,reason",
    [
        ((8, "<H", 1), "locked"),
        ((10, "<H", 9), "rare method"),
        ((16, "<I", 0), "damaged"),
        ((24, "<I", 10), "damaged"),  # It holds more than it claims.
        ((38, "<I", 0o120777 << 16), "link"),
    ],
)
def test_a_file_that_cannot_be_unpacked_is_named_and_blocks_absence(change, reason):
    data = patched(archive({"a.txt": NDA, "b.txt": ANNEX}), *change)
    assert reason in reasons(data, "a.zip", unread=True)["b.txt"]
    document = read_bytes(data, "a.zip")
    assert (document.text, document.partly_unread) == (NDA.decode(), True)


@pytest.mark.parametrize(
    "data,message",
    [
        (patched(archive({"a.txt": NDA}), 8, "<H", 1), "holds no document.*a.txt is locked"),
        (archive({"Thumbs.db": "1"}), "holds no document.*clutter"),
        (archive({}), "is an empty zip"),
        (archive({"a.txt": NDA})[:-30], "is a damaged"),
    ],
    ids=["locked", "clutter", "empty", "cut off"],
)
def test_a_zip_without_a_document_is_refused_with_the_cause(data, message):
    with pytest.raises(InvalidInput, match=f"^a.zip {message}"):
        read_bytes(data, "a.zip")


def test_the_limits_hold_for_all_that_is_inside(monkeypatch):
    def refused(data, message):
        with pytest.raises(InvalidInput, match=f"^a.zip .*{message}"):
            read_bytes(data, "a.zip")

    nested = archive({"nda.txt": NDA})
    for level in range(limits.NESTING):
        nested = archive({"in": nested}) if level % 2 else mail(NOTE, ("in", nested))
    assert read_bytes(nested, "a.zip").text == NDA.decode()
    refused(archive({"in": nested}), "nested more than 8 deep")
    halves = {half: archive({f"{half}{n}": "Term." for n in range(101)}) for half in "ab"}
    refused(archive(halves), "too many files")
    refused(archive({f"__MACOSX/{n}": "" for n in range(1001)}), "too many parts")
    refused(mail(NOTE, *((f"{n}", b"Term.") for n in range(201))), "too many files")
    refused(patched(archive({"a": NDA}), 24, "<I", 2**31), "250 MB unpacked")
    monkeypatch.setattr(limits, "PARCEL_BYTES", limits.MEGABYTE)
    refused(archive({n: archive({n: n * 600_000}) for n in "ab"}), "1 MB unpacked")
    monkeypatch.setattr(limits, "PARCEL_CHARACTERS", 60)
    refused(archive({"a": NDA, "b": ANNEX}), "too much text")
    monkeypatch.setattr(limits, "SECONDS", 0)
    refused(archive({"a.pdf": b"%PDF-1.7"}), "cannot be read in time")
