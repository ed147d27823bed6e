"""A user's workflow takes part in erasure and export through the hooks that the review uses."""

import hashlib
import zipfile

import pytest

from paraph import Conflict, Workflow
from paraph.audit import verify_pack
from paraph.hooks.erasure import ErasureHooks
from paraph.hooks.export import ExportHooks, PackPart
from paraph.nodes import effect
from tests.audit.cases import intact
from tests.support.graphs import graph

TERMS = b"The terms of Quince, which every case attaches."


class Erasing(ErasureHooks):
    def documents(self, input, attachments):
        return [each for each in attachments if each != hashlib.sha256(TERMS).hexdigest()]

    def folders(self, thread_id, effect_keys):
        return effect_keys

    def forget(self, tx, run):
        tx.connection.execute("delete from public.scores where thread = %s", [run.thread_id])
        if run.thread_id == "stubborn":
            raise RuntimeError("It cannot be forgotten.")
        return ["scorecard"]


class Exporting(ExportHooks):
    def describe(self, thread):
        if thread.state is None:
            return PackPart()
        return PackPart(
            title=f"<Case> {thread.state['report']}",
            outcome="Sent",
            body="<b>As text</b>",
            files={"report.html": "Sent.", "state.json": "Replaced."},
            findings=[{"Requirement": "income", "Outcome": "met"}],
        )


@pytest.fixture
def app(open_app, sql, home):
    def send(state, key):
        (home / "reports" / key).mkdir(parents=True)

    sending = graph("START send", send=effect(send, after=None))
    app = open_app(Workflow("flow", sending, hooks=[Erasing(), Exporting()]))
    sql("create table public.scores as select unnest(array['a', 'stubborn']) as thread")
    sql("grant all on public.scores to public")
    for thread in ("a", "stubborn"):
        app.start("flow", {}, thread_id=thread, attachments=[TERMS, f"Yarrow {thread}".encode()])
    return app


def test_a_search_reads_only_the_documents_of_the_case(app):
    assert (len(app.retention.search("Yarrow")), app.retention.search("Quince")) == (2, [])


def test_erasure_reaches_its_folders_and_tables(app, sql, home):
    erased = app.retention.erase("a", reason="Asked.", actor="ada")
    assert (erased.refit, erased.documents_kept_by) == (("scorecard",), ())
    assert sql("select * from public.scores") == [("stubborn",)]
    assert len(list((home / "reports").iterdir())) == 1
    intact(app)


def test_a_hook_that_fails_undoes_the_erasure(app, sql, home):
    with pytest.raises(RuntimeError, match="cannot be forgotten"):
        app.retention.erase("stubborn", reason="Asked.", actor="ada")
    assert app.get("stubborn").status == "done"
    assert len(sql("select * from public.scores")) == len(list((home / "reports").iterdir())) == 2


def test_its_part_of_a_pack_is_escaped_signed_and_replaces_nothing(app, tmp_path, home):
    app.audit.export(tmp_path / "pack.zip", "a", actor="ada")
    assert verify_pack(tmp_path / "pack.zip", home.glob("keys/*.pub")).ok
    with zipfile.ZipFile(tmp_path / "pack.zip") as pack:
        files = {name.rpartition("/")[2]: pack.read(name) for name in pack.namelist()}
    assert b"<h1>&lt;Case&gt; Q3</h1>" in files["record.html"]
    assert b"&lt;b&gt;As text" in files["record.html"]
    assert b'report.html">Sent</a>' in files["index.html"]
    assert (files["report.html"], b"Q3" in files["state.json"]) == (b"Sent.", True)
    assert files["findings.csv"].splitlines()[1].startswith(b'"a","","","income"')


class Careless(ErasureHooks):
    def folders(self, thread_id, effect_keys):
        return f"of-{thread_id}"

    def forget(self, tx, run):
        pass


class Escaping(ExportHooks):
    def describe(self, thread):
        return PackPart(files={"../../out.txt": "Out."})


CARELESS = Workflow("careless", graph("START a", a=lambda _: None), hooks=[Careless(), Escaping()])


def test_the_commands_call_the_hooks_and_refuse_to_erase_without_them(open_app, command, home):
    open_app(CARELESS).start("careless", {}, thread_id="t")
    for name in ("of-t", "t"):
        (home / "reports" / name).mkdir(parents=True)
    erase = ("erase", "t", "--reason", "Asked to", "--yes")
    refused = command(*erase, code=2, env={"PARAPH_WORKFLOWS": "nowhere:workflow"})
    assert "could not be imported" in refused.stderr and "erasure hooks" in refused.stderr

    code = {"PARAPH_WORKFLOWS": f"{__file__}:CARELESS"}
    assert "leaves its folder" in command("export", "t", "-o", home, code=2, env=code).stderr
    command(*erase, env=code)
    assert [each.name for each in (home / "reports").iterdir()] == ["t"]


def test_retention_goes_on_past_a_thread_whose_hooks_it_lacks(app, open_app, paraph_database):
    other = open_app(CARELESS)
    other.start("careless", {}, thread_id="later")
    other.retention.set_policy(max_days=1, actor="ada")
    paraph_database.advance(days=2)
    with pytest.raises(Conflict, match="erasure hooks of 'flow'"):
        other.retention.apply(actor="ada")
    assert [other.get(each).status for each in ("a", "later")] == ["done", "erased"]
