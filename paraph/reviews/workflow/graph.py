"""The review, made of the same nodes that any workflow can use."""

from datetime import timedelta

from langgraph.graph import END, START, StateGraph
from langgraph.types import RetryPolicy

from paraph.effects import STANDARD_RETRIES, configured_mail_server, email, webhook
from paraph.nodes import NotSent, approval, critic, effect, generator, transaction, validation
from paraph.reviews.hooks import HOOKS
from paraph.reviews.state import SIGN_OFF, WORKFLOW, Review
from paraph.reviews.workflow import precedent, reading, report, sending, sign_off_rules
from paraph.workflows.workflow import Workflow

_PINNED = ["documents", "dossier", "playbook", "facts", "revises", "reviewer"]
_EITHER = ["approve", "reject"]


def _due(review: Review) -> timedelta | None:
    return timedelta(hours=review.signing.due_hours) if review.signing.due_hours else None


_graph = StateGraph(Review)
_graph.add_node("draft", generator(reading.draft_findings, reads=_PINNED, into="findings"))
_graph.add_node(
    "validate",
    validation(sign_off_rules.validate_findings, of="findings", passed="critique", failed="draft"),
)
_graph.add_node(
    "critique",
    critic(reading.challenge_findings, reads=_PINNED, of="findings", revise="draft", then="recall"),
)
_graph.add_node("recall", precedent.recall)
_graph.add_node(
    SIGN_OFF,
    approval(
        show=[*_PINNED, "forced", "findings", "precedent", "destinations", "signing"],
        editable="findings",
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
    ),
)
_release = effect(report.release_report, after=SIGN_OFF, on=_EITHER, idempotent=True)
_graph.add_node("release", _release)
_graph.add_node("remember", transaction(precedent.remember, after=SIGN_OFF, on=_EITHER))
_post = webhook(
    sending.endpoint,
    sending.event,
    sending.data,
    after=SIGN_OFF,
    on=_EITHER,
    into="webhook_id",
    retries=STANDARD_RETRIES,
)
_graph.add_node("webhook", _post)
_mail = email(
    lambda _: configured_mail_server(), sending.mail, after=SIGN_OFF, on=_EITHER, into="message_id"
)
_graph.add_node("email", _mail, retry_policy=RetryPolicy(retry_on=lambda e: type(e) is NotSent))
_graph.add_edge(START, "draft")
_graph.add_edge("draft", "validate")
_graph.add_edge("recall", SIGN_OFF)
_graph.add_edge("release", "remember")
_graph.add_conditional_edges("remember", sending.channels, ["webhook", "email", END])

REVIEW = Workflow(
    WORKFLOW, _graph, version=1, hooks=HOOKS, traced=lambda settings: settings.review.tracing
)
