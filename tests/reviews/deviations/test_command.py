"""Asking, accepting and approving with conditions, from the command."""

import json

from tests.reviews.deviations.vendor import CAP, in_days, submit, waiting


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
