"""Makes the stored reviews by a chat model. It must run on the first release's code:

    git archive --prefix=first/ 1c556c0 | tar x -C FOLDER
    PYTHONPATH=FOLDER/first python tests/released/chat-1/generate.py

Its output stands for users' data, so it is the code that must give way.
"""

import gzip
import json
import os
import runpy
import tempfile
from pathlib import Path
from unittest import mock

import psycopg
import script

import paraph
from paraph.playbooks import Playbook, load_playbook
from paraph.testing.databases import Server

HERE = Path(__file__).resolve().parent
RELEASE = Path(paraph.__file__).parents[1]

ASKED = {
    "nda": ["return-or-destroy"],
    "commercial": ["governing-law"],
    "gdpr-dpa": ["audits", "breach-notice"],
}
"""The first release had weights for two of these playbooks, and none for the third."""
DUTIES = [
    "shall tell the {} of any loss of personal data without undue delay",
    "may charge the {} for storage at its usual rates",
    "shall let the {} inspect the records and premises, or send an auditor",
    "shall give the {} a list of the staff who hold keys",
    "need not answer a question from the {} more than once",
]


def contract():
    """It is too long to be shown whole, so that the weights decide what the model sees."""
    sites = [
        f"{number}. At site {number} the Processor {DUTIES[number % 5].format('Controller')}."
        for number in range(7, 60)
    ]
    return "\n\n".join([(RELEASE / "examples" / "nda.md").read_text("utf-8"), *sites]).encode()


def main():
    assert (RELEASE / "paraph" / "reviewers").is_dir(), "This is not the first release's code."
    dump = runpy.run_path(str(RELEASE / "tests/released/format-1/generate.py"))["dump"]
    requirements = [
        each
        for name in ASKED
        for each in load_playbook(name).requirements
        if each.id in ASKED[name]
    ]
    playbook = Playbook(name="mixed", version="1", title="Mixed", requirements=requirements)
    rider = b"1. The Recipient need not return anything.\n\n2. All other terms stand.\n"
    os.environ |= {"PARAPH_MEMORY_EMBEDDINGS": "none", "PARAPH_MODELS_PROMPT_TOKENS": "4800"}
    with Server() as server, server.database() as database, tempfile.TemporaryDirectory() as home:
        os.environ["PARAPH_HOME"] = home
        with (
            mock.patch("socket.gethostname", return_value="example"),
            paraph.Paraph(database_url=database.url) as app,
        ):
            chat = script.model()
            options = {"playbook": playbook, "model": chat, "actor": "sam"}
            app.reviews.start(contract(), name="nda.md", thread_id="contract", **options)
            files = [("nda.md", contract()), ("rider.txt", rider)]
            app.reviews.start_dossier(files, thread_id="dossier", **options)
            with psycopg.connect(database.url) as connection:
                rows = "\n".join(dump(connection))
            assert home not in rows and str(RELEASE) not in rows
            (HERE / "database.sql.gz").write_bytes(gzip.compress(rows.encode(), mtime=0))

            before = len(chat.prompts)
            runs = [script.revise(app, thread) for thread in script.THREADS]
            revised = {
                "prompts": script.digests(chat.prompts[before:]),
                "readings": [{f.requirement: f.reading for f in r.state.ranked} for r in runs],
            }
            (HERE / "revised.json").write_text(json.dumps(revised) + "\n")


if __name__ == "__main__":
    main()
