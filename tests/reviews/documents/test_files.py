import hashlib
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import typer
from typer.testing import CliRunner

from paraph.documents import find_documents, read_bytes, read_file
from paraph.errors import InvalidInput, NotFound
from paraph.reviews.commands.review import read
from paraph.reviews.documents import limits, reading
from paraph.reviews.documents.reading import load_file
from tests.reviews.documents.samples import lines, pdf


def test_a_file_is_named_and_hashed(tmp_path):
    data = pdf(lines("Plans are secret."))
    (tmp_path / "nda.txt").write_bytes(data)
    document = read_file(tmp_path / "nda.txt")
    assert (document.name, document.format, document.text) == (
        "nda.txt",
        "pdf",
        "Plans are secret.",
    )
    assert document.sha256 == hashlib.sha256(data).hexdigest()


def test_what_is_not_a_usable_file_is_refused_by_name(tmp_path):
    (tmp_path / "empty").touch()
    (tmp_path / "folder").mkdir()
    os.mkfifo(tmp_path / "pipe")
    with (tmp_path / "large").open("wb") as sparse:
        sparse.truncate(limits.FILE_BYTES + 1)
    for name in ("empty", "folder", "pipe", "large"):
        with pytest.raises(InvalidInput, match=f"{name} is .*{name}.*; "):
            load_file(tmp_path / name)
    with pytest.raises(NotFound, match="gone does not exist"):
        load_file(tmp_path / "gone")


def test_a_refusal_names_the_file():
    with pytest.raises(InvalidInput, match=r"^nda\.wpd is a WordPerfect file; "):
        read_bytes(b"\xffWPC Plans", "nda.wpd")


def test_a_name_is_made_safe():
    name = read_bytes(b"Plans are secret.", "caf\udce9\x1b[2J\n.t\x00xt").name
    assert name == "caf\ufffd\ufffd[2J\ufffd.t\ufffdxt"


@pytest.mark.parametrize(
    ("fault", "message"),
    [("os.kill(os.getpid(), 9)", "crashed its reader"), ("time.sleep(60)", "not read within")],
)
def test_a_parser_that_dies_or_hangs_fails_that_document_only(monkeypatch, fault, message):
    with monkeypatch.context() as patch:
        patch.setattr(reading, "_PARSER", (sys.executable, "-c", f"import os, time; {fault}"))
        if "sleep" in fault:
            patch.setattr(limits, "SECONDS", 0.2)
        with pytest.raises(InvalidInput, match=message):
            read_bytes(b"Plans are secret.", "a.txt")
    assert read_bytes(b"Plans are secret.", "b.txt").text == "Plans are secret."


def test_threads_each_get_their_own_document():
    texts = [f"Plan {number} is secret." for number in range(4)]
    with ThreadPoolExecutor(4) as pool:
        documents = pool.map(lambda text: read_bytes(pdf(lines(text)), "a.pdf"), texts)
    assert [document.text for document in documents] == texts


def test_a_script_with_no_main_guard_runs_once_and_loads_no_parser(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import sys\nfrom paraph.documents import read_bytes\n"
        "print(read_bytes(b'<p>Secret.</p>', 'a').text, {'lxml', 'pypdfium2'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert done.stdout == "Secret. set()\n"


def test_folders_are_walked_in_order_without_clutter(tmp_path):
    for name in ("b.pdf", "a/z.txt", "a/~$z.docx", ".git/config", ".~lock.b#", "Thumbs.db"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    found = find_documents([Path("missing.pdf"), tmp_path, tmp_path / "b.pdf"])
    assert found == [Path("missing.pdf"), tmp_path / "a/z.txt", tmp_path / "b.pdf"]


def test_the_command_prints_the_text_or_json(tmp_path):
    app = typer.Typer()
    app.command()(read)
    file = tmp_path / "nda.txt"
    file.write_bytes("7. Café plans are [bold]secret.".encode("cp1252"))

    plain = CliRunner().invoke(app, [str(file)])
    assert plain.stdout == "7. Café plans are [bold]secret.\n"
    assert "Windows-1252" in plain.stderr

    shown = json.loads(CliRunner().invoke(app, [str(file), "--json"]).stdout)
    assert shown["passages"] == [
        {"start": 0, "end": 31, "page": None, "clause": "7", "text": shown["text"]}
    ]
    assert len(shown["warnings"]) == 1


def fork_servers():
    children = (e for e in psutil.Process().children() if e.status() != psutil.STATUS_ZOMBIE)
    return [each for each in children if "documents.forking" in " ".join(each.cmdline())]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks its parsers")
def test_reading_goes_on_when_the_fork_server_dies():
    texts = [f"Plan {number} is secret." for number in range(3)]
    assert [read_bytes(text.encode(), "a.txt").text for text in texts] == texts
    [server] = fork_servers()
    server.kill()
    assert [read_bytes(text.encode(), "a.txt").text for text in texts] == texts
    assert fork_servers() not in ([], [server])


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks its parsers")
def test_a_forked_parser_is_capped_and_its_server_ends_with_a_killed_parent(tmp_path):
    (tmp_path / "job.py").write_text(
        "import os, resource\nfrom paraph.reviews.documents import child\n"
        "child.serve(lambda _: {'server': os.getppid(),"
        " 'cap': resource.getrlimit(resource.RLIMIT_AS)[1]})"
    )
    (tmp_path / "script.py").write_text(
        "import os\nfrom paraph.reviews.documents import capped, launching\n"
        "*_, last = (capped.run(launching.command('job'), b'', 'a') for _ in range(3))\n"
        "print(os.getpid(), *last.values(), flush=True)\nos.kill(os.getpid(), 9)"
    )
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True)
    parent, server, cap = map(int, done.stdout.split())
    assert server != parent and cap == limits.MEMORY_BYTES
    with suppress(psutil.NoSuchProcess):
        while psutil.Process(server).status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.01)
