"""The review, made of the same nodes that any workflow can use.

Version 1 stays for the runs that began on it. Version 2 adds approvers, waivers and conditions.
"""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from langgraph.graph import END, START, StateGraph
from langgraph.types import RetryPolicy

from paraph.effects import STANDARD_RETRIES, configured_mail_server, email, webhook
from paraph.nodes import Node, NotSent, approval, critic, effect, generator, transaction, validation
from paraph.reviews.deviations import steps
from paraph.reviews.hooks import HOOKS
from paraph.reviews.state import SIGN_OFF, WORKFLOW, FirstReview, Review
from paraph.reviews.workflow import precedent, reading, report, sending, sign_off_rules
from paraph.workflows.workflow import Workflow

_Graph = StateGraph[Any, Any, Any, Any]

_PINNED = ["documents", "dossier", "playbook", "facts", "revises", "reviewer"]
_SHOWN = [*_PINNED, "forced", "findings", "precedent", "destinations", "signing"]
_SIGNED: dict[str, Any] = {"after": SIGN_OFF, "on": ["approve", "reject"]}
_AGREED = ["waivers", "conditions", "confirmations"]
_CHANNELS = ["webhook", "email", END]


def _due(review: Review) -> timedelta | None:
    return timedelta(hours=review.signing.due_hours) if review.signing.due_hours else None


def _sign_off(**differences: Any) -> Node:
    return approval(
        title=lambda review: f"{review.name}: {review.tally()}",
        risk=Review.risk,
        role=lambda review: review.signing.role,
        quorum=lambda review: review.signing.quorum,
        due=_due,
        escalate_to=lambda review: review.signing.escalate_to,
        alone_may_sign=True,
        check=sign_off_rules.reason_to_refuse,
        points=sign_off_rules.acceptable_findings,
        into="sign_off",
        approve="release",
        reject="release",
        revise="draft",
        **differences,
    )


def _nodes(
    state: type[Review], sign_off: Node, release: Callable[..., Any], reported: list[str]
) -> _Graph:
    """Return all but the edges out of `recall` and `remember`. `release` writes `reported`."""
    graph: _Graph = StateGraph(state)
    graph.add_node("draft", generator(reading.draft_findings, reads=_PINNED, into="findings"))
    validate = validation(
        sign_off_rules.validate_findings, of="findings", passed="critique", failed="draft"
    )
    graph.add_node("validate", validate)
    critique = critic(
        reading.challenge_findings, reads=_PINNED, of="findings", revise="draft", then="recall"
    )
    graph.add_node("critique", critique)
    # Otherwise LangGraph would add the fields of the class that the function is annotated with.
    graph.add_node("recall", precedent.recall, input_schema=state)
    graph.add_node(SIGN_OFF, sign_off)
    graph.add_node("release", effect(release, **_SIGNED, idempotent=True))
    graph.add_node("remember", transaction(precedent.remember, **_SIGNED))
    post = webhook(
        sending.endpoint,
        sending.event,
        sending.data,
        **_SIGNED,
        unsigned=reported,
        into="webhook_id",
        retries=STANDARD_RETRIES,
    )
    graph.add_node("webhook", post)
    mail = email(
        lambda _: configured_mail_server(),
        sending.mail,
        **_SIGNED,
        unsigned=reported,
        into="message_id",
    )
    graph.add_node("email", mail, retry_policy=RetryPolicy(retry_on=lambda e: type(e) is NotSent))
    graph.add_edge(START, "draft")
    graph.add_edge("draft", "validate")
    graph.add_edge("release", "remember")
    return graph


def _first_version() -> _Graph:
    sign_off = _sign_off(show=_SHOWN, editable="findings")
    graph = _nodes(FirstReview, sign_off, report.release_report, [])
    graph.add_edge("recall", SIGN_OFF)
    # As with `recall`, the function's own annotation would bring in the fields of version 2.
    graph.add_conditional_edges("remember", lambda it: sending.channels(it), _CHANNELS)
    return graph


def _second_version() -> _Graph:
    sign_off = _sign_off(
        show=[*_SHOWN, "proposed_conditions"],
        editable=["findings", "proposed_conditions"],
        check_record=steps.reason_to_refuse,
        edits_alone=True,
    )
    graph = _nodes(Review, sign_off, steps.release, _AGREED)
    graph.add_node("refer", steps.refer)
    graph.add_node("follow_up", steps.follow_up)
    graph.add_conditional_edges("recall", steps.after_recall, ["refer", SIGN_OFF])
    graph.add_edge("refer", SIGN_OFF)
    graph.add_conditional_edges("remember", steps.after_remember, ["follow_up", *_CHANNELS])
    graph.add_conditional_edges("follow_up", sending.channels, _CHANNELS)
    return graph


VERSIONS = [
    Workflow(
        WORKFLOW,
        graph,
        version=version,
        hooks=HOOKS,
        traced=lambda settings: settings.review.tracing,
    )
    for version, graph in enumerate([_first_version(), _second_version()], 1)
]
REVIEW = VERSIONS[-1]
