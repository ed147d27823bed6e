"""What a review sends to a provider, as a server on loopback receives it from the real client."""

import itertools
import json

import pytest

from paraph.documents import from_text
from paraph.models import Model, count_tokens
from paraph.playbooks import load_playbook
from paraph.reviews.reviewers import ChatReviewer
from tests.models.server import Fail, ScriptedServer
from tests.support.chat_readers import ids_in, served, text_of, tokens_in

PLAYBOOKS = ("nda", "commercial", "gdpr-dpa", "gdpr-notice", "hipaa-baa")
DUTIES = (
    "keep the records of site {} for six years, and let the Customer inspect them on notice",
    "tell the Customer of any loss of personal data at site {} without undue delay",
    "insure the goods at site {} against fire, flood and theft for their full value",
    "not move information from site {} to another country unless the Customer agrees in writing",
)


def contract(tokens):
    clauses, size = [], 0
    for number, duty in zip(itertools.count(), itertools.cycle(DUTIES)):
        clauses.append(
            f"{number // 9 + 1}.{number % 9 + 1} The Vendor shall {duty.format(number)}."
        )
        if (size := size + count_tokens(clauses[-1])) >= tokens:
            return clauses
    raise AssertionError


CLAUSES = contract(12_000)
TEXT = "\n\n".join(CLAUSES)


@pytest.fixture
def provider(monkeypatch):
    with ScriptedServer(served) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


def review(app, playbook="hipaa-baa", model="openai:m", **more):
    run = app.reviews.start(
        TEXT.encode(), name="a.txt", playbook=playbook, model=model, force=True, **more
    )
    assert run.status == "waiting", run.error
    return run


@pytest.mark.parametrize("playbook", PLAYBOOKS)
def test_a_review_sends_at_most_four_times_the_contract(provider, open_app, playbook):
    run = review(open_app(), playbook)
    first = text_of(provider.requests[0])
    assert all(clause in first for clause in CLAUSES)
    assert sum(map(tokens_in, provider.requests)) <= 4 * count_tokens(TEXT)
    asked = [each.id for each in load_playbook(playbook).requirements if not each.check]
    assert [ids_in(text_of(body)) for body in provider.requests] == [asked, asked]
    assert {finding.seen for finding in run.state.ranked} == {1}


def test_the_critic_begins_as_the_generator_did_so_that_the_cache_serves_it(provider, open_app):
    review(open_app(), model="anthropic:m")
    draft, critique = provider.requests
    text, questions = draft["messages"][0]["content"]
    assert "cache_control" in text and CLAUSES[-1] in text["text"]
    assert "Statement:" in questions["text"] and "Statement:" not in text["text"]
    assert critique["messages"][0]["content"][0] == text
    assert draft | {"messages": None} == critique | {"messages": None}


def test_a_limit_that_the_user_has_set_is_kept(provider, open_app, monkeypatch):
    monkeypatch.setenv("PARAPH_MODELS_PROMPT_TOKENS", "8000")
    run = review(open_app())
    assert max(map(tokens_in, provider.requests)) <= 8000
    assert all(0 < finding.seen < 1 for finding in run.state.ranked if not finding.exact)


def test_a_provider_that_finds_it_too_long_is_sent_passages(provider, open_app, monkeypatch):
    monkeypatch.setenv("PARAPH_MODELS_PROMPT_TOKENS", "200000")
    error = {"message": "This model's maximum context length is 8192 tokens."}
    too_long = Fail(400, body=json.dumps({"error": error | {"code": "context_length_exceeded"}}))
    provider.script(lambda body: too_long if tokens_in(body) > 8192 else served(body))
    run = review(open_app())
    assert run.state.findings.status == "agreed"
    assert "unknown" not in {finding.reading for finding in run.state.ranked if not finding.exact}
    assert sum(tokens_in(body) > 8192 for body in provider.requests) == 2


@pytest.mark.parametrize("limit", [None, "8000"])
def test_the_estimate_is_near_what_is_sent(provider, open_app, monkeypatch, limit):
    if limit:
        monkeypatch.setenv("PARAPH_MODELS_PROMPT_TOKENS", limit)
    review(open_app())
    model = Model.of("openai:m")
    requirements = [each for each in load_playbook("hipaa-baa").requirements if not each.check]
    estimate = ChatReviewer(model, model).estimate(from_text(TEXT, "a.txt"), requirements)
    assert estimate == pytest.approx(sum(map(tokens_in, provider.requests)), rel=0.25)


def test_what_a_content_filter_refuses_is_not_assessed(provider, open_app):
    error = {"code": "content_filter", "message": "The response was filtered."}
    provider.script(Fail(400, body=json.dumps({"error": error})))
    outcomes = {each.outcome for each in review(open_app()).state.ranked if not each.exact}
    assert outcomes == {"not_assessed"}
    assert sum(bool(ids_in(text_of(body))) for body in provider.requests) == 1
