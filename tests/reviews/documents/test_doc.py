"""An old .doc is converted by LibreOffice, which must fetch nothing and leave nothing behind."""

import io
import os
import subprocess
import sys
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer

import psutil
import pytest

from paraph.documents import read_bytes
from paraph.reviews.documents import limits
from paraph.reviews.documents.doc import reader
from paraph.reviews.documents.extraction import Unreadable
from tests.reviews.documents.office_samples import doubted, fodt, printed, texts
from tests.reviews.documents.samples import archive, read
from tests.reviews.documents.test_odt import STYLES, frame, mark, p, span, table

FORM = fodt(
    p(f"Notice is {span('struck', 'ten ')}six days.")
    + p(mark("FORMCHECKBOX", ("Checkbox_Checked", "true")) + "Audits")
    + table(["Question", "Yes", "No"], ["Is it encrypted?", "", "X"])
    + p("End."),
    STYLES,
)
READING = [
    "Notice is six days.",
    "☒ Audits",
    "Question | Yes | No",
    "Is it encrypted? | No: X",
    "End.",
]
WORD_97_HEADER = b"\xec\xa5\x01\x01"


@pytest.fixture(scope="module")
def saved_as(tmp_path_factory):
    if (program := reader.find_libreoffice()) is None:
        pytest.skip("LibreOffice is not installed")
    folder = tmp_path_factory.mktemp("libreoffice")

    def save(data, suffix):
        (folder / "source").write_bytes(data)
        (folder / f"source.{suffix}").unlink(missing_ok=True)
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        task = ["--headless", "--convert-to", suffix, "--outdir", folder, folder / "source"]
        subprocess.run([program, profile, *task], check=True, capture_output=True, timeout=120)
        return (folder / f"source.{suffix}").read_bytes()

    return save


@pytest.fixture(scope="module")
def doc(saved_as):
    return saved_as(FORM, "doc")


@pytest.fixture
def hanging_libreoffice(tmp_path, monkeypatch):
    """A launcher whose child never ends. It gives the file to which that child's id is written."""
    (tmp_path / "soffice").write_text(f"#!/bin/sh\nsleep 100 &\necho $! > {tmp_path}/pid\nwait\n")
    (tmp_path / "soffice").chmod(0o755)
    (tmp_path / "scratch").mkdir()
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))
    return tmp_path / "pid"


def soon(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def assert_nothing_is_left(pid_file):
    def has_ended():
        try:
            return psutil.Process(int(pid_file.read_text())).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    soon(has_ended)
    soon(lambda: not any((pid_file.parent / "scratch").iterdir()))


def test_two_files_are_read_at_once_under_the_caps(doc):
    with ThreadPoolExecutor() as pool:
        for document in pool.map(read_bytes, [doc, doc], ["a.doc", "b.doc"]):
            assert (document.format, texts(document), document.unsure) == ("doc", READING, ())


def test_the_odt_that_libreoffice_writes_reads_the_same(saved_as):
    assert texts(read(saved_as(FORM, "odt"))) == READING


def test_without_libreoffice_the_refusal_says_what_to_do(doc, monkeypatch):
    monkeypatch.setattr(reader, "find_libreoffice", lambda: None)
    with pytest.raises(Unreadable, match=r"LibreOffice Writer is installed; install it, or save"):
        read(doc)


def test_a_locked_file_says_so(doc):
    locked = bytearray(doc)
    locked[doc.index(WORD_97_HEADER) + 11] |= 1
    with pytest.raises(Unreadable, match="locked with a password"):
        read(bytes(locked))


@pytest.mark.slow
def test_a_damaged_file_is_not_read_as_plain_text(doc):
    with pytest.raises(Unreadable, match="could not convert"):
        read(doc.replace(WORD_97_HEADER, b"\0\0\xff\xff"))


@pytest.mark.slow
def test_a_last_table_is_kept_or_is_a_doubt(saved_as):
    with zipfile.ZipFile(
        io.BytesIO(saved_as(fodt(p("Terms") + table(["Notice", "Six days"])), "docx"))
    ) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    body = parts["word/document.xml"]
    parts["word/document.xml"] = body[: body.index(b"</w:tbl>")] + b"</w:tbl></w:body></w:document>"
    document = read(saved_as(archive(parts), "doc"))
    assert "Notice | Six days" in texts(document) or doubted(document) == [""]


@pytest.mark.slow
def test_a_linked_picture_is_not_fetched(saved_as):
    requests = []

    class Recorder(BaseHTTPRequestHandler):
        def parse_request(self):
            requests.append(self.raw_requestline)
            return False

    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        link = f"http://127.0.0.1:{server.server_port}/clause.png"
        data = saved_as(fodt(p("Terms." + frame(f'<draw:image xlink:href="{link}"/>'))), "doc")
        assert link.encode() in data or link.encode("utf-16-le") in data
        requests.clear()
        document = read(data)
        server.shutdown()
    assert (document.text, requests) == ("Terms.", [])
    assert document.partly_unread


@pytest.mark.slow
def test_a_linked_file_on_this_machine_is_not_read(saved_as, tmp_path):
    (private := tmp_path / "private.png").write_bytes(printed("This belongs to someone else."))
    linked = frame(f'<draw:image xlink:href="{private.as_uri()}"/>')
    document = read(saved_as(fodt(p("Terms." + linked)), "doc"))
    assert (document.text, document.partly_unread) == ("Terms.", True)


def test_a_conversion_that_hangs_is_ended(doc, hanging_libreoffice, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", 2)
    with pytest.raises(Unreadable, match="not converted by LibreOffice within"):
        read(doc)
    assert_nothing_is_left(hanging_libreoffice)


def test_libreoffice_ends_with_a_parser_that_is_killed(doc, hanging_libreoffice):
    command = [sys.executable, "-m", "paraph.reviews.documents.parser", ".doc"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as parser:
        parser.stdin.write(doc)
        parser.stdin.close()
        soon(lambda: hanging_libreoffice.exists() and hanging_libreoffice.read_text())
        parser.kill()
    assert_nothing_is_left(hanging_libreoffice)
