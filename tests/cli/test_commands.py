"""The command, each call in a process of its own."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.models.server import Say, ScriptedServer
from tests.reviews.cases import AMENDMENT, LOAN, LOANS, NDA, NOTICE, answer_to

WORKFLOW = """
from pathlib import Path
from langgraph.graph import START, StateGraph
from pydantic import BaseModel
from paraph import Workflow
from paraph.nodes import approval, ask, effect

class Letter(BaseModel):
    text: str
    postcode: str = ""
    sent: str = ""

def post(letter, key):
    raise OSError("the line dropped")

def weigh(letter):
    if Path(__file__).with_name("broken").exists():
        raise ValueError("the scales are broken")

graph = StateGraph(Letter)
graph.add_node("weigh", weigh)
graph.add_node("address", ask("Which postcode?", into="postcode", then="sign"))
graph.add_node("sign", approval(show=["text", "postcode"], approve="post"))
graph.add_node("post", effect(post, after="sign"))
graph.add_edge(START, "weigh")
graph.add_edge("weigh", "address")
workflow = Workflow("letter", graph)
"""


def test_a_review_is_signed_from_other_processes(command, home):
    printed = command("review", NDA, "--as", "analyst").stdout
    assert printed.index("BREACHED") < printed.index("MISSING") < printed.index("MET")
    assert "clause 3.1: “3.1 The Recipient" in printed

    (gate,) = json.loads(command("queue", "--json").stdout)
    assert f"paraph approve {gate['id']}" in printed
    assert "needs a comment" in command("approve", gate["id"], code=2).stderr

    thread = gate["thread_id"]
    mine = ["--set", "marking-required=absent", "--comment", "[bold]Fine\x1b[2J", "--as", "officer"]
    printed = command("approve", thread, *mine).stdout
    (report,) = home.glob("reports/*/report.html")
    assert str(report) in printed and "[bold]Fine\\x1b[2J" in printed
    assert "already approved by officer" in command("reject", thread, code=2).stderr

    shown = json.loads(command("show", thread, "--json").stdout)
    assert (shown["status"], shown["submitter"]) == ("done", "analyst")
    assert [f["requirement"] for f in shown["findings"] if f["corrected_from"]] == [
        "marking-required"
    ]


@pytest.mark.slow
def test_one_bad_file_does_not_stop_a_folder(command, tmp_path):
    folder = tmp_path / "in"
    folder.mkdir()
    (folder / "a-empty.txt").touch()
    shutil.copy(NDA, folder / "b.md")
    done = command("review", folder, "--json", code=2)
    (line,) = map(json.loads, done.stdout.splitlines())
    assert (line["status"], line["document"]["name"]) == ("waiting", "b.md")
    assert "a-empty.txt" in done.stderr and len(done.stderr.splitlines()) == 1

    text = json.loads(command("read", folder / "b.md", "--json").stdout)["text"]
    quotes = [each for finding in line["findings"] for each in finding["evidence"]]
    assert quotes and all(text[each["start"] : each["end"]] == each["quote"] for each in quotes)


@pytest.mark.slow
def test_a_revision_prints_its_changes_and_how_like_clauses_were_decided(
    command, open_app, tmp_path
):
    app = open_app()
    app.decide(app.reviews.start(NDA, thread_id="v1").gates[0].id, "reject", actor="officer")
    app.resume("v1")
    second = tmp_path / "v2.md"
    second.write_text(NDA.read_text().replace("twelve", "six") + f"\n7. {NOTICE}\n")
    printed = command("review", second, "--revises", "v1", "--thread", "v2").stdout
    assert "[-twelve-] {+six+}" in printed and "Notice of compelled disclosure [fixed]" in printed
    assert "A like clause was signed as stated by officer, who rejected" in printed
    shown = json.loads(command("show", "v2", "--json").stdout)
    assert [each["kind"] for each in shown["revises"]["changes"]] == ["reworded", "added"]


@pytest.mark.slow
def test_a_detached_dossier_is_reassessed_by_a_hosted_model_and_its_conflict_settled(
    command, tmp_path
):
    folder, rules = tmp_path / "deal", tmp_path / "loans.yaml"
    folder.mkdir()
    (folder / "a-loan.txt").write_text(LOAN)
    (folder / "b-change.txt").write_text(AMENDMENT)
    rules.write_text(LOANS.model_dump_json(exclude_defaults=True))
    queued = command("review", folder, "--dossier", "--playbook", rules, "--thread=d", "--detach")
    assert "Thread d is queued" in queued.stdout
    assert "no precedent for 2" in command("resume", "d").stdout

    with ScriptedServer(lambda body: Say(answer_to(body["messages"][1]["content"]))) as server:
        models = ["--model", "ollama:big-cloud", "--critic-model", "ollama:small"]
        done = command("review", "--reassess", "d", *models, env=server.environment)
    assert {request["model"] for request in server.requests} == {"big-cloud", "small"}
    assert "2 documents will go to ollama:big-cloud at Ollama's cloud" in done.stderr
    assert "small" not in done.stderr
    (sides,) = [line for line in done.stdout.splitlines() if "a-loan.txt, clause 2" in line]
    assert "b-change.txt, clause 1" in sides

    mine = ["--set", "depot=stated@a-loan.txt:2", "--comment", "It is unsigned.", "--as", "officer"]
    signed = json.loads(command("approve", "d", *mine, "--json").stdout)
    assert signed["findings"][1]["evidence"][0]["document"] == "a-loan.txt"


@pytest.mark.slow
def test_a_users_own_workflow_runs_through_every_kind_of_gate(command, tmp_path):
    (tmp_path / "letters.py").write_text(WORKFLOW)
    (tmp_path / "broken").touch()
    name = f"{tmp_path / 'letters.py'}:workflow"
    code = {"PARAPH_WORKFLOWS": name}

    failed = command("run", name, "--input", '{"text": "Hi"}', "--thread", "t", code=1)
    assert "the scales are broken" in failed.stderr and "paraph resume t" in failed.stderr
    (tmp_path / "broken").unlink()
    assert "Which postcode?" in command("resume", "t", env=code).stdout
    assert "The decision is recorded" in command("answer", "t", "01234").stderr  # without its code
    assert "paraph approve g-" in command("resume", "t", env=code).stdout
    doubt = command("approve", "t", "--as", "ann", "--edits", '{"text": "Hello"}', env=code).stdout
    assert "the line dropped" in doubt and "paraph retry g-" in doubt
    done = command("confirm", "t", "--result", '{"sent": "by hand"}', "--json", env=code)
    assert json.loads(done.stdout)["state"] == {
        "text": "Hello",
        "postcode": "01234",
        "sent": "by hand",
    }
    assert "effect.in_doubt" in command("show", "t", "--events").stdout
    assert "letter v1" in command("runs", "--status", "done").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["review", "no-such.pdf"], "no-such.pdf"),
        (["review", NDA, "--playbook", "ndaa"], "ndaa"),
        (["review"], "nothing to review"),
        (["review", NDA, NDA.with_name("loan.py"), "--fact", "size=big"], "no fact 'size'"),
        (["review", NDA, NDA.with_name("loan.py"), "--revises", "x"], "no thread 'x'"),
        (["review", NDA, NDA.with_name("loan.py"), "--thread", "x"], "is for one review"),
        (["review", NDA, "--reassess", "x"], "--reassess keeps"),
        (["review", NDA, "--critic-model", "ollama:m"], "Name a model too"),
        (["show", "nobody"], "no thread 'nobody'"),
        (["approve", "g-0"], "no gate or thread 'g-0'"),
        (["cancel", "x", "--as", " "], "actor is empty"),
        (["run", "nothing"], "no workflow named 'nothing'"),
        (["run", "no.such:workflow"], "could not be imported"),
        (["run", "x", "--input", "{text: 1}"], "--input is not JSON"),
        (["runs", "--status", "odd"], "no status 'odd'"),
    ],
)
def test_bad_input_gets_one_line_and_exit_code_2(command, sql, arguments, cause):
    done = command(*arguments, code=2)
    (line,) = done.stderr.splitlines()
    assert cause in line
    assert (done.stdout, sql("select from paraph.runs")) == ("", [])


def test_several_documents_revise_only_a_deal_or_as_a_dossier(command, open_app):
    earlier = open_app().reviews.start(NDA).thread_id
    done = command("review", NDA, NDA.with_name("loan.py"), "--revises", earlier, code=2)
    assert "--revises is for one review" in done.stderr


def test_an_unreachable_database_is_named_without_its_password(command, tmp_path):
    url = f"postgresql://me:hunter2@/paraph?host={tmp_path}"
    (line,) = command("queue", code=2, env={"PARAPH_DATABASE_URL": url}).stderr.splitlines()
    assert "cannot be reached" in line and "hunter2" not in line


@pytest.mark.parametrize("argument", ["--help", "queue"])
def test_quick_commands_do_not_import_langgraph(open_app, argument):
    open_app().reviews.start(NDA)
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "paraph", argument],
        capture_output=True,
        text=True,
        check=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not {"langgraph", "langchain_core", "numpy"} & imported


def test_commands_on_another_workflow_load_none_of_the_review(command):
    env = {"PARAPH_WORKFLOWS": "examples.loan:workflow", "PYTHONVERBOSE": "1"}
    given = '{"application": {"applicant": "Ada", "amount": 600}}'
    started = ["run", "loan", "--thread", "t", "--input", given]
    for arguments in (started, ["runs"], ["queue"], ["show", "t"], ["audit", "verify"]):
        imports = command(*arguments, env=env).stderr
        assert "paraph.toolkit" in imports and "paraph.reviews" not in imports, arguments
