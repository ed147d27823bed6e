"""A user's own workflow hides a field, and has its own look in the pages and the terminal."""

import pytest
from langgraph.graph import END, START, StateGraph
from pydantic import BaseModel

from paraph import InvalidInput, Workflow
from paraph.hooks.display import Badge, DisplayHooks, GateText, QueueLine, RunText, Template
from paraph.hooks.visibility import VisibilityHooks
from paraph.nodes import approval, effect
from paraph.state import SignOff
from paraph.toolkit.commands.runs import print_run, run_json

PAGE = """{% extends "gate.html" %}
{% block before_fields %}<label>{{ asks }} <input name="discount"></label>{% endblock %}
"""
OFFER = {"customer": "<Ada>", "price": 200, "margin": "Thin margin"}


class Offer(BaseModel):
    customer: str
    price: int
    margin: str


class HideMargin(VisibilityHooks):
    def hidden_fields(self):
        return {"margin": None}


class OfferDisplay(DisplayHooks):
    def __init__(self, page):
        self._page = page

    def queue_line(self, gate):
        if gate.kind != "approval":
            return super().queue_line(gate)
        return QueueLine(
            f"Offer to {gate.shows['customer']}", "Sales", [Badge("Large", tone="warn")]
        )

    def gate_page(self, viewer, gate, history, typed, seen):
        return Template(self._page, {"asks": "Discount"})

    def gate_edits(self, viewer, gate, typed):
        if "discount" not in typed:
            return None
        if not typed["discount"].isdigit():
            raise InvalidInput("Give the discount as a number.")
        return {"price": gate.shows["price"] - int(typed["discount"])}

    def run_name(self, run):
        return f"Offer to {run.state.customer}"

    def listed_names(self, app, thread_ids):
        return {each: f"Offer no. {each}" for each in thread_ids}

    def run_summary(self, run, history):
        return f"It stands at {run.state.price}"

    def run_text(self, app, run, history, occasion):
        return RunText(
            state=[f"[bold]{run.state.customer} was {occasion}"], warnings=["Lapses soon."]
        )

    def gate_text(self, run, gate):
        return GateText("Sign the offer", arguments={"reject": '--comment "why"'})

    def run_json(self, app, run, history, data):
        return data | {"price": run.state.price}


def send(offer, key):
    raise ConnectionError("the line dropped")


@pytest.fixture
def served(serve, tmp_path):
    (page := tmp_path / "offer.html").write_text(PAGE)
    graph = StateGraph(Offer)
    graph.add_node("sign", approval(show=list(OFFER), role="legal", approve="send"))
    graph.add_node("send", effect(send, after="sign"))
    graph.add_edge(START, "sign")
    served = serve(Workflow("offer", graph, hooks=[HideMargin(), OfferDisplay(page)]), worker=False)
    served.app.start("offer", OFFER, thread_id="7", actor="sam")
    return served


def test_a_hidden_field_is_shown_only_to_those_who_see_every_run(served):
    app = served.app
    (gate,) = app.queue()

    def readers(path):
        replies = {name: served.api(name).get(path) for name in ("sam", "lee", "rita")}
        return [name for name, r in replies.items() if "Thin margin" in r.raise_for_status().text]

    paths = [f"/gates/{gate.id}", f"/api/v1/gates/{gate.id}", "/api/v1/runs/7"]
    for path in (*paths, "/api/v1/gates"):
        assert readers(path) == ["rita"], path
    form = served.api("lee").get(paths[0]).text
    assert 'name="field:price"' in form and "field:margin" not in form

    # The field stays hidden in an edit, and in the input of an effect in doubt.
    app.decide(gate.id, "approve", actor="lee", edits={"margin": "Thin margin indeed"})
    (doubt,) = app.resume("7").gates
    for path in (*paths, f"/gates/{doubt.id}", f"/api/v1/gates/{doubt.id}"):
        assert readers(path) == ["rita"], path


def test_the_pages_take_their_names_badges_and_form_from_the_hooks(served):
    lee, (gate,) = served.api("lee"), served.app.queue()
    queue, run = lee.get("/").text, lee.get("/run?thread_id=7").text
    assert "Offer to &lt;Ada&gt;" in queue and "Large</span>" in queue
    assert "<h1>Offer to &lt;Ada&gt;" in run and "It stands at 200." in run
    assert "Offer no. 7" in lee.get("/runs").text
    assert 'Discount <input name="discount">' in lee.get(f"/gates/{gate.id}").text

    form = {"revision": "1", "action": "approve"}
    refused = lee.post(f"/gates/{gate.id}", data=form | {"discount": "some"})
    assert refused.status_code == 422 and "Give the discount as a number." in refused.text
    assert lee.post(f"/gates/{gate.id}", data=form | {"discount": "30"}).status_code == 303
    assert served.app.resume("7").state.price == 170


def test_the_command_prints_what_the_hooks_give(served, capsys):
    run = served.app.get("7")
    print_run(served.app, run, "shown")
    assert capsys.readouterr().out.splitlines() == [
        "[bold]<Ada> was shown",
        "Thread 7 is waiting.",
        "Lapses soon.",
        "It stands at 200.",
        "",
        "Sign the offer, for legal:",
        f"  paraph approve {run.gates[0].id}",
        f'  paraph reject {run.gates[0].id} --comment "why"',
    ]
    assert run_json(served.app, run)["price"] == 200


def test_a_hidden_field_stays_hidden_in_the_sign_off_that_edited_it(serve):
    class Signed(Offer):
        signed: SignOff | None = None

    graph = StateGraph(Signed).add_edge(START, "sign")
    graph.add_node("sign", approval(show=list(OFFER), into="signed", approve=END))
    served = serve(Workflow("offer", graph, hooks=[HideMargin()]), worker=False)
    (gate,) = served.app.start("offer", OFFER, thread_id="7", actor="sam").gates
    served.app.decide(gate.id, "approve", actor="rita", edits={"margin": "Thinner"})
    served.app.resume("7")
    sees = {
        name: "Thinner" in served.api(name).get("/api/v1/runs/7").text for name in ("sam", "rita")
    }
    assert sees == {"sam": False, "rita": True}
