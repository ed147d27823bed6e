"""Downloading the files that came with a run's signals and decisions."""

from fastapi import Response

from paraph.errors import NotFound
from paraph.toolkit.pages import api
from paraph.toolkit.pages.api import ThreadId
from paraph.toolkit.pages.callers import SignedIn
from paraph.toolkit.pages.rendering import download
from paraph.web.api.disclosure import shown_attachments

router = api.router_for("runs")


@router.get("/runs/{thread_id}/attachments/{sha256}", **api.A_FILE)
def get_attachment(caller: SignedIn, thread_id: ThreadId, sha256: str) -> Response:
    """A file that came with a signal or a decision, by the digest that it lists."""
    if sha256 not in shown_attachments(caller, thread_id):
        raise NotFound(
            "No signal or decision of this thread has such an attachment that you may see. "
            "Check the digest."
        )
    return download(caller.app.attachment(thread_id, sha256), sha256)
