import subprocess
import sys
from decimal import Decimal

import pytest
from langgraph.graph import END
from pydantic import BaseModel, model_validator

from paraph import InvalidWorkflow
from paraph.nodes import approval, critic, generator, validation
from paraph.state import Draft
from paraph.testing.models import ScriptedModel, refusal
from tests.models.server import Say, ScriptedServer
from tests.support.graphs import decide, flow, open_at, start

AGREED = {"objections": []}


class Advice(BaseModel):
    amount: Decimal


class Loan(BaseModel):
    request: str = "a boat"
    private: str = "not for models"
    advice: Draft[Advice] = Draft()

    @model_validator(mode="after")
    def within_limit(self):
        assert not self.advice.value or self.advice.value.amount < 100, "over the limit"
        return self


def loan(writer, checker):
    return flow(
        "START draft",
        "draft limits",
        state=Loan,
        draft=generator(writer, prompt="Underwrite.", reads="request", into="advice"),
        limits=validation(lambda *_: None, of="advice", passed="check", failed="draft"),
        check=critic(checker, reads="request", of="advice", revise="draft", then="sign"),
        sign=approval(show="advice", approve=END, revise="draft"),
    )


def text(prompt):
    return "\n".join(message.text for message in prompt)


def test_the_critic_sees_the_typed_draft_and_the_generator_sees_its_objections(open_app):
    writer = ScriptedModel('My reasoning. {"amount": "50"}', {"amount": "40"})
    checker = ScriptedModel({"objections": [{"message": "Too much.", "about": "amount"}]}, AGREED)
    app = open_app(loan(writer, checker))
    draft = start(app).state.advice
    assert (draft.value, draft.status, draft.round) == (Advice(amount=40), "agreed", 2)
    seen = text(checker.prompts[0])
    assert "a boat" in seen and '{"amount": "50"}' in seen and "reasoning" not in seen
    assert "Too much." in text(writer.prompts[1])
    assert not any("not for models" in text(p) for p in writer.prompts + checker.prompts)
    labels = [(call.request.by, call.request.about) for call in app.transcripts.calls("t")]
    assert labels == [("generator", "advice"), ("critic", "advice")] * 2


def test_a_draft_that_the_state_refuses_is_repaired(open_app):
    writer = ScriptedModel({"amount": 500}, {"amount": 5})
    assert start(open_app(loan(writer, ScriptedModel(AGREED)))).state.advice.value.amount == 5
    assert "over the limit" in writer.prompts[1][-1].text


def test_the_gate_shows_that_no_valid_draft_came_and_a_person_can_ask_again(open_app):
    checker = ScriptedModel(AGREED)
    app = open_app(loan(ScriptedModel("no", "no", "no", {"amount": 5}), checker))
    shown = start(app).gates[0].shows["advice"]
    assert (shown["value"], shown["status"], checker.prompts) == (None, "invalid", [])
    assert "no valid answer" in shown["objections"][0]["message"]
    assert decide(app, "revise").state.advice.status == "agreed"


@pytest.mark.parametrize("reply", [refusal(), "{}", "Looks fine."])
def test_a_critic_with_no_valid_answer_has_not_agreed(open_app, reply):
    run = start(open_app(loan(ScriptedModel({"amount": 5}), ScriptedModel(reply))))
    assert open_at(run) == ["sign"]
    assert (run.state.advice.status, run.state.advice.round) == ("disputed", 1)
    assert "has not checked" in run.state.advice.objections[0].message


def test_the_settings_name_the_models_that_are_left_out(open_app, monkeypatch):
    with ScriptedServer(Say({"amount": 5}), Say(AGREED)) as server:
        names = {"PARAPH_MODELS_GENERATOR": "ollama:big", "PARAPH_MODELS_CRITIC": "ollama:keen"}
        for name, value in (server.environment | names).items():
            monkeypatch.setenv(name, value)
        assert start(open_app(loan(None, None))).state.advice.status == "agreed"
    assert [request["model"] for request in server.requests] == ["big", "keen"]


@pytest.mark.parametrize(
    ("author", "options"),
    [
        ("gpt", {"prompt": "Write."}),
        (7, {"prompt": "Write."}),
        ("openai:m", {}),
        ("openai:m", {"prompt": "Write.", "tools": [print]}),
        (print, {"prompt": "Write."}),
    ],
)
def test_a_mistake_shows_where_the_node_is_made(author, options):
    with pytest.raises(InvalidWorkflow):
        generator(author, reads=[], into="advice", **options)


def test_plain_functions_import_no_provider():
    code = (
        "import sys; from paraph.nodes import generator; generator(print, reads=[], into='a');"
        "assert not {'paraph.models', 'openai', 'anthropic', 'ollama'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
