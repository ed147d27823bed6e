"""Finding and installing Tesseract, and the time that the parser allows it."""

import logging
import subprocess
import sys
import time

import psutil
import pytest
from PIL import Image

from paraph import conda_forge
from paraph.documents import read_bytes
from paraph.errors import InvalidInput, Unavailable
from paraph.locks import wait_until
from paraph.reviews.documents import capped, limits
from paraph.reviews.documents.ocr import program
from tests.reviews.documents.samples import lines, pdf
from tests.reviews.documents.scanning import pasted, scan_pdf
from tests.reviews.documents.test_scans import AFTER, BEFORE, TERMS, scrawl, slip, typeset


@pytest.fixture
def bare(tmp_path, monkeypatch):
    """A machine with no Tesseract."""
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(program, "_failure", None)


@pytest.fixture
def downloads(bare, monkeypatch):
    """The downloads that were tried. Each fails."""
    tried = []

    def offline(specs, *_):
        tried.append(specs)
        raise Unavailable("no network")

    monkeypatch.setattr(conda_forge, "_download", offline)
    return tried


def test_without_tesseract_scans_stay_unread_and_a_batch_tries_one_download(downloads):
    with pytest.raises(InvalidInput, match=r"scan.pdf has no .*no network.*install Tesseract"):
        read_bytes(scan_pdf([slip()]), "scan.pdf")
    mixed = read_bytes(pasted(pdf(lines(BEFORE, AFTER), ""), slip(), page=1, y=400), "mixed.pdf")
    assert mixed.unread_pages == (2,) and "no network" in mixed.warnings[0]
    assert len(downloads) == 1


def test_a_logo_a_signature_and_a_blank_sheet_cost_no_download(downloads):
    logo = typeset(lines("Larch & Rowan Holdings", size=18), (60, 125, 300, 165))
    file = pasted(pasted(pdf(lines(BEFORE, AFTER), ""), logo, 72, 690), scrawl(), 72, 300)
    file = pasted(file, Image.new("L", (1700, 2200), 240), page=1)
    assert read_bytes(file, "signed.pdf").warnings == ()
    assert downloads == []


@pytest.mark.parametrize(
    ("version", "languages", "used"),
    [("5.3.0", "eng osd", True), ("5.3.0", "deu osd", False), ("3.05", "eng", False)],
)
def test_the_machines_own_is_used_if_it_will_do(downloads, tmp_path, version, languages, used):
    (own := tmp_path / "bin/tesseract").parent.mkdir()
    own.write_text(f"#!/bin/sh\n[ $1 = --version ] && echo tesseract {version} || echo {languages}")
    own.chmod(0o755)
    if used:
        assert program.tesseract() == (str(own),)
    else:
        with pytest.raises(program.NoTesseract):
            program.tesseract()
    assert len(downloads) == (not used)


def test_progress_is_logged_or_handed_to_the_caller(caplog):
    scan, places = scan_pdf([slip(), slip()]), []
    read_bytes(scan, "scan.pdf", progress=places.append)
    assert places == ["page 1 of 2", "page 2 of 2"]
    with caplog.at_level(logging.INFO, "paraph"):
        read_bytes(scan, "scan.pdf")
    assert caplog.messages[-1] == "Recognising the text of scan.pdf: page 2 of 2"


def job(body):
    serve = "import subprocess, sys, time; from paraph.reviews.documents import child\n"
    return [sys.executable, "-c", f"{serve}def job(_):\n {body}\nchild.serve(job)"]


def test_each_recognised_page_renews_the_time(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", 3)
    pages = job("return {'pages': [child.begin_recognising('') or time.sleep(1) for _ in '1234']}")
    assert len(capped.run(pages, b"", "long.pdf")["pages"]) == 4


def test_a_hung_page_is_ended_with_the_program_that_reads_it(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", 3)
    hung = job("p = subprocess.Popen(['sleep', '60']); child.begin_recognising(p.pid); p.wait()")
    started, begun = [], time.monotonic()
    with pytest.raises(InvalidInput, match="not read within 3 seconds"):
        capped.run(hung, b"", "hung.pdf", lambda pid: started.append(psutil.Process(pid)))
    assert time.monotonic() - begun < 30

    def has_ended():
        try:
            return started[0].status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert wait_until(has_ended, 5)


READ = """
import logging, sys
from concurrent.futures import ThreadPoolExecutor
from paraph.documents import read_file
logging.basicConfig(level="INFO", stream=sys.stdout)
for document in ThreadPoolExecutor().map(read_file, [sys.argv[1]] * 2):
    print(document.text)
"""


@pytest.mark.slow
def test_threads_and_processes_that_race_install_tesseract_once(bare, tmp_path):
    (file := tmp_path / "scan.pdf").write_bytes(scan_pdf([slip()]))
    command = [sys.executable, "-c", READ, file]
    racers = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    said = "".join(racer.communicate()[0] for racer in racers)
    assert said.count("Installing Tesseract") == 1
    assert said.count(TERMS[0]) == 4
