"""Makes the stored database of format 1: `python tests/released/format-1/generate.py`.

Run it only until format 1 is released. From then on its output stands for users' data, and it is
the code that must give way.
"""

import graphlib
import hashlib
import json
import os
import runpy
import shutil
import tempfile
from contextlib import chdir
from pathlib import Path
from unittest import mock
from zipfile import ZipFile

import psycopg
from psycopg import sql

from paraph import Paraph
from paraph.documents import from_text
from paraph.playbooks import load_playbook
from paraph.reviewers.fitting import fit
from paraph.reviewers.labelled import Label, Labelled
from paraph.reviews import Correction
from paraph.settings import load_settings
from paraph.testing.crashes import crash_at
from paraph.testing.databases import Server

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
STORED = HERE / "stored"

NDA = (ROOT / "examples" / "nda.md").read_text("utf-8")
PLAYBOOK = load_playbook(str(HERE / "playbook.yaml"))
CLAUSES = {"return": "5.2 ", "archive": "5.3 "}
"""Those that the weights learn. The playbook's third requirement is left to a person."""


def frozen_workflows():
    """Copies of the examples, less their demonstrations. The examples are free to change."""
    for name in ("loan", "sign_offs"):
        source = (ROOT / "examples" / f"{name}.py").read_text("utf-8")
        code = source.split('"""', 2)[2].partition("\n\nif __name__")[0]
        heading = f'"""examples/{name}.py as it was when these runs began."""'
        (STORED / f"{name}.py").write_text(heading + code.replace("Paraph, ", ""), "utf-8")
        yield runpy.run_path(str(STORED / f"{name}.py"))["workflow"]


def small_weights():
    """Fitted on the end of the example NDA, with and without each clause."""
    examples, paragraphs = [], NDA[NDA.index("## 5.") :].split("\n\n")
    for number in range(12):
        dropped = tuple(start for bit, start in enumerate(CLAUSES.values()) if number >> bit & 1)
        kept = [each for each in paragraphs if not each.startswith(dropped)]
        text = "\n\n".join(kept)
        labels = dict.fromkeys(CLAUSES, Label(reading="absent"))
        for name, start in CLAUSES.items():
            for clause in (each for each in kept if each.startswith(start)):
                span = text.index(clause), text.index(clause) + len(clause)
                labels[name] = Label(reading="stated", evidence=(span,))
        examples.append(Labelled(from_text(text, f"{number}.txt"), labels))
    return fit(examples, PLAYBOOK)


def reviews(app):
    weights = small_weights()

    def review(thread, party, action=None):
        text = NDA.replace("the Recipient shall promptly", f"{party} shall promptly").encode()
        options = {"playbook": PLAYBOOK, "weights": weights, "thread_id": thread, "actor": "sam"}
        (gate,) = app.reviews.start(text, name="nda.md", **options).gates
        if action:
            edits = app.reviews.edits(gate.id, {"law": Correction("stated", clause="6.3")})
            app.decide(gate.id, action, actor="ann", comment="Read in full.", edits=edits)
            assert app.resume(thread).status == "done"
        return gate

    review("review-erased", "Zebrawood", "reject")
    review("review-redacted", "Yarrow")
    app.audit.seal()
    erased = app.retention.erase("review-erased", reason="Request 17", actor="ada")
    assert erased.redacted == ("review-redacted",)
    review("review-finished", "the Recipient", "approve")
    app.retention.hold("review-finished", reason="Matter 14", actor="ada")
    gate = review("review-waiting", "Quince")
    app.gates.ask(gate.id, "Who is Quince?", actor="ann")
    app.gates.reply(gate.id, "A subsidiary.", actor="sam")


def loan(app, thread, officers):
    application = {"application": {"applicant": "Ada", "amount": 60_000}}
    run = app.start("loan", application, thread_id=thread, actor="sam")
    app.decide(run.gates[0].id, "answer", actor="clerk", answer=4_000)
    (gate,) = app.resume(thread).gates
    for officer in officers:
        app.decide(gate.id, "approve", actor=officer)


