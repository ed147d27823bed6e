"""Makes the stored reviews by the built-in playbooks. It must run on the first release's code:

    git archive --prefix=first/ 1c556c0 | tar x -C FOLDER
    PYTHONPATH=FOLDER/first python tests/released/reviews-1/generate.py

Its output stands for users' data, so it is the code that must give way.
"""

import gzip
import os
import runpy
import tempfile
from pathlib import Path
from unittest import mock

import calls
import psycopg

import paraph
from paraph.testing.databases import Server

RELEASE = Path(paraph.__file__).parents[1]


def main():
    assert (RELEASE / "paraph" / "reviewers").is_dir(), "This is not the first release's code."
    dump = runpy.run_path(str(RELEASE / "tests/released/format-1/generate.py"))["dump"]
    with Server() as server, server.database() as database, tempfile.TemporaryDirectory() as home:
        os.environ |= {"PARAPH_HOME": home, "PARAPH_MEMORY_EMBEDDINGS": "none"}
        with (
            mock.patch("socket.gethostname", return_value="example"),
            paraph.Paraph(database_url=database.url) as app,
        ):
            for thread in calls.PLAYBOOKS:
                calls.start(app, thread, detach=thread == "dpa")
            with psycopg.connect(database.url) as connection:
                rows = "\n".join(dump(connection))
            rows = rows.replace(calls.nda_weights("paraph.reviewers"), calls.NDA_WEIGHTS)
            assert home not in rows and str(RELEASE) not in rows
            (calls.HERE / "database.sql.gz").write_bytes(gzip.compress(rows.encode(), mtime=0))


if __name__ == "__main__":
    main()
