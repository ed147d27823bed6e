"""A review through the OpenAI client against llama.cpp. It proves the wiring, not the quality.

python -m benchmarks.local_model MODEL.gguf [--server PATH_TO_LLAMA_SERVER]
"""

import argparse
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from benchmarks.harness import scratch_database
from paraph import Paraph

PLAYBOOK = """\
name: wiring
version: 1
title: Wiring
requirements:
  - id: no-reverse-engineering
    title: No reverse engineering
    statement: The recipient may not reverse engineer what it is given.
    position: required
    severity: high
  - id: return
    title: Return of information
    statement: The recipient must return or destroy what it is given.
    position: required
    severity: high
"""


@contextmanager
def llama_server(program: str, model: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [program, "--model", str(model), "--host", "127.0.0.1", "--port", str(port)]
    command += ["--jinja", "--ctx-size", "8192", "--threads", "1", "--parallel", "1"]
    command += ["--repeat-penalty", "1.2"]  # a tiny model says one sentence until it is cut off
    with tempfile.TemporaryFile("w+") as log:
        server = subprocess.Popen(command, stdout=log, stderr=log)
        try:
            while not _ready(port):
                if server.poll() is not None:
                    log.seek(0)
                    sys.exit(f"{program} ended:\n{log.read()[-2000:]}")
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.terminate()
            server.wait()


def _ready(port: int) -> bool:
    url = f"http://127.0.0.1:{port}/health"
    with suppress(OSError), build_opener(ProxyHandler({})).open(url, timeout=5):
        return True
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("--server", default="llama-server")
    options = parser.parse_args()
    with scratch_database(), llama_server(options.server, options.model) as url:
        playbook = Path(os.environ["PARAPH_HOME"], "wiring.yaml")
        playbook.write_text(PLAYBOOK)
        os.environ.update(
            PARAPH_MODELS_OPENAI_URL=url,
            PARAPH_MODELS_PROMPT_TOKENS="3000",
            PARAPH_MODELS_REPLY_TOKENS="250",
            PARAPH_MODELS_TEMPERATURE="0",
            PARAPH_MODELS_TIMEOUT_SECONDS="1800",
            PARAPH_MEMORY_EMBEDDINGS="none",
            PARAPH_REVIEW_ENTAILMENT="none",
        )
        paraph = [sys.executable, "-m", "paraph"]
        review = ["review", "examples/nda.md", "--playbook", str(playbook), "--thread", "local"]
        subprocess.run([*paraph, *review, "--model", "openai:local"], check=True)
        subprocess.run([*paraph, "transcript", "local"], check=True)
        with Paraph() as app:
            calls = app.transcripts.calls("local")
        if not calls or any(call.status != "replied" or call.usage.estimated for call in calls):
            sys.exit("A call has no reply, or no count of tokens, from the server.")
        for call in calls:
            sizes = f"{call.request.tokens} tokens estimated, {call.usage.input_tokens} counted"
            print(f"{call.number}: {sizes}: {json.dumps(call.reply.message.text[:200])}")


if __name__ == "__main__":
    main()
