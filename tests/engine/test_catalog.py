import pytest
from langgraph.graph import START, StateGraph
from pydantic import BaseModel

from paraph import InvalidWorkflow, Workflow
from paraph.built_in import BUILT_IN
from paraph.hooks.visibility import VisibilityHooks
from tests.reviews.cases import NDA


def test_the_built_in_graphs_have_the_fingerprints_that_workers_offer():
    """A change of shape needs a new version, and the old one stays for the runs pinned to it."""
    for each in BUILT_IN.values():
        assert {p.version: p.fingerprint for p in each.programs()} == each.fingerprints


class Note(BaseModel):
    text: str = ""


class Misspelt(VisibilityHooks):
    def hidden_fields(self):
        return {"txet": None}


def one_node(name, node, **options):
    return Workflow(
        name, StateGraph(Note).add_node("only", node).add_edge(START, "only"), **options
    )


def test_the_built_in_review_keeps_its_hooks_beside_a_workflow_of_that_name(open_app, home):
    app = open_app()
    (gate,) = app.reviews.start(NDA, thread_id="built-in").gates
    app.decide(gate.id, "reject", actor="ann", comment="No.")
    assert app.resume("built-in").status == "done" and list((home / "reports").iterdir())

    other = open_app(one_node("review", lambda _: {"text": "mine"}))
    other.start("review", {}, thread_id="own")
    assert "precedent" in other._engine.catalog.hooks("review", VisibilityHooks).hidden_fields()
    other.audit.export(home / "pack.zip", "own", actor="ann")
    for thread in ("own", "built-in"):
        other.retention.erase(thread, reason="Asked to", actor="ann")
    assert list((home / "reports").iterdir()) == []


@pytest.mark.parametrize(
    ("hooks", "fault"),
    [
        ([VisibilityHooks], "not an instance"),
        ([VisibilityHooks(), VisibilityHooks()], "has one"),
        ([Misspelt()], "no field"),
    ],
)
def test_hooks_that_would_never_be_called_are_refused(hooks, fault):
    with pytest.raises(InvalidWorkflow, match=fault):
        one_node("note", lambda _: None, hooks=hooks)
