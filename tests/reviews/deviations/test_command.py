"""Asking, accepting and approving with conditions, from the command."""

import json
import shlex

from tests.reviews.deviations.vendor import CAP, INSURED, in_days, policy, submit, terms, waiting


def test_the_command_asks_accepts_and_approves_with_conditions(app, command):
    run = submit(app, CAP)
    thread, reading = run.thread_id, ("--set", "cap=fallback-1@3", "--comment", "Small deal.")
    refused = command("approve", thread, *reading, "--as", "rita", code=2)
    assert "paraph deviations ask" in refused.stderr
    asked = command("deviations", "ask", thread, *reading, "--as", "rita", "--json")
    (deviation,) = json.loads(asked.stdout)
    assert "[1 deviation waiting]" in " ".join(command("queue").stdout.split())
    shown = command("show", deviation["thread_id"]).stdout
    assert "Condition: A small deal." in shown and "three months of Fees" in shown

    until = ("--until", in_days(90), "--comment", "Fine.")
    command("approve", waiting(app, run), *until, "--as", "lee")
    revoke = ("deviations", "revoke", deviation["thread_id"], "--comment", "Wrong date.")
    assert "Refused by lee (legal): Wrong date." in command(*revoke, "--as", "lee").stdout
    assert "has taken its place" in command("show", deviation["thread_id"]).stdout
    command("deviations", "ask", thread, "--again", "cap", "--as", "rita")
    command("approve", waiting(app, run), *until, "--as", "lee")
    condition = ("--condition", f"Tell A|B | raj | {in_days(7)}")
    signed = command("approve", thread, *condition, "--comment", "Waived.", "--as", "rita").stdout
    assert f"Accepted by lee (legal), until {in_days(90)}: Fine." in signed
    assert f"Condition: Tell A|B (raj, by {in_days(7)})" in signed


def test_the_approver_is_given_a_command_that_prints_each_document(app, command):
    files = [("their terms.txt", terms()), ("prices.txt", b"Hosting costs 400 a month.")]
    run = app.reviews.start_dossier(
        files, name="Oak", playbook=policy(INSURED), thread_id="Oak's 2026/7", actor="sam"
    )
    (deviation,) = app.deviations.of(run.thread_id)
    shown = command("show", deviation.thread_id, env={"COLUMNS": "60"}).stdout
    hints = [line.partition("The contract: paraph ")[2] for line in shown.splitlines()]
    printed = [command(*shlex.split(hint)).stdout for hint in hints if hint]
    assert len(printed) == 2
    assert "three months of Fees" in "".join(printed) and "400 a month" in "".join(printed)
