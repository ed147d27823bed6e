"""`paraph eval --model`, through the real client."""

import json
import re

import pytest
import typer
from typer.testing import CliRunner

from paraph.errors import InvalidInput
from paraph.models import ModelUnavailable
from paraph.reviews.commands.evaluate import evaluate
from tests.models.server import TOKENS_IN, TOKENS_OUT, Fail, Say

PLAYBOOK = """\
name: lease
version: 1
title: Lease
requirements:
  - {id: pets, title: Pets, statement: Pets are allowed., severity: low, position: required}
"""
LABELS = {"Pets are allowed.": "stated", "Pets are not allowed.": "contradicted"}


def hasty_reader_and_careful_critic(body):
    """The generator misses a "not" until the critic points it out."""
    prompt = body["messages"][1]["content"]
    if body["model"] == "critic":
        wrong = "attack: stated" in prompt and re.search(r"\[0\] .* not ", prompt)
        raised = [{"kind": "error", "message": "It says not.", "passages": [0]}] if wrong else []
        return Say({"analysis": "Read.", "objections": raised})
    reading = "contradicted" if "It says not." in prompt else "stated"
    return Say({"rationale": "Read.", "passages": [0], "reading": reading, "confidence": 0.9})


@pytest.fixture
def score(provider, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lease.yaml").write_text(PLAYBOOK)
    (tmp_path / "paraph.toml").write_text(
        '[models.prices]\n"openai:m" = {input = 1000, output = 0}\n'
        '"openai:critic" = {input = 2000, output = 0}\n'
    )
    rows = (
        {"name": "a", "text": text, "labels": {"pets": {"reading": label, "evidence": [[0, 17]]}}}
        for text, label in LABELS.items()
    )
    (tmp_path / "data.jsonl").write_text("\n".join(map(json.dumps, rows)))
    provider.script(hasty_reader_and_careful_critic)
    app = typer.Typer()
    app.command()(evaluate)
    return lambda *more: CliRunner().invoke(app, ["data.jsonl", "--playbook", "lease.yaml", *more])


BOTH = ["--model", "openai:m", "--critic-model", "openai:critic"]


def test_a_model_is_scored_with_and_without_its_critic_and_priced(score, provider):
    result = json.loads(score(*BOTH, "--json").stdout)
    alone, together = result["without_critic"], result["with_critic"]
    assert (alone["reviewer"]["accuracy"], together["reviewer"]["accuracy"]) == (0.5, 1)
    assert (alone["usage"]["calls"], together["usage"]["calls"]) == (2, len(provider.requests))
    assert (alone["usage"]["cost"], together["usage"]["cost"]) == pytest.approx((0.2, 0.9))
    assert (result["disputes"]["fixed"], result["disputes"]["broken"]) == (1, 0)

    printed = " ".join(score(*BOTH).stdout.split())
    assert "Readings right 0.500 1.000" in printed and "Cost 0.2000 0.9000" in printed
    assert f"Tokens {2 * (TOKENS_IN + TOKENS_OUT)} {6 * (TOKENS_IN + TOKENS_OUT)}" in printed


def test_what_was_paid_for_is_reported_when_the_provider_fails(score, provider):
    provider.script(*[hasty_reader_and_careful_critic] * 2, Fail(401))
    result = score(*BOTH, "--json")
    assert isinstance(result.exception, ModelUnavailable)
    assert json.loads(result.stdout)["documents"] == 1


def test_a_model_that_gives_no_answers_scores_nothing(score, provider):
    provider.script(Say("I would rather chat."))
    result = json.loads(score("--model", "openai:unpriced", "--limit", "1", "--json").stdout)
    scores = result["with_critic"]
    assert (scores["reviewer"]["accuracy"], scores["reviewer"]["not_assessed"]) == (0, 1)
    assert scores["usage"]["cost"] is None


def test_bad_options_are_refused_before_anything_is_sent(score, provider):
    for options in (["--critic-model", "openai:critic"], ["--model", "gpt"]):
        assert isinstance(score(*options).exception, InvalidInput)
    assert provider.requests == []
