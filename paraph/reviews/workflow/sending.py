"""A signed review goes to the destinations that its gate showed. The settings add the secrets."""

from langgraph.graph import END

from paraph.effects import Endpoint, Mail, configured_endpoint
from paraph.errors import InvalidInput
from paraph.gates.history import in_words
from paraph.nodes import node_context
from paraph.reviews.state import Review
from paraph.reviews.workflow.pinned import playbook_of
from paraph.reviews.workflow.report import mailed_html, own_log, report_json
from paraph.state.codec import digest
from paraph.state.text import one_line
from paraph.wording import past


def channels(review: Review) -> list[str]:
    """Route to the channels that have a destination, so the record holds no effect for others."""
    pinned = {"webhook": review.destinations.webhook, "email": review.destinations.email}
    return [name for name, destination in pinned.items() if destination] or [END]


def endpoint(review: Review) -> Endpoint:
    settings, signed = node_context().settings.release, review.destinations.webhook
    assert signed is not None
    if not settings.webhook_url or digest(settings.webhook_url.encode()) != signed.url_sha256:
        raise InvalidInput(
            f"release.webhook_url is not the URL at {signed.origin} that was signed for. "
            "Resume with PARAPH_RELEASE_WEBHOOK_URL set to that one, or cancel the run."
        )
    return configured_endpoint()


def event(review: Review) -> str:
    return f"review.{_verdict(review)}"


def data(review: Review) -> object:
    return report_json(node_context().run.thread_id, review, own_log())


def mail(review: Review) -> Mail:
    assert review.destinations.email and review.sign_off
    thread_id, name, verdict = node_context().run.thread_id, one_line(review.name), _verdict(review)
    # The page is rendered again, since the released file may be on another machine.
    page = mailed_html(thread_id, review, playbook_of(review.playbook), own_log())
    return Mail(
        sender=review.destinations.email.sender,
        to=review.destinations.email.to,
        subject=f"{verdict.capitalize()}: {name}",
        text=(
            f"{name} was {in_words(review.sign_off)}.\n\n"
            f"{review.playbook.title}: {review.tally()}.\n\n"
            f"The signed report is attached. Its thread is {thread_id}.\n"
        ),
        files={"report.html": page.encode(errors="replace")},
    )


def _verdict(review: Review) -> str:
    assert review.sign_off is not None
    return past(review.sign_off.action)
