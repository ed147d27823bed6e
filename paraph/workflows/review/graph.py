"""The review, made of the same nodes that any workflow can use."""

from langgraph.graph import START, StateGraph

from paraph.nodes import approval, critic, effect, generator, validation
from paraph.state.reviews import Review
from paraph.workflows.review import judging
from paraph.workflows.review.report import release_report
from paraph.workflows.workflow import Workflow

_PINNED = ["document", "playbook", "reviewer"]

_graph = StateGraph(Review)
_graph.add_node("draft", generator(judging.draft_findings, reads=_PINNED, into="findings"))
_graph.add_node(
    "validate",
    validation(judging.validate_findings, of="findings", passed="critique", failed="draft"),
)
_graph.add_node(
    "critique",
    critic(
        judging.challenge_findings, reads=_PINNED, of="findings", revise="draft", then="sign_off"
    ),
)
_graph.add_node(
    "sign_off",
    approval(
        show=[*_PINNED, "findings"],
        editable="findings",
        title=lambda review: f"{review.document.name}: {review.tally()}",
        check=judging.reason_to_refuse,
        into="sign_off",
        approve="release",
        reject="release",
        revise="draft",
    ),
)
_graph.add_node(
    "release", effect(release_report, after="sign_off", on=["approve", "reject"], idempotent=True)
)
_graph.add_edge(START, "draft")
_graph.add_edge("draft", "validate")

REVIEW = Workflow("review", _graph, version=1)
