"""Makes a stored run whose nodes ask models. It must run on the first release's code, with
that release's dependencies installed:

    git archive --prefix=first/ 1c556c0 | tar x -C FOLDER
    cp tests/models/server.py FOLDER/first/tests/models/
    PYTHONPATH=FOLDER/first python tests/released/models-1/generate.py

Its output stands for users' data, so it is the code that must give way.
"""

import gzip
import os
import runpy
import tempfile
from pathlib import Path
from unittest import mock

import psycopg

import paraph
from paraph.models import model
from paraph.testing.databases import Server
from tests.models.server import ScriptedServer

HERE = Path(__file__).resolve().parent
RELEASE = Path(paraph.__file__).parents[1]


def main():
    assert (RELEASE / "paraph" / "reviewers").is_dir(), "This is not the first release's code."
    dump = runpy.run_path(str(RELEASE / "tests/released/format-1/generate.py"))["dump"]
    user, build = runpy.run_path(str(HERE / "prompted.py")), model._build
    with (
        Server() as server,
        server.database() as database,
        tempfile.TemporaryDirectory() as home,
        ScriptedServer(*user["COUNTING"], *user["DRAFTING"]) as provider,
        mock.patch("tests.models.server._void_signature", return_value=None),
        mock.patch.object(model, "_build", lambda *it: build(*it[:2], provider.url, *it[3:])),
        mock.patch("socket.gethostname", return_value="example"),
    ):
        os.environ |= user["ENVIRONMENT"] | {"PARAPH_HOME": home}
        with paraph.Paraph([user["workflow"]], database_url=database.url) as app:
            run = app.start("campaign", {"topic": "fund"}, thread_id="t", actor="sam")
            assert run.status == "waiting", run.error
        with psycopg.connect(database.url) as connection:
            rows = "\n".join(dump(connection))
        assert home not in rows and str(RELEASE) not in rows and str(HERE) not in rows
        (HERE / "database.sql.gz").write_bytes(gzip.compress(rows.encode(), mtime=0))


if __name__ == "__main__":
    main()
