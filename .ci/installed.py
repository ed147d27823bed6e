"""Installs Paraph away from its checkout, then tries a review, a worker and the web app.

python .ci/installed.py dist/paraph-*.whl
python .ci/installed.py git+file://$PWD
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
import venv
from contextlib import contextmanager
from pathlib import Path
from urllib.request import Request, urlopen

ROOT = Path(__file__).resolve().parents[1]
PARAPH = "venv/bin/paraph"


def paraph(*args, code=0):
    done = subprocess.run([PARAPH, *map(str, args)], capture_output=True, text=True)
    assert done.returncode == code, (args, done.stdout, done.stderr)
    return json.loads(done.stdout) if "--json" in args else done.stdout + done.stderr


@contextmanager
def running(*args):
    with subprocess.Popen([PARAPH, *args], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()
    assert process.returncode == 0, args


def review_by_a_worker(nda):
    thread = paraph("review", nda, "--detach", "--thread", "detached", "--json")["thread_id"]
    deadline = time.monotonic() + 120
    with running("worker"):
        while (status := paraph("show", thread, "--json")["status"]) != "waiting":
            assert status != "failed" and time.monotonic() < deadline, status


def sign_and_check(nda):
    review = paraph("review", nda, "--json")
    assert any(finding["outcome"] == "breached" for finding in review["findings"])
    paraph("reject", review["thread_id"], "--comment", "Too one-sided.", "--as", "officer")
    assert list(Path("home").glob("reports/**/*.html"))
    assert "identical" in paraph("replay", review["thread_id"]).lower()
    paraph("export", review["thread_id"], "-o", "pack.zip")
    paraph("audit", "verify")


def serve():
    with running("serve", "--port", "0", "--as", "officer", "--json") as server:
        url = json.loads(server.stdout.readline())["url"]
        with urlopen(url) as page:
            assets = re.findall(r'"(/static/[^"]+)"', page.read().decode())
        assert assets
        for path in ["/healthz", *assets]:
            urlopen(url + path).close()
        token = paraph("tokens", "create", "officer", "--as", "officer", "--json")["token"]
        request = Request(f"{url}/api/v1/gates", headers={"Authorization": f"Bearer {token}"})
        with urlopen(request) as reply:
            assert "detached" in reply.read().decode()


def main(source):
    source = source if "://" in source else Path(source).resolve()
    nda = ROOT / "examples" / "nda.md"
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in [name for name in os.environ if name.startswith("PARAPH_")]:
            del os.environ[name]
        os.environ |= {"PARAPH_HOME": f"{folder}/home", "PARAPH_MEMORY_EMBEDDINGS": "none"}
        venv.create("venv", with_pip=True)
        pins = ["--constraint", ROOT / "constraints.txt"]
        subprocess.run(["venv/bin/pip", "install", "--quiet", *pins, source], check=True)
        try:
            assert "paraph[ollama]" in paraph("review", nda, "--model", "ollama:any", code=2)
            review_by_a_worker(nda)
            sign_and_check(nda)
            serve()
        finally:
            paraph("db", "stop")
    print(f"Paraph works when installed from {source}")


if __name__ == "__main__":
    main(*sys.argv[1:])
