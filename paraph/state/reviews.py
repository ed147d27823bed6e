"""The state of a document's review. It holds findings, and pointers to everything large."""

from collections import Counter
from typing import Any, get_args

from pydantic import BaseModel, ConfigDict

from paraph.state.documents import Format
from paraph.state.drafts import Draft, Objection
from paraph.state.findings import Finding, Outcome, worst_first
from paraph.state.runs import SignOff


class _Pointer(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class DocumentRef(_Pointer):
    name: str
    sha256: str
    """The attachment that holds the original file."""
    text_sha256: str
    """The attachment that holds its text and passages, as they were read on the day."""
    format: Format
    warnings: tuple[str, ...] = ()


class PlaybookRef(_Pointer):
    name: str
    version: str
    title: str
    sha256: str


class ReviewerRef(_Pointer):
    identity: str
    weights_sha256: str


class WebhookRef(_Pointer):
    origin: str
    url_sha256: str
    """In place of the whole URL, whose path or query can hold a token."""


class EmailRef(_Pointer):
    sender: str
    to: tuple[str, ...]


class Destinations(_Pointer):
    """Where the report goes once it is signed, besides its folder."""

    webhook: WebhookRef | None = None
    email: EmailRef | None = None

    def described(self) -> list[str]:
        """A line for each, for whoever is about to sign."""
        lines = []
        if self.webhook:
            lines.append(f"Either decision posts the findings to {self.webhook.origin}.")
        if self.email:
            lines.append(f"Either decision e-mails the report to {', '.join(self.email.to)}.")
        return lines


class Review(BaseModel):
    model_config = ConfigDict(extra="forbid")

    document: DocumentRef
    playbook: PlaybookRef
    reviewer: ReviewerRef
    destinations: Destinations = Destinations()
    findings: Draft[list[Finding]] = Draft()
    sign_off: SignOff | None = None
    report: str | None = None
    """Where the report was released to."""
    webhook_id: str | None = None
    """Set once the receiver has accepted the webhook."""
    message_id: str | None = None
    """Set once the mail server has accepted the e-mail."""

    @property
    def ranked(self) -> list[Finding]:
        return worst_first(self.findings.value or ())

    def with_outcome(self, *outcomes: Outcome) -> list[Finding]:
        return [finding for finding in self.ranked if finding.outcome in outcomes]

    def objections_to(self, finding: Finding | None) -> list[Objection]:
        """The open objections to one finding, or with None, to the review as a whole."""
        about = finding.requirement if finding else None
        return [each for each in self.findings.objections if each.about == about]

    def risk(self) -> int:
        """Orders the queue: what has failed or was not assessed, weighed by severity."""
        weights = {"critical": 100, "high": 20, "medium": 4, "low": 1}
        return sum(
            weights[f.severity] for f in self.with_outcome("breached", "missing", "not_assessed")
        )

    def tally(self) -> str:
        """Such as "2 breached, 1 missing, 14 met"."""
        counts = Counter(finding.outcome for finding in self.ranked)
        parts = [f"{counts[o]} {o.replace('_', ' ')}" for o in get_args(Outcome) if counts[o]]
        return ", ".join(parts) or "no findings yet"

    def findings_json(self) -> list[dict[str, Any]]:
        return [
            finding.model_dump(mode="json")
            | {"objections": [objection.message for objection in self.objections_to(finding)]}
            for finding in self.ranked
        ]
