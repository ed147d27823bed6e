"""With LangChain's tracing on, a review stays at home, and other runs say where they go."""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.conftest import ROOT

# LangSmith reads its variables once, so each case needs a process of its own.
PROGRAM = """
import json, sys
from langchain_core.tracers.langchain import wait_for_all_tracers
from paraph.testing.models import ScriptedModel
from paraph import Paraph
from tests.support.graphs import filing, start

with Paraph([filing()]) as app:
    if sys.argv[1] == "own":
        run = start(app)
    else:
        model = ScriptedModel("no") if sys.argv[1] == "chat" else None
        run = app.reviews.start("examples/nda.md", thread_id="t", model=model)
        if model:
            app.transcripts.resend("t", 1, actor="ann", model=model)
        app.replay("t")
    told = [event.content["to"] for event in app.events("t") if event.kind == "run.traced"]
    print(json.dumps([run.status, told, app.audit.verify("t").ok]))
wait_for_all_tracers()
"""


@pytest.fixture
def traced(database_url):
    """Runs the program. Gives whether anything was posted, and where the record says it went."""
    posts = []

    class Collector(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("content-length", "2")
            self.end_headers()
            self.wfile.write(b"{}")

        def do_POST(self):
            posts.append(self.rfile.read(int(self.headers.get("content-length", 0))))
            self.do_GET()

        do_PATCH = do_POST

        def log_message(self, *_):
            pass

    def run(what, **variables):
        mock = {"LANGSMITH_ENDPOINT": url, "LANGSMITH_API_KEY": "k", "LANGSMITH_PROJECT": "p"}
        done = subprocess.run(
            [sys.executable, "-c", PROGRAM, what],
            env=os.environ | mock | variables,
            cwd=ROOT,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        status, told, verifies = json.loads(done.stdout)
        assert (status, verifies) == ("waiting", True)
        return bool(posts), [each.replace(url, "mock") for to in told for each in to]

    with ThreadingHTTPServer(("127.0.0.1", 0), Collector) as server:
        url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield run
        server.shutdown()


@pytest.mark.parametrize(
    ("reviewer", "variable"), [("built-in", "LANGCHAIN_TRACING"), ("chat", "LANGSMITH_TRACING")]
)
def test_a_review_is_not_traced(traced, reviewer, variable):
    assert traced(reviewer, **{variable: "true"}) == (False, [])


def test_a_setting_lets_a_review_be_traced(traced):
    found = traced("built-in", LANGSMITH_TRACING="true", PARAPH_REVIEW_TRACING="true")
    assert found == (True, ["mock (project p)"])


def test_a_users_workflow_is_traced_and_its_record_says_where(traced):
    assert traced("own", LANGSMITH_TRACING="true") == (True, ["mock (project p)"])
