"""The loop of generator, validation and critic."""

import operator
from dataclasses import dataclass, field
from typing import Annotated, TypedDict

import pytest
from langgraph.graph import END, START, StateGraph
from pydantic import BaseModel

from paraph import Workflow
from paraph.nodes import approval, critic, generator, validation
from paraph.state import Draft, Objection


class Memo(BaseModel):
    brief: str = "brief"
    secret: str = "secret"
    log: Annotated[list[str], operator.add] = []
    draft: Draft[int] = Draft()


class TypedMemo(TypedDict, total=False):
    brief: str
    secret: str
    draft: Draft[int]


@dataclass
class DataMemo:
    brief: str = "brief"
    secret: str = "secret"
    draft: Draft[int] = field(default_factory=Draft)


def count(state, last):
    return (last.value or 0) + 1


def content(state, value):
    return None


def never(state, value):
    return f"Not {value}."


@pytest.fixture
def loop(open_app):
    def start(write=count, check=content, challenge=content, *, state=Memo, revise="write"):
        graph = StateGraph(state).add_edge(START, "write").add_edge("write", "check")
        graph.add_node("write", generator(write, reads="brief", into="draft"))
        graph.add_node("check", validation(check, of="draft", passed="attack", failed="write"))
        graph.add_node(
            "attack", critic(challenge, reads="brief", of="draft", revise=revise, then="sign")
        )
        graph.add_node("sign", approval(show="draft", approve=END, revise="write"))
        app = open_app(Workflow("w", graph))
        return app, app.start("w", {"brief": "brief", "secret": "secret"})

    return start


def at_gate(run):
    assert run.status == "waiting", run.error
    draft = run.gates[0].shows["draft"]
    return draft["status"], draft["round"], [each["message"] for each in draft["objections"]]


def test_objections_reach_the_generator_until_both_checks_pass(loop):
    heard = []

    async def write(state, last):
        heard.append([(each.by, each.message) for each in last.objections])
        return count(state, last)

    _, run = loop(
        write,
        check=lambda state, value: "Too small." if value < 2 else None,
        challenge=lambda state, value: ["Even.", Objection(message="Dull.")] * (value == 2),
    )
    assert heard == [[], [("validation", "Too small.")], [("critic", "Even."), ("critic", "Dull.")]]
    assert at_gate(run) == ("agreed", 3, [])


def test_a_dispute_that_outlasts_the_rounds_shows_at_the_gate(loop):
    assert at_gate(loop(challenge=never)[1]) == ("disputed", 3, ["Not 3."])


def test_a_draft_that_is_never_valid_shows_as_such_and_is_not_attacked(loop):
    _, run = loop(check=never, challenge=lambda state, value: 1 / 0)
    assert at_gate(run) == ("invalid", 3, ["Not 3."])


def test_a_generator_that_repeats_itself_is_not_asked_again(loop):
    assert at_gate(loop(lambda state, last: 1, challenge=never)[1]) == ("disputed", 2, ["Not 1."])


def test_a_loop_that_misses_the_generator_still_ends(loop):
    assert at_gate(loop(challenge=never, revise="check")[1]) == ("disputed", 1, ["Not 1."])


def test_a_send_back_gives_the_comment_and_fresh_rounds(loop):
    heard = []

    def write(state, last):
        heard.append([each.message for each in last.objections])
        return count(state, last)

    app, run = loop(write, challenge=never)
    app.decide(run.gates[0].id, "revise", actor="ann", comment="Aim higher.")
    assert at_gate(app.resume(run.thread_id)) == ("disputed", 3, ["Not 6."])
    assert heard[3] == ["Not 3.", "Aim higher."]


def test_an_objection_may_hold_any_text(loop):
    assert at_gate(loop(challenge=lambda state, value: "\x00 \ud800")[1])[2] == ["\x00 \ud800"]


@pytest.mark.parametrize("state", [Memo, TypedMemo, DataMemo])
@pytest.mark.parametrize(("role", "node"), [("write", "write"), ("challenge", "attack")])
def test_reads_is_the_whole_hand_off(loop, state, role, node):
    seen = []

    def pry(handed, _):
        fields = handed if isinstance(handed, dict) else vars(handed)
        seen.append(handed.model_dump() if state is Memo else dict(fields))
        return handed.get("secret") if isinstance(handed, dict) else handed.secret

    _, run = loop(**{role: pry}, state=state)
    assert seen == [{"brief": "brief"}]
    assert f"'{node}' failed: it read the field 'secret'" in run.error


@pytest.mark.parametrize("value", [None, "many"])
def test_a_value_of_the_wrong_type_fails_the_generator(loop, value):
    assert "'write' failed: field 'draft.value'" in loop(lambda state, last: value)[1].error


@pytest.mark.parametrize("verdict", [True, False, {"ok": True}, Memo()])
def test_a_verdict_that_could_mean_either_is_refused(loop, verdict):
    error = loop(challenge=lambda state, value: verdict)[1].error
    assert f"returns objections as text, or None, not {type(verdict).__name__}" in error
