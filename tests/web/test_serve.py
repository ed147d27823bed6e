"""`paraph serve`, `paraph users` and `paraph tokens`, as processes."""

import json
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from paraph import Paraph
from paraph.toolkit.pages.callers import sessions_of
from tests.web.access import NDA


@pytest.mark.slow
def test_the_first_start_lets_one_user_in_reviews_and_stops_cleanly(command):
    arguments = [sys.executable, "-m", "paraph", "serve", "--port", "0", "--as", "ada", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(arguments, **pipes) as process:
        try:
            started = json.loads(process.stdout.readline())
            assert started["listening"].startswith("http://127.0.0.1:")
            link = started["sign_in_link"].partition("token=")[2]
            with Paraph() as app:
                assert sessions_of(app).identify("link", link).user.has("admin")
            command("users", "add", "sam", "--role", "submitter", "--as", "ada")
            token = json.loads(command("tokens", "create", "sam", "--as", "ada", "--json").stdout)
            headers = {"Authorization": f"Bearer {token['token']}"}
            with httpx.Client(
                base_url=started["url"], headers=headers, trust_env=False, timeout=60
            ) as sam:
                sam.get(started["sign_in_link"])
                run = sam.post("/api/v1/documents", files={"file": ("nda.md", NDA)})
                with sam.stream("GET", f"{run.headers['location']}/events/stream") as stream:
                    lines = stream.iter_lines()
                    assert 'data: {"status":"waiting"}' in lines
                    process.send_signal(signal.SIGTERM)
                    assert not any(lines)
            log = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert process.returncode == 0
    assert {json.loads(line)["level"] for line in log.splitlines()} == {"info"}
    assert link not in log and token["token"] not in log


@pytest.mark.slow
def test_a_port_in_use_is_reported_and_makes_no_user(command, open_app):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = command("serve", "--no-worker", "--port", taken.getsockname()[1], code=2)
    assert "Choose another with --host or --port" in done.stderr
    assert open_app().accounts.users() == []