def history(app):
    app.accounts.add("ada", ["admin", "auditor"], actor="ada")
    app.accounts.set_password("ada", "a phrase for this test", actor="ada")
    for officer in ("ann", "bo"):
        app.accounts.add(officer, ["reviewer", "credit"], actor="ada")
    reviews(app)
    app.retention.set_policy("review", min_days=30, actor="ada")
    app.audit.rotate_key(actor="ada")

    loan(app, "loan-waiting", ["ann"])
    loan(app, "loan-crashed", ["ann", "bo"])
    with crash_at("effect.after_call", node="pay"):
        app.resume("loan-crashed")

    other = app.for_tenant("other")
    vendor = {"name": "Parcel Post", "terms": "net 30", "personal_data": [], "access": "none"}
    other.submit("vendor", vendor, thread_id="vendor-queued", actor="sam")
    first, *_ = other.start("vendor", vendor, thread_id="vendor-waiting", actor="sam").gates
    other.decide(first.id, "approve", actor="ann")
    other.resume("vendor-waiting")
    other.audit.seal()

    app.audit.export(STORED / "pack.zip", "review-finished", actor="ada")
    app.audit.seal()
    (STORED / "public.pem").write_text("".join(app.audit.public_keys().values()))


def literal(value):
    """Bytes are written as the text that they hold, if they do, so that the file can be read."""
    if isinstance(value, bytes):
        text = value.decode(errors="replace")
        if "\ufffd" in text or not text.isprintable():
            return f"decode('{value.hex()}', 'hex')"
        return f"convert_to({literal(text)}, 'UTF8')"
    return sql.Literal(value).as_string().strip()


def dump(connection):
    """Every row of Paraph's tables. A queued run's job comes back by its trigger."""
    connection.execute("set timezone = 'UTC'")
    yield "set client_encoding = 'UTF8';"
    parents = connection.execute(
        """
        select relname::text, array(select confrelid::regclass::text from pg_constraint
                                    where conrelid = class.oid and contype = 'f' order by 1)
        from pg_class class
        where relnamespace = 'paraph'::regnamespace and relkind = 'r' and relname <> 'migrations'
        order by 1
        """
    )
    order = graphlib.TopologicalSorter({f"paraph.{table}": keys for table, keys in parents})
    for table in order.static_order():
        columns = connection.execute(
            """
            select quote_ident(attname), atttypid = 'bytea'::regtype, attidentity <> ''
            from pg_attribute
            where attrelid = %s::regclass and attnum > 0 and attgenerated = '' order by attnum
            """,
            [table],
        ).fetchall()
        read = ", ".join(name if binary else f"{name}::text" for name, binary, _ in columns)
        if rows := connection.execute(f"select {read} from {table}").fetchall():
            names = ", ".join(name for name, _, _ in columns)
            yield f"\ninsert into {table} ({names}) overriding system value values"
            yield ",\n".join(f"({', '.join(map(literal, row))})" for row in rows) + ";"
        for name in (name for name, _, counted in columns if counted):
            sequence = f"pg_get_serial_sequence('{table}', '{name}')"
            yield f"select setval({sequence}, max({name})) from {table};"
    ((jobs,),) = connection.execute("select version from paraph_dbos.dbos_migrations")
    yield f"\nupdate paraph_dbos.dbos_migrations set version = {jobs};\n"


def refuse_traces(*traces):
    with ZipFile(STORED / "pack.zip") as pack:
        contents = [pack.read(name) for name in pack.namelist()]
    contents += [path.read_bytes() for path in STORED.rglob("*") if path.is_file()]
    for trace in map(os.fsencode, traces):
        found = any(trace in each or trace.hex().encode() in each for each in contents)
        assert not found, f"{trace} is in the stored files."


def main():
    for name in [name for name in os.environ if name.startswith("PARAPH_")]:
        del os.environ[name]
    os.environ["PARAPH_MEMORY_EMBEDDINGS"] = "none"
    shutil.rmtree(STORED, ignore_errors=True)
    STORED.mkdir()
    with (
        Server() as server,
        server.database() as database,
        tempfile.TemporaryDirectory() as scratch,
        chdir(scratch),
    ):
        os.environ["PARAPH_HOME"] = str(Path(scratch, "home"))
        # State holds a report's path, and the log a driver's host. Neither may be this machine's.
        settings = load_settings().model_copy(update={"home": Path("home")})
        with (
            mock.patch("paraph.app.load_settings", return_value=settings),
            mock.patch("socket.gethostname", return_value="example"),
            Paraph(frozen_workflows(), database_url=database.url) as app,
        ):
            history(app)
        with psycopg.connect(database.url) as connection:
            (STORED / "database.sql").write_text("\n".join(dump(connection)), "utf-8")
        shutil.copytree("home/seals", STORED / "seals")
        shutil.copy("home/loan-payments.txt", STORED)
    files = sorted((ROOT / "paraph" / "storage" / "migrations").glob("*.sql"))
    digests = {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in files}
    (STORED / "migrations.json").write_text(json.dumps(digests, indent=2) + "\n")
    refuse_traces(scratch, ROOT, f"{Path.home()}/", f"{os.uname().nodename}:", "PRIVATE KEY")


if __name__ == "__main__":
    main()
